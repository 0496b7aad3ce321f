"""Spreading independent tasks over local processes, or over a Dask cluster."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from deadreckon.core.engine.collector import no_collection
from deadreckon.events.message import Msg
from deadreckon.replays.tasks import WorkersLost, in_order

T = TypeVar("T")
R = TypeVar("R")

SAFE_PATH = {"PYTHONSAFEPATH": "1"}
"""Without this, a Python that is started for us would run a `signal.py` in the current folder."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(
    work: Callable[[T], R], tasks: Iterable[T], jobs: int = 1, scheduler: str = ""
) -> Iterator[R]:
    """The result of each task, in the tasks' order. Only a few are in memory at a time.

    With more than one job, `work`, the tasks and the results must pickle. With the address of a
    Dask `scheduler`, its workers take the place of the jobs: they share no disk with the caller,
    and the task of a worker that dies is run again, so `work` must neither read nor write files.
    """
    if scheduler:
        from deadreckon.replays.cluster import on_cluster

        return on_cluster(work, tasks, scheduler)
    return _on_processes(work, tasks, jobs) if jobs > 1 else map(work, tasks)


def _on_processes(work: Callable[[T], R], tasks: Iterable[T], jobs: int) -> Iterator[R]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    if sys.platform == "win32":
        jobs = min(jobs, 61)  # It can wait on no more.
    with _safe_path():
        pool = ProcessPoolExecutor(jobs, initializer=_follow_the_parent)

    def submit(task: T) -> Callable[[], R]:
        with _safe_path(), no_collection():  # A worker may start now.
            return pool.submit(work, task).result

    try:
        yield from in_order(submit, tasks, lambda: jobs)
    except BrokenExecutor:
        raise WorkersLost(Msg("A worker process was killed. What was finished is kept.")) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _safe_path() -> Iterator[None]:
    """For a moment only, since a user's own command may need its folder on the path."""
    added = {name: value for name, value in SAFE_PATH.items() if not os.environ.get(name)}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            del os.environ[name]


def _follow_the_parent() -> None:
    """Leave Ctrl-C and its own objects to the parent, and do not outlive one that is killed.

    A forked worker must never collect its parent's garbage: a DuckDB connection, for one, would
    wait for threads that only the parent has, and crash.
    """
    from multiprocessing import parent_process
    from threading import Thread

    def leave() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    gc.freeze()
    gc.enable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=leave, daemon=True).start()
