"""A campaign on the page. Its log lies in a library, as one more beside those of its games."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from deadreckon.core.content import records
from deadreckon.core.engine.history import read_history
from deadreckon.core.engine.setup import SetUp
from deadreckon.core.placements import toml_key, toml_value
from deadreckon.core.state import Outcome
from deadreckon.events.errors import BadInput, Stale
from deadreckon.events.library import Library, id_of, is_id
from deadreckon.events.message import Joined, Msg, Name, Phrase, Text
from deadreckon.events.voice import Voice
from deadreckon.replays.campaign import CampaignLog, Chapter, prose
from deadreckon.replays.game import Game
from deadreckon.replays.tree import twig

Value = bool | int | str | list[str]
_Word = Annotated[str, Meta(max_length=500)]


class Change(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`expect` is the last step of the campaign that the sender saw."""

    expect: int


class Begin(Change, frozen=True, kw_only=True):
    scenario: _Word = ""
    party: tuple[_Word, ...] = ()
    dice: Literal["sealed", "seeded", "table"] = "sealed"
    again: bool = False


class Take(Change, frozen=True, kw_only=True):
    game: _Word


class Correct(Change, frozen=True, kw_only=True):
    """It gives up any game that is under way, which began from the sheets as they were."""

    reason: _Word
    sheets: dict[str, dict[str, Value]] = field(default_factory=dict)
    scenario: _Word = ""
    notes: list[_Word] | None = None


class Played(Struct, frozen=True):
    """`game` is its id in the library, if it is there."""

    game: str
    scenario: Text
    state: Text


class Entry(Struct, frozen=True):
    key: str
    name: Text
    choices: dict[str, Text]


class Sheet(Struct, frozen=True):
    """`values` are by the keys of the campaign's entries, and `names` are those of their ids."""

    id: str
    name: Text
    player: str
    told: Text
    values: dict[str, Value]
    names: dict[str, Text]


class Shown(Struct, frozen=True, kw_only=True):
    """A campaign as it stands. `endings` are the game under way and its branches, once ended."""

    step: int
    ruleset: str
    title: Text
    games: list[Played]
    under_way: Played | None
    endings: list[Played]
    sheets: list[Sheet]
    entries: list[Entry]
    notes: list[Text]
    corrections: list[Text]
    next: tuple[str, ...]
    scenarios: dict[str, Text]
    party: tuple[str, ...]
    seats: dict[str, Text]
    result: Text


def voice_for(log: CampaignLog, language: str) -> Voice:
    return log.ledger.ruleset.voice(language, log.ledger.content)


def games_of(library: Library, log: CampaignLog) -> list[str]:
    """Each chapter's id in the library: its game's own, or else its file's. Or none."""
    likely = [(each.id, id_of(each.file)) for each in log.ledger.chapters]
    there = library.peek([game for pair in likely for game in pair])
    return [next((game for game in pair if game in there), "") for pair in likely]


def state_of(log: CampaignLog) -> Text:
    book = log.ledger
    if book.begun:
        return Msg("under way: {scenario}", scenario=_title(log, book.begun.scenario))
    if len(coming := book.standing.scenarios) == 1:
        return Msg("next: {scenario}", scenario=_title(log, coming[0]))
    return Msg("a scenario is to be chosen") if coming else Name(book.standing.result, "result")


