"""From a script's text to its set-up and its lines."""

import os
import re
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct

from deadreckon.core.chance import SCRIPTED, SEEDED, TABLE
from deadreckon.core.content import kinds_offered
from deadreckon.core.engine.registry import get_ruleset, is_installed, ruleset_ids
from deadreckon.core.engine.setup import SetUp, read_names, read_pairs
from deadreckon.core.errors import Unreadable
from deadreckon.core.files.packs import BadPack, Pack, read_pack
from deadreckon.core.files.text import beneath, read_text
from deadreckon.core.language.catalogues import check_language
from deadreckon.core.placements import toml_key
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.words import Words, fold, keyword_of
from deadreckon.events import limits
from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.events.message import Joined, Msg, Text
from deadreckon.events.step import CHANCE_KINDS

HEADER = (
    *("game", "revision", "scenario", "position", "party", "player", "option", "pack", "content"),
    *("dice", "seed", "commitment", "exact", "bug", "property", "language", "as-played"),
)
CHECKS = ("expect", "refused", "allowed", "fact")
KEYWORDS = (
    *CHECKS,
    *("roll", "draw", "answer", "correct", "waive", "undo", "mark", "branch", "abandon", "unseal"),
    *("amend", "redo"),
)
DEFINE = "define"
"""A placement, but before another line of the header it is a pack's record."""
OF_PACKS = ("pack", DEFINE)
MOVE = "move"
PLACEMENT = "placement"

# Text in straight quotes is kept as it is. Outside it, a comment goes and curly quotes are mended.
_QUOTE = re.compile(r"[“”„]|«\s?|\s?»")
_TIDIED = re.compile(rf'(?<![\w.\\])"(?:[^"\\]++|\\.)*+"|(?:^|(?<=\s))#.*|{_QUOTE.pattern}')
_QUOTED = re.compile(r'"(?:[^"\\]++|\\.)*+"\s*(?:#|$)')
# In a reason, a # that is no word of its own, or comes before a number, is part of the text.
_REASON = re.compile(r"(?:[^#]|#(?=\S|\s\d)|(?<=\S)#)*")
_SIGNED = ("correct", "waive", "undo", "mark", "branch", "amend")
_FIRST_WORD = re.compile(r"\s*([^\s:,;]+)\s*(:?)")


class Line(Struct, frozen=True):
    """`kind` is a keyword, `move` or `placement`. What follows a keyword begins at `start`."""

    number: int
    text: str
    kind: str
    start: int = 0

    @property
    def rest(self) -> str:
        return self.text[self.start :]

    def words(self) -> Words:
        return Words.typed(self.text, self.start)


class ScriptError(DeadreckonError):
    """What stopped a script, and where. It has the exit status of its `cause`."""

    def __init__(self, name: str, line: Line, cause: DeadreckonError, column: int = 0) -> None:
        super().__init__(name, line, cause, column)
        self.name = name
        self.line = line
        self.cause = cause
        self.column = column
        self.exit_status = cause.exit_status

    def _message(self) -> Text:
        return Joined([f"{self.name}:{self.line.number}:{self.column + 1}:", self.cause.message])


@contextmanager
def blaming(name: str, line: Line, offset: int = 0) -> Iterator[None]:
    """Turn an error into one that names the line. Its column counts from `offset`."""
    try:
        yield
    except (ScriptError, BadPack):
        raise
    except DeadreckonError as error:
        indent = len(line.text) - len(line.text.lstrip())
        column = offset + error.column if isinstance(error, Unreadable) else indent
        raise ScriptError(name, line, error, column) from error


class Script(Struct, frozen=True):
    """`seed` decides the dice that the lines leave out. `exact` takes no answer by default.

    A report names the `bug` that it shows, and the `properties` that its game must have.
    """

    name: str
    ruleset: Ruleset[Any]
    setup: SetUp
    header: tuple[Line, ...]
    lines: tuple[Line, ...]
    revision: int | None = None
    seed: str = ""
    exact: bool = False
    bug: str = ""
    properties: tuple[Line, ...] = ()
    language: str = ""
    """That of what `expect says` looks for, if it names one."""


def read_script(path: str | os.PathLike[str]) -> Script:
    """A script file. The packs that it names are found from its folder."""
    return parse_script(read_text(path, limits.SCRIPT_BYTES), str(path), Path(path).parent)


