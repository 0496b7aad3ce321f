"""Steps and questions, as the terminal shows them."""

from typing import Any

import click

from deadreckon.cli.terminal.language import speak_with
from deadreckon.cli.terminal.output import indented, plain, recorded, say, say_json, styled
from deadreckon.core.sentences import result_in_words
from deadreckon.core.verbs import Verbs
from deadreckon.events.message import Joined, Msg, Name, Text, Typed
from deadreckon.replays.any_game import AnyGame, Done, Moves
from deadreckon.replays.checklist import ToDo
from deadreckon.replays.story import Passage


def passage_lines(passage: Passage, *, rules: bool = True, full: bool = False) -> list[str]:
    """A step's number and input, then its events. Only a `full` one has routine and bookkeeping."""
    heading = [f"{passage.step:>4} ", passage.heading(), not passage.live and Msg("(undone)")]
    lines = [styled(plain(Joined(heading)).rstrip(), bold=True)]
    for told in passage.events:
        if full or (told.text and not told.routine):
            text = " ".join(plain(told.text or f"({told.type})").split("\n"))
            rule = styled(f"  [{told.rule}]", dim=True) if rules else ""
            lines.append(f"      {styled(text)}{rule}")
    return lines


def tell(passage: Passage, *, rules: bool = True, full: bool = False) -> None:
    click.echo("\n".join(passage_lines(passage, rules=rules, full=full)))


def hand_out(to_do: ToDo) -> None:
    if to_do.checklist:
        say(Msg("On the real board:"), bold=True)
    for chore in to_do.checklist:
        say(indented(Joined(["[ ]", chore.text]), 2))
    for chore in to_do.reminders:
        say(Msg("Remember: {what}", what=chore.text))


def waiting(moves: Moves) -> Text:
    """One line on what the game waits for, or how it ended."""
    if outcome := moves.outcome:
        result = result_in_words(outcome.result, outcome.winners)
        cause = Name(outcome.cause, "cause")
        return Msg("The game is over: {result} ({cause}).", result=result, cause=cause)
    return Msg("Waiting for {seat}: {prompt}", seat=Name(moves.seat or ""), prompt=moves.prompt)


def branched(file: str, parent: AnyGame) -> Text:
    return Msg(
        "{file} branches from {parent} after step {step}.",
        file=file,
        parent=parent.name,
        step=parent.step,
    )


def list_verbs(game: AnyGame, verbs: Verbs[Any, Any], *, as_json: bool = False) -> None:
    """How each placement or question is typed, and what it does."""
    content = game.history.state_at(game.step).content
    found = {verb.form: game.ruleset.help_of(verb, content) for verb in verbs.by_name().values()}
    if as_json:
        say_json([{"form": form, "help": text} for form, text in found.items()])
    for form, text in () if as_json else found.items():
        say(Typed(form), bold=True)
        say(indented(text, 2))


def acknowledge(game: AnyGame, done: Done, as_json: bool) -> None:
    """What a step that was just recorded led to."""
    recorded(Msg("Step {step} was recorded", step=done.step))
    if as_json:
        say_json(done)
        return
    speak_with(game.voice)  # A card may have been given its name.
    for passage in (*done.before, done.passage):
        tell(passage)
    hand_out(done.to_do)
    say(waiting(game.moves()))
