//! What the tests share.

use std::path::{Path, PathBuf};

use bungalow::formats::{self, Bundled, ReadOptions};
use bungalow::grid::Cell;
use bungalow::level::{Edit, Level};
use bungalow::navigator::Navigator;
use bungalow::sim::{Event, Sim};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) const NO_FINDING: &str = "\n[map]\nfind = false\n";

/// A map's text, in which ` / ` parts rows as a line end does.
#[track_caller]
pub(crate) fn level(text: &str) -> Level {
    formats::parse(&text.replace(" / ", "\n")).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
pub(crate) fn navigator(text: &str) -> Navigator {
    Navigator::new(level(Bundled::named(text).map_or(text, |map| map.text))).unwrap()
}

#[track_caller]
pub(crate) fn sim(text: &str) -> Sim {
    Sim::new(navigator(text), 0)
}

pub(crate) const HEXAGONS: [&str; 4] =
    ["hex-odd-rows", "hex-even-rows", "hex-odd-columns", "hex-even-columns"];

/// A legend with a key, `!`, and the door that it opens, `^`.
pub(crate) const KEYS: &str =
    "\n[legend]\n'!' = { gives = 'brass' }\n'^' = { kind = 'door', needs = 'brass' }\n";

/// A file of `tests/cases`.
pub(crate) fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

/// What a file opens as: its rows parted by ` / `, with `#` for whatever can't be walked, and its
/// notes. Or else the error.
pub(crate) fn opening(bytes: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Seen, String> {
    let opened = formats::read(bytes.into(), options).map_err(|error| error.to_string())?;
    let grid = opened.navigator.grid();
    let glyph = |x, y| if grid.is_walkable(Cell::new(x, y)) { '.' } else { '#' };
    let row = |y| (0..grid.size().width()).map(|x| glyph(x, y)).collect::<String>();
    let picture = (0..grid.size().height()).map(row).collect::<Vec<_>>().join(" / ");
    Ok(Seen { picture, notes: opened.notes.join("\n"), navigator: opened.navigator })
}

pub(crate) fn opening_file(path: &Path, options: ReadOptions) -> Result<Seen, String> {
    opening(std::fs::read(path).unwrap(), &options.path(path).files(formats::Disk))
}

pub(crate) struct Seen {
    pub(crate) picture: String,
    pub(crate) notes: String,
    pub(crate) navigator: Navigator,
}

impl std::fmt::Debug for Seen {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}\n{}", self.picture, self.notes)
    }
}

/// The events of so many ticks.
pub(crate) fn run(sim: &mut Sim, ticks: usize) -> Vec<Event> {
    (0..ticks).flat_map(|_| sim.tick()).collect()
}

pub(crate) fn build_wall(sim: &mut Sim, x: i32, y: i32) {
    _ = sim.apply(Edit::paint(sim.navigator().level(), [Cell::new(x, y)], '#')).unwrap();
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Rows of glyphs drawn from `inside`, with a wall round them.
pub(crate) fn walled(inside: &'static str) -> impl Strategy<Value = Vec<String>> {
    let glyph = prop::sample::select(inside.chars().collect::<Vec<_>>());
    (5..14usize, 4..9usize).prop_flat_map(move |(width, height)| {
        prop::collection::vec(prop::collection::vec(glyph.clone(), width), height).prop_map(
            move |rows| {
                let (edge, rows) = (
                    "#".repeat(width + 2),
                    rows.iter().map(|row| format!("#{}#", String::from_iter(row))),
                );
                [edge.clone()].into_iter().chain(rows).chain([edge]).collect()
            },
        )
    })
}

#[cfg(feature = "cli")]
pub(crate) fn program() -> assert_cmd::Command {
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_bungalow"))
}
