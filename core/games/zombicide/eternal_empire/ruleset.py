"""Eternal Empire as the tools see it: its modules, its policies and its packs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from deadreckon.core.bots import Bot
from deadreckon.core.campaigns import Standing
from deadreckon.core.content import Flaw
from deadreckon.core.games.zombicide.content import PACKS, Content
from deadreckon.core.games.zombicide.eternal_empire.campaign import EmpireCampaign
from deadreckon.core.games.zombicide.eternal_empire.catalogue import CARD_TAKE, CATALOGUE
from deadreckon.core.games.zombicide.eternal_empire.content import EmpireContent
from deadreckon.core.games.zombicide.eternal_empire.facts import FACTS
from deadreckon.core.games.zombicide.eternal_empire.flaws import empire_flaws
from deadreckon.core.games.zombicide.eternal_empire.placements import PLACEMENTS, position_of
from deadreckon.core.games.zombicide.eternal_empire.reducers import REDUCERS
from deadreckon.core.games.zombicide.eternal_empire.rules import (
    cards,
    chi,
    errands,
    everyone,
    ice,
    knockout,
    lending,
    quests,
    rationing,
    setup,
    sheets,
    skills,
    zombies,
)
from deadreckon.core.games.zombicide.eternal_empire.scene import add_values, loose_cards, markers_of
from deadreckon.core.games.zombicide.eternal_empire.sentences import SENTENCES
from deadreckon.core.games.zombicide.eternal_empire.state import Empire
from deadreckon.core.games.zombicide.placements.writing import written
from deadreckon.core.games.zombicide.state import State, Table
from deadreckon.core.games.zombicide.white_death import ruleset as white_death
from deadreckon.core.games.zombicide.white_death.ruleset import EARLIER_BOX
from deadreckon.core.plans import Plan
from deadreckon.core.ruleset import Values
from deadreckon.core.scene import Detail, Figure, Loose, Palette, Piece, Scene
from deadreckon.core.tallies import Tally
from deadreckon.events.kernel import GameOpened
from deadreckon.events.message import Msg, Name, Text
from deadreckon.events.zombicide import empire as ee

_OWN_PACKS = ("zombies", "equipment", "survivors", "quests", "maps", "cards", "tiles")


class EmpireState(Empire):
    edition = replace(
        white_death.EDITION,
        modules=(
            *white_death.EDITION.modules,
            *(chi.CHI, skills.SKILLS, zombies.ZOMBIES, ice.WATER, knockout.KNOCK_OUT),
            *(cards.CARDS, quests.QUESTS, sheets.SHEETS, everyone.EVERYONE, lending.LENDING),
            *(errands.ERRANDS, rationing.RATIONING),
        ),
        falls=knockout.fall,
        spawn_step=zombies.spawn_with_orange,
        finish=sheets.finish,
    )


class EternalEmpire(white_death.WhiteDeath):
    id = "eternal-empire"
    title = "Zombicide: Eternal Empire"
    revision = 2
    state_type = EmpireState
    content_type = EmpireContent
    earlier_packs = (*EARLIER_BOX, (1, PACKS / "empire-maps-1.toml"))
    packs = (*white_death.BOX, *(PACKS / f"empire-{name}.toml" for name in _OWN_PACKS))
    catalogue = CATALOGUE
    reducers = REDUCERS
    sentences = SENTENCES
    placements = PLACEMENTS
    facts = FACTS
    campaign = EmpireCampaign()
    tallies = (
        *white_death.WhiteDeath.tallies,
        Tally(
            "objective",
            ee.ObjectiveCardRemoved,
            {"actor": "survivor", "place": "zone", "target": "card"},
            when={"rule": CARD_TAKE},
        ),
    )

    def party(self, content: Content, scenario: str, names: Sequence[str]) -> tuple[str, ...]:
        """Where sheets were typed, those who have one play, with newcomers for the dead."""
        assert isinstance(content, EmpireContent)
        if content.sheets and not names:
            standing = Standing(sheets=setup.sheets_of(content), scenarios=(scenario,))
            names = self.campaign.default_party(content, standing)
        return super().party(content, scenario, names)

    def set_up(self, table: Table, opened: GameOpened) -> None:
        super().set_up(table, opened)
        setup.prepare_party(table)

    def lay_out_the_rest(self, table: Table) -> None:
        super().lay_out_the_rest(table)
        setup.lay_out(table)

    def trim(self, content: EmpireContent, scenario: str) -> EmpireContent:
        return setup.trimmed(content, scenario)

    def flaws(self, kind: type[State], content: Content) -> list[Flaw]:
        assert isinstance(content, EmpireContent)
        return empire_flaws(kind, content)

    def values(self, state: State) -> Values:
        return add_values(state, super().values(state))

    def attributes(self, state: State, subject: str) -> Iterable[str]:
        return [*super().attributes(state, subject), *["cards"] * (subject in state.map.terrain)]

    def position(self, state: State) -> Iterator[str]:
        yield from super().position(state)
        yield from position_of(state)

    def scene(self, state: State) -> Scene:
        scene = super().scene(state)
        is_ours = setup.is_on_a_house_map(state)
        title = Msg("{title} (house map)", title=scene.title) if is_ours else scene.title
        return replace(scene, title=title, markers=(*scene.markers, *markers_of(state)))

    def details(self, state: State, figure: Figure | None) -> Iterator[Detail]:
        yield from super().details(state, figure)
        if figure and figure.name in state.names():
            for n in range(8):
                chi = Msg("{n} Chi", n=n)
                yield Detail(Name("chi"), chi, f"set {written(figure.name)} chi {n}")

    def loose(self, state: State) -> Iterator[Loose]:
        yield from super().loose(state)
        yield from loose_cards(state)

    def plans(self) -> Mapping[str, type[Plan]]:
        from deadreckon.core.games.zombicide.eternal_empire.plans import EmpirePlan

        return {**super().plans(), "tiles": EmpirePlan}

    def palette(self, content: Content) -> Palette:
        palette, card = super().palette(content), Piece("objective card", "card {area}", "tokens")
        return replace(palette, pieces=(*palette.pieces, card))

    def facts_about(self, state: State, figure: Figure) -> Mapping[Text, str]:
        facts = dict(super().facts_about(state, figure))
        if figure.name in state.names():
            facts[Name("chi")] = f"chi {figure.name}"
        return facts

    def variations(self, state: State) -> Mapping[str, Sequence[str]]:
        names = [written(each.name) for each in state.standing()]
        rows = ("cxp 3 xp 18", "cxp 8", "bonus 2")
        usual = super().variations(state)
        return {
            **usual,
            "skill": [each for each in usual["skill"] if " chi-brother-in-arms-" not in each],
            "chi": [f"set {name} chi {n}" for name in names for n in (0, 1, 7)],
            "campaign": ["campaign", *(f"set {name} {each}" for name in names for each in rows)],
            "learnt": [
                f"learnt {name} {each}" for name in names for each in skills.CAMPAIGN_SKILLS
            ],
            "allowed": ["count may-divert 1", "count may-escort 1"],
        }

    def bots(self) -> Mapping[str, Bot[State]]:
        from deadreckon.core.games.zombicide.eternal_empire.planning import BOTS

        return BOTS


RULESET = EternalEmpire()
