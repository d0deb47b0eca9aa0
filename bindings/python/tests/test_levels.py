"""Levels, runs and the manual's examples."""

import math
import pickle
import re
from collections.abc import Callable
from pathlib import Path

import pytest

import bungalow

BINDING = Path(__file__).parents[1]
HOUSE = """\
A.+.B
..#..
..+.C
"""
TILED = """\
<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
  <tileset firstgid="1" name="all" tilewidth="8" tileheight="8" tilecount="1"/>
  <layer name="Hedge" width="3" height="2"><data encoding="csv">0,1,0,0,0,0</data></layer>
  <objectgroup name="Places">
    <object id="1" name="Spawn" x="4" y="4"><point/></object>
    <object id="2" name="Exit" x="20" y="4"><point/></object>
  </objectgroup>
</map>
"""


@pytest.fixture(autouse=True)
def beside_the_maps(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(BINDING.parents[1])


def test_the_manuals_examples_run() -> None:
    manual = (BINDING / "README.md").read_text("utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert len(examples) == 2
    for example in examples:
        exec(example, {})


def test_a_route_takes_the_commands_options() -> None:
    level = bungalow.parse(HOUSE, diagonals="none")
    assert level.route("A", (2, 0)).path == [(0, 0), (1, 0), (2, 0)]
    assert level.route("A", "C", "B").cost == 4
    assert level.route("A", "B", via=["C"]).cost == 8
    assert level.route("A", "C", turn_cost=0.5).cost == 6.5
    assert level.show().waypoints["C"] == (4, 2)
    blocked = level.route("A", (2, 1))
    assert (blocked.outcome, blocked.cost, blocked.path) == ("goal-blocked", math.inf, [])
    assert bungalow.parse("A~B", legend={"~": 5}).route("A", "B").cost == 6


def test_the_rules_of_the_board_count() -> None:
    field = "A..\n...\n..B"
    assert bungalow.parse(field, diagonal_cost=1.5).route("A", "B").cost == 3
    assert bungalow.parse(field, cells="hex-odd-rows").route("A", "B").cost == 3
    assert bungalow.parse("A~", legend={"~": 5}, pay="entering").route("A", (1, 0)).cost == 5


def test_a_playtest_has_its_margin() -> None:
    player = "\n\n[[agents]]\nname = 'you'\nmode = 'player'\ngoal = 'G'"
    free = bungalow.parse("@...G" + player).playtest()
    assert (free.verdict, free.margin, free.safest_ticks) == ("unseen", 250, free.direct_ticks)
    shut = bungalow.parse("@.#.G" + player).playtest()
    assert (shut.verdict, shut.margin) == ("unreachable", None)


def test_a_tiled_map_opens_by_its_walls(tmp_path: Path) -> None:
    (tmp_path / "level.tmx").write_text(TILED)
    level = bungalow.open(tmp_path / "level.tmx", walls=["Hedge"])
    assert level.route("Spawn", "Exit").cost == 4
    assert pickle.loads(pickle.dumps(level)).route("Spawn", "Exit").cost == 4


def test_a_game_goes_by_its_maps() -> None:
    game = bungalow.open("maps/village")
    assert [it.name for it in game.show().maps] == ["cave", "green", "house", "shop", "woods"]
    route = game.route("green:8,7", "cave:Treasure")
    assert ([it.name for it in route.maps], route.path[0]) == (["green", "shop", "cave"], (8, 7))
    assert route.portals[0].from_ == route.path[route.portals[0].index]
    with pytest.raises(ValueError, match="8,7"):
        game.route((8, 7), "cave:Treasure")
    assert game.check() == []
    sim = bungalow.Sim(game)
    sim.send("you", "house:Bed")
    you = sim.run(1000).agents[0]
    assert (you.name, you.map, you.state) == ("you", "house", "arrived")


def test_a_failed_expectation_is_a_finding() -> None:
    findings = bungalow.parse("A.#.B\n\n[[expect]]\nroute = ['A', 'B']").check()
    assert ("error", "expectation-failed") in [(it.severity, it.code) for it in findings]
    assert findings[0].map is None


def test_a_run_takes_orders_and_goes_on_from_a_pickle() -> None:
    sim = bungalow.Sim(bungalow.parse(HOUSE, diagonals="none"))
    sim.lock((2, 0))
    sim.send("you", "B")
    sim.run(5)
    twin = pickle.loads(pickle.dumps(sim))
    frame = sim.run(500)
    assert frame == twin.run(500)
    assert (frame.tick, frame.agents[0].x, frame.agents[0].state) == (505, 4, "arrived")
    sim.set_mode("you", "player")
    sim.step("you", 0, 1)
    assert sim.run(50).agents[0].y == 1


def test_wrong_input_raises_with_its_cause() -> None:
    level = bungalow.parse(HOUSE)
    sim = bungalow.Sim(level)
    with pytest.raises(FileNotFoundError, match=r"nowhere\.map"):
        bungalow.open("nowhere.map")
    with pytest.raises(TypeError, match="takes a level"):
        bungalow.Sim("maps/village")  # type: ignore[arg-type]
    wrong: list[tuple[Callable[[], object], str]] = [
        (lambda: bungalow.parse("A.B\n\n[map]\nversoin = 1"), "versoin"),
        (lambda: bungalow.parse(HOUSE, walls="Hedge"), "walls: .*sequence"),
        (lambda: bungalow.parse(HOUSE, legend={"~": -1}), "legend `~`: .*-1"),
        (lambda: bungalow.parse(HOUSE, cells="hex-odd-rows", diagonals="any"), "diagonals"),
        (lambda: level.route("A", "B", size=-1), "size: .*-1"),
        (lambda: level.route("A", "Attic"), "Attic"),
        (lambda: level.route("A", (9, 9)), "outside"),
        (lambda: level.route("A", "B", turn_cost=-1), "turn cost"),
        (level.playtest, "no player"),
        (lambda: sim.send("nobody", "A"), "nobody"),
        (lambda: sim.take_portal("you"), "player"),
        (lambda: sim.lock("A"), "no door at 0,0"),
        (lambda: sim.restore("{}"), "no saved run"),
        (lambda: sim.run(-1), "ticks"),
    ]
    for call, words in wrong:
        with pytest.raises(ValueError, match=words):
            call()
