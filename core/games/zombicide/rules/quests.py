"""A quest in play: its special rules, its objectives and its exit, victory and defeat."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import ClassVar, Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.catalogue import play as rules
from deadreckon.core.games.zombicide.rules.actions import Action, end_turn
from deadreckon.core.games.zombicide.rules.phrases import Occasion, holds, taken_apart
from deadreckon.core.games.zombicide.rules.places import zones_of
from deadreckon.core.games.zombicide.rules.standing import bears_on
from deadreckon.core.games.zombicide.rules.tokens import remove_token
from deadreckon.core.games.zombicide.sentences.quests import condition_in_words
from deadreckon.core.games.zombicide.state import OBJECTIVE_BAG, State, Survivor, Table, Token
from deadreckon.core.grounds import Ground
from deadreckon.core.questions import Choice
from deadreckon.core.words import Words
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Msg, Text

OBJECTIVE_XP = 5
_NOBODY_LEFT = "nobody-left"
_NOBODY = Occasion()


def trigger(table: Table, verb: str, argument: str = "", occasion: Occasion = _NOBODY) -> None:
    """Apply the special rules that wait for this, with that argument or with none."""
    state = table.state
    for special in [each for each in state.specials if each.when.startswith(verb)]:
        awaited, _, named = special.when.partition(" ")
        due = awaited == verb and (not named or argument in zones_of(state, named))
        due = due and special in state.specials
        if due and all(holds(state, condition) for condition in special.provided):
            fired = ev.SpecialFired(rule=rules.QUEST, special=special)
            table.emit(fired, partial(_met, state, special.provided, rules.QUEST))
            with table.because(fired):
                apply_effects(table, special.then, occasion)


def apply_effects(table: Table, phrases: Iterable[str], occasion: Occasion) -> None:
    for phrase in phrases:
        verb, *arguments = phrase.split(" ")
        if apply := table.state.edition.effects[verb].apply:
            apply(table, arguments, occasion)


def is_settled(state: State) -> bool:
    """Whether a goal is newly met, or the game is won or lost."""
    return _is_achieved(state) or bool(_defeat(state))


def settle(table: Table) -> None:
    """Tick off the goals that are met, and end the game. A defeat outranks a win that it brings."""
    state = table.state
    cause = _defeat(state)
    while cause in ("", _NOBODY_LEFT) and _is_achieved(state):
        goals = state.goals[:1] if state.ordered else state.goals
        with table.because(partial(_met, state, goals, rules.WIN)):
            if not state.ordered or len(state.goals) == 1:
                state.edition.finish(table, "won", "quest-complete", rules.WIN)
            table.emit(ev.GoalMet(rule=rules.WIN, goal=state.goals[0]))
    if cause:
        rule = rules.QUEST_EXIT if cause == _NOBODY_LEFT else state.edition.defeat_rule
        with table.because(partial(_met, state, state.defeats, rule)):
            state.edition.finish(table, "lost", cause, rule)


def _met(state: State, conditions: Iterable[str], rule: str) -> Iterator[Ground]:
    for phrase in (each for each in conditions if holds(state, each)):
        _, verb, arguments = taken_apart(phrase)
        reads = state.edition.conditions[verb].reads
        values = tuple(reads(state, arguments)) if reads else ()
        yield Ground(rule, condition_in_words(phrase), values=values)


def _is_achieved(state: State) -> bool:
    for goal in state.goals[:1] if state.ordered else state.goals:
        if not holds(state, goal) or _is_premature(state, goal):
            return False
    return bool(state.goals)


def _is_premature(state: State, goal: str) -> bool:
    """A position with no map has few of the quest's tokens, and is not won for lack of them."""
    condition = state.edition.conditions.get(goal.split()[0])
    if not (condition and condition.vacuous and state.content.lacks_map(state.scenario)):
        return False
    return not any(name.startswith("taken-") for name in state.counts)


def _defeat(state: State) -> str:
    for defeat in state.defeats:
        if holds(state, defeat):
            return defeat.replace(" ", "-")
    for survivor in state.survivors:
        if not survivor.fate:
            return ""
    if not (fates := {survivor.fate for survivor in state.survivors} - {"removed"}):
        return ""
    return "all-dead" if fates == {"dead"} else _NOBODY_LEFT


def count_up(table: Table, name: str, rule: str) -> None:
    table.emit(ev.Counted(rule=rule, name=name, value=table.state.counts.get(name, 0) + 1))


