//! Drawing. Nothing here changes any state but the buffer's.

mod camera;
mod canvas;
mod halves;
mod label;
mod lines;
mod look;
mod panel;
mod theme;

pub(super) use camera::{Camera, Scale};
pub(super) use canvas::Canvas;
pub(super) use label::{Label, Stretch};
pub(crate) use look::Look;
pub(super) use panel::{Buttons, Panel, clipped, wrapped};
pub(super) use theme::{Theme, mix};
