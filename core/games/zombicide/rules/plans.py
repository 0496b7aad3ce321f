"""What an action is about to do. Rules draw a plan up, abilities amend it, rules follow it."""

from msgspec import Struct, field

from deadreckon.core.games.zombicide.content import Equipment
from deadreckon.events.event import Event
from deadreckon.events.kernel import Modifier


class Source(Struct, frozen=True):
    """The skill or card behind something, and its rule."""

    name: str
    rule: str

    def modifier(self, what: str, amount: int) -> Modifier:
        return Modifier(self.rule, self.name, what, amount)


class Plan(Struct):
    """`cites` gathers the rules that shaped the plan without changing a number."""

    modifiers: list[Modifier] = field(default_factory=list)
    cites: list[str] = field(default_factory=list)

    def add(self, source: Source, what: str, amount: int) -> None:
        if amount:
            self.modifiers.append(source.modifier(what, amount))

    def total(self, what: str) -> int:
        total = 0
        for each in self.modifiers:
            if each.what == what:
                total += each.amount
        return total

    def rules(self, what: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.rule for each in self.modifiers if each.what == what))


class Attack(Plan, kw_only=True):
    """Modifiers change `dice`, `target`, `roll` (each die counts higher), `damage` and `range`.

    `weapons` is 2 for a dual pair. The sources say who lets the attack ignore the minimum range
    (`close`) or the targeting priority (`picks`), `spares` friends, `splits` between two zones,
    `rerolls`, earns a die for each 6 (`exploding`) or damage for any (`crushing`), or has one hit
    kill twice (`doubling`). A `warded` attack kills nothing, and a `commanded` one is made by
    others at the survivor's word. No die under `least` hits.
    """

    survivor: str
    weapon: str
    card: Equipment
    kind: str
    zone: str
    weapons: int = 1
    close: Source | None = None
    picks: Source | None = None
    spares: Source | None = None
    splits: Source | None = None
    doubling: Source | None = None
    rerolls: list[Source] = field(default_factory=list)
    exploding: list[Source] = field(default_factory=list)
    crushing: list[Source] = field(default_factory=list)
    reads_sixes: bool = False
    warded: Source | None = None
    commanded: bool = False
    least: int = 1

    @property
    def aims_freely(self) -> bool:
        return self.kind == "melee" or self.picks is not None

    @property
    def dice(self) -> int:
        return self.total("dice")

    @property
    def target(self) -> int:
        return max(self.least, self.card.accuracy + self.total("target") - self.total("roll"))

    @property
    def damage(self) -> int:
        return self.card.damage + self.total("damage")

    @property
    def reach(self) -> tuple[int, int]:
        if self.kind == "melee" and not self.card.polearm:
            return (0, self.total("range"))
        return (self.card.range[0], self.card.range[1] + self.total("range"))


class Score(Struct):
    """How an attack went. `sixes` reach 6 with their bonus, and `naturals` without it."""

    hits: int = 0
    misses: int = 0
    sixes: int = 0
    naturals: int = 0
    kills: int = 0
    events: list[Event] = field(default_factory=list)
    """Its rolls, and then the count of its hits: what its consequences follow from."""


class Stride(Plan, kw_only=True):
    """A move along `path`. Modifiers change its `cost` and the `zones` that it may cover.

    Without `skills`, as for a jump or a siege engine, a survivor's move skills do not apply. It is
    `plain` unless a skill makes it another kind of action, as Bloodlust does.
    """

    start: str
    path: tuple[str, ...]
    skills: bool = True
    plain: bool = True


class Search(Plan, kw_only=True):
    """Modifiers change its `cost` and the `cards` drawn."""

    anywhere: Source | None = None


class Defence(Plan, kw_only=True):
    """Against the hits of `attacker`, a kind of zombie or, if `friendly`, a survivor.

    `armour` is the value to roll, or 0 for none. Modifiers change the `roll` and the `target`.
    """

    attacker: str
    friendly: bool = False
    armour: int = 0
    worn: Source | None = None
    immune: Source | None = None
    rerolls: list[Source] = field(default_factory=list)

    @property
    def target(self) -> int:
        return max(1, self.armour + self.total("target") - self.total("roll"))


class Heading(Struct, frozen=True):
    """Where a zone's zombies make for and why, and the first zone of each shortest route.

    A step behind a closed edge is in `steps` all the same: it is planned, and then stopped.
    `rivals` are all the zones that were weighed, and `shut` those that no way leads to.
    """

    rule: str
    why: str
    toward: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    cites: tuple[str, ...] = ()
    mover: str = "zombie"
    rivals: tuple[str, ...] = ()
    shut: tuple[str, ...] = ()
