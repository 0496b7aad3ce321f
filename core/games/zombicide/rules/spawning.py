"""Zombie cards: drawing them, the effects that every edition has, and running out of figures."""

from collections.abc import Iterator, Sequence
from functools import partial

from deadreckon.core.chance import OneOf
from deadreckon.core.games.zombicide.catalogue import fight as rules
from deadreckon.core.games.zombicide.catalogue.play import QUEST, XP_LEVELS
from deadreckon.core.games.zombicide.content import Content, SpawnCard
from deadreckon.core.games.zombicide.rules.abilities import kit_of
from deadreckon.core.games.zombicide.rules.edition import Drawn
from deadreckon.core.games.zombicide.rules.phrases import read_zombies
from deadreckon.core.games.zombicide.rules.standing import in_force
from deadreckon.core.games.zombicide.rules.tokens import active_spawns
from deadreckon.core.games.zombicide.rules.zombies import activate_all
from deadreckon.core.games.zombicide.sentences.naming import EXPERIENCE
from deadreckon.core.games.zombicide.state import ZOMBIE_DECK, State, Table
from deadreckon.core.grounds import Ground
from deadreckon.events import zombicide as ev
from deadreckon.events.event import Event
from deadreckon.events.kernel import CardDiscarded
from deadreckon.events.message import Msg, Name

_LAPS = 12
"""How often Double Spawns may go round the zones: a pack's deck could hold nothing else."""


def draw_cards(table: Table, zones: Sequence[str], rule: str, *, in_step: bool = False) -> bool:
    """Draw for each zone in turn, and say whether a card stopped the spawn step."""
    owed, doubling = 0, rules.QUEST_DOUBLE if rule == QUEST else rules.SPAWN_DOUBLE
    doubles: list[Event | None] = []
    for index in range(len(zones) * _LAPS):
        if index >= len(zones) and not owed:
            break
        if rule == rules.SPAWN_DRAW and _is_gone(table.state, zones, index % len(zones)):
            continue
        cards, cause, owed = owed or 1, doubling if owed else rule, 0
        earlier, doubles = doubles, []
        for _ in range(min(cards, _LAPS)):
            ordered = (rules.SPAWN_FIRST,) if cause == rules.SPAWN_DRAW and zones[1:] else ()
            with table.because(*earlier):
                drawn = _draw_card(table, zones[index % len(zones)], cause, ordered, in_step)
            if drawn and drawn.stops:
                return True
            if drawn and drawn.doubles:
                owed += 2
                doubles.append(drawn.read)
    return False


def _is_gone(state: State, zones: Sequence[str], index: int) -> bool:
    """Whether the token that is due to draw has left the board since the spawn step began."""
    zone = zones[index]
    return sum(token.zone == zone for token in active_spawns(state)) <= zones[:index].count(zone)


def line_of(content: Content, card: SpawnCard, level: str) -> str:
    """What a card says at a level, as players would name it."""
    if card.effect == "extra-activation":
        return f"extra {card.zombie}"
    if card.effect != "zombies":
        return card.effect
    if not card.line(level):
        return "nothing"
    return "{} {}".format(*read_zombies(content.zombies, card.line(level)))


def card_numbers(content: Content) -> dict[str, str]:
    """The other names, such as numbers, of each zombie card's copies."""
    return {other: name for name, card in content.spawns.items() for other in card.also}


def card_effects(state: State) -> dict[str, list[str]]:
    """The zombie cards by what they say now.

    Where cards with one line differ in more, such as an edition's symbol, that is said too.
    """
    markers = [module.card_mark for module in state.edition.modules if module.card_mark]
    by_line: dict[str, dict[tuple[str, str], list[str]]] = {}
    for name, card in state.content.spawns.items():
        line = line_of(state.content, card, state.danger())
        mark = " ".join(marker(card) for marker in markers if line != "nothing")
        kind = ("" if card.effect == "zombies" else card.zombie, mark)
        by_line.setdefault(line, {}).setdefault(kind, []).append(name)
    effects = {}
    for line, kinds in by_line.items():
        zombies, marks = ({*each} for each in zip(*kinds, strict=True))
        for (zombie, mark), names in kinds.items():
            said = (line, zombie * (len(zombies) > 1), mark * (len(marks) > 1))
            effects[" ".join(filter(None, said))] = names
    return effects


