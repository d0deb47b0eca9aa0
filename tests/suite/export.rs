//! The JSON export: a game that only looks things up gets wherever A* does, by clear legs.

#[path = "../../examples/from_json.rs"]
mod from_json;

use std::collections::HashSet;

use bungalow::formats::{self, Bundled, Export};
use bungalow::grid::{Cell, Grid, Size, Tile};
use bungalow::level::{Level, Mode};
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::search::DistanceField;
use bungalow::sim::Sim;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{NO_FINDING, case, navigator, seeded, walled};

pub(crate) fn parsed(export: Export<'_>) -> Value {
    let exported = export.json().unwrap();
    assert_eq!(exported.notes, [""; 0]);
    serde_json::from_str(&exported.text).unwrap()
}

pub(crate) fn cell(position: &Value) -> Cell {
    serde_json::from_value(position.clone()).unwrap()
}

/// What it costs to go by some cells, on each of which any key is taken. Every leg must be clear.
pub(crate) fn walk(grid: &Grid, cells: &[Cell]) -> f64 {
    let (mut grid, mut cost) = (std::borrow::Cow::Borrowed(grid), 0.0);
    for &[from, to] in cells.array_windows() {
        if !grid.keys().contains(grid.tile(from).gives()) {
            let keys = grid.keys() | grid.tile(from).gives();
            grid = std::borrow::Cow::Owned(grid.into_owned().with_keys(keys));
        }
        assert!(grid.can_walk(from, to), "{from} to {to} is not clear, in {cells:?}");
        cost += grid.leg_cost(from, to);
    }
    cost
}

/// The cost by lookups and that by A*, from every cell to every room that A* gets to.
pub(crate) fn trips(navigator: &Navigator, agent: Option<&str>) -> Vec<(f64, f64)> {
    let export = parsed(agent.into_iter().try_fold(Export::new(navigator), Export::agent).unwrap());
    let options = agent.map_or_else(RouteOptions::default, |it| navigator.options_of(it).unwrap());
    let (finder, mut trips) = (navigator.pathfinder_for(&options).unwrap(), Vec::new());
    let grid = finder.grid();
    let has_keys = grid.size().cells().any(|cell| !grid.tile(cell).gives().is_empty());
    for room in export["rooms"].as_array().unwrap() {
        let goal = cell(&export["waypoints"][room["waypoint"].as_str().unwrap()]);
        let name = room["name"].as_str().unwrap();
        // With no key to fetch, one field has A*'s cost from every cell.
        let field = DistanceField::new(grid, [goal]);
        for from in grid.size().cells().filter(|&from| grid.is_walkable(from)) {
            let by_keys = || navigator.route(from, goal, options.clone()).unwrap().cost();
            let best = if has_keys { Some(by_keys()) } else { field.distance(from) };
            let best = best.filter(|cost| cost.is_finite());
            let path = from_json::route(&export, from.x as usize, from.y as usize, name);
            assert_eq!(path.is_some(), best.is_some(), "from {from} to {name}");
            if let Some((path, best)) = path.zip(best) {
                let cells: Vec<_> = path.iter().map(cell).collect();
                assert_eq!(cells.last(), Some(&goal));
                trips.push((walk(grid, &cells), best));
            }
        }
    }
    for route in export["routes"].as_array().unwrap().iter().filter(|_| agent.is_some()) {
        let names = route["waypoints"].as_array().into_iter().flatten();
        let cells: Vec<_> =
            names.map(|it| cell(&export["waypoints"][it.as_str().unwrap()])).collect();
        walk(grid, &cells);
    }
    trips
}

#[test]
fn on_every_bundled_map_lookups_cost_at_most_1_3_times_what_a_star_does() {
    for map in Bundled::ALL {
        let trips = trips(&navigator(map.name), None);
        let (walked, best) = trips.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let ratios: Vec<_> = trips.iter().filter(|it| it.1 > 0.0).map(|it| it.0 / it.1).collect();
        let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
        println!(
            "{}: {} trips, {:.3} in all, {mean:.3} a trip",
            map.name,
            trips.len(),
            walked / best
        );
        assert!(walked <= 1.3 * best && mean <= 1.3, "{}", map.name);
    }
}

