"""Every job of playing, recording and replaying, on a phone: each ruleset, in each language."""

import os
import re
from typing import NamedTuple

import pytest
from logs import scripted
from pages import Thumb, english_on, flaws, hurry, ill_sized, in_sight, shows
from playwright.sync_api import expect

from deadreckon.core.games import SHIPPED

pytestmark = [
    pytest.mark.xdist_group("evening"),
    pytest.mark.parametrize("language", ["en", "fr"]),
    pytest.mark.parametrize("ruleset", SHIPPED),
]

MOST_TAPS = 22
TAPS = {"zna": 13, "project-z": 21}
"""In Zombicide each survivor moves twice, for 16 taps, and one more for a second spawn zone."""
TWO_SPAWNS = ("white-death", "eternal-empire")
# The page has no such flags or commands.
COMMANDS = re.compile(r"(^|\s)--[a-z]|`(deadreckon|amend|ask|audit|branch|log|why)\b")


class Fight(NamedTuple):
    """`hero` can attack `foe`, with dice that may `miss` or `hit`. The enemy's dice can `harm`.

    `friend` is about to die. `to` is a zone for the foe, and `astray` one for the friend.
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


def zombicide(hero, friend, weapon):
    script = (
        f"board street\nplace {hero} a with {weapon}\nplace {friend} c wounds 2 with torch\n"
        f"place walker a\nplace 4 runner c\nplace runner e\nturn {hero}\n"
    )
    return Fight(script, hero, friend, "walker", "1", "6", "1", "e", "d")


FIGHTS = {
    "green-horde": zombicide("Seli", "Rolf", "sword"),
    "black-plague": zombicide("Ann", "Silas", "sword"),
    "white-death": zombicide("Ogon", "Lorna", "light-sword"),
    "eternal-empire": zombicide("Shao", "Fengbao", "light-sword"),
    "zna": Fight(
        "board street\nplace medic a2 with bat\nplace guard a5 health 1\nplace drifter b2\n"
        "place drifter b5\n",
        *("medic", "guard", "drifter-1", "0", "2", "damage", "d2", "a4"),
    ),
    "project-z": Fight(
        "board open\nplace Ada at 18,15\nplace Ben at 12,15\nplace zombie at 18,20\n"
        "place zombie at 12,19\n",
        *("Ada", "Ben", "z1", "defence", "hit", "hit", "", ""),
    ),
}


class Phone(Thumb):
    """The referee's, on a game with real dice."""

    def __init__(self, visit, game, language):
        link = f"{game.links['referee']}&view=play"
        super().__init__(visit(link, narrow=True, language=language, excused=["net::ERR_"]))
        self.game, self.language, self.checks = game, language, int(language == "fr")
        shows(self.page, game.head)
        hurry(self.page)

    @property
    def question(self):
        return self.game.get("referee", "/question")

    def record(self, selector):
        """Tap what adds to the log, and wait until the page shows that."""
        self.recording(lambda: self.tap(selector))

    def recording(self, act):
        stage = self.page.locator(".stage")
        before = stage.get_attribute("data-point")
        act()
        expect(stage).not_to_have_attribute("data-point", before)
        expect(self.page.locator(".sending")).to_be_empty()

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

    def check(self, name):
        """The screen as it is. `SCREENSHOTS` names a folder for its picture."""
        if folder := os.environ.get("SCREENSHOTS"):
            ruleset = self.game.get("referee")["ruleset"]
            self.page.screenshot(path=f"{folder}/{ruleset}-{self.language}-{name}.png")
        self.checks += 1  # axe-core is slow, so the two languages take the screens in turn.
        assert (flaws if self.checks % 2 else ill_sized)(self.page) == []
        assert not COMMANDS.search(self.page.locator("main").text_content())
        assert self.language == "en" or english_on(self.page) == []


def set_up(server, ruleset):
    """A shipped scenario at its first round, with three survivors where the party is free."""
    (about,) = (each for each in server.ask("GET", "/rulesets").json() if each["id"] == ruleset)
    party = {} if ruleset in ("zna", "project-z") else {"party": [*about["seats"]][-3:]}
    game = server.create(ruleset, dice="table", **party)
    while (asked := game.get("referee", "/question"))["kind"] != "roll":
        if any(re.search(r"\bmove ", each) for each in asked["moves"]):
            break
        game.do("referee", asked["moves"][0])
    return game


