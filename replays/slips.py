"""Where a record departs from plain play: slips at the table, and the referee's steps.

To add a kind, give it a name in `KINDS` and a function in `_FINDERS`.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.engine.history import History
from deadreckon.core.engine.inputs import said_by, said_in
from deadreckon.core.engine.views import redact_step, sees_all
from deadreckon.core.lacking import VALUES
from deadreckon.core.skips import SKIP, UNASKED, is_forgetting
from deadreckon.core.tallies import CARDS_HELD
from deadreckon.events.kernel import (
    CardAdded,
    CardDrawn,
    Corrected,
    GameBranched,
    RefusalWaived,
    Skipped,
    Undone,
)
from deadreckon.events.message import Joined, Listed, Msg, Name, Text, Typed
from deadreckon.events.step import RULED, Step, UndoInput
from deadreckon.replays import story
from deadreckon.replays.corrections import copies_changed
from deadreckon.replays.effects import UNCLEAR, Course, Effect, effect_of, likely_effect

KINDS = {
    "correction": Msg("correction"),
    "waiver": Msg("waiver"),
    "undo": Msg("overriding undo"),
    "amendment": Msg("amendment"),
    "redo": Msg("roll given again"),
    "options": Msg("change of options"),
    "dice": Msg("change of dice"),
    "card": Msg("doubtful draw"),
    "skip": Msg("omission"),
    "new-card": Msg("card that we lacked"),
}
THE_TABLE = "table"
"""The author of a slip that is no one seat's."""
_NO_SLIPS = ("options", "dice")
_MOST_JUDGED = 100


class Intervention(Struct, frozen=True, kw_only=True):
    """A step in which `author` set the rules aside: `what` was done, against `rules`.

    A slip that stands has an `effect`. That of an amendment is of the slip that it mended.
    """

    step: int
    round: int
    kind: str
    author: str
    reason: str
    what: Text
    rules: tuple[str, ...] = ()
    live: bool = True
    effect: Effect | None = None


class _Found(Struct, frozen=True):
    """`judge` works out its effect."""

    kind: str
    what: Text
    author: str = ""
    reason: str = ""
    rules: tuple[str, ...] = ()
    judge: Callable[[], Effect] | None = None


class _Entry(Struct):
    """`is_own`: it is the fix of an amendment, which tells it. `first` is what it played again."""

    step: Step
    found: _Found
    is_own: bool
    first: "_Entry | None" = None


def interventions(
    history: History[Any], seat: str | None = None, *, judged: bool = False
) -> Iterator[Intervention]:
    """Each once, though an amendment played it again. Undone ones are listed too."""
    stands, amended = _standing(history)
    slips = 0
    for entry in _entries(history, seat):
        step, found, live = entry.step, entry.found, entry.step.step in stands
        if entry.is_own or not (live or _is_news(entry, stands, amended)):
            continue
        effect = None
        if judged and live and found.kind not in _NO_SLIPS:
            slips += 1
            effect = found.judge() if found.judge and slips <= _MOST_JUDGED else UNCLEAR
        yield Intervention(
            step=step.step,
            round=story.round_before(history, step.step),
            kind=found.kind,
            author=found.author or step.by,
            reason=found.reason,
            what=found.what,
            rules=found.rules,
            live=live,
            effect=effect,
        )


def _amendment_in(step: Step) -> Undone | None:
    first = next(iter(step.events), None)
    return first if isinstance(first, Undone) and first.amends else None


def _standing(history: History[Any]) -> tuple[set[int], set[int]]:
    """The live steps, with the undos that an amendment carried along; and all that one replaced."""
    stands, amended = set(history.live()), set[int]()
    for step in reversed(history.steps):
        if undo := _amendment_in(step):
            old = [*takewhile(undo.to.__lt__, history.back_from(step.step - 1))]
            undos = {n for n in old if isinstance(history.steps[n].input, UndoInput)}
            amended.update({*old} - undos)
            stands.update(undos if step.step in stands else ())
    return stands, amended


def _is_news(entry: _Entry, stands: set[int], amended: set[int]) -> bool:
    """Of one that was undone: whether no other entry tells it."""
    first = entry.first
    while first and first.step.step not in stands:
        first = first.first
    return first is None and entry.step.step not in amended


