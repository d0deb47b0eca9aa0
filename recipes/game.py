"""Walking across the maps of a game from `bungalow convert GAME game.json`, in each map's own cells."""

from heapq import heappop, heappush
from math import dist

from route import route


def journey(level, map_name, x, y, room):
    """Each map, x and y to go by from a map's cell to a room, or None if there is no way."""
    size, maps = level["cell_size"] or 1, level["maps"]

    def spot(x, y):
        holds = lambda it: 0 <= x - it["origin"][0] < it["width"] and 0 <= y - it["origin"][1] < it["height"]
        found = next(filter(holds, maps))
        return found["name"], x - found["origin"][0], y - found["origin"][1]

    hexagons = {tuple(at): (x, y) for y, row in enumerate(level.get("centres") or []) for x, at in enumerate(row)}

    def leg(start, room):
        cells = [hexagons.get((x, y)) or (int(x // size), int(y // size)) for x, y in route(level, *start, room) or []]
        return cells, sum(map(dist, cells, cells[1:]))

    exits = {}
    for it in level["exits"]:
        exits.setdefault(it["map"], []).append(it)
    left, top = next(it["origin"] for it in maps if it["name"] == map_name)
    # Dijkstra's search over the landings. A way that has arrived has no start to go on from.
    queue, seen = [(0, (left + x, top + y), [])], set()
    while queue:
        length, start, path = heappop(queue)
        if not start:
            return [spot(*cell) for cell in path]
        if start in seen:
            continue
        seen.add(start)
        for it in [{"room": room, "to": (), "cost": 0}, *exits.get(spot(*start)[0], [])]:
            cells, more = leg(start, it["room"])
            if cells:
                heappush(queue, (length + more + it["cost"], tuple(it["to"]), path + cells))
