//! A run at one moment, as a value apart from its level.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::actor::Actor;
use super::crowding::Group;
use super::planner::Planner;
use super::roster::Roster;
use super::schema::{self, Stored};
use super::shared::Shared;
use super::{Agent, EventKind, Sim};
use crate::navigator::Navigator;

/// All of a [`Sim`] that changes by the tick. Its size goes by the agents, and not by the level.
///
/// It does not hold the level. A game that edits the level, if only by locking a door, saves that too.
/// It works with any serde format, and later releases read what this one has written.
///
/// ```
/// use bungalow::navigator::Navigator;
/// use bungalow::sim::{Command, Sim};
///
/// let navigator = Navigator::new(bungalow::formats::parse("@........G")?)?;
/// let mut sim = Sim::new(navigator.clone(), 0);
/// sim.command(Command::Send { agent: 0, goal: "G".into() })?;
/// sim.tick();
/// let saved = serde_json::to_string(&sim.save())?;
///
/// let mut loaded = Sim::new(navigator, 0);
/// loaded.restore(&serde_json::from_str(&saved)?)?;
/// assert_eq!(loaded.tick(), sim.tick());
/// assert_eq!(loaded.agents()[0].position(), sim.agents()[0].position());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Run(schema::Run);

// A binary format may go by the order of fields, which would never let one be added. So it is
// given the run as a string of JSON.
impl Serialize for Run {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return self.0.serialize(serializer);
        }
        serde_json::to_string(&self.0).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Run {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return schema::Run::deserialize(deserializer).map(Self);
        }
        let json = String::deserialize(deserializer)?;
        serde_json::from_str(&json).map(Self).map_err(de::Error::custom)
    }
}

impl Run {
    /// How many ticks had been run.
    pub const fn ticks(&self) -> u64 {
        self.0.shared.tick.saturating_sub(1)
    }
}

/// Whether a loaded run refers only to agents, waypoints and cells that exist, so that it is safe
/// to continue.
fn is_valid(shared: &Shared, actors: &[Actor], navigator: &Navigator) -> bool {
    /// Far beyond any real run. Below it, a tick is exact as an `f64` and can't overflow.
    const TICK_LIMIT: u64 = 1 << 53;
    let count = actors.len();
    let is_known = |agent| Some(agent).filter(|&agent| agent < count);
    let mut known = shared.clone();
    known.renumber(is_known);
    let has_unknown_agents = known.events.len() != shared.events.len()
        || known.projectiles.shots().count() != shared.projectiles.shots().count()
        || known.score.ending != shared.score.ending;
    let is_waypoint_known = |kind: &EventKind| match kind {
        EventKind::Waypoint(id) => id.index() < navigator.waypoints().len(),
        _ => true,
    };
    (1..TICK_LIMIT).contains(&shared.tick)
        && count > 0
        && !has_unknown_agents
        && shared.planner.is_valid(count)
        && shared.events.iter().all(|event| is_waypoint_known(&event.kind))
        && shared.projectiles.are_valid(navigator.grid())
        && actors.iter().all(|actor| actor.is_valid(navigator, count))
}

/// A run that can't be restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The tiles, the locks, the listed waypoints or the agents' names are not those that it was saved with.
    #[error(
        "the run was saved on another level, or with other doors locked; open the level as it was then"
    )]
    OtherLevel,
    /// It holds what no run could.
    #[error("the saved run is damaged")]
    Damaged,
}

impl Sim {
    /// The run as it is now.
    pub fn save(&self) -> Run {
        if *self.navigator.journal().now() != self.known_version {
            let mut current = self.clone();
            current.begin();
            return current.save();
        }
        let level = self.fingerprint.get_or_init(|| fingerprint(&self.navigator));
        Run(schema::Run {
            version: schema::Format::CURRENT,
            level: format!("{level:016x}"),
            shared: self.shared.save(),
            roster: self.roster.save(),
            agents: self.agents.iter().map(|agent| agent.actor.save()).collect(),
            crowd: self.crowd.save(),
        })
    }

