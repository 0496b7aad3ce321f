"""An audit as lines of prose."""

from collections import Counter
from collections.abc import Iterable, Iterator

from deadreckon.core.sentences import author, reason_in_words
from deadreckon.events.message import Joined, Listed, Msg, Name, Text, Typed
from deadreckon.replays.audit import Audit, Changed, Discrepancy
from deadreckon.replays.disputes.prose import Line, of_reasons, of_rules, source_of, when
from deadreckon.replays.effects import Effect
from deadreckon.replays.slips import KINDS, THE_TABLE, Intervention
from deadreckon.replays.story import input_in_words


def of_audit(audit: Audit, *, alone: bool = True) -> Iterator[Line]:
    """One game's audit. Among others, it leaves the rules' statements to `of_changes`."""
    yield Line(Joined([audit.name, _summary(audit)], ": "), 0, "heading")
    yield from (Line(problem, 1, "no") for problem in audit.problems)
    yield from _of_evening(audit)
    for each in audit.differences:
        yield from _of_discrepancy(each)
    yield from (Line(note, 1, "aside") for note in audit.notes)
    if alone and audit.rules:
        yield Line(Msg("Rules"), 0, "heading")
        yield from of_rules(audit.rules)


def _of_evening(audit: Audit) -> Iterator[Line]:
    effects = [each.effect for each in audit.interventions if each.effect]
    if effects:
        counts = Counter((each.verdict, each.side) for each in effects)
        told = (_counted(*key, n) for key, n in sorted(counts.items()))
        evening = Msg(
            "In {rounds:# round|# rounds}, {n:# slip|# slips}: {effects}.",
            rounds=audit.rounds,
            n=len(effects),
            effects=Listed(told, ""),
        )
        yield Line(evening, 1)
    yield from of_interventions(each for each in audit.interventions if each.effect)
    if others := [each for each in audit.interventions if not each.effect]:
        yield from [Line(Msg("Besides, undone or no slips:"), 1)] if effects else []
        yield from of_interventions(others)
    if any(each.grounds for each in effects):
        method = Msg(
            "Each is judged by the game just after it, against the game without it: it helped if "
            "something is better and nothing worse."
        )
        yield Line(method, 1, "aside")


def _counted(verdict: str, side: str, n: int) -> Text:
    if side:
        return Msg("{n} helped {side:the}", n=n, side=Name(side))
    return Msg(
        "{n} helped the players"
        if verdict == "helped"
        else "{n} hurt the players"
        if verdict == "hurt"
        else "{n} had no clear effect",
        n=n,
    )


def _effect(slip: Intervention, effect: Effect) -> Text:
    who = Msg("{side:the}", side=Name(effect.side)) if effect.side else Msg("the players")
    if effect.verdict == "unclear":
        said = Msg("No clear effect")
    elif slip.kind in ("amendment", "redo"):
        said = Msg(
            "What was mended had helped {who}"
            if effect.verdict == "helped"
            else "What was mended had hurt {who}",
            who=who,
        )
    else:
        said = Msg("It helped {who}" if effect.verdict == "helped" else "It hurt {who}", who=who)
    grounds: Text = Listed(effect.grounds, "")
    if effect.tries and effect.grounds:
        grounds = Msg("{grounds}, on average over {n} tries", grounds=grounds, n=effect.tries)
    return Joined([Joined([said, grounds], ": "), "."], "")


def _summary(audit: Audit) -> Text:
    if not audit.steps:
        return Msg("not audited.")
    others, n = len(audit.interventions), len(audit.differences)
    readings = Listed(Typed(f"{name}={reading}") for name, reading in audit.options.items())
    found = Msg(
        "{n:# difference|# differences} from the rules" if n else "no difference from the rules",
        n=n,
    )
    counts = [
        Msg("{n:# step|# steps}", n=audit.steps),
        others and Msg("{n:# intervention|# interventions}", n=others),
        Joined([found, readings and Msg("under {readings}", readings=readings)]),
    ]
    return Joined([Joined(counts, ", "), "."], "")


def _when(found: Discrepancy | Intervention) -> Text:
    return Joined([when(found.step, found.round), "" if found.live else Msg("(undone)")])


def _of_discrepancy(found: Discrepancy) -> Iterator[Line]:
    said = input_in_words(found.by, found.said)
    yield Line(Joined([_when(found), said], ", "), 1, "no", (found.rule,))
    yield Line(Msg("The record:"), 2)
    yield from (Line(text, 3) for text in found.recorded)
    yield Line(Msg("The rules:"), 2)
    yield from (Line(text, 3) for text in found.ruled)
    yield from of_reasons(found.reasons, 3)


def of_interventions(found: Iterable[Intervention]) -> Iterator[Line]:
    for each in found:
        what = Msg(
            "{when}, {kind} by {who}",
            when=_when(each),
            kind=KINDS[each.kind],
            who=Msg("the table") if each.author == THE_TABLE else author(each.author),
        )
        yield Line(
            Joined([what, each.reason and Joined(["(", reason_in_words(each.reason), ")"], "")]),
            1,
            "strong",
        )
        yield Line(each.what, 2, rules=each.rules)
        yield from [Line(_effect(each, each.effect), 2)] if each.effect else []


def of_changes(changes: Iterable[Changed]) -> Iterator[Line]:
    """The games that each rule changes."""
    for each in changes:
        rule = each.rule
        yield Line(
            Msg("{rule} changes {n:# game|# games}", rule=rule.id, n=len(each.games)), 0, "heading"
        )
        yield Line(Joined([rule.statement, " (", source_of(rule), ")"], ""), 1, "aside")
        for name, steps in each.games.items():
            yield Line(Msg("{name}: {steps:step|steps} {steps}", name=name, steps=Listed(steps)), 1)
