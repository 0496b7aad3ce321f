"""What the file store leaves beside a log, and what other systems ask of it."""

import errno
import fcntl
import os
import stat
import sys
import threading

import pytest
from logs import bot_log

from deadreckon.events import disk
from deadreckon.events.chain import hash_of
from deadreckon.events.errors import Damage, Held, StoreFailure
from deadreckon.events.files import FileStore, is_log
from deadreckon.events.folder import Folder
from deadreckon.events.library import Kept
from deadreckon.replays.api import Game, SetUp

ID = "0123456789abcdef"
SEALED = SetUp(dice="sealed")


def test_nothing_is_added_to_a_log_that_was_edited_since_it_was_read(tmp_path):
    game = Game.new("tavern", path := tmp_path / "g.jsonl", SetUp(seed="1"))
    game.do("rest")
    edited = path.read_bytes().replace(b'"seed":"1"', b'"seed":"2"')
    path.write_bytes(edited)
    with pytest.raises(Damage, match="line 1"):
        game.do("rest")
    assert path.read_bytes() == edited


def test_a_new_game_that_fails_leaves_nothing(tmp_path, monkeypatch):
    write = disk.write_new

    def full(path, *more):
        if path.suffix == ".jsonl":
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, *more)

    monkeypatch.setattr(disk, "write_new", full)
    with pytest.raises(StoreFailure):
        Game.new("tavern", tmp_path / "g.jsonl", SEALED)
    assert list(tmp_path.iterdir()) == []


def test_the_secret_of_an_earlier_game_of_that_name_is_set_aside(tmp_path):
    (tmp_path / "g.jsonl.secret").write_text("earlier")
    Game.new("tavern", tmp_path / "g.jsonl", SEALED)
    Game.open(tmp_path / "g.jsonl").abandon()
    assert [path.read_text() for path in tmp_path.glob("g.jsonl.secret-*")] == ["earlier"]


def test_sealed_and_served_logs_are_for_their_owner_alone(tmp_path):
    Game.new("tavern", tmp_path / "sealed.jsonl", SEALED).branch(tmp_path / "branch.jsonl")
    Folder(tmp_path).add(Kept(f"{ID}.jsonl", bot_log(), b"seats"))
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()} == {0o600}


def test_locks_are_taken_as_nfs_wants_them(tmp_path, monkeypatch):
    def flock(file, how):
        if how & fcntl.LOCK_EX and fcntl.fcntl(file, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
            raise OSError(errno.EBADF, "Bad file descriptor")

    monkeypatch.setattr(fcntl, "flock", flock)
    (folder := Folder(tmp_path)).add(Kept(f"{ID}.jsonl", bot_log()))
    assert folder.swap_seats(ID, b"", b"seats")


def test_a_folder_reads_no_log_without_its_lock_as_windows_demands(tmp_path, monkeypatch):
    log, locks = bot_log(), []
    (folder := Folder(tmp_path)).add(Kept(f"{ID}.jsonl", log))
    monkeypatch.setattr(fcntl, "flock", lambda file, how: locks.append(how))
    monkeypatch.setattr(os, "read", None)
    assert folder.peek([ID])
    assert (folder.kin(hash_of(log.splitlines()[0])), locks) == (
        [ID],
        [fcntl.LOCK_SH | fcntl.LOCK_NB],
    )


def test_where_there_is_a_full_sync_it_is_used(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, what: asked.append(what))
    FileStore(tmp_path / "g.jsonl").create(bot_log().splitlines())
    assert asked == [51, 51]


def test_a_lock_is_waited_for_but_not_for_ever_and_its_log_is_never_passed_over(
    tmp_path, monkeypatch
):
    game = Game.new("tavern", path := tmp_path / "g.jsonl", SetUp(seed="1"))
    before = path.read_bytes()
    with disk.locked(path, writing=True), monkeypatch.context() as patch:
        patch.setattr("deadreckon.events.limits.LOCK_SECONDS", 0.02)
        for waits in (
            lambda: game.do("rest"),
            lambda: is_log(path),
            lambda: Folder(tmp_path).kin(""),
        ):
            with pytest.raises(Held, match=r"g\.jsonl"):
                waits()
    assert path.read_bytes() == before
    with disk.locked(path) as file:
        threading.Timer(0.1, file.close).start()
        game.do("rest")
    assert Game.open(path).step == game.step > 0
