"""Whose turn it is, and which verbs are open to them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from deadreckon.core import questions
from deadreckon.core.games.zombicide.catalogue import play as rules
from deadreckon.core.games.zombicide.rules.abilities import kit_of
from deadreckon.core.games.zombicide.rules.actions import Action, actions_left
from deadreckon.core.games.zombicide.state import State, Survivor
from deadreckon.core.moves import Move
from deadreckon.events.message import Msg, Text

Verbs = tuple[type[Move[State]], ...]
_TRADE = frozenset(("trade",))


def players(state: State) -> dict[str, list[Survivor]]:
    """Each player's survivors, clockwise from the first player. With no seats, one runs all."""
    names, survivors = tuple(state.names()), state.survivors
    order = _seating(tuple(state.seats.items()), names, state.first_player)
    return {seat: [survivors[index] for index in own] for seat, own in order}


@lru_cache(maxsize=256)
def _seating(
    seats: tuple[tuple[str, tuple[str, ...]], ...], names: tuple[str, ...], first_player: str
) -> list[tuple[str, list[int]]]:
    """The seats in the order of play, each with the indexes of its survivors."""
    if not seats:
        return [("", list(range(len(names))))] if names else []
    left = {name: index for index, name in enumerate(names)}
    order = [
        (seat, own)
        for seat, given in seats
        if (own := [left.pop(name) for name in given if name in left])
    ]
    order += [(name, [index]) for name, index in left.items()]
    first = next((n for n, (seat, _) in enumerate(order) if seat == first_player), 0)
    return order[first:] + order[:first]


def next_up(state: State, after: str = "") -> list[Survivor]:
    """The survivors who may begin a turn now, or `after` the one under way."""
    able: list[Survivor] = []
    waiting = True
    for _, own in _seating(tuple(state.seats.items()), tuple(state.names()), state.first_player):
        is_their_turn = waiting
        for index in own:
            each = state.survivors[index]
            if each.fate or each.name == after or each.name in state.done:
                continue
            any_order = kit_of(state, each).any_order
            if is_their_turn or any_order:
                able.append(each)
            waiting = waiting and bool(any_order)
    return able


class SurvivorsTurn(questions.Turn[State]):
    """Once a survivor's actions are spent, the next one's first move ends their turn for them."""

    def __init__(self, state: State, survivors: Iterable[Survivor]) -> None:
        moves, names, left = state.edition.moves, [], 0
        for survivor in survivors:
            kit = kit_of(state, survivor)
            for move in kit.moves:
                if move not in moves:
                    moves += (move,)
            names.append(survivor.name)
            left = actions_left(state, survivor, kit)
        prompt: Text = ""
        if len(names) == 1:
            prompt = Msg("{who} to act, with {n:# action|# actions} left", who=names[0], n=left)
        closing = "" if left else "end"
        super().__init__(names, moves, rule=rules.ROUND_PLAYERS, prompt=prompt, closing=closing)

    def followers(self, state: State) -> list[str]:
        is_spent = self.closing and state.turns and not state.turns[-1].extra
        return [each.name for each in next_up(state, self.actors[0])] if is_spent else []

    def verbs(self, state: State, actor: str) -> Sequence[type[Move[State]]]:
        survivor = state.survivor(actor)
        zone, kit, payable = survivor.zone, kit_of(state, survivor), None
        if not actions_left(state, survivor, kit) and not (turn := state.turn_of(actor)).granted:
            payable = kit.pays_for | _TRADE if turn.arranging else kit.pays_for
        tokens = tuple([token.kind for token in state.tokens if token.zone == zone])
        return _open_verbs(self.moves, tokens, kit.uses, payable)


@lru_cache(maxsize=1024)
def _open_verbs(
    moves: Verbs, tokens: tuple[str, ...], uses: frozenset[str], payable: frozenset[str] | None
) -> Verbs:
    """With no ordinary action left, only the kinds of action in `payable` can be paid for."""

    def is_open(kind: type[Action]) -> bool:
        if payable is not None and kind.costs and payable.isdisjoint(kind.costs):
            return False
        has_token = not kind.needs or not set(tokens).isdisjoint(kind.needs)
        return has_token and (not kind.uses or kind.uses in uses)

    return tuple(kind for kind in moves if not issubclass(kind, Action) or is_open(kind))
