"""What the printed quests ask for and do, beyond the plainest phrases."""

from collections.abc import Iterator
from functools import partial

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.catalogue.fight import ACTIVATION
from deadreckon.core.games.zombicide.catalogue.play import OBJECTIVE, QUEST
from deadreckon.core.games.zombicide.content import SpawnCard
from deadreckon.core.games.zombicide.rules import cards
from deadreckon.core.games.zombicide.rules.abilities import Ability
from deadreckon.core.games.zombicide.rules.edition import Drawn
from deadreckon.core.games.zombicide.rules.phrases import (
    ALWAYS,
    Arguments,
    Condition,
    Effect,
    Occasion,
    Trigger,
    by_verb,
)
from deadreckon.core.games.zombicide.rules.places import colour_of, on_board, zones_of
from deadreckon.core.games.zombicide.rules.plans import Heading
from deadreckon.core.games.zombicide.rules.quests import TakeObjective, collect, count_up, is_fixed
from deadreckon.core.games.zombicide.rules.search import stow_finds
from deadreckon.core.games.zombicide.rules.standing import in_force
from deadreckon.core.games.zombicide.rules.tokens import (
    LYING,
    change_token,
    place_token,
    remove_token,
)
from deadreckon.core.games.zombicide.rules.vocabulary import doer, is_by_a_fall, to_search, where
from deadreckon.core.games.zombicide.rules.zombies import stay
from deadreckon.core.games.zombicide.state import OBJECTIVE_BAG, State, Survivor, Table, Token
from deadreckon.core.moves import Move
from deadreckon.core.questions import Choice
from deadreckon.events.message import Msg, Name

BURNT = "burnt"
_USED = "use-"

TRIGGERS = by_verb(
    Trigger(ALWAYS),
    Trigger("fire [ZONE]"),
    Trigger("players-phase"),
    Trigger("zombie-phase"),
    Trigger("operate TOKEN N"),
)


def _left(state: State, arguments: Arguments) -> list[str]:
    tokens = state.tokens_of(arguments[0])
    return [token.zone for token in tokens if arguments[1:] in ([], [colour_of(token)])]


def _strays(state: State, arguments: Arguments) -> list[str]:
    """The zones of the spawn tokens that are not yet where they should be."""
    there = zones_of(state, arguments[0])
    return [zone for zone in _left(state, ["spawn", *arguments[1:]]) if zone not in there]


def _gathered(state: State, arguments: Arguments) -> bool:
    there = (state.has_token("spawn", zone) for zone in zones_of(state, arguments[0]))
    return any(there) and not _strays(state, arguments)


def _together(state: State, arguments: Arguments) -> bool:
    zone, *others = {each.zone for each in state.standing()} or {""}
    is_there = zone in zones_of(state, arguments[0]) if arguments else bool(zone)
    return is_there and not others and zone not in state.zombies and not is_by_a_fall(state)


def _meeting(state: State, arguments: Arguments) -> list[str]:
    return zones_of(state, arguments[0]) if arguments else [s.zone for s in state.standing()[:1]]


def rooms_of(state: State, arguments: Arguments) -> list[str]:
    return [room for zone in on_board(state, arguments[0]) for room in state.map.building(zone)]


def _secured(state: State, arguments: Arguments) -> bool:
    rooms = rooms_of(state, arguments)
    return any(map(state.survivors_in, rooms)) and state.zombies.keys().isdisjoint(rooms)


def _shut(state: State, arguments: Arguments) -> list[str]:
    """The zones beside the closed doors that had this colour on the quest's map.

    An unlocked door has lost its colour, so on any other board it may be any door without one.
    """
    from deadreckon.core.games.zombicide.board.layout import layout_of

    drawn, colours = layout_of(state).board, {arguments[0]}
    if drawn.rows != state.board.rows:
        drawn, colours = state.board, {arguments[0], ""}
    doors = (edge for edge in drawn.edges if edge.colour in colours)
    return [z for e in doors if state.map.between(e.a, e.b).opens_to for z in (e.a, e.b)]


def _taken(state: State, colour: str) -> int:
    return state.counts.get(f"taken-{colour}", 0)


def _held(state: State, card: str) -> int:
    return sum(survivor.cards.count(card) for survivor in state.survivors)


def _available(state: State, arguments: Arguments) -> bool:
    pile = state.piles[state.content.equipment[arguments[0]].deck]
    return arguments[0] in pile.cards or arguments[0] in pile.discards


def _vault_cards(state: State, arguments: Arguments) -> bool:
    pile = state.piles["vault"]
    return sum(pile.out.values()) + pile.discarded >= int(arguments[0])


def _objectives(state: State, arguments: Arguments) -> list[str]:
    return _left(state, ["objective"])


def use_of(token: str) -> str:
    """What a turn remembers of the action `operate`."""
    return _USED + token


