"""Rulings on a move, or on a question that is no move. They write nothing."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core import catalogue
from deadreckon.core.catalogue import Rule, is_kernel, options_read
from deadreckon.core.engine import referee
from deadreckon.core.engine.engine import Entry
from deadreckon.core.engine.history import History
from deadreckon.core.engine.inputs import with_speaker
from deadreckon.core.engine.views import sees_all, view_of
from deadreckon.core.errors import Diverged, Reason, Refused
from deadreckon.core.grounds import Ground
from deadreckon.core.ruleset import Ruleset, Values
from deadreckon.core.scene import Scene
from deadreckon.core.values import subject_name, told, values_of
from deadreckon.core.verbs import Finding, answer_in_words
from deadreckon.core.words import Words, fold
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Msg, Name, Phrase, Text, Typed, mentioned
from deadreckon.events.step import REFEREE, CorrectionInput, MoveInput
from deadreckon.replays import diff
from deadreckon.replays.disputes import premises, summary
from deadreckon.replays.disputes.hypothetical import Given, Supposition, as_recorded, heard_entry
from deadreckon.replays.disputes.narration import Asking, Stage
from deadreckon.replays.disputes.positions import SHORT_POSITION, script_for
from deadreckon.replays.disputes.provenance import Unprinted, Watch
from deadreckon.replays.story import input_in_words

MOST_GIVEN = 100

Options = Mapping[str, str]


class Part(Struct, frozen=True, kw_only=True):
    """One question and its answer.

    A move is `legal` or `refused`. A fact is `answered`, with `answer` and the `areas` to point
    out. A position that plays on by itself `follows`. `result` is what changed by the end of the
    `stages`, and `waiting` the choice, roll or draw that would come next.
    """

    question: str
    verdict: Literal["legal", "refused", "answered", "follows"]
    answer: str = ""
    told: Text = ""
    """The answer as it is read aloud."""
    reasons: tuple[Reason, ...] = ()
    nearest: tuple[str, ...] = ()
    areas: tuple[str, ...] = ()
    stages: tuple[Stage, ...] = ()
    result: tuple[Text, ...] = ()
    waiting: Asking | None = None
    holds: tuple[Text, ...] = ()
    """The values that a script looks at afterwards."""
    notes: tuple[Text, ...] = ()
    grounds: tuple[Ground, ...] = ()
    """What might have stopped a legal move, and why it did not."""
    is_asked: bool = False
    """Whether a script checks it. It `asserts` some rules, and looks at values, which the events at
    `looked_at` changed, or which are `unchanged`."""
    asserts: tuple[str, ...] = ()
    looked_at: tuple[tuple[int, int], ...] = ()
    unchanged: tuple[Text, ...] = ()

    def sentences(self) -> list[Text]:
        return [each.text for stage in self.stages for each in stage.happenings]

    def gist(self) -> object:
        """What must differ for two answers to be different answers: more than the wording."""
        waiting = self.waiting and (self.waiting.prompt, self.waiting.answers)
        kinds = [each.type for stage in self.stages for each in stage.happenings]
        return self.verdict, self.answer, kinds, self.result, waiting


class Reading(Struct, frozen=True, kw_only=True):
    """The `parts` that another reading of an option answers differently, and their `places`."""

    option: str
    question: Text
    rule: str
    in_force: str
    in_force_meaning: Text
    reading: str
    meaning: Text
    places: tuple[int, ...]
    parts: tuple[Part, ...]


class Ruling(Struct, frozen=True, kw_only=True):
    """`ok` is false if a move is refused, or a script's expectation fails (see `problems`).

    `rules` are all that it cites, and `unprinted` the secondary and house values. Anyone who
    saves `script` and puts `arguments` after its name gets the same ruling from `command`. A seat
    gets no script, since one holds every secret.
    """

    ok: bool
    ruleset: Text
    game: str
    step: int
    receipt: str
    title: tuple[str, ...] = ()
    position: tuple[Text, ...]
    scene: Scene
    parts: tuple[Part, ...]
    readings: tuple[Reading, ...]
    rules: tuple[Rule, ...]
    unprinted: tuple[Unprinted, ...]
    assumed: tuple[Text, ...]
    problems: tuple[Text, ...] = ()
    script: str = ""
    command: str = "judge"
    arguments: tuple[str, ...] = ()
    summary: Text = ""
    """The answer first, in at most 60 words."""


Answering = Callable[..., list[Part]]


def judge(
    history: History[Any], at: int, move: str, given: Given | None = None, seat: str | None = None
) -> Ruling:
    """Whether a move is legal after step `at`, and what follows, as far as `seat` may know.

    With no move, it is the one that step `at` belongs to, with the dice and choices that it had.
    """
    if not move.strip() and given in (None, Given()):
        at, move, given = as_recorded(history, at, seat)
    return _rule(history, at, seat, on_move, "judge", move, given or Given())


def ask(
    history: History[Any],
    at: int,
    question: str,
    given: Given | None = None,
    seat: str | None = None,
) -> Ruling:
    """The answer to one of the ruleset's questions that are no moves, with the reasoning."""
    return _rule(history, at, seat, on_fact, "ask", question, given or Given())


