"""Opening doors, and the zombies that a building lets out."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Self

from deadreckon.core.chance import D6, Pool
from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.geometry import Map
from deadreckon.core.games.zombicide.board.terrain import SURVIVOR
from deadreckon.core.games.zombicide.catalogue import play as rules
from deadreckon.core.games.zombicide.rules.abilities import Ability, kit_of
from deadreckon.core.games.zombicide.rules.actions import Action, make_noise
from deadreckon.core.games.zombicide.rules.cards import not_ready
from deadreckon.core.games.zombicide.rules.phrases import Occasion, comes_next
from deadreckon.core.games.zombicide.rules.quests import trigger
from deadreckon.core.games.zombicide.rules.sight import read_zone
from deadreckon.core.games.zombicide.rules.spawning import draw_cards
from deadreckon.core.games.zombicide.rules.wounds import roll_with_rerolls
from deadreckon.core.games.zombicide.state import State, Survivor, Table
from deadreckon.core.grounds import Ground
from deadreckon.core.words import Words
from deadreckon.events import zombicide as ev
from deadreckon.events.event import Event
from deadreckon.events.message import Msg, Name

_NOISY = Ground(rules.DOOR_DICE, Msg("forcing a door makes noise, whether or not it opens"))


def sealed_rooms(state: State, zone: str) -> list[str]:
    """The rooms of a zone's building, if it has never been open."""
    board = state.map
    if not board.terrain[zone].spawns_when_opened:
        return []
    rooms = board.building(zone)
    if any(room in state.opened for room in rooms) or not _is_shut(board, zone):
        return []
    return [] if any(each.zone in rooms for each in state.standing()) else rooms


@lru_cache(maxsize=256)
def _is_shut(board: Map, zone: str) -> bool:
    rooms = board.building(zone)
    ways_in = ((room, other) for room in rooms for other in board.neighbours[room])
    return all(SURVIVOR in board.between(*way).stops for way in ways_in if way[1] not in rooms)


def note_opened(table: Table, zones: tuple[str, str], rule: str) -> None:
    """Remember that the buildings either side of a door have been open."""
    state = table.state
    for zone in zones:
        if state.map.terrain[zone].spawns_when_opened and zone not in state.opened:
            table.emit(ev.BuildingOpened(rule=rule, rooms=tuple(state.map.building(zone))))


def _knack(state: State, survivor: Survivor) -> Ability | None:
    return next((each for each in kit_of(state, survivor).abilities if each.opens_doors), None)


def _tools(state: State, survivor: Survivor) -> list[str]:
    """What the survivor can open a door with, the surest first. A skill is the empty name."""
    cards = state.content.equipment
    tools = [card for card in dict.fromkeys(kit_of(state, survivor).ready) if cards[card].door]
    tools.sort(key=lambda card: (cards[card].door, -cards[card].dice))
    return [""] if _knack(state, survivor) else tools


