//! The rest of what `bungalow::level` offered.

use super::*;

mod of_pinned_route {
    use super::*;
    use bungalow::level::PinnedRoute as It;
    fn field_from(it: It) -> String {
        it.from
    }
    fn field_to(it: It) -> String {
        it.to
    }
    fn field_waypoints(it: It) -> Vec<String> {
        it.waypoints
    }
    fn new(from: impl Into<String>, to: impl Into<String>, waypoints: Vec<String>) -> It {
        It::new(from, to, waypoints)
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
            + PartialOrd
            + Ord,
    {
    }
}

mod of_place {
    use super::*;
    use bungalow::level::Place as It;
    fn variants(it: It) -> It {
        match it {
            It::Cell(a) => It::Cell(identity::<grid::Cell>(a)),
            It::Named(a) => It::Named(identity::<String>(a)),
            It::Room(a) => It::Room(identity::<String>(a)),
            other => other,
        }
    }
    fn name(it: &It) -> Option<&str> {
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
            + fmt::Debug
            + PartialEq
            + Eq
            + Hash
            + From<grid::Cell>
            + for<'x> From<&'x str>
            + for<'x> From<&'x level::Place>
            + fmt::Display,
    {
    }
}

mod of_plan {
    use super::*;
    use bungalow::level::Plan as It;
    const BLANK: char = It::BLANK;
    fn from_fn(size: grid::Size, glyph: impl FnMut(grid::Cell) -> char) -> It {
        It::from_fn(size, glyph)
    }
    const fn size(it: &It) -> grid::Size {
        It::size(it)
    }
    fn glyph(it: &It, cell: grid::Cell) -> char {
        It::glyph(it, cell)
    }
    fn census(it: &It) -> Vec<(char, usize, grid::Cell)> {
        It::census(it)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq + Eq,
    {
    }
}

mod of_repeat {
    use super::*;
    use bungalow::level::Repeat as It;
    fn variants(it: It) -> It {
        match it {
            It::Loop => It::Loop,
            It::Back => It::Back,
            It::Once => It::Once,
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

mod of_room_spec {
    use super::*;
    use bungalow::level::RoomSpec as It;
    fn field_name(it: It) -> String {
        it.name
    }
    fn field_waypoint(it: It) -> String {
        it.waypoint
    }
    fn new(name: impl Into<String>, waypoint: impl Into<String>) -> It {
        It::new(name, waypoint)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq + Eq,
    {
    }
}

mod of_settings {
    use super::*;
    use bungalow::level::Settings as It;
    fn field_name(it: It) -> Option<String> {
        it.name
    }
    fn field_diagonals(it: It) -> grid::Diagonals {
        it.diagonals
    }
    fn field_locked(it: It) -> BTreeSet<grid::Cell> {
        it.locked
    }
    fn field_find(it: It) -> bool {
        it.find
    }
    fn field_legend(it: It) -> level::Legend {
        it.legend
    }
    fn field_labels(it: It) -> Vec<level::Label> {
        it.labels
    }
    fn field_waypoints(it: It) -> Vec<level::WaypointSpec> {
        it.waypoints
    }
    fn field_rooms(it: It) -> Vec<level::RoomSpec> {
        it.rooms
    }
    fn field_links(it: It) -> Vec<level::LinkLine> {
        it.links
    }
    fn field_routes(it: It) -> Vec<level::PinnedRoute> {
        it.routes
    }
    fn field_agents(it: It) -> Vec<level::AgentSpec> {
        it.agents
    }
    const MOST_WAYPOINTS: usize = It::MOST_WAYPOINTS;
    const MOST_AGENTS: usize = It::MOST_AGENTS;
    fn waypoint<'it>(it: &'it It, name: &str) -> Option<&'it level::WaypointSpec> {
        It::waypoint(it, name)
    }
    fn room<'it>(it: &'it It, name: &str) -> Option<&'it level::RoomSpec> {
        It::room(it, name)
    }
    fn rename_waypoint(it: &mut It, old: &str, new: &str) {
        It::rename_waypoint(it, old, new)
    }
    fn remove_waypoint(it: &mut It, name: &str) {
        It::remove_waypoint(it, name)
    }
    fn rename_room(it: &mut It, old: &str, new: &str) {
        It::rename_room(it, old, new)
    }
    fn remove_room(it: &mut It, name: &str) {
        It::remove_room(it, name)
    }
    fn rename_agent(it: &mut It, old: &str, new: &str) {
        It::rename_agent(it, old, new)
    }
    fn remove_agent(it: &mut It, name: &str) {
        It::remove_agent(it, name)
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
            + Default,
    {
    }
}

mod of_steering {
    use super::*;
    use bungalow::level::Steering as It;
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

mod of_swing {
    use super::*;
    use bungalow::level::Swing as It;
    fn field_amount(it: It) -> f64 {
        it.amount
    }
    fn field_period(it: It) -> f64 {
        it.period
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

mod of_unknown_word {
    use super::*;
    use bungalow::level::UnknownWord as It;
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

mod of_value {
    use super::*;
    use bungalow::level::Value as It;
    fn variants(it: It) -> It {
        match it {
            It::Flag(a) => It::Flag(identity::<bool>(a)),
            It::Number(a) => It::Number(identity::<f64>(a)),
            It::Text(a) => It::Text(identity::<String>(a)),
            It::List(a) => It::List(identity::<Vec<level::Value>>(a)),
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
            + From<bool>
            + From<f64>
            + for<'x> From<&'x str>
            + From<grid::Cell>
            + for<'x> From<&'x level::Place>
            + Serialize,
    {
    }
}

mod of_wave {
    use super::*;
    use bungalow::level::Wave as It;
    fn field_magnitude(it: It) -> f64 {
        it.magnitude
    }
    fn field_period(it: It) -> f64 {
        it.period
    }
    fn field_phase(it: It) -> f64 {
        it.phase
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

mod of_waypoint_spec {
    use super::*;
    use bungalow::level::WaypointSpec as It;
    fn field_name(it: It) -> String {
        it.name
    }
    fn field_at(it: It) -> grid::Cell {
        it.at
    }
    fn field_pause(it: It) -> f64 {
        it.pause
    }
    fn field_sway_x(it: It) -> Option<level::Wave> {
        it.sway_x
    }
    fn field_sway_y(it: It) -> Option<level::Wave> {
        it.sway_y
    }
    fn new(name: impl Into<String>, at: grid::Cell) -> It {
        It::new(name, at)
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
            + Default
            + PartialEq
            + level::Fields,
    {
    }
}
fn printable(text: &str) -> String {
    level::printable(text)
}
