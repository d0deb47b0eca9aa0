//! A module uses only the floors below its own, and no files use each other in a circle.

mod uses;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use pathfinding::prelude::strongly_connected_components;

use self::uses::Modules;

const CORE_FLOORS: &[&[&str]] = &[
    &["cache", "parallel", "version"],
    &["grid"],
    &["search", "sight"],
    &["level"],
    &["waypoints", "motion", "crowd"],
    &["navigator"],
    &["sim"],
    &["analysis"],
    &["lib"],
];

const PROGRAM_FLOORS: &[&[&str]] =
    &[&["formats"], &["store", "comparison"], &["tui"], &["cli"], &["lib", "main"]];

const SCREEN_FLOORS: &[&[&str]] = &[
    &["action", "input", "terminal"],
    &["keys"],
    &["paint"],
    &["stage"],
    &["markers"],
    &["view", "overlays"],
    &["scene", "dialogs"],
    &["roster"],
    &["editor", "frame"],
    &["views", "finder"],
    &["app"],
    &["mod", "tests"],
];

fn sources(path: &Path) -> Vec<PathBuf> {
    fs::read_dir(path).map_or_else(
        |_| vec![path.to_owned()],
        |entries| entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
    )
}

/// Checks the modules of a folder, which name each other by `prefix`, or from their top by `super`.
fn check(folder: &str, prefix: &str, floors: &[&[&str]]) {
    let floor_of = |module: &str| floors.iter().position(|floor| floor.contains(&module));
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    for path in
        sources(&root).iter().filter(|path| path.extension().is_some_and(|ending| ending == "rs"))
    {
        let inner = path.strip_prefix(&root).unwrap();
        let module = inner.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let own = floor_of(module).unwrap_or_else(|| panic!("`{module}` has no floor"));
        let is_top = inner.with_extension("") == Path::new(module)
            || inner == Path::new(module).join("mod.rs");
        let text =
            fs::read_to_string(path).unwrap().replace("super::", if is_top { prefix } else { "" });
        let code =
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<String>();
        let is_name = |letter: char| letter.is_alphanumeric() || letter == '_';
        for rest in code.split(prefix).skip(1) {
            let end = if rest.starts_with('{') {
                rest.find('}')
            } else {
                rest.find(|letter| !is_name(letter))
            };
            for used in
                rest[..end.unwrap()].split(|letter| !is_name(letter)).filter(|&used| used != module)
            {
                assert!(
                    floor_of(used).is_none_or(|floor| floor < own),
                    "{} uses `{used}`",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn no_module_uses_its_own_floor_or_one_above() {
    check("crates/core/src", "crate::", CORE_FLOORS);
    check("src", "crate::", PROGRAM_FLOORS);
    check("src/tui", "crate::tui::", SCREEN_FLOORS);
}

/// Each circle as `folder: file file`. A folder inside another counts there as one file.
fn circles(source: &Path) -> Vec<String> {
    let mut graph = BTreeMap::<_, BTreeSet<_>>::new();
    for (user, used) in Modules::read(source).uses() {
        let depth = user.iter().zip(&used).take_while(|(a, b)| a == b).count();
        let file = |module: &[String]| {
            (module[..depth].join("/"), module.get(depth).map_or("mod", String::as_str).to_owned())
        };
        graph.entry(file(&user)).or_default().insert(file(&used));
    }
    let files: Vec<_> = graph.keys().collect();
    let groups =
        strongly_connected_components(&files, |file| graph.get(file).into_iter().flatten());
    let mut circles = Vec::new();
    for mut group in groups.into_iter().filter(|group| group.len() > 1) {
        group.sort();
        let names: Vec<_> = group.iter().map(|(_, name)| name.as_str()).collect();
        circles.push(format!("{}: {}", group[0].0, names.join(" ")));
    }
    circles.sort();
    circles
}

#[test]
fn no_files_of_a_folder_use_each_other_in_a_circle() {
    for source in ["crates/core/src", "crates/formats/src", "src"] {
        let circles = circles(&Path::new(env!("CARGO_MANIFEST_DIR")).join(source));
        assert!(circles.is_empty(), "{source}: {circles:#?}");
    }
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let circles_with = |second: &str| {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("top/b")).unwrap();
        for (path, text) in [
            ("lib.rs", "mod top;"),
            ("top/mod.rs", "mod a; mod b; pub use a::{A, Old as New}; pub use b::B; fn f(_: A) {}"),
            ("top/a.rs", "use super::B;"),
            ("top/b/mod.rs", "mod c; #[cfg(test)] mod tests; pub use c::B;"),
            ("top/b/c.rs", second),
        ] {
            fs::write(folder.path().join(path), text).unwrap();
        }
        circles(folder.path())
    };
    for (second, expected) in [
        ("use super::super::a::A;", &["top: a b"][..]),
        ("use crate::top::{b, a::{self}};", &["top: a b"]),
        ("use crate::top::New;", &["top: a b"]),
        ("fn g() { dbg!(crate::top::A::new()); }", &["top: a b"]),
        ("use crate::top::f;", &["top: a b mod"]),
        ("/// [`crate::top::A`]\nconst TEXT: &str = \"crate::top::A\";", &[]),
        ("#[cfg(test)] mod tests { use crate::top::A; }", &[]),
        ("#[cfg(test)] mod tests {} use crate::top::A;", &["top: a b"]),
    ] {
        assert_eq!(circles_with(second), expected, "{second}");
    }
}
