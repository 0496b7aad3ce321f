"""Every job of playing, recording and replaying, on a phone with a bad line: each ruleset, in each
language."""

import re

import pytest
from logs import scripted
from pages import in_sight, shows
from playwright.sync_api import expect
from recorders import FIGHTS, Recorder
from thumbs import SHORT, TALL

from deadreckon.core.games import SHIPPED

pytestmark = [
    pytest.mark.xdist_group("evening"),
    pytest.mark.parametrize("language", ["en", "fr"]),
    pytest.mark.parametrize("ruleset", SHIPPED),
]

MOST_TAPS, MOST_STEPS = 22, 40
TAPS = {"zna": 13, "project-z": 21}
"""In Zombicide each survivor moves twice, for 16 taps, and one more for a second spawn zone."""
TWO_SPAWNS = ("white-death", "eternal-empire")


@pytest.fixture
def seated(phone_at):
    """Opens a game on Play, as its referee or as a seat."""

    def open_game(game, role="referee", height=TALL):
        phone = phone_at(f"{game.links[role]}&view=play", Recorder, height)
        phone.game = game
        shows(phone.page, game.head)
        return phone

    return open_game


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


def test_a_quiet_round_takes_few_taps_and_no_scrolling(seated, server, ruleset, language):
    phone = seated(set_up(server, ruleset), height=SHORT)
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
                phone.picture("cards")
                in_sight(page.locator(".question .move").last)
            phone.record(".question :is(.move, .pad button)")
        if page.locator(".checklist").count() and not checklists:
            checklists += 1
            in_sight(page.locator(".checklist"))
            phone.check("checklist")
    assert len(moved) >= 3 and checklists
    assert phone.taps == taps <= MOST_TAPS

    page.set_viewport_size({"width": 375, "height": TALL})
    with phone.counting(2):
        phone.tap(".tools button")
        phone.record(".drawer .primary")
    with phone.counting(2):
        phone.tap(".slip")
        phone.check("slips")
        expect(page.locator(".slips")).not_to_contain_text("«")  # Here `a` is no zone.
        phone.record(".drawer [data-move=skip]")
    assert phone.last_said() == "skip"
    catch_up(phone)
    put_a_card_back(phone)
    if ruleset == "project-z":
        return name_a_card_that_we_lack(phone)
    if ruleset == "zna":
        phone = seated(server.create(ruleset, dice="table"))
    while (asked := phone.question)["kind"] != "draw":
        move = "end" if asked["kind"] == "turn" else asked["moves"][0]
        shows(phone.page, phone.game.do("referee", move)["step"])
    find_a_card_that_we_lack(phone)
    return draw_an_objective(phone) if ruleset == "zna" else None


def draw_an_objective(phone):
    """The goal can be read whole, and a card is told though the next question is the same."""
    page = phone.page
    phone.tap(".to-goal")
    expect(page.locator(".goal")).to_have_text(re.compile(r"\.$"))
    in_sight(page.locator(".goal"))
    phone.check("goal")
    phone.tap(".goal")
    while "Objective" not in (asked := phone.question)["prompt"]:
        shows(page, phone.game.do("referee", asked["moves"][0])["step"])
    heading = page.locator(".question h2").inner_text()
    card = page.locator(".question .move").first.inner_text().partition(" · ")[0]
    phone.record(".question .move")
    expect(page.locator(".recent p").last).to_contain_text(card)
    in_sight(page.locator(".recent p").last)
    expect(page.locator(".question h2")).to_have_text(heading)
    phone.check("drawn")


def name_a_card_that_we_lack(phone):
    """Project Z's real cards are named only as they are played."""
    with phone.counting(3):
        phone.slip("new")
        phone.page.locator(".drawer input").first.fill("Zorglub")
        phone.check("new-card")
        phone.record(".drawer .primary")
    assert phone.last_said().startswith('values new "Zorglub"')


def put_a_card_back(phone):
    with phone.counting(3):
        phone.slip("return")
        phone.check("return")
        phone.record(".drawer .move")
    assert re.match("(return|hand) ", phone.last_said())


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


def fought(server, ruleset, more=""):
    script = f"game {ruleset}\ndice table\n{FIGHTS[ruleset].script}{more}"
    return server.upload(scripted(script).branch().recorder.store.read())


