"""`report balance`, and the games of the shipped scenarios that stand beside a new one."""

from collections.abc import Iterator
from pathlib import Path

from deadreckon.core.engine.autoplay import EVERY_SEAT
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp
from deadreckon.events.message import Msg, Name, Text
from deadreckon.replays.reports.model import Finding, Method, Part, Section, section
from deadreckon.replays.reports.queries import Queries, Row
from deadreckon.replays.reports.rates import INTERVAL, NO_GAME, count_bars, labels, rate_bars, rated
from deadreckon.replays.reports.variants import Variants, is_shipped, shipped
from deadreckon.replays.reports.words import Of, cell
from deadreckon.replays.simulate import simulate
from deadreckon.replays.sql import Tables
from deadreckon.replays.sql.cache import Cache
from deadreckon.replays.sql.loading import Progress
from deadreckon.replays.sql.parts import code_of

BESIDE = 20
"""How many games of each shipped scenario stand beside one that is not shipped, by default."""

_KEYS = ("scenario", "ruleset", "content", "bot", "party_size")
_BY_BOTS = Msg(
    "A bot's win rate measures the bot as well as the scenario: compare scenarios under one "
    "bot, and look at the goals."
)


class Rates:
    """Win rates by variant, but for those that a bot does not attempt."""

    def __init__(self, rows: Queries) -> None:
        self._rows, self._variants = rows, Variants(rows)
        self._unattempted = self._variants.unattempted(rows("goals"))

    def of(self, statement: str) -> list[Row]:
        found = rated(self._variants.named(self._rows(statement)), "win_rate", "wins", "games")
        withheld = dict.fromkeys(("win_rate", "low", "high"))
        return [row | withheld if row["_key"] in self._unattempted else row for row in found]

    def withheld(self) -> Iterator[Text]:
        """Why, once for each variant."""
        samples = self._variants.named(self._rows("samples"))
        firsts = {row["_key"]: row for row in samples if row["_key"] in self._unattempted}
        for key, row in firsts.items():
            yield Msg(
                "No rate for {scenario} ({content}): {bot} never attempts a goal, even when no "
                "enemy acts: {goal}.",
                scenario=cell(row, "scenario"),
                content=row["content"],
                bot=cell(row, "bot"),
                goal=cell(row | {"goal": self._unattempted[key]}, "goal"),
            )

    def finding(self, found: list[Row], *keys: str) -> Finding:
        known = [row for row in found if row["win_rate"] is not None]
        if not known:
            return Finding(next(self.withheld(), NO_GAME))
        ranked = sorted(
            zip(labels(known, *keys), known, strict=True), key=lambda e: e[1]["win_rate"]
        )
        (worst, least), (best, most) = ranked[0], ranked[-1]
        if least is most:
            told = Msg(
                "{what:cap}: {rate:.0%} of {n:# game|# games} won, so the true rate is likely "
                "from {low:.0%} to {high:.0%}.",
                what=best,
                rate=most["win_rate"],
                n=most["games"],
                low=most["low"],
                high=most["high"],
            )
        elif least["win_rate"] == most["win_rate"]:
            told = Msg("The win rate is {rate:.0%} in every case.", rate=most["win_rate"])
        else:
            told = Msg(
                "The win rate goes from {least:.0%} ({worst}) to {most:.0%} ({best})."
                if least["high"] < most["low"]
                else "The win rate goes from {least:.0%} ({worst}) to {most:.0%} ({best}), but "
                "their intervals overlap.",
                least=least["win_rate"],
                worst=worst,
                most=most["win_rate"],
                best=best,
            )
        return Finding(told)

    def endings(self) -> Iterator[Part]:
        """The causes of defeat, the goals, and the method."""
        causes = self._variants.named(self._rows("causes"))
        lost = all(row["result"] == "lost" for row in causes)
        yield section(
            Msg("Causes of defeat" if lost else "Causes of defeat, and other endings"),
            causes,
            charts=[count_bars(Msg("Games"), causes, "games", "cause", *_KEYS)],
            empty=Msg("No game was lost."),
        )
        if goals := rated(self._variants.named(self._rows("goals")), "share", "reached", "games"):
            never = [
                Msg(
                    "Never reached in {scenario} ({bot}, {n:# game|# games}): {goal}. A bot that "
                    "cannot find its way to a goal loses an easy scenario too.",
                    scenario=cell(rows[0], "scenario"),
                    bot=cell(rows[0], "bot"),
                    n=sum(row["games"] for row in rows),
                    goal=cell(rows[0], "goal"),
                )
                for key in dict.fromkeys((row["_key"], row["goal"]) for row in goals)
                for rows in [[row for row in goals if (row["_key"], row["goal"]) == key]]
                if not any(row["reached"] for row in rows)
            ]
            notes = [*never] or [Msg("Every goal was reached at least once.")]
            yield section(Msg("Goals"), goals, percent=["share", "low", "high"], notes=notes)
        if any(row["bot"] != "people" for row in self._rows("samples")):
            yield Method(_BY_BOTS)
            yield Method(
                Msg(
                    "Where a bot never wins, it plays twice more with an enemy that does not act. "
                    "If it misses a goal there too, its rate would say nothing of the scenario, "
                    "and is withheld."
                )
            )


def balance(rows: Queries) -> Iterator[Part]:
    [left_out], rates = rows("left_out"), Rates(rows)
    scenarios = rates.of("scenarios")
    others = Msg(
        "Not counted: {n:# game|# games} (unfinished, a position, or a branch of a game that is "
        "counted).",
        n=left_out["games"],
    )
    notes = [*rates.withheld(), others if left_out["games"] else ""]
    yield rates.finding(scenarios, *_KEYS, "seat")
    yield _rates(Msg("By scenario"), scenarios, notes)
    yield Method(INTERVAL)
    if not scenarios:
        return
    if len(parties := rates.of("parties")) > len(scenarios):
        yield _rates(Msg("By party"), parties, [], "party")
    if options := rates.of("options"):
        yield _rates(Msg("By option"), options, [], "option", "reading")
    yield from rates.endings()


def _rates(title: Text, rows: list[Row], notes: list[Text], *keys: str) -> Section:
    return section(
        title,
        rows,
        percent=["win_rate", "low", "high"],
        charts=[rate_bars(Msg("Win rate"), rows, "win_rate", *keys, *_KEYS, "seat")],
        notes=notes,
        empty=NO_GAME,
    )


def shipped_games(tables: Tables, games: int | None, jobs: int, progress: Progress) -> list[Path]:
    """Logs of each shipped scenario that the tables lack, played by the bots that they have.

    With no number of `games`, there are some only beside content that is not as shipped. They are
    kept in the cache for the next time.
    """
    played = Queries("balance", tables)("samples")
    have = {(row["ruleset"], row["bot"], row["scenario"]) for row in played if is_shipped(row)}
    wanted = {
        (row["ruleset"], row["bot"], scenario): None
        for row in played
        if games or (games is None and not is_shipped(row))
        for scenario in shipped(row["ruleset"])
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
