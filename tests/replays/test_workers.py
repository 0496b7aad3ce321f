"""`simulate`, `audit` and `fuzz` on local processes and on a Dask cluster of our own."""

import gc
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from distributed import Client
from logs import first_event, forged

from deadreckon.core.engine.setup import SetUp
from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.replays import cluster as dask
from deadreckon.replays import workers
from deadreckon.replays.simulate import simulate

pytestmark = pytest.mark.xdist_group("spreading")

SETUP = SetUp(scenario="long", seed="1")


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.jsonl")}


def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler's address and its two workers, each a process with a folder of its own."""
    with ExitStack() as stack:

        def start(module, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.{module}", *arguments]
            process = subprocess.Popen(
                [*command, "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"],
                cwd=tmp_path_factory.mktemp(module),
                stderr=subprocess.DEVNULL,
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        file = tmp_path_factory.mktemp("cluster") / "scheduler.json"
        start("dask_scheduler", "--port=0", f"--scheduler-file={file}")
        until(lambda: file.exists() and file.read_text().strip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        pair = [start("dask_worker", address, "--nthreads=1", "--no-nanny") for _ in range(2)]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=90)
        yield address, pair
    gc.collect()  # Dask's finalizers format tracebacks, which breaks a later test's `ast.parse`.


def test_a_cluster_that_loses_a_worker_gives_the_same_logs(cluster, tmp_path, monkeypatch):
    address, (victim, _) = cluster
    monkeypatch.chdir(tmp_path)
    local = list(simulate("tavern", "local", SETUP, 40, jobs=2))
    remote = []
    with Client(address, set_as_default=False) as client:
        pids = client.run(os.getpid)
        [doomed] = [worker for worker, pid in pids.items() if pid == victim.pid]
        for game in simulate("tavern", "remote", SETUP, 40, scheduler=address):
            remote.append(game)
            if len(remote) >= 10 and victim.poll() is None and _holds_work(client, doomed):
                victim.kill()
                victim.wait()
    assert victim.poll() == -signal.SIGKILL
    assert len(contents("local")) == 40
    assert contents("remote") == contents("local")
    assert [game.winners for game in remote] == [game.winners for game in local]


def _holds_work(client, worker):
    return client.processing([worker])[worker] or client.has_what([worker])[worker]


def test_the_commands_say_the_same_on_a_cluster(cluster, cli):
    def both(*words, status=0):
        here = cli(*words, "--json", "--jobs", 1, status=status).stdout
        assert cli(*words, "--json", "--scheduler", cluster[0], status=status).stdout == here

    cli("simulate", "tavern", "--out", "games", "--games", 5, "--scheduler", cluster[0])
    log = min(Path("games").iterdir())
    both("whatif", f"{log}@0", "rest", "rest", "--games", 10, "--seed", 1)
    both("review", log, "--rollouts", 30, "--seed", 1)
    log.write_bytes(
        forged(log.read_bytes(), lambda s: first_event(s, "coins_won")[1].update(won=9))
    )
    both("audit", "games", status=1)
    both("fuzz", "tavern", "--games", 4, "--seed", 1)


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(dask, "SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(BadInput, match=f"No Dask scheduler answers at {address}"):
            list(simulate("tavern", tmp_path, SETUP, scheduler=address))


def test_without_dask_the_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match="pip install distributed"):
        list(simulate("tavern", tmp_path, SETUP, scheduler="unused"))


def test_a_local_worker_that_dies_is_a_plain_error():
    with pytest.raises(DeadreckonError, match="was killed"):
        list(workers.spread(os._exit, [1, 1], jobs=2))


def test_a_worker_never_collects_what_its_parent_dropped():
    """DuckDB's connection would wait there for threads that only the parent has, and crash."""
    program = """
import gc, operator, os
from deadreckon.replays.workers import spread

class Connection:
    def __del__(self):
        print("closed here" if os.getpid() == parent else "closed in a worker", flush=True)

parent, dropped = os.getpid(), Connection()
dropped.cycle = dropped
gc.collect()
del dropped
list(spread(gc.collect, [2] * 8, jobs=2))
assert gc.isenabled() and all(spread(operator.call, [gc.isenabled] * 8, jobs=2))
gc.collect()
"""
    ran = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert (ran.stdout, ran.stderr) == ("closed here\n", "")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_goes_on_where_it_stopped(cli, stop):
    words = ["simulate", "tavern", "--scenario", "long", "--out", "games", "--jobs", "2"]
    process = psutil.Popen(
        [sys.executable, "-m", "deadreckon.cli", *words, "--games", "100000"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    try:
        until(lambda: len(contents("games")) >= 3)
        children = process.children()
        process.send_signal(stop)
        # The pipe closes only when the workers have gone too.
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    finally:
        if process.poll() is None:
            process.kill()
    assert children
    done = {path: path.stat().st_ino for path in Path("games").glob("*.jsonl")}
    seed = json.loads(min(done).read_bytes().splitlines()[0])["events"][0]["seed"].rpartition("-")[
        0
    ]
    games = len(done) + 3
    assert seed in cli(*words, "--games", games).stdout
    assert {path: path.stat().st_ino for path in done} == done
    list(simulate("tavern", "whole", SetUp(scenario="long", seed=seed), games))
    assert contents("games") == contents("whole")


def test_a_finished_run_with_no_seed_is_not_taken_up_again(cli):
    for _ in range(2):
        cli("simulate", "tavern", "--out", "games", "--games", 2, "--jobs", 1)
    assert len(list(Path("games").iterdir())) == 4


def test_a_worker_with_other_code_plays_no_game(cluster, tmp_path, monkeypatch):
    ours = dask.fingerprints() | {"deadreckon.core": "another"}
    monkeypatch.setattr(dask, "fingerprints", lambda: ours)
    with pytest.raises(BadInput, match="other code or content"):
        list(simulate("tavern", tmp_path, SETUP, scheduler=cluster[0]))
    assert contents(tmp_path) == {}


def test_a_cluster_with_another_python_is_refused(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(dask, "sys", SimpleNamespace(version_info=(3, 99)))
    with pytest.raises(BadInput, match=r"and this is 3\.99"):
        list(simulate("tavern", tmp_path, SETUP, scheduler=cluster[0]))


def test_the_death_of_the_last_worker_ends_the_run(cluster, tmp_path, monkeypatch):
    """It leaves the cluster with no worker, so it comes last."""
    games = simulate("tavern", tmp_path, SETUP, 1000, scheduler=cluster[0])
    next(games)
    monkeypatch.setattr(dask, "SECONDS_TO_CONNECT", 0.5)
    for worker in cluster[1]:
        worker.kill()
    with pytest.raises(DeadreckonError, match="no worker left"):
        list(games)
