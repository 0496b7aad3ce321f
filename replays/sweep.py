"""A scenario's win rates over party sizes, readings of options and packs."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from deadreckon.core.bots import get_bot, stand_in
from deadreckon.core.engine.autoplay import EVERY_SEAT
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp, derived_id, opening
from deadreckon.core.errors import RulesFailure
from deadreckon.core.files.packs import Pack, load_content
from deadreckon.core.language.catalogues import SOURCE, check_language
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.words import find
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Listed, Msg, Name, Text, Typed, names
from deadreckon.replays.reports.balance import Rates
from deadreckon.replays.reports.model import Method, Part, Report, section
from deadreckon.replays.reports.page import assembled
from deadreckon.replays.reports.queries import Queries, Row
from deadreckon.replays.reports.rates import INTERVAL, rate_bars
from deadreckon.replays.reports.words import NAMED_IN, Of
from deadreckon.replays.simulate import simulate
from deadreckon.replays.sql import Tables
from deadreckon.replays.sql.cache import Cache
from deadreckon.replays.sql.loading import Progress, quietly
from deadreckon.replays.sql.parts import code_of

GAMES = 40
_MOST_CASES = 240
_BARS_A_CHART = 24


def sweep(
    ruleset: str,
    setup: SetUp | None = None,
    *,
    sizes: Sequence[int] = (),
    options: Mapping[str, Sequence[str]] | None = None,
    variants: Sequence[Pack] = (),
    games: int = GAMES,
    bot: str = "",
    logs: str | os.PathLike[str] | None = None,
    jobs: int = 1,
    scheduler: str = "",
    language: str = SOURCE,
    progress: Progress = quietly,
) -> Report:
    """Have a bot play `games` games of each case, all with the same seeds.

    A party of a size is the first so many of the set-up's. With no `sizes`, it is each that can
    play, up to the whole party. An option with no readings has them all. Each of `variants` is laid
    over the set-up's packs. Games that are already in `logs`, or the cache, are not played again.
    """
    rules, setup = get_ruleset(ruleset), setup or SetUp()
    language = check_language(language)
    if games < 1:
        raise BadInput(Msg("Ask for one game or more."))
    bot = get_bot(rules, bot or ("planner" if "planner" in rules.bots() else stand_in(rules)))[0]
    setup = replace(setup, seed=setup.seed or "sweep", bots={EVERY_SEAT: bot})
    cases = _cases(rules, setup, sizes, options or {}, variants)
    folder = Path(logs) if logs else Cache().keep(f"sweep-{code_of(rules)}")
    played = (
        game
        for case in cases
        for game in simulate(rules.id, folder, case, games, min(jobs, games), scheduler, language)
    )
    found = list(progress(played, games * len(cases), Msg("Playing")))
    failures = [Joined([game.failure, game.path], " ") for game in found if game.failure]
    if not (paths := list(dict.fromkeys(game.path for game in found if not game.failure))):
        raise RulesFailure(failures[0])
    with Tables(paths, jobs=jobs) as tables:
        parts = list(_parts(Queries("balance", tables)))
    largest = max((case.party for case in cases), key=len)
    told = Msg(
        "The bot {bot} played {n:# game|# games} of each case, all from the seed {seed}. A party "
        "is the first so many of: {party}.",
        bot=Name(bot, "bot"),
        n=games,
        seed=setup.seed,
        party=names(largest, ""),
    )
    content = load_content(rules, cases[0].packs)
    title = Msg("Win rates of {scenario}", scenario=Name(cases[0].scenario))
    voice = rules.voice(language, content)
    return assembled("sweep", title, len(paths), [Method(told), *parts], voice, failures)


def _cases(
    rules: Ruleset[Any],
    setup: SetUp,
    sizes: Sequence[int],
    options: Mapping[str, Sequence[str]],
    variants: Sequence[Pack],
) -> list[SetUp]:
    """Each is checked before any is played."""
    readings = dict(_readings(rules, name, given) for name, given in options.items())
    bases = [replace(setup, packs=(*setup.packs, pack)) for pack in variants]
    try:
        scenario = opening(rules, setup).scenario
        bases.insert(0, setup)
    except BadInput:  # The scenario may be the variants' own.
        if not variants:
            raise
        scenario = opening(rules, bases[0]).scenario
    bases = [replace(each, scenario=scenario) for each in bases]
    seated = [
        replace(each, party=party) for each in bases for party in _parties(rules, each, sizes)
    ]
    if (count := len(seated) * prod(map(len, readings.values()))) > _MOST_CASES:
        raise BadInput(
            Msg("These are {n:,} cases, and a sweep has at most {most}.", n=count, most=_MOST_CASES)
        )
    cases = [
        replace(each, options=setup.options | dict(zip(readings, chosen, strict=True)))
        for each in seated
        for chosen in product(*readings.values())
    ]
    distinct: dict[str, SetUp] = {}
    for each in cases:  # A pack that changes nothing would have the same games count twice.
        distinct.setdefault(derived_id(replace(opening(rules, each), id="", packs=())), each)
    return list(distinct.values())


def _readings(rules: Ruleset[Any], typed: str, given: Sequence[str]) -> tuple[str, list[str]]:
    known = rules.catalogue.options
    if not given:
        name = find(typed, known, "option")
        return name, list(known[name].readings)
    pairs = [pair for each in given for pair in rules.catalogue.readings({typed: each}).items()]
    return pairs[0][0], list(dict.fromkeys(reading for _, reading in pairs))


def _parties(rules: Ruleset[Any], setup: SetUp, sizes: Sequence[int]) -> Iterator[tuple[str, ...]]:
    content, usual = load_content(rules, setup.packs), opening(rules, setup).party
    everyone = list(dict.fromkeys((*usual, *rules.palette(content).party)))
    for size in sizes:
        if not 1 <= size <= len(everyone):
            raise BadInput(
                Msg("No party of {n} can be made: there are {most}.", n=size, most=len(everyone))
            )
        yield rules.party(content, setup.scenario, everyone[:size])
    for size in () if sizes else range(1, len(usual) + 1):
        with suppress(BadInput):
            yield rules.party(content, setup.scenario, usual[:size])


def _parts(rows: Queries) -> Iterator[Part]:
    rates = Rates(rows)
    found = _with_readings(rates.of("variants"))
    keys = ("party_size", "content", "readings", "seat")
    groups = [found]
    if len(found) > _BARS_A_CHART:
        kinds = dict.fromkeys(row["_variant"] for row in found)
        groups = [[row for row in found if row["_variant"] == kind] for kind in kinds]
    charts = (
        rate_bars(_title(group) if groups[1:] else Msg("Win rate"), group, "win_rate", *keys)
        for group in groups
    )
    yield rates.finding(found, *keys)
    yield section(
        Msg("Cases"),
        found,
        percent=["win_rate", "low", "high"],
        charts=charts,
        notes=rates.withheld(),
    )
    yield Method(INTERVAL)
    yield from rates.endings()


def _title(group: list[Row]) -> Text:
    return Joined([Msg("Win rate"), group[0]["content"], group[0]["readings"] or ""], " · ")


def _with_readings(found: list[Row]) -> list[Row]:
    """In place of all the options, the readings of those that differ."""
    varied = [k for k, v in found[0]["options"].items() if any(r["options"][k] != v for r in found)]
    rows = []
    for row in found:
        readings = [f"{name}={row['options'][name]}" for name in varied]
        shown = Of(row["ruleset"], Listed(map(Typed, readings), "")) if varied else None
        first = {"content": row["content"], "readings": shown, "party_size": row["party_size"]}
        rest = {k: v for k, v in row.items() if k not in ("options", "ruleset", "scenario", "bot")}
        hidden = {"_variant": (str(row["content"]), *readings)}
        rows.append(first | rest | hidden | {NAMED_IN: row["ruleset"]})
    return sorted(rows, key=lambda row: (row["_variant"][0] != "shipped", row["_variant"]))
