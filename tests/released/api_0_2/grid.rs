//! What `bungalow::grid` gained.

use bungalow::grid::{Cell, CostError, Keys, Point, Portal, Side, Tile};

use super::*;

mod of_cell {
    use super::*;
    use bungalow::grid::Cell as It;
    fn traits()
    where
        It: Serialize + DeserializeOwned,
    {
    }
}

mod of_grid {
    use super::*;
    use bungalow::grid::Grid as It;
    fn map(it: &It, tile: impl FnMut(Cell, Tile) -> Tile) -> It {
        It::map(it, tile)
    }
    fn with_portals(it: It, portals: impl IntoIterator<Item = Portal>) -> It {
        It::with_portals(it, portals)
    }
    fn with_keys(it: It, keys: Keys) -> It {
        It::with_keys(it, keys)
    }
    fn portals(it: &It) -> &[Portal] {
        It::portals(it)
    }
    const fn keys(it: &It) -> Keys {
        It::keys(it)
    }
    fn portal_cost(it: &It, from: impl Into<Point>, to: impl Into<Point>) -> Option<f64> {
        It::portal_cost(it, from, to)
    }
}

mod of_keys {
    use super::*;
    use bungalow::grid::Keys as It;
    const MOST: usize = It::MOST;
    const NONE: It = It::NONE;
    const ALL: It = It::ALL;
    const fn one(number: usize) -> It {
        It::one(number)
    }
    const fn is_empty(it: It) -> bool {
        It::is_empty(it)
    }
    const fn contains(it: It, other: It) -> bool {
        It::contains(it, other)
    }
    fn numbers(it: It) -> impl Iterator<Item = usize> + Clone {
        It::numbers(it)
    }
    fn traits()
    where
        It: Send
            + Sync
            + Clone
            + Copy
            + fmt::Debug
            + Default
            + PartialEq
            + Eq
            + Hash
            + PartialOrd
            + Ord
            + Serialize
            + DeserializeOwned
            + ops::BitOr<Output = It>
            + ops::BitOrAssign
            + ops::BitAnd<Output = It>
            + ops::Sub<Output = It>
            + FromIterator<It>,
    {
    }
}

mod of_kind {
    use super::*;
    use bungalow::grid::Kind as It;
    fn traits()
    where
        It: Serialize + DeserializeOwned,
    {
    }
}

mod of_point {
    use super::*;
    use bungalow::grid::Point as It;
    fn traits()
    where
        It: Serialize + DeserializeOwned,
    {
    }
}

mod of_portal {
    use super::*;
    use bungalow::grid::Portal as It;
    const fn new(from: Cell, to: Cell) -> It {
        It::new(from, to)
    }
    fn with_cost(it: It, cost: f64) -> Result<It, CostError> {
        It::with_cost(it, cost)
    }
    const fn with_one_way(it: It, is_one_way: bool) -> It {
        It::with_one_way(it, is_one_way)
    }
    const fn ends(it: It) -> (Cell, Cell) {
        It::ends(it)
    }
    fn cost(it: It) -> f64 {
        It::cost(it)
    }
    const fn is_one_way(it: It) -> bool {
        It::is_one_way(it)
    }
    fn traits()
    where
        It: Send + Sync + Clone + Copy + fmt::Debug + PartialEq + Eq,
    {
    }
}

mod of_side {
    use super::*;
    use bungalow::grid::Side as It;
    const ALL: [It; 4] = It::ALL;
    const fn name(it: It) -> &'static str {
        It::name(it)
    }
    const fn opposite(it: It) -> It {
        It::opposite(it)
    }
    const fn of(it: It, cell: Cell) -> Cell {
        It::of(it, cell)
    }
    fn variants(it: It) {
        match it {
            It::Left => {}
            It::Top => {}
            It::Right => {}
            It::Bottom => {}
            _ => {}
        }
    }
    fn traits()
    where
        It: Send
            + Sync
            + Clone
            + Copy
            + fmt::Debug
            + PartialEq
            + Eq
            + Hash
            + Serialize
            + DeserializeOwned,
    {
    }
}

mod of_tile {
    use super::*;
    use bungalow::grid::Tile as It;
    const fn with_no_entry(it: It, side: Side, is_barred: bool) -> It {
        It::with_no_entry(it, side, is_barred)
    }
    const fn with_opaque(it: It, is_opaque: bool) -> It {
        It::with_opaque(it, is_opaque)
    }
    const fn with_needs(it: It, keys: Keys) -> It {
        It::with_needs(it, keys)
    }
    const fn with_gives(it: It, keys: Keys) -> It {
        It::with_gives(it, keys)
    }
    const fn needs(it: It) -> Keys {
        It::needs(it)
    }
    const fn gives(it: It) -> Keys {
        It::gives(it)
    }
    const fn bars(it: It, side: Side) -> bool {
        It::bars(it, side)
    }
    fn no_entry(it: It) -> impl Iterator<Item = Side> {
        It::no_entry(it)
    }
    fn traits()
    where
        It: Serialize + DeserializeOwned,
    {
    }
}
