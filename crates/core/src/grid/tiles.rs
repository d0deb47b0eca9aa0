//! The grid itself: tiles, and the legal steps kept up to date beside them.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::census::{Census, Summary, summary_of};
use super::move_table::{GridView, MoveTable};
use super::portal::Portals;
use super::{
    BitRows, Cell, Cells, Diagonals, FixedPoint, Geometry, GeometryError, KeyCells, Keys, Moves,
    OpenGround, Pay, Portal, Size, Surface, Tile,
};

/// A rectangle of tiles as an agent meets it: with the rules of the board, any portals, and the
/// keys that the agent holds. Everything outside it is void.
#[derive(Clone, Debug)]
pub struct Grid {
    size: Size,
    geometry: Geometry,
    held: Keys,
    pub(super) portals: Portals,
    surfaces: Vec<Surface>,
    needs: KeyCells,
    gives: KeyCells,
    table: MoveTable,
    summary: Summary,
    /// Made on first use, as `sight` is, since a grid that is made for one path needs neither.
    census: OnceLock<Census>,
    sight: OnceLock<Sight>,
}

/// The cells that stop sight, and those that stop shots.
#[derive(Clone, Debug)]
struct Sight {
    opaque: BitRows,
    solid: BitRows,
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.geometry, self.held) == (other.size, other.geometry, other.held)
            && (&self.needs, &self.gives) == (&other.needs, &other.gives)
            && self.portals == other.portals
            && self.surfaces == other.surfaces
    }
}

impl Eq for Grid {}

impl Grid {
    /// A grid of plain floor, with `strict` diagonals.
    pub fn new(size: Size) -> Self {
        Self::from_fn(size, |_| Tile::FLOOR)
    }

    /// A grid that asks `tile` for each cell, row by row, with `strict` diagonals.
    pub fn from_fn(size: Size, tile: impl FnMut(Cell) -> Tile) -> Self {
        Self::from_tiles(size, size.cells().map(tile), Geometry::default())
    }

