//! The agents where they start, with their beats, their goals and what the guards see.

use bungalow_core::analysis::Beat;
use bungalow_core::grid::Point;
use bungalow_core::level::{AgentSpec, Mode};
use bungalow_core::sight::FieldOfView;
use bungalow_core::sim::{Agent, Sim};

use super::canvas::{Canvas, INK, LabelKind, PAPER, Short, runs, steps, stroke, swatch};

const PLAYER: &str = "#1b8a4b";
const GUARDS: [&str; 5] = ["#c8324a", "#d2601a", "#a32a86", "#8a4b2a", "#e0457f"];
const OTHERS: [&str; 5] = ["#2166ac", "#0f8b8d", "#5a5fc7", "#6d7a1f", "#4f6a7d"];
/// With more agents, their names would hide the level.
const MOST_NAMED: usize = 24;
const MOST_SIGHTS: usize = 100;

pub(in crate::export) fn colour_of(agent: &AgentSpec, number: usize) -> &'static str {
    match agent {
        AgentSpec { hunts: Some(_), .. } => GUARDS[number % GUARDS.len()],
        _ if agent.mode == Mode::Player || agent.name == AgentSpec::YOU => PLAYER,
        _ => OTHERS[number % OTHERS.len()],
    }
}

/// A path that fills the floor that an agent sees now.
pub(in crate::export) fn seen_by(sim: &Sim, agent: &Agent) -> String {
    let grid = sim.navigator().grid();
    let field = FieldOfView::new(grid, sim.cell_of(agent), agent.vision());
    let mut cells: Vec<_> = field.cells().filter(|&cell| grid.tile(cell).is_walkable()).collect();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    runs(grid, cells)
}

/// From a big agent's position to its middle.
fn to_middle(agent: &AgentSpec) -> Point {
    Point::new(0.5, 0.5) * (agent.size - 1) as f64
}

pub(super) fn beats(canvas: &mut Canvas, sim: &Sim, beats: &[Beat]) {
    let dashes =
        |unit: f64| format!(r#"stroke-dasharray="{} {}""#, Short(0.25 * unit), Short(0.2 * unit));
    for (number, (agent, beat)) in
        sim.agents().iter().zip(beats.iter().map(Beat::cells)).enumerate()
    {
        if beat.len() < 2 {
            continue;
        }
        let (path, shift) = (steps(sim.navigator().grid(), beat), Short(to_middle(agent.spec()).x));
        let more = format!(r#"transform="translate({shift} {shift})" {}"#, dashes(canvas.unit));
        canvas.stroke(&path, colour_of(agent.spec(), number), 0.08, &more);
        canvas.explain(stroke("M-.4 0h.8", INK, 0.1, &dashes(1.0)), "beat");
    }
}

pub(super) fn sights(canvas: &mut Canvas, sim: &Sim) {
    let guards = sim.agents().iter().enumerate().filter(|(_, agent)| agent.spec().hunts.is_some());
    for (number, guard) in guards.take(MOST_SIGHTS) {
        let (path, colour) = (seen_by(sim, guard), colour_of(guard.spec(), number));
        canvas.draw(format_args!(r#"<path d="{path}" fill="{colour}" fill-opacity=".16"/>"#));
    }
}

pub(super) fn goals(canvas: &mut Canvas, sim: &Sim) {
    let flag = |colour: &str| {
        format!(
            r#"<path d="M0 0V-.75L.5-.56L0-.37" fill="{colour}" stroke="{colour}" stroke-width=".07"/>"#
        )
    };
    for (number, agent) in
        sim.agents().iter().enumerate().filter(|_| sim.agents().len() <= MOST_NAMED)
    {
        let spec = agent.spec();
        for (place, what) in spec
            .via
            .iter()
            .map(|it| (it, "on the way"))
            .chain(spec.goal.iter().map(|it| (it, "goal")))
        {
            let Ok(cell) = sim.navigator().locate(place) else { continue };
            // The flag stands above its cell.
            canvas.marks.push(canvas.board.centre(cell) + Point::new(0.2, -0.4) * canvas.unit);
            canvas.mark(cell, &flag(colour_of(spec, number)), &format!("{}: {what}", spec.name));
            canvas
                .explain(format!(r#"<g transform="translate(-.2 .35)">{}</g>"#, flag(INK)), "goal");
        }
    }
}

/// A guard has a point on the side that it faces.
fn body(colour: &str, facing: Option<f64>, radius: f64) -> String {
    let paint = format!(r#"fill="{colour}" stroke="{PAPER}" stroke-width=".07""#);
    let shape = facing.map_or_else(
        || format!(r#"<circle r=".36" {paint}/>"#),
        |angle| {
            format!(
                r#"<path d="M.58 0L.22.29A.36.36 0 1 1 .22-.29z" transform="rotate({})" {paint}/>"#,
                Short(angle)
            )
        },
    );
    format!(r#"<g transform="scale({})">{shape}</g>"#, Short(radius))
}

pub(super) fn agents(canvas: &mut Canvas, sim: &Sim) {
    for (number, agent) in sim.agents().iter().enumerate() {
        let (spec, at) = (agent.spec(), agent.position() + to_middle(agent.spec()));
        let (colour, size) =
            (colour_of(spec, number), f64::max(1.0, spec.size as f64 / canvas.unit));
        canvas.mark(
            at,
            &body(colour, spec.hunts.as_ref().map(|_| agent.facing()), size),
            &spec.name,
        );
        if sim.agents().len() <= MOST_NAMED {
            canvas.label(&spec.name, at, LabelKind::Thing, colour);
        }
    }
}

/// The entries for the agents in the legend.
pub(super) fn explain(canvas: &mut Canvas, sim: &Sim, shows_sight: bool) {
    for agent in sim.agents() {
        match colour_of(agent.spec(), 0) {
            PLAYER => canvas.explain(body(PLAYER, None, 1.0), "player"),
            colour if agent.spec().hunts.is_some() => {
                canvas.explain(body(colour, Some(0.0), 1.0), "guard");
                if shows_sight {
                    canvas.explain(swatch(colour, 0.16), "what it sees");
                }
            }
            colour => canvas.explain(body(colour, None, 1.0), "agent"),
        }
    }
}
