//! The walking distance from every cell to the nearest of some sources.

use super::best_first::{BestFirst, Order, Progress};
use crate::grid::{Cell, Cost, Grid};

/// The cost from each cell to the nearest source: walk down it to get there, or up it to flee.
/// It is also known as a flow field or a Dijkstra map. It describes the grid as it was when the field
/// was last filled, with the keys that it held: a field fetches none.
///
/// ```
/// use bungalow::grid::{Cell, Grid, Size};
/// use bungalow::search::DistanceField;
///
/// let grid = Grid::new(Size::new(9, 1)?);
/// let exits = DistanceField::new(&grid, [Cell::new(0, 0), Cell::new(8, 0)]);
/// assert_eq!(exits.distance(Cell::new(6, 0)), Some(2.0));
/// assert_eq!(exits.downhill(Cell::new(6, 0)), Some(Cell::new(7, 0)));
/// assert_eq!(exits.uphill(&grid, Cell::new(6, 0)), Some(Cell::new(5, 0)));
/// # Ok::<(), bungalow::grid::SizeError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[doc(alias = "flow field", alias = "Dijkstra map")]
pub struct DistanceField {
    search: BestFirst,
}

impl DistanceField {
    /// The whole field, from those of `sources` that are walkable.
    pub fn new(grid: &Grid, sources: impl IntoIterator<Item = Cell>) -> Self {
        let mut field = Self::default();
        field.refill(grid, sources);
        field
    }

    /// The field of the costs from the nearest source to each cell, which differ from those towards
    /// it where steps run one way. [`downhill`](Self::downhill) then gives the cell that a cheapest
    /// path comes from.
    pub fn away(grid: &Grid, sources: impl IntoIterator<Item = Cell>) -> Self {
        let mut field = Self::default();
        field.refill_away(grid, sources);
        field
    }

    pub(crate) fn refill_away(&mut self, grid: &Grid, sources: impl IntoIterator<Item = Cell>) {
        self.search.begin(grid, sources, Order::Cost);
        self.search.advance(grid, usize::MAX, |_| false);
    }

    /// Makes it the field towards other sources, or of another grid. Once its memory has grown to
    /// what that needs, this allocates nothing.
    pub fn refill(&mut self, grid: &Grid, sources: impl IntoIterator<Item = Cell>) {
        self.restart(grid, sources);
        self.search.advance(grid, usize::MAX, |_| false);
    }

    /// Of the cells that are wanted, the one from which a cell is cheapest to reach.
    pub(crate) fn nearest_before(
        grid: &Grid,
        cell: Cell,
        is_wanted: impl FnMut(Cell) -> bool,
    ) -> Option<Cell> {
        let mut field = Self::default();
        field.restart(grid, [cell]);
        match field.search.advance(grid, usize::MAX, is_wanted) {
            Progress::Reached(nearest) => Some(nearest),
            _ => None,
        }
    }

    /// Reuses the memory for a field of which nothing is worked out yet.
    pub(crate) fn restart(&mut self, grid: &Grid, sources: impl IntoIterator<Item = Cell>) {
        self.search.begin(grid, sources, Order::CostBack);
    }

    /// Works out more of the field, until it covers `cell` or has used up `budget` cells.
    /// Returns false if the budget ran out first.
    pub(crate) fn extend_to(&mut self, grid: &Grid, cell: Cell, budget: &mut usize) -> bool {
        if self.distance(cell).is_some() {
            return true;
        }
        let before = self.search.expanded();
        let progress = self.search.advance(grid, *budget, |reached| reached == cell);
        *budget -= self.search.expanded() - before;
        progress != Progress::Paused
    }

    /// How many cells have been worked out.
    pub(crate) const fn extent(&self) -> usize {
        self.search.expanded()
    }

    /// Works out the field until it has that extent.
    pub(crate) fn extend(&mut self, grid: &Grid, extent: usize) {
        self.search.advance(grid, extent.saturating_sub(self.extent()), |_| false);
    }

    /// The cost to the nearest source, or `None` if none can be reached.
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        self.fixed_distance(cell).map(Cost::to_f64)
    }

    pub(super) fn fixed_distance(&self, cell: Cell) -> Option<u64> {
        self.search.node(cell).filter(|&(_, settled)| settled).map(|(cost, _)| cost)
    }

    /// The next step of a cheapest path to the nearest source. `None` on a source, or with no path.
    pub fn downhill(&self, cell: Cell) -> Option<Cell> {
        self.distance(cell)?;
        self.search.back(cell).map(|(next, _)| next)
    }

    /// The step that gets furthest from every source, or `None` where no step gets further.
    pub fn uphill(&self, grid: &Grid, cell: Cell) -> Option<Cell> {
        let here = self.distance(cell)?;
        let steps = grid.neighbours(cell).filter_map(|next| Some((self.distance(next)?, next)));
        let best = steps.reduce(|best, step| if step.0 > best.0 { step } else { best });
        best.filter(|&(distance, _)| distance > here).map(|(_, next)| next)
    }
}
