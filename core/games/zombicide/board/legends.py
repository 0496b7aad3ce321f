"""Quests whose map only an owner has: what the page must show, and the pack to fill in."""

from collections.abc import Iterable, Iterator, Sized
from typing import TYPE_CHECKING

from msgspec import Struct

from deadreckon.core.games.zombicide.board.drawing import edge_marks, zone_marks
from deadreckon.core.games.zombicide.board.geometry import Board
from deadreckon.core.games.zombicide.board.terrain import EDGE_KINDS, PLAIN_EDGES, PLAIN_TERRAINS
from deadreckon.core.games.zombicide.board.tiles import codes_in, faces_of, words_of
from deadreckon.core.games.zombicide.content import Content, Legend, Quest
from deadreckon.core.games.zombicide.rules.tokens import LYING
from deadreckon.core.games.zombicide.state import Token
from deadreckon.core.placements import toml_key, toml_value
from deadreckon.events.message import Joined, Listed, Msg, Name, Phrase, Text

if TYPE_CHECKING:
    from deadreckon.core.games.zombicide.rules.edition import Edition

_BLANK = """\
+      +      +      +
   a1     b1     c1
+      +      +      +
   a2     b2     c2
+      +      +      +
   a3     b3     c3
+      +      +      +
"""
_KEYS = {
    "start": "start",
    "exit": "exit",
    "spawn": "spawns",
    "objective": "objectives",
    "door": "doors",
}
_CELLS = {"doors": "a1 a2", "edges": "a1 a2"}
_ALWAYS = ("start", "spawns", "doors")


class Piece(Struct, frozen=True):
    """`number` is 0 where it is unknown. `detail` is a colour, or the card that a token is."""

    number: int
    kind: str
    detail: str

    @property
    def key(self) -> str:
        """The key of a quest that places it."""
        return _KEYS.get(self.kind, "edges" if self.kind in EDGE_KINDS else "tokens")

    @property
    def example(self) -> str:
        if self.key == "edges":
            return f"a1 a2 {self.kind}"
        cells = _CELLS.get(self.key, "a1")
        return f"{self.kind if self.key == 'tokens' else ''} {cells} {self.detail}".strip()

    def is_among(self, found: list[tuple[str, str]]) -> bool:
        """`found` has the kind and the colour or card of each thing on a map."""
        details = [detail for kind, detail in found if kind == self.kind]
        if self.kind == "start":
            return len(details) >= self.number
        return self.detail in details if self.detail else bool(details)


def shown_on(board: Board, tokens: Iterable[Token], starts: Sized) -> list[tuple[str, str]]:
    """What a map has, for `Piece.is_among`."""
    found = [(t.kind, t.state if t.kind == LYING else t.colour) for t in tokens]
    found += [(EDGE_KINDS[edge.kind].look or "", edge.colour) for edge in board.edges]
    return found + [("start", "")] * len(starts)


def pieces_of(legend: Legend) -> Iterator[Piece]:
    for words in filter(None, map(str.split, legend.pieces)):
        count = (
            int(words.pop(0)) if words[1:] and words[0].isdecimal() and words[0][3:] == "" else 0
        )
        yield Piece(count, words[0], " ".join(words[1:]))


def form_of(edition: "Edition", content: Content, name: str) -> Text:
    """A pack with the keys that the quest's map needs, and a draft of each face that is lacking."""
    quest, legend, faces = content.scenarios[name], content.legends[name], faces_of(content)
    codes = codes_in(legend.tiles)
    rows = [" ".join(f"{code}@0" for code in words_of(row)) for row in legend.tiles]
    lines = [
        _note(Phrase(quest.title)),
        _note(Phrase(quest.briefing)),
        _note(
            Msg("Copy the map from your book. Cells run from a1, at the top left, three to a tile.")
        ),
        _note(Msg("`deadreckon packs show FILE` draws it. Add `--tile CODE` to see a tile.")),
        f'\n[pack]\nprovenance = "printed"\n\n[scenarios.{toml_key(name)}]',
        _key("tiles", rows, Msg("Turn each one: @90 is a quarter turn clockwise."))
        if rows[1:]
        else _key(
            "tiles",
            [],
            Msg('A text for each row, such as "16R@90 20V@0", of {codes}', codes=" ".join(codes)),
        ),
        *(_from_ours(edition, quest) if quest.board else _from_legend(legend)),
    ]
    if drafts := [code for code in codes if code not in faces or faces[code].draft]:
        zones = Msg("Zones are written {marks}.", marks=zone_marks(edition))
        edges = Msg("Edges are drawn {marks}. An opening is left blank.", marks=edge_marks(edition))
        lines += [Joined(["\n", _note(zones)], ""), _note(edges)]
    for code in drafts:
        lines += _draft(edition, code, faces[code].drawing if code in faces else "")
    return Joined(lines, "\n")


def _note(text: Text) -> Text:
    return Joined(["#", text]) if text else ""


def _key(key: str, value: object, hint: Text) -> Text:
    return Joined([f"{key} = {toml_value(value)}", _note(hint)], "  ")


def _empty(key: str) -> object:
    return "" if key in ("start", "exit", "green") else []


def _from_legend(legend: Legend) -> Iterator[Text]:
    hints: dict[str, list[str]] = {key: [] for key in _ALWAYS}
    for piece in pieces_of(legend):
        count = f" ×{piece.number}" if piece.number else ""
        hints.setdefault(piece.key, []).append(toml_value(piece.example) + count)
    for key, examples in hints.items():
        plain = [toml_value(_CELLS.get(key, "a1"))] if key in _ALWAYS[1:] else []
        value = [] if key == "start" and examples else _empty(key)
        yield _key(key, value, ", ".join([*plain, *examples]) or '"a1"')


def _from_ours(edition: "Edition", quest: Quest) -> Iterator[Text]:
    """The house map has what the rules need, so its pieces are the examples."""
    for key in quest.MAP:
        if key != "board" and (ours := getattr(quest, key)):
            yield _key(key, _empty(key), Msg("On our own map: {value}", value=toml_value(ours)))
    yield _key(
        "edges", [], ", ".join(f'"a1 a2 {kind}"' for kind in _own_edges(edition) or ["wall"])
    )


def _own_edges(edition: "Edition") -> list[str]:
    return [name for name, kind in edition.drawn_edges.items() if kind not in PLAIN_EDGES]


def left_to_draw(edition: "Edition") -> Text:
    """What an outline of a face lacks."""
    terrains = (name for name, kind in edition.terrains.items() if kind not in PLAIN_TERRAINS)
    kinds = [Name("opening", "edge"), *map(Name, terrains)]
    kinds += (Name(each, "edge") for each in _own_edges(edition))
    return Msg("We know only its rooms and walls. Add the rest: {kinds}.", kinds=Listed(kinds, ""))


def _draft(edition: "Edition", code: str, outline: str) -> list[Text]:
    known = left_to_draw(edition)
    return [
        f"\n[tiles.{toml_key(code)}]",
        _note(known if outline else Msg("We know nothing of this face. Draw it any way up.")),
        _key("draft", True, Msg("Delete this line once the drawing is that of your tile.")),
        f'drawing = """\n{outline or _BLANK}"""',
    ]
