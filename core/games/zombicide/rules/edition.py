"""An edition is a set of named policies, and the modules that it adds to the engine."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NoReturn, TypeVar

from msgspec import Struct, field

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.terrain import EdgeKind, Terrain
from deadreckon.core.games.zombicide.catalogue.fight import PRIORITY, SPAWN_DRAW, ZMOVE_TARGET
from deadreckon.core.games.zombicide.content import Content, Equipment, SpawnCard
from deadreckon.core.games.zombicide.rules.abilities import Ability
from deadreckon.core.games.zombicide.rules.phrases import Condition, Effect, Trigger
from deadreckon.core.games.zombicide.rules.plans import Heading
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.core.moves import Move
from deadreckon.core.scene import Token as Look
from deadreckon.events.event import Event

T = TypeVar("T")


class Drawn(Struct):
    """A zombie card being resolved. `in_step` is false for one drawn for a building or a quest.

    Its effect and the modules note here which kinds ran `short`, by which rule, and what is to
    follow once the card's figures are placed (`then`). `doubles` makes the next zone draw two
    cards, and `stops` ends the spawn step.
    """

    name: str
    card: SpawnCard
    zone: str
    level: str
    in_step: bool
    short: dict[str, str] = field(default_factory=dict)
    then: list[Callable[[], None]] = field(default_factory=list)
    doubles: bool = False
    stops: bool = False
    brought: bool = False
    """Whether it put zombies in its zone."""
    read: Event | None = None
    """The event that tells what it says."""


class Trait(Struct, frozen=True, kw_only=True):
    """What sets a kind of zombie apart. A pack gives it by name."""

    whole: bool = False
    """It never splits."""
    crosses: tuple[str, ...] = ()
    """Kinds of edge that do not stop it."""
    rooted: str = ""
    """The rule, if any, by which it never moves of its own accord."""
    heading: Callable[[State, str, str], Heading | None] | None = None
    """Given its zone and kind: where it goes, if not where the others go."""
    leaves: Callable[[State, str, str], str] | None = None
    """The rule, if any, by which it would leave the board on activating in a zone."""
    instead: Callable[[Table, str, str], bool] | None = None
    """Given its zone and kind as it activates: whether one figure did something else."""
    killed: Callable[[Table, str, str], None] | None = None
    """Given the zone and kind of each one killed."""
    summons: bool = False
    """It has a spawn token, and one goes when it is killed."""


class TokenKind(Struct, frozen=True, kw_only=True):
    """`fleeting` tokens leave in the end phase. Under one that `holds`, zombies do not activate.

    One that can be `hit` is an ally's figure, which counts as a survivor for noise, sight and
    hits. The hook is given the zone, the hits, their author and their rule. `noise_rule` is the
    rule by which such a figure makes noise.
    """

    look: Look = "other"
    rule: str = ""
    noise_rule: str = ""
    fleeting: bool = False
    holds: bool = False
    states: tuple[str, ...] = ()
    hit: Callable[[Table, str, int, str, str], None] | None = None
    lives: Callable[[State], bool] | None = None
    """For one that is an ally only in some quests: whether it is now."""
    shoots: bool = False
    """It is a siege engine, which kills from afar what no weapon can."""


class Gauge(Struct, frozen=True, kw_only=True):
    """A number that an edition adds to each survivor's sheet. `assumed` ones are listed as such."""

    read: Callable[[State, str], int]
    write: Callable[[State, str, int], Iterable[Event]]
    usual: int = 0
    assumed: bool = False


class Enchantment(Struct, frozen=True, kw_only=True):
    """A target is a list of words, the first of them a survivor or zone that must be in sight."""

    rule: str
    form: str
    targets: Callable[[State, Survivor], Iterable[tuple[str, ...]]]
    check: Callable[[State, Survivor, tuple[str, ...]], Iterable[Reason]]
    apply: Callable[[Table, Survivor, tuple[str, ...]], None]


