"""The two defeats that every quest takes from White Death, in each quest and epilogue.

A survivor's death loses a quest that is played alone; a campaign puts the knock-out in its place
(Eternal Empire rulebook, p. 10). Nothing on pp. 16-26 lifts the Beacon's defeat, which this
rulebook does not print: `wd.lose.beacon` is a secondary rule. Quest 5 has all survivors leave by
its exit (p. 20), so by default a death loses it in a campaign too.
"""

import pytest

from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import parse_script

# On each house map: the Beacon's zone, a zone next to it, and the spawn tokens that would draw.
MAPS = {
    1: ("a4", "b4", "g2 g4"),
    2: ("a4", "b4", "g1 g5"),
    3: ("e1", "d1", "g1"),
    4: ("a4", "b4", "g1 g5"),
    5: ("a4", "b4", "h5 h1"),
    6: ("a3", "a4", "g1 g5"),
    7: ("a3", "a4", "h5 h1"),
    8: ("a1", "a2", "e2 g1 g4"),
    9: ("a3", "a4", "h1"),
    10: ("a3", "a4", "h2 h5"),
}
QUESTS = [*(f"quest-{n}" for n in MAPS), *(f"epilogue-{n}" for n in (2, 3, 7, 9))]

LAST_WOUND = """
place Shao a2 wounds 2
place Yinying b2
place walker a2
expect game result none
phase zombies
"""
DEATH_LOSES = f"""{LAST_WOUND}
expect Shao fate dead
expect game result lost
expect game cause survivor-eliminated
expect rule wd.lose.survivor
"""
PLAY_GOES_ON = f"""{LAST_WOUND}
expect Shao fate knocked-out
expect game result none
remove walker a2
Yinying: end
expect Shao fate dead
expect rule ee.ko.dead
expect game result {{after_a_death}}
"""
BEACON_LOSES = """
place Shao b2
place spawn {beside} necromancer
expect game result none
phase spawn
expect {beacon} corruption 1
expect game result lost
expect game cause beacon-corrupted
expect rule wd.lose.beacon
"""


@pytest.mark.parametrize("quest", QUESTS)
@pytest.mark.parametrize(
    ("mode", "ending"),
    [
        pytest.param("", DEATH_LOSES, id="a-death-loses-a-lone-quest"),
        pytest.param("campaign", PLAY_GOES_ON, id="a-campaign-knocks-out-first"),
        pytest.param("", BEACON_LOSES, id="the-beacon-loses-a-lone-quest"),
        pytest.param("campaign", BEACON_LOSES, id="the-beacon-loses-in-a-campaign"),
    ],
)
def test_the_general_defeats_hold_in_every_quest(quest, mode, ending):
    assert problems(quest, mode, ending, "lost" if quest == "quest-5" else "none") == []


def test_under_the_other_reading_quest_5_goes_on_after_a_death():
    assert problems("quest-5", "campaign", PLAY_GOES_ON, "none", "ee.opt.q5-death=goes-on") == []


def test_a_ruling_states_a_rule_with_the_reading_in_force():
    script = "game eternal-empire\noption ee.opt.q5-death=goes-on\nplace Shao a"
    stated = play_script(parse_script(script)).history.rules()["ee.q5.win"].statement
    assert "only the living must leave" in str(stated)


def problems(quest, mode, ending, after_a_death, option=""):
    beacon, beside, spawns = MAPS[int(quest.partition("-")[2])]
    lines = [
        *("game eternal-empire", option and f"option {option}", f"scenario {quest}"),
        *("position", mode),
        *(f"remove spawn {zone}" for zone in spawns.split()),
        "remove praetorian g2" if quest == "quest-6" else "",  # its route would be a question
        ending.format(beacon=beacon, beside=beside, after_a_death=after_a_death),
    ]
    return list(play_script(parse_script("\n".join(lines))).problems())
