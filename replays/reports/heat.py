"""`report heat`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import ceil

from deadreckon.events.message import Msg, Name, Text
from deadreckon.replays.reports.model import Finding, HeatMap, Method, Part, Patch, Section, section
from deadreckon.replays.reports.queries import Queries, Row
from deadreckon.replays.reports.words import NAMED_IN, Of, cell

_MOST_BOARDS = 6
_MOST_PLACES = 10
_SQUARES_ACROSS = 12
_TITLES = {
    "players": Msg("Where players' figures ended a round"),
    "enemies": Msg("Where enemies ended a round"),
    "kills": Msg("Kills"),
    "wounds": Msg("Wounds"),
    "deaths": Msg("Deaths"),
}


def heat(rows: Queries) -> Iterator[Part]:
    boards, places, counts = rows("boards"), rows("places"), rows("heat")
    finding = Msg("Nothing happened on a board.")
    for board in boards[:_MOST_BOARDS]:
        title = Msg(
            "{ruleset}, {scenario}: {n:# game|# games}",
            ruleset=cell(board, "ruleset"),
            scenario=cell(board, "scenario"),
            n=board["games"],
        )
        own = [[row for row in each if row["board"] == board["board"]] for each in (places, counts)]
        yield (made := _board(title, board["ruleset"], *own))
        if board is boards[0] and made.rows:
            finding = Msg(
                "The busiest place of {scenario} is {place}.",
                scenario=cell(board, "scenario"),
                place=made.cells[0][0],
            )
    yield Finding(finding)
    yield Method(
        Msg(
            "A place is as busy as its kills, wounds and deaths, and the figures on it as "
            "each round ends."
        )
    )
    if left := len(boards[_MOST_BOARDS:]):
        note = Msg(
            "{n:# less played board|# less played boards} not shown. Name fewer logs to see them.",
            n=left,
        )
        yield Section(Msg("Other boards"), notes=(note,))


def _board(title: Text, ruleset: str, places: list[Row], counts: Sequence[Row]) -> Section:
    whole = next((row for row in places if row["place"] is None), None)
    if whole is None or not counts or min(whole["width"], whole["height"]) <= 0:
        return Section(title, notes=(Msg("Nothing happened on a board."),))
    zones = [row for row in places if row is not whole]
    if any(row["x"] is not None for row in counts):
        zones, counts = _squares(whole, counts)
    amounts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in counts:
        amounts[row["what"]][row["place"]] += row["amount"]
    kinds = [what for what in _TITLES if what in amounts]
    busiest = sorted(
        {zone["place"] for zone in zones if any(each[zone["place"]] for each in amounts.values())},
        key=lambda place: (-sum(each[place] for each in amounts.values()), place),
    )
    return section(
        title,
        [
            {"place": p, NAMED_IN: ruleset} | {what: amounts[what][p] for what in kinds}
            for p in busiest[:_MOST_PLACES]
        ],
        charts=[_map(_TITLES[what], ruleset, whole, zones, amounts[what]) for what in kinds],
        notes=[Msg("The table has the busiest places.")],
    )


def _squares(whole: Row, counts: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """An open table as squares, each named by its top left corner."""
    side = ceil(max(whole["width"], whole["height"]) / _SQUARES_ACROSS)
    xs, ys = (range(0, ceil(whole[length]), side) for length in ("width", "height"))
    squares = [
        {"place": f"{x},{y}", "x": x, "y": y, "square": True}
        | {"width": min(side, whole["width"] - x), "height": min(side, whole["height"] - y)}
        for y in ys
        for x in xs
    ]

    def corner(at: float, starts: range) -> int:
        return starts[max(0, min(len(starts) - 1, int(at // side)))]

    return squares, [
        row | {"place": f"{corner(row['x'], xs)},{corner(row['y'], ys)}"}
        for row in counts
        if row["x"] is not None
    ]


def _map(
    title: Text, ruleset: str, whole: Row, zones: Sequence[Row], amounts: Counter[str]
) -> HeatMap:
    firsts = {zone["place"]: zone for zone in reversed(zones)}
    patches = (
        Patch(
            Of(ruleset, Name(zone["place"]))
            if firsts[zone["place"]] is zone and "square" not in zone
            else "",
            zone["x"],
            zone["y"],
            zone["width"],
            zone["height"],
            amounts[zone["place"]],
        )
        for zone in zones
    )
    return HeatMap(title, whole["width"], whole["height"], tuple(patches))