class Module(Struct, frozen=True, kw_only=True):
    """One mechanism. A later module's entry replaces an earlier one's of the same name.

    `always` are abilities that every survivor has. `families` make the skills that take a kind of
    zombie or another skill. `edge_rules` names the rule of each of its `terrains` and `edges`, and
    `pools` the places beside the board where zombies may stand. `boards` are ready-made sketches,
    each with any further placements after a `;`. One with a `name` can be left out by a pack.
    """

    name: str = ""
    moves: Sequence[type[Move[State]]] = ()
    rolled: Sequence[str] = ()
    """The verbs of those that roll dice."""
    keys: Sequence[str] = ()
    """What only it reads in a pack: a kind of record, or `KIND.KEY`."""
    always: Sequence[Ability] = ()
    skills: Sequence[Ability] = ()
    families: Sequence[Callable[[Sequence[str], Sequence[Ability]], Iterable[Ability]]] = ()
    card_skills: Sequence[Callable[[Mapping[str, Equipment]], Iterable[Ability]]] = ()
    ways: Mapping[str, Callable[[State, str, str], str]] = field(default_factory=dict)
    """By verb: the rule, if any, by which that skill needs no clear path between two zones."""
    traits: Mapping[str, Trait] = field(default_factory=dict)
    tokens: Mapping[str, TokenKind] = field(default_factory=dict)
    enchantments: Mapping[str, Enchantment] = field(default_factory=dict)
    card_effects: Mapping[str, Callable[[Table, Drawn], None]] = field(default_factory=dict)
    naming_cards: Sequence[str] = ()
    """The effects whose cards must name a kind of zombie."""
    card_mark: Callable[[SpawnCard], str] | None = None
    """What tells apart zombie cards that have the same line."""
    triggers: Mapping[str, Trigger] = field(default_factory=dict)
    conditions: Mapping[str, Condition] = field(default_factory=dict)
    effects: Mapping[str, Effect] = field(default_factory=dict)
    terrains: Sequence[Terrain] = ()
    edges: Sequence[EdgeKind] = ()
    edge_rules: Mapping[str, str] = field(default_factory=dict)
    sight_rules: Mapping[str, str] = field(default_factory=dict)
    gauges: Mapping[str, Gauge] = field(default_factory=dict)
    fates: Sequence[str] = ()
    pools: Sequence[str] = ()
    open_names: Sequence[str] = ()
    """Its own ids where any word may stand, such as counts, so that their names can be typed.

    One that ends in a hyphen takes a zone.
    """
    boards: Mapping[str, str] = field(default_factory=dict)
    excuses: Callable[[Table, str, dict[str, int], str], bool] | None = None
    """Given a zone, its zombies and their activation's rule: whether they do something else."""
    after_card: Callable[[Table, Drawn], None] | None = None
    end_phase: Callable[[Table], None] | None = None


def end_at_once(table: Table, result: str, cause: str, rule: str) -> NoReturn:
    """The `finish` policy of a game that leads to no other."""
    table.end(result, cause, rule=rule)