    /// A grid from a tile for each cell, row by row.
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
        let mut grid = Self { needs, gives, ..Self::from_surfaces(size, surfaces, geometry) };
        grid.held = Keys::ALL;
        grid.with_keys(Keys::NONE)
    }

    /// A grid without keys or portals, from a surface for each cell, row by row.
    pub(super) fn from_surfaces(size: Size, surfaces: Vec<Surface>, geometry: Geometry) -> Self {
        let summary = summary_of(&surfaces);
        let table = MoveTable::new(GridView {
            size,
            geometry,
            surfaces: &surfaces,
            has_barred_sides: summary.has_barred_sides,
        });
        let (held, portals, needs, gives, census, sight) = Default::default();
        Self {
            size,
            geometry,
            held,
            portals,
            surfaces,
            needs,
            gives,
            table,
            summary,
            census,
            sight,
        }
    }

    /// A grid with other tiles, given row by row, and this grid's size, rules, portals and held
    /// keys.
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
        Self { portals: Portals::new(portals.into_iter().collect(), self.fixed_point()), ..self }
    }

    /// This grid for an agent that holds just these keys. At first it holds none.
    #[must_use]
    pub fn with_keys(mut self, keys: Keys) -> Self {
        self.hold(keys);
        self
    }

    /// Replaces the keys that are held, and updates the steps around each cell that this opens or
    /// shuts.
    pub(crate) fn hold(&mut self, keys: Keys) {
        let old = std::mem::replace(&mut self.held, keys);
        let changed = self.needs.iter().filter(|it| old.contains(it.1) != keys.contains(it.1));
        for cell in changed.map(|(cell, _)| cell).collect::<Vec<_>>() {
            self.refresh(cell);
        }
    }

    /// This grid under other rules of the board.
    #[must_use]
    pub(crate) fn with_geometry(self, geometry: Geometry) -> Self {
        if geometry == self.geometry {
            return self;
        }
        let Self { size, surfaces, needs, gives, held, portals, .. } = self;
        Self { needs, gives, held: Keys::ALL, ..Self::from_surfaces(size, surfaces, geometry) }
            .with_keys(held)
            .with_portals(portals.listed)
    }

    /// This grid with cells of another shape. Hexagons have no left, top, right or bottom side, so
    /// on them a tile bars steps only if it bars all four sides.
    #[must_use]
    pub fn with_cells(self, cells: Cells) -> Self {
        let geometry = self.geometry.with_cells(cells);
        self.with_geometry(geometry)
    }

    /// This grid under another rule for diagonal steps.
    #[must_use]
    pub fn with_diagonals(self, diagonals: Diagonals) -> Self {
        let geometry = self.geometry.with_diagonals(diagonals);
        self.with_geometry(geometry)
    }

    /// This grid with a diagonal step counting for `cost` straight steps.
    ///
    /// # Errors
    /// If the cost is not from 1 to 2.
    pub fn with_diagonal_cost(self, cost: f64) -> Result<Self, GeometryError> {
        let geometry = self.geometry.with_diagonal_cost(cost)?;
        Ok(self.with_geometry(geometry))
    }

    /// This grid with another way to pay for a step.
    #[must_use]
    pub fn with_pay(self, pay: Pay) -> Self {
        let geometry = self.geometry.with_pay(pay);
        self.with_geometry(geometry)
    }

    /// A copy in which a cell is floor of the least cost.
    pub(crate) fn opened_at(&self, cell: Cell) -> Self {
        let mut grid = Self { census: OnceLock::new(), sight: OnceLock::new(), ..self.clone() };
        grid.surfaces[self.size.at(cell)] = Surface::of_raw_cost(self.least_cost());
        grid.needs.set(cell, Keys::NONE);
        grid.refresh(cell);
        grid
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
        self.geometry.diagonals()
    }

    /// The rules of the board.
    pub const fn geometry(&self) -> Geometry {
        self.geometry
    }

    /// The scale of its costs.
    #[inline]
    pub(crate) const fn fixed_point(&self) -> FixedPoint {
        self.geometry.fixed_point()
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
        !self.table.blocked.get(cell)
    }

    /// How many cells are walkable.
    pub fn walkable_count(&self) -> usize {
        let lacks_key =
            |&(cell, _): &(Cell, Keys)| self.tile(cell).is_walkable() && !self.is_walkable(cell);
        self.census().costs.values().sum::<usize>() - self.needs.iter().filter(lacks_key).count()
    }

    /// Changes a tile, and returns the one that was there. Outside the grid nothing changes.
    pub fn set(&mut self, cell: Cell, tile: Tile) -> Tile {
        let Some(index) = self.size.index(cell) else { return Tile::VOID };
        let old = self.tile(cell);
        let mut census = self.census.take().unwrap_or_else(|| Census::of(&self.surfaces));
        census.add(tile, 1);
        census.add(old, -1);
        (self.summary, self.census) = (census.summary(), census.into());
        self.surfaces[index] = tile.surface;
        if (old.needs, old.gives) != (tile.needs, tile.gives) {
            self.needs.set(cell, tile.needs);
            self.gives.set(cell, tile.gives);
        }
        if let Some(Sight { opaque, solid }) = self.sight.get_mut() {
            opaque.set(cell, tile.is_opaque());
            solid.set(cell, tile.is_solid());
        }
        self.refresh(cell);
        old
    }

    /// Works out again whether a cell can be stood on, and the steps about it.
    fn refresh(&mut self, cell: Cell) {
        let tile = self.tile(cell);
        let view = GridView {
            size: self.size,
            geometry: self.geometry,
            surfaces: &self.surfaces,
            has_barred_sides: self.has_barred_sides(),
        };
        self.table.set(view, cell, tile.is_walkable() && self.held.contains(tile.needs));
    }

    /// The directions of the legal steps from a cell to its neighbours.
    #[inline]
    pub(crate) fn moves(&self, cell: Cell) -> Moves {
        self.size.index(cell).map_or(Moves::default(), |index| self.table.moves[index])
    }

    /// Every cell's tile without its keys, row by row.
    #[inline]
    pub(crate) fn surfaces(&self) -> &[Surface] {
        &self.surfaces
    }

    /// Every cell's legal steps, row by row.
    #[inline]
    pub(crate) fn all_moves(&self) -> &[Moves] {
        &self.table.moves
    }

    pub(crate) const fn blocked(&self) -> &BitRows {
        &self.table.blocked
    }

    fn census(&self) -> &Census {
        self.census.get_or_init(|| Census::of(&self.surfaces))
    }

    #[inline]
    fn sight(&self) -> &Sight {
        self.sight.get_or_init(|| {
            let cells = |test: fn(Tile) -> bool| {
                BitRows::from_fn(self.size, |cell| test(self.surfaces[self.size.at(cell)].tile()))
            };
            let solid = cells(Tile::is_solid);
            Sight {
                opaque: if self.has_cover() { cells(Tile::is_opaque) } else { solid.clone() },
                solid,
            }
        })
    }

    /// The cells that stop sight.
    #[inline]
    pub(crate) fn opaque(&self) -> &BitRows {
        &self.sight().opaque
    }

    /// The cells that stop shots.
    #[inline]
    pub(crate) fn solid(&self) -> &BitRows {
        &self.sight().solid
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

    /// The cells that give any of the [keys to fetch](Self::keys_to_fetch).
    pub(crate) fn cells_to_fetch(&self) -> impl Iterator<Item = Cell> {
        let wanted = self.keys_to_fetch();
        self.gives.iter().filter(move |&(_, keys)| !(keys & wanted).is_empty()).map(|it| it.0)
    }

    /// Whether any cell has a side that it can't be entered through.
    #[inline]
    pub const fn has_barred_sides(&self) -> bool {
        self.summary.has_barred_sides
    }

    /// Whether there may be a step that can't be taken back at the same cost.
    pub(crate) fn is_directed(&self) -> bool {
        self.has_one_way_steps()
            || self.geometry.pay() == Pay::Entering && self.uniform_cost().is_none()
    }

    /// Whether there may be a step that can't be taken back, or a portal that is dearer one way.
    pub(crate) const fn has_one_way_steps(&self) -> bool {
        self.has_barred_sides() || self.portals.are_directed
    }

    /// Whether any cell has been made opaque.
    pub(crate) const fn has_cover(&self) -> bool {
        self.summary.has_cover
    }

    /// The raw cost of the cheapest walkable cell.
    pub(crate) const fn least_cost(&self) -> u32 {
        self.summary.least
    }

    /// The costs over open ground as cheap as its cheapest cell.
    pub(crate) fn least_costs(&self) -> OpenGround {
        self.geometry.open_ground(self.least_cost())
    }

    /// Whether the grid is *even ground*: squares that all cost the same, with no portal or barred
    /// side, on which no corner is cut.
    pub(crate) fn is_even(&self) -> bool {
        !self.geometry.cells().is_hex()
            && matches!(self.diagonals(), Diagonals::Strict | Diagonals::None)
            && self.uniform_cost().is_some()
            && self.has_only_plain_steps()
    }

    /// A lower bound on a path's cost for each cell of distance between its ends. It is 0 if there
    /// are portals.
    pub(crate) fn least_rate_between(&self) -> f64 {
        if self.portals.hops.is_empty() { self.least_rate() } else { 0.0 }
    }

    /// The raw costs that walkable cells have.
    pub(crate) fn raw_costs(&self) -> impl Iterator<Item = u32> {
        self.census().costs.keys().copied()
    }

    /// Whether most cells are floor of the least cost.
    pub(crate) fn is_mostly_cheapest(&self) -> bool {
        self.census().costs.values().next().is_some_and(|count| 2 * count > self.size.area())
    }

    /// The least that a straight leg can cost for each cell of its length.
    pub(crate) fn least_rate(&self) -> f64 {
        f64::from(self.least_cost()) / f64::from(Tile::COST_SCALE)
    }

    /// The raw cost of every walkable cell, if they all cost the same.
    pub(crate) fn uniform_cost(&self) -> Option<u32> {
        (self.summary.least == self.summary.most).then_some(self.summary.least)
    }

    /// The directions of the steps that would be legal from a cell, if it could be stood on.
    pub(crate) fn moves_out_of(&self, cell: Cell) -> Moves {
        let view = GridView {
            size: self.size,
            geometry: self.geometry,
            surfaces: &self.surfaces,
            has_barred_sides: self.has_barred_sides(),
        };
        self.table.moves_out_of(view, cell)
    }

    /// This grid without the steps that can't be taken back. Changing a tile later restores such
    /// steps around it.
    pub(super) fn without_one_way_moves(mut self) -> Self {
        let both_ways = |cell| Moves(self.moves(cell).0 & self.moves_into(cell).0);
        self.table.moves = self.size.cells().map(both_ways).collect();
        self
    }
}
