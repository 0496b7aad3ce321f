"""The audit: where a record and the rules differ, and where the referee stepped in."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from deadreckon.core import catalogue
from deadreckon.core.catalogue import Rule
from deadreckon.core.engine.history import History, read_history
from deadreckon.core.engine.inputs import said_in
from deadreckon.core.engine.referee import revealing
from deadreckon.core.engine.rerun import Difference, differences
from deadreckon.core.engine.views import redact, redact_step, withholds
from deadreckon.core.errors import Reason
from deadreckon.core.language.catalogues import SOURCE
from deadreckon.core.language.voice import voice_of
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.scripts.write import has_shipped_content
from deadreckon.core.words import fold, keyword_of
from deadreckon.events.errors import BadInput, Damage, DeadreckonError
from deadreckon.events.event import Event, type_of
from deadreckon.events.files import FileStore
from deadreckon.events.kernel import (
    GameBranched,
    GameEnded,
    Marked,
    SealOpened,
    Undone,
)
from deadreckon.events.message import Msg, Name, Text, Typed
from deadreckon.events.step import RULED, Asked, BranchInput, CloseInput, MarkInput, Step, UndoInput
from deadreckon.replays import story
from deadreckon.replays.slips import Intervention, interventions
from deadreckon.replays.workers import spread

_SENTENCES_SHOWN = 6


class Discrepancy(Struct, frozen=True, kw_only=True):
    """One step in two versions, from where they part: as `recorded`, and as `ruled` today."""

    step: int
    round: int
    by: str
    said: str
    rule: str
    recorded: tuple[Text, ...]
    ruled: tuple[Text, ...]
    reasons: tuple[Reason, ...] = ()
    live: bool = True


class Audit(Struct, frozen=True, kw_only=True):
    """`ok`: no difference and no problem. Interventions are on the record, so they are neither.

    `status` is the exit status that it stands for. `rules` has every rule that is named.
    """

    name: str
    ok: bool
    status: int
    ruleset: str = ""
    steps: int = 0
    rounds: int = 0
    options: dict[str, str] = field(default_factory=dict)
    differences: tuple[Discrepancy, ...] = ()
    interventions: tuple[Intervention, ...] = ()
    problems: tuple[Text, ...] = ()
    notes: tuple[Text, ...] = ()
    rules: tuple[Rule, ...] = ()


def audit(
    history: History[Any], seat: str | None = None, options: Mapping[str, str] | None = None
) -> Audit:
    """Run the record through today's rules, or under other `options`, as `seat` may know it."""
    ruleset = history.ruleset
    readings = ruleset.catalogue.readings(options or {})
    if readings and withholds(ruleset, seat):
        raise BadInput(
            Msg("An audit under other options could show a secret: it is for the referee.")
        )
    live = set(history.live())
    found = list(_forged_bookkeeping(history))
    problems = [history.damage.message] if history.damage else []
    problems += (
        [Msg("{name}: line {head} is torn.", name=history.name, head=history.head + 2)]
        if history.torn
        else []
    )
    try:
        found.extend(differences(history, readings))
    except Damage as damage:
        problems.append(damage.message)
    found.sort(key=lambda each: each.step)
    told = tuple(_discrepancy(history, each, seat, each.step in live) for each in found)
    if readings and told and not problems:
        blamed = _options_behind(history, readings)
        told = tuple(replace(each, rule=blamed.get(each.step, each.rule)) for each in told)
    stepped_in = tuple(interventions(history, seat, judged=not problems))
    named = [each.rule for each in told] + [rule for each in stepped_in for rule in each.rules]
    named += [reason.rule for each in told for reason in each.reasons]
    rules = history.rules() if named and not problems else ruleset.rules_in(None)
    ok = not (told or problems)
    return Audit(
        name=history.name,
        ok=ok,
        status=int(not ok),
        ruleset=ruleset.id,
        steps=len(history.steps),
        rounds=history.round_after(history.head),
        options=readings,
        differences=told,
        interventions=stepped_in,
        problems=tuple(problems),
        notes=tuple(_notes(history)),
        rules=tuple(rules[each] for each in dict.fromkeys(named) if each in rules),
    )


