"""Addresses of logs and scripts, and points: `game.jsonl@41`, `@round:3`, `@mark:NAME`, `@-1`."""

import re
from pathlib import Path
from typing import Any

from deadreckon.core.engine.history import History
from deadreckon.core.words import find, keyword_of
from deadreckon.events import disk
from deadreckon.events.errors import BadInput
from deadreckon.events.kernel import RoundBegan
from deadreckon.events.message import Msg

Point = int | str

_FORMS = Msg("a step (41), steps before the end (-1), round:N or mark:NAME")


def split_address(address: str) -> tuple[str, str | None]:
    """A game's address as its place and its point. A file's own name may hold an `@`."""
    place, at, point = address.rpartition("@")
    if not at or re.search(r"[/\\]|\.jsonl$", point):
        return address, None
    try:
        if Path(address).exists():
            return address, None
    except OSError:
        pass
    return place, point


def is_link(address: object) -> bool:
    """Whether an address is that of a game on a service."""
    schemes = ("http://", "https://")
    return isinstance(address, str) and unwrapped(address).lower().startswith(schemes)


def unwrapped(link: str) -> str:
    """Without the spaces and angle brackets that mail and chat programs put round a link."""
    return link.strip().removeprefix("<").removesuffix(">")


def is_script(place: str) -> bool:
    """Whether a file is meant as a script: by its name, or since it does not start like a log."""
    path = Path(place)
    if path.suffix.lower() in (".script", ".jsonl"):
        return path.suffix.lower() == ".script"
    start = disk.start_of(path, 8)
    return bool(start) and b'{"' not in start


def resolve(history: History[Any], point: Point) -> int:
    """The number of the step after which a point lies."""
    from deadreckon.core.engine.marks import marks

    *before, name = re.split(
        r"\s*:\s*|(?<=[^\W\d])\s+", str(point).strip().removeprefix("@"), maxsplit=1
    )
    kind = "".join(before)
    kind = keyword_of(kind, ("mark", "round", "step")) or kind.strip()
    if kind == "mark":
        named = marks(history)
        if not named:
            raise history.damage or BadInput(Msg("{name} has no marks.", name=history.name))
        return named[find(name, named, "mark")]
    if kind not in ("", "round", "step") or not re.fullmatch(r"\s*-?[0-9]{1,12}", name):
        raise BadInput(
            Msg("@{point} is no point. Write {forms}.", point=str(point)[:80], forms=_FORMS)
        )
    return _round(history, int(name)) if kind == "round" else _step(history, int(name))


def _step(history: History[Any], number: int) -> int:
    if history.damage and not 0 <= number <= history.head:
        raise history.damage
    step = number + history.head if number < 0 else number
    if not 0 <= step <= history.head:
        raise BadInput(
            Msg(
                "@{point} is past the end: {name} has steps 0 to {last}."
                if number > 0
                else "@{point} is before the start: {name} has steps 0 to {last}.",
                point=number,
                name=history.name,
                last=history.head,
            )
        )
    return step


def _round(history: History[Any], wanted: int) -> int:
    """The live step in which the round began."""
    last = 0
    for number in history.live():
        for event in history.steps[number].events:
            if isinstance(event, RoundBegan):
                if event.round == wanted:
                    return number
                last = event.round
    raise history.damage or BadInput(
        Msg(
            "{name} has no round {wanted}: it is in round {last}.",
            name=history.name,
            wanted=wanted,
            last=last,
        )
    )
