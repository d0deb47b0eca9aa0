//! The first view's sidebar: the chosen agent, the rooms, the journey, and how its mode works.

use bungalow::grid::Keys;
use bungalow::level::Mode;
use bungalow::navigator::Reason;
use bungalow::waypoints::odds;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::tui::action::Action;
use crate::tui::markers::markers;
use crate::tui::overlays;
use crate::tui::paint::{Panel, clipped};
use crate::tui::scene::{Milestone, RouteLine, Sign};
use crate::tui::stage::{Layer, Stage};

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
    let marker = markers(stage, &panel.theme)[stage.chosen()];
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
    let milestones = RouteLine::ahead_of(stage.agent()).milestones(stage, stage.agent().keys());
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
    let letter = markers(stage, &theme)[stage.chosen()].letter;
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
        let label = format!("all {} rooms", navigator.rooms().len());
        panel.choice(" g ", &label, false, Action::Rooms);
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

/// How the chosen agent's mode finds its way, if the sidebar has room to spare.
pub(super) fn workings(stage: &Stage, panel: &mut Panel) {
    let rows = panel.spare_rows().saturating_sub(2);
    match stage.agent().mode() {
        _ if rows < 4 => {}
        Mode::Table
            if !stage.layers.has(Layer::Table)
                && stage.graph().is_some_and(|it| it.rooms().len() > 1) =>
        {
            overlays::table(stage, panel, rows);
        }
        Mode::Walk => walk(stage, panel, rows),
        Mode::AStar => effort(stage, panel),
        _ => {}
    }
}

/// The odds of the draw that it last made, and of the one that it comes to next.
fn walk(stage: &Stage, panel: &mut Panel, rows: usize) {
    let (Some(navigator), Some(drawn), theme) =
        (stage.graph(), stage.agent().last_draw(), panel.theme)
    else {
        panel.heading("Odds");
        return panel.paragraph("It draws a link at each waypoint.", panel.theme.dim);
    };
    for (title, at, taken) in
        [("Drawn at", drawn.from, Some(drawn.to)), ("Odds at", drawn.to, None)]
    {
        let Some(from) = navigator.waypoints().get(at.index()) else { continue };
        panel.heading(&format!("{title} {}{}", if from.found { '◇' } else { '◆' }, from.name));
        let links = navigator.links(at);
        let mut odds: Vec<_> = odds(&links).filter(|it| it.1 > 0.0).collect();
        let most = (rows / 2 - 1).max(2);
        let shown = if odds.len() > most { most - 1 } else { odds.len() };
        if shown < odds.len() {
            odds.sort_by_key(|(link, _)| Some(link.to) != taken);
        }
        for &(link, chance) in &odds[..shown] {
            let (mark, colour) =
                if taken == Some(link.to) { ('▸', theme.amber) } else { (' ', theme.cyan) };
            let Some(to) = navigator.waypoint(link.to) else { continue };
            let name = format!("{mark} to {}", to.name);
            panel.bar(&name, chance, &format!("{:.0}%", chance * 100.0), colour);
        }
        if shown < odds.len() {
            panel.row(format!("  and {} more", odds.len() - shown).fg(theme.dim));
        }
    }
}

fn effort(stage: &Stage, panel: &mut Panel) {
    let theme = panel.theme;
    panel.heading("A*'s effort, in nodes");
    match (stage.agent().journey(), stage.insights.effort.get()) {
        (None, _) => {
            panel.paragraph("Send the agent somewhere, to see how much is searched.", theme.dim);
        }
        (_, None) => panel.row("Working it out…".fg(theme.dim)),
        (_, Some(counts)) => {
            let most = counts.iter().map(|it| it.1).max().unwrap_or(0).max(1);
            for (index, &(method, count)) in counts.iter().enumerate() {
                let colour = if index == 0 { theme.amber } else { theme.blue };
                panel.bar(method.name(), count as f64 / most as f64, &count.to_string(), colour);
            }
            panel.choice("i", "watch it search", false, Action::Inspect);
        }
    }
}
