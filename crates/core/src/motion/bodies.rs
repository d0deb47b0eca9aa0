//! Bodies in a spatial index.

use rustc_hash::FxHashMap;
use slotmap::{DefaultKey, SlotMap};

use super::Body;
use super::slab::Slab;
use crate::grid::{Cell, Point};

/// Names a body in [`Bodies`]. Once that is removed, it names no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BodyId(DefaultKey);

/// Which bodies count as obstacles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// Every one.
    All,
    /// Those that are [solid](Body::solid).
    Solid,
    /// Those of one [kind](Body::kind), solid or not.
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

/// Bodies of any shapes, filed by where they are so that those near a place are found quickly.
#[derive(Clone, Debug)]
pub struct Bodies {
    spacing: f64,
    slots: SlotMap<DefaultKey, Body>,
    /// The bodies centred in each square of the world; under `None`, those that are too large to
    /// be found from the squares around.
    squares: FxHashMap<Option<Cell>, Vec<BodyId>>,
    /// The most bodies that there have been at once, which is what a pass over all of them costs.
    peak: usize,
}

impl Bodies {
    /// No bodies yet. It works best with `spacing` about the width of a large body.
    pub fn new(spacing: f64) -> Self {
        Self {
            spacing: spacing.max(1e-6),
            slots: SlotMap::new(),
            squares: FxHashMap::default(),
            peak: 0,
        }
    }

    /// Adds a body.
    pub fn insert(&mut self, body: Body) -> BodyId {
        let square = self.square_of(&body);
        let id = BodyId(self.slots.insert(body));
        self.squares.entry(square).or_default().push(id);
        self.peak = self.peak.max(self.slots.len());
        id
    }

    /// Takes a body out.
    pub fn remove(&mut self, id: BodyId) -> Option<Body> {
        let body = self.slots.remove(id.0)?;
        self.unfile(id, self.square_of(&body));
        Some(body)
    }

    /// A body, unless it has been removed.
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        self.slots.get(id.0)
    }

    /// Changes a body, and files it anew. `change` is also given all the *other* bodies, so that
    /// it can step this one among them.
    pub fn update<R>(
        &mut self,
        id: BodyId,
        change: impl FnOnce(&mut Body, &Self) -> R,
    ) -> Option<R> {
        let mut body = self.slots.detach(id.0)?;
        let before = self.square_of(&body);
        let result = change(&mut body, self);
        let after = self.square_of(&body);
        if after != before {
            self.unfile(id, before);
            self.squares.entry(after).or_default().push(id);
        }
        self.slots.reattach(id.0, body);
        Some(result)
    }

    /// Every body.
    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        self.slots.iter().map(|(key, body)| (BodyId(key), body))
    }

    /// Calls `visit` with at least every body whose bounding box meets `area`'s.
    pub(super) fn near(&self, area: Slab, mut visit: impl FnMut(BodyId, &Body)) {
        let (margin, (low, high)) = (Point::new(self.spacing, self.spacing), area.corners());
        let (low, high) = (self.square(low - margin), self.square(high + margin));
        let count = (f64::from(high.x) - f64::from(low.x) + 1.0)
            * (f64::from(high.y) - f64::from(low.y) + 1.0);
        if count > self.peak as f64 {
            return self.iter().for_each(|(id, body)| visit(id, body));
        }
        let squares =
            (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Some(Cell::new(x, y))));
        let ids = squares.chain([None]).filter_map(|square| self.squares.get(&square)).flatten();
        ids.filter_map(|&id| Some((id, self.get(id)?))).for_each(|(id, body)| visit(id, body));
    }

    fn square(&self, point: Point) -> Cell {
        (point * self.spacing.recip()).cell()
    }

    fn square_of(&self, body: &Body) -> Option<Cell> {
        let Slab { centre, half, radius } = body.shape.outline;
        (half.x.max(half.y) + radius <= self.spacing).then(|| self.square(body.position + centre))
    }

    fn unfile(&mut self, id: BodyId, square: Option<Cell>) {
        if let Some(ids) = self.squares.get_mut(&square) {
            ids.retain(|&other| other != id);
            if ids.is_empty() {
                self.squares.remove(&square);
            }
        }
    }
}
