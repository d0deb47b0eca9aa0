//! Speed and memory, each as a ratio to a peer in the same run.
//!
//! `cargo bench` runs every part on generated maps. `cargo bench -- PART [FOLDER]` runs one, and
//! for `search`, `agents`, `crowd` and `rooms` takes a folder of Moving AI files, and for
//! `game` that of a game.

mod agents;
mod crowd;
mod doors;
mod game;
mod hunters;
mod keys;
mod many;
mod maps;
mod playtest;
mod rooms;
mod search;
mod sight;
mod terrain;

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

type Part = fn(Option<&Path>);

const PARTS: [(&str, Part); 11] = [
    ("search", |folder| search::run(&maps::cases(folder))),
    ("game", game::run),
    ("agents", agents::run),
    ("sight", |_| sight::run()),
    ("hunters", |_| hunters::run()),
    ("doors", |_| doors::run()),
    ("keys", |_| keys::run()),
    ("many", |_| many::run()),
    ("playtest", |_| playtest::run()),
    ("rooms", rooms::run),
    ("crowd", crowd::run),
];

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let chosen: Vec<_> =
        PARTS.iter().filter(|(name, _)| words.first().is_none_or(|word| word == name)).collect();
    assert!(!chosen.is_empty(), "the parts are {:?}", PARTS.map(|part| part.0));
    for (name, run) in chosen {
        println!("\n== {name}");
        run(words.get(1).map(Path::new));
    }
}

/// The seconds that something takes.
fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    black_box(work());
    began.elapsed().as_secs_f64()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs rivals in turn, round after round, and gives each one's median.
fn interleaved<const N: usize>(rounds: usize, mut rivals: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (rival, times) in rivals.iter_mut().zip(&mut times) {
            times.push(time(rival));
        }
    }
    times.map(median)
}
