"""What is loaded, what is kept between queries, and what is left out."""

import json
import os
import shutil
import subprocess
import sys
import time

import duckdb
import pytest
from logs import POSITION, bot_log, first_event, forged, scripted

from deadreckon.events.errors import BadInput, Damage, NeedsNewer
from deadreckon.events.message import Msg
from deadreckon.events.store import MemoryStore
from deadreckon.replays.game import Game
from deadreckon.replays.sql import Tables, connect, loading, query, write_export

COUNTS = "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM steps)"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    # DuckDB would take such a name for a pattern, and for a partition.
    folder = tmp_path / "it's [a] step=1 cache"
    monkeypatch.setenv("DEADRECKON_CACHE", str(folder))
    return folder


@pytest.fixture
def logs(tmp_path):
    folder = tmp_path / "l'été [1]"
    folder.mkdir()
    for seed in "123":
        (folder / f"{seed}.jsonl").write_bytes(bot_log(seed))
    return folder


def lines_in(*paths):
    return sum(len(path.read_bytes().splitlines()) for path in paths)


def look(*sources):
    """How many logs were read, how many games and steps there are, and the warnings."""
    with Tables(sources, strict=False) as tables:
        return tables.fresh, *tables.run(COUNTS).rows[0], [*map(str, tables.warnings)]


def test_only_what_is_new_is_loaded(logs):
    steps = lines_in(*logs.iterdir())
    assert look(logs / "1.jsonl") == (1, 1, lines_in(logs / "1.jsonl"), [])
    assert look(logs) == (2, 3, steps, [])
    assert look(logs) == (0, 3, steps, [])
    assert look(logs / "3.jsonl") == (0, 1, lines_in(logs / "3.jsonl"), [])


def test_each_bar_of_progress_has_a_label_that_can_be_translated(logs):
    labels = []

    def progress(items, length, label):
        labels.append(label)
        return items

    with Tables(logs, progress=progress) as tables:
        tables.run("FROM rolls, figures LIMIT 1")
    assert [type(each) for each in labels] == [Msg] * 3


def test_a_log_that_grew_or_vanished_is_noticed(logs):
    _, _, steps, _ = look(logs)
    query("FROM rolls, rounds, deeds LIMIT 0", logs)
    Game.open(logs / "1.jsonl").at(0).undo("from the top", override=True)
    left = 2 + lines_in(logs / "2.jsonl", logs / "3.jsonl")
    assert left < steps
    assert look(logs) == (1, 3, left, [])
    (logs / "2.jsonl").unlink()
    assert look(logs) == (0, 2, 2 + lines_in(logs / "3.jsonl"), [])
    assert query("SELECT count(DISTINCT game) FROM rolls", logs).rows == [(1,)]


def test_an_edit_that_keeps_the_size_and_the_time_is_noticed(logs):
    look(logs)
    path = logs / "2.jsonl"
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(b'"step":2,"by":"', b'"step":2,"By":"'))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    for _ in range(2):
        _, games, _, [warning] = look(logs)
        assert games == 2
        assert f"Left out: {path}: line 3 (step 2) is damaged" in warning
    with pytest.raises(Damage, match="line 3"):
        Tables(logs)
    with pytest.warns(UserWarning, match="line 3"):
        query(COUNTS, logs, strict=False)


def forgery(change):
    return lambda data: forged(data, change)


@pytest.mark.parametrize(
    ("spoil", "error", "words"),
    [
        (lambda data: b"", BadInput, "is empty"),
        (lambda data: b'{"name": "a"}\n', BadInput, "not a deadreckon log"),
        (lambda data: data[:50], Damage, "cut short"),
        (forgery(lambda s: s[0]["events"][0].update(format=99)), NeedsNewer, "newer version"),
        (forgery(lambda s: s[1].update(step=7)), Damage, "calls itself step 7"),
        (forgery(lambda s: s[1].update(input={"type": "undo", "to": 5})), Damage, "goes back"),
        (forgery(lambda s: s[1]["events"][0].pop("rule")), Damage, "line 2"),
        (forgery(lambda s: s[1]["events"][0].update(rule="a\nb")), Damage, "control character"),
        (forgery(lambda s: s[0]["events"][0].update(party=3)), Damage, "line 1"),
        (forgery(lambda s: first_event(s, "round_began")[1].update(round=2**40)), Damage, "limit"),
    ],
)
def test_a_log_that_cannot_be_read_is_named_and_left_out(logs, spoil, error, words):
    (logs / "bad.jsonl").write_bytes(spoil(bot_log("4")))
    _, games, _, [warning] = look(logs)
    assert games == 3
    assert "bad.jsonl" in warning
    assert words in warning
    for sources, strict in ((logs, True), (logs / "bad.jsonl", False)):
        with pytest.raises(error, match=words):
            Tables(sources, strict=strict)


