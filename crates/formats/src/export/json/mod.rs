//! A level and its lookups as JSON, for a game in any engine. `docs/export.md` has the fields.

mod by_map;
mod object;

use std::borrow::Cow;

use bungalow_core::analysis::Beat;
use bungalow_core::grid::{Cell, Diagonals, Kind, Point, Portal, Side, Tile};
use bungalow_core::level::{
    AgentSpec, Edit, Field, Fields, Legend, Map, Plan, PortalSpec, Value, Wave, WaypointSpec,
};
use bungalow_core::navigator::{Lookups, Navigator, Stop, StopRoute, TooMany};
use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use self::by_map::{Exit, MapLevel};
use self::object::{ByCell, Document, Each, Object, Pairs, object};
use crate::WriteError;
use crate::export::options::NO_BEATS;
use crate::export::svg::half_cell;
use crate::export::{Export, Exported};

const NO_TURN_COST: &str =
    "left out the turn cost: the tables do not know which way an agent faces";
const NO_ROUTES: &str = "left out `routes`: they are more than 100,000. `next` leads to the same \
                         rooms, and `bungalow table --json` lists them";

const BY_MAP: &str = "the game is large, so `next` leads only to the places and exits of a waypoint's own map, \
                      and takes every key as held. `exits` lead on from there, and `routes` is left out";
