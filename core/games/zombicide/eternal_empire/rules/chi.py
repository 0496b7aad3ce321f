"""Chi: the reserve, meditation, and spending it on weapons, skills, enchantments and armour."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from msgspec.structs import replace

from deadreckon.core.catalogue import PLACEMENT
from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.eternal_empire import catalogue as rules
from deadreckon.core.games.zombicide.eternal_empire.state import STARTING_CHI, box, progress
from deadreckon.core.games.zombicide.rules.abilities import Ability, kit_of
from deadreckon.core.games.zombicide.rules.actions import Action
from deadreckon.core.games.zombicide.rules.combat import Strike
from deadreckon.core.games.zombicide.rules.edition import Gauge, Module, TokenKind
from deadreckon.core.games.zombicide.rules.enchantments import Cast
from deadreckon.core.games.zombicide.rules.phrases import Arguments, Effect, Occasion, by_verb
from deadreckon.core.games.zombicide.rules.plans import Attack, Defence, Score, Source
from deadreckon.core.games.zombicide.rules.vocabulary import doer
from deadreckon.core.games.zombicide.skills.glossary import SkillAction
from deadreckon.core.games.zombicide.state import State, Survivor, Table, Token
from deadreckon.core.games.zombicide.white_death.rules.corruption import corrupted, is_corrupted
from deadreckon.core.games.zombicide.white_death.rules.guards import Command
from deadreckon.core.grounds import Ground
from deadreckon.core.moves import Move
from deadreckon.core.questions import Choice
from deadreckon.core.words import Words
from deadreckon.events.message import Listed, Msg, Name, Text
from deadreckon.events.zombicide.empire import ChiChanged, ChiSpent

STATUE = "statue"
DESTROYED = "destroyed"
BOOST, SKILL, RECAST = "boost", "skill", "recast"
_AT_A_STATUE = 6


class ChiSkill(Ability, frozen=True, kw_only=True):
    """A skill whose use costs 1 Chi: it is named in an attack of `kinds`, or allows a move."""

    kinds: Sequence[str] = ()


class Use(NamedTuple):
    kind: str
    on: str
    rule: str


def intact_statues(state: State) -> list[Token]:
    return [token for token in state.tokens_of(STATUE) if token.state != DESTROYED]


def gain_chi(
    table: Table, name: str, amount: int, why: str, rule: str, cites: tuple[str, ...] = ()
) -> None:
    had = progress(table.state, name).chi
    chi = max(0, had + amount)
    table.emit(
        ChiChanged(rule=rule, cites=cites, survivor=name, amount=chi - had, chi=chi, why=why)
    )


def spend(table: Table, name: str, use: Use, cites: tuple[str, ...] = ()) -> None:
    chi = max(0, progress(table.state, name).chi - 1)
    table.emit(
        ChiSpent(rule=use.rule, cites=cites, survivor=name, use=use.kind, on=use.on, chi=chi)
    )


class Meditate(Action):
    verb = "meditate"
    aliases = ("meditation", "méditer")
    rule = rules.MEDITATE

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        zone, rule = survivor.zone, rules.MEDITATE_LIMIT
        if self.verb in state.turn_of(self.actor).used:
            yield Reason(rule, Msg("{who} has meditated this turn", who=self.actor), True)
        if crowd := state.crowd(zone):
            yield Reason(rule, Msg("{zone} holds {n:# zombie|# zombies}", zone=zone, n=crowd), True)
        if is_corrupted(state, zone):
            yield corrupted(zone, rule)

    def act(self, table: Table, survivor: Survivor) -> None:
        state, cites = table.state, tuple[str, ...]()
        full, why = STARTING_CHI, "meditation"
        if any(token.zone == survivor.zone for token in intact_statues(state)):
            full, why = _AT_A_STATUE, "meditation at a statue"
        elif state.has_token(STATUE, survivor.zone):
            why, cites = "meditation at a destroyed statue", (rules.STATUE_DESTROYED,)
        amount = max(0, full - progress(state, self.actor).chi)
        text = Msg("here meditation raises the reserve to {n}", n=full)
        with table.because(Ground(self.rule, text, cites, ((self.actor, "chi"),))):
            gain_chi(table, self.actor, amount, why, self.rule, cites)

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        text = Msg("{zone} has no zombie and no corruption", zone=survivor.zone)
        yield Ground(rules.MEDITATE_LIMIT, text)


def _less_chi(state: State, words: Words) -> tuple[Words, bool]:
    """Takes the rest of a line. Gives it back less a closing `with chi`, and whether it had one."""
    line = words.line
    if cut := words.cut_at("with"):
        skills = (name for name in state.edition.skills(state.content) if name.startswith("chi-"))
        named = Words.typed(line, cut[1])
        if named.maybe([BOOST, "chi", "chi-boost", *skills]) and named.done:
            line = line[: cut[0]]
    own = Words(line, words.column)
    own.any_language = words.any_language
    words.rest()
    return own, line != words.line


class CommandWithoutChi(Command):
    """An order `with chi` is understood, so that it can be refused by its rule."""

    with_chi: bool = False

    @classmethod
    def parse(cls, state: State, actor: str, words: Words) -> Self:
        own, with_chi = _less_chi(state, words)
        order = super().parse(state, actor, own)
        own.end()
        return replace(order, with_chi=with_chi)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from super().objections(state, survivor)
        if self.with_chi:
            yield Reason(rules.WARD_GUARDS, Msg("no Chi can be spent on a guard action"))

    def text(self) -> str:
        return super().text() + " with chi" * self.with_chi


class CastOrRecast(Cast):
    """A second casting in a turn spends Chi, whether or not the move says `with chi`."""

    @classmethod
    def parse(cls, state: State, actor: str, words: Words) -> Self:
        return super().parse(state, actor, _less_chi(state, words)[0])

    def cast_already(self, state: State) -> Iterator[Reason]:
        return iter(())


def uses_of(state: State, survivor: Survivor, move: Move[State]) -> list[Use]:
    """What a move would spend Chi on."""
    if isinstance(move, Strike):
        skills = (kit_of(state, survivor).named(name) for name in move.using)
        uses = [Use(BOOST, move.weapon, rules.BOOST)] * (BOOST in move.using)
        return uses + [Use(SKILL, s.name, s.rule) for s in skills if isinstance(s, ChiSkill)]
    if isinstance(move, Cast) and f"cast-{move.card}" in state.turn_of(move.actor).used:
        return [Use(RECAST, move.card, rules.RECAST)]
    if isinstance(move, SkillAction):
        skills = (each for each in kit_of(state, survivor).abilities if type(move) in each.moves)
        if (able := list(skills)) and all(isinstance(each, ChiSkill) for each in able):
            return [Use(SKILL, able[0].name, able[0].rule)]
    return []


def _outlay(use: Use) -> Text:
    return Msg("boosting {card:the}", card=Name(use.on)) if use.kind == BOOST else Name(use.on)


def _is_once_a_turn(state: State, use: Use) -> bool:
    reading = rules.CHI_LIMIT.of(state)
    if reading == "as-printed":
        return use.kind == SKILL and use.rule != rules.TWO_DICE
    return reading == "per-turn"


def _affordable(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Ground]:
    for use in uses_of(state, survivor, move):
        if f"chi-{use.kind}" in state.turn_of(survivor.name).used:
            yield Ground(rules.OFTEN, Msg("each action allows it anew"))
        text = Msg(
            "it takes 1 of {who}'s {n} Chi", who=survivor.name, n=progress(state, survivor.name).chi
        )
        yield Ground(use.rule, text, values=((survivor.name, "chi"),))


def cannot_spend(state: State, name: str, uses: list[Use]) -> Iterator[Reason]:
    if len(uses) > 1:
        wanted = Listed(map(_outlay, uses))
        text = Msg("one action takes 1 Chi, so choose between {uses}", uses=wanted)
        yield Reason(rules.SPEND, text, True)
    if uses and not progress(state, name).chi:
        yield Reason(rules.POOL, Msg("{who} has no Chi", who=name), True, (uses[0].rule,))
    for use in uses:
        if f"chi-{use.kind}" in state.turn_of(name).used:
            text = Msg(
                "{who} has spent Chi on {use:a} this turn", who=name, use=Name(use.kind, "chi")
            )
            if use.kind == RECAST:
                yield Reason(rules.RECAST, text, True)
            elif _is_once_a_turn(state, use):
                yield Reason(rules.OFTEN, text, True)


def _misspent(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Reason]:
    uses = uses_of(state, survivor, move)
    yield from cannot_spend(state, survivor.name, uses)
    for use in uses if isinstance(move, Strike) else ():
        if use.kind == BOOST and not box(state).equipment[use.on].chi.arms:
            text = Msg("{card:the} has no Chi value for an attack", card=Name(use.on))
            yield Reason(rules.BOOST, text, True)


def _pay(source: Source, table: Table, survivor: Survivor, move: Move[State]) -> None:
    state = table.state
    used = state.turn_of(survivor.name).used
    for use in uses_of(state, survivor, move):
        # The action is paid for by now, so a first casting is on the turn's list once.
        if use.kind != RECAST or used.count(f"cast-{use.on}") > 1:
            again = (rules.OFTEN,) if f"chi-{use.kind}" in used else ()
            spend(table, survivor.name, use, (rules.SPEND, *again))


def _boosted_effects(state: State, attack: Attack) -> list[Ability]:
    known = state.edition.skills(state.content)
    return [known[name] for name in box(state).equipment[attack.weapon].chi.effects]


def _boost(source: Source, state: State, survivor: Survivor, attack: Attack) -> None:
    card, chi = attack.card, box(state).equipment[attack.weapon].chi
    source = Source(f"boosted {attack.weapon}", source.rule)
    for what, boosted, plain, times in (
        ("dice", chi.dice, card.dice, attack.weapons),
        ("target", chi.accuracy, card.accuracy, 1),
        ("damage", chi.damage, card.damage, 1),
        ("range", chi.max_range, card.range[1], 1),
    ):
        attack.add(source, what, (boosted - plain) * times if boosted else 0)
    if attack.weapons > 1:
        attack.cites.append(rules.BOOST_DUAL)
    for each in _boosted_effects(state, attack):
        if each.attack:
            each.attack(each.source, state, survivor, attack)


def _after_boost(
    source: Source, table: Table, survivor: Survivor, attack: Attack, score: Score
) -> None:
    for each in _boosted_effects(table.state, attack):
        if each.after_attack:
            each.after_attack(each.source, table, survivor, attack, score)


def _after_boosted_roll(
    source: Source, table: Table, survivor: Survivor, attack: Attack, score: Score
) -> None:
    for each in _boosted_effects(table.state, attack):
        if each.after_roll:
            each.after_roll(each.source, table, survivor, attack, score)


def improvable(state: State, defence: Defence) -> list[str]:
    """Only the card that sets the roll can lower it. Any armour in use may give a re-roll."""
    cards, worn = box(state).equipment, defence.worn.name if defence.worn else ""
    in_use = dict.fromkeys((worn, *(each.name for each in defence.rerolls)))
    chi = {card: cards[card].chi for card in in_use if card in cards}
    return [card for card, gives in chi.items() if gives.reroll or (card == worn and gives.armour)]


def _improve(source: Source, table: Table, survivor: Survivor, defence: Defence) -> None:
    cards, worn = box(table.state).equipment, defence.worn.name if defence.worn else ""

    def answers(state: State) -> dict[str, str]:
        able = improvable(state, defence) if progress(state, survivor.name).chi else []
        return {"keep": "", **{f"boost {card}" if able[1:] else BOOST: card for card in able}}

    prompt = Msg("{who} may spend 1 Chi on the armour roll", who=survivor.name)
    question = Choice(
        "chi-armour", survivor.name, prompt, answers, rule=rules.ARMOUR, default="keep"
    )
    if card := table.ask(question):
        spend(table, survivor.name, Use("armour", card, rules.ARMOUR))
        boosted = Source(f"boosted {card}", rules.ARMOUR)
        if card == worn and cards[card].chi.armour:
            defence.add(boosted, "target", cards[card].chi.armour - cards[card].armour)
        if cards[card].chi.reroll:
            defence.rerolls.append(boosted)


def _reward(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for survivor in doer(table, occasion):
        gain_chi(table, survivor.name, int(arguments[0]), "a reward", rules.POOL)


def _set_chi(state: State, name: str, chi: int) -> Iterator[ChiChanged]:
    yield ChiChanged(rule=PLACEMENT, survivor=name, amount=chi - progress(state, name).chi, chi=chi)


CHI = Module(
    moves=(Meditate, CastOrRecast, CommandWithoutChi),
    always=(
        Ability(
            name="chi-reserve",
            rule=rules.SPEND,
            forbids=_misspent,
            allows=_affordable,
            acts=_pay,
            before_armour=_improve,
        ),
        Ability(
            name=BOOST,
            rule=rules.BOOST,
            aliases=("chi", "chi-boost", "renfort", "renforcer"),
            optional=True,
            attack=_boost,
            after_attack=_after_boost,
            after_roll=_after_boosted_roll,
        ),
    ),
    tokens={STATUE: TokenKind(look="item", states=(DESTROYED,))},
    open_names=tuple(f"chi-{use}" for use in (BOOST, SKILL, RECAST, "armour")),
    effects=by_verb(Effect("chi N", _reward)),
    gauges={
        "chi": Gauge(
            read=lambda state, name: progress(state, name).chi,
            write=_set_chi,
            usual=STARTING_CHI,
            assumed=True,
        )
    },
)
