"""Project Z's zombies among many walls, beside the same zombies among a few."""

from collections.abc import Iterator
from itertools import count

from measure import Row, race, scaled

from deadreckon.core.scripts.play import play_script
from deadreckon.core.scripts.read import parse_script

WIDTHS = count(48)


def advance(walls: int, zombies: int) -> None:
    """Each table has a new width, so that none gains from the routes found on the last."""
    lines = ["game project-z", f"board {next(WIDTHS)} by 48"]
    for row, column in (divmod(n, 10) for n in range(walls)):
        x, y = 2 + 4 * column, 4 + 1.5 * row
        lines.append(f"wall {x},{y} {x + 2},{y + 0.2:.1f}")
    lines += ["place Ben at 20,1", "place Gus at 30,1"]
    lines += [f"place zombie at {3 + n % 20 * 2},{12 + n // 20 * 2}" for n in range(zombies)]
    assert play_script(parse_script("\n".join([*lines, "phase movement zombies"]))).ok


def rows(scale: float) -> Iterator[Row]:
    zombies = scaled(100, min(scale, 3))
    ours, theirs = race(lambda: advance(40, zombies), lambda: advance(4, zombies))
    yield Row(
        work=f"{zombies} Project Z zombies move among 40 walls",
        baseline="the same among 4",
        ours=ours,
        theirs=theirs,
        unit="s",
        at_most=10,
    )
