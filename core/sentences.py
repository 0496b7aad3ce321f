"""Events in words. Sentences are never stored, so they can be reworded or translated."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from string import Formatter
from typing import Any, TypeVar

from deadreckon.core.catalogue import LACKING
from deadreckon.events import kernel
from deadreckon.events.event import HIDDEN, Event
from deadreckon.events.message import Joined, Listed, Msg, Name, Text, names
from deadreckon.events.step import AS_PLAYED, REFEREE

E = TypeVar("E", bound=Event)
Sentence = Callable[[Any], Text]

ROUTINE = 0
"""The weight of what a short story leaves out: a turn begins, an action is spent."""
DETAIL = 1
"""That of the way to a result: a roll, a draw, an attack that is declared."""
USUAL = 2
RESULT = 3
"""That of what tables argue about: a wound, a kill, where zombies go."""
FATE = 4
"""That of a death in the party. Only the end of the game weighs more."""


class Sentences:
    """A sentence for each event type, over those of `parents`.

    A sentence sees its event alone, and `?` or an empty value for a field that is secret. An empty
    sentence marks bookkeeping, which a story leaves out.
    """

    def __init__(self, *parents: "Sentences") -> None:
        self._parents = parents
        self._own: dict[type[Event], Sentence] = {}
        self._templates: list[str] = []
        self._weights: dict[type[Event], int] = {}

    def on(self, kind: type[E]) -> Callable[[Callable[[E], Text]], Callable[[E], Text]]:
        """Decorate the function that tells one event type."""

        def add(sentence: Callable[[E], Text]) -> Callable[[E], Text]:
            self._own[kind] = sentence
            return sentence

        return add

    def templates(self, templates: Mapping[type[Event], str]) -> None:
        """Add sentences that only fill in fields: `{figure} moves to {zone}.`

        A field that holds a text is taken for an id, and one that holds several for a list of them.
        """
        self._templates += templates.values()
        for kind, template in templates.items():
            self._own[kind] = _filling(template)

    def weigh(self, weight: int, *kinds: type[Event]) -> None:
        """Say how much some events matter. A ruling opens with those that weigh most."""
        self._weights |= dict.fromkeys(kinds, weight)

    def weights(self) -> dict[type[Event], int]:
        inherited = {k: each for parent in self._parents for k, each in parent.weights().items()}
        return inherited | self._weights

    def all_templates(self) -> list[str]:
        return [
            *(each for parent in self._parents for each in parent.all_templates()),
            *self._templates,
        ]

    def by_type(self) -> dict[type[Event], Sentence]:
        inherited = {k: each for parent in self._parents for k, each in parent.by_type().items()}
        return inherited | self._own


def _filling(template: str) -> Sentence:
    used = {name for _, name, _, _ in Formatter().parse(template) if name}

    def sentence(event: Event) -> Text:
        return template and Msg(template, **{key: _named(getattr(event, key)) for key in used})

    return sentence


def _named(value: object) -> object:
    if isinstance(value, tuple):
        return Listed(map(_named, value))
    return Name(value) if isinstance(value, str) else value


def result_in_words(result: str, winners: Iterable[str]) -> Text:
    """`lost`, or `won by Ann and Bob`."""
    if result == "decided":
        return Msg("won by {winners:the}", winners=names(winners))
    return Name(result, "result")


def reason_in_words(reason: str) -> Text:
    """A reason as its author gave it, unless the words are our own."""
    return Msg("as played at the table") if reason == AS_PLAYED.reason else reason


def _because(sentence: Text, reason: str) -> Text:
    return Joined([Joined([sentence, reason_in_words(reason.rstrip("."))], ": "), "."], "")


KERNEL = Sentences()
KERNEL.weigh(FATE + 1, kernel.GameEnded)
KERNEL.weigh(DETAIL, *kernel.CHANCES, kernel.PileShuffled, kernel.RoundBegan)
KERNEL.weigh(DETAIL, kernel.Corrected, kernel.Assumed)
KERNEL.templates(
    {
        kernel.RoundBegan: "Round {round} begins.",
        kernel.Contributed: "{seat} adds a word to the sealed dice.",
        kernel.SealOpened: "The secret of the sealed dice is revealed.",
        kernel.PileSet: "",
        kernel.UnnamedSet: "",
    }
)


@KERNEL.on(kernel.Assumed)
def _assumed(event: kernel.Assumed) -> Text:
    return Msg(
        "Assumed: {subject} {fact}.", subject=Name(event.subject, "subject"), fact=assumption(event)
    )


def assumption(event: kernel.Assumed) -> Text:
    """What was assumed of its subject: `wounds 0`."""
    return Joined([Name(event.attribute, "attribute"), value_in_words(event.value)])


def value_in_words(value: str) -> Text:
    """A value that a log holds as text: ids with commas between them, or a short phrase of ids."""
    return Listed((Name(each, "value") for each in value.split(", ")), "")


@KERNEL.on(kernel.GameOpened)
def _opened(event: kernel.GameOpened) -> Text:
    game = Name(event.ruleset, "ruleset")
    parts = [
        Msg(
            "A position of {game} opens" if event.position else "A game of {game} opens", game=game
        ),
        Msg("scenario {name}", name=Name(event.scenario)) if event.scenario else "",
    ]
    party = Msg("with {party:the}", party=names(event.party)) if event.party else ""
    opens = Joined([*parts, party], ", ")
    return Msg("{opens}; the dice are {dice}.", opens=opens, dice=Name(event.chance, "dice"))


@KERNEL.on(kernel.GameBranched)
def _branched(event: kernel.GameBranched) -> Text:
    return _because(Msg("The game branches from {parent}", parent=event.parent), event.label)


@KERNEL.on(kernel.GameEnded)
def _ended(event: kernel.GameEnded) -> Text:
    result = result_in_words(event.result, event.winners)
    return Msg("The game is {result}: {cause}.", result=result, cause=Name(event.cause, "cause"))


@KERNEL.on(kernel.DiceRolled)
def _rolled(event: kernel.DiceRolled) -> Text:
    faces = Joined(
        str(each) if isinstance(each, int) else Name(each, "face") for each in event.faces
    )
    return Msg(
        "{who:cap} rolls {faces} for {purpose}, needing {target}+."
        if event.target
        else "{who:cap} rolls {faces} for {purpose}.",
        who=Name(event.by),
        faces=faces,
        purpose=Name(event.purpose, "purpose"),
        target=event.target,
    )


@KERNEL.on(kernel.HitsRolled)
def _hits_rolled(event: kernel.HitsRolled) -> Text:
    return Msg(
        "{who:cap} rolls {count:# die|# dice} for {purpose}, with {hits:# success|# successes}.",
        who=Name(event.by),
        count=event.count,
        purpose=Name(event.purpose, "purpose"),
        hits=event.hits,
    )


def drawer(by: str) -> Text:
    return Name(by) if by else Msg("The table")


def card_in(pile: str) -> Text:
    """What a name was to be, for an error: `card of the spawn deck`."""
    return Msg("{card} of {pile}", card=Name("card"), pile=Name(pile, "pile"))


def _card(card: str) -> Text:
    return Msg("a card") if card == HIDDEN else Name(card)


@KERNEL.on(kernel.CardDrawn)
def _drawn(event: kernel.CardDrawn) -> Text:
    who, pile = drawer(event.by), Name(event.pile, "pile")
    drawn = Msg("{who} draws {card} from {pile}.", who=who, card=_card(event.card), pile=pile)
    return Joined([drawn, Msg("By the record, none was left.")]) if event.was_not_left else drawn


@KERNEL.on(kernel.EffectDrawn)
def _effect_drawn(event: kernel.EffectDrawn) -> Text:
    return Msg(
        "{who} draws a card from {pile}, given by its effect.",
        who=drawer(event.by),
        pile=Name(event.pile, "pile"),
    )


_UNASKED = {
    "movement": Msg("The enemy's moves were forgotten"),
    "attacks": Msg("The enemy's attacks were forgotten"),
    "activation": Msg("The enemy's activation was forgotten"),
}


def _unasked(event: kernel.Skipped) -> Text:
    if not event.follows:
        named = event.by and Joined(map(Name, event.by.split()), ", ")
        return Joined([Joined([_UNASKED[event.what], named], ": "), "."], "")
    who = Name(event.by)
    figures = Msg("{kind:the-plural} in {zone}", kind=Name(event.about), zone=who)
    return Msg(
        "No move for {who}."
        if event.what == "movement"
        else "No attack by {who}."
        if event.what == "attacks"
        else "No activation for {who}.",
        who=figures if event.about else Msg("{figure:the}", figure=who),
    )


@KERNEL.on(kernel.Skipped)
def _skipped(event: kernel.Skipped) -> Text:
    if event.what in _UNASKED:
        return _unasked(event)
    if event.what == "roll":
        purpose = Name(event.about, "purpose")
        said = Msg("{who:cap} makes no roll for {purpose}.", who=Name(event.by), purpose=purpose)
    elif event.what == "draw":
        pile = Name(event.about, "pile")
        said = Msg("{who} draws no card from {pile}.", who=drawer(event.by), pile=pile)
    else:
        said = Msg("This is left undone: {what}.", what=Name(event.what, "question"))
    why = Msg("The rest of the phase was forgotten." if event.phase else "It was forgotten.")
    return said if event.follows else Joined([said, why])


@KERNEL.on(kernel.CardAdded)
def _added(event: kernel.CardAdded) -> Text:
    return Msg(
        "The record lacked this card of {pile}: {card}.",
        pile=Name(event.pile, "pile"),
        card=Name(event.card),
    )


@KERNEL.on(kernel.ContentDefined)
def _defined(event: kernel.ContentDefined) -> Text:
    name = Name(event.name)
    if event.rule != LACKING:
        return Msg("{name} is defined among the {kind}.", name=name, kind=Name(event.kind))
    if event.record.get("blank"):
        return Msg("Its values will be asked when they are needed.")
    return Msg("{card} has its values.", card=name)


@KERNEL.on(kernel.PileShuffled)
def _shuffled(event: kernel.PileShuffled) -> Text:
    return Msg("The discards of {pile} are shuffled back in.", pile=Name(event.pile, "pile"))


@KERNEL.on(kernel.CardDiscarded)
def _discarded(event: kernel.CardDiscarded) -> Text:
    return event.by and Msg("{who} discards {card}.", who=Name(event.by), card=_card(event.card))


@KERNEL.on(kernel.Corrected)
def _corrected(event: kernel.Corrected) -> Text:
    said = Msg(
        "{who} states how things stand and abandons what was under way"
        if event.abandon
        else "{who} states how things stand",
        who=author(event.author),
    )
    return _because(said, event.reason)


@KERNEL.on(kernel.RefusalWaived)
def _waived(event: kernel.RefusalWaived) -> Text:
    said = Msg(
        "{who} lets the move stand against {n:# rule|# rules} ({rules})",
        who=author(event.author),
        n=len(event.cites),
        rules=Listed(event.cites),
    )
    return _because(said, event.reason)


_AGREED = r"(?s)(?:(.*); )?agreed by (.*[^.])"


@KERNEL.on(kernel.Undone)
def _undone(event: kernel.Undone) -> Text:
    if event.amends:
        mends = Msg(
            "{who} takes back the last roll, which is given again"
            if event.amends.redo and event.amends.instead
            else "{who} goes back to step {step}, to leave out what the table forgot"
            if event.amends.redo
            else "{who} amends the game after step {step}",
            who=author(event.author),
            step=event.to,
        )
        return _because(mends, event.reason)
    said = Msg(
        "{who} goes back to step {step}, over what was rolled or seen"
        if event.override
        else "{who} goes back to step {step}",
        who=author(event.author),
        step=event.to,
    )
    if not (found := re.fullmatch(_AGREED, event.reason)):
        return _because(said, event.reason)
    agreed = Msg("agreed by {seats}", seats=names(ids_in(found[2])))
    return Joined([Joined([said, Joined([found[1], agreed], "; ")], ": "), "."], "")


def agreed_by(seats: Iterable[str], reason: str) -> str:
    """The reason that a log holds for an undo by consent, which is the same in any language."""
    return "; ".join(filter(None, (reason, f"agreed by {logged_list([*seats])}")))


@KERNEL.on(kernel.Marked)
def _marked(event: kernel.Marked) -> Text:
    who = author(event.author)
    said = Msg("{who} marks step {step} as {name}", who=who, step=event.step, name=event.name)
    return _because(said, event.reason)


def author(name: str) -> Text:
    """Whoever signed a step: the referee, or someone by the name that they gave."""
    return Name(name) if name == REFEREE else name


def logged_list(ids: Sequence[str], last: str = "and") -> str:
    """Several ids in one field of an event, as logs hold them: `a, b and c`."""
    return f" {last} ".join(filter(None, (", ".join(ids[:-1]), *ids[-1:])))


def ids_in(logged: str) -> list[str]:
    """The reverse of `logged_list`."""
    return re.split(", | and ", logged)
