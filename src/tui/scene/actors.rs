//! What moves: agents, the chosen one's way, shots and balls.

use std::collections::BTreeSet;

use bungalow::grid::Point;
use bungalow::level::Mode;
use bungalow::sim::{Agent, State};
use ratatui::style::Style;
use unicode_width::UnicodeWidthChar;

use super::ways::Way;
use crate::tui::paint::{Canvas, mix};
use crate::tui::stage::{Stage, covers};

/// The chosen agent's trail, the light about it, and its way ahead.
pub(in crate::tui) fn route(stage: &Stage, way: &Way, canvas: &mut Canvas) {
    let (agent, theme, here) = (stage.agent(), canvas.theme, stage.agent_cell());
    for (age, &cell) in stage.trail.iter().enumerate().skip(1) {
        let strength = 1.0 - age as f64 / 14.0;
        if theme.has_few_shades {
            canvas.dot(cell, '·', mix(theme.floor, theme.amber, strength));
        } else {
            canvas.tint(cell, theme.amber, 0.22 * strength, ' ');
        }
    }
    if !theme.has_few_shades && !canvas.is_overview() {
        for cell in (0..49).map(|n| here.offset(n % 7 - 3, n / 7 - 3)) {
            if stage.navigator().grid().can_walk(here, cell) {
                canvas.tint(
                    cell,
                    theme.amber,
                    0.11 - 0.033 * agent.position().distance(cell.into()),
                    ' ',
                );
            }
        }
    }
    if agent.mode() != Mode::Player || agent.ahead().nth(2).is_some() {
        way.paint(canvas, '•', theme.amber);
    }
    for place in agent.via().iter().filter_map(|place| stage.navigator().locate(place).ok()) {
        canvas.tint(place, theme.amber, 0.35, ' ');
        canvas.text(place, "○", theme.amber);
    }
    let goal = agent.goal().and_then(|goal| stage.navigator().locate(goal).ok());
    if let Some(goal) = goal.filter(|_| agent.state() != State::Arrived) {
        canvas.tint(goal, theme.amber, 0.35, ' ');
        canvas.text(
            goal,
            "◎",
            if canvas.is_overview() { theme.badge(theme.amber) } else { theme.amber.into() },
        );
    }
}

/// Shades what can be reached, when that has been asked for to explain what can not.
pub(in crate::tui) fn reach(stage: &Stage, canvas: &mut Canvas) {
    let (Some(reach), theme) = (stage.insights.reach.get(), canvas.theme) else { return };
    for cell in canvas.cells().filter(|&cell| reach.contains(cell)) {
        canvas.tint(cell, theme.green, 0.2, '░');
    }
}

/// A letter for who it is, and a sign for a state that must show without colour.
fn glyphs(agent: &Agent, is_chosen: bool) -> (char, &'static str) {
    let initial = agent.name().chars().next().filter(|initial| initial.width() == Some(1));
    let body = match agent.mode() {
        _ if is_chosen => '@',
        Mode::Crowd => '●',
        _ => initial.unwrap_or('●'),
    };
    let sign = match agent.state() {
        State::Chasing | State::Watching => "!",
        State::Searching => "?",
        State::Stuck => "×",
        State::Resting => "z",
        _ => "",
    };
    (body, sign)
}

pub(in crate::tui) fn agents(stage: &Stage, canvas: &mut Canvas) {
    let (all, theme) = (stage.sim.agents(), canvas.theme);
    // The chosen one comes last, and so on top.
    for index in (0..all.len()).filter(|&index| index != stage.chosen()).chain([stage.chosen()]) {
        let (agent, is_chosen) = (&all[index], index == stage.chosen());
        let (position, side) = (agent.position(), agent.spec().size as i32);
        if side == 1 && !canvas.shows(position) || !stage.is_in_sight(stage.sim.cell_of(agent)) {
            continue;
        }
        let (colour, (body, sign)) = (stage.agent_colour(index, &theme), glyphs(agent, is_chosen));
        if side > 1 {
            canvas
                .cells()
                .filter(|&cell| covers(agent, cell))
                .for_each(|cell| canvas.tint(cell, colour, 0.35, '▒'));
        }
        if canvas.is_overview() && !is_chosen {
            canvas.dot(position.cell(), body, colour);
            continue;
        }
        let text = match (canvas.columns(), sign) {
            (1, "") => body.to_string(),
            (1, _) if is_chosen => body.to_string(),
            (1, _) => sign.to_owned(),
            _ => format!(
                "{body}{}",
                if sign.is_empty() && position.x.fract() == 0.0 { " " } else { sign }
            ),
        };
        let style = if canvas.is_overview() { theme.badge(colour) } else { colour.into() };
        canvas.text(position, &text, style.bold());
    }
    let trouble = all
        .iter()
        .filter(|agent| agent.mode() == Mode::Crowd)
        .chain([stage.agent()])
        .filter_map(|agent| agent.reason()?.cell());
    for cell in trouble.collect::<BTreeSet<_>>() {
        canvas.tint(cell, theme.red, 0.45, '×');
    }
}

pub(in crate::tui) fn missiles(stage: &Stage, canvas: &mut Canvas) {
    let theme = canvas.theme;
    let mut draw = |point: Point, glyph, colour| {
        if stage.is_in_sight(point.cell()) {
            canvas.text(point, glyph, Style::new().fg(colour).bold());
        }
    };
    stage.sim.balls().for_each(|ball| draw(ball, "o", theme.green));
    stage.sim.shots().for_each(|shot| draw(shot, "*", mix(theme.red, theme.amber, 0.4)));
}