def parse_script(text: str, name: str = "script", folder: Path | None = None) -> Script:
    """A script's text. With no `folder`, it may name no file."""
    if len(text) > limits.SCRIPT_BYTES:
        raise BadInput(
            Msg("{name} is past the limit of {most:,} bytes.", name=name, most=limits.SCRIPT_BYTES)
        )
    text = text.encode(errors="replace").decode().removeprefix("\ufeff")
    typed = re.split(r"\r\n?|\n", text, maxsplit=limits.SCRIPT_LINES)
    if len(typed) > limits.SCRIPT_LINES and typed[-1]:
        raise BadInput(
            Msg("{name} is past the limit of {most:,} lines.", name=name, most=limits.SCRIPT_LINES)
        )
    kept = [(number, line) for number, raw in enumerate(typed, 1) if (line := tidy(raw))]
    header = []
    for number, line in kept:
        if (found := header_line(number, line, (*HEADER, DEFINE))) is None:
            break
        header.append(found)
    while header and header[-1].kind == DEFINE:
        header.pop()
    ruleset = _ruleset(name, header, kept)
    placements = {fold(word) for word in ruleset.all_placements.spellings()}
    lines = tuple(classify(number, line, placements) for number, line in kept[len(header) :])
    return _Header(name, folder, header).script(ruleset, lines)


def tidy(line: str) -> str:
    """A line without its comment, and with straight quotes."""

    line = line.replace("\u200b", " ").replace("\ufeff", " ")
    if "#" in line and (start := _reason_in(line)) and not _QUOTED.match(line, start):
        reason = _REASON.findall(line, start)[0]
        return _TIDIED.sub(_mend, line[:start]) + _QUOTE.sub('"', reason).rstrip()
    return _TIDIED.sub(_mend, line).rstrip()


def _reason_in(line: str) -> int:
    """Where the reason of a signed line starts, or 0."""
    first = _FIRST_WORD.match(line)
    if not (first and keyword_of(first[1], _SIGNED)):
        return 0
    cut = Words.typed(line[: min(line.index("#"), limits.MOVE_CHARACTERS)]).cut_at("because")
    return len(line) - len(line[cut[1] :].lstrip()) if cut else 0


def _mend(found: re.Match[str]) -> str:
    return found[0] if found[0][0] == '"' else "" if found[0][0] == "#" else '"'


def header_line(number: int, text: str, kinds: Container[str] = HEADER) -> Line | None:
    """What a line is at the top of a script, if it can stand there. `seed: 4` is one too."""
    first = _FIRST_WORD.match(text)
    if first is None or not (kind := keyword_of(first[1], kinds)):
        return None
    # `Ann: rest` is a move, whatever that name means in some language.
    return Line(number, text, kind, first.end()) if fold(first[1]) == kind or not first[2] else None


def classify(number: int, text: str, placements: set[str]) -> Line:
    """Tell what kind of line it is by its first word. `Name: ...` is always a move."""
    first = _FIRST_WORD.match(text)
    if first is None or first[2]:
        return Line(number, text, MOVE)
    word = keyword_of(first[1], {*KEYWORDS, *placements})
    if word in KEYWORDS:
        return Line(number, text, word, first.end())
    word = (
        word or Words.typed(" ".join(text.split()[:4])[:200]).maybe(placements, plural=False) or ""
    )
    return Line(number, text, PLACEMENT if word else MOVE)


def _ruleset(name: str, header: list[Line], kept: list[tuple[int, str]]) -> Ruleset[Any]:
    for line in header:
        if line.kind == "game":
            with blaming(name, line):
                words = line.words()
                known = [words.peek()] if is_installed(words.peek()) else ruleset_ids()
                ruleset = get_ruleset(words.name(known, "ruleset"))
                words.end()
                return ruleset
    if not kept:
        raise BadInput(Msg("{name} is empty. A script starts with `game RULESET`.", name=name))
    raise BadInput(
        Msg(
            "{name}:{line}:1: This is a log, not a script: it must start with `game RULESET`."
            if kept[0][1].startswith('{"step"')
            else "{name}:{line}:1: This is no script: it must start with `game RULESET`.",
            name=name,
            line=kept[0][0],
        )
    )