def test_two_seats_cross_their_moves_and_ask_each_other_to_undo(seated, server, ruleset, language):
    rival = "place Fang at 30,4\n" if ruleset == "project-z" else ""
    fight, game = FIGHTS[ruleset], fought(server, ruleset, rival)
    (other, aside), head = fight.aside, game.head
    phone = seated(game, fight.hero if fight.hero in game.links else "Survivors")
    page, request = phone.page, phone.page.locator(".consent")
    with phone.counting(3 if ruleset == "project-z" else 2), phone.stalled():
        phone.figure(fight.hero)
        if ruleset == "project-z":
            phone.spot(fight.hero, 10, -30)
            phone.tap(".drawer .move")
        else:
            phone.zone("a1" if ruleset == "zna" else "b")
        expect(page.locator(".sending")).not_to_be_empty()
        game.do(other, aside)
    shows(page, head + 2)
    assert " move " in f" {phone.last_said()}"

    phone.record(".tools button")
    start, head = head, game.head
    shows_a_card = ruleset == "project-z"
    with phone.counting(2 + shows_a_card):
        phone.tap(".tools button")
        if shows_a_card:
            phone.tap(".drawer .primary")
        in_sight(request)
        phone.check("own-request")
        phone.insist(".consent button")
    expect(request).to_have_count(0)
    assert (game.get(other)["undo"], game.head) == (None, head)

    head = game.do("referee", next(m for m in phone.question["moves"] if "move " in m))["step"]
    phone.tab("story")
    for answer, steps in [(".consent button:not(.primary)", 0), (".consent .primary", 1)]:
        game.post(other, "/undo", 202, to=str(start), expect=head, override=True)
        in_sight(request)
        with phone.counting(1):
            (phone.tap if steps else phone.insist)(answer)
        expect(request).to_have_count(0)
        assert game.head == head + steps


def test_a_fight_is_recorded_mended_and_replayed(seated, server, ruleset, language):
    fight, phone = FIGHTS[ruleset], seated(fought(server, ruleset))
    attack_while_the_network_is_down(phone, fight)
    mend_the_slips(phone, fight)
    move_the_pieces(phone, fight)
    play_out_of_turn(phone, fight)
    play_on(phone, fight)
    replay(phone)
    look_back(phone)


def attack_while_the_network_is_down(phone, fight):
    page, game = phone.page, phone.game
    head = game.head
    with phone.counting(2):
        phone.figure(fight.hero)
        phone.tap(".drawer .about button")
    in_sight(page.locator(".drawer .glossary dd").first)
    phone.check("sheet")
    phone.figure(fight.foe)
    phone.check("target")
    attack = '.drawer :is([data-move*="attack "], [data-move*="shoot "])'
    with phone.stalled():
        phone.tap(attack)
        phone.tap(attack)
        expect(page.locator(".sending")).not_to_be_empty()
        page.context.set_offline(True)
    expect(page.locator(".connection")).to_contain_text("○")
    page.context.set_offline(False)
    expect(page.locator(".connection")).to_contain_text("●")
    expect(page.locator(".sending")).to_be_empty()
    expect(page.locator(".drawer")).to_be_hidden()
    shows(page, head + 1)
    assert game.head == head + 1
    phone.check("dice")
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


def move_the_pieces(phone, fight):
    """A figure stands elsewhere, so does a token, and a piece that was missing is not."""

    def pieces():
        return phone.page.locator(".frame :is(.figure, .marker) > title").all_text_contents()

    for piece, to in [(fight.foe, fight.to), (fight.token, fight.astray)]:
        before = pieces()
        with phone.counting(4):
            phone.slip("moved")
            phone.tap(f'[data-who="{piece}"]')
            phone.recording(lambda to=to: phone.place(to, fight.foe))
        assert pieces() != before
    phone.slip("moved")
    phone.tap(f'[data-who="{fight.token}"]')
    phone.check("token")
    before = pieces()
    phone.record("[data-gone]")
    assert len(pieces()) == len(before) - 1
    with phone.counting(4):
        phone.slip("missing")
        phone.check("missing")
        phone.tap("[data-who]")
        phone.recording(lambda: phone.place(fight.astray, fight.hero))
    assert len(pieces()) == len(before)
    phone.record(".tools button")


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


