"""Every route as each role, in Project Z with cards in hand.

Twin games differ only in the Gang's hand and in the seed of the dice to come. Whatever the
Survivors and spectators ask, the twins must answer alike: then no answer tells either secret.
"""

import re
from itertools import islice

import pytest
from logs import scripted
from servers import Hosted, events_of

from deadreckon.events.folder import Folder
from deadreckon.events.store import MemoryStore
from deadreckon.replays.game import Game
from deadreckon.service.app import create_app
from deadreckon.service.settings import Settings

pytestmark = pytest.mark.xdist_group("service")

SCRIPT = """
game project-z
scenario supply-run
exact
draw strike strike heavy_strike second_try duck
draw {hand}
Survivors: deploy
Gang: deploy
roll hit hit hit surge defence
roll hit defence defence defence surge
place Ben at 5,8
place Fang at 9,5
phase shooting Survivors
Ben: shoot Fang
roll hit hit surge defence
roll hit hit hit
Survivors: pass
"""
HANDS = ("dive dive dive duck heavy_strike", "resolve spare_clip spare_clip spare_clip strike")
SEEDS = ("first-seed", "second-seed")
HEAD = 6

ROLES = ("Survivors", "Gang", "spectator", "referee")
PLAYERS = ("Survivors", "Gang", "referee")
REFEREE = ("referee",)

GIVEN = {"rolls": ["hit hit surge defence", "hit hit hit"], "answers": ["pass"]}
SUPPOSED = [
    {"at": "3", "text": "Ben: shoot Fang"},
    {"at": "3", "text": "Ben: shoot Fang", "given": GIVEN},
    {
        "at": "3",
        "text": "Ben: shoot Fang",
        "given": GIVEN | {"answers": ["pass", "pass", "play dive"]},
    },
    *({"text": move} for move in ("pass", "Gang: pass", "Gang: play dive", "play dive")),
]
FEW_RUNS = {"exact_runs": 5, "samples": 20, "of": ["Gang hand"]}
POINTS = [{"at": str(step)} for step in range(HEAD + 1)]
TRIED = [{"move": move, "expect": HEAD} for move in ("Gang: play dive", "play dive", "Gang: x")]

# Each route: the roles that it does not forbid, and the queries or bodies to try.
READS = {
    "GET ": (ROLES, [{}]),
    "GET /question": (ROLES, POINTS),
    "GET /state": (ROLES, POINTS),
    "GET /values": (ROLES, POINTS),
    "GET /scene": (ROLES, [*POINTS, *({"at": "0", "event": n} for n in range(0, 40, 3))]),
    "GET /point": (ROLES, POINTS),
    "GET /story": (
        ROLES,
        [{"everything": True}, *({"figure": word} for word in ("dive", "div", "first-see", "?"))],
    ),
    "GET /steps": (ROLES, [{}]),
    "GET /tree": (ROLES, [{}]),
    "POST /diff": (ROLES, [{"at": "0"}, {"at": "3", "to": "0"}]),
    "POST /judge": (ROLES, SUPPOSED),
    "POST /ask": (ROLES, [{"text": "zombies move", "at": "3"}, {"text": "shot Ben Fang"}]),
    "POST /why": (ROLES, [{"at": "0"}, {"what": "Gang hand"}, {"what": "dive"}, {}]),
    "POST /odds": (
        ROLES,
        [
            {"at": "3", "move": "Ben: shoot Fang", "query": FEW_RUNS | {"bot": bot}}
            for bot in ("", "greedy")
        ],
    ),
    "POST /audit": (ROLES, [{}, {"options": {"shield": "melee_then_resilience"}}]),
    "GET /reports/rules": (REFEREE, [{}]),
    "GET /log": (REFEREE, [{}]),
    "GET /script": (REFEREE, [{}]),
    "GET /catch-up": (REFEREE, [{}]),
    "GET page ": (ROLES, [{}]),
    "GET page /frame": (ROLES, POINTS),
    "GET page /question": (ROLES, POINTS),
    "POST page /comparisons": (ROLES, [{"at": "0"}]),
    "POST page /inquiries": (
        ROLES,
        [{"at": "3", "inquiry": {"kind": "judge", "text": "Ben: shoot Fang"}}],
    ),
}
WRITES = {
    "POST /seat": (ROLES, [{"contribution": "word"}]),
    "POST /moves": (PLAYERS, TRIED),
    "POST /undo": (PLAYERS, [{"expect": HEAD, "to": "3", "override": True}]),
    "POST /amendments": (PLAYERS, [{"expect": HEAD, "at": "3", "skip": True, "dry_run": True}]),
    "POST /catch-up": (REFEREE, [{"expect": HEAD, "answers": {"round": "2"}}]),
    "POST /marks": (PLAYERS, [{"name": "here"}]),
    "POST /corrections": (REFEREE, [{"expect": HEAD, "placements": ["hand Gang"]}]),
    "POST /branches": (REFEREE, [{}, {"fresh_dice": True, "at": "0"}]),
    "POST /abandon": (REFEREE, [{}]),
    "POST page /verdicts": (REFEREE, [{"text": ""}]),
    "POST page /label": (REFEREE, [{"title": "Friday"}]),
    "POST page /refusals": (PLAYERS, [{}]),
    "POST /links": (PLAYERS, [{}]),
}
# The page words a refusal, and gives it as an ordinary answer.
WORDED = {
    "POST page /previews": (ROLES, [{"expect": HEAD, "at": "3", "skip": True}]),
    "POST page /reviews": (ROLES, [{"at": "0", "side": "nobody"}]),
    "GET page /reports/rules": (ROLES, [{}]),
    "POST page /moves": (ROLES, TRIED),
}


