"""What tells one variant of a scenario from another, and whether a bot attempts it at all."""

from collections import Counter
from typing import Any

import msgspec
from msgspec.structs import replace

from deadreckon.core.chance import TABLE, Draw, Pool, Seeded
from deadreckon.core.engine.autoplay import EVERY_SEAT, Bots
from deadreckon.core.engine.engine import STOP, Entry, Played, Stop
from deadreckon.core.engine.history import History
from deadreckon.core.engine.lookahead import Lookahead, entry_of, in_order
from deadreckon.core.engine.registry import get_ruleset, ruleset_ids
from deadreckon.core.engine.setup import packs_back_to, stored_content
from deadreckon.core.files.packs import load_content
from deadreckon.core.questions import DrawQuestion, Question
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.skips import ACTIVATION, AHEAD, SKIP
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.kernel import Face, GameOpened
from deadreckon.events.message import Joined, Listed, Msg, Name, Text
from deadreckon.replays.reports.queries import Queries, Row
from deadreckon.replays.reports.rebuilt import rebuilt
from deadreckon.replays.reports.words import Of
from deadreckon.replays.sql.glossary import digest

_MOST_NAMED = 3
_MOST_STEPS = 1_500
_MOST_ROUNDS = 30
_MOST_TRIED = 12
"""So many variants of one report may be played unopposed."""


class Variants:
    """Those of a report's finished games."""

    def __init__(self, rows: Queries) -> None:
        self._samples = {_key(row): row for row in rows("samples")}
        self._openings: dict[str, History[Any]] = {}
        for ruleset in dict.fromkeys(row["ruleset"] for row in self._samples.values()):
            games = [row["game"] for row in self._samples.values() if row["ruleset"] == ruleset]
            self._openings |= rebuilt(rows.tables, ruleset, games, last=0)
        self._names = self._named()

    def named(self, rows: list[Row]) -> list[Row]:
        """The rows, with each content's name in place of its digest."""
        return [row | {"content": self._names[_key(row)[:3]], "_key": _key(row)} for row in rows]

    def unattempted(self, goals: list[Row]) -> dict[tuple[str, ...], str]:
        """For each bot that never won a variant: a goal that it does not even reach unopposed."""
        reached: dict[tuple[str, ...], Counter[str]] = {}
        for row in goals:
            reached.setdefault(_key(row), Counter())[row["goal"]] += row["reached"]
        found, tried = dict[tuple[str, ...], str](), 0
        for key, counts in reached.items():
            sample, never = self._samples[key], [goal for goal, n in counts.items() if not n]
            history = self._openings.get(sample["game"])
            if sample["not_lost"] or not never or not history:
                continue
            if sample["bot"] not in ("random", *history.ruleset.bots()):
                continue
            tried += 1
            for spawns in (False, True) if tried <= _MOST_TRIED else ():
                if never:
                    never = _Unopposed(history, sample["bot"], spawns).fails(never)
            found |= {key: never[0]} if never else {}
        return found

    def _named(self) -> dict[tuple[str, ...], Text]:
        """Drafts of one pack are numbered."""
        names = {key[:3]: self._name(row) for key, row in self._samples.items()}
        alike = Counter((*key[:2], str(name)) for key, name in names.items())
        count: Counter[tuple[str, ...]] = Counter()
        for key, name in names.items():
            count[same := (*key[:2], str(name))] += 1
            if alike[same] > 1:
                names[key] = Joined([name, f"({count[same]})"])
        return names

    def _name(self, row: Row) -> Text:
        if is_shipped(row):
            return Msg("shipped")
        if not (history := self._openings.get(row["game"])):
            return Msg("other content")
        opened = history.opened
        return " + ".join(opened.packs) or Of(opened.ruleset, _by_records(history.ruleset, opened))


def _key(row: Row) -> tuple[str, ...]:
    return row["ruleset"], row["scenario"], row["content"], row["bot"]


def shipped(ruleset: str) -> list[str]:
    if ruleset not in ruleset_ids():
        return []
    rules = get_ruleset(ruleset)
    return rules.playable(load_content(rules))


def is_shipped(row: Row) -> bool:
    if row["scenario"] not in shipped(row["ruleset"]):
        return False
    content = stored_content(get_ruleset(row["ruleset"]), (), row["scenario"])
    return bool(digest(content) == row["content"])


def _by_records(ruleset: Ruleset[Any], opened: GameOpened) -> Text:
    """For a log that does not name its packs: the records that are its own."""
    packs = packs_back_to(ruleset, opened.revision)
    ours = msgspec.to_builtins(load_content(ruleset, packs))
    own = [
        name
        for kind, records in msgspec.json.decode(opened.content).items()
        if isinstance(records, dict)
        for name, record in records.items()
        if msgspec.json.decode(msgspec.json.encode(ours.get(kind, {}).get(name))) != record
    ]
    if not own:
        return Msg("as shipped in revision {n}", n=opened.revision)
    shown = [*map(Name, own[:_MOST_NAMED]), *["…"] * bool(own[_MOST_NAMED:])]
    return Msg("own {records}", records=Listed(shown, ""))


class _Unopposed:
    """A game in which the enemy never acts, and without `spawns` draws no card: all is skipped."""

    def __init__(self, history: History[Any], bot: str, spawns: bool) -> None:
        self._ruleset, self._bot, self._spawns = history.ruleset, bot, spawns
        self._opened = replace(history.opened, chance=TABLE, seed="", secret=None)
        self._dice = Seeded(f"unopposed {spawns}")
        self._state: Any = None
        self._rests = False

    def fails(self, goals: list[str]) -> list[str]:
        """Those of some goals that the bot does not reach."""
        ahead, left = Lookahead.opening(self._ruleset, self._opened), set(goals)

        def hear(state: Any, played: Played) -> None:
            self._state, self._rests = state, played.resting
            bots.played(state, played)
            if played.resting and state.round:
                left.intersection_update(self._ruleset.open_goals(state))

        def source(state: Any, question: Question[Any, Any]) -> Entry | Stop:
            self._state = state
            if not left or state.round > _MOST_ROUNDS:
                return STOP
            if isinstance(question, DrawQuestion):
                return entry_of(SKIP)
            return (
                entry_of(f"{SKIP} {ACTIVATION} {AHEAD}") if self._rests else bots(state, question)
            )

        try:
            ahead.play(in_order(()), self._dice)
            bots = Bots(ahead, {EVERY_SEAT: self._bot}, "unopposed", steps=_MOST_STEPS)
            ahead.play(source, self, listener=hear)
        except DeadreckonError:
            return goals
        return [goal for goal in goals if goal in left]

    def roll(self, pool: Pool, stream: str, counter: int) -> tuple[Face, ...]:
        return self._dice.roll(pool, stream, counter)

    def draw(self, draw: Draw, stream: str, counter: int) -> str | None:
        if not self._spawns and self._state and self._ruleset.is_enemy_phase(self._state):
            return None
        return self._dice.draw(draw, stream, counter)
