"""`ask`."""

from pathlib import Path

import click

from deadreckon.cli.arguments.disputes import FREE_TEXT, open_case, ruling_options
from deadreckon.cli.arguments.options import open_ruleset
from deadreckon.cli.terminal.language import voice
from deadreckon.cli.terminal.output import say_json
from deadreckon.cli.terminal.prose import print_lines
from deadreckon.cli.terminal.story import list_verbs
from deadreckon.cli.terminal.usage import Command
from deadreckon.core.engine.registry import ruleset_ids
from deadreckon.core.errors import Unreadable
from deadreckon.core.words import find
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg
from deadreckon.replays.disputes import prose
from deadreckon.replays.disputes.hypothetical import Given
from deadreckon.replays.disputes.ruling import Ruling


@click.command(cls=Command, context_settings=FREE_TEXT)
@click.argument("game")
@click.argument("question", nargs=-1)
@ruling_options
def ask(game: str, question: tuple[str, ...], given: Given, seat: str | None) -> Ruling | None:
    """Answer a question about the rules, or about a position.

    If GAME is a ruleset, ask in your own words. If it is a point of a log, or a script that sets a
    position, leave QUESTION out to see what can be asked.

    \b
    Example:
      deadreckon ask friday.jsonl@41 sight Seli b4
      deadreckon ask green-horde "can I search in the street"
    """
    context = click.get_current_context()
    if _is_ruleset(game):
        if seat or context.params["out"] or given != Given():
            raise BadInput(Msg("--roll, --draw, --answer, --seat and --out need a game."))
        context.exit(_in_own_words(game, " ".join(question), context))
    opened = open_case(game, seat)
    if question:
        return opened.ask(" ".join(question), given)
    list_verbs(opened, opened.ruleset.facts, as_json=context.params["as_json"])
    return None


def _is_ruleset(name: str) -> bool:
    """A file of that name goes first."""
    try:
        return not Path(name.partition("@")[0]).is_file() and bool(
            find(name, ruleset_ids(), "ruleset")
        )
    except (Unreadable, OSError):
        return False


def _in_own_words(ruleset: str, question: str, context: click.Context) -> int:
    from deadreckon.replays.disputes.lookup import ask_rules

    answer = ask_rules(open_ruleset(ruleset).id, question, language=voice().language)
    if context.params["as_json"]:
        say_json(answer)
    else:
        detail = prose.of_entries(answer.rules if context.params["full"] else ())
        print_lines(
            [*prose.of_summary(answer.summary), *detail, *prose.of_example(answer.position)]
        )
    return int(not answer.ok)
