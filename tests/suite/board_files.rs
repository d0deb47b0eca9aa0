//! Hexagons, `pay` and `diagonal_cost` as they are read, refused, saved and exported.

use bungalow::formats::{self, ReadOptions};
use bungalow::grid::{Cell, Cells, Diagonals, Geometry, Pay};
use bungalow::level::{AgentSpec, Edit, Mode};
use bungalow::navigator::RouteOptions;
use bungalow::sim::Sim;

use crate::boards::{floor, hexagons};
use crate::support::{level, navigator, opening, run};

#[test]
fn what_has_no_meaning_on_hexagons_is_refused_with_the_reason() {
    let refusal = |text: &str, options| opening(text.replace(" / ", "\n"), &options).unwrap_err();
    for (rows, more, words) in [
        ("@. / ..", "diagonals = 'strict'", "no diagonal steps"),
        ("@. / ..", "diagonal_cost = 1.5", "no diagonal steps"),
        ("@. / ..", "[[agents]]\nname = 'you'\nsize = 2", "no meaning on hexagons"),
        ("@→ / ..", "", "hexagons have no left"),
        (". . . /  . . / . . .", "pay = 'leaving'", "crossing, entering"),
        (" . . . / . . . /  . . .", "", "drawn as hex-even-rows"),
    ] {
        let message = refusal(&hexagons(rows, more), ReadOptions::default());
        assert!(message.contains(words), "{message}");
    }
    let plain = hexagons("A. / .B", "");
    assert!(
        refusal(&plain, ReadOptions::default().diagonals(Diagonals::Any))
            .contains("no diagonal steps")
    );
    assert!(refusal("A.\n.B", ReadOptions::default().diagonal_cost(3.0)).contains("1 to 2"));
    assert!(navigator(&plain).route("A", "B", RouteOptions::default().size(2)).is_err());
}

#[test]
fn no_edit_brings_barred_sides_and_hexagons_together() {
    let mut plain = level(&hexagons("@. / ..", ""));
    let error = plain.apply(Edit::paint(&plain, [Cell::new(1, 1)], '→')).unwrap_err();
    assert!(error.to_string().contains("hexagons have no left"), "{error}");

    let (mut ledge, board) = (level("@→ / .."), plain.settings().geometry);
    assert!(ledge.apply(Edit::settings(&ledge, |it| it.geometry = board)).is_err());
}

#[test]
fn shifted_rows_are_hexagons_and_are_saved_as_they_were_drawn() {
    for (text, cells) in [
        ("# # # #\n # . . #\n# . @ #\n # # # #\n", Cells::HexOddRows),
        ("   # # # #\n  # . . #\n   # . @ #\n  # # # #\n", Cells::HexEvenRows),
    ] {
        let opened = formats::read(text.into(), &ReadOptions::default()).unwrap();
        let mut level = opened.navigator.level().clone();
        assert_eq!((level.settings().geometry.cells(), floor(&level).len()), (cells, 4));
        _ = level.apply(Edit::paint(&level, [Cell::new(2, 1)], '~')).unwrap();
        assert_eq!(
            opened.source.with_level(&level).unwrap(),
            text.replace(". . #", ". ~ #").as_bytes()
        );

        for cells in Cells::ALL {
            let board = Geometry::default().with_cells(*cells).with_pay(Pay::Entering);
            _ = level.apply(Edit::settings(&level, |it| it.geometry = board)).unwrap();
            let saved = String::from_utf8(opened.source.with_level(&level).unwrap()).unwrap();
            assert_eq!(formats::parse(&saved).unwrap(), level, "{saved}");
        }
    }
}

/// A hexagonal Tiled map of 4 by 4 with walls on 1,0 and 1,1, and some objects.
fn tiled(layout: &str, objects: &str) -> String {
    format!(
        r#"<map orientation="hexagonal" width="4" height="4" {layout}>
        <layer name="Collision" width="4" height="4"><data encoding="csv">0,1,0,0,0,1,0,0,0,0,0,0,0,0,0,0</data></layer>
        <objectgroup name="Things">{objects}</objectgroup></map>"#
    )
}