    /// Goes back or on to a saved run, seed and all. From there it goes on exactly as the original did.
    /// If the original had a faster search prepared and this run has not, the next route prepares it.
    ///
    /// # Errors
    /// If the run was saved on another level or is damaged. The simulation is then unchanged.
    pub fn restore(&mut self, run: &Run) -> Result<(), RunError> {
        let Run(run) = run;
        let (navigator, now) = (&self.navigator, self.navigator.journal().now());
        let known = self.fingerprint.get().copied().filter(|_| *now == self.known_version);
        let level = known.unwrap_or_else(|| fingerprint(navigator));
        if run.level != format!("{level:016x}") {
            return Err(RunError::OtherLevel);
        }
        let (mut shared, roster) = (Shared::load(&run.shared), Roster::load(&run.roster));
        let actors: Vec<Actor> = Stored::load(&run.agents);
        let specs = roster.specs(navigator).filter(|specs| specs.len() == actors.len());
        let crowd = Group::load(&run.crowd, navigator.grid(), actors.len());
        let (Some(specs), Some(crowd)) = (specs, crowd) else { return Err(RunError::Damaged) };
        if !is_valid(&shared, &actors, navigator) {
            return Err(RunError::Damaged);
        }

        // What the old planner has prepared is of no use if it has missed an edit.
        let old = std::mem::take(&mut self.shared.planner);
        let old = if *now == self.known_version { old } else { Planner::default() };
        shared.planner.resume(navigator, &run.shared.planner, old);
        shared.key_names = navigator.level().settings().legend.all_keys().to_vec();
        let agents = specs.into_iter().zip(actors).map(|(spec, mut actor)| {
            actor.resume(&spec, navigator);
            let mut agent = Agent::new(spec, actor);
            agent.sweep_to(shared.tick - 1);
            agent
        });
        (self.agents, self.known_version, self.fingerprint) =
            (agents.collect(), now.clone(), level.into());
        (self.shared, self.roster, self.crowd) = (shared, roster, crowd);
        Ok(())
    }
}

/// A hash of what a run's cells and numbers refer to. Saved runs hold it, so it must never change.
fn fingerprint(navigator: &Navigator) -> u64 {
    let (grid, settings) = (navigator.grid(), navigator.level().settings());
    // It is FNV-1a, but by words and not by bytes, which no crate offers.
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    let mut add = |words: &[u32]| {
        for &word in words {
            hash = (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3);
        }
    };
    add(&[grid.size().width() as u32, grid.size().height() as u32, grid.diagonals() as u32]);
    let geometry = grid.geometry();
    if geometry.costs_legs_by_steps() {
        add(&[
            geometry.cells() as u32,
            geometry.pay() as u32,
            (geometry.diagonal_cost() * 1e4) as u32,
        ]);
    }
    for tile in grid.tiles() {
        let cost = tile.cost_to_walk().unwrap_or(0);
        add(&[cost << 1 | u32::from(tile.is_opaque()) | u32::from(tile.barred()) << 28]);
    }
    for (at, keys) in grid.needs().iter().chain(grid.gives().iter()) {
        add(&[at.x as u32, at.y as u32]);
        keys.numbers().for_each(|number| add(&[number as u32]));
    }
    for hop in grid.hops() {
        add(&[hop.from.x, hop.from.y, hop.to.x, hop.to.y, hop.cost as i32].map(|it| it as u32));
    }
    for waypoint in &settings.waypoints {
        add(&[waypoint.at.x as u32, waypoint.at.y as u32]);
    }
    let waypoints = settings.waypoints.iter().map(|waypoint| &waypoint.name);
    for name in waypoints.chain(settings.agents.iter().map(|agent| &agent.name)) {
        name.chars().for_each(|letter| add(&[letter.into()]));
        add(&[0]);
    }
    hash
}
