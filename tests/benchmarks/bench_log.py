"""Opening a log, appending to it, and moving about in it."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from timeit import repeat

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from games import count_events, siege, usual_game
from measure import Row, race, scaled, scratch

from deadreckon.core.engine.history import read_history
from deadreckon.events.files import FileStore
from deadreckon.events.store import joined


class Tally(Aggregate):
    """The least that an `eventsourcing` aggregate can do with an event."""

    def __init__(self) -> None:
        self.count = 0

    @event("Noted")
    def note(self, rule: str) -> None:
        self.count += 1


def opening(folder: Path, scale: float) -> Iterator[Row]:
    games = [usual_game(seed) for seed in range(scaled(40, scale))]
    paths = [folder / f"{number}.jsonl" for number in range(len(games))]
    peer = Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(folder / "peer.db")}
    )
    tallies = []
    for history, path in zip(games, paths, strict=True):
        FileStore(path).create(history.lines)
        tallies.append(Tally())
        for rule in [each.rule for step in history.steps for each in step.events][1:]:
            tallies[-1].note(rule)
        peer.save(tallies[-1])

    def fold() -> None:
        for path in paths:
            history = read_history(FileStore(path).read())
            history.state_at(history.head)

    def rebuild() -> None:
        for tally in tallies:
            peer.repository.get(tally.id)

    def decode() -> None:
        for path in paths:
            decoder.decode_lines(path.read_bytes())

    decoder = games[0].ruleset.codec.decoder
    events = sum(map(count_events, games))
    ours, rebuilt, decoded = (events / each for each in race(fold, rebuild, decode))
    work = "open a log: read, check hashes, decode, fold"
    for baseline, theirs, target in [
        ("`eventsourcing` on SQLite, as many events", rebuilt, 15),
        ("bare msgspec decode of the same files", decoded, 0.25),
    ]:
        yield Row(
            work=work, baseline=baseline, ours=ours, theirs=theirs, unit="events/s", at_least=target
        )


def appending(folder: Path, scale: float) -> Iterator[Row]:
    history = siege(scaled(1000, scale))
    first, *lines = history.lines
    hashes = [step.hash for step in history.steps]
    path = folder / "appended.jsonl"

    def append() -> None:
        path.unlink(missing_ok=True)
        store = FileStore(path)
        store.create([first])
        for line, after in zip(lines, hashes, strict=False):
            store.append([line], after)

    def write() -> None:
        path.unlink(missing_ok=True)
        with path.open("ab", buffering=0) as file:
            for line in history.lines:
                file.write(line + b"\n")
                os.fsync(file.fileno())

    ours, theirs = (len(history.lines) / each for each in race(append, write))
    yield Row(
        work="durable append of a step",
        baseline="bare write and fsync",
        ours=ours,
        theirs=theirs,
        unit="steps/s",
        at_least=0.4,
    )


def jumping(scale: float) -> Iterator[Row]:
    """A jump costs the same in any game, so the target holds only for the full length."""
    played = siege(scaled(102_000, scale) * 1000 // count_events(siege(1000)))
    history = read_history(joined(played.lines))
    points = Random(1).choices(range(history.head), k=100)
    points += range(history.head, max(0, history.head - 100), -1)

    def fold() -> None:
        """Nothing but the reducers: no decoding, and none of the snapshots that a jump uses."""
        state, reducers = history.ruleset.initial(history.opened), history.ruleset.reducer_of
        for step in history.steps:
            for each in step.events:
                reducers[type(each)](state, each)

    history.state_at(history.head)
    [whole] = race(fold)
    slowest = max(min(repeat(partial(history.state_at, each), number=1)) for each in points)
    yield Row(
        work="step back or jump in an open game",
        note=f"{count_events(history):,} events; the slowest of {len(points)} points",
        baseline="folding it all",
        ours=slowest * 1000,
        theirs=whole * 1000,
        unit="ms",
        at_most=0.02,
    )


def rows(scale: float) -> Iterator[Row]:
    with scratch() as folder:
        yield from opening(folder, scale)
        yield from appending(folder, scale)
        yield from jumping(scale)
