"""A box's words are in its own folder, and only an edition that has its module offers them."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.files.packs import BadPack, Pack, load_content
from deadreckon.core.games import zombicide
from deadreckon.core.games.zombicide.board.layout import read_quest
from deadreckon.core.games.zombicide.board.terrain import EDGE_KINDS, TERRAINS
from deadreckon.events.zombicide import board as logged

SHARED = Path(zombicide.__file__).parent
FOLDERS = {"green_horde", "white_death", "eternal_empire", "black_plague"}
WORDS = re.compile(
    r"(?<![a-z])(horde|orc|trebuchet|waterhole|hedge|ledge|barrier|marsh|rampart|walkway|stair|"
    r"ladder|ruin|breach|cauldron|corrupt|corruption|guard|beacon|defiler|relic|white.death|chi|"
    r"ice|bridge|parapet|statue|monk|pagoda|eternal.empire|black.plague)(e?s)?(?![a-z])",
    re.IGNORECASE,
)
CITED = re.compile(r"(Green Horde|Black Plague|Eternal Empire)\b")
"""The catalogue names the works that it cites."""
FRENCH = re.compile(
    r"horde|trébuchet|trou d'eau|haie|barrière|rempart|de ronde|échelle|glace", re.I
)


def words_in(path):
    text = path.read_text("utf-8")
    text = CITED.sub("", text) if path.parent.name == "catalogue" else text
    return sorted({found[0] for found in WORDS.finditer(text)})


def test_the_shared_code_has_no_word_of_one_box():
    files = [path for path in SHARED.rglob("*.py") if not FOLDERS & {*path.parts}]
    assert len(files) > 90
    assert {path.name: words for path in files if (words := words_in(path))} == {}


def test_nor_has_the_kernel():
    """But `scene` has the ways in which any game may have its ground drawn."""
    kernel = SHARED.parents[1]
    files = [path for path in kernel.rglob("*.py") if "games" not in path.relative_to(kernel).parts]
    assert [path.name for path in files if words_in(path)] == ["scene.py"]


def test_the_boxes_declare_what_logs_may_hold_and_draw_each_in_its_own_way():
    edition = get_ruleset("eternal-empire").state_type.edition
    editions = [edition, get_ruleset("green-horde").state_type.edition]
    assert {name for each in editions for name in each.terrains} == {*logged.TERRAINS}
    assert {name for each in editions for name in each.edges} == {*logged.EDGE_KINDS}
    marks = [k.marks for k in TERRAINS.values()] + [
        k.symbol for k in EDGE_KINDS.values() if k.symbol
    ]
    assert len(marks) == len({*marks})


@pytest.mark.parametrize("name", sorted(FOLDERS))
def test_no_shipped_map_borrows_from_another_box(name):
    ruleset = get_ruleset(name.replace("_", "-"))
    content, edition = load_content(ruleset), ruleset.state_type.edition
    for scenario in content.scenarios:
        board = read_quest(ruleset.state_type, content, scenario).board
        assert {kind for _, kind in board.terrain} <= edition.terrains.keys()
        assert {edge.kind for edge in board.edges} <= edition.edges.keys()


def offers(name, language, packs=()):
    """The help, the page's pieces and tools, and the errors that list what may be typed."""
    ruleset = get_ruleset(name)
    content = load_content(ruleset, packs)
    verbs = ruleset.all_placements.by_name().values()
    said = [ruleset.help_of(verb, content) for verb in verbs]
    palette = ruleset.palette(content)
    said += [*(each.line for each in palette.pieces), *(line for _, line in palette.edges)]
    for plan in ruleset.plans().values():
        said += [tool.name for tool in plan(ruleset, content, "").tools()]
    quest = '[scenarios.q]\ntitle = "Q"\nstart = "a"\ngoals = ["clear"]\n'
    board = quest + 'board = """\n+---+---+\n|{} b |\n+---+---+\n"""\n'
    rule = '[[scenarios.q.rules]]\nwhen = "start"\nthen = ["edge a b"]'
    for text in (
        board.format("!a! "),
        board.format(" a Q"),
        board.format(" a  ") + 'edges = ["a b"]',
        board.format(" a  ") + rule,
        "[zzz.a]",
    ):
        with pytest.raises(BadPack) as refusal:
            load_content(ruleset, [*packs, Pack("own", text)])
        said.append(refusal.value.message)
    return "\n".join(map(ruleset.voice(language, content), said))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_black_plague_offers_no_other_box(language):
    said = offers("black-plague", language)
    assert WORDS.findall(said) + FRENCH.findall(said) == []
    assert "ammunition" not in said


def test_an_edition_offers_the_words_of_its_modules():
    def words(name, *packs):
        return {found[1].lower() for found in WORDS.finditer(offers(name, "en", packs))}

    marsh = {"waterhole", "hedge", "ledge", "barrier"}
    assert words("green-horde") >= marsh | {"horde", "trebuchet"}
    assert words("green-horde").isdisjoint({"rampart", "walkway", "ice"})
    assert words("white-death") >= {"rampart", "walkway"}
    assert words("white-death").isdisjoint(marsh | {"ice", "bridge"})
    assert words("eternal-empire") >= {"rampart", "ice", "bridge"}
    dry = Pack("dry", '[editions.dry]\nbase = "green-horde"\nwithout = ["marsh", "horde"]')
    assert words("green-horde", dry) & (marsh | {"horde", "trebuchet"}) == {"barrier", "trebuchet"}


def test_the_page_offers_no_tile_with_the_ground_of_another_box():
    def tiles(name):
        return get_ruleset(name).palette(load_content(get_ruleset(name))).tiles

    assert len(tiles("green-horde")) == 46
    assert "1R" in tiles("black-plague")
    assert "12V" not in tiles("black-plague")


@pytest.mark.parametrize("name", ["black-plague", "white-death"])
def test_a_key_of_another_box_is_read_but_never_suggested(name):
    card = '[spawns.own]\nblue = "1 walker"\n{} = true'
    assert load_content(get_ruleset(name), [Pack("own", card.format("horde"))]).spawns["own"].horde
    with pytest.raises(BadPack) as refusal:
        load_content(get_ruleset(name), [Pack("own", card.format("hord"))])
    assert "horde" not in str(refusal.value)


def laid_in_a_new_process(name, *lines):
    """What lies between a and b, the ground of c, and the editions that were loaded for it."""
    script = "\n".join([f"game {name}", *lines, "place Ann a"])
    code = (
        "import sys\n"
        "from deadreckon.core.scripts.play import play_script\n"
        "from deadreckon.core.scripts.read import parse_script\n"
        f"history = play_script(parse_script({script!r})).history\n"
        "board = history.state_at(history.head).map\n"
        "print(board.between('a', 'b').name, board.terrain['c'].name, *sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    edge, terrain, *modules = done.stdout.split()
    return edge, terrain, FOLDERS & {each.rpartition(".")[2] for each in modules}


def test_a_board_may_borrow_from_another_box():
    found = laid_in_a_new_process("white-death", "board a hedge b ~c~")
    assert found[:2] == ("hedge", "waterhole")
    found = laid_in_a_new_process("green-horde", "board a b c", "edge a b stairs", "terrain c ice")
    assert found[:2] == ("stairs", "ice")


def test_a_board_that_borrows_nothing_loads_no_other_box():
    lines = ("board a b porte (c) plaza", "edge a b stairs", "terrain c walkway")
    assert laid_in_a_new_process("white-death", *lines) == ("stairs", "walkway", {"white_death"})
