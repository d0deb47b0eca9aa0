//! Tiled's maps: what marks walls, where shapes lie, and files that are made to do harm.

use std::path::Path;
use std::{fs, io};

use bungalow::formats::{self, ReadOptions};
use bungalow::grid::{Cell, Side};
use bungalow::navigator::RouteOptions;
use proptest::prelude::*;
use tempfile::TempDir;

use crate::support::{Seen, case, opening, opening_file, seeded};

/// A map of 4x3 cells of 16 pixels.
fn tmx(inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">{inside}</map>"#
    )
}

fn tileset(tiles: &str) -> String {
    format!(r#"<tileset firstgid="1" tilewidth="16" tileheight="16">{tiles}</tileset>"#)
}

fn layer(attributes: &str, tiles: &str) -> String {
    format!(
        r#"<layer {attributes} width="4" height="3"><data encoding="csv">{tiles}</data></layer>"#
    )
}

#[track_caller]
fn open(inside: &str) -> Seen {
    opening(tmx(inside), &ReadOptions::default()).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn walls_of(objects: &str) -> String {
    open(&format!(r#"<objectgroup name="Collision">{objects}</objectgroup>"#)).picture
}

#[test]
fn a_tiles_cost_is_paid() {
    let level =
        opening_file(&case("imports/tiled-cost.json"), ReadOptions::default()).unwrap().navigator;
    assert_eq!(level.grid().tile(Cell::new(1, 0)).cost(), 9.0);
    let route = level.route("0,0", "2,0", RouteOptions::default()).unwrap();
    assert_eq!(route.path()[1].cell(), Cell::new(1, 1));
}

#[test]
fn a_shape_walls_the_cells_that_it_reaches_well_into() {
    #[rustfmt::skip]
    let cases = [
        // Three pixels over on every side are a sliver, and five are not.
        (r#"<object x="13" y="13" width="22" height="22"/>"#, ".... / .#.. / ...."),
        (r#"<object x="16" y="16" width="21" height="16"/>"#, ".... / .##. / ...."),
        // A wall two pixels thick.
        (r#"<object x="16" y="0" width="2" height="48"/>"#, ".#.. / .#.. / .#.."),
        (r#"<object x="0" y="0"><polygon points="0,0 48,48 0,48"/></object>"#, "#... / ##.. / ###."),
        // A circle of radius 16 about the middle of cell 1,1 is 17 from the corner cells' insides.
        (r#"<object x="8" y="8" width="32" height="32"><ellipse/></object>"#, ".#.. / ###. / .#.."),
        (r#"<object x="0" y="-2" width="66" height="3" rotation="45"/>"#, "#... / .#.. / ..#."),
        (r#"<object x="-1e300" y="0" width="1e301" height="16"/>"#, "#### / .... / ...."),
    ];
    for (objects, picture) in cases {
        assert_eq!(walls_of(objects), picture, "{objects}");
    }
}

#[test]
fn collision_shapes_follow_their_tile_as_it_is_flipped_and_stretched() {
    // The tile is two cells wide, and solid in its left half.
    let tiles = r#"<tileset firstgid="1" tilewidth="32" tileheight="16"><tile id="0"><objectgroup>
        <object x="0" y="0" width="16" height="16"/></objectgroup></tile></tileset>"#;
    let ground = layer(r#"name="Ground""#, "1,0,0,0, 2147483649,0,0,0, 0,0,0,0");
    assert_eq!(open(&[tiles, &ground].concat()).picture, "#... / .#.. / ....");
    let object =
        r#"<objectgroup><object gid="1" x="0" y="48" width="64" height="16"/></objectgroup>"#;
    assert_eq!(open(&[tiles, object].concat()).picture, ".... / .... / ##..");
}

#[test]
fn offsets_add_up_through_groups() {
    let inner = layer(r#"name="Rocks" offsety="16""#, "1,0,0,0, 0,0,0,0, 0,0,0,0");
    let map =
        format!(r#"<group class="Solid" offsetx="16"><group offsetx="16">{inner}</group></group>"#);
    assert_eq!(open(&map).picture, ".... / ..#. / ....");
}

#[test]
fn walls_are_marked_by_an_objects_class_or_by_a_property_that_is_off() {
    let object =
        r#"<objectgroup name="Things"><object class="wall" width="16" height="16"/></objectgroup>"#;
    assert_eq!(open(object).picture, "#... / .... / ....");
    let tile =
        r#"<tile id="1"><properties><property name="walkable" value="false"/></properties></tile>"#;
    let map = tileset(tile) + &layer(r#"name="Ground""#, "1,2,1,1, 1,1,1,1, 1,1,1,1");
    assert_eq!(open(&map).picture, ".#.. / .... / ....");
}

/// Each barred side, as `x,y side`.
fn barred(seen: &Seen) -> String {
    let grid = seen.navigator.grid();
    let sides = |cell| grid.tile(cell).no_entry().map(move |side| format!("{cell} {side}"));
    grid.size().cells().flat_map(sides).collect::<Vec<_>>().join("; ")
}

/// A map with one tile, at 1,1.
fn with_tile(inside: &str, gid: u32) -> Seen {
    let tiles = layer(r#"name="Ground""#, &format!("0,0,0,0, 0,{gid},0,0, 0,0,0,0"));
    open(&format!(
        r#"{}{tiles}<objectgroup name="Collision"/>"#,
        tileset(&format!(r#"<tile id="0">{inside}</tile>"#))
    ))
}

fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

#[test]
fn a_one_way_tile_is_entered_from_above_only() {
    let seen = opening_file(&case("imports/tiled-one-way.json"), ReadOptions::default()).unwrap();
    let [top, bottom] = [Cell::new(1, 0), Cell::new(1, 2)];
    let route = |from, to| seen.navigator.route(from, to, RouteOptions::default()).unwrap();
    assert!(!route(bottom, top).is_found());
    assert!((route(top, bottom).cost() - 2.0).abs() < 1e-9);
}

#[test]
fn the_usual_spellings_bar_sides_and_others_are_named() {
    for (name, value, sides) in [
        ("ge_collide_up", "true", "1,1 top"),
        ("collideLeft", "true", "1,1 left"),
        ("solid_south", "1", "1,1 bottom"),
        ("passable_right", "false", "1,1 right"),
        ("ge_collide_up", "false", ""),
        ("enter_from", "up,down", "1,1 left; 1,1 right"),
        ("exit_from", "left,up,down", "2,1 left"),
        ("one_way", "down", "1,1 bottom"),
    ] {
        assert_eq!(barred(&with_tile(&property(name, value), 1)), sides, "{name}");
    }
    for name in ["ge_collide_up-left", "oneway"] {
        let seen = with_tile(&property(name, "true"), 1);
        assert_eq!(barred(&seen), "");
        assert!(seen.notes.contains(&format!("anything else: {name}")), "{seen:?}");
    }
    let smoke =
        with_tile(&property("blocksSight", "true"), 1).navigator.grid().tile(Cell::new(1, 1));
    assert!(smoke.is_opaque() && smoke.is_walkable());
}

#[test]
fn sides_and_lines_turn_with_their_tile() {
    let line =
        r#"<objectgroup><object x="0" y="0"><polyline points="0,0 16,0"/></object></objectgroup>"#;
    // Tiled turns a tile clockwise by the bits 101, 110 and 011.
    let turns = [(0, Side::Top), (5, Side::Right), (6, Side::Bottom), (3, Side::Left)];
    for (bits, side) in
        turns.into_iter().chain([(4, Side::Top), (2, Side::Bottom), (1, Side::Left)])
    {
        let (gid, cell) = (bits << 29 | 1, Cell::new(1, 1));
        assert_eq!(
            barred(&with_tile(&property("collide_top", "true"), gid)),
            format!("1,1 {side}")
        );
        let walled = with_tile(line, gid).navigator;
        for other in Side::ALL {
            assert_eq!(walled.grid().can_step(cell, other.of(cell)), other != side, "{bits}");
        }
    }
}

#[test]
fn a_line_is_a_thin_wall_between_the_centres_that_it_parts() {
    let seen = opening_file(&case("imports/polyline.tmx"), ReadOptions::default()).unwrap();
    assert_eq!(barred(&seen), "2,0 right; 3,0 left");
    assert!(!seen.notes.contains("left out"), "{seen:?}");
    let line = r#"<object x="17" y="0"><polyline points="0,-1e9 0,15 16,16 17,30"/></object>"#;
    let seen = open(&format!(r#"<objectgroup name="Collision">{line}</objectgroup>"#));
    assert_eq!(barred(&seen), "0,0 right; 1,0 left; 1,0 bottom; 1,1 top; 1,1 right; 2,1 left");
}

#[test]
fn a_teleporter_that_refers_to_an_object_is_a_portal() {
    let pad = |id, x, kind, to| {
        let target = format!(r#"<property name="target" type="{kind}" value="{to}"/>"#);
        format!(
            r#"<object id="{id}" type="Teleporter" x="{x}" y="8"><properties>{target}</properties></object>"#
        )
    };
    let pads = [
        pad(1, 8, "object", 2),
        pad(2, 24, "object", 1),
        pad(3, 40, "object", 1),
        pad(4, 56, "int", 1),
    ];
    let seen = open(&format!(
        r#"<objectgroup name="Collision"/><objectgroup>{}</objectgroup>"#,
        pads.concat()
    ));
    let portals = seen.navigator.grid().portals().iter();
    let portals: Vec<_> =
        portals.map(|it| (it.ends().0.x, it.ends().1.x, it.is_one_way())).collect();
    assert_eq!(portals, [(0, 1, false), (2, 0, true)]);
    assert!(seen.notes.contains("took as portals"), "{seen:?}");
}

#[test]
fn what_could_matter_and_is_left_out_is_named() {
    for (file, note) in [
        ("art-and-collision.tmx", "or as anything else: Walls"),
        ("tiled-one-way.json", "can't be entered from: ge_collide_down"),
    ] {
        let seen = opening_file(&case("imports").join(file), ReadOptions::default()).unwrap();
        assert!(seen.notes.contains(note), "{file}: {}", seen.notes);
    }
    let map = r#"<tileset firstgid="1" source="gone.tsx"/>"#.to_owned()
        + &layer(r#"name="Walls""#, "1,1,1,1, 1,0,0,1, 1,1,1,1");
    assert!(open(&map).notes.contains("not found: gone.tsx"));
}

/// A row of wall along the top, and some objects.
fn with_objects(objects: &str) -> Seen {
    let walls = layer(r#"name="Collision""#, "1,1,1,1, 0,0,0,0, 0,0,0,0");
    open(&format!("{walls}<objectgroup>{objects}</objectgroup>"))
}

fn point(name: &str, (x, y): (i32, i32), properties: &[(&str, &str)]) -> String {
    let property = |(name, value): &(_, _)| format!(r#"<property name="{name}" value="{value}"/>"#);
    let (x, y, inside) = (16 * x + 8, 16 * y + 8, properties.iter().map(property));
    let inside: String = inside.collect();
    format!(r#"<object name="{name}" x="{x}" y="{y}"><properties>{inside}</properties></object>"#)
}

#[test]
fn a_tile_that_is_entered_from_no_side_is_a_wall() {
    assert_eq!(with_tile(&property("enter_from", ""), 1).picture, ".... / .#.. / ....");
}

#[test]
fn a_named_object_in_a_wall_stays_a_place_that_cant_be_reached() {
    let seen = with_objects(&point("sign", (2, 0), &[]));
    assert_eq!(seen.picture, "#### / .... / ....");
    assert_eq!(seen.navigator.locate("sign"), Ok(Cell::new(2, 0)));
    assert!(!seen.navigator.route("0,2", "sign", RouteOptions::default()).unwrap().is_found());
    let level = seen.navigator.level();
    assert_eq!(formats::parse(&formats::to_text(level).unwrap()).unwrap(), level.detached());
}

#[test]
fn an_object_with_an_agents_settings_is_that_agent() {
    let settings = [("hunts", "thief"), ("sight", "4"), ("patrol", "well"), ("cone", "wide")];
    let objects = [
        point("guard", (0, 1), &settings),
        point("thief", (3, 2), &[]),
        point("well", (3, 1), &[]),
    ];
    let seen = with_objects(&objects.concat());
    let [thief, guard] = &seen.navigator.level().settings().agents[..] else { panic!("{seen:?}") };
    assert_eq!((&*thief.name, &thief.at), ("thief", &Some(Cell::new(3, 2).into())));
    assert_eq!((guard.hunts.as_deref(), guard.sight), (Some("thief"), Some(4.0)));
    assert_eq!(guard.patrol, [Cell::new(3, 1).into(), Cell::new(0, 1).into()]);
    assert!(seen.notes.contains("no agent can have: cone"), "{seen:?}");
}

#[test]
fn a_doors_lock_carries_over() {
    let doors = [
        point("door", (0, 1), &[("locked", "true")]),
        point("door", (1, 1), &[("locked", "false"), ("key", "iron")]),
        point("gate", (2, 1), &[("key", "brass")]),
        point("chest", (3, 2), &[("holds", "brass")]),
    ];
    let seen = with_objects(&doors.concat());
    let tile = |x, y| seen.navigator.grid().tile(Cell::new(x, y));
    assert!(tile(0, 1).is_locked() && tile(1, 1).is_walkable());
    assert!(!tile(2, 1).needs().is_empty() && tile(2, 1).needs() == tile(3, 2).gives());
}

#[test]
fn scenery_is_asked_about_only_if_it_would_cut_the_floor_apart() {
    let rock = tileset(r#"<tile id="1" type="solid"/>"#)
        + &layer(r#"name="Ground""#, "0,0,0,2, 0,0,0,0, 0,0,0,0");
    let pond = layer(r#"name="Water""#, "0,0,0,0, 0,1,0,0, 0,0,0,0");
    assert!(open(&(rock.clone() + &pond)).notes.contains("anything else: Water"));
    let river = tmx(&(rock + &layer(r#"name="Water""#, "0,0,1,0, 0,1,0,0, 0,0,1,0")))
        .replace("width=\"4\" height=\"3\" tilew", "width=\"5\" height=\"3\" tilew");
    assert!(opening(river, &ReadOptions::default()).unwrap_err().contains("--walls Water"));
}

#[test]
fn walls_that_leave_no_floor_are_never_taken() {
    let map = tmx(&layer(r#"name="Collision""#, &"1,".repeat(12)));
    for options in [ReadOptions::default(), ReadOptions::default().walls("Collision")] {
        assert!(opening(&*map, &options).unwrap_err().contains("cover every cell: Collision"));
    }
}

#[test]
fn zstd_and_the_properties_of_old_tilesets_are_read() {
    // One raw block, of the tiles 1 and 2.
    let data = r#""encoding":"base64","compression":"zstd","data":"KLUv/SAIQQAAAQAAAAIAAAA=""#;
    let map = format!(
        r#"{{"width":2,"height":1,"tilewidth":8,"tileheight":8,"layers":[{{"width":2,"height":1,{data}}}],
        "tilesets":[{{"firstgid":1,"tileproperties":{{"1":{{"solid":"true"}}}},"tiles":{{"0":{{"type":"grass"}}}}}}]}}"#
    );
    assert_eq!(opening(map, &ReadOptions::default()).unwrap().picture, ".#");
}

#[test]
fn a_template_brings_its_own_tileset() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("things")).unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("things/set.tsx", &tileset(r#"<tile id="2" type="solid"/>"#));
    write(
        "things/crate.tx",
        r#"<template><tileset firstgid="1" source="set.tsx"/><object gid="3" width="16" height="16"/></template>"#,
    );
    write(
        "a.tmx",
        &tmx(r#"<objectgroup><object template="things/crate.tx" x="16" y="32"/></objectgroup>"#),
    );
    let seen = opening_file(&folder.path().join("a.tmx"), ReadOptions::default()).unwrap();
    assert_eq!(seen.picture, ".... / .#.. / ....");
}

#[test]
fn an_instance_of_a_template_keeps_its_own_shape_and_classes() {
    let folder = TempDir::new().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write(
        "game.tiled-project",
        r#"{"propertyTypes":[{"name":"Body","type":"class","members":[{"name":"solid","type":"bool","value":true}]}]}"#,
    );
    write("box.tx", r#"<template><object width="64" height="48"/></template>"#);
    write("disc.tx", r#"<template><object width="64" height="48"><ellipse/></object></template>"#);
    let picture = |layer: &str, attributes: &str, inside: &str| {
        let object = format!("<object {attributes}>{inside}</object>");
        write("a.tmx", &tmx(&format!(r#"<objectgroup name="{layer}">{object}</objectgroup>"#)));
        opening_file(&folder.path().join("a.tmx"), ReadOptions::default()).unwrap().picture
    };
    let body =
        r#"<properties><property name="body" type="class" propertytype="Body"/></properties>"#;
    let wedge = r#"<polygon points="0,0 16,0 16,16 0,16"/>"#;
    for (layer, template, inside) in
        [("Collision", "box", "<capsule/>"), ("Collision", "disc", wedge), ("Things", "box", body)]
    {
        let place = r#"x="-24" y="-16" width="80" height="48""#;
        let written_out = picture(layer, place, inside);
        let instance = picture(layer, &format!(r#"template="{template}.tx" {place}"#), inside);
        assert_eq!(instance, written_out, "{inside}");
    }
}

#[test]
fn only_automappings_rules_are_left_out_of_a_folder() {
    let folder = TempDir::new().unwrap();
    let map = tmx(&layer(r#"name="Walls""#, "1,0,0,0, 0,0,0,0, 0,0,0,0"));
    for name in ["town", "ruler_hall", "rule_01", "RulesCave"] {
        fs::write(folder.path().join(format!("{name}.tmx")), &map).unwrap();
    }
    let navigator = formats::open(folder.path()).unwrap().navigator;
    let names: Vec<_> = navigator.level().game().unwrap().maps.iter().map(|it| &it.name).collect();
    assert_eq!(names, ["ruler_hall", "town"]);
}

#[test]
fn the_limits_hold_for_the_files_that_a_map_refers_to() {
    let own = opening_file(&case("imports/template-names-itself.tmx"), ReadOptions::default());
    assert!(own.unwrap_err().contains("refers to itself"));
    let folder = TempDir::new().unwrap();
    let (map, set) = (folder.path().join("a.tmx"), folder.path().join("set"));
    fs::write(&map, tmx(r#"<tileset firstgid="1" source="set"/>"#)).unwrap();
    let deep_json = format!(r#"{{"tiles":[{{"objectgroup":{}"#, r#"{"layers":["#.repeat(20_000));
    for (text, cause) in [
        (
            format!("<tileset>{}{}</tileset>", "<a>".repeat(20_000), "</a>".repeat(20_000)),
            "nested deeper",
        ),
        (deep_json, "recursion limit"),
        (r#"<tileset source="./set"/>"#.to_owned(), "refers to itself"),
        (" ".repeat(65 << 20), "64 MiB"),
    ] {
        fs::write(&set, text).unwrap();
        let error = opening_file(&map, ReadOptions::default()).unwrap_err();
        assert!(error.contains("the tileset `set`") && error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Its corners are at half cells, so that it often runs right through centres.
    #[test]
    fn no_slope_across_the_map_can_be_walked_through(top in 1..8, middle in (1..8, 1..6), bottom in 1..8) {
        let points = [(top, 0), middle, (bottom, 6)].map(|(x, y)| format!("{},{}", 8 * x + 8, 8 * y));
        let line = format!(r#"<objectgroup name="Collision"><object><polyline points="{}"/></object></objectgroup>"#, points.join(" "));
        let map = tmx(&line).replace(r#"width="4""#, r#"width="5""#);
        let level = opening(map, &ReadOptions::default()).unwrap().navigator;
        prop_assert!(!level.route("0,1", "4,1", RouteOptions::default()).unwrap().is_found());
    }

    /// In whole pixels, and at least 16 each way, a rectangle's rim is 4.
    #[test]
    fn a_rectangle_walls_what_it_overlaps_past_the_rim_however_it_is_written(
        (x, y, width, height) in (-20..60, -20..44, 16..50, 16..50),
    ) {
        let reaches = |cell: i32, start: i32, length: i32| start < 16 * cell + 12 && start + length > 16 * cell + 4;
        let row = |row| (0..4).map(|column| if reaches(column, x, width) && reaches(row, y, height) { '#' } else { '.' }).collect::<String>();
        let (expected, right) = ([0, 1, 2].map(row).join(" / "), x + width);
        prop_assume!(expected.contains('.'));
        for object in [
            format!(r#"<object x="{x}" y="{y}" width="{width}" height="{height}"/>"#),
            format!(r#"<object x="{right}" y="{y}" width="{height}" height="{width}" rotation="90"/>"#),
            format!(r#"<object x="{x}" y="{y}"><polygon points="0,0 0,{height} {width},{height} {width},0"/></object>"#),
        ] {
            prop_assert_eq!(&walls_of(&object), &expected, "{}", object);
        }
    }
}

#[test]
fn side_files_come_from_the_caller_and_are_listed() {
    struct Archive;
    impl formats::Files for Archive {
        fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
            let set = tileset(r#"<tile id="0" type="solid"/>"#).into_bytes();
            (path == "sets/a.tsx").then_some(set).ok_or(io::ErrorKind::NotFound.into())
        }
    }
    let tiles = layer(r#"name="Ground""#, "1,0,0,0, 0,0,0,0, 0,0,0,0");
    let map = tmx(&format!(r#"<tileset firstgid="1" source="../sets/a.tsx"/>{tiles}"#));
    let options = ReadOptions::default().path("maps/a.tmx");
    assert!(opening(&*map, &options).unwrap_err().contains("not found: ../sets/a.tsx"));
    let opened = formats::read(map.into(), &options.files(Archive)).unwrap();
    assert_eq!(opened.navigator.grid().walkable_count(), 11);
    assert_eq!(opened.source.side_files(), [Path::new("sets/a.tsx")]);
}
