//! What is in the map on show: its doors and joined edges, with where they lead, and its named places.

use bungalow::grid::{Area, Cell, Side};
use bungalow::level::{Edge, Game, Landing, Level, Warp, printable};

/// The map on show. It is worked out afresh for each frame.
#[derive(Debug, Default)]
pub(crate) struct ShownMap {
    /// The map's index among the game's maps.
    pub(super) map: usize,
    pub(crate) exits: Vec<Exit>,
    /// The places that are named in it.
    pub(crate) places: Vec<NamedPlace>,
    /// What the keys 1 to 9 send an agent to, in any map.
    pub(crate) numbered: Vec<NamedPlace>,
}

/// A place that the game's maker has named.
#[derive(Debug)]
pub(crate) struct NamedPlace {
    /// The place's name, without its map's name in front.
    pub(crate) name: String,
    pub(crate) cell: Cell,
}

/// A door, or a cell at an edge that is joined to another map.
#[derive(Debug)]
pub(crate) struct Exit {
    pub(crate) name: String,
    pub(crate) area: Area,
    /// The side of its cell that is the edge, if it is no door.
    pub(crate) edge: Option<Side>,
    pub(crate) leads: Leads,
    /// The name of the map that it leads to, or is meant to.
    pub(crate) destination: String,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Leads {
    To(Cell),
    /// Only the running game knows where.
    Unknown,
    /// Nowhere, for this reason.
    Broken(String),
}

impl Exit {
    fn of_warp(warp: &Warp, game: &Game, level: &Level) -> Self {
        let name = |map: usize| game.maps.get(map).map_or("", |map| &map.name);
        let (destination, leads) = match &warp.landing {
            &Landing::At(cell) => {
                let is_blocked =
                    !level.tile(cell).with_lock(false).is_walkable() && !warp.is_landing_scripted;
                let fault = || Leads::Broken(format!("lands in a wall, at {}", level.spot(cell)));
                (name(game.map_at(cell)), if is_blocked { fault() } else { Leads::To(cell) })
            }
            Landing::Unknown => ("", Leads::Unknown),
            Landing::MissingMap(map) => {
                (map.as_str(), Leads::Broken(format!("there is no map {}", printable(map))))
            }
            Landing::MissingTarget(map, target) => {
                (name(*map), Leads::Broken(format!("{} has no {}", name(*map), printable(target))))
            }
            &Landing::Outside(map, own) => {
                (name(map), Leads::Broken(format!("lands outside {}, at {own}", name(map))))
            }
        };
        // A warp that lies outside its map is entered from the map's edge, so it is shown there.
        let map = game.maps[warp.map].area();
        let area = Area::between(map.clamp(warp.area.first), map.clamp(warp.area.last));
        let name = printable(if warp.name.trim().is_empty() { "door" } else { &warp.name });
        Self { name, area, edge: None, leads, destination: printable(destination) }
    }

    fn of_edge(Edge { from, side, to, .. }: Edge, game: &Game) -> Self {
        let (name, destination) = ("edge".to_owned(), game.maps[game.map_at(to)].name.clone());
        Self { name, area: from.into(), edge: Some(side), leads: Leads::To(to), destination }
    }

    /// How many steps `cell` is from the nearest cell of the exit, diagonals included.
    pub(crate) fn steps_from(&self, cell: Cell) -> i32 {
        self.area.clamp(cell).steps_to(cell) as i32
    }

    pub(crate) const fn landing(&self) -> Option<Cell> {
        if let Leads::To(cell) = self.leads { Some(cell) } else { None }
    }
}

pub(super) fn exits(level: &Level, game: &Game, map: usize) -> Vec<Exit> {
    let doors = game.warps.iter().filter(|warp| warp.map == map);
    let back = |it: &Edge| Edge { from: it.to, side: it.side.opposite(), to: it.from, ..*it };
    let edges = game.edges.iter().flat_map(|edge| [*edge, back(edge)]).filter(|edge| {
        game.maps[map].area().contains(edge.from)
            && [edge.from, edge.to].iter().all(|&cell| level.tile(cell).is_walkable())
    });
    let doors = doors.map(|warp| Exit::of_warp(warp, game, level));
    doors.chain(edges.map(|edge| Exit::of_edge(edge, game))).collect()
}
