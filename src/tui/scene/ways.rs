//! A route on the map: dots along its legs, and none between the two ends of a portal.

use bungalow::grid::{Cell, Keys, Point, line};
use bungalow::sim::Agent;
use ratatui::style::Color;

use crate::tui::paint::Canvas;
use crate::tui::stage::Stage;

/// More points than this are not drawn.
const LONGEST: usize = 20_000;

/// What a route does besides walking.
#[derive(Clone, Copy)]
pub(in crate::tui) enum Milestone {
    Portal(Cell, Cell),
    Key(Cell, Keys),
}

/// A route's points, each with whether it is come to through a portal.
#[derive(Default)]
pub(in crate::tui) struct Way(Vec<(Point, bool)>);

impl Way {
    /// From its points, and the index of each that is left through a portal.
    pub(in crate::tui) fn new(points: impl Iterator<Item = Point>, portals: &[usize]) -> Self {
        let follows_portal = |at: usize| at > 0 && portals.binary_search(&(at - 1)).is_ok();
        Self(points.take(LONGEST).enumerate().map(|(at, it)| (it, follows_portal(at))).collect())
    }

    pub(in crate::tui) fn ahead_of(agent: &Agent) -> Self {
        Self([(agent.position(), false)].into_iter().chain(agent.legs_ahead()).collect())
    }

    pub(in crate::tui) fn paint(&self, canvas: &mut Canvas, glyph: char, colour: Color) {
        for stretch in self.0.chunk_by(|_, &(_, is_by_portal)| !is_by_portal) {
            canvas.path(stretch.iter().map(|&(point, _)| point), glyph, colour);
        }
    }

    /// In order, for an agent that sets off with some keys.
    pub(in crate::tui) fn milestones(&self, stage: &Stage, mut held: Keys) -> Vec<Milestone> {
        let (legend, mut milestones) = (&stage.level().settings().legend, Vec::new());
        let has_keys = legend.key_names(Keys::ALL - held).next().is_some();
        for &[(from, _), (to, is_by_portal)] in self.0.array_windows() {
            let (from, to) = (from.cell(), to.cell());
            milestones.extend(is_by_portal.then_some(Milestone::Portal(from, to)));
            for cell in line(if is_by_portal { to } else { from }, to).take_while(|_| has_keys) {
                let new = stage.navigator().grid().tile(cell).gives() - held;
                held |= new;
                milestones
                    .extend(new.numbers().map(|number| Milestone::Key(cell, Keys::one(number))));
            }
        }
        milestones
    }

    /// The cells of its milestones.
    pub(in crate::tui) fn fixtures_used(&self, stage: &Stage, held: Keys) -> Vec<Cell> {
        let cells = |milestone| match milestone {
            Milestone::Portal(from, to) => [from, to],
            Milestone::Key(cell, _) => [cell; 2],
        };
        self.milestones(stage, held).into_iter().flat_map(cells).collect()
    }
}
