//! Any bytes as a saved run, in JSON. What is restored must go on.
//! The samples have to be runs of `tests/cases/every-feature.map`.

#![no_main]

use std::sync::LazyLock;

use bungalow::formats;
use bungalow::navigator::Navigator;
use bungalow::sim::{Run, Sim};

static NAVIGATOR: LazyLock<Navigator> = LazyLock::new(|| {
    let level = formats::parse(include_str!("../../tests/cases/every-feature.map"));
    Navigator::new(level.unwrap()).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(run) = serde_json::from_slice::<Run>(bytes) else { return };
    let mut sim = Sim::new(NAVIGATOR.clone(), 0);
    if sim.restore(&run).is_ok() {
        (0..30).for_each(|_| _ = sim.tick());
    }
});
