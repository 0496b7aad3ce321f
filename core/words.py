"""Reading what people type: names in any case, accent or language, and errors with a column."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Literal, Self

from deadreckon.core.errors import Unreadable
from deadreckon.core.language.catalogues import lexicon
from deadreckon.core.language.folding import fold as fold
from deadreckon.core.suggestions import Suggestion
from deadreckon.core.suggestions import nearest as nearest
from deadreckon.events import limits
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Joined, Msg, Name, Text

# A quoted text, or a run of anything but spaces and commas. A comma between digits stays: `12,8`.
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"(?![^\s,;])|(?:[^\s,;]|(?<=[\d"]),(?=-?\d))+')
_NUMBER = re.compile(r"[+-]?[0-9]{1,12}")
_GENDER = re.compile(r"^(?:(?:a|un|une|des) )?(?:\(f\) )?")
_LETTER = re.compile("[A-Za-z]")
_LONGEST_NAME = 10

Naming = Literal["free", "careful", "closed"]
"""Whether a line may bring in any new name, only one unlike those in use, or none."""


def _thing(what: Text) -> Text:
    return Name(what) if isinstance(what, str) else what


def unknown(word: str, names: Iterable[str], what: Text) -> Text:
    """A sentence for a name that is not known, with the nearest one, or all of them if few.

    Here and below, a `what` that is a plain string is the id of a noun: `zone`.
    """
    message = Msg("Unknown {what} {word!r}.", what=_thing(what), word=word[:80])
    return Joined([message, Suggestion(word, names, what)])


def find(text: str, names: Iterable[str], what: Text) -> str:
    """The one of `names` that the whole of `text` means, in any language."""
    known = names if isinstance(names, Mapping) else list(names)
    if text in known:
        return text
    index = index_of(known, None)
    found = _lookup(index, fold(text)) or _translated(index, text)
    if found is None:
        raise Unreadable(unknown(text, known, what))
    return found


def check_name(name: str, what: Text) -> str:
    """A name that users chose, trimmed, if it is safe to write in a script."""
    name, most = " ".join(name.split()), limits.NAME_CHARACTERS
    if not fold(name) or len(name) > most:
        raise BadInput(
            Msg("{what:A} needs a name of 1 to {most} characters.", what=_thing(what), most=most)
        )
    if not name.isprintable() or any(char in name for char in ':#,;"=@“”«»'):
        raise BadInput(
            Msg(
                'The {what} {name!r} may not hold a control character or : # , ; " = @',
                what=_thing(what),
                name=name,
            )
        )
    return name


def check_note(text: str, what: Text) -> str:
    """Free text for the log, if it is within the limit and can be stored."""
    if len(text) > (most := limits.NOTE_CHARACTERS):
        raise BadInput(
            Msg(
                "The {what} is past the limit of {most:,} characters.", what=_thing(what), most=most
            )
        )
    return text.encode(errors="replace").decode().strip()


def quoted(text: str) -> str:
    """Free text as one token that `Words.text` reads back exactly."""
    return '"' + "".join(_escaped(char) for char in text) + '"'


def _escaped(char: str) -> str:
    return char if char.isprintable() and char not in '"\\“”«»' else _code(char)


def _code(char: str) -> str:
    import json

    return json.dumps(char)[1:-1] if char != "\x7f" else "\\u007f"


def index_of(names: Iterable[str], aliases: Mapping[str, str] | None) -> dict[str, str]:
    """Each name by the folded forms of itself, its aliases, and what its record calls it."""
    index = {fold(alias): name for alias, name in (aliases or {}).items() if name in names}
    if isinstance(names, Mapping):
        for name, record in names.items():
            for spelling in spellings_of(record):
                index.setdefault(fold(spelling), name)
    index.update((fold(name), name) for name in names)
    return index


@lru_cache(maxsize=512)
def _index_of_keywords(keywords: tuple[str, ...]) -> dict[str, str]:
    return index_of(keywords, None)


def spellings_of(record: object) -> Iterator[str]:
    """The names that a pack gives a record, each with and without the word for its gender."""
    for entry in (getattr(record, "french", ""), getattr(record, "english", "")):
        if entry:
            yield from (*entry.split("|"), _GENDER.sub("", entry.partition("|")[0]))


def _translated(index: Mapping[str, str], typed: str) -> str | None:
    for meant in _meanings(typed):
        if found := index.get(meant):
            return found
    return None


@lru_cache(maxsize=2048)
def _meanings(typed: str) -> tuple[str, ...]:
    """Those of a word of any language, perhaps with an article before it."""
    known, lower = lexicon(), typed.lower()
    bare = [typed[len(each) :] for each in known.articles if lower.startswith(each)]
    return tuple(meant for key in map(fold, (typed, *bare)) for meant in known.meanings(key))


def _lookup(index: Mapping[str, str], key: str) -> str | None:
    """By the name, or by its plural."""
    found = index.get(key)
    if found is None and len(key) > 3 and key.endswith("s"):
        return index.get(key[:-1]) or index.get(key.removesuffix("ies") + "y")
    return found


class Words:
    """A cursor over one line. Spaces and commas part the words.

    Where a method takes `names`, a name may be typed as several words. If `names` maps names to
    pack records, their French names match too; `aliases` maps further spellings to names.
    """

    def __init__(self, line: str, start: int = 0) -> None:
        if len(line) > (most := limits.MOVE_CHARACTERS):
            raise Unreadable(Msg("The line is past the limit of {most:,} characters.", most=most))
        self.line = line
        self._tokens = list(_TOKEN.finditer(line, start))
        self.index = 0
        """How many words were read. Set it back to read them again."""
        self.naming: Naming = "free"
        self.any_language = False
        self._meant: dict[int, tuple[int, str]] = {}

    @classmethod
    def typed(cls, line: str, start: int = 0) -> Self:
        """A line that a player typed, in any language. One from a log or a pack is in ids."""
        words = cls(line, start)
        words.any_language = True
        return words

    def in_ids(self) -> str:
        """The line, with the id of each word that was read in another language."""
        line, after = self.line, len(self._tokens)
        for first, (count, name) in sorted(self._meant.items(), reverse=True):
            if first + count <= after:
                start, end = self._tokens[first].start(), self._tokens[first + count - 1].end()
                rest = line[end:] if name else line[end:].lstrip()
                line, after = f"{line[:start]}{name}{rest}", first
        return line

    def read_since(self, start: int) -> str:
        """The words from `start` that were read, as typed."""
        return " ".join(token[0] for token in self._tokens[start : self.index])

    def stand_for(self, start: int, ids: str) -> None:
        """Have `in_ids` give these for the words from `start` that were read."""
        if self.any_language:
            self._meant = {first: meant for first, meant in self._meant.items() if first < start}
            self._meant[start] = self.index - start, ids

    @property
    def done(self) -> bool:
        return self.index >= len(self._tokens)

    @property
    def column(self) -> int:
        return len(self.line) if self.done else self._tokens[self.index].start()

    def error(self, message: Text) -> Unreadable:
        """An error that points at the next word."""
        return Unreadable(message, self.column)

    def peek(self) -> str:
        """The next word as typed, or nothing at the end."""
        return "" if self.done else self._tokens[self.index][0]

    def word(self, what: Text) -> str:
        """The next word as typed."""
        if self.done:
            raise self.error(_missing(what))
        self._meant.pop(self.index, None)
        self.index += 1
        return self._tokens[self.index - 1][0]

    def text(self, what: Text) -> str:
        """The next word, or a text in double quotes."""
        return _unquoted(self.word(what))

    def take(self, *keywords: str) -> bool:
        """Step over the next word if it is one of `keywords`."""
        return self.indexed(keywords, _index_of_keywords(keywords), plural=False) is not None

    def cut_at(self, keyword: str) -> tuple[int, int] | None:
        """Where the first of the words to come that is `keyword` starts and ends. None is read."""
        start, found = self.index, None
        while found is None and not self.done:
            column = self.column
            if self.take(keyword):
                found = column, self._tokens[self.index - 1].end()
            self.index += 1
        self.index = start
        return found

    def maybe(
        self, names: Iterable[str], aliases: Mapping[str, str] | None = None, *, plural: bool = True
    ) -> str | None:
        """The longest of `names` that comes next, if any does."""
        known = names if isinstance(names, (tuple, list, Mapping)) else list(names)
        if self.index == len(self._tokens) - 1 and (last := self._tokens[-1][0]) in known:
            self._meant.pop(self.index, None)
            self.index += 1
            return last
        return None if self.done else self.indexed(known, index_of(known, aliases), plural=plural)

    def indexed(
        self, known: Container[str], index: Mapping[str, str], *, plural: bool
    ) -> str | None:
        """As `maybe`, for names that are read so often that their `index_of` is kept."""
        ahead = [token[0] for token in self._tokens[self.index : self.index + _LONGEST_NAME]]
        for count in range(len(ahead), 0, -1):
            typed = " ".join(map(_unquoted, ahead[:count]))
            key = fold(typed)
            found = _lookup(index, key) if plural else index.get(key)
            if found is None and self.any_language and (count > 1 or not self._may_be_a_zone()):
                found = _translated(index, typed)
            if found is not None and fold(ahead[count - 1]):
                for place in range(self.index, self.index + count):
                    self._meant.pop(place, None)
                if self.any_language and (count > 1 or not _lookup({fold(found): found}, key)):
                    self._meant[self.index] = count, found
                self.index += count
                return typed if typed in known else found
        return None

    def compound(
        self, joint: str, proper: Callable[[str], str], heads: Iterable[str]
    ) -> str | None:
        """One of `heads` with more joined on, `Gun/Light Ammo/5`, if such a thing comes next.

        `proper` gives it in ids. If it raises however many words it is given, so does this.
        """
        ahead = [token[0] for token in self._tokens[self.index : self.index + _LONGEST_NAME]]
        first = next((n for n, word in enumerate(ahead) if joint in word), None)
        if first is None:
            return None
        if first:
            head = Words(" ".join(ahead).partition(joint)[0])
            head.any_language = self.any_language
            if not (head.maybe(heads) and head.done):
                return None
        faults = []
        for count in range(len(ahead), first, -1):
            typed = " ".join(ahead[:count])
            try:
                found = proper(typed)
            except Unreadable as error:
                faults.append(error.message)
                continue
            if self.any_language and fold(found) != fold(typed):
                self._meant[self.index] = count, found
            self.index += count
            return found
        last = max(n for n, word in enumerate(ahead[: first + 2]) if joint in word)
        raise self.error(faults[first - last - 1])

    def _may_be_a_zone(self) -> bool:
        """Whether a bare letter is next, with no point after it: `a`, or `à` with no accent."""
        after = self._tokens[self.index + 1 : self.index + 2]
        return bool(_LETTER.fullmatch(self.peek())) and not (after and "," in after[0][0])

    def phrase(
        self, phrases: Iterable[str], aliases: Mapping[str, str] | None = None
    ) -> str | None:
        """The longest of `phrases` whose words come next, each in any language."""
        start = self.index
        for phrase in sorted(phrases, key=len, reverse=True):
            parts = phrase.replace(",", " ").split()
            if parts and all(self.maybe([each], aliases) or self._spelt(each) for each in parts):
                return phrase
            self.index = start
        return None

    def _spelt(self, keyword: str) -> bool:
        """Step over `keyword` spelt otherwise, where no zone can stand: `a` for `à`, or `deux`."""
        word = self.peek() if self.any_language else ""
        found = len(word) == 1 and bool(keyword_of(word, [keyword]))
        if word and keyword.isdigit():
            found = str(lexicon().numbers.get(fold(word))) == keyword
        if found:
            self._meant[self.index] = 1, keyword
            self.index += 1
        return found

    def name(
        self, names: Iterable[str], what: Text, aliases: Mapping[str, str] | None = None
    ) -> str:
        """The longest of `names` that comes next. `what` says what they are: `zone`."""
        known = names if isinstance(names, Mapping) else list(names)
        start, found = self.index, self.past_small_words(lambda: self.maybe(known, aliases))
        if found is not None:
            return found
        if self.done:
            raise self.error(Joined([_missing(what), Suggestion("", known)]))
        error, self.index = self.error(unknown(self.peek(), known, what)), start
        self._meant.pop(start, None)
        raise error

    def sole(self, names: Iterable[str], what: Text) -> str:
        """For a name that went unsaid: the only one of `names`."""
        if len(found := list(names)) != 1:
            raise self.error(Joined([_missing(what), Suggestion("", found)]))
        return found[0]

    def past_small_words(self, read: Callable[[], str | None]) -> str | None:
        """What `read` finds next, or after words that only lead up to it: `dans la zone b`.

        If it finds nothing, the next word is the first that is none of those, or the last.
        """
        start = self.index
        while (found := read()) is None:
            is_small = self.any_language and fold(self.peek()) in lexicon().small_words
            if not is_small or self.index >= len(self._tokens) - 1:
                return None
            self.index += 1
            self._meant[start] = self.index - start, ""
        return found

    def new_name(self, what: Text, known: Iterable[str], *, expected: bool = False) -> str:
        """A name of the user's own, unless it may be a slip for one of `known`.

        It is `expected` where the rest of the line shows that something new is meant.
        """
        typed = _unquoted(self.peek())
        if typed and self.naming != "free":
            close = nearest(typed, known, cutoff=0.75)
            if close or (self.naming == "closed" and not expected):
                none = Msg("The game has no {what} {name!r}.", what=_thing(what), name=typed[:80])
                remedy = Msg("To add one, start the line with `new`.")
                raise self.error(Joined([none, Suggestion(typed, close), remedy]))
        return check_name(self.text(what), what)

    def maybe_number(self, low: int = 0, high: int = limits.NUMBER) -> int | None:
        """The whole number that comes next, if one does."""
        if _NUMBER.fullmatch(self.peek()):
            number = int(self.peek())
        elif self.any_language and fold(self.peek()) in lexicon().numbers:
            number = lexicon().numbers[fold(self.peek())]
            self._meant[self.index] = 1, str(number)
        else:
            return None
        if not low <= number <= high:
            raise self.error(
                Msg(
                    "{n} is out of range: give a number from {low} to {high:,}.",
                    n=number,
                    low=low,
                    high=high,
                )
            )
        self.index += 1
        return number

    def number(self, what: Text, low: int = 0, high: int = limits.NUMBER) -> int:
        """The whole number that comes next."""
        number = self.maybe_number(low, high)
        if number is not None:
            return number
        if self.done:
            raise self.error(Msg("The {what} must be a whole number.", what=_thing(what)))
        raise self.error(
            Msg(
                "The {what} must be a whole number, not {word!r}.",
                what=_thing(what),
                word=self.peek()[:80],
            )
        )

    def rest(self) -> str:
        """All that is left, as typed, or the text of one last quoted word."""
        last = self.index == len(self._tokens) - 1
        rest = self.line[self.column :].strip()
        self._meant = {first: meant for first, meant in self._meant.items() if first < self.index}
        self.index = len(self._tokens)
        return _unquoted(rest) if last else rest

    def end(self) -> None:
        """Refuse words that are left over."""
        if not self.done:
            raise self.error(Msg("Unexpected {word!r}.", word=self.peek()[:80]))


def _missing(what: Text) -> Text:
    return Msg("The {what} is missing.", what=_thing(what))


def _unquoted(word: str) -> str:
    if len(word) < 2 or word[0] != '"' or word[-1] != '"':
        return word
    import json

    try:
        return str(json.loads(word))
    except ValueError:
        return word[1:-1]


def keyword_of(word: str, keywords: Container[str]) -> str:
    """The one of some folded `keywords` that a word is, in any language; or nothing."""
    key = fold(word)
    return next((each for each in (key, *lexicon().means.get(key, ())) if each in keywords), "")
