"""What the page stores goes on working: a campaign, a box of boards, and a browser's draft.

The page wrote each file in `setting-up/`, and none is ever written again.
"""

import json
import shutil
from pathlib import Path

import pytest

from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp
from deadreckon.events.folder import Folder
from deadreckon.replays.box import Box
from deadreckon.replays.campaign import verify_campaign
from deadreckon.replays.game import Game
from deadreckon.replays.session import plans
from deadreckon.replays.session.campaigns import Begin
from deadreckon.service import campaigns
from deadreckon.service.cache import Shelf
from deadreckon.service.listing import listing
from deadreckon.service.settings import Settings

KEPT = Path(__file__).parent / "setting-up"


def test_a_campaign_is_listed_with_its_games_and_goes_on(tmp_path):
    library = Folder(Path(shutil.copytree(KEPT / "games", tmp_path / "games")))
    found = listing(Shelf(library, Settings()), 0, 10, "en")
    (listed,) = found.campaigns
    assert (listed.title, listed.state) == ("Winter", "under way: Clear Air")
    assert {game.id: game.campaign for game in found.games} == dict.fromkeys(
        listed.games, listed.id
    )
    assert verify_campaign(library.path / f"{listed.id}.jsonl").ok
    begun = campaigns.begin(library, listed.id, Begin(expect=4, dice="seeded", again=True), "en")
    assert Game.open(library.log(begun.game)).values()["guard"]["credits"] == 5


@pytest.mark.parametrize(
    ("ruleset", "plan", "name", "areas"),
    [
        ("green-horde", "tiles", "gh-5", 54),
        ("green-horde", "board", "chez-zoe", 16),
        ("zna", "tiles", "pharmacy", 50),
        ("project-z", "table", "yard", 3),
    ],
)
def test_a_kept_board_is_played_and_opened_again(ruleset, plan, name, areas):
    box = Box(str(KEPT / "box"))
    game = Game.new(ruleset, None, box.under(get_ruleset(ruleset), SetUp(scenario=name, seed="1")))
    assert len(game.scene().areas) == areas
    found = plans.drawn(ruleset, plans.Drawing(plan=plan, name=name), "en", box)
    assert (found.subject.state, found.lacks) == ("kept", [])


def test_a_browsers_draft_gives_the_board_that_it_gave():
    ((key, draft),) = json.loads((KEPT / "draft.json").read_bytes()).items()
    _, ruleset, plan, name = key.split(":")
    pack = plans.packed(ruleset, plans.Drawing(plan=plan, name=name, **draft), "en", Box()).pack
    assert pack in (KEPT / "box" / "green-horde.toml").read_text("utf-8")
