"""The trebuchet: hauling it, and firing it."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.terrain import ENGINE
from deadreckon.core.games.zombicide.catalogue.play import QUEST
from deadreckon.core.games.zombicide.content import Equipment
from deadreckon.core.games.zombicide.green_horde import catalogue as rules
from deadreckon.core.games.zombicide.green_horde.rules.horde import POOL
from deadreckon.core.games.zombicide.rules.abilities import kit_of
from deadreckon.core.games.zombicide.rules.actions import Action, Price, ZoneAction
from deadreckon.core.games.zombicide.rules.combat import friends_in_the_way
from deadreckon.core.games.zombicide.rules.edition import Module, TokenKind
from deadreckon.core.games.zombicide.rules.hits import note_cleared, resolve_attack
from deadreckon.core.games.zombicide.rules.movement import enter, plan_stride, stride_price
from deadreckon.core.games.zombicide.rules.phrases import (
    Arguments,
    Effect,
    Occasion,
    Trigger,
    by_verb,
)
from deadreckon.core.games.zombicide.rules.plans import Attack, Source
from deadreckon.core.games.zombicide.rules.quests import trigger
from deadreckon.core.games.zombicide.rules.sight import barred, read_zone
from deadreckon.core.games.zombicide.rules.standing import bears_on
from deadreckon.core.games.zombicide.rules.tokens import change_token, remove_token, removed
from deadreckon.core.games.zombicide.state import State, Survivor, Table, Token
from deadreckon.core.grounds import Ground
from deadreckon.core.moves import Arg
from deadreckon.core.words import Words
from deadreckon.events import zombicide as ev
from deadreckon.events.message import Msg

TOKEN = "trebuchet"
COST = 3


def _unmanned(state: State, survivor: Survivor) -> Iterator[Reason]:
    if not state.has_token(TOKEN, survivor.zone):
        yield Reason(
            rules.TREBUCHET_ACTIONS, Msg("there is no trebuchet in {zone}", zone=survivor.zone)
        )


def _marks(state: State, zone: str) -> list[Token]:
    """The spawn tokens of a zone, or of all, that the quest lets a shot destroy."""
    tokens = state.tokens_of("spawn", zone) if state.specials else []
    return [token for token in tokens if bears_on(state, "siege-target", token)]


def _demolish(table: Table, zone: str, hits: int) -> None:
    """A token comes last in the targeting order, and any hit destroys it."""
    for token in _marks(table.state, zone)[:hits] if zone not in table.state.zombies else ():
        text = Msg("the quest makes it a target, and a hit is left over once no zombie is there")
        table.emit(removed(token, QUEST), Ground(QUEST, text))


def _makes_a_target(colour: Arguments, goal: Arguments) -> bool:
    return goal[:2] == ["gone", "spawn"] and (not colour or goal[2:] in ([], colour))


class Haul(ZoneAction):
    verb = "haul"
    aliases = ("move-trebuchet", "déplacer-trébuchet")
    rule = rules.TREBUCHET_MOVE
    needs = (TOKEN,)
    costs = (TOKEN,)

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        return [cls(actor, zone) for zone in state.map.neighbours[state.survivor(actor).zone]]

    def price(self, state: State, survivor: Survivor) -> Price:
        stride = plan_stride(state, survivor, (self.zone,), skills=False)
        return stride_price(stride, TOKEN, rules.TREBUCHET_ACTIONS, COST)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from _unmanned(state, survivor)
        for reason in barred(state, ENGINE, survivor.zone, self.zone):
            yield Reason(self.rule, reason.text, reason.waivable)

    def act(self, table: Table, survivor: Survivor) -> None:
        state = table.state
        change_token(table, state.tokens_of(TOKEN, survivor.zone)[0], self.rule, zone=self.zone)
        if state.map.terrain[self.zone].sunken:
            remove_token(table, state.tokens_of(TOKEN, self.zone)[0], rules.TREBUCHET_SINK)
        enter(table, survivor, self.zone, self.rule)


def _read_target(state: State, actor: str, words: Words) -> str:
    words.take("at", "to")
    return POOL if words.take(POOL) else read_zone(state, words)


def _read_ammunition(state: State, actor: str, words: Words) -> str:
    words.take("with", "avec")
    return words.name(state.content.ammunition, "ammunition")


class Fire(Action):
    verb = "fire"
    aliases = ("fire-trebuchet", "trébuchet")
    rule = rules.TREBUCHET_FIRE
    needs = (TOKEN,)
    costs = (TOKEN,)

    zone: Annotated[str, Arg("ZONE|horde", _read_target)]
    ammunition: Annotated[str, Arg("AMMUNITION", _read_ammunition)]

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterable[Self]:
        marked = {token.zone for token in _marks(state, "")}
        zones = [z for z in (*state.map.zones, POOL) if z in state.zombies or z in marked]
        return [cls(actor, zone, shot) for zone in zones for shot in state.content.ammunition]

    def price(self, state: State, survivor: Survivor) -> Price:
        return Price(TOKEN, rules.TREBUCHET_ACTIONS, COST)

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        yield from _unmanned(state, survivor)
        if survivor.zone in state.zombies and rules.ENGAGED.of(state) == "blocked":
            yield Reason(
                rules.TREBUCHET_ENGAGED,
                Msg("there are zombies in {zone}", zone=survivor.zone),
                True,
            )
        if self.zone == POOL:
            return
        ground = state.map.terrain[self.zone]
        if ground.indoors and (ground.name == "vault" or rules.INDOORS.of(state) == "sheltered"):
            yield Reason(rules.TREBUCHET_TARGET, Msg("{zone} is indoors", zone=self.zone), True)
        if (reach := state.map.distances(self.zone, "").get(survivor.zone, 2)) < 2:
            text = Msg(
                "{zone} is at range {reach}; the trebuchet needs at least 2",
                zone=self.zone,
                reach=reach,
            )
            yield Reason(self.rule, text, True, (rules.TREBUCHET_TARGET,))

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        if survivor.zone in state.zombies:
            yield Ground(rules.TREBUCHET_ENGAGED, Msg("zombies in the zone do not prevent it"))
        if self.zone == POOL:
            return
        if state.map.terrain[self.zone].indoors:
            yield Ground(self.rule, Msg("any zone is a target, a room too"))
        yield from friends_in_the_way(state, *self.plans(state, survivor))
        if reach := state.map.distances(self.zone, "").get(survivor.zone):
            text = Msg("{zone} is at range {n}, and need not be in sight", zone=self.zone, n=reach)
            yield Ground(self.rule, text, (rules.TREBUCHET_TARGET,))

    def plans(self, state: State, survivor: Survivor) -> list[Attack]:
        shot = state.content.ammunition[self.ammunition]
        card = Equipment(dice=shot.dice, accuracy=shot.accuracy, damage=shot.damage)
        attack = Attack(
            survivor=self.actor, weapon=self.ammunition, card=card, kind=TOKEN, zone=self.zone
        )
        attack.add(Source(self.ammunition, rules.TREBUCHET_AMMO), "dice", shot.dice)
        attack.rerolls += kit_of(state, survivor).rerolls
        spotters = [each for each in state.standing() if self.zone in state.map.sight(each.zone)]
        for spotter in spotters[:1]:
            attack.add(Source(f"seen by {spotter.name}", rules.TREBUCHET_SPOTTER), "target", -1)
        return [attack]

    def act(self, table: Table, survivor: Survivor) -> None:
        (attack,) = self.plans(table.state, survivor)
        table.emit(
            ev.AttackDeclared(
                rule=self.rule,
                cites=(rules.TREBUCHET_ENGAGED,) if survivor.zone in table.state.zombies else (),
                survivor=self.actor,
                kind=TOKEN,
                weapon=self.ammunition,
                weapons=1,
                start=survivor.zone,
                zone=self.zone,
            )
        )
        with table.because(table.last):
            score = resolve_attack(table, attack, rules.TREBUCHET_HITS)
            _demolish(table, self.zone, max(0, score.hits - score.kills))
            note_cleared(table, survivor, self.zone, score.kills)
            trigger(table, "shot", self.zone, Occasion(self.actor, self.zone))


TREBUCHET = Module(
    name="trebuchet",
    moves=(Haul, Fire),
    rolled=(Fire.verb,),
    keys=("ammunition",),
    tokens={TOKEN: TokenKind(look="machine", shoots=True)},
    triggers=by_verb(Trigger("shot [ZONE]")),
    effects=by_verb(Effect("siege-target [COLOUR]", serves=_makes_a_target)),
)