def _options_behind(history: History[Any], readings: Mapping[str, str]) -> dict[int, str]:
    """The steps that one option changes by itself, each with that option's rule."""
    anyway = {each.step for each in differences(history)}
    return {
        each.step: history.ruleset.catalogue.options[name].rule
        for name, reading in readings.items()
        for each in differences(history, {name: reading})
        if each.step not in anyway
    }


def audit_files(
    paths: Iterable[Path],
    options: Mapping[str, str] | None = None,
    jobs: int = 1,
    scheduler: str = "",
    language: str = SOURCE,
) -> Iterator[Audit]:
    """Many logs, in order. One that cannot be read is a result, not an error.

    Each game takes those of the `options` that its ruleset has.
    """
    work = partial(_audit_log, options=options or {}, language=language)
    return spread(work, map(_read, paths), jobs, scheduler)


def _read(path: Path) -> tuple[str, bytes] | Audit:
    try:
        return str(path), FileStore(path).read()
    except DeadreckonError as error:
        return _unreadable(str(path), error)


def _audit_log(log: tuple[str, bytes] | Audit, options: Mapping[str, str], language: str) -> Audit:
    if isinstance(log, Audit):
        return voice_of(language).all(log)
    name, data = log
    try:
        history = read_history(data, name)
        own = set(map(fold, history.ruleset.catalogue.options))
        found = audit(history, None, {k: v for k, v in options.items() if keyword_of(k, own)})
        return history.voice(language).all(found)
    except DeadreckonError as error:
        return voice_of(language).all(_unreadable(name, error))


def _unreadable(name: str, error: DeadreckonError) -> Audit:
    return Audit(name=name, ok=False, status=error.exit_status, problems=(error.message,))


class Changed(Struct):
    """The steps of each game that differ under one rule."""

    ruleset: str
    rule: Rule
    games: dict[str, list[int]]


def by_rule(audits: Iterable[Audit]) -> list[Changed]:
    """Which games each rule changes, the rule that changes most first."""
    groups: dict[tuple[str, str], Changed] = {}
    for each in audits:
        rules = {rule.id: rule for rule in each.rules}
        for found in each.differences:
            rule = rules.get(found.rule) or Rule(
                found.rule, Msg("No such rule exists."), "", "house"
            )
            group = groups.setdefault((each.ruleset, rule.id), Changed(each.ruleset, rule, {}))
            group.games.setdefault(each.name, []).append(found.step)
    return sorted(groups.values(), key=lambda group: (-len(group.games), group.rule.id))


def _forged_bookkeeping(history: History[Any]) -> Iterator[Difference]:
    """No rule makes an undo, a mark or a branch, so running the rules cannot check one."""
    for step in history.steps:
        if not isinstance(step.input, RULED) and (fault := _fault(history, step)):
            reason = Reason(*fault)
            yield Difference(step.step, 0, step.events, error=reason.text, reasons=(reason,))


def _fault(history: History[Any], step: Step) -> tuple[str, Text] | None:
    said = step.input
    if isinstance(said, CloseInput):
        return _closing_fault(history, step)
    kinds: dict[type, tuple[type[Event], str]] = {
        UndoInput: (Undone, catalogue.UNDO),
        MarkInput: (Marked, catalogue.MARK),
        BranchInput: (GameBranched, catalogue.BRANCH),
    }
    kind, rule = kinds[type(said)]
    if [type(event) for event in step.events] != [kind]:
        return rule, Msg("such a step holds one {kind} event and nothing else", kind=type_of(kind))
    before, event = history.steps[history.previous(step.step)], step.events[0]
    if (step.question, step.resting) != (before.question, before.resting):
        return rule, Msg("it must leave open what step {step} left open", step=before.step)
    if isinstance(said, UndoInput) and isinstance(event, Undone):
        if (event.to, event.options) != (said.to, history.identity(step.step).options):
            return rule, Msg("it goes back to step {to}, and changes no option", to=said.to)
        if not event.override and (seen := revealing(history, said.to, step.step - 1)):
            return catalogue.OVERRIDE, Msg(
                "it takes back step {seen} with no override", seen=seen[-1]
            )
    return None


