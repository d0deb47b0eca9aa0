//! Levels from other tools.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Write;

use base64::Engine;
use bungalow::formats::{self, ReadOptions};
use bungalow::grid::{Cell, Kind};
use bungalow::navigator::{Navigator, RouteOptions};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::{Seen, case, opening, opening_file};

fn import(text: impl Display, options: &ReadOptions) -> Result<Navigator, String> {
    formats::read(format!("{text}").into(), options)
        .map(|opened| opened.navigator)
        .map_err(|error| error.to_string())
}

fn picture(text: impl Display) -> String {
    let level = import(text, &ReadOptions::default()).unwrap();
    level
        .grid()
        .size()
        .cells()
        .map(|cell| if level.grid().is_walkable(cell) { '.' } else { '#' })
        .collect()
}

fn zlib(bytes: &[u8]) -> String {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    base64::engine::general_purpose::STANDARD.encode(packer.finish().unwrap())
}

fn tiled_json(layers: &Value) -> Value {
    let tiles =
        json!([{ "id": 1, "properties": [{ "name": "spiky", "type": "bool", "value": true }] }]);
    json!({ "type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{ "firstgid": 1, "name": "set", "tiles": tiles }], "layers": layers })
}

fn layer(name: &str, data: &Value) -> Value {
    json!({ "type": "tilelayer", "name": name, "width": 3, "height": 2, "data": data })
}

fn tmx(orientation: &str, data: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map version="1.10" orientation="{orientation}" width="3" height="2" tilewidth="16" tileheight="16" infinite="0">
        <tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="4" columns="2"><image source="set.png" width="32" height="32"/></tileset>
        <layer id="1" name="Collision" width="3" height="2"><data encoding="base64" compression="zlib">{data}</data></layer></map>"#
    )
}

/// The top bit of a tile's number says that it is flipped.
const FLIPPED: u32 = 0x8000_0002;

#[test]
fn every_imported_case_gives_its_answer() {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Answer {
        file: String,
        flags: Vec<String>,
        grid: Option<Vec<String>>,
        walkable: Option<usize>,
        waypoints: BTreeMap<String, (i32, i32)>,
        /// Its ends, and its cost if there is one.
        route: Option<(String, String, Option<f64>)>,
        /// A part of the notes, or of the error.
        says: String,
        refused: Option<String>,
    }
    let answers = std::fs::read(case("imports/answers.json")).unwrap();
    for answer in serde_json::from_slice::<Vec<Answer>>(&answers).unwrap() {
        let flag = |options: ReadOptions, flag: &[String]| match flag[1].split_once('=') {
            Some((cell, kind)) => options.legend(cell, kind.parse::<Kind>().unwrap()),
            None => options.walls(&flag[1]),
        };
        let (file, options) =
            (&answer.file, answer.flags.chunks(2).fold(ReadOptions::default(), flag));
        let seen = opening_file(&case("imports").join(file), options);
        if let Some(cause) = answer.refused {
            assert!(seen.as_ref().is_err_and(|error| error.contains(&cause)), "{file}: {seen:?}");
            continue;
        }
        let Seen { picture, notes, navigator } = seen.unwrap_or_else(|error| panic!("{error}"));
        assert!(answer.grid.is_none_or(|grid| grid.join(" / ") == picture), "{file}: {picture}");
        assert!(answer.walkable.is_none_or(|it| it == picture.matches('.').count()), "{file}");
        assert!(notes.contains(&answer.says), "{file}: {notes}");
        for (name, cell) in answer.waypoints {
            assert_eq!(navigator.locate(name.as_str()), Ok(cell.into()), "{file}");
        }
        if let Some((from, to, cost)) = answer.route {
            let route = navigator.route(&*from, &*to, RouteOptions::default()).unwrap();
            assert_eq!(route.is_found().then(|| route.cost()), cost, "{file}");
        }
    }
}

#[test]
fn shifted_rows_are_hexagons_also_with_holes_and_a_ragged_edge() {
    let seen = opening("A . . .\n .   . .\n. . . .\n   . . B\n", &ReadOptions::default()).unwrap();
    assert!(seen.notes.contains("hex-odd-rows"), "{seen:?}");
    assert_eq!(seen.navigator.route("A", "B", RouteOptions::default()).unwrap().cost(), 5.0);
}

#[test]
fn the_question_about_walls_gives_each_choice_with_its_cells() {
    let error = formats::open(case("imports/unread-boxes.tmx")).unwrap_err();
    let [collides, bounds] = error.problems()[0].wall_choices() else { panic!("{error}") };
    assert_eq!((collides.name(), collides.count(), bounds.name()), ("collides", 6, "Bounds"));
    assert!(bounds.cells().eq([(2, 1), (2, 2), (4, 2), (5, 2)].map(Cell::from)));
}

#[test]
fn moving_ai_has_swamp_to_walk_and_water_to_see_across() {
    let level =
        import("type octile\r\nheight 1\r\nwidth 7\r\nmap\r\n.GS@OTW", &ReadOptions::default())
            .unwrap();
    let tile = |x| level.grid().tile(Cell::new(x, 0));
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6].map(|x| tile(x).is_walkable()),
        [true, true, true, false, false, false, true]
    );
    assert!(tile(3).is_opaque() && !tile(6).is_opaque());
}