#[test]
fn the_json_has_the_table_in_pixels() {
    let export: Value =
        serde_json::from_str(&formats::to_json(&navigator("bungalow"), Some(16.0)).unwrap())
            .unwrap();
    assert_eq!((&export["version"], &export["waypoints"]["9"]), (&json!(1), &json!([88, 56])));
    assert_eq!(
        export["routes"][1],
        json!({ "from": "Bathroom", "to": "Bedroom", "waypoints": ["9", "8", "6", "7"], "cost": 15.0 })
    );
    assert_eq!(export["grid"][7], "#####+##############+######");
}

#[test]
fn the_example_walks_out_of_the_kitchen() {
    let export = parsed(Export::new(&navigator("bungalow")));
    let path = from_json::route(&export, 22, 16, "Bathroom").unwrap();
    assert_eq!(json!(path), json!([[22, 16], [23, 15], [23, 9], [5, 9], [5, 3]]));
    assert_eq!(from_json::route(&export, 0, 0, "Bathroom"), None);
    from_json::main().unwrap();
}

const THINGS: &str = "
[legend]
k = { kind = 'floor', gives = 'k' }
j = { kind = 'floor', gives = 'j' }
K = { kind = 'door', needs = 'k' }
J = { kind = 'door', needs = 'j' }
[waypoints]
a = [1, 1]
b = [5, 4]
[rooms]
One = 'a'
Two = 'b'
[[portals]]
from = [2, 4]
to = [5, 1]
one_way = true
[[agents]]
name = 'big'
at = 'a'
size = 2
[[agents]]
name = 'duck'
at = 'a'
keys = ['j']
costs = { '~' = 0.5, '&' = 1, '+' = false }
";

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn lookups_get_wherever_a_star_does(
        rows in prop_oneof![walled("..........####&~+←→↑↓kjKKJJ"), walled("........##&~+↓"), walled("....##&")],
        finds: bool,
        rule in prop::sample::select(&["none", "strict", "loose", "any"][..]),
    ) {
        let mut rows: Vec<Vec<_>> = rows.iter().map(|row| row.chars().collect()).collect();
        (rows[1][1], rows[4][5], rows[4][2], rows[1][5]) = ('.', '.', '.', '.');
        let rows: Vec<_> = rows.iter().map(String::from_iter).collect();
        let map = format!("{}\n[map]\nversion = 1\nfind = {finds}\ndiagonals = '{rule}'{THINGS}", rows.join("\n"));
        for agent in [None, Some("big"), Some("duck")] {
            trips(&navigator(&map), agent);
        }
    }
}

#[test]
fn a_step_never_drops_down_a_ledge_that_would_cut_a_room_off() {
    let map = format!("A......→B{NO_FINDING}[rooms]\nUp = 'A'\nDown = 'B'");
    let export = parsed(Export::new(&navigator(&map)));
    // B is nearer, but from there A is out of reach.
    for x in 0..8 {
        let path = from_json::route(&export, x, 0, "Up").unwrap();
        assert!(path.last() == Some(&json!([0, 0])) && !path.contains(&json!([8, 0])), "{path:?}");
    }
    assert_eq!(export["next"]["B"], json!({ "Up": null, "Down": null }));
}

