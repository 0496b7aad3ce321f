"""The chances of a move's outcomes, found by running the rules on every way that dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import sqrt
from typing import Any

from msgspec import Struct

from deadreckon.core.bots import get_bot
from deadreckon.core.catalogue import Rule, is_kernel
from deadreckon.core.engine.engine import Entry, Played
from deadreckon.core.engine.history import History
from deadreckon.core.engine.views import redact, view_of
from deadreckon.core.language.catalogues import SOURCE, check_language
from deadreckon.core.moves import read_verb
from deadreckon.core.tallies import Deed, deeds
from deadreckon.core.values import read_value_name, rules_cited, shown, value_name, values_of
from deadreckon.core.words import Words
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Msg, Name, Text, mentioned
from deadreckon.events.voice import Voice
from deadreckon.replays.disputes import premises
from deadreckon.replays.disputes.hypothetical import Foretold, Given, not_called_for
from deadreckon.replays.disputes.narration import happening
from deadreckon.replays.disputes.outcomes import Choice, Future, Futures, Policy, TooMany
from deadreckon.replays.disputes.provenance import Unprinted, Watch
from deadreckon.replays.disputes.ruling import MOST_GIVEN, find_fact, supposing_entry

EXACT_RUNS = 5_000
SAMPLES = 2_000

_MEASURES = {
    "attack": "hits",
    "kill": "kills",
    "wound": "wounds",
    "death": "deaths",
    "experience": "experience",
    "objective": "objectives",
    "spawn": "spawned",
}
_SIDED = ("attack", "wound", "death")
_CHOICES_SHOWN = 12


class Chance(Struct, frozen=True):
    """The chance of one value, as a fraction (`5/12`) and as a number."""

    value: int | str
    fraction: str
    probability: float


class Measure(Struct, frozen=True):
    """A distribution. `mean` is a fraction, or empty where the values are no numbers.

    `name` and the values are ids, and `title` is what a player reads.
    """

    name: str
    chances: tuple[Chance, ...]
    mean: str = ""
    title: Text = ""


class Chosen(Struct, frozen=True):
    """How often the policy gave `answer` to a `kind` of question.

    `prompt` is one such question, and `others` are answers to it that were passed over.
    """

    kind: str
    answer: str
    because: Text
    prompt: Text
    others: tuple[str, ...]
    probability: float


class Odds(Struct, frozen=True, kw_only=True):
    """If not `exact`, they come from `runs` samples, and each is within `margin` 19 times in 20."""

    move: Text
    exact: bool
    runs: int
    limit: int
    margin: float = 0.0
    horizon: Text
    measures: tuple[Measure, ...]
    policy: Text
    choices: tuple[Chosen, ...]
    notes: tuple[Text, ...] = ()
    rules: tuple[Rule, ...] = ()
    unprinted: tuple[Unprinted, ...] = ()
    given: tuple[str, ...] = ()
    """The rolls and cards that were not left to chance, as they are typed."""


class Query(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`answers` are given wherever they are legal, and `bot` makes the other choices.

    `rolls` and `draws` are the first dice and cards, as in a ruling: the rest is left to chance.
    `of` adds values to measure (`Rolf wounds`). `through` follows the game on to the next turn.
    Past `exact_runs` ways for the dice to fall, `samples` of them are taken instead.
    """

    answers: tuple[str, ...] = ()
    bot: str = ""
    of: tuple[str, ...] = ()
    through: bool = False
    exact_runs: int = EXACT_RUNS
    samples: int = SAMPLES
    language: str = SOURCE
    """That of the words after `if` in an answer."""
    rolls: tuple[str, ...] = ()
    draws: tuple[str, ...] = ()


