//! The rest of what `bungalow::motion` offered.

use super::*;

mod of_step {
    use super::*;
    use bungalow::motion::Step as It;
    fn variants(it: It) -> It {
        match it {
            It::Arrived => It::Arrived,
            It::Moved => It::Moved,
            It::Blocked => It::Blocked,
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
            + PartialEq
            + Eq,
    {
    }
}

mod of_track {
    use super::*;
    use bungalow::motion::Track as It;
    fn new(start: grid::Point, points: impl IntoIterator<Item = grid::Point>) -> It {
        It::new(start, points)
    }
    fn points(it: &It) -> &[grid::Point] {
        It::points(it)
    }
    fn length(it: &It) -> f64 {
        It::length(it)
    }
    fn position(it: &It, distance: f64, at_end: motion::AtEnd) -> grid::Point {
        It::position(it, distance, at_end)
    }
    fn shifted(it: It, by: grid::Point) -> It {
        It::shifted(it, by)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq,
    {
    }
}

mod of_world_grid {
    use super::*;
    use bungalow::motion::WorldGrid as It;
    fn new(origin: grid::Point, size: grid::Size, cell_width: f64, cell_height: f64) -> It {
        It::new(origin, size, cell_width, cell_height)
    }
    fn with_diagonals(it: It, diagonals: grid::Diagonals) -> It {
        It::with_diagonals(it, diagonals)
    }
    const fn grid(it: &It) -> &grid::Grid {
        It::grid(it)
    }
    fn cell_at(it: &It, point: grid::Point) -> grid::Cell {
        It::cell_at(it, point)
    }
    fn centre(it: &It, cell: grid::Cell) -> grid::Point {
        It::centre(it, cell)
    }
    fn is_blocked(it: &It, cell: grid::Cell) -> bool {
        It::is_blocked(it, cell)
    }
    fn set_cell(it: &mut It, cell: grid::Cell, blocked: bool) {
        It::set_cell(it, cell, blocked)
    }
    fn set_rectangle(it: &mut It, corner: grid::Point, opposite: grid::Point, blocked: bool) {
        It::set_rectangle(it, corner, opposite, blocked)
    }
    fn block_body(it: &mut It, body: &motion::Body, fit: motion::Fit) {
        It::block_body(it, body, fit)
    }
    fn block_bodies(
        it: &mut It,
        bodies: &motion::Bodies,
        filter: motion::Filter,
        fit: motion::Fit,
    ) {
        It::block_bodies(it, bodies, filter, fit)
    }
    fn clear(it: &mut It) {
        It::clear(it)
    }
    fn to_rows(it: &It) -> Vec<Vec<bool>> {
        It::to_rows(it)
    }
    fn draw(it: &It, draw: impl FnMut(grid::Point, grid::Point, bool)) {
        It::draw(it, draw)
    }
    fn path(
        it: &mut It,
        from: grid::Point,
        to: grid::Point,
    ) -> Result<motion::Track, search::Outcome> {
        It::path(it, from, to)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug,
    {
    }
}
fn linear_path(
    body: &motion::Body,
    goal: grid::Point,
    step: f64,
    obstacles: &motion::Obstacles<'_>,
) -> motion::Attempt {
    motion::linear_path(body, goal, step, obstacles)
}
fn linear_step(
    body: &mut motion::Body,
    goal: grid::Point,
    step: f64,
    obstacles: &motion::Obstacles<'_>,
) -> motion::Step {
    motion::linear_step(body, goal, step, obstacles)
}
