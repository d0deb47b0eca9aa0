"""Times bungalow beside tcod and pyastar2d, and checks that every path is a cheapest one.

`python compare.py [MAP ...]` takes Moving AI maps of 512x512 in place of the generated one.
"""

import sys
import time
import warnings
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray

from bungalow import Pathfinder

Array = NDArray[Any]
Cell = tuple[int, int]
Trip = tuple[Cell, Cell]
Ask = Callable[[Cell, Cell], Any]

# The first round only warms up.
ROUNDS = 6


def rooms(rows: int, columns: int, side: int) -> Array:
    """Square rooms, with a gap somewhere in each wall."""
    random, cost = np.random.default_rng(1), np.ones((rows, columns), np.int8)
    cost[::side] = cost[:, ::side] = 0
    for i in range(0, rows, side):
        for j in range(0, columns, side):
            down, across = random.integers(1, side, 2)
            cost[min(i + down, rows - 1), j] = cost[i, min(j + across, columns - 1)] = 1
    return cost


def with_discs(floor: Array) -> Array:
    """A disc of cost 1, 2, 3 or 5 for every 300 cells."""
    random, cost = np.random.default_rng(2), floor.copy()
    i, j = np.ogrid[: len(cost), : len(cost.T)]
    for a, b in random.integers(cost.shape, size=(cost.size // 300, 2)):
        disc = (i - a) ** 2 + (j - b) ** 2 <= random.integers(3, 12) ** 2
        cost[disc] = random.choice([1, 2, 3, 5])
    return np.asarray(cost * floor)


def with_roads(ground: Array) -> Array:
    """Every 64 rows and columns, a wandering road at half the cost of floor, in whole numbers."""
    random, cost = np.random.default_rng(4), 2 * ground
    for lines in (cost, cost.T):
        along = np.arange(len(lines.T))
        for middle in range(32, len(lines), 64):
            across = middle + random.integers(-1, 2, len(along)).cumsum()
            for side in (0, 1):
                lines[(across + side).clip(0, len(lines) - 1), along] = 1
    return np.asarray(cost * (ground > 0))


def rounds(floor: Array, count: int, least: int, most: int) -> list[list[Trip]]:
    """For each round, so many trips of so many straight steps. All rounds have the same starts."""
    random, cells = np.random.default_rng(3), np.argwhere(floor)
    finder = Pathfinder(floor, diagonals="none")
    trips: list[list[Trip]] = [[] for _ in range(ROUNDS)]
    while len(trips[0]) < count:
        start = random.choice(cells)
        reach = finder.reach(start, most)
        if len(far := reach.cells[reach.costs >= least]) >= ROUNDS:
            for own, goal in zip(trips, random.choice(far, ROUNDS, replace=False), strict=True):
                own.append((tuple(start.tolist()), tuple(goal.tolist())))
    return trips


def entrants(cost: Array, diagonal: float, keep: bool) -> dict[str, Callable[[], Ask]]:
    """How each makes a finder. pyastar2d gets the array that it needs for nothing."""
    rules: dict[str, Any] = {"diagonals": "any", "diagonal_cost": diagonal}
    rules = rules if diagonal else {"diagonals": "none"}
    weights = np.where(cost, cost, np.inf).astype(np.float32, order="C")

    def by_bungalow() -> Ask:
        finder = Pathfinder(cost, pay="entering", **rules)
        if keep:
            finder.prepare()
        return finder.path

    def by_astar() -> Ask:
        get_path = tcod.path.AStar(cost, diagonal).get_path
        return lambda a, b: [a, *get_path(*a, *b)]

    def by_graph() -> Ask:
        graph = tcod.path.SimpleGraph(cost=cost, cardinal=2, diagonal=int(2 * diagonal))

        def ask(a: Cell, b: Cell) -> object:
            finder = tcod.path.Pathfinder(graph)
            finder.add_root(a)
            return finder.path_to(b)

        return ask

    def by_pyastar() -> Ask:
        return partial(pyastar2d.astar_path, weights, allow_diagonal=bool(diagonal))

    makers = {"bungalow": by_bungalow, "tcod AStar": by_astar, "tcod Pathfinder": by_graph}
    # pyastar2d counts a diagonal step as 1.
    return {**makers, "pyastar2d": by_pyastar} if diagonal <= 1 else {**makers}


def price(cost: Array, diagonal: float, trip: Trip, path: Array) -> float:
    """What a path costs, which must be a legal one."""
    moves, entered = np.abs(np.diff(path, axis=0)), cost[tuple(path[1:].T)]
    assert (tuple(path[0]), tuple(path[-1])) == trip
    assert entered.all()
    assert moves.max() == 1
    assert diagonal or moves.sum(axis=1).max() == 1
    return float((entered * np.where(moves.all(axis=1), diagonal, 1)).sum())


def compare(work: str, cost: Array, todo: list[list[Trip]], diagonal: float, keep: bool) -> None:
    @cache
    def cheapest_from(start: Cell) -> Array:
        """By tcod's search with no heuristic."""
        distance = tcod.path.maxarray(cost.shape)
        distance[start] = 0
        tcod.path.dijkstra2d(distance, cost, 2, int(2 * diagonal), out=distance)
        return np.asarray(distance / 2)

    makers = entrants(cost, diagonal, keep)
    kept = {name: make() for name, make in makers.items()}
    times: dict[str, list[float]] = {name: [] for name in makers}
    dearer = dict.fromkeys(makers, 0)
    for trips in todo:
        for name, make in makers.items():
            ask, began = kept[name], time.thread_time()
            paths = [ask(a, b) for a, b in trips] if keep else [make()(a, b) for a, b in trips]
            times[name].append((time.thread_time() - began) / len(trips))
            for trip, path in zip(trips, paths, strict=True):
                least = cheapest_from(trip[0])[trip[1]]
                dearer[name] += price(cost, diagonal, trip, np.array(path)) != least
    assert dearer["bungalow"] == 0
    ours = times.pop("bungalow")[1:]
    ratios = [
        f"{name} {median(np.divide(theirs[1:], ours)):.1f}"
        + (f" ({dearer[name]} of {sum(map(len, todo))} dearer)" if dearer[name] else "")
        for name, theirs in times.items()
    ]
    way = f"diagonals at {diagonal}" if diagonal else "4-way"
    print(f"{work}, {way}: {median(ours) * 1e6:.1f} µs; {', '.join(ratios)}", flush=True)


def main() -> None:
    warnings.simplefilter("ignore")
    print("Our CPU time for a trip, and each peer's in times that.")
    small = rooms(50, 80, 10)
    large = {"rooms": rooms(512, 512, 16)} if len(sys.argv) == 1 else {}
    for path in map(Path, sys.argv[1:]):
        rows = path.read_text().splitlines()[4:]
        large[path.stem] = np.array([[it in ".G" for it in row] for row in rows], np.int8)
    short = rounds(small, 300, 5, 25)
    works = [
        ("80x50, one-off", small, short, False),
        ("80x50 in Fortran order, one-off", np.asfortranarray(small), short, False),
        ("80x50, kept, short trips", small, short, True),
    ]
    for name, floor in large.items():
        discs = with_discs(floor)
        # A burst is over in a millisecond or two, before the caches have recovered from the peers.
        steady, bursts = rounds(floor, 100, 300, 900), rounds(floor, 20, 300, 900)
        works += [
            (f"{name}, one-off, long trips", floor, rounds(floor, 8, 300, 900), False),
            (f"{name}, one-off, short trips", floor, rounds(floor, 8, 5, 25), False),
            (f"{name} with terrain, kept", with_roads(discs), steady, True),
            (f"{name} with terrain, kept, in bursts", with_roads(discs), bursts, True),
            (f"{name} with no roads, kept, in bursts", discs, bursts, True),
        ]
    for work, cost, todo, keep in works:
        for diagonal in (0, 1, 1.5):
            compare(work, cost, todo, diagonal, keep)


if __name__ == "__main__":
    main()