def play_on(phone, fight):
    """Until someone dies."""
    page, game = phone.page, phone.game
    for _ in range(MOST_STEPS):
        if game.get("referee")["outcome"] or page.locator(".tick.death").count():
            return
        asked = phone.question
        ends = [each for each in asked["moves"] if each.split()[-1] in ("end", "pass", "done")]
        is_ours = fight.hero in asked["prompt"][:8] or fight.friend in asked["prompt"][:8]
        face = "surge" if is_ours else fight.harm
        rolls = [each for each in asked["moves"] if each.startswith(f"roll {face}")]
        shows(page, game.do("referee", [*ends, *rolls, *asked["moves"]][0])["step"])
    pytest.fail("nobody died")


def replay(phone):
    page = phone.page
    with phone.counting(1):
        phone.tab("story")
    in_sight(page.locator(".tick.death").first)
    expect(page.locator(".frame .fallen")).to_be_in_viewport()
    phone.check("story")
    page.get_by_role("searchbox").fill("zzz")
    expect(page.locator(".sentence")).to_have_count(0)
    page.get_by_role("searchbox").fill("")
    page.locator(".filters select").select_option("dice")
    expect(page.locator(".sentence:not(:has(.die))")).to_have_count(0)
    with phone.counting(2):
        with phone.stalled():
            phone.tap(".sentence", scrolls=True)
            expect(page.locator(".reply")).to_have_attribute("aria-busy", "true")
        in_sight(page.locator(".reply .prose > .strong").first)
        phone.check("why")
        phone.tap(".reply .rule", scrolls=True)
    expect(page.locator(".reply .stated")).to_be_in_viewport()

    board, touches = page.locator(".frame .board"), page.context.new_cdp_session(page)
    width, view = board.bounding_box()["width"], page.locator(".frame").bounding_box()
    for kind, gap in [("touchStart", 20), ("touchMove", 30), ("touchEnd", 0)]:
        points = [{"x": 180 + way * gap, "y": view["y"] + 30} for way in (-1, 1) if gap]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touches.detach()
    assert board.bounding_box()["width"] == pytest.approx(1.5 * width, rel=0.05)
    page.keyboard.press("End")


def look_back(phone):
    page, game = phone.page, phone.game
    signs = {"judge": ".glossary", "record": ".report table", "branch": ".tree li"}
    for tab, sign in signs.items():
        phone.tab(tab)
        page.get_by_role("tabpanel").locator(sign).first.wait_for(state="attached")
        phone.check(tab)
    page.get_by_role("tabpanel").locator("input").last.fill("1")
    phone.tap("form:last-of-type .primary", scrolls=True)
    expect(page.locator("dialog .differences li").first).to_be_visible()
    phone.check("comparison")
    phone.tap("dialog .over > button")
    if not game.get("referee")["outcome"]:
        game.post("referee", "/abandon")
    in_sight(page.locator(".result"))
    phone.check("result")


def test_an_enemys_move_that_was_never_made_is_taken_back(seated, server, ruleset, language):
    fight = FIGHTS[ruleset]
    position, ending = {
        "zna": ("board street\nplace medic a2\nplace drifter j2", "pass"),
        "project-z": (
            "board open\nplace Ada at 18,5\nplace zombie at 18,30\nphase movement Survivors",
            "done",
        ),
    }.get(ruleset, (f"board street\nplace {fight.hero} a\nplace walker d", "end"))
    log = scripted(f"game {ruleset}\ndice table\n{position}\n").branch().recorder.store.read()
    phone = seated(server.upload(log))
    page, foe = phone.page, phone.page.locator(".frame .figure:has(.foe) > title")
    phone.record(f'.question [data-move$="{ending}"]')
    expect(page.locator(".frame .arrow").first).to_be_attached()
    assert page.locator(".key .arrow").count() == 1
    with phone.counting(4):
        phone.slip("unasked")
        phone.tap('[data-skip="skip movement"]')
        phone.check("unasked")
        phone.recording(lambda: phone.tap("[data-who]") if ruleset in TAPS else phone.zone("d"))
    expect(foe).to_contain_text({"zna": " j2", "project-z": " 18,30"}.get(ruleset, " d"))
