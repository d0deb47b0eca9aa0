//! Where walkers spend their time.

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::markov::{Row, long_run};
use super::rounds::{in_the_long_run, keys_on, keys_on_leg};
use crate::level::Mode;
use crate::navigator::{AgentGraph, Navigator, Profile, TooMany};
use crate::waypoints::{Link, WaypointId, odds};

/// A weighted walk in the long run, worked out from the weights and not sampled. Serde writes it as
/// `traffic --json` prints it.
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
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Traffic {
    /// The name of the waypoint that the walker starts at.
    pub from: String,
    /// Each waypoint's name and its share of the visits, in the order of [`Navigator::waypoints`].
    #[serde(serialize_with = "as_map")]
    pub shares: Vec<(String, f64)>,
    /// Each room's name and its share of the time, in the order of [`Navigator::rooms`].
    #[serde(serialize_with = "as_map")]
    pub rooms: Vec<(String, f64)>,
    /// Each link that is taken in the long run, with its share of the legs. It is not in the JSON.
    #[serde(skip)]
    pub flows: Vec<(Link, f64)>,
}

fn as_map<S: Serializer>(shares: &[(String, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(shares.iter().map(|(name, share)| (name, share)))
}

impl Traffic {
    /// The traffic of a walker that starts at a waypoint. It has the speed, costs and keys of the
    /// level's first walker, and picks up the keys that lie on its way. The time in a portal is its
    /// cost, and counts half for each end.
    ///
    /// If it could come by more than 64 sets of keys, or fewer on a very large level, it is taken to
    /// hold from the start every key that it can come by.
    ///
    /// # Errors
    /// If the level has more than a million links, or they are too tangled to be worked out in
    /// about a gigabyte.
    #[expect(clippy::missing_panics_doc, reason = "it can't happen")]
    pub fn new(navigator: &Navigator, from: WaypointId) -> Result<Self, TooMany> {
        navigator.count_links()?;
        let (waypoints, settings) = (navigator.waypoints(), navigator.level().settings());
        let mut traffic = Self {
            from: String::new(),
            shares: waypoints.iter().map(|waypoint| (waypoint.name.clone(), 0.0)).collect(),
            rooms: navigator.rooms().iter().map(|room| (room.name.clone(), 0.0)).collect(),
            flows: Vec::new(),
        };
        let Some(start) = navigator.waypoint(from) else { return Ok(traffic) };
        traffic.from.clone_from(&start.name);
        let walker = settings.agents.iter().find(|agent| agent.mode == Mode::Walk);
        let walker = walker.cloned().unwrap_or_default();
        let own = navigator.profile_of(&walker).with_size(1);
        let Walks { profiles, rows } = Walks::new(navigator, from, own).unwrap_or_else(|| {
            let all = in_the_long_run(navigator, from, own);
            Walks::new(navigator, from, all).expect("it has no key left to gain")
        });
        let traps = long_run(rows, from.index()).ok_or(TooMany::Tangles)?;

        // The time in each room, measured as the distance that the walker could go in that time.
        let mut spent = vec![0.0; traffic.rooms.len()];
        let mut flow_numbers = FxHashMap::default();
        for trap in traps {
            let (mut total, mut visited) = (0.0, Vec::new());
            let mut pass_time = |cell, time: f64| {
                total += time;
                if let Some(room) = navigator.room_at(cell).filter(|_| time > 0.0) {
                    visited.extend((spent[room] == 0.0).then_some(room));
                    spent[room] += time;
                }
            };
            // Keys are never lost, so they are the same all over a trap.
            let profile = profiles[trap.shares[0].0 / waypoints.len()];
            let finder = navigator.finder(profile);
            for &(state, share) in &trap.shares {
                let at = state % waypoints.len();
                let here = waypoints[at].cell;
                traffic.shares[at].1 += trap.chance * share;
                let pause = settings.waypoints.get(at).map_or(0.0, |written| written.pause);
                pass_time(here, share * (pause.max(walker.pause) * walker.speed).max(f64::EPSILON));
                for (link, chance) in
                    odds(&AgentGraph::new(navigator, profile).links(waypoints[at].id))
                {
                    let there = navigator.graph().cell(link.to);
                    if let Some(cost) = finder.grid().portal_cost(here, there) {
                        pass_time(here, share * chance * cost / 2.0);
                        pass_time(there, share * chance * cost / 2.0);
                    } else {
                        let geometry = finder.grid().geometry();
                        let length = share * chance * geometry.distance(here, there);
                        let line = geometry.trace(geometry.centre(here), geometry.centre(there));
                        line.for_each(|touch| pass_time(touch.cell, touch.share * length));
                    }
                    let number = *flow_numbers.entry((link.from, link.to)).or_insert_with(|| {
                        traffic.flows.push((*link, 0.0));
                        traffic.flows.len() - 1
                    });
                    traffic.flows[number].1 += trap.chance * share * chance;
                }
            }
            for room in visited {
                traffic.rooms[room].1 += trap.chance * std::mem::take(&mut spent[room]) / total;
            }
        }
        Ok(traffic)
    }

    /// A waypoint's share of the walker's visits, from 0 to 1.
    pub fn share(&self, waypoint: WaypointId) -> f64 {
        self.shares.get(waypoint.index()).map_or(0.0, |share| share.1)
    }
}

/// A walk as a Markov chain. It has a state for each waypoint under each set of keys, set by set.
struct Walks {
    profiles: Vec<Profile>,
    rows: Vec<Row>,
}

impl Walks {
    const MAX_KEY_SETS: usize = 64;
    /// The most cells and links to go over once there is a second set of keys.
    const MAX_WORK: usize = 1 << 22;

    /// `None` if there are too many sets of keys.
    fn new(navigator: &Navigator, from: WaypointId, own: Profile) -> Option<Self> {
        let count = navigator.waypoints().len();
        let cell = |id| navigator.graph().cell(id);
        let first = own.gaining(keys_on(navigator.grid(), [cell(from)]));
        let mut walks = Self { profiles: vec![first], rows: vec![Row::new(); count] };
        let (mut waiting, mut work) = (vec![from.index()], 0);
        while let Some(state) = waiting.pop() {
            if !walks.rows[state].is_empty() {
                continue;
            }
            let (at, profile) = (WaypointId::new(state % count), walks.profiles[state / count]);
            let (finder, links) =
                (navigator.finder(profile), AgentGraph::new(navigator, profile).links(at));
            for (link, chance) in odds(&links) {
                let found = keys_on_leg(finder.grid(), cell(at), cell(link.to));
                let next = profile.gaining(found);
                let set = walks.profiles.iter().position(|&it| it == next).unwrap_or_else(|| {
                    walks.profiles.push(next);
                    work += navigator.grid().size().area();
                    walks.profiles.len() - 1
                });
                walks.rows[state].push((set * count + link.to.index(), chance));
                waiting.push(set * count + link.to.index());
            }
            walks.rows[state].sort_unstable_by_key(|&(to, _)| to);
            work += links.len();
            let sets = walks.profiles.len();
            if sets > Self::MAX_KEY_SETS || sets > 1 && work > Self::MAX_WORK {
                return None;
            }
            walks.rows.resize(sets * count, Row::new());
        }
        Some(walks)
    }
}