CONDITIONS = by_verb(
    Condition("gone TOKEN [COLOUR]", lambda s, a: not _left(s, a), _left, vacuous=True),
    Condition("gathered ZONE [COLOUR]", _gathered, _strays),
    Condition("together [ZONE]", _together, _meeting),
    Condition("secured ZONE", _secured, rooms_of),
    Condition("opened COLOUR", lambda s, a: _taken(s, a[0]) > 0 and not _shut(s, a), _shut),
    Condition("collected N COLOUR", lambda s, a: _taken(s, a[1]) >= int(a[0]), _objectives),
    Condition(
        "carrying N CARD",
        lambda s, a: _held(s, a[1]) >= int(a[0]),
        lambda s, a: to_search(s, a[1:]),
    ),
    Condition("available CARD", _available),
    Condition(
        "vault-cards N", _vault_cards, lambda s, a: _objectives(s, a) + _left(s, ["vault-card"])
    ),
    Condition("present ZOMBIE", lambda s, a: any(a[0] in s.zombies[z] for z in s.infested())),
    Condition("operated TOKEN", lambda s, a: any(use_of(a[0]) in turn.used for turn in s.turns)),
    Condition("burnt N", lambda s, a: s.counts.get(BURNT, 0) >= int(a[0])),
)


def _dismiss(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for token in table.state.tokens_of("spawn"):
        if colour_of(token) == arguments[0]:
            remove_token(table, token, QUEST)


def _send_spawn(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    def answers(state: State, to: str) -> dict[str, Token | None]:
        tokens = [token for token in state.tokens_of("spawn") if token.zone != to]
        return {**{str(token).removeprefix("spawn "): token for token in tokens}, "none": None}

    for zone in where(table, arguments, occasion)[:1]:
        prompt = Msg("Which spawn token, if any, goes to {zone}", zone=zone)
        question = Choice("spawn-token", (), prompt, partial(answers, to=zone), rule=QUEST)
        if token := table.ask(question):
            change_token(table, token, QUEST, zone=zone, state=token.state)


def _face_down(state: State) -> list[Token]:
    return [token for token in state.tokens_of("objective") if token.state == "hidden"]


def _spare_objective(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    is_left = table.state.piles[OBJECTIVE_BAG].size > len(_face_down(table.state))
    for survivor in doer(table, occasion) if is_left else ():
        if colour := table.draw(OBJECTIVE_BAG, rule=QUEST, by=survivor.name):
            collect(table, survivor, colour, OBJECTIVE)


def _reveal(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for token in _face_down(table.state):
        colour = table.draw(OBJECTIVE_BAG, rule=QUEST, by=token.zone) or "red"
        remove_token(table, token, QUEST)
        place_token(table, Token("objective", token.zone, colour), QUEST)


def _chosen_vault_card(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    def left(state: State) -> list[str]:
        return sorted(state.piles["vault"].cards) or ["none"]

    for survivor in doer(table, occasion):
        prompt = Msg("Which vault card does {who} take", who=survivor.name)
        if (card := table.choose("vault-card", survivor.name, prompt, left, rule=QUEST)) != "none":
            cards.gain(table, survivor, card, QUEST, fetch=True)
            stow_finds(table, survivor, QUEST)


def _stock(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    for zone in where(table, arguments, occasion):
        for _ in table.state.standing():
            place_token(table, Token(LYING, zone), QUEST)


def _arrive(table: Table, arguments: Arguments, occasion: Occasion) -> None:
    """A kind comes as by its own card, and so a Necromancer with his token."""
    state, kind = table.state, arguments[0]
    own = (
        c for c in state.content.spawns.values() if c.effect == "necromancer" and c.zombie == kind
    )
    effect, line = "necromancer" if any(own) else "zombies", f"1 {kind}"
    card = SpawnCard(effect=effect, zombie=kind, blue=line)
    for zone in where(table, arguments[1:], occasion):
        drawn = Drawn("", card, zone, "blue", False)
        state.edition.card_effects[effect](table, drawn)
        while drawn.then:
            drawn.then.pop(0)()


EFFECTS = by_verb(
    Effect("dismiss COLOUR", _dismiss),
    Effect("send-spawn ZONE", _send_spawn),
    Effect("spare-objective", _spare_objective),
    Effect("reveal-objectives", _reveal),
    Effect("chosen-vault-card", _chosen_vault_card),
    Effect("stock ZONE", _stock),
    Effect("arrive ZOMBIE [ZONE]", _arrive),
    Effect("burn", lambda table, *_: count_up(table, BURNT, QUEST)),
    Effect("fixed-objective COLOUR"),
    Effect("cards-first"),
    Effect("asleep ZONE"),
    Effect("stand-in ZOMBIE ZOMBIE"),
)


def _hands_off(state: State, survivor: Survivor, move: Move[State]) -> Iterator[Reason]:
    if not (state.specials and isinstance(move, TakeObjective)):
        return
    here = state.tokens_of("objective", survivor.zone)
    if here and all(is_fixed(state, token) for token in here):
        colour = Name(colour_of(here[0]))
        yield Reason(
            QUEST, Msg("in this quest, a {colour} objective cannot be taken", colour=colour), True
        )
    if here and state.has_token(LYING, survivor.zone) and in_force(state, "cards-first"):
        text = Msg("the cards that lie in {zone} must be picked up first", zone=survivor.zone)
        yield Reason(QUEST, text, True)


HANDS_OFF = Ability(name="fixed-objective", rule=QUEST, forbids=_hands_off)


def is_asleep(state: State, zone: str) -> bool:
    return any(zone in zones_of(state, place) for (place,) in in_force(state, "asleep"))


def sleep(table: Table, zone: str, group: dict[str, int], rule: str) -> bool:
    """Zombies that are `asleep` miss the activation step, and no other activation."""
    if rule != ACTIVATION or not is_asleep(table.state, zone):
        return False
    for kind, count in group.items():
        stay(table, zone, kind, count, Heading(QUEST, "asleep"))
    return True
