from collections import Counter
from pathlib import Path

import pytest

from deadreckon.core.files.packs import BadPack, Pack, load_content
from deadreckon.core.games.zombicide.board.drawing import read_drawing
from deadreckon.core.games.zombicide.green_horde import RULESET

BOX = (Path(__file__).parent / "packs" / "my-box.toml").read_text(encoding="utf-8")


def loaded(text):
    return load_content(RULESET, [Pack("box.toml", text)])


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"2 walker c2"', '"2 wakler c2"', "Did you mean 'walker'"),
        ('"2 walker c2"', '"36 walker c2"', "It places 36 walkers, and the box has 35"),
        ('start = "a2"', 'start = "z9"', "Unknown zone 'z9'"),
        ('"Rolf", "Ysolde"', '"Rolff", "Ysolde"', "Did you mean 'Rolf'"),
        ('blue = ["lucky"]', 'blue = ["luky"]', "Did you mean 'lucky'"),
        ('["all-objectives", "escaped"]', '["all-objectivs"]', "Did you mean 'all-objectives'"),
        ('["all-objectives", "escaped"]', "[] ", "needs a goal"),
        ('"wake blue"]', '"wake purple"]', "Unknown colour 'purple'"),
        ('"objective blue"', '"objectiv blue"', "Did you mean 'objective'"),
        ("|  a2     b2  H", "D  a2     b2  H", "the door beside a2 leads nowhere"),
        ("|  a2     b2  H", "|  a2  D  a2  H", "a door stands in the middle of a2"),
        ("|  a2     b2  H", "|  a2     b2  Q", "'Q' stands where an edge belongs"),
        ("| ~c3~ |", "|  a2  |", "a2 names two zones that do not touch"),
        ("+------+------+--L---+------+", "+------+-----+---L---+------+", "are not under those"),
        ("accuracy = 3", "accuracy = 7", "<= 6"),
        ("accuracy = 3", "accuracy = 0", "A weapon needs its accuracy"),
        ('["melee"]', '["mele"]', "Did you mean 'melee'"),
        ('"printed"', '"PRINTED"', "Did you mean 'printed'"),
        ("door = 1", "range = [2, 1]", "Write the minimum first"),
        ("door = 1", 'enchantment = "heal"', "Did you mean 'healing'"),
    ],
)
def test_a_flaw_is_named_with_its_file_and_line(old, new, message):
    text = BOX.replace(old, new)
    with pytest.raises(BadPack) as caught:
        loaded(text)
    (problem,) = caught.value.problems
    assert problem.startswith(f"box.toml:{line_of(text, new)}:")
    assert message in problem


@pytest.mark.parametrize(
    ("old", "new", "zone"), [("--D---", "------", "a1"), ('"unlock blue", ', "", "d1")]
)
def test_an_objective_behind_a_wall_or_a_lock_with_no_key_is_unreachable(old, new, zone):
    with pytest.raises(BadPack) as caught:
        loaded(BOX.replace(old, new))
    (problem,) = caught.value.problems
    assert problem.startswith(f"box.toml:{line_of(BOX, 'objectives =')}:")
    assert f"The objective in {zone} cannot be reached from a2" in problem


def test_a_removed_card_that_an_owners_survivor_needs_is_a_flaw():
    with pytest.raises(BadPack, match=r"\[survivors.Ann\] body: Unknown card 'dagger'"):
        loaded('[equipment.dagger]\nremove = true\n[survivors.Ann]\nbody = "dagger"')


@pytest.mark.parametrize(
    "retyped",
    [
        lambda board: board.replace("\n", "\n    "),
        lambda board: board.replace("\n", "  \n"),
        lambda board: board.replace(" ", "\xa0"),
        lambda board: board.upper(),
        lambda board: board.lower(),
        lambda board: board.replace("|", "│").replace("-", "─").replace("+", "┼"),
    ],
)
def test_a_board_reads_the_same_however_it_is_typed(retyped):
    board = loaded(BOX).scenarios["the-mill"].board
    assert read_drawing(retyped(f"\n{board}")) == read_drawing(board)


def test_skills_may_be_named_as_the_cards_print_them():
    text = BOX.replace('["lucky"]', '["+1 die: Melee", "Hit & run", "Roll 6: +1 die Combat"]')
    assert loaded(text).survivors["Ysolde"].offers("blue") == (
        "plus-1-die-melee",
        "hit-and-run",
        "roll-6-plus-1-die-combat",
    )


def test_the_decks_have_the_sizes_of_the_sources():
    content = load_content(RULESET)
    decks, effects = Counter(), Counter()
    for card in content.equipment.values():
        decks[card.deck] += card.count
        decks["equipment"] += card.to_find
    for card in content.spawns.values():
        effects[card.effect] += card.count
    assert decks == {"starting": 6, "vault": 2, "equipment": 63}
    assert +effects == {
        "zombies": 36,
        "extra-activation": 4,
        "necromancer": 6,
        "enter-the-horde": 8,
    }
    numbers = [
        n for name, card in content.spawns.items() for n in (name, *card.also) if n.isdigit()
    ]
    assert sorted(map(int, numbers)) == list(range(167, 221))
    assert len(content.survivors) == 12
