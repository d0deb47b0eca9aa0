//! A doorway closes as the cells of a grid get coarser: a wall blocks each cell that it touches.

use bungalow::grid::{Point, Size};
use bungalow::motion::WorldGrid;

#[test]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    for pixels in [8, 16, 32] {
        let size = Size::new(256 / pixels, 128 / pixels)?;
        let mut world = WorldGrid::new(Point::ZERO, size, pixels as f64, pixels as f64);
        // One wall, with a doorway of 40 pixels.
        world.set_rectangle(Point::new(120.0, 0.0), Point::new(136.0, 44.0), true);
        world.set_rectangle(Point::new(120.0, 84.0), Point::new(136.0, 128.0), true);

        for row in world.to_rows() {
            println!(
                "{}",
                row.iter()
                    .map(|&is_blocked| if is_blocked { '#' } else { '.' })
                    .collect::<String>()
            );
        }
        match world.path(Point::new(20.0, 20.0), Point::new(230.0, 100.0)) {
            Ok(track) => {
                println!("cells of {pixels} pixels: a path of {:.0} pixels\n", track.length());
            }
            Err(outcome) => println!("cells of {pixels} pixels: {outcome}\n"),
        }
    }
    Ok(())
}