def test_a_bad_event_that_recurs_leaves_out_each_log_that_holds_it(logs):
    select = "FROM events ORDER BY hash, event"
    sound = query(select, logs)
    bad = {"type": "song_sung", "rule": "a\nb"}
    for seed in "04":
        data = forged(bot_log(seed), lambda steps: steps[-1]["events"].append(bad))
        (logs / f"{seed}.jsonl").write_bytes(data)
    for path in logs.iterdir():
        os.utime(path, (0, 0))
    with Tables(logs, strict=False) as tables:
        assert (tables.fresh, tables.run(select)) == (3, sound)
        assert ["control character" in str(each) for each in tables.warnings] == [True, True]


def test_a_torn_line_is_skipped_and_told_every_time(logs):
    path = logs / "1.jsonl"
    steps = lines_in(path)
    path.write_bytes(path.read_bytes()[:-30])
    for _ in range(2):
        assert look(path)[2:] == (steps - 1, [f"{path}: line {steps} is torn, and is skipped."])


def test_a_log_that_went_through_windows_gives_the_same_rows(logs, tmp_path):
    clean = logs / "1.jsonl"
    saved = tmp_path / "saved.JSONL"
    saved.write_bytes(b"\xef\xbb\xbf" + clean.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    select = "FROM events ORDER BY step, event"
    assert query(select, saved) == query(select, clean)


def test_a_copy_is_the_same_game_and_one_played_on_differently_is_another(tmp_path):
    folder = tmp_path / "logs"
    game = scripted(POSITION, folder / "game.jsonl")
    shutil.copy(folder / "game.jsonl", folder / "a backup.jsonl")
    game.do("rest")
    shutil.copy(folder / "game.jsonl", folder / "copy.jsonl")
    assert look(folder)[1:] == (1, game.step + 1, [])
    Game.open(folder / "a backup.jsonl").do("discard cup")
    _, games, steps, [warning] = look(folder)
    assert (games, steps) == (2, game.step + 2)
    assert f"{game.id}~2" in warning


def test_the_base_tables_need_no_ruleset(logs):
    def rename(steps):
        steps[0]["events"][0]["ruleset"] = "o'ther"

    (logs / "1.jsonl").write_bytes(forged(bot_log("1"), rename))
    with Tables(logs, strict=False) as tables:
        select = "SELECT count(DISTINCT game) FROM {}".format
        assert [tables.run(select(name)).rows for name in ("events", "rolls")] == [[(3,)]] * 2
        assert tables.warnings == []
        assert tables.run(select("deeds")).rows == [(2,)]
        assert "is not installed" in str(tables.warnings[0])


def test_an_event_from_a_newer_version_is_kept_and_stops_only_the_fold(logs):
    def add(steps):
        steps[1]["events"].append({"type": "song_sung", "rule": "100%b song", "verses": 3})

    (logs / "1.jsonl").write_bytes(forged(bot_log("1"), add))
    with Tables(logs, strict=False) as tables:
        assert tables.run("SELECT data ->> 'verses' FROM events WHERE type = 'song_sung'").rows == [
            ("3",)
        ]
        assert tables.run("SELECT count(DISTINCT game) FROM rounds").rows == [(2,)]
        assert "1.jsonl does not fold" in str(tables.warnings[0])
    with pytest.raises(BadInput, match="does not fold"):
        query("FROM rounds", logs, strict=True)


def scribble(path):
    """In the middle, where a Parquet file still ends as one should."""
    data = path.read_bytes()
    path.write_bytes(data[:20] + bytes(len(data) // 2) + data[20 + len(data) // 2 :])


@pytest.mark.parametrize("pattern", ["*/index.sqlite", "*/*/events.parquet", "*/*/rolls-*.parquet"])
@pytest.mark.parametrize("harm", [os.unlink, scribble, lambda path: path.write_bytes(b"junk" * 99)])
def test_a_harmed_cache_loses_nothing(logs, cache, pattern, harm):
    select = "SELECT count(*), sum(face), (SELECT count(*) FROM events) FROM rolls"
    before = query(select, logs)
    [path] = cache.glob(pattern)
    harm(path)
    assert query(select, logs) == before
    assert look(logs)[0] == 0


def test_a_cache_that_cannot_be_made_is_done_without(logs, cache):
    cache.write_text("a file in the way")
    assert look(logs)[1] == 3


def test_unused_segments_are_swept_and_small_ones_merged(logs, cache, monkeypatch):
    monkeypatch.setattr(loading, "_SPARE_SEGMENTS", 2)
    for path in logs.iterdir():
        look(path)
    scraps = list(cache.glob("*/*/"))
    assert (look(logs)[0], look(logs)[0]) == (3, 0)
    for folder in cache.glob("*/*/"):
        os.utime(folder, (time.time() - 2 * 24 * 3600,) * 2)
    look(MemoryStore(bot_log("4").splitlines()))
    assert [folder.exists() for folder in scraps] == [False] * 3
    assert look(logs)[0] == 0


def test_batches_loaded_by_several_processes_give_the_same(logs, monkeypatch):
    monkeypatch.setattr(loading, "_BATCH_BYTES", 1)
    (logs / "bad.jsonl").write_bytes(bot_log("4").replace(b"jug", b"mug"))
    with Tables(logs, jobs=2, strict=False) as tables:
        assert tables.run(COUNTS).rows == [(3, lines_in(*logs.glob("?.jsonl")))]
        assert "bad.jsonl: line 1" in str(tables.warnings[0])


def test_queries_run_at_once(logs):
    select = "SELECT count(*) AS n FROM rolls JOIN rounds USING (game, round)"
    command = [sys.executable, "-m", "deadreckon.cli", "query", select, logs, "--format", "csv"]
    racing = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    outputs = {process.communicate()[0] for process in racing}
    with Tables(logs) as held:
        assert outputs == {f"n\n{held.run(select).rows[0][0]}\n"}
        assert subprocess.run(command, capture_output=True, text=True).stdout in outputs


def test_python_gets_a_connection_with_every_table(logs):
    with connect(logs) as database:
        won = database.sql("SELECT sum(won) FROM coins_won").fetchall()
        assert database.sql("SELECT sum(amount) FROM deeds").fetchall() == won != [(None,)]
        settings = dict(database.sql("SELECT name, value FROM duckdb_settings()").fetchall())
    assert settings["autoinstall_known_extensions"] == "false"
    assert "://" not in settings["custom_extension_repository"]


def test_an_export_is_never_overwritten_and_a_lost_file_is_noticed(logs, tmp_path):
    out = tmp_path / "tables [1]"
    with Tables(logs) as tables:
        write_export(tables, out)
        with pytest.raises(BadInput, match="already exists"):
            write_export(tables, out)
    assert look(out)[1:] == look(logs)[1:]
    next(out.glob("events/*/*.parquet")).unlink()
    with pytest.raises(BadInput, match="has 0 rows of events"):
        Tables(out)


def test_an_export_takes_no_column_from_the_path_that_it_lies_under(logs, tmp_path):
    out = tmp_path / "result=won" / "ruleset=other" / "tables"
    with Tables(logs) as tables:
        write_export(tables, out)
    select = "SELECT game, ruleset, result FROM games ORDER BY game"
    assert query(select, out) == query(select, logs)
    assert "won" not in {result for _, _, result in query(select, out).rows}


def test_an_empty_table_is_exported_with_its_columns(tmp_path):
    with Tables(scripted().recorder.store) as tables:
        write_export(tables, tmp_path / "out")
        columns = tables.run("FROM rolls").columns
    exported = duckdb.sql(f"FROM read_parquet('{tmp_path}/out/rolls/*/*.parquet')")
    assert (set(exported.columns), exported.fetchall()) == (set(columns), [])


@pytest.mark.parametrize("end", ["", "; COMMIT", "; ROLLBACK"])
def test_a_query_runs_in_a_transaction(logs, end):
    assert query(f"BEGIN; SELECT count(*) FROM games{end}", logs).rows == [(3,)]


def test_content_that_recurs_is_read_once_and_each_log_keeps_its_own_events(logs):
    for name, ruleset in {"x": "zna", "y": "zna", "z": "project-z"}.items():
        Game.new(ruleset, logs / f"{name}.jsonl")
    with Tables(logs) as tables:
        contents = dict(tables.run("SELECT path, content FROM games").rows)
        for path in logs.glob("*.jsonl"):
            lines = map(json.loads, path.read_bytes().splitlines())
            own = "SELECT data FROM events WHERE game = (SELECT game FROM games WHERE path = $path)"
            stored = tables.run(f"{own} ORDER BY step, event", {"path": str(path)}).rows
            assert [json.loads(each) for (each,) in stored] == [
                e for s in lines for e in s["events"]
            ]
    x, y, z = (contents[str(logs / f"{name}.jsonl")] for name in "xyz")
    assert x == y != z
