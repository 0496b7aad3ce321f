import pytest

from deadreckon.core.chance import D6, Pool
from deadreckon.core.games.zombicide.green_horde import RULESET
from deadreckon.core.games.zombicide.rules.plans import Source
from deadreckon.core.games.zombicide.rules.wounds import Reroll


@pytest.mark.parametrize(("hits", "answer"), [(0, "reroll"), (1, "keep")])
def test_greedy_rerolls_only_a_roll_with_no_hit_whatever_the_prompt(hits, answer):
    question = Reroll(Pool(D6, 2, "Seli", "attack", 4), hits, Source("lucky", "core.skill.lucky"))
    question.prompt = ""
    assert RULESET.bots()["greedy"](RULESET.state_type(), question, None) == answer
