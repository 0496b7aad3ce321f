"""An ability is one record of hooks: a skill, a card's effect, or a rule that binds everyone."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from msgspec import Struct

from deadreckon.core.errors import Reason
from deadreckon.core.games.zombicide.board.terrain import SURVIVOR, crossing
from deadreckon.core.games.zombicide.catalogue.play import INV_BODY
from deadreckon.core.games.zombicide.content import Equipment
from deadreckon.core.games.zombicide.rules.plans import (
    Attack,
    Defence,
    Score,
    Search,
    Source,
    Stride,
)
from deadreckon.core.games.zombicide.state import SLOTS, State, Survivor, Table
from deadreckon.core.grounds import Ground
from deadreckon.core.moves import Move
from deadreckon.core.state import per_content

COMBAT = ("melee", "ranged", "magic")
SPENT = "spent-"
"""With a skill: the status of a survivor who may not use it again for now."""
USING = "using-"
"""Begins a status that gives its bearer a skill for as long as it lasts."""
_KITS_KEPT = 1024


class Ability(Struct, frozen=True, kw_only=True, dict=True):
    """Each hook is given the ability's `source`, so that whatever it changes can be traced.

    Hooks that take a `State` amend a plan and change nothing else. Those that take a `Table` may
    emit, roll and ask.
    """

    name: str
    rule: str

    actions: int = 0
    """More ordinary actions in each turn."""
    free: tuple[str, ...] = ()
    """One free action in each turn, of one of these kinds."""
    grants: tuple[str, ...] = ()
    """The kinds of action that it allows at once, when it grants one."""
    free_on: str = ""
    """The kind of zone, if only one, in which its `free` action can be taken."""
    free_if: Callable[[State, Survivor, str], bool] | None = None
    """Whether its `free` action can be taken now, given the card that the action uses, if any."""
    waives: tuple[str, ...] = ()
    """Kinds of action that cost nothing."""
    moves: tuple[type[Move[State]], ...] = ()
    shares: str = ""
    """A skill that all the survivors in the zone have, if there are at least two."""
    optional: bool = False
    """Its `attack` hook applies only when the move names it: `attack b sword with barbarian`."""
    aliases: tuple[str, ...] = ()
    """Other words for it after `with`."""
    crosses: tuple[str, ...] = ()
    """Kinds of edge that do not stop the survivor."""
    lifts: tuple[str, ...] = ()
    """Rules that do not bind the survivor, among those by which an ability `forbids` a move."""
    any_order: bool = False
    opens_doors: bool = False
    """Silently, with no card and no roll."""
    rerolls_actions: bool = False
    """One re-roll in each action that is no combat action, such as forcing a door."""
    second_target: bool = False
    """For enchantments."""

    reaches: bool = False
    """Its `attack` hook lets a melee weapon strike another zone."""
    sees: Callable[[State, str], Mapping[str, int]] | None = None
    """The zones that the survivor can aim at from a zone, with their ranges."""
    pairs: Callable[[Equipment], bool] | None = None
    """Whether it makes a card dual."""
    readies: Callable[[Equipment], bool] | None = None
    """Whether a card in the backpack counts as in hand."""
    earns: Callable[[str, int], int] | None = None
    """The experience for one zombie of a kind, given what it would be."""
    forbids: Callable[[State, Survivor, Move[State]], Iterable[Reason]] | None = None

    allows: Callable[[State, Survivor, Move[State]], Iterable[Ground]] | None = None
    """Why it does not forbid a move, where a table might think that it does."""
    attack: Callable[[Source, State, Survivor, Attack], None] | None = None
    stride: Callable[[Source, State, Survivor, Stride], None] | None = None
    search: Callable[[Source, State, Survivor, Search], None] | None = None
    defence: Callable[[Source, State, Survivor, Defence], None] | None = None

    acts: Callable[[Source, Table, Survivor, Move[State]], None] | None = None
    """Given any action, once it is paid for."""
    acted: Callable[[Source, Table, Survivor], None] | None = None
    """After any action, once it has had its effect."""
    levelled: Callable[[Source, Table, Survivor], None] | None = None
    after_attack: Callable[[Source, Table, Survivor, Attack, Score], None] | None = None
    after_roll: Callable[[Source, Table, Survivor, Attack, Score], None] | None = None
    """As `after_attack`, but for each zone of an action that aims at two."""
    cleared: Callable[[Source, Table, Survivor], None] | None = None
    """After any action of theirs that kills the last zombie of a zone."""
    before_armour: Callable[[Source, Table, Survivor, Defence], None] | None = None
    absorbs: Callable[[Source, Table, Survivor, Defence, int], int] | None = None
    """How many of the wounds that got past armour it stops."""
    fails: Callable[[State, Survivor, Defence], Iterable[Ground]] | None = None
    """Why it did not stop a wound."""
    found: Callable[[Source, Table, Survivor, str], str | None] | None = None
    """Given a card just drawn and stowed, the card that the survivor ends up with."""
    entered: Callable[[Source, Table, Survivor, str], None] | None = None
    """Given the zone just left."""
    turn_ended: Callable[[Source, Table, Survivor], None] | None = None
    round_ended: Callable[[Source, Table, Survivor], None] | None = None
    extra_activation: Callable[[Source, Table, Survivor], None] | None = None

    @cached_property
    def source(self) -> Source:
        return Source(self.name, self.rule)


class _Makings(Struct, frozen=True):
    abilities: tuple[Ability, ...]
    ready: tuple[str, ...]
    cites: tuple[tuple[str, str], ...]
    lent_by: tuple[str, ...]


class Kit:
    """What a survivor's skills and cards come to, sorted by what the rules look for."""

    def __init__(self, makings: _Makings, cards: Mapping[str, Equipment]) -> None:
        self.abilities = every = makings.abilities
        self.ready = makings.ready
        """The cards that count as in hand."""
        self.cites = dict(makings.cites)
        """The rule by which a card that is not in a hand is ready all the same."""
        self.lent_by = makings.lent_by
        """The rules by which companions lend skills."""
        throws = (cards[card].throw for card in self.ready if cards[card].throw)
        spells = ("enchantment" for card in self.ready if cards[card].enchantment)
        self.uses = frozenset((*throws, *spells))
        """What the ready cards are good for, besides attacks."""
        self.actions = sum(each.actions for each in every)
        self.payers = sorted((each for each in every if each.free or each.waives), key=_breadth)
        """Those that can pay for an action, the narrowest first."""
        self.pays_for = frozenset(k for each in self.payers for k in (*each.free, *each.waives))
        self.moves: dict[type[Move[State]], Ability] = {}
        """Each move that needs an ability, with the first that allows it."""
        for each in every:
            self.moves |= {move: each for move in each.moves if move not in self.moves}
        self.shared = [each for each in every if each.shares]
        self.bans = [each.forbids for each in every if each.forbids]
        self.lifted = {rule: each for each in every for rule in each.lifts}
        """By rule, the ability that frees the survivor from it."""
        self.any_order = tuple(each.rule for each in every if each.any_order)
        """The rules by which the survivor's turn may come at any time."""
        self.rerolls = tuple(each.source for each in every if each.rerolls_actions)
        """For the dice of an action that is no combat action."""
        self.striders = [each for each in every if each.stride]
        self.searchers = [each for each in every if each.search]
        self.actors = tuple(each for each in every if each.acts or each.acted)
        self.mover = crossing(SURVIVOR, *sorted({k for each in every for k in each.crosses}))
        self.reaches = any(each.reaches for each in every)
        self.seer = next((each for each in every if each.sees), None)
        self._by_name = {each.name: each for each in reversed(every)}

    def named(self, name: str) -> Ability | None:
        return self._by_name.get(name)


