//! The grid itself: tiles, and the legal steps kept up to date beside them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::portal::Portals;
use super::{
    BitRows, Cell, Diagonals, Direction, Geometry, Hop, KeyCells, Keys, Moves, OpenGround, Portal,
    Side, Size, Surface, Tile,
};

/// A rectangle of tiles as an agent meets it: with a rule for diagonal steps, any portals, and the
/// keys that the agent holds. Everything outside it is void.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    geometry: Geometry,
    held: Keys,
    portals: Portals,
    surfaces: Vec<Surface>,
    needs: KeyCells,
    gives: KeyCells,
    moves: Vec<Moves>,
    blocked: BitRows,
    opaque: BitRows,
    solid: BitRows,
    census: Census,
}

/// How many cells there are of each sort that decides how a grid is searched or seen across.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Census {
    /// The cells that are walkable with every key, by raw cost.
    costs: BTreeMap<u32, usize>,
    sided: usize,
    cover: usize,
}

impl Census {
    fn add(&mut self, tile: Tile, count: isize) {
        let add = |total: &mut usize| *total = total.saturating_add_signed(count);
        if let Some(raw) = tile.cost_to_walk() {
            let total = self.costs.entry(raw).or_default();
            add(total);
            if *total == 0 {
                self.costs.remove(&raw);
            }
        }
        if tile.barred() != 0 {
            add(&mut self.sided);
        }
        if tile.is_cover() {
            add(&mut self.cover);
        }
    }
}

impl Grid {
    /// A grid of plain floor, with `strict` diagonals.
    pub fn new(size: Size) -> Self {
        Self::from_fn(size, |_| Tile::FLOOR)
    }

    /// A grid that asks `tile` for each cell, row by row, with `strict` diagonals.
    pub fn from_fn(size: Size, tile: impl FnMut(Cell) -> Tile) -> Self {
        Self::from_tiles(size, size.cells().map(tile), Geometry::default())
    }

    /// From a tile for each cell, row by row.
    pub(crate) fn from_tiles(
        size: Size,
        tiles: impl IntoIterator<Item = Tile>,
        geometry: Geometry,
    ) -> Self {
        let (mut needs, mut gives) = <(KeyCells, KeyCells)>::default();
        let mut surfaces = Vec::with_capacity(size.area());
        tiles.into_iter().for_each(|tile| {
            if !(tile.needs | tile.gives).is_empty() {
                needs.set(size.cell(surfaces.len()), tile.needs);
                gives.set(size.cell(surfaces.len()), tile.gives);
            }
            surfaces.push(tile.surface);
        });
        let mut census = Census::default();
        for run in surfaces.chunk_by(|a, b| a == b) {
            census.add(run[0].tile(), run.len() as isize);
        }
        let tile = |cell| surfaces[size.at(cell)].tile();
        let mut blocked = BitRows::from_fn(size, |cell| !tile(cell).is_walkable());
        needs.iter().for_each(|(cell, _)| blocked.set(cell, true));
        let solid = BitRows::from_fn(size, |cell| tile(cell).is_solid());
        let opaque = match census.cover {
            0 => solid.clone(),
            _ => BitRows::from_fn(size, |cell| tile(cell).is_opaque()),
        };
        let (held, portals, moves) = Default::default();
        let mut grid = Self {
            size,
            geometry,
            held,
            portals,
            surfaces,
            needs,
            gives,
            moves,
            blocked,
            opaque,
            solid,
            census,
        };
        grid.find_all_moves();
        grid
    }

    /// A grid of other tiles, row by row, that is otherwise the same.
    pub(crate) fn with_tiles(&self, tiles: impl IntoIterator<Item = Tile>) -> Self {
        let grid = Self::from_tiles(self.size, tiles, self.geometry).with_keys(self.held);
        Self { portals: self.portals.clone(), ..grid }
    }

    /// The grid with each tile replaced, as for an agent with costs of its own.
    ///
    /// ```
    /// use bungalow::grid::{Grid, Kind, Size, Tile};
    ///
    /// let house = Grid::from_fn(Size::new(3, 1)?, |cell| if cell.x == 1 { Tile::DOOR } else { Tile::FLOOR });
    /// let for_a_dog = house.map(|_, tile| if tile.kind() == Kind::Door { Tile::WALL } else { tile });
    /// assert_eq!(for_a_dog.walkable_count(), 2);
    /// # Ok::<(), bungalow::grid::SizeError>(())
    /// ```
    #[must_use]
    pub fn map(&self, mut tile: impl FnMut(Cell, Tile) -> Tile) -> Self {
        self.with_tiles(self.size.cells().map(|cell| tile(cell, self.tile(cell))))
    }

    /// This grid with these portals, in place of any that it had.
    #[must_use]
    pub fn with_portals(self, portals: impl IntoIterator<Item = Portal>) -> Self {
        Self { portals: Portals::new(portals.into_iter().collect()), ..self }
    }

    /// This grid for an agent that holds just these keys. At first it holds none.
    #[must_use]
    pub fn with_keys(mut self, keys: Keys) -> Self {
        self.hold(keys);
        self
    }

