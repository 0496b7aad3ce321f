"""The Shooting sub-phase: firing, and clearing Ammo markers to fire."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple, Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.project_z.board.geometry import inches
from deadreckon.core.games.project_z.board.lengths import Inches
from deadreckon.core.games.project_z.catalogue import combat, gear, ground, turn
from deadreckon.core.games.project_z.content import units
from deadreckon.core.games.project_z.rules import aiming, cards, clash, measuring, reading
from deadreckon.core.games.project_z.rules.acting import Action, acting_model, assume, cited
from deadreckon.core.games.project_z.rules.armoury import (
    Armed,
    arm,
    fittings,
    guard_rows,
    guns,
    more,
    total,
)
from deadreckon.core.games.project_z.rules.cards import DEFENDING, SHOT
from deadreckon.core.games.project_z.state import SHOOTING, Model, Skirmish
from deadreckon.core.grounds import Cause, Ground
from deadreckon.core.moves import Arg
from deadreckon.core.table import Table
from deadreckon.core.words import Words
from deadreckon.events import project_z as ev
from deadreckon.events.kernel import Modifier
from deadreckon.events.message import Msg, Name, Typed, names

_PROFILE = (turn.MODEL_PROFILE, turn.PROFILES)


class Aim(NamedTuple):
    """One shot, or one share of a burst, with both pools as they stand before any die is rolled."""

    target: str
    attack: list[Modifier]
    defence: list[Modifier]
    range: int | None
    attack_cites: tuple[str, ...]
    defence_cites: tuple[str, ...]


class Shoot(Action):
    """`shares` are the dice for each target of a burst; none for a single shot."""

    verb = "shoot"
    aliases = ("fire", "tire", "tir")
    form = Msg(
        "{shot}, or a burst: {burst}",
        shot=Typed("shoot TARGET [with WEAPON [scope]]"),
        burst=Typed("shoot TARGET N TARGET N..."),
    )
    listed = False
    phase = SHOOTING

    targets: tuple[str, ...]
    weapon: str
    fitted: tuple[str, ...] = ()
    shares: tuple[int, ...] = ()

    @classmethod
    def parse(cls, state: Skirmish, actor: str, words: Words) -> Self:
        shooter = state.models[acting_model(state, actor, words)]
        named, aliases = [], reading.weapon_aliases(state.content)
        start = words.index
        words.take("with", "at")
        first = words.maybe(state.content.ranged, aliases)
        if first and words.take("at", "to"):  # `shoot with the rifle at Gus`
            named.append(first)
        else:
            words.index = start
            words.take("at", "sur")
        targets: tuple[str, ...]
        if words.done:
            able = (each for each in cls.examples(state, shooter) if each.is_legal(state))
            targets = (
                words.sole(dict.fromkeys(t for each in able for t in each.targets), "target"),
            )
            shares: tuple[int, ...] = ()
        else:
            targets, shares = _read_targets(state, words)
        words.take("with", "avec")
        while not words.done:
            named.append(words.name(state.content.ranged, "ranged weapon", aliases))
            words.take("and", "et", "with", "+")
        fitted = tuple(dict.fromkeys(name for name in named if state.content.ranged[name].fits))
        rows = [name for name in named if name not in fitted]
        if len(rows) > 1:
            raise words.error(
                Msg("A model fires one weapon: {weapons}.", weapons=names(rows[:2], "or"))
            )
        moves = [
            cls(shooter.name, targets, w, fitted, shares) for w in rows or guns(state, shooter)
        ]
        if not moves:
            return cls(shooter.name, targets, "", fitted, shares)
        return max(moves, key=lambda move: (move.is_legal(state), move.armed(state).dice))

    @classmethod
    def examples(cls, state: Skirmish, model: Model) -> Iterator[Self]:
        for weapon in guns(state, model):
            for fitted in dict.fromkeys([(), fittings(state, model, weapon)]):
                for target in state.enemies_of(model.team):
                    yield cls(model.name, (target.name,), weapon, fitted)
            yield from cls._a_burst(state, model, arm(state, model, weapon))

    @classmethod
    def _a_burst(cls, state: Skirmish, model: Model, armed: Armed) -> Iterator[Self]:
        """The dice shared evenly between the two nearest enemies."""
        pool = total(aiming.firepower(model, armed))
        if 1 < pool <= 100 and any(held.does.spread for held in armed.traits):
            nearest = measuring.by_distance(state, model, state.enemies_of(model.team))[:2]
            if len(nearest) == 2:
                targets = tuple(enemy.name for enemy, _ in nearest)
                yield cls(model.name, targets, armed.name, (), (pool - pool // 2, pool // 2))

    def text(self) -> str:
        shares = [f" {share}" for share in self.shares] or [""] * len(self.targets)
        targets = ", ".join(f"{name}{n}" for name, n in zip(self.targets, shares, strict=True))
        weapons = " ".join(filter(None, (self.weapon, *self.fitted)))
        return f"shoot {targets} with {weapons}" if weapons else f"shoot {targets}"

    def armed(self, state: Skirmish) -> Armed:
        return arm(state, state.models[self.actor], self.weapon, self.fitted)

    def objections(self, state: Skirmish, model: Model) -> Iterator[Reason]:
        if model.zombie:
            yield Reason(combat.SHOOT_ZOMBIES, Msg("{model} is a zombie", model=Name(model.name)))
            return
        if self.has_acted(state):
            yield Reason(
                turn.TURN_ONCE,
                Msg("{model} has already shot", model=Name(model.name)),
                waivable=True,
            )
        if model.markers:
            text = Msg(
                "{model} holds {n:# Ammo marker|# Ammo markers}",
                model=Name(model.name),
                n=model.markers,
            )
            yield Reason(combat.AMMO_BLOCK, text, waivable=True, cites=(combat.AMMO_MARKER,))
        yield from self.obstructions(state, model)

    def obstructions(self, state: Skirmish, model: Model) -> Iterator[Reason]:
        """What stands against this shot, for a model that is ready to fire."""
        if not self.weapon:
            yield Reason(
                gear.WEAPON_CARRY, Msg("{model} carries no ranged weapon", model=Name(model.name))
            )
            return
        armed = self.armed(state)
        yield from aiming.shooter_objections(state, model, armed)
        for name in self.targets:
            yield from aiming.target_objections(state, model, state.models[name], armed)
        if self.shares:
            yield from self._burst_objections(state, model, armed)
        for index, name in enumerate(self.targets):
            attack = self.attack(state, armed, index)
            if total(attack) <= 0:
                text = Msg(
                    "no die is left for {target}: {sources}",
                    target=Name(name),
                    sources=aiming.itemised(attack),
                )
                rules = cited(combat.SHOOT_INACCURATE, *(each.rule for each in attack))
                yield Reason(combat.SHOOT_LEGAL, text, waivable=True, cites=rules)

    def _burst_objections(self, state: Skirmish, model: Model, armed: Armed) -> Iterator[Reason]:
        pool = total(aiming.firepower(model, armed))
        if sum(self.shares) != pool:
            text = Msg(
                "the shares make {n:# die|# dice}, and {model} has {pool}",
                n=sum(self.shares),
                model=Name(model.name),
                pool=pool,
            )
            yield Reason(gear.TRAIT_BURST, text, waivable=True)
        burst = max(armed.traits, key=lambda held: held.does.spread, default=None)
        if burst is None or not burst.does.spread:
            yield Reason(
                gear.TRAIT_BURST,
                Msg("{weapon} has no Burst", weapon=Name(armed.name)),
                waivable=True,
            )
            return
        first, spread = state.models[self.targets[0]], units(burst.does.spread)
        for name in self.targets[1:]:
            between = measuring.gap(state, first, state.models[name])
            if between and not between.within(spread):
                text = Msg(
                    "{other} is {distance} from {target}; a burst spreads {spread}",
                    other=Name(name),
                    distance=Inches(between.units),
                    target=Name(first.name),
                    spread=Inches(spread),
                )
                yield Reason(burst.rule, text, waivable=True)

    def grounds(self, state: Skirmish) -> Iterator[Ground]:
        shooter = state.models[self.actor]
        targets = [state.models[name] for name in self.targets]
        for explain in (aiming.shot_grounds, aiming.line_grounds):
            for target in targets if self.weapon else ():
                yield from explain(state, shooter, target, self.armed(state))

    def attack(self, state: Skirmish, armed: Armed, index: int = 0) -> list[Modifier]:
        """The shooter's dice against one of its targets."""
        shooter, target = state.models[self.actor], state.models[self.targets[index]]
        pool = aiming.firepower(shooter, armed)
        if self.shares:
            rule = next((held.rule for held in armed.traits if held.does.spread), gear.TRAIT_BURST)
            pool.append(more(rule, "other targets", self.shares[index] - total(pool)))
        return pool + aiming.inaccuracies(state, shooter, target, armed)

    def aim(self, state: Skirmish, armed: Armed, index: int = 0) -> Aim:
        shooter, target = state.models[self.actor], state.models[self.targets[index]]
        attack = self.attack(state, armed, index)
        defence = aiming.resilience(state, shooter, target, armed)
        between = measuring.gap(state, shooter, target)
        line = [rule for each in measuring.crossed(state, shooter, target) for rule in each.rules]
        if aiming.inaccuracies(state, shooter, target, armed):
            line.append(combat.SHOOT_INACCURATE)
        covered = any(each.rule == combat.SHOOT_COVER for each in defence)
        shelter = [combat.SHOOT_COVER_VALUE, ground.GEO_TOUCH if target.at else ""] * covered
        return Aim(
            target.name,
            attack,
            defence,
            between.units if between else None,
            cited(*armed.cites, *line, *_PROFILE),
            cited(*shelter, *guard_rows(state, target), *_PROFILE),
        )

    def act(self, table: Table[Skirmish]) -> None:
        state = table.state
        armed = self.armed(state)
        aims = [self.aim(state, armed, index) for index in range(len(self.targets))]
        for name in self.targets:
            for each in unmeasured(state, state.models[self.actor], state.models[name], armed):
                assume(table, *each)
        _assume_neighbours(table, self.targets, armed)
        rolls = [side for aim in aims if (side := _fire(table, self.actor, armed, aim))]
        surges = sum(roll.surges for roll in rolls)
        for held in armed.traits:
            if held.does.uses:
                table.emit(
                    ev.WeaponUsed(rule=held.rule, model=self.actor, weapon=armed.name),
                    *(each for roll in rolls for each in roll.causes),
                )
                break
        plain = int(surges >= state.content.game.marker_surges), combat.AMMO_GAIN
        fired = rolls or [clash.Side(self.actor, SHOT, ())]
        clash.add_markers(table, fired, *(clash.markers_by_trait(armed, surges) or plain))


