//! The agents and the latest of the log, for a sidebar that has room to spare.

use bungalow::level::Mode;
use ratatui::style::Stylize;

use super::action::{Action, Context};
use super::markers::markers;
use super::paint::{Panel, clipped, padded};
use super::stage::{Stage, ticks};

/// The fewest rows in which the roster is of any use.
pub(super) const MIN_ROWS: usize = 8;
/// The fewest columns in which the roster also shows each agent's mode.
const MIN_COLUMNS_FOR_MODES: usize = 34;

/// Up to `most` of some agents, each with its letter and its state. A click on one chooses it.
pub(super) fn list(stage: &Stage, panel: &mut Panel, agents: &[usize], most: usize) {
    let (theme, markers) = (panel.theme, markers(stage, &panel.theme));
    let shown = if agents.len() > most { most.saturating_sub(1) } else { most };
    for &index in agents.iter().take(shown) {
        let (agent, marker) = (&stage.sim.agents()[index], markers[index]);
        let doing = match agent.state().name() {
            doing if panel.width() >= MIN_COLUMNS_FOR_MODES => {
                format!("{}  {doing:>9}", agent.mode())
            }
            doing => doing.to_owned(),
        };
        let room = panel.width().saturating_sub(doing.len() + 3);
        let name = (padded(agent.name(), room) + " ").fg(marker.colour);
        let doing = doing.fg(if marker.sign.is_empty() { theme.dim } else { marker.colour });
        let choice = Action::Choose(index as i32 - stage.chosen() as i32);
        let line = vec![marker.span(&theme), " ".into(), name, doing];
        panel.button(line, (!stage.is_playing()).then_some(choice));
    }
    panel.more(agents.len().saturating_sub(shown));
}

/// Adds the agents and the log, except where the view lists them itself. Views that do not show the
/// run get neither.
pub(super) fn fill(stage: &Stage, context: Context, panel: &mut Panel) {
    if matches!(context, Context::Watching | Context::Editing | Context::Rewinding) {
        agents(stage, panel);
    }
    if context.is_home() || context == Context::Editing {
        log(stage, panel);
    }
}

/// Lists the agents in sight, with the members of a crowd last.
fn agents(stage: &Stage, panel: &mut Panel) {
    let all = stage.sim.agents();
    let mut agents: Vec<_> =
        (0..all.len()).filter(|&index| stage.is_in_sight(stage.sim.cell_of(&all[index]))).collect();
    let is_extra = |index: usize| all[index].mode() == Mode::Crowd && index != stage.chosen();
    agents.sort_unstable_by_key(|&index| (is_extra(index), index));
    if panel.rows_left() >= 4 {
        panel.heading("Agents");
        let rows = panel.rows_left();
        list(stage, panel, &agents, if agents.len() <= rows { rows } else { (rows / 2).max(2) });
    }
}

/// The latest of the log, the newest entry first.
fn log(stage: &Stage, panel: &mut Panel) {
    let (log, theme) = (&stage.timeline.log, panel.theme);
    if panel.rows_left() < 3 {
        return;
    }
    panel.heading("Log");
    if log.entries.is_empty() {
        panel.row("Nothing of note yet.".fg(theme.dim));
    }
    for entry in log.entries.iter().rev().take(panel.rows_left()) {
        let when = format!("{:>5} ", ticks::moment(entry.tick));
        let text = clipped(&entry.text, panel.width().saturating_sub(when.len()));
        panel.row(vec![when.fg(theme.dim), text.fg(entry.tone.colour(&theme))]);
    }
}
