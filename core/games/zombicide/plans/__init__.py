"""Quests' maps and tile faces, as an owner makes them by tapping."""

from deadreckon.core.games.zombicide.plans.drawn import BoardPlan, FacePlan
from deadreckon.core.games.zombicide.plans.tiled import TilesPlan

__all__ = ["BoardPlan", "FacePlan", "TilesPlan"]
