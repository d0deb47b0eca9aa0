//! Where walkers spend their time.

use super::chain::long_run;
use super::rounds::in_the_long_run;
use crate::grid::Line;
use crate::level::{AgentSpec, Mode};
use crate::navigator::{Navigator, TooMany};
use crate::waypoints::{Link, WaypointId, odds};

/// A weighted walk in the long run, worked out from the weights and not sampled.
///
/// Where a walker can end up in one of several traps, each counts by the chance that it does. One
/// that rests at a dead end counts as visiting it for ever.
///
/// ```
/// use bungalow::{analysis::Traffic, formats, navigator::Navigator};
///
/// let level = formats::parse("A.B.C\n\n[links]\nA = { B = 1 }\nB = { A = 3, C = 1 }\nC = { B = 1 }")?;
/// let navigator = Navigator::new(level)?;
/// let a = navigator.waypoints()[0].id;
/// assert!((Traffic::new(&navigator, a)?.share(a) - 0.375).abs() < 1e-12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Traffic {
    shares: Vec<f64>,
    rooms: Vec<f64>,
    flows: Vec<(Link, f64)>,
}

impl Traffic {
    /// The traffic of a walker that starts at a waypoint. It has the speed, costs and keys of the
    /// level's first walker, and every key that lies on a link that it can come to take. The time in
    /// a portal is its cost, and counts half for each end.
    ///
    /// # Errors
    /// If the level has more than a million links.
    pub fn new(navigator: &Navigator, from: WaypointId) -> Result<Self, TooMany> {
        navigator.count_links()?;
        let (waypoints, settings) = (navigator.waypoints(), navigator.level().settings());
        let walker = settings
            .agents
            .iter()
            .find(|agent| agent.mode == Mode::Walk)
            .cloned()
            .unwrap_or_else(AgentSpec::default);
        let profile = in_the_long_run(navigator, from, navigator.profile_of(&walker).with_size(1));
        let (finder, links_of) = (navigator.finder(profile), |id| navigator.links_for(id, profile));
        let row =
            |id| odds(&links_of(id)).map(|(link, chance)| (link.to.index(), chance)).collect();
        let traps =
            long_run(waypoints.iter().map(|waypoint| row(waypoint.id)).collect(), from.index());

        let mut traffic = Self {
            shares: vec![0.0; waypoints.len()],
            rooms: vec![0.0; navigator.rooms().len()],
            flows: Vec::new(),
        };
        // Time in each room, as the cells that the walker could go in it.
        let mut spent = vec![0.0; traffic.rooms.len()];
        for trap in traps {
            let (mut total, mut visited) = (0.0, Vec::new());
            let mut pass_time = |cell, time: f64| {
                total += time;
                if let Some(room) = navigator.room_at(cell).filter(|_| time > 0.0) {
                    visited.extend((spent[room] == 0.0).then_some(room));
                    spent[room] += time;
                }
            };
            for &(at, share) in &trap.shares {
                let (here, links) = (waypoints[at].cell, links_of(waypoints[at].id));
                traffic.shares[at] = trap.chance * share;
                let pause = settings.waypoints.get(at).map_or(0.0, |written| written.pause);
                pass_time(here, share * (pause.max(walker.pause) * walker.speed).max(f64::EPSILON));
                for (link, chance) in odds(&links) {
                    let there = navigator.waypoint(link.to).cell;
                    if let Some(cost) = finder.grid().portal_on(here, there) {
                        pass_time(here, share * chance * cost / 2.0);
                        pass_time(there, share * chance * cost / 2.0);
                    } else {
                        let length = share * chance * here.distance(there);
                        Line::new(here.into(), there.into())
                            .for_each(|touch| pass_time(touch.cell, touch.share * length));
                    }
                    traffic.flows.push((*link, trap.chance * share * chance));
                }
            }
            for room in visited {
                traffic.rooms[room] += trap.chance * std::mem::take(&mut spent[room]) / total;
            }
        }
        Ok(traffic)
    }

    /// A waypoint's share of the walker's visits, from 0 to 1.
    pub fn share(&self, waypoint: WaypointId) -> f64 {
        self.shares.get(waypoint.index()).copied().unwrap_or(0.0)
    }

    /// Each room's share of the walker's time, in the order of [`Navigator::rooms`].
    pub fn room_shares(&self) -> &[f64] {
        &self.rooms
    }

    /// Each link that is taken in the long run, with its share of the walker's legs.
    pub fn flows(&self) -> &[(Link, f64)] {
        &self.flows
    }
}
