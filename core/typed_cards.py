"""Reading a card that was drawn from a real deck: by its name, its number or what it says."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from deadreckon.core import catalogue
from deadreckon.core.chance import OneOf
from deadreckon.core.errors import Reason, Refused
from deadreckon.core.questions import NotLeft, french_names
from deadreckon.core.sentences import card_in
from deadreckon.core.state import State
from deadreckon.core.words import Words, unknown
from deadreckon.events.message import Joined, Listed, Msg, Name, Text, Typed


def read_card(
    state: State[Any],
    pile: str,
    cards: Mapping[str, int],
    aliases: Mapping[str, str],
    effects: Mapping[str, Sequence[str]],
    words: Words,
    takes_new: bool = False,
) -> str:
    """The next words as one of `cards`, which are those of `pile` that can be drawn."""
    whole = state.piles[pile]
    known = sorted(whole.copies())
    spellings = {**french_names(state), **aliases}
    deck, line = Name(pile, "pile"), Typed(f"pile {pile} add CARD")
    remedy = Msg("If the real pile has it, make the correction `{line}` first", line=line)
    typed = words.line[words.column :][:80]
    is_count = _is_a_count(words, effects, known, spellings)
    card = None if is_count else words.maybe([*effects, *known], spellings)
    card = card or words.phrase(effects, spellings)
    if card is None and effects and words.peek().isdigit() and len(words.peek()) < 3:
        unread: Text = Msg("No card of {pile} reads {typed!r} just now.", pile=deck, typed=typed)
        said = Joined([unread, Msg("Choose from: {names}.", names=Listed(map(Typed, effects), ""))])
        if is_count:  # Unreadable words would be tried again, with the number as a card's.
            raise Refused(f"draw {typed}", [Reason(catalogue.CHANCE, said)])
        raise words.error(said)
    if card is None:
        new = Msg("{remedy}; a new card needs `define` before that.", remedy=remedy)
        is_offered = state.real_dice and takes_new
        unread = unknown(words.peek(), known, card_in(pile))
        raise words.error(Joined([unread, not is_offered and new]))
    if card not in known and (left := sorted(cards.keys() & effects.get(card, ()))):
        return OneOf.of(card, left) if left[1:] else left[0]
    if card not in cards:
        name = Name(card) if card in known else Typed(card)
        text: Text = Msg("this draw cannot give {card}", card=name)
        if whole.hidden:
            text = Joined([text, remedy], ". ")
        elif card not in whole.possible():
            gone = Msg(
                "no {card} is left in {pile}"
                if card in known
                else "no card that reads `{card}` is left in {pile}",
                card=name,
                pile=deck,
            )
            text = Joined([gone, remedy], ". ")
        refused = NotLeft(f"draw {card}", [Reason(catalogue.CHANCE, text)])
        refused.card = card
        raise refused
    return card


def _is_a_count(
    words: Words, effects: Iterable[str], known: Sequence[str], spellings: Mapping[str, str]
) -> bool:
    """Whether a card's number comes next as a number of figures: `4 walkers` is not card 4."""
    start, counted = words.index, [each.split() for each in effects if each[:1].isdigit()]
    figures = [each[1] for each in counted if each[1:]]
    is_count = bool(
        words.peek().isdigit()
        and words.maybe(known, spellings)
        and words.index == start + 1
        and not words.maybe(known, spellings)
        and words.maybe(figures, spellings)
    )
    words.index = start
    return is_count
