//! The grid itself: tiles, and the legal steps kept up to date beside them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{BitRows, Cell, Cost, Diagonals, Direction, Line, Moves, Point, Size, Tile, line};

/// A rectangle of tiles with a rule for diagonal steps. Everything outside it is void.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    diagonals: Diagonals,
    tiles: Vec<Tile>,
    moves: Vec<Moves>,
    blocked: BitRows,
    opaque: BitRows,
    /// How many walkable cells there are at each raw cost.
    costs: BTreeMap<u32, usize>,
}

impl Grid {
    /// A grid of plain floor, with `strict` diagonals.
    pub fn new(size: Size) -> Self {
        Self::from_fn(size, |_| Tile::FLOOR)
    }

    /// A grid that asks `tile` for each cell, row by row, with `strict` diagonals.
    pub fn from_fn(size: Size, mut tile: impl FnMut(Cell) -> Tile) -> Self {
        let mut tiles = Vec::with_capacity(size.area());
        size.cells().for_each(|cell| tiles.push(tile(cell)));
        Self::from_tiles(size, tiles, Diagonals::default())
    }

    pub(crate) fn from_tiles(size: Size, tiles: Vec<Tile>, diagonals: Diagonals) -> Self {
        let mut costs = BTreeMap::new();
        for run in tiles.chunk_by(|a, b| a == b).filter(|run| run[0].is_walkable()) {
            *costs.entry(run[0].raw_cost()).or_default() += run.len();
        }
        let blocked = BitRows::from_fn(size, |cell| !tiles[size.at(cell)].is_walkable());
        let opaque = BitRows::from_fn(size, |cell| tiles[size.at(cell)].is_opaque());
        let mut grid = Self { size, diagonals, tiles, moves: Vec::new(), blocked, opaque, costs };
        grid.find_all_moves();
        grid
    }

    /// The same grid under another rule for diagonal steps.
    #[must_use]
    pub fn with_diagonals(mut self, diagonals: Diagonals) -> Self {
        if diagonals != self.diagonals {
            self.diagonals = diagonals;
            self.find_all_moves();
        }
        self
    }

    /// The grid as an agent of `side` by `side` cells meets it, its position being its top left
    /// cell: walkable where all of it fits, at the cost of the dearest cell under it.
    #[must_use]
    pub fn for_size(&self, side: usize) -> Self {
        let mut tiles = self.tiles.clone();
        let side = side.clamp(1, Size::MAX + 1) as i32;
        for (dx, dy) in [(1, 0), (0, 1)] {
            // Each pass joins two overlapping stretches, which doubles the length covered.
            let mut covered = 1;
            while covered < side {
                let shift = covered.min(side - covered);
                for (index, cell) in self.size.cells().enumerate() {
                    let other = self.size.index(cell.offset(dx * shift, dy * shift));
                    tiles[index] = tiles[index].or_worse(other.map_or(Tile::VOID, |i| tiles[i]));
                }
                covered += shift;
            }
        }
        Self::from_tiles(self.size, tiles, self.diagonals)
    }

