//! The fields of the file, in their order.

use std::borrow::Cow;

use bungalow_core::analysis::Beat;
use bungalow_core::grid::{Cell, Diagonals, Kind, Point};
use bungalow_core::level::{Edit, Map, Value};
use bungalow_core::navigator::{Lookups, Navigator, Stop, StopRoute, TooMany};
use rustc_hash::FxHashMap;

use super::by_map::{self, Exit, MapLevel};
use super::fields;
use super::object::{ByCell, Document, Each, Object, Pairs, object};
use crate::WriteError;
use crate::export::options::NO_BEATS;
use crate::export::{Export, Exported};

const NO_TURN_COST: &str =
    "left out the turn cost: the tables do not know which way an agent faces";
const NO_ROUTES: &str = "left out `routes`: they are more than 100,000. `next` leads to the same \
                         rooms, and `bungalow table --json` lists them";

const BY_MAP: &str = "the game is large, so `next` leads only to the places and exits of a waypoint's own map, \
                      and takes every key as held. `exits` lead on from there, and `routes` is left out";
/// The most maps times cells of a game whose tables lead from every map to every other.
const MOST_FOR_WHOLE_TABLES: usize = 4_000_000;

/// The level as JSON. Positions are cells, or with a `cell_size` the pixels of their centres.
/// [`Export`] has more options, and says what it leaves out.
///
/// # Errors
/// If the tables would be too large or take too long to make, or the cell size is not a usable number.
pub fn to_json(navigator: &Navigator, cell_size: Option<f64>) -> Result<String, WriteError> {
    Ok(Export { cell_size, ..Export::new(navigator) }.json()?.text)
}

impl Export<'_> {
    /// The level as JSON, with tables that take an agent from any cell to any room.
    ///
    /// # Errors
    /// If the tables would be too large or take too long to make, or the cell size is not a usable number.
    pub fn json(&self) -> Result<Exported, WriteError> {
        let size = self.navigator.grid().size();
        let longest = f64::from(size.width().max(size.height()) + 1);
        if self.cell_size.is_some_and(|pixels| !(longest * pixels).is_finite()) {
            return Err(WriteError::CellSize);
        }
        let game = self.navigator.level().whole_game();
        let is_large = game.is_some_and(|it| it.maps.len() * size.area() > MOST_FOR_WHOLE_TABLES);
        let mut navigator = Cow::Borrowed(self.navigator);
        if game.is_some() && !is_large {
            let edit = Edit::settings(navigator.level(), by_map::add_places);
            _ = navigator.to_mut().apply(edit)?;
        }
        let lookups =
            if is_large { Err(TooMany::LookupEntries) } else { navigator.lookups(self.agent) };
        let whole = lookups.map(|lookups| Chunk { navigator: &navigator, map: None, lookups });
        let levels =
            game.filter(|_| whole.is_err()).map(|game| by_map::cut(self, game)).transpose()?;
        let chunks = match &levels {
            Some(levels) => levels.iter().map(Chunk::of_map).collect::<Result<_, _>>()?,
            None => vec![whole?],
        };
        let turns = self.agent.is_some_and(|it| it.turn_cost > 0.0);
        let notes = turns.then(|| NO_TURN_COST.to_owned());
        let (file, notes) = (Document::default(), notes.into_iter().collect());
        let mut writer = Writer { export: self, chunks: &chunks, file, notes };
        writer.level()?;
        writer.graph()?;
        writer.agents()?;
        writer.routes()?;
        writer.settings()?;
        writer.lookups()?;
        writer.exits(levels.as_deref().unwrap_or_default())?;
        Ok(Exported { text: writer.file.into_text()?, notes: writer.notes })
    }
}

/// The lookups of the whole level, or of one map of a large game in that map's own cells.
struct Chunk<'a> {
    navigator: &'a Navigator,
    map: Option<&'a Map>,
    lookups: Lookups<'a>,
}

impl<'a> Chunk<'a> {
    fn of_map(MapLevel { map, navigator, .. }: &'a MapLevel<'_>) -> Result<Self, TooMany> {
        let mut lookups = navigator.quick_lookups(navigator.level().settings().agents.first())?;
        // Each map numbers the stops that it adds from 1.
        for stop in &mut lookups.stops[navigator.waypoints().len()..] {
            stop.name = format!("{}:{}", map.name, stop.name);
        }
        Ok(Self { navigator, map: Some(map), lookups })
    }

    fn in_level(&self, own: Cell) -> Cell {
        self.map.map_or(own, |map| map.in_level(own))
    }

