//! The views of a running level, and what an action means where the view has no say.

mod compare;
mod crowd_plan;
mod inspect;
mod rewind;
mod sidebar;
mod trip;
mod walls;
mod watch;

use bungalow::grid::Kind;

pub(super) use self::crowd_plan::CrowdPlan;
pub(super) use self::rewind::Rewind;
pub(super) use self::walls::Walls;
pub(super) use self::watch::Watch;
use super::action::{Action, Context};
use super::dialogs;
use super::stage::{Focus, Stage};
use super::view::{Next, Request};

/// Whether an action clears the message line. While watching, moving the cursor, pausing, stepping
/// and overlays do not.
pub(super) fn is_command(action: Action, context: Context) -> bool {
    use Action::{Dash, Move, Overlays, Pause, Range, Step};
    context != Context::Watching
        || !matches!(action, Move(..) | Dash(..) | Overlays | Range(_) | Pause | Step(_))
}

/// Carries out an action that the top view has left unhandled.
pub(super) fn act(action: Action, stage: &mut Stage) -> Next {
    match action {
        Action::Quit => return dialogs::quit(stage),
        Action::Suspend => return Next::Leave(Request::Suspend),
        Action::Redraw => return Next::Leave(Request::Redraw),
        Action::Save => return dialogs::save(stage),
        Action::Overlays => return dialogs::overlays(stage),
        Action::Findings => return dialogs::findings(stage),
        Action::Ghost => return rewind::open_ghost(stage),
        Action::Rooms => {
            return dialogs::rooms(stage, "Go to", |action, _| Next::Do(action));
        }
        Action::Maps => return dialogs::maps(stage),
        Action::LookAt(cell) => stage.look_at(cell),
        Action::LookThrough => stage.look_through(),
        Action::Back => (stage.cursor, stage.hover, stage.focus) = (None, None, Focus::Agent),
        Action::Move(..) | Action::Dash(..) => stage.move_cursor(action),
        Action::Pause => stage.clock.is_paused ^= true,
        Action::Step(..0) | Action::Skip(_) | Action::LastSeconds => {
            return Rewind::open(action, stage);
        }
        Action::Step(_) => {
            stage.clock.is_paused = true;
            stage.tick();
        }
        Action::Pace(by) => stage.clock.change_speed(by),
        Action::Range(by) => stage.layers.change_range(by),
        Action::Restart => stage.restart(),
        Action::Choose(by) => {
            let count = stage.sim.agents().len() as i32;
            stage.choose_and_say((stage.chosen() as i32 + by).rem_euclid(count) as usize);
            stage.focus = Focus::Agent;
        }
        Action::Lock => {
            match stage.pointed().filter(|&cell| stage.level().tile(cell).kind() == Kind::Door) {
                Some(door) => stage.toggle_lock(door),
                None => return dialogs::doors(stage),
            }
        }
        _ => {}
    }
    Next::Stay
}
