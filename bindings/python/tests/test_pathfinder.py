"""The pathfinder, against a plain Dijkstra's search and cases worked on paper."""

import copy
import heapq
import math
import pickle
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

from bungalow import Crowd, Pathfinder, Portal

Array = NDArray[Any]
Cell = tuple[int, int]

YARD = np.array(
    [
        [1, 1, 0, 1, 1],
        [1, 3, 0, 1, 1],
        [1, 1, 1, 1, 1],
    ]
)
RULES: list[dict[str, Any]] = [
    {},
    {"diagonals": "none", "pay": "entering"},
    {"diagonals": "loose", "diagonal_cost": 1.5},
    {"diagonals": "any", "diagonal_cost": 1, "pay": "entering"},
    {"cells": "hex-odd-rows"},
    {"cells": "hex-even-columns", "pay": "entering"},
]


def steps(cost: Array, at: Cell, rules: dict[str, Any]) -> Iterator[tuple[Cell, float]]:
    i, j = at
    for di, dj in product((-1, 0, 1), repeat=2):
        to, length = (i + di, j + dj), 1.0
        if to == at or min(to) < 0 or to[0] >= len(cost) or to[1] >= len(cost.T) or not cost[to]:
            continue
        if di and dj and "cells" in rules:
            in_rows = rules["cells"] == "hex-odd-rows"
            if not ((dj > 0) == (i % 2 == 1) if in_rows else (di > 0) == (j % 2 == 0)):
                continue
        elif di and dj:
            needed = {"none": 3, "strict": 2, "loose": 1, "any": 0}
            if (
                np.count_nonzero([cost[i + di, j], cost[i, j + dj]])
                < needed[rules.get("diagonals", "strict")]
            ):
                continue
            length = rules.get("diagonal_cost", math.sqrt(2))
        yield to, length * (cost[to] if "pay" in rules else (cost[at] + cost[to]) / 2)


def dijkstra(cost: Array, start: Cell, rules: dict[str, Any]) -> Array:
    best, queue = np.full(cost.shape, np.inf), [(0.0, start)]
    while queue:
        so_far, at = heapq.heappop(queue)
        if so_far < best[at]:
            best[at] = so_far
            for to, price in steps(cost, at, rules):
                heapq.heappush(queue, (so_far + price, to))
    return best


@pytest.mark.parametrize("rules", RULES)
def test_paths_ranges_and_fields_are_the_cheapest(rules: dict[str, Any]) -> None:
    cost, start = np.random.default_rng(1).choice([0, 1, 1, 2.5, 7], (9, 14)), (4, 6)
    cost[start] = 1
    finder, best = Pathfinder(cost, **rules), dijkstra(cost, start, rules)
    assert np.isfinite(best).sum() > 50
    assert finder.field(start, away=True).distances == pytest.approx(best)
    reach = finder.reach(start, 9.01)
    assert sorted(reach.cells.tolist()) == np.argwhere(best <= 9.01).tolist()
    assert reach.costs == pytest.approx(best[tuple(reach.cells.T)])

    goals = list(np.ndindex(cost.shape))
    for goal, path in zip(goals, finder.paths([(start, it) for it in goals]), strict=True):
        assert finder.find(start, goal).cost == pytest.approx(best[goal])
        for found in (path, finder.path(start, goal)):
            cells = [(i, j) for i, j in found.tolist()]
            if best[goal] == np.inf:
                assert found.shape == (0, 2)
                continue
            paid = sum(dict(steps(cost, a, rules))[b] for a, b in pairwise(cells))
            assert (cells[0], cells[-1]) == (start, goal)
            assert math.isclose(paid, best[goal])


@pytest.mark.parametrize("dtype", [*"bBhHiIlLqQefdg", ">i4", ">f8"])
def test_any_type_and_order_of_array_gives_the_same(dtype: str) -> None:
    cost = YARD.astype(dtype)
    unaligned = np.frombuffer(b"\0" + cost.tobytes(), dtype, offset=1).reshape(3, 5)
    strided, flipped = cost.repeat(2, axis=1)[:, ::2], cost[::-1].copy()[::-1]
    for array in (cost, np.asfortranarray(cost), unaligned, strided, flipped):
        assert (Pathfinder(array).costs() == YARD).all()
        assert Pathfinder(YARD).update(array) == 0


def test_walls_may_be_false_infinite_or_masked() -> None:
    walls = YARD == 0
    masked = np.ma.array(np.ones((3, 5)), mask=walls)
    for array in (~walls, np.where(walls, np.inf, 1), masked, (~walls).tolist()):
        assert (Pathfinder(array).costs() == ~walls).all()


