//! Points out where the author has written a found name, which an edit can give to another place.

use std::collections::HashSet;

use super::finding::{Code, Findings};
use crate::level::{Place, quoted};
use crate::navigator::Navigator;

pub(super) fn check(navigator: &Navigator, findings: &mut Findings<'_>) {
    let settings = navigator.level().settings();
    let of_agents = settings.agents.iter().flat_map(|agent| {
        agent.places().map(|(key, place)| (format!("the `{key}` of {}", agent.name), place.clone()))
    });
    let expected = settings.expectations.iter().flat_map(|expectation| &expectation.route);
    let expected = expected.map(|place| ("an [[expect]]".to_owned(), place.clone()));
    let pinned = settings.routes.iter().flat_map(|route| [&route.from, &route.to]);
    let pinned = pinned.map(|room| ("[routes]".to_owned(), Place::Room(room.clone())));
    let mut seen = HashSet::new();
    for (setting, place) in of_agents.chain(expected).chain(pinned) {
        if seen.insert(place.to_string())
            && let Some(cell) = navigator.cell_of_found_name(&place)
        {
            let (name, spot) = (quoted(&place.to_string()), settings.spot(cell));
            let message = format!(
                "{setting} names {name}, a found name: it means {spot} now, and an edit can move it"
            );
            let remedy = "write the cell, name the place yourself, or have `convert` write out what was found";
            findings.add(Code::FoundName, cell, message, remedy);
        }
    }
}