def gain_experience(
    table: Table, survivor: Survivor, amount: int, rule: str, cites: tuple[str, ...] = ()
) -> None:
    """The level that it may bring is taken once the action is over."""
    if amount:
        table.emit(
            ev.ExperienceGained(
                rule=rule,
                cites=cites,
                survivor=survivor.name,
                amount=amount,
                xp=survivor.xp + amount,
            )
        )


def _no_objective(state: State, survivor: Survivor) -> Iterator[Reason]:
    if not state.has_token("objective", survivor.zone):
        yield Reason(rules.OBJECTIVE, Msg("there is no objective in {zone}", zone=survivor.zone))


def is_fixed(state: State, token: Token) -> bool:
    """Whether the quest keeps an objective from being taken."""
    return bears_on(state, "fixed-objective", token)


def face_of(token: Token) -> str:
    return token.state or token.colour or "red"


def _which_objective(
    table: Table, survivor: Survivor, prompt: Text, *, taking: bool
) -> Token | None:
    def answers(state: State) -> dict[str, Token | None]:
        tokens = reversed(state.tokens_of("objective", survivor.zone))
        able = (each for each in tokens if not (taking and is_fixed(state, each)))
        return {face_of(each): each for each in able} or {"none": None}

    return table.ask(Choice("objective", survivor.name, prompt, answers, rule=rules.OBJECTIVE))


class TakeObjective(Action):
    verb = "objective"
    aliases = ("take-objective", "objectif")
    rule = rules.OBJECTIVE
    needs: ClassVar[tuple[str, ...]] = ("objective",)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        return _no_objective(state, survivor)

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        if survivor.zone in state.zombies:
            yield Ground(self.rule, Msg("zombies in the zone do not prevent it"))

    def act(self, table: Table, survivor: Survivor) -> None:
        prompt = Msg("Which objective does {who} take", who=self.actor)
        if token := _which_objective(table, survivor, prompt, taking=True):
            self.take(table, survivor, token)

    def take(self, table: Table, survivor: Survivor, token: Token) -> None:
        remove_token(table, token, self.rule)
        colour = token.colour or "red"
        if token.state == "hidden" and (
            drawn := table.draw(OBJECTIVE_BAG, rule=self.rule, by=survivor.name)
        ):
            colour = drawn
        collect(table, survivor, colour, self.rule, token.zone)


def collect(table: Table, survivor: Survivor, colour: str, rule: str, zone: str = "") -> None:
    """What follows once an objective is face up. Allies may take one in another `zone`."""
    state, zone = table.state, zone or survivor.zone
    table.emit(ev.ObjectiveTaken(rule=rule, survivor=survivor.name, zone=zone, colour=colour))
    quest = state.content.scenarios.get(state.scenario)
    with table.because(table.last):
        if quest and quest.objective_xp is not None:
            gain_experience(table, survivor, quest.objective_xp, rule)
        else:
            gain_experience(table, survivor, OBJECTIVE_XP, rules.OBJECTIVE_XP)
        trigger(table, "objective", colour, Occasion(survivor.name, zone))


class Activate(Action):
    """The token stays, face down if it was. A count is kept, and the quest says what follows."""

    verb = "activate"
    form = "activate [objective]"
    rule = rules.OBJECTIVE
    needs = ("objective",)

    @classmethod
    def parse(cls, state: State, actor: str, words: Words) -> Self:
        words.take("objective")
        return cls(actor)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        return _no_objective(state, survivor)

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        yield Ground(self.rule, Msg("an objective can be activated as well as taken"))

    def act(self, table: Table, survivor: Survivor) -> None:
        prompt = Msg("Which objective does {who} activate", who=self.actor)
        if token := _which_objective(table, survivor, prompt, taking=False):
            colour = face_of(token)
            count_up(table, f"activated-{colour}", self.rule)
            with table.because(table.last):
                trigger(table, "activated", colour, Occasion(self.actor, token.zone))


class Escape(Action):
    verb = "escape"
    aliases = ("leave", "sortir")
    rule = rules.QUEST_EXIT
    needs = ("exit",)

    def price(self, state: State, survivor: Survivor) -> None:
        return None

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        if not state.has_token("exit", survivor.zone):
            yield Reason(self.rule, Msg("{zone} is not an exit", zone=survivor.zone))
        elif survivor.zone in state.zombies:
            yield Reason(self.rule, Msg("there are zombies in {zone}", zone=survivor.zone), True)

    def act(self, table: Table, survivor: Survivor) -> None:
        name, zone = survivor.name, survivor.zone
        table.emit(ev.SurvivorLeft(rule=self.rule, survivor=name, zone=zone, fate="escaped"))
        with table.because(table.last):
            end_turn(table, survivor, self.rule)
            trigger(table, "escape", "", Occasion(name, zone))
