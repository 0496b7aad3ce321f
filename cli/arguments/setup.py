"""The options that set a game up."""

import functools
from typing import Any

from deadreckon.cli.arguments.options import (
    Callback,
    open_ruleset,
    option_option,
    pack_option,
    party_option,
    scenario_option,
    seed_option,
)
from deadreckon.core.engine.setup import SetUp, read_names, read_pairs
from deadreckon.core.files.packs import read_pack
from deadreckon.events.message import Msg


def read_options(typed: tuple[str, ...]) -> dict[str, str]:
    return read_pairs(typed, Msg("--option NAME=READING"))


def read_players(typed: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    seats = read_pairs(typed, Msg("--player NAME=FIGURE,FIGURE"))
    return {name: read_names(figures) for name, figures in seats.items()}


def setup_options(command: Callback) -> Callback:
    """Add the SET-UP options to a command that has a RULESET, and pass them as `setup`."""

    @scenario_option
    @party_option
    @pack_option
    @option_option
    @seed_option
    @functools.wraps(command)
    def with_setup(
        scenario: str,
        party: str,
        packs: tuple[str, ...],
        options: tuple[str, ...],
        seed: str,
        **others: Any,
    ) -> Any:
        open_ruleset(others["ruleset"])
        setup = SetUp(
            scenario=scenario,
            party=read_names(party),
            packs=tuple(map(read_pack, packs)),
            options=read_options(options),
            seed=seed,
        )
        return command(setup=setup, **others)

    return with_setup
