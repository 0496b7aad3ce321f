"""What holds at every resting point: figures and cards are conserved, and stand where they can."""

from collections.abc import Iterator

from deadreckon.core.games.zombicide.state import ASIDE, EQUIPMENT_DECKS, SLOTS, State, Survivor
from deadreckon.events.message import Count, Listed, Msg, Name, Text

_HAND, _BODY, _BACKPACK = SLOTS.values()


def broken_invariants(state: State) -> Iterator[Text]:
    yield from _figures(state)
    yield from _survivors(state)
    yield from _cards(state)
    zones = state.map.terrain
    for zone in sorted({token.zone for token in state.tokens}.union(state.noise).difference(zones)):
        yield Msg("a token lies in {zone}, which is no zone", zone=zone)


def _counts(figures: dict[str, int]) -> Text:
    return Listed(Count(count, kind) for kind, count in figures.items()) or "0"


def _figures(state: State) -> Iterator[Text]:
    standing: dict[str, int] = {}
    zones = state.map.terrain
    for zone, group in state.zombies.items():
        if zone not in zones and zone not in (ASIDE, *state.edition.pools):
            yield Msg("zombies stand in {zone}, which is no zone", zone=zone)
        for kind, count in group.items():
            standing[kind] = standing.get(kind, 0) + count
    if standing != state.in_use:
        yield Msg(
            "the figures that left the reserve are {out}, and {standing} stand",
            out=_counts(state.in_use),
            standing=_counts(standing),
        )
    for kind, count in standing.items():
        if count > (figures := state.content.zombies[kind].figures):
            yield Msg(
                "{n} {kind} figures are in use, and the box has {most} (for more, write `{line}`)",
                n=count,
                kind=Name(kind),
                most=figures,
                line=f"define zombies {kind} figures = {count}",
            )


def _survivors(state: State) -> Iterator[Text]:
    zones = state.map.terrain
    for each in state.survivors:
        if each.zone not in zones:
            yield Msg("{who} stands in {zone}, which is no zone", who=each.name, zone=each.zone)
        if each.wounds and not each.fate and each.wounds >= state.hero(each.name).health:
            yield Msg("{who} lives with {n} wounds", who=each.name, n=each.wounds)
        if len(each.hand) > _HAND or len(each.body) > _BODY or len(each.backpack) > _BACKPACK:
            yield from _overfull(each)


def _overfull(who: Survivor) -> Iterator[Text]:
    for slot in SLOTS:
        if (held := len(who.slot(slot))) > who.places(slot):
            yield Msg(
                "{who}'s {slot} holds {n} cards, and takes {most}",
                who=who.name,
                slot=Name(slot),
                n=held,
                most=who.places(slot),
            )


def _cards(state: State) -> Iterator[Text]:
    out: list[str] = []
    held: list[str] = []
    for deck in EQUIPMENT_DECKS:
        for card, count in state.piles[deck].out.items():
            out += [card] * count
    for each in state.survivors:
        held += each.cards
    if sorted(out) == sorted(held):
        return
    for card in dict.fromkeys(out + held):
        if count := out.count(card) - held.count(card):
            yield Msg(
                "the {card} cards that left the decks differ by {count} from those held",
                card=Name(card),
                count=count,
            )
