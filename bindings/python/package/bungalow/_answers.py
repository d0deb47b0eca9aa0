"""A level's answers: the commands' JSON, with attributes for fields and tuples for cells."""

import json
import keyword
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from ._results import Outcome


class Record(SimpleNamespace):
    """An object of the JSON. It has every field, annotated or not; `from` is `from_`."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...  # noqa: ANN401


class Route(Record):
    """As `bungalow route --json`, but the cost of no route is inf."""

    outcome: Outcome
    cost: float
    path: list[tuple[float, float]]
    reason: str | None
    portals: list[Record]
    keys: list[Record]


class Finding(Record):
    """One thing wrong with a level, as in `bungalow check --json`."""

    severity: Literal["error", "warning"]
    code: str
    message: str
    at: tuple[int, int]
    remedy: str
    map: str | None = None
    object: str | None = None


class Playtest(Record):
    """As `bungalow playtest --json`. `unseen` is None if the search could not tell."""

    unseen: bool | None
    verdict: Literal["unseen", "watched", "unreachable", "unknown"]
    summary: str
    details: str
    margin: int | None
    """The most ticks, up to 250, by which some run can be early or late and go unseen."""
    safest_ticks: int | None
    """How long the fastest run with that margin takes."""
    ticks: int | None
    """How long the fastest unseen run takes."""
    direct_ticks: int | None
    blind_share: float
    chokepoints: list[tuple[int, int]]
    exposure: list[list[float]]


class Overview(Record):
    """As `bungalow show --json`. That of a game has only `maps`."""

    width: int
    height: int
    waypoints: dict[str, tuple[int, int]]
    rooms: list[Record]
    agents: list[Record]


class Agent(Record):
    """An agent at one tick."""

    name: str
    x: float
    y: float
    state: str
    facing: float
    keys: tuple[str, ...] = ()
    map: str | None = None


class Event(Record):
    """Something that an agent did, such as `arrived`, `saw` or `took`."""

    tick: int
    agent: str
    event: str


class Frame(Record):
    """As a line of `bungalow sim --json`."""

    tick: int
    agents: list[Agent]
    events: list[Event]
    ending: Literal["won", "caught", "shot"] | None


# These fields are keyed by the level's own names, which are no attributes.
_BY_NAME = ("waypoints", "places")
_CELLS = ("at", "from", "to", "furthest")
_hints: Callable[[type], dict[str, object]] = cache(get_type_hints)
R = TypeVar("R", bound=Record)


def read(kind: type[R], text: str) -> R:
    """One answer."""
    return _record(kind, json.loads(text))


def read_all(kind: type[R], text: str) -> list[R]:
    """A list of answers."""
    return [_record(kind, fields) for fields in json.loads(text)]


def _record(kind: type[R], fields: dict[str, Any]) -> R:
    record = kind()
    for name, value in fields.items():
        if name in _BY_NAME and isinstance(value, dict):
            value = {place: tuple(cell) for place, cell in value.items()}
        else:
            value = _value(tuple[int, int] if name in _CELLS else _hints(kind).get(name), value)
        setattr(record, name + "_" * keyword.iskeyword(name), value)
    return record


def _value(hint: object, value: object) -> object:
    if isinstance(value, dict):
        return _record(hint if isinstance(hint, type) else Record, value)
    if not isinstance(value, list):
        return value
    if get_origin(hint) is tuple:
        return tuple(value)
    inner = next(iter(get_args(hint)), None)
    return [_value(inner, item) for item in value]
