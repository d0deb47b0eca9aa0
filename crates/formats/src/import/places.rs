//! What the objects that are not walls become: waypoints, portals, locks and agents.

use std::collections::{BTreeSet, HashMap, HashSet};

use bungalow_core::grid::{Area, Cell, Keys, Kind, Point};
use bungalow_core::level::{
    self, AgentSpec, Fields, Mode, Place, PortalSpec, Settings, WaypointSpec, printable,
};

use super::draft::Draft;
use super::names;
use super::part::{CLASS, LAYER, MapObject, NAME};
use super::raster::Raster;
use super::scene::{Object, Value};
use crate::Result;

/// How far, in cells, an object must reach into a cell to cover it: just over a quarter.
const MIN_OVERLAP: f64 = 0.26;

/// An object, with the name of its layer and its place on the grid.
pub(super) struct Entity<'a> {
    object: &'a Object,
    /// The object's name, or else its class. [`Entities`] makes it unique.
    name: String,
    layer: &'a str,
    /// Whether it is marked as wall. It can still be a warp.
    is_wall: bool,
    /// The cell that the object stands on, or if that is a wall, the nearest floor that it covers.
    cell: Cell,
    is_on_floor: bool,
    /// The cells that it covers, which may be outside the map.
    area: Area,
}

impl<'a> Entity<'a> {
    /// Places an object on the grid. `draft` must already have all its walls.
    pub(super) fn new(
        object: &'a Object,
        layer: &'a str,
        is_wall: bool,
        draft: &Draft,
        raster: &Raster,
    ) -> Self {
        /// How many cells from the object's position to look for floor.
        const REACH: i32 = 8;
        let at = raster.to_cells.apply(object.at);
        let [low, high] = object.shape.transformed(raster.to_cells).bounds().unwrap_or([at; 2]);
        let rim = Point::new(
            MIN_OVERLAP.min((high.x - low.x) / 2.0),
            MIN_OVERLAP.min((high.y - low.y) / 2.0),
        );
        let own = raster.cell_at(at);
        let area = Area::between(raster.cell_at(low + rim), raster.cell_at(high - rim));
        let floor_under = || {
            let near = area.within(Area::from(own).grown(REACH)).cells();
            let floor = near.filter(|&cell| draft.is_walkable(cell));
            floor.min_by_key(|cell| (cell.x - own.x).pow(2) + (cell.y - own.y).pow(2))
        };
        let cell = if draft.is_walkable(own) { own } else { floor_under().unwrap_or(own) };
        let mut labels = [&object.name].into_iter().chain(&object.classes);
        let label = labels.find(|label| !label.trim().is_empty());
        let name = place_name(label.map_or("object", String::as_str));
        Self { object, name, layer, is_wall, cell, is_on_floor: draft.is_walkable(cell), area }
    }

    fn labels(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        [&self.object.name].into_iter().chain(&self.object.classes).map(String::as_str)
    }

    /// The object as it is kept for the rules of a whole game.
    pub(super) fn to_map_object(&self, raster: &Raster) -> MapObject {
        let Self { object, layer, is_wall, cell, area, .. } = *self;
        let classes = object.classes.iter().map(|class| (CLASS, class.as_str()));
        let labels = [(NAME, object.name.as_str()), (LAYER, layer)].into_iter().chain(classes);
        let mut fields: Vec<_> = labels.map(|it| (it.0.to_owned(), it.1.to_owned())).collect();
        let mut references = Vec::new();
        for (name, value) in &object.properties {
            for item in value.items() {
                let text = match item {
                    Value::Point(at) => raster.cell_at_pixel(*at).to_string(),
                    Value::Object(id) => {
                        references.extend((!names::says_lock(name)).then(|| id.clone()));
                        id.clone()
                    }
                    _ => item.text().to_owned(),
                };
                fields.push((name.clone(), text));
            }
        }
        MapObject { id: object.id.clone(), fields, references, cell, area, is_wall }
    }
}

/// The objects that are inside the level and are not walls, indexed by id and by name.
struct Entities<'a, 'r> {
    all: Vec<Entity<'a>>,
    by_id: HashMap<&'a str, usize>,
    by_name: HashMap<&'a str, usize>,
    raster: &'r Raster,
}

/// Adds the waypoints, portals, agents and locks that the objects stand for.
pub(super) fn add(
    draft: &mut Draft,
    objects: Vec<Entity<'_>>,
    raster: &Raster,
    is_only_map: bool,
) -> Result<()> {
    let entities = Entities::of(draft, objects, raster);
    let places = entities.all.iter().filter(|entity| entity.object.is_place);
    let waypoints = places.clone().take(Settings::MAX_WAYPOINTS).map(|entity| WaypointSpec {
        in_wall: !entity.is_on_floor,
        ..WaypointSpec::new(entity.name.clone(), entity.cell)
    });
    draft.settings.waypoints = waypoints.collect();
    let too_many = places.skip(Settings::MAX_WAYPOINTS).map(|entity| entity.name.as_str());
    draft.note("left out the places past the limit of 20,000", too_many);
    entities.add_portals(draft, is_only_map);
    entities.add_agents(draft);
    entities.add_locks(draft)
}