def shown(library: Library, log: CampaignLog, language: str) -> Shown:
    book, now = log.ledger, log.overview()
    games = [
        Played(game, _title(log, each.scenario), _outcome(each))
        for game, each in zip(games_of(library, log), now.games, strict=True)
    ]
    under_way = games.pop() if book.begun else None
    entries = book.rules.entries(book.content)
    party = tuple(book.rules.default_party(book.content, book.standing))
    found = Shown(
        step=log.steps[-1].step,
        ruleset=now.ruleset,
        title=Phrase(now.title),
        games=games,
        under_way=under_way,
        endings=list(_endings(library, under_way, language)) if under_way else [],
        sheets=[_sheet(log, name, sheet, list(entries)) for name, sheet in now.sheets.items()],
        entries=[
            Entry(key, Name(key, "attribute"), {each: book.rules.name_of(each) for each in choices})
            for key, choices in entries.items()
        ],
        notes=[Name(each, "note") for each in now.notes],
        corrections=[prose.of_correction(each) for each in now.corrections],
        next=now.next,
        scenarios={each: _title(log, each) for each in (*book.campaign.scenarios, *now.next)},
        party=party,
        seats={each: Name(each) for each in (*party, *book.ruleset.palette(book.content).party)},
        result=now.result and Name(now.result, "result"),
    )
    return voice_for(log, language).all(found)


def next_game(log: CampaignLog, order: Begin) -> Game:
    """The game, in memory. Once it is stored, `CampaignLog.cite` makes it the one under way."""
    _check_seen(log, order)
    setup = SetUp(scenario=order.scenario, party=order.party, dice=order.dice)
    return Game.new(log.ledger.ruleset.id, None, log.next_setup(setup, order.again))


def change(library: Library, log: CampaignLog, order: Take | Correct) -> None:
    _check_seen(log, order)
    if isinstance(order, Take):
        if not (is_id(order.game) and library.peek([order.game])):
            raise BadInput(Msg("That game is not here. Bring its log in first."))
        log.take_from(library.log(order.game), library.file_name(order.game))
        return
    sheets = [
        (name, ", ".join(f"{toml_key(key)} = {toml_value(each)}" for key, each in values.items()))
        for name, values in order.sheets.items()
    ]
    log.correct(
        order.reason, sheets=sheets, scenario=order.scenario, notes=order.notes, give_up=True
    )


def _check_seen(log: CampaignLog, order: Change) -> None:
    if order.expect != log.steps[-1].step:
        raise Stale(Msg("The campaign has changed meanwhile. Look at it, and try again."))


def _title(log: CampaignLog, scenario: str) -> Text:
    record = records(log.ledger.content, "scenarios").get(scenario)
    return Phrase(record.title) if record else Name(scenario)


def _outcome(ended: Chapter | Outcome) -> Text:
    result = Name(ended.result, "result")
    if not ended.cause:
        return result
    return Msg("{result} ({cause})", result=result, cause=Name(ended.cause, "cause"))


def _endings(library: Library, begun: Played, language: str) -> Iterator[Played]:
    """The game itself comes first. One that was abandoned cannot be taken in."""
    kin: list[str] = []
    with suppress(BadInput):
        if begun.game:
            kin = library.kin(read_history(library.log(begun.game).read()).steps[0].hash)
    for game in sorted(kin, key=lambda each: each != begun.game):
        with suppress(BadInput):
            history = read_history(library.log(game).read())
            outcome = history.state_at(history.head).outcome
            if outcome and outcome.result != "abandoned":
                branch = twig(history, language)
                name = Msg("Branch from step {step}", step=branch.point)
                title = Joined([name, branch.label], ": ") if branch.ancestors else begun.scenario
                yield Played(game, title, _outcome(outcome))


def _sheet(log: CampaignLog, name: str, stored: dict[str, Any], keys: list[str]) -> Sheet:
    book = log.ledger
    whole = book.rules.in_full(book.content, name, book.standing.sheets[name])
    values = msgspec.json.decode(msgspec.json.encode({key: getattr(whole, key) for key in keys}))
    held = (item for each in values.values() for item in (each if type(each) is list else [each]))
    return Sheet(
        id=name,
        name=Name(name),
        player=next((player for player, own in book.players.items() if name in own), ""),
        told=prose.of_sheet(stored, book.rules.name_of),
        values=values,
        names={each: book.rules.name_of(each) for each in held if each and isinstance(each, str)},
    )
