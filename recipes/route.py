"""Walking by a level from `bungalow convert MAP level.json`, as `json.load` reads it."""


def route(level, x, y, room):
    """The positions from cell x, y to the room of that name, or None if there is no way."""
    size, hexagons = level["cell_size"], level.get("centres")
    square = lambda x, y: [(x + 0.5) * size, (y + 0.5) * size] if size else [x, y]
    position = lambda x, y: hexagons[y][x] if hexagons else square(x, y)
    path = [position(x, y)]
    while level["step"][y][x]:
        x, y = level["step"][y][x]
        path.append(position(x, y))
    at = level["waypoint_at"].get(f"{x},{y}")
    goal = next(it["waypoint"] for it in level["rooms"] if it["name"] == room)
    while at and at != goal:
        at = level["next"][at].get(room)
        if at:
            path.append(level["waypoints"][at])
    return path if at else None


def portal(level, a, b):
    """The portal to take from one position of a route to the next, or None to walk straight."""
    for it in level["portals"]:
        if [it["from"], it["to"]] == [a, b] or not it["one_way"] and [it["to"], it["from"]] == [a, b]:
            return it
