"""From a quest's phrases back to tasks: what meets a goal, or sets off a rule that does."""

from collections.abc import Iterable, Iterator
from functools import partial

from deadreckon.core.games.zombicide.board.terrain import SURVIVOR
from deadreckon.core.games.zombicide.planner.arms import arms_of_party
from deadreckon.core.games.zombicide.planner.style import ANY, Resolver, Style, Task
from deadreckon.core.games.zombicide.planner.ways import Zones
from deadreckon.core.games.zombicide.rules.errands import rooms_of
from deadreckon.core.games.zombicide.rules.phrases import ALWAYS, Arguments, holds
from deadreckon.core.games.zombicide.rules.places import colour_of, on_board
from deadreckon.core.games.zombicide.rules.quests import is_fixed
from deadreckon.core.games.zombicide.rules.tokens import LYING, zones_with
from deadreckon.core.games.zombicide.state import OBJECTIVE_BAG, State, Survivor
from deadreckon.core.state import per_content, until_changed
from deadreckon.events.zombicide import Special

BURN = "ignite"
_DEPTH = 4
_infested = until_changed(State.infested)


def tasks_for(state: State, style: Style, goal: str, depth: int = 0) -> list[Task]:
    """For a condition that does not hold yet."""
    verb, *arguments = goal.split()
    if resolve := style.goals.get(verb):
        tasks = list(resolve(state, arguments))
    elif verb != "not" and (aims := state.edition.conditions[verb].aims):
        tasks = [Task(tuple(zone for zone in aims(state, arguments) if zone in state.map.terrain))]
    else:
        tasks = []
    for special in state.specials:
        if any(_serves(state, effect.split(), verb, arguments) for effect in special.then):
            tasks += setting_off(state, style, special, depth)
    return [task for task in tasks if task.zones]


def setting_off(state: State, style: Style, special: Special, depth: int = 0) -> list[Task]:
    """First what a special rule asks for, and then its trigger."""
    unmet = [each for each in special.provided if not holds(state, each)]
    if unmet:
        deeper = unmet if depth < _DEPTH else []
        return [task for each in deeper for task in tasks_for(state, style, each, depth + 1)]
    verb, *arguments = special.when.split()
    resolve = style.triggers.get(verb)
    return list(resolve(state, arguments)) if resolve and verb != ALWAYS else []


def _serves(state: State, effect: Arguments, verb: str, arguments: Arguments) -> bool:
    """Whether an effect brings a condition nearer."""
    match effect, [verb, *arguments]:
        case ["dismiss", colour], ["gone", "spawn", *named]:
            return named in ([], [colour])
        case ["remove", token, *_], ["gone", wanted, *_] | ["not", "token", wanted, *_]:
            return token == wanted
        case ["put" | "count" | "give" | "find", what, *_], _:
            verbs = {"put": "token", "count": "count", "give": "holding carrying", "find": "found"}
            return verb in verbs[effect[0]].split() and what in arguments
        case ((["zombies", _, kind, *_] | ["arrive", kind, *_]), ["killed" | "present", *_]):
            return kind in arguments
        case ["vault-card" | "chosen-vault-card", *_], ["vault-cards", _]:
            return True
        case ["spare-objective"], ["taken" | "collected", *_]:
            return True
        case (["burn"], ["burnt", _]) | (["send-spawn", _], ["gathered", *_]):
            return True
    serves = state.edition.effects[effect[0]].serves
    return serves is not None and serves(effect[1:], [verb, *arguments])


def each_of(zones: Iterable[str], verb: str) -> list[Task]:
    return [Task((zone,), verb) for zone in dict.fromkeys(zones)]


def _objectives(state: State, colours: Arguments, verb: str = "objective") -> list[Task]:
    """Those of a colour, with the face-down ones while that colour may be among them."""
    is_hidden = not colours or colours[0] in state.piles[OBJECTIVE_BAG].cards
    tokens = [
        token
        for token in state.tokens_of("objective")
        if (is_hidden if token.state == "hidden" else colours in ([], [colour_of(token)]))
        and (verb != "objective" or not is_fixed(state, token))
    ]
    zones = [token.zone for token in tokens]
    lying = [zone for zone in zones_with(state, LYING) if zone in zones]
    return each_of(lying, "loot") + each_of(zones, verb)


