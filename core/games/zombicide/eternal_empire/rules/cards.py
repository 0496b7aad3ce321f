"""Objective cards and Notes: taking them, reading them, and stating one that we do not have."""

from collections.abc import Iterable, Iterator, Sequence

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.eternal_empire import catalogue as rules
from deadreckon.core.games.zombicide.eternal_empire.content import ObjectiveCard
from deadreckon.core.games.zombicide.eternal_empire.state import (
    NOTES,
    FaceDown,
    applies,
    box,
    empire,
    quest_of,
)
from deadreckon.core.games.zombicide.rules.abilities import Ability
from deadreckon.core.games.zombicide.rules.phrases import (
    NAMES,
    Arguments,
    Effect,
    Occasion,
    Trigger,
    by_verb,
    read_phrase,
)
from deadreckon.core.games.zombicide.rules.plans import Source
from deadreckon.core.games.zombicide.rules.quests import apply_effects, count_up, trigger
from deadreckon.core.games.zombicide.state import State, Survivor, Table, Token
from deadreckon.core.games.zombicide.white_death.rules import corruption
from deadreckon.core.questions import Answer, Question
from deadreckon.core.words import Words, fold, unknown
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Msg, Name, Text, Typed
from deadreckon.events.zombicide import empire as ee

AS_LISTED = "as-listed"
_OF_A_NOTE = Msg("What does the Note do")
Effects = tuple[str, ...]
NAMES["NOTE"] = lambda state: [name for name, card in box(state).cards.items() if card.note]


def read_effects(state: State, words: Words) -> Effects:
    """Effects in their proper spelling, with `and` or commas between them."""
    effects = []
    while not words.done:
        effects.append(read_phrase(state, words, state.edition.effects, "effect"))
        words.take("and", "et")
    return tuple(effects)


def effects_of(state: State, card: ObjectiveCard) -> Effects:
    """All that a card can do when it is read, whatever the group chooses."""
    lines = [*card.then, *(line for chosen in card.choices.values() for line in chosen)]
    return tuple(each for line in lines for each in read_effects(state, Words(line)))


def may_bring(state: State, names: Iterable[str], verb: str) -> bool:
    """Whether these cards, or the Notes that they call for, may have such an effect.

    A card that we do not have may have any.
    """
    known, unread, waiting = box(state).cards, list(state.piles[NOTES].cards), list(names)
    for name in waiting:
        if name not in known:
            return True
        for effect, *arguments in map(str.split, effects_of(state, known[name])):
            if effect == verb:
                return True
            if effect == "note":
                waiting += [note for note in arguments or unread if note in unread]
                unread = [note for note in unread if note not in waiting]
    return False


def sought(goals: Iterable[str]) -> list[str]:
    """What these goals want found."""
    return [fold(goal.split()[-1]) for goal in goals if goal.startswith("found ")]


def _check_finds(state: State, words: Words, effects: Effects) -> None:
    """A misspelt find would go unnoticed, and leave a quest that cannot be won."""
    quest = quest_of(state)
    provisos = (proviso for special in state.specials for proviso in special.provided)
    wanted = sought((*state.goals, *provisos, *(quest.goals if quest else ())))
    for verb, *arguments in map(str.split, effects):
        if verb == "find" and wanted and arguments[0] not in wanted:
            raise words.error(unknown(arguments[0], dict.fromkeys(wanted), "thing to find"))


class WhatItSays(Question[State, Effects | None]):
    """The effects of the real card in the players' hands. `None` stands for those of ours."""

    def __init__(self, prompt: Text, rule: str, *, listed: bool) -> None:
        super().__init__("card", (), prompt, rule, default=AS_LISTED if listed else "")

    def answers(self, state: State) -> Iterator[Answer[Effects | None]]:
        if self.default:
            yield Answer(AS_LISTED, None)
        yield Answer("nothing", ())

    def forms(self) -> tuple[Text, ...]:
        return (Typed("EFFECT [and EFFECT]..."),)

    def read(self, state: State, actor: str, words: Words) -> Answer[Effects | None]:
        if self.default and words.maybe((AS_LISTED,)):
            return Answer(AS_LISTED, None)
        effects = () if words.take("nothing", "rien") else read_effects(state, words)
        _check_finds(state, words, effects)
        return Answer(" and ".join(effects) or "nothing", effects)


def _stated(table: Table, prompt: Text, rule: str, occasion: Occasion, *, listed: bool) -> bool:
    """With real cards, or none of ours, the players may state the effects. Say whether they did."""
    if listed and not table.state.real_dice:
        return False
    effects = table.ask(WhatItSays(prompt, rule, listed=listed))
    if effects is not None:
        table.emit(ee.ObjectiveCardRead(rule=rule, effects=effects))
        with table.because(table.last):
            apply_effects(table, effects, occasion)
    return effects is not None


def _apply(table: Table, name: str, lines: Sequence[str], rule: str, occasion: Occasion) -> None:
    effects = tuple(each for line in lines for each in read_effects(table.state, Words(line)))
    text = box(table.state).cards[name].text if rule == rules.CARD_READ else ""
    table.emit(ee.ObjectiveCardRead(rule=rule, card=name, text=text, effects=effects))
    with table.because(table.last):
        apply_effects(table, effects, occasion)


