//! Games that are made here: their wide doors, their titles and legends, and what changes when they are large.

use std::collections::HashSet;
use std::fmt::Write;
use std::fs;

use bungalow::analysis::{self, Code};
use bungalow::formats::{self, Disk, Export, Files};
use bungalow::grid::Cell;
use bungalow::level::{AgentSpec, Edit};
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::sim::{Input, Recording};
use serde_json::Value;

use crate::support::case;

const RULES: &str = "[[warps]]\nmatch = { to = '{map}#{spot}' }\nland = { '@name' = '{spot}' }\n";

/// An object's name, its x, y, width and height in cells, and where it leads, if anywhere.
type Object = (String, [usize; 4], String);

fn object(name: &str, area: [usize; 4], to: &str) -> Object {
    (name.to_owned(), area, to.to_owned())
}

/// A Tiled map, with `#` on its layer of walls and `~` on a layer called Mud.
fn map(rows: &[&str], objects: &[Object]) -> String {
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    let mut text = format!(
        r#"<map orientation="orthogonal" {size} tilewidth="1" tileheight="1"><tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="1"/>"#
    );
    for (name, glyph) in [("Mud", '~'), ("Collision", '#')] {
        let tiles: Vec<_> =
            rows.concat().chars().map(|it| if it == glyph { "1" } else { "0" }).collect();
        write!(
            text,
            r#"<layer name="{name}" {size}><data encoding="csv">{}</data></layer>"#,
            tiles.join(",")
        )
        .unwrap();
    }
    text += r#"<objectgroup name="Things">"#;
    for (name, [x, y, width, height], to) in objects {
        let to = format!(r#"<properties><property name="to" value="{to}"/></properties>"#);
        write!(text, r#"<object name="{name}" x="{x}" y="{y}" width="{width}" height="{height}">{to}</object>"#).unwrap();
    }
    text + "</objectgroup></map>"
}

fn game(settings: &str, maps: impl IntoIterator<Item = (impl AsRef<str>, String)>) -> Navigator {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bungalow.toml"), format!("{RULES}{settings}")).unwrap();
    for (name, text) in maps {
        fs::write(folder.path().join(format!("{}.tmx", name.as_ref())), text).unwrap();
    }
    formats::open(folder.path()).unwrap().navigator
}

fn cost(navigator: &Navigator, from: &str, to: &str) -> Option<f64> {
    let route = navigator.route(from, to, RouteOptions::default()).unwrap();
    route.is_found().then(|| route.cost())
}

fn codes(navigator: &Navigator) -> Vec<Code> {
    analysis::check(navigator).iter().map(|finding| finding.code).collect()
}

#[test]
fn a_wide_door_that_is_landed_on_can_be_walked_along_and_not_onto() {
    for diagonals in ["none", "strict", "loose", "any"] {
        let hill =
            map(&["....#", ".####", "....."], &[object("south", [0, 2, 5, 1], "dale#north")]);
        let dale =
            map(&[".....", ".....", "#...."], &[object("north", [0, 0, 5, 1], "hill#south")]);
        let settings = format!("[source]\nstart = 'hill:0,0'\n[map]\ndiagonals = '{diagonals}'");
        let navigator = game(&settings, [("hill", hill), ("dale", dale)]);
        assert_eq!(codes(&navigator), []);
        // Two steps along the door, and two up.
        assert!(diagonals != "none" || cost(&navigator, "hill:2,2", "hill:0,0") == Some(4.0));
        let cell = |place| navigator.locate(place).unwrap();
        for (from, to) in
            [("hill:0,1", "hill:0,2"), ("hill:0,1", "hill:1,2"), ("dale:2,1", "dale:3,0")]
        {
            assert!(
                !navigator.grid().can_step(cell(from), cell(to)),
                "{diagonals}: {from} to {to}"
            );
        }
    }
}

#[test]
fn a_broken_door_is_not_reported_where_the_player_is_never_brought() {
    // The cellar's right half is come into only by the hall's `old` door.
    let with = |rows: &[&str], rules: &str, more: &[Object]| {
        let hall =
            [object("down", [0, 0, 1, 1], "cellar#up"), object("old", [4, 0, 1, 1], "cellar#spot")];
        let cellar = [
            object("up", [0, 0, 1, 1], "hall#down"),
            object("spot", [3, 0, 1, 1], ""),
            object("hole", [4, 0, 1, 1], "pit#in"),
        ];
        let maps =
            [("hall", map(rows, &hall)), ("cellar", map(&["..#.."], &[&cellar, more].concat()))];
        codes(&game(&format!("{rules}[source]\nstart = 'hall:1,0'"), maps))
    };
    assert_eq!(with(&["..#.."], "", &[]), [Code::WarpMissingMap]);
    assert_eq!(with(&["..###"], "", &[]), []);
    let guard = "[[warps]]\nmatch = { '@name' = 'guard' }\npassable = true\n";
    assert_eq!(with(&["..#.."], guard, &[object("guard", [3, 0, 2, 1], "")]), []);
    assert_eq!(
        with(&["..#.."], guard, &[object("guard", [3, 0, 1, 1], "")]),
        [Code::WarpMissingMap]
    );
}

#[test]
fn a_parted_door_counts_once_and_the_legend_takes_a_layer() {
    let side = |to| {
        map(
            &["..#..", ".~~..", "....."],
            &[object("edge", [0, 0, 5, 1], to), object("ferry", [0, 2, 1, 1], "")],
        )
    };
    let settings = "[[warps]]\nmatch = { '@name' = 'ferry' }\npassable = true\n[legend]\nmud = { kind = 'floor', cost = 3 }";
    let navigator = game(settings, [("a", side("b#edge")), ("b", side("a#edge"))]);
    assert_eq!(navigator.level().game().unwrap().warp_count(), 2);
    assert_eq!(cost(&navigator, "a:1,1", "a:2,1"), Some(3.0));
}

#[test]
fn rpg_makers_maps_have_their_titles() {
    let folder = tempfile::tempdir().unwrap();
    let data = [case("games/rm-doors"), case("games/rm-doors/data")];
    for file in data.iter().flat_map(|it| Disk.list(it)).filter(|it| it.is_file()) {
        fs::copy(&file, folder.path().join(file.file_name().unwrap())).unwrap();
    }
    let infos = r#"[null, {"id": 1, "name": "Harbour"}, {"id": 2, "name": "MAP002"}]"#;
    fs::write(folder.path().join("MapInfos.json"), infos).unwrap();
    let navigator = formats::open(folder.path()).unwrap().navigator;
    let label = |name| navigator.level().game().unwrap().map_named(name).unwrap().label();
    assert_eq!(["Map001", "Map002", "Map003"].map(label), ["Map001 (Harbour)", "Map002", "Map003"]);
    assert!(
        Export::new(&navigator)
            .dot()
            .unwrap()
            .text
            .contains(r#""Map001" [label="Map001 (Harbour)"]"#)
    );
}

/// Maps in a row, each with a door to the next but for the 100th, and with so many more places.
fn chain(count: usize, places: usize) -> Navigator {
    let rows =
        [vec![".............."; 6], vec!["..##########.."], vec![".............."; 7]].concat();
    let numbered = |number: usize| {
        let mut objects = vec![object("in", [6, 0, 1, 1], "")];
        objects.extend(
            (number != 99)
                .then(|| object("out", [2, 13, 10, 1], &format!("m{}#in", (number + 1) % count))),
        );
        objects.extend(
            (0..places).map(|it| object(&format!("p{it}"), [it % 14, 1 + it / 14 % 5, 1, 1], "")),
        );
        (format!("m{number}"), map(&rows, &objects))
    };
    game("", (0..count).map(numbered))
}

#[test]
fn a_large_games_export_leads_from_map_to_map_by_its_exits() {
    let navigator = chain(150, 1);
    let export: Value = serde_json::from_str(&formats::to_json(&navigator, None).unwrap()).unwrap();
    let cell = |value: &Value| serde_json::from_value::<Cell>(value.clone()).ok();
    // The cell where the lookups for a room end, once each of their legs is found to be clear.
    let walk = |start: Cell, room: &str| {
        let step = |at: &Cell| cell(&export["step"][at.y as usize][at.x as usize]);
        let mut path: Vec<_> = std::iter::successors(Some(start), step).collect();
        let mut at = export["waypoint_at"][path.last()?.to_string()].as_str()?;
        while at != room {
            at = export["next"][at][room].as_str()?;
            path.push(cell(&export["waypoints"][at])?);
        }
        assert!(path.array_windows().all(|&[from, to]| navigator.grid().can_walk(from, to)));
        path.pop()
    };
    let (mut waiting, mut landings) = (vec![navigator.locate("m120:in").unwrap()], HashSet::new());
    while let Some(start) = waiting.pop() {
        let map = navigator.level().spot(start).map.unwrap();
        assert_eq!(
            walk(start, &format!("{map}:p0")),
            navigator.locate(format!("{map}:0,1").as_str()).ok()
        );
        for exit in export["exits"].as_array().unwrap().iter().filter(|it| it["map"] == map) {
            let (from, to) =
                (walk(start, exit["room"].as_str().unwrap()).unwrap(), cell(&exit["to"]).unwrap());
            assert_eq!(navigator.grid().portal_cost(from, to), Some(1.0));
            waiting.extend(landings.insert(to).then_some(to));
        }
    }
    // From 121 round to 99.
    assert_eq!(landings.len(), 29 + 100);
    assert!(
        export["next"].as_object().unwrap().values().all(|row| row.as_object().unwrap().len() < 12)
    );
}

#[test]
fn a_recording_holds_an_edit_to_a_game_with_more_places_than_a_map_file_may() {
    let level = chain(30, 700).level().clone();
    assert!(level.settings().waypoints.len() > 20_000);
    let edit = Edit::settings(&level, |it| it.agents.push(AgentSpec::new("cat", "m7:p5")));
    let (mut edited, mut recording) = (level.clone(), Recording::new(level.clone(), 0));
    _ = edited.apply(edit.clone()).unwrap();
    recording.inputs.push((0, Input::Edit(Box::new(edit))));
    let text = formats::recording_to_text(&recording, &level).unwrap();
    let (read, _) = formats::read_recording(text.as_bytes(), "run", &level).unwrap();
    assert!(read.level_at(1) == edited && text.len() < 1000);
}
