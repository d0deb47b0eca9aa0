//! Bodies in a spatial index.

use rustc_hash::FxHashMap;
use slotmap::{DefaultKey, SlotMap};

use super::Body;
use super::rounded_rect::RoundedRect;
use crate::grid::{Cell, Point};

/// Identifies a body in [`Bodies`]. The id of a removed body never refers to another one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BodyId(DefaultKey);

/// Which bodies count as obstacles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// Every body.
    All,
    /// The bodies that are [solid](Body::solid).
    Solid,
    /// The bodies of one [kind](Body::kind), solid or not.
    Kind(u32),
}

impl Filter {
    pub(super) const fn accepts(self, body: &Body) -> bool {
        match self {
            Self::All => true,
            Self::Solid => body.solid,
            Self::Kind(kind) => body.kind == kind,
        }
    }
}

/// Bodies of any shapes in a spatial hash, so that those near a place are found quickly.
#[derive(Clone, Debug)]
pub struct Bodies {
    spacing: f64,
    /// Each body, with the next body in its square's linked list.
    slots: SlotMap<DefaultKey, (Body, Option<BodyId>)>,
    /// The head of each square's list of the bodies centred in it. The list under `None` has the
    /// bodies that are too large to be found from the squares around.
    squares: FxHashMap<Option<Cell>, BodyId>,
    /// The furthest that any body in a square has reached from its centre.
    reach: f64,
    /// The most bodies that there have been at once, which is what a pass over all of them costs.
    peak: usize,
}

impl Bodies {
    /// An empty set whose squares are `spacing` wide. It works best with about the width of a large
    /// body.
    pub fn new(spacing: f64) -> Self {
        Self {
            spacing: spacing.max(1e-6),
            slots: SlotMap::new(),
            squares: FxHashMap::default(),
            reach: 0.0,
            peak: 0,
        }
    }

    /// Adds a body.
    pub fn insert(&mut self, body: Body) -> BodyId {
        let id = BodyId(self.slots.insert((body, None)));
        self.link(id);
        self.peak = self.peak.max(self.slots.len());
        id
    }

    /// Takes a body out.
    pub fn remove(&mut self, id: BodyId) -> Option<Body> {
        self.unlink(id)?;
        Some(self.slots.remove(id.0)?.0)
    }

    /// A body, unless it has been removed.
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        Some(&self.slots.get(id.0)?.0)
    }

    /// Changes a body, and updates its place in the index. `change` is also given all the *other*
    /// bodies, so that it can step this one among them.
    pub fn update<R>(
        &mut self,
        id: BodyId,
        change: impl FnOnce(&mut Body, &Self) -> R,
    ) -> Option<R> {
        self.unlink(id)?;
        let (mut body, _) = self.slots.detach(id.0)?;
        let result = change(&mut body, self);
        self.slots.reattach(id.0, (body, None));
        self.link(id);
        Some(result)
    }

    /// Every body.
    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        self.slots.iter().map(|(key, (body, _))| (BodyId(key), body))
    }

    /// Calls `visit` with at least every body whose bounding box meets `area`'s.
    pub(super) fn near(&self, area: RoundedRect, mut visit: impl FnMut(BodyId, &Body)) {
        let (margin, (low, high)) = (Point::new(self.reach, self.reach), area.corners());
        let (low, high) = (self.square(low - margin), self.square(high + margin));
        let count = (f64::from(high.x) - f64::from(low.x) + 1.0)
            * (f64::from(high.y) - f64::from(low.y) + 1.0);
        if count > self.peak as f64 {
            return self.iter().for_each(|(id, body)| visit(id, body));
        }
        let squares =
            (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Some(Cell::new(x, y))));
        for square in squares.chain([None]) {
            self.bodies_in(square).for_each(|id| visit(id, &self.slots[id.0].0));
        }
    }

    fn bodies_in(&self, square: Option<Cell>) -> impl Iterator<Item = BodyId> {
        std::iter::successors(self.squares.get(&square).copied(), |id| self.slots[id.0].1)
    }

    fn square(&self, point: Point) -> Cell {
        (point * self.spacing.recip()).cell()
    }

    /// The square that a body belongs in, and how far it reaches from its centre. `None` if it is
    /// too large for a square.
    fn square_of(&self, body: &Body) -> Option<(Cell, f64)> {
        let RoundedRect { centre, half, radius } = body.shape.outline;
        let reach = half.x.max(half.y) + radius;
        (reach <= self.spacing).then(|| (self.square(body.position + centre), reach))
    }

    fn link(&mut self, id: BodyId) {
        let (square, reach) = self.square_of(&self.slots[id.0].0).unzip();
        self.reach = self.reach.max(reach.unwrap_or(0.0));
        self.slots[id.0].1 = self.squares.insert(square, id);
    }

    /// Takes a body out of its square's list. `None` if there is no such body.
    fn unlink(&mut self, id: BodyId) -> Option<()> {
        let &(ref body, next) = self.slots.get(id.0)?;
        let square = self.square_of(body).map(|(square, _)| square);
        let before = self.bodies_in(square).take_while(|&other| other != id).last();
        match (before, next) {
            (Some(before), _) => self.slots[before.0].1 = next,
            (None, Some(next)) => _ = self.squares.insert(square, next),
            (None, None) => _ = self.squares.remove(&square),
        }
        Some(())
    }
}