#[test]
fn tiled_objects_lie_in_the_hexagons_that_tiled_draws() {
    // Tiles are 32 across their sides and 36 from point to point, so their lines are 27 apart.
    let by_rows = r#"tilewidth="32" tileheight="36" hexsidelength="18" staggeraxis="y""#;
    let by_columns = r#"tilewidth="36" tileheight="32" hexsidelength="18" staggeraxis="x""#;
    for (cells, axis, index, [x, y], cell) in [
        (Cells::HexOddRows, by_rows, "odd", [100, 99], (2, 3)),
        (Cells::HexEvenRows, by_rows, "even", [100, 99], (3, 3)),
        // The point of 2,2 reaches down between two hexagons of the next row.
        (Cells::HexOddRows, by_rows, "odd", [80, 87], (2, 2)),
        (Cells::HexOddColumns, by_columns, "odd", [99, 100], (3, 2)),
        (Cells::HexEvenColumns, by_columns, "even", [99, 100], (3, 3)),
    ] {
        let object = format!(r#"<object id="1" name="P" x="{x}" y="{y}"><point/></object>"#);
        let seen = opening(
            tiled(&format!(r#"{axis} staggerindex="{index}""#), &object),
            &ReadOptions::default(),
        )
        .unwrap();
        assert_eq!(seen.picture, ".#.. / .#.. / .... / ....");
        assert_eq!(
            (seen.navigator.grid().geometry().cells(), seen.navigator.locate("P")),
            (cells, Ok(cell.into()))
        );
    }
    let with = |shape| {
        opening(
            tiled(by_rows, &format!(r#"<object id="1" type="wall" {shape}</object>"#)),
            &ReadOptions::default(),
        )
    };
    assert_eq!(
        with(r#"x="50" y="92" width="60" height="14">"#).unwrap().picture,
        ".#.. / .#.. / .... / .##."
    );
    assert!(
        with(r#"x="0" y="85"><polyline points="0,0 60,0"/>"#).unwrap_err().contains("thin wall")
    );
}

#[test]
fn maps_of_hexagons_are_joined_by_all_their_steps_and_by_their_doors() {
    let folder = tempfile::tempdir().unwrap();
    let layout = r#"tilewidth="32" tileheight="36" hexsidelength="18""#;
    let door = r#"<object id="1" x="64" y="99" type="warp"><point/><properties><property name="map" value="b"/>
        <property name="x" value="3"/><property name="y" value="3"/></properties></object>"#;
    let world = r#"{"type": "world", "maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 128, "y": 0}]}"#;
    let settings = "[source]\nmaps = 'w.world'\nedges = true\n[[warps]]\nmatch = { map = '{map}', x = '{x}', y = '{y}' }";
    for (name, text) in [
        ("a.tmx", &*tiled(layout, door)),
        ("b.tmx", &tiled(layout, "")),
        ("w.world", world),
        ("bungalow.toml", settings),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let navigator = formats::open(folder.path()).unwrap().navigator;
    let cost = |from, to| navigator.route(from, to, RouteOptions::default()).unwrap().cost();
    assert_eq!(
        [cost("a:3,1", "b:0,0"), cost("a:3,1", "b:0,2"), cost("a:3,0", "b:0,1")],
        [1.0, 1.0, 2.0]
    );
    // A player's step over the edge ends on the hexagon that it points at.
    for (from, (dx, dy), to) in
        [("a:3,1", (1, -1), "b:0,0"), ("a:3,1", (1, 0), "b:0,1"), ("b:0,2", (-1, -1), "a:3,1")]
    {
        let you = AgentSpec { mode: Mode::Player, ..AgentSpec::new("you", from) };
        let mut sim = Sim::new(navigator.clone(), 0);
        _ = sim.apply(Edit::settings(navigator.level(), |it| it.agents = vec![you])).unwrap();
        sim.command(sim.step_towards(0, dx, dy)).unwrap();
        run(&mut sim, 10);
        assert_eq!(navigator.level().spot(sim.cell_of(&sim.agents()[0])).to_string(), to);
    }
    // The door is on 1,3, and can't be walked over.
    assert_eq!(
        [cost("a:2,2", "b:3,3"), cost("a:0,3", "a:2,3"), cost("b:2,1", "b:3,2")],
        [1.0, 3.0, 1.0]
    );
}

#[test]
fn a_step_over_the_edge_of_a_map_is_paid_for_as_any_other() {
    let folder = tempfile::tempdir().unwrap();
    let map = |cost| {
        format!(
            r#"<map width="1" height="1" tilewidth="8" tileheight="8"><layer name="Ground" width="1" height="1">
        <properties><property name="cost" value="{cost}"/></properties><data encoding="csv">1</data></layer>
        <layer name="Collision" width="1" height="1"><data encoding="csv">0</data></layer></map>"#
        )
    };
    let world = r#"{"type": "world", "maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 8, "y": 0}]}"#;
    let settings = "[source]\nmaps = 'w.world'\n[map]\npay = 'entering'";
    for (name, text) in
        [("a.tmx", &*map(2)), ("b.tmx", &map(6)), ("w.world", world), ("bungalow.toml", settings)]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let navigator = formats::open(folder.path()).unwrap().navigator;
    let cost = |from, to| navigator.route(from, to, RouteOptions::default()).unwrap().cost();
    assert_eq!([cost("a:0,0", "b:0,0"), cost("b:0,0", "a:0,0")], [6.0, 2.0]);
}

#[test]
fn the_export_gives_the_rules_and_the_centres_of_hexagons() {
    let json = formats::to_json(&navigator(&hexagons("A.. / ..B", "pay = 'entering'")), Some(10.0))
        .unwrap();
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(
        [&json["cells"], &json["diagonals"], &json["pay"]],
        ["hex-odd-rows", "none", "entering"]
    );
    assert_eq!(json["waypoints"]["B"], json["centres"][1][2]);
    // Half a width and a shift to the right of 20, and a radius and a half below the first row's radius.
    let [x, y] = [0, 1].map(|axis| json["centres"][1][2][axis].as_f64().unwrap());
    assert!(x == 30.0 && (y - 2.5 * 10.0 / 3f64.sqrt()).abs() < 1e-9, "{x},{y}");
}