def _rule(
    history: History[Any],
    at: int,
    seat: str | None,
    answering: Answering,
    command: str,
    question: str,
    given: Given,
) -> Ruling:
    flags = {"--roll": given.rolls, "--draw": given.draws, "--answer": given.answers}
    arguments = [word for flag, typed in flags.items() for each in typed for word in (flag, each)]
    if len(arguments) > 2 * MOST_GIVEN:
        raise BadInput(
            Msg("A ruling takes at most {most} rolls, draws and answers.", most=MOST_GIVEN)
        )
    answer = partial(answering, question=question, given=given, seat=seat)
    watch = Watch(history, seat)
    with options_read() as read:
        parts = answer(history, at, watch=watch)

    def under(options: Options) -> list[Part]:
        try:
            return answer(history, at, options=options)
        except (Diverged, BadInput):
            note = Msg("Under this reading the game would not have come to this question.")
            return [Part(question=parts[0].question, verdict="follows", notes=(note,))]

    ruling = assemble(history, at, seat, parts, watch, read, under)
    if not sees_all(seat):
        return ruling
    script = script_for(history, at, lambda other: _told(answer(other, other.head)) == _told(parts))
    return replace(ruling, script=script, command=command, arguments=(question, *arguments))


def _told(parts: Iterable[Part]) -> object:
    return [(part.gist(), part.reasons, part.sentences()) for part in parts]


def on_move(
    history: History[Any],
    at: int,
    question: str,
    given: Given,
    seat: str | None = None,
    options: Options | None = None,
    watch: Watch | None = None,
) -> list[Part]:
    """The part on a move, and one more if a given answer is refused."""

    def opening(state: Any, asked: Any) -> Entry:
        return heard_entry(history.ruleset, state, asked, question, seat)

    supposed = Supposition(history, at, seat, opening, given, lenient=bool(options))
    try:
        supposed.run(options)
    except Refused as refused:
        if watch:
            watch.check(at, question)
        return [refused_part(refused)]
    if watch:
        watch.steps(at, supposed.steps)
    if not supposed.before:
        over = Reason(catalogue.OVER, Msg("the game is over"))
        return [Part(question=question.strip(), verdict="refused", reasons=(over,))]
    first = next(iter(supposed.stages), None)
    said = with_speaker(first.by, first.said) if first else question.strip()
    grounds = first.grounds if first else ()
    return _followed(Part(question=said, verdict="legal", grounds=grounds), supposed)


def on_fact(
    history: History[Any],
    at: int,
    question: str,
    given: Given,
    seat: str | None = None,
    options: Options | None = None,
    watch: Watch | None = None,
) -> list[Part]:
    """The part on a fact. Where it supposes something, that is played out."""
    finding = find_fact(history, at, question, seat, options)
    if watch:
        watch.fact(at, question.strip().removesuffix("?"))
    part = Part(
        question=question.strip(),
        verdict="answered",
        answer=finding.answer,
        told=answer_in_words(finding),
        reasons=finding.reasons,
        areas=finding.areas,
    )
    if not finding.suppose:
        unused = (Msg("This question rolls, draws and chooses nothing."),) * (given != Given())
        return [replace(part, notes=unused)]
    entry = supposing_entry(history, at, finding)
    supposed = Supposition(history, at, seat, lambda *_: entry, given, lenient=bool(options))
    supposed.run(options)
    if watch:
        watch.steps(at, supposed.steps)
    if not supposed.steps:
        return [replace(part, notes=tuple(supposed.notes or [Msg("The game is over.")]))]
    events, first = supposed.steps[0].events, supposed.stages[0]
    following = tuple(each for each in first.happenings if each.index >= premises.placed(events))
    supposed.stages[0] = replace(first, happenings=following, asked=None)
    return _followed(part, supposed)


def find_fact(
    history: History[Any], at: int, question: str, seat: str | None, options: Options | None = None
) -> Finding:
    """A fact, read from the state as `seat` knows it."""
    ruleset, words = history.ruleset, _words(question)
    state = view_of(ruleset, history.state_at(at), seat)
    if state.held:
        raise BadInput(Msg("The position is empty: place its figures first."))
    state.options.update(options or {})
    finding = ruleset.facts.read(state, words, "question")
    words.end()
    return finding


def _words(question: str) -> Words:
    return Words.typed(question.strip().removesuffix("?"))


def supposing_entry(history: History[Any], at: int, finding: Finding) -> Entry:
    """What a fact supposes, in place of whatever is under way."""
    return referee.correction_entry(finding.suppose, REFEREE, "", not history.steps[at].resting)


