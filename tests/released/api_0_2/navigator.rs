//! What `bungalow::navigator` gained.

use bungalow::grid::{Cell, Keys};
use bungalow::level::{Mode, Place, PortalSpec};
use bungalow::navigator::{PlaceError, Route, RouteOptions};
use bungalow::search::{Pathfinder, Reach};

use super::*;

mod of_navigator {
    use super::*;
    use bungalow::navigator::Navigator as It;
    fn find_nearest(
        it: &It,
        from: impl Into<Place>,
        goals: &[Place],
        options: RouteOptions,
    ) -> Result<Option<usize>, PlaceError> {
        It::find_nearest(it, from, goals, options)
    }
    fn portal_between(it: &It, from: Cell, to: Cell) -> Option<&PortalSpec> {
        It::portal_between(it, from, to)
    }
    fn find_route(
        it: &It,
        from: impl Into<Place>,
        to: impl Into<Place>,
        options: RouteOptions,
    ) -> Result<Route, PlaceError> {
        It::find_route(it, from, to, options)
    }
    fn find_route_via(
        it: &It,
        from: impl Into<Place>,
        via: &[Place],
        to: impl Into<Place>,
        options: RouteOptions,
    ) -> Result<Route, PlaceError> {
        It::find_route_via(it, from, via, to, options)
    }
    fn reach(
        it: &It,
        from: impl Into<Place>,
        cost: f64,
        options: RouteOptions,
    ) -> Result<Reach, PlaceError> {
        It::reach(it, from, cost, options)
    }
    fn options_of(it: &It, agent: &str) -> Result<RouteOptions, PlaceError> {
        It::options_of(it, agent)
    }
    fn pathfinder_for(it: &It, options: RouteOptions) -> Pathfinder {
        It::pathfinder_for(it, options)
    }
    fn prepare_some(it: &mut It, work: usize) -> bool {
        It::prepare_some(it, work)
    }
    fn with_memory_budget(it: It, bytes: usize) -> It {
        It::with_memory_budget(it, bytes)
    }
}

mod of_place_error {
    use super::*;
    use bungalow::navigator::PlaceError as It;
    fn variants(it: It) {
        match it {
            It::NoAgent { name, advice, .. } => _ = identity::<(String, String)>((name, advice)),
            _ => {}
        }
    }
}

mod of_reason {
    use super::*;
    use bungalow::navigator::Reason as It;
    fn variants(it: It) {
        match it {
            It::NeedsKey(a, b) => _ = identity::<(Cell, String)>((a, b)),
            It::Forbidden(a) => _ = identity::<(Cell,)>((a,)),
            It::Barred(a, b) => _ = identity::<(Cell, Cell)>((a, b)),
            It::OverLimit => {}
            _ => {}
        }
    }
    fn traits()
    where
        It: Serialize + DeserializeOwned,
    {
    }
}

mod of_route {
    use super::*;
    use bungalow::navigator::Route as It;
    fn portals(it: &It) -> &[usize] {
        It::portals(it)
    }
    fn keys(it: &It) -> &[(usize, Keys)] {
        It::keys(it)
    }
}

mod of_route_options {
    use super::*;
    use bungalow::navigator::RouteOptions as It;
    const fn mode(it: It, mode: Mode) -> It {
        It::mode(it, mode)
    }
    const fn keys(it: It, keys: Keys) -> It {
        It::keys(it, keys)
    }
    const fn turn_cost(it: It, cost: f64) -> It {
        It::turn_cost(it, cost)
    }
}

mod of_too_many {
    use super::*;
    use bungalow::navigator::TooMany as It;
    fn traits()
    where
        It: Clone + Copy + fmt::Debug + PartialEq + Eq + Error,
    {
    }
}
