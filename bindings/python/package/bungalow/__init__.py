"""Navigation for tile games.

A `Pathfinder` finds paths, ranges, fields and sight on a game's own array, and a `Crowd` moves
agents on it. `open` reads a level or a whole game, to route, check, playtest and simulate.
"""

from ._answers import Agent, Event, Finding, Frame, Overview, Playtest, Record, Route
from ._crowd import Crowd
from ._level import Level, Sim, open, parse
from ._native import Pathfinder
from ._results import Field, Path, Portal, Reach

__all__ = [
    "Agent",
    "Crowd",
    "Event",
    "Field",
    "Finding",
    "Frame",
    "Level",
    "Overview",
    "Path",
    "Pathfinder",
    "Playtest",
    "Portal",
    "Reach",
    "Record",
    "Route",
    "Sim",
    "open",
    "parse",
]