class _Header:
    """The lines at the top of a script."""

    def __init__(self, name: str, folder: Path | None, lines: list[Line]) -> None:
        self._name = name
        self._folder = folder
        self._lines = lines

    def script(self, ruleset: Ruleset[Any], lines: tuple[Line, ...]) -> Script:
        dice, seed = self._one("dice"), self._one("seed")
        typed = any(line.kind in CHANCE_KINDS for line in lines)
        source = SEEDED if seed and not typed else SCRIPTED
        if dice:
            with blaming(self._name, dice):
                source = dice.words().name((SCRIPTED, TABLE), "source of dice")
        scenario, party, content = map(self._text, ("scenario", "party", "content"))
        places_first = bool(lines) and lines[0].kind == PLACEMENT
        setup = SetUp(
            scenario=scenario,
            party=read_names(party),
            players={name: read_names(v) for name, v in self._pairs("player").items()},
            packs=(*map(self._pack, self._all("pack")), *self._defined(ruleset)),
            options=self._options(ruleset),
            dice=source,
            seed=self._text("seed") if source == SEEDED else "",
            commitment=self._text("commitment"),
            position=bool(self._flag("position") or (places_first and not scenario)),
            content=content.encode(errors="replace"),
            revision=self._revision() or 0,
            as_played=self._flag("as-played"),
        )
        header = tuple(self._lines)
        return Script(
            self._name,
            ruleset,
            setup,
            header,
            lines,
            self._revision(),
            self._text("seed"),
            self._flag("exact"),
            self._text("bug"),
            tuple(self._all("property")),
            self._language(),
        )

    def _all(self, kind: str) -> list[Line]:
        return [line for line in self._lines if line.kind == kind]

    def _one(self, kind: str) -> Line | None:
        lines = self._all(kind)
        if len(lines) > 1:
            raise ScriptError(
                self._name, lines[1], BadInput(Msg("`{kind}` is given twice.", kind=kind))
            )
        return lines[0] if lines else None

    def _text(self, kind: str) -> str:
        line = self._one(kind)
        if line is None:
            return ""
        with blaming(self._name, line):
            text = line.rest if kind == "content" else line.words().rest()
            if not text:
                raise Unreadable(Msg("`{kind}` needs a value.", kind=kind), line.start)
        return text

    def _flag(self, kind: str) -> bool:
        if line := self._one(kind):
            with blaming(self._name, line):
                line.words().end()
        return line is not None

    def _language(self) -> str:
        if line := self._one("language"):
            with blaming(self._name, line, line.start):
                return check_language(self._text("language"))
        return ""

    def _revision(self) -> int | None:
        self._one("game")
        if line := self._one("revision"):
            with blaming(self._name, line):
                return line.words().number("revision")
        return None

    def _pairs(self, kind: str) -> dict[str, str]:
        typed: list[str] = []
        pairs: dict[str, str] = {}
        for line in self._all(kind):
            with blaming(self._name, line):
                typed.append(line.rest if "=" in line.rest else line.rest.replace(" ", "=", 1))
                pairs = read_pairs(typed, f"`{kind} NAME=VALUE`")
        return pairs

    def _options(self, ruleset: Ruleset[Any]) -> dict[str, str]:
        pairs = self._pairs("option")
        for line, (name, reading) in zip(self._all("option"), pairs.items(), strict=False):
            with blaming(self._name, line, line.start):
                ruleset.catalogue.readings({name: reading})
        return pairs

    def _pack(self, line: Line) -> Pack:
        with blaming(self._name, line):
            if self._folder is None:
                raise BadInput(
                    Msg("A script that is no file cannot name a pack. Use `define` lines.")
                )
            path = beneath(self._folder, line.rest.strip().strip('"'))
            if path is None:
                raise BadInput(
                    Msg("A script can name only a plain file in its own folder, or beneath it.")
                )
            return read_pack(path)

    def _defined(self, ruleset: Ruleset[Any]) -> Iterator[Pack]:
        """The `define` lines as one pack, with each record on its own line of the script."""
        rows: dict[int, str] = {}
        for line in self._all(DEFINE):
            with blaming(self._name, line):
                words = line.words()
                kind = words.name(
                    kinds_offered(ruleset.content_type, words.peek()), "kind of content"
                )
                name, keys = toml_key(words.text("name")), words.rest()
            rows[line.number] = f"{kind}.{name} = {keys if keys[:1] == '{' else f'{{{keys}}}'}"
        if rows:
            yield Pack(self._name, "\n".join(rows.get(n + 1, "") for n in range(max(rows))))
