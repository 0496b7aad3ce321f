"""A quest's record read into a board, tokens, figures and rules, for set-up and for checking."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeVar

from msgspec import UNSET, Struct, field
from msgspec.structs import replace

from deadreckon.core.content import Flaw
from deadreckon.core.errors import Unreadable
from deadreckon.core.games.zombicide.board.drawing import BadBoard, read_drawing
from deadreckon.core.games.zombicide.board.fittings import VAULTS, fitted, read_border, with_vault
from deadreckon.core.games.zombicide.board.geometry import Board
from deadreckon.core.games.zombicide.board.legends import pieces_of
from deadreckon.core.games.zombicide.board.terrain import COLOURS, EDGE_KINDS
from deadreckon.core.games.zombicide.board.tiles import (
    NO_TILE,
    code_of,
    codes_in,
    faces_of,
    is_shipped,
    join_tiles,
    read_face,
    read_rows,
    read_tile,
    words_of,
)
from deadreckon.core.games.zombicide.content import Content, Quest, SpecialRule, Tile
from deadreckon.core.games.zombicide.rules.phrases import (
    read_arguments,
    read_condition,
    read_effect,
    read_phrase,
)
from deadreckon.core.games.zombicide.rules.tokens import LYING
from deadreckon.core.games.zombicide.state import State, Token
from deadreckon.core.state import per_content
from deadreckon.core.words import Words, fold, unknown
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg
from deadreckon.events.zombicide import Special

T = TypeVar("T")
C = TypeVar("C", bound=Content)
_RED_OBJECTIVES = 8


class Layout(Struct):
    """Whatever could not be read is left out, and is among the `flaws`."""

    board: Board = field(default_factory=Board)
    tiles: tuple[str, ...] = ()
    starts: tuple[str, ...] = ()
    tokens: list[Token] = field(default_factory=list)
    hidden: dict[str, int] = field(default_factory=dict)
    zombies: list[tuple[int, str, str]] = field(default_factory=list)
    goals: tuple[str, ...] = ()
    defeats: tuple[str, ...] = ()
    specials: tuple[Special, ...] = ()
    flaws: list[Flaw] = field(default_factory=list)


def zone_named(state: State, words: Words) -> str:
    """A zone, by its own name or, on tiles, by that of one of its cells."""
    return words.name(state.map.zones, "zone", state.cells)


def zones_named(state: State, words: Words) -> tuple[str, ...]:
    zones = []
    while not words.done:
        zones.append(zone_named(state, words))
    return tuple(zones)


def read_token(state: State, kind: str, words: Words, zone: str = "") -> Token:
    """The words after a token's kind: its zone, unless that is given, then its colour and state."""
    zone = zone or zone_named(state, words)
    if kind == LYING:
        return Token(kind, zone, state=words.maybe(state.content.equipment) or "")
    colour = words.maybe(COLOURS) or ""
    states = ("idle", "active", "hidden", "necromancer", *state.edition.tokens[kind].states)
    cabal = [name for name, each in state.content.zombies.items() if "necromancer" in each.traits]
    said = words.maybe((*states, *cabal) if kind == "spawn" else states, plural=False)
    if said is None and kind == "spawn" and colour not in ("", "red"):
        said = "idle"
    return Token(kind, zone, colour, "" if said in (None, "active") else said or "")


def _drawn_edge(state: State, words: Words) -> str:
    kind = EDGE_KINDS.read(words, drawn := state.edition.drawn_edges, "kind of edge")
    if not kind.symbol:
        raise Unreadable(unknown(kind.name, drawn, "kind of edge"))
    return kind.name


