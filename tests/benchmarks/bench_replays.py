"""A long game as one HTML file, and logs that are mostly undos or marks."""

from collections.abc import Iterator
from functools import partial

from games import RULESET, USUAL_QUEST
from measure import Row, race, scaled, scratch
from release import released, runner

_WEAPONS = ("hammer", "short-sword", "short-bow", "mana-blast")
_LONG = f"""
[scenarios.{USUAL_QUEST}]
spawns = ["i9"]
goals = ["killed 99 abomination"]
defeats = ["round 120"]
""" + "".join(f"[equipment.{each}]\ndice = 6\naccuracy = 2\ndamage = 3\n" for each in _WEAPONS)
"""A fight that the survivors can neither win nor soon lose."""
_START = f"game {RULESET}\nseed 1\nscenario first-light\nparty Seli, Rolf\ndeal\nSeli\n"
_REPEATED = {"undos": "Seli: move a2\nundo\n", "marks": "mark m{n}\n"}


def rows(scale: float) -> Iterator[Row]:
    yield from _bookkeeping(scaled(500, scale))
    yield _export(scaled(900, scale))


def _bookkeeping(few: int) -> Iterator[Row]:
    with scratch() as folder:
        today = runner(folder)
        for what, lines in _REPEATED.items():
            sizes = (8 * few, few)
            for size in sizes:
                text = _START + "".join(lines.format(n=n) for n in range(size))
                (folder / f"{what}{size}.script").write_text(text)
                today("run", f"{what}{size}.script", "--out", f"{what}{size}.jsonl")
            for command, suffix in (("run", "script"), ("audit", "jsonl")):
                works = (partial(today, command, f"{what}{size}.{suffix}") for size in sizes)
                ours, theirs = race(*works, rounds=2)
                yield Row(
                    work=f"`{command}` of {8 * few:,} {what}, whole command",
                    baseline=f"{few:,} {what}",
                    ours=ours,
                    theirs=theirs,
                    unit="s",
                    at_most=9,
                )


def _export(steps: int) -> Row:
    """The release plays the game, so that both can read it."""
    with scratch() as folder:
        before, today = released(folder), runner(folder)
        (folder / "long.toml").write_text(_LONG)
        how = ("--scenario", USUAL_QUEST, "--pack", "long.toml", "--bot", "greedy", "--jobs", 1)
        for seed in range(1, 31):
            before("simulate", RULESET, *how, "--seed", seed, "--out", seed)
            [log] = (folder / str(seed)).glob("*.jsonl")
            if log.read_bytes().count(b"\n") > steps:
                break
        else:
            raise LookupError(f"no game lasts {steps} steps")
        asked = ("export", f"{log}@{steps}", "--as", "html")
        ours, theirs = race(partial(today, *asked), partial(before, *asked), rounds=1)
    return Row(
        work=f"`export --as html` of {steps:,} steps, whole command",
        baseline="the release",
        ours=steps / ours,
        theirs=steps / theirs,
        unit="steps/s",
        at_least=5,
    )
