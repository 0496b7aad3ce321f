"""The Melee sub-phase: attacking, fighting and finishing off."""

from collections.abc import Iterator
from typing import ClassVar, Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.project_z.board.geometry import CONTACT, Gap, Point, inches, spot
from deadreckon.core.games.project_z.catalogue import combat, gear, turn
from deadreckon.core.games.project_z.rules import clash, measuring, reading
from deadreckon.core.games.project_z.rules.acting import (
    Action,
    absent,
    acting_model,
    assume,
    cited,
    no_enemy,
)
from deadreckon.core.games.project_z.rules.armoury import (
    IMPROVISED,
    Armed,
    arm,
    guard,
    guard_rows,
    hand_weapons,
    more,
    total,
)
from deadreckon.core.games.project_z.rules.cards import FIGHT
from deadreckon.core.games.project_z.rules.engaging import ENGAGING, approach, attack_grounds
from deadreckon.core.games.project_z.state import MELEE, Model, Skirmish
from deadreckon.core.grounds import Ground
from deadreckon.core.table import Table
from deadreckon.core.words import Words
from deadreckon.events import project_z as ev
from deadreckon.events.event import Event
from deadreckon.events.kernel import Modifier
from deadreckon.events.message import Msg, Name


def weapon_in_hand(state: Skirmish, model: Model, name: str = "") -> Armed:
    """The named weapon, or else the model's best."""
    weapons = hand_weapons(state, model)
    if not name or name in weapons:
        return weapons[name or next(iter(weapons))]
    row = state.content.weapon(name)
    return arm(state, model, name if name in state.content.arms else row.counts_as or IMPROVISED)


def attacks_of(model: Model, armed: Armed) -> tuple[int, str]:
    """How many attacks a weapon gives a model, and by which rule."""
    for held in armed.traits:
        if held.does.paired_attacks and (held.own or model.carries.count(armed.name) > 1):
            return held.does.paired_attacks, held.rule
    return 1, combat.MELEE_ATTACKS


def fight_dice(
    state: Skirmish, model: Model, armed: Armed, against: Armed, *, engaging: bool
) -> tuple[list[Modifier], list[Modifier]]:
    """One side's dice in a fight, and the Hits that it has without rolling."""
    pool = [more(combat.MELEE_SYMBOLS, "Melee", model.stats.melee)]
    pool += [more(held.rule, held.name, held.does.melee_dice) for held in armed.traits]
    pool += guard(state, model, melee=True)
    pool += [more(h.rule, f"enemy's {h.name}", h.does.opponent_dice) for h in against.traits]
    bonuses = [more(combat.MELEE_CHARGE, "engaging", 1)] * engaging
    bonuses += [more(combat.MELEE_HIGH, "high ground", 1)] * measuring.is_high(state, model)
    dice = [*armed.sources, *(each for each in pool if each.amount)]
    if combat.MELEE_BONUS_READING.of(state) == "die":
        return dice + bonuses, []
    return dice, bonuses


def fight_rules(state: Skirmish, model: Model, armed: Armed, *, engaging: bool) -> tuple[str, ...]:
    """What one side's dice rest on, beside the rule of each."""
    bonus = combat.MELEE_BONUS if engaging or measuring.is_high(state, model) else ""
    return cited(*armed.cites, bonus, *guard_rows(state, model), turn.MODEL_PROFILE, turn.PROFILES)


