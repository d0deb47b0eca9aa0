//! The fields of the file, in their order.

use rustc_hash::FxHashMap;

use super::fields;
use super::guide::{Guide, MOST_CELLS};
use super::object::{ByCell, Document, Each, Object, Pairs, object};
use crate::WriteError;
use crate::export::beat::{self, beats};
use crate::export::{Export, Exported};
use bungalow_core::grid::{Cell, Keys, Kind, Point};
use bungalow_core::level::Value;
use bungalow_core::navigator::{Entry, Navigator, Profile};
use bungalow_core::waypoints::{Link, Room};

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
    /// If it has more than a million links or table rows, or the cell size is not a usable number.
    pub fn json(&self) -> Result<Exported, WriteError> {
        let size = self.navigator.grid().size();
        let longest = f64::from(size.width().max(size.height()));
        if self.cell_size.is_some_and(|pixels| !(longest * pixels).is_finite()) {
            return Err(WriteError::CellSize);
        }
        let (links, _) = (self.navigator.all_links()?, self.navigator.table()?);
        let profile = self.agent.map_or(Profile::PLAIN, |(_, options)| options.profile);
        let finder = self.navigator.finder(profile);
        let guide = Guide::new(self.navigator, profile, finder.grid());
        let (file, mut notes) = (Document::default(), Vec::new());
        if self.agent.is_some_and(|(_, options)| options != options.turn_cost(0.0)) {
            notes.push(
                "left out the turn cost: the tables do not know which way an agent faces"
                    .to_owned(),
            );
        }
        let mut writer = Writer { export: self, profile, guide: &guide, file, notes };
        writer.level()?;
        writer.graph(&links)?;
        writer.agents()?;
        writer.routes()?;
        writer.settings()?;
        writer.lookups()?;
        Ok(Exported { text: writer.file.into_text()?, notes: writer.notes })
    }
}

struct Writer<'a> {
    export: &'a Export<'a>,
    profile: Profile,
    guide: &'a Guide<'a>,
    file: Document,
    notes: Vec<String>,
}