class Edition(Struct, frozen=True, kw_only=True, dict=True):
    """Where the editions differ, the engine calls one of these."""

    modules: Sequence[Module]

    party_rule: str
    layout_rule: str
    defeat_rule: str
    share_rule: str
    split_rule: str
    shortage_rule: str
    priority_rule: str = PRIORITY
    spawn_rule: str = SPAWN_DRAW
    target_rule: str = ZMOVE_TARGET
    tie_rule: str = ""
    """By which equally noisy zones split a group."""
    pierce_rule: str = ""
    """By which an Abomination allows no armour roll."""
    death_rule: str = ""
    """By which one death loses the game."""
    overrun_rule: str = ""
    """By which a Necromancer's escape loses the game, and by which its tokens are counted."""
    count_rule: str = ""

    heading: Callable[[State, str], Heading]
    """Where the zombies of a zone go."""
    split: Callable[[Table, str, dict[str, int], list[str]], dict[str, dict[str, int]]]
    """Given a zone, its moving zombies and several ways: how many of each kind go each way."""
    victims: Callable[[State, str], list[str]]
    """Whom the zombies of a zone attack."""
    strike: Callable[[Table, str, dict[str, int], Callable[[State], list[str]]], None]
    """Given a zone, its attackers and their victims: deal the wounds."""
    blows: Callable[[State, str], tuple[int, int]]
    """One attack by a kind of zombie, as the hits to share out and the wounds of each."""
    pierces: Callable[[State, str], str]
    """The rule, if any, by which a kind of zombie allows no armour roll."""
    falls: Callable[[Table, Survivor, str, str], None]
    """Given who killed a survivor and by which rule: what becomes of them, and of the game."""
    spawn_step: Callable[[Table], None]
    shortage: Callable[[Table, str, str], None]
    """What happens when a kind of figure runs out, given the zone that it was for."""
    finish: Callable[[Table, str, str, str], NoReturn] = end_at_once
    """Given the result, its cause and its rule: end the game."""
    escaped: Callable[[Table, int], None] | None = None
    """Given the spawn tokens in play when a Necromancer escapes."""

    def _merged(self, part: Callable[[Module], Mapping[str, T]]) -> dict[str, T]:
        return {name: each for module in self.modules for name, each in part(module).items()}

    @cached_property
    def moves(self) -> tuple[type[Move[State]], ...]:
        """The moves that need no skill."""
        return tuple(self._merged(lambda m: {move.verb: move for move in m.moves}).values())

    @cached_property
    def always(self) -> tuple[Ability, ...]:
        return tuple(self._merged(lambda m: {each.name: each for each in m.always}).values())

    @cached_property
    def plain_skills(self) -> dict[str, Ability]:
        return self._merged(lambda module: {skill.name: skill for skill in module.skills})

    @cached_property
    def _skills(self) -> dict[tuple[tuple[str, ...], ...], dict[str, Ability]]:
        return {}

    def skills(self, content: Content) -> dict[str, Ability]:
        """Every skill, with those that are named after this content's zombies and weapons."""
        kinds = tuple(sorted(content.zombies))
        weapons = {name: card for name, card in content.equipment.items() if card.attacks}
        if (key := (kinds, tuple(weapons))) not in self._skills:
            plain = list(self.plain_skills.values())
            families = [family for module in self.modules for family in module.families]
            made = {skill.name: skill for family in families for skill in family(kinds, plain)}
            of_cards = (make(weapons) for module in self.modules for make in module.card_skills)
            made |= {skill.name: skill for skills in of_cards for skill in skills}
            self._skills[key] = self.plain_skills | made
        return self._skills[key]

    @cached_property
    def ways(self) -> dict[str, Callable[[State, str, str], str]]:
        return self._merged(lambda module: module.ways)

    @cached_property
    def traits(self) -> dict[str, Trait]:
        return self._merged(lambda module: module.traits)

    @cached_property
    def tokens(self) -> dict[str, TokenKind]:
        return self._merged(lambda module: module.tokens)

    @cached_property
    def allies(self) -> tuple[str, ...]:
        return tuple(name for name, kind in self.tokens.items() if kind.hit)

    @cached_property
    def gauges(self) -> dict[str, Gauge]:
        return self._merged(lambda module: module.gauges)

    @cached_property
    def fates(self) -> tuple[str, ...]:
        return tuple(fate for module in self.modules for fate in module.fates)

    @cached_property
    def enchantments(self) -> dict[str, Enchantment]:
        return self._merged(lambda module: module.enchantments)

    @cached_property
    def card_effects(self) -> dict[str, Callable[[Table, Drawn], None]]:
        return self._merged(lambda module: module.card_effects)

    @cached_property
    def triggers(self) -> dict[str, Trigger]:
        return self._merged(lambda module: module.triggers)

    @cached_property
    def conditions(self) -> dict[str, Condition]:
        return self._merged(lambda module: module.conditions)

    @cached_property
    def effects(self) -> dict[str, Effect]:
        return self._merged(lambda module: module.effects)

    @cached_property
    def terrains(self) -> dict[str, Terrain]:
        return self._merged(lambda module: {kind.name: kind for kind in module.terrains})

    @cached_property
    def edges(self) -> dict[str, EdgeKind]:
        return self._merged(lambda module: {kind.name: kind for kind in module.edges})

    @cached_property
    def drawn_edges(self) -> dict[str, EdgeKind]:
        return {name: kind for name, kind in self.edges.items() if kind.symbol}

    @cached_property
    def edge_rules(self) -> dict[str, str]:
        return self._merged(lambda module: module.edge_rules)

    @cached_property
    def sight_rules(self) -> dict[str, str]:
        return self._merged(lambda module: module.sight_rules)

    @cached_property
    def boards(self) -> dict[str, str]:
        return self._merged(lambda module: module.boards)

    @cached_property
    def open_names(self) -> tuple[str, ...]:
        return tuple(name for module in self.modules for name in module.open_names)

    @cached_property
    def pools(self) -> tuple[str, ...]:
        return tuple(pool for module in self.modules for pool in module.pools)


def traits_of(state: State, kind: str) -> Sequence[Trait]:
    if not (names := state.content.zombies[kind].traits):
        return ()
    return list(filter(None, map(state.edition.traits.get, names)))
