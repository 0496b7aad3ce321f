"""The main jobs in Firefox and in WebKit. A script in the page does the tapping."""

import os
import shutil

import other_browsers
import pytest
from logs import scripted

from deadreckon.service.page.offline import html_of

pytestmark = pytest.mark.xdist_group("page")

EVENING = "game green-horde\ndice table\nscenario first-light\nparty Seli, Rolf\ndeal\nSeli\n"
TAPPING = """
const found = async (selector) => {
    while (!document.querySelector(selector) || document.body.matches(".shielded"))
        await new Promise((resume) => setTimeout(resume, 50));
    return document.querySelector(selector);
};
const tap = async (selector) =>
    (await found(selector)).dispatchEvent(new MouseEvent("click", { bubbles: true }));
const textOf = async (selector) => (await found(selector)).textContent;
"""
DISPUTE = """
await tap('[data-area="a"] .name');
await tap('[data-put="Seli"]');
await tap('[data-area="b"] .name');
await tap('[data-put="Rolf"]');
await tap('[data-put="walker"]');
await found('[data-figure="walker"]');
await tap('[data-figure="Seli"]');
await tap('[data-move="attack b short-bow"]');
await tap('.pad [data-key="2"]');
await found('.reply:not([aria-busy], :has(.pad))');
return textOf(".reply .strong");
"""
MOVE = """
await tap('[data-area="a2"] .name');
await tap('.drawer [data-move="move a2"]');
await found('[data-figure="Seli"][data-in="a2"]');
return textOf(".recent");
"""
DRAWING = """
await tap('[data-tool="zone building"]');
const { x, y, width, height } = (await found('[data-area="b2"] .ground')).getBoundingClientRect();
const at = { bubbles: true, clientX: x + width / 2, clientY: y + height / 2 };
(await found(".frame svg")).dispatchEvent(new MouseEvent("click", at));
return (await found("[data-area]:has(.ground-indoor)")).dataset.area;
"""
WHY = """
await tap(".sentence");
return textOf(".reply .prose");
"""


@pytest.mark.parametrize("name", other_browsers.PROGRAMS)
def test_a_dispute_is_ruled_a_move_recorded_a_board_drawn_and_an_export_replayed(
    server, tmp_path, name
):
    if not all(map(shutil.which, other_browsers.PROGRAMS[name])):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    game = scripted(EVENING).branch()
    link = server.upload(game.recorder.store.read()).links["referee"]
    (exported := tmp_path / "replay.html").write_text(html_of(game), encoding="utf-8")
    with getattr(other_browsers, name)(tmp_path) as run:

        def job(address, steps):
            return run(address, f"{TAPPING} return (async () => {{ {steps} }})();")

        assert "Rolf takes 1 wound" in job(f"{server.base}/judge#game=green-horde", DISPUTE)
        assert "Seli moves from a3 to a2" in job(f"{link}&view=play", MOVE)
        assert job(f"{server.base}/boards#game=green-horde&plan=board", DRAWING) == "b2"
        assert "Opening a game" in job(exported.as_uri(), WHY)
