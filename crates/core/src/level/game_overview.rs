//! What there is in each map of a game, as plain data in the map's own coordinates.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{Game, Level, Map};
use crate::grid::Cell;

/// A map of a game, which serde writes as `bungalow show --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MapOverview<'a> {
    /// Its name.
    pub name: &'a str,
    /// What its maker calls it, where the name is only a number.
    pub title: Option<&'a str>,
    /// Its file.
    pub file: &'a str,
    /// Its width in cells.
    pub width: i32,
    /// Its height in cells.
    pub height: i32,
    /// The cell of each place that is named in it.
    pub places: BTreeMap<&'a str, Cell>,
    /// Its warps, but for the ways out that lead nowhere known.
    pub warps: Vec<WarpRow<'a>>,
    /// The maps that it is joined to at an edge.
    pub joins: BTreeSet<&'a str>,
}

/// A warp of a [`MapOverview`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WarpRow<'a> {
    /// What the game calls it.
    pub name: &'a str,
    /// Its first cell.
    pub at: Cell,
    /// The map that it leads to, unless it is broken.
    pub to_map: Option<&'a str>,
    /// Its landing in that map.
    pub to: Option<Cell>,
}

impl Game {
    /// Each of its maps, in the order of their names, given the level that it is the game of.
    pub fn overview<'a>(&'a self, level: &'a Level) -> Vec<MapOverview<'a>> {
        let empty = |map: &'a Map| MapOverview {
            name: &map.name,
            title: map.title.as_deref(),
            file: &map.file,
            width: map.width,
            height: map.height,
            places: BTreeMap::new(),
            warps: Vec::new(),
            joins: BTreeSet::new(),
        };
        let mut rows: Vec<_> = self.maps.iter().map(empty).collect();
        let map_at = |cell| &self.maps[self.map_at(cell)];
        for place in &level.settings().waypoints {
            rows[self.map_at(place.at)].places.insert(&place.name, map_at(place.at).own(place.at));
        }
        for warp in self.warps.iter().filter(|warp| warp.is_counted()) {
            let (to_map, to) =
                warp.exit().map(|it| (map_at(it).name.as_str(), map_at(it).own(it))).unzip();
            let at = self.maps[warp.map].own(warp.area.first);
            rows[warp.map].warps.push(WarpRow { name: &warp.name, at, to_map, to });
        }
        for edge in &self.edges {
            rows[self.map_at(edge.from)].joins.insert(&map_at(edge.to).name);
            rows[self.map_at(edge.to)].joins.insert(&map_at(edge.from).name);
        }
        rows.sort_unstable_by_key(|row| row.name);
        rows
    }
}
