//! A crowd that plans a step at a time.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use super::error::{CrowdError, distinct};
use super::floor::{Floor, Node};
use super::gathering::Gathering;
use super::guide::Guide;
use super::lacam::Progress;
use super::pibt::Stepper;
use super::stall::{Rescue, StallDetector};
use crate::grid::{Cell, Grid};

/// What an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Task {
    /// It has no goal, and keeps its cell.
    Idle,
    /// It has a cell of its own to get to.
    Alone,
    /// Its goal can't be reached, so it keeps its cell.
    CutOff,
    /// It is on its way to the gathering at this hub.
    Joining(Node),
    /// The agent has a spot in the gathering at this hub, and any other spot there would do as
    /// well.
    Seated(Node),
}

/// A guide whose work for one step fits in a tick. `None` if there are so many agents that just
/// keeping their plans would take longer.
pub(super) fn guide_for(agents: usize) -> Option<Guide> {
    const STATES_PER_STEP: usize = 30_000;
    const MAX_AGENTS: usize = 2_000;
    (agents <= MAX_AGENTS).then(|| Guide::new(STATES_PER_STEP))
}

/// Agents that move together, numbered from 0 as they were given.
///
/// An agent that has arrived, or has no goal, steps aside for others and comes back, so it never
/// makes way by a one-way step that has no way back. Agents look some steps ahead to keep out of
/// each other's way, as far as a fixed amount of work for each step allows. When a wall or a door
/// changes, make a new crowd from the agents' positions: it holds no plan that could be lost.
#[derive(Clone, Debug)]
pub struct Crowd {
    pub(super) stepper: Stepper,
    pub(super) nodes: Vec<Node>,
    pub(super) order: Vec<u32>,
    pub(super) tasks: Vec<Task>,
    pub(super) gatherings: HashMap<Node, Gathering>,
    /// The guide that advises on steps. `None` if the crowd is too large for one, or has
    /// [dithered](StallDetector::is_dithering) since an agent was last sent.
    pub(super) guide: Option<Guide>,
    /// The search for a way out of a stall, while it lasts. Nobody moves meanwhile.
    pub(super) rescue: Option<Rescue>,
    /// The steps that a rescue has found, which are still to be taken.
    pub(super) script: VecDeque<Arc<[Node]>>,
    pub(super) stall: StallDetector,
    pub(super) jam: Option<Cell>,
}

impl Crowd {
    /// Agents that stand on these cells.
    ///
    /// # Errors
    /// If a cell is not walkable, or is given twice.
    pub fn new(
        grid: &Grid,
        cells: impl IntoIterator<Item = Cell>,
        seed: u64,
    ) -> Result<Self, CrowdError> {
        let floor = Floor::new(grid);
        let nodes = distinct(&floor, cells, CrowdError::SharedStart)?;
        Ok(Self {
            stepper: Stepper::new(floor, &nodes, seed),
            order: (0..nodes.len() as u32).collect(),
            tasks: vec![Task::Idle; nodes.len()],
            gatherings: HashMap::new(),
            guide: guide_for(nodes.len()),
            rescue: None,
            script: VecDeque::new(),
            stall: StallDetector::default(),
            jam: None,
            nodes,
        })
    }

    /// How many agents there are.
    pub(crate) const fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Where an agent is.
    ///
    /// # Panics
    /// If there is no agent of that number, as do the other methods that take one.
    pub fn position(&self, agent: usize) -> Cell {
        self.stepper.floor.cell(self.nodes[agent])
    }

    /// Whether an agent is on its goal, or on its spot in a gathering.
    pub fn has_arrived(&self, agent: usize) -> bool {
        matches!(self.tasks[agent], Task::Idle | Task::Alone | Task::Seated(_))
            && self.nodes[agent] == self.stepper.goals.of(agent)
    }

    /// Whether an agent's goal can't be reached from where it is, even with nobody in the way.
    pub fn is_cut_off(&self, agent: usize) -> bool {
        self.tasks[agent] == Task::CutOff
    }

    /// Where the crowd is stuck, if it is. It then stands still until an agent is sent somewhere.
    pub const fn jam(&self) -> Option<Cell> {
        self.jam
    }

    /// Gives an agent a goal.
    pub fn send(&mut self, agent: usize, goal: Cell) {
        let Stepper { floor, goals, .. } = &mut self.stepper;
        let here = self.nodes[agent];
        let can_reach = floor.node(goal).is_some_and(|goal| {
            goals.set(agent, goal);
            goals.can_reach(floor, agent, here)
        });
        if !can_reach {
            goals.set(agent, here);
        }
        self.tasks[agent] = if can_reach { Task::Alone } else { Task::CutOff };
        self.guide = self.guide.take().or_else(|| guide_for(self.len()));
        self.script.clear();
        (self.stall, self.rescue, self.jam) = (StallDetector::default(), None, None);
    }

    /// Sends agents to one place, where they spread over the floor that `is_wanted`, such as a
    /// room's. Agents that were sent to the same hub before belong among them.
    pub fn gather(&mut self, agents: &[usize], hub: Cell, is_wanted: impl Fn(Cell) -> bool) {
        for &agent in agents {
            self.send(agent, hub);
        }
        let coming: Vec<_> =
            agents.iter().copied().filter(|&agent| !self.is_cut_off(agent)).collect();
        let floor = &self.stepper.floor;
        if let Some(hub) = floor.node(hub).filter(|_| coming.len() > 1) {
            let is_wanted = |node| is_wanted(floor.cell(node));
            self.gatherings.insert(hub, Gathering::new(floor, hub, coming.len(), is_wanted));
            for &agent in &coming {
                self.tasks[agent] = Task::Joining(hub);
            }
        }
        let tasks: HashSet<_> = self.tasks.iter().collect();
        self.gatherings.retain(|&hub, _| tasks.contains(&Task::Joining(hub)));
    }

