//! Any bytes as a Godot or GameMaker project. A zero byte parts its files: the level, and then `1`,
//! `2` and so on, whatever their folders and endings.

#![no_main]

use std::io;
use std::path::Path;

use bungalow::formats::{self, Files, ReadOptions};

struct Numbered(Vec<Vec<u8>>);

impl Files for Numbered {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = || self.0.get(path.file_stem()?.to_str()?.parse::<usize>().ok()?);
        file().cloned().ok_or(io::ErrorKind::NotFound.into())
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files: Vec<_> = bytes.split(|&byte| byte == 0).map(<[u8]>::to_vec).collect();
    let level = files[0].clone();
    if let Err(error) = formats::read(level, &ReadOptions::default().files(Numbered(files))) {
        assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'));
    }
});