class Attack(Action):
    """Against a Shocked model it is a finishing blow."""

    verb = "attack"
    aliases: ClassVar[tuple[str, ...]] = ("engage", "fight", "attaque", "charge", "charger")
    form = "attack TARGET [with WEAPON] [at X,Y]"
    phase = MELEE

    target: str
    weapon: str = ""
    at: Point | None = None

    @classmethod
    def parse(cls, state: Skirmish, actor: str, words: Words) -> Self:
        name = acting_model(state, actor, words)
        words.take("off")
        if words.done:
            near = (each.target for each in cls.examples(state, state.models[name]))
            able = (each for each in dict.fromkeys(near) if cls(name, each).is_legal(state))
            return cls(name, words.sole(able, "target"))
        target = reading.model(state, words, "target").name
        said = words.take("with", "avec")
        weapon = reading.weapon(state, words) if said else reading.maybe_weapon(state, words)
        if weapon and (fits := state.content.weapon(weapon).fits):
            weapon = next((row for row in fits if row in state.models[name].carries), weapon)
        at = reading.point(words) if words.take("at", "à") else None
        return cls(name, target, weapon or "", at)

    @classmethod
    def examples(cls, state: Skirmish, model: Model) -> Iterator[Self]:
        for target in state.enemies_of(model.team):
            between = measuring.gap(state, model, target)
            if between is None or between.within(ENGAGING):
                others = list(hand_weapons(state, model))[1:] if target.standing else []
                yield from (cls(model.name, target.name, weapon) for weapon in ("", *others))

    def text(self) -> str:
        weapon = f" with {self.weapon}" if self.weapon else ""
        return f"{self.verb} {self.target}{weapon}{f' at {spot(self.at)}' if self.at else ''}"

    def objections(self, state: Skirmish, model: Model) -> Iterator[Reason]:
        target = state.models[self.target]
        if self.weapon and self.weapon not in (IMPROVISED, *hand_weapons(state, model)):
            text = Msg(
                "{model} carries no {weapon} to fight with",
                model=Name(model.name),
                weapon=Name(self.weapon),
            )
            yield Reason(gear.WEAPON_CARRY, text, waivable=True)
        if self.has_acted(state):
            yield from self._further_attack(state, model, target)
        if not target.on_table:
            yield from absent(target)
        elif target.team == model.team:
            yield Reason(combat.MELEE_ENGAGE, no_enemy(target), cites=(turn.MODEL_STATE,))
        else:
            yield from approach(state, model, target, self.at).reasons
            if model.zombie:
                yield from self._zombie_objections(state, model, target)

    def _further_attack(self, state: Skirmish, model: Model, target: Model) -> Iterator[Reason]:
        allowed, rule = attacks_of(model, weapon_in_hand(state, model, self.weapon))
        if state.acted.count(model.name) >= allowed:
            text = Msg(
                "{model} has {n:# attack|# attacks}, and none left",
                model=Name(model.name),
                n=allowed,
            )
            yield Reason(rule, text, waivable=True)
        elif state.acted[-1] != model.name:
            text = Msg(
                "{other} has acted since {model} did",
                other=Name(state.acted[-1]),
                model=Name(model.name),
            )
            yield Reason(turn.TURN_ONCE, text, waivable=True)
        elif not measuring.within(state, model, target, CONTACT):
            text = Msg(
                "a second attack needs contact, and {target} is not in it", target=Name(target.name)
            )
            yield Reason(rule, text, waivable=True)

    def _zombie_objections(self, state: Skirmish, zombie: Model, target: Model) -> Iterator[Reason]:
        if not (target.standing or combat.ZOMBIES_FINISH_READING.of(state) == "yes"):
            yield Reason(combat.ZOMBIE_FIGHT, Msg("zombies ignore the Shocked"), waivable=True)
            return
        prey = prey_in_reach(state, zombie) if measuring.gap(state, zombie, target) else None
        if prey and prey is not target:
            text = Msg(
                "{prey} is the nearest that {zombie} can attack",
                prey=Name(prey.name),
                zombie=Name(zombie.name),
            )
            yield Reason(combat.ZOMBIE_FIGHT, text, waivable=True)

    def grounds(self, state: Skirmish) -> Iterator[Ground]:
        return attack_grounds(state, state.models[self.actor], state.models[self.target], self.at)

    def act(self, table: Table[Skirmish]) -> None:
        state = table.state
        model, target = state.models[self.actor], state.models[self.target]
        engaged = _engage(table, model, target, self.at)
        engaging = engaged is not None and model.name not in state.acted
        armed = weapon_in_hand(state, model, self.weapon)
        rules = (combat.MELEE_ZOMBIES, combat.ZOMBIE_FIGHT) if model.zombie else ()
        table.emit(
            ev.AttackMade(
                rule=attacks_of(model, armed)[1],
                cites=rules,
                model=model.name,
                team=model.team,
                target=target.name,
                weapon=armed.name,
                finishing=not target.standing,
            ),
            engaged,
            lambda: () if engaged else _choice_of_prey(state, model),
        )
        if target.standing:
            _fight(table, model.name, armed, target.name, engaging=engaging)
        else:
            finish = [combat.MELEE_FINISH]
            text = Msg("{target} is Shocked, and dies with no roll", target=Name(target.name))
            why = Ground(combat.MELEE_FINISH, text, values=((target.name, "status"),))
            clash.harm(
                table,
                ev.ModelKilled,
                model.name,
                target.name,
                armed.name,
                finish,
                (),
                table.last,
                why,
            )


class Finish(Attack):
    """An attack that is meant as a finishing blow, and is refused if it cannot be one."""

    verb = "finish"
    aliases = ("achève",)
    form = "finish TARGET"

    @classmethod
    def examples(cls, state: Skirmish, model: Model) -> Iterator[Self]:
        return iter(())

    def objections(self, state: Skirmish, model: Model) -> Iterator[Reason]:
        if state.models[self.target].standing:
            yield Reason(
                combat.MELEE_FINISH,
                Msg("{target} is standing, not Shocked", target=Name(self.target)),
            )
        yield from super().objections(state, model)


