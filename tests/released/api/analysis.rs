//! What `bungalow::analysis` offered.

use super::*;

mod of_code {
    use super::*;
    use bungalow::analysis::Code as It;
    fn variants(it: It) -> It {
        match it {
            It::LinkBlocked => It::LinkBlocked,
            It::RoomUnreachable => It::RoomUnreachable,
            It::NoTableRoute => It::NoTableRoute,
            It::GoalUnreachable => It::GoalUnreachable,
            It::SealedFloor => It::SealedFloor,
            It::StartBlocked => It::StartBlocked,
            It::NarrowDoor => It::NarrowDoor,
            It::DeadEnd => It::DeadEnd,
            It::WalkerTrap => It::WalkerTrap,
            It::RoomUnvisited => It::RoomUnvisited,
            It::LongRoute => It::LongRoute,
            It::UnusedWaypoint => It::UnusedWaypoint,
            It::UnusedPatrol => It::UnusedPatrol,
            other => other,
        }
    }
    const ALL: &[It] = It::ALL;
    const fn severity(it: It) -> analysis::Severity {
        It::severity(it)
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
            + PartialOrd
            + Ord
            + Hash
            + fmt::Display,
    {
    }
}

mod of_coverage {
    use super::*;
    use bungalow::analysis::Coverage as It;
    fn new(navigator: &mut navigator::Navigator) -> It {
        It::new(navigator)
    }
    fn is_watched(it: &It, cell: grid::Cell) -> bool {
        It::is_watched(it, cell)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug,
    {
    }
}

mod of_finding {
    use super::*;
    use bungalow::analysis::Finding as It;
    fn field_code(it: It) -> analysis::Code {
        it.code
    }
    fn field_cell(it: It) -> grid::Cell {
        it.cell
    }
    fn field_message(it: It) -> String {
        it.message
    }
    fn field_remedy(it: It) -> &'static str {
        it.remedy
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq + Eq,
    {
    }
}

mod of_severity {
    use super::*;
    use bungalow::analysis::Severity as It;
    fn variants(it: It) -> It {
        match it {
            It::Error => It::Error,
            It::Warning => It::Warning,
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
            + Eq
            + PartialOrd
            + Ord
            + fmt::Display,
    {
    }
}

mod of_traffic {
    use super::*;
    use bungalow::analysis::Traffic as It;
    fn new(
        navigator: &navigator::Navigator,
        from: waypoints::WaypointId,
    ) -> Result<It, navigator::TooMany> {
        It::new(navigator, from)
    }
    fn share(it: &It, waypoint: waypoints::WaypointId) -> f64 {
        It::share(it, waypoint)
    }
    fn room_shares(it: &It) -> &[f64] {
        It::room_shares(it)
    }
    fn flows(it: &It) -> &[(waypoints::Link, f64)] {
        It::flows(it)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq,
    {
    }
}
fn check(navigator: &mut navigator::Navigator) -> Vec<analysis::Finding> {
    analysis::check(navigator)
}