def test_a_path_may_be_partial_smooth_or_to_the_nearest() -> None:
    finder = Pathfinder(YARD, diagonals="none")
    assert finder.find((0, 0), (0, 2))[1:] == (math.inf, "goal-blocked")
    assert finder.path((0, 0), (0, 2), partial=True).tolist() == [[0, 0], [0, 1]]
    assert finder.path((2, 0), (2, 4), smooth=True).tolist() == [[2, 0], [2, 4]]
    assert finder.path(np.array([0, 3]), np.argwhere(YARD == 3)[[0, 0]])[-1].tolist() == [1, 1]
    assert finder.find((0, 0), [(0, 3), (2, 3)]).cost == 5
    assert len(finder.path((0, 0), [])) == len(finder.path((0, 2), (0, 4))) == 0
    assert len(finder.path((0, 2), (0, 4), leaving_blocked=True)) == 3


def test_portals_and_turns_count() -> None:
    portals = [Portal((0, 0), (0, 4), 2.5, one_way=True), ((2, 0), (1, 4))]
    finder = Pathfinder(YARD, diagonals="none", portals=portals)
    assert (finder.find((0, 0), (0, 4)).cost, finder.find((0, 4), (0, 0)).cost) == (2.5, 4)
    assert Pathfinder(YARD, diagonals="none", turn_cost=10).find((0, 0), (0, 4)).cost == 28


@pytest.mark.parametrize("size", [2, 5])
def test_a_big_agent_follows_edits(size: int) -> None:
    random, cost = np.random.default_rng(2), np.ones((12, 15))
    finder = Pathfinder(cost, size=size, diagonals="none")
    for edit in range(12):
        cell = random.integers(3, cost.shape)
        cost[tuple(cell)] = random.choice([0, 4])
        if edit % 3:
            finder[cell] = cost[tuple(cell)]
        else:
            finder.update(cost)
        under = np.lib.stride_tricks.sliding_window_view(cost, (size, size))
        fits = np.pad(under.max((2, 3)) * under.all((2, 3)), (0, size - 1))
        if fits[0, 0]:
            assert (
                finder.field((0, 0)).distances == dijkstra(fits, (0, 0), {"diagonals": "none"})
            ).all()


def test_fields_lead_to_the_best_source_or_to_safety() -> None:
    finder = Pathfinder(np.ones((1, 7)))
    field = finder.field({(0, 0): 0, (0, 6): -2}, limit=1)
    assert field.distances.tolist() == [[0, 1, np.inf, 1, 0, -1, -2]]
    assert field.steps[0, :, 1].tolist() == [0, 0, 2, 4, 5, 6, 6]
    assert (field.path((0, 4)).tolist(), field.path((0, 2)).shape) == (
        [[0, 4], [0, 5], [0, 6]],
        (0, 2),
    )
    assert finder.field([(0, 1)], flee=1.2).path((0, 2))[-1].tolist() == [0, 6]
    assert np.isinf(finder.field([]).distances).all()


def test_sight_stops_at_walls_and_at_its_radius() -> None:
    assert Pathfinder(YARD).field_of_view((0, 0))[0].tolist() == [True, True, True, False, False]
    assert np.argwhere(Pathfinder(YARD).field_of_view((2, 4), 1)).tolist() == [
        [1, 4],
        [2, 3],
        [2, 4],
    ]