/// Turns a label into a waypoint's name. A label that would parse as a cell, such as `3,4`, gets
/// `_` for its comma.
pub(super) fn place_name(label: &str) -> String {
    let name = printable(label.trim());
    if Place::from(name.as_str()).name().is_none() { name.replace(',', "_") } else { name }
}

/// Appends a number to the second and later uses of a name, skipping any number that would clash
/// with another name.
pub(super) fn make_names_unique(names: Vec<&mut String>) {
    let written: HashSet<_> = names.iter().map(|name| String::clone(name)).collect();
    let (mut last_numbers, mut made) = (HashMap::new(), HashSet::new());
    for name in names {
        let number = last_numbers.entry(name.clone()).and_modify(|it| *it += 1).or_insert(1);
        let gap = if name.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
        while *number > 1 {
            let numbered = format!("{name}{gap}{number}");
            if !written.contains(&numbered) && made.insert(numbered.clone()) {
                *name = numbered;
                break;
            }
            *number += 1;
        }
    }
}

impl<'a, 'r> Entities<'a, 'r> {
    fn of(draft: &mut Draft, mut all: Vec<Entity<'a>>, raster: &'r Raster) -> Self {
        all.retain(|entity| !entity.is_wall);
        let outside = all.iter().filter(|it| it.object.is_place && !raster.size.contains(it.cell));
        draft
            .note("left out the places outside the map", outside.map(|it| it.object.name.as_str()));
        all.retain(|entity| raster.size.contains(entity.cell));
        // When names clash, the first keeps its name: places come before other objects, and points
        // before areas.
        all.sort_by_key(|entity| {
            (!entity.object.is_place, !entity.object.shape.points().is_empty())
        });
        make_names_unique(all.iter_mut().map(|entity| &mut entity.name).collect());
        let (mut by_id, mut by_name) = (HashMap::new(), HashMap::new());
        for (index, Entity { object, .. }) in all.iter().enumerate() {
            by_id.entry(object.id.as_str()).or_insert(index);
            by_name.entry(object.name.trim()).or_insert(index);
        }
        Self { all, by_id, by_name, raster }
    }

    /// The object that a value refers to, or names.
    fn named_by(&self, value: &Value) -> Option<usize> {
        match value {
            Value::Object(id) => self.by_id.get(id.as_str()).copied(),
            _ => self.by_name.get(value.text()).copied().filter(|_| !value.text().is_empty()),
        }
    }

    fn cell_named_by(&self, value: &Value) -> Option<Cell> {
        match *value {
            Value::Point(at) => {
                Some(self.raster.cell_at_pixel(at)).filter(|&cell| self.raster.size.contains(cell))
            }
            _ => self.named_by(value).map(|index| self.all[index].cell),
        }
    }

