"""Runs the recipes from every cell to every room, and holds the exports to the schema.

    python3 tests/recipes/run.py target/debug/bungalow

The Python recipe's routes are checked here against the exported tiles, and the others must give the
same routes. It needs node, luajit with dkjson and cjson, godot3-server, and Python's jsonschema.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from fractions import Fraction
from functools import cache
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "recipes"))
from game import journey  # noqa: E402
from route import portal, route  # noqa: E402

TANGLE = "tests/cases/export/tangle.map"
EXPORTS = [[str(path)] for path in sorted(ROOT.glob("maps/*.map"))] + [
    ["maps/skirmish.map", "--cell-size", "32"],
    [TANGLE],
    [TANGLE, "--cell-size", "15"],
    [TANGLE, "--as", "duck"],
    ["tests/cases/imports/infinite-origin.tmx"],
]
SIDES = {(1, 0): "left", (-1, 0): "right", (0, 1): "top", (0, -1): "bottom"}


def output(*command, cwd=ROOT, **variables):
    run = subprocess.run(command, cwd=cwd, env=os.environ | variables, capture_output=True, text=True, timeout=300)
    if run.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{run.stderr}")
    return run.stdout


@cache
def touched(dx, dy):
    """The cells that a line from 0,0 touches, corners included, each with when it first does."""
    def span(at, length):
        ends = (Fraction(2 * at + side, 2 * length) for side in (-1, 1)) if length else (0, 1)
        return sorted(ends)

    xs, ys = (range(min(0, it), max(0, it) + 1) for it in (dx, dy))
    spans = {(x, y): (span(x, dx), span(y, dy)) for x in xs for y in ys}
    return {cell: max(a[0], b[0]) for cell, (a, b) in spans.items() if max(a[0], b[0]) <= min(a[1], b[1])}


def hexagons_crossed(cells, start, end):
    """The hexagons whose centres are nearest to some points of the line between two."""
    def centre(x, y):
        along, row = (y, x) if "columns" in cells else (x, y)
        return complex(along + (row % 2 == ("odd" in cells)) / 2, row * 3**0.5 / 2)

    xs, ys = (range(min(ends) - 1, max(ends) + 2) for ends in zip(start, end))
    points = (centre(*start) + (centre(*end) - centre(*start)) * n / 50 for n in range(51))
    nearest = (min(((x, y) for x in xs for y in ys), key=lambda it: abs(centre(*it) - at)) for at in points)
    return {(x - start[0], y - start[1]) for x, y in nearest}


def checker(level):
    """A function that takes one leg with some keys, fails if that is not clear, and gives the keys then."""
    tile = lambda x, y: level["tiles"][level["tile_at"][y][x]]

    @cache
    def take(start, end, is_portal, keys):
        offsets = {(0, 0): 0} if is_portal else touched(end[0] - start[0], end[1] - start[1])
        if level["cells"] != "square" and not is_portal:
            offsets = hexagons_crossed(level["cells"], start, end)
        origin = end if is_portal else start
        for dx, dy in offsets:
            x, y = origin[0] + dx, origin[1] + dy
            needs = set(tile(x, y)["needs"])
            assert needs <= keys if needs else level["costs"][y][x], f"{start} to {end} hits {x},{y}"
            for (sx, sy), side in SIDES.items():
                is_onward = sx * (end[0] - start[0]) + sy * (end[1] - start[1]) > 0
                is_entered = is_onward and (dx - sx, dy - sy) in offsets
                assert not (is_entered and side in tile(x, y)["no_entry"]), f"{start} to {end} is barred at {x},{y}"
        return keys | frozenset(tile(*end)["gives"])

    return take


def routes(level):
    """The Python recipe's routes, once they are checked, as the other languages print theirs."""
    size, take = level["cell_size"], checker(level)
    hexagons = {tuple(at): (x, y) for y, row in enumerate(level["centres"] or []) for x, at in enumerate(row)}
    cell = lambda at: hexagons.get(tuple(at)) or ((int(at[0] // size), int(at[1] // size)) if size else tuple(at))
    for room in level["rooms"]:
        for y in range(level["height"]):
            for x in range(level["width"]):
                path, words, keys = route(level, x, y, room["name"]) or [], ["route"], frozenset()
                assert not path or path[-1] == level["waypoints"][room["waypoint"]]
                for before, at in zip(path[:1] + path, path):
                    is_portal = bool(portal(level, before, at))
                    keys = take(cell(before), cell(at), is_portal, keys)
                    words.append(f"{'>' * is_portal}{at[0]:.1f},{at[1]:.1f}")
                yield " ".join(words)


def rounded(line):
    return re.sub(r"[\d.]+", lambda number: f"{float(number[0]):.1f}", line)


def main(program):
    schema = json.loads((ROOT / "docs/export.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    with tempfile.TemporaryDirectory() as folder:
        file = f"{folder}/level.json"
        # Godot writes its logs where it is run.
        for script in ["recipes/route.gd", "tests/recipes/walk.gd"]:
            shutil.copy(ROOT / script, folder)
        for source, *flags in EXPORTS:
            output(program, "convert", source, file, "--force", *flags)
            level = json.loads(Path(file).read_text())
            jsonschema.validate(level, schema)
            assert list(level) == list(schema["properties"]), "the schema's fields are not the export's"
            expected = list(routes(level))
            for language, printed in [
                ("JavaScript", output("node", "tests/recipes/walk.mjs", file)),
                ("Lua with dkjson", output("luajit", "tests/recipes/walk.lua", file, "dkjson")),
                ("Lua with cjson", output("luajit", "tests/recipes/walk.lua", file, "cjson")),
                ("GDScript", output("godot3-server", "-s", "walk.gd", cwd=folder, LEVEL=file, HOME=folder)),
            ]:
                lines = [rounded(line) for line in printed.splitlines() if line.startswith("route")]
                difference = next((pair for pair in zip(expected, lines) if pair[0] != pair[1]), len(lines))
                assert lines == expected, f"{language} differs from Python on {source}: {difference}"
            found = sum(line != "route" for line in expected)
            print(f"{' '.join([Path(source).name, *flags])}: {found} routes, alike in four languages")
        output(program, "convert", "village", file, "--force")
        level = json.loads(Path(file).read_text())
        jsonschema.validate(level, schema)
        path = journey(level, "green", 9, 9, "house:Bed")
        assert (path[0], path[-1]) == (("green", 9, 9), ("house", 3, 1)), path


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()))
