//! The manual's maps open, its commands print what it says, and its tables are complete.
//!
//! A block that opens with `text NAME.map` is a file. In a `console` block, a line that starts with
//! `$` is run, and the lines after it must be among what that prints, in their order.

use std::fs;
use std::path::Path;

use bungalow::analysis::Code;
use bungalow::formats::{self, Bundled};
use bungalow::level::{AgentSpec, Expectation, Field, Fields, PortalSpec, WaypointSpec};
use serde_json::Value;

use crate::support::{navigator, program};

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name))
        .unwrap()
        .replace("\r\n", "\n")
}

fn pages() -> Vec<String> {
    let names = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    let names = names
        .map(|name| format!("docs/{}", name.display()))
        .filter(|name| Path::new(name).extension().is_some_and(|ending| ending == "md"));
    names.chain(["README.md".to_owned()]).collect()
}

#[test]
fn every_map_opens_and_every_command_prints_what_is_shown() {
    for name in pages() {
        let (text, folder) = (page(&name), tempfile::TempDir::new().unwrap());
        for (info, body) in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            if let Some(file) = info.strip_prefix("text ") {
                formats::parse(body).unwrap_or_else(|error| panic!("{name}: {error}"));
                fs::write(folder.path().join(file), body).unwrap();
            }
            for example in body.split("$ bungalow ").skip(1).filter(|_| info == "console") {
                let mut shown = example.lines().map(str::trim_end);
                let output = program()
                    .args(shown.next().unwrap().split(' '))
                    .current_dir(&folder)
                    .output()
                    .unwrap();
                let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
                let mut lines = printed.lines().map(str::trim_end);
                let is_as_shown = shown
                    .filter(|line| !["", "..."].contains(line))
                    .all(|line| lines.any(|printed| printed == line));
                assert!(
                    is_as_shown && output.status.code() != Some(2),
                    "{name}: {example}\nprints\n{printed}"
                );
            }
        }
    }
}

#[test]
fn every_setting_code_command_map_and_page_is_listed() {
    let lists = |name: &str, word: &str| assert!(page(name).contains(word), "{name} lacks {word}");
    for key in AgentSpec::FIELDS
        .iter()
        .map(Field::key)
        .chain(WaypointSpec::FIELDS.iter().map(Field::key))
        .chain(PortalSpec::FIELDS.iter().map(Field::key))
    {
        lists("docs/map-format.md", &format!("`{}`", key.replace("sway.y", "sway.x")));
    }
    for field in Expectation::FIELDS {
        lists("docs/fairness.md", &format!("`{}`", field.key()));
    }
    for code in Code::ALL {
        lists("docs/commands.md", &format!("`{code}`"));
    }
    for map in Bundled::maps_and_games() {
        lists("docs/first-level.md", map.name);
    }
    pages()
        .iter()
        .filter(|name| name.starts_with("docs"))
        .for_each(|name| lists("README.md", &format!("({name})")));
    let help = String::from_utf8(program().arg("--help").output().unwrap().stdout).unwrap();
    let commands = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    commands
        .filter(|command| *command != "help")
        .for_each(|command| lists("docs/commands.md", &format!("`{command}")));
}

#[test]
fn the_recipe_shown_is_the_file_and_the_exports_fields_are_listed() {
    let manual = page("docs/export.md");
    let shown = manual.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(page("recipes/route.py").contains(shown));
    let export: Value =
        serde_json::from_str(&formats::to_json(&navigator("bungalow"), None).unwrap()).unwrap();
    let schema: Value = serde_json::from_str(&page("docs/export.schema.json")).unwrap();
    let fields = |object: &Value| object.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(fields(&export), fields(&schema["properties"]));
    let of_agents = fields(&schema["$defs"]["agent"]["properties"]);
    assert!(AgentSpec::FIELDS.iter().all(|field| of_agents.iter().any(|it| it == field.key())));
    assert!(export.as_object().unwrap().keys().all(|field| manual.contains(&format!("`{field}`"))));
}
