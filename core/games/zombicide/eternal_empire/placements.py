"""The placements that Eternal Empire adds, and a position written with them."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from deadreckon.core.catalogue import PLACEMENT
from deadreckon.core.games.zombicide.board.layout import zone_named
from deadreckon.core.games.zombicide.content import LEVELS
from deadreckon.core.games.zombicide.eternal_empire import catalogue as rules
from deadreckon.core.games.zombicide.eternal_empire.rules import cards, chi_cards, setup, sheets
from deadreckon.core.games.zombicide.eternal_empire.rules.quests import ELSEWHERE
from deadreckon.core.games.zombicide.eternal_empire.rules.skills import CAMPAIGN_SKILLS
from deadreckon.core.games.zombicide.eternal_empire.state import applies, empire, progress
from deadreckon.core.games.zombicide.placements.ground import some_board
from deadreckon.core.games.zombicide.placements.writing import written
from deadreckon.core.games.zombicide.rules.inventory import read_survivor
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.games.zombicide.white_death import placements as winter
from deadreckon.core.games.zombicide.white_death.rules.relics import RESERVED
from deadreckon.core.verbs import Placements
from deadreckon.core.words import Words
from deadreckon.events.event import Event
from deadreckon.events.message import Msg, Name
from deadreckon.events.zombicide import Counted

PLACEMENTS: Placements[State] = Placements(winter.PLACEMENTS)
_BOARD, _TILES = (winter.PLACEMENTS.by_name()[name] for name in ("board", "tiles"))


@PLACEMENTS.on(_BOARD.form, *_BOARD.aliases)
def _board(state: State, words: Words) -> Iterator[Event]:
    """Lay a ready-made board, or sketch one in rows: `a b stairs ^c^ / *d* =e= (f)`.

    A `.` is no zone.
    """
    return _without_its_cards(state, _BOARD.read(state, words))


@PLACEMENTS.on(_TILES.form, *_TILES.aliases)
def _tiles(state: State, words: Words) -> Iterator[Event]:
    """Lay tiles in rows, each turned clockwise: `tiles 16R@90 20V / 18R 17R@180`.

    A gap in a room's outer wall is a wall until `edge` puts a door there.
    """
    return _without_its_cards(state, _TILES.read(state, words))


def _without_its_cards(state: State, laying: Iterable[Event]) -> Iterator[Event]:
    """Another board is laid, and the objective cards of the zones that it lacks go."""
    before = set(state.map.zones)
    yield from laying
    if state.scenario and not state.survivors and before - set(state.map.zones):
        yield Counted(rule=PLACEMENT, name=ELSEWHERE, value=1)
    kept = {"", *state.map.zones}
    for lying in list(empire(state).face_down):
        if not {lying.zone, lying.beyond} <= kept:
            yield cards.removal(lying, PLACEMENT)


@PLACEMENTS.on("card [CARD] ZONE [ZONE] | remove ZONE | none", "carte")
def _card(state: State, words: Words) -> Iterator[Event]:
    """Lay an objective card in a zone or across an opening, or take some away.

    One with no name is the players' own: its effects are asked for when it is taken.
    """
    yield from some_board(state)
    if ELSEWHERE in state.counts:
        yield Counted(rule=PLACEMENT, name=ELSEWHERE, value=0)
    if words.take("none"):
        gone = list(empire(state).face_down)
    elif words.take("remove"):
        zone = zone_named(state, words)
        gone = [each for each in empire(state).face_down if zone in (each.zone, each.beyond)]
        if not gone:
            raise words.error(Msg("No objective card lies in {zone}.", zone=zone))
    else:
        yield setup.placing(setup.read_face_down(state, words), PLACEMENT)
        return
    yield from (cards.removal(lying, PLACEMENT) for lying in gone)


@PLACEMENTS.on("campaign", "campagne")
def _campaign(state: State, words: Words) -> Iterator[Event]:
    """Play by the campaign rules: knock-out, campaign experience and Keep rolls."""
    return sheets.joined(state, PLACEMENT)


@PLACEMENTS.on("learnt SURVIVOR [SKILL...]")
def _learnt(state: State, words: Words) -> Iterator[Event]:
    """Say exactly which campaign skills a survivor's sheet shows."""
    survivor, learnt = state.survivor(read_survivor(state, words)), []
    while not words.done:
        learnt.append(words.name(CAMPAIGN_SKILLS, "campaign skill"))
    had, skills = progress(state, survivor.name), list(survivor.skills)
    for skill in had.learnt:
        if skill in skills:
            skills.remove(skill)
    sheet = replace(had, learnt=tuple(dict.fromkeys(learnt)))
    yield from sheets.joined(state, PLACEMENT)
    yield sheets.sheet_set(survivor.name, sheet, PLACEMENT)
    yield chi_cards.with_skills(survivor, [*skills, *sheet.learnt], PLACEMENT)


@PLACEMENTS.on("swap SURVIVOR LEVEL SKILL for SKILL")
def _swap(state: State, words: Words) -> Iterator[Event]:
    """Say that a Chi skill card gave the first skill in place of the second, at that level."""
    survivor, level = state.survivor(read_survivor(state, words)), words.name(LEVELS, "level")
    new = words.name(state.edition.skills(state.content), "skill")
    words.take("for")
    what = Msg(
        "{skill} of {who} at {level}", skill=Name("skill"), who=survivor.name, level=Name(level)
    )
    old = words.name(state.hero(survivor.name).offers(level), what)
    return chi_cards.swapped(survivor, (level, old, new), PLACEMENT)


def position_of(state: State) -> Iterator[str]:
    """What follows the engine's placements."""
    if empire(state).campaign:
        yield "campaign"
    if state.scenario:
        yield "card none"
    if applies(state, rules.Q5_SETUP) and RESERVED not in state.counts:
        yield f"count {RESERVED} 0"
    for lying in empire(state).face_down:
        yield " ".join(filter(None, ("card", written(lying.card), lying.zone, lying.beyond)))
    if ELSEWHERE in state.counts:
        yield f"count {ELSEWHERE} {state.counts[ELSEWHERE]}"
    for survivor in state.survivors:
        name, had = written(survivor.name), progress(state, survivor.name)
        yield from (f"swap {name} {level} {new} for {old}" for level, old, new in had.swaps)
        if had.learnt:
            yield f"learnt {name} {' '.join(had.learnt)}"
        if had.learnt or had.swaps:
            yield f"set {name} skills {' '.join(survivor.skills) or 'none'}"
