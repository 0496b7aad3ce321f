"""A library in PostgreSQL: the same lines as in a file, keyed by game and step."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool

from deadreckon.events import limits
from deadreckon.events.chain import hash_of, read_chain
from deadreckon.events.deadlines import Deadlines
from deadreckon.events.errors import BadInput, Held, StoreFailure
from deadreckon.events.library import Addition, Kept, Peek, id_of
from deadreckon.events.message import Msg
from deadreckon.events.store import exists, joined, stale

_CONNECTIONS = 12
_PATIENCE_SECONDS = 3
_CONNECT_SECONDS = 15
ANSWER_SECONDS = 8
"""How long a statement may go unanswered. One with a whole log has ten times as long."""

# A log's bytes are each step's `gap` and `line` in order, and then the game's `tail`. So a
# byte-order mark, CRLF or a torn last line comes out as it went in.
_SCHEMA = """
SELECT pg_advisory_xact_lock(hashtext('deadreckon'));
CREATE TABLE IF NOT EXISTS deadreckon_games (
    id text PRIMARY KEY,
    name text NOT NULL,
    origin text NOT NULL,
    steps integer NOT NULL,
    head text NOT NULL,
    tail bytea NOT NULL,
    torn bytea NOT NULL DEFAULT '',
    seats bytea NOT NULL,
    secret text NOT NULL,
    changed timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX IF NOT EXISTS deadreckon_games_origin ON deadreckon_games (origin);
CREATE TABLE IF NOT EXISTS deadreckon_steps (
    game text NOT NULL REFERENCES deadreckon_games ON DELETE CASCADE,
    step integer NOT NULL,
    gap bytea NOT NULL DEFAULT '\\x0a',
    line bytea NOT NULL,
    PRIMARY KEY (game, step)
);
CREATE OR REPLACE FUNCTION deadreckon_only_grows() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    -- Deleting a whole game deletes its steps from within a trigger.
    IF TG_OP = 'DELETE' AND pg_trigger_depth() > 1 THEN RETURN OLD; END IF;
    RAISE EXCEPTION 'a step of a game is never changed or removed';
END $$;
DROP TRIGGER IF EXISTS deadreckon_only_grows ON deadreckon_steps;
CREATE TRIGGER deadreckon_only_grows BEFORE UPDATE OR DELETE ON deadreckon_steps
    FOR EACH ROW EXECUTE FUNCTION deadreckon_only_grows();
DROP TRIGGER IF EXISTS deadreckon_stays_whole ON deadreckon_steps;
CREATE TRIGGER deadreckon_stays_whole BEFORE TRUNCATE ON deadreckon_steps
    EXECUTE FUNCTION deadreckon_only_grows();
"""
_IS_SET_UP = """
SELECT count(*) = 2 FROM pg_trigger
WHERE tgrelid = to_regclass('deadreckon_steps') AND tgname LIKE 'deadreckon%' AND tgenabled <> 'D'
"""

# An acknowledged step is on the disk, even where the server's default is not to wait. It is set for
# the statement's own transaction, since a pooler may give each one another session.
_DURABLY = """
set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), true)
"""

# Each write is one statement, so it lands whole or not at all.
_ADD = f"""
WITH game AS (
    INSERT INTO deadreckon_games (id, name, origin, steps, head, tail, seats, secret)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING RETURNING id, {_DURABLY}
)
INSERT INTO deadreckon_steps (game, step, gap, line)
SELECT id, n - 1, gap, line
FROM game, unnest(%b::bytea[], %b::bytea[]) WITH ORDINALITY AS each (gap, line, n)
RETURNING step
"""
_APPEND = f"""
WITH locked AS (
    SELECT id FROM deadreckon_games WHERE id = ANY(%(games)b::text[]) {{locking}}
), grown AS (
    UPDATE deadreckon_games AS kept
    SET steps = steps + count, head = last, changed = clock_timestamp(),
        torn = torn || btrim(tail, '\\x0d0a'), tail = '\\x0a'
    FROM locked JOIN unnest(
        %(games)b::text[], %(afters)b::text[], %(lasts)b::text[], %(counts)b::integer[]
    ) AS each (id, after, last, count) USING (id)
    WHERE kept.id = locked.id AND head = after
        AND (0, steps - 1) =
            (SELECT min(step), max(step) FROM deadreckon_steps WHERE game = kept.id)
    RETURNING kept.id, steps - count AS first, {_DURABLY}
)
INSERT INTO deadreckon_steps (game, step, line)
SELECT id, first + row_number() OVER (PARTITION BY id ORDER BY n) - 1, line
FROM grown JOIN unnest(%(owners)b::text[], %(lines)b::bytea[]) WITH ORDINALITY AS each (id, line, n)
    USING (id)
