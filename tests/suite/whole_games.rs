//! Games of several maps, and settings over their files.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bungalow::analysis;
use bungalow::formats::{self, Disk, Export, Files, Opened, ReadOptions, WriteError};
use bungalow::grid::{Cell, Diagonals};
use bungalow::level::{AgentSpec, Edit, PortalSpec, WaypointSpec};
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::sim::{Input, Recording};
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{case, opening, program};

const RULE: &str = "[[warps]]\nmatch = { dest_map = '{map}', dest_x = '{x}', dest_y = '{y}' }\n";

/// A copy of one of the cases that has no folders in it.
fn copy_of(name: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in Disk.list(&case("games").join(name)) {
        fs::copy(&file, folder.path().join(file.file_name().unwrap())).unwrap();
    }
    folder
}

fn farm_with(settings: &str) -> (TempDir, Result<Opened, String>) {
    let folder = copy_of("tiled-coords");
    fs::write(folder.path().join("bungalow.toml"), settings).unwrap();
    let opened = formats::open(folder.path()).map_err(|error| error.to_string());
    (folder, opened)
}

fn cost(navigator: &Navigator, from: &str, to: &str) -> Option<f64> {
    let route = navigator.route(from, to, RouteOptions::default()).unwrap();
    route.is_found().then(|| route.cost())
}

/// Each finding as `code map:x,y`.
fn findings(navigator: &Navigator) -> BTreeSet<String> {
    let all = analysis::check(navigator).into_iter();
    all.map(|it| format!("{} {}:{}", it.code, it.map.unwrap(), it.at)).collect()
}

/// Writes a Tiled map of one row, whose objects are each a column, a class and properties.
fn write_row(folder: &Path, name: &str, row: &str, objects: &[(i32, &str, Value)]) {
    let walls: Vec<_> = row.chars().map(|it| u8::from(it == '#')).collect();
    let object = |(x, class, properties): &(i32, &str, Value)| json!({ "name": class, "x": x * 8, "y": 0, "width": 8, "height": 8, "properties": properties });
    let layers = json!([
        { "type": "tilelayer", "name": "Collision", "width": row.len(), "height": 1, "data": walls },
        { "type": "objectgroup", "name": "Things", "objects": objects.iter().map(object).collect::<Vec<_>>() },
    ]);
    let map = json!({ "width": row.len(), "height": 1, "tilewidth": 8, "tileheight": 8, "layers": layers });
    fs::write(folder.join(format!("{name}.tmj")), map.to_string()).unwrap();
}

#[test]
fn every_case_gives_its_answer() {
    #[derive(Deserialize)]
    struct Answer {
        file: String,
        grid: Option<Vec<String>>,
        #[serde(default)]
        routes: Vec<Trip>,
        findings: Option<Vec<Found>>,
    }
    #[derive(Deserialize)]
    struct Trip {
        from: String,
        to: String,
        steps: Option<f64>,
    }
    #[derive(Deserialize)]
    struct Found {
        code: String,
        map: String,
        at: Cell,
    }
    let answers = fs::read(case("games/answers.json")).unwrap();
    for answer in serde_json::from_slice::<Vec<Answer>>(&answers).unwrap() {
        let (file, path) = (&answer.file, case("games").join(&answer.file));
        let bytes = if path.is_dir() { Vec::new() } else { fs::read(&path).unwrap() };
        let options = ReadOptions::default().path(path).files(Disk).diagonals(Diagonals::None);
        let seen = opening(bytes, &options).unwrap_or_else(|error| panic!("{error}"));
        assert!(
            answer.grid.is_none_or(|grid| grid.join(" / ") == seen.picture),
            "{file}: {seen:?}"
        );
        for Trip { from, to, steps } in answer.routes {
            assert_eq!(cost(&seen.navigator, &from, &to), steps, "{file}: {from} to {to}");
        }
        if let Some(right) = answer.findings {
            let right = right.iter().map(|it| format!("{} {}:{}", it.code, it.map, it.at));
            assert_eq!(findings(&seen.navigator), right.collect(), "{file}");
        }
    }
}

