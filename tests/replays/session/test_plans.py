"""Boards and faces that are made by taps, and kept in the box."""

import random

import msgspec
import pytest
from drawings import taps_of

from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.files.packs import load_content
from deadreckon.core.games import SHIPPED
from deadreckon.replays.box import Box
from deadreckon.replays.game import Game
from deadreckon.replays.inquiry import Reply
from deadreckon.replays.session import plans


@pytest.fixture
def box(tmp_path):
    return Box(str(tmp_path))


def drawing(box, ruleset, plan, name, text, title=""):
    base = plans.drawn(ruleset, plans.Drawing(plan=plan, name=name), "en", box).base
    return plans.Drawing(plan=plan, name=name, taps=[*taps_of(text)], title=title, base=base)


def kept(box, ruleset, plan, name, text, title=""):
    found = plans.keep(ruleset, drawing(box, ruleset, plan, name, text, title), "en", box)
    assert not isinstance(found, Reply), said(found)
    return found.name


def said(reply):
    return " ".join(line.text for line in reply.lines)


def opened(box, ruleset, scenario):
    game = Game.new(
        ruleset, None, box.under(get_ruleset(ruleset), SetUp(scenario=scenario, seed="1"))
    )
    return game.history.state_at(game.step)


WAVE = """tile 13R @ a1; tile 14R @ d1; tile 15R @ g1; tile 16V @ a4; tile 19V @ d4;
tile 20R @ g4, g4, g4; edge door blue @ g6 g5; edge door green @ i2 i3; edge door @ a1 b1;
start @ b3; exit @ h5; spawns @ f1, a6; objectives @ a2, c6, e6; tokens trebuchet @ f5"""
COTTAGE = """zone building @ d1, e1; join @ d1 e1; edge door @ d1 d2; edge hedge @ a1 b1;
zone none @ e3; start @ a3; objectives @ d1; spawns @ c1; exit @ a1;
violet_vault @ b2; yellow_vault @ c3; zombies 1 walker @ a4"""


def test_a_printed_quest_is_laid_and_then_always_played_on_that_map(box):
    kept(box, "green-horde", "tiles", "gh-5", WAVE)
    state = opened(box, "green-horde", "gh-5")
    assert state.tiles == ("13R@0 14R@0 15R@0", "16V@0 19V@0 20R@180")
    assert [(t.kind, t.zone) for t in state.tokens_of("spawn")] == [
        ("spawn", "f1"),
        ("spawn", "a6"),
    ]
    assert {each.zone for each in state.survivors} == {"b3"}
    assert sorted(edge.colour for edge in state.board.edges if edge.colour) == ["blue", "green"]


def test_what_the_printed_map_still_lacks_is_named_and_nothing_is_kept(box):
    order = drawing(
        box, "green-horde", "tiles", "gh-5", WAVE.replace("edge door blue", "edge door")
    )
    assert (
        said(plans.keep("green-horde", order, "en", box)) == "The printed map also has: blue door."
    )
    assert not box.packs(get_ruleset("green-horde"))


@pytest.mark.parametrize(
    ("ruleset", "edge"),
    [
        ("green-horde", "hedge"),
        ("white-death", "stairs"),
        ("eternal-empire", "parapet"),
        ("black-plague", "wall"),
    ],
)
def test_a_board_is_drawn_with_rooms_edges_and_vaults(box, ruleset, edge):
    taps = COTTAGE.replace("hedge", edge)
    state = opened(box, ruleset, kept(box, ruleset, "board", "", taps, "Chez Zoé"))
    board = state.map
    assert (state.scenario, state.goals) == ("chez-zoe", ["all-objectives", "escaped"])
    assert (board.cells["d1"], board.terrain["d1"].name) == ([(0, 3), (0, 4)], "building")
    kinds = [
        board.edge(*pair.split()).kind for pair in ("d1 d2", "d1 e2", "a1 b1", "b2 v1", "c3 v2")
    ]
    assert kinds == ["door", "wall", edge, "vault-door", "vault-door"]
    assert "e3" not in board.zones
    assert state.zombies_in("v1") == {"walker": 1}


