"""What the tools see of a Zombicide edition. An edition's ruleset extends this.

What most commands never need is imported by the method that uses it, to keep start-up short.
"""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from deadreckon.core.catalogue import Rule
from deadreckon.core.content import Doubt, Flaw
from deadreckon.core.games.zombicide import policies, scene
from deadreckon.core.games.zombicide.board.tiles import TURNS
from deadreckon.core.games.zombicide.content import Content
from deadreckon.core.games.zombicide.invariants import broken_invariants
from deadreckon.core.games.zombicide.reducers import LEAVING_KITS
from deadreckon.core.games.zombicide.rules.inventory import Discard
from deadreckon.core.games.zombicide.rules.movement import shortest_ways
from deadreckon.core.games.zombicide.rules.phrases import holds
from deadreckon.core.games.zombicide.rules.rounds import due
from deadreckon.core.games.zombicide.rules.sight import read_zone
from deadreckon.core.games.zombicide.rules.spawning import card_effects, card_numbers
from deadreckon.core.games.zombicide.state import EQUIPMENT_DECKS, ZOMBIE_DECK, State, Table
from deadreckon.core.lacking import Lacking
from deadreckon.core.placements import Stated, stated_in
from deadreckon.core.questions import Question
from deadreckon.core.ruleset import Procedure, Ruleset, Values
from deadreckon.core.scene import Aim, Detail, Figure, Loose, Palette, Scene
from deadreckon.core.tallies import CARDS_HELD, DISTANCE, Tally
from deadreckon.core.verbs import Facts, Placements, Verb
from deadreckon.core.words import Words, find, fold
from deadreckon.events import zombicide as ev
from deadreckon.events.errors import BadInput
from deadreckon.events.event import Event
from deadreckon.events.kernel import GameOpened
from deadreckon.events.message import Joined, Msg, Text

if TYPE_CHECKING:
    from deadreckon.core.bots import Bot
    from deadreckon.core.plans import Plan

_LARGEST_PARTY = 12
_DEFAULT_PARTY = 6
_DEED = {"actor": "survivor", "place": "zone"}
_SUFFERED = {"actor": "by", "target": "survivor", "place": "zone"}
_SURVIVORS: dict[str, str | int | bool] = {"side": "survivors"}
_ZOMBIES: dict[str, str | int | bool] = {"side": "zombies"}

LACKING = {
    deck: Lacking("equipment", {"deck": deck}, "melee dice 2 accuracy 4 damage 1", at_once=False)
    for deck in EQUIPMENT_DECKS
} | {
    ZOMBIE_DECK: Lacking("spawns", {}, "blue 1 walker yellow 2 walker orange 1 fatty red 2 runner")
}

TALLIES = (
    Tally("attack", ev.AttackScored, _DEED | {"weapon": "weapon", "amount": "hits"}, _ZOMBIES),
    Tally(
        "kill",
        ev.ZombiesKilled,
        _DEED | {"weapon": "weapon", "target": "zombie", "amount": "count"},
        _ZOMBIES,
    ),
    Tally(
        "wound",
        ev.SurvivorWounded,
        _SUFFERED | {"weapon": "weapon", "amount": "amount", "friendly": "friendly"},
        _SURVIVORS,
    ),
    Tally("death", ev.SurvivorDied, _SUFFERED, _SURVIVORS),
    Tally("experience", ev.ExperienceGained, {"actor": "survivor", "amount": "amount"}),
    Tally("objective", ev.ObjectiveTaken, _DEED | {"target": "colour"}),
    Tally(
        "spawn",
        ev.ZombiesSpawned,
        {"target": "zombie", "place": "zone", "amount": "count"},
        _ZOMBIES,
    ),
)


def _usual_party(content: Content, named: Sequence[str]) -> list[str]:
    """Others take the places of those whom a pack has removed."""
    known = {fold(name): name for name in content.survivors}
    left = [known[fold(name)] for name in named if fold(name) in known]
    return list(dict.fromkeys([*left, *content.survivors]))[: len(named) or _DEFAULT_PARTY]