def _draw_card(
    table: Table, zone: str, rule: str, cites: tuple[str, ...], in_step: bool
) -> Drawn | None:
    state = table.state
    name = table.draw(ZOMBIE_DECK, rule=rule, by=zone, reshuffle=rules.SPAWN_RESHUFFLE)
    if name is None:
        return None
    draw = table.last
    drawn = Drawn(name, state.content.spawns[name], zone, state.danger(), in_step)
    if isinstance(name, OneOf):
        name = ""
    else:
        table.emit(CardDiscarded(rule=rule, pile=ZOMBIE_DECK, card=name))
    line = line_of(state.content, drawn.card, drawn.level)
    drawn.read = ev.SpawnCardRead(
        rule=rule, cites=cites, card=name, zone=zone, level=drawn.level, line=line
    )
    turns_on_level = drawn.card.effect == "zombies" and bool(name)
    table.emit(drawn.read, draw, partial(why_that_level, state) if turns_on_level else None)
    with table.because(drawn.read):
        _resolve(table, drawn)
    return drawn


def why_that_level(state: State) -> Iterator[Ground]:
    if best := max(state.standing(), key=lambda each: each.xp, default=None):
        text = Msg(
            "{who} has most {points}, {xp}: the level is {level}",
            who=best.name,
            points=EXPERIENCE,
            xp=best.xp,
            level=Name(state.danger()),
        )
        yield Ground(state.edition.spawn_rule, text, (XP_LEVELS,), ((best.name, "xp"),))


def _resolve(table: Table, drawn: Drawn) -> None:
    edition = table.state.edition
    crowd = table.state.crowd(drawn.zone)
    edition.card_effects[drawn.card.effect](table, drawn)
    drawn.brought = (
        drawn.card.effect != "extra-activation" and table.state.crowd(drawn.zone) > crowd
    )
    for module in edition.modules:
        if module.after_card:
            module.after_card(table, drawn)
    for kind, cause in drawn.short.items():
        run_short(table, kind, drawn.zone, cause)
    while drawn.then:
        drawn.then.pop(0)()


def spawn(table: Table, zone: str, kind: str, count: int, rule: str) -> bool:
    """Place as many as the reserve has, and say whether that was enough."""
    placed = min(count, table.state.reserve(kind))
    if placed > 0:
        table.emit(ev.ZombiesSpawned(rule=rule, zone=zone, zombie=kind, count=placed))
    return placed >= count


def summon(table: Table, zone: str, kind: str, count: int, rule: str) -> None:
    """Spawn zombies that no zombie card brought."""
    if not spawn(table, zone, kind, count, rule):
        run_short(table, kind, zone, table.state.edition.shortage_rule)


def run_short(table: Table, kind: str, zone: str, rule: str) -> None:
    table.emit(ev.FiguresRanOut(rule=rule, zombie=kind))
    with table.because(table.last):
        table.state.edition.shortage(table, kind, zone)


def that_kind_activates(table: Table, kind: str, zone: str) -> None:
    """A `shortage` policy."""
    activate_all(table, table.state.edition.shortage_rule, [kind])


def _zombies(table: Table, drawn: Drawn) -> None:
    if line := drawn.card.line(drawn.level):
        count, kind = read_zombies(table.state.content.zombies, line)
        rule = table.state.edition.spawn_rule
        for named, other in in_force(table.state, "stand-in") if drawn.name else ():
            kind, rule = (other, QUEST) if named == kind else (kind, rule)
        if not spawn(table, drawn.zone, kind, count, rule):
            drawn.short[kind] = table.state.edition.shortage_rule


def _extra_activation(table: Table, drawn: Drawn) -> None:
    state = table.state
    for survivor in state.standing():
        for each in kit_of(state, survivor).abilities:
            if each.extra_activation and not survivor.fate:
                each.extra_activation(each.source, table, survivor)
    if drawn.level == "blue" and rules.BLUE_EXTRA.of(state) == "ignored":
        table.emit(ev.ActivationIgnored(rule=rules.SPAWN_BLUE, zombie=drawn.card.zombie))
    else:
        activate_all(table, rules.SPAWN_EXTRA, [drawn.card.zombie])


def _double_spawn(table: Table, drawn: Drawn) -> None:
    drawn.doubles = True


CARD_EFFECTS = {
    "zombies": _zombies,
    "extra-activation": _extra_activation,
    "double-spawn": _double_spawn,
}
