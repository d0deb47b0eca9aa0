//! What can be worked out from a grid beforehand, to answer queries faster.

use std::sync::{Arc, OnceLock};

use super::jump::JumpGraph;
use super::partition::Partition;
use super::scratch::Space;
use crate::grid::Grid;

/// Which method a [`Pathfinder`](super::Pathfinder) uses. Both always give a cheapest path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Jump points where all floor costs the same under `strict` diagonals, once preparing them
    /// has been earned; otherwise A*. That is a subgoal graph, with landmarks (ALT) as its heuristic.
    #[default]
    #[doc(alias = "JPS", alias = "subgoal graph", alias = "ALT", alias = "landmarks")]
    Auto,
    /// Plain A*, always.
    AStar,
}

/// It follows from the grid and the engine alone, so it does not matter who has made it, or when.
#[derive(Clone, Debug)]
pub(super) struct Prepared {
    pub(super) regions: Partition,
    pub(super) jumps: Option<JumpGraph>,
}

impl Prepared {
    pub(super) fn space(&self) -> Space<'_> {
        self.jumps.as_ref().map_or(Space::Cells, Space::Jumps)
    }

    pub(super) fn bytes(&self) -> usize {
        self.regions.bytes() + self.jumps.as_ref().map_or(0, JumpGraph::bytes)
    }
}

/// A grid, and what has been prepared for it so far.
#[derive(Clone, Debug)]
pub(super) struct Ground {
    pub(super) grid: Grid,
    pub(super) engine: Engine,
    pub(super) prepared: OnceLock<Arc<Prepared>>,
}

impl Ground {
    pub(super) fn prepared(&self) -> Option<&Prepared> {
        self.prepared.get().map(Arc::as_ref)
    }

    pub(super) fn prepare(&self) -> &Prepared {
        self.prepared.get_or_init(|| {
            Arc::new(Prepared {
                regions: Partition::of(&self.grid),
                jumps: (self.engine == Engine::Auto).then(|| JumpGraph::new(&self.grid)).flatten(),
            })
        })
    }
}
