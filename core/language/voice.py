"""The voice of one language, which knows what things are called in one game."""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from typing import Any, Protocol

from msgspec.structs import astuple, replace

from deadreckon.core.language import catalogues
from deadreckon.core.language.catalogues import COMMON, PSEUDO, SOURCE
from deadreckon.core.language.folding import fold
from deadreckon.core.language.pseudo import Greek
from deadreckon.events.message import Count, Name
from deadreckon.events.voice import Grammar, Noun, Voice

_SMALL_WORDS = frozenset(("a", "an", "and", "at", "for", "in", "of", "on", "the", "to", "with"))
_ID = re.compile(r"[^\W\dA-Z_]{2,}(?:[-_][^\W_]+)*")
_NUMBERED = re.compile(r"(\S+)-(\d+)")
_COUNTED = re.compile(r"([0-9]{1,9}) (.+?)s?")
"""An id such as `2 blue cubes`, which a log may hold."""
_NUMBERS = ("n", "m")
_DECIMAL = r'\d+\.\d+"?'
_SPEAKER = re.compile(r'([^:"=]{1,80}): ')
_DEFINED = re.compile(r"(define [a-z_-]+)( .+)")
"""The name that a definition gives stays as it is."""
# A quoted text, and the keys and values of a definition, are never translated.
# Nor is the id of a rule or an option, which has dots.
_WORD = r'"(?:[^"\\]|\\.)*"|\{.*|(?![A-Z]+ = )[\w.-]+ = .*|(?:\b\d+-)?[^\W\d]\w*(?:[-.]\w+)*'


class Game(Protocol):
    """A ruleset, as far as its words go."""

    @property
    def id(self) -> str: ...

    @property
    def domain(self) -> str: ...


