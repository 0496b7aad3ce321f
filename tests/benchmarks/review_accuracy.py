"""How right reviews are, on games whose true chances are known.

PYTHONPATH=tests/support python tests/benchmarks/review_accuracy.py [SCENARIO GAMES ROLLOUTS]
"""

import sys
from statistics import fmean, stdev

import solved

from deadreckon.replays.api import review


def measure(scenario, games, rollouts):
    covered, split, gains, luck, errors, false, widths = [], [], [], [], [], [], []
    for seed in range(games):
        game, chances, choices, regrets = solved.played(seed, scenario, erring=0.25)
        made = review(game, rollouts=rollouts, seed=str(seed))
        covered += [each.low <= chances[each.step] <= each.high for each in made.curve[:-1]]
        low, high = made.intervals["choices"]
        split += [low <= choices <= high] * (low < high or bool(choices))
        widths.append(high - low)
        luck.append(made.luck)
        errors.append(choices - made.choices)
        false += [regrets[each.step] <= 0 for each in made.mistakes]
        gains += [each.low <= regrets[each.step] <= each.high for each in made.mistakes]
    print(f"{scenario}, {games} games with one move in four wrong, {rollouts} roll-outs each")
    print(f"  the band holds the true chance: {fmean(covered):.1%} of {len(covered)}")
    print(f"  so does the interval of choices: {fmean(split):.1%}, {fmean(widths):.2f} wide")
    for name, values in (("mean luck", luck), ("mean error of choices", errors)):
        print(f"  {name}: {fmean(values):+.3f} ± {2 * stdev(values) / games**0.5:.3f}")
    print(
        f"  {len(false)} mistakes: {sum(false)} false, {sum(gains)} with the gain in its interval"
    )


def plant(scenario, games, rollouts):
    found, seed = [], 0
    while len(found) < games:
        game, _, _, regrets = solved.played(seed := seed + 1, scenario, blunder=(0.27, 0.33))
        steps = {step for step, regret in regrets.items() if 0.27 <= regret <= 0.33}
        if planted := {n for n in steps if game.history.steps[n].input.move in ("rest", "push")}:
            made = review(game, rollouts=rollouts, seed=str(seed))
            found.append(bool(planted & {each.step for each in made.mistakes}))
    print(f"  a planted blunder of 27 to 33 points is found in {sum(found)} of {games}")


if __name__ == "__main__":
    scenario, *sizes = sys.argv[1:] or ("short", 100, 1000)
    measure(scenario, *map(int, sizes))
    plant(scenario, *map(int, sizes))
