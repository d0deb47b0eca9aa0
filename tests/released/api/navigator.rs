//! What `bungalow::navigator` offered.

use super::*;

mod of_entry {
    use super::*;
    use bungalow::navigator::Entry as It;
    fn field_from<'a>(it: It<'a>) -> &'a waypoints::Room {
        it.from
    }
    fn field_to<'a>(it: It<'a>) -> &'a waypoints::Room {
        it.to
    }
    fn field_waypoints<'a>(it: It<'a>) -> Option<Vec<waypoints::WaypointId>> {
        it.waypoints
    }
    fn field_cost<'a>(it: It<'a>) -> Option<f64> {
        it.cost
    }
    fn traits()
    where
        It<'static>:
            Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq,
    {
    }
}

mod of_navigator {
    use super::*;
    use bungalow::navigator::Navigator as It;
    fn waypoints(it: &It) -> &[waypoints::Waypoint] {
        It::waypoints(it)
    }
    fn waypoint(it: &It, id: waypoints::WaypointId) -> &waypoints::Waypoint {
        It::waypoint(it, id)
    }
    fn waypoint_named<'it>(it: &'it It, name: &str) -> Option<&'it waypoints::Waypoint> {
        It::waypoint_named(it, name)
    }
    fn waypoint_at(it: &It, cell: grid::Cell) -> Option<&waypoints::Waypoint> {
        It::waypoint_at(it, cell)
    }
    fn links(it: &It, from: waypoints::WaypointId) -> Arc<[waypoints::Link]> {
        It::links(it, from)
    }
    fn all_links(it: &It) -> Result<Vec<waypoints::Link>, navigator::TooMany> {
        It::all_links(it)
    }
    fn rooms(it: &It) -> &[waypoints::Room] {
        It::rooms(it)
    }
    fn room_at(it: &It, cell: grid::Cell) -> Option<usize> {
        It::room_at(it, cell)
    }
    fn sequence(
        it: &It,
        from: waypoints::WaypointId,
        to: waypoints::WaypointId,
    ) -> Option<Vec<waypoints::WaypointId>> {
        It::sequence(it, from, to)
    }
    fn entry<'a>(
        it: &It,
        from: &'a waypoints::Room,
        to: &'a waypoints::Room,
    ) -> navigator::Entry<'a> {
        It::entry(it, from, to)
    }
    fn table_row<'a>(
        it: &'a It,
        from: &'a waypoints::Room,
    ) -> impl Iterator<Item = navigator::Entry<'a>> {
        It::table_row(it, from)
    }
    fn table(it: &It) -> Result<impl Iterator<Item = navigator::Entry<'_>>, navigator::TooMany> {
        It::table(it)
    }
    fn adoption(it: &It) -> Result<level::Edit, navigator::TooMany> {
        It::adoption(it)
    }
    fn nearest_waypoint(it: &mut It, cell: grid::Cell) -> Option<waypoints::WaypointId> {
        It::nearest_waypoint(it, cell)
    }
    fn new(level: level::Level) -> Result<It, level::LevelError> {
        It::new(level)
    }
    const fn level(it: &It) -> &level::Level {
        It::level(it)
    }
    const fn grid(it: &It) -> &grid::Grid {
        It::grid(it)
    }
    const fn pathfinder(it: &It) -> &search::Pathfinder {
        It::pathfinder(it)
    }
    fn prepare(it: &mut It) {
        It::prepare(it)
    }
    const fn revision(it: &It) -> u64 {
        It::revision(it)
    }
    fn apply(it: &mut It, edit: level::Edit) -> Result<level::Edit, level::LevelError> {
        It::apply(it, edit)
    }
    fn has_rooms_ready(it: &It) -> bool {
        It::has_rooms_ready(it)
    }
    fn nearest(
        it: &mut It,
        from: impl Into<level::Place>,
        goals: &[level::Place],
        size: usize,
    ) -> Result<Option<usize>, navigator::PlaceError> {
        It::nearest(it, from, goals, size)
    }
    fn locate(
        it: &It,
        place: impl Into<level::Place>,
    ) -> Result<grid::Cell, navigator::PlaceError> {
        It::locate(it, place)
    }
    fn room_meant(it: &It, place: &level::Place) -> Option<usize> {
        It::room_meant(it, place)
    }
    fn route(
        it: &mut It,
        from: impl Into<level::Place>,
        to: impl Into<level::Place>,
        options: navigator::RouteOptions,
    ) -> Result<navigator::Route, navigator::PlaceError> {
        It::route(it, from, to, options)
    }
    fn traits()
    where
        It: Send + Unpin + UnwindSafe + Clone + fmt::Debug,
    {
    }
}