class Speaker(Voice):
    """`content` is the game's, or gives it when a name is first needed.

    `missing` gathers the ids that the language has no word for.
    """

    def __init__(self, language: str, ruleset: Game | None = None, content: Any = None) -> None:
        self.language = self._spoken = language
        self.grammar = catalogues.grammar(language)
        self.missing: set[str] = set()
        self._ruleset = ruleset.id if ruleset else ""
        self._domains = (ruleset.domain, COMMON) if ruleset and ruleset.domain else (COMMON,)
        self._content = content
        self._nouns: dict[tuple[str, str], Noun] = {}

    def translated(self, template: str) -> str:
        return catalogues.sentences(self._spoken, self._domains)(template)

    def choice(self, number: float) -> int:
        return (
            super().choice(number)
            if self._spoken == SOURCE
            else _counter(self.grammar.counts)(int(number))
        )

    def named(self, name: str, kind: str = "") -> Noun:
        if (name, kind) not in self._nouns:
            self._nouns[name, kind] = self._known(name, kind) or self._unknown(name)
        return self._nouns[name, kind]

    def proper(self, text: str) -> Noun:
        entry = self._entry(self._spoken, text) if text[:1].isupper() else ""
        noun = _noun(entry, self.grammar) if entry else None
        return noun if noun and noun.text == text else Noun(text)

    def typed(self, line: str) -> str:
        if defined := _DEFINED.fullmatch(line):
            return self.typed(defined[1]) + defined[2]
        speaker = _SPEAKER.match(line)
        rest = line[speaker.end() :] if speaker else line
        said = self._parts.sub(
            lambda word: self._word(word[0], is_first=rest[: word.start()][-1:] in "="), rest
        )
        return f"{self._word(speaker[1])}{self.grammar.colon}{said}" if speaker else said

    def _word(self, word: str, *, is_first: bool = False, kind: str = "argument") -> str:
        """A verb comes first, as a reading does after `=`.

        Elsewhere a name goes before a keyword that is spelt the same.
        """
        if word.isupper() and len(word) > 1 and self._spoken != SOURCE:
            return self._word(word.lower(), kind="").upper()
        keyword = next(
            filter(None, (each.typed.get(word) for each in self._words(self._spoken))), ""
        )
        noun = None if is_first and (keyword or self._spoken == SOURCE) else self._known(word, kind)
        if noun or keyword:
            return noun.text if noun else keyword.partition("|")[0]
        self._miss(word)
        return word

    def _known(self, name: str, kind: str) -> Noun | None:
        """A pack's own name goes before ours, unless it is just one of our spellings."""
        if kind == "attribute":  # It is no record, though it may share an id with one.
            entry = self._entry(self._spoken, name, kind, "value")
            if entry:
                return _noun(entry, self.grammar)
            return self._built(name, kind) or self._known(name, "value")
        record, entry = self._records.get(name), self._entry(self._spoken, name, kind)
        own = getattr(record, {SOURCE: "english", "fr": "french"}.get(self._spoken, ""), "")
        if own and fold(own) not in _spellings(entry, self.grammar):
            return _noun(own, self.grammar)
        if entry:
            return _noun(entry, self.grammar)
        if record is not None:
            is_code = not record.english and (_NUMBERED.fullmatch(name) or not _ID.fullmatch(name))
            return (is_code and self._built(name, kind)) or self._in_english(name, record)
        if (found := _NUMBERED.fullmatch(name)) and (one := self._known(found[1], kind)):
            proper = (
                k for k, each in self.grammar.kinds.items() if _is_like(each, self.kind_of(one))
            )
            return Noun(f"{one.text} {found[2]}", next(proper, ""))
        if (found := _COUNTED.fullmatch(name)) and self._entry(self._spoken, found[2], kind):
            return replace(Count(int(found[1]), Name(found[2], kind)).noun(self), kind="")
        return self._built(name, kind)

    def _built(self, name: str, kind: str) -> Noun | None:
        """An id that is made of others, by an entry such as `"loot{n}" = "un Butin {n}"`.

        `{it}` is an id that has a name, `{n}` and `{m}` are numbers, and any other part is any id.
        """
        for fixed, pattern, entry in _patterns(self._spoken, self._domains, kind):
            found = fixed in name and _matcher(pattern).fullmatch(name)
            if found and ("it" not in found.groupdict() or self._known(found["it"], "")):
                parts = {k: _part(k, part, kind) for k, part in found.groupdict().items()}
                return _noun(self.filled(entry, parts), self.grammar)
        return None

    def _in_english(self, name: str, record: Any) -> Noun:
        self._miss(name)
        if title := getattr(record, "title", ""):
            return Noun(self.translated(title))
        if entry := record.english or self._entry(SOURCE, name):
            noun = _noun(entry, catalogues.grammar(SOURCE))
        elif name[:1].islower() and _ID.fullmatch(name):
            words = enumerate(re.split("[-_]", name))
            noun = Noun(
                " ".join(w if n and w in _SMALL_WORDS else w.capitalize() for n, w in words), "a"
            )
        else:
            noun = Noun(name)
        return noun if self.grammar is catalogues.grammar(SOURCE) else Noun(noun.text)

    def _unknown(self, name: str) -> Noun:
        if name.isalnum() and name[-1] in "0123456789":  # Such as each of a board's zones.
            return super().named(name)
        if re.fullmatch(_DECIMAL, name):
            return Noun(name.translate(str.maketrans(self.grammar.separators)))
        if re.search(r"[ /:=\[]", name) and re.search(r"[^a-zA-Z ]", name):  # It is made of ids.
            return Noun(re.sub(_WORD, lambda word: self._word(word[0]), name))
        self._miss(name)
        noun = super().named(name)
        return replace(noun, text=re.sub("[-_]", " ", name)) if _ID.fullmatch(name) else noun

    def _miss(self, name: str) -> None:
        if re.fullmatch(r"[a-z][a-z_ -]+[a-z]", name):
            self.missing.add(name)

    def _entry(self, language: str, name: str, *kinds: str) -> str:
        tables = _tables(language, self._domains, self._ruleset, kinds)
        return next((entry for table in tables if (entry := table.get(name))), "")

    def _words(self, language: str) -> Iterator[catalogues.Vocabulary]:
        return (catalogues.vocabulary(language, domain) for domain in self._domains)

    @cached_property
    def _parts(self) -> re.Pattern[str]:
        """What is translated at a time: a word, or a keyword of several, such as `pick up`."""
        phrases = {key for each in self._words(self._spoken) for key in each.typed if " " in key}
        whole = (rf"\b{re.escape(key)}(?![\w-])" for key in sorted(phrases, key=len, reverse=True))
        return re.compile("|".join([*whole, _WORD]))

    @cached_property
    def _records(self) -> dict[str, Any]:
        """Those that stand for a thing, and so have a name of their own."""
        content = self._content() if callable(self._content) else self._content
        kinds = astuple(content)[::-1] if content is not None else ()
        return {name: record for named in kinds for name, record in named.items()}


