"""A review as data. Chances run from 0 to 1, and each `low` and `high` is a 95% interval."""

from msgspec import Struct

from deadreckon.events.message import Text


class Moment(Struct, frozen=True):
    """The chance of winning after a step."""

    step: int
    round: int
    chance: float
    low: float
    high: float


class Share(Struct, frozen=True, kw_only=True):
    """What one seat's rolls, cards and choices did to the chance.

    The empty seat has what was nobody's own, such as the enemy's cards.
    """

    seat: str
    name: Text
    luck: float
    choices: float
    intervals: dict[str, tuple[float, float]]


class Swing(Struct, frozen=True, kw_only=True):
    """A roll or a card, which is the event of the index `event` in its step, and its luck."""

    step: int
    event: int
    round: int
    seat: str
    luck: float
    low: float
    high: float
    text: Text


class Mistake(Struct, frozen=True, kw_only=True):
    """In step `step`, `better` would have won `gain` more of the mover's games than `move`.

    It can be made at the point `at`, as `command` does in a branch.
    """

    step: int
    at: int
    round: int
    seat: str
    move: str
    better: str
    gain: float
    low: float
    high: float
    pairs: int
    text: Text
    why: Text
    command: str


class Review(Struct, frozen=True, kw_only=True):
    """`luck`, `choices` and `corrections` add up to `result` less `start`.

    The chances are those of the side of the seat `side`, which is everyone's unless the game is a
    `contest`. `intervals` has one for each of the five figures. `result` is an estimate too, unless
    the game is `over`.
    """

    title: Text
    finding: Text
    warnings: tuple[Text, ...]
    start: float
    result: float
    luck: float
    choices: float
    corrections: float
    intervals: dict[str, tuple[float, float]]
    players: tuple[Share, ...]
    swings: tuple[Swing, ...]
    mistakes: tuple[Mistake, ...]
    curve: tuple[Moment, ...]
    over: bool
    side: str
    contest: bool
    bot: str
    bot_can_win: bool
    rollouts: int
    seed: str
    method: tuple[Text, ...]
    language: str