def _read_targets(state: Skirmish, words: Words) -> tuple[tuple[str, ...], tuple[int, ...]]:
    first = reading.model(state, words, "target").name
    shares = {first: words.maybe_number(1, 100)}
    while True:
        words.take("and", "et")
        name = words.maybe(state.models, plural=False)
        if name is None:
            break
        if name in shares:
            raise words.error(Msg("{model} is named twice.", model=Name(name)))
        shares[name] = words.maybe_number(1, 100)
    given = tuple(share for share in shares.values() if share)
    if len(given) != (len(shares) if len(shares) > 1 else 0):
        raise words.error(
            Msg("A burst gives dice to each of two or more targets: `shoot z1 2, z2 1`.")
        )
    return tuple(shares), given


def unmeasured(
    state: Skirmish, shooter: Model, target: Model, armed: Armed
) -> Iterator[tuple[str, str, str]]:
    """What a shot needs and nobody stated: a subject, an attribute and what it is taken to be."""
    if shooter.at and target.at:
        return
    stated = state.measure(shooter.name, target.name)
    line = f"{shooter.name} to {target.name}"
    if stated.range is None:
        yield line, "range", f"within {inches(armed.reach)}"
    if stated.obstacles is None:
        yield line, "obstacles", "0"
    is_unsaid = not target.at and target.cover is None and target.name not in stated.touching
    if is_unsaid and not (
        measuring.cover(state, shooter, target) and combat.KNOWN_COVER.applies(state)
    ):
        yield target.name, "cover", "none"


