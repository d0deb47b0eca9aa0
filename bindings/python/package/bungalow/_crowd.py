"""Agents that never share a cell."""

import copy
from collections import defaultdict
from collections.abc import Iterable
from operator import index

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._results import Cell, Cells


class Crowd:
    """Agents, numbered from 0, that move together on a finder's grid as it is now.

    They step to the cells that share a side, take portals, and ignore costs. After an edit, make a
    new crowd from `positions`. A pickle holds the positions and the goals, and plans anew.
    """

    def __init__(self, finder: _native.Pathfinder, starts: Iterable[Cell], seed: int = 0) -> None:
        self._finder, self._seed = copy.copy(finder), seed
        self._crowd = _native.Crowd(self._finder, starts, seed)
        self._goals: dict[int, tuple[int, ...]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Crowd, (self._finder, self.positions, self._seed), self._goals

    def __setstate__(self, goals: dict[int, tuple[int, ...]]) -> None:
        groups = defaultdict(list)
        for agent, goal in goals.items():
            groups[goal].append(agent)
        for goal, agents in groups.items():
            self.send(agents, goal)

    def send(self, agents: int | Iterable[int], goal: Cell) -> None:
        """Sends an agent to a cell, or several, which then spread out round it."""
        numbers = list(agents) if isinstance(agents, Iterable) else [agents]
        if min(numbers, default=0) < 0:
            raise ValueError(f"there is no agent {min(numbers)}")
        self._crowd.send(numbers, goal)
        self._goals.update(dict.fromkeys(numbers, tuple(map(index, goal))))

    def step(self) -> bool:
        """Moves every agent by a cell or none. False once all have arrived or are stuck."""
        return self._crowd.step()

    @property
    def positions(self) -> Cells:
        """Where each agent is, as an (n, 2) array."""
        return self._crowd.positions()

    @property
    def arrived(self) -> NDArray[np.bool_]:
        """Whether each agent is at its goal, or has its place round it."""
        return self._crowd.arrived()
