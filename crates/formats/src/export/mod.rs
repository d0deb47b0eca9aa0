//! A level for others to use: JSON for a game, SVG for a document, and a page that plays a run.

mod dot;
mod html;
mod json;
mod options;
mod svg;

pub use json::to_json;
pub use options::{Export, Exported};