def _assume_neighbours(table: Table[Skirmish], targets: tuple[str, ...], armed: Armed) -> None:
    """Those whom nobody measured from the target are in a burst if named, and out of a blast."""
    state, target = table.state, table.state.models[targets[0]]
    blast = any(held.does.blast for held in armed.traits)
    for other in state.on_table() if blast or len(targets) > 1 else ():
        if other is not target and measuring.gap(state, target, other) is None:
            if other.name in targets:
                assume(table, f"{target.name} to {other.name}", "range", "within the burst")
            elif blast:
                assume(table, f"{target.name} to {other.name}", "range", "beyond the blast")


def _fire(table: Table[Skirmish], name: str, armed: Armed, aim: Aim) -> clash.Side | None:
    """Resolve one shot, and give its final dice; none if the target is gone."""
    state = table.state
    shooter, target = state.models[name], state.models[aim.target]
    if not target.on_table:
        return None
    caught = [
        (other.name, gap, rule, aiming.resilience(state, shooter, other, armed, blasted=True))
        for other, gap, rule in aiming.caught_in_blast(state, target, armed)
    ]
    known = measuring.gap_rule(state, shooter, target) if aim.range is not None else ""
    table.emit(
        ev.ShotFired(
            rule=combat.SHOOT_POOL,
            cites=cited(guns(state, shooter).get(armed.name, ""), known),
            model=name,
            team=shooter.team,
            target=aim.target,
            weapon=armed.name,
            reach=armed.reach,
            range=aim.range,
            fitted=armed.fitted,
        ),
        lambda: aiming.shot_grounds(state, shooter, target, armed),
    )
    fired = table.last
    attack = clash.roll_side(
        table, name, SHOT, aim.attack, combat.SHOOT_POOL, aim.attack_cites, fired
    )
    defence = _defend(
        table, aim.target, aim.defence, aim.defence_cites, fired, lambda: _shelter(state, name, aim)
    )
    clash.influence(table, (attack, defence), (defence, attack))
    _strike(table, armed, attack, defence)
    uncarded = clash.Side(name, SHOT, attack.faces, causes=[*filter(_is_roll, attack.causes)])
    for other, gap, rule, pool in caught:
        table.emit(ev.BlastCaught(rule=rule, model=other, centre=aim.target, gap=gap), fired)
        defence = _defend(table, other, pool, _PROFILE, table.last)
        clash.influence(table, (defence, uncarded))
        _strike(table, armed, uncarded, defence)
    return attack


