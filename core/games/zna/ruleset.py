"""All that the tools know of ZNA."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from deadreckon.core.bots import Bot
from deadreckon.core.content import Content, Flaw
from deadreckon.core.games.zna import scene
from deadreckon.core.games.zna.bots.greedy import greedy
from deadreckon.core.games.zna.bots.planner import planner
from deadreckon.core.games.zna.campaign import ZnaCampaign
from deadreckon.core.games.zna.catalogue import CATALOGUE
from deadreckon.core.games.zna.content import FOG_EVENTS, RESOURCES, SPECIALS, ZnaContent
from deadreckon.core.games.zna.facts import FACTS
from deadreckon.core.games.zna.flaws import CHECKS
from deadreckon.core.games.zna.invariants import broken
from deadreckon.core.games.zna.placements import PLACEMENTS, position, tapping
from deadreckon.core.games.zna.reducers import REDUCERS
from deadreckon.core.games.zna.rules import ending, rounds, setup
from deadreckon.core.games.zna.rules.drone import Show
from deadreckon.core.games.zna.rules.gear import loot
from deadreckon.core.games.zna.rules.mutants import steps_to
from deadreckon.core.games.zna.sentences import SENTENCES
from deadreckon.core.games.zna.sentences.cards import about
from deadreckon.core.games.zna.state import HEROES, MUTANTS, Zna
from deadreckon.core.lacking import Lacking
from deadreckon.core.placements import Stated, stated_in
from deadreckon.core.plans import Plan
from deadreckon.core.questions import Question
from deadreckon.core.ruleset import Procedure, Ruleset, Values
from deadreckon.core.scene import Aim, Detail, Figure, Loose, Palette, Scene
from deadreckon.core.table import Table
from deadreckon.core.tallies import CARDS_HELD, DISTANCE, Tally
from deadreckon.events import zna
from deadreckon.events.event import HIDDEN
from deadreckon.events.kernel import GameOpened
from deadreckon.events.message import Msg, Name, Text

_BLOW = {"actor": "hero", "target": "kind", "place": "zone", "weapon": "weapon"}
_HARM = {"actor": "by", "target": "hero", "place": "zone"}
LACKING = {
    RESOURCES: Lacking("resources", {"copies": 1}, "hands 1 damage 2 range 4"),
    SPECIALS: Lacking("specials", {"copies": 1}, "health 2"),
    FOG_EVENTS: Lacking("fog_events", {"copies": 1}, "fog_here 1 mutants 1"),
}
TALLIES = (
    Tally("attack", zna.BlowStruck, _BLOW | {"amount": "wounds"}, {"side": MUTANTS}),
    Tally(
        "attack",
        zna.MutantAttacked,
        {"actor": "mutant", "target": "target", "place": "zone", "side": "side", "amount": "hits"},
    ),
    Tally("kill", zna.MutantKilled, _BLOW, {"side": MUTANTS}),
    Tally("wound", zna.HeroHurt, _HARM | {"amount": "damage"}, {"side": HEROES}),
    Tally("death", zna.HeroDied, _HARM, {"side": HEROES}),
    Tally("experience", zna.ObjectiveAchieved, {"actor": "hero", "amount": "earned"}),
    Tally("objective", zna.ObjectiveAchieved, {"actor": "hero", "target": "card"}),
    Tally("objective", zna.GoalMet, {"target": "title"}),
    Tally("spawn", zna.MutantAppeared, {"target": "kind", "place": "zone"}, {"side": MUTANTS}),
)


class ZnaRules(Ruleset[Zna]):
    id = "zna"
    title = "ZNA"
    domain = "zna"
    revision = 2
    gives_causes = True
    state_type = Zna
    content_type = ZnaContent
    packs = tuple(
        Path(__file__).with_name("packs") / f"{name}.toml"
        for name in ("figures", "cards", "boston")
    )
    catalogue = CATALOGUE
    reducers = REDUCERS
    sentences = SENTENCES
    placements = PLACEMENTS
    facts = FACTS
    moves = rounds.MOVES
    anytime = (Show,)
    stakes = {"health": 1, "resistance": 1, "credits": 1}  # noqa: RUF012
    afresh = ("phase heroes",)
    tallies = TALLIES
    lacking = LACKING
    has_secrets = True
    campaign = ZnaCampaign()

    def party(self, content: ZnaContent, scenario: str, names: Sequence[str]) -> tuple[str, ...]:
        return setup.read_party(content, names)

    def set_up(self, table: Table[Zna], opened: GameOpened) -> None:
        setup.set_up(table, opened.party, table.state.content.scenarios[opened.scenario])

    def set_up_position(self, table: Table[Zna], opened: GameOpened) -> None:
        setup.set_up_table(table)

    def next(self, state: Zna) -> Procedure[Zna] | Question[Zna, Any]:
        return rounds.due(state)

    def actors(self, state: Zna) -> Iterable[str]:
        return state.heroes

    def invariants(self, state: Zna) -> Iterable[Text]:
        return broken(state)

    def values(self, state: Zna) -> Values:
        return position.values(state)

    def attributes(self, state: Zna, subject: str) -> Iterable[str]:
        return position.ZONE_VALUES if subject in state.grid.xy else ()

    def position(self, state: Zna) -> Iterable[str]:
        return position.placements(state)

    def variations(self, state: Zna) -> Mapping[str, Sequence[str]]:
        return position.variations(state)

    def scene(self, state: Zna) -> Scene:
        return scene.scene(state)

    def catch_up(self, state: Zna) -> Iterator[Stated]:
        figures = [each.name for each in self.scene(state).figures]
        return stated_in(self.position(state), figures, {"place": ["set"], "gear": []})

    def details(self, state: Zna, figure: Figure | None) -> Iterable[Detail]:
        return tapping.details(state, figure)

    def loose(self, state: Zna) -> Iterable[Loose]:
        return tapping.loose(state)

    def aims(self, state: Zna, figure: Figure) -> Iterable[Aim]:
        return tapping.aims(state, figure)

    def plans(self) -> Mapping[str, type[Plan]]:
        from deadreckon.core.games.zna.plans import FacePlan, ScenarioPlan

        return {"tiles": ScenarioPlan, "face": FacePlan}

    def palette(self, content: ZnaContent) -> Palette:
        return scene.palette(content)

    def facts_about(self, state: Zna, figure: Figure) -> Mapping[Text, str]:
        name = figure.name
        if name in state.mutants:
            return {
                Msg("Goes"): f"path {name}",
                Msg("Target"): f"target {name}",
                Msg("Toughness"): f"toughness {name}",
            }
        return (
            {Msg("Sees"): f"sight {name}", Msg("Moves"): f"route {name}"}
            if name in state.heroes
            else {}
        )

    def open_goals(self, state: Zna) -> Iterable[str]:
        parts = ending.unmet(state, state.page.goal, state.round - 1) if state.page else ()
        return [] if state.outcome and state.outcome.result == "won" else [g for g, _ in parts]

    def about(self, state: Zna, name: str) -> Iterable[Text]:
        return about(state.content, name)

    def margins(self, state: Zna) -> Mapping[Text, int]:
        heroes = state.conscious()
        steps = (
            min((steps_to(state, m, h) for h in heroes), default=0) for m in state.mutants.values()
        )
        return {CARDS_HELD: sum(len(each.items()) for each in heroes), DISTANCE: sum(steps)}

    def is_enemy_phase(self, state: Zna) -> bool:
        return state.phase == MUTANTS

    def reminders(self, state: Zna, question: Question[Zna, Any]) -> Iterator[Text]:
        for hero in (state.heroes[name] for name in question.actors if name == state.turn):
            if question.kind == "reroll":
                yield Msg("{hero} may re-roll a die.", hero=Name(hero.name))
            elif (
                question.kind == "turn"
                and state.unspent(hero, "free_pickups")
                and loot(state, hero)
            ):
                yield Msg("{hero} may still pick something up for free.", hero=Name(hero.name))

    def conceal(self, state: Zna, seat: str) -> None:
        for hero in state.heroes.values():
            for held in hero.objectives if state.seat_of(hero.name) != seat else ():
                if not held.shown:
                    held.card, held.progress = HIDDEN, 0

    def check_content(self, content: ZnaContent) -> Iterable[Flaw]:
        return CHECKS(content)

    def trim(self, content: ZnaContent, scenario: str) -> Content:
        """A game with no sheets is a Mission, which needs no campaign."""
        kept = content if content.sheets else replace(content, campaigns={})
        return super().trim(setup.with_proper_sheets(kept), scenario)

    def bots(self) -> Mapping[str, Bot[Zna]]:
        return {"greedy": greedy, "planner": planner}


RULESET = ZnaRules()