def refused_part(refused: Refused) -> Part:
    return Part(
        question=str(refused.what).strip(),
        verdict="refused",
        reasons=refused.reasons,
        nearest=refused.nearest,
    )


def _followed(part: Part, supposed: Supposition) -> list[Part]:
    whole = replace(
        part,
        stages=tuple(supposed.stages),
        result=result_of(supposed.before, supposed.after),
        waiting=supposed.waiting,
        notes=tuple(supposed.notes),
    )
    return [whole, refused_part(supposed.refused)] if supposed.refused else [whole]


def result_of(before: Values, after: Values) -> tuple[Text, ...]:
    return tuple(diff.in_words(diff.changes(before, after)))


def assemble(
    history: History[Any],
    at: int,
    seat: str | None,
    parts: Sequence[Part],
    watch: Watch,
    read: Container[str],
    under: Callable[[Options], list[Part]],
    problems: tuple[Text, ...] = (),
) -> Ruling:
    """A ruling from its parts. `under` answers them under other readings of the options `read`."""
    ruleset = history.ruleset
    state = view_of(ruleset, history.state_at(at), seat)
    readings = tuple(_readings(ruleset, state, parts, read, under))
    cited = [*_cited(parts), *(each.rule for each in readings)]
    cited += [rule for each in readings for rule in _cited(each.parts)]
    refusing = {reason.rule for part in parts for reason in part.reasons}
    named, rules = premises.names_in(_named(parts)), ruleset.rules_in(state)
    scene, taken = ruleset.scene(state), premises.assumed(history, at, seat)
    ruling = Ruling(
        ok=all(part.verdict != "refused" for part in parts),
        ruleset=Phrase(ruleset.title),
        game=history.name,
        step=at,
        receipt=history.steps[at].receipt,
        position=tuple(_position(history, at, seat, values_of(ruleset, state), named)),
        scene=scene,
        parts=tuple(parts),
        readings=readings,
        rules=tuple(
            rules[rule]
            for rule in dict.fromkeys(cited)
            if rule in rules and (rule in refusing or not is_kernel(rule))
        ),
        unprinted=watch.unprinted(at, named),
        assumed=tuple(premises.assumptions(taken, {each.name for each in scene.figures}, named)),
        problems=problems,
    )
    return replace(ruling, summary=summary.of_ruling(ruleset, state, ruling, taken))


def _readings(
    ruleset: Ruleset[Any],
    state: Any,
    parts: Sequence[Part],
    read: Container[str],
    under: Callable[[Options], list[Part]],
) -> Iterator[Reading]:
    gists = [part.gist() for part in parts]
    for option in (
        each.worded()
        for each in ruleset.catalogue.options.values()
        if each.name in read and each.is_open(state)
    ):
        name = option.name
        in_force = option.of(state)
        for reading in (each for each in option.readings if each != in_force):
            others = under({name: reading})
            differing = {n: p for n, p in enumerate(others) if gists[n : n + 1] != [p.gist()]}
            if differing:
                yield Reading(
                    option=name,
                    question=option.question,
                    rule=option.rule,
                    in_force=in_force,
                    in_force_meaning=option.readings.get(in_force, ""),
                    reading=reading,
                    meaning=option.readings[reading],
                    places=tuple(differing),
                    parts=tuple(differing.values()),
                )


def _cited(parts: Iterable[Part]) -> Iterator[str]:
    for part in parts:
        yield from part.asserts
        yield from (rule for each in part.reasons for rule in each.rules)
        yield from (rule for each in part.grounds for rule in each.rules)
        for stage in part.stages:
            yield from [stage.asked.rule] if stage.asked else []
            for each in stage.happenings:
                yield from (*each.cited(), *(rule for cause in each.behind for rule in cause.rules))
        yield from [part.waiting.rule] if part.waiting else []


def _named(parts: Iterable[Part]) -> Iterator[str]:
    """The ids that the answers are about."""
    for part in parts:
        yield from (part.question, part.answer)
        yield from (name for reason in part.reasons for name in mentioned(reason.text))
        yield from (name for s in part.stages for each in s.happenings for name in each.names)


def _position(
    history: History[Any], at: int, seat: str | None, values: Values, named: set[str]
) -> Iterator[Text]:
    """A short position as it was typed; of a longer game, the values of those concerned."""
    if history.opened.position and at <= SHORT_POSITION and sees_all(seat):
        if scenario := history.opened.scenario:
            yield Joined([Typed("scenario"), scenario])
        for number in history.live(at):
            step = history.steps[number]
            if isinstance(step.input, CorrectionInput):
                yield from map(Typed, step.input.lines)
            elif isinstance(step.input, MoveInput):
                yield input_in_words(step.by, step.input.move)
        return
    for subject, own in values.items():
        said = [
            Joined([Name(key, "attribute"), told(value)]) for key, value in own.items() if value
        ]
        if said and (subject == "game" or fold(subject) in named):
            yield Joined([subject_name(subject), Joined(said, "; ")], ": ")
