//! What is worked out from a grid to answer queries faster, and holds until the next edit.

use super::hierarchy::{Cuts, Plan};
use super::jump::{JumpGraph, Making};
use super::partition::Partition;
use crate::grid::{Grid, Labelling};

/// Which method a [`Pathfinder`](super::Pathfinder) uses. Both always give a cheapest path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// A*, until preparing something faster has been earned. Where all floor costs the same under
    /// `strict` diagonals and nothing changes, that is jump points: a subgoal graph, with landmarks
    /// (ALT) as its heuristic. Anywhere else it is a contraction hierarchy, repaired after edits.
    #[default]
    #[doc(alias = "JPS", alias = "subgoal graph", alias = "ALT", alias = "landmarks")]
    #[doc(alias = "CCH", alias = "contraction hierarchy", alias = "HPA*")]
    Auto,
    /// Plain A*, always.
    AStar,
}

/// It follows from the grid and the settings alone, so it does not matter who has made it, or when.
#[derive(Clone, Debug)]
pub(super) struct Prepared {
    pub(super) regions: Partition,
    pub(super) jumps: Option<JumpGraph>,
    /// What making it took, however that was sliced.
    pub(super) work: usize,
}

impl Prepared {
    pub(super) fn bytes(&self) -> usize {
        self.regions.bytes() + self.jumps.as_ref().map_or(0, JumpGraph::bytes)
    }
}

/// The same in the making.
#[derive(Clone, Debug)]
pub(super) struct Preparing {
    regions: Labelling,
    jumps: Option<Making>,
    budget: usize,
    /// What has been done so far, in cells that A* would expand in the same time.
    pub(super) work: usize,
}

impl Preparing {
    pub(super) fn new(grid: &Grid, engine: Engine, budget: usize) -> Self {
        let jumps = (engine == Engine::Auto).then(|| Making::new(grid, budget)).flatten();
        Self { regions: Labelling::new(grid.size()), jumps, budget, work: 0 }
    }

    pub(super) fn is_done(&self) -> bool {
        self.regions.is_done() && self.jumps.as_ref().is_none_or(Making::is_done)
    }

    /// Does the next piece, which takes some hundredths of a millisecond.
    pub(super) fn step(&mut self, grid: &Grid) {
        if !self.regions.is_done() {
            self.regions.advance(grid, 4096, |_| true, |_, _| true, |_, _| {});
            self.work += 1024;
        } else if let Some(jumps) = &mut self.jumps {
            let hierarchy_fits = || Plan::new(grid, &Cuts::default()).most_bytes() <= self.budget;
            match jumps.step(grid, hierarchy_fits) {
                Some(work) => self.work += work,
                None => self.jumps = None,
            }
        }
    }

    pub(super) fn finish(self) -> Prepared {
        let (regions, jumps) = (Partition::of(self.regions.regions), self.jumps);
        Prepared { regions, jumps: jumps.map(Making::into_graph), work: self.work }
    }
}
