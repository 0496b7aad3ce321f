"""Results as lines of prose, which a terminal and a Markdown page lay out each in its own way."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.catalogue import OURS, Rule, is_kernel
from deadreckon.core.errors import Reason, Refused
from deadreckon.core.grounds import Ground
from deadreckon.core.sentences import result_in_words
from deadreckon.core.values import told
from deadreckon.events.message import Clause, Joined, Listed, Msg, Name, Text, Typed
from deadreckon.events.voice import Voice
from deadreckon.replays.drawing.terminal import as_text, draw
from deadreckon.replays.story import input_in_words

if TYPE_CHECKING:
    from deadreckon.replays.disputes.lookup import Entry
    from deadreckon.replays.disputes.narration import Asking, Stage
    from deadreckon.replays.disputes.odds import Measure, Odds
    from deadreckon.replays.disputes.provenance import Unprinted
    from deadreckon.replays.disputes.ruling import Part, Reading, Ruling
    from deadreckon.replays.disputes.why import Explanation

_BAR = 40

Style = Literal["plain", "heading", "strong", "yes", "no", "aside", "code"]


class Line(Struct, frozen=True):
    """A sentence, how deep it is indented, and the ids of the rules behind it."""

    text: Text
    depth: int = 0
    style: Style = "plain"
    rules: tuple[str, ...] = ()


def source_of(rule: "Rule | Entry") -> Text:
    """Where a rule comes from, saying so if no rulebook prints it."""
    if is_kernel(rule.id):
        return Msg("how deadreckon keeps the record")
    french = Msg("in French, {term}", term=rule.french) if rule.french else ""
    source = rule.source
    if rule.provenance == "house":
        source = Joined([Msg("HOUSE RULE"), "" if source == OURS else source], ": ")
    elif rule.provenance == "secondary":
        source = Joined([Msg("SECONDARY SOURCE"), source], ": ")
    return Joined([source, french], "; ")


def of_rules(rules: "Iterable[Rule | Entry]") -> Iterator[Line]:
    for rule in rules:
        yield Line(Joined([rule.id, rule.statement], ": "), 1)
        yield Line(source_of(rule), 2, "aside")


def of_reasons(reasons: Iterable[Reason | Ground], depth: int = 1) -> Iterator[Line]:
    for reason in reasons:
        yield Line(reason.text, depth, rules=tuple(dict.fromkeys(reason.rules)))


def of_refused(refused: Refused) -> Iterator[Line]:
    heading, reasons, nearest = refused.wording()
    yield Line(heading, 0, "no")
    yield from of_reasons(reasons)
    yield from [Line(nearest, 1, "aside")] if nearest else []


def of_entries(entries: "Iterable[Entry]") -> Iterator[Line]:
    """Rules that were looked up."""
    for entry in entries:
        yield Line(entry.id, 0, "heading")
        yield Line(entry.statement, 1)
        yield Line(source_of(entry), 1, "aside")
        for option in entry.options:
            yield Line(
                Msg("Option {name}: {question}", name=Typed(option.name), question=option.question),
                1,
            )
            for reading, meaning in option.readings.items():
                default = Msg("(default)") if reading == option.default else ""
                yield Line(Joined([Joined([Typed(reading), default]), meaning], ": "), 2)
        if entry.example:
            yield Line(Msg("Example:"), 1)
            yield from (Line(row, 2, "code") for row in entry.example.splitlines())


def of_example(script: str) -> Iterator[Line]:
    if script:
        yield Line(Msg("A position to change, for `deadreckon judge`:"), 0, "heading")
        yield from (Line(row, 1, "code") for row in script.splitlines())


def board_of(ruling: "Ruling", voice: Voice, tallest: int = 24) -> list[str]:
    """The board, if it takes no more rows than `tallest`."""
    drawn = as_text(draw(replace(ruling.scene, status=()), voice, sheets=False)).split("\n")[1:]
    return ["", *drawn] if 0 < len(drawn) <= tallest else []


def of_summary(summary: Text) -> Iterator[Line]:
    """One that has been spoken. Its first line is the answer."""
    first, *others = str(summary).split("\n")
    yield from (Line(first, 0, "strong"), *map(Line, others))


def of_board(board: Sequence[str]) -> Iterator[Line]:
    return (Line(row, 0, "code") for row in board)


def of_ruling(ruling: "Ruling", board: Sequence[str] = ()) -> Iterator[Line]:
    """The position, the questions and their answers, other readings, and the grounds."""
    yield from (Line(text, 0, "aside" if "://" in text else "strong") for text in ruling.title)
    yield Line(Msg("Position ({game})", game=ruling.ruleset), 0, "heading")
    yield from (Line(text, 1, "code") for text in (*ruling.position, *board))
    yield from (Line(Msg("Assumed: {what}", what=text), 1, "aside") for text in ruling.assumed)
    for part in ruling.parts:
        yield Line(input_in_words("", part.question) or Msg("What follows"), 0, "heading")
        yield from of_part(part)
    yield from (Line(problem, 0, "no") for problem in ruling.problems)
    for option, readings in groupby(ruling.readings, lambda each: each.option):
        yield from _of_readings(option, list(readings), ruling.parts)
    yield from of_grounds(ruling.rules, ruling.unprinted)


def of_part(part: "Part") -> Iterator[Line]:
    yield from _of_verdict(part, 1)
    for place, stage in enumerate(part.stages):
        yield from of_stage(stage, 1, is_first=place == 0)
    yield from _of_ending(part, 1)


def _of_verdict(part: "Part", depth: int) -> Iterator[Line]:
    if part.verdict == "legal":
        yield Line(Msg("Legal."), depth, "yes")
    elif part.verdict == "refused":
        yield Line(Msg("Not legal:"), depth, "no")
    elif part.verdict == "answered":
        yield Line(Msg("Answer: {answer}", answer=part.told), depth, "strong")
    yield from of_reasons((*part.reasons, *part.grounds), depth + 1)
    if part.nearest:
        yield Line(Refused(part.question, (), part.nearest).wording()[2], depth, "aside")


def _of_ending(part: "Part", depth: int) -> Iterator[Line]:
    if part.result:
        yield Line(Msg("Result so far:" if part.waiting else "Result:"), depth, "strong")
        yield from (Line(text, depth + 1) for text in part.result)
    if waiting := part.waiting:
        text = Msg("Next: a choice{asked}", asked=_asked(waiting))
        if waiting.kind in ("roll", "draw"):
            text = Msg("Next: {prompt}.", prompt=waiting.prompt)
        yield Line(text, depth, "strong", (waiting.rule,))
    if part.holds:
        yield Line(Msg("So: {values}.", values=Joined(part.holds, "; ")), depth, "strong")
    yield from (Line(note, depth, "aside") for note in part.notes)


def _asked(asked: "Asking") -> Text:
    answers = Joined([*map(Typed, asked.answers), *["..."] * asked.more], " | ")
    return Msg(
        " for {who}: {prompt} ({answers})." if answers else " for {who}: {prompt}.",
        who=asked.who,
        prompt=Clause(asked.prompt),
        answers=answers,
    )


def _is_chance(stage: "Stage") -> bool:
    return stage.said.startswith(("roll ", "draw "))


def of_stage(stage: "Stage", depth: int, *, is_first: bool = False) -> Iterator[Line]:
    """The input of the first stage is the question itself, and is not said again."""
    if asked := stage.asked:
        text = Msg(
            "A choice{asked} Taken: {answer}, which goes without saying."
            if stage.said == asked.default
            else "A choice{asked} Taken: {answer}.",
            asked=_asked(asked),
            answer=Typed(stage.said),
        )
        yield Line(text, depth, rules=(asked.rule,))
    elif stage.said and not is_first and not _is_chance(stage):
        yield Line(input_in_words(stage.by, stage.said), depth, "strong")
    said: tuple[Ground, ...] = ()
    for each in stage.happenings:
        yield Line(each.text, depth, rules=each.rules)
        yield from of_reasons(
            (*each.modifiers, *(g for g in each.grounds if g not in said)), depth + 1
        )
        said = each.grounds
        yield from (Line(text, depth + 1) for text in each.dice)


def _of_readings(option: str, readings: "list[Reading]", parts: "Sequence[Part]") -> Iterator[Line]:
    first = readings[0]
    yield Line(Msg("The answer turns on the option {option}", option=Typed(option)), 0, "heading")
    yield Line(first.question, 1, rules=(first.rule,))
    reading, meaning = Typed(f"{option}={first.in_force}"), first.in_force_meaning
    yield Line(
        Msg("{reading} ({meaning}): as above.", reading=reading, meaning=meaning), 1, "strong"
    )
    for each in readings:
        reading = Typed(f"{option}={each.reading}")
        yield Line(
            Msg("{reading} ({meaning}):", reading=reading, meaning=each.meaning), 1, "strong"
        )
        for place, part in zip(each.places, each.parts, strict=True):
            is_one_of_many = part.question and (len(parts) > 1 or place > 0)
            yield from [Line(Typed(part.question), 2, "strong")] if is_one_of_many else []
            above = parts[place] if place < len(parts) else None
            yield from _of_other_part(part, above, 3 if is_one_of_many else 2)


def _of_other_part(part: "Part", above: "Part | None", depth: int) -> Iterator[Line]:
    """How an answer differs from the one above."""
    if not above or (above.verdict, above.answer) != (part.verdict, part.answer):
        yield from _of_verdict(part, depth)
    own = [each for stage in part.stages for each in stage.happenings]
    before = above.sentences() if above else []
    from difflib import SequenceMatcher

    changes = SequenceMatcher(None, before, part.sentences(), autojunk=False).get_opcodes()
    for change, start, end, own_start, own_end in changes:
        if change == "delete" and not (end == len(before) and (part.waiting or not own)):
            yield from (
                Line(Msg("No longer: {what}", what=text), depth) for text in before[start:end]
            )
        elif change != "equal":
            yield from (Line(each.text, depth, rules=each.rules) for each in own[own_start:own_end])
    result = tuple(text for text in part.result if not above or text not in above.result)
    yield from _of_ending(replace(part, result=() if part.waiting else result), depth)


def of_grounds(rules: Sequence[Rule], values: "Sequence[Unprinted]") -> Iterator[Line]:
    """The rules in full, and a warning of all that is secondary or house."""
    if rules:
        yield Line(Msg("Rules"), 0, "heading")
        yield from of_rules(rules)
    yield from of_unprinted(rules, values)


def of_unprinted(rules: Sequence[Rule], values: "Sequence[Unprinted]") -> Iterator[Line]:
    own = [rule for rule in rules if rule.provenance != "printed" and not is_kernel(rule.id)]
    if own or values:
        heading = Msg("This rests in part on rules or values that are not the rulebook's")
        yield Line(heading, 0, "heading")
    for provenance in ("secondary", "house"):
        if ids := ", ".join(rule.id for rule in own if rule.provenance == provenance):
            is_ours = provenance == "house"
            yield Line(
                Msg("House rules: {ids}" if is_ours else "Secondary rules: {ids}", ids=ids), 1
            )
    for each in values:
        text = Msg(
            "House values of {name}: {values}"
            if each.provenance == "house"
            else "Secondary values of {name}: {values}",
            name=Name(each.name),
            values=Listed(each.values, ""),
        )
        yield from [Line(text, 1)] if each.values else []
        yield from (Line(in_doubt(each.name, doubt), 1) for doubt in each.doubts)


def in_doubt(name: str, doubt: Text) -> Text:
    return Msg("To check in your box ({name}): {doubt}", name=Name(name), doubt=doubt)


def of_explanation(explanation: "Explanation") -> Iterator[Line]:
    yield Line(explanation.what, 0, "heading")
    if not explanation.causes:
        yield Line(Msg("Nothing has changed it since the game began."), 1)
    for cause in explanation.causes:
        depth = 2 if cause.after else 1
        if cause.after:
            change = Joined([told(cause.before), "→", told(cause.after)])
            yield Line(Joined([when(cause.step, cause.round), change], ": "), 1, "strong")
        for each in cause.earlier:
            text = Msg("Step {step}: {text}", step=each.step, text=each.happening.text)
            yield Line(text, depth, "aside", each.happening.rules)
        for stage in cause.stages:
            if stage.said and not (stage.asked or _is_chance(stage)):
                move = input_in_words(stage.by, stage.said)
                yield Line(Msg("{move} (step {step})", move=move, step=stage.step), depth, "strong")
            yield from of_stage(stage, depth + 1, is_first=True)
        if cause.left_out:
            more = Msg(
                "And {n:# earlier event|# earlier events}, at step {step}.",
                n=cause.left_out,
                step=cause.step,
            )
            yield Line(more, depth + 1, "aside")
        if not cause.is_as_ruled:
            yield Line(Msg("Today's rules give something else here: see the audit."), depth, "no")
    if explanation.readings or explanation.values:
        yield Line(Msg("It turns on"), 0, "heading")
    for other in explanation.readings:
        reading = Typed(f"{other.option}={other.reading}")
        text = Msg("With {reading}: {what}.", reading=reading, what=other.meaning)
        yield Line(text, 1, rules=(other.rule,))
    for value in explanation.values:
        yield Line(Joined([Name(value.name), Listed(value.values, "")], ": "), 1)
    yield from of_grounds(explanation.rules, explanation.unprinted)


def when(step: int, round: int) -> Text:
    return Msg("Step {step}, round {round}", step=step, round=round)


def of_odds(odds: "Odds", voice: Voice) -> Iterator[Line]:
    move = Typed(voice(odds.move))
    yield Line(Msg("Odds of {move}, {horizon}", move=move, horizon=odds.horizon), 0, "heading")
    if odds.given:
        given = Joined(map(Typed, odds.given), "; ")
        yield Line(Msg("After what was given: {lines}.", lines=given), 1, "strong")
    if odds.exact and odds.runs == 1:
        yield Line(Msg("Exact: it can go only one way."), 1, "aside")
    elif odds.exact:
        yield Line(
            Msg("Exact: the rules were run on all {n:,} distinct ways.", n=odds.runs), 1, "aside"
        )
    else:
        inexact = Msg(
            "Not exact: there are more than {limit:,} distinct ways, so {n:,} were sampled; each "
            "figure is within {margin:.1f} points, 19 times in 20.",
            limit=odds.limit,
            n=odds.runs,
            margin=odds.margin * 100,
        )
        yield Line(inexact, 1, "strong")
    if not odds.measures:
        yield Line(Msg("Nothing is hit, killed or wounded."), 1)
    for measure in odds.measures:
        yield from _of_measure(measure, voice, exact=odds.exact)
    yield Line(Msg("Choices"), 0, "heading")
    yield Line(Msg("Policy: {policy}." if odds.choices else "None arises.", policy=odds.policy), 1)
    for each in odds.choices:
        chosen = Msg(
            "{kind}: {answer} ({because}), in {share:.0%} of cases",
            kind=Name(each.kind, "question"),
            answer=Typed(each.answer),
            because=each.because,
            share=each.probability,
        )
        others = Joined(map(Typed, each.others), " | ")
        example = Msg("For example: {prompt}.", prompt=Clause(each.prompt))
        yield Line(chosen, 1)
        yield Line(
            Joined([example, others and Msg("Not taken: {others}.", others=others)]), 2, "aside"
        )
    yield from (Line(note, 1, "aside") for note in odds.notes)
    yield from of_unprinted(odds.rules, odds.unprinted)


def _of_measure(measure: "Measure", voice: Voice, *, exact: bool) -> Iterator[Line]:
    mean = measure.mean and Msg("{mean:.2f} on average", mean=float(Fraction(measure.mean)))
    yield Line(Joined([measure.title, mean], ": "), 0, "heading")
    values = [voice(_outcome(each.value)) for each in measure.chances]
    fractions = max(len(each.fraction) for each in measure.chances)
    for value, each in zip(values, measure.chances, strict=True):
        bar = "█" * round(each.probability * _BAR) or "▏"
        fraction = f"  {each.fraction:>{fractions}}" * exact
        share = voice.say(each.probability, "6.1%")
        yield Line(f"{value:>{max(map(len, values))}}{fraction}  {share}  {bar}", 1, "code")


def _outcome(value: int | str) -> Text:
    """A measured value. That of `the game` may be a result with its winners."""
    result, by, winners = str(value).partition(" by ")
    return (
        result_in_words("decided", winners.split(", ")) if by and result == "won" else told(value)
    )


def of_refusal(reasons: Sequence[Reason], rules: Mapping[str, Rule]) -> Iterator[Line]:
    """The rules behind a refusal that stopped a transcript, and the way on."""
    cited = dict.fromkeys(rule for each in reasons for rule in each.rules)
    yield from of_grounds([rules[rule] for rule in cited if rule in rules], ())
    yield Line(
        Msg(
            "If the table played on, --as-played lets the move stand, on the record."
            if all(reason.waivable for reason in reasons)
            else "This cannot be waived. Write `correct because REASON` and placements instead."
        )
    )