def _entries(history: History[Any], seat: str | None) -> list[_Entry]:
    entries: list[_Entry] = []
    replaced: list[_Entry] = []
    fixed = ended = added = -1
    mending: _Entry | None = None
    what: Text = ""
    for step in history.steps:
        if (undo := _amendment_in(step)) and undo.amends:
            mending, fixed = None, step.step + undo.amends.fix
            ended = fixed + undo.amends.again
            old = {*takewhile(undo.to.__lt__, history.back_from(step.step - 1))}
            replaced = [each for each in entries if each.step.step in old]
        for found in (each for find in _FINDERS for each in find(history, step, seat)):
            is_told = found.kind in ("correction", "skip") and not _forgets(step)
            entry = _Entry(step, found, step.step <= fixed and is_told)
            alike = (each for each in replaced if _is_like(each.found, found))
            if fixed < step.step <= ended and (first := next(alike, None)):
                replaced = [each for each in replaced if each is not first]
                entry.is_own, entry.first = first.is_own, first
            elif mending and fixed < step.step <= ended and is_told and found.kind == "skip":
                entry.is_own = True
                added += 1
                told = Msg("{n:# roll or card was|# rolls or cards were} skipped for it", n=added)
                mending.found = replace(mending.found, what=Joined([what, told], "; "))
            entries.append(entry)
            if undo:
                mending, what, added = entry, found.what, 0
    return entries


def _is_like(one: _Found, other: _Found) -> bool:
    return replace(one, judge=None) == replace(other, judge=None)


def _forgets(step: Step) -> bool:
    return any(map(is_forgetting, step.events[:1]))


def _typed(step: Step, seat: str | None, by: str = "") -> Text:
    return story.input_in_words(by, said_in(redact_step(step, seat)))


def _corrections(history: History[Any], step: Step, seat: str | None) -> Iterator[_Found]:
    if isinstance(event := next(iter(step.events), None), Corrected):
        earlier = (history.steps[n].events[:1] for n in range(step.step))
        if history.opened.position and not any(type(e) is Corrected for es in earlier for e in es):
            return
        unsaid = Msg("what was under way is abandoned" if event.abandon else "a secret")
        compare = partial(effect_of, history, step.step, history.previous(step.step), seat)
        what = Joined([_typed(step, seat) or unsaid, *copies_changed(history, step, seat)], ". ")
        yield _Found("correction", what, event.author, event.reason, event.cites, compare)


def _waivers(history: History[Any], step: Step, seat: str | None) -> Iterator[_Found]:
    if isinstance(event := next(iter(step.events), None), RefusalWaived):
        compare = partial(_effect_of_waiver, history, step, event, seat)
        what = _typed(step, seat, step.by)
        yield _Found("waiver", what, event.author, event.reason, event.cites, compare)


def _effect_of_waiver(
    history: History[Any], step: Step, event: RefusalWaived, seat: str | None
) -> Effect:
    """A forbidden move is a gain in itself, unless all that was wrong is its turn."""
    before = history.steps[history.previous(step.step)]
    effect = effect_of(history, _rest_from(history, step.step), before.step, seat)
    if effect.grounds or (before.question and event.cites == (before.question.rule,)):
        return effect
    is_a_side = step.by in history.opened.party and step.by in {
        figure.side for figure in history.ruleset.scene(history.state_at(before.step)).figures
    }
    return Effect("helped", (Msg("a move that the rules forbid"),), step.by * is_a_side)


def _undos(history: History[Any], step: Step, seat: str | None) -> Iterator[_Found]:
    event = next(iter(step.events), None)
    if isinstance(event, Undone) and event.override and not event.amends:
        what = Msg("back to step {to}, over what was rolled or seen", to=event.to)
        compare = partial(effect_of, history, step.step, step.step - 1, seat)
        yield _Found("undo", what, event.author, event.reason, event.cites, compare)


def _amendments(history: History[Any], step: Step, seat: str | None) -> Iterator[_Found]:
    if not ((event := _amendment_in(step)) and (amends := event.amends)):
        return
    fixed = min(step.step + max(amends.fix, 0), history.head)
    fix = history.steps[step.step + 1 : fixed + 1]
    if fix and not amends.instead and all(map(_forgets, fix)):
        return  # The skip is the slip.
    new = Joined((_typed(each, seat) for each in fix), "; ")
    line = [n for n in history.live(step.step - 1) if n >= event.to]
    later = (history.steps[n] for n in line[1:] if isinstance(history.steps[n].input, RULED))
    if old := next(later, None) if amends.instead else None:
        what = Msg(
            "step {step}, {old}, became {new}" if new else "step {step}, {old}, was left out",
            step=old.step,
            old=_typed(old, seat, old.by),
            new=new,
        )
    else:
        what = Msg("{new} was added after step {step}", new=new, step=event.to)
    rests = (n for n in line if n >= (old.step if old else 0) and history.steps[n].resting)
    ends = next(rests, step.step - 1), _rest_from(history, fixed)
    compare = partial(effect_of, history, *ends, seat)
    kind = "redo" if amends.redo else "amendment"
    yield _Found(kind, what, event.author, event.reason, event.cites, compare)


