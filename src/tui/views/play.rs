//! The first view while the chosen agent is a player.

use bungalow::level::Mode;
use bungalow::sim::Command;
use ratatui::style::Stylize;

use crate::tui::action::Action;
use crate::tui::dialogs::{Item, Menu};
use crate::tui::paint::Panel;
use crate::tui::roster;
use crate::tui::stage::{Focus, Stage};
use crate::tui::view::Next;

/// Carries out an action if it is the player's, and returns whether it was.
pub(super) fn act(action: Action, stage: &mut Stage) -> bool {
    let (agent, is_playing) = (stage.chosen(), stage.is_playing());
    match action {
        Action::Move(dx, dy) if is_playing => {
            (stage.game.run, stage.cursor, stage.focus) = (None, None, Focus::Agent);
            stage.command(Command::Step { agent, dx, dy });
        }
        Action::Dash(dx, dy) if is_playing => {
            (stage.game.run, stage.focus) = (Some((dx, dy)), Focus::Agent);
        }
        Action::Look if stage.agent().mode() != Mode::Player => {
            find_player(stage);
        }
        Action::Look | Action::Back if stage.game.is_looking => {
            (stage.game.is_looking, stage.cursor, stage.focus) = (false, None, Focus::Agent);
        }
        Action::Look => {
            stage.game.is_looking = true;
            stage.put_cursor(stage.agent_cell(), Focus::Cursor);
        }
        Action::Fog => stage.game.toggle_fog(),
        Action::Turns => {
            stage.game.has_turns ^= true;
            stage.say(if stage.game.has_turns {
                "Time passes only when you move. 5 waits a turn."
            } else {
                "Time runs on."
            });
        }
        _ => return false,
    }
    true
}

/// Goes back to the agent that is being played, or else to the one that is meant to be.
fn find_player(stage: &mut Stage) {
    let (agents, lead) = (stage.sim.agents(), stage.sim.lead());
    let played =
        [lead].into_iter().chain(0..agents.len()).find(|&it| agents[it].mode() == Mode::Player);
    stage.choose(played.unwrap_or(lead));
    (stage.game.is_looking, stage.cursor, stage.focus) = (false, None, Focus::Agent);
    if played.is_none() {
        stage.say(format!(
            "Nobody is being played. To play @ {}, choose its mode with m.",
            stage.agent().name()
        ));
    }
}

/// Takes the portal that the player stands on. Of several, asks which.
pub(super) fn take_portal(stage: &mut Stage) -> Next {
    let take = |stage: &mut Stage, to| {
        (stage.game.run, stage.cursor, stage.focus) = (None, None, Focus::Agent);
        stage.command(Command::TakePortal { agent: stage.chosen(), to });
        Next::Stay
    };
    let portals: Vec<_> = stage.portals_from(stage.agent_cell()).collect();
    if portals.len() < 2 {
        return take(stage, None);
    }
    let items = portals.into_iter().enumerate().map(|(row, (index, to))| {
        Item::new(Item::digit(row), stage.portal_name(index), move |stage| take(stage, Some(to)))
            .detail(format!("to {to}"))
    });
    Menu::new("Which way?", items).into()
}

pub(super) fn panel(stage: &Stage, panel: &mut Panel) {
    let (game, theme, agents) = (&stage.game, panel.theme, stage.sim.agents());
    let hunters = || {
        (0..agents.len()).filter(|&index| {
            agents[index].sighting().is_some_and(|(quarry, _)| quarry == stage.chosen())
        })
    };
    if hunters().any(|hunter| agents[hunter].spec().fire.is_some()) {
        let lives = agents[stage.chosen()].lives() as usize;
        let left = lives.saturating_sub(stage.sim.hits(stage.chosen()) as usize);
        panel.row(vec![
            "lives ".fg(theme.dim),
            "● ".repeat(left).fg(theme.green),
            "× ".repeat(lives - left).fg(theme.red),
        ]);
    }
    panel.row("");
    if let Some((index, _)) = stage.portals_from(stage.agent_cell()).next() {
        panel.choice(">", stage.portal_name(index), false, Action::TakePortal);
    }
    panel.choice("v", "fog", game.fog.is_some(), Action::Fog);
    panel.choice("T", "turns", game.has_turns, Action::Turns);
    if stage.is_game() {
        panel.choice("F", "ghost", false, Action::Ghost);
    }
    let in_sight: Vec<_> =
        hunters().filter(|&hunter| stage.is_in_sight(stage.sim.cell_of(&agents[hunter]))).collect();
    if !in_sight.is_empty() {
        panel.heading("After you");
    }
    roster::list(stage, panel, &in_sight, 50);
}
