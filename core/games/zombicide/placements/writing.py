"""Placements written out: those that give a state, those that vary it, and their help."""

from collections.abc import Iterator

from deadreckon.core.games.zombicide.board.drawing import read_sketch, write_sketch, zone_marks
from deadreckon.core.games.zombicide.board.layout import layout_of
from deadreckon.core.games.zombicide.board.tiles import faces_of, join_tiles
from deadreckon.core.games.zombicide.rules.edition import Edition
from deadreckon.core.games.zombicide.state import ASIDE, SLOTS, State, Survivor, Turn
from deadreckon.core.words import quoted
from deadreckon.events.message import Listed, Msg, Text, Typed


def position_of(state: State) -> Iterator[str]:
    if state.scenario:
        yield "clear zombies tokens"
    yield from _board(state)
    for token in state.tokens:
        is_woken = token.kind == "spawn" and token.colour and not token.state
        yield f"place {token}{' active' if is_woken else ''}"
    yield from (f"place {count} noise {zone}" for zone, count in state.noise.items())
    for zone in (*state.infested(), *state.edition.pools, ASIDE):
        if group := state.zombies_in(zone):
            yield f"place {' '.join(f'{count} {kind}' for kind, count in group.items())} {zone}"
    yield from (_survivor(state, each) for each in state.survivors)
    yield from _quest(state)
    if state.phase != "players":
        yield f"phase {state.phase}"
    if state.first_player:
        yield f"first-player {written(state.first_player)}"
    for verb, names in (("opened", state.opened), ("killers", state.killers), ("done", state.done)):
        if names:
            yield " ".join((verb, *map(written, names)))
    yield from map(_turn, state.turns[-1:])
    if state.just_fell:
        yield "just-fell"


def written(name: str) -> str:
    return quoted(name) if " " in name else name


def _board(state: State) -> Iterator[str]:
    board, layout = state.board, layout_of(state)
    base = layout.board
    is_own = (board.rows, state.tiles or ()) == (base.rows, layout.tiles)
    if state.tiles and not is_own:
        base = join_tiles(faces_of(state.content), state.tiles)
        yield f"tiles {' / '.join(state.tiles)}"
    elif not is_own:
        sketch = write_sketch(board)
        base = read_sketch(sketch.split())
        yield f"board {sketch}"
    for zone, terrain in board.map.terrain.items():
        if terrain != base.map.terrain[zone]:
            yield f"terrain {zone} {terrain.name}"
    for a, b in sorted({(edge.a, edge.b) for edge in (*board.edges, *base.edges)}):
        edge, was = board.map.edge(a, b), base.map.edge(a, b)
        if (edge.kind, edge.colour) != (was.kind, was.colour):
            yield f"edge {a} {b} {edge.kind} {edge.colour}".rstrip()


def _survivor(state: State, survivor: Survivor) -> str:
    words = [f"place {written(survivor.name)} {survivor.zone}"]
    words += [f"wounds {survivor.wounds} xp {survivor.xp} level {survivor.level}"]
    words += ["skills", *(survivor.skills or ["none"])]
    for key, cards in (*((slot, survivor.slot(slot)) for slot in SLOTS), ("empty", survivor.empty)):
        words += [key, *cards] if cards else ["body none"] * (key == "body")
    for status, until in survivor.statuses.items():
        words += [f"status {status}", *([f"until {until}"] if until else [])]
    for key, gauge in state.edition.gauges.items():
        if (value := gauge.read(state, survivor.name)) != gauge.usual or gauge.assumed:
            words.append(f"{key} {value}")
    words += [f"gifts {survivor.gifts}"] if survivor.gifts else []
    words += [f"fate {survivor.fate}"] if survivor.fate else []
    return " ".join(words)


def _quest(state: State) -> Iterator[str]:
    if state.goals or state.scenario:
        yield f"goals {'ordered ' * state.ordered}{' and '.join(state.goals) or 'none'}"
    if state.defeats or state.scenario:
        yield f"defeats {' and '.join(state.defeats) or 'none'}"
    if state.scenario:
        yield "special none"
    for each in state.specials:
        provided = f" if {' and '.join(each.provided)}" if each.provided else ""
        yield f"special {'once ' * each.once}{each.when}{provided} then {' and '.join(each.then)}"
    yield from (f"count {name} {value}" for name, value in state.counts.items())


def _turn(turn: Turn) -> str:
    words = [f"turn {written(turn.survivor)} spent {turn.spent}"]
    words += ["used", *turn.used] if turn.used else []
    words += ["granted", *turn.granted] if turn.granted else []
    if turn.arranging:
        words += [
            "trading" if turn.arranging.trade else "arranging",
            written(turn.arranging.partner),
        ]
    return " ".join(words).rstrip()


def what_it_takes(edition: Edition, placement: str) -> Text:
    """The edition's own part of a placement's help."""
    if placement == "board":
        return Msg("Zones are written {marks}.", marks=zone_marks(edition))
    if placement in ("edge", "terrain"):
        kinds = edition.drawn_edges if placement == "edge" else edition.terrains
        return Msg("The kinds are {kinds}.", kinds=Listed(map(Typed, kinds)))
    if placement == "place" and edition.pools:
        pools = Listed(map(Typed, edition.pools), "or")
        return Msg("Zombies may also go beside the board, to `{pools}`.", pools=pools)
    return ""


def variations_of(state: State) -> dict[str, list[str]]:
    """Placements that take a game where set-up alone would seldom lead it."""
    names, zones = [written(each.name) for each in state.standing()], state.map.zones
    skills = [
        name
        for name, skill in state.edition.skills(state.content).items()
        if not skill.shares or skill.shares in ("slippery", "tough", "plus-1-action")
    ]
    return {
        "skill": [f"set {name} with {skill}" for name in names for skill in skills],
        "card": [f"set {name} with {card}" for name in names for card in state.content.equipment],
        "wounds": [f"set {name} wounds {wounds}" for name in names for wounds in (1, 2)],
        "level": [f"set {name} xp {xp}" for name in names for xp in (6, 18, 42, 43)],
        "zombie": [f"place {kind} {zone}" for kind in state.content.zombies for zone in zones],
        "token": [f"place {kind} {zone}" for kind in state.edition.tokens for zone in zones],
        "reserve": [f"reserve {n} {kind}" for kind in state.content.zombies for n in (0, 1)],
    }
