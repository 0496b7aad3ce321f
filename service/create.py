"""Games that are new to the service: opened, uploaded or branched."""

from contextlib import suppress

from msgspec.structs import replace

from deadreckon.core.chance import SEALED, SEEDED, TABLE
from deadreckon.core.engine.history import read_history
from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.engine.setup import SetUp, new_id
from deadreckon.core.files.packs import Pack
from deadreckon.core.files.text import decode_text
from deadreckon.core.language.voice import voice_of
from deadreckon.core.words import find
from deadreckon.events.errors import BadInput, DeadreckonError
from deadreckon.events.library import Kept, Library, id_of, is_id
from deadreckon.events.message import Joined, Msg
from deadreckon.events.step import REFEREE
from deadreckon.events.store import MemoryStore
from deadreckon.replays.box import Box
from deadreckon.replays.game import Game
from deadreckon.replays.verify import verify
from deadreckon.service import settings
from deadreckon.service.access import Visit
from deadreckon.service.cache import Shelf
from deadreckon.service.problems import Exists, Forbidden, NotFound, TooLarge
from deadreckon.service.schemas.games import (
    BranchOrder,
    NewGame,
    PackText,
)
from deadreckon.service.seats import Seats, roles_of
from deadreckon.service.writes import check_no_token

Founded = tuple[Kept, dict[str, str]]
"""A game that is ready to be kept, and its tokens by role."""

_THE_LOG = Msg("The log")


def opened(order: NewGame, box: Box, language: str) -> Founded:
    check_no_token(order)
    dice = find(
        order.dice or (SEEDED if order.seed else SEALED), (SEALED, SEEDED, TABLE), "source of dice"
    )
    setup = replace(setup_of(order), dice=dice, seed=order.seed, as_played=order.as_played)
    voice = get_ruleset(order.ruleset).voice(language)
    try:
        return seated(Game.new(order.ruleset, None, box.under(get_ruleset(order.ruleset), setup)))
    except DeadreckonError as error:
        error.speak(voice)
        raise


def setup_of(order: NewGame) -> SetUp:
    """All but the dice."""
    return SetUp(
        scenario=order.scenario,
        party=tuple(order.party),
        players={name: tuple(figures) for name, figures in order.players.items()},
        packs=tuple(map(pack_of, order.packs)),
        options=order.options,
    )


def pack_of(sent: PackText) -> Pack:
    text = sent.text.removeprefix("\ufeff") or decode_text(sent.data, sent.name)
    if not text.strip():
        raise BadInput(Msg("{name} is empty: it holds no content.", name=sent.name))
    return Pack(sent.name, text)


def uploaded(log: bytes, language: str) -> Founded:
    """The log is kept byte for byte, if it verifies and can be read."""
    name = voice_of(language)(_THE_LOG)
    verdict = verify(log, name, language=language)
    if not verdict.ok:
        raise BadInput(Joined(verdict.problems))
    game = Game.open(MemoryStore([log], name)).in_language(language)
    kept, tokens = seated(game.at(game.step))
    return replace(kept, log=log), tokens


def branched(visit: Visit, order: BranchOrder) -> Founded:
    """Whoever branches is the referee of the branch, so sees all that is in it."""
    check_no_token(order)
    visit.needs_open_hands(Msg("A branch"))
    steps = visit.history.steps
    if not visit.sees_all and any(event.secret for step in steps for event in step.events):
        raise Forbidden(
            Msg(
                "A branch holds the seed of the dice, so it is the referee's alone until the game "
                "and its relatives end."
            )
        )
    if len(visit.shelf.library.kin(steps[0].hash)) >= settings.BRANCHES:
        raise TooLarge(Msg("The game is at the limit of {most} branches.", most=settings.BRANCHES))
    parent = visit.game(order.at)
    parent.seat = REFEREE
    branch = parent.branch(
        fresh_dice=order.fresh_dice,
        seed=order.seed,
        label=order.label,
        options=order.options,
        author=visit.role,
    )
    return seated(branch, visit.hosted.seats.campaign)


def seated(game: Game, campaign: str = "") -> Founded:
    seats, tokens = Seats(campaign=campaign).bound_to(game.history).issue(roles_of(game.history))
    store = game.recorder.store
    name = f"{game.id if is_id(game.id) else new_id()}.jsonl"
    return Kept(name, store.read(), seats.stored(), store.secret()), tokens


def keep(library: Library, kept: Kept) -> str:
    """Store a game durably, and give its id."""
    try:
        library.add(kept)
    except BadInput:
        raise Exists(
            Msg("The service already has the game {game}.", game=id_of(kept.name))
        ) from None
    return id_of(kept.name)


def extended(shelf: Shelf, log: bytes) -> tuple[str, int] | None:
    """Add the steps that a log has gained since it was hosted: its game's id, and how many."""
    sent = read_history(log)
    for game in shelf.library.kin(sent.steps[0].hash):
        with suppress(NotFound), shelf.fresh(game) as hosted:
            history = hosted.history
            if history.identity().id != sent.identity().id:
                continue
            if history.damage:
                raise history.damage
            added = sent.lines[len(history.lines) :]
            if not added or sent.lines[: len(history.lines)] != history.lines:
                raise Exists(
                    Msg(
                        "The service already has the game {game}, with every step of this log."
                        if sent.lines == history.lines[: len(sent.lines)]
                        else "The service already has the game {game}, with other steps.",
                        game=game,
                    )
                )
            shelf.library.log(game).append(added, history.steps[-1].hash)
            return game, len(added)
    return None