RETURNING game
"""
_ALONE = "FOR NO KEY UPDATE"
_TOGETHER = f"AND (SELECT set_config('lock_timeout', '100ms', true)) <> '' {_ALONE} SKIP LOCKED"
_READ = """
SELECT (SELECT string_agg(gap || line, '' ORDER BY step) FROM deadreckon_steps WHERE game = id)
    || tail, head
FROM deadreckon_games WHERE id = %s
"""
_SWAP = f"UPDATE deadreckon_games SET seats = %s WHERE id = %s AND seats = %s RETURNING {_DURABLY}"


class Database:
    """Makes its two tables, and the triggers that keep steps as they are, if they are missing.

    After a restart of the server, it reconnects.
    """

    def __init__(self, address: str) -> None:
        try:
            parts = conninfo_to_dict(address)
        except psycopg.Error:
            raise BadInput(Msg("Write the database as postgresql://USER@HOST:PORT/NAME.")) from None
        self.name = f"the database {parts.get('dbname', '')}".strip()
        settings: dict[str, Any] = {
            "autocommit": True,
            "connect_timeout": _CONNECT_SECONDS,
            "client_encoding": "utf8",
            "prepare_threshold": None,
        }
        self._deadlines = Deadlines()
        try:
            with (
                psycopg.connect(address, **settings) as connection,
                self._deadlines.within(_CONNECT_SECONDS, connection.fileno()),
            ):
                if connection.execute(_IS_SET_UP).fetchone() != (True,):
                    connection.execute(_SCHEMA)
        except psycopg.Error as error:
            cause = str(error).strip().splitlines()[0]
            raise StoreFailure(
                Msg("{name} cannot be used: {cause}", name=self.name.capitalize(), cause=cause)
            ) from None
        self._pool = ConnectionPool(
            address,
            kwargs=settings,
            configure=self._prepare_if_direct,
            min_size=2,
            max_size=_CONNECTIONS,
            timeout=_PATIENCE_SECONDS,
            # Start afresh rather than back off for minutes, so that play goes on soon.
            reconnect_timeout=2,
            open=True,
        )
        try:
            self._pool.wait(2 * _CONNECT_SECONDS)
        except psycopg.Error:
            raise StoreFailure(
                Msg("{name} takes no more connections.", name=self.name.capitalize())
            ) from None

    def add(self, kept: Kept) -> None:
        game = id_of(kept.name)
        chain = read_chain(kept.log, kept.name)
        if not chain.lines:
            raise BadInput(Msg("{kept} holds no sound step.", kept=kept.name))
        gaps, end = [], 0
        for line in chain.lines:
            start = kept.log.index(line, end)
            gaps.append(kept.log[end:start])
            end = start + len(line)
        head = "damaged" if chain.damage else chain.head
        row = (game, kept.name, hash_of(chain.lines[0]), len(gaps), head, kept.log[end:])
        if not self.write(_ADD, (*row, kept.seats, kept.secret, gaps, chain.lines), long=True):
            raise exists(f"Game {game}")

    def log(self, game: str) -> "DatabaseStore":
        return DatabaseStore(self, game)

    def file_name(self, game: str) -> str:
        rows = self.read("SELECT name FROM deadreckon_games WHERE id = %s", game)
        return str(rows[0][0]) if rows else f"{game}.jsonl"

    def peek(self, games: Iterable[str]) -> dict[str, Peek]:
        query = "SELECT id, head, seats FROM deadreckon_games WHERE id = ANY(%s)"
        return {game: Peek(head, seats) for game, head, seats in self.read(query, list(games))}

    def lines_after(self, game: str, step: int) -> list[bytes]:
        query = "SELECT line FROM deadreckon_steps WHERE game = %s AND step > %s ORDER BY step"
        return [line for (line,) in self.read(query, game, step)]

    def append_together(self, additions: Sequence[Addition], *, wait: bool = False) -> list[bool]:
        """Without `wait`, a game that another writer has locked is passed over."""
        by_game = {each.store.name: each for each in reversed(additions)}
        taken = by_game.values()
        values = {
            "games": [*by_game],
            "afters": [each.after for each in taken],
            "lasts": [hash_of(each.lines[-1]) for each in taken],
            "counts": [len(each.lines) for each in taken],
            "owners": [each.store.name for each in taken for _ in each.lines],
            "lines": [line for each in taken for line in each.lines],
        }
        try:
            rows = self.write(_APPEND.format(locking=_ALONE if wait else _TOGETHER), values)
        except _Blocked:
            if wait:
                raise
            rows = []  # One game's step is being inserted elsewhere, so each goes alone.
        stored = {game: by_game[game] for (game,) in rows}
        for each in stored.values():
            assert isinstance(each.store, DatabaseStore)
            each.store.stamp = hash_of(each.lines[-1])
        return [stored.get(each.store.name) is each for each in additions]

    def swap_seats(self, game: str, before: bytes, after: bytes) -> bool:
        return bool(self.write(_SWAP, (after, game, before)))

    def games(self) -> list[str]:
        query = "SELECT id FROM deadreckon_games ORDER BY changed DESC, id"
        return [game for (game,) in self.read(query)]

    def kin(self, origin: str) -> list[str]:
        query = "SELECT id FROM deadreckon_games WHERE origin = %s ORDER BY id"
        return [each for (each,) in self.read(query, origin)]

    def check(self) -> None:
        self.read("SELECT 1")

    def close(self) -> None:
        self._pool.close()

    def read(self, query: str, *values: object, long: bool = False) -> list[tuple[Any, ...]]:
        """The rows of a query. It is tried twice, since a connection may have died unseen."""
        try:
            with self._connection(long) as connection:
                return connection.execute(query, values, binary=True).fetchall()
        except _Disconnected:
            with self._connection(long) as connection:
                return connection.execute(query, values, binary=True).fetchall()

    def write(
        self, query: str, values: Sequence[object] | dict[str, object], *, long: bool = False
    ) -> list[tuple[Any, ...]]:
        """A row for each that the statement changed. It is committed when this returns."""
        with self._connection(long) as connection:
            return connection.execute(query, values).fetchall()

    def _prepare_if_direct(self, connection: psycopg.Connection[Any]) -> None:
        """Planning is most of a write's cost, but a pooler need not keep a prepared statement.

        A pooler makes up the process id that it gives a client.
        """
        with self._deadlines.within(_CONNECT_SECONDS, connection.fileno()):
            session = connection.execute("SELECT pg_backend_pid()").fetchone()
        if session == (connection.info.backend_pid,):
            connection.prepare_threshold = 1

    @contextmanager
    def _connection(self, long: bool) -> Iterator[psycopg.Connection[Any]]:
        """A late statement is cancelled, or it would go on waiting, and land later."""
        connection, times = None, 10 if long else 1
        try:
            with self._pool.connection() as connection:
                alarm = limits.LOCK_SECONDS * times, partial(_cancel, connection)
                with self._deadlines.within(ANSWER_SECONDS * times, connection.fileno(), alarm):
                    yield connection
        except psycopg.errors.QueryCanceled:
            raise Held(Msg("The database")) from None
        except psycopg.errors.LockNotAvailable:
            raise _Blocked(Msg("The database")) from None
        except psycopg.Error as error:
            if connection is not None and connection.closed:
                self._pool.drain()  # The others are as likely to be dead, or silent.
                raise _Disconnected(Msg("The connection to the database was lost.")) from None
            cause = error.diag.message_primary or Msg("it does not answer")
            raise StoreFailure(Msg("The database cannot be used: {cause}.", cause=cause)) from None


def _cancel(connection: psycopg.Connection[Any]) -> None:
    with suppress(psycopg.Error):
        connection.cancel_safe(timeout=_PATIENCE_SECONDS)


class _Blocked(Held):
    """A statement met a lock that it was not to wait for."""


class _Disconnected(StoreFailure):
    """A write that ends this way may have landed. Its idempotency key tells."""


class DatabaseStore:
    """One log in the database. Its `name` is its game's id."""

    def __init__(self, database: Database, game: str) -> None:
        self.name = game
        self._database = database
        self.stamp = ""
        self._secret = ""

    def read(self) -> bytes:
        rows = self._database.read(_READ, self.name, long=True)
        if not rows:
            raise BadInput(Msg("{name} does not exist.", name=self.name))
        data, self.stamp = rows[0]
        return bytes(data or b"")

    def create(self, lines: Sequence[bytes], secret: str = "") -> None:
        self._database.add(Kept(f"{self.name}.jsonl", joined(lines), secret=secret))

    def append(self, lines: Sequence[bytes], after: str) -> None:
        [is_stored] = self._database.append_together([Addition(self, lines, after)], wait=True)
        if not is_stored:
            now = read_chain(self._database.log(self.name).read(), self.name)
            raise now.damage or stale(self.name)

    def secret(self) -> str:
        if not self._secret:
            query = "SELECT secret FROM deadreckon_games WHERE id = %s"
            self._secret = "".join(each for (each,) in self._database.read(query, self.name))
        return self._secret
