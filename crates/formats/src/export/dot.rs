//! How a game's maps connect, as a graph for Graphviz.

use std::collections::BTreeSet;
use std::fmt::Write;

use bungalow_core::level::{Landing, printable};

use crate::WriteError;
use crate::export::{Export, Exported};

impl Export<'_> {
    /// A game's maps as a graph in the DOT language. A warp is an arrow, a joined edge a dashed line,
    /// and a broken warp red. A map with a start is bold.
    ///
    /// # Errors
    /// If the level is not a game's.
    pub fn dot(&self) -> Result<Exported, WriteError> {
        const BROKEN: &str = "color=red";
        let game = self.navigator.level().game().ok_or(WriteError::NoMaps)?;
        let name_at = |cell| game.maps[game.map_at(cell)].name.as_str();
        let mut nodes = BTreeSet::new();
        nodes.extend(game.maps.iter().map(|map| (map.name.as_str(), "")));
        nodes.extend(game.starts.iter().map(|&cell| (name_at(cell), "style=bold")));
        nodes.extend(game.unread.iter().map(|map| (map.name.as_str(), BROKEN)));
        let mut ways = BTreeSet::new();
        for warp in &game.warps {
            let (to, look) = match &warp.landing {
                Landing::Unknown => continue,
                &Landing::At(cell) => (name_at(cell), ""),
                Landing::MissingTarget(map, _) | Landing::Outside(map, _) => {
                    (game.maps[*map].name.as_str(), BROKEN)
                }
                Landing::MissingMap(name) => {
                    nodes.insert((name, "color=red, style=dashed"));
                    (name.as_str(), BROKEN)
                }
            };
            ways.insert((game.maps[warp.map].name.as_str(), to, look));
        }
        for edge in &game.edges {
            let (from, to) = (name_at(edge.from), name_at(edge.to));
            ways.insert((from.min(to), from.max(to), "dir=none, style=dashed"));
        }

        let mut text = "digraph game {\n    node [shape=box]\n".to_owned();
        for map in game.maps.iter().filter(|map| map.title.is_some()) {
            writeln!(text, "    {} [label={}]", id(&map.name), id(&map.label())).ok();
        }
        for (name, look) in nodes {
            writeln!(text, "    {}{}", id(name), attributes(look)).ok();
        }
        for &(from, to, look) in ways.iter().filter(|way| way.0 != way.1 || way.2 == BROKEN) {
            let is_two_way = look.is_empty() && ways.contains(&(to, from, ""));
            if !is_two_way || from < to {
                let look = attributes(if is_two_way { "dir=both" } else { look });
                writeln!(text, "    {} -> {}{look}", id(from), id(to)).ok();
            }
        }
        Ok(Exported { text: text + "}\n", notes: Vec::new() })
    }
}

fn id(name: &str) -> String {
    format!("\"{}\"", printable(name).replace('\\', "\\\\").replace('"', "\\\""))
}

fn attributes(look: &str) -> String {
    if look.is_empty() { String::new() } else { format!(" [{look}]") }
}
