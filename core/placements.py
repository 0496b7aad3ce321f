"""The placements that every ruleset has: the round, piles, and content defined on the spot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from deadreckon.core.catalogue import DEFAULT, PLACEMENT
from deadreckon.core.content import kinds_offered, record_types, records, variant_kinds
from deadreckon.core.errors import Unreadable
from deadreckon.core.questions import french_names
from deadreckon.core.sentences import card_in
from deadreckon.core.state import Pile, State, adjust
from deadreckon.core.verbs import Placements
from deadreckon.core.words import Words, check_name, find, fold, quoted
from deadreckon.events.errors import BadInput
from deadreckon.events.event import Event, Secret, as_stored
from deadreckon.events.kernel import (
    Assumed,
    ContentDefined,
    PileSet,
    RoundBegan,
    UnnamedCard,
    UnnamedSet,
)
from deadreckon.events.message import Msg, Name

KERNEL: Placements[State[Any]] = Placements()
NEW = "new"
_CHANGES = ("add", "remove")


class Stated(Struct, frozen=True):
    """A placement that gives one part of a position: the first of `starts`, then `present`.

    To change it, a player types other words after any of the `starts`.
    """

    subject: str
    starts: tuple[str, ...]
    present: str


def stated_in(
    lines: Iterable[str], subjects: Iterable[str], verbs: Mapping[str, Sequence[str]] | None = None
) -> Iterator[Stated]:
    """The lines whose second word is a subject. `verbs` picks some, each with its alternatives."""
    spelt = {each: name for name in subjects for each in (name, quoted(name))}
    for verb, _, rest in (line.partition(" ") for line in lines):
        word = next((each for each in spelt if f"{rest} ".startswith(f"{each} ")), "")
        if word and (verbs is None or verb in verbs):
            starts = tuple(f"{each} {word}" for each in (verb, *(verbs or {}).get(verb, ())))
            yield Stated(spelt[word], starts, rest[len(word) :].strip())


def assumed(subject: str, attribute: str, value: object) -> Assumed:
    """The record of a default that was taken for what nobody stated."""
    return Assumed(rule=DEFAULT, subject=subject, attribute=attribute, value=str(value))


@KERNEL.on(f"{NEW} PLACEMENT")
def _new(state: State[Any], words: Words) -> Iterable[Event]:
    """Bring a name of your own into a game under way. Without this, it is taken for a slip."""
    raise words.error(Msg("Write `{new}` once, and then a placement.", new=NEW))


@KERNEL.on("round N", "tour")
def _round(state: State[Any], words: Words) -> Iterator[Event]:
    """Set the round."""
    yield RoundBegan(rule=PLACEMENT, round=words.number("round"))


@KERNEL.on("pile PILE [add|remove] [[N] CARD]...")
def _pile(state: State[Any], words: Words) -> Iterator[Event]:
    """Say what is left in a deck or bag, or add to it, or take from it."""
    name = words.name(state.piles, "pile")
    pile = state.piles[name]
    is_whole = fold(words.peek()) not in _CHANGES
    yield pile_set(state, name, _read_cards(state, name, pile.cards, words), pile.discards)
    if is_whole and pile.unnamed:
        yield _unnamed_set(state, name, ())


@KERNEL.on("unnamed PILE [held] CARD|CARD...")
def _unnamed(state: State[Any], words: Words) -> Iterator[Event]:
    """Say that one of these cards went to the discards, or is held, and nobody knows which."""
    name = words.name(state.piles, "pile")
    pile, held = state.piles[name], words.take("held")
    typed = (each.strip() for each in words.rest().split("|"))
    candidates = tuple(sorted({find(each, pile.cards, card_in(name)) for each in typed}))
    yield _unnamed_set(state, name, (*(pile.unnamed or ()), UnnamedCard(candidates, not held)))


def _unnamed_set(state: State[Any], pile: str, cards: tuple[UnnamedCard, ...]) -> UnnamedSet:
    secret = Secret((), ("cards",)) if state.piles[pile].hidden else None
    return UnnamedSet(rule=PLACEMENT, secret=secret, pile=pile, cards=cards)


@KERNEL.on("discards PILE [add|remove] [[N] CARD]...", "défausse")
def _discards(state: State[Any], words: Words) -> Iterator[Event]:
    """Say what is in a deck's discards, or add to them, or take from them."""
    name = words.name(state.piles, "pile")
    pile = state.piles[name]
    yield pile_set(state, name, pile.cards, _read_cards(state, name, pile.discards, words))


def pile_set(
    state: State[Any],
    pile: str,
    cards: Mapping[str, int],
    discards: Mapping[str, int],
    rule: str = PLACEMENT,
) -> PileSet:
    return PileSet(
        rule=rule,
        secret=Secret((), ("cards", "discards")) if state.piles[pile].hidden else None,
        pile=pile,
        cards=dict(sorted(cards.items())),
        discards=dict(sorted(discards.items())),
    )


