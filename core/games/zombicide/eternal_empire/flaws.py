"""What can be wrong with Eternal Empire's own records."""

from functools import partial

from msgspec import UNSET
from msgspec.structs import replace

from deadreckon.core.campaigns import Campaign
from deadreckon.core.checks import Checks, Faults, among
from deadreckon.core.content import Flaw
from deadreckon.core.games.zombicide.board.layout import layout_of, read_quest
from deadreckon.core.games.zombicide.board.terrain import SURVIVOR
from deadreckon.core.games.zombicide.eternal_empire import catalogue as rules
from deadreckon.core.games.zombicide.eternal_empire.campaign import proper_sheet
from deadreckon.core.games.zombicide.eternal_empire.content import (
    AdvancedEquipment,
    ChiCard,
    EmpireContent,
    EmpireQuest,
    ObjectiveCard,
    Sheet,
)
from deadreckon.core.games.zombicide.eternal_empire.rules.cards import (
    effects_of,
    read_effects,
    sought,
)
from deadreckon.core.games.zombicide.eternal_empire.rules.setup import read_face_down
from deadreckon.core.games.zombicide.eternal_empire.rules.skills import CAMPAIGN_SKILLS
from deadreckon.core.games.zombicide.flaws import (
    at_its_most_open,
    flaws_in,
    with_the_map,
)
from deadreckon.core.games.zombicide.rules.edition import Edition
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.games.zombicide.white_death.rules.corruption import BEACON
from deadreckon.core.games.zombicide.white_death.rules.guards import GUARD
from deadreckon.core.words import Words, fold, unknown
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg, Name, Text

_TAKEN_OVER = (*EmpireQuest.MAP, "goals", "defeats", "rules", "applies")


def empire_flaws(kind: type[State], content: EmpireContent) -> list[Flaw]:
    """An epilogue has no map of its own, so the shared checks see only the other quests."""
    quests = {name: quest for name, quest in content.scenarios.items() if not quest.replays}
    plain = replace(content, scenarios=quests)
    boards = {name: _laid_out(kind, plain, name) for name in quests}
    checks: Checks[EmpireContent] = Checks()
    checks.on("equipment")(partial(_boost, kind.edition))
    checks.on("chi-cards")(partial(_chi_card, kind.edition))
    checks.on("sheets")(_sheet)
    checks.on("campaigns")(_campaign)
    checks.on("scenarios")(partial(_scenario, boards))
    checks.on("cards")(partial(_card, kind, boards))
    return flaws_in(kind, plain) + checks(content)


def _laid_out(kind: type[State], content: EmpireContent, name: str) -> State:
    layout = read_quest(kind, content, name)
    state = kind(board=layout.board, tokens=list(layout.tokens), goals=list(layout.goals))
    state.content, state.scenario, state.tiles = content, name, layout.tiles or UNSET
    return state


def _boost(edition: Edition, content: EmpireContent, name: str, card: AdvancedEquipment) -> Faults:
    return among("chi", card.chi.effects, edition.skills(content), "skill")


def _chi_card(edition: Edition, content: EmpireContent, name: str, card: ChiCard) -> Faults:
    return among("skills", card.skills, edition.skills(content), "skill")


def _campaign(content: EmpireContent, name: str, campaign: Campaign) -> Faults:
    return among("scenarios", campaign.scenarios, content.scenarios, "scenario")


def _scenario(
    boards: dict[str, State], content: EmpireContent, name: str, quest: EmpireQuest
) -> Faults:
    if quest.replays:
        return _epilogue(content, quest)
    state = boards[name]
    found = _quest(state, content, name, quest) if state.board.rows else ()
    return with_the_map(name, found, state.board, state.tiles or ())


def _in_line(line: str, error: BadInput) -> Text:
    return Msg("In {line!r}: {error}", line=line, error=error.message)


def _sheet(content: EmpireContent, name: str, typed: Sheet) -> Faults:
    sheet = proper_sheet(content, typed)
    if fold(name) not in map(fold, content.survivors):
        yield "", unknown(name, content.survivors, "survivor")
    yield from among("skills", sheet.skills, CAMPAIGN_SKILLS, "campaign skill")
    yield from among("kept", sheet.kept, content.equipment, "card")
    if len(set(sheet.skills)) < len(sheet.skills):
        yield "skills", Msg("A campaign skill is taken once.")
    for card in sheet.kept:
        if card in content.equipment and not content.equipment[card].keep:
            yield (
                "kept",
                Msg(
                    "{card:The} has no Keep value. If your card has one, give it in a pack.",
                    card=Name(card),
                ),
            )


def _epilogue(content: EmpireContent, quest: EmpireQuest) -> Faults:
    quests = [name for name, each in content.scenarios.items() if not each.replays]
    yield from among("replays", [quest.replays], quests, "quest")
    if quest.replays in quests and not content.scenarios[quest.replays].green:
        yield (
            "replays",
            Msg(
                '{quest} needs a zone for the green objective: add green = "ZONE".',
                quest=quest.replays,
            ),
        )
    for key in _TAKEN_OVER:
        if getattr(quest, key):
            yield (
                key,
                Msg("An epilogue takes this from {quest}. Give it there.", quest=quest.replays),
            )


