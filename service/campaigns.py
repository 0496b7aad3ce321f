"""Campaigns in a library, for a service and for the app. They are the operator's."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.errors import Refused
from deadreckon.core.language.voice import voice_of
from deadreckon.core.words import check_note
from deadreckon.events.chain import read_chain
from deadreckon.events.errors import BadInput, Stale
from deadreckon.events.library import Kept, Library, id_of, is_id
from deadreckon.events.message import Msg
from deadreckon.events.store import MemoryStore, joined
from deadreckon.events.voice import Voice
from deadreckon.replays import session
from deadreckon.replays.box import Box
from deadreckon.replays.campaign import CampaignLog
from deadreckon.replays.inquiry import Reply
from deadreckon.replays.session import campaigns
from deadreckon.service import create
from deadreckon.service.cache import Raced
from deadreckon.service.problems import NotFound
from deadreckon.service.schemas.page import Label, NewCampaign
from deadreckon.service.seats import Seats
from deadreckon.service.writes import check_no_token

T = TypeVar("T")


class Campaign(Struct, frozen=True):
    id: str
    label: Label
    shown: campaigns.Shown


class Begun(Struct, frozen=True):
    game: str
    tokens: dict[str, str]


def started(order: NewCampaign, box: Box, language: str) -> Kept | Reply:
    """A campaign that is ready to be kept."""
    rules = get_ruleset(order.ruleset)

    def kept() -> Kept:
        check_no_token(order)
        seats = Seats(title=check_note(order.title, "name"))
        setup = box.under(rules, create.setup_of(order))
        log = CampaignLog.start(rules.id, MemoryStore(), setup, order.campaign)
        return Kept(f"{log.ledger.opened.id}.jsonl", log.store.read(), seats.stored())

    return _told(rules.voice(language), kept)


def uploaded(data: bytes, language: str) -> Kept | Reply:
    voice = voice_of(language)

    def kept() -> Kept:
        log = CampaignLog.open(MemoryStore([data.removesuffix(b"\n")], voice(Msg("The log"))))
        name = f"{id_of(log.ledger.opened.id)}.jsonl"
        return Kept(name, joined(read_chain(data, name).lines))

    return _told(voice, kept)


def keep(library: Library, kept: Kept, language: str) -> Campaign | Reply:
    """Of a campaign that is here already, only the steps that it has gained are taken."""
    campaign = id_of(kept.name)
    if not library.peek([campaign]):
        library.add(kept)
        return read(library, campaign, language)
    store = library.log(campaign)
    ours, theirs = read_chain(store.read(), store.name), read_chain(kept.log, kept.name)
    if any(one != two for one, two in zip(ours.lines, theirs.lines, strict=False)):
        text = Msg("This campaign is here already, with other steps. Nothing was changed.")
        return session.complaint(voice_of(language)(text))
    if added := theirs.lines[len(ours.lines) :]:
        store.append(added, ours.head)
    return read(library, campaign, language)


def read(library: Library, campaign: str, language: str) -> Campaign:
    seats = Seats.read(_seats(library, campaign))
    shown = campaigns.shown(library, CampaignLog.open(library.log(campaign)), language)
    return Campaign(campaign, Label(title=seats.title, put_away=seats.put_away), shown)


def log_of(library: Library, campaign: str) -> bytes:
    return _open(library, campaign).store.read()


def begin(library: Library, campaign: str, order: campaigns.Begin, language: str) -> Begun | Reply:
    """The game is stored before it is cited, so the campaign never names one that is missing."""
    log = _open(library, campaign)

    def begun() -> Begun:
        game = campaigns.next_game(log, order)
        kept, tokens = create.seated(game, campaign)
        found = Begun(create.keep(library, kept), tokens)
        log.cite(game, kept.name)
        return found

    return _told(campaigns.voice_for(log, language), begun)


def change(
    library: Library, campaign: str, order: campaigns.Take | campaigns.Correct, language: str
) -> Campaign | Reply:
    log = _open(library, campaign)

    def changed() -> Campaign:
        check_no_token(order)
        campaigns.change(library, log, order)
        return read(library, campaign, language)

    return _told(campaigns.voice_for(log, language), changed)


def label(library: Library, campaign: str, order: Label) -> None:
    _open(library, campaign)
    check_no_token(order)
    before = _seats(library, campaign)
    title = check_note(order.title, "name")
    after = replace(Seats.read(before), title=title, put_away=order.put_away)
    if not library.swap_seats(campaign, before, after.stored()):
        raise Raced(Msg("The campaign has changed meanwhile. Look at it, and try again."))


def _seats(library: Library, campaign: str) -> bytes:
    if not (is_id(campaign) and (found := library.peek([campaign]))):
        raise NotFound(Msg("There is no such campaign here."))
    return found[campaign].seats


def _open(library: Library, campaign: str) -> CampaignLog:
    _seats(library, campaign)
    return CampaignLog.open(library.log(campaign))


def _told(voice: Voice, work: Callable[[], T]) -> T | Reply:
    try:
        return work()
    except (BadInput, Refused, Stale) as error:
        return session.complaint(voice(error.message))
