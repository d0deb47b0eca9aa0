//! What is particular to Godot's scenes.

use bungalow::grid::{Cell, Cells};
use bungalow::navigator::RouteOptions;

use super::{Project, barred};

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

pub(super) fn level(rows: &str, set: &str, nodes: &str) -> Project {
    Project::godot().with("level.tscn", &scene(rows, "", set, nodes))
}

/// A scene with some instances of another.
fn instancing(inner: &str, count: usize) -> String {
    let nodes =
        (0..count).map(|it| format!("[node name=\"n{it}\" parent=\".\" instance=ExtResource(1)]"));
    let head = format!("[gd_scene format=2]\n[ext_resource path=\"{inner}\" id=1]");
    format!(
        "{head}\n[node name=\"Root\" type=\"Node2D\"]\n{}",
        nodes.collect::<Vec<_>>().join("\n")
    )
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

    level(".#", "tile_size = Vector2i(0, 0)", "").refuses("level.tscn", "no size");
    level(".#", "", "\n<<<<<<< HEAD\n").refuses("level.tscn", "merge conflict");
    level(".#", "", "tile_map_data = PackedByteArray(0, 0, 1)").refuses("level.tscn", "damaged");
    level(".#", "", "format = 1\ntile_data = PoolIntArray(0, 0, 0)")
        .refuses("level.tscn", "Godot 3 and 4");
}

#[test]
fn hexagons_are_numbered_as_they_are_drawn_in_every_layout() {
    // The marker is on the centre that Godot's `map_to_local` gives the tile 1,1.
    for (layout, axis, [x, y], cells, picture, marked) in [
        (0, 0, [32, 20], Cells::HexOddRows, ".#. / ... / ..#", (1, 1)),
        (1, 0, [24, 20], Cells::HexEvenRows, ".#. / ... / ..#", (1, 1)),
        (0, 1, [20, 32], Cells::HexOddColumns, ".#. / ... / ..#", (1, 1)),
        (1, 1, [20, 24], Cells::HexEvenColumns, ".#. / ... / ..#", (1, 1)),
        (2, 0, [32, 20], Cells::HexOddRows, ".#.. / .... / ...#", (1, 1)),
        (4, 0, [24, 8], Cells::HexOddRows, "... / #.. / ..# / ... / ...", (1, 2)),
    ] {
        let set = format!("tile_shape = 3\ntile_layout = {layout}\ntile_offset_axis = {axis}");
        let marker = format!(
            "[node name=\"M\" type=\"Marker2D\" parent=\".\"]\nposition = Vector2({x}, {y})"
        );
        let seen = level(".#. / ... / ..#", &set, &marker).open("level.tscn");
        assert_eq!(
            (seen.navigator.grid().geometry().cells(), &*seen.picture),
            (cells, picture),
            "{set}"
        );
        assert_eq!(seen.navigator.locate("M"), Ok(marked.into()), "{set}");
    }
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
fn a_script_s_defaults_hold_where_the_scene_sets_nothing() {
    let links = r#"[ext_resource type="Script" path="res://door.gd" id="s"]"#;
    let door = |name, more| {
        format!(
            "[node name=\"{name}\" type=\"Node2D\" parent=\".\"]\nscript = ExtResource(\"s\")\n{more}\n"
        )
    };
    let nodes = door("Door", "") + &door("Gate", "position = Vector2(40, 8)\nkey = \"iron\"");
    for (line, keys) in [
        (r#"@export var key: String = "brass" # the usual one"#, "keys: brass, iron"),
        (r#"@export_enum("a=1") var key := &"brass":"#, "keys: brass, iron"),
        (r#"export(String) var key = "brass" setget set_key"#, "keys: brass, iron"),
        (r#"@export var key = "brass" + suffix"#, "keys: iron"),
        (r#"@export var key # = "brass""#, "keys: iron"),
        (r#"var key = "brass""#, "keys: iron"),
    ] {
        let project = Project::godot().with("level.tscn", &scene(".#.", links, "", &nodes));
        let seen =
            project.with("door.gd", &format!("extends Node2D\r\n{line}\r\n")).open("level.tscn");
        assert!(seen.notes.contains(keys), "{line}: {seen:?}");
    }
}

#[test]
fn a_stray_tile_is_left_out_with_a_note() {
    let row = format!("#{}", ".".repeat(19));
    // The tile at 4608,0.
    let project = level(&row, "", "").replacing(
        "level.tscn",
        "Array(0, 0,",
        "Array(0, 0, 0, 18, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,",
    );
    let seen = project.open("level.tscn");
    assert!(seen.picture == row && seen.notes.contains("as at 4608,0"), "{seen:?}");
}

#[test]
fn a_scene_without_tiles_is_as_large_as_its_bodies() {
    let bodies = r#"[node name="Walls" type="StaticBody2D" parent="."]
        [node name="Corner" type="CollisionPolygon2D" parent="Walls"]
        polygon = PackedVector2Array(-16, 0, 32, 0, 32, 16, 0, 16, 0, 32, -16, 32)"#;
    assert_eq!(level("", "", bodies).open("level.tscn").picture, "### / #..");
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
