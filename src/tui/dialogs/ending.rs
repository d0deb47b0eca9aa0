//! What is said and offered when a game ends.

use bungalow::sim::{Command, Ending, Fate, Sim};

use super::{Item, Menu};
use crate::tui::action::Action;
use crate::tui::stage::Stage;
use crate::tui::view::Next;

pub(super) fn ending(stage: &mut Stage) -> Option<Menu> {
    if stage.past.is_some() {
        return None;
    }
    let told = stage.game.ending_to_tell.take();
    let ending = stage.sim.ending().or(told)?;
    if stage.sim.ending().is_some() {
        stage.command(Command::PlayOn);
    }
    let (title, outcome) = outcome(stage, ending);
    let sentences = [outcome, stealth(stage, ending)];
    let look_back = move |stage: &mut Stage| {
        stage.game.ending_to_tell = Some(ending);
        Next::Do(Action::LastSeconds)
    };
    let items = [
        Item::action('r', "Play again", Action::Restart),
        Item::new('c', "Carry on", |_| Next::Stay),
        Item::action('M', "Another map", Action::Maps),
        Item::new(',', "See the last seconds again", look_back),
    ];
    let (_, row) = stage.camera.project(stage.sim.cell_of(&stage.sim.agents()[ending.player]));
    Some(Menu::new(title, items).text(sentences.join("\n")).clear_of(row))
}

fn seconds(ticks: u64) -> String {
    format!("{:.1} seconds", ticks as f64 / f64::from(Sim::TICKS_PER_SECOND))
}

fn outcome(stage: &Stage, ending: Ending) -> (&'static str, String) {
    let (name, time) = (|agent: usize| stage.sim.agents()[agent].name(), seconds(ending.tick));
    match ending.fate {
        Fate::Caught(by) => ("Caught", format!("{} caught you after {time}.", name(by))),
        Fate::Shot(by) => ("Shot down", format!("{} brought you down after {time}.", name(by))),
        _ => ("You have won", format!("You got there in {time}.")),
    }
}

fn stealth(stage: &Stage, ending: Ending) -> String {
    match stage.timeline.log.first_seen(stage.sim.agents()[ending.player].name()) {
        Some((tick, by)) => format!("You were first seen after {}, by {by}.", seconds(*tick)),
        None => "You were never seen.".to_owned(),
    }
}