def test_faces_that_we_lack_are_drawn_and_then_laid(box):
    laying = "tile 31R @ a1; tile 32R @ d1"
    order = drawing(box, "white-death", "tiles", "wd-0", laying)
    assert [each.name for each in plans.drawn("white-death", order, "en", box).faces] == [
        "31R",
        "32R",
    ]
    for code in ("31R", "32R"):
        kept(box, "white-death", "face", code, "zone walkway @ b2")
    found = plans.drawn("white-death", order, "en", box)
    assert (found.faces, found.lacks[0]) == ([], "Put down the start zone.")


def test_a_zna_scenario_is_laid_on_a_face_of_ones_own_that_is_turned(box):
    kept(box, "zna", "face", "", "zone blocked @ a1; zone office @ b1", "a7")
    taps = """tile tile-1 @ a1; tile a7 @ f1, f1; fog dense @ f1; start @ a1, a2, b1, b2;
    mutants drifter @ h3; ground serum @ f5; goal gather @ f1"""
    state = opened(box, "zna", kept(box, "zna", "tiles", "", taps, "Pharmacy"))
    assert (state.tiles["a7"].map[:2], state.tiles["a7"].fog) == (("....#", "....o"), 1)
    assert (state.page.goal.gather, state.ground) == ("a7", {"f5": ["serum"]})
    assert "board tile-1:0 a7@90:1" in get_ruleset("zna").position(state)


def test_a_table_is_laid_out_for_the_rules_of_a_scenario(box):
    taps = """wall @ 10.2/9.8, 14/16; obstacle @ 20/20, 26/20; height @ 1/1, 3/3; erase @ 2/2;
    deployment @ 12/0, 24/4, 12/32, 24/36; entry @ 3/18; rules high-ground"""
    state = opened(box, "project-z", kept(box, "project-z", "table", "", taps, "Yard"))
    board = state.content.boards[state.mission.board]
    assert (board.walls, board.heights) == ({"wall1": ((10, 10, 14, 16),)}, {})
    assert board.obstacles == {"obstacle1": ((20, 20, 26, 20.5),)}
    assert (state.mission.hold_from_turn, state.mission.players) == (2, (2, 2))


def test_a_kept_board_is_changed_and_taken_out_and_the_rest_of_the_box_stays_as_written(box):
    path = box.path(get_ruleset("green-horde"))
    path.write_text(ours := "# Ours\n[equipment.hammer]\ndice = 2  # as printed\n")
    name = kept(box, "green-horde", "board", "", COTTAGE, "Cottage")
    path.write_text(
        f'{path.read_text()}\n[[scenarios.cottage.rules]]\nwhen = "start"\nthen = ["xp 1"]\n'
    )
    order = drawing(box, "green-horde", "board", name, "exit @ b1")
    plans.keep("green-horde", order, "en", box)
    state = opened(box, "green-horde", name)
    assert ([t.zone for t in state.tokens_of("exit")], len(state.specials)) == (["b1"], 1)
    assert "kept since" in said(plans.keep("green-horde", order, "en", box))
    plans.forget("green-horde", order, "en", box)
    assert path.read_text() == ours


def test_with_no_box_a_drawing_is_saved_as_a_pack():
    order = drawing(Box(), "black-plague", "board", "", COTTAGE, "Cottage")
    assert "No box" in said(plans.keep("black-plague", order, "en", Box()))
    assert "[scenarios.cottage]" in plans.packed("black-plague", order, "en", Box()).pack


