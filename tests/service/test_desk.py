"""Requests that are decided together are as safe as those that are decided alone."""

import asyncio
import threading
from itertools import chain

import pytest
from servers import PATIENCE

from deadreckon.core.engine.setup import SetUp
from deadreckon.events.errors import BadInput, Held, Stale, StoreFailure
from deadreckon.events.files import FileStore
from deadreckon.events.folder import Folder
from deadreckon.events.library import GameUnreadable
from deadreckon.replays.any_game import Done
from deadreckon.replays.game import Game
from deadreckon.service import create, writes
from deadreckon.service.host import Host
from deadreckon.service.problems import NotFound, Unauthorized
from deadreckon.service.schemas.games import MoveOrder
from deadreckon.service.seats import Seats
from deadreckon.service.settings import Settings

REST = MoveOrder(move="rest", expect=0, key="first")


class Table:
    """A game that is in the host's memory, at step 0, with Ann to play."""

    def __init__(self, host):
        kept, self.tokens = create.seated(
            Game.new("tavern", None, SetUp(scenario="long", seed="1"))
        )
        self.host, self.id = host, create.keep(host.library, kept)
        self.path = host.library.path / kept.name
        assert self.seen() == 0

    def seen(self):
        with self.host.shelf.fresh(self.id) as hosted:
            return hosted.history.head

    async def visit(self, work):
        visit = self.host.visit(self.id, self.tokens["Ann"], "en", work)
        return await asyncio.wait_for(visit, PATIENCE)

    async def rest(self, before=lambda: None):
        return await self.visit(lambda visit: (before(), writes.move(visit, REST))[1])


@pytest.fixture
def host(tmp_path):
    host = Host(Folder(tmp_path), Settings())
    yield host
    host.close()


def together(*requests):
    async def gathered():
        return await asyncio.gather(*requests, return_exceptions=True)

    return asyncio.run(gathered())


def test_moves_that_arrive_together_take_one_look_at_the_store(host, monkeypatch):
    tables, looks, peek = [Table(host) for _ in range(20)], [], host.library.peek
    monkeypatch.setattr(host.library, "peek", lambda games: looks.append(games) or peek(games))
    receipts = [done.receipt for done in together(*(table.rest() for table in tables))]
    assert receipts == [Game.open(table.path).receipt for table in tables]
    assert looks == [[table.id for table in tables]]


def test_a_game_that_is_gone_or_cannot_be_read_fails_alone(host):
    sound, gone, looped = (Table(host) for _ in range(3))
    gone.path.unlink()
    looped.path.unlink()
    looped.path.symlink_to(looped.path)
    done, *errors = together(sound.rest(), gone.rest(), looped.rest())
    assert (done.step, *map(type, errors)) == (1, NotFound, GameUnreadable)
    assert host.library.games() == [sound.id]


def test_an_id_that_is_none_never_reaches_the_store(host, monkeypatch):
    table, looks, peek = Table(host), [], host.library.peek
    monkeypatch.setattr(host.library, "peek", lambda games: looks.append(games) or peek(games))
    lost, done = together(host.visit("\0", "", "en", print), table.rest())
    assert (type(lost), done.step, [*chain(*looks)]) == (NotFound, 1, [table.id])


def test_a_store_that_does_not_answer_is_waited_for_once(host, monkeypatch):
    tables, looks = [Table(host) for _ in range(3)], []

    def failing(games):
        looks.append(games)
        raise StoreFailure("It does not answer.")

    monkeypatch.setattr(host.library, "peek", failing)
    errors = together(*(table.rest() for table in tables))
    assert ([*map(type, errors)], len(looks)) == ([StoreFailure] * 3, 1)


@pytest.mark.parametrize("slow_in", ["the rules", "the store"])
def test_a_slow_move_does_not_hold_up_those_that_came_with_it(host, monkeypatch, slow_in):
    first, slow, last, reader = (Table(host) for _ in range(4))
    go_on, append = threading.Event(), FileStore.append

    def held(where):
        assert where != slow_in or go_on.wait(2 * PATIENCE)

    def appending(store, lines, after):
        held("the store" if store.path == slow.path else "")
        append(store, lines, after)

    async def moves():
        read = reader.visit(lambda visit: visit.summary())
        requests = (read, first.rest(), slow.rest(lambda: held("the rules")), last.rest())
        read, before, waiting, after = map(asyncio.create_task, requests)
        try:
            assert [(await each).step for each in (read, before, after)] == [0, 1, 1]
            assert not waiting.done()
        finally:
            go_on.set()
        assert (await waiting).step == 1

    monkeypatch.setattr(FileStore, "append", appending)
    asyncio.run(moves())