    pub(crate) fn hold(&mut self, keys: Keys) {
        let old = std::mem::replace(&mut self.held, keys);
        let changed = self.needs.iter().filter(|it| old.contains(it.1) != keys.contains(it.1));
        for cell in changed.map(|(cell, _)| cell).collect::<Vec<_>>() {
            self.refresh(cell);
        }
    }

    /// This grid under another rule for diagonal steps.
    #[must_use]
    pub fn with_diagonals(mut self, diagonals: Diagonals) -> Self {
        if diagonals != self.diagonals() {
            self.geometry.diagonals = diagonals;
            self.find_all_moves();
        }
        self
    }

    /// The grid with every door unlocked, and every key held.
    pub(crate) fn unlocked(&self) -> Cow<'_, Self> {
        if self.surfaces.iter().any(|surface| surface.tile().is_locked()) {
            let tiles = self.tiles().map(|tile| tile.with_lock(false));
            Cow::Owned(self.with_tiles(tiles).with_keys(Keys::ALL))
        } else if self.lacks_keys() {
            Cow::Owned(self.clone().with_keys(Keys::ALL))
        } else {
            Cow::Borrowed(self)
        }
    }

    /// The width and height.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The rule for diagonal steps.
    pub const fn diagonals(&self) -> Diagonals {
        self.geometry.diagonals
    }

    /// The shape of its cells.
    pub const fn geometry(&self) -> Geometry {
        self.geometry
    }

    /// The portals.
    pub fn portals(&self) -> &[Portal] {
        &self.portals.listed
    }

    /// The keys that are held.
    pub const fn keys(&self) -> Keys {
        self.held
    }

    /// The tile at a cell.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        let tile = self.size.index(cell).map_or(Tile::VOID, |index| self.surfaces[index].tile());
        if self.needs.is_empty() && self.gives.is_empty() {
            return tile;
        }
        tile.with_needs(self.needs.get(cell)).with_gives(self.gives.get(cell))
    }

    /// The tiles, row by row.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = Tile> {
        let has_keys = !(self.needs.is_empty() && self.gives.is_empty());
        self.surfaces.iter().enumerate().map(move |(index, surface)| {
            if has_keys { self.tile(self.size.cell(index)) } else { surface.tile() }
        })
    }

    /// Whether an agent can stand on a cell, with the keys that are held.
    #[inline]
    pub fn is_walkable(&self, cell: Cell) -> bool {
        !self.blocked.get(cell)
    }

    /// How many cells are walkable.
    pub fn walkable_count(&self) -> usize {
        let is_shut =
            |&(cell, _): &(Cell, Keys)| self.tile(cell).is_walkable() && !self.is_walkable(cell);
        self.census.costs.values().sum::<usize>() - self.needs.iter().filter(is_shut).count()
    }

    /// Changes a tile, and returns the one that was there. Outside the grid nothing changes.
    pub fn set(&mut self, cell: Cell, tile: Tile) -> Tile {
        let Some(index) = self.size.index(cell) else { return Tile::VOID };
        let old = self.tile(cell);
        self.surfaces[index] = tile.surface;
        if (old.needs, old.gives) != (tile.needs, tile.gives) {
            self.needs.set(cell, tile.needs);
            self.gives.set(cell, tile.gives);
        }
        self.census.add(tile, 1);
        self.census.add(old, -1);
        self.opaque.set(cell, tile.is_opaque());
        self.solid.set(cell, tile.is_solid());
        self.refresh(cell);
        old
    }

    /// Works out again whether a cell can be stood on, and the steps about it.
    fn refresh(&mut self, cell: Cell) {
        let tile = self.tile(cell);
        self.blocked.set(cell, !(tile.is_walkable() && self.held.contains(tile.needs)));
        for y in (cell.y - 1).max(0)..(cell.y + 2).min(self.size.height()) {
            let rows = self.floor_about(cell.x - 2, y);
            for x in (cell.x - 1).max(0)..(cell.x + 2).min(self.size.width()) {
                let (near, rows) = (Cell::new(x, y), rows.map(|row| row >> (x + 1 - cell.x)));
                self.moves[self.size.at(near)] = self.without_barred(near, self.moves_amid(rows));
            }
        }
    }

    /// The directions of the legal steps from a cell to its neighbours.
    #[inline]
    pub(crate) fn moves(&self, cell: Cell) -> Moves {
        self.size.index(cell).map_or(Moves::default(), |index| self.moves[index])
    }

    /// The tiles and their legal steps, row by row.
    pub(crate) fn rows(&self) -> (&[Surface], &[Moves]) {
        (&self.surfaces, &self.moves)
    }

    pub(crate) const fn blocked(&self) -> &BitRows {
        &self.blocked
    }

    pub(crate) const fn opaque(&self) -> &BitRows {
        &self.opaque
    }

    /// The cells that stop shots.
    pub(crate) const fn solid(&self) -> &BitRows {
        &self.solid
    }

    #[inline]
    pub(super) fn sorted_hops(&self, reversed: bool) -> &[Hop] {
        if reversed { &self.portals.reversed } else { &self.portals.hops }
    }

    /// The cells that need keys.
    pub const fn needs(&self) -> &KeyCells {
        &self.needs
    }

    /// The cells that give keys.
    pub const fn gives(&self) -> &KeyCells {
        &self.gives
    }

    /// Whether some cell needs a key that is not held.
    pub(crate) fn lacks_keys(&self) -> bool {
        !self.needs.is_empty() && !self.held.contains(self.needs.all())
    }

    /// The keys that are not held, that lie somewhere, and that open something.
    #[inline]
    pub(crate) fn keys_to_fetch(&self) -> Keys {
        if self.gives.is_empty() {
            Keys::NONE
        } else {
            (self.gives.all() & self.needs.all()) - self.held
        }
    }

    /// Whether any cell has a side that it can't be entered through.
    #[inline]
    pub const fn has_sides(&self) -> bool {
        self.census.sided > 0
    }

    /// Whether there may be a step that can't be taken back at the same cost.
    pub(crate) const fn is_directed(&self) -> bool {
        self.has_sides() || self.portals.are_directed
    }

    /// Whether any cell has been made opaque.
    pub(crate) const fn has_cover(&self) -> bool {
        self.census.cover > 0
    }

    /// The raw cost of the cheapest walkable cell.
    pub(crate) fn least_cost(&self) -> u32 {
        self.census.costs.keys().next().copied().unwrap_or(Tile::COST_SCALE)
    }

    /// The costs over open ground as cheap as its cheapest cell.
    pub(crate) fn least_costs(&self) -> OpenGround {
        self.geometry.open_ground(self.least_cost())
    }

    /// Whether all floor costs the same, no corner is cut, and every step can be taken back.
    pub(crate) fn is_even(&self) -> bool {
        self.diagonals() == Diagonals::Strict && self.uniform_cost().is_some() && self.is_flat()
    }

    /// The least that a way can cost for each cell between its ends: nothing, where there are portals.
    pub(crate) fn least_rate_between(&self) -> f64 {
        if self.portals.hops.is_empty() { self.least_rate() } else { 0.0 }
    }

    /// The raw costs that walkable cells have.
    pub(crate) fn raw_costs(&self) -> impl Iterator<Item = u32> {
        self.census.costs.keys().copied()
    }

    /// Whether most cells are floor of the least cost.
    pub(crate) fn is_mostly_cheapest(&self) -> bool {
        self.census.costs.values().next().is_some_and(|count| 2 * count > self.size.area())
    }

    /// The least that a straight leg can cost for each cell of its length.
    pub(crate) fn least_rate(&self) -> f64 {
        f64::from(self.least_cost()) / f64::from(Tile::COST_SCALE)
    }

    /// The raw cost of every walkable cell, if they all cost the same.
    pub(crate) fn uniform_cost(&self) -> Option<u32> {
        (self.census.costs.len() <= 1).then(|| self.least_cost())
    }

    fn find_all_moves(&mut self) {
        let mut moves = Vec::with_capacity(self.size.area());
        self.size
            .cells()
            .for_each(|cell| moves.push(self.moves_amid(self.floor_about(cell.x - 1, cell.y))));
        if self.has_sides() {
            for (cell, moves) in self.size.cells().zip(&mut moves) {
                *moves = self.without_barred(cell, *moves);
            }
        }
        self.moves = moves;
    }

    /// A diagonal step is barred if any straight step of its two ways round is.
    #[inline]
    fn without_barred(&self, cell: Cell, moves: Moves) -> Moves {
        if !self.has_sides() {
            return moves;
        }
        let bars = |cell: Cell, side| {
            self.size.index(cell).is_some_and(|index| self.surfaces[index].tile().bars(side))
        };
        let is_barred = |direction: &Direction| {
            let ((dx, dy), to) = (direction.delta(), cell.step(*direction));
            let across = if dx > 0 { Side::Left } else { Side::Right };
            let along = if dy > 0 { Side::Top } else { Side::Bottom };
            dx != 0 && (bars(to, across) || bars(cell.offset(dx, 0), across))
                || dy != 0 && (bars(to, along) || bars(cell.offset(0, dy), along))
        };
        Moves(moves.iter().filter(|way| !is_barred(way)).map(|way| 1 << way.index()).sum())
    }

    /// A bit for each walkable cell of a row and of the two beside it, from a column on.
    #[inline]
    fn floor_about(&self, x: i32, y: i32) -> [u8; 3] {
        [-1, 0, 1].map(|dy| !self.blocked.window(x, y + dy) as u8)
    }

    /// The steps from the middle one of the first three by three of such cells.
    #[inline]
    fn moves_amid(&self, rows: [u8; 3]) -> Moves {
        if rows[1] & 2 == 0 {
            return Moves::default();
        }
        let walkable = Direction::ALL.iter().fold(0, |bits, direction| {
            let (dx, dy) = direction.delta();
            bits | (rows[(dy + 1) as usize] >> (dx + 1) & 1) << direction.index()
        });
        self.geometry.moves(walkable)
    }
}
