"""Steps to lines and back."""

import operator
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

import msgspec

from deadreckon.events import bounds, chain
from deadreckon.events.errors import BadInput, Damage, NeedsNewer
from deadreckon.events.event import Event
from deadreckon.events.kernel import FORMAT
from deadreckon.events.message import Msg
from deadreckon.events.step import Step

_encode = msgspec.json.Encoder().encode
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class Heading(msgspec.Struct):
    """What the first event of a log of any format says about itself."""

    type: str
    format: int
    ruleset: str = ""


class _Events(msgspec.Struct, array_like=True):
    """Those after the first are passed over."""

    first: Heading


class _FirstLine(msgspec.Struct):
    events: _Events


def read_heading(line: bytes, name: str) -> Heading:
    """The format and ruleset of a log, from its first line."""
    try:
        heading = msgspec.json.decode(line, type=_FirstLine).events.first
    except _UNREADABLE:
        raise BadInput(
            Msg("{name} is not a deadreckon log: its first line opens no game.", name=name)
        ) from None
    if heading.format > FORMAT:
        raise NeedsNewer(
            Msg(
                "{name} needs a newer version of deadreckon: it has format {format}, and "
                "this version reads up to format {format2}.",
                name=name,
                format=heading.format,
                format2=FORMAT,
            )
        )
    return heading


def encode_step(step: Step, previous: str) -> bytes:
    """The line for a step that has no hash yet, after the line whose hash is `previous`."""
    line = chain.seal(_encode(step), previous)
    if excess := bounds.excess(line):
        raise BadInput(Msg("The step cannot be stored: {cause}.", cause=excess))
    return line


class Codec:
    """Decodes the steps of one vocabulary of events."""

    def __init__(self, event_types: Iterable[type[Event]]) -> None:
        union: Any = reduce(operator.or_, event_types)
        typed = msgspec.defstruct(
            "Step", [("events", tuple[union, ...])], bases=(Step,), frozen=True, kw_only=True
        )
        self.decoder: msgspec.json.Decoder[Any] = msgspec.json.Decoder(typed)

    def decode(
        self, lines: Sequence[bytes], name: str, first: int = 0
    ) -> tuple[list[Step], Damage | None]:
        """The steps up to the first line that is none. `first` is the number of the first line."""
        decode = self.decoder.decode
        steps: list[Step] = []
        for number, line in enumerate(lines, first):
            try:
                step: Step = decode(line)
            except _UNREADABLE as error:
                return steps, _undecodable(error, number + 1, name)
            if step.step != number:
                return steps, Damage(
                    number + 1, Msg("it calls itself step {step}", step=step.step), name
                )
            steps.append(step)
        return steps, None


def _undecodable(error: Exception, line: int, name: str) -> Damage:
    if isinstance(error, RecursionError):
        return Damage(line, Msg("it is nested too deeply"), name)
    message = str(error)
    if "unknown field" in message or (
        message.startswith("Invalid value") and message.endswith(".type`")
    ):
        raise NeedsNewer(
            Msg(
                "{name} needs a newer version of deadreckon: line {line}: {message}.",
                name=name,
                line=line,
                message=message,
            )
        )
    return Damage(line, Msg("it is not a step ({message})", message=message), name)
