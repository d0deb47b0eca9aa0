//! Routes that fetch keys, against a flood of the level and against the first such route.

use bungalow::grid::{Cell, Grid, Keys, Size, Tile};
use bungalow::search::{DistanceField, Pathfinder};

use crate::{interleaved, maps, time};

/// How many routes follow the first, each from another start.
const LATER: usize = 50;

/// Eight keys about an open level or a building, and their doors in a row before the goal.
pub(crate) fn run() {
    println!(
        "{:22}{:>10}{:>10}{:>18}{:>24}",
        "256x256, eight keys", "route, s", "in floods", "reach, in floods", "later routes, as fast"
    );
    let open = Grid::new(Size::new(256, 256).unwrap());
    for (name, mut grid) in [("open", open), ("rooms", maps::building(256, 256, 10))] {
        let (from, to) = (Cell::new(1, 1), Cell::new(255, 255));
        let places = maps::shuffled_floor(&grid, 1);
        for (key, &place) in places[..8].iter().enumerate() {
            let door = Cell::new(254 - key as i32, 255);
            grid.set(place, Tile::FLOOR.with_gives(Keys::one(key)));
            grid.set(door, Tile::DOOR.with_needs(Keys::one(key)));
            grid.set(door.offset(0, -1), Tile::WALL);
        }
        grid.set(to.offset(0, -1), Tile::WALL);
        let mut finder = Pathfinder::new(grid);
        let [route, reach, flood] = interleaved(
            3,
            [
                &mut || assert!(Pathfinder::new(finder.grid().clone()).find(from, to).is_found()),
                &mut || assert!(!finder.reach(from, f64::INFINITY).cells().is_empty()),
                &mut || _ = DistanceField::new(finder.grid(), [from]),
            ],
        );
        finder.find(from, to);
        let starts = &places[8..][..LATER];
        let later = time(|| starts.iter().all(|&from| finder.find(from, to).is_found()));
        let (floods, gain) = (route / flood, route * LATER as f64 / later);
        println!("{name:22}{route:10.3}{floods:10.0}{:18.0}{gain:24.0}", reach / flood);
    }
}
