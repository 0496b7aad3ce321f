"""Brings the catalogues up to date with the code: `python tools/extract_messages.py [DOMAIN...]`.

A message is a literal that is given to `Msg` or `Phrase`, or a text that is kept as data: a rule,
an option, a template of a sentence, a title in a pack, or a line of help.
"""

import ast
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import click
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from compile_locales import entries

from deadreckon.cli.main import deadreckon
from deadreckon.cli.terminal import help
from deadreckon.core import catalogue, placements, sentences
from deadreckon.core.content import read_doubt, record_types, records
from deadreckon.core.engine.collector import no_collection
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.files.packs import load_content
from deadreckon.core.games import SHIPPED
from deadreckon.core.ruleset import Ruleset
from deadreckon.replays.sql import schema
from deadreckon.service.page import words

ROOT = Path(__file__).resolve().parent.parent
LOCALES = ROOT / "locales"
_TOOLS = ("bugs", "campaign", "drawing", "reports", "sql", "testing")
_EDITIONS = {
    "zombicide.white_death": "white-death",
    "zombicide.eternal_empire": "eternal-empire",
    "zombicide.black_plague": "black-plague",
}
"""Rulesets with a catalogue of their own, for what they add to their game's and to those before."""
PROSE = ("title", "brief", "briefing", "text", "source", "notes")
"""The keys of a pack's records that players read."""


def domain_of(path: Path) -> str:
    """The catalogue that a source file's messages are in."""
    top, *rest = path.relative_to(ROOT).parts
    if top == "core" and rest[0] == "games" and rest[2:]:
        edition = ".".join(rest[1:3])
        return edition if edition in _EDITIONS else rest[1]
    if top == "replays" and rest[0] == "session":
        return "service"
    if top == "replays":
        return "tools" if rest[0] in _TOOLS else "replays"
    return "kernel" if top in ("core", "events") else top


def sources(domain: str) -> list[Path]:
    folders = ("events", "core", "replays", "service", "cli")
    files = (path for folder in folders for path in sorted((ROOT / folder).rglob("*.py")))
    return [path for path in files if domain_of(path) == domain]


def calls(path: Path) -> Iterator[tuple[str, ast.Call]]:
    """Each call in a file, with the name of what it calls."""
    with no_collection():  # On Python 3.11, a finalizer that formats a traceback breaks a parse.
        tree = ast.parse(path.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            yield getattr(node.func, "id", "") or getattr(node.func, "attr", ""), node


def literals(node: ast.expr) -> Iterator[str]:
    if isinstance(node, ast.IfExp):
        yield from (*literals(node.body), *literals(node.orelse))
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value


def _domain_of_ruleset(name: str) -> str:
    own = (domain for domain, ruleset in _EDITIONS.items() if ruleset == name)
    return next(own, get_ruleset(name).domain)


def rulesets(domain: str) -> list[Ruleset[Any]]:
    return [get_ruleset(name) for name in SHIPPED if _domain_of_ruleset(name) == domain]


def domains() -> list[str]:
    games = dict.fromkeys(map(_domain_of_ruleset, SHIPPED))
    return ["kernel", "replays", "tools", "cli", "service", *games]


def guides() -> list[str]:
    """The catalogues of the rules' titles and gists."""
    return sorted(f"{path.stem}.guide" for path in LOCALES.glob("en/rules/*.toml"))


def _of_guide(domain: str) -> list[str]:
    rulesets = entries(LOCALES / "en" / "rules" / f"{domain}.toml").values()
    rules = (each[rule] for rule in next(iter(rulesets)) for each in rulesets)
    return list(dict.fromkeys(e[key] for e in rules for key in ("title", "short") if key in e))


def messages(domain: str) -> list[str]:
    if domain.endswith(".guide"):
        return _of_guide(domain.removesuffix(".guide"))
    found = [
        text
        for path in sources(domain)
        for name, call in sorted(calls(path), key=lambda each: each[1].lineno)
        if name in ("Msg", "Phrase") and call.args
        for text in literals(call.args[0])
    ]
    found += _AS_DATA[domain]() if domain in _AS_DATA else ()
    found += [text for ruleset in rulesets(domain) for text in _of_ruleset(ruleset)]
    family = [domain.partition(".")[0], *_EDITIONS]
    before = family[: family.index(domain)] if domain in _EDITIONS else []
    shared = {"", *(text for each in before for text in messages(each))}
    return [text for text in dict.fromkeys(found) if text not in shared]


def _of_kernel() -> Iterator[str]:
    yield from _of_catalogue(catalogue.KERNEL)
    yield from sentences.KERNEL.all_templates()
    yield from (verb.help for verb in placements.KERNEL.by_name().values())


def _of_ruleset(ruleset: Ruleset[Any]) -> Iterator[str]:
    yield ruleset.title
    yield from _of_catalogue(ruleset.catalogue)
    yield from ruleset.sentences.all_templates()
    for verbs in (ruleset.placements, ruleset.facts):
        yield from (verb.help for verb in verbs.by_name().values())
    content = load_content(ruleset)
    for kind in record_types(type(content)):
        for record in records(content, kind).values():
            for value in (getattr(record, key, "") for key in PROSE):
                yield from [value] if isinstance(value, str) else value
            yield from (read_doubt(doubt)[1] for doubt in record.doubts)


def _of_catalogue(found: catalogue.Catalogue) -> Iterator[str]:
    for rule in found.rules.values():
        yield str(rule.statement)
        yield from {str(rule.source)} - {catalogue.OURS, "deadreckon"}
    for option in found.options.values():
        yield from map(str, (option.question, *option.readings.values()))


def _of_help(command: click.Command) -> Iterator[str]:
    yield from help.texts(command)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _of_help(command.get_command(context, name) or click.Command(name))


def _of_tables() -> Iterator[str]:
    for table in schema.TABLES.values():
        yield from map(str, (table.meaning, *(column.meaning for column in table.columns)))


_AS_DATA: dict[str, Callable[[], Iterable[str]]] = {
    "cli": lambda: _of_help(deadreckon),
    "service": words.templates,
    "tools": _of_tables,
    "kernel": _of_kernel,
}


def read(path: Path) -> Catalog:
    if not path.exists():
        return Catalog()
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(language: str, domain: str, given: dict[str, str] | None = None) -> list[str]:
    """Write a catalogue anew with the translations that it had, and list what it still lacks."""
    path = LOCALES / language / f"{domain}.po"
    before = read(path)
    known = {message.id: message.string for message in before if not message.fuzzy} | (given or {})
    catalog = Catalog(locale=language, project="deadreckon", fuzzy=False, header_comment="")
    for text in messages(domain):
        catalog.add(text, known.get(text) or "").flags.clear()
    header = (
        'msgid ""\nmsgstr ""\n"Project-Id-Version: deadreckon\\n"\n'
        f'"Language: {language}\\n"\n"MIME-Version: 1.0\\n"\n'
        '"Content-Type: text/plain; charset=UTF-8\\n"\n"Content-Transfer-Encoding: 8bit\\n"\n\n'
    )
    with path.open("wb") as file:
        file.write(header.encode())
        write_po(file, catalog, width=0, omit_header=True, no_location=True)
    return [str(message.id) for message in catalog if message.id and not message.string]


def languages() -> list[str]:
    return sorted(path.parent.name for path in LOCALES.glob("*/language.toml"))


if __name__ == "__main__":
    for language in languages():
        for domain in sys.argv[1:] or [*domains(), *guides()]:
            print(f"{language}/{domain}.po lacks {len(update(language, domain))} translations")
