//! Finds a map by what a door calls it: by its stem, whatever the letter case and underscores.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::load::Loaded;

/// An index of a game's maps by name.
pub(super) struct Catalog {
    /// The parts' names and files.
    maps: Vec<(String, PathBuf)>,
    by_key: HashMap<String, Vec<usize>>,
    /// The lookup keys of the maps that exist but were not read.
    others: HashSet<String>,
    pub(super) has_unread: bool,
}

fn last_part(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name).trim()
}

fn stem(name: &str) -> &str {
    last_part(name).rsplit_once('.').map_or(last_part(name), |(stem, _)| stem)
}

/// A name as it is looked up: without its folder or underscores, in lower case.
fn key(name: &str) -> String {
    last_part(name).to_lowercase().replace('_', "")
}

/// Whether a text names a map, with or without a folder and an ending.
pub(super) fn is_name_of(text: &str, map: &str) -> bool {
    [key(text), key(stem(text))].contains(&key(map))
}

impl Catalog {
    pub(super) fn of(Loaded { parts, unread, others, .. }: &Loaded) -> Self {
        let mut by_key = HashMap::<_, Vec<_>>::new();
        for (index, part) in parts.iter().enumerate() {
            by_key.entry(key(&part.name)).or_default().push(index);
        }
        let others = others.iter().map(|path| key(stem(&path.to_string_lossy())));
        Self {
            maps: parts.iter().map(|part| (part.name.clone(), part.path.clone())).collect(),
            by_key,
            has_unread: !unread.is_empty(),
            others: others.chain(unread.iter().map(|map| key(&map.name))).collect(),
        }
    }

    /// The index of the part that a door in part `here` means by `name`. Of several with the same
    /// stem, it is the one whose path is most like `name`, and then the one in the nearest folder.
    pub(super) fn find(&self, name: &str, here: usize) -> Option<usize> {
        let found = self.by_key.get(&key(name)).or_else(|| self.by_key.get(&key(stem(name))))?;
        found.iter().rev().copied().max_by_key(|&index| {
            let (own, path) = &self.maps[index];
            let folders = Path::new(name).iter().rev().zip(path.iter().rev()).skip(1);
            let shared = self.maps[here].1.iter().zip(path);
            (
                last_part(own) == stem(name),
                folders.take_while(|(a, b)| a == b).count(),
                shared.take_while(|(a, b)| a == b).count(),
            )
        })
    }

    /// Whether there is a map of this name that has not been read.
    pub(super) fn has_other(&self, name: &str) -> bool {
        self.others.contains(&key(name)) || self.others.contains(&key(stem(name)))
    }
}
