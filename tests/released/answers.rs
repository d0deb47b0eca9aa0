//! The commands' JSON for the maps in `files`, which `answers.jsonl` holds as it was released.
//!
//! An answer may gain fields, and may differ in timings, wording and the choice among equally cheap
//! ways. Where a released result was wrong, a later line gives the `corrected` fields, and says why.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde::Deserialize;
use serde_json::{Map, Value};

/// Fields that only have to stay of their type.
const FREE: &[&str] = &[
    "about",
    "expanded",
    "mean_us",
    "message",
    "prepare_ms",
    "prepared_bytes",
    "reason",
    "remedy",
    "time_ms",
    "time_us",
];

#[derive(Deserialize)]
#[serde(untagged)]
enum Line {
    Released { command: Vec<String>, status: i32, answer: Map<String, Value> },
    Corrected { command: Vec<String>, corrected: Map<String, Value>, because: String },
}

/// Where `new` first differs from `old`, which is the value of the field `key`.
fn difference(key: &str, old: &Value, new: &Value) -> Option<String> {
    let is_same = match (old, new) {
        _ if FREE.contains(&key) => std::mem::discriminant(old) == std::mem::discriminant(new),
        (Value::Number(old), Value::Number(new)) => (old.as_f64()? - new.as_f64()?).abs() < 1e-6,
        (Value::Array(old), Value::Array(new)) if ["path", "waypoints"].contains(&key) => {
            (old.first(), old.last()) == (new.first(), new.last())
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() || key == "maps" => {
            let key = if key == "paths" { "path" } else { key };
            let of_item = |item| new.iter().any(|new| difference(key, item, new).is_none());
            match key {
                "maps" => old.iter().all(of_item),
                _ => return old.iter().zip(new).find_map(|(old, new)| difference(key, old, new)),
            }
        }
        (Value::Object(old), Value::Object(new)) => {
            return old.iter().find_map(|(key, old)| match new.get(key) {
                Some(new) => difference(key, old, new),
                None => Some(format!("`{key}` has gone")),
            });
        }
        _ => old == new,
    };
    (!is_same).then(|| format!("`{key}` was {old}, and is {new}"))
}

/// A command's status and JSON. For `convert`, that is the file that it writes.
fn run(folder: &Path, words: &[String]) -> (Option<i32>, Value) {
    let scratch = tempfile::tempdir().unwrap();
    let out = scratch.path().join("out.json");
    let output = Command::new(env!("CARGO_BIN_EXE_bungalow"))
        .args(words.iter().map(|word| if word == "OUT.json" { &out } else { Path::new(word) }))
        .arg("--json")
        .current_dir(folder)
        .output()
        .unwrap();
    let json = fs::read(out).unwrap_or(output.stdout);
    (output.status.code(), serde_json::from_slice(&json).unwrap_or_default())
}

#[test]
fn every_command_answers_as_it_did() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/files");
    let mut expected = Vec::new();
    for line in include_str!("answers.jsonl").lines() {
        match serde_json::from_str(line).unwrap() {
            Line::Released { command, status, answer } => expected.push((command, status, answer)),
            Line::Corrected { command, corrected, because } => {
                assert!(!because.is_empty());
                let released = expected.iter_mut().find(|released| released.0 == command);
                released.unwrap().2.extend(corrected);
            }
        }
    }
    let differences = expected.into_iter().filter_map(|(command, status, answer)| {
        let now = run(&folder, &command);
        let in_status = (now.0 != Some(status)).then(|| format!("the status is {:?}", now.0));
        let difference = in_status.or_else(|| difference("", &answer.into(), &now.1))?;
        Some(format!("{}: {difference}", command.join(" ")))
    });
    let differences: Vec<_> = differences.collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
