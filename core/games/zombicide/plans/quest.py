"""What is put on a quest's map, however its ground is made: edges, vaults, pieces and goals."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from deadreckon.core.games.zombicide.board.drawing import Look
from deadreckon.core.games.zombicide.board.fittings import VAULTS, read_border, with_vault
from deadreckon.core.games.zombicide.board.geometry import Board, Border, Cell
from deadreckon.core.games.zombicide.board.layout import Layout, read_quest
from deadreckon.core.games.zombicide.board.legends import Piece, pieces_of, shown_on
from deadreckon.core.games.zombicide.board.terrain import COLOURS, EDGE_KINDS
from deadreckon.core.games.zombicide.content import Content, Quest
from deadreckon.core.games.zombicide.placements.writing import written
from deadreckon.core.games.zombicide.rules.edition import Edition
from deadreckon.core.games.zombicide.rules.tokens import LYING
from deadreckon.core.games.zombicide.scene import scene_of
from deadreckon.core.games.zombicide.sentences.naming import token_named
from deadreckon.core.games.zombicide.sentences.quests import condition_in_words, rule_in_words
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.plans import GOALS, START, Plan, Records, Spot, Tool, off_the_board, switched
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.scene import Colour, Figure, Marker, Scene
from deadreckon.core.words import Words
from deadreckon.events.message import Joined, Listed, Msg, Name, Text
from deadreckon.events.zombicide import Special

DOORS = {"doors": "door", "open_doors": "open-door"}
EDGES = Msg("Doors, walls")
ON_AN_EDGE = Msg("Tap a zone close to the side that you mean. Tap there again to take it off.")
_PIECES = Msg("Tokens")
_ADDS = Msg("Tap a zone to add one.")
TOGGLES = Msg("Tap a zone, and again to take it off.")
_GOALS = ("all-objectives", "escaped", "clear", "level red")
_VAULT_COLOURS: dict[str, Colour] = {"violet_vault": "purple", "yellow_vault": "yellow"}
_OWN_KEYS = ("spawn", "objective", "exit")
_GROUND_KEYS = ("board", "tiles", "passages", "edges", *DOORS)


class Kind(NamedTuple):
    """What can be put on a map: a `line` of a quest's `key`, with `{}` for its zone."""

    key: str
    line: str
    name: Text
    group: Text = _PIECES
    hint: Text = _ADDS


class Put(NamedTuple):
    """It is in a cell, or in a vault that is named."""

    key: str
    line: str
    place: Cell | str


