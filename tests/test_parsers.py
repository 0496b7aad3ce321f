"""Whatever people type or send, a parser gives a result or a clear error.

Random text seldom gets past a first word, so most inputs here are sound ones with a few changes.
"""

import json
import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from logs import bot_log, forged
from manual import ROOT, blocks

from deadreckon.core.engine.inputs import said_in
from deadreckon.core.engine.registry import get_ruleset, ruleset_ids
from deadreckon.core.engine.rerun import differences
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.files.packs import Pack
from deadreckon.core.language.catalogues import languages
from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import parse_script
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.store import MemoryStore, joined
from deadreckon.replays.api import Fix, game_of, report_dice
from deadreckon.replays.catch_up import CatchUp
from deadreckon.replays.drawing.terminal import draw as draw_scene
from deadreckon.replays.game import Game
from deadreckon.replays.verify import verify

ODD_WORDS = st.one_of(
    st.sampled_from(
        [
            *("0", "-1", "2", "999", "1000000", "9" * 30, "1.5", "1,5", "1e9", "nan", "²", "٣"),
            *("", '""', '"', "[]", "{}", "true", ":", "=", "#", "|", "+", "-", "\0", "\ud800"),
        ]
    ),
    st.text(max_size=6),
)
ODD_VALUES = st.sampled_from(
    [None, True, -1, 0, 7, 10**6, 10**30, 0.5, "", "x", "d0", "\x1b[2J", [], [0], ["x"], {}]
)
DRAWING = re.compile(r'(?ms)^(?:board|map) = """(.*?)"""')
AT_TABLES = [each for each in ruleset_ids() if each != "tavern"]
SLIPS = [
    "skip",
    "skip phase",
    "skip move",
    "redo 4",
    "2 hits",
    "draw new Horn",
    "values horn dice 2",
]
fewer = settings(max_examples=settings().max_examples // 2)
every_ruleset = pytest.mark.parametrize("ruleset", ruleset_ids())


@contextmanager
def clear_errors():
    """Status 3 is a bug of ours, so it is no clear error."""
    try:
        yield
    except DeadreckonError as error:
        if error.exit_status == 3:
            raise
        assert str(error)


@st.composite
def mistyped(draw, text):
    """`text` with up to three of its words replaced, by odd ones or by others of its own."""
    parts = re.split(r"([\w.'\"-]+|\S)", text)
    for _ in range(draw(st.integers(1, 3))):
        word = draw(ODD_WORDS | st.sampled_from(parts[1::2]))
        parts[draw(st.sampled_from(range(1, len(parts), 2)))] = word
    return "".join(parts)


@cache
def opening_lines(ruleset):
    return bot_log(ruleset=ruleset, bot="random").splitlines()[:40]


@cache
def scripts_of(ruleset):
    texts = (path.read_text("utf-8") for path in sorted(Path(__file__).parent.rglob("*.script")))
    bare = (re.sub(r"(?m)^#.*\n", "", text) for text in texts)
    return [text for text in bare if text.startswith(f"game {ruleset}\n") and len(text) < 1500]


@cache
def records_of(ruleset):
    """Each table of the shipped packs, the boards drawn in them too."""
    texts = (path.read_text("utf-8") for path in get_ruleset(ruleset).packs)
    tables = (
        table for text in texts for table in re.split(r"(?m)^(?=\[[^.\n]+\.[^.\n]+\]$)", text)
    )
    return [table for table in tables if table.startswith("[")]


def places_in(value):
    """Every list or object inside a JSON value, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield value, key
        yield from places_in(value[key])


def read_in_every_way(data):
    with clear_errors():
        verify(data, "game")
    for read in ("state", "values", "scene", "story", "moves", "script", "audit"):
        with clear_errors():
            getattr(Game.open(MemoryStore(data.split(b"\n"))), read)()


@given(st.data())
def test_a_log_with_bytes_cut_out_or_put_in(data):
    log = joined(opening_lines("tavern"))
    start, cut = data.draw(st.integers(0, len(log))), data.draw(st.integers(0, 400))
    read_in_every_way(log[:start] + data.draw(st.binary(max_size=8)) + log[start + cut :])


@every_ruleset
@given(data=st.data())
def test_a_log_with_a_value_changed_and_its_chain_recomputed(ruleset, data):
    def change(steps):
        step = data.draw(st.sampled_from(range(len(steps))))
        places = list(places_in(steps[step]))
        holder, key = places[data.draw(st.integers(0, len(places) - 1))]
        holder[key] = json.loads(json.dumps(data.draw(ODD_VALUES)))

    read_in_every_way(forged(joined(opening_lines(ruleset)), change))


@every_ruleset
@given(data=st.data())
def test_a_script(ruleset, data):
    text = data.draw(mistyped(data.draw(st.sampled_from(scripts_of(ruleset)))))
    with clear_errors():
        playback = play_script(parse_script(text))
        if playback.error:
            assert re.match(r"script:\d+:\d+: ", str(playback.error))
            raise playback.error


@every_ruleset
@given(data=st.data())
def test_a_move(ruleset, data):
    lines = opening_lines(ruleset)
    store = MemoryStore(lines[: data.draw(st.integers(1, len(lines) - 1))])
    game, before = Game.open(store), store.read()
    move = data.draw(mistyped(data.draw(st.sampled_from(game.moves().moves))))
    with clear_errors():
        game.do(move)
        before += game.history.lines[-1] + b"\n"
    assert store.read() == before


@given(st.sampled_from(["3", "-1", "round:2", "mark:x"]).flatmap(mistyped))
def test_a_point(point):
    game = Game.open(MemoryStore(opening_lines("tavern")))
    with clear_errors():
        assert 0 <= game.at(point).step <= game.step


def play_with(ruleset, table, text):
    named = re.match(r"\[scenarios\.([\w-]+)", table)
    with clear_errors():
        setup = SetUp(
            packs=(Pack("mine.toml", text),), scenario=named[1] if named else "", seed="1"
        )
        game = Game.new(ruleset, None, setup)
        game.autoplay({"*": "random"}, 30)
        assert draw_scene(game.scene(), game.voice)


@every_ruleset
@pytest.mark.parametrize("kind", ["[scenarios.", "["], ids=["scenario", "any record"])
@given(data=st.data())
def test_a_pack_that_is_accepted_can_be_played(ruleset, kind, data):
    table = data.draw(st.sampled_from([t for t in records_of(ruleset) if t.startswith(kind)]))
    play_with(ruleset, table, data.draw(mistyped(table)))


def drawn_in(ruleset):
    return [table for table in records_of(ruleset) if DRAWING.search(table)]


@pytest.mark.parametrize("ruleset", [each for each in ruleset_ids() if drawn_in(each)])
@given(data=st.data())
def test_a_board_drawing(ruleset, data):
    """A character is typed over more often than put in or left out, so that columns stay true."""
    table = text = data.draw(st.sampled_from(drawn_in(ruleset)))
    start, end = DRAWING.search(table).span(1)
    characters = st.sampled_from(table[start:end]) | st.sampled_from("+-|[]~.\t\né┼\xa0")
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.sampled_from(range(start, end - 3)))
        cut, put = data.draw(st.sampled_from([(1, 1)] * 6 + [(0, 1), (1, 0)]))
        text = text[:at] + data.draw(characters) * put + text[at + cut :]
    play_with(ruleset, table, text)


def example(page, file):
    return next(each.text for each in blocks(ROOT / "docs" / page) if each.file == file)


@pytest.mark.parametrize(
    "pack",
    [
        example("tiles.md", "wave.toml"),
        example("tiles.md", "wave.toml").replace("13R@0", "40R@90")
        + example("tiles.md", "faces.toml"),
        example("packs.md", "wolves.toml"),
    ],
    ids=["layout", "face", "edition"],
)
@fewer
@given(data=st.data())
def test_an_owners_tiles_or_edition(pack, data):
    play_with("green-horde", pack, data.draw(mistyped(pack)))


@cache
def evening(ruleset):
    """A round at a table, with its slips."""
    texts = (
        path.read_text("utf-8") for path in sorted(ROOT.glob("tests/games/*/table/slips.script"))
    )
    return next(text for text in texts if f"\ngame {ruleset}\n" in f"\n{text}")


@cache
def recorded(ruleset):
    return game_of(parse_script(evening(ruleset)))


def at_a_table(data, *, is_whole=False):
    """A copy of an evening, up to any step, in either language."""
    lines = recorded(data.draw(st.sampled_from(AT_TABLES))).history.lines
    cut = MemoryStore(lines[: None if is_whole else data.draw(st.integers(1, len(lines)))])
    store = MemoryStore(Game.open(cut).history.lines)  # With no half of an amendment.
    return Game.open(store).in_language(data.draw(st.sampled_from(languages()))), store


def assert_sound(store):
    """A whole audit would also try each slip out, which takes long."""
    game = Game.open(store)
    assert (verify(store.read(), "game").ok, list(differences(game.history))) == (True, [])
    assert game.story()


@fewer
@given(st.data())
def test_a_french_script(data):
    game = recorded(data.draw(st.sampled_from(AT_TABLES))).in_language("fr")
    text = re.sub(r"(?m)^option .*\n", "", game.script())
    with clear_errors():
        if error := play_script(parse_script(data.draw(mistyped(text)))).error:
            raise error


@fewer
@given(st.data())
def test_a_line_of_several_inputs_is_recorded_whole_or_not_at_all(data):
    game, store = at_a_table(data)
    later = recorded(game.history.ruleset.id).steps()[game.step + 1 :][:4]
    parts = [*map(said_in, later), *data.draw(st.lists(st.sampled_from(SLIPS), max_size=2))]
    line, before = "; ".join(map(game.voice.typed, parts or SLIPS)), store.read()
    with clear_errors():
        game.do(data.draw(st.just(line) | mistyped(line)))
        before = store.read()
    assert store.read() == before
    assert_sound(store)


@fewer
@given(st.data())
def test_an_amendment_leaves_the_old_game_or_a_sound_new_one(data):
    game, store = at_a_table(data, is_whole=True)
    at, before = data.draw(st.integers(0, game.step)), store.read()
    said = st.sampled_from([*filter(None, map(said_in, game.steps())), *SLIPS])
    typed = st.lists(said | said.flatmap(mistyped), max_size=1).map(tuple)
    more = {
        data.draw(st.sampled_from(["moves", "moves", "placements", "answers"])): data.draw(typed)
    }
    with clear_errors():
        game.at(at).amend(Fix(skip=data.draw(st.booleans()), **more))
        before += store.read().removeprefix(before)
    assert store.read() == before
    assert_sound(store)


@fewer
@given(st.data())
def test_an_answer_to_a_catch_up(data):
    game, store = at_a_table(data)
    with clear_errors():
        made = CatchUp(game.history)
        asked = data.draw(st.sampled_from(game.voice.all(list(made.questions()))))
        typed = data.draw(
            st.sampled_from([asked.present or "round 2", f"{asked.prompt} 2; round 3"])
        )
        made.answer(asked.key, data.draw(mistyped(typed)))
        game.correct(made.placements(), "", abandon=made.abandon)
    assert_sound(store)


@fewer
@given(text=mistyped('Red die\nwho,roll\nAna,4\n"Ben",6\nAna,1\n'))
def test_a_list_of_rolls(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "rolls.csv"
    path.write_text(text, "utf-8", "surrogatepass")
    with clear_errors():
        assert report_dice(path)
