//! What a MAP argument names: a file, a game's folder, standard input or a bundled map.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use bungalow::formats::{self, Bundled, Opened, ReadError, ReadOptions};
use bungalow::level::{Level, printable};

use super::flags::ReadFlags;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    File(PathBuf),
    Stdin,
    Bundled(&'static Bundled),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum OpenError {
    #[error("error: there is no file or bundled map named `{0}`; the bundled maps are {names}", names = bundled_names())]
    Missing(String),
    #[error("error: can't read {0}: {1}")]
    Unreadable(String, io::Error),
    #[error(transparent)]
    Invalid(#[from] ReadError),
}

fn bundled_names() -> String {
    Bundled::maps_and_games().map(|map| map.name).collect::<Vec<_>>().join(", ")
}

impl Origin {
    /// Resolves a MAP argument. A file wins over a bundled map of the same name, but a folder does
    /// not.
    pub(crate) fn named(name: &Path) -> Self {
        let is_file = name.exists() && !name.is_dir();
        match name.to_str().and_then(Bundled::named) {
            _ if name == "-" => Self::Stdin,
            Some(map) if !is_file => Self::Bundled(map),
            _ => Self::at(name),
        }
    }

    /// The origin for a path. For a folder that has a settings file, it is that file.
    pub(crate) fn at(path: &Path) -> Self {
        let settings = path.join(formats::SETTINGS_FILE);
        Self::File(if settings.is_file() { settings } else { path.to_owned() })
    }

    /// The map to open when none is named.
    pub(crate) fn usual() -> Self {
        let path = Path::new("maps/bungalow.map");
        if path.is_file() { Self::File(path.to_owned()) } else { Self::Bundled(&Bundled::ALL[0]) }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// The file's content. For a folder it is empty, since the reader finds a game's files by the
    /// path.
    pub(crate) fn bytes(&self) -> Result<Vec<u8>, OpenError> {
        let bytes = match self {
            Self::File(path) if path.is_dir() => fs::read_dir(path).and_then(|mut entries| {
                let bytes = entries.next().map(|_| Vec::new());
                bytes.ok_or_else(|| io::Error::other("the folder is empty"))
            }),
            Self::File(path) => fs::File::open(path).and_then(formats::read_bytes),
            Self::Stdin => formats::read_bytes(io::stdin().lock()),
            Self::Bundled(map) => Ok(map.text.into()),
        };
        bytes.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => OpenError::Missing(self.to_string()),
            _ => OpenError::Unreadable(self.to_string(), error),
        })
    }

    /// Reads a file that is not a map, or standard input for `-`. `what` names the kind of file,
    /// for the error if it is missing.
    pub(crate) fn other_file(path: &Path, what: &str) -> Result<(Self, Vec<u8>), OpenError> {
        let origin = if path == "-" { Self::Stdin } else { Self::File(path.to_owned()) };
        let missing = || io::Error::other(format!("there is no such {what}"));
        match origin.bytes() {
            Err(OpenError::Missing(name)) => Err(OpenError::Unreadable(name, missing())),
            bytes => Ok((origin, bytes?)),
        }
    }

    pub(crate) fn read(&self, bytes: Vec<u8>, options: &ReadOptions) -> Result<Opened, ReadError> {
        let path = self.path().map_or_else(|| self.to_string().into(), Path::to_owned);
        self.read_as(bytes, &options.clone().path(path))
    }

    /// Parses `bytes` as if they were the file at the path in `options`. Files that they refer to
    /// come from the bundle for a bundled origin, and otherwise from the disk.
    pub(crate) fn read_as(
        &self,
        bytes: Vec<u8>,
        options: &ReadOptions,
    ) -> Result<Opened, ReadError> {
        let options = match self {
            Self::Bundled(game) => options.clone().files(**game),
            _ => options.clone().files(formats::Disk),
        };
        formats::read(bytes, &options)
    }

    pub(crate) fn open(&self, options: &ReadOptions) -> Result<Opened, OpenError> {
        Ok(self.read(self.bytes()?, options)?)
    }
}

/// Patches `level` into a map's original text, keeping its comments. `None` if the result could not
/// be opened without flags.
pub(crate) fn patched(bytes: &[u8], flags: &ReadFlags, level: &Level) -> Option<Vec<u8>> {
    // Read the text without the flags for movement rules. The level then differs from it in those
    // rules, so they are written into the file.
    let options =
        ReadFlags { cells: None, diagonals: None, diagonal_cost: None, pay: None, ..flags.clone() }
            .options();
    formats::read(bytes.to_vec(), &options).ok()?.source.self_contained(level).ok()
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => f.write_str(&printable(&path.to_string_lossy())),
            Self::Stdin => f.write_str("standard input"),
            Self::Bundled(map) => f.write_str(map.name),
        }
    }
}