FINDER = Pathfinder(YARD)
WRONG: list[tuple[Callable[[Any], object], object, type[Exception], str]] = [
    (Pathfinder, np.ones(4), ValueError, r"two dimensions.*\(4,\)"),
    (Pathfinder, np.ones((0, 4)), ValueError, r"\(0, 4\)"),
    (Pathfinder, np.broadcast_to(1, (10**6, 10**6)), ValueError, "4096"),
    (Pathfinder, [[1, 1, np.nan]], ValueError, r"at \(0, 2\), a cost of NaN"),
    (Pathfinder, [[1], [-1]], ValueError, r"at \(1, 0\), a cost of -1"),
    (Pathfinder, [["1"]], TypeError, "numbers"),
    (Pathfinder, [[1j]], TypeError, "complex"),
    (lambda it: Pathfinder(YARD, diagonals=it), "some", ValueError, "diagonals.*strict"),
    (lambda it: Pathfinder(YARD, diagonal_cost=it), 3, ValueError, "1 to 2"),
    (lambda it: Pathfinder(YARD, turn_cost=it), -1, ValueError, "turn cost"),
    (lambda it: Pathfinder(YARD, size=it), -1, ValueError, "size"),
    (lambda it: Pathfinder(YARD, size=it, cells="hex-odd-rows"), 2, ValueError, "hexagons"),
    (lambda it: Pathfinder(YARD, portals=[it]), ((0, 0), (3, 0)), IndexError, r"\(3, 0\)"),
    (lambda it: Pathfinder(YARD, portals=[it]), ((0, 0), (2, 0), 0), ValueError, "portal"),
    (FINDER.update, YARD.T, ValueError, r"\(5, 3\) is not the grid's"),
    (FINDER.update, 2 - YARD, ValueError, r"at \(1, 1\)"),
    (FINDER.__getitem__, (-1, 0), IndexError, r"\(-1, 0\) is outside the grid of shape \(3, 5\)"),
    (lambda it: FINDER.__setitem__(it, 1), (4, 2), IndexError, r"\(4, 2\)"),
    (lambda it: FINDER.__setitem__((0, 1), it), np.nan, ValueError, "NaN"),
    (lambda it: FINDER.path((0, 0), it), [(0, 1), (0, 5)], IndexError, r"\(0, 5\)"),
    (lambda it: FINDER.path((0, 0), it), (0.5, 1), TypeError, r"whole numbers.*\(0.5, 1\)"),
    (lambda it: FINDER.path(it, (0, 0)), (0, 2**40), IndexError, "outside"),
    (FINDER.paths, [((0, 0), (9, 9))], IndexError, r"\(9, 9\)"),
    (lambda it: FINDER.reach((0, 0), it), np.nan, ValueError, "limit"),
    (FINDER.field, {(0, 0): np.nan}, ValueError, "NaN"),
    (FINDER.field([(0, 0)]).path, (-1, 0), IndexError, "outside"),
    (lambda it: FINDER.field_of_view((0, 0), it), -1, ValueError, "radius"),
    (lambda it: Crowd(FINDER, it), [(0, 1), (0, 1)], ValueError, r"at \(0, 1\), agents 0 and 1"),
    (lambda it: Crowd(FINDER, [(0, 0)]).send(it, (0, 1)), 1, ValueError, "no agent 1"),
]


@pytest.mark.parametrize(("call", "given", "error", "words"), WRONG)
def test_wrong_input_raises_with_its_cause_and_changes_nothing(
    call: Callable[[Any], object], given: object, error: type[Exception], words: str
) -> None:
    with pytest.raises(error, match=words):
        call(given)
    assert (FINDER.costs() == YARD).all()


def test_a_pickle_keeps_edits_and_options() -> None:
    finder = Pathfinder(YARD, diagonals="none", pay="entering", portals=[((0, 1), (0, 3), 2, True)])
    finder[0, 4] = 0.25
    for twin in (pickle.loads(pickle.dumps(finder)), copy.deepcopy(finder)):
        assert (twin.find((0, 0), (0, 4)).cost, twin.find((0, 4), (0, 0)).cost) == (3.25, 8)
    assert pickle.loads(pickle.dumps(finder.field((0, 4)))).distances[0, 0] == 3.25


def test_a_crowd_passes_in_a_corridor_even_after_a_pickle() -> None:
    crowd = Crowd(Pathfinder(YARD), [(0, 0), (0, 4)])
    crowd.send(0, (0, 4))
    crowd.send([1], (0, 0))
    while crowd.step():
        assert len(np.unique(crowd.positions, axis=0)) == 2
        if crowd.positions[0].tolist() == [1, 0]:
            crowd = pickle.loads(pickle.dumps(crowd))
    assert (crowd.positions.tolist(), crowd.arrived.tolist()) == ([[0, 4], [0, 0]], [True, True])


def test_threads_share_a_finder() -> None:
    finder = Pathfinder(np.ones((130, 130)), diagonals="none")

    def edit_and_ask(row: int) -> float:
        finder[row, 60] = 0
        return finder.find((0, 0), (129, 129)).cost

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(edit_and_ask, range(40))) == {258}


def test_a_long_call_releases_the_gil() -> None:
    finder, go, ran = Pathfinder(np.ones((300, 300))), threading.Event(), threading.Event()

    def wait_and_tell() -> None:
        go.wait()
        ran.set()

    other = threading.Thread(target=wait_and_tell)
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that the other thread runs only if it is let
    try:
        other.start()
        go.set()
        assert any(
            len(finder.path((0, 0), [(299, 299), (299, 298)])) and ran.is_set() for _ in range(200)
        )
    finally:
        sys.setswitchinterval(usual)
        other.join()