def _resolve(table: Table, name: str, occasion: Occasion) -> None:
    card, rule = box(table.state).cards[name], rules.CARD_READ
    if card.stays:
        table.emit(ev.Counted(rule=rule, name=f"face-up-{name}", value=1))
    lines = card.then
    if card.choices:
        prompt = Msg("What does the group choose for {card:the}", card=Name(name))
        lines += card.choices[table.choose("choice", (), prompt, lambda _: card.choices, rule=rule)]
    _apply(table, name, lines, rule, occasion)


def take_card(table: Table, survivor: Survivor, lying: FaceDown) -> None:
    occasion = Occasion(survivor.name, survivor.zone if lying.beyond else lying.zone)
    table.emit(removal(lying, rules.CARD_TAKE, survivor=survivor.name))
    listed = lying.card in box(table.state).cards
    prompt = Msg("What does the objective card do")
    with table.because(table.last):
        if not _stated(table, prompt, rules.CARD_READ, occasion, listed=listed):
            _resolve(table, lying.card, occasion)
        trigger(table, "card", "", occasion)


def removal(
    lying: FaceDown, rule: str, *, survivor: str = "", destroyed: bool = False
) -> ee.ObjectiveCardRemoved:
    return ee.ObjectiveCardRemoved(
        rule=rule,
        card=lying.card,
        zone=lying.zone,
        beyond=lying.beyond,
        survivor=survivor,
        destroyed=destroyed,
    )


def cards_in(state: State, zone: str) -> list[FaceDown]:
    """Those that lie in a zone, and not across one of its openings."""
    return [each for each in empire(state).face_down if each.zone == zone and not each.beyond]


def read_note(table: Table, rule: str, occasion: Occasion) -> None:
    """Draw a random Note, and apply it."""
    if not _stated(table, _OF_A_NOTE, rule, occasion, listed=True):
        name = table.draw(NOTES, rule=rule, by=occasion.survivor)
        if name and name in box(table.state).cards:
            with table.because(table.last):
                _resolve(table, name, occasion)


def glance_at_note(table: Table, rule: str) -> None:
    """Draw a random Note, only to see whether it loses the game."""
    state, name, said = table.state, "", AS_LISTED
    if state.real_dice:
        prompt, answers = Msg("Does the Note lose the game"), (AS_LISTED, "lose", "nothing")
        said = table.choose("card", (), prompt, lambda _: answers, rule=rule, default=AS_LISTED)
    if said == AS_LISTED:
        name = table.draw(NOTES, rule=rule) or ""
        if name not in box(state).cards:
            return
    fatal = box(state).cards[name].fatal if name else said == "lose"
    table.emit(ee.ObjectiveCardRead(rule=rule, card=name, effects=("lose",) * fatal))
    if fatal:
        with table.because(table.last):
            state.edition.finish(table, "lost", "monk-killed", rule)


def _note(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    """Each Note is read once."""
    if not arguments:
        read_note(table, rules.CARD_SETUP, occasion)
    elif arguments[0] in table.state.piles[NOTES].cards:
        table.emit(ee.NoteTurned(rule=rules.CARD_SETUP, card=arguments[0]))
        if not _stated(table, _OF_A_NOTE, rules.CARD_READ, occasion, listed=True):
            _resolve(table, arguments[0], occasion)


def _pass_through(source: Source, table: Table, survivor: Survivor, start: str) -> None:
    for lying in list(empire(table.state).face_down):
        is_crossed = {lying.zone, lying.beyond} == {start, survivor.zone}
        if is_crossed and lying in empire(table.state).face_down and not survivor.fate:
            take_card(table, survivor, lying)


def _destroy(table: Table, zone: str) -> None:
    state, occasion, rule = table.state, Occasion("", zone), rules.Q10_CORRUPTION
    prompt = Msg("What does the lost card do")
    for lying in cards_in(state, zone):
        table.emit(removal(lying, rules.CARD_CORRUPTION, destroyed=True))
        count_up(table, corruption.DESTROYED, rules.CARD_CORRUPTION)
        listed = lying.card in box(state).cards
        if applies(state, rule) and not _stated(table, prompt, rule, occasion, listed=listed):
            _apply(table, lying.card, box(state).cards[lying.card].destroyed, rule, occasion)


def fixed_by(state: State, token: Token) -> str:
    """The rule, if any, by which an objective only marks a place."""
    fixing = (rules.Q6_GREEN, rules.Q10_SETUP, rules.UNLOCK) if token.colour == "green" else ()
    return next((rule for rule in fixing if applies(state, rule)), "")


def loose_objectives(state: State, zone: str = "") -> list[Token]:
    return [token for token in state.tokens_of("objective", zone) if not fixed_by(state, token)]


def hands_off(state: State, zone: str) -> Iterable[Reason]:
    rule = next(filter(None, (fixed_by(state, t) for t in state.tokens_of("objective", zone))), "")
    text = Msg("the green objective in {zone} cannot be taken", zone=zone)
    return [Reason(rule, text)] if rule else []


CARDS = corruption.Bulwark(
    always=(Ability(name="objective-cards", rule=rules.CARD_TAKE, entered=_pass_through),),
    triggers=by_verb(Trigger("card")),
    effects=by_verb(Effect("note [NOTE]", _note)),
    spares=lambda state, token: bool(fixed_by(state, token)),
    corrupted=_destroy,
    goals=("all-cards",),
)