    /// Makes a portal from each object that is named like one to the object or point that it refers
    /// to. The portal is one-way unless the other end refers back. A plain number or name is not
    /// followed, since it could be that of another level.
    fn add_portals(&self, draft: &mut Draft, is_only_map: bool) {
        let (mut ways, mut taken, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        for entity in &self.all {
            for (name, value) in &entity.object.properties {
                let is_reference = |it: &&Value| matches!(it, Value::Object(_) | Value::Point(_));
                let mut labels = entity.labels().chain([entity.layer, name]);
                if !(value.items().iter().any(|it| is_reference(&it))
                    && names::says_destination(name)
                    && labels.any(names::says_portal))
                {
                    continue;
                }
                for target in value.items().iter().filter(is_reference) {
                    match self.cell_named_by(target) {
                        Some(to)
                            if to != entity.cell && entity.is_on_floor && draft.is_walkable(to) =>
                        {
                            ways.push((entity.cell, to));
                            taken.push(entity.name.as_str());
                        }
                        _ => left_out.push(entity.name.as_str()),
                    }
                }
            }
        }
        let all = ways.iter().collect::<HashSet<_>>();
        let mut made = HashSet::new();
        for &(from, to) in ways.iter().filter(|&&(a, b)| made.insert((a.min(b), a.max(b)))) {
            let one_way = !all.contains(&(to, from));
            draft.settings.portals.push(PortalSpec { one_way, ..PortalSpec::new(from, to) });
        }
        draft.note("took as portals, one-way unless the other end refers back", taken);
        if is_only_map {
            draft.note("left out the portals that lead to no other floor of this level", left_out);
        }
    }

    /// Locks each door object that has a lock property. If the property names keys, the door needs
    /// those keys.
    fn add_locks(&self, draft: &mut Draft) -> Result<()> {
        let doors = self.all.iter().filter(|entity| entity.labels().any(names::says_door));
        let (mut keys, mut locked) = (HashSet::new(), Vec::new());
        for door in doors {
            let locks = door.object.properties.iter().filter(|(name, _)| names::says_lock(name));
            let (switches, needs): (Vec<_>, Vec<_>) = (locks.flat_map(|lock| lock.1.items()))
                .filter(|value| !value.text().is_empty())
                .partition(|value| matches!(value.text(), "true" | "false"));
            let needs = needs.into_iter().filter(|key| names::is_yes(key));
            let needs: Vec<_> = needs.map(|key| printable(key.text())).collect();
            // A switch such as `locked = false` overrules a key.
            let is_switched_on = switches.iter().any(|it| names::is_yes(it));
            if !(is_switched_on || switches.is_empty() && !needs.is_empty()) {
                continue;
            }
            let mut cells =
                self.raster.under_shape(&door.object.shape.transformed(self.raster.to_cells))?;
            cells.push(door.cell);
            cells.retain(|&cell| draft.is_walkable(cell));
            let new = needs.iter().filter(|&key| !keys.contains(key)).count();
            let needs = if keys.len() + new > Keys::MAX_COUNT { Vec::new() } else { needs };
            if needs.is_empty() {
                draft.settings.locked.extend(&cells);
            }
            draft.change(cells, &|it| {
                it.tile = it.tile.with_kind(Kind::Door);
                it.needs.clone_from(&needs);
            })?;
            keys.extend(needs);
            locked.push(door.name.as_str());
        }
        draft.note("took as locked doors", locked);
        Ok(())
    }

    /// Makes an agent of each object that has a setting which only agents have, and of each object
    /// that one of those hunts.
    fn add_agents(&self, draft: &mut Draft) {
        const TELLING: [&str; 5] = ["goal", "hunts", "mode", "patrol", "sight"];
        let (mut agents, mut quarries, mut left_out) = (Vec::new(), BTreeSet::new(), Vec::new());
        let is_telling = |key: &String| TELLING.iter().any(|it| it.eq_ignore_ascii_case(key));
        for (index, entity) in self.all.iter().enumerate() {
            if !entity.is_on_floor || !entity.object.properties.keys().any(is_telling) {
                continue;
            }
            let mut agent = AgentSpec::new(entity.name.clone(), entity.cell);
            let mut is_agent = false;
            let mut unfit = Vec::new();
            for (name, value) in &entity.object.properties {
                let key = name.to_lowercase();
                let is_setting = AgentSpec::FIELDS.iter().any(|field| field.key() == key);
                if !is_setting || key == "name" || key == "at" || value.items().is_empty() {
                    continue;
                }
                let mut changed = agent.clone();
                let setting = self.setting(&key, value, index);
                if setting.is_some_and(|it| changed.set(&key, &it).is_ok()) && is_sound(&changed) {
                    agent = changed;
                    is_agent |= is_telling(&key);
                    quarries.extend(self.named_by(value).filter(|_| key == "hunts"));
                } else {
                    unfit.push(name.as_str());
                }
            }
            if !agent.patrol.is_empty() && agent.mode == Mode::default() {
                agent.mode = Mode::Patrol;
            }
            // A patrol of one place goes there and back from the start.
            if agent.patrol.len() == 1 {
                agent.patrol.push(entity.cell.into());
            }
            left_out.extend(unfit.into_iter().filter(|&name| is_agent || name != "mode"));
            agents.extend(is_agent.then_some((index, agent)));
        }
        for (index, _) in &agents {
            quarries.remove(index);
        }
        let quarries = quarries.into_iter().map(|index| &self.all[index]);
        let quarries = quarries.map(|entity| AgentSpec::new(entity.name.clone(), entity.cell));
        let agents: Vec<_> = quarries.chain(agents.into_iter().map(|it| it.1)).collect();
        draft.note("took as agents", agents.iter().map(|agent| agent.name.as_str()));
        draft.note("left out the settings that no agent can have", left_out);
        draft.settings.agents = agents;
    }

    /// Converts a property of the object at index `own` to the value that a map file would give for
    /// that setting.
    fn setting(&self, key: &str, value: &Value, own: usize) -> Option<level::Value> {
        let place = |value: &Value| self.cell_named_by(value).map(level::Value::from);
        let list = |item: &dyn Fn(&Value) -> Option<level::Value>| {
            let parts = value.text().split(',').map(|part| Value::Text(part.to_owned()));
            let items =
                if value.text().is_empty() { value.items().to_vec() } else { parts.collect() };
            items.iter().map(item).collect::<Option<_>>().map(level::Value::List)
        };
        match key {
            "goal" => place(value),
            "patrol" | "via" => list(&place),
            "keys" => list(&|key| Some(key.text().into())),
            "hunts" => {
                let quarry =
                    self.named_by(value).filter(|&it| it != own && self.all[it].is_on_floor);
                Some(self.all[quarry?].name.as_str().into())
            }
            // A game's own size is in pixels, and its costs are not by glyph.
            "size" | "costs" => None,
            _ => Some(crate::parse_value(value.text())),
        }
    }
}

/// Whether an agent's settings fit together, so that they don't keep the level from opening.
fn is_sound(agent: &AgentSpec) -> bool {
    let is_plain = agent.via.is_empty() && agent.keys.is_empty() && agent.turn_cost == 0.0;
    (agent.mode != Mode::Crowd || is_plain) && agent.swing.amount <= agent.speed
}
