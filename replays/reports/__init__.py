"""Named reports over logs. Each is an SQL file, and the statistics that SQL lacks."""

from collections.abc import Callable, Iterable

from deadreckon.core.language.catalogues import SOURCE, check_language
from deadreckon.core.words import find
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg, Text
from deadreckon.replays.reports import balance, chance, club, combat, heat, summary
from deadreckon.replays.reports.model import Part, Report
from deadreckon.replays.reports.page import assembled
from deadreckon.replays.reports.queries import Queries, sql_of
from deadreckon.replays.reports.words import voice_for
from deadreckon.replays.sql import Source, Tables

__all__ = ["REPORTS", "Report", "report", "report_on", "report_sql"]

_MAKERS: dict[str, tuple[Text, Callable[[Queries], Iterable[Part]]]] = {
    "summary": (Msg("One game's story, round by round"), summary.summary),
    "luck": (Msg("Each player's dice against what was to be expected"), chance.luck),
    "dice": (Msg("Whether each die, and each player's dice, are fair"), chance.dice),
    "weapons": (Msg("What each weapon achieved"), combat.weapons),
    "survivors": (Msg("What each of the players' figures did and suffered"), combat.survivors),
    "deaths": (Msg("What killed the players' figures, and when"), combat.deaths),
    "heat": (Msg("Where on the board things happened"), heat.heat),
    "balance": (Msg("Win rates by scenario, party and option"), balance.balance),
    "standings": (Msg("Players' results across games"), club.standings),
    "rules": (Msg("Which rules fire, and which are waived or corrected"), club.rules),
}
REPORTS = {name: title for name, (title, _) in _MAKERS.items()}
"""Each report's name, and what it tells."""


def report(
    name: str, sources: Source | Iterable[Source], *, strict: bool = True, language: str = SOURCE
) -> Report:
    """A report over logs, folders, globs, stores or exports. It shows no seed and no card."""
    name = find(name, REPORTS, "report")
    with Tables(sources, strict=strict) as tables:
        return report_on(name, tables, language)


def report_on(name: str, tables: Tables, language: str = SOURCE) -> Report:
    """A report over tables that are open."""
    name = find(name, REPORTS, "report")
    title, make = _MAKERS[name]
    games = tables.run("SELECT count(*) FROM games").rows[0][0]
    if name == "summary" and games != 1:
        raise BadInput(Msg("A summary tells one game, and these are {n}. Name one log.", n=games))
    parts = list(make(Queries(name, tables)))
    played = tables.run("SELECT ruleset FROM games GROUP BY ALL ORDER BY count(*) DESC, ruleset")
    voice = voice_for(played.rows[0][0] if games else "", check_language(language))
    return assembled(name, title, games, parts, voice, tables.warnings)


def report_sql(name: str) -> str:
    """The SQL behind a report, to read or to adapt."""
    return sql_of(find(name, REPORTS, "report"))