#[test]
fn the_way_on_from_a_key_goes_by_twins_that_no_step_leads_to() {
    let map =
        "k.A.. / ####D / ####B\n[map]\nfind = false\n[rooms]\nHall = 'A'\nVault = 'B'\n[legend]
k = { kind = 'floor', gives = 'brass' }\nD = { kind = 'door', needs = 'brass' }";
    let export = parsed(Export::new(&navigator(map)));
    let path = from_json::route(&export, 2, 0, "Vault").unwrap();
    assert_eq!(json!(path), json!([[2, 0], [0, 0], [4, 0], [4, 2]]));
    assert_eq!(export["next"]["w1"]["Vault"], "w2+brass");
    assert_eq!(
        (&export["waypoint_at"]["4,0"], &export["next"]["w2"]["Vault"]),
        (&json!("w2"), &json!("w1"))
    );
    assert_eq!(from_json::route(&export, 4, 2, "Hall"), None);
}

#[test]
fn an_agents_export_has_its_own_costs_and_ways() {
    let tangle = formats::open(case("export/tangle.map")).unwrap().navigator;
    let (plain, duck) = (Export::new(&tangle), Export::new(&tangle).agent("duck").unwrap());
    let (plain, duck) = (parsed(plain), parsed(duck));
    assert_eq!((&plain["costs"][5][8], &duck["costs"][5][8]), (&Value::Null, &json!(0.5)));
    assert_eq!((&plain["as"], &duck["as"]), (&Value::Null, &json!("duck")));
    assert!(from_json::route(&plain, 14, 6, "__proto__").is_none());
    assert!(from_json::route(&duck, 14, 6, "__proto__").is_some());
    assert!(trips(&tangle, None).len() < trips(&tangle, Some("duck")).len());
    assert!(Export::new(&tangle).agent("goose").unwrap_err().to_string().contains("goose"));
}

#[test]
fn tiles_portals_pauses_and_sway_are_as_written() {
    let tangle = formats::open(case("export/tangle.map")).unwrap().navigator;
    let export = parsed(Export::new(&tangle).cell_size(10.0));
    let tile =
        |x: usize, y: usize| &export["tiles"][export["tile_at"][y][x].as_u64().unwrap() as usize];
    assert_eq!(
        tile(17, 2),
        &json!({ "glyph": "E", "name": null, "kind": "door", "cost": 1, "no_entry": [], "opaque": false, "needs": ["jade"], "gives": [] })
    );
    assert_eq!(
        (&tile(8, 5)["name"], &tile(3, 4)["no_entry"]),
        (&json!("<!-- water"), &json!(["bottom"]))
    );
    assert_eq!(
        export["portals"],
        json!([{ "from": [205, 65], "to": [15, 35], "cost": 1, "one_way": true, "name": "</svg>chute" }])
    );
    assert_eq!(export["pauses"], json!({ "F": 0.5 }));
    assert_eq!(
        export["sway"],
        json!({ "F": { "x": { "magnitude": 1, "period": 4, "phase": 0 }, "y": null } })
    );
}

#[test]
fn a_beat_is_one_lap_without_the_places_that_cannot_be_reached() {
    let beat = |repeat: &str| {
        let agent =
            "[[agents]]\nname = 'g'\nat = 'A'\nmode = 'patrol'\npatrol = ['D', 'A', 'B', 'C']";
        let map = format!("A.B#D / .#.## / C..##\n{agent}\nrepeat = '{repeat}'");
        let export = parsed(Export::new(&navigator(&map)));
        let cells = export["agents"][0]["beat"].as_array().unwrap().iter().map(cell);
        cells.map(|it| it.to_string()).collect::<Vec<_>>().join(" ")
    };
    let there = "0,0 1,0 2,0 2,1 2,2 1,2 0,2";
    assert_eq!(beat("once"), there);
    assert_eq!(beat("loop"), format!("{there} 0,1 0,0"));
    assert_eq!(beat("back"), format!("{there} 1,2 2,2 2,1 2,0 1,0 0,0"));
}

