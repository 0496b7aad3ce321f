"""White Death as the tools see it: its modules, its policies and its packs."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from deadreckon.core.bots import Bot
from deadreckon.core.games.zombicide.content import PACKS, Content
from deadreckon.core.games.zombicide.rules import routes, wounds
from deadreckon.core.games.zombicide.rules.basics import BASICS, DOORS, DRAGON_FIRE
from deadreckon.core.games.zombicide.rules.edition import Edition
from deadreckon.core.games.zombicide.ruleset import TALLIES, Zombicide
from deadreckon.core.games.zombicide.skills import SKILLS
from deadreckon.core.games.zombicide.state import State, Table
from deadreckon.core.games.zombicide.white_death import catalogue as rules
from deadreckon.core.games.zombicide.white_death.facts import FACTS
from deadreckon.core.games.zombicide.white_death.placements import PLACEMENTS
from deadreckon.core.games.zombicide.white_death.reducers import REDUCERS
from deadreckon.core.games.zombicide.white_death.rules import corruption, defiler, zombies
from deadreckon.core.games.zombicide.white_death.rules.cauldron import CAULDRONS
from deadreckon.core.games.zombicide.white_death.rules.errands import ERRANDS
from deadreckon.core.games.zombicide.white_death.rules.ground import GROUND
from deadreckon.core.games.zombicide.white_death.rules.guards import GUARDS
from deadreckon.core.games.zombicide.white_death.rules.skills import SIEGE_SKILLS
from deadreckon.core.games.zombicide.white_death.sentences import SENTENCES
from deadreckon.core.tallies import Tally
from deadreckon.events.kernel import GameOpened, PileSet
from deadreckon.events.zombicide.siege import GuardsKilled

EARLIER_BOX = ((1, PACKS / "survivors-1.toml"), (1, PACKS / "winter-1.toml"))
BOX = tuple(
    PACKS / f"{name}.toml"
    for name in ("winter-zombies", "winter-equipment", "survivors", "winter", "winter-tiles")
)
"""All that an expansion keeps: everything but the quest."""


EDITION = Edition(
    modules=(
        *(BASICS, DOORS, DRAGON_FIRE, SKILLS, GROUND, GUARDS, CAULDRONS),
        *(zombies.ABOMINATIONS, corruption.SPREADING, defiler.DEFILER, SIEGE_SKILLS, ERRANDS),
    ),
    party_rule=rules.SETUP,
    layout_rule=rules.SETUP,
    defeat_rule=rules.LOSE_QUEST,
    share_rule=rules.WOUNDS,
    split_rule=rules.TIES,
    shortage_rule=rules.SHORTAGE,
    priority_rule=rules.PRIORITY,
    spawn_rule=rules.SPAWN_ORDER,
    target_rule=rules.TARGET,
    pierce_rule=rules.NO_ARMOUR,
    death_rule=rules.LOSE,
    heading=zombies.seen_and_reached,
    split=routes.players_choose,
    victims=routes.visible_survivors,
    strike=wounds.strike_survivors,
    blows=lambda state, kind: (state.content.zombies[kind].wounds, 1),
    pierces=lambda state, kind: rules.NO_ARMOUR if zombies.is_abomination(state, kind) else "",
    falls=wounds.one_death_loses,
    spawn_step=defiler.spawn_in_order,
    shortage=zombies.abomination_comes,
)


class WhiteDeathState(State):
    edition = EDITION


class WhiteDeath(Zombicide):
    id = "white-death"
    title = "Zombicide: White Death"
    revision = 2
    state_type: type[State] = WhiteDeathState
    content_type: type[Content] = zombies.WinterContent
    packs = (*BOX, PACKS / "winter-quest.toml", PACKS / "siege-quests.toml")
    earlier_packs: Sequence[tuple[int, Path]] = (*EARLIER_BOX, (1, PACKS / "siege-quests-1.toml"))
    catalogue = rules.CATALOGUE
    reducers = REDUCERS
    sentences = SENTENCES
    placements = PLACEMENTS
    facts = FACTS
    tallies: Sequence[Tally] = (
        *TALLIES,
        Tally(
            "death",
            GuardsKilled,
            {"actor": "by", "place": "zone", "amount": "count"},
            {"target": "guard", "side": "survivors"},
        ),
    )

    def set_up(self, table: Table, opened: GameOpened) -> None:
        super().set_up(table, opened)
        self.lay_out_the_rest(table)

    def set_up_position(self, table: Table, opened: GameOpened) -> None:
        super().set_up_position(table, opened)
        self.lay_out_the_rest(table)

    def lay_out_the_rest(self, table: Table) -> None:
        """What a game and a position both need, beyond the engine's set-up."""
        table.emit(PileSet(rule=rules.SETUP, pile=zombies.DECK, cards={}))
        for event in corruption.breaches(table.state, rules.CORRUPTION_CANCEL):
            table.emit(event)

    def bots(self) -> Mapping[str, Bot[State]]:
        from deadreckon.core.games.zombicide.white_death.planning import BOTS

        return BOTS


RULESET = WhiteDeath()