class _Reader:
    def __init__(self, state: State, name: str) -> None:
        self.state, self.name, self.flaws = state, name, list[Flaw]()

    def each(self, key: str, lines: Iterable[str], read: Callable[[Words], T]) -> Iterator[T]:
        for line in lines:
            try:
                words = Words(line)
                value = read(words)
                words.end()
            except BadInput as error:
                self.flaws.append(
                    Flaw(
                        "scenarios",
                        self.name,
                        key,
                        Msg("In {line!r}: {error}", line=line, error=error.message),
                        quote=line,
                    )
                )
            else:
                yield value

    def zone(self, words: Words) -> str:
        return zone_named(self.state, words)

    def passage(self, words: Words) -> tuple[str, str, str]:
        a, b = self.zone(words), self.zone(words)
        if (
            "vault" not in (self.state.map.terrain[a].name, self.state.map.terrain[b].name)
            or a == b
        ):
            raise Unreadable(
                Msg(
                    "A passage leads from a zone to a vault, which is drawn as {vault}.",
                    vault="{v1}",
                )
            )
        return a, b, words.maybe(COLOURS) or ""

    def zones(self, words: Words) -> tuple[str, ...]:
        return self.zone(words), *zones_named(self.state, words)

    def figures(self, words: Words) -> tuple[int, str, str]:
        count, kind = read_arguments(self.state, words, ("N", "ZOMBIE"))
        return int(count), kind, self.zone(words)

    def fit(self, quest: Quest) -> None:
        """Add the quest's doors, edges and vaults to the state's board."""
        state = self.state

        def edge(words: Words, kind: str = "") -> Board:
            borders = read_border(state.board, state.cells, words)
            kind = kind or _drawn_edge(state, words)
            return fitted(state.board, borders, kind, words.maybe(COLOURS) or "")

        def hatch(words: Words, vault: str) -> Board:
            zone = words.name(ground, "zone", cells)
            return state.board.with_edge(zone, vault, "vault-door", words.maybe(COLOURS) or "")

        ground, cells = state.map.zones, state.cells
        for key, kind in (("doors", "door"), ("open_doors", "open-door"), ("edges", "")):
            for board in self.each(key, getattr(quest, key), partial(edge, kind=kind)):
                state.board = board
        for key, vault in VAULTS.items():
            if getattr(quest, key) and vault not in ground:
                state.board = with_vault(state.board, vault)
            for board in self.each(key, getattr(quest, key), partial(hatch, vault=vault)):
                state.board = board
        for a, b, colour in self.each("passages", quest.passages, self.passage):
            state.board = state.board.with_edge(a, b, "vault-door", colour)

    def tokens(self, key: str, lines: Iterable[str], kind: str = "") -> Iterator[Token]:
        state = self.state

        def read(words: Words) -> list[Token]:
            count = words.maybe_number(1, 30) or 1
            named = kind or words.name(state.edition.tokens, "token")
            return [read_token(state, named, words)] * count

        return (token for tokens in self.each(key, lines, read) for token in tokens)

    def conditions(self, key: str, lines: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.each(key, lines, lambda words: read_condition(self.state, words)))

    def special(self, rule: SpecialRule) -> Special:
        state, edition = self.state, self.state.edition
        when = "".join(
            self.each(
                "rules",
                [rule.when],
                lambda words: read_phrase(state, words, edition.triggers, "trigger"),
            )
        )
        then = self.each("rules", rule.then, lambda words: read_effect(state, words, when))
        return Special(when, (*then,), self.conditions("rules", rule.provided), rule.once)


_layouts_of: Callable[[State], dict[str, Layout]] = per_content(lambda _: {}, reads_options=False)


def layout_of(state: State) -> Layout:
    """That of the game's quest, or an empty one. Games of one content share it: never change it."""
    content, name = state.content, state.scenario
    if name not in content.scenarios:
        return Layout()
    if name not in (layouts := _layouts_of(state)):
        layouts[name] = _read_quest(type(state), content, name, content.scenarios[name])
    return layouts[name]


def read_quest(kind: type[State], content: Content, name: str) -> Layout:
    """As `layout_of`, outside any game."""
    state = kind(scenario=name)
    state.content = content
    return layout_of(state)


def with_faces_for(content: C, name: str) -> C:
    """A log keeps the faces of its map, and an owner's own, which a position may lay."""
    quest = content.scenarios.get(name)
    used = set(map(fold, codes_in(quest.tiles if quest else ())))
    faces = {
        code: face
        for code, face in content.tiles.items()
        if fold(code) in used or not (face.draft or is_shipped(code, face))
    }
    legends = {name: content.legends[name]} if content.lacks_map(name) else {}
    return replace(content, tiles=faces, legends=legends)


