//! Cuts a large game into a level for each map, since tables from everywhere to everywhere would grow with its square.
//!
//! The rooms of such a level are its map's places, and the cells from which it is left.

use std::collections::{HashMap, HashSet};

use bungalow_core::grid::{Cell, Grid, Keys};
use bungalow_core::level::{
    AgentSpec, Game, Level, Map, Plan, PortalSpec, RoomSpec, Settings, WaypointSpec,
};
use bungalow_core::navigator::Navigator;

use crate::{Export, WriteError};

/// Along a wide door or a joined edge, one cell in this many is kept as an exit.
const EXIT_SPACING: i32 = 8;

/// One map as a level of its own, in its own cells. Its only agent has the size and costs that the
/// export is for.
pub(super) struct MapLevel<'a> {
    pub(super) map: &'a Map,
    pub(super) navigator: Navigator,
    /// The ways to other maps, each with the room that it is taken from.
    pub(super) exits: Vec<(String, Exit)>,
}

/// One way through a portal, in the whole level's cells.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    from: Cell,
    pub(super) to: Cell,
    pub(super) cost: f64,
}

/// A level for each map, in the order of the maps. Every key counts as held, since a key may lie in
/// another map than its door.
pub(super) fn cut<'a>(
    export: &Export<'_>,
    game: &'a Game,
) -> Result<Vec<MapLevel<'a>>, WriteError> {
    let (navigator, level) = (export.navigator, export.navigator.level());
    let whole = level.settings();
    let keys = || whole.legend.key_names(Keys::ALL);
    let options = export.agent.map(|agent| navigator.options_of(&agent.name)).transpose();
    let finder =
        options.and_then(|it| navigator.pathfinder_for(&it.unwrap_or_default().keys(keys())));
    let finder = finder.map_err(|_| WriteError::RoundTripFailed)?;
    let all_keys = keys().map(str::to_owned).collect();
    let mut agent = AgentSpec { name: "agent".into(), keys: all_keys, ..AgentSpec::default() };

    if let Some(own) = export.agent {
        (agent.size, agent.costs) = (own.size, own.costs.clone());
    }

    let blank = Settings {
        geometry: whole.geometry,
        legend: whole.legend.clone(),
        agents: vec![agent],
        find: false,
        ..Settings::default()
    };
    let mut all = vec![(blank, Vec::new()); game.maps.len()];
    let own = |cell| game.maps[game.map_at(cell)].own(cell);
    for &door in &whole.locked {
        all[game.map_at(door)].0.locked.insert(own(door));
    }
    for room in &whole.rooms {
        if let Some(waypoint) = whole.waypoint(&room.waypoint) {
            all[game.map_at(waypoint.at)].0.rooms.push(room.clone());
        }
    }
    for place in &whole.waypoints {
        let own = WaypointSpec { at: own(place.at), ..place.clone() };
        all[game.map_at(place.at)].0.waypoints.push(own);
    }
    for &portal in navigator.grid().portals() {
        let (from, to) = portal.ends();
        let cost = portal.cost();
        if game.map_at(from) == game.map_at(to) {
            let spec = PortalSpec { from: own(from).into(), to: own(to).into(), ..portal.into() };
            all[game.map_at(from)].0.portals.push(spec);
            continue;
        }
        for (from, to) in [(from, to), (to, from)] {
            if finder.grid().portal_cost(from, to).is_some()
                && (from == portal.ends().0 || !portal.is_one_way())
            {
                all[game.map_at(from)].1.push(Exit { from, to, cost });
            }
        }
    }
    let level_of = |(map, (mut settings, exits)): (&'a Map, (Settings, Vec<Exit>))| {
        let exits = add_rooms(&mut settings, map, thinned(&exits, finder.grid()));
        let plan = Plan::from_fn(map.area().size(), |cell| level.plan().glyph(map.in_level(cell)));
        Ok(MapLevel { map, navigator: Navigator::new(Level::new(plan, settings)?)?, exits })
    };
    game.maps.iter().zip(all).map(level_of).collect()
}

/// Drops each exit whose left or upper neighbour is an exit to the same or an adjoining cell,
/// except one in every [`EXIT_SPACING`].
fn thinned(exits: &[Exit], grid: &Grid) -> Vec<Exit> {
    let mut landings = HashMap::<_, Vec<_>>::new();
    for exit in exits {
        landings.entry(exit.from).or_default().push(exit.to);
    }
    let are_joined = |a: Cell, b: Cell| {
        a == b || a.steps_to(b) == 1 && grid.can_step(a, b) && grid.can_step(b, a)
    };
    let is_needed = |&&Exit { from, to, .. }: &&Exit| {
        let serves = |before| {
            are_joined(from, before)
                && landings.get(&before).into_iter().flatten().any(|&other| are_joined(to, other))
        };
        (from.x + from.y) % EXIT_SPACING == 0
            || !(serves(from.offset(-1, 0)) || serves(from.offset(0, -1)))
    };
    exits.iter().filter(is_needed).copied().collect()
}

/// Makes a room of each place on the floor, so that the tables lead to it by its name.
pub(super) fn add_places(Settings { waypoints, rooms, .. }: &mut Settings) {
    let mut taken: HashSet<_> = rooms.iter().map(|room| room.name.to_lowercase()).collect();
    let places = waypoints.iter().filter(|it| !it.in_wall && taken.insert(it.name.to_lowercase()));
    rooms.extend(places.map(|place| RoomSpec::new(&place.name, &place.name)));
}

/// Makes a room of each place on the floor and of each exit's cell. Returns each exit with its
/// room's name.
fn add_rooms(settings: &mut Settings, map: &Map, exits: Vec<Exit>) -> Vec<(String, Exit)> {
    let written = settings.rooms.len();
    add_places(settings);
    let Settings { waypoints, rooms, .. } = settings;
    let names = rooms.iter().map(|it| &it.name).chain(waypoints.iter().map(|it| &it.name));
    let taken: HashSet<_> = names.map(|name| name.to_lowercase()).collect();
    let added: HashSet<_> = rooms[written..].iter().map(|room| &room.name).collect();
    let places = waypoints.iter().rev().filter(|it| added.contains(&it.name));
    let mut at: HashMap<_, _> = places.map(|it| (it.at, it.name.clone())).collect();
    let names = (1..).map(|number| format!("{}:exit {number}", map.name));
    let mut names = names.filter(|name| !taken.contains(&name.to_lowercase()));
    let with_room = |exit: Exit| {
        let room = at.entry(map.own(exit.from)).or_insert_with_key(|&cell| {
            let name = names.next().unwrap_or_default();
            waypoints.push(WaypointSpec::new(name.clone(), cell));
            rooms.push(RoomSpec::new(&name, &name));
            name
        });
        (room.clone(), exit)
    };
    exits.into_iter().map(with_room).collect()
}
