"""What an answer turns on: the values that the rules read, and which of them make a difference."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from deadreckon.core.catalogue import Provenance, is_kernel
from deadreckon.core.content import Content, Record, doubts_of, record_types, records, with_records
from deadreckon.core.engine.answers import hear
from deadreckon.core.engine.history import History
from deadreckon.core.engine.lookahead import Lookahead
from deadreckon.core.engine.rerun import Difference, Differs, Recorded, Rerun, stretch_to
from deadreckon.core.engine.views import view_of, withholds
from deadreckon.core.errors import Refused
from deadreckon.core.sentences import DETAIL
from deadreckon.core.words import Words, fold
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.kernel import EffectDrawn
from deadreckon.events.message import Joined, Name, Phrase, Text

_LONGEST_VALUE = 40
_FEW_RECORDS = 3
_NO_VALUES = (*Record.__struct_fields__, "title")
_PROVENANCES: tuple[Provenance, ...] = ("printed", "secondary", "house")

Read = tuple[str, str, str]
"""A kind of record, a record's name, and one of its keys."""
Alteration = Callable[[Content], Content]
Trial = Callable[[Alteration, Mapping[str, str]], object]
"""Works an answer out again, with other content or options. It gives `None` if it cannot."""


class Unprinted(Struct, frozen=True):
    """Some `values` of a card or figure. Those of a ruling are not known to be the printed ones.

    It is `decisive` if the answer would differ with one of them a little otherwise.
    """

    kind: str
    name: str
    provenance: Provenance
    values: tuple[Text, ...]
    source: Text = ""
    decisive: bool = True
    doubts: tuple[Text, ...] = ()


class Watch:
    """Runs again what an answer ran, over content that notes each value read.

    What the rules read can give a secret away. So a seat that has some kept from it is told all
    the values of the cards that the answer names instead.
    """

    def __init__(self, history: History[Any], seat: str | None, *, is_blind: bool = False) -> None:
        self._history = history
        self._seat = seat
        self._is_blind = is_blind or withholds(history.ruleset, seat)
        self._reads: set[Read] = set()
        self._trials: list[tuple[Trial, object]] = []

    def steps(
        self,
        at: int,
        steps: Sequence[Recorded],
        matters: Callable[[Difference], bool] | None = None,
    ) -> None:
        """Watch steps that follow step `at`, with the start of their procedure.

        By default, a difference `matters` if it is one in what comes of them.
        """
        base, since = stretch_to(self._history, at)
        trail = [*(self._history.steps[number] for number in since), *steps]

        def trial(alter: Alteration, options: Mapping[str, str]) -> object:
            try:
                Rerun(self._history.ruleset, self._state(base, alter), trail, None, options).run()
            except Differs as found:
                is_broken = found.difference.error and not found.difference.reasons
                return None if is_broken else (matters or self._tells)(found.difference)
            return False

        self._watch(trial)

    def _tells(self, found: Difference) -> bool:
        ruleset = self._history.ruleset
        if not found.ruled and any(isinstance(each, EffectDrawn) for each in found.recorded[:1]):
            return False  # The table said what the card does.
        recorded, ruled = (
            [
                ruleset.tell(each)
                for each in events
                if ruleset.weight_of(each) > DETAIL and not is_kernel(each.rule)
            ]
            for events in (found.recorded, found.ruled)
        )
        return bool(found.reasons) or recorded != ruled or found.asked != found.would_ask

    def check(self, at: int, move: str) -> None:
        """Watch the check of a move."""
        ruleset, (base, since) = self._history.ruleset, stretch_to(self._history, at)
        trail = [self._history.steps[number] for number in since]

        def trial(alter: Alteration, options: Mapping[str, str]) -> object:
            now = Lookahead(ruleset, partial(self._state, base, alter), trail, options)
            try:
                return now.question and bool(hear(ruleset, now.state, now.question, move).reasons)
            except Refused:
                return True

        self._watch(trial)

    def fact(self, at: int, question: str) -> None:
        def trial(alter: Alteration, options: Mapping[str, str]) -> object:
            state = self._state(at, alter)
            state.options.update(options)
            return self._history.ruleset.facts.read(state, Words.typed(question), "question").answer

        self._watch(trial)

    def _state(self, at: int, alter: Alteration) -> Any:
        state = self._history.state_at(at)
        state.content = alter(state.content)
        return state

    def _watch(self, trial: Trial) -> None:
        if not self._is_blind:
            self._trials.append((trial, _tried(trial, partial(_watched, reads=self._reads), {})))

    def differs(self, alter: Alteration | None = None, options: Mapping[str, str] = {}) -> bool:
        """Whether anything that was watched comes out otherwise."""
        return any(
            _tried(trial, alter or (lambda content: content), options) not in (None, usual)
            for trial, usual in self._trials
        )

    def unprinted(self, at: int, named: set[str]) -> tuple[Unprinted, ...]:
        """The secondary and house values that were read. What the table defined is its own word."""
        return tuple(self._values(at, named, _PROVENANCES[1:], only_decisive=False))

    def decisive(self, at: int, named: set[str]) -> tuple[Unprinted, ...]:
        """The values that make a difference, printed or not."""
        return tuple(self._values(at, named, _PROVENANCES, only_decisive=True))

    def _values(
        self, at: int, named: set[str], provenances: Sequence[Provenance], *, only_decisive: bool
    ) -> Iterator[Unprinted]:
        state = view_of(self._history.ruleset, self._history.state_at(at), self._seat)
        opening = self._history.state_at(-1).content
        for kind, name, record, keys in self._records_read(state.content, named):
            is_defined, first = (
                name in state.defined.get(kind, ()),
                records(opening, kind).get(name),
            )
            by_provenance: dict[Provenance, list[str]] = {each: [] for each in _PROVENANCES}
            for key in keys:
                is_own = is_defined and not (first and getattr(first, key) == getattr(record, key))
                by_provenance[
                    "printed" if is_own else record.provenance_of(_spelt(record, key))
                ] += [key]
            for provenance in provenances:
                own = by_provenance[provenance]
                deciding = (key for key in own if self._decides(kind, name, record, key))
                if told := list(_told(record, [*deciding] if only_decisive else own)):
                    source = record.source if record.provenance == provenance else ""
                    is_decisive = only_decisive or any(deciding)
                    doubts = [] if kind == "scenarios" else doubts_of(kind, name, record, own)
                    yield Unprinted(
                        kind,
                        name,
                        provenance,
                        tuple(told),
                        source and Phrase(source),
                        is_decisive,
                        tuple(each.text for each in doubts if provenance != "printed"),
                    )
        for each in self._history.ruleset.doubts(state, named):
            yield Unprinted(each.kind, each.name, "secondary", (), doubts=(each.text,))

    def _records_read(
        self, content: Content, named: set[str]
    ) -> Iterator[tuple[str, str, Record, list[str]]]:
        """A key that was read of most records of a kind was a search: it counts for those named."""
        readers = Counter((kind, key) for kind, _, key in self._reads)
        for kind in record_types(type(content)):
            own = records(content, kind)
            most = max(_FEW_RECORDS, len(own) // 2)
            for name, record in own.items():
                is_named = fold(name) in named
                if keys := [
                    key
                    for key in record.__struct_fields__
                    if (self._is_blind or (kind, name, key) in self._reads)
                    and (is_named or 0 < readers[kind, key] <= most)
                    and key not in _NO_VALUES
                    and _is_stated(record, key)
                ]:
                    yield kind, name, record, keys

    def _decides(self, kind: str, name: str, record: Record, key: str) -> bool:
        def altered(content: Content, value: object) -> Content:
            own = records(content, kind)
            return with_records(content, kind, {**own, name: replace(record, **{key: value})})

        others = nearby(getattr(record, key))
        return self._is_blind or any(self.differs(partial(altered, value=each)) for each in others)


def _tried(trial: Trial, alter: Alteration, options: Mapping[str, str]) -> object:
    """Altered content is not checked as a pack is, so the rules may make nothing of it."""
    try:
        return trial(alter, options)
    except (DeadreckonError, LookupError, ValueError, ArithmeticError):
        return None


def nearby(value: Any) -> Iterator[Any]:
    """What a value might be on another printing of a card."""
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, (int, float)):
        yield from (each for each in (value + 1, value - 1) if each >= 0 or value < 0)
    elif isinstance(value, Struct):
        for key, each in asdict(value).items():
            yield from (replace(value, **{key: other}) for other in nearby(each))
    elif isinstance(value, dict):
        yield from ({**value, k: other} for k, each in value.items() for other in nearby(each))
    elif isinstance(value, tuple):
        for n, each in enumerate(value):
            others = [()] if isinstance(each, str) else [(other,) for other in nearby(each)]
            yield from ((*value[:n], *other, *value[n + 1 :]) for other in others)
    elif isinstance(value, str) and value:
        yield ""