#[test]
fn a_damaged_json_map_and_a_door_that_lacks_its_landing_are_not_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    let whole = (1, "gate", json!({ "dest_map": "yard", "dest_x": 2, "dest_y": 0 }));
    write_row(folder.path(), "yard", "#...", &[whole, (3, "hatch", json!({ "dest_map": "shed" }))]);
    let text = fs::read_to_string(folder.path().join("yard.tmj")).unwrap();
    fs::rename(folder.path().join("yard.tmj"), folder.path().join("yard.json")).unwrap();
    fs::write(folder.path().join("shed.json"), &text[..text.len() - 1]).unwrap();
    fs::write(folder.path().join("bungalow.toml"), RULE).unwrap();
    let opened = formats::open(folder.path()).unwrap();
    assert_eq!(findings(&opened.navigator), ["map-unreadable shed:0,0".to_owned()].into());
    assert!(
        opened.notes.iter().any(|it| it.ends_with("asks for: yard:hatch")),
        "{:?}",
        opened.notes
    );
}

#[test]
fn the_start_and_a_map_are_places() {
    let folder = tempfile::tempdir().unwrap();
    let door = |x, to: &str| (x, "door", json!({ "dest_map": to, "dest_x": 2, "dest_y": 0 }));
    write_row(folder.path(), "yard", "#....", &[(1, "player", json!({})), door(4, "shed")]);
    write_row(folder.path(), "shed", "#....", &[]);
    write_row(folder.path(), "loft", "#.", &[]);
    let game = formats::open(folder.path()).unwrap().navigator;
    assert_eq!(
        (game.locate("shed"), cost(&game, "@", "shed")),
        (game.locate("shed:2,0"), Some(3.0))
    );
    assert!(game.locate("loft").unwrap_err().to_string().contains("as loft:x,y"));
}

#[test]
fn an_rpg_maker_map_also_goes_by_its_title() {
    let folder = tempfile::tempdir().unwrap();
    for file in Disk.list(&case("games/rm-doors/data")) {
        fs::copy(&file, folder.path().join(file.file_name().unwrap())).unwrap();
    }
    let titles = json!([null, { "id": 1, "name": "Harbour" }, { "id": 2, "name": "Inn" }, { "id": 3, "name": "Inn" }]);
    fs::write(folder.path().join("MapInfos.json"), titles.to_string()).unwrap();
    let game = formats::open(folder.path()).unwrap().navigator;
    assert_eq!(game.locate("harbour:1,1").unwrap(), game.locate("Map001:1,1").unwrap());
    assert!(game.locate("Inn:1,1").is_err());
}

