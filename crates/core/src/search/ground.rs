//! A grid and all that has been made for it, which any number of askers share.

use std::ops::Deref;
use std::sync::{Arc, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::Engine;
use super::hierarchy::{Cuts, Design, Hierarchy, Plan, Scale};
use super::partition::Partition;
use super::prepared::{Prepared, Preparing};
use crate::cache::Cache;
use crate::grid::{Cell, Grid};

/// What lasts through edits.
#[derive(Clone, Debug, Default)]
struct Lasting {
    hierarchy: Option<Hierarchy>,
    /// Whether it has been made to a run's design, which that run will ask for again.
    is_bespoke: bool,
    /// Whether one has been dropped for its size.
    is_over_budget: bool,
}

/// A hierarchy that is right for the grid as it is. Any number of threads can hold one.
pub(super) struct Current<'a>(RwLockReadGuard<'a, Lasting>);

impl<'a> Current<'a> {
    fn of(lasting: RwLockReadGuard<'a, Lasting>, design: Option<&Design>) -> Option<Self> {
        let hierarchy = lasting.hierarchy.as_ref()?;
        let is_as_asked = design.is_none_or(|design| design == hierarchy.design());
        (hierarchy.is_current() && is_as_asked).then_some(Self(lasting))
    }
}

impl Deref for Current<'_> {
    type Target = Hierarchy;

    fn deref(&self) -> &Hierarchy {
        self.0.hierarchy.as_ref().expect("it was there when the lock was taken")
    }
}

#[derive(Debug)]
pub(super) struct Ground {
    pub(super) grid: Grid,
    pub(super) engine: Engine,
    /// The bytes that the hierarchy or the jump points may take.
    pub(super) budget: usize,
    /// The most work on preparing that a query may do, unless its asker keeps a schedule of its own.
    pub(super) slice: usize,
    prepared: OnceLock<Arc<Prepared>>,
    preparing: Cache<Option<Box<Preparing>>>,
    lasting: RwLock<Lasting>,
}

impl Clone for Ground {
    fn clone(&self) -> Self {
        let (grid, preparing) = (self.grid.clone(), self.preparing.clone());
        let (prepared, lasting) = (self.prepared.clone(), self.read().clone().into());
        Self { grid, prepared, preparing, lasting, ..*self }
    }
}

impl Ground {
    pub(super) fn new(grid: Grid, engine: Engine, budget: usize) -> Self {
        let (prepared, preparing, lasting) = Default::default();
        Self { grid, engine, budget, slice: usize::MAX, prepared, preparing, lasting }
    }

    pub(super) fn prepared(&self) -> Option<&Prepared> {
        self.prepared.get().map(Arc::as_ref)
    }

    /// Goes on preparing until that is done, or its work in all is more than `limit` makes of the
    /// work so far.
    pub(super) fn prepare(&self, limit: impl FnOnce(usize) -> usize) -> Option<&Prepared> {
        self.prepared().or_else(|| {
            let mut held = self.preparing.lock();
            if self.prepared().is_none() {
                let begin = || Box::new(Preparing::new(&self.grid, self.engine, self.budget));
                let mut preparing = held.take().unwrap_or_else(begin);
                let limit = limit(preparing.work);
                while preparing.work <= limit && !preparing.is_done() {
                    preparing.step(&self.grid);
                }
                if preparing.is_done() {
                    self.prepared.get_or_init(|| Arc::new(preparing.finish()));
                } else {
                    *held = Some(preparing);
                }
            }
            self.prepared()
        })
    }

    /// For when walking on a cell has changed. Returns the regions as they were before, if known.
    pub(super) fn note_edit(&mut self, cell: Cell) -> Option<Partition> {
        let lasting = self.lasting.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(hierarchy) = &mut lasting.hierarchy {
            hierarchy.spoil(cell);
        }
        *self.preparing.get_mut() = None;
        self.prepared.take().and_then(Arc::into_inner).map(|prepared| prepared.regions)
    }

    fn read(&self) -> RwLockReadGuard<'_, Lasting> {
        self.lasting.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Lasting> {
        self.lasting.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// The most work that an edit can make for the hierarchy. If there is none yet, one is planned
    /// if that is allowed.
    pub(super) fn work_of_an_edit(&self, may_plan: bool) -> Option<usize> {
        if may_plan && !self.is_over_budget() {
            self.advance(None, 0);
        }
        self.read().hierarchy.as_ref().map(|hierarchy| hierarchy.work_of_an_edit)
    }

    pub(super) fn is_over_budget(&self) -> bool {
        self.read().is_over_budget
    }

    /// The hierarchy, if it is current, and of this design where one is asked for.
    pub(super) fn current(&self, design: Option<&Design>) -> Option<Current<'_>> {
        Current::of(self.read(), design)
    }

    /// Does about this much work towards that. Returns the work done, and the hierarchy if that was
    /// enough. The caller must hold no [`Current`].
    pub(super) fn advance(
        &self,
        design: Option<&Design>,
        work: usize,
    ) -> (usize, Option<Current<'_>>) {
        let (grid, mut lasting) = (&self.grid, self.write());
        let has_the_cuts = |it: &Hierarchy| design.is_none_or(|own| own.cuts == it.design().cuts);
        let mut hierarchy = lasting.hierarchy.take().filter(has_the_cuts).unwrap_or_else(|| {
            let plan = Plan::new(grid, design.map_or(&Cuts::default(), |design| &design.cuts));
            Hierarchy::new(plan, Scale::of(grid))
        });
        if let Some(design) = design {
            hierarchy.rescale(design.scale);
        }
        let mut done = hierarchy.advance(grid, work, self.budget);
        if hierarchy.has_overflowed() && design.is_none() {
            hierarchy.widen();
            done += hierarchy.advance(grid, work.saturating_sub(done), self.budget);
        }
        let fits = hierarchy.fits(self.budget);
        let is_bespoke = lasting.is_bespoke || design.is_some();
        *lasting =
            Lasting { hierarchy: fits.then_some(hierarchy), is_bespoke, is_over_budget: !fits };
        (done, Current::of(RwLockWriteGuard::downgrade(lasting), design))
    }

    /// Has the hierarchy made again with more bits for its costs, unless a run is using it.
    pub(super) fn widen(&self) {
        let Lasting { hierarchy, is_bespoke, .. } = &mut *self.write();
        if let Some(hierarchy) = hierarchy.as_mut().filter(|_| !*is_bespoke) {
            hierarchy.widen();
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.prepared().map_or(0, Prepared::bytes)
            + self.read().hierarchy.as_ref().map_or(0, Hierarchy::bytes)
    }
}
