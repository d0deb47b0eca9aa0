//! Godot's scenes and GameMaker's rooms.
//!
//! The answers in `tests/cases/engines` are from Godot's own physics, and from GameMaker's runtime
//! source and manual. Those that are written here were worked on paper.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bungalow::formats::{Files, ReadOptions};
use bungalow::grid::{Cell, Side};
use bungalow::navigator::RouteOptions;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::Deserialize;

use crate::support::{Seen, case, opening, opening_file};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    file: String,
    flags: Vec<String>,
    grid: Vec<String>,
    waypoints: BTreeMap<String, (i32, i32)>,
    barred: BTreeSet<[i32; 4]>,
}

/// Each case's folder and answer.
fn cases() -> Vec<(PathBuf, Answer)> {
    let folders = std::fs::read_dir(case("engines")).unwrap().map(|entry| entry.unwrap().path());
    let answers = |folder: PathBuf| {
        let json = std::fs::read(folder.join("answers.json")).unwrap();
        let answers: Vec<Answer> = serde_json::from_slice(&json).unwrap();
        answers.into_iter().map(move |answer| (folder.clone(), answer))
    };
    folders.collect::<BTreeSet<_>>().into_iter().flat_map(answers).collect()
}

/// The steps right and down, from floor to floor, that can't be taken.
fn barred(seen: &Seen) -> BTreeSet<[i32; 4]> {
    let grid = seen.navigator.grid();
    let steps = grid.size().cells().flat_map(|cell| [(cell, Side::Right), (cell, Side::Bottom)]);
    steps
        .map(|(from, side)| (from, side.of(from), side.opposite()))
        .filter(|&(from, to, _)| grid.is_walkable(from) && grid.is_walkable(to))
        .filter(|&(_, to, side)| grid.tile(to).no_entry().any(|it| it == side))
        .map(|(from, to, _)| [from.x, from.y, to.x, to.y])
        .collect()
}

/// A project in memory, with a list of the files that have been read whole.
#[derive(Clone, Default)]
struct Project {
    files: BTreeMap<PathBuf, Vec<u8>>,
    reads: Arc<Mutex<Vec<PathBuf>>>,
}

