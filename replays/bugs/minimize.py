"""The search for a smaller script. The caller says what counts as failing in the same way."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile

from msgspec.structs import replace

from deadreckon.core.engine.watchdog import watching
from deadreckon.core.scripts.mend import mended
from deadreckon.core.scripts.read import CHECKS, PLACEMENT, Line, Script, parse_script
from deadreckon.core.scripts.write import header_lines, placement_lines
from deadreckon.events.errors import DeadreckonError
from deadreckon.events.step import CorrectionInput
from deadreckon.replays.bugs.examine import Examined, examine
from deadreckon.replays.bugs.hash_order import Twins

_DICE = ("roll", "draw")
_PINNED = ("game", "language", "revision", "bug", "property")
_SHORT_HISTORY = 40
_MANY_DICE = 8
_LONGEST_PHRASE = 3


class _OutOfTime(Exception):
    pass


class Reducer:
    """`best` is the smallest script so far of which `fails_alike` holds."""

    def __init__(
        self,
        start: Examined,
        fails_alike: Callable[[Examined], bool],
        twins: Twins,
        seconds: float,
    ) -> None:
        self.best = start
        self.tries = 0
        self._fails_alike = fails_alike
        self._twins = twins
        self._deadline = time.monotonic() + seconds
        self._pinned = [line.text for line in start.script.header if line.kind in _PINNED]
        self._tried: set[int] = set()

    def run(self, *, from_the_set_up: bool = True) -> bool:
        """Reduce `best` until no cut is left. Says whether that was reached in time."""
        found = []
        try:
            self._cut_the_end()
            self._write_out()
            start = self.best
            self._reduce(self._start_from_a_position)
            # A few moves from the set-up can take fewer lines than the position that they lead to.
            is_short = len(start.script.lines) <= _SHORT_HISTORY
            if from_the_set_up and is_short and not start.script.setup.position:
                found.append(self.best)
                self.best = start
                self._tried.clear()
                self._reduce()
        except _OutOfTime:
            return False
        finally:
            self.best = min([*found, self.best], key=lambda each: len(lines_of(each.script)))
        return True

    def _reduce(self, *first: Callable[[], None]) -> None:
        drops = (self._drop_lines, self._drop_figures, self._drop_set_up, self._drop_words)
        cuts = (*first, self._seed_the_dice, *drops)
        for passes in (cuts, (self._lower_numbers, *cuts, self._drop_exact)):
            before = None
            while before is not self.best:
                before = self.best
                for each in passes:
                    each()

    @property
    def _head(self) -> list[str]:
        return [line.text for line in self.best.script.header if line.kind not in _PINNED]

    @property
    def _body(self) -> list[str]:
        return [line.text for line in self.best.script.lines]

    def _parse(self, head: Sequence[str], body: Sequence[str]) -> Script:
        return parse_script("\n".join([*self._pinned, *head, *body]))

    def _attempt(
        self,
        head: Sequence[str],
        body: Sequence[str],
        *,
        mend: bool = False,
        any_size: bool = False,
    ) -> bool:
        """Take these lines if they fail alike: as they are, or with `mend` once they are mended."""
        key = hash((*head, *body))
        if key in self._tried:
            return False
        self._tried.add(key)
        if time.monotonic() > self._deadline:
            raise _OutOfTime
        try:
            script = self._parse(head, body)
            if not any_size and _size(script) >= _size(self.best.script):
                return False
            self.tries += 1
            candidate = examine(script, twins=self._twins)
        except DeadreckonError:
            return False
        if self._fails_alike(candidate):
            self.best = candidate
            return True
        return mend and script.exact and self._attempt(head, _mended(script) or body)

    def _cut_the_end(self) -> None:
        """Drop what follows the failure, and the checks that it does not need."""
        best, lines = self.best, self.best.script.lines
        if best.playback and (last := _failing_line(best)):
            later = [line for line in lines if line.number > last.number]
            own = len(later) - len(_after_its_own(later, last.kind in (PLACEMENT, "correct")))
            lines = lines[: len(lines) - len(later) + own]
            needed = [line for line in lines if line.kind not in CHECKS or line is last]
            if any(self._attempt(self._head, [e.text for e in each]) for each in (needed, lines)):
                return
        if best.fault is None:
            units = _units(best.script.lines)
            low, high = 0, len(units)
            while low < high:
                middle = (low + high) // 2
                kept = self._attempt(self._head, _flat(units[:middle]))
                low, high = (low, middle) if kept else (middle + 1, high)

    def _write_out(self) -> None:
        """Spell out every die and answer, so that a cut in one place leaves the others alone."""
        self._drop_set_up("content")
        head = [line for line in self._head if not re.match(r"\s*(seed|exact)\b", line, re.I)]
        script = self.best.script
        for live_only in (True, False):
            body = _mended(script, live_only=live_only)
            if body is not None and self._attempt([*head, "exact"], body, any_size=True):
                break
        self._attempt([line for line in self._head if line != "dice table"], self._body)

    def _start_from_a_position(self) -> None:
        """Replace the history by the position that it led to, as late as still fails."""
        playback, lines = self.best.playback, self.best.script.lines
        if playback is None:
            return
        history, ruleset = playback.history, playback.script.ruleset
        rests = [
            n for n in history.live() if history.steps[n].resting and history.steps[n].question
        ]
        kept = [line for line in self._head if re.match(r"(seed|exact|content)\b", line)]
        for at in _ever_earlier(rests):
            source = playback.source_lines.get(at)
            later = [line for line in lines if source is None or line.number > source.number]
            rest = _after_its_own(later, isinstance(history.steps[at].input, CorrectionInput))
            try:
                state = history.state_at(at)
                opened = replace(history.opened, position=True, options=state.options)
                body = placement_lines(ruleset, state)
            except Exception:  # A ruleset that cannot write this position can still be shrunk.
                continue
            head = [
                line
                for line in header_lines(ruleset, opened)
                if line.split()[0] not in (*_PINNED, "exact", "content")
            ]
            body += ["correct"] if rest and rest[0].kind == PLACEMENT else []
            if self._attempt([*head, *kept], [*body, *(line.text for line in rest)], mend=True):
                return

    def _seed_the_dice(self) -> None:
        """Where one move takes a great many dice, as an endless one does, let a seed roll them."""
        units = _units(self.best.script.lines)
        if any(len(unit) > _MANY_DICE for unit in units) and not self.best.script.seed:
            body = _flat([unit[:1] if len(unit) > _MANY_DICE else unit for unit in units])
            body = list(dropwhile(lambda text: text.split()[0] in _DICE, body))
            any(self._attempt([*self._head, f"seed {seed}"], body) for seed in (1, 2, 3))

    def _drop_lines(self) -> None:
        """Drop runs of moves and placements, long runs first, and then single dice."""
        size = len(self.best.script.lines)
        while size > 2:
            size = (min(size, len(self._body)) + 1) // 2
            self._drop_runs(max(2, size))
        self._drop_runs(1)
        lines = self.best.script.lines
        for index in reversed(range(len(lines))):
            if lines[index].kind in _DICE and len(lines) <= _SHORT_HISTORY:
                self._attempt(self._head, _without(self._body, index))

    def _drop_runs(self, size: int) -> None:
        end = len(units := _units(self.best.script.lines))
        while end > 0:
            start = max(0, end - size)
            if self._attempt(self._head, _flat(units[:start] + units[end:]), mend=True):
                units = _units(self.best.script.lines)
            end = min(start, len(units))

    def _drop_figures(self) -> None:
        """Take a figure out of every line at once, since one that still names it is refused."""
        playback = self.best.playback
        if playback is None:
            return
        history = playback.history
        actors = list(history.ruleset.actors(history.state_at(history.head)))
        for name in actors:
            named = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-]),? ?")
            head = [named.sub("", e) if e.startswith("party") else e for e in self._head]
            body = [
                named.sub("", text).strip(" ,")
                for unit in _units(self.best.script.lines)
                if not _is_about(unit[0], name, actors)
                for text in unit
            ]
            self._attempt(head, body, mend=True)

    def _drop_set_up(self, only: str = "") -> None:
        for line in self._head:
            if line != "exact" and line.startswith(only):
                head = [each for each in self._head if each != line]
                self._attempt(head, self._body, mend=not only)

    def _drop_exact(self) -> None:
        self._attempt([line for line in self._head if line != "exact"], self._body)

    def _drop_words(self) -> None:
        """Take figures, cards and details out of the party and the placements."""
        self._reword(("party", PLACEMENT), _with_fewer_words)

    def _lower_numbers(self) -> None:
        self._reword(("roll", PLACEMENT), _with_lower_numbers)

    def _reword(self, kinds: Sequence[str], variants: Callable[[str], Iterator[str]]) -> None:
        index = 0
        while index < len(lines := self._loose_lines()):
            texts, split = [line.text for line in lines], len(self._head)
            changed = (
                [*texts[:index], variant, *texts[index + 1 :]]
                for variant in (variants(texts[index]) if lines[index].kind in kinds else ())
            )
            if not any(self._attempt(each[:split], each[split:], mend=True) for each in changed):
                index += 1

    def _loose_lines(self) -> list[Line]:
        script = self.best.script
        return [line for line in script.header if line.kind not in _PINNED] + list(script.lines)


def lines_of(script: Script) -> list[str]:
    return [line.text.strip() for line in (*script.header, *script.lines)]


def _size(script: Script) -> tuple[int, int, int, str]:
    """Fewer moves come first, since a position is easier to read and to cut than a history."""
    moves = sum(line.kind not in (*_DICE, PLACEMENT, "correct") for line in script.lines)
    lines = lines_of(script)
    text = "\n".join(lines)
    return moves, len(lines), len(text), text


def _mended(script: Script, *, live_only: bool = False) -> list[str] | None:
    with suppress(Exception), watching():  # The rules may fail in any way: that is why we are here.
        return mended(script, live_only=live_only)
    return None


def _failing_line(examined: Examined) -> Line | None:
    playback, fault = examined.playback, examined.fault
    if playback is None or fault is None:
        return None
    if fault.under:
        return playback.source_lines.get(fault.step) if fault.step else playback.script.header[-1]
    unmet = playback.unmet.line if playback.unmet else None
    return playback.error.line if examined.error and playback.error else unmet


def _after_its_own(later: Sequence[Line], places: bool) -> list[Line]:
    """The lines after an input, but for the placements and dice that belong to it."""
    rest = dropwhile(lambda line: places and line.kind == PLACEMENT, later)
    return list(dropwhile(lambda line: line.kind in _DICE, rest))


def _ever_earlier(steps: Sequence[int]) -> Iterator[int]:
    """The last few, and then at distances that double."""
    back = 1
    while back <= len(steps):
        yield steps[-back]
        back = back + 1 if back < 6 else back * 2


def _units(lines: Sequence[Line]) -> list[list[str]]:
    """Each line, with the dice that follow it."""
    units: list[list[str]] = []
    for line in lines:
        if line.kind in _DICE and units:
            units[-1].append(line.text)
        else:
            units.append([line.text])
    return units


def _flat(units: Sequence[Sequence[str]]) -> list[str]:
    return [text for unit in units for text in unit]


def _without(items: Sequence[str], index: int, count: int = 1) -> list[str]:
    return [*items[:index], *items[index + count :]]


def _is_about(text: str, name: str, actors: Sequence[str]) -> bool:
    """Whether a line is a figure's move, or a placement that names no other figure."""
    named = set(text.replace(",", " ").split()).intersection(actors)
    return text.startswith(f"{name}:") or named == {name}


def _with_fewer_words(text: str) -> Iterator[str]:
    words = text.split()
    cuts = [(index, len(words)) for index in range(2, len(words))]
    for count in range(_LONGEST_PHRASE, 0, -1):
        cuts += [(index, count) for index in range(1, len(words) - count)]
    for index, count in cuts:
        yield " ".join(_without(words, index, count)).removesuffix(",")


def _with_lower_numbers(text: str) -> Iterator[str]:
    number = re.compile(r"(?<![\w.-])[0-9]+(?![\w.-])")
    yield number.sub("1", text)
    for found in number.finditer(text):
        value = int(found[0])
        for lower in dict.fromkeys(n for n in (0, 1, value // 2, value - 1) if 0 <= n < value):
            yield f"{text[: found.start()]}{lower}{text[found.end() :]}"
