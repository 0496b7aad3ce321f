"""A `Voice` turns messages into text. This one speaks plain English, and shows ids as they are.

A template names its arguments in braces, and may ask for a form after a colon:

    {n:# wound|# wounds}      by the number of a count, a list or a name; # is the number
    {who:gender:mort|morte}   by gender; two more choices are for the plural
    {card:the}  {card:The}    with an article: the, a, of, to, any, and plural or the-plural
    {card:cap}                bare, with a capital
    {word!r}                  in the language's quotes, exactly as it was typed
    {n:,}  {p:.1%}            a number, with the language's separators
"""

import re
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from functools import lru_cache
from numbers import Number
from operator import is_not
from string import Formatter
from typing import Any, TypeVar

from msgspec import Struct, field
from msgspec.structs import astuple, replace

from deadreckon.events.event import Value

T = TypeVar("T")

_PLAIN = frozenset((str, int, bool, float, type(None)))
_CODE = re.compile(r"[a-z]{1,2}\d*")
"""Such as a zone's name, which takes no capital."""
_CODE_FIRST = r"[a-z]{1,2}\d*$|(?:[a-z]{1,2}\d+|[b-x])[ :,\xa0]|a\xa0?:|a (?:and|et|is|has|holds) "
_CHOICE = re.compile(r"\|(?![^{]*\})")


class Message:
    """What is to be said, apart from any language. No logic reads its text.

    It is no `ABC`, for which `isinstance` is slower.
    """

    __slots__: tuple[str, ...] = ()

    @abstractmethod
    def noun(self, voice: "Voice") -> "Noun":
        """It in a voice's words, with what the sentence round it must agree with."""

    def in_form(self, voice: "Voice", form: str) -> str:
        return voice.inflected(self.noun(voice), form)

    def parts(self) -> tuple[object, ...]:
        """All that it is made of."""
        return tuple([getattr(self, name) for name in self.__slots__])

    def __str__(self) -> str:
        return Voice.plain(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.parts()!r}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.parts() == other.parts()

    def __hash__(self) -> int:
        return hash(repr(self))


class Noun(Struct, frozen=True):
    """Words, and their `kind` in the language's grammar. With no kind, they take no article."""

    text: str
    kind: str = ""
    plural: str = ""
    number: float = 1


class Kind(Struct, frozen=True, forbid_unknown_fields=True):
    """A class of nouns. Each of `forms` is a pattern, then one for before a vowel."""

    gender: int = 0
    is_plural: bool = False
    forms: dict[str, tuple[str, ...]] = field(default_factory=dict)


