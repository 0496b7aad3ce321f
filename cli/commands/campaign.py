"""`campaign` and its subcommands."""

from pathlib import Path

import click
from msgspec.structs import replace

from deadreckon.cli.arguments.box import open_box, tell_of
from deadreckon.cli.arguments.options import (
    box_option,
    json_option,
    open_ruleset,
    option_option,
    pack_option,
    party_option,
    player_option,
    receipt_option,
    seed_option,
    speaking,
)
from deadreckon.cli.arguments.setup import read_options, read_players
from deadreckon.cli.terminal.language import speak_of, voice
from deadreckon.cli.terminal.output import indented, say, say_json, warn
from deadreckon.cli.terminal.paths import file_or_folder
from deadreckon.cli.terminal.story import tell, waiting
from deadreckon.cli.terminal.usage import Group
from deadreckon.core.engine.setup import SetUp, read_names
from deadreckon.core.files.packs import read_pack
from deadreckon.events.message import Joined, Msg, Name, Phrase, names
from deadreckon.events.step import REFEREE
from deadreckon.replays.campaign import CampaignLog, prose, verify_campaign


def _setup(scenario: str, party: str, players: tuple[str, ...], options: tuple[str, ...]) -> SetUp:
    return SetUp(
        scenario=scenario,
        party=read_names(party),
        players=read_players(players),
        options=read_options(options),
    )


def _open(path: Path) -> CampaignLog:
    log = CampaignLog.open(path)
    speak_of(log.ledger.ruleset, log.ledger.content)
    if log.torn:
        warn(
            Msg(
                "{path}: its last line is torn. It is skipped, and the next step will "
                "set it aside.",
                path=path,
            )
        )
    return log


def _show(log: CampaignLog, as_json: bool) -> None:
    speak_of(log.ledger.ruleset, log.ledger.content)
    now = log.overview()
    if as_json:
        say_json(now)
        return
    game = Name(now.ruleset, "ruleset")
    say(Msg("{title}, a campaign of {game}", title=Phrase(now.title), game=game), bold=True)
    for number, each in enumerate(now.games, 1):
        played = Msg(
            "{scenario}: {result} ({cause}), in {file}"
            if each.cause
            else "{scenario}: {result}, in {file}",
            scenario=Name(each.scenario),
            result=Name(each.result, "result"),
            cause=Name(each.cause, "cause"),
            file=log.path_of(each.file),
        )
        say(indented(Joined([f"{number}.", played])))
    players = {figure: f"({name})" for name, own in now.players.items() for figure in own}
    for figure, sheet in now.sheets.items():
        say(Joined([Joined([Name(figure), players.get(figure)]), prose.of_sheet(sheet)], ": "))
    if now.notes:
        say(Msg("Notes: {notes}", notes=Joined((Name(each, "note") for each in now.notes), "; ")))
    if now.corrections:
        made = map(prose.of_correction, now.corrections)
        say(Msg("Corrected by: {authors}", authors=Joined(made, "; ")))
    if begun := log.ledger.begun:
        end = Msg(
            "Under way: {scenario}. Take it in when it has ended.", scenario=Name(begun.scenario)
        )
    elif now.next:
        end = Msg("Next: {scenarios}.", scenarios=names(now.next, "or"))
    else:
        end = Msg("The campaign is over: {result}.", result=Name(now.result, "result"))
    say(end, bold=True)


@click.group(cls=Group)
def campaign() -> None:
    """Play games in a row, with sheets that are carried from each to the next.

    \b
    Example:
      deadreckon campaign start RULESET winter.jsonl
      deadreckon campaign next winter.jsonl friday.jsonl --dice table
      deadreckon campaign take winter.jsonl
    """


@campaign.command()
@click.argument("ruleset")
@click.argument("file", type=file_or_folder)
@click.option("--campaign", "name", default="", metavar="NAME", help="Which, if there are several.")
@click.option("--scenario", default="", metavar="S", help="Join at this scenario.")
@click.option("--sheets", multiple=True, metavar="FILE", help="Typed sheets, as [sheets.NAME].")
@party_option
@player_option
@pack_option
@box_option
@option_option
@json_option
def start(
    ruleset: str,
    file: Path,
    name: str,
    scenario: str,
    sheets: tuple[str, ...],
    party: str,
    players: tuple[str, ...],
    packs: tuple[str, ...],
    box: str,
    options: tuple[str, ...],
    as_json: bool,
) -> None:
    """Open a campaign in a new log, or join one that is under way from typed sheets.

    \b
    Example:
      deadreckon campaign start RULESET winter.jsonl --scenario S --sheets ours.toml
    """
    rules, ours = open_ruleset(ruleset), open_box(box)
    read = tuple(map(read_pack, (*packs, *sheets)))
    setup = replace(_setup(scenario, party, players, options), packs=read)
    log = CampaignLog.start(ruleset, file, ours.under(rules, setup), name)
    if not as_json:
        tell_of(ours, rules)
    _show(log, as_json)


