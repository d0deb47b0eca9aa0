//! Saves a live crowd, and restores it.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::floor::{Floor, Node};
use super::gathering::Gathering;
use super::guide::Guide;
use super::live::{Crowd, Task, guide_for};
use super::stall::{Rescue, StallDetector};
use super::timetable::Plan;
use crate::grid::{Cell, Grid};

/// All of a [`Crowd`] that can't be worked out from its grid. It has cells and no nodes, since a
/// release may number those differently.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    agents: Vec<SavedAgent>,
    order: Vec<u32>,
    gatherings: Vec<SavedGathering>,
    /// The random generator. During a rescue, it is the generator as it was when the rescue began.
    rng: Xoshiro256PlusPlus,
    /// The rounds of a rescue that is under way. Restoring does them again, because what the search
    /// has seen can run to many megabytes.
    rescue_rounds: u32,
    script: Vec<Vec<Cell>>,
    stall: StallDetector,
    jam: Option<Cell>,
    /// The guide's plans, if there is a guide.
    plans: Option<Vec<Vec<Cell>>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedAgent {
    at: Cell,
    goal: Cell,
    #[serde(rename = "errand")]
    task: SavedTask,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedTask {
    Idle,
    Alone,
    CutOff,
    Bound(Cell),
    Seated(Cell),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedGathering {
    hub: Cell,
    zone: Vec<Cell>,
    spots: Vec<Cell>,
}

impl Crowd {
    pub(crate) fn snapshot(&self) -> Snapshot {
        let floor = &self.stepper.floor;
        let agent = |agent: usize| SavedAgent {
            at: floor.cell(self.nodes[agent]),
            goal: floor.cell(self.stepper.goals.of(agent)),
            task: SavedTask::of(floor, self.tasks[agent]),
        };
        let mut gatherings: Vec<_> =
            self.gatherings.values().map(|it| SavedGathering::of(floor, it)).collect();
        gatherings.sort_unstable_by_key(|gathering| gathering.hub);
        Snapshot {
            agents: (0..self.len()).map(agent).collect(),
            order: self.order.clone(),
            gatherings,
            rng: self.rescue.as_ref().map_or(&self.stepper.rng, |rescue| &rescue.rng).clone(),
            rescue_rounds: self.rescue.as_ref().map_or(0, |rescue| rescue.rounds),
            script: self.script.iter().map(|nodes| cells(floor, nodes.iter())).collect(),
            stall: self.stall.clone(),
            jam: self.jam,
            plans: (self.guide.as_ref())
                .map(|guide| guide.plans.iter().map(|plan| cells(floor, plan)).collect()),
        }
    }

    /// A crowd that goes on exactly as the saved one does. `None` if the snapshot is damaged, or
    /// does not fit the grid.
    pub(crate) fn restore(grid: &Grid, snapshot: &Snapshot) -> Option<Self> {
        if !snapshot.is_consistent() {
            return None;
        }
        let mut crowd = Self::new(grid, snapshot.agents.iter().map(|agent| agent.at), 0).ok()?;
        let floor = &crowd.stepper.floor;
        for (agent, saved) in snapshot.agents.iter().enumerate() {
            let here = crowd.nodes[agent];
            crowd.stepper.goals.set(agent, joined(floor, here, saved.goal)?);
            crowd.tasks[agent] = saved.task.restore(floor, here)?;
        }
        let gatherings = snapshot.gatherings.iter().map(|saved| saved.restore(floor));
        crowd.gatherings = gatherings.map(|it| it.map(|it| (it.hub, it))).collect::<Option<_>>()?;
        crowd.script = restore_script(floor, &crowd.nodes, &snapshot.script)?;
        let last = crowd.script.back().map_or(&crowd.nodes[..], |nodes| nodes);
        let mut ends = last.iter().enumerate();
        if !ends.all(|(agent, &node)| crowd.stepper.goals.can_reach(floor, agent, node)) {
            return None;
        }
        crowd.guide = match &snapshot.plans {
            Some(plans) => Some(restore_guide(floor, crowd.len(), plans)?),
            None => None,
        };
        if snapshot.jam.is_some_and(|cell| floor.node(cell).is_none()) {
            return None;
        }
        crowd.jam = snapshot.jam;
        crowd.order.clone_from(&snapshot.order);
        crowd.stall = snapshot.stall.clone();
        crowd.stepper.rng = snapshot.rng.clone();
        if snapshot.rescue_rounds > 0 {
            crowd.rescue = Some(Rescue::new(&crowd.stepper, &crowd.nodes, &crowd.order));
            (0..snapshot.rescue_rounds).for_each(|_| crowd.search());
        }
        Some(crowd)
    }
}

impl Snapshot {
    /// Whether the parts that have nothing to do with the grid are sound.
    fn is_consistent(&self) -> bool {
        let mut order = self.order.clone();
        order.sort_unstable();
        // A generator that is all zeroes never leaves that state.
        let mut rng = self.rng.clone();
        rng.next_u64();
        order.into_iter().eq(0..self.agents.len() as u32)
            && rng != self.rng
            && self.plans.as_ref().is_none_or(|plans| [0, self.agents.len()].contains(&plans.len()))
            && self.rescue_rounds < Rescue::ROUNDS
            && (self.rescue_rounds == 0 || self.script.is_empty() && self.jam.is_none())
    }
}

impl SavedTask {
    fn of(floor: &Floor, task: Task) -> Self {
        match task {
            Task::Idle => Self::Idle,
            Task::Alone => Self::Alone,
            Task::CutOff => Self::CutOff,
            Task::Joining(hub) => Self::Bound(floor.cell(hub)),
            Task::Seated(hub) => Self::Seated(floor.cell(hub)),
        }
    }

    fn restore(self, floor: &Floor, here: Node) -> Option<Task> {
        Some(match self {
            Self::Idle => Task::Idle,
            Self::Alone => Task::Alone,
            Self::CutOff => Task::CutOff,
            Self::Bound(hub) => Task::Joining(joined(floor, here, hub)?),
            Self::Seated(hub) => Task::Seated(joined(floor, here, hub)?),
        })
    }
}

impl SavedGathering {
    fn of(floor: &Floor, gathering: &Gathering) -> Self {
        let mut zone = cells(floor, &gathering.zone);
        zone.sort_unstable();
        Self { hub: floor.cell(gathering.hub), zone, spots: cells(floor, &gathering.spots) }
    }

    fn restore(&self, floor: &Floor) -> Option<Gathering> {
        let hub = floor.node(self.hub)?;
        let node = |&cell: &Cell| joined(floor, hub, cell);
        Some(Gathering {
            hub,
            zone: self.zone.iter().map(node).collect::<Option<_>>()?,
            spots: self.spots.iter().map(node).collect::<Option<_>>()?,
        })
    }
}

fn cells<'a>(floor: &Floor, nodes: impl IntoIterator<Item = &'a Node>) -> Vec<Cell> {
    nodes.into_iter().map(|&node| floor.cell(node)).collect()
}

/// A cell's node, unless it is walled off from another.
fn joined(floor: &Floor, from: Node, cell: Cell) -> Option<Node> {
    floor.node(cell).filter(|&node| floor.are_joined(from, node))
}

/// A guide with these plans, if each is a walk of the right length.
fn restore_guide(floor: &Floor, agents: usize, saved: &[Vec<Cell>]) -> Option<Guide> {
    let plan = |cells: &Vec<Cell>| {
        let nodes: Vec<_> = cells.iter().map(|&cell| floor.node(cell)).collect::<Option<_>>()?;
        let is_legal = |step: &[Node]| step[0] == step[1] || floor.exits().has(step[0], step[1]);
        Plan::try_from(nodes).ok().filter(|plan| plan.windows(2).all(is_legal))
    };
    let mut guide = guide_for(agents)?;
    guide.plans = saved.iter().map(plan).collect::<Option<_>>()?;
    Some(guide)
}

/// A script's nodes, if each of its steps is legal after the one before.
fn restore_script(
    floor: &Floor,
    start: &[Node],
    saved: &[Vec<Cell>],
) -> Option<VecDeque<Arc<[Node]>>> {
    let mut script = VecDeque::<Arc<[Node]>>::new();
    for cells in saved {
        let nodes: Arc<[Node]> =
            cells.iter().map(|&cell| floor.node(cell)).collect::<Option<_>>()?;
        if !is_step(floor, script.back().map_or(start, |last| last), &nodes) {
            return None;
        }
        script.push_back(nodes);
    }
    Some(script)
}

fn is_step(floor: &Floor, before: &[Node], after: &[Node]) -> bool {
    let moves: HashMap<_, _> = before.iter().zip(after).collect();
    let is_legal = |(&from, &to): (&Node, &Node)| {
        from == to || floor.exits().has(from, to) && moves.get(&to) != Some(&&from)
    };
    after.len() == before.len()
        && after.iter().collect::<HashSet<_>>().len() == after.len()
        && before.iter().zip(after).all(is_legal)
}