def odds(
    history: History[Any], at: int, move: str, query: Query | None = None, seat: str | None = None
) -> Odds:
    """The odds of a move after step `at`, from what `seat` knows. Raises `Refused` if it is.

    `move` may be a question that supposes something, or empty while real dice are awaited.
    """
    query = query or Query()
    if (
        query.samples < 1
        or len([*query.answers, *query.of, *query.rolls, *query.draws]) > MOST_GIVEN
    ):
        raise BadInput(
            Msg(
                "Odds take at least 1 sample, and at most {most} answers and values.",
                most=MOST_GIVEN,
            )
        )
    ruleset = history.ruleset
    state = view_of(ruleset, history.state_at(at), seat)
    wanted = [_value_name(history, state, each) for each in query.of]
    supposed = _supposed(history, at, move, seat)
    through = query.through or supposed is not None
    voices = [history.voice(check_language(query.language)), Voice()]
    policy = Policy(query.answers, _bot(history, query.bot), voices)
    given = Given(query.rolls, query.draws)
    futures = Futures(history, at, seat, supposed or move, policy, given, through=through)
    try:
        sums, exact = _Sums(history, seat, wanted, futures.every(query.exact_runs)), True
    except TooMany:
        sums, exact = _Sums(history, seat, wanted, futures.some(query.samples)), False
    watch, rules = Watch(history, seat), ruleset.rules_in(state)
    for steps in sums.telling:
        watch.steps(at, steps)
    unused = [each for each in query.answers if each not in policy.used]
    notes: list[Text] = [
        Msg("{each!r} never answered a question, so it changes nothing.", each=each)
        for each in unused
    ]
    notes += not_called_for(futures.unused)
    notes += [Msg("It stops at a card or choice that is secret from this seat.")] * sums.cut_short
    return Odds(
        move=futures.said,
        exact=exact,
        runs=sums.runs,
        limit=query.exact_runs,
        margin=0.0 if exact else 0.98 / sqrt(sums.runs),
        horizon=Msg("up to the next turn") if through else Msg("up to the end of the move"),
        measures=tuple(sums.measures()),
        policy=policy.describe(),
        choices=sums.choices(futures),
        notes=tuple(notes),
        given=_without(Foretold(given).left(), futures.unused),
        rules=tuple(rules[r] for r in sums.rules if r in rules and not is_kernel(r)),
        unprinted=watch.unprinted(
            at,
            premises.names_in(
                [
                    *([futures.said] if isinstance(futures.said, str) else mentioned(futures.said)),
                    *sums.names,
                ]
            ),
        ),
    )


def _without(given: list[str], unused: list[str]) -> tuple[str, ...]:
    """Rolls are used from the first, and so are cards."""
    kept = given[::-1]
    for each in unused:
        if each in kept:
            kept.remove(each)
    return tuple(kept[::-1])


def _bot(history: History[Any], name: str) -> str:
    name = get_bot(history.ruleset, name)[0] if name else ""
    if name == "random":
        raise BadInput(Msg("Odds need a policy that is no matter of luck. Name another bot."))
    return name


def _value_name(history: History[Any], state: Any, text: str) -> tuple[str, str]:
    words = Words.typed(text)
    found = read_value_name(history.ruleset, state, values_of(history.ruleset, state), words)
    words.end()
    return found


def _supposed(history: History[Any], at: int, text: str, seat: str | None) -> Entry | None:
    """What a text supposes, if it is a question and no move."""
    ruleset = history.ruleset
    is_fact = Words.typed(text).maybe(ruleset.facts.spellings()) and history.steps[at].resting
    if not is_fact or read_verb(Words.typed(text), (*ruleset.moves, *ruleset.anytime)):
        return None
    finding = find_fact(history, at, text, seat)
    if not finding.suppose:
        raise BadInput(
            Msg(
                "`{text}` is no matter of chance: it is {answer}.",
                text=text,
                answer=finding.answer,
            )
        )
    return supposing_entry(history, at, finding)


def _label(deed: Deed) -> tuple[str, str]:
    """What a deed counts toward, and whose it is where two sides can have the like."""
    name = f"{'friendly ' * deed.friendly}{_MEASURES[deed.kind]}"
    return name, "" if deed.friendly or deed.kind not in _SIDED else deed.side