def engines(state: State) -> Zones:
    """Where the siege engines stand."""
    kinds = (name for name, kind in state.edition.tokens.items() if kind.shoots)
    return tuple(zone for kind in kinds for zone in zones_with(state, kind))


def hunt(state: State, kind: str, zones: Iterable[str] = ()) -> list[Task]:
    """With weapons if any will do, or else with a siege engine, or else with dragon fire."""
    zombies, among = state.zombies, zones or _infested(state)
    zones = tuple([z for z in among if kind == ANY or kind in zombies.get(z, ())])
    kinds = [k for z in zones for k in state.zombies.get(z, ())] if kind == ANY else [kind]
    toughness = min((state.content.zombies[each].toughness for each in kinds), default=1)
    able = tuple([name for name, arms in arms_of_party(state).items() if arms.damage >= toughness])
    if able:
        return [Task(zones, who=able, quarry=kind)] if zones else []
    if manned := engines(state):
        return [Task(manned, quarry=kind)] if zones else []
    tasks = burn(state, zones) if toughness > 2 else [Task(rooms(state), "search")]
    return [task._replace(quarry=kind) for task in tasks]


@until_changed
def rooms(state: State) -> Zones:
    return tuple(zone for zone, terrain in state.map.terrain.items() if terrain.searchable)


def find(state: State, card: str) -> list[Task]:
    lying = [token.zone for token in state.tokens_of(LYING) if token.state == card]
    if state.content.equipment[card].deck == "vault":
        lying += zones_with(state, "vault-card")
    pile = state.piles["equipment"]
    if not lying and (card in pile.cards or card in pile.discards):
        return [Task(rooms(state), "search", card=card, urgency=-20)]
    return [Task(tuple(lying), "loot", card=card)] if lying else []


@per_content
def _throws(state: State) -> dict[str, str]:
    return {name: card.throw for name, card in state.content.equipment.items() if card.throw}


def burn(state: State, zones: Zones) -> list[Task]:
    """Find a bile and a torch, bring them to one survivor, and bring that one within a throw."""
    throws, party = _throws(state), state.standing()
    holders: dict[str, list[Survivor]] = {"bile": [], "flame": []}
    for each in party:
        for thrown in {throws[card] for card in each.cards if card in throws}:
            holders[thrown].append(each)
    if any(state.has_token("bile", zone) for zone in zones):
        holders["bile"] = party
    lacking = [card for card, thrown in throws.items() if not holders[thrown]]
    if lacking:
        return [task for name in lacking for task in find(state, name)]
    both = tuple(each.name for each in holders["bile"] if each in holders["flame"])
    if not both:
        bearer, other = holders["bile"][0], holders["flame"][0]
        return [Task((other.zone,), "take", who=(bearer.name, other.name))]
    sight = state.map.sight
    return [
        Task(tuple(z for z, reach in sight(zone).items() if reach == 1), BURN, zone, both)
        for zone in zones
    ]


def _gone(state: State, arguments: Arguments) -> Iterator[Task]:
    kind, *colours = arguments
    tokens = [each for each in state.tokens_of(kind) if colours in ([], [colour_of(each)])]
    if kind == "objective":
        yield from _objectives(state, colours)
    elif kind in ("vault-card", LYING):
        yield from each_of((each.zone for each in tokens), "loot")
    elif kind == "spawn":
        is_ruled = any(
            _serves(state, e.split(), "gone", arguments) for s in state.specials for e in s.then
        )
        yield from () if is_ruled else _summoners(state, arguments)


def _summoners(state: State, arguments: Arguments) -> list[Task]:
    """Killing a Necromancer takes a spawn token away."""
    kinds = (kind for kind, each in state.content.zombies.items() if "necromancer" in each.traits)
    return [task for kind in kinds for task in hunt(state, kind)]


def undo(gone: Resolver, state: State, arguments: Arguments) -> Iterable[Task]:
    """For a condition after `not`, given how tokens are made to go."""
    match arguments:
        case ["token", kind, *where]:
            zones = on_board(state, where[0]) if where else state.map.zones
            tasks = gone(state, [kind])
            return [task for task in tasks if task.target in zones or {*task.zones} <= {*zones}]
        case ["present", kind]:
            return hunt(state, kind)
    return ()


