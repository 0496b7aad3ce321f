"""`branch`."""

from typing import Any

import click

from deadreckon.cli.arguments.options import (
    answer_option,
    json_option,
    open_game,
    option_option,
    speaking,
)
from deadreckon.cli.arguments.setup import read_options
from deadreckon.cli.terminal.output import recorded, say, say_json, warn
from deadreckon.cli.terminal.prose import print_lines
from deadreckon.cli.terminal.story import branched, tell, waiting
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.chance import SEALED
from deadreckon.core.engine.rebase import Fix
from deadreckon.core.files.shell import command_line
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg
from deadreckon.events.step import REFEREE
from deadreckon.replays.game import Game
from deadreckon.replays.points import is_link
from deadreckon.replays.rebase import of_replay, replay


@click.command(cls=Command)
@click.argument("game")
@click.argument("newfile")
@click.option("--same-dice/--fresh-dice", default=True, help="[default: the same dice]")
@click.option("--seed", default="", metavar="N", help="Fresh dice from this seed.")
@click.option("--label", default="", metavar="TEXT", help="What the branch is for.")
@click.option("--author", default=REFEREE, metavar="NAME", help="Who branches.")
@option_option
@click.option("--do", "move", default="", metavar="MOVE", help="Make this move in the new game.")
@click.option(
    "--replay", "replays", is_flag=True, help="Play the later moves again, while they fit."
)
@click.option("--skip", is_flag=True, help="Replay without the next move.")
@click.option("--instead", multiple=True, metavar="MOVE", help="Replay with this in its place.")
@click.option("--insert", multiple=True, metavar="MOVE", help="Replay after this further move.")
@click.option("--correct", "placements", multiple=True, metavar="LINE", help="Replay after this.")
@answer_option
@json_option
def branch(
    game: str,
    newfile: str,
    same_dice: bool,
    seed: str,
    label: str,
    author: str,
    options: tuple[str, ...],
    move: str,
    replays: bool,
    skip: bool,
    instead: tuple[str, ...],
    insert: tuple[str, ...],
    placements: tuple[str, ...],
    answers: tuple[str, ...],
    as_json: bool,
) -> None:
    """Copy a game up to a point into a new one, to play it another way.

    To see what a mistake changed, branch from the step before it, fix it, replay, and `diff`.
    Where GAME is a link, NEWFILE may be its service's URL, to make the branch there.

    \b
    Example:
      deadreckon branch friday.jsonl@41 what-if.jsonl --label "hold fire"
      deadreckon branch friday.jsonl@41 fixed.jsonl --replay --instead "attack b2"
    """
    parent = open_game(game)
    fix = Fix(
        skip=skip or bool(instead),
        placements=placements,
        moves=(*insert, *instead),
        answers=answers,
        reason=label,
        author=author,
    )
    replays = replays or bool(fix.skip or fix.placements or fix.moves)
    if move and (replays or is_link(newfile)):
        raise BadInput(Msg("--do is for a branch into a file, with no replay."))
    how: dict[str, Any] = {"fresh_dice": not same_dice, "seed": seed, "label": label}
    if is_link(newfile):
        from deadreckon.cli.terminal.links import branch_there

        if replays:
            raise BadInput(Msg("Replay into a file, and `upload` that."))
        branch_there(parent, newfile, how | {"options": read_options(options)}, as_json)
        return
    child = parent.branch(
        None if replays or move else newfile,
        options=read_options(options),
        author=author,
        **how,
    )
    if same_dice and not seed and parent.history.identity().chance == SEALED:
        warn(
            Msg(
                "{name} has sealed dice, which no branch shares: this one has fresh dice.",
                name=parent.name,
            )
        )
    replayed = None
    if replays:
        draft = speaking(Game.of(child.history))
        replayed = replay(parent, draft, fix)
        child = speaking(Game.of(draft.history, newfile))
    done = None
    if move:
        done = child.do(move)
        child = speaking(Game.of(child.history, newfile))
    recorded(Msg("{file} was made", file=newfile))
    if as_json:
        made = {"id": child.id, "path": newfile, "parent": parent.id, "from": parent.step}
        say_json(made | ({"replay": replayed} if replayed else {}))
        return
    say(branched(newfile, parent))
    for passage in (*done.before, done.passage) if done else ():
        tell(passage)
    if replayed:
        print_lines(of_replay(replayed))
        stop = f"@{replayed.stopped.step - 1}" if replayed.stopped else ""
        command = ["deadreckon", "diff", f"{parent.name}{stop}", newfile]
        say(Msg("To see what changed: {command}", command=command_line(*command)))
    say(waiting(child.moves()))
