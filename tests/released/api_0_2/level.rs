//! What `bungalow::level` gained.

use bungalow::grid::{Cell, CostError, Keys, Portal};
use bungalow::level::{Costs, Expectation, Level, Meaning, Mode, Place, PortalSpec, Value};

use super::*;

mod of_agent_spec {
    use super::*;
    use bungalow::level::AgentSpec as It;
    fn fields(it: It) {
        let _: Vec<Place> = it.via;
        let _: Costs = it.costs;
        let _: Vec<String> = it.keys;
        let _: f64 = it.turn_cost;
    }
}

mod of_costs {
    use super::*;
    use bungalow::level::Costs as It;
    fn set(it: &mut It, glyph: char, cost: Option<f64>) -> Result<(), CostError> {
        It::set(it, glyph, cost)
    }
    fn iter(it: &It) -> impl Iterator<Item = (char, Option<f64>)> {
        It::iter(it)
    }
    const fn is_empty(it: &It) -> bool {
        It::is_empty(it)
    }
    fn traits()
    where
        It: Send + Sync + Clone + fmt::Debug + Default + PartialEq + Eq,
    {
    }
}

mod of_edit {
    use super::*;
    use bungalow::level::Edit as It;
    fn draw(level: &Level, cells: impl IntoIterator<Item = (Cell, char)>) -> It {
        It::draw(level, cells)
    }
}

mod of_expectation {
    use super::*;
    use bungalow::level::Expectation as It;
    fn fields(it: It) {
        let _: Vec<Place> = it.route;
        let _: Option<String> = it.agent;
        let _: Option<Mode> = it.mode;
        let _: Option<f64> = it.at_most;
        let _: Option<f64> = it.at_least;
        let _: Option<bool> = it.reachable;
        let _: Option<bool> = it.unseen;
        let _: Option<f64> = it.within;
        let _: Option<f64> = it.blind_at_most;
        let _: u64 = it.seed;
    }
    fn traits()
    where
        It: Send + Sync + Clone + fmt::Debug + Default + PartialEq,
    {
    }
}

mod of_fault {
    use super::*;
    use bungalow::level::Fault as It;
    fn fields(it: It) {
        let _: Option<String> = it.unknown_place;
    }
}

mod of_legend {
    use super::*;
    use bungalow::level::Legend as It;
    const ARROWS: [char; 4] = It::ARROWS;
    const STAIRS: &[char] = It::STAIRS;
    fn meaning(it: &It, glyph: char) -> Option<Meaning> {
        It::meaning(it, glyph)
    }
    fn key_names(it: &It, keys: Keys) -> impl Iterator<Item = &str> {
        It::key_names(it, keys)
    }
    fn keys_named(it: &It, names: &[impl AsRef<str>]) -> Keys {
        It::keys_named(it, names)
    }
}

mod of_level {
    use super::*;
    use bungalow::level::Level as It;
    fn portals(it: &It) -> Vec<Portal> {
        It::portals(it)
    }
}

mod of_meaning {
    use super::*;
    use bungalow::level::Meaning as It;
    fn fields(it: It) {
        let _: Vec<String> = it.needs;
        let _: Vec<String> = it.gives;
    }
}

mod of_mode {
    use super::*;
    use bungalow::level::Mode as It;
    fn traits()
    where
        It: Serialize + DeserializeOwned,
    {
    }
}

mod of_place {
    use super::*;
    use bungalow::level::Place as It;
    fn traits()
    where
        It: Serialize + DeserializeOwned,
    {
    }
}

mod of_portal_spec {
    use super::*;
    use bungalow::level::PortalSpec as It;
    fn new(from: impl Into<Place>, to: impl Into<Place>) -> It {
        It::new(from, to)
    }
    fn fields(it: It) {
        let _: Place = it.from;
        let _: Place = it.to;
        let _: f64 = it.cost;
        let _: bool = it.one_way;
        let _: Option<String> = it.name;
    }
    fn traits()
    where
        It: Send + Sync + Clone + fmt::Debug + PartialEq,
    {
    }
}

mod of_settings {
    use super::*;
    use bungalow::level::Settings as It;
    const MOST_PORTALS: usize = It::MOST_PORTALS;
    fn fields(it: It) {
        let _: Vec<String> = it.captions;
        let _: Vec<PortalSpec> = it.portals;
        let _: Vec<Expectation> = it.expectations;
    }
}

mod of_value {
    use super::*;
    use bungalow::level::Value as It;
    fn variants(it: It) {
        match it {
            It::Table(a) => _ = identity::<(Vec<(String, Value)>,)>((a,)),
            _ => {}
        }
    }
}
