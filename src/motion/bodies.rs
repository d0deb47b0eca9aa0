//! Bodies in a spatial index.

use std::collections::HashMap;

use super::Body;
use super::slab::Slab;
use crate::grid::{Cell, Point};

/// Names a body in [`Bodies`]. Once that is removed, it names no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BodyId {
    slot: u32,
    generation: u32,
}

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
    /// Each slot's generation, and its body.
    slots: Vec<(u32, Option<Body>)>,
    unused: Vec<u32>,
    /// The slots of the bodies centred in each square of the world; under `None`, those that are
    /// too large to be found from the squares around.
    squares: HashMap<Option<Cell>, Vec<u32>>,
}

impl Bodies {
    /// No bodies yet. It works best with `spacing` about the width of a large body.
    pub fn new(spacing: f64) -> Self {
        Self {
            spacing: spacing.max(1e-6),
            slots: Vec::new(),
            unused: Vec::new(),
            squares: HashMap::new(),
        }
    }

    /// Adds a body.
    pub fn insert(&mut self, body: Body) -> BodyId {
        let slot = self.unused.pop().unwrap_or_else(|| {
            self.slots.push((0, None));
            self.slots.len() as u32 - 1
        });
        self.squares.entry(self.square_of(&body)).or_default().push(slot);
        self.slots[slot as usize].1 = Some(body);
        BodyId { slot, generation: self.slots[slot as usize].0 }
    }

    /// Takes a body out.
    pub fn remove(&mut self, id: BodyId) -> Option<Body> {
        self.unfile(id.slot, self.square_of(self.get(id)?));
        self.unused.push(id.slot);
        let (generation, body) = &mut self.slots[id.slot as usize];
        *generation = generation.wrapping_add(1);
        body.take()
    }

    /// A body, unless it has been removed.
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        self.slots.get(id.slot as usize).filter(|slot| slot.0 == id.generation)?.1.as_ref()
    }

    /// Changes a body, and files it anew. `change` is also given all the *other* bodies, so that
    /// it can step this one among them.
    pub fn update<R>(
        &mut self,
        id: BodyId,
        change: impl FnOnce(&mut Body, &Self) -> R,
    ) -> Option<R> {
        let before = self.square_of(self.get(id)?);
        let mut body = self.slots[id.slot as usize].1.take()?;
        let result = change(&mut body, self);
        let after = self.square_of(&body);
        if after != before {
            self.unfile(id.slot, before);
            self.squares.entry(after).or_default().push(id.slot);
        }
        self.slots[id.slot as usize].1 = Some(body);
        Some(result)
    }

    /// Every body.
    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        (0..self.slots.len() as u32).filter_map(|slot| self.in_slot(slot))
    }

    /// Calls `visit` with at least every body whose bounding box meets `area`'s.
    pub(super) fn near(&self, area: Slab, mut visit: impl FnMut(BodyId, &Body)) {
        let (margin, (low, high)) = (Point::new(self.spacing, self.spacing), area.corners());
        let (low, high) = (self.square(low - margin), self.square(high + margin));
        let count = (f64::from(high.x) - f64::from(low.x) + 1.0)
            * (f64::from(high.y) - f64::from(low.y) + 1.0);
        if count > self.slots.len() as f64 {
            return self.iter().for_each(|(id, body)| visit(id, body));
        }
        let squares =
            (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Some(Cell::new(x, y))));
        let slots = squares.chain([None]).filter_map(|square| self.squares.get(&square)).flatten();
        slots.filter_map(|&slot| self.in_slot(slot)).for_each(|(id, body)| visit(id, body));
    }

    fn in_slot(&self, slot: u32) -> Option<(BodyId, &Body)> {
        let (generation, body) = &self.slots[slot as usize];
        Some((BodyId { slot, generation: *generation }, body.as_ref()?))
    }

    fn square(&self, point: Point) -> Cell {
        (point * self.spacing.recip()).cell()
    }

    fn square_of(&self, body: &Body) -> Option<Cell> {
        let Slab { centre, half, radius } = body.shape.outline;
        (half.x.max(half.y) + radius <= self.spacing).then(|| self.square(body.position + centre))
    }

    fn unfile(&mut self, slot: u32, square: Option<Cell>) {
        if let Some(slots) = self.squares.get_mut(&square) {
            slots.retain(|&other| other != slot);
            if slots.is_empty() {
                self.squares.remove(&square);
            }
        }
    }
}
