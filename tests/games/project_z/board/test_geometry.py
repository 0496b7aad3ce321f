import heapq
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deadreckon.core.games.project_z.board import geometry as geo
from deadreckon.core.games.project_z.board.paths import Disc, Mover, Shape
from deadreckon.core.games.project_z.board.routes import Maze

TABLE = (0, 0, 3600, 3600)
quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)
points = st.tuples(st.integers(600, 1400), st.integers(600, 1400))


def mover(speed=600, **around):
    return Mover((1000, 1000), 50, speed, TABLE, **around)


def kinds(moving, *path):
    return [fault.kind for fault in moving.faults((moving.at, *path))]


def gap_to(x):
    return geo.Gap(geo.square((1000, 1000), (x, 1000)), 100)


def test_a_diagonal_move_is_measured_exactly():
    assert geo.length([(1000, 1000), (1424, 1424)]) == 600
    assert geo.length([(1000, 1000), (1425, 1425)]) == 602
    assert kinds(mover(), (1424, 1424)) == []
    assert kinds(mover(), (1425, 1425)) == ["too far"]


def test_contact_overlap_and_engaging_distance():
    assert gap_to(1102).within(geo.CONTACT)
    assert not gap_to(1103).within(geo.CONTACT)
    assert gap_to(1099).under(0)
    assert not gap_to(1100).under(0)
    assert gap_to(1299).under(200)
    assert not gap_to(1300).under(200)


def test_a_gap_that_rounds_up_to_two_inches_is_still_under_two():
    gap = geo.Gap(geo.square((0, 0), (299, 5)), 100)
    assert (gap.units, gap.under(200)) == (200, True)


def test_what_a_line_of_fire_grazes():
    line = (1000, 1000), (1600, 1000)
    assert geo.passes(*line, (1300, 1049), 50)
    assert not geo.passes(*line, (1300, 1050), 50)
    assert geo.meets(*line, (1200, 1000, 1250, 1100))
    assert not geo.meets(*line, (1200, 1001, 1250, 1100))


@pytest.mark.parametrize(
    ("prey", "end"), [((1500, 1000), (1300, 1000)), ((1600, 1800), (1240, 1320))]
)
def test_where_a_zombie_stops(prey, end):
    zombie = mover(400, enemies=(Disc("Ada", prey, 50),))
    assert zombie.advance(zombie.route(prey), 400)[-1] == end


def test_a_base_may_run_along_a_wall_but_not_clip_it():
    assert kinds(mover(walls=(Shape("wall", (1100, 1050, 1300, 1200)),)), (1500, 1000)) == []
    assert kinds(mover(walls=(Shape("wall", (1100, 1049, 1300, 1200)),)), (1500, 1000)) == ["wall"]


def test_equal_routes_round_a_wall_take_the_lower_points():
    route = mover(walls=(Shape("wall", (1200, 900, 1300, 1100)),)).route((1500, 1000))
    assert route == ((1000, 1000), (1150, 850), (1350, 850), (1500, 1000))


def test_a_wall_across_the_table_leaves_no_route():
    assert mover(walls=(Shape("wall", (1200, 0, 1300, 3600)),)).route((1500, 1000)) is None


def test_who_finds_a_goal_shut_off_does_not_shut_it_for_others():
    walls = (Shape("across", (1200, 0, 1300, 3600)), Shape("east", (1600, 900, 1700, 1100)))
    walls += (Shape("west", (700, 900, 800, 1100)),)
    starts = [(500, 1000), (650, 850), (1400, 1000)]
    routes = [Mover(at, 50, 400, TABLE, walls).route((2000, 1000)) for at in starts]
    assert routes == [None, None, ((1400, 1000), (1550, 850), (1750, 850), (2000, 1000))]


def plainest_route(start, goal, walls):
    """Every corner is tried from every corner, and nothing is kept."""
    walls = [geo.grown(rect, 50) for rect in walls]
    ways, settled = [(0, (start,))], set()
    while ways:
        so_far, path = heapq.heappop(ways)
        if path[-1] not in settled:
            settled.add(here := path[-1])
            for there in (goal, *(point for rect in walls for point in geo.corners(rect))):
                if not any(geo.enters(here, there, rect) for rect in walls):
                    if (here, there) == (start, goal):
                        return start, goal
                    heapq.heappush(ways, (so_far + geo.length((here, there)), (*path, there)))
            if here == goal:
                return path
    return None