def _closing_fault(history: History[Any], step: Step) -> tuple[str, Text] | None:
    ends = [event for event in step.events if not isinstance(event, SealOpened)]
    abandons = [
        isinstance(e, GameEnded) and e.result == "abandoned" and not e.winners for e in ends
    ]
    if step.question or abandons != [True] * bool(history.steps[step.step - 1].question):
        return catalogue.ABANDON, Msg(
            "a closing only abandons an unfinished game, and reveals its dice"
        )
    return None


def _discrepancy(
    history: History[Any], found: Difference, seat: str | None, live: bool
) -> Discrepancy:
    ruleset = history.ruleset
    step = redact_step(history.steps[found.step], seat)
    recorded = [redact(event, seat) for event in found.recorded]
    ruled = [redact(event, seat) for event in found.ruled]
    ends = zip(reversed(found.recorded), reversed(found.ruled), strict=False)
    alike = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], ends))
    recorded, ruled = recorded[: len(recorded) - alike], ruled[: len(ruled) - alike]
    was, would_be = _told(ruleset, recorded), _told(ruleset, ruled)
    if found.asked != found.would_ask and not found.error:
        was, would_be = [*was, _asks(found.asked)], [*would_be, _asks(found.would_ask)]
    if was == would_be and recorded and ruled:
        was, would_be = [_fields(recorded[0], ruled[0])], [_fields(ruled[0], recorded[0])]
    # A reason may speak of a hand of cards, and says so nowhere.
    is_open = not withholds(ruleset, seat)
    if found.error:
        plain = found.reasons or not is_open
        would_be = [Msg("The step is refused.") if plain else found.error]
    return Discrepancy(
        step=found.step,
        round=story.round_before(history, found.step),
        by=step.by,
        said=said_in(step),
        rule=found.rule,
        recorded=tuple(was or [Msg("Nothing at this place.")]),
        ruled=tuple(would_be or [Msg("Nothing at this place.")]),
        reasons=found.reasons if is_open else (),
        live=live,
    )


def _sentence(ruleset: Ruleset[Any], event: Event) -> Text:
    try:
        return ruleset.tell(event)
    except (LookupError, ValueError):  # A recorded event may hold what no rule gives.
        return Msg("({type}, with values that make no sense)", type=type_of(event))


def _told(ruleset: Ruleset[Any], events: list[Event]) -> list[Text]:
    sentences = [text for event in events if (text := _sentence(ruleset, event))]
    sentences = sentences or [f"({type_of(event)})" for event in events]
    if len(sentences) <= _SENTENCES_SHOWN + 1:
        return sentences
    return [
        *sentences[:_SENTENCES_SHOWN],
        Msg("And {n} more events.", n=len(sentences) - _SENTENCES_SHOWN),
    ]


def _asks(asked: Asked | None) -> Text:
    if asked is None:
        return Msg("The game is over.")
    return Msg(
        "The game then waits for {seat} ({kind}).", seat=Name(asked.seat), kind=Typed(asked.kind)
    )


def _fields(event: Event, other: Event) -> Text:
    """For two events that read alike: the fields in which this one differs."""
    own, others = msgspec.to_builtins(event), msgspec.to_builtins(other)
    differing = [key for key in own | others if own.get(key) != others.get(key)]
    pairs = [f"{key}={msgspec.json.encode(own.get(key)).decode()}" for key in differing]
    return Msg(
        "{type} with {fields}",
        type=type_of(event),
        fields=", ".join(pairs) or Msg("a secret that differs"),
    )


def _notes(history: History[Any]) -> Iterator[Text]:
    ruleset, opened = history.ruleset, history.opened
    if opened.revision != ruleset.revision:
        yield Msg(
            "It was opened under revision {revision}; today's is {revision2}.",
            revision=opened.revision,
            revision2=ruleset.revision,
        )
    if not has_shipped_content(ruleset, opened):
        yield Msg(
            "Its content is not today's shipped content. The audit takes it as the log has it."
        )