class _Sums:
    """The futures of a move, added up as they come."""

    def __init__(
        self,
        history: History[Any],
        seat: str | None,
        wanted: list[tuple[str, str]],
        futures: Iterable[Future],
    ) -> None:
        self._ruleset = history.ruleset
        self._seat = seat
        self._wanted = wanted
        self._deeds: dict[tuple[tuple[tuple[str, str], int], ...], Fraction] = defaultdict(Fraction)
        self._values: dict[str, dict[int | str, Fraction]] = {}
        self._chosen: dict[Choice, Fraction] = defaultdict(Fraction)
        self._kinds: set[object] = set()
        self.runs = 0
        self.cut_short = False
        self.rules: dict[str, None] = {}
        self.names: set[str] = set()
        self.telling: list[list[Played]] = []
        """The steps of each future that was the first to bring some rule to bear."""
        for future in futures:
            self._add(future)

    def _add(self, future: Future) -> None:
        self.runs += 1
        self.cut_short |= future.cut_short
        counts: Counter[tuple[str, str]] = Counter()
        known = len(self._kinds)
        for event in (redact(each, self._seat) for step in future.steps for each in step.events):
            self.rules.update(dict.fromkeys(rules_cited(event)))
            if (type(event), event.rule) not in self._kinds and not is_kernel(event.rule):
                self._kinds.add((type(event), event.rule))
                self.names.update(happening(self._ruleset, event, 0).names)
            for deed in deeds(self._ruleset.tallies, event):
                counts[_label(deed)] += deed.amount
        self.telling += [future.steps] * (len(self._kinds) > known)
        self._deeds[tuple(sorted(counts.items()))] += future.chance
        for choice in dict.fromkeys(future.choices):
            self._chosen[choice] += future.chance
        outcome = future.state.outcome
        found: dict[str, int | str] = {"the game": outcome.result if outcome else "goes on"}
        if outcome and outcome.result == "decided":
            found["the game"] = f"won by {', '.join(outcome.winners)}"
        values = values_of(self._ruleset, future.state) if self._wanted else {}
        for subject, attribute in self._wanted:
            value = values.get(subject, {}).get(attribute, 0)
            found[f"{subject} {attribute}"] = value if type(value) is int else shown(value)
        for name, each in found.items():
            self._values.setdefault(name, defaultdict(Fraction))[each] += future.chance

    def measures(self) -> Iterator[Measure]:
        labels = {label for counts in self._deeds for label, _ in counts}
        order = list(_MEASURES.values())
        sides = Counter(name for name, _ in labels)
        if sides["hits"] and not (sides["kills"] or sides["wounds"]):
            labels.add(("kills", ""))
        for label in sorted(labels, key=lambda each: (order.index(each[0].split()[-1]), each)):
            chances: dict[int | str, Fraction] = defaultdict(Fraction)
            for counts, chance in self._deeds.items():
                chances[dict(counts).get(label, 0)] += chance
            name, side = label
            side = side if sides[name] > 1 else ""
            title = Joined([Name(name, "measure"), side and Msg("({side})", side=Name(side))])
            yield _measure(f"{name} ({side})" if side else name, title, chances)
        titles = {f"{each[0]} {each[1]}": value_name(*each) for each in self._wanted}
        for name, chances in self._values.items():
            if list(chances) != ["goes on"]:
                yield _measure(name, titles.get(name, Msg("the game")), chances)

    def choices(self, futures: Futures) -> tuple[Chosen, ...]:
        likeliest = sorted(self._chosen.items(), key=lambda each: -each[1])[:_CHOICES_SHOWN]
        return tuple(
            Chosen(*choice, *futures.examples[choice], float(chance))
            for choice, chance in likeliest
        )


def _measure(name: str, title: Text, chances: dict[int | str, Fraction]) -> Measure:
    ordered = sorted(chances.items(), key=lambda each: (isinstance(each[0], str), each[0]))
    numbers = [value * chance for value, chance in ordered if isinstance(value, int)]
    return Measure(
        name,
        tuple(Chance(value, str(chance), float(chance)) for value, chance in ordered),
        str(sum(numbers)) if len(numbers) == len(ordered) else "",
        title,
    )