    /// Moves every agent by one cell or none. False if there was nothing to do: all have arrived,
    /// or the crowd is [jammed](Self::jam).
    ///
    /// A crowd that has stalled may stand for some steps while it searches for a way out.
    pub fn step(&mut self) -> bool {
        if self.script.is_empty() && self.rescue.is_none() && self.jam.is_none() {
            self.seat();
            self.trade_head_on();
            // Advice can go round in circles, so the first thing to try is to do without.
            if self.stall.is_dithering() {
                self.guide = None;
            }
            if self.stall.is_stalled() {
                self.stall = StallDetector::default();
                // No search can bring two agents to one goal.
                if self.stepper.goals.are_distinct() {
                    self.rescue = Some(Rescue::new(&self.stepper, &self.nodes, &self.order));
                } else {
                    self.give_up();
                }
            }
        }
        self.search();
        if self.rescue.is_some() {
            return true;
        }
        if self.jam.is_some() || self.stepper.goals.are_reached(&self.nodes) {
            self.stall = StallDetector::default();
            return false;
        }
        let scripted = self.script.pop_front().map(|nodes| nodes.to_vec());
        let Some(next) = scripted.or_else(|| self.choose_step()) else { return false };
        let Stepper { floor, goals, .. } = &mut self.stepper;
        let gain = |(agent, (&from, &to))| goals.gain(floor, agent, from, to);
        self.stall.record(self.nodes.iter().zip(&next).enumerate().map(gain));
        self.order = self.stepper.reorder(&next, &self.order, &self.order);
        self.nodes = next;
        true
    }

    fn choose_step(&mut self) -> Option<Vec<Node>> {
        let advice = self.guide.as_mut().map(|guide| guide.advise(&mut self.stepper, &self.nodes));
        Some(
            self.stepper.step(&self.nodes, &self.order, &[], &advice.unwrap_or_default())?.to_vec(),
        )
    }

    /// Gives a spot to each agent that has reached its gathering's zone, and adjusts the goals of
    /// agents that find a settled one in their way. Two agents of one gathering trade spots, so a
    /// packed room fills without anyone having to get past. An agent that needs no particular cell
    /// stays where it is if the other has settled on its goal. An agent that is still joining also
    /// stays where it is if its gathering has no spot left, which a one-way step can cause.
    fn seat(&mut self) {
        let Stepper { floor, goals, .. } = &mut self.stepper;
        let mut settled = HashMap::new();
        for (agent, (task, &node)) in self.tasks.iter_mut().zip(&self.nodes).enumerate() {
            if let Task::Joining(hub) = *task
                && let Some(gathering) = self.gatherings.get_mut(&hub)
                && let Some(spot) = gathering.take_spot(floor, node)
            {
                goals.set(agent, spot);
                *task = Task::Seated(gathering.hub);
                self.stall.forget(agent);
            }
            if !matches!(task, Task::Joining(_)) && goals.of(agent) == node {
                settled.insert(node, agent);
            }
        }
        for (agent, &node) in self.nodes.iter().enumerate() {
            let task = self.tasks[agent];
            if let Task::Joining(hub) = task
                && self.gatherings.get(&hub).is_some_and(|gathering| gathering.spots.is_empty())
                && let Some(&other) =
                    goals.next(floor, agent, node).and_then(|next| settled.get(&next))
                && self.tasks[other] == Task::Seated(hub)
            {
                goals.set(agent, node);
                self.tasks[agent] = Task::Seated(hub);
            }
            if matches!(task, Task::Alone | Task::Joining(_)) {
                continue;
            }
            let Some(other) = goals.next(floor, agent, node).and_then(|next| settled.remove(&next))
            else {
                continue;
            };
            if goals.of(other) == goals.of(agent) {
                goals.set(agent, node);
            } else if matches!(task, Task::Seated(_)) && self.tasks[other] == task {
                goals.exchange(agent, other);
            }
        }
    }

    /// Trades the spots of any two agents of one gathering that meet head on, so that they need no
    /// room to pass.
    fn trade_head_on(&mut self) {
        let Stepper { floor, goals, .. } = &mut self.stepper;
        let mut steps = HashMap::new();
        for (agent, (&task, &node)) in self.tasks.iter().zip(&self.nodes).enumerate() {
            if let Task::Seated(hub) = task
                && let Some(next) = goals.next(floor, agent, node)
            {
                match steps.remove(&(hub, next, node)) {
                    Some(other) => goals.exchange(agent, other),
                    None => _ = steps.insert((hub, node, next), agent),
                }
            }
        }
    }

    /// Does one round of the rescue, if there is one.
    pub(super) fn search(&mut self) {
        let Some(mut rescue) = self.rescue.take() else { return };
        match rescue.advance(&mut self.stepper) {
            Progress::Paused => self.rescue = Some(rescue),
            Progress::Solved(configurations) => {
                self.script = configurations.into_iter().skip(1).collect();
            }
            Progress::Exhausted => self.give_up(),
        }
    }

    fn give_up(&mut self) {
        self.jam = self.order.first().map(|&agent| self.position(agent as usize));
    }
}
