//! What surrounds the map, and where it all goes.

mod frame;
mod layout;

pub(super) use self::frame::Frame;
pub(super) use self::layout::Layout;