#[test]
fn tiled_walls_come_from_an_obvious_layer_and_points_become_waypoints() {
    let points = json!({ "type": "objectgroup", "name": "marks", "objects": [{ "name": "spawn", "point": true, "x": 40, "y": 20 }] });
    let map = tiled_json(&json!([
        layer("ground", &json!([1, 1, 1, 1, 1, 1])),
        layer("Walls", &json!([0, FLIPPED, 0, 1, 0, 0])),
        points
    ]));
    assert_eq!(picture(&map), ".#.#..");
    assert_eq!(import(&map, &ReadOptions::default()).unwrap().locate("spawn"), Ok(Cell::new(2, 1)));
}

#[test]
fn where_nothing_is_obvious_the_candidates_are_listed() {
    let map = tiled_json(&json!([layer("ground", &json!([1, FLIPPED, 1, 1, 1, 1]))]));
    let message = import(&map, &ReadOptions::default()).unwrap_err();
    assert!(["ground", "spiky", "--walls"].iter().all(|word| message.contains(word)), "{message}");
    assert_eq!(
        import(&map, &ReadOptions::default().walls("spiky"))
            .unwrap()
            .grid()
            .tile(Cell::new(1, 0))
            .kind(),
        Kind::Wall
    );
}

#[test]
fn a_compressed_tmx_is_read_and_a_staggered_one_or_a_bomb_is_refused() {
    let data = zlib(&[0, FLIPPED, 0, 1, 0, 0].map(u32::to_le_bytes).concat());
    assert_eq!(picture(tmx("orthogonal", &data)), ".#.#..");
    assert!(
        import(tmx("staggered", &data), &ReadOptions::default()).unwrap_err().contains("staggered")
    );
    assert!(
        import(tmx("orthogonal", &zlib(&vec![0; 70 << 20])), &ReadOptions::default())
            .unwrap_err()
            .contains("64 MiB")
    );
}

#[test]
fn ldtk_takes_a_lone_int_grid_of_the_level_that_is_picked() {
    let level = |name: &str, cells: [u8; 4]| json!({ "identifier": name, "layerInstances": [{ "__identifier": "Stuff", "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 8, "intGridCsv": cells }] });
    let project = json!({ "jsonVersion": "1.5.3", "defs": {}, "levels": [level("One", [0, 2, 0, 0]), level("Two", [1, 1, 0, 1])] });
    let first = opening(project.to_string(), &ReadOptions::default().level("0")).unwrap();
    assert_eq!(first.picture, ".# / ..");
    assert_eq!(
        import(&project, &ReadOptions::default().level("Two")).unwrap().grid().walkable_count(),
        1
    );
}

#[test]
fn a_short_layer_is_refused_and_one_that_is_not_solid_is_no_wall() {
    assert!(
        import(tmx("orthogonal", &zlib(&[0; 20])), &ReadOptions::default())
            .unwrap_err()
            .contains("too few")
    );
    for name in ["NonSolid", "Decor (no collision)"] {
        let layers = json!([
            layer("Solid", &json!([1, 0, 0, 0, 0, 0])),
            layer(name, &json!([1, 1, 1, 1, 1, 1]))
        ]);
        assert_eq!(picture(tiled_json(&layers)), "#.....");
    }
}
