"""The service as its operator meets it: other databases, a silent network, and stopping it."""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psycopg
import pytest
from logs import scripted
from servers import Server, free_port, wait_until

from deadreckon.events import postgres as store
from deadreckon.events.errors import StoreFailure
from deadreckon.replays.api import Game, SetUp
from deadreckon.service import settings
from deadreckon.service.stores import open_library


def test_health_answers_a_head_request(server):
    assert server.http.head(f"{server.base}/healthz").status_code == 200


def test_no_worker_runs_a_file_that_lies_in_the_current_folder(cli):
    Path("signal.py").write_text("open('ran', 'w')")
    with Server("games") as server:
        assert server.create().post("referee", "/audit")["ok"]
    assert not Path("ran").exists()


def test_one_seats_marks_cannot_stop_the_game(game):
    def mark(number):
        order = {"name": f"m{number}", "reason": "x" * 2000}
        return game.ask("Bob", "POST", "/marks", json=order).status_code

    assert 413 in map(mark, range(settings.NOTE_BYTES // 2000 + 2))
    game.do("Ann", "rest")
    game.do("Bob", "rest")


def test_a_log_that_has_grown_is_uploaded_again_and_keeps_its_links(cli, server):
    game = Game.new("tavern", "g.jsonl", SetUp(seed="1"))
    hosted = server.upload(Path("g.jsonl").read_bytes())
    game.do("rest")
    assert "1 more step" in cli("upload", "g.jsonl", server.link).output
    assert hosted.get("Bob")["receipt"] == game.receipt
    hosted.do("Bob", "rest")
    game.mark("elsewhere")
    assert "with other steps" in cli("upload", "g.jsonl", server.link, status=2).output


SLOW = """
import sys, time, pathlib
if "anyio.to_process" in sys.orig_argv:
    pathlib.Path({begun!r}).touch()
    time.sleep(2)
else:
    from deadreckon.service import server
    server._GRACE_SECONDS = 0.1
"""


def test_sigterm_lets_a_heavy_request_finish_past_the_usual_grace(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(SLOW.format(begun=str(tmp_path / "begun")))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with Server(tmp_path / "games") as server, ThreadPoolExecutor() as thread:
        audit = thread.submit(server.create().post, "referee", "/audit")
        wait_until((tmp_path / "begun").exists, "the audit has begun")
        server.process.send_signal(signal.SIGTERM)
        assert audit.result()["ok"]


def begun_request(server, game):
    """A connection on which the service is waiting for the rest of a move."""
    connection = socket.create_connection(("127.0.0.1", server.port))
    connection.sendall(
        f"POST /api/v1/games/{game.id}/moves HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        "Expect: 100-continue\r\nContent-Length: 50\r\n\r\n".encode()
    )
    assert b"100 Continue" in connection.recv(999)
    return connection


def test_a_request_that_sigterm_cuts_off_is_told_to_come_again(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(SLOW.format(begun=""))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with Server(tmp_path / "games") as server, begun_request(server, server.create()) as request:
        assert server.stop() == 0
        assert request.recv(999).startswith(b"HTTP/1.1 503")


def test_a_client_that_leaves_in_mid_request_is_no_bug(tmp_path):
    log = tmp_path / "log"
    with log.open("w") as errors, Server(tmp_path / "games", errors=errors) as server:
        begun_request(server, server.create()).close()
        with socket.create_connection(("127.0.0.1", server.port)) as stray:
            stray.sendall(b"no request\r\n\r\n")
            stray.recv(999)
        wait_until(lambda: "/moves" in log.read_text(), "the request is logged")
    assert "warning" in [json.loads(line)["level"] for line in log.read_text().splitlines()]
    assert ('"status":400' in log.read_text(), "bug" in log.read_text()) == (True, False)


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_in_another_encoding_is_served(postgres, encoding):
    address = f"postgresql://club@127.0.0.1:{postgres.port}"
    with psycopg.connect(f"{address}/postgres", autocommit=True) as admin:
        admin.execute(
            f"CREATE DATABASE {encoding}_db ENCODING {encoding} LOCALE 'C' TEMPLATE template0"
        )
    with Server(f"{address}/{encoding.lower()}_db") as server:
        game = server.create(party=["Zoé", "Łukasz"]).seated()
        assert game.do("Zoé", "rest")["step"] == 3


@contextmanager
def relay(port, passing):
    """A port that leads to another, for as long as `passing` is set."""

    def carry(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                passing.wait()
                target.sendall(data)

    def accept():
        with suppress(OSError):
            while True:
                ends = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=carry, args=pair, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1]


def test_a_connection_that_goes_silent_fails_and_recovers(postgres, monkeypatch):
    (passing := threading.Event()).set()
    with relay(postgres.port, passing) as port:
        address = postgres.database().replace(f":{postgres.port}/", f":{port}/")
        with closing(open_library(address)) as library:
            with monkeypatch.context() as patch:
                patch.setattr(store, "ANSWER_SECONDS", 0.5)
                passing.clear()
                with pytest.raises(StoreFailure):
                    library.check()
            passing.set()
            wait_until(lambda: answers(library.check), "it has reconnected")


def answers(ask):
    with suppress(StoreFailure, OSError):
        ask()
        return True


@pytest.fixture
def pooler(postgres):
    """PgBouncer in transaction mode, before a database whose default is not to sync."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PgBouncer is not installed")
    with psycopg.connect(postgres.database(), autocommit=True) as admin:
        admin.execute("DROP DATABASE IF EXISTS pooled WITH (FORCE)")
        admin.execute("CREATE DATABASE pooled")
        admin.execute("ALTER DATABASE pooled SET synchronous_commit = off")
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        Path(folder, "pool.ini").write_text(
            f"[databases]\npooled = host=127.0.0.1 port={postgres.port} user=club\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
        )
        user = "postgres" if os.geteuid() == 0 else None
        with subprocess.Popen([program, "-q", "pool.ini"], cwd=folder, user=user) as process:
            wait_until(
                lambda: answers(lambda: socket.create_connection(("127.0.0.1", port)).close()),
                "it listens",
            )
            yield f"postgresql://club@127.0.0.1:{port}/pooled"
            process.kill()


def test_behind_a_pooler_every_step_lands_and_waits_for_the_disk(pooler):
    with closing(open_library(pooler)) as library:
        with psycopg.connect(pooler, autocommit=True) as database:
            database.execute(
                "CREATE FUNCTION durable() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
                "ASSERT current_setting('synchronous_commit') = 'on'; RETURN NULL; END $$;"
                "CREATE CONSTRAINT TRIGGER durable AFTER INSERT OR UPDATE ON deadreckon_games "
                "INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION durable()"
            )

        def play(number):
            game = Game.of(scripted().history, library.log(f"{number:016x}"))
            for mark in range(20):
                game.mark(f"m{mark}")
            assert library.swap_seats(f"{number:016x}", b"", b"seats")
            return Game.open(library.log(f"{number:016x}")).step

        with ThreadPoolExecutor(6) as threads:
            assert list(threads.map(play, range(6))) == [21] * 6


def test_statements_are_prepared_only_where_there_is_no_pooler(postgres, pooler):
    def prepared(address):
        with closing(open_library(address)) as library:
            for _ in range(20):
                library.check()
            return library.read("SELECT count(*) > 0 FROM pg_prepared_statements")

    assert (prepared(postgres.database()), prepared(pooler)) == ([(True,)], [(False,)])
