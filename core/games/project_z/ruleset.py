"""Project Z as the tools see it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from deadreckon.core.bots import Bot
from deadreckon.core.content import Flaw
from deadreckon.core.games.project_z import flaws, scene
from deadreckon.core.games.project_z.board.geometry import INCH
from deadreckon.core.games.project_z.bots.greedy import greedy
from deadreckon.core.games.project_z.bots.planner import planner
from deadreckon.core.games.project_z.catalogue import CATALOGUE
from deadreckon.core.games.project_z.content import Pack
from deadreckon.core.games.project_z.facts import FACTS
from deadreckon.core.games.project_z.invariants import broken
from deadreckon.core.games.project_z.placements import PLACEMENTS, position, tapping
from deadreckon.core.games.project_z.reducers import REDUCERS
from deadreckon.core.games.project_z.rules import reading, scenario, sequence
from deadreckon.core.games.project_z.rules.measuring import by_distance
from deadreckon.core.games.project_z.sentences import SENTENCES
from deadreckon.core.games.project_z.state import ARRIVALS, DECK, KILLED, Skirmish
from deadreckon.core.lacking import Lacking
from deadreckon.core.placements import Stated, stated_in
from deadreckon.core.plans import Plan
from deadreckon.core.questions import Question
from deadreckon.core.ruleset import Procedure, Ruleset, Values
from deadreckon.core.scene import Aim, Detail, Figure, Loose, Palette, Scene
from deadreckon.core.table import Table
from deadreckon.core.tallies import CARDS_HELD, DISTANCE, Roster, Tally
from deadreckon.events import project_z as ev
from deadreckon.events.event import HIDDEN, Event
from deadreckon.events.kernel import GameOpened
from deadreckon.events.message import Msg, Name, Text

LACKING = {DECK: Lacking("cards", {"copies": 1}, "hits 1 grit 1")}
_ATTACK = {
    "actor": "model",
    "target": "target",
    "side": "target_team",
    "weapon": "weapon",
    "amount": "hits",
}
_HARM = {
    "actor": "by",
    "target": "model",
    "side": "team",
    "weapon": "weapon",
    "friendly": "friendly",
}


class ProjectZ(Ruleset[Skirmish]):
    id = "project-z"
    title = "Project Z"
    domain = "project_z"
    revision = 2
    state_type = Skirmish
    content_type = Pack
    packs = tuple(
        Path(__file__).with_name("packs") / f"{name}.toml"
        for name in ("house", "weapons", "scenarios")
    )
    catalogue = CATALOGUE
    reducers = REDUCERS
    sentences = SENTENCES
    placements = PLACEMENTS
    facts = FACTS
    moves = sequence.MOVES
    rosters = (Roster(ev.ModelPlaced, "model", "team"),)
    stakes = {"score": 1, "survivors": 1}  # noqa: RUF012
    tallies = (
        Tally("attack", ev.ShotResolved, _ATTACK | {"friendly": "friendly"}),
        Tally("attack", ev.FightResolved, _ATTACK),
        Tally(
            "attack",
            ev.AttackMade,
            {"actor": "model", "target": "target", "weapon": "weapon"},
            when={"finishing": True},
        ),
        Tally("wound", ev.ModelShocked, _HARM),
        Tally("kill", ev.ModelKilled, _HARM, when={"by_zombie": False, "friendly": False}),
        Tally("death", ev.ModelKilled, _HARM, when={"zombie": False}),
        Tally("objective", ev.LootTaken, {"actor": "model", "target": "loot"}),
        Tally("objective", ev.ModelLeft, {"actor": "model"}, {"target": "exit"}),
        Tally("experience", ev.Scored, {"actor": "team", "amount": "points"}),
        Tally(
            "spawn", ev.ZombieArrived, {"actor": "entry", "target": "model"}, {"side": ev.ZOMBIES}
        ),
    )
    lacking = LACKING
    has_secrets = True
    gives_causes = True

    def party(self, content: Pack, scenario: str, names: Sequence[str]) -> tuple[str, ...]:
        return flaws.party(content, scenario, names)

    def set_up(self, table: Table[Skirmish], opened: GameOpened) -> None:
        scenario.set_up(table, opened)

    def set_up_position(self, table: Table[Skirmish], opened: GameOpened) -> None:
        scenario.set_out_table(table)

    def next(self, state: Skirmish) -> Procedure[Skirmish] | Question[Skirmish, Any]:
        return sequence.due(state)

    def actors(self, state: Skirmish) -> Iterable[str]:
        return sequence.actors(state)

    def invariants(self, state: Skirmish) -> Iterable[Text]:
        return broken(state)

    def values(self, state: Skirmish) -> Values:
        return position.values(state)

    def position(self, state: Skirmish) -> Iterable[str]:
        return position.lines(state)

    def variations(self, state: Skirmish) -> Mapping[str, Sequence[str]]:
        return position.variations(state)

    def scene(self, state: Skirmish) -> Scene:
        return scene.scene(state)

    def catch_up(self, state: Skirmish) -> Iterator[Stated]:
        lines = list(self.position(state))
        alive = [name for name, model in state.models.items() if model.status != KILLED]
        there = [*state.teams, *alive, *state.loot]
        yield from stated_in(lines, there, dict.fromkeys(("team", "hand", "place", "loot"), ()))
        for verb, _, rest in (line.partition(" ") for line in lines):
            yield from [Stated("", (verb,), rest)] if verb in ("order", "phase") else []

    def details(self, state: Skirmish, figure: Figure | None) -> Iterable[Detail]:
        return tapping.details(state, figure)

    def loose(self, state: Skirmish) -> Iterable[Loose]:
        return tapping.loose(state)

    def returns(self, state: Skirmish) -> Iterable[Detail]:
        return tapping.returns(state)

    def aims(self, state: Skirmish, figure: Figure) -> Iterable[Aim]:
        return tapping.aims(state, figure)

    def plans(self) -> Mapping[str, type[Plan]]:
        from deadreckon.core.games.project_z.plans import TablePlan

        return {"table": TablePlan}

    def palette(self, content: Pack) -> Palette:
        return scene.palette(content)

    def facts_about(self, state: Skirmish, figure: Figure) -> Mapping[Text, str]:
        return scene.facts_about(state, figure)

    def open_goals(self, state: Skirmish) -> Iterable[str]:
        return [f"take {name}" for name, loot in state.loot.items() if not loot.taken]

    def margins(self, state: Skirmish) -> Mapping[Text, int]:
        living, zombies = state.living(), state.on_table(ev.ZOMBIES)
        nearest = (by_distance(state, zombie, living)[:1] for zombie in zombies)
        return {
            CARDS_HELD: sum(len(team.hand) for team in state.teams.values()),
            DISTANCE: sum(gap.units for each in nearest for _, gap in each) // INCH,
            Msg("models standing"): sum(model.standing for model in living),
            Msg("Zombies down"): sum(not zombie.standing for zombie in zombies),
        }

    def card_aliases(self, state: Skirmish, pile: str) -> Mapping[str, str]:
        return reading.card_aliases(state.content)

    def about(self, state: Skirmish, name: str) -> Iterable[Text]:
        weapon = state.content.weapons.get(name)
        traits = (f"pz.trait.{trait}" for trait in (weapon.traits if weapon else ()))
        own = (f"pz.cards.mix.{name}", *traits, *super().about(state, name))
        return [rule for rule in own if rule in self.rules]

    def is_enemy_phase(self, state: Skirmish) -> bool:
        return state.phase == ARRIVALS or state.side == ev.ZOMBIES

    def reminder(self, event: Event) -> Text:
        if not isinstance(event, ev.RealCardsDrawn):
            return ""
        return Msg("Draw {n:# card|# cards} for {team:the}.", n=event.count, team=Name(event.team))

    def reminders(self, state: Skirmish, question: Question[Skirmish, Any]) -> Iterator[Text]:
        if question.kind == "reroll" and (grit := state.teams[question.actors[0]].grit):
            yield Msg("A re-roll costs 1 Grit, of {n} left.", n=grit)

    def conceal(self, state: Skirmish, seat: str) -> None:
        for name, team in state.teams.items():
            if state.seat_of(name) != seat:
                team.hand = [HIDDEN] * len(team.hand)

    def check_content(self, content: Pack) -> Iterable[Flaw]:
        return flaws.CHECKS(content)

    def bots(self) -> Mapping[str, Bot[Skirmish]]:
        return {"greedy": greedy, "planner": planner}


RULESET = ProjectZ()
