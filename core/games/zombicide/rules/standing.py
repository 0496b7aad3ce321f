"""Standing rules: the effects of a special rule whose trigger is `always`. Other rules ask here."""

from functools import partial

from deadreckon.core.games.zombicide.rules.phrases import ALWAYS, Arguments, holds
from deadreckon.core.games.zombicide.rules.places import colour_of
from deadreckon.core.games.zombicide.state import State, Token


def in_force(state: State, verb: str) -> list[Arguments]:
    """The arguments of each standing rule with this verb whose conditions hold."""
    found = []
    for special in state.specials:
        for words in map(str.split, special.then) if special.when == ALWAYS else ():
            if words[0] == verb and all(map(partial(holds, state), special.provided)):
                found.append(words[1:])
    return found


def bears_on(state: State, verb: str, token: Token) -> bool:
    """Whether a standing rule names a token's colour, or names none."""
    return any(named in ([], [colour_of(token)]) for named in in_force(state, verb))