def _bare(kind: type[State], content: Content, name: str, quest: Quest) -> Layout:
    """The board alone."""
    if quest.tiles:
        return _from_tiles(faces_of(content), name, quest.tiles)
    if not quest.board:
        text = Msg("A quest needs its map. Add the key 'tiles' or 'board'.")
        return Layout(flaws=[] if content.lacks_map(name) else [Flaw("scenarios", name, "", text)])
    try:
        return Layout(read_drawing(quest.board))
    except BadBoard as error:
        drawn = quest.board.split("\n")[error.line].strip()
        fault = error.sentence(kind.edition)
        return Layout(flaws=[Flaw("scenarios", name, "board", fault, error.line, drawn)])


def _from_tiles(faces: Mapping[str, Tile], name: str, rows: Sequence[str]) -> Layout:
    """A tile that cannot be laid leaves a hole, so that the rest can be drawn."""
    layout = Layout()

    def sound(word: str) -> str:
        try:
            read_face(faces[code_of(read_tile(faces, word))].drawing)
        except BadInput as error:
            layout.flaws.append(Flaw("scenarios", name, "tiles", error.message, quote=word))
        except BadBoard:
            text = Msg("Mend the drawing of tile {code} first.", code=word)
            layout.flaws.append(Flaw("scenarios", name, "tiles", text, quote=word))
        else:
            return word
        return NO_TILE

    rows = [" ".join(w if w == NO_TILE else sound(w) for w in words_of(row)) for row in rows]
    try:
        layout.tiles = read_rows(faces, rows)
    except BadInput as error:
        return Layout(flaws=layout.flaws or [Flaw("scenarios", name, "tiles", error.message)])
    layout.board = join_tiles(faces, layout.tiles)
    return layout


def _face_down(quest: Quest, tokens: list[Token]) -> list[Token]:
    """Where a quest hides colours and its map does not say where, plain objectives are hidden."""
    if not quest.hidden or any(token.state == "hidden" for token in tokens):
        return tokens
    return [token if token.colour else replace(token, state="hidden") for token in tokens]


def _bag(content: Content, name: str, tokens: list[Token], colours: list[str]) -> dict[str, int]:
    """With no map, there are as many objectives as the legend says, or else every red one."""
    size = sum(each.state == "hidden" for each in tokens) + content.scenarios[name].spare_objectives
    if colours and content.lacks_map(name):
        pieces = pieces_of(content.legends[name])
        counts = [each.number for each in pieces if each.kind == "objective" and not each.detail]
        size += sum(counts) if all(counts) else _RED_OBJECTIVES + len(colours)
    colours = colours + ["red"] * (size - len(colours))
    return {colour: colours.count(colour) for colour in sorted(set(colours))}


def _read_quest(kind: type[State], content: Content, name: str, quest: Quest) -> Layout:
    bare = _bare(kind, content, name, quest)
    if bare.flaws:
        return bare
    state = kind(board=bare.board, tiles=bare.tiles or UNSET)
    state.content, state.scenario = content, name
    read = _Reader(state, name)
    tokens, starts, zombies = list[Token](), list[str](), list[tuple[int, str, str]]()
    if bare.board.rows:
        read.fit(quest)
        tokens += read.tokens("spawns", quest.spawns, "spawn")
        tokens += _face_down(quest, [*read.tokens("objectives", quest.objectives, "objective")])
        tokens += read.tokens("exit", filter(None, [quest.exit]), "exit")
        tokens += read.tokens("tokens", quest.tokens)
        zombies += read.each("zombies", quest.zombies, read.figures)
        lines = [quest.start] if isinstance(quest.start, str) else quest.start or [""]
        starts += (zone for zones in read.each("start", lines, read.zones) for zone in zones)
    colours = list(read.each("hidden", quest.hidden, lambda words: words.name(COLOURS, "colour")))
    return Layout(
        state.board,
        bare.tiles,
        tuple(dict.fromkeys(starts)),
        tokens,
        _bag(content, name, tokens, colours),
        zombies,
        read.conditions("goals", quest.goals),
        read.conditions("defeats", quest.defeats),
        tuple(map(read.special, quest.rules)),
        read.flaws,
    )
