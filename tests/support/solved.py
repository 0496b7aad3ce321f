"""Tavern with a deck of jugs alone, solved exactly, as the truth for reviews.

Chances are Ann's, with `greedy` playing on: it always plays a jug, and keeps its roll.
"""

import random
from functools import cache
from math import comb

from logs import scripted

from deadreckon.events.kernel import DiceRolled

GOALS = {"short": 3, "long": 8}

# Whoever wins a coin wins the game. The cask wins 27 of 35 games, and a rest 8.
MATCH_POINT = (
    "game tavern\nscenario short\nposition\npile deck 99 cask\n"
    "seat Ann 2 with cask cask\nseat Bob 2 with cask cask\nturn Ann\n"
)
THROWN_AWAY = f"{MATCH_POINT}rest\nplay cask\nroll 6 6 6\n"


def _hits(dice):
    return [(n, comb(dice, n) * 2 ** (dice - n) / 3**dice) for n in range(dice + 1)]


@cache
def _table(goal):
    """The chance of whoever is to play, by both players' coins."""
    chances = {(own, other): 0.5 for own in range(goal) for other in range(goal)}
    for _ in range(200):
        for own, other in chances:
            chances[own, other] = sum(
                p * (1 if own + n >= goal else 1 - chances[other, own + n])
                for n, p in _hits(2 + (own < other))
            )
    return chances


def worth(game):
    """For the player who is asked, the chance after each answer. The bot's is the first."""
    goal, values = GOALS[game.history.opened.scenario], game.values()
    mover = values["game"]["turn"]
    own, other = (values[n]["coins"] for n in (mover, "Bob" if mover == "Ann" else "Ann"))

    def after(won):
        return 1 if own + won >= goal else 1 - _table(goal)[other, own + won]

    step = game.history.steps[game.step]
    if step.question.kind == "turn":
        return {"play jug": _table(goal)[own, other], "rest": after(0)}
    roll = next(event for event in step.events[::-1] if isinstance(event, DiceRolled))
    hits = sum(map(roll.succeeds, roll.faces))
    pushed = sum(p * after(hits + n if n else 0) for n, p in _hits(roll.count - hits))
    return {"keep": after(hits), "push": pushed}


def opened(seed, scenario="short", coins=(0, 0)):
    return scripted(
        f"game tavern\nscenario {scenario}\nseed {seed}\nposition\npile deck 200 jug\n"
        f"seat Ann {coins[0]} with jug jug\nseat Bob {coins[1]} with jug jug\nturn Ann\n"
    )


def played(seed, scenario="short", erring=0.0, blunder=None):
    """A game, its true chances by step, and the true loss of each step's choice to its mover.

    Each move is the other one with the chance `erring`. So is the first that costs what `blunder`
    spans.
    """
    game, luck, chances, losses = opened(seed, scenario), random.Random(seed), {}, {}
    while game.history.steps[-1].question:
        (usual, good), (other, bad) = worth(game).items()
        is_anns = game.values()["game"]["turn"] == "Ann"
        chances[game.step] = good if is_anns else 1 - good
        is_planted = blunder and blunder[0] <= good - bad <= blunder[1]
        errs = is_planted or luck.random() < erring
        blunder = None if is_planted else blunder
        game.do(other if errs else usual)
        losses[game.step] = (good - bad) * errs, max(good, bad) - (bad if errs else good), is_anns
    chances[game.step] = float(game.values()["game"]["winners"] == ("Ann",))
    choices = sum(-loss if is_anns else loss for loss, _, is_anns in losses.values())
    return game, chances, choices, {step: regret for step, (_, regret, _) in losses.items()}