#[test]
fn a_beat_leaves_out_what_a_patrol_walks_only_once() {
    let beat = |map: &str, rest: &str| {
        let legend = "[legend]\nk = { gives = 'key' }\nd = { needs = 'key' }";
        let agent = "[[agents]]\nname = 'g'\nat = 'A'\nmode = 'patrol'";
        let export = parsed(Export::new(&navigator(&format!("{map}\n{legend}\n{agent}\n{rest}"))));
        let cells = export["agents"][0]["beat"].as_array().unwrap().iter().map(cell);
        cells.map(|it| it.x).collect::<Vec<_>>()
    };
    let both = "patrol = ['A', 'B']";
    assert_eq!(beat("k.AdB", both), [2, 3, 4, 3, 2], "the detour for a key");
    assert_eq!(beat("A→B.C", "patrol = ['A', 'B', 'C']"), [2, 3, 4, 3, 2], "a place left behind");
    assert_eq!(beat("A.B→C", &format!("{both}\ngoal = 'C'")), [0; 0], "an errand with no way back");
}

#[test]
fn a_cell_size_that_is_no_number_is_refused() {
    let navigator = navigator("A.B");
    for pixels in [f64::NAN, f64::INFINITY, f64::MAX] {
        let refusal = Export::new(&navigator).cell_size(pixels).json().unwrap_err();
        assert_eq!(refusal, formats::WriteError::CellSize);
    }
}

#[test]
fn a_patrol_keeps_to_its_exported_beat() {
    let map = Bundled::named("night-watch").unwrap().text.replace("hunts = \"you\"", "");
    let (export, mut sim) = (parsed(Export::new(&navigator(&map))), Sim::new(navigator(&map), 0));
    let mut visited = vec![HashSet::new(); sim.agents().len()];
    for tick in 0..3000 {
        sim.tick();
        for (cells, agent) in visited.iter_mut().zip(sim.agents()).filter(|_| tick > 500) {
            let at = agent.position();
            cells.extend((at.distance(at.cell().into()) < 0.3).then(|| at.cell()));
        }
    }
    for (number, agent) in sim.agents().iter().enumerate().filter(|it| it.1.mode() == Mode::Patrol)
    {
        let beat = export["agents"][number]["beat"].as_array().unwrap().iter().map(cell);
        assert_eq!(beat.collect::<HashSet<_>>(), visited[number], "{}", agent.name());
    }
}

#[test]
fn an_imported_point_gets_its_own_pixels_back() {
    for (file, name, pixels) in [
        ("infinite-origin.tmx", "spawn", [-232.0, -232.0]),
        ("cell-size.tmx", "spawn", [40.0, 20.0]),
    ] {
        let opened = formats::open(case("imports").join(file)).unwrap();
        let export = parsed(Export::new(&opened.navigator).source(&opened.source));
        let back = [0, 1].map(|axis| {
            let number = |list: &Value| list[axis].as_f64().unwrap();
            let at = number(&export["waypoints"][name]) + 0.5;
            number(&export["origin"]) + at * number(&export["tile_size"])
        });
        assert_eq!(back, pixels, "{file}");
    }
    let layer = r#"{ "__identifier": "Walls", "__type": "IntGrid", "__cWid": 2, "__cHei": 1,
        "__gridSize": 8, "__pxTotalOffsetX": 3, "__pxTotalOffsetY": -5, "intGridCsv": [1, 0] }"#;
    let project =
        format!(r#"{{ "levels": [{{ "identifier": "L", "layerInstances": [{layer}] }}] }}"#);
    let opened = formats::read(project.into(), &formats::ReadOptions::default()).unwrap();
    let export = parsed(Export::new(&opened.navigator).source(&opened.source));
    assert_eq!((&export["origin"], &export["tile_size"]), (&json!([3, -5]), &json!([8, 8])));
}