#[test]
fn accepting_keeps_the_flags_of_a_sound_game_and_a_note_is_given_once() {
    let folder = tempfile::tempdir().unwrap();
    write_row(folder.path(), "a", "#..", &[]);
    write_row(folder.path(), "b", "#..", &[]);
    let check = |words: &str| {
        let output = program().current_dir(&folder).args(words.split(' ')).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    assert_eq!(check("check a.tmj b.tmj").matches("took the walls").count(), 1);
    check("check . --walls none --accept");
    assert_eq!(formats::open(folder.path()).unwrap().navigator.grid().walkable_count(), 6);
}

#[test]
fn bad_settings_are_refused_at_their_line() {
    for (settings, cause, line) in [
        ("[source]\nmaps = 'town/*.tmx'", "there are no maps at", 2),
        ("[source]\nstart = 'farm:0,0'", "is not on its map's floor", 2),
        ("[source]\nstart = 'fram:0,1'", "did you mean `farm`", 2),
        ("[source]\nstart = [0, 1]", "could be in several maps", 2),
        ("[source]\nedge = true", "did you mean `edges`", 2),
        ("[[warps]]\nmatch = { dest_mop = '{map}' }", "did you mean `dest_map`", 2),
        ("[[warps]]\nmatch = { dest_x = '{x}' }", "only one of {x} and {y}", 1),
        ("[source]\n[waypoints]\nwell = [1, 1]", "MAP:x,y", 3),
        ("[source]\n[waypoints]\nwell = 'barn:3,1'", "inside barn, which is 3x3", 3),
        ("[source]\n[waypoints]\nwell = 'barn:0,0'", "at barn:0,0 is inside a wall", 3),
        ("[source]\n[[agents]]\npatrol = ['farm:1,1', [2, 1]]", "MAP:x,y", 3),
        ("[source]\n[[expect]]\nroute = ['farm:1,1', '2,1']", "MAP:x,y", 3),
        ("[source]\n[[portals]]\nfrom = 'farm:1,1'\nto = 'nowhere'", "unknown waypoint", 4),
        ("[source]\n[[allow]]\ncode = 'no-way-bak'", "did you mean `no-way-back`", 3),
    ] {
        let error = farm_with(settings).1.err().unwrap_or_else(|| panic!("{settings}"));
        assert!(
            error.contains(cause) && error.contains(&format!("bungalow.toml:{line}:")),
            "{error}"
        );
    }
    assert!(
        formats::parse("..#.\n..#.\n\n[source]\n").unwrap_err().to_string().contains("has a grid")
    );
}

#[test]
fn saving_patches_the_settings_and_refuses_a_change_to_the_game() {
    let text = format!("# Our game\n[source]\nmaps = '*.tmx' # all\n\n{RULE}");
    let (folder, opened) = farm_with(&text);
    let Opened { mut navigator, source, .. } = opened.unwrap();
    assert_eq!(source.with_level(navigator.level()).unwrap(), text.as_bytes());
    let [well, pit] = ["wood:2,1", "pit:1,1"].map(|place| navigator.locate(place).unwrap());
    let edit = Edit::settings(navigator.level(), |it| {
        it.waypoints.push(WaypointSpec::new("well", well));
        it.agents.push(AgentSpec::new("cat", well));
        it.portals.push(PortalSpec::new(pit, "well"));
    });
    _ = navigator.apply(edit).unwrap();
    let saved = String::from_utf8(source.with_level(navigator.level()).unwrap()).unwrap();
    assert!(saved.starts_with(&text), "{saved}");
    for line in ["well = \"wood:2,1\"", "at = \"wood:2,1\"", "from = \"pit:1,1\""] {
        assert!(saved.contains(line), "{saved}");
    }
    fs::write(folder.path().join("bungalow.toml"), saved).unwrap();
    assert!(formats::open(folder.path()).unwrap().navigator.level() == navigator.level());

    let painting = Edit::paint(navigator.level(), [navigator.locate("farm:2,2").unwrap()], '#');
    _ = navigator.apply(painting).unwrap();
    assert!(matches!(source.with_level(navigator.level()), Err(WriteError::ReadOnly(_))));
}

#[test]
fn new_settings_name_their_source_and_keep_the_options() {
    let folder = copy_of("tiled-coords");
    let (map, path) = (folder.path().join("farm.tmx"), folder.path().join("tests/farm.toml"));
    fs::create_dir(folder.path().join("tests")).unwrap();
    let options =
        ReadOptions::default().path(&map).files(Disk).walls("Collision").diagonals(Diagonals::None);
    let Opened { navigator, source, .. } =
        formats::read(fs::read(&map).unwrap(), &options).unwrap();
    let text = String::from_utf8(source.settings(navigator.level(), &path).unwrap()).unwrap();
    assert_eq!(
        text,
        "[source]\nmaps = \"../farm.tmx\"\nwalls = \"Collision\"\n\n[map]\ndiagonals = \"none\"\n"
    );
    fs::write(&path, text).unwrap();
    assert!(formats::open(&path).unwrap().navigator.level() == navigator.level());
}

#[test]
fn a_map_that_cannot_be_read_is_a_finding_and_doors_to_it_are_not() {
    let folder = copy_of("tiled-coords");
    fs::write(folder.path().join("barn.tmx"), "<map width='3'").unwrap();
    let opened = formats::open(folder.path()).unwrap();
    assert!(opened.notes.join("\n").contains("can't be read: barn"), "{:?}", opened.notes);
    let found = findings(&opened.navigator);
    let right = [
        "landing-outside farm:4,3",
        "map-unreadable barn:0,0",
        "no-way-back pit:1,1",
        "warp-missing-map farm:4,0",
    ];
    assert_eq!(found, right.map(str::to_owned).into());
}

#[test]
fn the_rule_that_is_suggested_works_and_keys_work_across_maps() {
    let folder = tempfile::tempdir().unwrap();
    let door = |to: &str, x| json!({ "goto": to, "to_x": x, "to_y": 4 });
    write_row(
        folder.path(),
        "yard",
        "#.....",
        &[(5, "exit", door("Shed.tmj", 12)), (2, "gate", json!({ "key": "brass" }))],
    );
    write_row(
        folder.path(),
        "shed",
        "...#",
        &[(0, "exit", door("yard", 36)), (2, "chest", json!({ "holds": "brass" }))],
    );
    let notes = formats::open(folder.path()).unwrap().notes.join("\n");
    let rule = &notes[notes.find("[[warps]]").unwrap()..];
    fs::write(folder.path().join("bungalow.toml"), rule).unwrap();
    // Two steps into the shed, one to the chest, two back into the yard, and three through the gate.
    assert_eq!(
        cost(&formats::open(folder.path()).unwrap().navigator, "yard:3,0", "yard:1,0"),
        Some(8.0)
    );
}

#[test]
fn findings_and_verdicts_give_cells_as_their_own_map_has_them() {
    let with = |settings: &str| {
        let folder = tempfile::tempdir().unwrap();
        write_row(folder.path(), "yard", ".........", &[]);
        write_row(folder.path(), "shed", ".....#.", &[(0, "A", json!({})), (6, "B", json!({}))]);
        let you = "[[agents]]\nname = 'you'\nmode = 'player'\nat = 'shed:0,0'\n";
        fs::write(folder.path().join("bungalow.toml"), format!("{you}{settings}")).unwrap();
        formats::open(folder.path()).unwrap().navigator
    };
    let summary = |settings| analysis::Playtest::new(&with(settings), 0, None).unwrap().summary;
    let owl = "goal = 'shed:4,0'\n[[agents]]\nat = 'shed:3,0'\nhunts = 'you'\nsight = 0";
    let details = analysis::Playtest::new(&with(owl), 0, None).unwrap().details;
    assert!(details.starts_with("The way is closed at shed:3,0"), "{details}");
    assert!(summary("goal = 'shed:5,0'").contains("shed:5,0 can't be stood on"));
    let findings = analysis::check(&with("[links]\n'shed:A' = { 'shed:B' = 1 }"));
    assert!(findings[0].message.ends_with("through the wall at shed:5,0"), "{findings:?}");
}

#[test]
fn a_landing_may_be_the_object_that_names_the_map_that_is_left() {
    let folder = tempfile::tempdir().unwrap();
    write_row(folder.path(), "old_mill", "#..", &[(2, "exit", json!({ "to": "lane" }))]);
    let marks =
        [(1, "mark", json!({ "from": "inn" })), (3, "mark", json!({ "from": "OldMill.tmj" }))];
    write_row(folder.path(), "lane", "#....", &marks);
    let rule = "[[warps]]\nmatch = { to = '{map}' }\nland = { from = '{here}' }";
    fs::write(folder.path().join("bungalow.toml"), rule).unwrap();
    assert_eq!(
        cost(&formats::open(folder.path()).unwrap().navigator, "old_mill:1,0", "lane:3,0"),
        Some(1.0)
    );
}

#[test]
fn a_door_in_a_wall_is_no_finding_where_all_others_are_on_the_floor() {
    let folder = tempfile::tempdir().unwrap();
    let door = |x, to: &str| (x, "door", json!({ "dest_map": to, "dest_x": 1, "dest_y": 0 }));
    let names = ["a", "b", "c", "d", "e"];
    for (index, name) in names.into_iter().enumerate() {
        let mut doors = vec![door(2, names[(index + 1) % names.len()])];
        doors.extend((index == 0).then(|| door(0, "nowhere")));
        write_row(folder.path(), name, "#..", &doors);
    }
    assert_eq!(findings(&formats::open(folder.path()).unwrap().navigator), [].into());
}

#[test]
fn a_door_between_two_walls_is_entered_only_where_diagonals_may_squeeze() {
    let folder = tempfile::tempdir().unwrap();
    let properties = json!({ "dest_map": "far", "dest_x": 1, "dest_y": 0 });
    let layers = json!([
        { "type": "tilelayer", "name": "Collision", "width": 2, "height": 2, "data": [0, 1, 1, 0] },
        { "type": "objectgroup", "objects": [{ "x": 8, "y": 8, "width": 8, "height": 8, "properties": properties }] },
    ]);
    let map = json!({ "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": layers });
    fs::write(folder.path().join("near.tmj"), map.to_string()).unwrap();
    write_row(folder.path(), "far", "#.", &[]);
    for (rule, right) in [("any", Some(1.0)), ("loose", None)] {
        fs::write(folder.path().join("bungalow.toml"), format!("[map]\ndiagonals = '{rule}'"))
            .unwrap();
        assert_eq!(
            cost(&formats::open(folder.path()).unwrap().navigator, "near:0,0", "far:1,0"),
            right
        );
    }
}

#[test]
fn each_file_is_read_once_and_listed_and_progress_is_told() {
    #[derive(Clone, Default)]
    struct Counted(Arc<Mutex<Vec<PathBuf>>>);
    impl Files for Counted {
        fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
            self.0.lock().unwrap().push(path.to_owned());
            Disk.read(path)
        }
        fn list(&self, folder: &Path) -> Vec<PathBuf> {
            Disk.list(folder)
        }
    }
    let (files, told) = (Counted::default(), Arc::new(Mutex::new(Vec::new())));
    let tell = Arc::clone(&told);
    let options = ReadOptions::default().path(case("games/rm-doors")).files(files.clone());
    let options = options.progress(move |done, count| tell.lock().unwrap().push((done, count)));
    let source = formats::read(Vec::new(), &options).unwrap().source;
    let mut read = files.0.lock().unwrap().clone();
    read.sort();
    // The settings that are not there, three maps, and the four files that those share.
    assert_eq!((read.len(), &read[..]), (8, source.side_files()));
    assert_eq!(*told.lock().unwrap(), [(0, 3), (1, 3), (2, 3), (3, 3)]);
}