class Zombicide(Ruleset[State]):
    """A subclass gives its names, packs and catalogue, and a state type that names its edition."""

    content_type: type[Content] = Content
    domain = "zombicide"
    gives_causes = True
    anytime = (Discard,)
    stakes = {"wounds": -1, "xp": 1}  # noqa: RUF012
    afresh = ("phase players",)
    lacking = LACKING
    passing = LEAVING_KITS
    tallies: Sequence[Tally] = TALLIES

    def __init__(self) -> None:
        edition = self.state_type.edition
        skilled = (move for skill in edition.plain_skills.values() for move in skill.moves)
        self.moves = tuple(dict.fromkeys((*edition.moves, *skilled)))

    @cached_property
    def placements(self) -> Placements[State]:  # type: ignore[override]
        from deadreckon.core.games.zombicide.placements import PLACEMENTS

        return PLACEMENTS

    @cached_property
    def facts(self) -> Facts[State]:  # type: ignore[override]
        from deadreckon.core.games.zombicide.facts import FACTS

        return FACTS

    def party(self, content: Content, scenario: str, names: Sequence[str]) -> tuple[str, ...]:
        quest = content.scenarios.get(scenario)
        usual = _usual_party(content, quest.party if quest else ())
        party = tuple(find(name, content.survivors, "survivor") for name in names or usual)
        for name in party:
            if party.count(name) > 1:
                raise BadInput(Msg("{who} is in the party twice.", who=name))
        if not 1 <= len(party) <= _LARGEST_PARTY:
            raise BadInput(
                Msg(
                    "A party has 1 to {most} survivors, not {n}.", most=_LARGEST_PARTY, n=len(party)
                )
            )
        return party

    def set_up(self, table: Table, opened: GameOpened) -> None:
        from deadreckon.core.games.zombicide.rules import setup

        setup.set_up(table, opened.party)

    def set_up_position(self, table: Table, opened: GameOpened) -> None:
        from deadreckon.core.games.zombicide.rules import setup

        setup.set_up_position(table)

    def next(self, state: State) -> Procedure[State] | Question[State, Any]:
        return due(state)

    def actors(self, state: State) -> Iterable[str]:
        return state.names()

    def invariants(self, state: State) -> Iterator[Text]:
        return broken_invariants(state)

    def values(self, state: State) -> Values:
        from deadreckon.core.games.zombicide.facts import values

        return values.values_of(state)

    def attributes(self, state: State, subject: str) -> Iterable[str]:
        from deadreckon.core.games.zombicide.facts import values

        return values.attributes_of(state, subject)

    def position(self, state: State) -> Iterator[str]:
        from deadreckon.core.games.zombicide.placements.writing import position_of

        return position_of(state)

    def scene(self, state: State) -> Scene:
        box = policies.box_of(state.content)
        return scene.scene_of(state, box.title if box and box.title else self.title)

    def catch_up(self, state: State) -> Iterator[Stated]:
        from deadreckon.core.games.zombicide.placements.writing import position_of, written

        yield from stated_in(position_of(state), state.names(), {"place": ["set"]})
        for zone in (
            *dict.fromkeys(area.id for area in self.scene(state).areas),
            *state.edition.pools,
        ):
            here = " ".join(f"{n} {kind}" for kind, n in state.zombies_in(zone).items())
            yield Stated(zone, (f"zombies {zone}",), here or "none")
        yield Stated("", ("done",), " ".join(map(written, state.done)))

    def help_of(self, verb: Verb[State, Any], content: Content) -> Text:
        from deadreckon.core.games.zombicide.placements.writing import what_it_takes

        more = what_it_takes(self.state_type_for(content).edition, verb.name)
        return Joined([super().help_of(verb, content), more])

    def palette(self, content: Content) -> Palette:
        from deadreckon.core.games.zombicide.placements import tapping

        return tapping.palette_of(self.state_type_for(content).edition, content)

    def ways(self, state: State, actor: str, words: Words) -> list[tuple[str, ...]]:
        return shortest_ways(state, state.survivor(actor), read_zone(state, words))

    def facts_about(self, state: State, figure: Figure) -> Mapping[Text, str]:
        sees = Msg("Sees")
        if figure.enemy:
            return {
                Msg("Route"): f"route {figure.area} {figure.name}",
                sees: f"sight {figure.area}",
            }
        if figure.name in state.allies:
            return {sees: f"sight {figure.area}"}
        labels = {sees: "sight", Msg("Actions"): "actions", Msg("Armour"): "armour"}
        return {label: f"{fact} {figure.name}" for label, fact in labels.items()}

    def open_goals(self, state: State) -> Iterable[str]:
        return [goal for goal in state.goals if not holds(state, goal)]

    def margins(self, state: State) -> Mapping[Text, int]:
        standing, far = state.standing(), len(state.map.zones)
        ways = [state.map.distances(each.zone, "") for each in standing]
        distance = sum(
            state.crowd(zone) * min((way.get(zone, far) for way in ways), default=0)
            for zone in state.infested()
        )
        return {CARDS_HELD: sum(len(each.cards) for each in standing), DISTANCE: distance}

    def variations(self, state: State) -> Mapping[str, Sequence[str]]:
        from deadreckon.core.games.zombicide.placements.writing import variations_of

        return variations_of(state)

    def card_aliases(self, state: State, pile: str) -> Mapping[str, str]:
        return card_numbers(state.content) if pile == ZOMBIE_DECK else {}

    def card_effects(self, state: State, pile: str) -> Mapping[str, Sequence[str]]:
        return card_effects(state) if pile == ZOMBIE_DECK else {}

    def about(self, state: State, name: str) -> Iterable[Text]:
        from deadreckon.core.games.zombicide import reminders

        return reminders.about(state, name)

    def is_enemy_phase(self, state: State) -> bool:
        return state.phase in ("zombies", "spawn", "end")

    def reminder(self, event: Event) -> Text:
        from deadreckon.core.games.zombicide import reminders

        return reminders.after(event)

    def reminders(self, state: State, question: Question[State, Any]) -> Iterable[Text]:
        from deadreckon.core.games.zombicide import reminders

        return reminders.at(state, question)

    def state_type_for(self, content: Content) -> type[State]:
        return policies.state_type_for(self.state_type, content)

    def restated(self, state: State) -> Mapping[str, Rule]:
        return {rule.id: rule for rule in policies.restated(state)}

    def check_content(self, content: Content) -> Iterable[Flaw]:
        from deadreckon.core.checks import Checks

        checks: Checks[Content] = Checks()
        checks.on("editions")(partial(policies.faults_of, self.state_type.edition))
        return checks(content) or self.flaws(self.state_type_for(content), content)

    def flaws(self, kind: type[State], content: Content) -> list[Flaw]:
        from deadreckon.core.games.zombicide.flaws import flaws_in

        return flaws_in(kind, content)

    def trim(self, content: Any, scenario: str) -> Content:
        from deadreckon.core.games.zombicide.board.layout import with_faces_for

        quests = {scenario: content.scenarios[scenario]} if scenario else {}
        kept: Content = with_faces_for(content, scenario)
        return replace(kept, scenarios=quests)

    def needs_layout(self, content: Content, scenario: str) -> bool:
        return content.lacks_map(scenario)

    def layout_form(self, content: Content, scenario: str) -> Text:
        from deadreckon.core.games.zombicide.board.legends import form_of

        edition = self.state_type_for(content).edition
        return form_of(edition, content, scenario) if scenario in content.legends else ""

    def details(self, state: State, figure: Figure | None) -> Iterable[Detail]:
        from deadreckon.core.games.zombicide.placements import tapping

        return tapping.details(state, figure)

    def loose(self, state: State) -> Iterable[Loose]:
        from deadreckon.core.games.zombicide.placements import tapping

        return tapping.loose(state)

    def aims(self, state: State, figure: Figure) -> Iterable[Aim]:
        from deadreckon.core.games.zombicide.placements import tapping

        return tapping.aims(state, figure)

    def plans(self) -> Mapping[str, type["Plan"]]:
        from deadreckon.core.games.zombicide.plans import BoardPlan, FacePlan, TilesPlan

        return {"tiles": TilesPlan, "board": BoardPlan, "face": FacePlan}

    def tile_scenes(self, content: Content, name: str) -> Sequence[Scene]:
        return [scene.tile_scene(name, turn, content.tiles[name].drawing) for turn in TURNS]

    def doubts(self, state: State, named: Container[str] | None = None) -> Iterable[Doubt]:
        from deadreckon.core.games.zombicide.board.doubts import doubts_in

        return doubts_in(state, named)

    def bots(self) -> Mapping[str, "Bot[State]"]:
        from deadreckon.core.games.zombicide.planner.bot import BOTS

        return BOTS
