//! The first view's sidebar: the chosen agent, the rooms, and the journey.

use bungalow::level::Mode;
use bungalow::navigator::Reason;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::tui::action::Action;
use crate::tui::paint::{Panel, clipped};
use crate::tui::stage::Stage;

/// Whether the reason is that the goal lies in another part of the level.
pub(super) const fn is_cut_off(reason: &Reason) -> bool {
    matches!(reason, Reason::Locked(_) | Reason::Walled(_) | Reason::TooBig(..))
}

pub(super) fn agent(stage: &Stage, panel: &mut Panel) {
    let (agent, count) = (stage.agent(), stage.sim.agents().len());
    panel.row("");
    let style = Style::new().fg(stage.agent_colour(stage.chosen(), &panel.theme)).bold();
    panel.button(
        panel.pair(&format!("@ {}", agent.name()), agent.state().name(), style),
        Action::Choose(1),
    );
    if count > 1 && !stage.is_playing() {
        let which = format!(" agent {} of {count}", stage.chosen() + 1);
        panel.button(
            vec!["[ ]".fg(panel.theme.amber), which.fg(panel.theme.dim)],
            Action::Choose(1),
        );
    }
}

pub(super) fn rooms(stage: &Stage, panel: &mut Panel) {
    let (Some(navigator), theme) = (stage.graph(), panel.theme) else { return };
    let here = navigator.room_at(stage.agent_cell());
    let goal = stage.agent().goal().and_then(|goal| navigator.room_meant(goal));
    if !navigator.rooms().is_empty() {
        panel.heading("Rooms");
    }
    for (index, room) in navigator.rooms().iter().enumerate().take(9) {
        let mark = match Some(index) {
            index if index == here => " @".bold(),
            index if index == goal => " ◎".fg(theme.amber),
            _ => Span::default(),
        };
        let name = clipped(&room.name, panel.width().saturating_sub(6));
        panel.button(
            vec![format!("[{}] ", index + 1).fg(theme.amber), name.into(), mark],
            Action::Room(index),
        );
    }
    if navigator.rooms().len() > 9 {
        panel.choice(
            " g ",
            &format!("all {} rooms", navigator.rooms().len()),
            false,
            Action::Rooms,
        );
    }
}

/// The sequence being followed, and its cost beside A*'s for the same trip.
pub(super) fn journey(stage: &Stage, panel: &mut Panel) {
    let Some(journey) = stage.agent().journey() else { return };
    let waypoints = stage.graph().map_or(&[][..], |graph| graph.waypoints());
    let names: Vec<_> = journey
        .waypoints
        .iter()
        .filter_map(|id| Some(waypoints.get(id.index())?.name.as_str()))
        .collect();
    panel.heading("Route");
    let cost = |cost: f64| format!("{cost:.1}");
    if !names.is_empty() {
        let shown = if names.len() > 8 {
            [&names[..4], &["…"], &names[names.len() - 3..]].concat()
        } else {
            names
        };
        panel.paragraph(&shown.join(" › "), panel.theme.cyan);
    }
    panel.figure(&journey.mode.to_string(), &cost(journey.cost));
    if let Some(&cheapest) = stage.insights.cheapest.get() {
        panel.figure(&Mode::AStar.to_string(), &cheapest.map_or("none".to_owned(), cost));
        if cheapest.is_some_and(|cheapest| cheapest > journey.cost + 0.05) {
            panel.paragraph("Legs take any angle.", panel.theme.dim);
        }
    }
}