def _watched(content: Content, reads: set[Read]) -> Content:
    for kind, plain in record_types(type(content)).items():
        watched = _watched_records(kind, plain, records(content, kind).items(), reads)
        content = with_records(content, kind, watched)
    return content


def _watched_records(
    kind: str, plain: Any, named: Iterable[tuple[str, Record]], reads: set[Read]
) -> dict[str, Record]:
    names: dict[int, str] = {}

    def note(record: Record, key: str) -> Any:
        if name := names.get(id(record)):
            reads.add((kind, name, key))
        return object.__getattribute__(record, key)

    watching = type(plain)(plain.__name__, (plain,), {"__getattribute__": note})
    watched = {name: watching(**asdict(record)) for name, record in named}
    names.update((id(record), name) for name, record in watched.items())
    return watched


def _spelt(record: Record, key: str) -> str:
    """A field as a pack spells it."""
    return record.__struct_encode_fields__[record.__struct_fields__.index(key)]


def _is_stated(record: Record, key: str) -> bool:
    """A value that is empty, as most of a record's are, goes without saying."""
    return bool(getattr(record, key)) or _spelt(record, key) in msgspec.to_builtins(record)


def _told(record: Record, keys: Sequence[str]) -> Iterator[Text]:
    return (_value(_spelt(record, key), msgspec.to_builtins(getattr(record, key))) for key in keys)


def _value(key: str, value: object) -> Text:
    text = re.sub(r'[{}"]', "", msgspec.json.encode(value).decode())
    text = text.replace(",", ", ").replace(":", " ")
    text = f"({text})" if isinstance(value, dict) else text
    name = Name(key, "key")
    return (
        name if value is True or len(text) > _LONGEST_VALUE else Joined([name, Name(text, "value")])
    )
