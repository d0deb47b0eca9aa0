//! Tiled's maps.
//!
//! 1. `xml` or serde fills the one `model`, whose layers' `data` is then unpacked.
//! 2. `links` brings in the tilesets and templates that lie in other files.
//! 3. `walls` chooses the names that mark walls.
//! 4. `shapes` works out where objects lie, and `raster` which cells they cover.
//! 5. `sides` reads one-way properties and thin walls, and `portals` what leads where.
//! 6. `level` puts all that on a grid.

mod data;
mod layers;
mod level;
mod links;
mod model;
mod portals;
mod raster;
mod shapes;
mod sides;
mod walls;
mod xml;

use crate::files::SideFiles;
use crate::reading::Reading;
use crate::{Problem, ReadOptions};

pub(super) fn read(
    text: &str,
    options: &ReadOptions,
    files: &mut SideFiles<'_>,
) -> Result<Reading, Problem> {
    let mut map: model::Map = links::parse(text, "map")?;
    let projection = shapes::Projection::of(&map)?;
    data::unpack(&mut map)?;
    let tilesets = links::resolve(&mut map, files)?;
    level::make(&map, projection, &tilesets, options)
}
