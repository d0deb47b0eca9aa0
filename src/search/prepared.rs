//! What can be worked out from a grid beforehand, to answer queries faster.

use std::ops::Deref;
use std::sync::{Arc, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::hierarchy::{Cuts, Hierarchy, Plan};
use super::jump::JumpGraph;
use super::partition::Partition;
use crate::grid::{Cell, Grid};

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

/// What holds until the next edit. It follows from the grid and the settings alone, so it does not
/// matter who has made it, or when.
#[derive(Clone, Debug)]
pub(super) struct Prepared {
    pub(super) regions: Partition,
    pub(super) jumps: Option<JumpGraph>,
}

/// What lasts through edits.
#[derive(Clone, Debug, Default)]
struct Lasting {
    hierarchy: Option<Hierarchy>,
    /// Whether one has been dropped for its size.
    is_over_budget: bool,
}

/// A hierarchy that is right for the grid as it is. Any number of threads can hold one.
pub(super) struct Current<'a>(RwLockReadGuard<'a, Lasting>);

impl<'a> Current<'a> {
    fn of(lasting: RwLockReadGuard<'a, Lasting>, cuts: Option<&Cuts>) -> Option<Self> {
        let hierarchy = lasting.hierarchy.as_ref()?;
        (hierarchy.is_current() && hierarchy.is_cut(cuts)).then_some(Self(lasting))
    }
}

impl Deref for Current<'_> {
    type Target = Hierarchy;

    fn deref(&self) -> &Hierarchy {
        self.0.hierarchy.as_ref().expect("it was there when the lock was taken")
    }
}

/// A grid, and what has been prepared for it so far.
#[derive(Debug)]
pub(super) struct Ground {
    pub(super) grid: Grid,
    pub(super) engine: Engine,
    /// The bytes that the hierarchy or the jump points may take.
    pub(super) budget: usize,
    /// The most work on preparing that a query may do, unless its asker keeps a schedule of its own.
    pub(super) slice: usize,
    prepared: OnceLock<Arc<Prepared>>,
    lasting: RwLock<Lasting>,
}

impl Clone for Ground {
    fn clone(&self) -> Self {
        let (grid, prepared) = (self.grid.clone(), self.prepared.clone());
        Self { grid, prepared, lasting: self.read().clone().into(), ..*self }
    }
}

impl Ground {
    pub(super) fn new(grid: Grid, engine: Engine, budget: usize) -> Self {
        let (prepared, lasting) = Default::default();
        Self { grid, engine, budget, slice: usize::MAX, prepared, lasting }
    }

    pub(super) fn prepared(&self) -> Option<&Prepared> {
        self.prepared.get().map(Arc::as_ref)
    }

    pub(super) fn prepare(&self) -> &Prepared {
        self.prepared.get_or_init(|| {
            let grid = &self.grid;
            let is_hierarchy_better = || {
                JumpGraph::is_cluttered(grid)
                    && Plan::new(grid, &Cuts::default()).most_bytes() <= self.budget
            };
            let is_wanted =
                self.engine == Engine::Auto && JumpGraph::suits(grid) && !is_hierarchy_better();
            let jumps = is_wanted.then(|| JumpGraph::new(grid, self.budget)).flatten();
            Arc::new(Prepared { regions: Partition::of(grid), jumps })
        })
    }

    /// For when walking on a cell has changed. Returns the regions as they were before, if known.
    pub(super) fn note_edit(&mut self, cell: Cell) -> Option<Partition> {
        let lasting = self.lasting.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(hierarchy) = &mut lasting.hierarchy {
            hierarchy.spoil(&self.grid, cell);
        }
        self.prepared.take().and_then(Arc::into_inner).map(|prepared| prepared.regions)
    }

    fn read(&self) -> RwLockReadGuard<'_, Lasting> {
        self.lasting.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Lasting> {
        self.lasting.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether there is one, current or not.
    pub(super) fn has_hierarchy(&self) -> bool {
        self.read().hierarchy.is_some()
    }

    pub(super) fn is_over_budget(&self) -> bool {
        self.read().is_over_budget
    }

    /// The hierarchy, if it is current, and has these cuts where any are asked for.
    pub(super) fn current(&self, cuts: Option<&Cuts>) -> Option<Current<'_>> {
        Current::of(self.read(), cuts)
    }

    /// Does about this much work towards that. Returns the work done, and the hierarchy if that was
    /// enough. The caller must hold no [`Current`].
    pub(super) fn advance(&self, cuts: Option<&Cuts>, work: usize) -> (usize, Option<Current<'_>>) {
        let (grid, mut lasting) = (&self.grid, self.write());
        let mut hierarchy =
            lasting.hierarchy.take().filter(|it| it.is_cut(cuts)).unwrap_or_else(|| {
                Hierarchy::new(grid, Plan::new(grid, cuts.unwrap_or(&Cuts::default())))
            });
        let done = hierarchy.advance(grid, work, self.budget);
        let fits = hierarchy.fits(self.budget);
        *lasting = Lasting { hierarchy: fits.then_some(hierarchy), is_over_budget: !fits };
        (done, Current::of(RwLockWriteGuard::downgrade(lasting), cuts))
    }

    /// Makes the hierarchy again with more bits for its costs.
    pub(super) fn widen<'a>(&'a self, current: Current<'a>) -> Option<Current<'a>> {
        let cuts = current.cuts().clone();
        drop(current);
        self.write().hierarchy.as_mut()?.widen();
        self.advance(Some(&cuts), usize::MAX).1
    }

    pub(super) fn bytes(&self) -> usize {
        let jumps = self.prepared().and_then(|it| it.jumps.as_ref()).map_or(0, JumpGraph::bytes);
        let regions = self.prepared().map_or(0, |it| it.regions.bytes());
        jumps + regions + self.read().hierarchy.as_ref().map_or(0, Hierarchy::bytes)
    }
}