class Grammar(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a language does to words and numbers. `locales/fr/language.toml` explains each part."""

    name: str
    kinds: dict[str, Kind]
    many: Kind
    vowel: str
    plurals: tuple[tuple[str, str], ...]
    counts: str
    quotes: str
    colon: str
    separators: dict[str, str] = field(default_factory=dict)
    lists: dict[str, str]
    articles: tuple[str, ...] = ()
    small_words: tuple[str, ...] = ()
    numbers: dict[str, int] = field(default_factory=dict)
    spacing: tuple[tuple[str, str], ...] = ()
    homonyms: tuple[str, ...] = ()


_ARTICLES = {"the": ("the {}",), "a": ("a {}", "an {}"), "of": ("of the {}",), "to": ("to the {}",)}
ENGLISH = Grammar(
    name="English",
    kinds={"": Kind(forms={"of": ("of {}",), "to": ("to {}",)}), "a": Kind(forms=_ARTICLES)},
    many=Kind(forms=_ARTICLES | {"a": ("{}",)}),
    vowel="[aeiou]",
    plurals=(
        ("(?<=[^aeiou])y$", "ies"),
        ("(?<=[^s])(?<=[sxh])(?<![^cs]h)$", "es"),
        ("(?<!s)$", "s"),
    ),
    counts="n != 1",
    quotes="'{}'",
    colon=": ",
    lists={"and": "{} and {}", "or": "{} or {}"},
)


class Voice:
    """`core.language.voice` has the one that knows languages, and the names in a game."""

    plain: "Voice"
    """What `str` speaks with."""

    language = "en"
    grammar = ENGLISH

    def __call__(self, text: object) -> str:
        """A message as text. A plain string is one that has no translation."""
        return text if type(text) is str else self.say(text, "")

    def all(self, value: T) -> T:
        """A result, with each message in it as text."""
        found: Any = value
        kind = type(found)
        if kind is tuple or kind is list:
            each = found and [item if type(item) in _PLAIN else self.all(item) for item in found]
            found = kind(each) if each and any(map(is_not, each, found)) else found
        elif isinstance(found, Message):
            found = self(found)
        elif kind is dict:
            found = {self.all(key): self.all(item) for key, item in found.items()}
        elif isinstance(found, Struct) and not isinstance(found, Value):
            said = {}
            for index, item in enumerate(astuple(found)):
                if type(item) not in _PLAIN and (text := self.all(item)) is not item:
                    said[found.__struct_fields__[index]] = text
            found = replace(found, **said) if said else found
        spoken: T = found
        return spoken

    def translated(self, template: str) -> str:
        return template

    def named(self, name: str, kind: str = "") -> Noun:
        """What the thing with an id is called."""
        return Noun(name, "a" if name[:1].islower() and not _CODE.fullmatch(name) else "")

    def proper(self, text: str) -> Noun:
        """A name that users gave, or any other text that stays as it is."""
        return Noun(text)

    def typed(self, line: str) -> str:
        """A move or placement as a player would type it."""
        return line

    def choice(self, number: float) -> int:
        """Which of a template's choices goes with a number."""
        return int(number != 1)

    def filled(self, template: str, arguments: Mapping[str, object]) -> str:
        said = []
        for literal, name, form, conversion in _parsed(template):
            said.append(literal)
            if name is not None:
                value = arguments[name]
                if conversion:
                    said.append(self.grammar.quotes.format(self._escaped(value)))
                elif "|" in (form or ""):
                    said.append(self.filled(self._chosen(value, form or "", name), arguments))
                else:
                    text = self.say(value, form or "")
                    is_homonym = text in self.grammar.homonyms
                    said.append(self.grammar.quotes.format(text) if is_homonym else text)
        return "".join(said)

    def say(self, value: object, form: str) -> str:
        if not form and type(value) in (str, int):
            return str(value)
        value = getattr(value, "message", value)  # That of an error.
        if isinstance(value, Message):
            return value.in_form(self, form)
        if isinstance(value, Number):
            text = format(value, form)
            return text.translate(str.maketrans(self.grammar.separators))
        return self.inflected(self.proper(str(value)), form) if form else str(value)

    def inflected(self, noun: Noun, form: str) -> str:
        if not form:
            return noun.text
        article, kind = form.lower(), self.kind_of(noun)
        text = noun.text
        if article.endswith("plural"):
            text, article, kind = self.plural(noun), article[:-7], self.grammar.many
        patterns = kind.forms.get(article, ("{}",))
        text = patterns[-bool(re.match(self.grammar.vowel, text, re.IGNORECASE))].format(text)
        is_capital = (form == "cap" or form[0].isupper()) and not re.match(_CODE_FIRST, text)
        return text[:1].upper() + text[1:] if is_capital else text

    def plural(self, noun: Noun) -> str:
        if noun.plural or not noun.kind or self.kind_of(noun).is_plural:
            return noun.plural or noun.text
        rules = (rule for rule in self.grammar.plurals if re.search(rule[0], noun.text))
        rule = next(rules, None)
        return re.sub(*rule, noun.text, count=1) if rule else noun.text

    def listed(self, texts: Iterable[str], last: str) -> str:
        *others, final = [*texts] or [""]
        if not (others and last):
            return ", ".join([*others, final])
        return self.grammar.lists[last].format(", ".join(others), final)

    def kind_of(self, noun: Noun) -> Kind:
        return self.grammar.kinds.get(noun.kind) or self.grammar.kinds[""]

    def noun_of(self, value: object) -> Noun:
        return value.noun(self) if isinstance(value, Message) else self.proper(self(value))

    def _chosen(self, value: Any, form: str, name: str) -> str:
        choices = _CHOICE.split(form.removeprefix("gender:"))
        if isinstance(value, Number):
            index = self.choice(abs(float(str(value))))
        else:
            noun = self.noun_of(value)
            kind = self.kind_of(noun)
            index = max(kind.is_plural, self.choice(noun.number))
            if form.startswith("gender:"):
                index = kind.gender + (index * len(choices) // 2 if choices[2:] else 0)
        number = f"{{{name}:,}}" if type(value) is int else f"{{{name}}}"
        return choices[min(index, len(choices) - 1)].replace("#", number)

    def _escaped(self, value: object) -> str:
        text = self(value)
        return text if text.isprintable() else repr(text)[1:-1]


@lru_cache(maxsize=4096)
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


Voice.plain = Voice()
