"""What a `Pathfinder` takes and gives beside arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import index
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

Cell: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Cells: TypeAlias = NDArray[np.int32]
Shape: TypeAlias = Literal[
    "square", "hex-odd-rows", "hex-even-rows", "hex-odd-columns", "hex-even-columns"
]
Pay: TypeAlias = Literal["crossing", "entering"]
Diagonals: TypeAlias = Literal["none", "strict", "loose", "any"]
Outcome: TypeAlias = Literal["found", "partial", "unreachable", "start-blocked", "goal-blocked"]


class Portal(NamedTuple):
    """One more step between any two cells, such as stairs."""

    start: Cell
    end: Cell
    cost: float = 1.0
    one_way: bool = False


class Path(NamedTuple):
    """A path, with what its steps and turns cost before any smoothing: inf if there is none."""

    cells: Cells
    cost: float
    outcome: Outcome


class Reach(NamedTuple):
    """The cells of a movement range, cheapest first, and the cost of getting to each."""

    cells: Cells
    costs: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Field:
    """A Dijkstra map of the grid as it was when this was made."""

    distances: NDArray[np.float64]
    """Each cell's value: inf where no source is reached."""
    steps: Cells
    """`steps[i, j]` is the next cell downhill from `(i, j)`, or that cell itself if none is."""

    def path(self, start: Cell) -> Cells:
        """The way downhill from a cell, with both ends. Empty where the field has no value."""
        i, j = map(index, start)
        shape = self.distances.shape
        if not (0 <= i < shape[0] and 0 <= j < shape[1]):
            raise IndexError(f"({i}, {j}) is outside the grid of shape {shape}")
        cells = [[i, j]] if self.distances[i, j] < np.inf else []
        while (step := self.steps[i, j].tolist()) != [i, j]:
            cells.append(step)
            i, j = step
        return np.array(cells, np.int32).reshape(-1, 2)