    /// The grid with every door unlocked.
    pub(crate) fn unlocked(&self) -> Cow<'_, Self> {
        if !self.tiles.iter().any(|tile| tile.is_locked()) {
            return Cow::Borrowed(self);
        }
        let tiles = self.tiles.iter().map(|tile| tile.with_lock(false)).collect();
        Cow::Owned(Self::from_tiles(self.size, tiles, self.diagonals))
    }

    /// The width and height.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The rule for diagonal steps.
    pub const fn diagonals(&self) -> Diagonals {
        self.diagonals
    }

    /// The tile at a cell.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.size.index(cell).map_or(Tile::VOID, |index| self.tiles[index])
    }

    /// Whether an agent can stand on a cell.
    #[inline]
    pub fn is_walkable(&self, cell: Cell) -> bool {
        !self.blocked.get(cell)
    }

    /// How many cells are walkable.
    pub fn walkable_count(&self) -> usize {
        self.costs.values().sum()
    }

    /// Changes a tile, and returns the one that was there. Outside the grid nothing changes.
    pub fn set(&mut self, cell: Cell, tile: Tile) -> Tile {
        let Some(index) = self.size.index(cell) else { return Tile::VOID };
        let old = std::mem::replace(&mut self.tiles[index], tile);
        if tile.is_walkable() {
            *self.costs.entry(tile.raw_cost()).or_default() += 1;
        }
        if old.is_walkable()
            && let Some(count) = self.costs.get_mut(&old.raw_cost())
        {
            *count -= 1;
            if *count == 0 {
                self.costs.remove(&old.raw_cost());
            }
        }
        self.blocked.set(cell, !tile.is_walkable());
        self.opaque.set(cell, tile.is_opaque());
        for near in cell.around().into_iter().chain([cell]) {
            if let Some(index) = self.size.index(near) {
                self.moves[index] = self.find_moves(near);
            }
        }
        old
    }

    /// The cells that one legal step leads to.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.moves(cell).iter().map(move |direction| cell.step(direction))
    }

    /// Whether `to` is one legal step from `from`.
    pub fn can_step(&self, from: Cell, to: Cell) -> bool {
        Direction::between(from, to).is_some_and(|direction| self.moves(from).contains(direction))
    }

    /// Whether an agent can go straight from one centre to another.
    pub fn can_walk(&self, from: Cell, to: Cell) -> bool {
        self.obstacle(from, to).is_none()
    }

    /// The first cell that stops an agent going straight from one centre to another: any that the
    /// [`line()`] touches and that is not walkable. A legal step is never stopped.
    pub fn obstacle(&self, from: Cell, to: Cell) -> Option<Cell> {
        self.obstacle_between(from.into(), to.into()).filter(|_| !self.can_step(from, to))
    }

    /// The first cell that the line between two points touches and that is not walkable.
    pub(crate) fn obstacle_between(&self, from: Point, to: Point) -> Option<Cell> {
        line(from, to).find(|&cell| !self.is_walkable(cell))
    }

    /// The cost of a straight leg: the length that it runs in each cell times that cell's cost.
    /// Whether the leg is clear is not looked at.
    pub fn leg_cost(&self, from: impl Into<Point>, to: impl Into<Point>) -> f64 {
        let (from, to) = (from.into(), to.into());
        let mean = match self.uniform_cost() {
            Some(_) => self.least_rate(),
            None => Line::new(from, to).map(|at| at.share * self.tile(at.cell).cost()).sum(),
        };
        mean * from.distance(to)
    }

    /// The cost of going straight from each point to the next.
    pub fn path_cost<P: Copy + Into<Point>>(&self, path: &[P]) -> f64 {
        path.windows(2).fold(0.0, |sum, leg| sum + self.leg_cost(leg[0], leg[1]))
    }

    /// The walkable cell nearest to `cell` in a straight line, if there is any.
    pub fn nearest_walkable(&self, cell: Cell) -> Option<Cell> {
        self.size.nearest(cell, |cell| self.is_walkable(cell)).first().copied()
    }

    /// The walkable cell that a point stands on. Halfway through a step past a corner, the point
    /// lies on the edge of a wall, and plain rounding could pick the wall.
    pub(crate) fn footing(&self, point: Point) -> Option<Cell> {
        const EDGE: f64 = 1e-6;
        [(0.0, 0.0), (-EDGE, -EDGE), (EDGE, -EDGE), (-EDGE, EDGE), (EDGE, EDGE)]
            .into_iter()
            .map(|nudge| (point + nudge.into()).cell())
            .find(|&cell| self.is_walkable(cell))
    }

    #[inline]
    pub(crate) fn moves(&self, cell: Cell) -> Moves {
        self.size.index(cell).map_or(Moves::default(), |index| self.moves[index])
    }

    /// The tiles and their legal steps, row by row.
    pub(crate) fn rows(&self) -> (&[Tile], &[Moves]) {
        (&self.tiles, &self.moves)
    }

    pub(crate) const fn blocked(&self) -> &BitRows {
        &self.blocked
    }

    pub(crate) const fn opaque(&self) -> &BitRows {
        &self.opaque
    }

    pub(crate) fn step_cost(&self, from: Cell, to: Cell) -> u64 {
        let diagonal = from.x != to.x && from.y != to.y;
        Cost::step(self.tile(from).raw_cost(), self.tile(to).raw_cost(), diagonal)
    }

    /// The raw cost of the cheapest walkable cell.
    pub(crate) fn least_cost(&self) -> u32 {
        self.costs.keys().next().copied().unwrap_or(Tile::COST_SCALE)
    }

    /// The least that a leg can cost for each cell of its length.
    pub(crate) fn least_rate(&self) -> f64 {
        f64::from(self.least_cost()) / f64::from(Tile::COST_SCALE)
    }

    /// The raw cost of every walkable cell, if they all cost the same.
    pub(crate) fn uniform_cost(&self) -> Option<u32> {
        (self.costs.len() <= 1).then(|| self.least_cost())
    }

    fn find_all_moves(&mut self) {
        let mut moves = Vec::with_capacity(self.size.area());
        self.size.cells().for_each(|cell| moves.push(self.find_moves(cell)));
        self.moves = moves;
    }

    #[inline]
    fn find_moves(&self, cell: Cell) -> Moves {
        if self.blocked.get_near(cell.x, cell.y) {
            return Moves::default();
        }
        let rows = [-1, 0, 1].map(|dy| !self.blocked.window(cell.x - 1, cell.y + dy) as u8);
        let walkable = Direction::ALL.iter().fold(0, |bits, direction| {
            let (dx, dy) = direction.delta();
            bits | (rows[(dy + 1) as usize] >> (dx + 1) & 1) << direction.index()
        });
        self.diagonals.moves(walkable)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::testing::{any_grid, any_tile, plan, seeded};

    #[test]
    fn a_leg_costs_its_length_in_each_cell() {
        let grid = plan(".~.");
        assert!((grid.leg_cost(Cell::new(0, 0), Cell::new(2, 0)) - 6.0).abs() < 1e-12);
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn edits_give_the_grid_that_building_afresh_gives(
            mut grid in any_grid(70, 6),
            edits in prop::collection::vec((0..70, 0..6, any_tile()), 0..20),
        ) {
            for (x, y, tile) in edits {
                grid.set(Cell::new(x, y), tile);
            }
            let fresh = Grid::from_fn(grid.size(), |cell| grid.tile(cell));
            prop_assert_eq!(fresh.with_diagonals(grid.diagonals()), grid);
        }

        #[test]
        fn steps_follow_the_rule(grid in any_grid(70, 4)) {
            for from in grid.size().cells() {
                for to in from.around() {
                    let beside = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
                    let free = beside.iter().filter(|&&cell| grid.is_walkable(cell)).count();
                    let needed = [3, 2, 1, 0][grid.diagonals() as usize];
                    let legal = grid.is_walkable(from) && grid.is_walkable(to)
                        && (from.x == to.x || from.y == to.y || free >= needed);
                    prop_assert_eq!(grid.can_step(from, to), legal);
                }
            }
        }

        #[test]
        fn a_big_agent_fits_where_all_its_cells_do(grid in any_grid(9, 9), side in 1..5usize) {
            let big = grid.for_size(side);
            for cell in grid.size().cells() {
                let mut under = Size::new(side, side).unwrap().cells().map(|d| cell.offset(d.x, d.y));
                prop_assert_eq!(big.is_walkable(cell), under.all(|cell| grid.is_walkable(cell)));
            }
        }

        #[test]
        fn the_nearest_walkable_cell_is_nearest(grid in any_grid(9, 9), x in 0..9, y in 0..9) {
            let from = grid.size().clamp(Cell::new(x, y));
            let open = grid.size().cells().filter(|&cell| grid.is_walkable(cell));
            let least = open.map(|cell| cell.distance(from)).reduce(f64::min);
            prop_assert_eq!(grid.nearest_walkable(from).map(|cell| cell.distance(from)), least);
        }
    }
}
