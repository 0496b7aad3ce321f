"""`report balance`, and the games of the shipped scenarios that stand beside a new one."""

from collections.abc import Iterator
from pathlib import Path

from deadreckon.core.engine.autoplay import EVERY_SEAT
from deadreckon.core.engine.registry import get_ruleset, ruleset_ids
from deadreckon.core.engine.setup import SetUp, stored_content
from deadreckon.core.files.packs import load_content
from deadreckon.events.message import Msg, Name, Text
from deadreckon.replays.reports.model import Section, section
from deadreckon.replays.reports.queries import Queries, Row
from deadreckon.replays.reports.rates import INTERVAL, count_bars, rate_bars, rated
from deadreckon.replays.reports.words import Of, cell
from deadreckon.replays.simulate import simulate
from deadreckon.replays.sql import Tables
from deadreckon.replays.sql.cache import Cache
from deadreckon.replays.sql.glossary import digest
from deadreckon.replays.sql.loading import Progress
from deadreckon.replays.sql.parts import code_of

BESIDE = 20
"""How many games of each shipped scenario stand beside one that is not shipped, by default."""

_KEYS = ("scenario", "ruleset", "content", "bot")


def balance(rows: Queries) -> Iterator[Section]:
    [left_out] = rows("left_out")
    scenarios = _named(rows("scenarios"))
    bots = any(row["bot"] != "people" for row in scenarios)
    by_bots = Msg(
        "A bot's win rate measures the bot as well as the scenario: compare scenarios under one "
        "bot, and look at the goals below."
    )
    others = Msg(
        "Not counted: {n:# game|# games} (unfinished, a position, or a branch of a game that is "
        "counted).",
        n=left_out["games"],
    )
    notes: list[Text] = [INTERVAL, by_bots if bots else "", others if left_out["games"] else ""]
    yield _rates(Msg("By scenario"), scenarios, notes)
    if not scenarios:
        return
    if len(parties := _named(rows("parties"))) > len(scenarios):
        yield _rates(Msg("By party"), parties, [], "party")
    if options := _named(rows("options")):
        yield _rates(Msg("By option"), options, [], "option", "reading")
    causes = _named(rows("causes"))
    lost = all(row["result"] == "lost" for row in causes)
    yield section(
        Msg("Causes of defeat" if lost else "Causes of defeat, and other endings"),
        causes,
        charts=[count_bars(Msg("Games"), causes, "games", "cause", *_KEYS)],
        empty=Msg("No game was lost."),
    )
    if goals := rated(_named(rows("goals")), "share", "reached", "games"):
        never = [
            Msg(
                "Never reached in {scenario} ({bot}, {n:# game|# games}): {goal}. A bot that "
                "cannot find its way to a goal loses an easy scenario too.",
                scenario=cell(row, "scenario"),
                bot=cell(row, "bot"),
                n=row["games"],
                goal=cell(row, "goal"),
            )
            for row in goals
            if not row["reached"]
        ]
        notes = [*never] or [Msg("Every goal was reached at least once.")]
        yield section(Msg("Goals"), goals, percent=["share", "low", "high"], notes=notes)


def _rates(title: Text, rows: list[Row], notes: list[Text], *keys: str) -> Section:
    found = rated(rows, "win_rate", "wins", "games")
    return section(
        title,
        found,
        percent=["win_rate", "low", "high"],
        charts=[rate_bars(Msg("Win rate"), found, "win_rate", *keys, *_KEYS, "seat")],
        notes=notes,
        empty=Msg("No game was played from a set-up to its end."),
    )


def _named(rows: list[Row]) -> list[Row]:
    """Content that is not as shipped goes by its digest, so that two drafts are told apart."""
    return [
        row
        | {
            "content": Msg(
                "shipped" if _is_shipped(row) else "other {digest}", digest=row["content"][:6]
            )
        }
        for row in rows
    ]


def _shipped(ruleset: str) -> list[str]:
    if ruleset not in ruleset_ids():
        return []
    rules = get_ruleset(ruleset)
    return rules.playable(load_content(rules))


def _is_shipped(row: Row) -> bool:
    if row["scenario"] not in _shipped(row["ruleset"]):
        return False
    content = stored_content(get_ruleset(row["ruleset"]), (), row["scenario"])
    return bool(digest(content) == row["content"])


def shipped_games(tables: Tables, games: int | None, jobs: int, progress: Progress) -> list[Path]:
    """Logs of each shipped scenario that the tables lack, played by the bots that they have.

    With no number of `games`, there are some only beside content that is not as shipped. They are
    kept in the cache for the next time.
    """
    played = Queries("balance", tables)("scenarios")
    have = {(row["ruleset"], row["bot"], row["scenario"]) for row in played if _is_shipped(row)}
    wanted = {
        (row["ruleset"], row["bot"], scenario): None
        for row in played
        if games or (games is None and not _is_shipped(row))
        for scenario in _shipped(row["ruleset"])
        if row["bot"] in ("random", *get_ruleset(row["ruleset"]).bots())
    }
    logs = []
    for ruleset, bot, scenario in (each for each in wanted if each not in have):
        folder = Cache().keep(f"shipped-{code_of(get_ruleset(ruleset))}")
        setup = SetUp(scenario=scenario, seed="shipped", bots={EVERY_SEAT: bot})
        results = simulate(ruleset, folder, setup, games or BESIDE, jobs)
        shown = progress(
            results,
            games or BESIDE,
            Msg("Playing {scenario}", scenario=Of(ruleset, Name(scenario))),
        )
        logs += [Path(game.path) for game in shown if not game.failure]
    return logs
