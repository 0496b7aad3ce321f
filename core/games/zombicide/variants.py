"""An edition that is registered under an id of its own, and so has its own packs and rules."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, field
from msgspec.structs import replace

from deadreckon.core.catalogue import OURS, Catalogue, Provenance, Rule
from deadreckon.core.content import Part
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.games.zombicide.catalogue.sources import CORE
from deadreckon.core.games.zombicide.content import PACKS, Box
from deadreckon.core.games.zombicide.policies import edition_of, with_edition
from deadreckon.core.games.zombicide.rules.edition import Edition
from deadreckon.core.games.zombicide.ruleset import Zombicide
from deadreckon.core.words import find
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Msg


class _Rule(Part, frozen=True, kw_only=True):
    """It takes the place of the base's rules that it `replaces`, and has their open options."""

    replaces: tuple[str, ...]
    statement: str = ""
    provenance: Provenance = "house"
    source: str = OURS
    french: str = ""


class _Registered(Box, frozen=True, kw_only=True):
    """A rule with no statement is one that all editions share. `drops` begin the ids of the
    base's rules that go with the modules left out, and `settles` names options that go too.
    """

    packs: tuple[str, ...]
    drops: tuple[str, ...] = ()
    settles: tuple[str, ...] = ()
    rules: dict[str, _Rule] = field(default_factory=dict)


class _File(Part, frozen=True, kw_only=True):
    editions: Annotated[dict[str, _Registered], Meta(min_length=1, max_length=1)]


def variant(path: Path) -> Zombicide:
    """The ruleset of an `[editions.ID]` table. Its packs lie beside it, or are shipped ones."""
    try:
        file = msgspec.convert(tomllib.loads(path.read_text("utf-8")), _File)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise BadInput(Msg("{path} is no edition: {error}.", path=path, error=error)) from None
    ((own_id, chosen),) = file.editions.items()
    base = get_ruleset(chosen.base)
    if not isinstance(base, Zombicide):
        raise BadInput(Msg("{base} is no edition of Zombicide.", base=base.id))
    renamed = {
        find(old, base.catalogue.rules, "rule"): new
        for new, rule in chosen.rules.items()
        for old in rule.replaces
    }
    edition = _edition(base.state_type.edition, chosen, renamed)
    beside = (path.with_name(name) for name in chosen.packs)
    attributes = {
        "id": own_id,
        "title": chosen.title or own_id,
        "showcase": False,
        "state_type": with_edition(base.state_type, edition),
        "content_type": _content_type(base, edition),
        "packs": tuple(each if each.exists() else PACKS / each.name for each in beside),
        "earlier_packs": (),
        "catalogue": _catalogue(base.catalogue, chosen, renamed),
    }
    ruleset: Zombicide = type(type(base).__name__, (type(base),), attributes)()
    return ruleset


def _edition(base: Edition, chosen: _Registered, renamed: Mapping[str, str]) -> Edition:
    edition = edition_of(base, chosen)
    cited = {key: getattr(edition, key) for key in edition.__struct_fields__ if "_rule" in key}
    return replace(
        edition, **{key: renamed[rule] for key, rule in cited.items() if rule in renamed}
    )


def _content_type(base: Zombicide, edition: Edition) -> type:
    """The keys of the modules that are left out fall idle."""
    kind, kept = base.content_type, {module.name for module in edition.modules}
    gone = (module for module in base.state_type.edition.modules if module.name not in kept)
    idle = (*kind.IDLE, *(key for module in gone for key in module.keys))
    return msgspec.defstruct(kind.__name__, (), bases=(kind,), namespace={"IDLE": idle})


def _catalogue(base: Catalogue, chosen: _Registered, renamed: Mapping[str, str]) -> Catalogue:
    gone = {rule for rule in base.rules if rule in renamed or rule.startswith(chosen.drops)}
    settled = {find(name, base.options, "option") for name in chosen.settles}
    orphans = {name: option for name, option in base.options.items() if option.rule in gone}
    catalogue = Catalogue(base, without=(*gone, *settled, *orphans))
    for name, rule in chosen.rules.items():
        if rule.statement:
            catalogue.add(Rule(name, rule.statement, rule.source, rule.provenance, rule.french))
        else:
            find(name, CORE.rules, "rule")
    for name, option in orphans.items():
        if option.rule in renamed and name not in settled:
            catalogue.adopt(replace(option, rule=renamed[option.rule]))
    return catalogue