class _Pseudo(Greek, Speaker):
    pass


def voice_of(language: str, ruleset: Game | None = None, content: Any = None) -> Speaker:
    voice = (
        _Pseudo(SOURCE, ruleset, content)
        if language == PSEUDO
        else Speaker(language, ruleset, content)
    )
    voice.language = language
    return voice


@lru_cache(maxsize=256)
def _tables(
    language: str, domains: tuple[str, ...], ruleset: str, kinds: tuple[str, ...]
) -> list[dict[str, str]]:
    """Where a name is looked for: a kind's tables, then a ruleset's, then the general ones."""
    own = (table for kind in kinds if kind for table in (f"{ruleset}.{kind}", kind))
    words = [catalogues.vocabulary(language, domain).names for domain in domains]
    return [names[table] for table in (*own, ruleset, "") for names in words if table in names]


@lru_cache(maxsize=256)
def _patterns(language: str, domains: tuple[str, ...], kind: str) -> list[tuple[str, str, str]]:
    """Each pattern with its entry, after its longest fixed part: few names have even that."""
    found = []
    for words in (catalogues.vocabulary(language, domain) for domain in domains):
        own = words.names.get(kind, {}) if kind else {}
        for pattern, entry in (*own.items(), *words.patterns.items()):
            if "{" in pattern:
                fixed = (part.rpartition("}")[2] for part in pattern.split("{"))
                found.append((max(fixed, key=len), pattern, entry))
    return found


@cache
def _matcher(pattern: str) -> re.Pattern[str]:
    def part(found: re.Match[str]) -> str:
        return f"(?P<{found[1]}>{'[0-9]{1,9}' if found[1] in _NUMBERS else '.+?'})"

    return re.compile(re.sub(r"\\{(\w+)\\}", part, re.escape(pattern)))


def _part(key: str, text: str, kind: str) -> int | Name:
    return int(text) if key in _NUMBERS else Name(text, "" if key == "it" else kind)


def _noun(entry: str, grammar: Grammar) -> Noun:
    """From `[KIND ]SINGULAR[|PLURAL[|OTHER SPELLINGS]]`, as in `une Épée|Épées`."""
    singular, plural, *_ = f"{entry}|".split("|")
    kinds = (kind for kind in grammar.kinds if kind and singular.startswith(f"{kind} "))
    kind = max(kinds, key=len, default="")
    return Noun(singular.removeprefix(kind).strip(), kind, plural)


def _spellings(entry: str, grammar: Grammar) -> set[str]:
    return set(map(fold, [_noun(entry, grammar).text, *entry.split("|")]))


def _is_like(kind: Any, other: Any) -> bool:
    """Whether a kind is that of proper names with the other's gender."""
    return kind.gender == other.gender and "the" not in kind.forms


@cache
def _counter(expression: str) -> Callable[[int], int]:
    from gettext import c2py

    return c2py(expression)
