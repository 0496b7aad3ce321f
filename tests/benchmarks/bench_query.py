"""A first query over 5 million events of simulated games, and the same query again."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil
from measure import COMMAND, Row, race, scaled, scratch

from deadreckon.core.engine.setup import SetUp
from deadreckon.replays.simulate import simulate
from deadreckon.replays.workers import all_cores

SQL = "SELECT type, count(*) AS n FROM events GROUP BY type"

BARE_SCAN = """
import duckdb, json, sys
select = '''SELECT event.type, count(*) FROM (
    SELECT unnest(events) AS event FROM read_json(
        $logs, format = 'newline_delimited', columns = {
            step: 'INTEGER', hash: 'VARCHAR', events: 'STRUCT(type VARCHAR, rule VARCHAR)[]'
        }
    )
) GROUP BY ALL'''
duckdb.execute("SET enable_progress_bar = false")
print(json.dumps(dict(duckdb.execute(select, {"logs": sys.argv[1] + "/*.jsonl"}).fetchall())))
"""

PYTHON_LOOP = """
import collections, json, pathlib, sys
counts = collections.Counter()
for path in pathlib.Path(sys.argv[1]).glob("*.jsonl"):
    with path.open("rb") as log:
        for line in log:
            for event in json.loads(line)["events"]:
                counts[event["type"]] += 1
print(json.dumps(counts))
"""


def simulated(folder: Path, events: int) -> None:
    setup = SetUp(seed="query", bots={"*": "random"})
    for game in simulate("green-horde", folder, setup, events, all_cores()):
        lines = Path(game.path).read_bytes().splitlines()
        events -= sum(len(json.loads(line)["events"]) for line in lines)
        if events <= 0:
            return


def peak_megabytes(command: list[str], environment: dict[str, str]) -> float:
    """The most that a command and its children held in memory at one time."""
    process = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.05)
    return peak / 1e6


def measured(logs: Path, cache: Path) -> Iterator[Row]:
    environment = os.environ | {"DEADRECKON_CACHE": str(cache)}
    query = [*COMMAND, "query", SQL, str(logs), "--json"]
    answers = []

    def run(*command: str) -> None:
        done = subprocess.run(command, env=environment, capture_output=True, check=True)
        said = json.loads(done.stdout)
        answers.append(said if isinstance(said, dict) else {r["type"]: r["n"] for r in said})

    def first() -> None:
        shutil.rmtree(cache, ignore_errors=True)
        run(*query)

    megabytes = peak_megabytes(query, environment)
    cold, bare = race(first, lambda: run(sys.executable, "-c", BARE_SCAN, str(logs)), rounds=2)
    warm, loop = race(
        lambda: run(*query), lambda: run(sys.executable, "-c", PYTHON_LOOP, str(logs)), rounds=2
    )
    assert all(answer == answers[0] for answer in answers)
    size = f"{sum(answers[0].values()):,} events in {len(list(logs.iterdir())):,} logs"
    scan = "bare DuckDB scan of the same files"
    yield Row(
        work="first query", note=size, baseline=scan, ours=cold, theirs=bare, unit="s", at_most=3
    )
    yield Row(
        work="first query: memory of all its processes",
        baseline="2 GB",
        ours=megabytes,
        theirs=2000,
        unit="MB",
        at_most=1,
    )
    yield Row(
        work="the same query again, whole command",
        baseline="a Python loop over the logs",
        ours=warm,
        theirs=loop,
        unit="s",
        at_most=1 / 8,
    )


def rows(scale: float) -> Iterator[Row]:
    with scratch() as folder:
        simulated(folder / "logs", scaled(5_000_000, scale))
        yield from measured(folder / "logs", folder / "cache")
