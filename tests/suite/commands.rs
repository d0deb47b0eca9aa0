//! The commands: their JSON, their exit status, and their manners.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::program;

/// Runs words as a command, on a map from standard input. Returns the status, the output and the notes.
fn run(words: &str, map: &str) -> (i32, String, String) {
    let output = program()
        .args(words.split_whitespace())
        .write_stdin(map.replace(" / ", "\n"))
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn ask(words: &str, map: &str) -> (i32, Value) {
    let (status, out, notes) = run(&format!("{words} --json"), map);
    (status, serde_json::from_str(&out).unwrap_or_else(|_| panic!("{out}{notes}")))
}

fn scenario(folder: &TempDir, size: &str, rows: &[&str]) -> String {
    let path = folder.path().join("test.scen");
    let rows: Vec<_> = rows.iter().map(|row| format!("0 test.map {size} {row}\n")).collect();
    fs::write(&path, format!("version 1\n{}", rows.concat())).unwrap();
    path.to_str().unwrap().to_owned()
}

#[test]
fn show_lists_waypoints_rooms_and_links() {
    let (status, shown) = ask(
        "show -",
        "A.#B / ..##\n[map]\nfind = false\n[rooms]\nHall = 'A'\n[links]\nA = { B = 2 }",
    );
    assert_eq!(
        (status, &shown["width"], &shown["height"], &shown["walkable"]),
        (0, &json!(4), &json!(2), &json!(5))
    );
    assert_eq!(
        (&shown["waypoints"]["B"], &shown["rooms"][0]["waypoint"], &shown["links"][0]["weight"]),
        (&json!([3, 0]), &json!("A"), &json!(2.0))
    );
}

#[test]
fn route_tells_its_outcomes_apart() {
    let map = "S..#... / ...#.G. / ...#...";
    for (trip, expected) in [
        ("S 2,0", (0, "found")),
        ("S G", (1, "unreachable")),
        ("S G --partial", (1, "partial")),
        ("3,0 G", (1, "start-blocked")),
        ("S 3,1", (1, "goal-blocked")),
    ] {
        let (status, route) = ask(&format!("route - {trip}"), map);
        assert_eq!((status, route["outcome"].as_str().unwrap()), expected);
    }
    assert_eq!(ask("route - S G --or 0,2 --or 1,0", map).1["path"], json!([[0, 0], [1, 0]]));
    let (_, route) = ask("route bungalow Kitchen Bathroom --mode table", "");
    assert_eq!((&route["waypoints"], &route["cost"]), (&json!(["2", "1", "8", "9"]), &json!(30.0)));
}

#[test]
fn bad_input_gets_a_message_and_status_2() {
    for (words, advice) in [
        ("route bungalow Kitchen Attic", "Sitting Room"),
        ("route - 0,0 0,6", "7x2"),
        ("route bungalow 1 2 --mode fly", "astar"),
        ("show no-such.map", "no-such.map"),
        ("show - --legend x", "GLYPH=KIND"),
        ("", "bungalow route"),
    ] {
        let (status, out, notes) = run(words, "S#....G / ...#...");
        assert!(status == 2 && out.is_empty() && notes.contains(advice), "{words}: {notes}");
    }
}

#[test]
fn table_has_nulls_where_there_is_no_route() {
    let (_, table) = ask("table -", "A#B\n[rooms]\nX = 'A'\nY = 'B'");
    assert_eq!(
        table["routes"][0],
        json!({ "from": "X", "to": "Y", "waypoints": null, "cost": null })
    );
}

#[test]
fn sim_prints_every_kth_tick_with_the_events_since() {
    let (_, out, _) = run(
        "sim - --ticks 4 --every 2 --json",
        "S....1..G\n[[agents]]\nname = 'a'\nat = 'S'\ngoal = 'G'\nspeed = 150",
    );
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        lines
            .iter()
            .map(|line| (line["tick"].as_u64().unwrap(), line["agents"][0]["x"].as_f64().unwrap()))
            .collect::<Vec<_>>(),
        [(2, 6.0), (4, 8.0)]
    );
    assert!(
        lines[1]["events"]
            .as_array()
            .unwrap()
            .iter()
            .any(|event| event["tick"] == 3 && event["waypoint"] == "G"),
        "{out}"
    );
}

#[test]
fn sight_exits_0_either_way() {
    let (status, answer) = ask("sight - A B", "A#. / ..B");
    assert_eq!(
        (status, &answer["visible"], &answer["blocked_at"]),
        (0, &json!(false), &json!([1, 0]))
    );
    assert_eq!(ask("sight - A --range 1", "A...").1["cells"], json!([[0, 0], [1, 0]]));
}

#[test]
fn bench_counts_wrong_rows_with_every_engine() {
    let folder = TempDir::new().unwrap();
    let file = scenario(&folder, "4 2", &["0 0 1 1 1.41421", "0 0 3 0 0", "0 0 1 0 2"]);
    for engine in ["auto", "astar", "reference"] {
        let (status, answer) = ask(&format!("bench - {file} --engine {engine}"), "..#. / ..#.");
        assert_eq!(
            (status, &answer["queries"], &answer["wrong"], &answer["costs"][1]),
            (1, &json!(3), &json!(1), &Value::Null)
        );
    }
}