class QuestPlan(Plan):
    content: Content

    def __init__(self, ruleset: Ruleset[Any], content: Content, name: str) -> None:
        super().__init__(ruleset, content, name)
        self.state_type: type[State] = ruleset.state_type_for(content)
        blank = self.quest_type(title="", goals=())
        self.quest = content.scenarios.get(name, blank)
        self.edges: dict[Border, Look] = {}
        self.pieces: list[Put] = []
        self.goals: list[str] | None = list(self.quest.goals) if name else None
        """`None` until one is chosen: they then follow from what is on the map."""

    @property
    def quest_type(self) -> type[Quest]:
        return type(next(iter(self.content.scenarios.values())))

    @abstractmethod
    def ground(self) -> Board:
        """The zones, with nothing on them."""

    @abstractmethod
    def map_keys(self, *, whole: bool) -> dict[str, Any]:
        """The keys that give the ground and its edges. If `whole`, with its empty places."""

    def take_up(self) -> None:
        """What the quest has on its map, once the ground is there."""
        board, quest = self.ground(), self.quest
        for key in ("edges", *DOORS):
            for words in map(Words, getattr(quest, key)):
                border = read_border(board, board.map.parts, words)[0]
                kind = DOORS.get(key) or words.name([*EDGE_KINDS], "kind of edge")
                self.edges[border] = kind, words.maybe(COLOURS) or ""
        places: dict[str, Cell | str] = {each: each for each in VAULTS.values()}
        places |= {name: board.map.cells[zone][0] for name, zone in board.map.parts.items()}
        places |= {zone: cells[0] for zone, cells in board.map.cells.items()}
        for key in (key for key in quest.MAP if key not in _GROUND_KEYS):
            value = getattr(quest, key)
            lines = [value] if isinstance(value, str) else value
            for line in " ".join(lines).split() if key == "start" else filter(None, lines):
                said = line.split()
                at = next(n for n, word in enumerate(said) if word.lower() in places)
                form = " ".join([*said[:at], "{}", *said[at + 1 :]])
                self.pieces.append(Put(key, form, places[said[at].lower()]))

    def kinds(self) -> Iterator[Kind]:
        tokens, colours = self.state_type.edition.tokens, ("", *COLOURS)
        yield Kind("start", "{}", Name("start-zone"), hint=TOGGLES)
        yield Kind("exit", "{}", token_named("exit"), hint=TOGGLES)
        in_order = Msg("Tap the zones in the order in which they draw: clockwise from the first.")
        for colour in colours:
            name = token_named("spawn", colour)
            yield Kind("spawns", f"{{}} {colour}", name, Msg("Spawns"), in_order)
        for colour in colours:
            name = token_named("objective", colour)
            yield Kind("objectives", f"{{}} {colour}", name, Msg("Objectives"))
        for token in (each for each in tokens if each not in _OWN_KEYS):
            yield Kind("tokens", f"{token} {{}}", token_named(token))
        for piece in self._printed():
            if piece.kind == LYING and piece.detail:
                yield Kind("tokens", f"{LYING} {{}} {written(piece.detail)}", Name(piece.detail))
        for zombie in self.content.zombies:
            yield Kind("zombies", f"1 {written(zombie)} {{}}", Name(zombie), Msg("Zombies"))
        vaults = dict(zip(VAULTS, (Msg("violet vault"), Msg("yellow vault")), strict=True))
        hatch = Msg("Tap a zone that has a door to it, and again to take that off.")
        for colour, (key, name) in product(("", "blue", "green", "red"), vaults.items()):
            locked = Msg("{vault} ({colour} lock)", vault=name, colour=Name(colour))
            yield Kind(key, f"{{}} {colour}", locked if colour else name, Msg("Vaults"), hatch)

    def piece_tools(self) -> Iterator[Tool]:
        for kind in self.kinds():
            word = " ".join([kind.key, *kind.line.replace("{}", "").split()])
            yield Tool(word, kind.name, kind.group, kind.hint, partial(self._put, kind))
        erasing = Msg("Tap a zone to take off what was put there last.")
        yield Tool("erase", Msg("Take a piece off"), _PIECES, erasing, self._erase)
        for goal in _GOALS if self.is_own else ():
            use, on = partial(self._switch, goal), goal in self._goals()
            yield Tool(f"goal {goal}", condition_in_words(goal), GOALS, "", use, on)

    @property
    def is_own(self) -> bool:
        is_printed = self.name in self.content.legends
        return not is_printed and self.quest.provenance_of("goals") == "house"

    def _place(self, spot: Spot) -> Cell | str:
        board = self.ground()
        if spot.cell in board.map.grid:
            return spot.cell
        for vault in self._vaults():
            board = with_vault(board, vault)
        if not (zone := board.map.grid.get(spot.cell)):
            raise off_the_board()
        return zone

    def _vaults(self) -> list[str]:
        grid = self.ground().map.grid
        doors = {each.key for each in self.pieces if each.place in grid}
        return [vault for key, vault in VAULTS.items() if key in doors]

    def zone(self, place: Cell | str) -> str:
        if isinstance(place, str):
            return place if place in self._vaults() else ""
        return self.ground().map.grid.get(place, "")

    def _put(self, kind: Kind, spot: Spot) -> None:
        put = Put(kind.key, kind.line.strip(), self._place(spot))
        if kind.key in VAULTS and isinstance(put.place, str):
            raise off_the_board()
        if kind.hint != TOGGLES and kind.key not in VAULTS:
            self.pieces.append(put)
            return
        zone, is_one = self.zone(put.place), self._is_one(kind.key)
        gone = [
            p for p in self.pieces if p.key == put.key and (is_one or self.zone(p.place) == zone)
        ]
        was_there = any((p.line, self.zone(p.place)) == (put.line, zone) for p in gone)
        self.pieces = [p for p in self.pieces if p not in gone] + ([] if was_there else [put])

    def _is_one(self, key: str) -> bool:
        return key != "start" and isinstance(getattr(self.quest, key), str)

    def _erase(self, spot: Spot) -> None:
        zone = self.zone(self._place(spot))
        if here := [n for n, each in enumerate(self.pieces) if self.zone(each.place) == zone]:
            del self.pieces[here[-1]]

    def _goals(self) -> list[str]:
        if self.goals is not None:
            return self.goals
        keys = {each.key for each in self.pieces if self.zone(each.place)}
        return ["all-objectives"] * ("objectives" in keys) + ["escaped"] * ("exit" in keys)

    def _switch(self, goal: str, _: Spot) -> None:
        self.goals = self._goals()
        switched(self.goals, goal)

    def _keys(self, *, whole: bool) -> dict[str, Any]:
        keys: dict[str, Any] = {key: [] for key in self.quest.MAP if key != "passages"}
        for key, line, place in self.pieces:
            if zone := self.zone(place):
                keys[key].append(line.replace("{}", zone))
        keys |= {key: "".join(keys[key]) for key in keys if self._is_one(key)}
        for key, lines in self.map_keys(whole=whole).items():
            keys[key] = lines
        return keys | ({} if self._goals() == list(self.quest.goals) else {"goals": self._goals()})

    def records(self, name: str) -> Records:
        keys = self._keys(whole=False)
        if added := [{"when": each.when, "then": each.then} for each in self._unlockings()]:
            keys["rules"] = [*msgspec.to_builtins(self.quest.rules), *added]
        return {"scenarios": {name: keys}}

    def _unlockings(self) -> Iterator[Special]:
        """In one's own quest, an objective opens the doors and wakes the spawns of its colour."""
        layout, said = self.layout(), {line for rule in self.quest.rules for line in rule.then}
        for colour in COLOURS if self.is_own else ():
            kinds = {each.kind for each in layout.tokens if each.colour == colour}
            then = [f"unlock {colour}"] * any(each.colour == colour for each in layout.board.edges)
            then += [f"wake {colour}"] * ("spawn" in kinds and colour != "red")
            if "objective" in kinds and (new := tuple(each for each in then if each not in said)):
                yield Special(f"objective {colour}", new)

    def layout(self) -> Layout:
        if not self.ground().map.grid:
            return Layout()
        quest = replace(self.quest, **self._keys(whole=True))
        content = replace(self.content, scenarios={self.name: quest})
        return read_quest(self.state_type, content, self.name)

    def scene(self) -> Scene:
        layout = self.layout()
        state = self.state_type(board=layout.board, tiles=layout.tiles or UNSET)
        state.content, state.tokens = self.content, list(layout.tokens)
        for count, kind, zone in layout.zombies:
            here = state.zombies.setdefault(zone, {})
            here[kind] = here.get(kind, 0) + count
        scene = scene_of(state, "")
        starts = (Figure("start-zone", "survivors", START, area=each) for each in layout.starts)
        hatches = (
            Marker("vault-door", colour=_VAULT_COLOURS[key], area=zone)
            for key, _, place in self.pieces
            if key in VAULTS and (zone := self.zone(place))
        )
        figures, markers = (*starts, *scene.figures), (*hatches, *scene.markers)
        return replace(scene, status=(), sheets=(), figures=figures, markers=markers)

    def _printed(self) -> list[Piece]:
        legend = self.content.legends.get(self.name)
        return list(pieces_of(legend)) if legend else []

    def lacks(self) -> Iterator[Text]:
        layout = self.layout()
        if not layout.starts:
            yield Msg("Put down the start zone.")
        found = shown_on(layout.board, layout.tokens, layout.starts)
        if missing := [_named(each) for each in self._printed() if not each.is_among(found)]:
            yield Msg("The printed map also has: {pieces}.", pieces=Listed(missing))
        if not self._goals():
            yield Msg("Put down an objective or an exit, or choose a goal.")
        kinds = {each.kind for each in layout.tokens}
        for goal, kind in (("all-objectives", "objective"), ("escaped", "exit")):
            if self.is_own and not self.quest.rules and goal in self._goals() and kind not in kinds:
                yield Msg("The goal needs this on the board: {token}.", token=token_named(kind))

    def notes(self) -> Iterator[Text]:
        if counted := [_named(each) for each in self._printed() if each.number]:
            yield Msg("By our sources, the map has {pieces}.", pieces=Listed(counted))
        spawns = [self.zone(each.place) for each in self.pieces if each.key == "spawns"]
        if spawns[1:]:
            yield Msg("Spawns draw in this order: {zones}.", zones=Listed(filter(None, spawns), ""))
        if self.is_own and (goals := self._goals()):
            yield Msg("It is won if {goals}.", goals=Listed(map(condition_in_words, goals)))
        for each in self._unlockings():
            token = token_named(*each.when.split())
            yield Msg("{token:cap} taken: {rule}.", token=token, rule=rule_in_words(each))


def _named(piece: Piece) -> Text:
    name: Text
    if piece.kind == "start":
        name = Name("start-zone")
    elif piece.kind in EDGE_KINDS:
        name = edge_named((piece.kind, piece.detail))
    else:
        is_card = piece.kind == LYING and piece.detail
        name = Name(piece.detail) if is_card else token_named(piece.kind, piece.detail)
    return Joined([f"{piece.number} ×" if piece.number else "", name])


def edge_named(look: Look) -> Text:
    return Name(f"{look[1]}-{look[0]}".lstrip("-"))


def looks(edition: Edition, *, coloured: bool) -> list[Look]:
    """All that can be drawn between two zones, the doors first."""
    doors = [("door", colour) for colour in ("", *(("blue", "green", "red") if coloured else ()))]
    kinds = ("open-door", "wall", *edition.drawn_edges)
    return list(dict.fromkeys([*doors, *((kind, "") for kind in kinds)]))


def edge_word(look: Look) -> str:
    return " ".join(["edge", *filter(None, look)])
