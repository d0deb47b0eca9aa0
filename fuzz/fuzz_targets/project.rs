//! Any bytes as a game's folder, in any format. A zero byte parts its files, and each begins with a
//! line that is its path. The first file is also opened by itself. What opens must be checked.

#![no_main]

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use bungalow::analysis;
use bungalow::formats::{self, Files, ReadOptions};

#[derive(Clone)]
struct Folder(Vec<(PathBuf, Vec<u8>)>);

impl Files for Folder {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = self.0.iter().find(|file| file.0 == path);
        file.map(|file| file.1.clone()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let all = self.0.iter().flat_map(|file| file.0.ancestors());
        let inside: BTreeSet<_> = all.filter(|path| path.parent() == Some(folder)).collect();
        inside.into_iter().map(Path::to_owned).collect()
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let root = Path::new("/game");
    let file = |bytes: &[u8]| {
        let (path, content) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')?);
        Some((root.join(str::from_utf8(path).ok()?), content[1..].to_vec()))
    };
    let folder = Folder(bytes.split(|&byte| byte == 0).filter_map(file).collect());
    for (path, bytes) in folder.0.first().cloned().into_iter().chain([(root.into(), Vec::new())]) {
        match formats::read(bytes, &ReadOptions::default().path(path).files(folder.clone())) {
            Err(error) => {
                assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'));
            }
            Ok(opened) if opened.navigator.grid().size().area() <= 4096 => {
                analysis::check(&opened.navigator);
            }
            Ok(_) => {}
        }
    }
});
