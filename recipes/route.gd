# Walking by a level from `bungalow convert MAP level.json`, as `JSON.parse_string` reads it in
# Godot 4, or `parse_json` in Godot 3.

# The positions from cell x, y to the room of that name; none if there is no way.
static func route(level: Dictionary, x: int, y: int, room: String) -> Array:
	var size = level["cell_size"]
	var path = []
	var cell = [x, y]
	while cell != null:
		x = int(cell[0])
		y = int(cell[1])
		if level.get("centres") != null:
			path.append(Vector2(level["centres"][y][x][0], level["centres"][y][x][1]))
		else:
			path.append(Vector2(x, y) if size == null else Vector2((x + 0.5) * size, (y + 0.5) * size))
		cell = level["step"][y][x]
	var at = level["waypoint_at"].get("%d,%d" % [x, y])
	while at != null and level["next"][at][room] != null:
		at = level["next"][at][room]
		path.append(Vector2(level["waypoints"][at][0], level["waypoints"][at][1]))
	for it in level["rooms"]:
		if it["name"] == room and it["waypoint"] == at:
			return path
	return []

# The portal to take from one position of a route to the next, or null to walk straight.
static func portal(level: Dictionary, a: Vector2, b: Vector2):
	for it in level["portals"]:
		var ends = [Vector2(it["from"][0], it["from"][1]), Vector2(it["to"][0], it["to"][1])]
		if ends == [a, b] or (not it["one_way"] and ends == [b, a]):
			return it
	return null