mod of_place_error {
    use super::*;
    use bungalow::navigator::PlaceError as It;
    fn variants(it: It) -> It {
        match it {
            It::Outside { cell, size, .. } => {
                unreachable!("{:?}", (identity::<grid::Cell>(cell), identity::<grid::Size>(size)))
            }
            It::Unknown { name, advice, .. } => {
                unreachable!("{:?}", (identity::<String>(name), identity::<String>(advice)))
            }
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
            + fmt::Debug
            + PartialEq
            + Eq
            + Error
            + fmt::Display,
    {
    }
}

mod of_reason {
    use super::*;
    use bungalow::navigator::Reason as It;
    fn variants(it: It) -> It {
        match it {
            It::Blocked(a, b) => It::Blocked(identity::<grid::Cell>(a), identity::<grid::Tile>(b)),
            It::Locked(a) => It::Locked(identity::<grid::Cell>(a)),
            It::Walled(a) => It::Walled(identity::<grid::Cell>(a)),
            It::TooBig(a, b) => It::TooBig(identity::<grid::Cell>(a), identity::<usize>(b)),
            It::NoWaypoint(a) => It::NoWaypoint(identity::<grid::Cell>(a)),
            It::LinkBlocked(a, b, c) => It::LinkBlocked(
                identity::<String>(a),
                identity::<String>(b),
                identity::<grid::Cell>(c),
            ),
            It::WeightZero(a, b) => It::WeightZero(identity::<String>(a), identity::<String>(b)),
            It::OneWay(a, b) => It::OneWay(identity::<String>(a), identity::<String>(b)),
            It::NoLink(a, b, c) => It::NoLink(
                identity::<String>(a),
                identity::<String>(b),
                identity::<Option<grid::Cell>>(c),
            ),
            It::DeadEnd(a) => It::DeadEnd(identity::<String>(a)),
            It::Trapped(a) => It::Trapped(identity::<String>(a)),
            It::TooLong => It::TooLong,
            It::Stuck(a) => It::Stuck(identity::<grid::Cell>(a)),
            It::Jammed(a) => It::Jammed(identity::<grid::Cell>(a)),
            It::Gone(a) => It::Gone(identity::<String>(a)),
            other => other,
        }
    }
    const fn cell(it: &It) -> Option<grid::Cell> {
        It::cell(it)
    }
    const fn remedy(it: &It) -> &'static str {
        It::remedy(it)
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + fmt::Debug
            + PartialEq
            + Eq
            + fmt::Display,
    {
    }
}

mod of_route {
    use super::*;
    use bungalow::navigator::Route as It;
    const fn outcome(it: &It) -> search::Outcome {
        It::outcome(it)
    }
    fn is_found(it: &It) -> bool {
        It::is_found(it)
    }
    fn path(it: &It) -> &[grid::Point] {
        It::path(it)
    }
    fn waypoints(it: &It) -> impl ExactSizeIterator<Item = waypoints::WaypointId> {
        It::waypoints(it)
    }
    const fn table_entry(it: &It) -> Option<(usize, usize)> {
        It::table_entry(it)
    }
    const fn cost(it: &It) -> f64 {
        It::cost(it)
    }
    const fn expanded(it: &It) -> usize {
        It::expanded(it)
    }
    const fn reason(it: &It) -> Option<&navigator::Reason> {
        It::reason(it)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq,
    {
    }
}

mod of_route_options {
    use super::*;
    use bungalow::navigator::RouteOptions as It;
    const fn by(mode: level::Mode) -> It {
        It::by(mode)
    }
    const fn size(it: It, size: usize) -> It {
        It::size(it, size)
    }
    const fn partial(it: It, partial: bool) -> It {
        It::partial(it, partial)
    }
    const fn smooth(it: It, smooth: bool) -> It {
        It::smooth(it, smooth)
    }
    const fn seed(it: It, seed: u64) -> It {
        It::seed(it, seed)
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
            + Default,
    {
    }
}

mod of_too_many {
    use super::*;
    use bungalow::navigator::TooMany as It;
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