class OpenDoor(Action):
    verb = "open"
    aliases = ("open-door", "ouvrir")
    form = "open ZONE [CARD]"
    kind = "door"
    rule = rules.DOOR_OPEN
    costs = (kind,)

    zone: str
    tool: str = ""

    @classmethod
    def parse(cls, state: State, actor: str, words: Words) -> Self:
        words.take("door", "the door")
        if words.done or comes_next(words, ("with",)):
            here = state.survivor(actor).zone
            doors = (z for z in state.map.neighbours[here] if state.map.between(here, z).opens_to)
            zone = words.sole(doors, "zone")
        else:
            zone = read_zone(state, words)
        words.take("with", "avec")
        if not words.done:
            return cls(actor, zone, words.name(state.content.equipment, "card"))
        return cls(actor, zone, next(iter(_tools(state, state.survivor(actor))), ""))

    @classmethod
    def candidates(cls, state: State, actor: str) -> Iterator[Self]:
        survivor = state.survivor(actor)
        for zone in state.map.neighbours[survivor.zone]:
            if state.map.between(survivor.zone, zone).opens_to:
                yield from (cls(actor, zone, tool) for tool in _tools(state, survivor))

    def objections(self, state: State, survivor: Survivor) -> Iterator[Reason]:
        if not state.map.between(survivor.zone, self.zone).opens_to:
            yield Reason(
                self.rule,
                Msg(
                    "no closed door leads from {zone} to {other}",
                    zone=survivor.zone,
                    other=self.zone,
                ),
            )
        elif colour := state.map.edge(survivor.zone, self.zone).colour:
            yield Reason(
                rules.DOOR_COLOURED,
                Msg("the {colour} door is still locked", colour=Name(colour, "door")),
                True,
            )
        if self.tool:
            yield from not_ready(state, survivor, self.tool)
            if not state.content.equipment[self.tool].door:
                yield Reason(
                    self.rule, Msg("{card} has no door symbol", card=Name(self.tool)), True
                )
        elif not _knack(state, survivor):
            yield Reason(
                self.rule, Msg("{who} holds nothing with a door symbol", who=self.actor), True
            )

    def act(self, table: Table, survivor: Survivor) -> None:
        state, zone = table.state, survivor.zone
        opens, roll = self._force(table, survivor) if self.tool else (True, None)
        if not opens:
            return
        if not (kind := state.map.between(zone, self.zone).opens_to):
            return
        rooms, knack = sealed_rooms(state, self.zone), _knack(state, survivor)
        table.emit(
            ev.DoorOpened(
                rule=self.rule,
                cites=(knack.rule,) if knack and not self.tool else (),
                survivor=self.actor,
                zone=zone,
                beyond=self.zone,
                kind=kind,
                weapon=self.tool,
            ),
            roll,
        )
        with table.because(table.last):
            note_opened(table, (zone, self.zone), rules.DOOR_SPAWN)
            _spawn_in(table, survivor, rooms)
            trigger(table, "open", self.zone, Occasion(self.actor, self.zone))

    def doubts(self, state: State, survivor: Survivor) -> Iterator[Ground]:
        if self.tool:
            needed = state.content.equipment[self.tool].door
            text = Msg(
                "{card} opens doors on {n}+" if needed > 1 else "{card} opens doors with no roll",
                card=Name(self.tool),
                n=needed,
            )
            yield Ground(self.rule, text)
        if survivor.zone in state.zombies:
            yield Ground(self.rule, Msg("zombies in the zone do not prevent it"))

    def _force(self, table: Table, survivor: Survivor) -> tuple[bool, Event | None]:
        """Whether it opens, and the roll if there is one."""
        card = table.state.content.equipment[self.tool]
        opens, roll = card.door <= 1, None
        if not opens:
            pool = Pool(D6, max(1, card.dice), self.actor, "door", card.door)
            rerolls = list(kit_of(table.state, survivor).rerolls)
            opens = roll_with_rerolls(table, pool, rerolls, self.rule, (rules.DOOR_DICE,)).hits > 0
            roll = table.last
        with table.because(_NOISY):
            make_noise(table, survivor, rules.NOISE_ACTION)
        if not opens:
            table.emit(
                ev.DoorResisted(
                    rule=self.rule, survivor=self.actor, zone=survivor.zone, beyond=self.zone
                ),
                roll,
            )
        return opens, roll

    def text(self) -> str:
        return f"open {self.zone} {self.tool}".rstrip()


def _spawn_in(table: Table, survivor: Survivor, rooms: list[str]) -> None:
    """The players fix the order of the rooms before any card is seen."""
    left, order = list(rooms), list[str]()
    while left:
        prompt = Msg("Which room draws next" if order else "Which room draws first")
        room = table.choose(
            "room-order",
            survivor.name,
            prompt,
            lambda _: left,
            rule=rules.DOOR_SPAWN,
            shared=True,
            default=left[0],
        )
        left.remove(room)
        order.append(room)
    draw_cards(table, order, rules.DOOR_SPAWN)
