"""Stopping in Python's debugger where a script fails."""

import pdb
import sys
from collections.abc import Callable, Sequence
from types import FrameType

from deadreckon.core.moves import Move
from deadreckon.core.scripts.play import Playback
from deadreckon.core.scripts.read import CHECKS, Line, ScriptError
from deadreckon.events.step import Step
from deadreckon.replays.bugs import faults
from deadreckon.replays.bugs.examine import Examined


def debug(examined: Examined) -> None:
    """Open the debugger where the rules raised, or else as they begin on the move that fails."""
    fault, playback = examined.fault, examined.playback
    if fault is None:
        return
    if examined.error and (playback is None or fault.kind in (faults.CRASH, faults.ENDLESS)):
        pdb.post_mortem(faults.root_of(examined.error).__traceback__)
        return
    assert playback is not None
    stopping = _Stopping(playback.script)
    stopping.line = _failing_input(playback, examined)
    stopping.function = "check" if fault.kind == faults.STOP else "play"
    try:
        stopping.run()
    finally:
        sys.settrace(None)


def _failing_input(playback: Playback, examined: Examined) -> Line | None:
    """The last input up to the line that fails."""
    assert examined.fault is not None
    if examined.fault.under:
        return playback.source_lines.get(examined.fault.step)
    unmet = playback.unmet.line if playback.unmet else None
    failing = examined.error.line if isinstance(examined.error, ScriptError) else unmet
    inputs = [
        line
        for line in playback.script.lines
        if (failing is None or line.number <= failing.number)
        and (line.kind in ("move", "answer") or line in playback.source_lines.values())
        and line.kind not in CHECKS
    ]
    return inputs[-1] if inputs else None


class _Stopping(Playback):
    """Stops at `line`: in its move's `function`, or here if the rules call none."""

    line: Line | None = None
    function = "play"

    def run(self) -> Playback:
        self._stopped = False
        super().run()
        if not self._stopped:
            state = self.history.state_at(self.history.head)  # noqa: F841 - for the prompt
            pdb.Pdb().set_trace(sys._getframe())
        return self

    def _submit(self, record: Callable[[], Sequence[Step]], line: Line) -> None:
        if line == self.line:
            sys.setprofile(self._stop_in_the_move)
        try:
            super()._submit(record, line)
        finally:
            sys.setprofile(None)

    def _stop_in_the_move(self, frame: FrameType, event: str, argument: object) -> None:
        is_wanted = event == "call" and frame.f_code.co_name == self.function
        if is_wanted and isinstance(frame.f_locals.get("self"), Move):
            sys.setprofile(None)
            self._stopped = True
            pdb.Pdb().set_trace(frame)
