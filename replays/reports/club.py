"""`report standings` and `report rules`: what a club wants to know of its season."""

from collections.abc import Iterator

from deadreckon.core.engine.registry import get_ruleset, ruleset_ids
from deadreckon.events.message import Listed, Msg, Text
from deadreckon.replays.reports.model import Finding, Method, Part, section
from deadreckon.replays.reports.queries import Queries, Row
from deadreckon.replays.reports.rates import INTERVAL, NO_GAME, count_bars, rate_bars, rated
from deadreckon.replays.reports.words import cell


def standings(rows: Queries) -> Iterator[Part]:
    players = rated(rows("players"), "win_rate", "won", "games")
    yield section(
        Msg("Standings"),
        players,
        percent=["win_rate", "low", "high"],
        charts=[rate_bars(Msg("Win rate"), players, "win_rate", "player", "bot")],
        empty=NO_GAME,
    )
    yield Finding(_leaders(players))
    yield Method(
        Msg("Only finished games count, and a branch only if its parent was not finished.")
    )
    yield Method(INTERVAL)


def _leaders(players: list[Row]) -> Text:
    if not players:
        return NO_GAME
    if not (most := players[0]["won"]):
        return Msg("Nobody has won a game yet.")
    leaders = [cell(row, "player") for row in players if row["won"] == most]
    return Msg(
        "{who} {count:leads|lead}, with {n:# win|# wins}.",
        who=Listed(leaders),
        count=len(leaders),
        n=most,
    )


def rules(rows: Queries) -> Iterator[Part]:
    waived, corrected, fired = (_sourced(rows(name)) for name in ("waived", "corrected", "fired"))
    yield section(
        Msg("Waived"),
        waived,
        charts=[count_bars(Msg("Waivers"), waived, "waivers", "rule", "ruleset")],
        empty=Msg("No rule was waived."),
    )
    yield section(
        Msg("Corrected"),
        corrected,
        empty=Msg("No move was followed by a correction."),
    )
    yield section(
        Msg("Fired"),
        fired,
        charts=[
            count_bars(
                Msg("Events that a rule caused or shaped"), fired, "events", "rule", "ruleset"
            )
        ],
    )
    if waived:
        rule, n = cell(waived[0], "rule"), waived[0]["waivers"]
        yield Finding(Msg("The rule waived most is {rule}: {n:once|# times}.", rule=rule, n=n))
    elif corrected:
        told = Msg(
            "No rule was waived, and corrections most often followed {rule}.",
            rule=cell(corrected[0], "rule"),
        )
        yield Finding(told)
    else:
        yield Finding(Msg("No rule was waived, and no move was corrected."))
    yield Method(
        Msg("A correction names no rule: these are the rules of the move that it followed.")
    )
    yield Method(Msg("A rule that only forbids something leaves no event, so it is not here."))


def _sourced(rows: list[Row]) -> list[Row]:
    """The rows, with whether each rule is printed, secondary or house."""
    installed = {row["ruleset"] for row in rows}.intersection(ruleset_ids())
    known = {name: get_ruleset(name).rules for name in installed}
    return [
        row | {"provenance": rule.provenance if rule else None}
        for row in rows
        for rule in [known.get(row["ruleset"], {}).get(row["rule"])]
    ]