#[test]
fn advice_on_a_pinned_route_names_a_cell_in_its_own_map() {
    let folder = tempfile::tempdir().unwrap();
    let map = r#"<map width="3" height="2" tilewidth="16" tileheight="16"><layer name="Collision"
        width="3" height="2"><data encoding="csv">0,1,0, 0,0,0</data></layer></map>"#;
    let settings = "[source]\nmaps = '*.tmx'\n[waypoints]\nL = 'b:0,0'\nR = 'b:2,0'\n\
        [rooms]\nWest = 'L'\nEast = 'R'\n[routes]\nWest.East = ['L', 'R']";
    for (name, text) in [("a.tmx", map), ("b.tmx", map), ("bungalow.toml", settings)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let error = formats::open(folder.path()).unwrap_err().to_string();
    assert!(error.contains("b:1,0 is in the way"), "{error}");
}

#[test]
fn a_recording_of_a_game_keeps_its_edits_and_its_doors() {
    let level = formats::open(case("games/tiled-coords")).unwrap().navigator.level().clone();
    let edit = Edit::settings(&level, |it| it.agents.push(AgentSpec::new("cat", "wood:2,1")));
    let mut edited = level.clone();
    _ = edited.apply(edit.clone()).unwrap();
    let mut recording = Recording::new(level.clone(), 0);
    recording.inputs.push((0, Input::Edit(Box::new(edit))));
    let text = formats::recording_to_text(&recording, &level).unwrap();
    let (read, notes) = formats::read_recording(text.as_bytes(), "run", &level).unwrap();
    let [(_, Input::Edit(edit))] = &read.inputs[..] else { panic!("{text}") };
    let mut played = level;
    _ = played.apply(Edit::clone(edit)).unwrap();
    assert!(notes.is_empty() && played == edited);
}

#[test]
fn the_exports_name_the_maps() {
    let navigator = formats::open(case("games/tiled-coords")).unwrap().navigator;
    let export: Value = serde_json::from_str(&formats::to_json(&navigator, None).unwrap()).unwrap();
    let barn = export["maps"].as_array().unwrap().iter().find(|it| it["name"] == "barn").unwrap();
    let [x, y] = [0, 1].map(|axis| barn["origin"][axis].as_u64().unwrap() as usize);
    assert_eq!(&export["grid"][y + 1].as_str().unwrap()[x..x + 3], "#.#");
    let rooms = export["rooms"].as_array().unwrap();
    assert!(
        rooms.contains(&json!({ "name": "barn:To farm", "waypoint": "barn:To farm" })),
        "{rooms:?}"
    );
    let dot = Export::new(&navigator).dot().unwrap().text;
    for line in [
        r#""barn" -> "farm" [dir=both]"#,
        r#""wood" -> "pit""#,
        r#""farm" -> "mill" [color=red]"#,
        r#""farm" [style=bold]"#,
    ] {
        assert!(dot.lines().any(|it| it.trim() == line), "{dot}");
    }
}

#[test]
fn accepting_makes_a_game_pass_until_something_new_breaks() {
    let folder = copy_of("tiled-coords");
    let settings = folder.path().join("bungalow.toml");
    fs::remove_file(&settings).unwrap();
    let check =
        |flag: &str| program().current_dir(folder.path()).args(["check", ".", flag]).assert();
    check("--strict").code(1);
    check("--accept").code(0);
    check("--strict").code(0);
    let text = fs::read_to_string(&settings).unwrap();
    assert_eq!(text.matches("[[allow]]").count(), 4, "{text}");
    fs::write(&settings, format!("{text}[[expect]]\nroute = ['pit:1,1', 'farm:1,1']\n")).unwrap();
    let said = String::from_utf8(check("--strict").code(1).get_output().stdout.clone()).unwrap();
    assert!(said.contains(&format!("bungalow.toml:{}, cell", text.lines().count() + 1)), "{said}");
}

#[test]
fn accepting_writes_into_a_map_file_also_past_fifty_of_a_kind() {
    let folder = tempfile::tempdir().unwrap();
    let (path, wall) = (folder.path().join("level.map"), "#".repeat(9));
    let portals = "[[portals]]\nfrom = [1, 1]\nto = [X, 0]\n";
    let portals: String = (0..60).map(|x| portals.replace('X', &x.to_string())).collect();
    fs::write(
        &path,
        format!("{0}\n#{1}#\n{0}\n\n# Mine\n{portals}", wall.repeat(7), ".".repeat(61)),
    )
    .unwrap();
    let check = |flag: &str| program().arg("check").arg(&path).arg(flag).assert();
    check("--strict").code(1);
    check("--accept").code(0);
    check("--strict").code(0);
    assert!(fs::read_to_string(&path).unwrap().contains("# Mine"));
}
