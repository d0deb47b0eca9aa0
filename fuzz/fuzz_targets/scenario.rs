//! Any bytes as a scenario. What is read must lie inside the map.

#![no_main]

use bungalow::{formats, grid::Size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let size = Size::new(49, 49).unwrap();
    match formats::read_scenario(bytes, "fuzz", size) {
        Ok(queries) => {
            assert!(queries.iter().all(|q| size.contains(q.from) && size.contains(q.to)))
        }
        Err(error) => assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n')),
    }
});