impl Files for Project {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.reads.lock().unwrap().push(path.to_owned());
        self.read_start(path)
    }

    fn read_start(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let inside = self.files.keys().filter_map(|it| it.strip_prefix(folder).ok()?.iter().next());
        inside.map(|name| folder.join(name)).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

impl Project {
    fn of_case(name: impl AsRef<Path>) -> Self {
        let (root, mut project) = (case("engines").join(name), Self::default());
        let mut paths = vec![root.clone()];
        while let Some(path) = paths.pop() {
            if let Ok(bytes) = std::fs::read(&path) {
                project
                    .files
                    .insert(Path::new("game").join(path.strip_prefix(&root).unwrap()), bytes);
            }
            paths.extend(bungalow::formats::Disk.list(&path));
        }
        project
    }

    fn godot() -> Self {
        Self::default().with("project.godot", "")
    }

    fn with(mut self, name: &str, text: &str) -> Self {
        self.files.insert(Path::new("game").join(name), text.into());
        self
    }

    fn take(&mut self, name: &str) -> String {
        String::from_utf8(self.files.remove(&Path::new("game").join(name)).unwrap()).unwrap()
    }

    fn replacing(mut self, name: &str, old: &str, new: &str) -> Self {
        let text = self.take(name);
        assert!(text.contains(old), "{name} has no {old}");
        self.with(name, &text.replace(old, new))
    }

    fn open_with(&self, name: &str, options: ReadOptions) -> Result<Seen, String> {
        let path = Path::new("game").join(name);
        opening(self.files[&path].clone(), &options.path(path).files(self.clone()))
    }

    #[track_caller]
    fn open(&self, name: &str) -> Seen {
        self.open_with(name, ReadOptions::default()).unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    fn refuses(&self, name: &str, cause: &str) {
        let error = self.open_with(name, ReadOptions::default()).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

/// A Godot 4 scene of 16-pixel tiles, with `#` for a solid one and `-` for a one-way one. `links`
/// are its `ext_resource` sections, `set` more for its tileset, and `nodes` more nodes.
fn scene(rows: &str, links: &str, set: &str, nodes: &str) -> String {
    let cells = rows.split(" / ").zip(0..).flat_map(|(row, y)| {
        let cells = row.chars().zip(0..).filter_map(|(glyph, x)| Some((x, ".#-".find(glyph)?)));
        cells.map(move |(x, tile)| format!(", {x}, 0, {y}, 0, 0, 0, {tile}, 0, 0, 0, 0, 0"))
    });
    let cells: String = cells.collect();
    format!(
        r#"[gd_scene format=3]
        {links}
        [sub_resource type="RectangleShape2D" id="box"]
        size = Vector2(16, 4)
        [sub_resource type="TileSetAtlasSource" id="atlas"]
        0:0/0/custom_data_0 = true
        1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(0, -6, 6, 0, 0, 6, -6, 0)
        2:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
        2:0/0/physics_layer_0/polygon_0/one_way = true
        [sub_resource type="TileSet" id="set"]
        physics_layer_0/collision_layer = 1
        sources/0 = SubResource("atlas")
        {set}
        [node name="Level" type="Node2D"]
        [node name="Map" type="TileMapLayer" parent="."]
        tile_set = SubResource("set")
        tile_map_data = PackedByteArray(0, 0{cells})
        {nodes}"#
    )
}

fn level(rows: &str, set: &str, nodes: &str) -> Project {
    Project::godot().with("level.tscn", &scene(rows, "", set, nodes))
}

/// A scene with some instances of another.
fn instancing(inner: &str, count: usize) -> String {
    let nodes = (0..count)
        .map(|it| format!("[node name=\"{it:0>999}\" parent=\".\" instance=ExtResource(1)]"));
    let head = format!("[gd_scene format=2]\n[ext_resource path=\"{inner}\" id=1]");
    format!(
        "{head}\n[node name=\"Root\" type=\"Node2D\"]\n{}",
        nodes.collect::<Vec<_>>().join("\n")
    )
}

#[test]
fn every_case_gives_its_answer() {
    let cases = cases();
    assert_eq!(cases.len(), 25);
    for (folder, answer) in cases {
        let options =
            answer.flags.chunks(2).fold(ReadOptions::default(), |it, flag| it.walls(&flag[1]));
        let path = folder.join(&answer.file);
        let seen = opening_file(&path, options).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(seen.picture, answer.grid.join(" / "), "{path:?}");
        assert_eq!(barred(&seen), answer.barred, "{path:?}");
        for (name, cell) in answer.waypoints {
            assert_eq!(seen.navigator.locate(name.as_str()), Ok(cell.into()), "{path:?}");
        }
    }
}

#[test]
fn a_uid_wins_over_a_path_and_a_path_may_differ_in_case() {
    let mut project = Project::of_case("godot-07-instances");
    let (whole, tiles) = (project.open("level.tscn").picture, project.take("tiles.tres"));
    project.refuses("level.tscn", "the tileset `res://tiles.tres` was not found");
    assert_eq!(project.clone().with("Tiles.TRES", &tiles).open("level.tscn").picture, whole);
    let project = project
        .with("art/moved.tres", &tiles.replacen(']', " uid=\"uid://set\"]", 1))
        .with("tiles.tres", "[gd_resource type=\"TileSet\" format=3 uid=\"uid://new\"]\n[resource]")
        .replacing("level.tscn", "type=\"TileSet\"", "type=\"TileSet\" uid=\"uid://set\"");
    assert_eq!(project.open("level.tscn").picture, whole);
}

#[test]
fn a_side_file_is_read_once_however_often_it_is_used() {
    for (name, file) in
        [("godot-07-instances", "level.tscn"), ("gm-02-parents", "rooms/rm_inn/rm_inn.yy")]
    {
        let project = Project::of_case(name);
        project.open(file);
        let reads = project.reads.lock().unwrap();
        assert!(
            reads.len() > 2 && reads.iter().collect::<BTreeSet<_>>().len() == reads.len(),
            "{reads:?}"
        );
    }
}

#[test]
fn what_godot_would_need_and_cannot_be_read_is_named() {
    let with_inner = |name| Project::godot().with("a.tscn", &instancing(name, 1));
    with_inner("res://b.scn").refuses("a.tscn", "`res://b.scn` is binary");
    with_inner("res://b.tmx").refuses("a.tscn", "open that file itself");
    with_inner("b.tscn").with("b.tscn", &instancing("a.tscn", 1)).refuses("a.tscn", "in a circle");
    with_inner("b.tscn").with("b.tscn", "[gd_scene]\n[node]\na = [1,").refuses("a.tscn", "line 3");
    with_inner("b.tscn").with("b.tscn", "[gd_scene]").refuses("a.tscn", "no 2D tiles");
    Project::default()
        .with("a.tscn", &instancing("res://b.tscn", 1))
        .refuses("a.tscn", "project.godot");
    level(".#", "tile_shape = 3", "").refuses("level.tscn", "hexagons");
    level(".#", "tile_size = Vector2i(0, 0)", "").refuses("level.tscn", "no size");
    level(".#", "", "\n<<<<<<< HEAD\n").refuses("level.tscn", "merge conflict");
    level(".#", "", "tile_map_data = PackedByteArray(0, 0, 1)").refuses("level.tscn", "damaged");
    level(".#", "", "format = 1\ntile_data = PoolIntArray(0, 0, 0)")
        .refuses("level.tscn", "Godot 3 and 4");
}

#[test]
fn nesting_and_multiplying_stop_at_their_limits() {
    let chain = |length, count| {
        let link = |project: Project, it| {
            project.with(&format!("{it}.tscn"), &instancing(&format!("{}.tscn", it + 1), count))
        };
        (0..length)
            .fold(Project::godot(), link)
            .with(&format!("{length}.tscn"), &scene(".#", "", "", ""))
    };
    assert_eq!(chain(64, 1).open("0.tscn").picture, ".#");
    chain(65, 1).refuses("0.tscn", "limit of 64");
    chain(9, 30).refuses("0.tscn", "limit of 256 MiB");
    level(".#", "", &format!("a = {}", "[".repeat(100_000))).refuses("level.tscn", "limit of 64");
    let deep = format!("{{\"resourceType\":\"GMRoom\",{}", "\"layers\":[{".repeat(100_000));
    Project::default().with("a.yy", &deep).refuses("a.yy", "bad JSON");
}

#[test]
fn one_way_shapes_are_not_entered_from_above() {
    let body = r#"[node name="Plank" type="StaticBody2D" parent="."]
        position = Vector2(40, 18)
        [node name="Shape" type="CollisionShape2D" parent="Plank"]
        shape = SubResource("box")
        one_way_collision = true"#;
    let seen = level("...# / -..#", "", body).open("level.tscn");
    assert_eq!(barred(&seen), [[0, 0, 0, 1], [2, 0, 2, 1]].into());
    let up = seen.navigator.route(Cell::new(2, 1), Cell::new(2, 0), RouteOptions::default());
    assert!(up.unwrap().cost() == 1.0 && seen.notes.contains("gravity"), "{seen:?}");
}

#[test]
fn isometric_tiles_are_squares_in_any_layout() {
    // Each is the same 2x2 diamond, with its wall on the right.
    for (layout, rows) in [
        (0, " . / .# /  ."),
        (1, ". / .# / ."),
        (2, " . / .# / ."),
        (3, " .# / .."),
        (4, ".. / .#"),
        (5, ".# / .."),
    ] {
        let set = format!("tile_shape = 1\ntile_layout = {layout}\ntile_size = Vector2i(32, 16)");
        assert_eq!(level(rows, &set, "").open("level.tscn").picture, ".# / ..", "{layout}");
    }
}

#[test]
fn a_switch_that_is_off_counts_though_godot_does_not_save_it() {
    let set = "physics_layer_0/collision_layer = 0\ncustom_data_layer_0/name = \"walkable\"";
    assert_eq!(level(".#.", set, "").open("level.tscn").picture, ".#.");
}

#[test]
fn a_script_s_variables_are_properties() {
    let links = r#"[ext_resource type="Script" path="res://gone.gd" id="s"]"#;
    let nodes = r#"[node name="Teleporter" type="Area2D" parent="."]
        position = Vector2(8, 8)
        script = ExtResource("s")
        target = NodePath("../Cellar/Marker2D")
        [node name="Cellar" type="Node2D" parent="."]
        position = Vector2(40, 8)
        [node name="Marker2D" type="Marker2D" parent="Cellar"]
        [node name="Door" type="Node2D" parent="."]
        position = Vector2(72, 8)
        metadata/key = "uid://brass""#;
    let seen = Project::godot()
        .with("level.tscn", &scene(".#...", links, "", nodes))
        .with("items/brass.tres", "[gd_resource format=3 uid=\"uid://brass\"]")
        .open("level.tscn");
    assert!(
        seen.navigator
            .route(Cell::new(0, 0), "Cellar", RouteOptions::default())
            .unwrap()
            .is_found()
    );
    assert!(seen.notes.contains("keys: res://items/brass.tres"), "{seen:?}");
}

#[test]
fn a_scene_without_tiles_is_as_large_as_its_bodies() {
    let bodies = r#"[node name="Walls" type="StaticBody2D" parent="."]
        [node name="Corner" type="CollisionPolygon2D" parent="Walls"]
        polygon = PackedVector2Array(-16, 0, 32, 0, 32, 16, 0, 16, 0, 32, -16, 32)"#;
    assert_eq!(level("", "", bodies).open("level.tscn").picture, "### / #..");
}

#[test]
fn a_given_size_of_cell_overrules_the_one_that_is_worked_out() {
    let with_size = |project: &Project, name, pixels| {
        project.open_with(name, ReadOptions::default().cell_size(pixels)).map(|seen| seen.picture)
    };
    assert_eq!(
        with_size(&level(".#", "", ""), "level.tscn", 16.0 / 3.0).unwrap(),
        "....#. / ...### / ....#."
    );
    let (field, room) = (Project::of_case("gm-05-collision-tiles"), "rooms/rm_field/rm_field.yy");
    let halved = with_size(&field, room, 8.0).unwrap();
    assert_eq!(halved.split(" / ").nth(5), Some("##..##..##..####"));
    assert!(with_size(&field, room, 0.0).unwrap_err().contains("more than 0"));
    let text = opening("###\n#.#\n###", &ReadOptions::default().cell_size(8.0)).unwrap();
    assert!(text.notes.contains("--cell-size has no effect"), "{text:?}");
}

#[cfg(feature = "cli")]
#[test]
fn an_export_is_in_the_room_s_own_pixels_at_any_size_of_cell() {
    let folder = tempfile::tempdir().unwrap();
    let convert = |map: PathBuf, pixels| {
        let (mut program, out) = (crate::support::program(), folder.path().join("out.json"));
        let ran =
            program.arg("convert").args([&map, &out]).args(["--force", "--cell-size", pixels]);
        let notes = String::from_utf8(ran.assert().success().get_output().stderr.clone()).unwrap();
        assert!(!notes.contains("no effect"), "{notes}");
        serde_json::from_slice::<serde_json::Value>(&std::fs::read(out).unwrap()).unwrap()
    };
    let room = || case("engines/gm-01-scaled-walls/rooms/rm_hall/rm_hall.yy");
    for (pixels, width) in [("32", 9), ("16", 18)] {
        let json = convert(room(), pixels);
        assert!(json["width"] == width && json["cell_size"].as_f64() == pixels.parse().ok());
    }
    assert_eq!(convert(case("hall.map"), "16")["cell_size"].as_f64(), Some(16.0));
}

const ROOM: &str = "rooms/r/r.yy";

/// A room of 5x5 cells of 16 pixels, with one `obj_wall` whose mask is 44x44 with its origin in the
/// middle, and more instances on a layer that is named for collision.
fn room(collision_kind: u8, wall: &str, others: &str) -> Project {
    let instance = format!(
        r#"{{"name":"inst_1A_2","objectId":{{"name":"obj_wall","path":"Objects/WALL.yy"}},"x":40,"y":40,{wall}}}"#
    );
    let room = format!(
        r#"{{"roomSettings":{{"Width":84,"Height":76}},"layers":[{{"name":"Collisions","instances":[{instance},{others}]}}],"resourceType":"GMRoom",}}"#
    );
    let sprite = format!(
        r#"{{"width":16,"height":16,"bbox_left":0,"bbox_top":0,"bbox_right":43,"bbox_bottom":43,"collisionKind":{collision_kind},"sequence":{{"xorigin":22,"yorigin":22}}}}"#
    );
    let object = r#"{"spriteId":{"name":"s","path":"s.yy"},"properties":[{"name":"locked","value":"True"}]}"#;
    let project = Project::default().with(ROOM, &room).with("s.yy", &sprite);
    let objects = ["wall", "obj_door", "obj_warp_block", "obj_collide_script"];
    objects.iter().fold(project, |it, name| it.with(&format!("objects/{name}.yy"), object))
}

#[test]
fn a_mask_turns_unless_it_is_a_plain_rectangle() {
    let middle = |kind, wall| room(kind, wall, "").open(ROOM).picture[8..29].to_owned();
    assert_eq!(middle(1, ""), ".###. / .###. / .###.");
    assert_eq!(middle(2, ""), "..#.. / .###. / ..#..");
    assert_eq!(middle(3, r#""scaleX":-2"#), "..#.. / ##### / ..#..");
    let thin = r#""scaleX":1.2,"scaleY":0.2,"rotation":45"#;
    assert_eq!(middle(5, thin), "...#. / ..#.. / .#...");
    assert_eq!(middle(1, thin), ".###. / .###. / .###.");
    assert!(room(0, "", "").open(ROOM).notes.contains("precise masks of: obj_wall"));
}

#[test]
fn an_instance_has_its_object_s_variables_and_what_its_code_assigns() {
    let instance = |name, class, at, rest| {
        format!(
            r#"{{"name":"{name}","objectId":{{"name":"{class}","path":"objects/{class}.yy"}},"x":{at},"y":{at},"scaleX":0.1,"scaleY":0.1,{rest}}},"#
        )
    };
    let unlocked = r#""properties":[{"propertyId":{"name":"locked"},"value":"False"}]"#;
    let others = [
        instance("inst_B", "obj_warp_block", 8, r#""hasCreationCode":true"#),
        instance("Back", "obj_door", 72, unlocked),
        instance("Front", "obj_door", 8, ""),
        instance("inst_C", "obj_collide_script", 24, ""),
    ];
    let seen = room(1, r#""hasCreationCode":true"#, &others.concat())
        .with("rooms/r/InstanceCreationCode_inst_B.gml", "x = 72\ntarget = Back; // upstairs")
        .with("rooms/r/InstanceCreationCode_inst_1A_2.gml", "image_yscale = 0.2")
        .open(ROOM);
    // The locked door is at the top left, and the open one at the bottom right.
    assert_eq!(seen.picture, "#.... / ..... / .###. / ..... / .....");
    let settings = seen.navigator.level().settings();
    assert_eq!(settings.portals.len(), 1, "{seen:?}");
    assert!(!seen.notes.contains("Collisions"), "{seen:?}");
    assert!(seen.notes.lines().any(|line| line == "took as locked doors: Front"), "{seen:?}");
}

#[test]
fn the_parent_of_the_walls_is_asked_about_if_it_has_other_children() {
    let child = |parent| {
        format!(
            r#"{{"spriteId":{{"path":"s.yy"}},"parentObjectId":{{"name":"{parent}","path":"{parent}.yy"}}}}"#
        )
    };
    let cart = r#"{"objectId":{"name":"obj_cart","path":"cart.yy"},"x":72,"y":40,"scaleX":0.2,"scaleY":2}"#;
    let project = room(1, r#""scaleX":0.2,"scaleY":0.2"#, cart)
        .with("objects/wall.yy", &child("props"))
        .with("props.yy", "{}");
    project.clone().with("cart.yy", &child("props")).refuses(ROOM, "`props` may be walls too");
    let seen = project.with("cart.yy", &child("obj_wall")).with("obj_wall.yy", "{}").open(ROOM);
    assert_eq!(seen.picture, "....# / ....# / ..#.# / ....# / ....#");
}

#[test]
fn a_layer_named_for_walls_counts_beside_bodies_if_no_tile_collides() {
    let chest = r#"[node name="Chest" type="StaticBody2D" parent="."]
        position = Vector2(24, 8)
        [node name="Shape" type="CollisionShape2D" parent="Chest"]
        shape = SubResource("box")"#;
    let project = level(".  .", "", chest);
    assert_eq!(project.open("level.tscn").picture, ".#..");
    assert_eq!(
        project.replacing("level.tscn", "\"Map", "\"Walls").open("level.tscn").picture,
        "##.#"
    );
}

#[test]
fn what_gamemaker_would_need_and_cannot_be_read_is_named() {
    let file = |text| Project::default().with(ROOM, text);
    file(r#"{"name":"r","modelName": "GMRoom"}"#).refuses(ROOM, "older than 2.3");
    file(r#"{"resourceType":"GMProject",}"#).refuses(ROOM, "open one of the project's rooms");
    file("<room>\n<caption/></room>").refuses(ROOM, "GameMaker 1");
    let mut project = room(1, "", "");
    let own_parent = r#"{"parentObjectId":{"name":"obj_wall","path":"objects/wall.yy"}}"#;
    project.clone().with("objects/wall.yy", own_parent).refuses(ROOM, "circle");
    project.take("s.yy");
    project.refuses(ROOM, "the sprite `s.yy` was not found");
    let (field, room) = (Project::of_case("gm-05-collision-tiles"), "rooms/rm_field/rm_field.yy");
    field.replacing(room, "[-9,", "[-9000000000000,").refuses(room, "don't fit");
}

#[test]
fn a_damaged_project_opens_or_is_refused_and_never_panics() {
    const PIECES: [&str; 16] = [
        "\"",
        "\\",
        "[",
        "]",
        "(",
        ")",
        "{",
        "}",
        "-",
        "0",
        "é",
        "\n",
        "1e308",
        "nan",
        "65535",
        "-2147483648",
    ];
    let (mut random, mut counts) = (Xoshiro256PlusPlus::seed_from_u64(1), [0, 0]);
    let rounds = std::env::var("BUNGALOW_FUZZ_ROUNDS").map_or(60, |it| it.parse().unwrap());
    for (folder, answer) in cases() {
        let whole = Project::of_case(folder);
        for _ in 0..rounds {
            let mut project = whole.clone();
            for _ in 0..random.random_range(1..4) {
                let file = random.random_range(0..project.files.len());
                let bytes = project.files.values_mut().nth(file).unwrap();
                let start = random.random_range(0..=bytes.len());
                // Half of the changes are to a number, since those get past the parser.
                let digit =
                    bytes[start..].iter().position(u8::is_ascii_digit).filter(|_| random.random());
                let start = start + digit.unwrap_or(0);
                let end = bytes.len().min(start + random.random_range(0..3));
                bytes.splice(start..end, PIECES[random.random_range(0..PIECES.len())].bytes());
            }
            let seen = project.open_with(&answer.file, ReadOptions::default());
            assert!(
                !seen.as_ref().is_err_and(|it| it.contains(|c: char| c.is_control() && c != '\n'))
            );
            counts[usize::from(seen.is_ok())] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > rounds), "{counts:?}");
}
