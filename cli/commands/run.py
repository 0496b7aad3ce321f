"""`run`."""

from pathlib import Path

import click

from deadreckon.cli.arguments.options import json_option, speaking
from deadreckon.cli.terminal.language import speak_of, speak_with, voice
from deadreckon.cli.terminal.output import plain, say, say_json, warn
from deadreckon.cli.terminal.paths import file_or_folder
from deadreckon.cli.terminal.prose import print_lines
from deadreckon.cli.terminal.story import tell, waiting
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.errors import Refused
from deadreckon.core.scripts.read import read_script
from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.events.message import Joined, Msg
from deadreckon.replays import audit_prose
from deadreckon.replays.bugs.examine import Examined, examine
from deadreckon.replays.bugs.faults import root_of
from deadreckon.replays.disputes import prose
from deadreckon.replays.game import Game
from deadreckon.replays.paths import find_files
from deadreckon.replays.slips import interventions

_GIT_SKIPS = 125


@click.command(cls=Command)
@click.argument("scripts", metavar="SCRIPT...", nargs=-1, required=True)
@click.option("--out", type=file_or_folder, metavar="FILE", help="Save the game as a new log.")
@click.option("--as-played", is_flag=True, help="Waive what can be waived, and record it.")
@click.option("--story", is_flag=True, help="Tell the game too.")
@click.option("--pdb", "debugs", is_flag=True, help="Stop in the debugger at the failing move.")
@click.option("--bisect", "for_git", is_flag=True, help="Exit as `git bisect run` wants.")
@json_option
@click.pass_context
def run(
    ctx: click.Context,
    scripts: tuple[str, ...],
    out: Path | None,
    as_played: bool,
    story: bool,
    debugs: bool,
    for_git: bool,
    as_json: bool,
) -> None:
    """Play scripts, and check what they expect. A bug report says whether it reproduces.

    With --bisect, the exit status is 0 for good, 1 for bad, and 125 where it cannot tell.

    \b
    Example:
      deadreckon run evening.script --out evening.jsonl
    """
    files = find_files(scripts, ".script")
    if out and len(files) > 1:
        raise BadInput(Msg("--out takes one script."))
    statuses, results = [], []
    for file in files:
        try:
            script = read_script(file)
            speak_of(script.ruleset)
            examined = examine(script, as_played=as_played)
        except Exception as error:
            if not (for_git or isinstance(error, DeadreckonError)):
                raise
            problem = getattr(error, "message", str(error))
            if not as_json:
                warn(problem)
            results.append({"script": str(file), "ok": False, "problems": [plain(problem)]})
            statuses.append(_GIT_SKIPS if for_git else getattr(error, "exit_status", 3))
            continue
        if examined.playback:
            speak_with(examined.playback.history.voice(voice().language))
        statuses.append(_for_git(examined) if for_git else examined.exit_status)
        results.append(voice().all(_summary(examined)))
        _warn(examined, verbose=ctx.find_root().params.get("verbose", False))
        if out and examined.playback and not examined.playback.error:
            Game.of(examined.playback.history, out)
        if not as_json:
            _print(examined, story=story, lists=as_played)
        if debugs:
            from deadreckon.replays.bugs.debugger import debug

            debug(examined)
    if as_json:
        say_json(results)
    ctx.exit(1 if for_git and 1 in statuses else max(statuses))


def _for_git(examined: Examined) -> int:
    return _GIT_SKIPS if examined.is_inconclusive else min(1, examined.exit_status)


def _summary(examined: Examined) -> dict[str, object]:
    playback = examined.playback
    return {
        "script": examined.script.name,
        "ok": examined.fault is None,
        "problems": examined.problems(),
        "steps": len(playback.history.steps) if playback else 0,
        "interventions": list(interventions(playback.history)) if playback else [],
        "checks": [
            {
                "line": each.line.number,
                "text": each.line.text,
                "holds": each.holds,
                "found": each.found,
            }
            for each in (playback.checks if playback else ())
        ],
        **({"reproduces": examined.reproduces} if examined.script.bug else {}),
    }


def _warn(examined: Examined, *, verbose: bool) -> None:
    if warning := examined.warning():
        warn(warning)
    if verbose and examined.error and examined.exit_status == 3:
        import traceback

        warn("".join(traceback.format_exception(root_of(examined.error))))


def _print(examined: Examined, *, story: bool, lists: bool) -> None:
    playback = examined.playback
    game = speaking(Game.of(playback.history)) if playback else None
    for passage in game.story() if game and story else ():
        tell(passage)
    checks = playback.checks if playback else []
    for each in checks:
        if not each.expects:
            say(Joined([each.line.text.strip(), each.found], ": "))
    print_lines(audit_prose.of_interventions(interventions(game.history)) if game and lists else ())
    for problem in examined.problems():
        (warn if problem == getattr(examined.error, "message", None) else say)(problem)
    if playback and playback.error and isinstance(refused := playback.error.cause, Refused):
        print_lines(prose.of_refusal(refused.reasons, playback.history.rules()))
    if game and examined.fault is None:
        say(
            Msg(
                "{name}: {steps:# step|# steps}, {held:# expectation|# expectations} held.",
                name=examined.script.name,
                steps=game.step + 1,
                held=sum(each.expects for each in checks),
            )
        )
    if verdict := examined.verdict():
        say(verdict)
    if game and story and not examined.error:
        say(waiting(game.moves()))
