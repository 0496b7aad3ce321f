"""What bots estimate with.

They use only sums, products, quotients and square roots, which are the same on every machine, and
add up with `math.fsum`, since `sum` rounds differently from one Python to the next.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from deadreckon.core.state import S

T = TypeVar("T")
_KEPT = 16


@lru_cache(maxsize=1024)
def totals(faces: tuple[int, ...], count: int) -> tuple[float, ...]:
    """The chance of each total of some dice, from 0 up."""
    chances = [1.0]
    for _ in range(count):
        before, chances = chances, [0.0] * (len(chances) + max(faces))
        for total, chance in enumerate(before):
            for face in faces:
                chances[total + face] += chance / len(faces)
    return tuple(chances)


def per_content(make: Callable[[S], T]) -> Callable[[S], T]:
    """Keep what is made from nothing but a game's content and options, for all such games."""
    kept: dict[tuple[object, ...], tuple[object, T]] = {}

    def get(state: S) -> T:
        key = (id(state.content), *state.options.items())
        found = kept.get(key)
        if found is None:
            if len(kept) >= _KEPT:
                kept.clear()
            # The content is kept too, so that no other can take its id meanwhile.
            found = kept[key] = (state.content, make(state))
        return found[1]

    return get