def _branchings(history: History[Any], step: Step, seat: str | None) -> Iterator[_Found]:
    if isinstance(event := next(iter(step.events), None), GameBranched):
        before = history.identity(step.step - 1)
        changed = [f"{k}={v}" for k, v in event.options.items() if before.options.get(k) != v]
        if changed:
            yield _Found("options", Listed(map(Typed, changed), ""), reason=event.label)
        if (event.chance, event.seed) != (before.chance, before.seed):
            what = Msg(
                "from here on, other {new} dice replace the {old} ones",
                new=Name(event.chance, "dice"),
                old=Name(before.chance, "dice"),
            )
            yield _Found("dice", what, reason=event.label)


def _doubtful_draws(history: History[Any], step: Step, seat: str | None) -> Iterator[_Found]:
    for event in step.events:
        if isinstance(event, CardDrawn) and event.was_not_left and sees_all(seat):
            card, pile = Name(event.card), Name(event.pile, "pile")
            what = Msg("{card} was drawn from {pile}, where none was left", card=card, pile=pile)
            yield _Found("card", what)


def _skips(history: History[Any], step: Step, seat: str | None) -> Iterator[_Found]:
    """What a skip left out was never rolled or drawn, so it is tried out."""
    for event in step.events:
        if isinstance(event, Skipped) and not event.follows:
            answers = _to_the_enemy(history, step) if _forgets(step) else ()
            courses = Course(step.step, answers), Course(history.previous(step.step), answers)
            judge = partial(_effect_of_skip, history, event, *courses, seat=seat)
            author = _whose(history, step, event.by)
            yield _Found("skip", history.ruleset.tell(event), author, "", event.cites, judge)


def _effect_of_skip(
    history: History[Any], event: Skipped, slipped: Course, without: Course, *, seat: str | None
) -> Effect:
    """What the enemy loses of its phase is a gain, though no measure may show it yet."""
    effect = likely_effect(history, slipped, without, seat)
    is_the_enemys = event.what in UNASKED or (
        event.what != "roll" and history.ruleset.is_enemy_phase(history.state_at(without.at))
    )
    if is_the_enemys and effect.verdict != "helped":
        return Effect("helped", (Msg("the enemy lost part of its phase"),))
    return effect


def _to_the_enemy(history: History[Any], step: Step) -> tuple[str, ...]:
    """The inputs after a skip ahead, through the first that is no such skip."""
    inputs: list[str] = []
    for number in range(step.step + 1, history.head + 1):
        inputs.append(said_by(history.steps[number]))
        if not _forgets(history.steps[number]):
            break
    return tuple(inputs)


def _new_cards(history: History[Any], step: Step, seat: str | None) -> Iterator[_Found]:
    """The game without it is the one in which no card came."""
    for event in step.events:
        if isinstance(event, CardAdded):
            drawn = [each.by for each in step.events if isinstance(each, CardDrawn)]
            known = step.step + (step.question is not None and step.question.kind == VALUES)
            courses = Course(min(known, history.head)), Course(history.previous(step.step), (SKIP,))
            judge = partial(likely_effect, history, *courses, seat) if drawn else _one_card_more
            author = _whose(history, step, drawn[0] if drawn else step.by)
            yield _Found("new-card", history.ruleset.tell(event), author, judge=judge)


def _one_card_more() -> Effect:
    return Effect("helped", (Joined([CARDS_HELD, "+1"]),))


def _whose(history: History[Any], step: Step, by: str) -> str:
    """A roll or draw for the enemy is no seat's, though the log names the first."""
    return step.by if by in (step.by, *history.opened.seats.get(step.by, ())) else THE_TABLE


def _rest_from(history: History[Any], number: int) -> int:
    """The step that ends the procedure which a step is in, as far as the record goes on with it."""
    while number < history.head and not history.steps[number].resting:
        if history.previous(number + 1) != number:
            break
        number += 1
    return number


_FINDERS: tuple[Callable[[History[Any], Step, str | None], Iterator[_Found]], ...] = (
    _corrections,
    _waivers,
    _undos,
    _amendments,
    _branchings,
    _doubtful_draws,
    _skips,
    _new_cards,
)