#[test]
fn of_very_many_waypoints_the_lookups_use_only_those_that_they_need() {
    // 20,000 waypoints in 51 rooms, each of which links to nothing.
    let grid = Grid::from_fn(Size::new(200, 100).unwrap(), |_| Tile::FLOOR);
    let plain = Level::from_grid(&grid);
    let mut settings = plain.settings().clone();
    settings.find = false;
    for (number, cell) in grid.size().cells().enumerate() {
        let name = format!("p{number}");
        settings.waypoints.push(bungalow::level::WaypointSpec::new(&name, cell));
        settings.links.push(bungalow::level::LinkLine::new(&name, Vec::new()));
        settings.rooms.extend(
            (number < 51).then(|| bungalow::level::RoomSpec::new(format!("R{number}"), name)),
        );
    }
    let navigator = Navigator::new(Level::new(plain.plan().clone(), settings).unwrap()).unwrap();
    let export = parsed(Export::new(&navigator));
    assert_eq!(export["next"].as_object().unwrap().len(), 51);
    assert_eq!(from_json::route(&export, 199, 99, "R0").unwrap().last(), Some(&json!([0, 0])));
}

#[test]
fn the_export_is_refused_before_it_is_begun_where_keys_and_rooms_are_too_many() {
    // 2,000 keys, each with a way to find to 3 rooms over 20,000 cells.
    let rows = format!("{}{}\n", "k".repeat(20), ".".repeat(180)).repeat(99);
    let map = format!(
        "{rows}{}{}A.B.CD{NO_FINDING}[rooms]\nX = 'A'\nY = 'B'\nZ = 'C'
[legend]\nk = {{ gives = 'brass' }}\nD = {{ needs = 'brass' }}",
        "k".repeat(20),
        ".".repeat(174)
    );
    let refusal = Export::new(&navigator(&map)).json().unwrap_err().to_string();
    assert!(refusal.contains("100,000,000 cells searched"), "{refusal}");
}

/// Rooms of 7 by 7 cells, so many to a side, with a door somewhere in each wall.
fn block_of_rooms(side: i32) -> Navigator {
    let door = |x: i32, y: i32| 1 + (x / 8 * 5 + y / 8 * 3 + x / 8 * (y / 8)) % 7;
    let tile = |Cell { x, y }| match (x % 8, y % 8) {
        _ if x.min(y) == 0 || x.max(y) == 8 * side => Tile::WALL,
        (0, along) | (along, 0) if along == door(x, y) => Tile::DOOR,
        (0, _) | (_, 0) => Tile::WALL,
        _ => Tile::FLOOR,
    };
    let whole = Size::new(8 * side as usize + 1, 8 * side as usize + 1).unwrap();
    Navigator::new(Level::from_grid(&Grid::from_fn(whole, tile))).unwrap()
}

#[test]
fn a_level_of_hundreds_of_rooms_is_walked_by_a_file_of_a_reasonable_size() {
    let navigator = block_of_rooms(22);
    let exported = Export::new(&navigator).json().unwrap();
    assert!(exported.notes.len() == 1 && exported.notes[0].starts_with("left out `routes`"));
    assert!(exported.text.len() < 20_000_000, "{}", exported.text.len());
    let (export, grid) = (serde_json::from_str(&exported.text).unwrap(), navigator.grid());
    let (mut walked, mut least) = (0.0, 0.0);
    for room in navigator.rooms().iter().step_by(97) {
        let goal = navigator.locate(room.name.as_str()).unwrap();
        let field = DistanceField::new(grid, [goal]);
        for from in grid.size().cells().filter(|&from| grid.is_walkable(from)).step_by(101) {
            let path = from_json::route(&export, from.x as usize, from.y as usize, &room.name);
            let cells: Vec<_> = path.unwrap().iter().map(cell).collect();
            assert_eq!(cells.last(), Some(&goal));
            walked += walk(grid, &cells);
            least += field.distance(from).unwrap();
        }
    }
    assert!(walked <= 1.3 * least, "{walked} against {least}");
}

#[test]
fn lookups_that_would_be_too_large_are_refused_whole() {
    let refusal = Export::new(&block_of_rooms(38)).json().unwrap_err().to_string();
    assert!(refusal.contains("more entries than the limit of 2,000,000"), "{refusal}");
}