def test_a_quiet_round_takes_few_taps_and_no_scrolling(visit, server, ruleset, language):
    phone = Phone(visit, set_up(server, ruleset), language)
    page, moved, checklists = phone.page, [], 0
    taps, strides = TAPS.get(ruleset, 16 + (ruleset in TWO_SPAWNS)), 1 if ruleset in TAPS else 2
    while phone.game.get("referee")["round"] == 1:
        asked = phone.question
        moves = [each.rpartition(": ") for each in asked["moves"]]
        ways = [(who or asked["seat"], said) for who, _, said in moves if said.startswith("move ")]
        foes = page.locator(".figure:has(.foe)").evaluate_all("all => all.map(f => f.dataset.in)")
        ways = [(who, way) for who, way in ways if way.split()[1] not in foes]
        who, way = next((each for each in ways if moved.count(each[0]) < strides), ("", ""))
        if who and (len(moved) < 3 or ruleset != "project-z"):
            moved.append(who)
            phone.figure(who)
            if ruleset == "project-z":
                phone.spot(who, 10, 50 if "north" not in way and who < "F" else -40)
                phone.record(".drawer .move")
            else:
                phone.recording(lambda way=way: phone.zone(way.split()[1]))
        elif asked["kind"] == "turn":
            phone.record(".question :is([data-move=end], [data-move=pass], [data-move=done])")
        elif page.locator("[data-hits]").count():
            phone.record(f"[data-hits='{asked['step'] % 2}']")
        else:
            if asked["kind"] == "draw":
                in_sight(page.locator(".question .move").last)
            phone.record(".question :is(.move, .pad button)")
        if page.locator(".checklist").count() and not checklists:
            checklists += 1
            in_sight(page.locator(".checklist"))
            phone.check("checklist")
    assert len(moved) >= 3 and checklists
    assert phone.taps == taps <= MOST_TAPS

    phone.tap(".tools button")
    phone.record(".drawer .primary")
    phone.tap(".slip")
    phone.check("slips")
    phone.record(".drawer [data-move=skip]")
    assert phone.last_said() == "skip"
    decline_an_undo(phone)
    catch_up(phone)
    if ruleset == "project-z":
        return  # Its real cards are not recorded as they are drawn.
    put_a_card_back(phone)
    if ruleset == "zna":
        phone = Phone(visit, server.create(ruleset, dice="table"), language)
    while (asked := phone.question)["kind"] != "draw":
        move = "end" if asked["kind"] == "turn" else asked["moves"][0]
        shows(page, phone.game.do("referee", move)["step"])
    find_a_card_that_we_lack(phone)


def decline_an_undo(phone):
    game, head = phone.game, phone.game.head
    seat = next(iter(game.get("referee")["seats"]))
    game.post(seat, "/undo", 202, to="2", expect=head, override=True)
    in_sight(phone.page.locator(".consent"))
    phone.check("request")
    phone.tap(".consent button:not(.primary)")
    expect(phone.page.locator(".consent")).to_have_count(0)
    assert (game.get(seat)["undo"], game.head) == (None, head)


def put_a_card_back(phone):
    phone.slip("return")
    phone.record(".drawer .move")
    assert phone.last_said().startswith("return ")


def catch_up(phone):
    phone.slip("gap")
    phone.page.locator(".drawer input").first.fill("4")
    phone.recording(lambda: phone.page.keyboard.press("Enter"))
    assert phone.game.get("referee")["round"] == 4


def find_a_card_that_we_lack(phone):
    phone.page.locator(".question .search").fill("Zorglub")
    phone.record('.question [data-key="new"]')
    assert phone.last_said() == 'draw new "Zorglub"'
    phone.check("new-card")


def test_a_fight_is_recorded_mended_and_replayed(visit, server, ruleset, language):
    fight = FIGHTS[ruleset]
    log = scripted(f"game {ruleset}\ndice table\n{fight.script}").branch().recorder.store.read()
    phone = Phone(visit, server.upload(log), language)
    attack_on_a_bad_connection(phone, fight)
    mend_the_slips(phone, fight)
    play_out_of_turn(phone, fight)
    replay(phone, fight)


