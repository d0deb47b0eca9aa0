//! The weighted random walk: which link a walker takes next.

use rand::{Rng, RngExt};

use super::Link;

/// Of the links that leave one waypoint, each that a walker can take, with its chance from 0 to 1.
pub fn odds(links: &[Link]) -> impl Iterator<Item = (&Link, f64)> {
    let usable = || links.iter().filter(|link| link.is_for_walkers());
    let total: f64 = usable().map(|link| link.weight).sum();
    usable().map(move |link| (link, link.weight / total))
}

/// Draws a link in proportion to its weight. `None` at a dead end.
pub(crate) fn draw<'a>(links: &'a [Link], rng: &mut impl Rng) -> Option<&'a Link> {
    let mut left: f64 = rng.random();
    let mut drawn = None;
    for (link, chance) in odds(links) {
        drawn = Some(link);
        left -= chance;
        if left < 0.0 {
            break;
        }
    }
    drawn
}
