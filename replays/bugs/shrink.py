"""Cutting a failing game down to a small script that fails in the same way."""

import subprocess
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct

from deadreckon.core.engine.history import History
from deadreckon.core.engine.setup import opening
from deadreckon.core.language.catalogues import SOURCE
from deadreckon.core.scripts.read import OF_PACKS, Script, parse_script
from deadreckon.core.scripts.write import write_script
from deadreckon.events.errors import BadInput, cause_of
from deadreckon.events.message import Msg
from deadreckon.events.store import joined
from deadreckon.replays.bugs import faults
from deadreckon.replays.bugs.bisect import read_condition
from deadreckon.replays.bugs.disputed import audit_script, causes, circumstances, count_suspects
from deadreckon.replays.bugs.examine import Examined, examine, first_violation
from deadreckon.replays.bugs.faults import Fault, failure_in
from deadreckon.replays.bugs.hash_order import Twins
from deadreckon.replays.bugs.minimize import Reducer, lines_of
from deadreckon.replays.bugs.program import command_words
from deadreckon.replays.bugs.report import NothingWrong, expectation_report, naming, report
from deadreckon.replays.testing.properties import PROPERTIES

SECONDS = 120.0

Alike = Callable[[Examined], bool]


class Shrunk(Struct, frozen=True, kw_only=True):
    """`script` has `lines` lines, from `was`. It is `finished` unless time ran out first."""

    script: str
    fault: Fault
    lines: int
    was: int
    tries: int
    finished: bool


def shrink_game(
    history: History[Any],
    at: int,
    *,
    expect: str = "",
    command: str = "",
    seconds: float = SECONDS,
    language: str = SOURCE,
) -> Shrunk:
    """Shrink a game up to step `at`: for an expectation or command, or else for what is wrong."""
    history = history.prefix(at)
    if expect:
        text = expectation_report(history, at, expect, language)
    elif command:
        text = write_script(history.ruleset, history.steps)
    elif differing := audit_script(history):
        text = differing
    elif found := first_violation(history, PROPERTIES):
        text = report(history.ruleset, history.steps[: found[0].step + 1], found[0])
    else:
        raise NothingWrong(
            Msg(
                "{name} follows the rules and breaks nothing. Say what is wrong with "
                "--expect or --command.",
                name=history.name,
            )
        )
    return shrink(parse_script(text, history.name), command=command, seconds=seconds)


def shrink(
    script: Script, *, expect: str = "", command: str = "", seconds: float = SECONDS
) -> Shrunk:
    """Shrink a script that fails, or on which `command` does. `expect` is added to its end."""
    lines = _self_contained(script) + ([read_condition(expect).text] if expect else [])
    with Twins() as twins:
        start = examine(script, twins=twins)
        if lines != lines_of(script):
            start = examine(parse_script("\n".join(lines), script.name), twins=twins)
        if command:
            fault, alike = _by_command(start, command, seconds)
        elif start.fault:
            fault, alike = start.fault, _by_fault(start, start.fault)
        else:
            raise NothingWrong(
                Msg("{name} does not fail, so there is nothing to shrink.", name=script.name)
            )
        reducer = Reducer(start, alike, twins, seconds)
        finished = reducer.run()
    best = reducer.best
    fault = fault if command else best.fault or fault
    head = [f"game {script.ruleset.id}", f"revision {script.ruleset.revision}", naming(fault)[0]]
    loose = (line for line in best.script.header if line.kind not in ("game", "revision", "bug"))
    kept = [*head, *(line.text.strip() for line in (*loose, *best.script.lines))]
    return Shrunk(
        script="\n".join(kept) + "\n",
        fault=fault,
        lines=len(kept),
        was=len(lines),
        tries=reducer.tries,
        finished=finished,
    )


def _self_contained(script: Script) -> list[str]:
    """A script's lines, with the content itself in place of the packs that it names."""
    head = [line.text.strip() for line in script.header if line.kind not in OF_PACKS]
    if script.setup.packs:
        head.append(f"content {bytes(opening(script.ruleset, script.setup).content).decode()}")
    return head + [line.text.strip() for line in script.lines]


def _by_fault(start: Examined, fault: Fault) -> Alike:
    marks: list[Callable[[Examined], object]] = [_failed_input]
    if fault.kind in (faults.EXPECTATION, faults.STOP):
        suspects = count_suspects(start)
        marks = [partial(each, suspects=suspects) for each in (circumstances, causes)]
    wanted = {mark: mark(start) for mark in marks}

    def alike(other: Examined) -> bool:
        same = other.fault and (other.fault.label, other.fault.under) == (fault.label, fault.under)
        return bool(same) and all(mark(other) == own for mark, own in wanted.items())

    return alike


def _failed_input(examined: Examined) -> object:
    """A failure in a move must not become one in a position that was cut past making sense."""
    failure = failure_in(examined.error)
    return type(failure.input) if failure else None


def _by_command(start: Examined, command: str, seconds: float) -> tuple[Fault, Alike]:
    words = command_words(command)
    if not any("{script}" in word or "{log}" in word for word in words):
        raise BadInput(Msg("The command must name the game to try, as {{script}} or {{log}}."))
    status = _exit_status(words, start, seconds)
    if status is None:
        raise BadInput(Msg("The command did not end within {seconds:g} seconds.", seconds=seconds))
    if status == 0:
        raise NothingWrong(
            Msg("The command succeeds on the whole game, so there is nothing to shrink.")
        )
    own = start.fault and start.fault.label

    def alike(other: Examined) -> bool:
        """A script that fails in a new way would fail many a command, for the wrong reason."""
        plays_alike = (other.fault and other.fault.label) == own
        return plays_alike and _exit_status(words, other, seconds) == status

    message = Msg("`{command}` exits with status {status}", command=command, status=status)
    return Fault(kind=faults.COMMAND, cause=f"exit status {status}", message=message, step=0), alike


def _exit_status(words: Sequence[str], examined: Examined, seconds: float) -> int | None:
    with tempfile.TemporaryDirectory() as folder:
        script, log = Path(folder, "game.script"), Path(folder, "game.jsonl")
        script.write_text("\n".join(lines_of(examined.script)) + "\n", encoding="utf-8")
        log.write_bytes(joined(examined.playback.history.lines) if examined.playback else b"")
        line = [word.replace("{script}", str(script)).replace("{log}", str(log)) for word in words]
        quiet = subprocess.DEVNULL
        try:
            done = subprocess.run(line, stdin=quiet, stdout=quiet, stderr=quiet, timeout=seconds)
        except subprocess.TimeoutExpired:
            return None
        except OSError as error:
            raise BadInput(
                Msg("{name} cannot be run: {cause}.", name=words[0], cause=cause_of(error))
            ) from None
    return done.returncode
