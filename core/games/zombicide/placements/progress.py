"""Placements of how far the round and the quest have come."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from deadreckon.core.catalogue import PLACEMENT
from deadreckon.core.games.zombicide.rules.abilities import COMBAT
from deadreckon.core.games.zombicide.rules.inventory import read_survivor
from deadreckon.core.games.zombicide.rules.phrases import (
    comes_next,
    count_names,
    maybe_translated,
    read_condition,
    read_effect,
    read_phrase,
)
from deadreckon.core.games.zombicide.rules.turns import players
from deadreckon.core.games.zombicide.state import PHASES, State
from deadreckon.core.verbs import Placements
from deadreckon.core.words import Words, fold, nearest, unknown
from deadreckon.events import zombicide as ev
from deadreckon.events.event import Event
from deadreckon.events.message import Msg

PLACEMENTS: Placements[State] = Placements()
_TURN_KEYS = ("spent", "used", "granted", "arranging", "trading")


@PLACEMENTS.on("phase players|zombies|spawn|end")
def _phase(state: State, words: Words) -> Iterator[Event]:
    """Start a phase afresh. Any but the players' runs as soon as the placements are over."""
    phase = words.name(PHASES[1:], "phase", {"activation": "zombies", "invasion": "spawn"})
    yield ev.PhaseBegan(rule=PLACEMENT, phase=phase)


@PLACEMENTS.on("turn SURVIVOR [spent N] [used ACTION|SKILL...] [granted SKILL...]")
def _turn(state: State, words: Words) -> Iterator[Event]:
    """Put a survivor's turn under way: `turn Seli spent 2 used search`."""
    name, spent, lists = read_survivor(state, words), 0, dict[str, list[str]]()
    arranging = None
    while not words.done:
        key = words.name(_TURN_KEYS, "part of a turn")
        if key == "spent":
            spent = words.number("number of actions", 0, 99)
        elif key in ("used", "granted"):
            while not words.done and not comes_next(words, _TURN_KEYS):
                lists.setdefault(key, []).append(_deed(state, words))
        else:
            arranging = ev.ArrangingBegan(
                rule=PLACEMENT,
                survivor=name,
                trade=key == "trading",
                partner=words.maybe(state.names()) or "",
            )
    if state.phase != "players":
        yield ev.PhaseBegan(rule=PLACEMENT, phase="players")
    used, granted = (tuple(lists.get(key, ())) for key in ("used", "granted"))
    yield ev.TurnSet(rule=PLACEMENT, survivor=name, spent=spent, used=used, granted=granted)
    if arranging:
        yield arranging


def _deed(state: State, words: Words) -> str:
    """An action or a skill. Any word is taken, unless it looks like a slip for a known one."""
    edition = state.edition
    skills = edition.skills(state.content)
    moves = (*edition.moves, *(move for skill in skills.values() for move in skill.moves))
    known = [*skills, *COMBAT, "door", "trade", "enchantment", *(move.verb for move in moves)]
    known += [*edition.tokens, *(f"cast-{card}" for card in state.content.equipment)]
    if deed := maybe_translated(words, [*known, *edition.open_names]):
        return deed
    if fold(words.peek()) not in known and nearest(words.peek(), known, cutoff=0.85):
        raise words.error(unknown(words.peek(), known, "action or skill"))
    return fold(words.word("action or skill"))


@PLACEMENTS.on("done SURVIVOR...")
def _done(state: State, words: Words) -> Iterator[Event]:
    """Say exactly who has had their turn this round."""
    yield ev.TurnsTaken(rule=PLACEMENT, survivors=_survivors_named(state, words))


def _survivors_named(state: State, words: Words) -> tuple[str, ...]:
    names = []
    while not words.done:
        names.append(read_survivor(state, words))
    return tuple(dict.fromkeys(names))


@PLACEMENTS.on("first-player PLAYER")
def _first_player(state: State, words: Words) -> Iterator[Event]:
    """Say who holds the first-player token."""
    seats = [seat for seat in players(state) if seat]
    if not seats:
        raise words.error(Msg("This position has no players: any survivor may go first."))
    yield ev.FirstPlayerChosen(rule=PLACEMENT, seat=words.name(seats, "player"))


@PLACEMENTS.on("just-fell")
def _just_fell(state: State, words: Words) -> Iterator[Event]:
    """A survivor has just fallen, so a goal for all of them waits until one plays again."""
    yield ev.FallRecalled(rule=PLACEMENT)


@PLACEMENTS.on("killers SURVIVOR...")
def _killers(state: State, words: Words) -> Iterator[Event]:
    """Say exactly who has killed a zombie this round."""
    yield ev.KillsRecalled(rule=PLACEMENT, survivors=_survivors_named(state, words))


@PLACEMENTS.on("count NAME N")
def _count(state: State, words: Words) -> Iterator[Event]:
    """Set one of the quest's counts, such as `killed-walker` or `taken-blue`."""
    known = count_names(state)
    own = state.edition.open_names
    by_zone = [each + zone for each in own if each.endswith("-") for zone in state.map.zones]
    name = words.maybe([*known, *own, *by_zone], plural=False)
    name = name or fold(words.new_name("count", known, expected=True))
    yield ev.Counted(rule=PLACEMENT, name=name, value=words.number("value"))


def _quest(state: State) -> ev.QuestSet:
    return ev.QuestSet(
        rule=PLACEMENT,
        goals=tuple(state.goals),
        ordered=state.ordered,
        defeats=tuple(state.defeats),
        specials=tuple(state.specials),
    )


def _phrases(words: Words, read: Callable[[Words], str]) -> tuple[str, ...]:
    """Phrases with `and` between them."""
    phrases = [read(words)]
    while words.take("and"):
        phrases.append(read(words))
    return tuple(phrases)


def _conditions(state: State, words: Words) -> tuple[str, ...]:
    return () if words.take("none") else _phrases(words, lambda w: read_condition(state, w))


@PLACEMENTS.on("goals [ordered] CONDITION [and CONDITION]... | none", "goal")
def _goals(state: State, words: Words) -> Iterator[Event]:
    """Say what is left to do for a win: `goals all-objectives`."""
    ordered = words.take("ordered")
    yield replace(_quest(state), goals=_conditions(state, words), ordered=ordered)


@PLACEMENTS.on("defeats CONDITION [and CONDITION]... | none", "defeat")
def _defeats(state: State, words: Words) -> Iterator[Event]:
    """Say what loses the game, each on its own: `defeats deaths 1`."""
    yield replace(_quest(state), defeats=_conditions(state, words))


@PLACEMENTS.on("special [once] TRIGGER [if CONDITION...] then EFFECT [and EFFECT]... | none")
def _special(state: State, words: Words) -> Iterator[Event]:
    """Add a special rule, or drop them all: `special objective blue then spawn`."""
    if words.take("none"):
        yield replace(_quest(state), specials=())
        return
    edition, once = state.edition, words.take("once")
    when = read_phrase(state, words, edition.triggers, "trigger")
    provided = _conditions(state, words) if words.take("if") else ()
    words.name(("then",), "word before the effects")
    then = _phrases(words, lambda w: read_effect(state, w, when))
    yield replace(_quest(state), specials=(*state.specials, ev.Special(when, then, provided, once)))