@pytest.mark.parametrize("step", [1, 50])
def test_a_route_is_the_one_that_trying_every_corner_finds(step):
    """On a coarse grid, many routes are equally long and many walls touch."""
    luck = random.Random(step)

    def point():
        return luck.randrange(400, 1600, step), luck.randrange(400, 1600, step)

    for _ in range(20):
        spots = [point() for _ in range(8)]
        walls = [(x, y, x + luck.choice((0, 50, 400)), y + luck.choice((0, 200))) for x, y in spots]
        shapes = tuple(Shape("wall", rect) for rect in walls)
        for start, goal in [(point(), point()) for _ in range(5)]:
            found = Mover(start, 50, 400, TABLE, shapes).route(goal)
            assert found == plainest_route(start, goal, walls)


def test_a_horde_looks_from_each_corner_only_once(monkeypatch):
    looks, look = [], Maze._in_sight
    monkeypatch.setattr(Maze, "_in_sight", lambda *said: looks.append(said[1]) or look(*said))
    walls = [(x, y, x + 200, y + 20) for x in range(200, 3400, 400) for y in range(400, 1150, 150)]
    shapes = tuple(Shape("wall", rect) for rect in walls)
    for x in range(300, 3400, 200):
        assert Mover((x, 1400), 50, 400, TABLE, shapes).route((2000, 100))
    assert len(looks) == len(set(looks)) > 0


@quick
@pytest.mark.parametrize("terrain", ["obstacles", "heights", "walls"])
@given(points, st.lists(points, max_size=3), st.lists(points, max_size=3), points, st.booleans())
def test_advancing_finds_what_trying_every_distance_finds(
    terrain, goal, enemies, friends, corner, straight
):
    depth = 300 if terrain == "heights" else 30
    moving = mover(
        400,
        enemies=tuple(Disc("enemy", at, 50) for at in enemies),
        friends=tuple(Disc("friend", at, 50) for at in friends),
        **{terrain: (Shape("piece", (*corner, corner[0] + 300, corner[1] + depth)),)},
    )
    route = (not straight and moving.route(goal)) or (moving.at, goal)
    tried = (geo.cut(route, distance) for distance in range(400, 0, -1))
    legal = (path for path in tried if path[-1] != moving.at and not any(moving.faults(path)))
    assert moving.advance(route, 400) == next(legal, None)


@quick
@given(points, points, points)
def test_sight_is_mutual(a, b, corner):
    rect = (*corner, corner[0] + 150, corner[1] + 40)
    assert geo.meets(a, b, rect) == geo.meets(b, a, rect)
    assert geo.passes(a, b, corner, 50) == geo.passes(b, a, corner, 50)


def test_the_contact_ring_is_every_touching_offset():
    span = range(-110, 111)
    touching = [(x, y) for x in span for y in span if 100**2 <= x * x + y * y <= 102**2]
    assert sorted(geo.contact_ring(100)) == touching


@pytest.mark.parametrize("text", ["6.4", "6,4", '6.4"', "6.40", "6.400", "6.4in", "6.4”"])
def test_a_length_as_people_type_it(text):
    assert geo.read_length(text) == 640


@pytest.mark.parametrize("text", ["", ".", "-", '"', "6.444", "six", "1e3", "12345", "²"])
def test_what_is_no_length(text):
    assert geo.read_length(text) is None


@pytest.mark.parametrize("text", ["12.5,8", "(12.5,8)", "12,5;8", '12.5",8"'])
def test_a_point_as_people_type_it(text):
    assert geo.read_point(text) == (1250, 800)


def test_a_point_with_a_decimal_comma_and_no_semicolon_is_not_guessed():
    assert geo.read_point("12,5,8") is None


@quick
@given(st.integers(-99999, 99999))
def test_a_length_reads_back_as_it_is_written(units):
    assert geo.read_length(geo.inches(units)) == units
