//! The walking distance from every cell to the nearest of some sources.

use serde::{Deserialize, Serialize};

use super::best_first::{BestFirst, Order, Progress};
use crate::grid::{Cell, Flow, Geometry, Grid, Size};

/// What a [`DistanceField`] is made from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FieldOptions {
    /// Each source, with the value that the field starts from there. A source with a lower value
    /// attracts agents from further off.
    pub sources: Vec<(Cell, f64)>,
    /// Cells whose value would be greater are left out, and take no time.
    pub limit: Option<f64>,
    /// Whether the costs are from the sources, and not to them.
    pub away: bool,
}

/// A field's start value is not a number from -1e9 to 1e9, or its limit is not a number.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("a field's values must be numbers from -1e9 to 1e9, and {0} is not")]
pub struct FieldError(f64);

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
    geometry: Geometry,
    /// The least start value, which the search counts from.
    base: f64,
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

    /// A field with start values, or a limit.
    ///
    /// ```
    /// use bungalow::grid::{Cell, Grid, Size};
    /// use bungalow::search::{DistanceField, FieldOptions};
    ///
    /// let (bread, gold) = ((Cell::new(0, 0), 0.0), (Cell::new(6, 0), -2.0));
    /// let options = FieldOptions { sources: vec![bread, gold], limit: Some(1.0), away: false };
    /// let field = DistanceField::with(&Grid::new(Size::new(7, 1)?), &options)?;
    /// assert_eq!(field.distances(), [0.0, 1.0, f64::INFINITY, 1.0, 0.0, -1.0, -2.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a start value is out of range, or the limit is NaN.
    pub fn with(grid: &Grid, options: &FieldOptions) -> Result<Self, FieldError> {
        let (values, limit) =
            (options.sources.iter().map(|it| it.1), options.limit.unwrap_or(f64::INFINITY));
        if let Some(value) = values
            .clone()
            .find(|value| !(-1e9..=1e9).contains(value))
            .or(limit.is_nan().then_some(limit))
        {
            return Err(FieldError(value));
        }
        let (mut field, scale) = (Self::default(), grid.fixed_point());
        field.begin(grid, [], if options.away { Flow::Away } else { Flow::Towards });
        field.base = values.fold(0.0, f64::min);
        field.search.limit = scale.within(limit - field.base);
        for &(cell, value) in options.sources.iter().filter(|it| it.1 <= limit) {
            field.search.add_start(grid, cell, scale.nearest(value - field.base));
        }
        field.search.advance(grid, usize::MAX, &mut |_| false);
        Ok(field)
    }

    /// The field to walk down in order to flee from this one's sources. Each cell starts from its
    /// distance times `-factor`. With a factor above 1, agents will run past the danger to reach a
    /// place that is much further from it. 1.2 is usual.
    ///
    /// # Errors
    /// If that puts a start value out of range.
    #[doc(alias = "safety map", alias = "flee map")]
    pub fn fleeing(&self, grid: &Grid, factor: f64) -> Result<Self, FieldError> {
        let start = |cell| Some((cell, -factor * self.distance(cell)?));
        Self::with(
            grid,
            &FieldOptions {
                sources: grid.size().cells().filter_map(start).collect(),
                ..FieldOptions::default()
            },
        )
    }

    pub(crate) fn refill_away(&mut self, grid: &Grid, sources: impl IntoIterator<Item = Cell>) {
        self.begin(grid, sources, Flow::Away);
        self.search.advance(grid, usize::MAX, &mut |_| false);
    }

    /// Makes it the field towards other sources, or of another grid. Once its memory has grown to
    /// what that needs, this allocates nothing.
    pub fn refill(&mut self, grid: &Grid, sources: impl IntoIterator<Item = Cell>) {
        self.restart(grid, sources);
        self.search.advance(grid, usize::MAX, &mut |_| false);
    }

    /// Reuses the memory for a field of which nothing is worked out yet.
    pub(crate) fn restart(&mut self, grid: &Grid, sources: impl IntoIterator<Item = Cell>) {
        self.begin(grid, sources, Flow::Towards);
    }

    fn begin(&mut self, grid: &Grid, sources: impl IntoIterator<Item = Cell>, flow: Flow) {
        (self.geometry, self.base) = (grid.geometry(), 0.0);
        self.search.begin(grid, sources, Order::by_cost(flow));
    }

    /// Works out more of the field, until it covers `cell` or has used up `budget` cells.
    /// Returns false if the budget ran out first.
    pub(crate) fn extend_to(&mut self, grid: &Grid, cell: Cell, budget: &mut usize) -> bool {
        if self.distance(cell).is_some() {
            return true;
        }
        let before = self.search.expanded();
        let progress = self.search.advance(grid, *budget, &mut |reached| reached == cell);
        *budget -= self.search.expanded() - before;
        progress != Progress::Paused
    }

    /// How many cells have been worked out.
    pub(crate) const fn extent(&self) -> usize {
        self.search.expanded()
    }

    /// Works out more of the field, until it covers `extent` cells or is complete.
    pub(crate) fn extend(&mut self, grid: &Grid, extent: usize) {
        self.search.advance(grid, extent.saturating_sub(self.extent()), &mut |_| false);
    }

    /// The cost to the nearest source, or `None` if none can be reached.
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        self.fixed_distance(cell).map(|cost| self.base + self.geometry.fixed_point().to_f64(cost))
    }

    /// Every cell's [`distance`](Self::distance), row by row, with infinity for none.
    pub fn distances(&self) -> Vec<f64> {
        let mut all = vec![f64::INFINITY; self.search.size().map_or(0, Size::area)];
        for (index, cost) in self.search.settled() {
            all[index] = self.base + self.geometry.fixed_point().to_f64(cost);
        }
        all
    }

    pub(super) fn fixed_distance(&self, cell: Cell) -> Option<u64> {
        self.search.node(cell).filter(|&(_, settled)| settled).map(|(cost, _)| cost)
    }

    /// The next step of a cheapest path to the nearest source. `None` on a source, or with no path.
    pub fn downhill(&self, cell: Cell) -> Option<Cell> {
        self.distance(cell)?;
        self.search.back(cell).map(|(next, _)| next)
    }

    /// The cells of a cheapest path from `from` to the nearest source, both included. With no path,
    /// it is `from` alone.
    pub(crate) fn path_downhill(&self, from: Cell) -> Vec<Cell> {
        std::iter::successors(Some(from), |&cell| self.downhill(cell)).collect()
    }

    /// The step that gets furthest from every source, or `None` where no step gets further.
    pub fn uphill(&self, grid: &Grid, cell: Cell) -> Option<Cell> {
        let here = self.distance(cell)?;
        let steps = grid.neighbours(cell).filter_map(|next| Some((self.distance(next)?, next)));
        let best = steps.reduce(|best, step| if step.0 > best.0 { step } else { best });
        best.filter(|&(distance, _)| distance > here).map(|(_, next)| next)
    }
}
