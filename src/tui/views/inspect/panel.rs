//! The inspector's sidebar: every method's count, the options, the node pointed at and the queue.

use bungalow::search::{Method, Node, Pathfinder, Search};
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::query::Scores;
use crate::tui::action::Action;
use crate::tui::paint::{Panel, clipped};
use crate::tui::stage::Stage;

/// A number in at most five columns.
fn brief(count: usize) -> String {
    match count {
        ..100_000 => count.to_string(),
        100_000..10_000_000 => format!("{}k", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}

/// Each method's nodes and cost. A path that is not the cheapest is red, and has a `!`.
pub(super) fn methods(scores: Option<&Scores>, chosen: usize, panel: &mut Panel) {
    let (theme, room) = (panel.theme, panel.width().saturating_sub(12));
    let heading = if scores.is_some() { "nodes  cost " } else { "Searching…" };
    panel.row(panel.pair("", heading, Style::new()).fg(theme.dim));
    for (index, &method) in Method::ALL.iter().enumerate() {
        let name = match method {
            Method::JumpPoints if room < 13 => "jumps",
            Method::BreadthFirst if room < 13 => "breadth",
            Method::Hierarchy if room < 9 => "hier.",
            method => method.name(),
        };
        let name = clipped(name, room);
        let gap = " ".repeat(room.saturating_sub(name.chars().count()));
        let figures = match scores.map(|scores| (scores, scores.score(method))) {
            None => Span::raw(""),
            Some((_, None)) => format!("{:>5}{:>6}", "-", "-").fg(theme.dim),
            Some((scores, Some(score))) => {
                let cost = match score.cost {
                    f64::INFINITY => "none".to_owned(),
                    cost @ ..999.9 => format!("{cost:.1}"),
                    cost => brief(cost.round() as usize),
                };
                let text = format!("{:>5}{cost:>6}", brief(score.expanded));
                let is_dearer = scores.better_than(score.cost).is_some();
                if is_dearer { (text + "!").fg(theme.red) } else { text.into() }
            }
        };
        let style = if index == chosen { theme.badge(theme.text) } else { Style::new() };
        panel.button(vec![Span::styled(name, style), gap.into(), figures], Action::Pick(index));
    }
}

pub(super) fn node(node: Option<Node>, method: Method, panel: &mut Panel) {
    let Some(Node { g, h, visited, .. }) = node else { return panel.heading("Not reached") };
    panel.heading(match (visited, method) {
        (true, Method::Hierarchy) => "From the start",
        (false, Method::Hierarchy) => "From the goal",
        (true, _) => "Visited",
        (false, _) => "On the frontier",
    });
    for (name, value) in [("g, so far", g), ("h, to go", h), ("f, in all", g + h)] {
        panel.figure(name, &format!("{value:.2}"));
    }
}

pub(super) fn queue(stage: &Stage, search: &Search, finder: &Pathfinder, panel: &mut Panel) {
    let (theme, cells) = (panel.theme, search.queue(finder, (panel.height() / 6).clamp(3, 8)));
    if cells.is_empty() {
        return;
    }
    panel.row("");
    panel.row(panel.pair("queue", "g + h = f", Style::new()).fg(theme.dim).bold());
    for (place, cell) in cells.into_iter().enumerate() {
        let Some(node) = search.node(finder, cell) else { continue };
        let sum = format!("{:.1} + {:.1} = {:.1}", node.g, node.h, node.g + node.h);
        let sum = if panel.width() < 26 { sum.replace(' ', "") } else { sum };
        let style = if place == 0 { theme.badge(theme.green) } else { theme.green.into() };
        panel.row(panel.pair(&stage.cell_text(cell), &sum, style));
    }
}
