//! Any bytes as a recording. What is read must play, and must read again once it is written.

#![no_main]

use bungalow::formats;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let level = formats::parse(include_str!("../../tests/cases/every-feature.map")).unwrap();
    match formats::read_recording(bytes, "fuzz", &level) {
        Ok((recording, _)) => {
            let mut sim = recording.start().unwrap();
            while sim.ticks() < recording.ticks().min(100) {
                _ = recording.feed(&mut sim);
                sim.tick();
            }
            if let Ok(text) = formats::recording_to_text(&recording, &level) {
                formats::read_recording(text.as_bytes(), "fuzz", &level).unwrap();
            }
        }
        Err(error) => assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n')),
    }
});
