"""What bots estimate with.

They use only sums, products, quotients and square roots, which are the same on every machine, and
add up with `math.fsum`, since `sum` rounds differently from one Python to the next.
"""

from functools import lru_cache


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
