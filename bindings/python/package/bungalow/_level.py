"""Levels and whole games, and runs of their agents."""

import json
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from operator import index
from typing import Literal, TypeAlias, TypedDict, Unpack

from . import _native
from ._answers import Finding, Frame, Overview, Playtest, Route, read, read_all
from ._results import Diagonals, Pay, Shape

Place: TypeAlias = str | tuple[int, int]
Method: TypeAlias = Literal["astar", "table", "walk", "linear", "potential"]


class Reading(TypedDict, total=False):
    """The commands' flags for reading a map. A legend's value is a kind of tile, or a cost."""

    legend: Mapping[str, str | float]
    cells: Shape
    diagonals: Diagonals
    diagonal_cost: float
    pay: Pay
    walls: Sequence[str]
    level: str
    cell_size: float


def _json(value: object) -> str:
    def plain(other: object) -> object:
        if hasattr(other, "tolist"):
            return other.tolist()
        if isinstance(other, Mapping):
            return dict(other)
        raise TypeError(f"{other!r} is no name, number or cell")

    return json.dumps(value, allow_nan=False, default=plain)


def open(path: str | os.PathLike[str], **reading: Unpack[Reading]) -> "Level":
    """Opens a map file of any kind that bungalow reads, or a game's folder."""
    return Level("open", os.path.abspath(path), _json(reading))


def parse(text: str, **reading: Unpack[Reading]) -> "Level":
    """Reads a level from the text of a map."""
    return Level("parse", text, _json(reading))


class Level:
    """A level or a whole game, from `open` or `parse`.

    A place is a name or an `(x, y)`, as in the commands; in a game it is `"MAP:x,y"` or
    `"MAP:NAME"`. A pickle of an opened level holds its path, and reads the files again.
    """

    def __init__(self, how: Literal["open", "parse"], source: str, reading: str) -> None:
        self._arguments = how, source, reading
        reader = _native.Level.open if how == "open" else _native.Level.parse
        self._level = reader(source, reading)

    def __reduce__(self) -> tuple[object, ...]:
        return Level, self._arguments

    @property
    def notes(self) -> list[str]:
        """What the reader decided where the file left it open."""
        return self._level.notes()

    def show(self) -> Overview:
        """What there is in it."""
        return read(Overview, self._level.ask(_json("show")))

    def route(
        self,
        start: Place,
        goal: Place,
        *other_goals: Place,
        via: Iterable[Place] = (),
        mode: Method = "astar",
        agent: str | None = None,
        size: int | None = None,
        keys: Sequence[str] | None = None,
        turn_cost: float | None = None,
        partial: bool = False,
        smooth: bool = False,
        seed: int = 0,
    ) -> Route:
        """A route to the nearest goal, with the size, costs and keys of `agent` if one is named."""
        options = {"mode": mode, "as": agent, "size": size, "keys": keys, "turn_cost": turn_cost}
        question = {
            "from": start,
            "to": [goal, *other_goals],
            "via": [via] if isinstance(via, str) else list(via),
            "options": {**options, "partial": partial, "smooth": smooth, "seed": seed},
        }
        route = read(Route, self._level.ask(_json({"route": question})))
        route.cost = route.cost if route.path else math.inf
        return route

    def check(self) -> list[Finding]:
        """All that is wrong with it, errors first, its failed expectations among them."""
        return read_all(Finding, self._level.ask(_json("check")))

    def playtest(self, *, seed: int = 0, ticks: int | None = None) -> Playtest:
        """Whether the player can reach its goal unseen, within `ticks` if given, and how easily."""
        return read(Playtest, self._level.ask(_json({"playtest": {"seed": seed, "ticks": ticks}})))


class Sim:
    """A run of a level's agents, at 50 ticks to the second. The same seed gives the same run."""

    def __init__(self, level: Level, seed: int = 0) -> None:
        if not isinstance(level, Level):
            raise TypeError(f"a run takes a level from `open` or `parse`, and not {level!r}")
        self._level, self._sim = level, level._level.sim(seed)
        self._locks: dict[str, bool] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Sim, (self._level,), (self._locks, self.save())

    def __setstate__(self, state: tuple[dict[str, bool], str]) -> None:
        for door, locked in state[0].items():
            self.lock(json.loads(door), locked)
        self.restore(state[1])

    def run(self, ticks: int = 1) -> Frame:
        """Runs some ticks, or none, and gives where everyone is and all that happened meanwhile."""
        if index(ticks) < 0:
            raise ValueError(f"ticks must be 0 or more, and not {ticks}")
        return read(Frame, self._sim.run(ticks))

    def send(self, agent: str, goal: Place) -> None:
        """Sends an agent somewhere."""
        self._order("send", agent=agent, goal=goal)

    def set_mode(self, agent: str, mode: str) -> None:
        """Changes how an agent gets about."""
        self._order("set_mode", agent=agent, mode=mode)

    def step(self, agent: str, dx: int, dy: int) -> None:
        """Has a player take one step, or for 0, 0 wait as long as a step takes."""
        self._order("step", agent=agent, dx=dx, dy=dy)

    def take_portal(self, agent: str) -> None:
        """Has a player take the portal that it stands on."""
        self._order("take_portal", agent=agent)

    def lock(self, door: Place, locked: bool = True) -> None:
        """Locks or unlocks a door, in this run only."""
        self._order("lock", door=door, locked=locked)
        # The last word on a door must come last, since it may go by several names.
        self._locks.pop(_json(door), None)
        self._locks[_json(door)] = locked

    def save(self) -> str:
        """The run as it is now. Later releases open it too."""
        return self._sim.save()

    def restore(self, saved: str) -> None:
        """Goes on from what `save` gave. The level and its locks must be as they were then."""
        self._sim.restore(saved)

    def _order(self, name: str, **fields: object) -> None:
        self._sim.order(_json({name: fields}))