#[test]
fn crowd_solves_proves_impossible_or_refuses() {
    let folder = TempDir::new().unwrap();
    let file = scenario(&folder, "5 3", &["0 1 4 1 4", "4 1 0 1 4", "0 0 4 1 5"]);
    let (status, answer) = ask(&format!("crowd - {file} --agents 2"), "..#.. / ..... / ..#..");
    assert_eq!((status, &answer["solved"], &answer["lower_bound"]), (0, &json!(true), &json!(8)));
    let (status, answer) = ask(&format!("crowd - {file} --agents 2"), "##### / ..... / #####");
    assert_eq!((status, &answer["outcome"]), (1, &json!("no-solution")));
    let (status, _, notes) = run(&format!("crowd - {file} --agents 3"), "..... / ..... / .....");
    assert!(status == 2 && notes.contains("rows 1 and 3"), "{notes}");
}

#[test]
fn check_fails_on_errors_and_strictly_on_warnings() {
    assert_eq!(
        (run("check figure-of-eight", "").0, run("check figure-of-eight --strict", "").0),
        (0, 1)
    );
    let (status, answer) = ask("check bungalow -", "A.#.B / .....\n[links]\nA = { B = 1 }");
    assert_eq!(
        (status, &answer["findings"][0]["code"], &answer["findings"][0]["severity"]),
        (1, &json!("link-blocked"), &json!("error"))
    );
}

#[test]
fn traffic_starts_from_the_first_waypoint_or_the_named_one() {
    let map = "A.B#C\n[map]\nfind = false";
    assert_eq!(ask("traffic -", map).1["shares"], json!({ "A": 0.5, "B": 0.5, "C": 0.0 }));
    assert_eq!(ask("traffic - --from C", map).1["shares"]["C"], 1.0);
}

#[test]
fn convert_writes_out_what_was_found_and_replaces_nothing_unasked() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("maze.map").to_str().unwrap().to_owned();
    assert_eq!(run(&format!("convert maze {path}"), "").0, 0);
    assert_eq!(ask(&format!("table {path}"), ""), ask("table maze", ""));
    let (written, (status, _, notes)) =
        (fs::read(&path).unwrap(), run(&format!("convert bungalow {path}"), ""));
    assert!(
        status == 2 && notes.contains("--force") && fs::read(&path).unwrap() == written,
        "{notes}"
    );
    assert_eq!(run(&format!("convert bungalow {path} --force"), "").0, 0);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let words = ["sim", "bungalow", "--ticks", "100000000"];
    let mut child = Command::new(env!("CARGO_BIN_EXE_bungalow"))
        .args(words)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

/// Only Linux holds a process to such a limit.
#[cfg(target_os = "linux")]
mod in_500_megabytes {
    use super::*;

    #[track_caller]
    fn is_refused(words: &str, map: String, cause: &str) {
        let script = format!("ulimit -v 500000; exec \"$0\" {words}");
        let output = assert_cmd::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_bungalow")])
            .write_stdin(map)
            .output()
            .unwrap();
        let notes = String::from_utf8_lossy(&output.stderr);
        assert!(notes.contains(cause), "{words}: {notes}");
        assert_eq!(output.status.code(), Some(2));
    }

    #[test]
    fn a_crowd_with_too_many_goals_is_refused() {
        // One-way tiles make each goal dear, even on a small level.
        let map = ("→".repeat(256) + "\n").repeat(256) + "[map]\nversion = 1\n";
        let cells = || (0..8000).map(|cell| (cell % 256, cell / 256));
        let rows: Vec<_> = cells().map(|(x, y)| format!("{x} {y} {x} {} 1", y + 200)).collect();
        let folder = TempDir::new().unwrap();
        let path =
            scenario(&folder, "256 256", &rows.iter().map(String::as_str).collect::<Vec<_>>());
        is_refused(
            &format!("crowd - {path} --agents 8000"),
            map.clone(),
            "over the limit of 2 GiB",
        );

        let agent = |(x, y)| {
            format!("[[agents]]\nmode = 'crowd'\nat = [{x}, {y}]\ngoal = [{x}, {}]\n", y + 200)
        };
        is_refused(
            "sim - --ticks 9",
            map + &cells().map(agent).collect::<String>(),
            "over the limit of 2 GiB",
        );
    }

    #[test]
    fn a_file_with_too_many_parts_is_refused() {
        let (tables, objects) = ("{},".repeat(2_000_000), "<object/>".repeat(2_000_000));
        is_refused("show -", format!("...\n[map]\nlocked = [{tables}]"), "limit of 1,000,000");
        is_refused(
            "show -",
            format!("<map><objectgroup>{objects}</objectgroup></map>"),
            "limit of 1,000,000",
        );
        let layers = format!(r#""layers":[{{"objects":[{tables}{{}}]}}]"#);
        is_refused(
            "show -",
            format!(r#"{{"type":"map","tilewidth":8,"tilesets":[],{layers}}}"#),
            "limit of 1,000,000",
        );
    }
}

#[test]
fn a_failed_expectation_names_its_cell_if_it_has_one() {
    let (_, at_the_corner, _) =
        run("check -", "@..\n[[expect]]\nroute = ['2,0', '0,0']\nat_most = 1");
    assert!(at_the_corner.contains("--> standard input:2, cell 0,0\n"), "{at_the_corner}");
    let (_, with_no_player, _) = run("check -", "@..\n[[expect]]\nunseen = true");
    assert!(with_no_player.contains("--> standard input:2\n"), "{with_no_player}");
}
