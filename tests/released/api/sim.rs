//! What `bungalow::sim` offered.

use super::*;

mod of_agent {
    use super::*;
    use bungalow::sim::Agent as It;
    fn name(it: &It) -> &str {
        It::name(it)
    }
    const fn spec(it: &It) -> &level::AgentSpec {
        It::spec(it)
    }
    const fn mode(it: &It) -> level::Mode {
        It::mode(it)
    }
    const fn position(it: &It) -> grid::Point {
        It::position(it)
    }
    fn heading(it: &It) -> f64 {
        It::heading(it)
    }
    fn facing(it: &It) -> f64 {
        It::facing(it)
    }
    fn vision(it: &It) -> sight::Vision {
        It::vision(it)
    }
    fn sighting(it: &It) -> Option<(usize, sight::Sighting)> {
        It::sighting(it)
    }
    const fn goal(it: &It) -> Option<&level::Place> {
        It::goal(it)
    }
    const fn journey(it: &It) -> Option<&sim::Journey> {
        It::journey(it)
    }
    fn ahead(it: &It) -> impl Iterator<Item = grid::Point> {
        It::ahead(it)
    }
    const fn last_draw(it: &It) -> Option<&waypoints::Link> {
        It::last_draw(it)
    }
    fn state(it: &It) -> sim::State {
        It::state(it)
    }
    const fn reason(it: &It) -> Option<&navigator::Reason> {
        It::reason(it)
    }
    fn is_still(it: &It) -> bool {
        It::is_still(it)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug,
    {
    }
}

mod of_command {
    use super::*;
    use bungalow::sim::Command as It;
    fn variants(it: It) -> It {
        match it {
            It::Send { agent, goal } => {
                It::Send { agent: identity::<usize>(agent), goal: identity::<level::Place>(goal) }
            }
            It::SetMode { agent, mode } => {
                It::SetMode { agent: identity::<usize>(agent), mode: identity::<level::Mode>(mode) }
            }
            It::Step { agent, dx, dy } => It::Step {
                agent: identity::<usize>(agent),
                dx: identity::<i32>(dx),
                dy: identity::<i32>(dy),
            },
            It::Put { agent, cell } => {
                It::Put { agent: identity::<usize>(agent), cell: identity::<grid::Cell>(cell) }
            }
            It::AddCrowd(a) => It::AddCrowd(identity::<usize>(a)),
            It::SendCrowd(a) => It::SendCrowd(identity::<level::Place>(a)),
            It::Throw { from, velocity } => It::Throw {
                from: identity::<grid::Cell>(from),
                velocity: identity::<grid::Point>(velocity),
            },
            other => other,
        }
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq,
    {
    }
}

mod of_command_error {
    use super::*;
    use bungalow::sim::CommandError as It;
    fn variants(it: It) -> It {
        match it {
            It::NoAgent(a) => It::NoAgent(identity::<usize>(a)),
            It::Place(a) => It::Place(identity::<navigator::PlaceError>(a)),
            It::NotPlayer => It::NotPlayer,
            It::NoRoom => It::NoRoom,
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
            + fmt::Display
            + From<navigator::PlaceError>,
    {
    }
}

mod of_event {
    use super::*;
    use bungalow::sim::Event as It;
    fn field_tick(it: It) -> u64 {
        it.tick
    }
    fn field_agent(it: It) -> usize {
        it.agent
    }
    fn field_kind(it: It) -> sim::EventKind {
        it.kind
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq + Eq,
    {
    }
}

mod of_event_kind {
    use super::*;
    use bungalow::sim::EventKind as It;
    fn variants(it: It) -> It {
        match it {
            It::Waypoint(a) => It::Waypoint(identity::<waypoints::WaypointId>(a)),
            It::Arrived => It::Arrived,
            It::Stuck(a) => It::Stuck(identity::<navigator::Reason>(a)),
            It::Resting(a) => It::Resting(identity::<navigator::Reason>(a)),
            It::Saw(a) => It::Saw(identity::<usize>(a)),
            It::Lost(a) => It::Lost(identity::<usize>(a)),
            It::Caught(a) => It::Caught(identity::<usize>(a)),
            It::Fired(a) => It::Fired(identity::<usize>(a)),
            It::Hit(a) => It::Hit(identity::<usize>(a)),
            other => other,
        }
    }
    const fn name(it: &It) -> &'static str {
        It::name(it)
    }
    const fn target(it: &It) -> Option<usize> {
        It::target(it)
    }
    const fn reason(it: &It) -> Option<&navigator::Reason> {
        It::reason(it)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq + Eq,
    {
    }
}

mod of_journey {
    use super::*;
    use bungalow::sim::Journey as It;
    fn field_mode(it: It) -> level::Mode {
        it.mode
    }
    fn field_from(it: It) -> grid::Cell {
        it.from
    }
    fn field_to(it: It) -> grid::Cell {
        it.to
    }
    fn field_cost(it: It) -> f64 {
        it.cost
    }
    fn field_waypoints(it: It) -> Vec<waypoints::WaypointId> {
        it.waypoints
    }
    fn field_table_entry(it: It) -> Option<(usize, usize)> {
        it.table_entry
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq,
    {
    }
}

mod of_sim {
    use super::*;
    use bungalow::sim::Sim as It;
    fn command(it: &mut It, command: sim::Command) -> Result<(), sim::CommandError> {
        It::command(it, command)
    }
    const TICKS_PER_SECOND: u32 = It::TICKS_PER_SECOND;
    fn new(navigator: navigator::Navigator, seed: u64) -> It {
        It::new(navigator, seed)
    }
    fn restart(it: &mut It) {
        It::restart(it)
    }
    fn tick(it: &mut It) -> Vec<sim::Event> {
        It::tick(it)
    }
    fn apply(it: &mut It, edit: level::Edit) -> Result<level::Edit, level::LevelError> {
        It::apply(it, edit)
    }
    const fn navigator(it: &It) -> &navigator::Navigator {
        It::navigator(it)
    }
    const fn navigator_mut(it: &mut It) -> &mut navigator::Navigator {
        It::navigator_mut(it)
    }
    fn agents(it: &It) -> &[sim::Agent] {
        It::agents(it)
    }
    fn agent_named(it: &It, name: &str) -> Option<usize> {
        It::agent_named(it, name)
    }
    fn lead(it: &It) -> usize {
        It::lead(it)
    }
    fn cell_of(it: &It, agent: &sim::Agent) -> grid::Cell {
        It::cell_of(it, agent)
    }
    const fn ticks(it: &It) -> u64 {
        It::ticks(it)
    }
    fn waypoint_position(it: &It, id: waypoints::WaypointId) -> grid::Point {
        It::waypoint_position(it, id)
    }
    fn shots(it: &It) -> impl Iterator<Item = grid::Point> {
        It::shots(it)
    }
    fn balls(it: &It) -> impl Iterator<Item = grid::Point> {
        It::balls(it)
    }
    const fn is_still(it: &It) -> bool {
        It::is_still(it)
    }
    fn traits()
    where
        It: Send + Unpin + UnwindSafe + Clone + fmt::Debug,
    {
    }
}

mod of_state {
    use super::*;
    use bungalow::sim::State as It;
    fn variants(it: It) -> It {
        match it {
            It::Idle => It::Idle,
            It::Planning => It::Planning,
            It::Moving => It::Moving,
            It::Waiting => It::Waiting,
            It::Arrived => It::Arrived,
            It::Resting => It::Resting,
            It::Stuck => It::Stuck,
            It::Calm => It::Calm,
            It::Chasing => It::Chasing,
            It::Searching => It::Searching,
            It::Watching => It::Watching,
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
            + fmt::Display,
    {
    }
}
