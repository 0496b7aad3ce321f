import subprocess
import sys

import pytest
from logs import POSITION, scripted

from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.files.packs import load_content
from deadreckon.core.games import SHIPPED
from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import parse_script
from deadreckon.core.scripts.write import without_identity
from deadreckon.events.message import Name
from deadreckon.replays import session
from deadreckon.replays.api import Given, game_of
from deadreckon.replays.inquiry import Inquiry
from deadreckon.replays.session.edits import Edit

IN_A_BROWSER = """
import sys
for name in ("fcntl", "duckdb", "click", "litestar", "portalocker"):
    sys.modules[name] = None  # So that importing it fails.

from deadreckon.replays import session
from deadreckon.replays.api import Game, SetUp
from deadreckon.replays.inquiry import Inquiry

game = Game.new("green-horde", setup=SetUp(seed="1")).in_language("fr")
game.autoplay({"*": "greedy"}, 12)
move = session.opened(game).play.offers[0].move
asked = [("judge", move), ("odds", move), ("why", ""), ("audit", "")]
assert all(session.inquire(game, Inquiry(*each)).ok for each in asked)
assert session.attempt(game, lambda: game.do(move)).ok
assert session.frame_at(game.branch()).picture.layers
script = session.kit_of("green-horde", "fr").start + "place Seli a"
assert session.position_of(script, "fr").offers
print(session.inquire_of_script(script, Inquiry("judge", "aller b"), "fr").ok)
"""


