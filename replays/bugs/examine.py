"""Playing a script as it is written, and saying how it fails, if it does."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from deadreckon.core.engine.history import History
from deadreckon.core.engine.watchdog import watching
from deadreckon.core.scripts.play import Playback
from deadreckon.core.scripts.read import Script, ScriptError, blaming
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.message import Joined, Msg, Text
from deadreckon.replays.bugs import faults
from deadreckon.replays.bugs.faults import Fault, failure_in, fault_of
from deadreckon.replays.bugs.hash_order import HASH_ORDER, Twins


class Examined(Struct, frozen=True):
    """There is no `playback` if the rules failed in the set-up. `error` is what was raised."""

    script: Script
    playback: Playback | None
    fault: Fault | None = None
    error: BaseException | None = None

    @property
    def exit_status(self) -> int:
        if self.fault is None:
            return 0
        if self.fault.kind == faults.STOP and isinstance(self.error, DeadreckonError):
            return self.error.exit_status
        return 1 if self.fault.kind == faults.EXPECTATION else 3

    def problems(self) -> list[Text]:
        """Each check that failed, and what stopped the script or is wrong with its game."""
        problems = list(self.playback.problems()) if self.playback else []
        if self.playback is None:
            problems.append(getattr(self.error, "message", str(self.error)))
        elif self.fault and (self.fault.under or not problems):
            fault = self.fault
            where = Msg("{name}: step {step}", name=self.script.name, step=fault.step)
            problems.append(Joined([where, fault.under or fault.kind, fault.message], ": "))
        return problems

    def warning(self) -> Text:
        """What to say of a script that was written for other rules."""
        script = self.script
        if script.revision in (None, script.ruleset.revision):
            return ""
        return Msg(
            "{name} was written for revision {written} of {ruleset}, and this is revision {today}. "
            "It may play differently.",
            name=script.name,
            written=script.revision,
            ruleset=script.ruleset.id,
            today=script.ruleset.revision,
        )

    def verdict(self) -> Text:
        """Whether a report shows its bug. Nothing, for a script that is no report."""
        if not self.script.bug:
            return ""
        if self.fault is None:
            by_command = self.script.bug.startswith(faults.COMMAND)
            return Msg(
                "Only its command can show the bug."
                if by_command
                else "The bug does not reproduce."
            )
        if self.reproduces:
            return Msg("The bug reproduces.")
        return Msg("It fails in another way than it reports ({bug}).", bug=self.script.bug)

    @property
    def reproduces(self) -> bool:
        """Whether it fails just as its `bug` line says."""
        return self.fault is not None and self.fault.label == self.script.bug

    @property
    def is_inconclusive(self) -> bool:
        """Whether it failed for a reason that tells nothing of the bug that it is about."""
        if self.fault is None:
            return False
        kind = self.script.bug.partition(":")[0]
        if kind and kind != faults.COMMAND:
            return self.fault.kind != kind
        return self.exit_status == 2


def examine(script: Script, *, as_played: bool = False, twins: Twins | None = None) -> Examined:
    """Only a set-up or a `property` line that cannot be read raises."""
    names = property_names(script)
    with watching():
        played = _played(script, as_played)
    history = played.playback.history if played.playback else None
    if HASH_ORDER in names and (fault := _hash_order_fault(script, twins)):
        return Examined(script, played.playback, fault)
    if played.fault or history is None:
        return played
    found = first_violation(history, [name for name in names if name != HASH_ORDER])
    return Examined(script, played.playback, *found) if found else played


def _played(script: Script, as_played: bool) -> Examined:
    try:
        playback = Playback(script, as_played=as_played)
    except ScriptError as error:
        if failure_in(error) is None:
            raise
        return Examined(script, None, fault_of(error, None, 0), error)
    history = playback.history
    try:
        playback.run()
    except Exception as error:
        return Examined(script, playback, fault_of(error, history, history.head), error)
    unmet = playback.unmet
    if playback.error and (failure_in(playback.error) or not unmet):
        fault = fault_of(playback.error.cause, history, history.head + 1)
        return Examined(script, playback, fault, playback.error)
    if unmet:
        said = " ".join(unmet.line.text.split())
        message = Msg("`{line}` fails: {found}", line=said, found=unmet.found)
        fault = Fault(kind=faults.EXPECTATION, cause=said, message=message, step=history.head)
        return Examined(script, playback, fault)
    return Examined(script, playback)


def _hash_order_fault(script: Script, twins: Twins | None) -> Fault | None:
    if twins:
        return twins.fault(script)
    with Twins() as own:
        return own.fault(script)


def property_names(script: Script) -> list[str]:
    """The properties that a script's `property` lines name."""
    names = []
    for line in script.properties:
        from deadreckon.replays.testing.properties import PROPERTIES

        with blaming(script.name, line):
            words = line.words()
            names.append(words.name([*PROPERTIES, HASH_ORDER], "property"))
            words.end()
    return names


def first_violation(history: History[Any], names: Iterable[str]) -> tuple[Fault, Exception] | None:
    """The first of these properties that a game lacks, and what its check raised."""
    for name in names:
        from deadreckon.replays.testing.properties import PROPERTIES, Violation

        try:
            with watching():
                PROPERTIES[name](history)
        except Exception as error:
            step = error.step if isinstance(error, Violation) else history.head
            return fault_of(error, history, min(step, history.head), name), error
    return None
