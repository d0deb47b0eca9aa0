//! What is said and offered when a game ends.

use bungalow::sim::{Command, Ending, EndingKind};

use super::{Item, Menu};
use crate::tui::action::Action;
use crate::tui::stage::{Stage, ticks};
use crate::tui::view::Next;

/// A gap of up to this many ticks would be written as 0.0 seconds, so it counts as a tie.
const TIE_TICKS: u64 = 2;

/// The menu that follows a win or a loss, if one has just happened.
pub(super) fn ending(stage: &mut Stage) -> Option<Menu> {
    if stage.past.is_some() {
        return None;
    }
    let ending = stage.sim.ending().or(stage.play.pending_ending.take())?;
    if stage.sim.ending().is_some() {
        stage.command(Command::PlayOn);
    }
    let (title, outcome) = outcome(stage, ending);
    let player = &stage.sim.agents()[ending.player];
    let first_seen = stage.timeline.log.first_seen.get(player.name());
    let stealth = match first_seen {
        Some((tick, by)) => format!("You were first seen after {}, by {by}.", ticks::long(*tick)),
        None => "You were never seen.".to_owned(),
    };
    let mut sentences = vec![outcome, stealth];
    let playtest = stage.fairness.playtest().filter(|playtest| playtest.player == ending.player);
    let ghost = playtest.map(|playtest| playtest.ticks);
    sentences.extend(ghost.map(|ghost| against_ghost(ending, first_seen.is_some(), ghost)));
    let revision = stage.navigator().revision();
    let look_back = move |stage: &mut Stage| {
        // The file may be reloaded while this is open, and the ending's agents may go with that.
        stage.play.pending_ending = (stage.navigator().revision() == revision).then_some(ending);
        Next::Do(Action::LastSeconds)
    };
    let items = [
        Item::action('r', "Play again", Action::Restart),
        Item::new('c', "Carry on", |_| ()),
        Item::action('M', "Another map", Action::Maps),
        Item::new(',', "See the last seconds again", look_back),
    ];
    let watch = |stage: &mut Stage| {
        stage.fairness.is_ghost_fastest = true;
        Next::Do(Action::Ghost)
    };
    let watch = ghost.flatten().map(|_| Item::new('F', "Watch the ghost", watch));
    let items = items.into_iter().chain(watch);
    let (_, row) = stage.camera.project(stage.sim.cell_of(player));
    Some(Menu::new(title, items).text(sentences.join("\n")).clear_of(row))
}

fn outcome(stage: &Stage, ending: Ending) -> (&'static str, String) {
    let name = |agent: usize| stage.sim.agents()[agent].name();
    let time = ticks::long(ending.tick);
    match ending.kind {
        EndingKind::Caught(by) => ("Caught", format!("{} caught you after {time}.", name(by))),
        EndingKind::Shot(by) => {
            ("Shot down", format!("{} brought you down after {time}.", name(by)))
        }
        EndingKind::Won => ("You have won", format!("You got there in {time}.")),
    }
}

/// A sentence that compares the player's run with the ghost's. `ghost` is the length in ticks of
/// the playtest's fastest unseen run, if it found one.
fn against_ghost(ending: Ending, was_seen: bool, ghost: Option<u64>) -> String {
    let Some(ghost) = ghost else { return "The ghost has found no unseen run.".to_owned() };
    let is_match = ending.kind == EndingKind::Won && !was_seen;
    match ending.tick.abs_diff(ghost) {
        _ if !is_match => format!("The ghost gets there unseen in {}.", ticks::long(ghost)),
        0..=TIE_TICKS => "You were as fast as the ghost.".to_owned(),
        gap if ending.tick > ghost => format!("The ghost was {} faster.", ticks::long(gap)),
        gap => format!("You beat the ghost by {}.", ticks::long(gap)),
    }
}
