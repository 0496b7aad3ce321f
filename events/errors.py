"""The base of every error meant for users, and those of logs. Each has its exit status."""

import errno
from typing import Self

from deadreckon.events.message import Joined, Msg, Phrase, Text
from deadreckon.events.voice import Voice


class DeadreckonError(Exception):
    """An error whose message is meant for the user."""

    exit_status = 2
    _said = ""

    @property
    def message(self) -> Text:
        """What `str` puts into words."""
        return self._said or self._message()

    def _message(self) -> Text:
        text: Text = self.args[0] if self.args else ""
        return text

    def speak(self, voice: Voice) -> Self:
        """Put it into words, for good."""
        self._said = voice(self.message)
        return self

    def __str__(self) -> str:
        return str(self.message)


class BadInput(DeadreckonError):
    """Wrong usage, or input that cannot be read at all."""


class NoGame(BadInput):
    """A sound log of something else, such as a campaign."""


class NeedsNewer(BadInput):
    """A log holds a format, type or field that this version does not know."""


class Damage(DeadreckonError):
    """A line of a log is not what was written. The steps before it are sound."""

    exit_status = 1

    def __init__(self, line: int, cause: Text, name: Text = "") -> None:
        super().__init__(line, cause, name)
        self.line = line
        self.cause = cause
        self.name = name

    def _message(self) -> Text:
        what = Msg(
            "line {line} (step {step}) is damaged: {cause}.",
            line=self.line,
            step=self.line - 1,
            cause=self.cause,
        )
        sound = Msg("Steps 0 to {last} are sound.", last=self.line - 2) if self.line > 1 else ""
        return Joined([Joined([self.name, what], ": "), sound])


class Stale(DeadreckonError):
    """Someone else added a step first. Nothing was written."""

    exit_status = 1


class StoreFailure(DeadreckonError):
    """The disk or database refused a read or a write. Nothing was acknowledged."""


class Held(StoreFailure):
    """What the argument names was not free in time. What waited for it will not be done later."""

    def _message(self) -> Text:
        return Msg("{name} is still busy: another program may have locked it.", name=self.args[0])


_CAUSES = {
    errno.EACCES: Phrase("Permission denied"),
    errno.EEXIST: Phrase("File exists"),
    errno.EFBIG: Phrase("File too large"),
    errno.EIO: Phrase("Input/output error"),
    errno.EISDIR: Phrase("Is a directory"),
    errno.ENAMETOOLONG: Phrase("File name too long"),
    errno.ENOENT: Phrase("No such file or directory"),
    errno.ENOSPC: Phrase("No space left on device"),
    errno.ENOTDIR: Phrase("Not a directory"),
    errno.EROFS: Phrase("Read-only file system"),
    errno.EADDRINUSE: Phrase("Address already in use"),
    errno.ECONNREFUSED: Phrase("Connection refused"),
}


def cause_of(error: OSError) -> Text:
    """What the system said, which it says only in English."""
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)
