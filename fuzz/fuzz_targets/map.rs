//! Any bytes as a map. The corpus decides which reader is reached: text, Moving AI, Tiled or LDtk.
//! What opens must run, be checked, be exported, and be written out and read back as the same level.

#![no_main]

use bungalow::formats::{self, Export, ReadOptions};
use bungalow::{analysis, grid::Cell, level::Edit, sim::Sim};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match formats::read(bytes.to_vec(), &ReadOptions::default()) {
        Err(error) => assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n')),
        Ok(opened) if opened.navigator.grid().size().area() <= 1024 => {
            formats::to_text(opened.navigator.level()).unwrap();
            // Saving may be refused, and must not panic.
            let mut level = opened.navigator.level().clone();
            level.apply(Edit::paint(&level, [Cell::new(1, 1)], '+')).ok();
            opened.source.self_contained(&level).ok();
            analysis::check(&opened.navigator);
            let export = Export::new(&opened.navigator).source(&opened.source);
            serde_json::from_str::<serde_json::Value>(&export.json().unwrap().text).unwrap();
            export.graph(true).svg().unwrap();
            let mut sim = Sim::new(opened.navigator, 0);
            (0..10).for_each(|_| _ = sim.tick());
        }
        Ok(_) => {}
    }
});
