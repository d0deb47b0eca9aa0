//! The fields of the file, in their order.

use bungalow_core::analysis::Beat;
use bungalow_core::grid::{Cell, Grid, Kind, Point};
use bungalow_core::level::{Map, Value};
use bungalow_core::navigator::{Lookups, Navigator, StopRoute};
use bungalow_core::waypoints::Room;
use rustc_hash::FxHashMap;

use super::fields;
use super::object::{ByCell, Document, Each, Object, Pairs, object};
use crate::WriteError;
use crate::export::options::NO_BEATS;
use crate::export::{Export, Exported};

const NO_TURN_COST: &str =
    "left out the turn cost: the tables do not know which way an agent faces";
const NO_ROUTES: &str = "left out `routes`: they are more than 100,000. `next` leads to the same \
                         rooms, and `bungalow table --json` lists them";

/// The level as JSON. Positions are cells, or with a `cell_size` the pixels of their centres.
/// [`Export`] has more options, and says what it leaves out.
///
/// # Errors
/// As for [`Export::json`].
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
        let longest = f64::from(size.width().max(size.height()));
        if self.cell_size.is_some_and(|pixels| !(longest * pixels).is_finite()) {
            return Err(WriteError::CellSize);
        }
        let (lookups, turns) =
            (self.navigator.lookups(self.agent)?, self.agent.is_some_and(|it| it.turn_cost > 0.0));
        let notes = turns.then(|| NO_TURN_COST.to_owned());
        let (file, notes) = (Document::default(), notes.into_iter().collect());
        let mut writer = Writer { export: self, lookups: &lookups, file, notes };
        writer.level(&lookups.grid)?;
        writer.graph()?;
        writer.agents()?;
        writer.routes()?;
        writer.settings()?;
        writer.lookups()?;
        Ok(Exported { text: writer.file.into_text()?, notes: writer.notes })
    }
}

struct Writer<'a> {
    export: &'a Export<'a>,
    lookups: &'a Lookups<'a>,
    file: Document,
    notes: Vec<String>,
}

impl Writer<'_> {
    /// `own` is the grid as the agent meets it.
    fn level(&mut self, own: &Grid) -> Result<(), WriteError> {
        let (export, file) = (self.export, &mut self.file);
        let (navigator, size) = (export.navigator, own.size());
        let tile = |cell| navigator.grid().tile(cell);
        let row = |y| (0..size.width()).map(move |x| glyph(tile(Cell::new(x, y)).kind()));
        let cost = |cell| own.is_walkable(cell).then(|| Value::Number(own.tile(cell).cost()));
        let doors = || size.cells().filter(|&cell| tile(cell).kind() == Kind::Door);
        let door = |at| object! { "at": export.position(at), "locked": tile(at).is_locked() };
        file.add("format", "bungalow")?;
        file.add("version", 1)?;
        file.add("name", &navigator.level().settings().name)?;
        file.add("width", size.width())?;
        file.add("height", size.height())?;
        file.add("cell_size", export.cell_size.map(Value::Number))?;
        file.add("diagonals", own.diagonals().name())?;
        file.add("grid", Each(|| (0..size.height()).map(|y| row(y).collect::<String>())))?;
        file.add("costs", ByCell(size, cost))?;
        file.add("room_at", ByCell(size, |cell| navigator.room_at(cell)))?;
        file.add("doors", Each(|| doors().map(door)))
    }

    fn graph(&mut self) -> Result<(), WriteError> {
        let (export, Lookups { stops, rooms, links, .. }) = (self.export, self.lookups);
        let room = |(room, &stop): (&Room, &usize)| {
            object! { "name": room.name, "waypoint": stops[stop].name }
        };
        // Twins come first, so that whoever indexes these by position is left with the plain ones.
        let (plain, twins): (Vec<_>, Vec<_>) = stops.iter().partition(|it| it.keys.is_empty());
        let waypoints =
            || twins.iter().chain(&plain).map(|it| (&it.name, export.position(it.cell)));
        self.file.add("rooms", Each(|| export.navigator.rooms().iter().zip(rooms).map(room)))?;
        self.file.add("waypoints", Pairs(waypoints))?;
        self.file.add("links", links)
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
        let (rooms, Lookups { stops, routes, .. }) = (self.export.navigator.rooms(), self.lookups);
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
        file.add("origin", export.placement.map(|it| pixels(it.origin)))?;
        file.add("tile_size", export.placement.map(|it| pixels(it.tile_size)))?;
        let maps = level.whole_game().map_or(&[][..], |it| &it.maps);
        let map = |it: &Map| object! { "name": it.name, "origin": it.origin, "width": it.width, "height": it.height };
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
        let Lookups { stops, step, step_ends, next, .. } = self.lookups;
        let (rooms, size) = (self.export.navigator.rooms(), self.export.navigator.grid().size());
        let end = |&stop: &usize| (stops[stop].cell.to_string(), &stops[stop].name);
        let row = |stop: usize| {
            let names = next.iter().map(move |column| column[stop].map(|to| &stops[to].name));
            Pairs(move || rooms.iter().map(|room| &room.name).zip(names.clone()))
        };
        let used = || stops.iter().enumerate().filter(|(_, stop)| stop.is_used);
        self.file.add("step", Each(|| step.chunks(size.width() as usize)))?;
        self.file.add("waypoint_at", Pairs(|| step_ends.iter().map(end)))?;
        self.file.add("next", Pairs(|| used().map(|(stop, it)| (&it.name, row(stop)))))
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
