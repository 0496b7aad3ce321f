"""What a correction changed, in words, where its events have none of their own."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from itertools import takewhile
from typing import Any, NamedTuple

from deadreckon.core.catalogue import CORRECTION, DEFAULT, PLACEMENT
from deadreckon.core.engine.history import History
from deadreckon.core.engine.views import view_of
from deadreckon.core.ruleset import Ruleset, Values
from deadreckon.core.state import Pile
from deadreckon.core.values import told
from deadreckon.events.event import HIDDEN, Event
from deadreckon.events.kernel import Corrected
from deadreckon.events.message import Count, Joined, Listed, Msg, Name, Text
from deadreckon.events.step import Step
from deadreckon.replays.diff import PLACES, Change, changes, in_words

_MOST_CARDS = 8


class _Seen(NamedTuple):
    values: Values
    piles: dict[str, Pile]


def _seen(ruleset: Ruleset[Any], state: Any, seat: str | None) -> _Seen:
    view = view_of(ruleset, state, seat)
    return _Seen(ruleset.values(view), deepcopy(view.piles))


def _state_before(history: History[Any], step: Step) -> Any:
    """Nothing, unless the step corrects a game: the first placements of a position do not."""
    if not (step.step and step.events and isinstance(step.events[0], Corrected)):
        return None
    state = history.state_at(history.previous(step.step))
    return None if state.held else state


def untold(history: History[Any], step: Step, seat: str | None) -> dict[int, Text]:
    """What each run of a correction's silent events did, by the index of its last one.

    The first event tells where the figures that it moved came from.
    """
    if (state := _state_before(history, step)) is None:
        return {}
    ruleset, found, start = history.ruleset, dict[int, Text](), None
    silent = [event.rule == PLACEMENT and not ruleset.tell(event) for event in _placements(step)]
    first = _seen(ruleset, state, seat).values
    for index, event in enumerate(_placements(step)):
        if silent[index] and start is None:
            start = _seen(ruleset, state, seat)
        ruleset.reducer_of[type(event)](state, event)
        if start and not any(silent[index + 1 : index + 2]):
            zones = {area.id for area in ruleset.scene(view_of(ruleset, state, seat)).areas}
            found[index], start = Joined(_between(start, _seen(ruleset, state, seat), zones)), None
    moved = [
        Msg(
            "{figure:The} goes from {start} to {end}.",
            figure=Name(each.subject),
            start=told(each.before),
            end=told(each.after),
        )
        for each in changes(first, _seen(ruleset, state, seat).values)
        if _is_a_move(each)
    ]
    return found | ({0: Joined([ruleset.tell(step.events[0]), *moved])} if moved else {})


def _placements(step: Step) -> Iterator[Event]:
    """A correction's own events, without what the rules then went on to do."""
    return takewhile(lambda event: event.rule in (CORRECTION, PLACEMENT, DEFAULT), step.events)


def _is_a_move(change: Change) -> bool:
    return bool(change.attribute in PLACES and change.before and change.after)


def _between(before: _Seen, after: _Seen, zones: set[str]) -> Iterator[Text]:
    left = [each for each in changes(before.values, after.values) if not _is_a_move(each)]
    for one in list(left):
        if one in left and one.subject in zones and (count := -_rise(one)) > 0:
            alike = (e for e in left if e.attribute == one.attribute and e.subject in zones)
            if other := next((each for each in alike if _rise(each) == count), None):
                left = [each for each in left if each not in (one, other)]
                yield Msg(
                    "{pieces} {pieces:goes|go} from {start} to {end}.",
                    pieces=Count(count, one.attribute),
                    start=Name(one.subject),
                    end=Name(other.subject),
                )
    yield from (Joined([line, "."], "") for line in in_words(left))
    for name, pile in after.piles.items():
        yield from _of_pile(Name(name, "pile"), before.piles.get(name, Pile()), pile)


def _rise(change: Change) -> int:
    before, after = change.before, change.after
    return after - before if isinstance(before, int) and isinstance(after, int) else 0


def _of_pile(pile: Text, before: Pile, after: Pile) -> Iterator[Text]:
    was, now = Counter(before.cards), Counter(after.cards)
    was_out, now_out = Counter(before.discards), Counter(after.discards)
    back, binned = (now - was) & (was_out - now_out), (was - now) & (now_out - was_out)
    if cards := _cards(back):
        yield Msg("From the discards back into {pile}: {cards}.", pile=pile, cards=cards)
    if cards := _cards(now - was - back):
        yield Msg("Put into {pile}: {cards}.", pile=pile, cards=cards)
    if cards := _cards(now_out - was_out):
        yield Msg("Put in the discards of {pile}: {cards}.", pile=pile, cards=cards)
    if cards := _cards(was - now - binned):
        yield Msg("Taken out of {pile}: {cards}.", pile=pile, cards=cards)
    if cards := _cards(was_out - now_out - back):
        yield Msg("Taken out of the discards of {pile}: {cards}.", pile=pile, cards=cards)


def _cards(counts: Counter[str]) -> Text:
    if len(counts) > _MOST_CARDS or HIDDEN in counts:
        return Msg("{n:# card|# cards}", n=counts.total())
    return Listed(Count(n, card) if n > 1 else Name(card) for card, n in counts.items())


def copies_changed(history: History[Any], step: Step, seat: str | None) -> Iterator[Text]:
    """A warning for each card of which a correction leaves more or fewer in the game."""
    if (state := _state_before(history, step)) is None:
        return
    before = _copies(history.ruleset, state, seat)
    for event in _placements(step):
        history.ruleset.reducer_of[type(event)](state, event)
    after = _copies(history.ruleset, state, seat)
    changed = [card for card in before | after if before[card] != after[card] and card != HIDDEN]
    if len(changed) > _MOST_CARDS:
        yield Msg("This changes how many copies there are of {n} cards", n=len(changed))
        return
    for card in changed:
        yield Msg(
            "The game now has {n:# copy|# copies} of {card}, where it had {before}",
            n=after[card],
            card=Name(card),
            before=before[card],
        )


def _copies(ruleset: Ruleset[Any], state: Any, seat: str | None) -> Counter[str]:
    piles = view_of(ruleset, state, seat).piles.values()
    return sum((pile.copies() for pile in piles), Counter())
