"""One suite for both stores, and the migration between them."""

import json
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from pathlib import Path

import psycopg
import pytest
from logs import bot_log

from deadreckon.core.engine.setup import SetUp
from deadreckon.events.chain import hash_of, read_chain, seal
from deadreckon.events.errors import BadInput, Damage, Held, Stale, StoreFailure
from deadreckon.events.library import Addition, Kept, Peek, id_of
from deadreckon.events.store import joined
from deadreckon.replays.game import Game
from deadreckon.service.stores import open_library

pytestmark = pytest.mark.xdist_group("service")

ID = "0123456789abcdef"
LOG = bot_log()
LINES = LOG.splitlines()
AS_SAVED = {
    "clean": LOG,
    "through Windows": b"\xef\xbb\xbf" + LOG.replace(b"\n", b"\r\n"),
    "no last line end": LOG[:-1],
    "blank lines after": LOG + b"\n\n",
    "torn": LOG + b'{"step":99,"by":"A\x00\xff',
    "damaged": LOG.replace(LINES[2], LINES[2].replace(b"step", b"stop")),
}


@pytest.fixture
def library(store):
    with closing(open_library(store)) as opened:
        yield opened


def test_lines_come_back_as_they_were_written(library):
    log = library.log(ID)
    log.create(LINES[:2])
    log.append(LINES[2:], hash_of(LINES[1]))
    assert library.log(ID).read() == LOG
    assert library.peek([ID, "f" * 16]) == {ID: Peek(log.stamp, b"")}
    assert library.lines_after(ID, 1) in (None, LINES[2:])


def test_a_game_is_never_overwritten(library):
    library.add(Kept(f"{ID}.jsonl", LOG, b"seats", "secret"))
    for attempt in (
        lambda: library.add(Kept(f"{ID}.jsonl", bot_log("2"), b"other", "other")),
        lambda: library.log(ID).create(LINES[:1]),
        lambda: library.log(ID).create(LINES[:1], "other"),
    ):
        with pytest.raises(BadInput, match="already exists"):
            attempt()
    log = library.log(ID)
    assert (log.read(), log.secret(), library.peek([ID])[ID].seats) == (LOG, "secret", b"seats")


def test_a_game_that_is_not_there_cannot_be_read(library):
    with pytest.raises(BadInput, match="does not exist"):
        library.log(ID).read()


def test_a_writer_who_is_behind_writes_nothing(library):
    library.log(ID).create(LINES[:3])
    with pytest.raises(Stale):
        library.log(ID).append(LINES[2:], hash_of(LINES[1]))
    assert library.log(ID).read() == joined(LINES[:3])


def test_of_racing_writers_one_wins_each_step(library):
    library.log(ID).create(LINES[:1])

    def write(writer):
        won = []
        for _ in range(15):
            head = read_chain(library.log(ID).read()).head
            with suppress(Stale):
                library.log(ID).append([line := seal(b'{"by":%d}' % writer, head)], head)
                won.append(line)
        return won

    with ThreadPoolExecutor(4) as pool:
        won = [line for each in pool.map(write, range(4)) for line in each]
    assert len(won) >= 15
    assert sorted(read_chain(library.log(ID).read()).lines[1:]) == sorted(won)


@pytest.fixture
def database(postgres):
    """A library with the games a to d at step 1, and its address."""
    address = postgres.database()
    with closing(open_library(address)) as opened:
        for letter in "abcd":
            opened.log(letter * 16).create(LINES[:2])
        yield opened, address


def test_a_database_takes_at_once_what_follows_each_games_last_step(database):
    library, _ = database
    a, b, c, d = (library.log(letter * 16) for letter in "abcd")
    head, rival = hash_of(LINES[1]), seal(b'{"rival":1}', hash_of(LINES[1]))
    additions = [
        Addition(c, LINES[2:], head),
        Addition(a, LINES[2:3], head),
        Addition(library.log("a" * 16), [rival], head),
        Addition(b, LINES[1:], hash_of(LINES[0])),
        Addition(library.log("f" * 16), LINES[2:], head),
        Addition(d, [rival], head),
    ]
    assert library.append_together(additions) == [True, True, False, False, False, True]
    assert (a.stamp, b.stamp, d.stamp) == (hash_of(LINES[2]), "", hash_of(rival))
    kept = [LINES[:3], LINES[:2], LINES, [*LINES[:2], rival]]
    assert [log.read() for log in (a, b, c, d)] == [*map(joined, kept)]


def test_a_game_that_another_writer_holds_is_passed_over_and_waited_for_alone(database):
    library, address = database
    held, free = (Addition(library.log(x * 16), LINES[2:], hash_of(LINES[1])) for x in "ab")
    with ThreadPoolExecutor(1) as pool, psycopg.connect(address) as other:
        other.execute("UPDATE deadreckon_games SET seats = 'new' WHERE id = %s", ["a" * 16])
        assert library.append_together([held, free]) == [False, True]
        alone = pool.submit(held.store.append, held.lines, held.after)
        assert not wait([alone], 0.1).done
    alone.result()
    assert held.store.read() == free.store.read() == LOG


