//! A picture of a level, to put in a document.
//!
//! Each module draws on the `canvas`, and leaves its labels and legend entries there. Only plain
//! attributes are used, since word processors and drawing programs read little CSS.

mod agents;
mod canvas;
mod graph;
mod ground;
mod labels;
mod overlays;
mod palette;
mod picture;
mod things;

pub(super) use agents::{colours, seen_by};
pub(super) use canvas::{cells_path, escaped, half_cell};
pub(super) use ground::colour as tile_colour;
pub(super) use palette::dark_style;
