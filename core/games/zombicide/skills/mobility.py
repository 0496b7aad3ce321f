"""Skills that move their survivor."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.rules.abilities import Ability
from deadreckon.core.games.zombicide.rules.actions import Price, ZoneAction
from deadreckon.core.games.zombicide.rules.movement import (
    ZOMBIES,
    Walking,
    enter,
    path_reasons,
    paths,
    plan_stride,
    stride_price,
    walk,
)
from deadreckon.core.games.zombicide.rules.plans import Attack, Score, Source, Stride
from deadreckon.core.games.zombicide.rules.sight import out_of_reach
from deadreckon.core.games.zombicide.skills.glossary import (
    CARD_DATA,
    KINDS,
    SkillAction,
    grant,
    skill_rule,
)
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.core.grounds import Ground
from deadreckon.events.message import Msg


def _farther(source: Source, state: State, survivor: Survivor, stride: Stride) -> None:
    if stride.skills:
        stride.add(source, "zones", 1)


def _slip(source: Source, state: State, survivor: Survivor, stride: Stride) -> None:
    if stride.skills and not any(each.amount < 0 for each in stride.modifiers):
        owed = sum(each.amount for each in stride.modifiers if each.source == ZOMBIES.name)
        stride.add(source, "cost", -owed)


def _run(source: Source, state: State, survivor: Survivor, stride: Stride) -> None:
    if stride.plain and source.name in state.turn_of(survivor.name).granted:
        _slip(source, state, survivor, stride)


def _hit(source: Source, table: Table, survivor: Survivor, attack: Attack, score: Score) -> None:
    if score.kills:
        grant(source, table, survivor, "move")


def _blitz(source: Source, table: Table, survivor: Survivor) -> None:
    grant(source, table, survivor, "move")


class Dash(Walking, SkillAction):
    """A move of up to `zones` zones, under the usual rules of movement."""

    zones: ClassVar[int] = 2

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        return [cls(actor, path) for path in paths(state, state.survivor(actor), cls.zones)]

    def cited(self, state: State, survivor: Survivor) -> str:
        """The rule of the survivor's own skill, where several allow the move."""
        skill = self.skill(state, survivor)
        return skill.rule if skill else self.rule

    def price(self, state: State, survivor: Survivor) -> Price:
        stride = plan_stride(state, survivor, self.path, plain=self.kind == "move")
        rule, once = self.cited(state, survivor), self.verb if self.kind else ""
        return stride_price(stride, self.kind or self.verb, rule, self.cost, once)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        return path_reasons(state, survivor, self.path, self.zones, self.cited(state, survivor))

    def act(self, table: Table, survivor: Survivor) -> None:
        walk(table, survivor, self.path, self.cited(table.state, survivor))


class Sprint(Dash):
    verb = "sprint"
    kind = "move"
    costs = (kind,)
    zones = 3
    rule = skill_rule("sprint", "Once a turn, one move covers 2 or 3 zones.", "sprint", CARD_DATA)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from super().objections(state, survivor)
        if len(self.path) < 2:
            yield Reason(
                self.rule, Msg("a sprint covers 2 or 3 zones: for one, write `move`"), True
            )


class _IntoZombies(Dash):
    once = False

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        ways = paths(state, state.survivor(actor), cls.zones)
        return [cls(actor, path) for path in ways if path[-1] in state.zombies]

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        if self.verb in state.turn_of(self.actor).used:
            yield Ground(self.cited(state, survivor), Msg("this skill has no limit in a turn"))
        yield from super().doubts(state, survivor)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from super().objections(state, survivor)
        if self.path[-1] not in state.zombies:
            text = Msg("the move must end among zombies, and {zone} has none", zone=self.path[-1])
            yield Reason(self.cited(state, survivor), text, True)


class Charge(_IntoZombies):
    verb = "charge"
    aliases = ("charger",)
    cost = 0
    rule = skill_rule(
        "charge",
        "For free and at will, the survivor moves up to 2 zones into a zone with zombies. The "
        "usual rules of movement apply.",
        "charge",
    )


_BLOODLUST = {
    word: skill_rule(
        f"bloodlust-{word}",
        "For 1 action the survivor moves up to 2 zones into a zone with zombies, seen or not, and "
        f"may then take a free {word} action. The usual rules of movement apply.",
        "soif de sang",
    )
    for word in KINDS
}


class Bloodlust(_IntoZombies):
    verb = "bloodlust"
    aliases = ("soif-de-sang",)
    costs = (verb,)
    rule = _BLOODLUST["melee"]

    def act(self, table: Table, survivor: Survivor) -> None:
        super().act(table, survivor)
        if (skill := self.skill(table.state, survivor)) and not survivor.fate:
            grant(skill.source, table, survivor, skill.name.removeprefix("bloodlust-"))


class Jump(ZoneAction, SkillAction):
    verb = "jump"
    aliases = ("saut", "sauter")
    rule = skill_rule(
        "jump",
        "Once a turn, for 1 action, the survivor lands 2 zones away in sight and ignores the zone "
        "between. Zombies in the zone left cost actions as usual, and move skills do not apply.",
        "saut",
    )

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        sight = state.map.sight(state.survivor(actor).zone)
        return [cls(actor, zone) for zone, reach in sight.items() if reach == 2]

    def price(self, state: State, survivor: Survivor) -> Price:
        stride = plan_stride(state, survivor, (self.zone,), skills=False)
        return stride_price(stride, self.verb, self.rule, self.cost)

    def objections(self, state: State, survivor: Survivor) -> Iterable[Reason]:
        return out_of_reach(state, survivor.zone, self.zone, Msg("a jump"), (2, 2))

    def act(self, table: Table, survivor: Survivor) -> None:
        enter(table, survivor, self.zone, self.rule)


SKILLS = (
    Ability(name="sprint", rule=Sprint.rule, moves=(Sprint,)),
    Ability(name="charge", rule=Charge.rule, moves=(Charge,)),
    Ability(name="jump", rule=Jump.rule, moves=(Jump,)),
    *(
        Ability(name=f"bloodlust-{word}", rule=rule, moves=(Bloodlust,), grants=KINDS[word])
        for word, rule in _BLOODLUST.items()
    ),
    Ability(
        name="plus-1-zone-per-move",
        rule=skill_rule(
            "plus-1-zone-per-move", "Each move may cover one more zone.", "+1 zone par déplacement"
        ),
        stride=_farther,
    ),
    Ability(
        name="2-zones-per-move",
        rule=skill_rule(
            "2-zones-per-move", "Each move may cover two zones.", "2 zones par déplacement"
        ),
        stride=_farther,
    ),
    Ability(
        name="slippery",
        rule=skill_rule("slippery", "Leaving a zone with zombies costs no more.", "insaisissable"),
        stride=_slip,
    ),
    Ability(
        name="hit-and-run",
        rule=skill_rule(
            "hit-and-run",
            "Just after an attack that kills, the survivor may move for free, whatever the zombies "
            "in the zone.",
            "frappe et fuis",
        ),
        grants=("move",),
        after_attack=_hit,
        stride=_run,
    ),
    Ability(
        name="blitz",
        rule=skill_rule(
            "blitz",
            "Just after killing the last zombie of a zone, the survivor may move for free.",
            "blitz",
        ),
        grants=("move",),
        cleared=_blitz,
    ),
)
