//! What `bungalow::search` offered.

use super::*;

mod of_distance_field {
    use super::*;
    use bungalow::search::DistanceField as It;
    fn new(grid: &grid::Grid, sources: impl IntoIterator<Item = grid::Cell>) -> It {
        It::new(grid, sources)
    }
    fn distance(it: &It, cell: grid::Cell) -> Option<f64> {
        It::distance(it, cell)
    }
    fn downhill(it: &It, cell: grid::Cell) -> Option<grid::Cell> {
        It::downhill(it, cell)
    }
    fn uphill(it: &It, grid: &grid::Grid, cell: grid::Cell) -> Option<grid::Cell> {
        It::uphill(it, grid, cell)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + Default,
    {
    }
}

mod of_engine {
    use super::*;
    use bungalow::search::Engine as It;
    fn variants(it: It) -> It {
        match it {
            It::Auto => It::Auto,
            It::AStar => It::AStar,
            other => other,
        }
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
            + Eq,
    {
    }
}

mod of_method {
    use super::*;
    use bungalow::search::Method as It;
    fn variants(it: It) -> It {
        match it {
            It::AStar => It::AStar,
            It::Dijkstra => It::Dijkstra,
            It::Greedy => It::Greedy,
            It::JumpPoints => It::JumpPoints,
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
            + Eq,
    {
    }
}

mod of_node {
    use super::*;
    use bungalow::search::Node as It;
    fn field_g(it: It) -> f64 {
        it.g
    }
    fn field_h(it: It) -> f64 {
        it.h
    }
    fn field_visited(it: It) -> bool {
        it.visited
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
            + PartialEq,
    {
    }
}

mod of_outcome {
    use super::*;
    use bungalow::search::Outcome as It;
    fn variants(it: It) -> It {
        match it {
            It::Found => It::Found,
            It::Partial => It::Partial,
            It::Unreachable => It::Unreachable,
            It::StartBlocked => It::StartBlocked,
            It::GoalBlocked => It::GoalBlocked,
            other => other,
        }
    }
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
            + fmt::Display,
    {
    }
}

mod of_path {
    use super::*;
    use bungalow::search::Path as It;
    const fn outcome(it: &It) -> search::Outcome {
        It::outcome(it)
    }
    fn is_found(it: &It) -> bool {
        It::is_found(it)
    }
    fn cells(it: &It) -> &[grid::Cell] {
        It::cells(it)
    }
    fn into_cells(it: It) -> Vec<grid::Cell> {
        It::into_cells(it)
    }
    const fn cost(it: &It) -> f64 {
        It::cost(it)
    }
    const fn expanded(it: &It) -> usize {
        It::expanded(it)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq,
    {
    }
}

mod of_pathfinder {
    use super::*;
    use bungalow::search::Pathfinder as It;
    fn new(grid: grid::Grid) -> It {
        It::new(grid)
    }
    fn with_engine(it: It, engine: search::Engine) -> It {
        It::with_engine(it, engine)
    }
    const fn grid(it: &It) -> &grid::Grid {
        It::grid(it)
    }
    fn set(it: &mut It, cell: grid::Cell, tile: grid::Tile) -> grid::Tile {
        It::set(it, cell, tile)
    }
    fn prepare(it: &mut It) {
        It::prepare(it)
    }
    fn prepared_bytes(it: &It) -> usize {
        It::prepared_bytes(it)
    }
    fn find(it: &mut It, from: grid::Cell, to: grid::Cell) -> search::Path {
        It::find(it, from, to)
    }
    fn find_with(
        it: &It,
        scratch: &mut search::Scratch,
        from: grid::Cell,
        to: grid::Cell,
    ) -> search::Path {
        It::find_with(it, scratch, from, to)
    }
    fn find_partial(it: &mut It, from: grid::Cell, to: grid::Cell) -> search::Path {
        It::find_partial(it, from, to)
    }
    fn find_nearest(
        it: &mut It,
        from: grid::Cell,
        is_goal: impl FnMut(grid::Cell) -> bool,
    ) -> search::Path {
        It::find_nearest(it, from, is_goal)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug,
    {
    }
}

mod of_reference {
    use super::*;
    use bungalow::search::Reference as It;
    const fn new<'a>(grid: &'a grid::Grid) -> It<'a> {
        It::new(grid)
    }
    fn find<'a>(it: &It<'a>, from: grid::Cell, to: grid::Cell) -> search::Path {
        It::find(it, from, to)
    }
    fn traits()
    where
        It<'static>: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug,
    {
    }
}

mod of_scratch {
    use super::*;
    use bungalow::search::Scratch as It;
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + Default,
    {
    }
}

mod of_search {
    use super::*;
    use bungalow::search::Search as It;
    fn new(method: search::Method, from: grid::Cell, to: grid::Cell) -> It {
        It::new(method, from, to)
    }
    fn restart(it: &mut It) {
        It::restart(it)
    }
    fn method(it: &It) -> search::Method {
        It::method(it)
    }
    fn advance<'it>(
        it: &'it mut It,
        finder: &search::Pathfinder,
        nodes: usize,
    ) -> Option<&'it search::Path> {
        It::advance(it, finder, nodes)
    }
    const fn path(it: &It) -> Option<&search::Path> {
        It::path(it)
    }
    fn expanded(it: &It) -> usize {
        It::expanded(it)
    }
    fn node(it: &It, finder: &search::Pathfinder, cell: grid::Cell) -> Option<search::Node> {
        It::node(it, finder, cell)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug,
    {
    }
}
fn smooth(grid: &grid::Grid, path: &[grid::Cell]) -> Vec<grid::Cell> {
    search::smooth(grid, path)
}
