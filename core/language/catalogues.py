"""What the build made of `locales/`: each language's sentences and words."""

import os
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from pathlib import Path

import msgspec
from msgspec import Struct, field

from deadreckon.events.errors import BadInput
from deadreckon.events.message import Listed, Msg
from deadreckon.events.voice import ENGLISH, Grammar

COMPILED = Path(__file__).with_name("compiled")
COMMON = "deadreckon"
"""The domain of all that is no game's own."""
SOURCE = "en"
PSEUDO = "pseudo"


class Vocabulary(Struct, frozen=True):
    """One domain's words by id. `names` has a general table, and one for a ruleset or a kind."""

    names: dict[str, dict[str, str]] = field(default_factory=dict)
    typed: dict[str, str] = field(default_factory=dict)
    patterns: dict[str, str] = field(default_factory=dict)


class Lexicon(Struct, frozen=True, dict=True):
    """What may be typed in any language. Each spelling `means` some ids, all folded."""

    means: dict[str, tuple[str, ...]] = field(default_factory=dict)
    articles: tuple[str, ...] = ()
    small_words: frozenset[str] = frozenset()
    numbers: dict[str, int] = field(default_factory=dict)
    patterns: tuple[tuple[str, str], ...] = ()
    """Each a spelling and the id that it means, with `{it}` for any name."""

    @cached_property
    def _frames(self) -> list[tuple[tuple[str, str, str], str]]:
        return [(spelling.partition("{it}"), pattern) for spelling, pattern in self.patterns]

    def meanings(self, key: str, depth: int = 2) -> Iterator[str]:
        """The ids that a folded spelling may be. Patterns nest `depth` deep."""
        yield key
        yield from self.means.get(key, ())
        stem, _, number = key.rpartition("-")
        if number.isdigit():
            yield from (f"{each}-{number}" for each in self.means.get(stem, ()))
        for (before, _, after), pattern in self._frames if depth else ():
            if key.startswith(before) and key.endswith(after):
                inner = key[len(before) : len(key) - len(after)]
                yield from (pattern.format(it=each) for each in self.meanings(inner, depth - 1))


@cache
def languages() -> list[str]:
    folders = COMPILED.iterdir() if COMPILED.is_dir() else ()
    return sorted({SOURCE, *(each.name for each in folders if (each / "grammar.json").exists())})


def language_of(tag: str) -> str | None:
    """The language of a tag such as `fr-CA` or `fr_FR.UTF-8`, if we have it."""
    code = tag.strip().lower().replace("_", "-").partition(".")[0].partition("-")[0]
    return code if code in (SOURCE, PSEUDO) or code in languages() else None


def check_language(tag: str) -> str:
    if found := language_of(tag):
        return found
    known = Listed(languages(), "or")
    raise BadInput(Msg("There is no language {tag!r}. Choose {known}.", tag=tag[:80], known=known))


def local_language() -> str:
    """That of `DEADRECKON_LANG`, else of the locale, else English."""
    if named := os.environ.get("DEADRECKON_LANG", "").strip():
        return check_language(named)
    tags = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    tag = next(filter(None, tags), None) or _windows_locale()
    preferred = os.environ.get("LANGUAGE", "").split(":") if tag not in ("", "C", "POSIX") else []
    return next(filter(None, map(language_of, [*preferred, tag])), SOURCE)


def _windows_locale() -> str:
    if os.name != "nt":
        return ""
    import ctypes
    import locale

    system = getattr(ctypes, "windll").kernel32  # noqa: B009 - it is there only on Windows
    return locale.windows_locale.get(system.GetUserDefaultUILanguage(), "")


@cache
def grammar(language: str) -> Grammar:
    if language in (SOURCE, PSEUDO):
        return ENGLISH
    return msgspec.json.decode((COMPILED / language / "grammar.json").read_bytes(), type=Grammar)


@cache
def vocabulary(language: str, domain: str) -> Vocabulary:
    path = COMPILED / language / f"{domain}.json"
    return (
        msgspec.json.decode(path.read_bytes(), type=Vocabulary) if path.exists() else Vocabulary()
    )


@cache
def sentences(language: str, domains: tuple[str, ...]) -> Callable[[str], str]:
    """What translates a template, by the first of `domains` that has it."""
    if language == SOURCE:
        return str
    import gettext

    found = gettext.NullTranslations()
    for path in (COMPILED / language / f"{domain}.mo" for domain in domains):
        if path.exists():
            with path.open("rb") as file:
                found.add_fallback(gettext.GNUTranslations(file))
    return found.gettext


@cache
def lexicon() -> Lexicon:
    path = COMPILED / "lexicon.json"
    return msgspec.json.decode(path.read_bytes(), type=Lexicon) if path.exists() else Lexicon()
