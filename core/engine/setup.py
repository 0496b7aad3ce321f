"""From the set-up that a user asks for to the first event of a log."""

import os
from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from pathlib import PureWindowsPath
from typing import Any

import msgspec
from msgspec import Raw, Struct, field
from msgspec.structs import replace

from deadreckon.core import catalogue
from deadreckon.core.chance import SCRIPTED, SEALED, SEEDED, TABLE
from deadreckon.core.content import Content, decode_content, records
from deadreckon.core.engine.views import SPECTATOR
from deadreckon.core.files.packs import Pack, find_scenario, load_content, readings_in
from deadreckon.core.ruleset import Ruleset
from deadreckon.core.words import check_name, check_note, find, fold
from deadreckon.events import limits
from deadreckon.events.errors import BadInput
from deadreckon.events.event import Secret
from deadreckon.events.kernel import FORMAT, GameOpened
from deadreckon.events.message import Msg, Name, Text
from deadreckon.events.step import REFEREE

SECRET_SEED = Secret((), ("seed",))


class SetUp(Struct, frozen=True, kw_only=True):
    """How a game is to open. Each field has a default, and names may be typed loosely.

    `players` gives figures to named seats. A `position` starts empty, for placements. `content`, as
    a log stores it, stands in for all packs. `bots` records which seats bots play. A `commitment`
    is for a script that replays sealed dice: the recorder makes a new game's own. A script of an
    earlier `revision` gets the default options and the shipped content that it had.
    """

    scenario: str = ""
    party: tuple[str, ...] = ()
    players: dict[str, tuple[str, ...]] = field(default_factory=dict)
    packs: tuple[Pack, ...] = ()
    options: dict[str, str] = field(default_factory=dict)
    dice: str = SEEDED
    seed: str = ""
    commitment: str = ""
    position: bool = False
    content: bytes = b""
    bots: dict[str, str] = field(default_factory=dict)
    revision: int = 0
    as_played: bool = False
    """A move that breaks a rule, or is out of turn, is taken and flagged if it has a meaning."""


def new_id() -> str:
    return os.urandom(8).hex()


def new_seed() -> str:
    """128 bits."""
    return os.urandom(16).hex()


def derived_id(*parts: object) -> str:
    """An id that follows from its parts."""
    return sha256(msgspec.json.encode(parts)).hexdigest()[:16]


def opening(ruleset: Ruleset[Any], setup: SetUp, game_id: str = "") -> GameOpened:
    """The event that opens such a game. With no `game_id`, its id follows from the set-up."""
    revision = min(setup.revision or ruleset.revision, ruleset.revision)
    packs = (*packs_back_to(ruleset, revision), *setup.packs)
    content = _content(ruleset, setup, packs)
    scenario = _scenario(ruleset, setup, packs, content)
    if not setup.position and ruleset.needs_layout(content, scenario):
        raise BadInput(
            Msg(
                "We lack the map of {scenario}. `{command}` writes a pack to fill in from your "
                "book: give it with --pack.",
                scenario=scenario,
                command=f"deadreckon packs layout {ruleset.id} {scenario}",
            )
        )
    names = setup.party or [name for figures in setup.players.values() for name in figures]
    party = ruleset.party(content, scenario, names) if names or not setup.position else ()
    dice = find(setup.dice, (SEEDED, SEALED, TABLE, SCRIPTED), "source of dice")
    if setup.seed and dice != SEEDED:
        raise BadInput(
            Msg(
                "A seed has no use with {dice} dice: leave one of the two out.",
                dice=Name(dice, "dice"),
            )
        )
    seed = (check_note(setup.seed, "seed") or new_seed()) if dice == SEEDED else ""
    opened = GameOpened(
        rule=catalogue.OPEN,
        secret=SECRET_SEED if seed else None,
        format=FORMAT,
        id=game_id,
        ruleset=ruleset.id,
        revision=revision,
        scenario=scenario,
        party=party,
        seats=_seats(party, setup.players),
        options=ruleset.catalogue.defaults(revision)
        | readings_in(ruleset, setup.packs)
        | ruleset.catalogue.readings(setup.options),
        chance=dice,
        seed=seed,
        commitment=setup.commitment,
        position=setup.position,
        bots=dict(setup.bots),
        as_played=setup.as_played,
        packs=_names_of(setup.packs),
        content=Raw(setup.content or stored_content(ruleset, packs, scenario)),
    )
    return opened if game_id else replace(opened, id=derived_id(opened))


