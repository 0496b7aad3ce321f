"""What `verify` found, in words."""

from collections.abc import Iterator

from deadreckon.core.chance import SEALED
from deadreckon.events.message import Msg, Name, Text, names
from deadreckon.replays.verify import AWAITING, PROVED, UNPROVABLE, Stretch, Verdict

MEANING = Msg(
    "A chain shows damage and careless edits. Against someone who rewrites the whole file, or cuts "
    "off its end, it takes a receipt kept by someone else. A seed proves that dice are consistent, "
    "not that they are fair. Whether the rules called for those dice is left to `audit`."
)
_STATUSES = {
    PROVED: Msg("proved"),
    AWAITING: Msg("awaiting its reveal"),
    UNPROVABLE: Msg("unprovable"),
}


def account_of(verdict: Verdict) -> Iterator[tuple[int, Text]]:
    """The sentences on a sound log, each with how deep it is indented."""
    sound = Msg(
        "{name} is sound: {steps:# step|# steps}. Receipt: {receipt}",
        name=verdict.name,
        steps=verdict.steps,
        receipt=verdict.receipt,
    )
    yield 0, sound
    for each in verdict.dice:
        yield from _of_dice(each)


def _of_dice(dice: Stretch) -> Iterator[tuple[int, Text]]:
    stretch = Msg(
        "Steps {first} to {last}: {n} {source} dice and cards, {status}.",
        first=dice.first,
        last=dice.last,
        n=dice.count,
        source=Name(dice.source, "dice"),
        status=_STATUSES[dice.status],
    )
    yield 1, stretch
    if dice.stated and dice.status == PROVED:
        stated = Msg(
            "For {n} of them, only if the decks and the dice's sides are as the log says: "
            "`audit` checks that.",
            n=dice.stated,
        )
        yield 2, stated
    if dice.source == SEALED:
        yield 2, Msg("The host of sealed dice can foresee rolls, though not change them.")
    if dice.by_proxy:
        by_proxy = Msg(
            "The referee gave the word of {seats}, who added none.", seats=names(dice.by_proxy)
        )
        yield 2, by_proxy