@pytest.mark.parametrize(
    "holding",
    [
        "UPDATE deadreckon_games SET name = 'x' WHERE id = repeat('a', 16)",
        "INSERT INTO deadreckon_steps (game, step, line) VALUES (repeat('a', 16), 2, 'x')",
        "LOCK TABLE deadreckon_steps IN SHARE MODE",
    ],
)
def test_a_write_that_waits_too_long_fails_alone_and_never_lands(database, monkeypatch, holding):
    library, address = database
    monkeypatch.setattr("deadreckon.events.limits.LOCK_SECONDS", 0.5)
    held, free = (Addition(library.log(x * 16), LINES[2:], hash_of(LINES[1])) for x in "ab")
    with ThreadPoolExecutor(2) as pool, psycopg.connect(address) as other:
        other.execute(holding)
        if "TABLE" not in holding and not library.append_together([held, free])[1]:
            free.store.append(free.lines, free.after)
        for each in [pool.submit(held.store.append, held.lines, held.after) for _ in range(2)]:
            assert isinstance(each.exception(), Held)
        assert other.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone() == (0,)
        other.rollback()
    assert held.store.read() == joined(LINES[:2])
    assert "TABLE" in holding or free.store.read() == LOG


@pytest.mark.parametrize("how", AS_SAVED)
def test_a_log_is_kept_as_it_was_saved_and_goes_on_unless_damaged(library, how):
    library.add(Kept(f"{ID}.jsonl", AS_SAVED[how]))
    log = library.log(ID)
    assert log.read() == AS_SAVED[how]
    head = read_chain(log.read()).head
    line = seal(b'{"next":1}', head)
    if how == "damaged":
        with pytest.raises(Damage, match="line 3"):
            log.append([line], head)
    else:
        log.append([line], head)
        chain = read_chain(log.read())
        assert (chain.lines, chain.torn, chain.damage) == ([*LINES, line], b"", None)


def test_seats_change_only_from_what_the_writer_saw(library):
    library.add(Kept(f"{ID}.jsonl", LOG))
    assert library.swap_seats(ID, b"", b"one")
    assert not library.swap_seats(ID, b"", b"two")
    assert library.peek([ID])[ID].seats == b"one"


def test_a_sealed_game_is_played_from_its_kept_secret(library):
    Game.new("tavern", library.log(ID), SetUp(dice="sealed"))
    game = Game.open(library.log(ID))
    game.autoplay({"*": "greedy"})
    assert game.steps()[-1].events[-1].preimage == library.log(ID).secret()


def test_kin_share_a_first_step_and_any_file_name_has_an_id(library):
    library.add(Kept("Friday's game.jsonl", LOG))
    library.add(Kept(f"{ID}.jsonl", joined(LINES[:2])))
    library.add(Kept("other.jsonl", bot_log("2")))
    friday = id_of("Friday's game.jsonl")
    assert library.kin(hash_of(LINES[0])) == sorted([ID, friday])
    assert library.file_name(friday) == "Friday's game.jsonl"
    assert len(library.games()) == 3


def test_a_folder_takes_no_path_for_a_name_or_an_id(tmp_path):
    library = open_library(str(tmp_path / "games"))
    for attempt in (lambda: library.add(Kept("../out.jsonl", LOG)), lambda: library.log("../out")):
        with pytest.raises(BadInput):
            attempt()
    assert [path.name for path in tmp_path.rglob("*")] == ["games"]


def test_a_database_that_cannot_be_used_is_named_without_its_password(postgres):
    with pytest.raises(StoreFailure, match="missing") as raised:
        open_library(f"postgresql://club:hunter2@127.0.0.1:{postgres.port}/missing")
    assert "hunter2" not in str(raised.value)


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_games_go_to_a_database_and_back_byte_for_byte(cli, postgres):
    cli("new", "tavern", "here/sealed.jsonl", "--dice", "sealed")
    Path("here/sealed.jsonl.seats").write_bytes(b'{"tokens":{"Ann":"00"}}')
    for how, log in AS_SAVED.items():
        Path("here", f"{how}.jsonl").write_bytes(log)
    database = postgres.database()
    assert "7 games in here, 7 copied." in cli("migrate", "here", database).output
    cli("migrate", database, "back")
    assert files_in("back") == files_in("here")
    assert "sealed.jsonl.secret" in files_in("back")


def test_a_second_migration_adds_what_is_new_and_overwrites_nothing(cli, store):
    for name in ("grows", "forks", "stays"):
        cli("new", "tavern", f"here/{name}.jsonl")
    cli("migrate", "here", store)
    cli("do", "here/grows.jsonl", "rest")
    cli("mark", "here/forks.jsonl", "here")
    Path("here/notes.jsonl").write_text("no log")
    with closing(open_library(store)) as library:
        Game.open(library.log(id_of("forks.jsonl"))).mark("there")
        found = json.loads(cli("migrate", "here", store, "--json", status=1).stdout)
        assert b"there" in library.log(id_of("forks.jsonl")).read()
    assert {each["name"]: each["result"] for each in found} == {
        "grows.jsonl": "updated",
        "forks.jsonl": "failed",
        "stays.jsonl": "unchanged",
        "notes.jsonl": "failed",
    }
    assert "does not exist" in cli("migrate", "typo", store, status=2).output
