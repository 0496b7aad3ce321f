"""Bringing the cache up to date with what users name: logs, folders, globs, stores and exports."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec import Struct

from deadreckon.events.errors import BadInput, DeadreckonError, NoGame, cause_of
from deadreckon.events.message import Joined, Msg, Text
from deadreckon.events.store import MemoryStore, Store
from deadreckon.replays.paths import find_names
from deadreckon.replays.sql import parquet
from deadreckon.replays.sql.cache import Cache, Entry
from deadreckon.replays.sql.glossary import digest
from deadreckon.replays.sql.rows import Loaded
from deadreckon.replays.sql.segments import Batch, write_segment
from deadreckon.replays.workers import spread

Source = str | os.PathLike[str] | Store
"""A log (with an optional point), a folder, a glob, a Parquet export, or a store."""
Progress = Callable[[Iterable[Any], int, Text], Iterable[Any]]
"""Wraps long work, given its length and a label."""

_BATCH_BYTES = 64 * 2**20
_SCRAP_BYTES = 4 * 2**20
_SPARE_SEGMENTS = 48


def quietly(items: Iterable[Any], length: int, label: Text) -> Iterable[Any]:
    return items


class Log(Struct, frozen=True):
    """A log in the cache, and what the user calls it."""

    loaded: Loaded
    segment: str
    name: str


class _Found(Struct, frozen=True):
    """A source. Its signature is taken before it is read, so a later change is always seen."""

    name: str
    signature: str
    size: int = 0
    store: Store | None = None
    export: Path | None = None


class Loading:
    """`logs` are the sound logs of the sources, `fresh` of which were not in the cache."""

    def __init__(self, cache: Cache, strict: bool, jobs: int, progress: Progress) -> None:
        self._cache = cache
        self._strict = strict
        self._jobs = jobs
        self._progress = progress
        self._errors: list[DeadreckonError] = []
        self.logs: list[Log] = []
        self.warnings: list[Text] = []
        self.fresh = 0

    def load(self, sources: Iterable[Source]) -> None:
        found = dict(self._find(sources))
        entries = self._cache.find({key: each.signature for key, each in found.items()})
        entries = _without_scraps(entries, found)
        if new := {key: each for key, each in found.items() if key not in entries}:
            for added in self._load(new):
                self._cache.add(added)
                entries |= added
                self.fresh += sum(len(entry.logs) for entry in added.values())
            self._cache.sweep()
        for key, each in found.items():
            if entry := entries.get(key):
                self.logs += [Log(loaded, entry.segment, each.name) for loaded in entry.logs]
        if len(self._errors) == 1 and not self.logs:
            raise self._errors[0]
        if self._errors and not self.logs:
            raise BadInput(Joined([*self.warnings, Msg("None of the logs can be read.")], "\n"))
        self.warnings += [
            Msg(
                "{name}: line {line} is torn, and is skipped.",
                name=log.name,
                line=log.loaded.steps + 1,
            )
            for log in self.logs
            if log.loaded.torn
        ]

    def _find(self, sources: Iterable[Source]) -> Iterator[tuple[str, _Found]]:
        paths = []
        for source in map(_up_to_its_point, sources):
            if not isinstance(source, (str, os.PathLike)):
                data = source.read()
                signature = digest(data)
                yield f"store:{signature}", _Found(source.name, signature, len(data), source)
            elif parquet.is_export(Path(source)):
                signature = " ".join(
                    _signature(file.stat()) for file in parquet.files(Path(source))
                )
                yield os.path.realpath(source), _Found(str(source), signature, export=Path(source))
            else:
                paths.append(source)
        here = "" if all(map(os.path.isabs, paths)) else str(Path.cwd())
        for path in find_names(paths):
            try:
                stat = os.stat(path)  # noqa: PTH116
            except OSError as error:
                self._leave_out(
                    BadInput(
                        Msg("{name} cannot be read: {cause}.", name=path, cause=cause_of(error))
                    )
                )
                continue
            yield os.path.join(here, path), _Found(path, _signature(stat), stat.st_size)  # noqa: PTH118

    def _load(self, new: dict[str, _Found]) -> Iterator[dict[str, Entry]]:
        for key, each in new.items():
            if each.export:
                yield {key: Entry(each.signature, *parquet.read_export(each.export, self._cache))}
        logs = {key: each for key, each in new.items() if not each.export}
        groups = list(_batches(logs, self._jobs))
        import_module("duckdb")  # Once, and not in each worker that is forked.
        batches = (self._batch([new[key] for key in keys]) for keys in groups)
        written = spread(write_segment, batches, min(self._jobs, len(groups)))
        shown = self._progress(written, len(groups), Msg("Loading"))
        for (segment, outcomes), keys in zip(shown, groups, strict=True):
            added = {}
            for key, outcome in zip(keys, outcomes, strict=True):
                if isinstance(outcome, Loaded):
                    added[key] = Entry(new[key].signature, segment, (outcome,))
                else:
                    self._leave_out(outcome)
            yield added

    def _batch(self, found: list[_Found]) -> Batch:
        logs = ((each.name, each.store.read() if each.store else None) for each in found)
        return Batch(self._cache.folder, tuple(logs))

    def _leave_out(self, error: DeadreckonError) -> None:
        if self._strict and not isinstance(error, NoGame):
            raise error
        self._errors.append(error)
        self.warnings.append(Msg("Left out: {error}", error=error.message))


def _up_to_its_point(source: Source) -> Source:
    """`game.jsonl@41` is the log as it was at that point."""
    if not isinstance(source, str) or "@" not in source:
        return source
    from deadreckon.replays.game import Game
    from deadreckon.replays.points import split_address

    place, point = split_address(source)
    if point is None or not Path(place).is_file():
        return source
    game = Game.open(source)
    return MemoryStore(game.history.lines[: game.step + 1], place)


def _signature(stat: os.stat_result) -> str:
    """The change time catches an edit that kept the size and put the modified time back."""
    return f"{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns}:{stat.st_ino}"


def _batches(found: dict[str, _Found], jobs: int) -> Iterator[list[str]]:
    """As few as may be, since what recurs in a batch is read once, and as many for each job."""
    total = sum(each.size for each in found.values())
    share = total / (jobs * (total // (jobs * _BATCH_BYTES) + 1))
    enough = min(_BATCH_BYTES, max(share, 4 * _SCRAP_BYTES))
    keys: list[str] = []
    size = 0
    for key, each in found.items():
        keys.append(key)
        size += each.size
        if size >= enough:
            yield keys
            keys, size = [], 0
    if keys:
        yield keys


def _without_scraps(entries: dict[str, Entry], found: dict[str, _Found]) -> dict[str, Entry]:
    """Once many small segments have built up, their logs are loaded again, into one."""
    sizes: Counter[str] = Counter()
    for key, entry in entries.items():
        sizes[entry.segment] += _BATCH_BYTES if found[key].export else found[key].size
    scraps = {segment for segment, size in sizes.items() if size < _SCRAP_BYTES}
    if len(scraps) <= _SPARE_SEGMENTS:
        return entries
    return {key: entry for key, entry in entries.items() if entry.segment not in scraps}