def _near_prey(state: Skirmish, zombie: Model) -> list[tuple[Model, Gap]]:
    finishes = combat.ZOMBIES_FINISH_READING.of(state) == "yes"
    near = (each for each in measuring.near(state, zombie, ENGAGING) if not each.zombie)
    prey = (each for each in near if each.standing or (finishes and each.on_table))
    return measuring.by_distance(state, zombie, prey)


def prey_in_reach(state: Skirmish, zombie: Model) -> Model | None:
    """The nearest living model that a zombie touches or can engage."""
    for model, _ in _near_prey(state, zombie):
        if not approach(state, zombie, model).reasons:
            return model
    return None


def _choice_of_prey(state: Skirmish, model: Model) -> Iterator[Ground]:
    if model.zombie and (near := _near_prey(state, model)):
        yield measuring.nearest(combat.ZOMBIE_FIGHT, model, near)


def _engage(table: Table[Skirmish], model: Model, target: Model, at: Point | None) -> Event | None:
    """Move into contact if need be, and give the event of that move."""
    state = table.state
    way, between = approach(state, model, target, at), measuring.gap(state, model, target)
    if between is None:
        line = f"{model.name} to {target.name}"
        assume(table, line, "range", f"under {inches(ENGAGING)}, and not in contact")
    for each in (model, target):
        if target.standing and each.at is None and each.high is None:
            assume(table, each.name, "high ground", "no")
    if way.moves:
        table.emit(
            ev.ModelEngaged(
                rule=combat.MELEE_ENGAGE,
                cites=(combat.MELEE_CONTACT,),
                model=model.name,
                team=model.team,
                target=target.name,
                gap=between.units if between else 0,
                at=way.at,
            ),
            lambda: (*_choice_of_prey(state, model), *attack_grounds(state, model, target, at)),
        )
    return table.last if way.moves else None


def _fight(table: Table[Skirmish], name: str, armed: Armed, foe: str, *, engaging: bool) -> None:
    state, attacked = table.state, table.last
    parrying = _defending_weapon(table, foe)
    with table.because(attacked):
        attack = _roll(table, name, armed, parrying, engaging=engaging)
        defence = _roll(table, foe, parrying, armed, engaging=False)
    clash.influence(table, (attack, defence), (defence, attack))
    margin = attack.score - defence.score
    table.emit(
        ev.FightResolved(
            rule=combat.MELEE_RESULT,
            cites=(combat.MELEE_SYMBOLS,),
            model=name,
            target=foe,
            target_team=state.team_of(foe),
            weapon=armed.name,
            attack=attack.score,
            defence=defence.score,
            hits=max(0, margin),
            hits_taken=max(0, -margin),
        ),
        *attack.causes,
        *defence.causes,
    )
    if margin:
        winner, loser, weapon = (name, foe, armed) if margin > 0 else (foe, name, parrying)
        dice = [more(combat.MELEE_RESULT, "hits", abs(margin))]
        dice += [more(h.rule, h.name, h.does.damage_dice) for h in weapon.traits]
        clash.damage(table, winner, loser, weapon.name, [each for each in dice if each.amount])
    for side, weapon in ((attack, armed), (defence, parrying)):
        if markers := clash.markers_by_trait(weapon, side.surges):
            clash.add_markers(table, [side], *markers)


def _defending_weapon(table: Table[Skirmish], name: str) -> Armed:
    state = table.state
    best = weapon_in_hand(state, state.models[name])
    if state.models[name].zombie:
        return best
    chosen = table.choose(
        "weapon",
        (state.team_of(name),),
        Msg("What does {model} fight back with", model=Name(name)),
        lambda now: hand_weapons(now, now.models[name]),
        rule=gear.WEAPON_CARRY,
        default=best.name,
    )
    return weapon_in_hand(state, state.models[name], chosen)


def _roll(
    table: Table[Skirmish], name: str, armed: Armed, against: Armed, *, engaging: bool
) -> clash.Side:
    state = table.state
    model = state.models[name]
    pool, hits = fight_dice(state, model, armed, against, engaging=engaging)
    rules = fight_rules(state, model, armed, engaging=engaging)
    side = clash.roll_side(table, name, FIGHT, pool, combat.MELEE_POOL, rules)
    for each in hits:
        bonus = (combat.MELEE_BONUS,)
        table.emit(ev.HitAdded(rule=each.rule, cites=bonus, model=name, source=each.source))
        side.causes.append(table.last)
    side.bonus = total(hits)
    return side