def _breadth(payer: Ability) -> tuple[int, bool]:
    return len(payer.free), not (payer.free_on or payer.free_if)


def borrowed(who: Survivor) -> list[str]:
    """The skills that a survivor has by a status."""
    return sorted(each.removeprefix(USING) for each in who.statuses if each.startswith(USING))


class _Armoury:
    """The kits of one content, each put together once."""

    def __init__(self, state: State) -> None:
        self._always, self._content = state.edition.always, state.content
        self._known = state.edition.skills(state.content)
        self._lenders = frozenset(name for name, skill in self._known.items() if skill.shares)
        cards = state.content.equipment.values()
        self._cards_lend = any(self._lenders.intersection(each.skills) for each in cards)
        self._kits: dict[tuple[object, ...], Kit] = {}

    def may_lend(self, party: Iterable[Survivor]) -> bool:
        """False where nobody has a skill that they share with their companions."""
        for each in party:
            if not self._lenders.isdisjoint(each.skills):
                return True
            if each.statuses and not self._lenders.isdisjoint(borrowed(each)):
                return True
        return self._cards_lend

    def lent_among(self, company: list[Survivor]) -> tuple[str, ...]:
        """The skills that those in one zone share. One who is alone shares none."""
        shared = (each.name for other in company for each in self.kit(other).shared)
        return tuple(shared) if company[1:] else ()

    def kit(self, who: Survivor, lent: tuple[str, ...] = ()) -> Kit:
        key = (lent, *who.skills, 0, *who.hand, 0, *who.body, 0, *who.backpack)
        if who.statuses:
            key = (*key, 0, *sorted(who.statuses))
        found = self._kits.get(key)
        if found is None:
            if len(self._kits) >= _KITS_KEPT:
                self._kits.clear()
            makings = self._makings(who, lent)
            # Many sheets come to the same kit.
            alike = (makings.ready, makings.cites, makings.lent_by, *map(id, makings.abilities))
            found = self._kits.get(alike) or Kit(makings, self._content.equipment)
            self._kits[key] = self._kits[alike] = found
        return found

    def _makings(self, who: Survivor, lent: tuple[str, ...]) -> _Makings:
        cards, known = self._content.equipment, self._known
        skills = [
            each for each in (*who.skills, *borrowed(who)) if SPENT + each not in who.statuses
        ]
        lenders = [known[name] for name in lent if known[name].shares not in skills]
        own = [*skills, *dict.fromkeys(each.shares for each in lenders)]
        ready, cites = list(who.hand), {}
        for card in who.body:
            if cards[card].slot == "hand":
                ready.append(card)
                cites[card] = INV_BODY
        for skill in (known[name] for name in own if name in known):
            for card in who.backpack:
                if skill.readies and cards[card].slot == "hand" and skill.readies(cards[card]):
                    ready.append(card)
                    cites[card] = skill.rule
        in_place = [card for slot in SLOTS for card in who.slot(slot) if cards[card].slot == slot]
        from_cards = dict.fromkeys(
            name for card in (*ready, *in_place) for name in cards[card].skills
        )
        abilities = [known[name] for name in (*own, *from_cards) if name in known]
        lent_by = tuple(dict.fromkeys(each.rule for each in lenders))
        return _Makings((*self._always, *abilities), tuple(ready), tuple(cites.items()), lent_by)


_armoury_of = per_content(_Armoury, reads_options=False)


def kit_of(state: State, survivor: Survivor) -> Kit:
    """A survivor's abilities here and now, with those that companions share."""
    kept = state.lasting
    if kept and (found := kept.get(survivor.name)) and found[0] is survivor:
        kit: Kit = found[1]
        return kit
    if not (kept and (common := kept.get(_Armoury))):
        common = (armoury := _armoury_of(state)), armoury.may_lend(state.survivors)
    armoury, may_lend = common
    lent = armoury.lent_among(state.survivors_in(survivor.zone)) if may_lend else ()
    kit = armoury.kit(survivor, lent)
    if kept is not None:
        kept[_Armoury] = common
        for each in state.survivors:
            if each is survivor:  # One that is only supposed may change with no event.
                kept[survivor.name] = survivor, kit
    return kit
