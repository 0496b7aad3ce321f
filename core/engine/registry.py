"""Finding rulesets through the `deadreckon.rulesets` entry point."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from deadreckon.core.games import SHIPPED
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.words import find
from deadreckon.events.errors import BadInput
from deadreckon.events.message import Listed, Msg

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_loaded: dict[str, Ruleset[Any]] = {}


@cache
def _installed() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group="deadreckon.rulesets")}


def ruleset_ids() -> list[str]:
    """Every ruleset that is installed."""
    return sorted({*SHIPPED, *_installed(), *_loaded})


def shipped_ids() -> list[str]:
    """Those that every copy of deadreckon has."""
    return sorted(SHIPPED)


def is_installed(name: str) -> bool:
    """Whether a ruleset has exactly this id."""
    return name in SHIPPED or name in _loaded or name in _installed()


def get_ruleset(name: str) -> Ruleset[Any]:
    """A ruleset by its id, as a user might type it."""
    if not is_installed(name):
        name = find(name, ruleset_ids(), "ruleset")
    if name not in _loaded:
        try:
            _loaded[name] = _load(name)
        except (ImportError, AttributeError, TypeError) as error:
            raise BadInput(
                Msg(
                    "The ruleset {name} is installed but cannot load: {error}.",
                    name=name,
                    error=error,
                )
            ) from error
    return _loaded[name]


def _load(name: str) -> Any:
    if name in SHIPPED:
        return import_module(SHIPPED[name]).RULESET
    ruleset = _installed()[name].load()
    if lacking := list(_lacking(ruleset)):
        raise BadInput(Msg("The ruleset {name} lacks {parts}.", name=name, parts=Listed(lacking)))
    return ruleset


def _lacking(ruleset: Any) -> Iterator[str]:
    """What its author has yet to write. Python itself names a ruleset's missing methods."""
    yield from (f"`{name}`" for name in Ruleset.__annotations__ if not hasattr(ruleset, name))
    for move in (*getattr(ruleset, "moves", ()), *getattr(ruleset, "anytime", ())):
        unwritten = (
            n for n in dir(move) if getattr(getattr(move, n), "__isabstractmethod__", False)
        )
        missing = [*unwritten, *["verb"] * (not hasattr(move, "verb"))]
        yield from (f"`{move.__name__}.{name}`" for name in missing)


@contextmanager
def using(ruleset: Ruleset[Any]) -> Iterator[None]:
    """Have `ruleset` answer to its id for a while: to try one that is altered or not installed."""
    before = _loaded.get(ruleset.id)
    _loaded[ruleset.id] = ruleset
    try:
        yield
    finally:
        if before is None:
            del _loaded[ruleset.id]
        else:
            _loaded[ruleset.id] = before