@pytest.mark.parametrize("ruleset", ["black-plague", "zna"])
def test_each_shipped_map_and_face_is_the_same_once_it_has_been_opened(ruleset):
    rules = get_ruleset(ruleset)
    content = load_content(rules)
    for each in plans.subjects_of(ruleset, "en", Box()):
        if each.state == "shipped":
            plan = rules.plans()[each.plan](rules, content, each.name)
            if ruleset == "zna":
                assert (
                    plan.records(each.name)["tiles"][each.name]["map"]
                    == content.tiles[each.name].map
                )
            elif each.is_face:
                face = rules.tile_scenes(content, each.name)[0]
                assert {*plan.scene().walls} == {*face.walls} and plan.scene().areas == face.areas
            else:
                state = opened(Box(), ruleset, each.name)
                assert plan.layout().board == state.board
                assert [t.zone for t in plan.layout().tokens] == [t.zone for t in state.tokens]


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_any_taps_give_a_drawing_in_french_and_a_pack_or_a_reason(ruleset):
    chance = random.Random(ruleset)
    for each in {(s.plan, s.state): s for s in plans.subjects_of(ruleset, "fr", Box())}.values():
        bare = plans.drawn(ruleset, plans.Drawing(plan=each.plan, name=each.name), "fr", Box())
        ids, far = [tool.id for tool in bare.tools], bare.frame.picture.box[2] / bare.unit
        ids += 8 * [word for word in ids if not word.startswith("tile")]
        taps = [
            (chance.choice(ids), chance.uniform(-1, far), chance.uniform(-1, far))
            for _ in range(150)
        ]
        order = plans.Drawing(plan=each.plan, name=each.name, taps=taps, title="X1", base=bare.base)
        assert isinstance(plans.drawn(ruleset, order, "fr", Box()), plans.Drawn)
        assert isinstance(plans.packed(ruleset, order, "fr", Box()), plans.Kept | Reply)


def test_in_a_quest_of_ones_own_an_objective_opens_and_wakes_its_colour(box):
    taps = """zone building @ e1; edge door blue @ e1 e2; start @ a1; objectives @ e1;
    objectives blue @ a1; spawns blue @ c3"""
    state = opened(box, "green-horde", name := kept(box, "green-horde", "board", "", taps, "Keys"))
    assert [(it.when, it.then) for it in state.specials] == [
        ("objective blue", ("unlock blue", "wake blue"))
    ]
    kept(box, "green-horde", "board", name, "exit @ b1")
    assert opened(box, "green-horde", name).specials == state.specials


@pytest.mark.parametrize(
    ("ruleset", "quest", "pieces"),
    [
        ("white-death", "wd-0", "tokens beacon @ b2; objectives @ c3, d3; tokens corruption @ e1"),
        ("eternal-empire", "quest-1", "tokens beacon @ b2; tokens guard @ b2; cards @ c3, d3"),
    ],
)
def test_a_quest_whose_faces_are_all_lacking_is_laid_and_played(box, ruleset, quest, pieces):
    faces = plans.drawn(ruleset, drawing(box, ruleset, "tiles", quest, ""), "en", box).faces
    for face in faces:
        kept(box, ruleset, "face", face.name, "zone street @ a1, b1, c1, a2, b2, c2, a3, b3, c3")
    laying = "tile 31R @ a1; tile 32R @ d1" if quest == "wd-0" else ""
    order = drawing(box, ruleset, "tiles", quest, f"{laying}; start @ b2; spawns @ f1; {pieces}")
    borders = [(x / 2, y / 2) for x in range(1, 12) for y in range(1, 12) if (x + y) % 2]
    order.taps.extend(("edge opening", *each) for each in borders)
    found = plans.keep(ruleset, order, "en", box)
    assert not isinstance(found, Reply), said(found)
    assert {*" ".join(opened(box, ruleset, quest).tiles).split()} == {f"{f.name}@0" for f in faces}


def test_a_face_that_spoils_a_shipped_scenario_is_refused_without_our_files_name(box):
    order = drawing(box, "zna", "face", "tile-1", "zone blocked @ a1, a2, a3, b1, b2, b3")
    assert said(plans.keep("zna", order, "en", box)).startswith("[scenarios.way-out]")


def test_a_tiles_code_is_not_written_over_a_zones_name(box):
    order = drawing(box, "green-horde", "tiles", "gh-5", "tile 13R @ a1")

    def texts(layers):
        for tag, attributes, inner in (each for each in layers if not isinstance(each, str)):
            yield from [(inner[0], float(attributes["y"]))] if tag == "text" else texts(inner)

    frame = msgspec.to_builtins(plans.drawn("green-horde", order, "en", box).frame)
    heights = dict(texts(frame["picture"]["layers"]))
    assert all(abs(heights["13R"] - heights[zone]) > 40 for zone in ("c1", "c2", "c3"))