def _is_roll(event: Cause) -> bool:
    return not isinstance(event, ev.CardPlayed)


def _shelter(state: Skirmish, shooter: str, aim: Aim) -> Iterator[Ground]:
    """Where a model gives the cover, the rule that makes it an obstacle."""
    is_covered, why = aiming.cover_ground(state, state.models[shooter], state.models[aim.target])
    if is_covered and combat.SHOOT_MODELS in why.cites:
        yield why


def _defend(
    table: Table[Skirmish], name: str, pool: list[Modifier], cites: tuple[str, ...], *causes: Cause
) -> clash.Side:
    return clash.roll_side(table, name, DEFENDING, pool, combat.SHOOT_VALUES, cites, *causes)


def _strike(table: Table[Skirmish], armed: Armed, attack: clash.Side, defence: clash.Side) -> None:
    state = table.state
    hits = max(0, attack.score - defence.score)
    table.emit(
        ev.ShotResolved(
            rule=combat.SHOOT_NET,
            cites=(combat.SHOOT_SYMBOLS,),
            model=attack.model,
            target=defence.model,
            target_team=state.team_of(defence.model),
            weapon=armed.name,
            attack=attack.score,
            defence=defence.score,
            hits=hits,
            friendly=state.team_of(attack.model) == state.team_of(defence.model),
        ),
        *attack.causes,
        *defence.causes,
    )
    if hits:
        dice = [more(combat.SHOOT_NET, "hits", hits)]
        clash.damage(table, attack.model, defence.model, armed.name, dice)


class Reload(Action):
    verb = "reload"
    aliases = ("recharge",)
    phase = SHOOTING

    card: Annotated[str, Arg("CARD", cards.read_price, after="with")] = ""

    @classmethod
    def examples(cls, state: Skirmish, model: Model) -> Iterator[Self]:
        if model.markers and not model.zombie:
            for card in ("", *cards.playable(state, model.team, lambda each: each.reload)):
                yield cls(model.name, card)

    def objections(self, state: Skirmish, model: Model) -> Iterator[Reason]:
        if model.zombie or not model.markers:
            yield Reason(
                combat.GRIT_SPEND,
                Msg("{model} has no Ammo marker to clear", model=Name(model.name)),
            )
            return
        shots = (shot.obstructions(state, model) for shot in Shoot.examples(state, model))
        if self.has_acted(state) or all(any(reasons) for reasons in shots):
            text = Msg(
                "markers are cleared just before a shot, and {model} has none to make",
                model=Name(model.name),
            )
            yield Reason(combat.GRIT_SPEND, text, waivable=True)
        if self.card and not state.content.cards[self.card].reload:
            yield cards.misfit(state, self.card, Msg("that clears no marker"))
        yield from cards.cannot_pay(state, model.team, self.card)

    def act(self, table: Table[Skirmish]) -> None:
        model = table.state.models[self.actor]
        cards.pay(table, model.team, self.card, "a reload", model.name)
        table.emit(
            ev.MarkersChanged(
                rule=combat.AMMO_MARKER, model=model.name, change=-model.markers, markers=0
            ),
            table.last,
        )
