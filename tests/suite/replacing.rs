//! Commands that write over a file lose nothing that it held.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::support::program;

const HALL: &str = include_str!("../cases/hall.map");
const TWO_LEVELS: &str = include_str!("../cases/two-levels.txt");

/// Runs a command in a folder that has one file.
fn run(words: &str, name: &str, text: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    program().args(words.split(' ')).current_dir(&folder).write_stdin(text).assert().success();
    folder
}

fn read(folder: impl AsRef<Path>, name: &str) -> String {
    fs::read_to_string(folder.as_ref().join(name)).unwrap()
}

#[test]
fn converting_a_map_onto_itself_keeps_its_comments() {
    for (from, flags) in [("a.map", ""), ("./a.map", " --diagonals none"), ("-", "")] {
        let text =
            read(run(&format!("convert {from} a.map --force{flags}"), "a.map", HALL), "a.map");
        assert!(text.contains("# my comment") && text.contains("# hero"), "{text}");
        let fresh = read(run(&format!("convert {from} b.map{flags}"), "a.map", HALL), "b.map");
        assert!(
            bungalow::formats::parse(&text).unwrap() == bungalow::formats::parse(&fresh).unwrap()
        );
    }
}

#[test]
fn a_source_that_cannot_be_patched_is_kept_beside_the_result() {
    for (words, name, copy, text) in [
        ("convert a.map a.map --force --level 1", "a.map", "a.1.map", TWO_LEVELS),
        ("convert a.json a.json --force", "a.json", "a.1.json", "[[1,1,1],[1,0,1],[1,1,1]]"),
    ] {
        assert_eq!(read(run(words, name, text), copy), text);
    }
}

#[test]
fn the_playtest_keeps_an_earlier_recording() {
    let earlier = include_str!("../released/files/hall-win.jsonl");
    let folder = run("playtest night-watch --record run.jsonl", "run.jsonl", earlier);
    assert_eq!(read(&folder, "run.1.jsonl"), earlier);
    assert_ne!(read(&folder, "run.jsonl"), earlier);
}

/// Only root can make a file that is another's, so for anyone else this has nothing to try.
#[cfg(unix)]
#[test]
fn a_teammates_file_keeps_its_group_and_a_strangers_is_not_replaced() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;

    const TEAM: u32 = 2000;
    let folder = TempDir::new().unwrap();
    let (file, binary) = (folder.path().join("a.map"), folder.path().join("bungalow"));
    fs::write(&file, HALL).unwrap();
    if chown(&file, Some(1001), Some(TEAM)).is_err() {
        return;
    }
    // New files in this folder get its group, and not the team's.
    fs::set_permissions(&folder, PermissionsExt::from_mode(0o2777)).unwrap();
    let copy =
        std::process::Command::new("cp").arg(env!("CARGO_BIN_EXE_bungalow")).arg(&binary).status();
    assert!(copy.unwrap().success());
    for (mode, is_written) in [(0o644, false), (0o664, true)] {
        fs::set_permissions(&file, PermissionsExt::from_mode(mode)).unwrap();
        let mut teammate = std::process::Command::new(&binary);
        teammate.args(["convert", "maze", "a.map", "--force"]).current_dir(&folder);
        assert_eq!(teammate.uid(1002).gid(TEAM).output().unwrap().status.success(), is_written);
        let now = fs::metadata(&file).unwrap();
        assert_eq!((now.gid(), now.mode() & 0o777), (TEAM, mode));
        assert_eq!(read(&folder, "a.map") != HALL, is_written);
    }
}
