"""Lists of a service's games: a page of them all, and the tree of one."""

from msgspec.structs import replace

from deadreckon.core.language.voice import voice_of
from deadreckon.events.errors import BadInput, DeadreckonError, StoreFailure
from deadreckon.events.library import Library
from deadreckon.events.message import Phrase
from deadreckon.events.step import REFEREE
from deadreckon.replays.campaign import CampaignLog
from deadreckon.replays.session.campaigns import games_of, state_of, voice_for
from deadreckon.replays.tree import twig
from deadreckon.service import settings
from deadreckon.service.access import Visit
from deadreckon.service.cache import Hosted, Shelf
from deadreckon.service.schemas.games import (
    ListedCampaign,
    Listing,
    Relative,
    Unreadable,
)
from deadreckon.service.seats import Seats


def listing(shelf: Shelf, offset: int, limit: int, language: str) -> Listing:
    ids = shelf.library.games()
    games, unreadable, campaigns = [], [], []
    for game in ids[offset : offset + limit]:
        try:
            with shelf.fresh(game) as hosted:
                games.append(Visit(shelf, hosted, REFEREE, language).summary())
        except DeadreckonError as error:
            if isinstance(error, StoreFailure):
                shelf.library.check()
            elif campaign := _as_campaign(shelf.library, game, language):
                campaigns.append(campaign)
                continue
            problem = voice_of(language)(error.message)
            unreadable.append(Unreadable(game, shelf.library.file_name(game), problem))
    return Listing(len(ids), tuple(games), tuple(unreadable), tuple(campaigns))


def _as_campaign(library: Library, campaign: str, language: str) -> ListedCampaign | None:
    try:
        log = CampaignLog.open(library.log(campaign))
    except DeadreckonError:
        return None
    voice, book = voice_for(log, language), log.ledger
    seats = Seats.read(library.peek([campaign])[campaign].seats)
    return ListedCampaign(
        id=campaign,
        title=seats.title or voice(Phrase(book.campaign.title)),
        ruleset=book.ruleset.id,
        players=tuple(book.players),
        games=tuple(filter(None, games_of(library, log))),
        state=voice(state_of(log)),
        put_away=seats.put_away,
        played_at=log.steps[-1].at,
    )


def relatives(shelf: Shelf, game: str, sees_all: bool, language: str) -> list[Relative]:
    """The tree of a game. How a branch went could foretell the game, so it may be left out."""
    found: list[Relative] = []
    with shelf.fresh(game) as hosted:
        origin = hosted.history.steps[0].hash
    for each in shelf.library.kin(origin)[: 2 * settings.BRANCHES] if sees_all else [game]:
        try:
            with shelf.fresh(each) as hosted:
                found.append(_relative(hosted, language))
        except BadInput:
            continue
    ids = {each.game_id: each.id for each in reversed(found)}
    return [replace(each, parent=ids.get(each.parent, each.parent)) for each in found]


def _relative(hosted: Hosted, language: str) -> Relative:
    history = hosted.history
    own = twig(history, language)
    return Relative(
        id=hosted.id,
        name=hosted.name,
        parent=own.ancestors[-1] if own.ancestors else "",
        fork=own.point,
        label=own.label,
        step=history.head,
        outcome=history.state_at(history.head).outcome,
        game_id=own.id,
        ancestors=own.ancestors,
        round=own.round,
        ending=own.ending,
    )
