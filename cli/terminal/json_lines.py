"""`play --json`: a request on each line of standard input, and a reply on each line of output."""

from collections.abc import Iterator
from typing import Any, BinaryIO

from deadreckon.cli.terminal import failure
from deadreckon.cli.terminal.language import speak_with
from deadreckon.cli.terminal.output import complaint, our_bug, say_json
from deadreckon.events import limits
from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.events.message import Msg
from deadreckon.replays.bugs.oracle import Oracle, read_object


def converse(oracle: Oracle, stream: BinaryIO) -> None:
    """No request ends the conversation. Only the end of the input does."""
    for line in _lines(stream):
        reply = _reply(oracle, line)
        if oracle.game:
            speak_with(oracle.game.voice)
        say_json(reply, indent=0)


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Of one that is past the limit, only its start."""
    while line := stream.readline(limits.SCRIPT_BYTES + 1):
        rest = line
        while len(rest) > limits.SCRIPT_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(limits.SCRIPT_BYTES + 1)
        if line.strip():
            yield line


def _reply(oracle: Oracle, line: bytes) -> dict[str, Any]:
    own: dict[str, Any] = {}
    try:
        if len(line) > (most := limits.SCRIPT_BYTES):
            raise BadInput(Msg("The line is past the limit of {most:,} bytes.", most=most))
        request = read_object(line)
        if not isinstance(request.get("id"), (int, float, str, type(None))):
            raise BadInput(Msg("An `id` is a number or a text."))
        own = {"id": request["id"]} if "id" in request else {}
        return own | {"ok": True} | oracle.answer(request)
    except DeadreckonError as error:
        return own | {"ok": False} | failure.as_json(error, complaint(error), error.exit_status)
    except Exception as error:
        return own | {"ok": False} | failure.as_json(error, our_bug(error), 3)
