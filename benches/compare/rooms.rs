//! Found rooms and waypoints: how the time grows with the map, and what table routes cost.

use std::path::Path;

use bungalow::grid::Grid;
use bungalow::level::{Level, Mode, Place};
use bungalow::navigator::{Navigator, RouteOptions};

use crate::{maps, time};

pub(crate) fn run(folder: Option<&Path>) {
    let cases: Vec<(String, Grid)> = match folder {
        Some(folder) => {
            let names = maps::files(folder, "", ".map")
                .into_iter()
                .map(|path| path.file_stem().unwrap().to_string_lossy().into_owned());
            names.map(|name| (name.clone(), maps::open(folder, &name))).collect()
        }
        None => [128, 512, 4096]
            .into_iter()
            .flat_map(|side| {
                [
                    ("rooms", maps::rooms(side, 16)),
                    ("town", maps::town(side)),
                    ("clutter", maps::clutter(side, 0.2)),
                ]
                .map(|(name, grid)| (format!("{name} {side}"), grid))
            })
            .collect(),
    };
    println!(
        "{:16}{:>8}{:>11}{:>10}{:>18}",
        "map", "rooms", "waypoints", "ns/cell", "table cost / A*'s"
    );
    for (name, grid) in cases {
        let navigator = Navigator::new(Level::from_grid(&grid)).unwrap();
        let spent = time(|| navigator.rooms().len());
        let rooms: Vec<_> =
            navigator.rooms().iter().map(|room| Place::Room(room.name.clone())).collect();
        let ratio = |from: &Place, to: &Place| {
            let [table, astar] = [Mode::Table, Mode::AStar]
                .map(|mode| navigator.route(from, to, RouteOptions::by(mode)).unwrap());
            assert_eq!(table.is_found(), astar.is_found(), "{name}: {from} to {to}");
            (astar.is_found() && from != to).then(|| table.cost() / astar.cost())
        };
        let ratios: Vec<_> = (0..40)
            .filter_map(|n| {
                ratio(&rooms[n * 7919 % rooms.len()], &rooms[(n * 104_729 + 1) % rooms.len()])
            })
            .collect();
        let mean = if ratios.is_empty() {
            "-".to_owned()
        } else {
            format!("{:.3}", ratios.iter().sum::<f64>() / ratios.len() as f64)
        };
        println!(
            "{name:16}{:8}{:11}{:10.0}{mean:>18}",
            rooms.len(),
            navigator.waypoints().len(),
            spent * 1e9 / grid.size().area() as f64
        );
    }
}
