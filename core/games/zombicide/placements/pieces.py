"""Placements of figures and tokens."""

from collections.abc import Iterator

from deadreckon.core.catalogue import PLACEMENT
from deadreckon.core.errors import Unreadable
from deadreckon.core.games.zombicide.board.layout import read_token, zone_named
from deadreckon.core.games.zombicide.placements.ground import some_board
from deadreckon.core.games.zombicide.placements.sheets import place_survivor, survivor_named
from deadreckon.core.games.zombicide.rules.tokens import placed, removed
from deadreckon.core.games.zombicide.sentences.naming import place_named
from deadreckon.core.games.zombicide.state import ASIDE, State
from deadreckon.core.questions import french_names
from deadreckon.core.verbs import Placements
from deadreckon.core.words import Words, unknown
from deadreckon.events import zombicide as ev
from deadreckon.events.event import Event
from deadreckon.events.message import Count, Joined, Msg, Name

PLACEMENTS: Placements[State] = Placements()
NOISE = "noise"
_MOST = 200
_OTHER_NAMES = {"bruit": NOISE, "invasion": "spawn", "objectif": "objective", "sortie": "exit"}

Things = list[tuple[int, str]]


def _read_things(state: State, words: Words) -> Things:
    """Kinds of zombie or token, each with its count."""
    names = [*state.content.zombies, *state.edition.tokens, NOISE]
    aliases = french_names(state) | _OTHER_NAMES
    things: Things = []
    while True:
        count = words.maybe_number(0, _MOST)
        name = words.maybe(names, aliases) if count is None else words.name(names, "piece", aliases)
        if name is None:
            return things
        things.append((1 if count is None else count, name))
        words.take("and", "token", "tokens")


def _some_things(state: State, words: Words) -> Things:
    if things := _read_things(state, words):
        return things
    pieces = [*state.content.zombies, *state.edition.tokens, NOISE, *state.content.survivors]
    if words.done:
        raise words.error(Msg("Name a survivor, a zombie or a token."))
    hint = Msg("A survivor of your own needs a name with a capital letter.")
    raise words.error(Joined([unknown(words.peek(), pieces, "piece"), hint]))


def _read_place(state: State, words: Words, things: Things) -> str:
    words.take("in", "at", "from", "to")
    if all(name in state.content.zombies for _, name in things):
        return words.name([*state.map.zones, *state.edition.pools, ASIDE], "zone", state.cells)
    return zone_named(state, words)


def _change(zone: str, kind: str, change: int) -> Iterator[Event]:
    if change:
        event = ev.ZombiesPlaced if change > 0 else ev.ZombiesRemoved
        yield event(rule=PLACEMENT, zone=zone, zombie=kind, count=abs(change))


def _present(state: State, zone: str, kind: str, count: int) -> int:
    if count > (here := state.zombies.get(zone, {}).get(kind, 0)):
        raise Unreadable(
            Msg(
                "{zone:The} holds {zombies}, not {n}.",
                zone=place_named(zone),
                zombies=Count(here, kind),
                n=count,
            )
        )
    return count


@PLACEMENTS.on(
    "place SURVIVOR ZONE [with CARD|SKILL...] [KEY VALUE...] | [N] PIECE... ZONE", "placer"
)
def _place(state: State, words: Words) -> Iterator[Event]:
    """Put down a survivor, or add zombies and tokens: `place 2 walker 1 fatty b`.

    A token takes a colour and a state.
    """
    yield from some_board(state)
    start = words.index
    is_piece = bool(_read_things(state, words))
    words.index = start
    if not is_piece and (name := survivor_named(state, words)):
        yield from place_survivor(state, name, words)
        return
    things = _some_things(state, words)
    zone = _read_place(state, words, things)
    for count, name in things:
        if name in state.content.zombies:
            yield from _change(zone, name, count)
        elif name == NOISE:
            yield ev.NoiseMade(rule=PLACEMENT, zone=zone, tokens=state.noise.get(zone, 0) + count)
        else:
            yield from [placed(read_token(state, name, words, zone), PLACEMENT)] * count