def test_a_game_in_memory_and_its_session_need_no_lock_database_or_framework():
    done = subprocess.run(
        [sys.executable, "-P", "-c", IN_A_BROWSER], capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("True\n", "")


def texts(reply):
    return "\n".join(line.text for line in reply.lines)


def test_a_refusal_and_a_typing_mistake_are_replies():
    game = scripted(POSITION).as_seat("Bob")
    refused = session.attempt(game, lambda: game.do("rest"))
    assert not refused.ok
    assert refused.lines[0].text == "Refused: Bob: rest"
    assert "Players take turns, and play one card or rest." in texts(refused)
    french = game.in_language("fr")
    assert session.attempt(french, lambda: french.do("rest")).lines[0].text.startswith("Refusé")
    assert "Did you mean 'rest'?" in texts(session.inquire(game, Inquiry("judge", "Ann: rset")))


def test_the_judge_tells_a_question_from_a_move():
    game = scripted(POSITION)
    assert "Answer: 0" in texts(session.inquire(game, Inquiry("judge", "lead Ann")))
    assert "Legal." in texts(session.inquire(game, Inquiry("judge", "rest")))


def test_an_offer_shows_names_and_sends_ids():
    offers = session.opened(scripted(POSITION)).play.offers
    assert ("play jug", "play Jug") in [(each.move, each.text) for each in offers]


def outcome(script):
    playback = play_script(parse_script(script))
    events = [without_identity(event) for step in playback.history.steps for event in step.events]
    return bool(playback.error), events


def state_after(script):
    history = play_script(parse_script(script)).history
    return history.state_at(history.head)


def with_piece(kit, piece, language):
    """The first board with a piece put down, or why it cannot be."""
    scene = get_ruleset(kit.ruleset).scene(state_after(kit.start))
    area, start = scene.areas[0].id, scene.areas[-1].id if scene.cell else "1,1"
    return session.position_of(kit.start, language, Edit("put", piece.id, area, 18, 18, start))


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_each_line_that_a_tap_adds_means_the_same_in_french(ruleset):
    def scripts(language):
        kit = session.kit_of(ruleset, language)
        yield from (each.script for each in (*kit.boards, *kit.maps))
        first, *others = (with_piece(kit, piece, language) for piece in kit.pieces)
        yield from (each.script or kit.start for each in others)
        details = [*first.details, *first.standing[0].details]
        lines = [each.line for each in details if each.held] + [
            *{each.group: each.line for each in details}.values(),
            *(line for border in first.borders[:1] for line, _ in border.kinds),
        ]
        for line in lines:
            yield session.position_of(first.script, language, Edit("add", line)).script

    pairs = list(zip(scripts("en"), scripts("fr"), strict=True))
    assert [french for english, french in pairs if outcome(english) != outcome(french)] == []


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_figure_that_is_moved_leaves_no_old_place_or_measure(language):
    script = "game project-z\nboard open\nplace Ada at 1,1 with pistol\nplace Gus\n"
    script += "mesurer Ada Gus contact\nplace Ada at 2,2\n"
    moved = session.position_of(script, language, Edit("put", "Ada", x=35, y=35)).script
    assert "contact" not in moved
    assert game_of(parse_script(moved)).values()["Ada"]["position"] == "35,35"


def test_odds_take_the_choices_and_dice_that_are_given():
    game = scripted(POSITION)

    def odds(**given):
        return texts(session.inquire(game, Inquiry("odds", "play jug", given=Given(**given))))

    assert odds(answers=("push",)) != odds(answers=("keep",))
    assert "2  1  100.0%" in odds(rolls=("6 6",))


def test_the_script_of_a_supposition_keeps_its_dice():
    position = "game green-horde\nboard street\nplace Seli a with leather-armour\nplace walker a\n"
    for face, wounds in [("1 1", 2), ("6 6", 0)]:
        asked = Inquiry("judge", "enemy-phase", given=Given(rolls=(face,)))
        script = session.inquire_of_script(position, asked, "en").script
        assert game_of(parse_script(script)).values()["Seli"]["wounds"] == wounds


def test_a_branch_is_compared_from_its_parent():
    parent = scripted(POSITION)
    branch = parent.branch(seed="1")
    branch.do("rest")
    compared = session.compare(session.side_of(branch), session.side_of(parent))
    assert (compared.swapped, compared.steps) == (True, (1, 3))


def test_the_timeline_keeps_a_round_until_the_next_begins():
    game = scripted("game green-horde\nboard street\nplace Seli a\nplace walker c\nSeli: end\n")
    rounds = session.opened(game).reel.entries[-1].rounds
    assert (rounds[0], rounds[-1]) == ("Round 1", "Round 2")


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_the_palette_has_its_words_in_french(ruleset):
    rules = get_ruleset(ruleset)
    voice, palette = rules.voice("fr"), rules.palette(load_content(rules))
    kit = session.kit_of(ruleset, "en")
    state = state_after(with_piece(kit, kit.pieces[0], "en").script)
    voice.all([*rules.details(state, rules.scene(state).figures[0]), *rules.details(state, None)])
    groups = [*(each.group for each in palette.pieces), *(kind for kind, _ in palette.edges)]
    voice.all([Name(each, "group") for each in groups])
    voice.all([Name(each.name, "piece") for each in palette.pieces])
    voice.all([Name(name, "board") for name, _ in palette.boards])
    assert voice.missing == set()


@pytest.mark.parametrize(
    ("move", "line"),
    [("aller b", "Seli\xa0: aller b"), ("aller e", "refusé Seli\xa0: aller b c d e")],
)
def test_the_script_of_a_ruling_is_in_its_language(move, line):
    position = "jeu green-horde\nplateau rue\nplacer Seli a\n"
    script = session.inquire_of_script(position, Inquiry("judge", move), "fr").script
    assert script.splitlines()[-1] == line
    assert not play_script(parse_script(script)).error


def drawn(node, style):
    own = style in node.attributes.get("class", "").split()
    return own + sum(drawn(each, style) for each in node.children if not isinstance(each, str))


def test_a_zombies_phase_has_an_arrow_for_each_group_that_moves():
    placed = "place Seli a\nplace 2 walker c\nplace walker d\nplace walker e\n"
    game = scripted(f"game green-horde\nboard street\n{placed}Seli: end\n")
    assert sum(drawn(each, "arrow") for each in session.frame_at(game).picture.layers) == 3


def test_a_survivor_who_dies_is_drawn_dead_once_and_so_is_the_sheet():
    game = scripted("game green-horde\nboard street\nplace Seli a\nplace Rolf e\nplace 3 walker e")
    died = game.do("Seli: end; Rolf: end").step
    game.do("Seli: noise")
    frames = [session.frame_at(game.at(step)) for step in (died, died + 1)]
    assert ["fallen" in str(frame.picture.layers) for frame in frames] == [True, False]
    assert [title for title, _, down in frames[1].sheets if down] == ["Rolf"]


@pytest.mark.parametrize(
    ("script", "figure", "said"),
    [
        ("green-horde\nboard street\nplace Seli a with healing", "Seli", "wound"),
        ("green-horde\nboard street\nplace Seli a with apples", "Seli", "experience"),
        ("zna\nboard street\nplace medic a1 with syringe", "medic", "gives back Health"),
    ],
)
def test_a_card_with_no_weapons_numbers_says_what_it_does(script, figure, said):
    holdings = session.opened(scripted(f"game {script}")).holdings[figure]
    assert any(said in meaning for _, meaning in holdings)


def test_a_hero_who_is_down_is_drawn_so():
    game = scripted("game zna\nboard street\nplace guard b1\nplace medic a1 health 0\n")
    assert sum(drawn(each, "fallen") for each in session.frame_at(game).picture.layers) == 1


@pytest.mark.parametrize("ruleset", SHIPPED)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_all_that_a_figures_sheet_offers_can_be_added_or_ruled_on(ruleset, language):
    kit, rules = session.kit_of(ruleset, language), get_ruleset(ruleset)
    script = with_piece(kit, kit.pieces[0], language).script
    foe = next(each for each in kit.pieces if each.group.lower() in ("zombies", "mutants"))
    far = rules.scene(state_after(script)).areas[-1].id
    position = session.position_of(script, language, Edit("put", foe.id, far, 30, 30))
    figures = [each for each in position.standing if each.aims]
    for figure, other in zip(figures, figures[::-1], strict=True):
        for aim in figure.aims:
            move = aim.line.format(area=far, figure=other.word, x=9, y=9)
            assert session.inquire_of_script(
                position.script, Inquiry("judge", move), language
            ).brief
        for detail in figure.details[:: 1 + len(figure.details) // 25]:
            assert not play_script(parse_script(position.script + detail.line)).error, detail


def test_a_weapon_that_is_tapped_goes_in_hand_in_place_of_a_like_one():
    script = "game green-horde\nboard street\nplace Seli a with short-sword short-bow\n"
    details = session.position_of(script, "en").standing[0].details
    hammer = next(each for each in details if each.name == "Hammer")
    assert hammer.line == "set Seli hand short-bow hammer"


def test_an_answer_that_is_unsure_says_so_and_opens_its_nearest_rule_as_a_position():
    unsure = session.answer("green-horde", "how do zombies split, wibble", "en")
    assert unsure.lines[0].text.startswith("I do not know 'wibble'. This is the nearest rule.")
    assert not any("[core." in line.text for line in unsure.lines)
    assert unsure.script and len(unsure.choices) == 2
    assert session.answer("green-horde", unsure.choices[0][0], "en").script


def test_a_loaded_weapon_is_offered_in_words():
    script = "game zna\nboard street\nplace medic a1 with revolver"
    names = [each.name for each in session.position_of(script, "en").standing[0].details]
    assert any(each.startswith("Revolver (Light Ammo, ") for each in names)
    assert not any("/" in each for each in names)
