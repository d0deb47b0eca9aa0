# Prints the recipe's route from every cell to every room, in Godot 3. See run.py.
extends SceneTree

func _init():
	var recipe = load("route.gd")
	var file = File.new()
	file.open(OS.get_environment("LEVEL"), File.READ)
	var level = parse_json(file.get_as_text())
	for room in level["rooms"]:
		var lines = PoolStringArray()
		for y in range(level["height"]):
			for x in range(level["width"]):
				var path = recipe.route(level, x, y, room["name"])
				var line = "route"
				for i in range(path.size()):
					var mark = ">" if i > 0 and recipe.portal(level, path[i - 1], path[i]) else ""
					line += " %s%s,%s" % [mark, path[i].x, path[i].y]
				lines.append(line)
		print(lines.join("\n"))
	quit()
