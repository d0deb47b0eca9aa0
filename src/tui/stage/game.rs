//! A game of several maps, one at a time: which is on show, its ways out, and the places that have keys.

use bungalow::grid::{Cell, Side, Size};
use bungalow::level::{Edge, Game, Landing, Level, Map, Place, Warp, WaypointSpec, printable};
use rustc_hash::FxHashSet;

use super::{Focus, Stage};
use crate::tui::paint::Bounds;

/// How many places have a key.
const KEYS: usize = 9;

/// The map on show. It is worked out afresh for each frame.
#[derive(Debug, Default)]
pub(crate) struct Shown {
    /// Its index among the game's maps.
    pub(super) map: usize,
    pub(crate) exits: Vec<Exit>,
    /// The places that are named in it.
    pub(crate) places: Vec<NamedPlace>,
    /// What the keys 1 to 9 send an agent to, in any map.
    pub(crate) keyed: Vec<NamedPlace>,
}

/// A place that the game's maker has named.
#[derive(Debug)]
pub(crate) struct NamedPlace {
    /// Without its map's.
    pub(crate) name: String,
    pub(crate) cell: Cell,
}

/// A door, or a cell at an edge that is joined to another map.
#[derive(Debug)]
pub(crate) struct Exit {
    pub(crate) name: String,
    /// Its top left and bottom right cells.
    pub(crate) first: Cell,
    pub(crate) last: Cell,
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
        // One that lies outside its map is stepped onto from the rim, and is shown there.
        let [first, last] =
            [warp.first, warp.last].map(|it| bounds(&game.maps[warp.map]).clamp(it));
        let name = printable(if warp.name.trim().is_empty() { "door" } else { &warp.name });
        Self { name, first, last, edge: None, leads, destination: printable(destination) }
    }

    fn of_edge(Edge { from, side, to }: Edge, game: &Game) -> Self {
        let (name, destination) = ("edge".to_owned(), game.maps[game.map_at(to)].name.clone());
        Self { name, first: from, last: from, edge: Some(side), leads: Leads::To(to), destination }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let Self { first, last, .. } = *self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
    }

    /// How many steps a cell is from the nearest of its own, diagonals included.
    pub(crate) fn steps_from(&self, cell: Cell) -> i32 {
        let gap = |at: i32, low: i32, high: i32| (low - at).max(at - high).max(0);
        gap(cell.x, self.first.x, self.last.x).max(gap(cell.y, self.first.y, self.last.y))
    }

    pub(crate) const fn landing(&self) -> Option<Cell> {
        if let Leads::To(cell) = self.leads { Some(cell) } else { None }
    }
}

fn bounds(map: &Map) -> Bounds {
    let size = Size::new(map.width as usize, map.height as usize);
    Bounds { corner: map.origin, size: size.expect("a map lies within its level") }
}

/// An object's name without the number that it gets if others have that name too.
fn stem(name: &str) -> &str {
    name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '_')
}

fn exits(level: &Level, game: &Game, map: usize) -> Vec<Exit> {
    let doors = game.warps.iter().filter(|warp| warp.map == map);
    let back = |&Edge { from, side, to }: &Edge| Edge { from: to, side: side.opposite(), to: from };
    let edges = game.edges.iter().flat_map(|edge| [*edge, back(edge)]).filter(|edge| {
        game.maps[map].contains(edge.from)
            && [edge.from, edge.to].iter().all(|&cell| level.tile(cell).is_walkable())
    });
    let doors = doors.map(|warp| Exit::of_warp(warp, game, level));
    doors.chain(edges.map(|edge| Exit::of_edge(edge, game))).collect()
}

impl Stage {
    /// The level's game, if it has several maps.
    pub(crate) fn game(&self) -> Option<&Game> {
        self.level().game().filter(|game| game.has_several_maps())
    }

    /// The map on show, in a game of several.
    pub(crate) fn map(&self) -> Option<&Map> {
        self.game()?.maps.get(self.shown.map)
    }

    /// The cells of the map on show, or else of the whole level.
    pub(crate) fn bounds(&self) -> Bounds {
        self.map().map_or_else(|| self.level().size().into(), bounds)
    }

    /// Shows the map that the camera's focus is in, and works out what is in it.
    pub(crate) fn follow_focus(&mut self) {
        let Some(game) = self.level().settings().game.clone() else {
            self.shown = Shown::default();
            return;
        };
        let kept = self.shown.map.min(game.maps.len() - 1);
        let map = self.focus_point().map_or(kept, |point| game.map_at(point.cell()));
        let is_here = |cell: &Cell| game.maps[map].contains(*cell);
        (self.cursor, self.hover) = (self.cursor.filter(is_here), self.hover.filter(is_here));
        let exits = exits(self.level(), &game, map);
        let all = self.named_places();
        let places =
            all.iter().filter(|it| is_here(&it.at)).map(|it| self.named_place(it)).collect();
        self.shown = Shown { keyed: self.keyed_places(&all, map, &exits), places, map, exits };
    }

