//! A module uses only the floors below its own.

use std::fs;
use std::path::{Path, PathBuf};

const FLOORS: &[&[&str]] = &[
    &["grid"],
    &["search", "sight"],
    &["waypoints", "motion", "crowd"],
    &["level"],
    &["navigator"],
    &["sim"],
    &["analysis"],
    &["formats"],
    // The program. It is another crate, so it reaches the library only as a game would.
    &["store", "comparison"],
    &["tui"],
    &["cli"],
    &["lib", "main"],
];

const SCREEN_FLOORS: &[&[&str]] = &[
    &["key"],
    &["action", "input", "terminal"],
    &["keys", "paint"],
    &["stage"],
    &["view", "overlays"],
    &["scene", "dialogs"],
    &["editor", "chrome"],
    &["views"],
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
    check("src", "crate::", FLOORS);
    check("src/tui", "crate::tui::", SCREEN_FLOORS);
}
