"""From a log's bytes to the rows of the base tables. It needs no ruleset."""

import msgspec
from msgspec import Raw, Struct

from deadreckon.events.chain import read_chain
from deadreckon.events.codec import read_heading
from deadreckon.events.errors import Damage, NoGame
from deadreckon.events.message import Msg, Name, Text
from deadreckon.replays.sql.glossary import Glossary, Passage, digest

_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_NEVER_UNDONE = ("mark", "branch")
_EVERY_SEAT = "*"
_LARGEST = 2**31 - 1


class Loaded(Struct, frozen=True, array_like=True):
    """What tells one loaded log from another. Logs with one `root` (step 0's hash) share steps."""

    log: int
    id: str
    ruleset: str
    root: str
    head: str
    steps: int
    depth: int
    torn: bool = False


class Rows(Struct, frozen=True):
    """JSON Lines. A step lists its events by their numbers in a `Glossary`."""

    loaded: Loaded
    games: bytes
    players: bytes
    steps: bytes


class _Input(Struct, gc=False):
    type: str
    move: str | None = None
    to: int = -1


class _Asked(Struct, gc=False):
    kind: str


class _Line(Struct, gc=False):
    step: int
    input: _Input
    events: Raw
    hash: str
    at: str | None = None
    by: str | None = None
    question: _Asked | None = None
    resting: bool = False


class _Identity(Struct, kw_only=True):
    """What `game_opened` and `game_branched` both say."""

    id: str
    options: dict[str, str]
    chance: str
    seed: str | None = None
    parent: str | None = None
    label: str | None = None


class _Opened(Struct, kw_only=True):
    ruleset: str
    revision: int
    scenario: str
    party: tuple[str, ...]
    seats: dict[str, tuple[str, ...]]
    position: bool = False
    bots: dict[str, str] = {}
    content: Raw


class _Ended(Struct):
    result: str
    cause: str
    winners: tuple[str, ...] = ()


class _Round(Struct):
    round: int


class _StepRow(Struct, gc=False, omit_defaults=True):
    """`rounds` are those of its events, where they may differ from its own."""

    log: int
    step: int
    hash: str
    round: int
    seat: str | None
    input: str
    move: str | None
    events: int
    question: str | None
    resting: bool
    chance: str | None
    dice: str | None
    live: bool
    numbers: Raw
    made_at: str | None = None
    rounds: list[int] | None = None


_read_line = msgspec.json.Decoder(_Line).decode
_read_round = msgspec.json.Decoder(_Round).decode
_json_lines = msgspec.json.Encoder().encode_lines


def rows_of(data: bytes, name: str, log: int, glossary: Glossary) -> Rows:
    """The rows of the log that has the number `log`. Raises if any of it is damaged."""
    chain = read_chain(data, name)
    if chain.damage or not chain.lines:
        raise chain.damage or Damage(1, Msg("it was cut short, so the log holds no step"), name)
    chain.lines[0] = glossary.abridged(chain.lines[0])
    heading = read_heading(chain.lines[0], name)
    if heading.type != "game_opened":
        raise NoGame(
            Msg(
                "{name} is a {kind} log, not a game's.",
                name=name,
                kind=Name(heading.type.removesuffix("_opened")),
            )
        )
    lines = _decoded(chain.lines, name)
    reader = _Reader(log, _live(lines), glossary)
    try:
        reader.read(lines)
    except (*_UNREADABLE, ValueError) as error:
        raise Damage(len(reader.steps) + 1, _no_step(error), name) from None
    return reader.rows(lines, bool(chain.torn))


def _decoded(texts: list[bytes], name: str) -> list[_Line]:
    lines: list[_Line] = []
    for number, text in enumerate(texts):
        try:
            line = _read_line(text)
            if not text.isascii():
                text.decode()
        except _UNREADABLE as error:
            raise Damage(number + 1, _no_step(error), name) from None
        if line.step != number:
            raise Damage(number + 1, Msg("it calls itself step {step}", step=line.step), name)
        if line.input.type == "undo" and not 0 <= line.input.to < number:
            cause = Msg(
                "it goes back to step {previous}, which is not before it", previous=line.input.to
            )
            raise Damage(number + 1, cause, name)
        lines.append(line)
    return lines


def _live(lines: list[_Line]) -> list[bool]:
    live = [True] * len(lines)
    end = len(lines)
    for undo in reversed([line for line in lines if line.input.type == "undo"]):
        if undo.step < end:
            end = undo.input.to + 1
            for line in lines[end : undo.step]:
                live[line.step] = line.input.type in _NEVER_UNDONE
    return live


