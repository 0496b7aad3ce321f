"""All of the app's games, campaigns and packs as one file."""

from codecs import BOM_UTF8
from typing import Literal

import msgspec
from msgspec import Struct, field

from deadreckon.core.engine.registry import get_ruleset
from deadreckon.core.language.voice import voice_of
from deadreckon.events.errors import BadInput
from deadreckon.events.library import Kept
from deadreckon.events.message import Msg, Text
from deadreckon.service.pocket.call import Call


class _Game(Struct, frozen=True):
    name: str
    log: bytes
    seats: bytes
    secret: str


class _Backup(Struct, frozen=True):
    """A campaign is kept as a game is. `box` has the pack of each ruleset."""

    deadreckon_backup: Literal[1]
    games: list[_Game]
    box: dict[str, str] = field(default_factory=dict)


def back_up(call: Call) -> bytes:
    games = [_Game(k.name, k.log, k.seats, k.secret) for k in call.library.kept.values()]
    return msgspec.json.encode(_Backup(1, games, call.box.texts()))


def restore(call: Call) -> list[Text]:
    """Add what the app lacks, and say what was done. A faulty pack keeps no game out."""
    try:
        backup = msgspec.json.decode(call.body.removeprefix(BOM_UTF8), type=_Backup)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise BadInput(
            Msg("This is no back-up of the app, or it is cut short. Nothing was changed.")
        ) from None
    for game in backup.games:
        call.library.merge(Kept(game.name, game.log, game.seats, game.secret))
    told: list[Text] = [
        Msg("The back-up is restored. It has {n:# log|# logs}.", n=len(backup.games))
    ]
    for ruleset, text in backup.box.items():
        try:
            call.box.take_in(get_ruleset(ruleset), text)
        except BadInput as error:
            told.append(Msg("A pack of its box was left out: {cause}", cause=error.message))
    return voice_of(call.language).all(told)
