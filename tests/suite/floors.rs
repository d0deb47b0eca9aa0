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

fn sources(path: &Path) -> Vec<PathBuf> {
    fs::read_dir(path).map_or_else(
        |_| vec![path.to_owned()],
        |entries| entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
    )
}

fn floor_of(module: &str) -> usize {
    FLOORS
        .iter()
        .position(|floor| floor.contains(&module))
        .unwrap_or_else(|| panic!("`{module}` has no floor"))
}

#[test]
fn no_module_uses_its_own_floor_or_one_above() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for path in
        sources(&root).iter().filter(|path| path.extension().is_some_and(|ending| ending == "rs"))
    {
        let top = path.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap();
        let (module, text) = (top.trim_end_matches(".rs"), fs::read_to_string(path).unwrap());
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for used in code.flat_map(|line| line.split("crate::").skip(1)) {
            let used = used.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
            assert!(
                used == module || floor_of(used) < floor_of(module),
                "{} uses `{used}`",
                path.display()
            );
        }
    }
}
