//! What `bungalow::grid` offered.

use super::*;

mod of_cell {
    use super::*;
    use bungalow::grid::Cell as It;
    fn field_x(it: It) -> i32 {
        it.x
    }
    fn field_y(it: It) -> i32 {
        it.y
    }
    fn literal(It { x, y }: It) -> It {
        It { x, y }
    }
    const fn new(x: i32, y: i32) -> It {
        It::new(x, y)
    }
    const fn offset(it: It, dx: i32, dy: i32) -> It {
        It::offset(it, dx, dy)
    }
    fn distance(it: It, other: It) -> f64 {
        It::distance(it, other)
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + Copy
            + fmt::Debug
            + Default
            + PartialEq
            + Eq
            + Hash
            + PartialOrd
            + Ord
            + From<(i32, i32)>
            + fmt::Display
            + Serialize,
    {
    }
}

mod of_cost_error {
    use super::*;
    use bungalow::grid::CostError as It;
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + Copy
            + fmt::Debug
            + PartialEq
            + Error
            + fmt::Display,
    {
    }
}

mod of_diagonals {
    use super::*;
    use bungalow::grid::Diagonals as It;
    fn variants(it: It) -> It {
        match it {
            It::None => It::None,
            It::Strict => It::Strict,
            It::Loose => It::Loose,
            It::Any => It::Any,
            other => other,
        }
    }
    const ALL: &[It] = It::ALL;
    const fn name(it: It) -> &'static str {
        It::name(it)
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + Copy
            + fmt::Debug
            + Default
            + PartialEq
            + Eq
            + Hash
            + fmt::Display
            + FromStr<Err = level::UnknownWord>,
    {
    }
}

mod of_grid {
    use super::*;
    use bungalow::grid::Grid as It;
    fn new(size: grid::Size) -> It {
        It::new(size)
    }
    fn from_fn(size: grid::Size, tile: impl FnMut(grid::Cell) -> grid::Tile) -> It {
        It::from_fn(size, tile)
    }
    fn with_diagonals(it: It, diagonals: grid::Diagonals) -> It {
        It::with_diagonals(it, diagonals)
    }
    fn for_size(it: &It, side: usize) -> It {
        It::for_size(it, side)
    }
    const fn size(it: &It) -> grid::Size {
        It::size(it)
    }
    const fn diagonals(it: &It) -> grid::Diagonals {
        It::diagonals(it)
    }
    fn tile(it: &It, cell: grid::Cell) -> grid::Tile {
        It::tile(it, cell)
    }
    fn is_walkable(it: &It, cell: grid::Cell) -> bool {
        It::is_walkable(it, cell)
    }
    fn walkable_count(it: &It) -> usize {
        It::walkable_count(it)
    }
    fn set(it: &mut It, cell: grid::Cell, tile: grid::Tile) -> grid::Tile {
        It::set(it, cell, tile)
    }
    fn neighbours(it: &It, cell: grid::Cell) -> impl Iterator<Item = grid::Cell> + use<> {
        It::neighbours(it, cell)
    }
    fn can_step(it: &It, from: grid::Cell, to: grid::Cell) -> bool {
        It::can_step(it, from, to)
    }
    fn can_walk(it: &It, from: grid::Cell, to: grid::Cell) -> bool {
        It::can_walk(it, from, to)
    }
    fn obstacle(it: &It, from: grid::Cell, to: grid::Cell) -> Option<grid::Cell> {
        It::obstacle(it, from, to)
    }
    fn leg_cost(it: &It, from: impl Into<grid::Point>, to: impl Into<grid::Point>) -> f64 {
        It::leg_cost(it, from, to)
    }
    fn path_cost<P: Copy + Into<grid::Point>>(it: &It, path: &[P]) -> f64 {
        It::path_cost(it, path)
    }
    fn nearest_walkable(it: &It, cell: grid::Cell) -> Option<grid::Cell> {
        It::nearest_walkable(it, cell)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq + Eq,
    {
    }
}

mod of_kind {
    use super::*;
    use bungalow::grid::Kind as It;
    fn variants(it: It) -> It {
        match it {
            It::Floor => It::Floor,
            It::Door => It::Door,
            It::Window => It::Window,
            It::Furniture => It::Furniture,
            It::Wall => It::Wall,
            It::Void => It::Void,
            other => other,
        }
    }
    const ALL: &[It] = It::ALL;
    const fn name(it: It) -> &'static str {
        It::name(it)
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + Copy
            + fmt::Debug
            + PartialEq
            + Eq
            + Hash
            + fmt::Display
            + FromStr<Err = level::UnknownWord>,
    {
    }
}

mod of_point {
    use super::*;
    use bungalow::grid::Point as It;
    fn field_x(it: It) -> f64 {
        it.x
    }
    fn field_y(it: It) -> f64 {
        it.y
    }
    fn literal(It { x, y }: It) -> It {
        It { x, y }
    }
    const ZERO: It = It::ZERO;
    const fn new(x: f64, y: f64) -> It {
        It::new(x, y)
    }
    fn from_angle(degrees: f64) -> It {
        It::from_angle(degrees)
    }
    fn angle(it: It) -> f64 {
        It::angle(it)
    }
    fn length(it: It) -> f64 {
        It::length(it)
    }
    fn distance(it: It, other: It) -> f64 {
        It::distance(it, other)
    }
    fn cell(it: It) -> grid::Cell {
        It::cell(it)
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + Copy
            + fmt::Debug
            + Default
            + PartialEq
            + From<grid::Cell>
            + From<(f64, f64)>
            + ops::Add<Output = It>
            + ops::AddAssign
            + ops::Sub<Output = It>
            + ops::Mul<f64, Output = It>
            + Serialize,
    {
    }
}

mod of_size {
    use super::*;
    use bungalow::grid::Size as It;
    const MAX: usize = It::MAX;
    const fn new(width: usize, height: usize) -> Result<It, grid::SizeError> {
        It::new(width, height)
    }
    const fn width(it: It) -> i32 {
        It::width(it)
    }
    const fn height(it: It) -> i32 {
        It::height(it)
    }
    const fn area(it: It) -> usize {
        It::area(it)
    }
    const fn contains(it: It, cell: grid::Cell) -> bool {
        It::contains(it, cell)
    }
    fn clamp(it: It, cell: grid::Cell) -> grid::Cell {
        It::clamp(it, cell)
    }
    fn cells(it: It) -> impl Iterator<Item = grid::Cell> + Clone {
        It::cells(it)
    }
    const fn index(it: It, cell: grid::Cell) -> Option<usize> {
        It::index(it, cell)
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + Copy
            + fmt::Debug
            + PartialEq
            + Eq
            + Hash
            + fmt::Display,
    {
    }
}

mod of_size_error {
    use super::*;
    use bungalow::grid::SizeError as It;
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + Copy
            + fmt::Debug
            + PartialEq
            + Eq
            + Error
            + fmt::Display,
    {
    }
}

mod of_tile {
    use super::*;
    use bungalow::grid::Tile as It;
    const FLOOR: It = It::FLOOR;
    const WALL: It = It::WALL;
    const DOOR: It = It::DOOR;
    const VOID: It = It::VOID;
    const fn new(kind: grid::Kind) -> It {
        It::new(kind)
    }
    const fn with_cost(it: It, cost: f64) -> Result<It, grid::CostError> {
        It::with_cost(it, cost)
    }
    const fn with_lock(it: It, locked: bool) -> It {
        It::with_lock(it, locked)
    }
    const fn kind(it: It) -> grid::Kind {
        It::kind(it)
    }
    fn cost(it: It) -> f64 {
        It::cost(it)
    }
    const fn is_locked(it: It) -> bool {
        It::is_locked(it)
    }
    const fn is_walkable(it: It) -> bool {
        It::is_walkable(it)
    }
    const fn is_opaque(it: It) -> bool {
        It::is_opaque(it)
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + Copy
            + PartialEq
            + Eq
            + Hash
            + fmt::Display
            + fmt::Debug,
    {
    }
}
fn line(
    from: impl Into<grid::Point>,
    to: impl Into<grid::Point>,
) -> impl Iterator<Item = grid::Cell> {
    grid::line(from, to)
}
