"""What a card does, for whoever holds it."""

from collections.abc import Iterator

from deadreckon.core.games.zna.catalogue.fighting import CHEM_HEAL
from deadreckon.core.games.zna.catalogue.supplies import HOUSE_SPECIALS
from deadreckon.core.games.zna.content import Objective, ZnaContent
from deadreckon.events.message import Msg, Text, names


def about(content: ZnaContent, name: str) -> Iterator[Text]:
    if name in content.resources and content.resources[name].cubes:
        yield CHEM_HEAL
    if name in content.specials:
        yield HOUSE_SPECIALS
    if objective := content.objectives.get(name):
        yield Msg(
            "{deed}, to earn {n:# Credit|# Credits}.", deed=_deed(objective), n=objective.credits
        )


def _deed(objective: Objective) -> Text:
    n = objective.times
    if objective.mutants:
        return Msg("Kill {n} of these: {kinds}", n=n, kinds=names(objective.mutants, "or"))
    return {
        "explore": Msg("Explore {n:# tile|# tiles}", n=n),
        "search": Msg("Search {n:once|# times}", n=n),
        "treat": Msg("Treat a hero {n:once|# times}", n=n),
        "kill": Msg("Kill {n:# mutant|# mutants}", n=n),
        "lower-fog": Msg("Lower the fog {n:once|# times}", n=n),
        "control": Msg("Take control of a mutant {n:once|# times}", n=n),
    }[objective.deed]
