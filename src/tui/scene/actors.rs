//! What moves: agents, the chosen one's way, shots and balls.

use std::collections::BTreeSet;

use bungalow::grid::{Cell, Point};
use bungalow::level::Mode;
use bungalow::sim::State;
use ratatui::style::{Color, Style};

use super::ways::Way;
use crate::tui::cast::{Marker, cast};
use crate::tui::paint::{Canvas, mix};
use crate::tui::stage::{Stage, TRAIL};

/// The chosen agent's trail, the light about it, and its way ahead.
pub(in crate::tui) fn route(stage: &Stage, way: &Way, canvas: &mut Canvas) {
    let (agent, theme, here) = (stage.agent(), canvas.theme, stage.agent_cell());
    for (age, &cell) in stage.trail.iter().enumerate().skip(1) {
        let strength = 1.0 - age as f64 / TRAIL as f64;
        if theme.has_few_shades {
            canvas.dot(cell, '·', mix(theme.floor, theme.amber, strength));
        } else if canvas.is_detailed() {
            canvas.dot(cell, '·', mix(theme.floor, theme.amber, 0.7 * strength));
        } else {
            canvas.tint(cell, theme.amber, 0.22 * strength, ' ');
        }
    }
    if !theme.has_few_shades && !canvas.is_overview() {
        for cell in (0..49).map(|n| here.offset(n % 7 - 3, n / 7 - 3)) {
            if stage.navigator().grid().can_walk(here, cell) {
                canvas.light(cell, theme.amber, |place| {
                    0.11 - 0.033 * agent.position().distance(place)
                });
            }
        }
    }
    if agent.mode() != Mode::Player || agent.ahead().nth(2).is_some() {
        way.paint(canvas, '•', theme.amber);
    }
    for place in agent.via().iter().filter_map(|place| stage.navigator().locate(place).ok()) {
        beacon(stage, canvas, place);
        canvas.text(place, "○", theme.amber);
    }
    let goal = agent.goal().and_then(|goal| stage.navigator().locate(goal).ok());
    if let Some(goal) = goal.filter(|_| agent.state() != State::Arrived) {
        beacon(stage, canvas, goal);
        canvas.text(
            goal,
            "◎",
            if canvas.is_overview() { theme.badge(theme.amber) } else { theme.amber.into() },
        );
    }
}

/// Shades what can be reached, when that has been asked for to explain what can not.
pub(in crate::tui) fn reachable(stage: &Stage, canvas: &mut Canvas) {
    let (Some(reach), theme) = (stage.insights.reachable.get(), canvas.theme) else { return };
    for cell in canvas.cells().filter(|&cell| reach.contains(cell)) {
        canvas.tint(cell, theme.green, 0.2, '░');
    }
}

pub(in crate::tui) fn agents(stage: &Stage, canvas: &mut Canvas) {
    let (all, theme) = (stage.sim.agents(), canvas.theme);
    let cast = cast(stage, &theme);
    // The chosen one comes last, and so on top.
    for index in (0..all.len()).filter(|&index| index != stage.chosen()).chain([stage.chosen()]) {
        let (agent, is_chosen) = (&all[index], index == stage.chosen());
        let (position, side) = (agent.position(), agent.spec().size as i32);
        if side == 1 && !canvas.shows(position) || !stage.is_in_sight(stage.sim.cell_of(agent)) {
            continue;
        }
        let marker = cast[index];
        for cell in (0..side * side)
            .filter(|_| side > 1)
            .map(|n| position.cell().offset(n % side, n / side))
        {
            canvas.tint(cell, marker.colour, 0.35, '▒');
        }
        if canvas.is_large() {
            if is_chosen || marker.is_lit {
                let colour = if index == stage.sim.lead() && !marker.is_lit {
                    theme.amber
                } else {
                    marker.colour
                };
                glow(stage, canvas, position, colour, 0.45);
            }
            token(canvas, position, marker, is_chosen);
        } else if canvas.is_overview() && !is_chosen {
            canvas.dot(position.cell(), marker.letter, marker.colour);
        } else {
            let Marker { letter, sign, .. } = marker;
            let text = match (canvas.columns(), sign) {
                (1, _) if is_chosen || sign.is_empty() => letter.to_string(),
                (1, _) => sign.to_owned(),
                (_, "") if position.x.fract() == 0.0 => format!("{letter} "),
                _ => format!("{letter}{sign}"),
            };
            let is_lit = marker.is_lit || canvas.is_overview();
            canvas.legible_text(position, &text, Marker { is_lit, ..marker }.style(&theme));
        }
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

/// An agent among large cells: its letter on a counter, which moves a column at a time.
fn token(canvas: &mut Canvas, position: Point, marker: Marker, is_chosen: bool) {
    let (theme, (column, row)) = (canvas.theme, canvas.camera.project(position));
    let Marker { letter, colour, sign, .. } = marker;
    let is_counter = letter != '●' || is_chosen;
    let (left, right) = match (theme.is_ascii || theme.is_flat, is_chosen) {
        (true, true) => ("[", "]"),
        (true, false) => ("(", ")"),
        (false, _) => ("▐", "▌"),
    };
    if is_counter {
        canvas.write((column - 1, row), left, colour);
        canvas.write((column + 1, row), right, colour);
    }
    let is_lit = if theme.has_pixels() { is_counter } else { is_chosen || marker.is_lit };
    canvas.write(
        (column, row),
        letter.encode_utf8(&mut [0; 4]),
        Marker { is_lit, ..marker }.style(&theme),
    );
    canvas.write((column + 1 + i32::from(is_counter), row), sign, Style::new().fg(colour).bold());
}

/// Light on the floor, which is `strength` at a point and has gone a little over a cell from it.
fn glow(stage: &Stage, canvas: &mut Canvas, centre: Point, colour: Color, strength: f64) {
    let about = (0..9).map(|n| centre.cell().offset(n % 3 - 1, n / 3 - 1));
    for cell in about.filter(|&cell| stage.navigator().grid().is_walkable(cell)) {
        canvas.light(cell, colour, |place| strength * (1.0 - centre.distance(place) / 1.15));
    }
}

/// Sets off a place that the chosen agent is bound for.
fn beacon(stage: &Stage, canvas: &mut Canvas, cell: Cell) {
    if canvas.is_detailed() {
        glow(stage, canvas, cell.into(), canvas.theme.amber, 0.5);
    } else {
        canvas.tint(cell, canvas.theme.amber, 0.35, ' ');
    }
}

pub(in crate::tui) fn missiles(stage: &Stage, canvas: &mut Canvas) {
    let (theme, is_seen) = (canvas.theme, |point: &Point| stage.is_in_sight(point.cell()));
    for ball in stage.sim.balls().filter(is_seen) {
        canvas.text(ball, "o", Style::new().fg(theme.green).bold());
    }
    for shot in stage.sim.shots().filter(is_seen) {
        if !canvas.is_overview() {
            glow(stage, canvas, shot, mix(theme.red, theme.amber, 0.6), 0.9);
        }
        canvas.text(shot, "*", theme.badge(mix(theme.red, theme.amber, 0.7)).bold());
    }
}
