//! What views and dialogs are, and what can follow from acting on one.

use std::path::PathBuf;
use std::time::Duration;

use bungalow::grid::Cell;

use super::action::{Action, Context};
use super::input::{Gesture, Key};
use super::paint::{Canvas, Panel, Surface};
use super::stage::Stage;

/// One way of working with the level. Views form a stack, of which the top one is in charge.
pub(super) trait View {
    fn context(&self, stage: &Stage) -> Context;

    /// Carries out an action. Returns `None` to leave it to the handling that all views share.
    fn act(&mut self, action: Action, stage: &mut Stage) -> Option<Next>;

    /// Handles a mouse gesture on a cell of the map.
    fn point(&mut self, _gesture: Gesture, _cell: Cell, _stage: &mut Stage) -> Next {
        Next::Stay
    }

    /// Takes pasted text, if it has a use for any.
    fn paste(&mut self, _text: &str, _stage: &mut Stage) {}

    /// Lets time pass. By default, the agents move.
    fn advance(&mut self, elapsed: Duration, stage: &mut Stage) {
        stage.run_due_ticks(elapsed);
    }

    /// Whether time passing would change anything.
    fn is_moving(&self, stage: &Stage) -> bool {
        stage.is_moving()
    }

    /// Where the cursor is once this view has closed.
    fn cursor_after(&self) -> Option<Cell> {
        None
    }

    /// Requests the derived values that the view will draw. It is called before each frame.
    fn prepare(&mut self, _stage: &mut Stage) {}

    /// Draws over the tiles.
    fn paint(&self, stage: &Stage, canvas: &mut Canvas);

    fn panel(&self, stage: &Stage, panel: &mut Panel);

    /// What the message line says when nothing has happened.
    fn guidance(&self, stage: &Stage) -> String;
}

/// What is done when the user has answered.
pub(super) type Callback = Box<dyn FnOnce(&mut Stage) -> Next>;

/// A menu or a prompt in front of the view. `key` consumes the dialog, so one that stays open
/// returns itself in [`Next::Ask`].
pub(super) trait Dialog {
    fn key(self: Box<Self>, key: Key, stage: &mut Stage) -> Next;

    /// Takes pasted text, if it has a line to type in.
    fn paste(&mut self, _text: &str) {}

    /// Moves its selection to an item, if it has a list.
    fn point_at(&mut self, _item: usize) {}

    fn draw(&self, surface: &mut Surface);

    #[cfg(test)]
    fn title(&self) -> &str;
}

/// What the app is to do after a view or a dialog has handled an input.
#[must_use]
pub(super) enum Next {
    Stay,
    Do(Action),
    /// Switches to the view for this context, and runs the callback there.
    Within(Context, Callback),
    Open(Box<dyn View>),
    Ask(Box<dyn Dialog>),
    /// Back to the first view, as when another map has been opened.
    Home,
    Leave(Request),
}

/// A callback with nothing to return leaves the view as it is.
impl From<()> for Next {
    fn from((): ()) -> Self {
        Self::Stay
    }
}

/// What only the owner of the terminal can do.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Request {
    Quit,
    Suspend,
    Redraw,
    EditFile(PathBuf),
}