    /// The index of the chunk that a cell of the level is on, and its cell there.
    fn at(chunks: &[Self], level: &Navigator, cell: Cell) -> Option<(usize, Cell)> {
        let Some(game) = level.level().game().filter(|_| chunks[0].map.is_some()) else {
            return Some((0, cell));
        };
        let index = game.map_at(cell);
        game.maps[index].area().contains(cell).then(|| (index, game.maps[index].own(cell)))
    }
}

struct Writer<'a> {
    export: &'a Export<'a>,
    chunks: &'a [Chunk<'a>],
    file: Document,
    notes: Vec<String>,
}

impl Writer<'_> {
    fn level(&mut self) -> Result<(), WriteError> {
        let (export, chunks, file) = (self.export, self.chunks, &mut self.file);
        let (navigator, size) = (export.navigator, export.navigator.grid().size());
        let tile = |cell| navigator.grid().tile(cell);
        let row = |y| (0..size.width()).map(move |x| glyph(tile(Cell::new(x, y)).kind()));
        let cost = |cell| {
            let (chunk, own) = Chunk::at(chunks, navigator, cell)?;
            let grid = &chunks[chunk].lookups.grid;
            grid.is_walkable(own).then(|| Value::Number(grid.tile(own).cost()))
        };
        let counts = chunks.iter().map(|chunk| chunk.lookups.rooms.len());
        let first_rooms: Vec<_> =
            counts.scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count))).collect();
        let room = |cell| {
            let (chunk, own) = Chunk::at(chunks, navigator, cell)?;
            Some(first_rooms[chunk] + chunks[chunk].navigator.room_at(own)?)
        };
        let doors = || size.cells().filter(|&cell| tile(cell).kind() == Kind::Door);
        let door = |at| object! { "at": export.position(at), "locked": tile(at).is_locked() };
        file.add("format", "bungalow")?;
        file.add("version", 1)?;
        file.add("name", &navigator.level().settings().name)?;
        file.add("width", size.width())?;
        file.add("height", size.height())?;
        file.add("cell_size", export.cell_size.map(Value::Number))?;
        let board = navigator.grid().geometry();
        let is_hex = board.cells().is_hex();
        file.add("cells", board.cells())?;
        file.add("diagonals", if is_hex { Diagonals::None } else { board.diagonals() })?;
        file.add("diagonal_cost", Value::Number(board.diagonal_cost()))?;
        file.add("pay", board.pay())?;
        let has_centres = is_hex && export.cell_size.is_some();
        file.add("centres", has_centres.then_some(ByCell(size, |cell| export.position(cell))))?;
        file.add("grid", Each(|| (0..size.height()).map(|y| row(y).collect::<String>())))?;
        file.add("costs", ByCell(size, cost))?;
        file.add("room_at", ByCell(size, room))?;
        file.add("doors", Each(|| doors().map(door)))
    }

    fn graph(&mut self) -> Result<(), WriteError> {
        let (export, chunks) = (self.export, self.chunks);
        let rooms = || {
            chunks.iter().flat_map(|Chunk { navigator, lookups, .. }| {
                navigator.rooms().iter().zip(&lookups.rooms).map(|(room, &stop)| {
                    object! { "name": room.name, "waypoint": lookups.stops[stop].name }
                })
            })
        };
        let waypoints = || {
            chunks.iter().flat_map(|chunk| {
                // Twins come first, so that whoever indexes these by position is left with the plain ones.
                let (plain, twins): (Vec<&Stop>, Vec<_>) =
                    chunk.lookups.stops.iter().partition(|it| it.keys.is_empty());
                let stops = twins.into_iter().chain(plain);
                stops.map(|it| (&it.name, export.position(chunk.in_level(it.cell))))
            })
        };
        self.file.add("rooms", Each(rooms))?;
        self.file.add("waypoints", Pairs(waypoints))?;
        self.file.add("links", Each(|| chunks.iter().flat_map(|chunk| &chunk.lookups.links)))
    }

    fn agents(&mut self) -> Result<(), WriteError> {
        let (export, beats) = (self.export, Beat::of_all(self.export.navigator));
        self.notes.extend(beats.is_none().then(|| NO_BEATS.to_owned()));
        let agent = |(number, agent): (usize, _)| {
            export.agent_object(agent, beats.as_ref().map(|beats| beats[number].cells()))
        };
        let agents = &export.navigator.level().settings().agents;
        self.file.add("agents", Each(|| agents.iter().enumerate().map(agent)))
    }

    fn routes(&mut self) -> Result<(), WriteError> {
        let [Chunk { navigator, map: None, lookups: Lookups { stops, routes, .. } }] = self.chunks
        else {
            self.notes.push(BY_MAP.to_owned());
            return Ok(());
        };
        let rooms = navigator.rooms();
        let Some(routes) = routes else {
            self.notes.push(NO_ROUTES.to_owned());
            return Ok(());
        };
        let names = |way: &[usize]| way.iter().map(|&it| &stops[it].name).collect::<Vec<_>>();
        let route = |StopRoute { rooms: (from, to), way, .. }: &StopRoute| {
            object! {
                "from": rooms[*from].name,
                "to": rooms[*to].name,
                "waypoints": way.as_ref().map(|(stops, _)| names(stops)),
                "cost": way.as_ref().map(|(_, cost)| cost),
            }
        };
        self.file.add("routes", Each(|| routes.iter().map(route)))
    }

    fn settings(&mut self) -> Result<(), WriteError> {
        let (export, file) = (self.export, &mut self.file);
        let (level, grid) = (export.navigator.level(), export.navigator.grid());
        let settings = level.settings();
        let pixels = |point: Point| [point.x, point.y].map(Value::Number);
        let portals = || grid.portals().iter().zip(&settings.portals);
        let pausing = || settings.waypoints.iter().filter(|it| it.pause > 0.0);
        let swaying = || settings.waypoints.iter().filter(|it| it.sways());
        file.add("as", export.agent.map(|agent| &agent.name))?;
        let placement = export.source.and_then(|source| source.placement);
        file.add("origin", placement.map(|it| pixels(it.origin)))?;
        file.add("tile_size", placement.map(|it| pixels(it.tile_size)))?;
        let maps = level.whole_game().map_or(&[][..], |it| &it.maps);
        let map = |it: &Map| object! { "name": it.name, "title": it.title, "origin": it.origin, "width": it.width, "height": it.height };
        file.add("maps", Each(|| maps.iter().map(map)))?;
        file.add("portals", Each(|| portals().map(|(&it, spec)| export.portal_object(it, spec))))?;
        file.add("pauses", Pairs(|| pausing().map(|it| (&it.name, Value::Number(it.pause)))))?;
        file.add("sway", Pairs(|| swaying().map(|it| (&it.name, fields::sway(it)))))?;

        let glyphs: Vec<_> = level.plan().census().into_iter().map(|it| it.0).collect();
        file.add("tiles", Each(|| glyphs.iter().map(|&it| fields::tile(&settings.legend, it))))?;
        let numbers: FxHashMap<_, _> = glyphs.iter().copied().zip(0_usize..).collect();
        file.add("tile_at", ByCell(grid.size(), |cell| numbers.get(&level.plan().glyph(cell))))
    }

    fn lookups(&mut self) -> Result<(), WriteError> {
        let (navigator, chunks) = (self.export.navigator, self.chunks);
        let step = |cell| {
            let (chunk, own) = Chunk::at(chunks, navigator, cell)?;
            let Lookups { grid, step, .. } = &chunks[chunk].lookups;
            Some(chunks[chunk].in_level(step[grid.size().at(own)]?))
        };
        let ends = || {
            chunks.iter().flat_map(|chunk| {
                let ends = chunk.lookups.step_ends.iter().map(|&stop| &chunk.lookups.stops[stop]);
                ends.map(|stop| (chunk.in_level(stop.cell).to_string(), &stop.name))
            })
        };
        let rows = || {
            chunks.iter().flat_map(
                |Chunk { navigator, lookups: Lookups { stops, next, .. }, .. }| {
                    let row = move |stop: usize| {
                        let names =
                            next.iter().map(move |column| column[stop].map(|to| &stops[to].name));
                        Pairs(move || {
                            navigator.rooms().iter().map(|room| &room.name).zip(names.clone())
                        })
                    };
                    let used = stops.iter().enumerate().filter(|(_, stop)| stop.is_used);
                    used.map(move |(stop, it)| (&it.name, row(stop)))
                },
            )
        };
        self.file.add("step", ByCell(navigator.grid().size(), step))?;
        self.file.add("waypoint_at", Pairs(ends))?;
        self.file.add("next", Pairs(rows))
    }

    fn exits(&mut self, levels: &[MapLevel<'_>]) -> Result<(), WriteError> {
        let exits =
            || levels.iter().flat_map(|level| level.exits.iter().map(move |it| (level.map, it)));
        let exit = |(map, (room, exit)): (&Map, &(String, Exit))| {
            object! { "map": map.name, "room": room, "to": exit.to, "cost": Value::Number(exit.cost) }
        };
        self.file.add("exits", Each(|| exits().map(exit)))
    }
}

const fn glyph(kind: Kind) -> char {
    match kind {
        Kind::Floor => '.',
        Kind::Door => '+',
        Kind::Window => '=',
        Kind::Furniture => '&',
        Kind::Wall => '#',
        Kind::Void => ' ',
    }
}