/// The limit on a game's number of maps times its cells. Above it, the tables are made for each map
/// separately.
const MAX_FOR_WHOLE_TABLES: usize = 4_000_000;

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
        let is_large = game.is_some_and(|it| it.maps.len() * size.area() > MAX_FOR_WHOLE_TABLES);
        let mut navigator = Cow::Borrowed(self.navigator);
        if game.is_some() && !is_large {
            let edit = Edit::settings(navigator.level(), by_map::add_places);
            _ = navigator.to_mut().apply(edit)?;
        }
        let whole =
            if is_large { Err(TooMany::LookupEntries) } else { navigator.lookups(self.agent) };
        let mut levels = Vec::new();
        let chunks = match (whole, game) {
            (Ok(lookups), _) => vec![Chunk { navigator: &navigator, map: None, lookups }],
            (Err(too_many), None) => return Err(too_many.into()),
            (Err(_), Some(game)) => {
                levels = by_map::cut(self, game)?;
                levels.iter().map(Chunk::of_map).collect::<Result<_, _>>()?
            }
        };
        let mut writer =
            Writer { export: self, chunks: &chunks, file: Document::default(), notes: Vec::new() };
        if self.agent.is_some_and(|agent| agent.turn_cost > 0.0) {
            writer.notes.push(NO_TURN_COST.to_owned());
        }
        writer.level();
        writer.graph();
        writer.agents();
        writer.routes();
        writer.settings();
        writer.lookups();
        writer.exits(&levels);
        Ok(Exported { text: writer.file.into_text(), notes: writer.notes })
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

    /// For each room: its name, and the name of the next stop on the way there from `stop`.
    fn next_from(&self, stop: usize) -> impl Iterator<Item = (&String, Option<&String>)> {
        let Lookups { stops, next, .. } = &self.lookups;
        let names = next.iter().map(move |column| column[stop].map(|to| &stops[to].name));
        self.navigator.rooms().iter().map(|room| &room.name).zip(names)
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
    fn level(&mut self) {
        let export = self.export;
        let chunks = self.chunks;
        let file = &mut self.file;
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
        file.add("format", "bungalow");
        file.add("version", 1);
        file.add("name", &navigator.level().settings().name);
        file.add("width", size.width());
        file.add("height", size.height());
        file.add("cell_size", export.cell_size.map(Value::Number));
        let geometry = navigator.grid().geometry();
        let is_hex = geometry.cells().is_hex();
        file.add("cells", geometry.cells());
        file.add("diagonals", if is_hex { Diagonals::None } else { geometry.diagonals() });
        file.add("diagonal_cost", Value::Number(geometry.diagonal_cost()));
        file.add("pay", geometry.pay());
        let has_centres = is_hex && export.cell_size.is_some();
        file.add("centres", has_centres.then_some(ByCell(size, |cell| export.position(cell))));
        file.add("grid", Each(|| (0..size.height()).map(|y| row(y).collect::<String>())));
        file.add("costs", ByCell(size, cost));
        file.add("room_at", ByCell(size, room));
        file.add("doors", Each(|| doors().map(door)));
    }

    fn graph(&mut self) {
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
                // Stops that hold keys share their cells with plain stops. They come first, so that
                // a reader who indexes by position is left with the plain ones.
                let (plain, twins): (Vec<&Stop>, Vec<_>) =
                    chunk.lookups.stops.iter().partition(|it| it.keys.is_empty());
                let stops = twins.into_iter().chain(plain);
                stops.map(|it| (&it.name, export.position(chunk.in_level(it.cell))))
            })
        };
        self.file.add("rooms", Each(rooms));
        self.file.add("waypoints", Pairs(waypoints));
        self.file.add("links", Each(|| chunks.iter().flat_map(|chunk| &chunk.lookups.links)));
    }

    fn agents(&mut self) {
        let export = self.export;
        let beats = Beat::of_all(self.export.navigator);
        self.notes.extend(beats.is_none().then(|| NO_BEATS.to_owned()));
        let agent = |(number, agent): (usize, _)| {
            export.agent_object(agent, beats.as_ref().map(|beats| beats[number].cells()))
        };
        let agents = &export.navigator.level().settings().agents;
        self.file.add("agents", Each(|| agents.iter().enumerate().map(agent)));
    }

    fn routes(&mut self) {
        let [Chunk { navigator, map: None, lookups: Lookups { stops, routes, .. } }] = self.chunks
        else {
            return self.notes.push(BY_MAP.to_owned());
        };
        let rooms = navigator.rooms();
        let Some(routes) = routes else {
            return self.notes.push(NO_ROUTES.to_owned());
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
        self.file.add("routes", Each(|| routes.iter().map(route)));
    }

    fn settings(&mut self) {
        let (export, file) = (self.export, &mut self.file);
        let (level, grid) = (export.navigator.level(), export.navigator.grid());
        let settings = level.settings();
        let pixels = |point: Point| [point.x, point.y].map(Value::Number);
        let portals = || grid.portals().iter().zip(&settings.portals);
        let pausing = || settings.waypoints.iter().filter(|it| it.pause > 0.0);
        let swaying = || settings.waypoints.iter().filter(|it| it.sways());
        file.add("as", export.agent.map(|agent| &agent.name));
        let placement = export.source.and_then(|source| source.placement);
        file.add("origin", placement.map(|it| pixels(it.origin)));
        file.add("tile_size", placement.map(|it| pixels(it.tile_size)));
        let maps = level.whole_game().map_or(&[][..], |it| &it.maps);
        let map = |it: &Map| object! { "name": it.name, "title": it.title, "origin": it.origin, "width": it.width, "height": it.height };
        file.add("maps", Each(|| maps.iter().map(map)));
        file.add("portals", Each(|| portals().map(|(&it, spec)| export.portal_object(it, spec))));
        file.add("pauses", Pairs(|| pausing().map(|it| (&it.name, Value::Number(it.pause)))));
        file.add("sway", Pairs(|| swaying().map(|it| (&it.name, sway_object(it)))));

        let glyphs: Vec<_> = level.plan().census().into_iter().map(|it| it.0).collect();
        file.add("tiles", Each(|| glyphs.iter().map(|&it| tile_object(&settings.legend, it))));
        let numbers: FxHashMap<_, _> = glyphs.iter().copied().zip(0_usize..).collect();
        file.add("tile_at", ByCell(grid.size(), |cell| numbers.get(&level.plan().glyph(cell))));
    }

    fn lookups(&mut self) {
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
            chunks.iter().flat_map(|chunk| {
                let used = chunk.lookups.stops.iter().enumerate().filter(|(_, stop)| stop.is_used);
                used.map(move |(index, stop)| (&stop.name, Pairs(move || chunk.next_from(index))))
            })
        };
        self.file.add("step", ByCell(navigator.grid().size(), step));
        self.file.add("waypoint_at", Pairs(ends));
        self.file.add("next", Pairs(rows));
    }

    fn exits(&mut self, levels: &[MapLevel<'_>]) {
        let exits =
            || levels.iter().flat_map(|level| level.exits.iter().map(move |it| (level.map, it)));
        let exit = |(map, (room, exit)): (&Map, &(String, Exit))| {
            object! { "map": map.name, "room": room, "to": exit.to, "cost": Value::Number(exit.cost) }
        };
        self.file.add("exits", Each(|| exits().map(exit)));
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

impl Export<'_> {
    /// A cell, or the pixels of its centre.
    fn position(&self, cell: Cell) -> Json {
        let Some(pixels) = self.cell_size else { return json!(cell) };
        let geometry = self.navigator.grid().geometry();
        let centre = (geometry.centre(cell) + half_cell(geometry)) * pixels;
        json!([centre.x, centre.y].map(Value::Number))
    }

    fn agent_object(&self, agent: &AgentSpec, beat: Option<&[Cell]>) -> Object<'static> {
        let navigator = self.navigator;
        let position = |cell| self.position(cell);
        let at = |place| navigator.locate(place).map_or(Json::Null, position);
        let first_room =
            || navigator.rooms().first().map_or(Json::Null, |room| position(room.cell));
        let value = |field: &Field<AgentSpec>| match field.key() {
            "at" => Some(agent.at.clone().map_or_else(first_room, at)),
            "goal" => Some(agent.goal.clone().map_or(Json::Null, at)),
            "via" => Some(agent.via.iter().cloned().map(at).collect()),
            "patrol" => Some(agent.patrol.iter().cloned().map(at).collect()),
            _ => field.get(agent).map(|value| json!(value)),
        };
        let fields = AgentSpec::FIELDS.iter().filter_map(|it| Some((it.key(), value(it)?)));
        let beat = beat.map(|cells| ("beat", cells.iter().copied().map(position).collect()));
        Object(fields.chain(beat).collect())
    }

    fn portal_object(&self, portal: Portal, spec: &PortalSpec) -> Object<'static> {
        object! {
            "from": self.position(portal.ends().0),
            "to": self.position(portal.ends().1),
            "cost": Value::Number(portal.cost()),
            "one_way": portal.is_one_way(),
            "name": spec.name,
        }
    }
}

fn tile_object(legend: &Legend, glyph: char) -> Object<'static> {
    let tile = legend.tile(glyph).unwrap_or(Tile::VOID);
    object! {
        "glyph": if glyph == Plan::BLANK { ' ' } else { glyph },
        "name": legend.name(glyph),
        "kind": tile.kind().name(),
        "cost": tile.is_walkable().then(|| Value::Number(tile.cost())),
        "no_entry": tile.no_entry().map(Side::name).collect::<Vec<_>>(),
        "opaque": tile.is_opaque(),
        "needs": legend.key_names(tile.needs()).collect::<Vec<_>>(),
        "gives": legend.key_names(tile.gives()).collect::<Vec<_>>(),
    }
}

fn sway_object(waypoint: &WaypointSpec) -> Object<'static> {
    let wave = |wave: Wave| {
        let [magnitude, period, phase] =
            [wave.magnitude, wave.period, wave.phase].map(Value::Number);
        object! { "magnitude": magnitude, "period": period, "phase": phase }
    };
    object! { "x": waypoint.sway_x.map(wave), "y": waypoint.sway_y.map(wave) }
}
