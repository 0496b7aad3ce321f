"""The board and the sheets, as wide as the terminal."""

import sys
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import click

from deadreckon.cli.terminal.language import voice
from deadreckon.cli.terminal.output import styled, terminal_width
from deadreckon.core.scene import Scene
from deadreckon.replays.drawing.canvas import Line
from deadreckon.replays.drawing.terminal import draw, side_by_side

_SIDES = ("cyan", "magenta", "green", "yellow", "blue")

_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True},
    "dim": {"dim": True},
    "enemy": {"fg": "red", "bold": True},
    "orange": {"fg": 208},
    "purple": {"fg": "magenta"},
    **{colour: {"fg": colour} for colour in ("red", "yellow", "green", "blue")},
}

_ASCII = str.maketrans("━┃─│┄┆═║█▓░≡·»†►╹╺┗╻┏┣╸┛┻┓┫┳╋┌┐└┘", "=|-|-:_ID#;H.>^>" + "+" * 17)


def painted(lines: Sequence[Line]) -> list[str]:
    """Lines with a terminal's colours, in ASCII where the output has no box characters."""
    boxes = "┃".encode(sys.stdout.encoding or "utf-8", "ignore")
    return [
        "".join(
            _paint(text if boxes else text.translate(_ASCII), style) for text, style in line
        ).rstrip()
        for line in lines
    ]


@lru_cache(maxsize=256)
def _paint(text: str, style: str) -> str:
    if style.startswith("side-"):
        return styled(text, fg=_SIDES[int(style[5:]) % len(_SIDES)], bold=True)
    return styled(text, **_STYLES[style]) if style in _STYLES else text


def columns() -> int:
    return max(terminal_width(100), 20)


def show_scene(scene: Scene, *, sheets: bool = True) -> None:
    click.echo("\n".join(painted(draw(scene, voice(), columns(), sheets=sheets))))


def show_side_by_side(scenes: Sequence[Scene]) -> None:
    click.echo("\n".join(painted(side_by_side(scenes, voice(), columns()))))
