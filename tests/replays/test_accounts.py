"""What an exported page holds of a whole game, beside what is worked out for one point."""

import pytest
from logs import EVENING, bot_log, scripted

from deadreckon.core.engine.registry import ruleset_ids
from deadreckon.events.store import MemoryStore
from deadreckon.replays.api import Game
from deadreckon.replays.disputes.accounts import Accounts
from deadreckon.replays.timeline import frame_of, frames_of, reel_of


def accounts_of(game):
    lines = []

    def keep(line):
        lines.append(game.voice(line.text))
        return len(lines) - 1

    accounts = Accounts(game.history, game.seat, keep)
    return {
        (step, index): [lines[n] for n in whole]
        for step in range(game.step + 1)
        for index, (_, whole) in accounts.of_step(step, game.step)
    }


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_an_account_has_the_chain_the_grounds_and_the_rules_that_why_gives(ruleset):
    game = Game.open(MemoryStore(bot_log(ruleset=ruleset).splitlines()[:40]))
    accounts, entries = accounts_of(game), reel_of(game).entries
    told = [(step, each.index) for step, entry in enumerate(entries) for each in entry.sentences]
    assert set(accounts) == {*told, *((step, None) for step in range(len(entries)))}
    for step, index in told[-1:-40:-9]:
        [cause] = (found := game.at(step).why(str(index))).causes
        happened = cause.happenings()
        texts = [text for e in happened for text in (e.text, *(g.text for g in e.grounds)) if text]
        assert set(texts) <= set(accounts[step, index])
        assert all(rule.statement in "".join(accounts[step, index]) for rule in found.rules[:1])


def test_one_pass_gives_each_frame_of_a_game_with_undone_steps_and_marks():
    game = scripted(f"{EVENING}undo\nundo override\nmark here\ndraw 173\nredo 5\n")
    entries = reel_of(game).entries
    for step, event, frame in frames_of(game, entries):
        alone = frame_of(game.at(step).scene(event), game.voice)
        assert set(map(str, alone.picture.layers)) <= set(map(str, frame.picture.layers))
        values = [
            [[row.value for row in rows if row.value] for _, rows, _ in each.sheets]
            for each in (frame, alone)
        ]
        assert values[0] == values[1]
    last = max(step for step, entry in enumerate(entries) if "roll 5" in entry.said)
    assert any("kills 1 Walker" in line for line in accounts_of(game)[last, None])