def _quest(state: State, content: EmpireContent, name: str, quest: EmpireQuest) -> Faults:
    yield from among("applies", quest.applies, rules.QUEST_RULES, "quest rule")
    yield from among("green", [quest.green], [*state.map.zones, *state.cells], "zone")
    yield from _unmet_needs(state, content, name, quest)
    routes, starts = at_its_most_open(state.edition, state.board, []).map, layout_of(state).starts
    for line in quest.cards:
        try:
            words = Words(line)
            lying = read_face_down(state, words)
            words.end()
        except BadInput as error:
            yield "cards", _in_line(line, error)
            continue
        if lying.card and content.cards[lying.card].quest not in ("", name):
            other = content.cards[lying.card].quest
            yield "cards", Msg("{card} is a card of {quest}.", card=lying.card, quest=other)
        if starts and routes.distances(lying.zone, SURVIVOR).keys().isdisjoint(starts):
            text = Msg(
                "The card in {zone} cannot be reached from {start}.",
                zone=lying.zone,
                start=starts[0],
            )
            yield "cards", text


def _unmet_needs(state: State, content: EmpireContent, name: str, quest: EmpireQuest) -> Faults:
    """What a new map or new cards lack, so that the quest is won at once or never."""
    effects = _effects_in(state, content, name, quest)
    colours = {token.colour or "red" for token in state.tokens_of("objective")}

    def can_have(*starts: str) -> bool:
        return effects is None or any(f"{e} ".startswith(f"{s} ") for e in effects for s in starts)

    for goal in state.goals:
        verb, *named = goal.split()
        if verb in ("guards-at", "beacon-at", "diverted") and named:
            if not state.has_token(named[0]):
                key = "exit" if named[0] == "exit" else "tokens"
                text = Msg(
                    "The goal {goal!r} needs the {token} on the board. Add it.",
                    goal=verb,
                    token=Name(named[0]),
                )
                yield key, text
        elif verb == "diverted" and "green" not in colours:
            text = Msg('The goal {goal!r} needs a green objective, such as "a1 green".', goal=verb)
            yield "objectives", text
        if verb == "monks-awake" and "red" not in colours:
            yield "objectives", Msg("The monks need their red objectives. List their zones here.")
        if verb == "all-cards" and not (quest.cards or "red" in colours):
            text = Msg("The goal {goal!r} needs objective cards. List their zones here.", goal=verb)
            yield "cards", text
        if verb == "guards-at" and not (state.has_token(GUARD) or can_have("guards", "put guard")):
            text = Msg("The goal {goal!r} needs guards, on the board or from a card.", goal=verb)
            yield "tokens", text
    if any(goal.startswith(("beacon-at ", f"not token {BEACON}")) for goal in state.goals):
        if not state.has_token(BEACON):
            yield "tokens", Msg("The quest needs the beacon on the board. Add it.")
        if not can_have("allow escort", f"put {BEACON}", f"remove {BEACON}"):
            yield "cards", Msg("No card has the effect `allow escort`, so the Beacon cannot move.")
    for thing in sought(state.goals):
        if not can_have(f"find {thing}", f"treasure {thing}"):
            text = Msg("No card has the effect `find {it}`, which the goals wait for.", it=thing)
            yield "cards", text


def _effects_in(
    state: State, content: EmpireContent, name: str, quest: EmpireQuest
) -> list[str] | None:
    """Those of a quest's cards, Notes and special rules. `None` if a card is unnamed or faulty."""
    try:
        lying = [read_face_down(state, Words(line)).card for line in quest.cards]
        notes = [k for k, card in content.cards.items() if card.note and card.quest in ("", name)]
        ruled = ObjectiveCard(then=tuple(line for rule in quest.rules for line in rule.then))
        known = [ruled, *(content.cards[card] for card in (*lying, *notes) if card)]
        return [e for card in known for e in effects_of(state, card)] if all(lying) else None
    except BadInput:
        return None


def _card(
    kind: type[State],
    boards: dict[str, State],
    content: EmpireContent,
    name: str,
    card: ObjectiveCard,
) -> Faults:
    quests = [*content.scenarios, *(quest.replays for quest in content.scenarios.values())]
    yield from among("quest", [card.quest], quests, "quest")
    state = boards.get(card.quest) or next(iter(boards.values()), None) or kind()
    state.content = content
    chosen = [line for lines in card.choices.values() for line in lines]
    for key, lines in (("then", card.then), ("destroyed", card.destroyed), ("choices", chosen)):
        for line in lines:
            try:
                read_effects(state, Words(line))
            except BadInput as error:
                yield key, _in_line(line, error)
