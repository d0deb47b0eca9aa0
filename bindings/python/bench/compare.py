"""Times bungalow beside tcod and pyastar2d, and checks that every path is a cheapest one.

`python compare.py [MAP ...]` takes Moving AI maps of 512x512 in place of the generated one.
"""

import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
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
Ask = Callable[[Cell, Cell], Any]

ROUNDS = 7
TRIPS = 60


def rooms(rows: int, columns: int, side: int) -> Array:
    """Square rooms, with a gap somewhere in each wall."""
    random, cost = np.random.default_rng(1), np.ones((rows, columns), np.int8)
    cost[::side] = cost[:, ::side] = 0
    for i in range(0, rows, side):
        for j in range(0, columns, side):
            down, across = random.integers(1, side, 2)
            cost[min(i + down, rows - 1), j] = cost[i, min(j + across, columns - 1)] = 1
    return cost


def with_terrain(floor: Array) -> Array:
    """A disc of cost 1, 2, 3 or 5 for every 300 cells."""
    random, cost = np.random.default_rng(2), floor.copy()
    i, j = np.ogrid[: len(cost), : len(cost.T)]
    for a, b in random.integers(cost.shape, size=(cost.size // 300, 2)):
        cost[(i - a) ** 2 + (j - b) ** 2 <= random.integers(3, 12) ** 2] = random.choice(
            [1, 2, 3, 5]
        )
    return np.asarray(cost * floor)


def trips(cost: Array, least: int, most: int) -> list[tuple[Cell, Cell]]:
    """Trips that take so many straight steps."""
    random, floor, finder = (
        np.random.default_rng(3),
        np.argwhere(cost),
        Pathfinder(cost > 0, diagonals="none"),
    )
    found: list[tuple[Cell, Cell]] = []
    while len(found) < TRIPS:
        start = random.choice(floor)
        reach = finder.reach(start, most)
        if len(far := reach.cells[reach.costs >= least]):
            found.append((tuple(start.tolist()), tuple(random.choice(far).tolist())))
    return found


def entrants(cost: Array, diagonal: float) -> dict[str, Callable[[], Ask]]:
    """How each makes a finder. pyastar2d gets the array that it needs for nothing."""
    rules: dict[str, Any] = (
        {"diagonals": "any", "diagonal_cost": diagonal} if diagonal else {"diagonals": "none"}
    )
    weights = np.where(cost, cost, np.inf).astype(np.float32)

    def by_astar() -> Ask:
        get_path = tcod.path.AStar(cost, diagonal).get_path
        return lambda a, b: [a, *get_path(*a, *b)]

    def by_graph() -> Ask:
        graph = tcod.path.SimpleGraph(cost=cost, cardinal=2, diagonal=int(2 * diagonal))

        def ask(a: Cell, b: Cell) -> Array:
            finder = tcod.path.Pathfinder(graph)
            finder.add_root(a)
            return np.asarray(finder.path_to(b))

        return ask

    makers: dict[str, Callable[[], Ask]] = {
        "bungalow": lambda: Pathfinder(cost, pay="entering", **rules).path,
        "tcod AStar": by_astar,
        "tcod Pathfinder": by_graph,
    }
    if diagonal <= 1:
        makers["pyastar2d"] = lambda: partial(
            pyastar2d.astar_path, weights, allow_diagonal=bool(diagonal)
        )
    return makers


def price(cost: Array, diagonal: float, trip: tuple[Cell, Cell], path: Array) -> float:
    """What a path costs, which must be a legal one."""
    moves, entered = np.abs(np.diff(path, axis=0)), cost[tuple(path[1:].T)]
    assert (tuple(path[0]), tuple(path[-1])) == trip
    assert entered.all()
    assert moves.max() == 1
    assert diagonal or moves.sum(axis=1).max() == 1
    return float((entered * np.where(moves.all(axis=1), diagonal, 1)).sum())


def cheapest(cost: Array, diagonal: float, trip: tuple[Cell, Cell]) -> float:
    """By tcod's search with no heuristic."""
    distance = tcod.path.maxarray(cost.shape)
    distance[trip[0]] = 0
    tcod.path.dijkstra2d(distance, cost, 2, int(2 * diagonal), out=distance)
    return float(distance[trip[1]] / 2)


def compare(
    work: str, cost: Array, todo: list[tuple[Cell, Cell]], diagonal: float, keep: bool
) -> None:
    least = [cheapest(cost, diagonal, trip) for trip in todo]
    makers = entrants(cost, diagonal)
    kept = {name: make() for name, make in makers.items()}
    kept["bungalow"].__self__.prepare()  # type: ignore[attr-defined]
    times: dict[str, list[float]] = {name: [] for name in makers}
    dearer = {}
    for _ in range(ROUNDS):
        for name, make in makers.items():
            ask, began, laps = kept[name], time.thread_time(), 0
            while (spent := time.thread_time() - began) < 0.05:
                paths = [ask(a, b) for a, b in todo] if keep else [make()(a, b) for a, b in todo]
                laps += 1
            times[name].append(spent / laps / len(todo))
            paid = [
                price(cost, diagonal, trip, np.array(it))
                for trip, it in zip(todo, paths, strict=True)
            ]
            dearer[name] = np.count_nonzero(np.not_equal(paid, least))
    assert dearer["bungalow"] == 0
    ours = times.pop("bungalow")
    ratios = [
        f"{name} {median(np.divide(theirs, ours)):.1f}"
        + f" ({dearer[name]} dearer)" * bool(dearer[name])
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
    short = trips(small, 5, 25)
    works = [
        ("80x50, one-off", small, short, False),
        ("80x50 in Fortran order, one-off", np.asfortranarray(small), short, False),
        ("80x50, short trips", small, short, True),
    ]
    for name, floor in large.items():
        long = trips(floor, 300, 900)[:20]
        works.append((f"512x512 {name}, one-off", floor, long, False))
        works.append(
            (f"512x512 {name}, one-off short trip", floor, trips(floor, 5, 25)[:20], False)
        )
        works.append((f"512x512 {name} with terrain, long trips", with_terrain(floor), long, True))
    for work, cost, todo, keep in works:
        for diagonal in (0, 1, 1.5):
            compare(work, cost, todo, diagonal, keep)


if __name__ == "__main__":
    main()