class _Reader:
    """Walks a log's steps in order. Its loop sets the pace of a first query."""

    def __init__(self, log: int, live: list[bool], glossary: Glossary) -> None:
        self.log = log
        self.live = live
        self.glossary = glossary
        self.steps: list[_StepRow] = []
        self.round = 0
        self.identities: list[tuple[int, _Identity]] = []
        self.chance: str | None = None
        self.dice: str | None = None
        self.opened: _Opened
        self.ended: _Ended | None = None

    def read(self, lines: list[_Line]) -> None:
        log, glossary, steps = self.log, self.glossary, self.steps
        for line, live in zip(lines, self.live, strict=True):
            said = line.input
            if said.type == "undo":
                earlier = steps[said.to]
                self.round = earlier.rounds[-1] if earlier.rounds else earlier.round
            began, passage = self.round, glossary[bytes(line.events)]
            rounds = self._follow(passage, line.step) if passage.noted else None
            question = line.question.kind if line.question else None
            # fmt: off
            steps.append(_StepRow(
                log, line.step, line.hash, began, line.by, said.type, said.move, passage.count,
                question, line.resting, self.chance, self.dice, live, passage.numbers, line.at,
                rounds,
            ))
            # fmt: on

    def _follow(self, passage: Passage, number: int) -> list[int]:
        """Take note of a step's events, and give the round of each."""
        rounds: list[int] = []
        for place, kind, raw in passage.noted:
            rounds += [self.round] * (place - len(rounds))
            self._note(kind, raw, number)
        return rounds + [self.round] * (passage.count - len(rounds))

    def _note(self, kind: str, raw: bytes, number: int) -> None:
        if kind == "round_began":
            self.round = _small(_read_round(raw).round)
        elif kind == "game_ended":
            if self.live[number]:
                self.ended = msgspec.json.decode(raw, type=_Ended)
        else:
            identity = msgspec.json.decode(raw, type=_Identity)
            if not self.identities:
                self.opened = msgspec.json.decode(raw, type=_Opened)
                _small(self.opened.revision)
            self.identities.append((number, identity))
            self.chance = identity.chance
            self.dice = digest(identity.seed.encode()) if identity.seed else None

    def rows(self, lines: list[_Line], torn: bool) -> Rows:
        opened, (since, identity) = self.opened, self.identities[-1]
        depth = len(self.identities) - 1
        bots = {seat: opened.bots.get(seat, opened.bots.get(_EVERY_SEAT)) for seat in opened.seats}
        game = {
            "log": self.log,
            "rules": opened.ruleset,
            "revision": opened.revision,
            "scenario": opened.scenario or None,
            "content": self.glossary.digest_of(bytes(opened.content)),
            "party": opened.party,
            "bot": _bot(bots),
            "rounds": self.round,
            "steps": len(lines),
            "branched_at": since - 1 if depth else None,
            "depth": depth,
            "is_position": opened.position,
            "started_at": lines[0].at,
            "last_at": lines[-1].at,
            **msgspec.structs.asdict(identity),
            **(msgspec.structs.asdict(self.ended) if self.ended else {}),
        }
        players = [
            {"log": self.log, "player": seat, "figures": figures, "bot": bots[seat]}
            | {"result": _result(self.ended, seat, figures)}
            for seat, figures in opened.seats.items()
        ]
        root, head = lines[0].hash, lines[-1].hash
        loaded = Loaded(self.log, identity.id, opened.ruleset, root, head, len(lines), depth, torn)
        return Rows(loaded, _json_lines([game]), _json_lines(players), _json_lines(self.steps))


def _small(number: int) -> int:
    if abs(number) > _LARGEST:
        raise ValueError(Msg("a number is past the limit of {most:,}", most=_LARGEST))
    return number


def _bot(bots: dict[str, str | None]) -> str | None:
    if len(set(bots.values())) > 1:
        return ", ".join(f"{seat}={bot or 'person'}" for seat, bot in bots.items())
    return next(iter(bots.values()), None)


def _result(ended: _Ended | None, seat: str, figures: tuple[str, ...]) -> str | None:
    if ended is None or ended.result != "decided":
        return ended.result if ended else None
    return "won" if {seat, *figures} & set(ended.winners) else "lost"


def _no_step(error: Exception) -> Text:
    own = (each for each in error.args if isinstance(each, Msg))
    return Msg("it is not a step ({message})", message=next(own, str(error)))
