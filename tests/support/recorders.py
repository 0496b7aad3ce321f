"""A fight in each ruleset, and a phone that records it."""

from typing import NamedTuple

from playwright.sync_api import expect
from thumbs import Phone


class Fight(NamedTuple):
    """`hero` can attack `foe`, with dice that may `miss` or `hit`. The enemy's dice can `harm`.

    `friend` is about to die. `to` is a zone for the foe, and `astray` one for the friend.
    `token` can be moved. `aside` is another seat, and a move that is not in the hero's way.
    """

    script: str
    hero: str
    friend: str
    foe: str
    miss: str
    hit: str
    harm: str
    to: str
    astray: str
    token: str
    aside: tuple[str, str]


def zombicide(hero, friend, weapon):
    script = (
        f"board street\nplace {hero} a with {weapon}\nplace {friend} c wounds 2 with torch\n"
        f"place walker a\nplace 4 runner c\nplace runner e\nplace objective b\nturn {hero}\n"
    )
    aside = friend, "discard torch"
    return Fight(script, hero, friend, "walker", "1", "6", "1", "e", "d", "objective", aside)


FIGHTS = {
    "green-horde": zombicide("Seli", "Rolf", "sword"),
    "black-plague": zombicide("Ann", "Silas", "sword"),
    "white-death": zombicide("Ogon", "Lorna", "light-sword"),
    "eternal-empire": zombicide("Shao", "Fengbao", "light-sword"),
    "zna": Fight(
        "board street\nplace medic a2 with bat\nplace guard a5 health 1\nplace drifter b2\n"
        "place drifter b5\nplace bat c3\n",
        *("medic", "guard", "drifter-1", "0", "2", "damage", "d2", "a4", "bat"),
        ("guard", "pass"),
    ),
    "project-z": Fight(
        "board open\nplace Ada at 18,15\nplace Ben at 12,15\nplace zombie at 18,20\n"
        "place zombie at 12,19\nloot loot1 at 22,16\n",
        *("Ada", "Ben", "z1", "defence", "hit", "hit", "", "", "loot1"),
        ("Gang", "play resolve"),
    ),
}


class Recorder(Phone):
    """On a `game` with real dice."""

    @property
    def question(self):
        return self.game.get("referee", "/question")

    def record(self, selector):
        """Tap what adds to the log, and wait until the page shows that."""
        self.recording(lambda: self.tap(selector))

    def recording(self, act):
        self.quiet()
        stage = self.page.locator(".stage")
        before = stage.get_attribute("data-point")
        act()
        expect(stage).not_to_have_attribute("data-point", before)
        self.quiet()

    def roll(self, face, within=".question"):
        """Every die shows one face."""
        self.page.locator(f"{within} .pad").wait_for()
        count = self.page.locator(f"{within} .pad .row .die").count()
        for _ in range(count or 1):
            self.tap(f'{within} .pad [data-key="{face}"]')
        if count:
            self.tap(f"{within} .pad .primary")

    def slip(self, kind):
        self.tap(".slip")
        self.tap(f"[data-slip={kind}]")

    def tab(self, name):
        self.tap(f'[role=tab][data-tab="{name}"]')

    def place(self, where, near):
        return self.zone(where) if where else self.spot(near, 45, -25)

    def last_said(self):
        return [each["said"] for each in self.game.get("referee", "/story") if each["said"]][-1]
