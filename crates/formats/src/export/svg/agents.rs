//! The agents where they start, with their beats, their goals and what the guards see.

use bungalow_core::analysis::Beat;
use bungalow_core::grid::Point;
use bungalow_core::level::{AgentSpec, Mode};
use bungalow_core::sight::FieldOfView;
use bungalow_core::sim::{Agent, Sim};

use super::canvas::{Canvas, LabelKind, Rounded, cells_path, steps_path, stroke, swatch};
use super::palette::{INK, LILAC, LIME, MINT, ORANGE, PAPER, PINK, SKY, VIOLET};

const GUARDS: [&str; 6] = [ORANGE, MINT, PINK, LIME, SKY, LILAC];
/// The most agents that get names and goal flags. More would hide the level.
const MAX_NAMED: usize = 24;
/// The most guards whose fields of view are drawn.
const MAX_SIGHTS: usize = 100;

/// Each agent, with the colour that the screen gives it.
pub(in crate::export) fn colours(sim: &Sim) -> impl Iterator<Item = (&Agent, &'static str)> {
    let mut guards = GUARDS.into_iter().cycle();
    sim.agents().iter().map(move |agent| match agent.spec() {
        AgentSpec { hunts: Some(_), .. } => (agent, guards.next().unwrap_or(ORANGE)),
        spec if spec.mode == Mode::Player || spec.name == AgentSpec::YOU => (agent, INK),
        _ => (agent, VIOLET),
    })
}

/// A path that fills the floor that an agent sees now.
pub(in crate::export) fn seen_by(sim: &Sim, agent: &Agent) -> String {
    let grid = sim.navigator().grid();
    let field = FieldOfView::new(grid, sim.cell_of(agent), agent.vision());
    let mut cells: Vec<_> = field.cells().filter(|&cell| grid.tile(cell).is_walkable()).collect();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells_path(grid, cells)
}

/// From a big agent's position to its middle.
fn to_middle(agent: &AgentSpec) -> Point {
    Point::new(0.5, 0.5) * (agent.size - 1) as f64
}

pub(super) fn beats(canvas: &mut Canvas, sim: &Sim, beats: &[Beat]) {
    let dashes = |unit: f64| {
        format!(r#"stroke-dasharray="{} {}""#, Rounded(0.25 * unit), Rounded(0.2 * unit))
    };
    for ((agent, colour), beat) in colours(sim).zip(beats.iter().map(Beat::cells)) {
        if beat.len() < 2 {
            continue;
        }
        let path = steps_path(sim.navigator().grid(), beat);
        let shift = Rounded(to_middle(agent.spec()).x);
        let more = format!(r#"transform="translate({shift} {shift})" {}"#, dashes(canvas.unit));
        canvas.stroke(&path, colour, 0.08, &more);
        canvas.add_to_legend(stroke("M-.4 0h.8", INK, 0.1, &dashes(1.0)), "beat");
    }
}

pub(super) fn sights(canvas: &mut Canvas, sim: &Sim) {
    let guards = colours(sim).filter(|(agent, _)| agent.spec().hunts.is_some());
    for (guard, colour) in guards.take(MAX_SIGHTS) {
        let path = seen_by(sim, guard);
        canvas.draw(format_args!(r#"<path d="{path}" fill="{colour}" fill-opacity=".24"/>"#));
    }
}

pub(super) fn goals(canvas: &mut Canvas, sim: &Sim) {
    let flag = |colour: &str| {
        format!(
            r#"<path d="M0 0V-.75L.5-.56L0-.37" fill="{colour}" stroke="{colour}" stroke-width=".07"/>"#
        )
    };
    let sample = format!(r#"<g transform="translate(-.2 .35)">{}</g>"#, flag(INK));
    for (agent, colour) in colours(sim).filter(|_| sim.agents().len() <= MAX_NAMED) {
        let AgentSpec { name, via, goal, .. } = agent.spec();
        let on_the_way = via.iter().map(|place| (place, "on the way"));
        for (place, what) in on_the_way.chain(goal.iter().map(|place| (place, "goal"))) {
            let Ok(cell) = sim.navigator().locate(place) else { continue };
            // The flag stands above its cell.
            canvas.marks.push(canvas.geometry.centre(cell) + Point::new(0.2, -0.4) * canvas.unit);
            canvas.mark(cell, &flag(colour), &format!("{name}: {what}"));
            canvas.add_to_legend(&sample, "goal");
        }
    }
}

/// An agent's disc. A guard's has a point on the side that it faces.
fn body(colour: &str, facing: Option<f64>, radius: f64) -> String {
    const GUARD: &str = "M.58 0L.22.29A.36.36 0 1 1 .22-.29z";
    let paint = format!(r#"fill="{colour}" stroke="{PAPER}" stroke-width=".07""#);
    let shape = match facing.map(Rounded) {
        Some(angle) => format!(r#"<path d="{GUARD}" transform="rotate({angle})" {paint}/>"#),
        None => format!(r#"<circle r=".36" {paint}/>"#),
    };
    format!(r#"<g transform="scale({})">{shape}</g>"#, Rounded(radius))
}

pub(super) fn bodies(canvas: &mut Canvas, sim: &Sim) {
    for (agent, colour) in colours(sim) {
        let (spec, at) = (agent.spec(), agent.position() + to_middle(agent.spec()));
        let size = f64::max(1.0, spec.size as f64 / canvas.unit);
        let facing = spec.hunts.as_ref().map(|_| agent.facing());
        canvas.mark(at, &body(colour, facing, size), &spec.name);
        if sim.agents().len() <= MAX_NAMED {
            canvas.label(&spec.name, at, LabelKind::Thing, colour);
        }
    }
}

/// Adds the legend's entries for the kinds of agent in the level.
pub(super) fn add_to_legend(canvas: &mut Canvas, sim: &Sim, shows_sight: bool) {
    for (_, colour) in colours(sim) {
        match colour {
            INK => canvas.add_to_legend(body(INK, None, 1.0), "player"),
            VIOLET => canvas.add_to_legend(body(VIOLET, None, 1.0), "agent"),
            _ => {
                canvas.add_to_legend(body(colour, Some(0.0), 1.0), "guard");
                if shows_sight {
                    canvas.add_to_legend(swatch(colour, 0.24), "what it sees");
                }
            }
        }
    }
}
