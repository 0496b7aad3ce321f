"""Compiles `locales/` into what the package reads: `python tools/compile_locales.py`.

Every build runs it, so it imports nothing of deadreckon.
"""

import io
import json
import os
import re
import runpy
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).resolve().parent.parent
LOCALES = ROOT / "locales"
COMPILED = ROOT / "core" / "language" / "compiled"
COMMON = ("kernel", "replays", "tools", "cli", "service")
"""The catalogues that are no game's. They are compiled into one."""

fold: Callable[[str], str] = runpy.run_path(str(ROOT / "core/language/folding.py"))["fold"]


def compiled() -> Iterator[tuple[str, bytes]]:
    """Each file's name and bytes."""
    means: dict[str, dict[str, None]] = {}
    articles: list[str] = []
    small_words: list[str] = []
    numbers: dict[str, int] = {}
    patterns: list[tuple[str, str]] = []
    for folder in sorted(path for path in LOCALES.iterdir() if path.is_dir()):
        grammar: dict[str, Any] = {"kinds": ["a"]}
        if folder.name != "en":
            grammar = _toml(folder / "language.toml")
            yield f"{folder.name}/grammar.json", _json(grammar)
        articles += grammar.get("articles", [])
        small_words += map(fold, grammar.get("small_words", []))
        numbers |= {fold(word): number for word, number in grammar.get("numbers", {}).items()}
        for domain, catalog in _sentences(folder, grammar).items():
            write_mo(data := io.BytesIO(), catalog)
            yield f"{folder.name}/{domain}.mo", data.getvalue()
        yield from _guide(folder)
        for domain, words in _words(folder).items():
            yield f"{folder.name}/{domain}.json", _json(words)
            patterns += _patterns(words, grammar)
            for spelling, name in _spellings(words, grammar):
                if spelling and fold(spelling) != fold(name):
                    means.setdefault(fold(spelling), {})[fold(name)] = None
    ids = {spelling: list(names) for spelling, names in means.items()}
    spoken = {"articles": articles, "small_words": small_words, "numbers": numbers}
    yield "lexicon.json", _json({"means": ids, "patterns": patterns} | spoken)


def _domain(path: Path) -> str:
    """An edition's file, such as `zombicide.white_death.po`, is compiled into its game's."""
    domain = path.stem.partition(".")[0]
    return "deadreckon" if domain in COMMON else domain


def entries(path: Path) -> dict[str, dict[str, dict[str, Any]]]:
    """A file of `rules/` or `claims/` by ruleset, with an edition's table laid over the entry."""
    rules = _toml(path)
    rulesets = rules.pop("rulesets", [""])
    return {
        ruleset: {
            rule: {k: v for k, v in entry.items() if k not in rulesets} | entry.get(ruleset, {})
            for rule, entry in rules.items()
            if ruleset in entry.get("only", rulesets)
        }
        for ruleset in rulesets
    }


def _guide(folder: Path) -> Iterator[tuple[str, bytes]]:
    """What leads from a question to a rule. A ruling loads the titles and gists alone."""
    if (folder / "glossary.toml").exists():
        yield f"{folder.name}/glossary.json", _json(_toml(folder / "glossary.toml"))
    for path in sorted([*folder.glob("rules/*.toml"), *folder.glob("claims/*.toml")]):
        found = entries(path)
        yield f"{folder.name}/{_domain(path)}.{path.parent.name}.json", _json(found)
        if (folder.name, path.parent.name) == ("en", "rules"):
            briefs = {
                ruleset: {k: (v["title"], v["short"]) for k, v in rules.items() if "short" in v}
                for ruleset, rules in found.items()
            }
            yield f"en/{_domain(path)}.briefs.json", _json(briefs)


def _sentences(folder: Path, grammar: dict[str, Any]) -> dict[str, Catalog]:
    found: dict[str, Catalog] = {}
    for path in sorted(folder.glob("*.po"), key=lambda path: (".guide" in path.suffixes, path)):
        merged = found.setdefault(_domain(path), Catalog(charset="utf-8"))
        with path.open("rb") as file:
            for message in read_po(file, abort_invalid=True):
                if message.id and isinstance(message.string, str) and not message.fuzzy:
                    merged.add(message.id, _spaced(message.string, grammar))
    return found


def _spaced(text: str, grammar: dict[str, Any]) -> str:
    parts = text.split("`")
    for pattern, replacement in grammar.get("spacing", ()):
        parts[::2] = [re.sub(pattern, replacement, part) for part in parts[::2]]
    return "`".join(parts)


def _words(folder: Path) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for path in sorted(folder.glob("words/*.toml")):
        words, merged = _toml(path), found.setdefault(_domain(path), {"names": {}, "typed": {}})
        merged.setdefault("patterns", {}).update(words.get("patterns", {}))
        tables = {"": words.get("names", {})} | words.get("kinds", {}) | words.get("rulesets", {})
        for table, names in tables.items():
            merged["names"].setdefault(table, {}).update(names)
        for key, entry in words.get("typed", {}).items():
            merged["typed"][key] = "|".join(filter(None, (merged["typed"].get(key), entry)))
    return found


def _spellings(words: dict[str, Any], grammar: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each way to type a word, and its id. A verb goes before a name that is spelt the same."""
    for name, entry in words["typed"].items():
        yield from ((spelling, name) for spelling in entry.split("|"))
    kinds = _kinds(grammar)
    for table in words["names"].values():
        for name, entry in table.items():
            spellings = re.sub(f"^(?:{kinds}) ", "", entry).split("|")
            rules = (
                rule for rule in grammar.get("plurals", ()) if re.search(rule[0], spellings[0])
            )
            plural = next((re.sub(old, new, spellings[0], count=1) for old, new in rules), "")
            yield from ((spelling, name) for spelling in (*spellings, plural))


def _patterns(words: dict[str, Any], grammar: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """How each id that has one part is typed."""
    for name, entry in words["patterns"].items():
        spelling = re.sub(f"^(?:{_kinds(grammar)}) ", "", entry)
        parts = re.findall(r"\{\w+\}", name)
        if len(parts) == 1 and parts[0] in spelling:
            yield fold(spelling.replace(parts[0], "{it}")), fold(name.replace(parts[0], "{it}"))


def _kinds(grammar: dict[str, Any]) -> str:
    return "|".join(map(re.escape, sorted(filter(None, grammar["kinds"]), key=len, reverse=True)))


def _toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def main() -> None:
    """Each file is replaced whole, since a running process may be about to read it."""
    files = {COMPILED / name: data for name, data in compiled()}
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        aside = path.with_name(f".{os.getpid()}.part")
        aside.write_bytes(data)
        aside.replace(path)
    for path in (*COMPILED.glob("*/*.mo"), *COMPILED.glob("*/*.json")):
        if path not in files:
            path.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
