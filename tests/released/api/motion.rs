//! What `bungalow::motion` offered.

use super::*;

mod of_at_end {
    use super::*;
    use bungalow::motion::AtEnd as It;
    fn variants(it: It) -> It {
        match it {
            It::Stop => It::Stop,
            It::Restart => It::Restart,
            It::Reverse => It::Reverse,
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

mod of_attempt {
    use super::*;
    use bungalow::motion::Attempt as It;
    fn field_track(it: It) -> motion::Track {
        it.track
    }
    fn field_reached(it: It) -> bool {
        it.reached
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq,
    {
    }
}

mod of_bodies {
    use super::*;
    use bungalow::motion::Bodies as It;
    fn new(spacing: f64) -> It {
        It::new(spacing)
    }
    fn insert(it: &mut It, body: motion::Body) -> motion::BodyId {
        It::insert(it, body)
    }
    fn remove(it: &mut It, id: motion::BodyId) -> Option<motion::Body> {
        It::remove(it, id)
    }
    fn get(it: &It, id: motion::BodyId) -> Option<&motion::Body> {
        It::get(it, id)
    }
    fn update<R>(
        it: &mut It,
        id: motion::BodyId,
        change: impl FnOnce(&mut motion::Body, &It) -> R,
    ) -> Option<R> {
        It::update(it, id, change)
    }
    fn iter(it: &It) -> impl Iterator<Item = (motion::BodyId, &motion::Body)> {
        It::iter(it)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug,
    {
    }
}

mod of_body {
    use super::*;
    use bungalow::motion::Body as It;
    fn field_position(it: It) -> grid::Point {
        it.position
    }
    fn field_shape(it: It) -> motion::Shape {
        it.shape
    }
    fn field_heading(it: It) -> f64 {
        it.heading
    }
    fn field_velocity(it: It) -> grid::Point {
        it.velocity
    }
    fn field_drag(it: It) -> f64 {
        it.drag
    }
    fn field_solid(it: It) -> bool {
        it.solid
    }
    fn field_kind(it: It) -> u32 {
        it.kind
    }
    const fn new(position: grid::Point, shape: motion::Shape) -> It {
        It::new(position, shape)
    }
    fn probe(
        it: &It,
        offset: grid::Point,
        obstacles: &motion::Obstacles<'_>,
    ) -> Option<motion::Hit> {
        It::probe(it, offset, obstacles)
    }
    fn touching(it: &It, reach: f64, obstacles: &motion::Obstacles<'_>) -> motion::Sides {
        It::touching(it, reach, obstacles)
    }
    fn coast(
        it: &mut It,
        response: motion::Response,
        obstacles: &motion::Obstacles<'_>,
    ) -> Option<motion::Hit> {
        It::coast(it, response, obstacles)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq,
    {
    }
}

mod of_body_id {
    use super::*;
    use bungalow::motion::BodyId as It;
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
            + PartialOrd
            + Ord,
    {
    }
}

mod of_filter {
    use super::*;
    use bungalow::motion::Filter as It;
    fn variants(it: It) -> It {
        match it {
            It::All => It::All,
            It::Solid => It::Solid,
            It::Kind(a) => It::Kind(identity::<u32>(a)),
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

mod of_fit {
    use super::*;
    use bungalow::motion::Fit as It;
    fn variants(it: It) -> It {
        match it {
            It::Bounds => It::Bounds,
            It::Precise => It::Precise,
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

mod of_hit {
    use super::*;
    use bungalow::motion::Hit as It;
    fn field_share(it: It) -> f64 {
        it.share
    }
    fn field_normal(it: It) -> grid::Point {
        it.normal
    }
    fn field_cell(it: It) -> Option<grid::Cell> {
        it.cell
    }
    fn field_body(it: It) -> Option<motion::BodyId> {
        it.body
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

mod of_obstacles {
    use super::*;
    use bungalow::motion::Obstacles as It;
    fn none<'a>() -> It<'a> {
        It::none()
    }
    fn of_grid<'a>(grid: &'a grid::Grid) -> It<'a> {
        It::of_grid(grid)
    }
    fn of_world<'a>(world: &'a motion::WorldGrid) -> It<'a> {
        It::of_world(world)
    }
    const fn with_bodies<'a>(
        it: It<'a>,
        bodies: &'a motion::Bodies,
        filter: motion::Filter,
    ) -> It<'a> {
        It::with_bodies(it, bodies, filter)
    }
    const fn except<'a>(it: It<'a>, body: motion::BodyId) -> It<'a> {
        It::except(it, body)
    }
    fn is_free<'a>(it: &It<'a>, shape: &motion::Shape, position: grid::Point) -> bool {
        It::is_free(it, shape, position)
    }
    fn traits()
    where
        It<'static>:
            Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + fmt::Debug + Default,
    {
    }
}

mod of_potential {
    use super::*;
    use bungalow::motion::Potential as It;
    fn field_turn(it: It) -> f64 {
        it.turn
    }
    fn field_angle(it: It) -> f64 {
        it.angle
    }
    fn field_ahead(it: It) -> f64 {
        it.ahead
    }
    fn field_spin(it: It) -> bool {
        it.spin
    }
    fn field_factor(it: It) -> f64 {
        it.factor
    }
    fn step(
        it: &It,
        body: &mut motion::Body,
        goal: grid::Point,
        step: f64,
        obstacles: &motion::Obstacles<'_>,
    ) -> motion::Step {
        It::step(it, body, goal, step, obstacles)
    }
    fn path(
        it: &It,
        body: &motion::Body,
        goal: grid::Point,
        step: f64,
        obstacles: &motion::Obstacles<'_>,
    ) -> motion::Attempt {
        It::path(it, body, goal, step, obstacles)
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

mod of_response {
    use super::*;
    use bungalow::motion::Response as It;
    fn variants(it: It) -> It {
        match it {
            It::Stop => It::Stop,
            It::Slide => It::Slide,
            It::Bounce(a) => It::Bounce(identity::<f64>(a)),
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
            + PartialEq,
    {
    }
}

mod of_shape {
    use super::*;
    use bungalow::motion::Shape as It;
    const fn point() -> It {
        It::point()
    }
    const fn rectangle(width: f64, height: f64) -> It {
        It::rectangle(width, height)
    }
    const fn circle(radius: f64) -> It {
        It::circle(radius)
    }
    fn mask(width: usize, height: usize, pixel: f64, is_set: impl Fn(usize, usize) -> bool) -> It {
        It::mask(width, height, pixel, is_set)
    }
    fn offset(it: It, by: grid::Point) -> It {
        It::offset(it, by)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq,
    {
    }
}

mod of_sides {
    use super::*;
    use bungalow::motion::Sides as It;
    fn field_left(it: It) -> bool {
        it.left
    }
    fn field_right(it: It) -> bool {
        it.right
    }
    fn field_top(it: It) -> bool {
        it.top
    }
    fn field_bottom(it: It) -> bool {
        it.bottom
    }
    fn literal(It { left, right, top, bottom }: It) -> It {
        It { left, right, top, bottom }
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
