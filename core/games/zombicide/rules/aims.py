"""Reading what an attack is aimed at, and with what."""

from deadreckon.core.errors import Unreadable
from deadreckon.core.games.zombicide.rules.abilities import COMBAT
from deadreckon.core.games.zombicide.rules.phrases import comes_next
from deadreckon.core.games.zombicide.rules.sight import read_zone
from deadreckon.core.games.zombicide.state import State
from deadreckon.core.words import Words

KIND_WORDS = {"mêlée": "melee", "distance": "ranged", "magie": "magic"}
_ANY_KIND = "zombie"
_AFTER_THE_WEAPON = ("with", "avec", "and", "et", *COMBAT, *KIND_WORDS)


def read_aim(state: State, words: Words) -> tuple[str, str, str | None]:
    """The zone, the kind of zombie and the weapon, as far as they are named before the rest."""
    start, cards = words.index, state.content.equipment
    try:
        return read_zone(state, words), "", None
    except Unreadable as error:
        unread, words.index = error, start
    kind = _read_kind(state, words)
    words.take("with", "at")
    weapon = words.maybe(cards)
    kind = kind or _read_kind(state, words)
    if not (kind or weapon or words.done):
        raise unread
    if words.done or comes_next(words, _AFTER_THE_WEAPON):
        return "", kind * (kind != _ANY_KIND), weapon
    words.take("in", "from")
    return read_zone(state, words), kind, weapon


def _read_kind(state: State, words: Words) -> str:
    """The zombies that are aimed at, if they are named. Hits go by the rules all the same."""
    start, kinds = words.index, [*state.content.zombies, _ANY_KIND]
    words.take("at", "on", "the", "at the")
    if kind := words.past_small_words(lambda: words.maybe(kinds)):
        return kind
    words.index = start
    return ""


def read_weapon(state: State, words: Words) -> str | None:
    start, cards = words.index, state.content.equipment
    words.take("with", "avec")
    if weapon := words.maybe(cards):
        return weapon
    words.index = start
    is_left_out = words.done or comes_next(words, _AFTER_THE_WEAPON)
    return None if is_left_out else words.name(cards, "weapon")
