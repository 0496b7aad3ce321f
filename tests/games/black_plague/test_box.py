"""What the box holds, and rulesets that are made from a pack."""

import pytest

from deadreckon.core.engine.registry import get_ruleset, using
from deadreckon.core.files.packs import load_content
from deadreckon.core.games.zombicide.variants import variant
from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import parse_script
from deadreckon.events.errors import BadInput

RULESET = get_ruleset("black-plague")
OURS = """
[editions.soft-horde]
title = "Soft Horde"
base = "green-horde"
packs = ["orcs.toml", "equipment.toml", "survivors.toml", "quests.toml"]
without = ["trebuchet"]
policies = { pierces = "nobody" }
"""


def test_the_box_has_71_cards_54_zombie_cards_and_six_survivors():
    history = play_script(parse_script("game black-plague\nplace Ann a")).history
    state = history.state_at(history.head)
    sizes = [state.piles[pile].size for pile in ("equipment", "starting", "vault", "zombies")]
    assert sizes == [63, 6, 2, 54]
    assert list(state.content.survivors) == ["Ann", "Baldric", "Clovis", "Nelly", "Samson", "Silas"]


def test_no_count_is_ours():
    cards = load_content(RULESET).equipment.values()
    assert {card.provenance_of("count") for card in cards} == {"secondary"}


def test_nothing_of_green_horde_is_left():
    names = [*RULESET.rules, *RULESET.catalogue.options]
    assert [name for name in names if name.startswith("gh.")] == []
    assert {"haul", "fire"}.isdisjoint(move.verb for move in RULESET.moves)
    assert RULESET.catalogue.options["core.opt.idle-tokens"].rule == "bp.lose.token-count"


def test_an_edition_may_be_registered_under_its_own_id(tmp_path):
    (path := tmp_path / "soft.toml").write_text(OURS.replace("quests.toml", "lane.toml"))
    (tmp_path / "lane.toml").write_text(
        '[scenarios.lane]\ntitle = "Lane"\nboard = """\n+---+\n| a |\n+---+\n"""\n'
        'start = "a"\ngoals = ["round 2"]\n'
    )
    script = "game soft-horde\nplace Ann a with chainmail\nfact armour Ann abomination is 4+"
    with using(ruleset := variant(path)):
        assert list(play_script(parse_script(script)).problems()) == []
    assert "haul" not in [move.verb for move in ruleset.moves]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("trebuchet", "catapult", "catapult"),
        ("nobody", "ghosts", "ghosts"),
        ("green-horde", "zna", "no edition of Zombicide"),
        ("title", "name", "is no edition"),
    ],
)
def test_a_faulty_edition_is_told_what_is_wrong(tmp_path, old, new, said):
    (path := tmp_path / "soft.toml").write_text(OURS.replace(old, new))
    with pytest.raises(BadInput, match=said):
        variant(path)
