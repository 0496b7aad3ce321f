"""All that a review's roll-outs have shown so far. It is plain data, so a review can be resumed."""

from typing import Annotated

from msgspec import Meta, Struct, field

Number = Annotated[int, Meta(ge=0, le=10**9)]
Signed = Annotated[int, Meta(ge=-(10**9), le=10**9)]


class Pairs(Struct, array_like=True):
    """Pairs of roll-outs with shared dice, by which of the two won."""

    neither: Number = 0
    first: Number = 0
    second: Number = 0
    both: Number = 0

    @property
    def n(self) -> int:
        return self.neither + self.first + self.second + self.both

    @property
    def gain(self) -> float:
        """How much more often the second won."""
        return (self.second - self.first) / max(1, self.n)

    @property
    def rates(self) -> tuple[float, float]:
        n = max(1, self.n)
        return (self.first + self.both) / n, (self.second + self.both) / n

    def add(self, first: bool, second: bool) -> None:
        name = self.__struct_fields__[first + 2 * second]
        setattr(self, name, getattr(self, name) + 1)


class Decision(Struct, omit_defaults=True):
    """One choice: the move `played`, and how often the bot picked each in its place.

    Each of the `others` has its pairs against the played one, which may make it worth a trial.
    Until they are `listed`, they are only the bot's. A `shared` choice is the whole table's.
    """

    played: str = ""
    picks: dict[str, Number] = field(default_factory=dict)
    others: dict[str, Pairs] = field(default_factory=dict)
    listed: bool = False
    shared: bool = False

    @property
    def asked(self) -> int:
        return sum(self.picks.values())

    @property
    def dissent(self) -> float:
        """How often the bot plays otherwise."""
        return 1 - self.picks.get(self.played, 0) / self.asked if self.asked else 0.5


class Trial(Struct):
    """The move played at a link against a `better` one, on roll-outs that did not suggest it.

    `seen` adds up their sequels: for each entry its weight, and its total after each of the two.
    """

    link: Number
    better: str
    pairs: Pairs = field(default_factory=Pairs)
    seen: dict[str, tuple[Number, Signed, Signed]] = field(default_factory=dict)


class Evidence(Struct, kw_only=True):
    """`links` has the pairs from just before and just after each link that was tried.

    `dealt` counts the keys that were handed out, so that none serves twice. From the links in
    `broken`, the bot or the rules could not go on, as `failure` says.
    """

    receipt: str
    bot: str
    side: str
    seed: str
    links: dict[int, Pairs] = field(default_factory=dict)
    decisions: dict[int, Decision] = field(default_factory=dict)
    trials: list[Trial] = field(default_factory=list)
    spent: dict[str, Number] = field(default_factory=dict)
    """Roll-outs, by the kind of job."""
    dealt: Number = 0
    contest: bool = False
    broken: dict[int, Number] = field(default_factory=dict)
    failure: str = ""

    @property
    def rollouts(self) -> int:
        return sum(self.spent.values())