def test_nobody_sees_a_step_that_is_not_yet_stored_or_that_failed(host, monkeypatch):
    table, seen = Table(host), []
    reader = threading.Thread(target=lambda: seen.append(table.seen()))

    def failing(*_):
        reader.start()
        reader.join(0.05)
        raise StoreFailure("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(FileStore, "append", failing)
        with pytest.raises(StoreFailure):
            asyncio.run(table.rest())
    reader.join()
    assert (seen, table.seen()) == ([0], 0)
    assert asyncio.run(table.rest()).receipt == Game.open(table.path).receipt


def test_requests_that_queue_for_a_locked_game_wait_for_it_once(host, monkeypatch):
    table, waits = Table(host), []

    def held(*_, **__):
        waits.append(1)
        raise Held("g.jsonl")

    with monkeypatch.context() as patch:
        patch.setattr("deadreckon.events.disk.lock", held)
        answers = together(table.rest(), table.rest(), table.rest())
    assert ([*map(type, answers)], len(waits)) == ([Held] * 3, 1)
    assert asyncio.run(table.rest()).step == 1


@pytest.mark.parametrize("answer_is_lost", [False, True])
def test_moves_that_were_stored_together_are_not_stored_again(host, monkeypatch, answer_is_lost):
    tables, writes_made, append = [Table(host) for _ in range(5)], [], FileStore.append

    def append_together(additions):
        writes_made.append(len(additions))
        for each in additions:
            append(each.store, each.lines, each.after)
        if answer_is_lost:
            raise StoreFailure("The connection was lost.")
        return [True] * len(additions)

    monkeypatch.setattr("deadreckon.service.desk._PATIENCE_SECONDS", PATIENCE)
    monkeypatch.setattr(host.library, "append_together", append_together)
    monkeypatch.setattr(FileStore, "append", lambda *_: writes_made.append("alone"))
    answers = together(*(table.rest() for table in tables))
    assert {*map(type, answers)} == {StoreFailure if answer_is_lost else Done}
    assert [done.step for done in together(*(table.rest() for table in tables))] == [1] * 5
    assert (writes_made, [table.seen() for table in tables]) == ([5], [1] * 5)


def test_a_move_is_stored_while_every_other_thread_waits_for_its_game(host):
    table, entered, go_on = Table(host), threading.Event(), threading.Event()

    async def requests():
        move = asyncio.create_task(table.rest(lambda: entered.set() or go_on.wait(PATIENCE)))
        await asyncio.to_thread(entered.wait, PATIENCE)
        looks = asyncio.gather(*(host.blocking(table.seen) for _ in range(30)))
        await asyncio.sleep(0.01)
        go_on.set()
        return (await move).step, await looks

    assert asyncio.run(requests()) == (1, [1] * 30)


def test_steps_that_came_before_an_error_are_stored(host):
    def work(visit):
        writes.move(visit, REST)
        raise BadInput("The second part is no move.")

    table = Table(host)
    with pytest.raises(BadInput, match="second part"):
        asyncio.run(table.visit(work))
    assert (Game.open(table.path).step, table.seen()) == (1, 1)


def test_a_step_from_elsewhere_between_deciding_and_storing_makes_the_move_stale(host):
    def mark_once():
        if (game := Game.open(table.path)).step == 0:
            game.mark("here")

    table = Table(host)
    with pytest.raises(Stale, match="at step 1, not 0"):
        asyncio.run(table.rest(mark_once))
    assert [step.by for step in Game.open(table.path).steps()[1:]] == ["referee"]


def test_a_move_whose_client_left_and_sent_it_again_lands_once(host):
    table, entered, go_on = Table(host), threading.Event(), threading.Event()

    async def moves():
        left = asyncio.create_task(table.rest(lambda: entered.set() or go_on.wait(PATIENCE)))
        await asyncio.to_thread(entered.wait, PATIENCE)
        left.cancel()
        again = asyncio.create_task(table.rest())
        await asyncio.sleep(0.01)
        go_on.set()
        return await again

    assert asyncio.run(moves()).step == Game.open(table.path).step == 1


def test_a_link_that_another_process_replaced_makes_no_move(host):
    table, other = Table(host), Table(host)
    stored = host.library.peek([table.id])[table.id].seats
    assert host.library.swap_seats(table.id, stored, Seats.read(stored).issue(["Ann"])[0].stored())
    refused, done = together(table.rest(), other.rest())
    assert (type(refused), Game.open(table.path).step, done.step) == (Unauthorized, 0, 1)
