"""Another program, kept running, that answers each line of JSON with one."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, Self

import msgspec

from deadreckon.core.files.shell import words_of
from deadreckon.events import limits
from deadreckon.events.errors import BadInput, cause_of
from deadreckon.events.message import Joined, Msg, Text
from deadreckon.replays.bugs.oracle import read_object

_LAST_WORDS = 4000
"""In bytes. Node and Java give an error's message before its frames."""


class Silence(BadInput):
    """The program ended, or did not answer in time."""


def command_words(command: str) -> list[str]:
    try:
        return words_of(command)
    except ValueError:
        raise BadInput(
            Msg("The command cannot be read: a quote is not closed, or it ends with a backslash.")
        ) from None


class Program:
    """It is started when it is first asked, and again after a `Silence`."""

    def __init__(self, command: str, seconds: float) -> None:
        self._words, self._seconds = command_words(command), seconds
        if not self._words:
            raise BadInput(Msg("The command is empty."))
        self._process: subprocess.Popen[bytes] | None = None
        self.knows = b""
        """What this run of it was last told, and need not be told again."""

    def __enter__(self) -> Self:
        self._errors = tempfile.TemporaryFile()
        return self

    def __exit__(self, *error: object) -> None:
        self._stop()
        self._errors.close()

    def ask(self, request: object) -> dict[str, Any]:
        process = self._process or self._start()
        self._requests.put(msgspec.json.encode(request) + b"\n")
        try:
            line = self._replies.get(timeout=self._seconds)
        except Empty:
            self._stop()
            text = Msg(
                "Your program gave no answer in {seconds:g} s. It must flush each line.",
                seconds=self._seconds,
            )
            raise Silence(text) from None
        if not line:
            self._stop()
            text = Msg("Your program ended, with status {status}.", status=process.returncode)
            raise Silence(Joined([text, self._last_words()], "\n"))
        try:
            return read_object(line)
        except BadInput as error:
            said = Msg(
                "Your program wrote {line!r}. All but its replies must go to standard error.",
                line=line[:200].decode(errors="replace").strip(),
            )
            raise BadInput(Joined([error.message, said])) from None

    def _start(self) -> subprocess.Popen[bytes]:
        self._errors.seek(0)
        self._errors.truncate()
        pipe = subprocess.PIPE
        try:
            process = self._process = subprocess.Popen(
                self._words, stdin=pipe, stdout=pipe, stderr=self._errors, start_new_session=True
            )
        except OSError as error:
            raise BadInput(
                Msg("{name} cannot be run: {cause}.", name=self._words[0], cause=cause_of(error))
            ) from None
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        lines = (process, self._requests, self._replies)
        threading.Thread(target=_relay, args=lines, daemon=True).start()
        return process

    def _stop(self) -> None:
        """It has a moment to end by itself, at the end of its input."""
        process, self._process, self.knows = self._process, None, b""
        if process is None:
            return
        self._requests.put(b"")
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.5)
        if process.returncode is None:
            if sys.platform != "win32":
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()

    def _last_words(self) -> Text:
        start = self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - _LAST_WORDS))
        words = self._errors.read().decode(errors="replace").strip()
        return words.split("\n", 1)[-1] if start else words


def _relay(
    process: subprocess.Popen[bytes], requests: SimpleQueue[bytes], replies: SimpleQueue[bytes]
) -> None:
    """In a thread, since a pipe has no time limit, for writing or for reading."""
    assert process.stdin is not None
    assert process.stdout is not None
    with suppress(OSError), process.stdout, process.stdin:
        while request := requests.get():
            process.stdin.write(request)
            process.stdin.flush()
            replies.put(process.stdout.readline(limits.SCRIPT_BYTES))
    replies.put(b"")
