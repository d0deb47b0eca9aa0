//! The inspector: a real search, a node at a time, on ground that can be drawn on.

mod inquiry;
mod panel;
mod picture;
mod sketch;
mod tally;
mod view;

pub(super) use view::Inspector;
