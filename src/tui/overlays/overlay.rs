//! What an overlay does.

use crate::tui::paint::{Canvas, Panel};
use crate::tui::stage::Stage;

pub(crate) trait Overlay: Sync {
    /// Asks for what it will need to draw.
    fn prepare(&self, _stage: &mut Stage) {}

    fn paint(&self, _stage: &Stage, _canvas: &mut Canvas) {}

    /// Adds to the sidebar.
    fn panel(&self, _stage: &Stage, _panel: &mut Panel) {}
}
