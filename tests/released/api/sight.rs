//! What `bungalow::sight` offered.

use super::*;

mod of_field_of_view {
    use super::*;
    use bungalow::sight::FieldOfView as It;
    fn new(grid: &grid::Grid, origin: grid::Cell, vision: sight::Vision) -> It {
        It::new(grid, origin, vision)
    }
    fn update(it: &mut It, grid: &grid::Grid, origin: grid::Cell, vision: sight::Vision) {
        It::update(it, grid, origin, vision)
    }
    fn contains(it: &It, cell: grid::Cell) -> bool {
        It::contains(it, cell)
    }
    fn cells(it: &It) -> impl Iterator<Item = grid::Cell> + '_ {
        It::cells(it)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + Default,
    {
    }
}

mod of_sighting {
    use super::*;
    use bungalow::sight::Sighting as It;
    fn variants(it: It) -> It {
        match it {
            It::Visible => It::Visible,
            It::OutOfRange => It::OutOfRange,
            It::OutsideCone => It::OutsideCone,
            It::Blocked(a) => It::Blocked(identity::<grid::Cell>(a)),
            It::Hidden(a) => It::Hidden(identity::<grid::Cell>(a)),
            other => other,
        }
    }
    const fn blocked_at(it: It) -> Option<grid::Cell> {
        It::blocked_at(it)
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

mod of_vision {
    use super::*;
    use bungalow::sight::Vision as It;
    const fn within(range: f64) -> It {
        It::within(range)
    }
    fn in_cone(it: It, facing: f64, width: f64) -> It {
        It::in_cone(it, facing, width)
    }
    fn look(it: It, grid: &grid::Grid, from: grid::Cell, to: grid::Cell) -> sight::Sighting {
        It::look(it, grid, from, to)
    }
    fn look_past(
        it: It,
        grid: &grid::Grid,
        from: grid::Cell,
        to: grid::Cell,
        has_body: impl Fn(grid::Cell) -> bool,
    ) -> sight::Sighting {
        It::look_past(it, grid, from, to, has_body)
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
            + Default,
    {
    }
}
fn blocked_at(grid: &grid::Grid, from: grid::Cell, to: grid::Cell) -> Option<grid::Cell> {
    sight::blocked_at(grid, from, to)
}
