//! What the tests share.

use bungalow::formats::{self, Bundled};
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