impl Writer<'_> {
    fn level(&mut self) -> Result<(), WriteError> {
        let (export, own, file) = (self.export, self.guide.stops.grid, &mut self.file);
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

    fn graph(&mut self, links: &[Link]) -> Result<(), WriteError> {
        let (export, Guide { stops, goals, .. }) = (self.export, self.guide);
        let room = |(room, &goal): (&Room, &usize)| {
            object! { "name": room.name, "waypoint": stops.all[goal].name }
        };
        // Twins come first, so that whoever indexes these by position is left with the plain ones.
        let (plain, twins): (Vec<_>, Vec<_>) = stops.all.iter().partition(|it| it.keys.is_empty());
        let waypoints =
            || twins.iter().chain(&plain).map(|it| (&it.name, export.position(it.cell)));
        let is_plain = self.profile == Profile::PLAIN;
        let link = |link: &Link| {
            let (from, to) = (&stops.all[link.from.index()], &stops.all[link.to.index()]);
            let (cost, is_blocked) = if is_plain {
                (link.cost, link.blocked_at.is_some())
            } else {
                (stops.grid.leg_cost(from.cell, to.cell), !stops.grid.can_walk(from.cell, to.cell))
            };
            object! {
                "from": from.name,
                "to": to.name,
                "weight": link.weight,
                "cost": cost,
                "blocked": is_blocked,
            }
        };
        self.file.add("rooms", Each(|| export.navigator.rooms().iter().zip(goals).map(room)))?;
        self.file.add("waypoints", Pairs(waypoints))?;
        self.file.add("links", Each(|| links.iter().map(link)))
    }

    fn agents(&mut self) -> Result<(), WriteError> {
        let (export, beats) = (self.export, beats(self.export.navigator));
        self.notes.extend(beats.is_none().then(|| beat::TOO_LONG.to_owned()));
        let agent = |(number, agent): (usize, _)| {
            export.agent_object(agent, beats.as_ref().map(|beats| beats[number].cells()))
        };
        let agents = &export.navigator.level().settings().agents;
        self.file.add("agents", Each(|| agents.iter().enumerate().map(agent)))
    }

    fn routes(&mut self) -> Result<(), WriteError> {
        let (navigator, guide, profile) = (self.export.navigator, self.guide, self.profile);
        let (rooms, stops) = (navigator.rooms(), &guide.stops);
        let with_keys = (profile != Profile::PLAIN).then(|| profile.with_keys(Keys::ALL));
        let with_keys = with_keys.map(|profile| navigator.finder(profile));
        let cells = |way: &[usize]| way.iter().map(|&it| stops.all[it].cell).collect::<Vec<_>>();
        // An agent goes by the level's table as far as it can walk that, and else by `next`.
        let own = |from: usize, to: usize| {
            let ids = navigator.sequence_for(rooms[from].waypoint, rooms[to].waypoint, profile);
            let listed = ids.map(|ids| ids.iter().map(|id| id.index()).collect::<Vec<_>>());
            let is_clear = |way: &Vec<usize>| {
                cells(way).array_windows().all(|&[from, to]| stops.grid.can_walk(from, to))
            };
            listed.filter(is_clear).or_else(|| guide.sequence(from, to))
        };
        let route = |(from, to): (usize, usize)| {
            let (way, cost): (Option<Vec<_>>, _) = if let Some(finder) = &with_keys {
                let way = own(from, to);
                let cost = way.as_ref().map(|way| finder.grid().path_cost(&cells(way)));
                (way, cost)
            } else {
                let Entry { waypoints, cost, .. } = navigator.entry(&rooms[from], &rooms[to]);
                (waypoints.map(|ids| ids.iter().map(|id| id.index()).collect()), cost)
            };
            let names =
                way.map(|way| way.iter().map(|&it| &stops.all[it].name).collect::<Vec<_>>());
            object! { "from": rooms[from].name, "to": rooms[to].name, "waypoints": names, "cost": cost }
        };
        let pairs = || (0..rooms.len()).flat_map(|from| (0..rooms.len()).map(move |to| (from, to)));
        self.file.add("routes", Each(|| pairs().filter(|(from, to)| from != to).map(route)))
    }

    fn settings(&mut self) -> Result<(), WriteError> {
        let (export, file) = (self.export, &mut self.file);
        let (level, grid) = (export.navigator.level(), export.navigator.grid());
        let settings = level.settings();
        let pixels = |point: Point| [point.x, point.y].map(Value::Number);
        let portals = || grid.portals().iter().zip(&settings.portals);
        let pausing = || settings.waypoints.iter().filter(|it| it.pause > 0.0);
        let swaying = || settings.waypoints.iter().filter(|it| it.sways());
        file.add("as", export.agent.map(|(name, _)| name))?;
        file.add("origin", export.placement.map(|it| pixels(it.origin)))?;
        file.add("tile_size", export.placement.map(|it| pixels(it.tile_size)))?;
        file.add("portals", Each(|| portals().map(|(&it, spec)| export.portal_object(it, spec))))?;
        file.add("pauses", Pairs(|| pausing().map(|it| (&it.name, Value::Number(it.pause)))))?;
        file.add("sway", Pairs(|| swaying().map(|it| (&it.name, fields::sway(it)))))?;

        let glyphs: Vec<_> = level.plan().census().into_iter().map(|it| it.0).collect();
        file.add("tiles", Each(|| glyphs.iter().map(|&it| fields::tile(&settings.legend, it))))?;
        if grid.size().area() > MOST_CELLS {
            return Ok(());
        }
        let numbers: FxHashMap<_, _> = glyphs.iter().copied().zip(0_usize..).collect();
        file.add("tile_at", ByCell(grid.size(), |cell| numbers.get(&level.plan().glyph(cell))))
    }

    fn lookups(&mut self) -> Result<(), WriteError> {
        let (rooms, Guide { stops, step, next, .. }) = (self.export.navigator.rooms(), self.guide);
        let Some(step) = step else {
            let note = "left out `tile_at`, `step`, `waypoint_at` and `next`: the level has more \
                        cells than their limit of 4,194,304";
            self.notes.push(note.to_owned());
            return Ok(());
        };
        let (size, all) = (stops.grid.size(), || stops.all.iter().enumerate());
        let ends =
            || all().filter(|(at, it)| stops.is_start(*at) && stops.on(it.cell) == Some(*at));
        self.file.add("step", ByCell(size, |cell| step[size.at(cell)]))?;
        self.file
            .add("waypoint_at", Pairs(|| ends().map(|(_, it)| (it.cell.to_string(), &it.name))))?;
        let columns = match next {
            Ok(columns) => columns,
            Err(limit) => {
                self.notes.push(format!("left out `next`: {}", limit.0));
                return Ok(());
            }
        };
        let row = |stop: usize| {
            let names = columns.iter().map(move |it| it.next[stop].map(|to| &stops.all[to].name));
            Pairs(move || rooms.iter().map(|room| &room.name).zip(names.clone()))
        };
        self.file.add("next", Pairs(|| all().map(|(stop, it)| (&it.name, row(stop)))))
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
