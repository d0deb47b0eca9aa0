//! What `bungalow::waypoints` offered.

use super::*;

mod of_link {
    use super::*;
    use bungalow::waypoints::Link as It;
    fn field_from(it: It) -> waypoints::WaypointId {
        it.from
    }
    fn field_to(it: It) -> waypoints::WaypointId {
        it.to
    }
    fn field_weight(it: It) -> f64 {
        it.weight
    }
    fn field_cost(it: It) -> f64 {
        it.cost
    }
    fn field_blocked_at(it: It) -> Option<grid::Cell> {
        it.blocked_at
    }
    fn field_origin(it: It) -> waypoints::Origin {
        it.origin
    }
    fn is_for_walkers(it: &It) -> bool {
        It::is_for_walkers(it)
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

mod of_origin {
    use super::*;
    use bungalow::waypoints::Origin as It;
    fn variants(it: It) -> It {
        match it {
            It::Written => It::Written,
            It::Automatic => It::Automatic,
            It::Found => It::Found,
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

mod of_room {
    use super::*;
    use bungalow::waypoints::Room as It;
    fn field_name(it: It) -> String {
        it.name
    }
    fn field_waypoint(it: It) -> waypoints::WaypointId {
        it.waypoint
    }
    fn field_found(it: It) -> bool {
        it.found
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq + Eq,
    {
    }
}

mod of_waypoint {
    use super::*;
    use bungalow::waypoints::Waypoint as It;
    fn field_id(it: It) -> waypoints::WaypointId {
        it.id
    }
    fn field_name(it: It) -> String {
        it.name
    }
    fn field_cell(it: It) -> grid::Cell {
        it.cell
    }
    fn field_found(it: It) -> bool {
        it.found
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq + Eq,
    {
    }
}

mod of_waypoint_id {
    use super::*;
    use bungalow::waypoints::WaypointId as It;
    const fn index(it: It) -> usize {
        It::index(it)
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
            + PartialOrd
            + Ord,
    {
    }
}
fn odds(links: &[waypoints::Link]) -> impl Iterator<Item = (&waypoints::Link, f64)> {
    waypoints::odds(links)
}
