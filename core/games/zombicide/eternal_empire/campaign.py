"""What the survivors carry from one quest of the campaign to the next."""

from collections.abc import Sequence

from msgspec.structs import replace

from deadreckon.core.campaigns import Campaign, CampaignRules, Standing, following
from deadreckon.core.games.zombicide.content import skill_id
from deadreckon.core.games.zombicide.eternal_empire import catalogue as rules
from deadreckon.core.games.zombicide.eternal_empire.content import EmpireContent, Sheet
from deadreckon.core.games.zombicide.eternal_empire.rules.quests import FOUND
from deadreckon.core.games.zombicide.eternal_empire.rules.sheets import CAMPAIGN_LOST
from deadreckon.core.games.zombicide.eternal_empire.rules.skills import CAMPAIGN_SKILLS
from deadreckon.core.games.zombicide.eternal_empire.state import KNOCKED_OUT, applies, box, progress
from deadreckon.core.games.zombicide.state import State, Survivor
from deadreckon.core.words import fold, index_of
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Listed, Msg

_PARTY = 6
_REPLACED = Sheet(dead=True, replaced=True)
_EPILOGUE = "epilogue"
"""How the names of a campaign's epilogues begin. One of them is played, after all the quests."""
_SKILLS_IN_FRENCH = {
    skill_id(rule.french): name
    for rule in rules.CATALOGUE.rules.values()
    if (name := rule.id.partition(".skill.")[2]) in CAMPAIGN_SKILLS
}


def proper_sheet(content: EmpireContent, sheet: Sheet) -> Sheet:
    """The sheet with its cards and skills by their own names, however they were typed."""
    cards = index_of(content.equipment, None)
    return replace(
        sheet,
        skills=tuple(_SKILLS_IN_FRENCH.get(skill, skill) for skill in sheet.skills),
        kept=tuple(c if c in content.equipment else cards.get(fold(c), c) for c in sheet.kept),
    )


def treasures_noted(content: EmpireContent, notes: Sequence[str]) -> list[str]:
    noted = [fold(note) for note in notes]
    cards = content.equipment
    return [
        k for k, c in cards.items() if c.treasure and (fold(k) in noted or fold(c.french) in noted)
    ]


class EmpireCampaign(CampaignRules[State]):
    """The sheets of the dead stay in the campaign, so that they are never played again."""

    def line_up(
        self, content: EmpireContent, standing: Standing, party: Sequence[str]
    ) -> dict[str, Sheet]:
        sheets: dict[str, Sheet] = dict(standing.sheets)
        dead = {name: _REPLACED for name, sheet in sheets.items() if sheet.dead}
        if buried := [name for name in party if name in dead]:
            raise BadInput(
                Msg(
                    "The party has {who}, and the dead are not played again in a campaign "
                    "[{rule}].",
                    who=Listed(buried),
                    rule=rules.KO_DEAD,
                )
            )
        if left_out := [name for name in sheets if name not in dead and name not in party]:
            raise BadInput(
                Msg(
                    "The party lacks {who}. A campaign keeps its survivors, and only the dead "
                    "are replaced.",
                    who=Listed(left_out),
                )
            )
        due = [content.scenarios[name] for name in standing.scenarios if name in content.scenarios]
        if due and all(q.replays for q in due) and not treasures_noted(content, standing.notes):
            raise BadInput(
                Msg(
                    "The epilogue needs a treasure among the campaign's notes [{rule}].",
                    rule=rules.UNLOCK,
                )
            )
        return {name: sheets.get(name, Sheet()) for name in party} | dead

    def default_party(self, content: EmpireContent, standing: Standing) -> Sequence[str]:
        """The living and, up to the usual six, a newcomer for each who has just died."""
        living = [name for name, sheet in standing.sheets.items() if not sheet.dead]
        first = content.scenarios.get(standing.scenarios[0]) if standing.scenarios else None
        usual = first.party if first else ()
        if not standing.sheets:
            return usual
        unplayed = [
            n for n in dict.fromkeys((*usual, *content.survivors)) if n not in standing.sheets
        ]
        gaps = sum(sheet.dead and not sheet.replaced for sheet in standing.sheets.values())
        wanted = min(gaps, _PARTY - len(living))
        return (*living, *unplayed[: max(0, wanted)])

    def entries(self, content: EmpireContent) -> dict[str, Sequence[str]]:
        kept = [name for name, card in content.equipment.items() if card.keep]
        return {"cxp": (), "bonus": (), "skills": tuple(CAMPAIGN_SKILLS), "kept": kept, "dead": ()}

    def after(self, campaign: Campaign, state: State) -> Standing:
        assert state.outcome is not None
        content = box(state)
        party = [each for each in state.survivors if each.name in content.survivors]
        sheets = {each.name: _sheet(state, each) for each in party}
        sheets |= {name: sheet for name, sheet in content.sheets.items() if name not in sheets}
        if state.outcome.cause == CAMPAIGN_LOST:
            return Standing(sheets=sheets, scenarios=(), notes=campaign.notes, result="defeat")
        if state.outcome.result != "won":
            return Standing(sheets=sheets, scenarios=(state.scenario,), notes=campaign.notes)
        found = [
            k for k, c in content.equipment.items() if c.treasure and FOUND + k in state.counts
        ]
        notes = tuple(dict.fromkeys((*campaign.notes, *found)))
        if applies(state, rules.UNLOCK):
            return Standing(sheets=sheets, scenarios=(), notes=notes, result="final victory")
        coming = following(campaign, state.scenario)
        if coming and coming[0].startswith(_EPILOGUE):
            epilogues = tuple(each for each in campaign.scenarios if each.startswith(_EPILOGUE))
            coming = epilogues if treasures_noted(content, notes) else ()
        return Standing(
            sheets=sheets, scenarios=coming, notes=notes, result="" if coming else "victory"
        )


def _sheet(state: State, survivor: Survivor) -> Sheet:
    if survivor.fate in ("dead", KNOCKED_OUT):
        return Sheet(dead=True)
    had, known = progress(state, survivor.name), box(state).equipment
    kept = tuple(card for card in survivor.cards if known[card].keep)
    return Sheet(cxp=had.cxp, skills=had.learnt, bonus=had.bonus, kept=kept)