def attack_on_a_bad_connection(phone, fight):
    page, game, held = phone.page, phone.game, []
    head = game.head
    phone.figure(fight.hero)
    phone.tap(".drawer .about button")
    in_sight(page.locator(".drawer .glossary dd").first)
    phone.figure(fight.foe)
    phone.check("target")
    attack = '.drawer :is([data-move*="attack "], [data-move*="shoot "])'
    page.route("**/moves", lambda route: held.append(route))
    phone.tap(attack)
    phone.tap(attack)
    expect(page.locator(".sending")).not_to_be_empty()
    assert len(held) == 1
    held[0].fetch()  # The service has it, and its answer is lost.
    page.context.set_offline(True)
    held[0].abort()
    page.unroute("**/moves")
    expect(page.locator(".connection")).to_contain_text("○")
    page.context.set_offline(False)
    expect(page.locator(".connection")).to_contain_text("●")
    expect(page.locator(".sending")).to_be_empty()
    expect(page.locator(".drawer")).to_be_hidden()
    shows(page, head + 1)
    assert game.head == head + 1
    phone.recording(lambda: phone.roll(fight.miss))


def mend_the_slips(phone, fight):
    page, game = phone.page, phone.game
    phone.slip("redo")
    phone.recording(lambda: phone.roll(fight.hit, ".drawer"))
    assert phone.last_said().startswith(f"roll {fight.hit}")

    rolled = game.head
    phone.slip("amend")
    phone.tap("[data-step]")
    phone.roll(fight.miss, ".drawer")
    page.locator(".drawer .prose").wait_for()
    phone.check("amendment")
    assert game.head == rolled
    phone.record(".drawer .primary")
    page.keyboard.press("Escape")
    assert phone.last_said().startswith(f"roll {fight.miss}")
    while (asked := phone.question)["kind"] != "turn":
        shows(page, game.do("referee", asked["moves"][1])["step"])

    phone.slip("moved")
    phone.tap(f'[data-who="{fight.foe}"]')
    phone.recording(lambda: phone.place(fight.to, fight.foe))
    assert re.match("(relocate|place) ", phone.last_said())


def play_out_of_turn(phone, fight):
    page = phone.page
    phone.slip("untimely")
    who = page.locator("[data-who]").first.get_attribute("data-who")
    phone.tap("[data-who]")
    phone.place(fight.astray, who)
    phone.tap(".drawer .move")
    in_sight(page.locator(".reply .no").first)
    phone.check("refusal")
    phone.record(".reply .primary")
    assert " move " in f" {phone.last_said()}"
    phone.record(".tools button")


def replay(phone, fight):
    page, game = phone.page, phone.game
    while not game.get("referee")["outcome"] and not page.locator(".tick.death").count():
        asked = phone.question
        ends = [each for each in asked["moves"] if each.split()[-1] in ("end", "pass", "done")]
        is_ours = fight.hero in asked["prompt"][:8] or fight.friend in asked["prompt"][:8]
        face = "surge" if is_ours else fight.harm
        rolls = [each for each in asked["moves"] if each.startswith(f"roll {face}")]
        shows(page, game.do("referee", [*ends, *rolls, *asked["moves"]][0])["step"])
        assert game.get("referee")["round"] < 4
    expect(page.locator(".frame .fallen")).to_be_in_viewport()
    phone.tab("story")
    in_sight(page.locator(".tick.death").first)
    phone.check("story")
    page.get_by_role("searchbox").fill("zzz")
    expect(page.locator(".sentence")).to_have_count(0)
    page.get_by_role("searchbox").fill("")
    page.locator(".filters select").select_option("dice")
    expect(page.locator(".sentence:not(:has(.die))")).to_have_count(0)
    page.locator(".sentence").last.click()
    in_sight(page.locator(".reply .prose > .strong").first)
    phone.check("why")
    expect(page.locator(".reply code.rule")).to_have_count(0)
    page.locator(".reply a.rule").first.click()
    expect(page.locator(".reply p:focus")).to_be_in_viewport()
    for tab, sign in {
        "judge": ".glossary",
        "branch": ".tree li",
        "record": ".report table",
    }.items():
        phone.tab(tab)
        page.get_by_role("tabpanel").locator(sign).first.wait_for(state="attached")
        phone.check(tab)
    if not game.get("referee")["outcome"]:
        game.post("referee", "/abandon")
    in_sight(page.locator(".result"))
