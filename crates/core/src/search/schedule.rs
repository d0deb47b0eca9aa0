//! A run's own reckoning of when it has the hierarchy.
//!
//! The real one is shared: others may have cut it differently or repaired it already, and a run that
//! is read from a file finds none. So a run keeps a design of its own, takes each edit to need the
//! most work that it could, and uses the hierarchy from when it has paid for that. It pays from what
//! its searching earns, a slice at a time, and the real work is done as it pays.

use serde::{Deserialize, Serialize};

use super::ground::{Current, Ground};
use super::hierarchy::{Cuts, Design, Plan, Scale};
use super::ledger::{PREPARING, SLICE};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Schedule {
    /// What A* has earned so far.
    Earning(usize),
    Paying(Order),
    /// The hierarchy would take too much memory.
    GivenUp,
}

/// The hierarchy that a run has asked for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Order {
    design: Design,
    /// The work of making it, the most that an edit takes, and what is still to pay.
    whole: usize,
    for_an_edit: usize,
    owed: usize,
    /// How far the credit is below a slice.
    spent: usize,
}

impl Default for Schedule {
    fn default() -> Self {
        Self::Earning(0)
    }
}

impl Schedule {
    /// Counts work by A* that the hierarchy could have saved.
    pub(super) const fn note_search(&mut self, work: usize) {
        if let Self::Earning(earned) = self {
            *earned = earned.saturating_add(work);
        }
        self.note_saving(work);
    }

    pub(super) const fn note_saving(&mut self, work: usize) {
        if let Self::Paying(order) = self {
            order.spent = order.spent.saturating_sub(work);
        }
    }

    pub(super) fn note_edits(&mut self, cells: usize) {
        if let Self::Paying(Order { whole, for_an_edit, owed, .. }) = self {
            *owed = cells.saturating_mul(*for_an_edit).saturating_add(*owed).min(*whole);
        }
    }

    pub(super) const fn is_paid_up(&self) -> bool {
        matches!(self, Self::Paying(Order { owed: 0, .. }))
    }

    /// Orders more bits for the costs, or gives up if it has those.
    pub(super) fn widen(&mut self) {
        match self {
            Self::Paying(order) if !order.design.scale.is_wide => {
                order.rescale(order.design.scale.widened());
            }
            _ => *self = Self::GivenUp,
        }
    }

    /// The hierarchy, if it is paid for by now. That follows from this value and the grid.
    pub(super) fn afford<'a>(&mut self, ground: &'a Ground) -> Option<Current<'a>> {
        if matches!(*self, Self::Earning(earned) if earned > PREPARING * ground.grid.size().area())
        {
            *self = Order::new(ground).map_or(Self::GivenUp, Self::Paying);
        }
        let Self::Paying(order) = self else { return None };
        if order.owed > 0 && !order.pay(ground) {
            return None;
        }
        let design = Some(&order.design);
        match ground.current(design).or_else(|| ground.advance(design, usize::MAX).1) {
            Some(current) if current.most_bytes() <= ground.budget => return Some(current),
            Some(_) => *self = Self::GivenUp,
            None => self.widen(),
        }
        None
    }
}

impl Order {
    fn new(ground: &Ground) -> Option<Self> {
        let plan = Plan::new(&ground.grid, &Cuts::default());
        (plan.most_bytes() <= ground.budget).then(|| Self {
            design: Design { cuts: plan.cuts, scale: Scale::of(&ground.grid) },
            whole: plan.work,
            for_an_edit: plan.work_of_an_edit,
            owed: plan.work,
            spent: 0,
        })
    }

    const fn rescale(&mut self, scale: Scale) {
        (self.design.scale, self.owed) = (scale, self.whole);
    }

    /// Pays what it can, and returns whether that was the rest.
    fn pay(&mut self, ground: &Ground) -> bool {
        if !self.design.scale.suits(&ground.grid) {
            self.rescale(Scale::of(&ground.grid));
        }
        let payment = SLICE.saturating_sub(self.spent).min(self.owed);
        if payment < self.owed.min(SLICE / 2) {
            return false;
        }
        (self.spent, self.owed) = (self.spent + payment, self.owed - payment);
        if self.owed > 0 {
            ground.advance(Some(&self.design), payment);
        }
        self.owed == 0
    }
}