def _names_of(packs: Sequence[Pack]) -> tuple[str, ...]:
    """Those of the packs' files, with no folder: a log is passed on."""
    paths = (PureWindowsPath(pack.name) for pack in packs)
    stems = (path.stem for path in paths if path.suffix.lower() == ".toml")
    return tuple("".join(filter(str.isprintable, stem))[: limits.NAME_CHARACTERS] for stem in stems)


def packs_back_to(ruleset: Ruleset[Any], revision: int) -> tuple[Pack, ...]:
    """What turns today's shipped content into that of a revision."""
    paths = sorted((each for each in ruleset.earlier_packs if each[0] >= revision), reverse=True)
    return tuple(Pack(str(path), path.read_text("utf-8")) for _, path in paths)


@lru_cache(maxsize=32)
def stored_content(ruleset: Ruleset[Any], packs: tuple[Pack, ...], scenario: str) -> bytes:
    """The content that step 0 holds for a scenario."""
    return msgspec.json.encode(ruleset.trim(load_content(ruleset, packs), scenario))


def _content(ruleset: Ruleset[Any], setup: SetUp, packs: Sequence[Pack]) -> Content:
    if not setup.content:
        return load_content(ruleset, packs)
    if setup.packs:
        raise BadInput(Msg("Give either packs or the whole content, not both."))
    try:
        content: Content = decode_content(ruleset.content_type, setup.content)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(Msg("The content cannot be read: {error}.", error=error)) from None
    return content


def _scenario(ruleset: Ruleset[Any], setup: SetUp, packs: Sequence[Pack], content: Content) -> str:
    if setup.position and not setup.scenario:
        return ""
    if not setup.content:
        return find_scenario(ruleset, packs, setup.scenario)
    scenarios = records(content, "scenarios")
    return find(setup.scenario or next(iter(scenarios), ""), scenarios, "scenario")


def _seats(
    party: Sequence[str], players: Mapping[str, Sequence[str]]
) -> dict[str, tuple[str, ...]]:
    """Each player's figures, and a seat of its own for every other figure."""
    seats: dict[str, tuple[str, ...]] = {}
    left = list(party)
    for typed, names in players.items():
        player = check_name(typed, "player")
        figures = tuple(find(name, party, "figure of the party") for name in names)
        taken = (REFEREE, SPECTATOR, *seats, *(each for each in party if each not in figures))
        if fold(player) in map(fold, taken):
            raise BadInput(
                Msg("The name {player!r} is taken. Call the player something else.", player=player)
            )
        if not figures:
            raise BadInput(
                Msg("{player} has no figure. Write {player}=FIGURE,FIGURE.", player=player)
            )
        for figure in figures:
            if figure not in left:
                raise BadInput(Msg("{figure} is given out twice.", figure=figure))
            left.remove(figure)
        seats[player] = figures
    return seats | {figure: (figure,) for figure in left}


def read_pairs(typed: Sequence[str], form: Text) -> dict[str, str]:
    """`KEY=VALUE` texts, as options and players are typed. `form` shows what is wanted."""
    pairs: dict[str, str] = {}
    for text in typed:
        key, equals, value = (part.strip() for part in text.partition("="))
        if not (key and equals and value):
            raise BadInput(Msg("Write {form}, not {text!r}.", form=form, text=text))
        if pairs.setdefault(key, value) != value:
            raise BadInput(Msg("{key} is given twice.", key=key))
    return pairs


def read_names(typed: str) -> tuple[str, ...]:
    """Names with commas between them."""
    return tuple(name.strip() for name in typed.replace(";", ",").split(",") if name.strip())