    /// A game's waypoints, one to a cell, less those that only stand for its doors.
    pub(crate) fn named_places(&self) -> Vec<&WaypointSpec> {
        let Some(game) = self.game() else { return Vec::new() };
        let doors: FxHashSet<_> = game.warps.iter().map(|it| (it.map, stem(&it.name))).collect();
        let is_door =
            |it: &WaypointSpec| doors.contains(&(game.map_at(it.at), stem(self.bare_name(it))));
        let (waypoints, mut taken) = (&self.level().settings().waypoints, FxHashSet::default());
        waypoints.iter().filter(|it| !is_door(it) && taken.insert(it.at)).collect()
    }

    /// The settings' rooms, if they list any. Otherwise the places of a small game, from its start
    /// on, or those of a large one's map and of the maps next to it.
    fn keyed_places(&self, all: &[&WaypointSpec], shown: usize, exits: &[Exit]) -> Vec<NamedPlace> {
        let (Some(game), settings) = (self.game(), self.level().settings()) else {
            return Vec::new();
        };
        if !settings.rooms.is_empty() {
            let rooms = settings.rooms.iter().take(KEYS).filter_map(|room| {
                let cell = settings.waypoint(&room.waypoint)?.at;
                Some(NamedPlace { name: room.name.clone(), cell })
            });
            return rooms.collect();
        }
        let places = || all.iter().filter(|it| !it.in_wall);
        let (first, next): (_, FxHashSet<_>) = if places().nth(KEYS).is_none() {
            (game.starts.first().map_or(0, |&it| game.map_at(it)), (0..game.maps.len()).collect())
        } else {
            (shown, exits.iter().filter_map(Exit::landing).map(|it| game.map_at(it)).collect())
        };
        let near = places().map(|it| (game.map_at(it.at), it));
        let mut near: Vec<_> =
            near.filter(|(map, _)| *map == first || next.contains(map)).collect();
        near.sort_by_key(|&(map, _)| (map != first, &game.maps[map].name));
        near.into_iter().take(KEYS).map(|(_, waypoint)| self.named_place(waypoint)).collect()
    }

    pub(crate) fn named_place(&self, waypoint: &WaypointSpec) -> NamedPlace {
        NamedPlace { name: self.bare_name(waypoint).to_owned(), cell: waypoint.at }
    }

    fn bare_name<'a>(&self, waypoint: &'a WaypointSpec) -> &'a str {
        let map = self.level().spot(waypoint.at).map;
        map.and_then(|map| waypoint.name.strip_prefix(map)?.strip_prefix(':'))
            .unwrap_or(&waypoint.name)
    }

    /// The door or the joined edge on a cell of the map on show.
    pub(crate) fn exit_at(&self, cell: Cell) -> Option<&Exit> {
        self.shown.exits.iter().find(|exit| exit.steps_from(cell) == 0)
    }

    /// Where an agent is to go for a cell that was pointed at: through a door, and not onto it.
    pub(crate) fn beyond(&self, cell: Cell) -> Cell {
        let door = self.exit_at(cell).filter(|exit| exit.edge.is_none());
        door.and_then(Exit::landing).unwrap_or(cell)
    }

    /// Shows a map of the game, with the cursor as near as can be to a cell.
    pub(crate) fn visit(&mut self, map: usize, cell: Cell) {
        self.shown.map = map;
        self.put_cursor(cell, Focus::Cursor);
    }

    /// Shows a cell, in whichever map it is.
    pub(crate) fn look_at(&mut self, cell: Cell) {
        self.visit(self.game().map_or(0, |game| game.map_at(cell)), cell);
    }

    /// Takes the cursor through the door that it is on.
    pub(crate) fn look_through(&mut self) {
        let Some(exit) = self.exit_at(self.pointed().unwrap_or_else(|| self.agent_cell())) else {
            return self.say("Put the cursor on a door to another map, to look through it.");
        };
        match &exit.leads {
            &Leads::To(landing) => self.look_at(landing),
            Leads::Unknown => self.say("Only the running game knows where that leads."),
            Leads::Broken(why) => self.warn(format!("That door is broken: {why}.")),
        }
    }

    /// The name of the author's waypoint on a cell.
    pub(crate) fn own_waypoint_at(&self, cell: Cell) -> Option<&str> {
        if self.game().is_none() {
            return self.navigator().waypoint_at(cell).filter(|it| !it.found).map(|it| &*it.name);
        }
        self.level().settings().waypoints.iter().find(|it| it.at == cell).map(|it| &*it.name)
    }

    /// The name of any waypoint on a cell. In a game, none is found just for that.
    pub(crate) fn waypoint_at(&self, cell: Cell) -> Option<&str> {
        match self.game() {
            Some(_) => self.own_waypoint_at(cell),
            None => self.navigator().waypoint_at(cell).map(|it| &*it.name),
        }
    }

    /// A cell as a place: by its waypoint's name, if it has one of the author's.
    pub(crate) fn place_at(&self, cell: Cell) -> Place {
        self.own_waypoint_at(cell).map_or(cell.into(), |name| Place::Named(name.to_owned()))
    }

    /// A cell in words, in its own map's coordinates.
    pub(crate) fn spot(&self, cell: Cell) -> String {
        self.level().spot(cell).to_string()
    }

    /// A place in words, with a cell in its own map's coordinates.
    pub(crate) fn words_for(&self, place: &Place) -> String {
        if let &Place::Cell(cell) = place { self.spot(cell) } else { place.to_string() }
    }
}
