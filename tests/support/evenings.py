"""Games of Green Horde with real dice."""

from deadreckon.replays.api import Game, SetUp, game_of, parse_script


def game(*lines, header="board building\ndice table"):
    first, _, rest = header.partition("\n")
    return game_of(parse_script("\n".join(["game green-horde", rest, first, *lines])))


def tutorial(*lines, **setup):
    opened = Game.new("green-horde", None, SetUp(scenario="gh-0", dice="table", **setup))
    for line in ("deal", *lines):
        opened.do(line)
    return opened


def told(done):
    return " ".join(each.text for each in done.passage.events if each.text)
