//! Each agent's goal, and which steps lead nearer to it.

use std::collections::HashMap;

use super::field::{Field, Patch};
use super::floor::{Floor, NONE, Node};

/// An agent's goal, with a cache of its next steps.
#[derive(Clone, Copy, Debug)]
struct AgentGoal {
    goal: Node,
    /// The node that `nearer` was worked out for, or `NONE`.
    from: Node,
    /// The neighbours of `from` that are nearer to the goal. The other slots hold `from` itself.
    nearer: [Node; 4],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Goals {
    agents: Vec<AgentGoal>,
    patches: Vec<Patch>,
    fields: Vec<Field>,
    /// How many agents use each field.
    users: Vec<u32>,
    by_goal: HashMap<Node, u32>,
    unused: Vec<u32>,
}

impl Goals {
    pub(super) fn new(goals: &[Node]) -> Self {
        let mut new = Self::default();
        (new.agents, new.patches) = goals.iter().map(|&goal| new.acquire(goal)).unzip();
        new
    }

    fn acquire(&mut self, goal: Node) -> (AgentGoal, Patch) {
        let field = *self.by_goal.entry(goal).or_insert_with(|| {
            let field = self.unused.pop().unwrap_or_else(|| {
                self.fields.push(Field::default());
                self.users.push(0);
                self.fields.len() as u32 - 1
            });
            self.fields[field as usize] = Field::new(goal);
            field
        });
        self.users[field as usize] += 1;
        (AgentGoal { goal, from: goal, nearer: [goal; 4] }, Patch::of(field))
    }

    pub(super) fn set(&mut self, agent: usize, goal: Node) {
        let (old_goal, old_field) = (self.of(agent), self.patches[agent].field);
        (self.agents[agent], self.patches[agent]) = self.acquire(goal);
        self.users[old_field as usize] -= 1;
        if self.users[old_field as usize] == 0 {
            self.fields[old_field as usize] = Field::default();
            self.by_goal.remove(&old_goal);
            self.unused.push(old_field);
        }
    }

    pub(super) fn exchange(&mut self, a: usize, b: usize) {
        self.agents.swap(a, b);
        self.patches.swap(a, b);
    }

    #[inline]
    pub(super) fn of(&self, agent: usize) -> Node {
        self.agents[agent].goal
    }

    pub(super) fn field(&mut self, agent: usize) -> &mut Field {
        &mut self.fields[self.patches[agent].field as usize]
    }

    /// Whether an agent could get to its goal from a node, with nobody in the way.
    pub(super) fn can_reach(&mut self, floor: &Floor, agent: usize, from: Node) -> bool {
        floor.are_joined(from, self.of(agent))
            && (floor.one_way_ends() == 0 || self.field(agent).covers(floor, from))
    }

    /// Whether a step would cut an agent off from its goal. No such step is ever taken.
    #[inline]
    pub(super) fn strands(&mut self, floor: &Floor, agent: usize, from: Node, to: Node) -> bool {
        floor.is_one_way(from, to) && !self.field(agent).covers(floor, to)
    }

    /// How many steps nearer to its goal a step takes an agent: 1 at most.
    pub(super) fn gain(&mut self, floor: &Floor, agent: usize, from: Node, to: Node) -> i32 {
        if from == to {
            0
        } else if self.is_nearer(floor, agent, from, to) {
            1
        } else {
            self.field(agent).rise(floor, from, to).map_or(i32::MIN, |rise| -rise)
        }
    }

    /// The goals that more than one agent has.
    pub(super) fn shared(&self) -> impl Iterator<Item = Node> {
        self.fields.iter().zip(&self.users).filter(|&(_, &users)| users > 1).map(|it| it.0.goal())
    }

    /// Whether agents on these nodes are all on their goals.
    pub(super) fn are_reached(&self, nodes: &[Node]) -> bool {
        self.agents.iter().zip(nodes).all(|(entry, &node)| entry.goal == node)
    }

    pub(super) fn are_distinct(&self) -> bool {
        self.by_goal.len() == self.agents.len()
    }

    /// Caches each agent's steps towards its goal from its node in `nodes`. Doing this for all
    /// agents in order reads memory sequentially.
    pub(super) fn look_from(&mut self, floor: &Floor, nodes: &[Node]) {
        for ((entry, patch), &from) in self.agents.iter_mut().zip(&mut self.patches).zip(nodes) {
            if std::mem::replace(&mut entry.from, from) != from {
                let Ok(exits) = floor.exits().padded(from).try_into() else {
                    entry.from = NONE;
                    continue;
                };
                let is_nearer = patch.downhill(&mut self.fields, floor, from);
                entry.nearer = exits;
                for side in &mut entry.nearer {
                    *side = if is_nearer(*side) { *side } else { from };
                }
            }
        }
    }

    /// Whether a step takes an agent nearer to its goal.
    #[inline]
    pub(super) fn is_nearer(&mut self, floor: &Floor, agent: usize, from: Node, to: Node) -> bool {
        let entry = &self.agents[agent];
        if entry.from == from {
            to != from && entry.nearer.contains(&to)
        } else {
            self.patches[agent].downhill(&mut self.fields, floor, from)(to)
        }
    }

    /// A step nearer to an agent's goal.
    pub(super) fn next(&mut self, floor: &Floor, agent: usize, from: Node) -> Option<Node> {
        floor.exits().of(from).find(|&side| self.is_nearer(floor, agent, from, side))
    }

    /// The steps that an agent would need if it were alone.
    pub(super) fn distance(&mut self, floor: &Floor, agent: usize, from: Node) -> usize {
        std::iter::successors(Some(from), |&node| self.next(floor, agent, node)).count() - 1
    }
}
