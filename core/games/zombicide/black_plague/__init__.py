"""Zombicide: Black Plague, which is all packs."""

from deadreckon.core.games.zombicide.content import PACKS
from deadreckon.core.games.zombicide.variants import variant

RULESET = variant(PACKS / "plague-edition.toml")
