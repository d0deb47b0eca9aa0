//! The first view's sidebar: the chosen agent, the rooms, and the journey.

use bungalow::grid::Keys;
use bungalow::level::Mode;
use bungalow::navigator::Reason;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::tui::action::Action;
use crate::tui::cast::cast;
use crate::tui::paint::{Panel, clipped};
use crate::tui::scene::{Milestone, Sign, Way};
use crate::tui::stage::Stage;

/// Whether the reason is that the goal lies in another part of the level.
pub(super) const fn is_cut_off(reason: &Reason) -> bool {
    matches!(
        reason,
        Reason::Locked(_)
            | Reason::Walled(_)
            | Reason::TooBig(..)
            | Reason::NeedsKey(..)
            | Reason::Forbidden(_)
            | Reason::Barred(..)
    )
}

pub(super) fn agent(stage: &Stage, panel: &mut Panel) {
    let (agent, count) = (stage.agent(), stage.sim.agents().len());
    panel.row("");
    let marker = cast(stage, &panel.theme)[stage.chosen()];
    let name = format!("{} {}", marker.letter, agent.name());
    panel.button(
        panel.pair(&name, agent.state().name(), Style::new().fg(marker.colour).bold()),
        Action::Choose(1),
    );
    if count > 1 && !stage.is_playing() {
        let which = format!(" agent {} of {count}", stage.chosen() + 1);
        panel.button(
            vec!["[ ]".fg(panel.theme.amber), which.fg(panel.theme.dim)],
            Action::Choose(1),
        );
    }
    for key in agent.keys().numbers().map(Keys::one) {
        key_row(stage, key, "holds", panel);
    }
}

fn key_row(stage: &Stage, key: Keys, verb: &str, panel: &mut Panel) {
    let name: String = stage.level().settings().legend.key_names(key).collect();
    if let Some(sign) = Sign::key(stage, key, &panel.theme) {
        panel.row(sign.caption(&format!("{verb} {name}"), &panel.theme));
    }
}

/// The next few keys and portals on the chosen agent's way.
pub(super) fn ahead(stage: &Stage, panel: &mut Panel) {
    let milestones = Way::ahead_of(stage.agent()).milestones(stage, stage.agent().keys());
    if !milestones.is_empty() {
        panel.heading("Ahead");
    }
    for &milestone in milestones.iter().take(4) {
        match milestone {
            Milestone::Key(_, key) => key_row(stage, key, "key", panel),
            Milestone::Portal(from, to) => {
                if let Some((index, _)) = stage.portals_from(from).find(|it| it.1 == to) {
                    let sign = Sign::portal(stage, index, from, &panel.theme);
                    panel.row(sign.caption(stage.portal_name(index), &panel.theme));
                }
            }
        }
    }
}

pub(super) fn rooms(stage: &Stage, panel: &mut Panel) {
    let (Some(navigator), theme) = (stage.graph(), panel.theme) else { return };
    let letter = cast(stage, &theme)[stage.chosen()].letter;
    let here = navigator.room_at(stage.agent_cell());
    let goal = stage.agent().goal().and_then(|goal| navigator.room_meant(goal));
    if !navigator.rooms().is_empty() {
        panel.heading("Rooms");
    }
    for (index, room) in navigator.rooms().iter().enumerate().take(9) {
        let mark = match Some(index) {
            index if index == here => format!(" {letter}").bold(),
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
