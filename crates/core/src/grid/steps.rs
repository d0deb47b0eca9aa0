//! Where an agent can go next. Every search, field, link and mover asks here.

use std::borrow::Cow;

use super::portal::starting_on;
use super::{Cell, Direction, Grid, Hop, Moves, Side, StepCosts};

/// Whether steps are followed the way that they are taken, or back to where they come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Flow {
    /// The steps that leave the cell.
    #[default]
    Away,
    /// The steps that enter the cell.
    Towards,
}

/// A legal step, seen from one of its ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// The other end.
    pub(crate) cell: Cell,
    /// What the step costs, in fixed point.
    pub(crate) cost: u64,
    /// The direction in which the other end lies, or `None` if the step goes through a portal.
    pub(crate) direction: Option<Direction>,
}

impl Grid {
    /// The cells that one legal step leads to, through a portal too.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let exits: Vec<_> = self.hops_at(cell, Flow::Away).map(|hop| hop.to).collect();
        self.moves(cell).iter().map(move |direction| cell.step(direction)).chain(exits)
    }

    /// Whether `to` is one legal step from `from`, through a portal or not.
    pub fn can_step(&self, from: Cell, to: Cell) -> bool {
        self.is_move(from, to) || self.hop(from, to).is_some()
    }

    /// Whether a step that is legal crosses a side of its cell and not a corner, or goes through a portal.
    pub(crate) fn is_four_way(&self, from: Cell, to: Cell) -> bool {
        !self.geometry().has_diagonals() && self.is_move(from, to)
            || from.x.abs_diff(to.x) + from.y.abs_diff(to.y) == 1
            || self.hop(from, to).is_some()
    }

    /// Whether a step is legal without a portal.
    pub(crate) fn is_move(&self, from: Cell, to: Cell) -> bool {
        Direction::between(from, to).is_some_and(|direction| self.moves(from).contains(direction))
    }

    /// The steps that leave a cell, or those that enter it.
    #[inline]
    pub(crate) fn steps(&self, cell: Cell, flow: Flow) -> impl Iterator<Item = Step> {
        let moves = if flow == Flow::Away { self.moves(cell) } else { self.moves_into(cell) };
        let (size, surfaces) = (self.size(), self.surfaces());
        let costs = self.step_costs(flow);
        let walked = moves.iter().map(move |direction| {
            let next = cell.step(direction);
            let [a, b] = [cell, next].map(|end| surfaces[size.at(end)].raw_cost());
            let cost = costs.of(a, b, direction);
            Step { cell: next, cost, direction: Some(direction) }
        });
        let hops = self.hops_at(cell, flow);
        walked.chain(hops.map(|hop| Step { cell: hop.to, cost: hop.cost, direction: None }))
    }

    /// What steps cost, given the cell that they are seen from and then their other end.
    #[inline]
    pub(crate) fn step_costs(&self, flow: Flow) -> StepCosts {
        let costs = self.geometry().step_costs();
        if flow == Flow::Away { costs } else { costs.reversed() }
    }

    /// The cells that a step leads to from `cell`, or from which one leads to it. A cell may be
    /// yielded twice.
    pub(crate) fn adjoining(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let moves = Moves(self.moves(cell).0 | self.moves_into(cell).0);
        let hops = self.hops_at(cell, Flow::Away).chain(self.hops_at(cell, Flow::Towards));
        moves.iter().map(move |direction| cell.step(direction)).chain(hops.map(|hop| hop.to))
    }

    /// The directions of the neighbours that can step to a cell.
    #[inline]
    pub(crate) fn moves_into(&self, cell: Cell) -> Moves {
        if !self.has_barred_sides() {
            return self.moves(cell);
        }
        let leads_here = |way: &Direction| self.moves(cell.step(*way)).contains(way.opposite());
        Moves(Direction::ALL.into_iter().filter(leads_here).map(|way| 1 << way.index()).sum())
    }

    /// The hops that leave a cell, or with [`Flow::Towards`] those that arrive at it, reversed.
    /// Hops with an end that is not walkable are left out.
    #[inline]
    pub(crate) fn hops_at(&self, cell: Cell, flow: Flow) -> impl Iterator<Item = Hop> {
        let is_open = |hop: &Hop| self.is_walkable(hop.from) && self.is_walkable(hop.to);
        starting_on(self.sorted_hops(flow), cell).filter(is_open)
    }

    /// The hops of all portals, sorted by the cell that they are followed from.
    #[inline]
    fn sorted_hops(&self, flow: Flow) -> &[Hop] {
        if flow == Flow::Towards { &self.portals.reversed } else { &self.portals.hops }
    }

    /// Every hop through a portal, whether its ends are walkable or not.
    #[inline]
    pub(crate) fn hops(&self) -> &[Hop] {
        self.sorted_hops(Flow::Away)
    }

    pub(crate) fn hop(&self, from: Cell, to: Cell) -> Option<Hop> {
        self.hops_at(from, Flow::Away).find(|hop| hop.to == to)
    }

    /// Whether a cell and its neighbour on one side bar each other.
    pub fn is_thin_wall(&self, cell: Cell, side: Side) -> bool {
        self.tile(cell).bars(side) && self.tile(side.of(cell)).bars(side.opposite())
    }

    /// Whether it has no portal and no barred side, so that each step goes to a neighbour and can be taken back.
    #[inline]
    pub(crate) fn has_only_plain_steps(&self) -> bool {
        !self.has_barred_sides() && self.hops().is_empty()
    }

    /// The grid with no portals, and with no step that can't be taken back.
    pub(crate) fn two_way(&self) -> Cow<'_, Self> {
        if self.has_only_plain_steps() {
            return Cow::Borrowed(self);
        }
        if self.geometry().cells().is_hex() {
            return Cow::Owned(self.clone().with_portals([]).without_one_way_moves());
        }
        let grid = self.map(|cell, tile| {
            let faces_a_bar = |side: &Side| self.tile(side.of(cell)).bars(side.opposite());
            Side::ALL
                .into_iter()
                .filter(faces_a_bar)
                .fold(tile, |it, side| it.with_no_entry(side, true))
        });
        Cow::Owned(grid.with_portals([]))
    }

    /// The cost of a legal step. Where both a move and a portal join the two cells, it is the
    /// cheaper of them.
    pub(crate) fn step_cost(&self, from: Cell, to: Cell) -> u64 {
        self.hop_taken(from, to).map_or_else(|| self.move_cost(from, to), |hop| hop.cost)
    }

    /// The hop that a legal step takes, or `None` if it is an ordinary move. A step between
    /// neighbours takes a portal only if that is cheaper than the move, or the move is not legal.
    pub(crate) fn hop_taken(&self, from: Cell, to: Cell) -> Option<Hop> {
        self.hop(from, to)
            .filter(|hop| !self.is_move(from, to) || hop.cost < self.move_cost(from, to))
    }

    /// The cost of an ordinary move between two neighbours, whether it is legal or not.
    pub(super) fn move_cost(&self, from: Cell, to: Cell) -> u64 {
        let direction = Direction::between(from, to).unwrap_or(Direction::ALL[0]);
        self.geometry().step_costs().of(
            self.tile(from).raw_cost(),
            self.tile(to).raw_cost(),
            direction,
        )
    }
}