@PLACEMENTS.on("remove SURVIVOR | [N] PIECE... ZONE", "retirer")
def _remove(state: State, words: Words) -> Iterator[Event]:
    """Take a survivor, zombies or tokens off the board. Nobody killed them."""
    if survivor := words.maybe(state.names()):
        zone = state.survivor(survivor).zone
        yield ev.SurvivorLeft(rule=PLACEMENT, survivor=survivor, zone=zone, fate="removed")
        return
    things = _some_things(state, words)
    zone = _read_place(state, words, things)
    for count, name in things:
        if name in state.content.zombies:
            yield from _change(zone, name, -_present(state, zone, name, count))
        elif name == NOISE:
            left = max(0, state.noise.get(zone, 0) - count)
            yield ev.NoiseMade(rule=PLACEMENT, zone=zone, tokens=left)
        else:
            exact = None if words.done else read_token(state, name, words, zone)
            found = [token for token in state.tokens_of(name, zone) if exact in (None, token)]
            if len(found) < count:
                raise Unreadable(
                    Msg(
                        "{zone} holds {found} such {token}, not {n}.",
                        zone=zone,
                        found=len(found),
                        token=Name(name),
                        n=count,
                    )
                )
            yield from (removed(token, PLACEMENT) for token in found[:count])


@PLACEMENTS.on("relocate [N] ZOMBIE... ZONE ZONE")
def _relocate(state: State, words: Words) -> Iterator[Event]:
    """Say where zombies really went: `relocate 2 walker from b to c`."""
    things = _some_things(state, words)
    if any(name not in state.content.zombies for _, name in things):
        raise Unreadable(
            Msg("Only zombies are relocated. For a token, write `remove` and `place`.")
        )
    start = _read_place(state, words, things)
    words.take("to")
    zone = _read_place(state, words, things)
    for count, kind in things:
        if _present(state, start, kind, count):
            yield ev.ZombiesMoved(
                rule=PLACEMENT, start=start, zone=zone, zombie=kind, count=count, why="as stated"
            )


@PLACEMENTS.on("zombies ZONE [[N] ZOMBIE]...")
def _zombies(state: State, words: Words) -> Iterator[Event]:
    """Say exactly which zombies a zone or pool holds."""
    yield from some_board(state)
    zone, wanted = _read_place(state, words, []), dict.fromkeys(state.content.zombies, 0)
    while not words.done and not words.take("none"):
        count = words.maybe_number(0, _MOST)
        wanted[words.name(state.content.zombies, "zombie")] += 1 if count is None else count
    here = state.zombies_in(zone)
    for kind, count in wanted.items():
        yield from _change(zone, kind, count - here.get(kind, 0))


@PLACEMENTS.on("reserve N ZOMBIE", "réserve")
def _reserve(state: State, words: Words) -> Iterator[Event]:
    """Say how many figures of a kind are left. The others stand aside, and never activate."""
    count = words.maybe_number(0, _MOST)
    kind = words.name(state.content.zombies, "zombie")
    most = state.reserve(kind) + state.zombies.get(ASIDE, {}).get(kind, 0)
    count = words.number("count", 0, _MOST) if count is None else count
    if count > most:
        raise Unreadable(
            Msg("At most {most} {kind} figures can be in the reserve.", most=most, kind=Name(kind))
        )
    yield from _change(ASIDE, kind, state.reserve(kind) - count)


@PLACEMENTS.on("clear zombies|tokens|noise...")
def _clear(state: State, words: Words) -> Iterator[Event]:
    """Take all the zombies, all the tokens or all the noise off the board."""
    parts = [words.name(("zombies", "tokens", NOISE), "thing to clear")]
    while not words.done:
        parts.append(words.name(("zombies", "tokens", NOISE), "thing to clear"))
    for zone in state.infested() if "zombies" in parts else ():
        for kind, count in state.zombies_in(zone).items():
            yield from _change(zone, kind, -count)
    for token in list(state.tokens) if "tokens" in parts else ():
        yield removed(token, PLACEMENT)
    for zone in list(state.noise) if NOISE in parts else ():
        yield ev.NoiseMade(rule=PLACEMENT, zone=zone, tokens=0)
