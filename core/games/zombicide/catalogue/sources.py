"""The shared catalogue, and the works that its rules cite."""

from deadreckon.core.catalogue import Catalogue

PLAY, FIGHT, SPELLS = Catalogue(), Catalogue(), Catalogue()
CORE = Catalogue(PLAY, FIGHT, SPELLS)
"""It lists its parts in this order, whichever is imported first, and then the skills."""

EMPIRE = "Eternal Empire rulebook (French)"
PLAGUE = "Black Plague rulebook"
ENGINE = "a fan-made Black Plague engine"
SKILL_LIST = "a fan's list of skills, box by box"
WIKI = "Zombicide Black Plague wiki"


def but(source: str, ours: str) -> str:
    """A source that is silent on a part of the rule."""
    return f"{source}; our own reading: {ours}"


def sheet(section: str) -> str:
    return f"Green Horde summary sheet (French), p. 1, {section}"
