"""The files behind each table. Those that a segment lacks are made when first asked for."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deadreckon.events.message import Msg, Text
from deadreckon.replays.sql import duck, schema
from deadreckon.replays.sql.cache import BASE, Cache
from deadreckon.replays.sql.glossary import digest
from deadreckon.replays.sql.loading import Log, Progress
from deadreckon.replays.workers import spread

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from deadreckon.core.ruleset import Ruleset

_FOLDED = {
    table.name: schema.stored(table) for table in (schema.FIGURES, schema.GOALS, schema.PLACES)
} | {"problems": {"log": "BIGINT", "problem": schema.TEXT}}
_CENSUS_REVISION = 2
_GAMES_WORTH_A_POOL = 40


class Parts:
    """The parts that hold a set of logs. They may hold other logs too."""

    def __init__(
        self,
        cache: Cache,
        logs: Sequence[Log],
        jobs: int,
        progress: Progress,
        warn: Callable[[Text], None],
    ) -> None:
        self._cache = cache
        self._logs = logs
        self._jobs = jobs
        self._progress = progress
        self._warn = warn
        self._segments = list(dict.fromkeys(log.segment for log in logs))

    def source(self, table: schema.Table) -> str:
        """SQL for the rows of a table, as `schema.stored` has them."""
        files = self._files(table)
        return duck.parquet(files) if files else duck.no_rows(schema.stored(table))

    def rulesets(self) -> list["Ruleset[Any]"]:
        """The rulesets of the logs, where they are installed."""
        found = self._installed()
        for name in sorted({log.loaded.ruleset for log in self._logs} - {r.id for r in found}):
            self._warn(
                Msg(
                    "The ruleset {name!r} is not installed, so its games are only in games, "
                    "players, steps, game_steps, events, rolls, draws and the shared event views.",
                    name=name[:80],
                )
            )
        return found

    def _installed(self) -> list["Ruleset[Any]"]:
        from deadreckon.core.engine.registry import get_ruleset, ruleset_ids

        names = {log.loaded.ruleset for log in self._logs}
        return [get_ruleset(name) for name in ruleset_ids() if name in names]

    def _files(self, table: schema.Table) -> list[Path]:
        if table in BASE:
            return [self._cache.part(segment, table.name) for segment in self._segments]
        if table.name in _FOLDED:
            return self._folded(table.name)
        from deadreckon.replays.sql import derived

        if table is schema.DEEDS:
            selects = {each.id: derived.deeds(each) for each in self.rulesets()}
            wanted = [(segment, selects[each.id]) for segment, each in self._by_ruleset()]
        else:
            select = (derived.rolls if table is schema.ROLLS else derived.draws)(self._installed())
            wanted = [(segment, select) for segment in self._segments]
        return self._derived(table, wanted)

    def _by_ruleset(self) -> list[tuple[str, "Ruleset[Any]"]]:
        installed = {ruleset.id: ruleset for ruleset in self.rulesets()}
        pairs = dict.fromkeys((log.segment, log.loaded.ruleset) for log in self._logs)
        return [(segment, installed[name]) for segment, name in pairs if name in installed]

    def _derived(self, table: schema.Table, wanted: list[tuple[str, str]]) -> list[Path]:
        """A part is named by its SQL, so a changed Struct or tally makes a new one."""
        types = schema.stored(table) | ({"face": schema.TEXT} if table is schema.ROLLS else {})
        columns = ", ".join(f"{name}::{kind} AS {name}" for name, kind in types.items())
        selects = {}
        for segment, rows in wanted:
            select = f"SELECT {columns} FROM ({rows})"
            selects[self._cache.part(segment, f"{table.name}-{digest(select.encode())}")] = select
        missing = [path for path in selects if not duck.is_parquet(path)]
        for path in self._progress(missing, len(missing), Msg("Making {table}", table=table.name)):
            with self._inside(path.parent.name) as database:
                duck.write_parquet(database, selects[path], path)
        return list(selects)

    def _folded(self, name: str) -> list[Path]:
        wanted = [(*pair, self._census_parts(*pair)) for pair in self._by_ruleset()]
        missing = [each for each in wanted if not all(map(duck.is_parquet, each[2].values()))]
        for segment, ruleset, paths in self._progress(missing, len(missing), Msg("Folding")):
            self._take_census(segment, ruleset.id, paths)
        if wanted:
            self._tell_problems([paths["problems"] for _, _, paths in wanted])
        return [paths[name] for _, _, paths in wanted]

    def _census_parts(self, segment: str, ruleset: "Ruleset[Any]") -> dict[str, Path]:
        """They are named by the ruleset's code, since a scene can change within one revision."""
        key = digest(repr((_CENSUS_REVISION, _FOLDED, code_of(ruleset))).encode())
        return {name: self._cache.part(segment, f"{name}-{key}") for name in _FOLDED}

    def _take_census(self, segment: str, ruleset: str, paths: dict[str, Path]) -> None:
        from deadreckon.replays.sql.census import take_census

        with self._inside(segment) as database, ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=self._cache.folder)))
            games = f"FROM games WHERE rules = {duck.literal(ruleset)}"
            [(count,)] = database.execute(f"SELECT count(*) {games}").fetchall()
            database.execute(
                f"SELECT {duck.literal(ruleset)}, log,"
                " '[' || string_agg(data, ',' ORDER BY step, event) || ']'"
                f" FROM events WHERE log IN (SELECT log {games}) GROUP BY log ORDER BY log"
            )
            jobs = self._jobs if count >= _GAMES_WORTH_A_POOL else 1
            files = {name: stack.enter_context((folder / name).open("wb", 0)) for name in paths}
            for census in spread(take_census, iter(database.fetchone, None), jobs):
                for name, file in files.items():
                    file.write(getattr(census, name))
            for name, path in paths.items():
                rows = duck.json_lines(folder / name, _FOLDED[name])
                duck.write_parquet(database, f"FROM {rows}", path)

    def _tell_problems(self, files: list[Path]) -> None:
        names = {log.loaded.log: log.name for log in self._logs}
        with duck.open_duckdb(self._cache.folder) as database:
            for log, problem in database.execute(f"FROM {duck.parquet(files)}").fetchall():
                if log in names:
                    self._warn(
                        Msg(
                            "Left out of rounds, figures, goals and places: {name} does not "
                            "fold, and may need a newer version of deadreckon: {problem}.",
                            name=names[log],
                            problem=problem,
                        )
                    )

    @contextmanager
    def _inside(self, segment: str) -> Iterator["DuckDBPyConnection"]:
        """A database whose tables are the base parts of one segment."""
        with duck.open_duckdb(self._cache.folder) as database:
            for table in BASE:
                part = duck.parquet([self._cache.part(segment, table.name)])
                database.execute(f"CREATE VIEW {table.name} AS FROM {part}")
            yield database


def code_of(ruleset: "Ruleset[Any]") -> str:
    """A digest that changes with any source file of the package that defines a ruleset's state."""
    import inspect

    files = sorted(Path(inspect.getfile(ruleset.state_type)).parent.rglob("*.py"))
    stamps = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return digest(repr((ruleset.id, ruleset.revision, stamps)).encode())
