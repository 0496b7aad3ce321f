"""What the heroes carry from one scenario of a Campaign to the next."""

from collections.abc import Sequence

from msgspec.structs import replace

from deadreckon.core.campaigns import Campaign, CampaignRules, Standing, following
from deadreckon.core.games.zna.content import PLACES, Sheet, ZnaContent
from deadreckon.core.games.zna.content.items import carried, loaded, possible_places
from deadreckon.core.games.zna.rules.ending import DEFEAT, TOTAL, ULTIMATE, note
from deadreckon.core.games.zna.rules.setup import read_party, starting_gear
from deadreckon.core.games.zna.sentences.wording import item_name
from deadreckon.core.games.zna.state import Hero, Zna
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg, Text, names


class ZnaCampaign(CampaignRules[Zna]):
    def line_up(
        self, content: ZnaContent, standing: Standing, party: Sequence[str]
    ) -> dict[str, Sheet]:
        living = {name: sheet for name, sheet in standing.sheets.items() if not sheet.dead}
        if left_out := [name for name in living if name not in party]:
            raise BadInput(
                Msg(
                    "The party lacks {heroes}. A Campaign keeps its heroes, and only the dead "
                    "are replaced.",
                    heroes=names(left_out),
                )
            )
        newcomers = [name for name in party if name not in living]
        newcomers.sort(key=lambda name: name not in standing.sheets)
        replacements = newcomers[: len(standing.sheets) - len(living)]
        return {name: living.get(name) or Sheet(replacement=name in replacements) for name in party}

    def default_party(self, content: ZnaContent, standing: Standing) -> Sequence[str]:
        return read_party(replace(content, sheets=dict(standing.sheets)), ())

    def entries(self, content: ZnaContent) -> dict[str, Sequence[str]]:
        items = [each for card in carried(content) for each in (card, *loaded(content, card))]
        gear = {p: [each for each in items if p in possible_places(content, each)] for p in PLACES}
        return {**gear, "credits": (), "upgrade": tuple(content.upgrades), "dead": ()}

    def name_of(self, held: str) -> Text:
        return item_name(held)

    def in_full(self, content: ZnaContent, name: str, sheet: Sheet) -> Sheet:
        gear = sheet.gear() or starting_gear(content, name)
        hands, belt, backpack, tokens = (tuple(gear.get(place, ())) for place in PLACES)
        return replace(sheet, hands=hands, belt=belt, backpack=backpack, tokens=tokens)

    def after(self, campaign: Campaign, state: Zna) -> Standing:
        assert state.outcome is not None
        if state.outcome.result != "won":
            notes = (*campaign.notes, note(DEFEAT, state.scenario))
            return Standing(sheets=state.content.sheets, scenarios=(state.scenario,), notes=notes)
        grade = state.outcome.cause
        scenarios = following(campaign, state.scenario)
        return Standing(
            sheets={name: _sheet(hero) for name, hero in state.heroes.items()},
            scenarios=scenarios,
            notes=(*campaign.notes, note(TOTAL if grade == ULTIMATE else grade, state.scenario)),
            result="" if scenarios else ULTIMATE if grade == ULTIMATE else "victory",
        )


def _sheet(hero: Hero) -> Sheet:
    if not hero.health:
        return Sheet(dead=True)
    hands, belt, backpack, tokens = (tuple(hero.gear[place]) for place in PLACES)
    return Sheet(
        hands=hands,
        belt=belt,
        backpack=backpack,
        tokens=tokens,
        credits=hero.credits,
        upgrade=hero.upgrade,
    )
