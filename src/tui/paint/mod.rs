//! Drawing. Nothing here changes any state but the buffer's.

mod camera;
mod canvas;
mod halves;
mod label;
mod panel;
mod text;
mod theme;

pub(super) use self::camera::{Camera, ROOMY_ROWS, Scale};
pub(super) use self::canvas::Canvas;
pub(super) use self::label::{Label, RowSpan};
pub(super) use self::panel::{Panel, Surface};
pub(super) use self::text::{arrow, clipped, padded, percent, wrapped, wrapped_within};
pub(crate) use self::theme::Look;
pub(super) use self::theme::{Theme, mix};