def twins(server):
    logs = (
        scripted(SCRIPT.format(hand=hand)).branch(seed=seed).recorder.store.read()
        for hand, seed in zip(HANDS, SEEDS, strict=True)
    )
    return [server.upload(log) for log in logs]


@pytest.fixture(scope="module")
def pair(server):
    return twins(server)


def anonymous(text):
    """Without what differs between any two games: ids, salted hashes, tokens and the time."""
    return re.sub(r"[0-9a-f]{16,}|\d{4}-\d\d-\d\dT[\d:]+Z", "…", text)


def answers(game, role, route, tries):
    method, *page, path = route.split(" ")
    url = f"{game.server.base}/{'page' if page else 'api/v1'}/games/{game.id}{path}"
    how = "params" if method == "GET" else "json"
    found = [game.server.ask(method, url, game.tokens[role], **{how: each}) for each in tries]
    return [(each.status_code, anonymous(each.text)) for each in found]


def check(games, role, route, allowed, tries):
    first, second = (answers(game, role, route, tries) for game in games)
    statuses = {status for status, _ in first}
    assert max(statuses) < 500, first
    assert statuses == {403} if role not in allowed else 403 not in statuses, (route, first)
    if role in ("Survivors", "spectator"):
        assert first == second, route
    if role != "referee":
        assert not any(SEEDS[0] in text for _, text in first), route
    return first, second


def test_every_route_of_a_game_is_tried(tmp_path):
    served = {
        f"{method} {'page ' * (found[1] == 'page')}{found[2].replace('{name:str}', 'rules')}"
        for route in create_app(Folder(tmp_path), Settings()).app.routes
        if (found := re.fullmatch(r"/(page|api/v1)/games/\{game:str\}(.*)", route.path))
        for method in route.methods - {"OPTIONS"}
    }
    assert served == {*READS, *WRITES, *WORDED, "GET /stream"}


@pytest.mark.parametrize("route", READS)
def test_reading_gives_each_role_only_what_it_may_have(pair, route):
    for role in ROLES:
        first, _ = check(pair, role, route, *READS[route])
    assert 200 in [status for status, _ in first], "the referee's questions make no sense"


@pytest.mark.parametrize("role", ROLES)
def test_writing_gives_each_role_only_what_it_may_have(server, role):
    games = twins(server)
    for route, how in (WORDED | WRITES).items():
        check(games, role, route, *how)


@pytest.mark.parametrize("role", ROLES)
def test_the_stream_gives_each_role_only_what_it_may_have(pair, role):
    heard = []
    for game in pair:
        with game.stream(role) as answer:
            heard.append(anonymous(repr(list(islice(events_of(answer), HEAD + 2)))))
    assert (heard[0] == heard[1]) == (role in ("Survivors", "spectator"))
    assert (SEEDS[0] in heard[0]) == (role == "referee")


@pytest.mark.parametrize("route", ["GET /state", "GET /scene", "GET /story", "POST /why"])
def test_the_gang_itself_can_tell_the_twins_apart(pair, route):
    first, second = check(pair, "Gang", route, *READS[route])
    assert first != second


def test_nothing_is_given_without_a_token(pair):
    game = pair[0]
    game.tokens["nobody"] = ""
    for route, (_, tries) in (READS | WRITES | WORDED | {"GET /stream": (0, [{}])}).items():
        assert answers(game, "nobody", route, tries[:1])[0][0] == 401, route


def test_all_is_open_once_the_game_is_over(server):
    game = server.upload(
        scripted(f"{SCRIPT.format(hand=HANDS[0])}\nmark alone").recorder.store.read()
    )
    game.post("referee", "/abandon")
    assert game.get("spectator", "/values")["Gang"]["hand"] == HANDS[0].split()
    for path in ("/log", "/script", "/reports/rules"):
        game.ask("Survivors", "GET", path, status=200)
    game.post("Survivors", "/branches", 201)


def test_with_open_hands_a_seat_may_branch_but_learns_no_roll_from_it(server):
    sealed, seeded = server.create("green-horde").seated(), server.create("green-horde", seed="1")
    seat = next(iter(sealed.tokens))
    seeded.post(seat, "/branches", 403, fresh_dice=True)
    branch = sealed.post(seat, "/branches", 201)
    log = server.ask("GET", f"/games/{branch['id']}/log", branch["tokens"]["referee"]).text
    sealed.post("referee", "/abandon")
    secret = sealed.get(seat, "/steps")["steps"][-1]["record"]["events"][-1]["preimage"]
    assert secret not in log and '"chance":"seeded"' in log


def test_a_parent_keeps_its_secrets_while_its_branch_runs(server, game):
    game.do("Ann", "rest")
    branch = Hosted(server, game.post("referee", "/branches", 201))
    game.post("referee", "/abandon")
    game.ask("Ann", "GET", "/log", status=403)
    assert set(game.get("Ann", "/values")["Bob"]["hand"]) == {"?"}
    branch.post("referee", "/abandon")
    game.ask("Ann", "GET", "/log", status=200)


@pytest.mark.parametrize("ruleset", ["tavern", "green-horde"], ids=["hands", "the seed"])
def test_an_uploaded_branch_keeps_its_secrets_while_its_parent_runs(server, ruleset):
    parent = server.create(ruleset, seed="1")
    branch = Game.open(MemoryStore([parent.log()])).branch()
    ended = server.upload(branch.recorder.store.read())
    ended.post("referee", "/abandon")
    ended.ask("spectator", "GET", "/log", status=403)
    parent.post("referee", "/abandon")
    ended.ask("spectator", "GET", "/log", status=200)