@campaign.command()
@click.argument("file", type=file_or_folder)
@json_option
def show(file: Path, as_json: bool) -> None:
    """Show the games so far, the sheets, and what comes next.

    \b
    Example:
      deadreckon campaign show winter.jsonl
    """
    _show(_open(file), as_json)


@campaign.command("next")
@click.argument("file", type=file_or_folder)
@click.argument("game", type=file_or_folder, required=False)
@click.option("--scenario", default="", metavar="S", help="Which, if there is a choice.")
@party_option
@player_option
@option_option
@click.option("--dice", default="seeded", metavar="SOURCE", help="seeded, sealed, or table.")
@seed_option
@click.option("--again", is_flag=True, help="Give up the game that is under way.")
@json_option
def begin(
    file: Path,
    game: Path | None,
    scenario: str,
    party: str,
    players: tuple[str, ...],
    options: tuple[str, ...],
    dice: str,
    seed: str,
    again: bool,
    as_json: bool,
) -> None:
    """Open the next game in the new log GAME, by default beside the campaign's.

    Use --party to replace a figure that has died.

    \b
    Example:
      deadreckon campaign next winter.jsonl friday.jsonl --dice table
    """
    setup = replace(_setup(scenario, party, players, options), dice=dice, seed=seed)
    opened = speaking(_open(file).begin(game, setup, again=again))
    if as_json:
        say_json({"id": opened.id, "path": opened.name, "receipt": opened.receipt})
        return
    tell(opened.story()[0])
    say(Msg("The game is in {file}.", file=opened.name))
    say(waiting(opened.moves()))


@campaign.command()
@click.argument("file", type=file_or_folder)
@click.argument("game", type=file_or_folder, required=False)
@json_option
def take(file: Path, game: Path | None, as_json: bool) -> None:
    """Take in the game under way once it has ended. Name GAME if it was moved or branched.

    \b
    Example:
      deadreckon campaign take winter.jsonl
    """
    log = _open(file)
    log.take(game)
    _show(log, as_json)


@campaign.command()
@click.argument("file", type=file_or_folder)
@click.option("--sheet", "sheets", nargs=2, multiple=True, metavar="FIGURE 'KEY = VALUE, ...'")
@click.option("--scenario", default="", metavar="S", help="The scenario to play next.")
@click.option("--note", "notes", multiple=True, metavar="TEXT", help="All the group's notes.")
@click.option("--reason", required=True, metavar="TEXT", help="Why.")
@click.option("--author", default=REFEREE, metavar="NAME", help="Who says so.")
@click.option("--give-up", is_flag=True, help="Give up the game that is under way.")
@json_option
def correct(
    file: Path,
    sheets: tuple[tuple[str, str], ...],
    scenario: str,
    notes: tuple[str, ...],
    reason: str,
    author: str,
    give_up: bool,
    as_json: bool,
) -> None:
    """State how things stand between two games, as after one that nobody recorded.

    \b
    Example:
      deadreckon campaign correct winter.jsonl --scenario S --reason "won on paper"
    """
    log = _open(file)
    log.correct(
        reason,
        sheets=sheets,
        scenario=scenario,
        notes=notes or None,
        author=author,
        give_up=give_up,
    )
    _show(log, as_json)


@campaign.command()
@click.argument("file", type=file_or_folder)
@click.argument("places", metavar="[PATH]...", nargs=-1)
@receipt_option
@json_option
@click.pass_context
def verify(
    ctx: click.Context,
    file: Path,
    places: tuple[str, ...],
    receipts: tuple[str, ...],
    as_json: bool,
) -> None:
    """Check a campaign's log against its games. PATH says where they are, if they were moved.

    \b
    Example:
      deadreckon campaign verify winter.jsonl
    """
    verdict = verify_campaign(file, places, receipts, voice().language)
    if as_json:
        say_json(verdict)
    elif verdict.ok:
        say(
            Msg(
                "{name} is sound, and agrees with its {n:# game|# games}. Receipt: {receipt}",
                name=verdict.name,
                n=verdict.games,
                receipt=verdict.receipt,
            )
        )
    else:
        say(Joined(verdict.problems, "\n"))
    ctx.exit(int(not verdict.ok))
