//! A grid filled from a game's own data, with no map file: paths, an edit, sight, and rooms.

use bungalow::grid::{Cell, Grid, Size, Tile};
use bungalow::level::Level;
use bungalow::navigator::Navigator;
use bungalow::search::Pathfinder;
use bungalow::sight::{FieldOfView, Vision};

#[rustfmt::skip]
const TILES: [[u8; 9]; 4] = [
    [0, 0, 0, 0, 1, 0, 0, 0, 0],
    [0, 2, 2, 0, 3, 0, 0, 0, 0],
    [0, 2, 2, 0, 1, 0, 0, 0, 0],
    [0, 0, 0, 0, 1, 0, 0, 0, 0],
];

#[test]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let swamp = Tile::FLOOR.with_cost(4.0)?;
    let grid =
        Grid::from_fn(Size::new(9, 4)?, |cell| match TILES[cell.y as usize][cell.x as usize] {
            0 => Tile::FLOOR,
            2 => swamp,
            3 => Tile::DOOR,
            _ => Tile::WALL,
        });
    let (start, door, goal) = (Cell::new(0, 2), Cell::new(4, 1), Cell::new(8, 3));

    let view = FieldOfView::new(&grid, start, Vision::within(5.0));
    println!("{} cells are in view", view.cells().count());
    println!("{} rooms are found", Navigator::new(Level::from_grid(&grid))?.rooms().len());

    let mut finder = Pathfinder::new(grid);
    println!("round the swamp, the way costs {:.2}", finder.find(start, goal).cost());
    finder.set(door, Tile::DOOR.with_lock(true));
    println!("with the door locked, the goal is {}", finder.find(start, goal).outcome());
    Ok(())
}