def _clear(state: State, arguments: Arguments) -> list[Task]:
    zones = on_board(state, arguments[0]) if arguments else state.infested()
    return hunt(state, ANY, zones) if (zones := [z for z in zones if z in state.zombies]) else []


def _secured(state: State, arguments: Arguments) -> list[Task]:
    inside = tuple(rooms_of(state, arguments))
    infested = [zone for zone in inside if zone in state.zombies]
    return hunt(state, ANY, infested) if infested else [Task(inside)]


def _together(state: State, arguments: Arguments) -> list[Task]:
    party = [each.zone for each in state.standing()]
    zones = on_board(state, arguments[0]) if arguments else [max(party, key=party.count)]
    return [Task((max(zones, key=party.count),), quarry=ANY)] if zones else []


def _doors(state: State, zones: Iterable[str]) -> list[Task]:
    """Open a door into each of these zones."""
    board = state.map
    return [
        Task(before, "open", zone)
        for zone in zones
        if (before := tuple(z for z in board.neighbours[zone] if board.between(z, zone).opens_to))
    ]


def _opened(state: State, arguments: Arguments) -> list[Task]:
    aims = state.edition.conditions["opened"].aims
    if not holds(state, f"taken {arguments[0]}") or not aims:
        return _objectives(state, arguments)
    zones = list(aims(state, arguments))
    return [Task((zone,), "open", zones[n ^ 1]) for n, zone in enumerate(zones)]


def _count(state: State, arguments: Arguments) -> list[Task]:
    """The counts that the rules keep by themselves."""
    deed, _, what = arguments[0].partition("-")
    if deed in ("taken", "activated"):
        return _objectives(state, [what], "objective" if deed == "taken" else "activate")
    return hunt(state, what) if deed == "killed" and what in state.content.zombies else []


def _experience(state: State, arguments: Arguments) -> list[Task]:
    return hunt(state, ANY) or _objectives(state, [])


def _operate(state: State, arguments: Arguments) -> list[Task]:
    tokens = state.tokens_of(arguments[0])
    fixed = [each for each in tokens if is_fixed(state, each)]
    zones = tuple(each.zone for each in fixed or tokens)
    cost = int(arguments[1]) if arguments[1:] else 1
    return [Task(zones, "operate", arguments[0], cost=cost)]


def _exits(state: State, arguments: Arguments) -> list[Task]:
    return [Task(tuple(zones_with(state, "exit")), "escape")]


def anywhere(state: State, arguments: Arguments) -> Zones:
    return (
        on_board(state, arguments[0]) if arguments else tuple(state.infested()) or state.map.zones
    )


def _enter(state: State, arguments: Arguments) -> list[Task]:
    """Whoever stands there already must step out and in again."""
    zones = on_board(state, arguments[0]) if arguments else state.map.zones
    around = ((zone, state.map.distances(zone, SURVIVOR)) for zone in zones)
    return [
        Task(tuple(z for z in far if far[z] == 1) or (to,), "move", to, goes=True)
        for to, far in around
    ]


GOALS: dict[str, Resolver] = {
    "all-objectives": _objectives,
    "taken": _objectives,
    "collected": lambda state, arguments: _objectives(state, arguments[1:]),
    "killed": lambda state, arguments: hunt(state, arguments[1]),
    "escaped": _exits,
    "together": _together,
    "secured": _secured,
    "clear": _clear,
    "holding": lambda state, arguments: find(state, arguments[0]),
    "carrying": lambda state, arguments: find(state, arguments[1]),
    "vault-cards": lambda state, _: each_of(zones_with(state, "vault-card"), "loot"),
    "gone": _gone,
    "gathered": _summoners,
    "opened": _opened,
    "operated": _operate,
    "count": _count,
    "level": _experience,
    "not": partial(undo, _gone),
}
TRIGGERS: dict[str, Resolver] = {
    "objective": _objectives,
    "activated": lambda state, arguments: _objectives(state, arguments, "activate"),
    "open": lambda state, a: _doors(state, on_board(state, a[0]) if a else state.map.zones),
    "enter": _enter,
    "escape": _exits,
    "kill": lambda state, arguments: hunt(state, arguments[0] if arguments else ANY),
    "level": _experience,
    "fire": lambda state, arguments: burn(state, anywhere(state, arguments)),
    "operate": _operate,
}
