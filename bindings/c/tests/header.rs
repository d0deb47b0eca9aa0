//! The header is kept in the tree, so that using it takes no tool, and must be what the source gives.

use std::{env, fs};

#[test]
fn the_header_is_up_to_date() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let header = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate();
    let mut text = Vec::new();
    header.unwrap().write(&mut text);
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write("include/bungalow.h", &text).unwrap();
    }
    assert!(fs::read("include/bungalow.h").unwrap() == text, "run this test with UPDATE_HEADER=1");
}
