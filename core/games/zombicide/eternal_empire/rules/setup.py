"""Eternal Empire's part of set-up: the epilogue's record, objective cards, and the sheets."""

from msgspec.structs import replace

from deadreckon.core.games.zombicide.board.layout import (
    layout_of,
    with_faces_for,
    zone_named,
)
from deadreckon.core.games.zombicide.content import SpecialRule
from deadreckon.core.games.zombicide.eternal_empire import catalogue as rules
from deadreckon.core.games.zombicide.eternal_empire.campaign import proper_sheet, treasures_noted
from deadreckon.core.games.zombicide.eternal_empire.content import EmpireContent, EmpireQuest, Sheet
from deadreckon.core.games.zombicide.eternal_empire.rules import chi_cards, sheets
from deadreckon.core.games.zombicide.eternal_empire.state import (
    NOTES,
    FaceDown,
    applies,
    box,
    quest_of,
)
from deadreckon.core.games.zombicide.state import State, Table
from deadreckon.core.games.zombicide.white_death.rules.relics import RESERVED
from deadreckon.core.words import Words, fold
from deadreckon.events import zombicide as ev
from deadreckon.events.errors import BadInput
from deadreckon.events.kernel import PileSet
from deadreckon.events.message import Msg
from deadreckon.events.zombicide import empire as ee

_EPILOGUE_RULES = (rules.UNLOCK, rules.EPILOGUE_STAY, rules.TREASURES, rules.EPILOGUE_WIN)
OWN_SET_UP = "The quest's own set-up applies"
"""A phrase that logs hold, and so an id."""
_ANCHORS = 4


def in_full(content: EmpireContent, quest: EmpireQuest) -> EmpireQuest:
    """An epilogue with all that it takes from the quest that it replays."""
    played = content.scenarios.get(quest.replays)
    if played is None or played is quest or rules.UNLOCK in quest.applies:
        return quest
    return replace(
        played,
        title=quest.title,
        french=quest.french,
        briefing=quest.briefing,
        replays=quest.replays,
        objectives=(*played.objectives, f"{played.green} green"),
        goals=(*played.goals, "diverted", "imprisoned"),
        ordered=True,
        rules=(*played.rules, SpecialRule(when="defiler", then=("imprison",))),
        applies=(*played.applies, *_EPILOGUE_RULES),
    )


def sheets_of(content: EmpireContent) -> dict[str, Sheet]:
    """The sheets, each under its survivor's proper name."""
    proper = {fold(name): name for name in content.survivors}
    return {
        proper.get(fold(name), name): proper_sheet(content, sheet)
        for name, sheet in content.sheets.items()
    }


def trimmed(content: EmpireContent, scenario: str) -> EmpireContent:
    """The content of one game: its quest, and that quest's objective cards."""
    quests = {scenario: in_full(content, content.scenarios[scenario])} if scenario else {}
    own = ("", scenario, *(quest.replays for quest in quests.values()))
    cards = {name: card for name, card in content.cards.items() if card.quest in own}
    content = with_faces_for(content, own[-1] or scenario)
    return replace(content, scenarios=quests, cards=cards, sheets=sheets_of(content))


def is_on_a_house_map(state: State) -> bool:
    """Whether a printed quest is played on its map, and that is not the printed one."""
    quest = quest_of(state)
    if (
        not quest
        or quest.tiles
        or quest.provenance == "house"
        or quest.provenance_of("board") != "house"
    ):
        return False
    return layout_of(state).board.rows == state.board.rows


def read_face_down(state: State, words: Words) -> FaceDown:
    """`[CARD] ZONE [ZONE]`."""
    card, zones = words.maybe(box(state).cards) or "", state.map.zones
    if not card and fold(words.peek()) not in (*zones, *state.cells):
        words.name([*zones, *box(state).cards], "zone or card")
    zone = zone_named(state, words)
    beyond = "" if words.done else zone_named(state, words)
    if beyond and (
        beyond not in state.map.touching[zone] or state.map.between(zone, beyond).name == "wall"
    ):
        raise words.error(
            Msg("No opening lies between {zone} and {beyond}.", zone=zone, beyond=beyond)
        )
    return FaceDown(card, zone, beyond)


def placing(lying: FaceDown, rule: str) -> ee.ObjectiveCardPlaced:
    return ee.ObjectiveCardPlaced(rule=rule, card=lying.card, zone=lying.zone, beyond=lying.beyond)


def lay_out(table: Table) -> None:
    """What a game and a position both need."""
    state, content, quest = table.state, box(table.state), quest_of(table.state)
    chi_cards.lay_out(table)
    notes = sorted(name for name, card in content.cards.items() if card.note)
    table.emit(PileSet(rule=rules.CARD_SETUP, pile=NOTES, cards=dict.fromkeys(notes, 1)))
    for event in sheets.joined(state, rules.SHEET) if content.sheets else ():
        table.emit(event)
    if quest is None:
        return
    for line in quest.cards:
        table.emit(placing(read_face_down(state, Words(line)), rules.CARD_SETUP))
    for rule in quest.applies:
        if rule.endswith(".setup") or rule == rules.UNLOCK:
            table.emit(ee.QuestRuleApplied(rule=rule, what=OWN_SET_UP))
    if applies(state, rules.Q5_SETUP):
        table.emit(ev.Counted(rule=rules.Q5_SETUP, name=RESERVED, value=_ANCHORS))
    if applies(state, rules.TREASURES):
        _add_treasures(table)


def _add_treasures(table: Table) -> None:
    """An epilogue that is played with no campaign's notes has them all."""
    content = box(table.state)
    notes = [note for campaign in content.campaigns.values() for note in campaign.notes]
    every = [name for name, card in content.equipment.items() if card.treasure]
    cards = table.state.piles["vault"].cards | dict.fromkeys(
        treasures_noted(content, notes) or every, 1
    )
    table.emit(PileSet(rule=rules.TREASURES, pile="vault", cards=dict(sorted(cards.items()))))


def prepare_party(table: Table) -> None:
    state = table.state
    for name in state.names():
        if (sheet := box(state).sheets.get(name)) and sheet.dead:
            raise BadInput(
                Msg(
                    "{who} is dead, and is not played again [{rule}].", who=name, rule=rules.KO_DEAD
                )
            )
    chi_cards.train(table)
    sheets.bring_in(table)