def _read_cards(
    state: State[Any], name: str, before: Mapping[str, int], words: Words
) -> dict[str, int]:
    change = words.maybe(_CHANGES, plural=False)
    cards = dict(before) if change else {}
    known, french = _cards_for(state, name), french_names(state)
    while not words.done:
        count = None if words.peek() in known else words.maybe_number(1, 1000)
        card = words.name(known, card_in(name), french)
        adjust(cards, card, (count or 1) * (-1 if change == "remove" else 1))
    return cards


def _cards_for(state: State[Any], name: str) -> list[str]:
    """A pile's own cards, and the other records of their kind. An empty pile may take any."""
    own = set(state.piles[name].copies())
    kinds = [records(state.content, kind) for kind in record_types(type(state.content))]
    alike = [kind for kind in kinds if own <= kind.keys()]
    return sorted(own.union(*alike))


@KERNEL.on("return CARD")
def _return(state: State[Any], words: Words) -> Iterator[Event]:
    """Put a discarded card back in its deck or bag."""
    yield put_back(state, read_any_card(state, words))


def read_any_card(state: State[Any], words: Words, aliases: Mapping[str, str] | None = None) -> str:
    cards = {card for pile in state.piles.values() for card in pile.copies()}
    return words.name(sorted(cards), "card", {**french_names(state), **(aliases or {})})


def put_back(state: State[Any], card: str) -> PileSet:
    """One copy goes from the discards into its pile."""
    name = next((name for name, pile in state.piles.items() if card in pile.discards), None)
    if name is None:
        raise Unreadable(Msg("No {card} is in the discards.", card=Name(card)))
    cards, discards = dict(state.piles[name].cards), dict(state.piles[name].discards)
    adjust(cards, card, 1)
    adjust(discards, card, -1)
    return pile_set(state, name, cards, discards)


def doubled(before: Mapping[str, Pile], after: Mapping[str, Pile]) -> Iterator[str]:
    """Where placements took a card out of play, to both its pile and the discards: the lines that
    leave it in the pile alone."""
    for name, was in before.items():
        now, copies = after[name], was.copies()
        for card, held in was.out.items():
            count = min(
                held - now.out.get(card, 0),
                now.cards.get(card, 0) - was.cards.get(card, 0),
                now.discards.get(card, 0) - was.discards.get(card, 0),
                now.copies()[card] - copies[card],
            )
            if count > 0:
                yield f"discards {name} remove {count} {card}"


@KERNEL.on("define KIND NAME KEY = VALUE, ...")
def _define(state: State[Any], words: Words) -> Iterator[Event]:
    """Add a card or other record to this game's content, or change one, with a pack's keys."""
    from deadreckon.core.files.packs import read_definition

    kind = words.name(kinds_offered(type(state.content), words.peek()), "kind of content")
    if kind in variant_kinds(type(state.content)):
        raise BadInput(
            Msg("{kind:cap} are chosen before a game opens, in a pack.", kind=Name(kind))
        )
    name = check_name(words.text("name"), kind)
    column = words.column
    name, record = read_definition(state.content, kind, name, words.rest(), column)
    yield ContentDefined(rule=PLACEMENT, kind=kind, name=name, record=as_stored(record))


def definitions(state: State[Any]) -> Iterator[str]:
    """The `define` lines that give a game's content as it stands."""
    for kind, defined in state.defined.items():
        for name, record in defined.items():
            yield f"define {kind} {quoted(name)} {toml_value(record)}"


def pile_lines(state: State[Any]) -> Iterator[str]:
    """The lines that give every pile as it stands."""
    for name, pile in state.piles.items():
        for verb, cards in (("pile", pile.cards), ("discards", pile.discards)):
            named = (f"{n} {card}" if n > 1 else card for card, n in sorted(cards.items()))
            yield f"{verb} {name} {', '.join(named)}".rstrip()
        for card in pile.unnamed or ():
            if left := [each for each in card.candidates if each in pile.cards]:
                yield f"unnamed {name} {'' if card.discarded else 'held '}{'|'.join(left)}"


def toml_value(value: object) -> str:
    """A pack's value on one line."""
    import json

    if isinstance(value, Mapping):
        pairs = (f"{toml_key(k)} = {toml_value(v)}" for k, v in value.items() if v is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(toml_value, value))}]"
    return json.dumps(value, ensure_ascii=False)


def toml_key(key: str) -> str:
    import json

    bare = key.isascii() and key.replace("-", "").replace("_", "").isalnum()
    return key if bare else json.dumps(key, ensure_ascii=False)
