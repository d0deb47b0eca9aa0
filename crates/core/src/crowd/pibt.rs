//! One step for every agent, by priority inheritance with backtracking (Okumura and others, 2022).
//!
//! Agents choose in order of priority. An agent that wants an occupied cell makes the occupant
//! choose first; if the occupant has nowhere to go, the agent tries its next choice.
//!
//! Pushing alone fails where two meet in a passage with no room to pass. There the one in front
//! backs out to the nearest fork, drawing the other after it: the *swap* (Okumura, 2023). Passages
//! and forks are made of the steps that can be taken back.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::floor::{Floor, NONE, Node};
use super::goals::Goals;

/// An agent in the middle of choosing.
#[derive(Clone, Copy, Debug)]
struct Choice {
    agent: u32,
    /// Its own node and the best four of its exits, best first, filled up with `NONE`.
    options: [Node; 5],
    tried: usize,
    /// The agent that it draws after it if it gets its first option.
    follower: Option<u32>,
}

/// The agent on a node, and the agent that has booked it for the next step. Either may be `NONE`.
#[derive(Clone, Copy, Debug)]
struct Holders {
    now: u32,
    next: u32,
}

impl Holders {
    const EMPTY: Self = Self { now: NONE, next: NONE };
}

/// Chooses one legal step for all agents at once.
#[derive(Clone, Debug)]
pub(super) struct Stepper {
    pub(super) floor: Floor,
    pub(super) goals: Goals,
    pub(super) rng: Xoshiro256PlusPlus,
    /// Who holds each node. All are empty between steps.
    holders: Vec<Holders>,
    now: Vec<Node>,
    next: Vec<Node>,
    advice: Vec<Node>,
    /// The agents that are waiting for one that they push to choose. A chain of pushes can be as
    /// long as the crowd is large, so it is not on the call stack.
    chain: Vec<Choice>,
}

impl Stepper {
    pub(super) fn new(floor: Floor, goals: &[Node], seed: u64) -> Self {
        Self {
            holders: vec![Holders::EMPTY; floor.len()],
            floor,
            goals: Goals::new(goals),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            now: Vec::new(),
            next: Vec::new(),
            advice: Vec::new(),
            chain: Vec::new(),
        }
    }

    /// Where the agents are a step after `now`. The first agents in `order` must go to the nodes in
    /// `fixed`, and the result is `None` if no legal step is found with those; with none fixed
    /// there is always one. `advice` is empty, or has for each agent the node to try first.
    pub(super) fn step(
        &mut self,
        now: &[Node],
        order: &[u32],
        fixed: &[Node],
        advice: &[Node],
    ) -> Option<&[Node]> {
        advice.clone_into(&mut self.advice);
        now.clone_into(&mut self.now);
        self.next.clear();
        self.next.resize(now.len(), NONE);
        for (agent, &node) in (0..).zip(now) {
            self.holders[node as usize].now = agent;
        }
        self.goals.look_from(&self.floor, now);
        let is_legal = (order.iter().zip(fixed))
            .all(|(&agent, &node)| !self.strands(agent, node) && self.claim(agent, node))
            && order.iter().all(|&agent| self.next[agent as usize] != NONE || self.choose(agent));
        for &node in now.iter().chain(&self.next).filter(|&&node| node != NONE) {
            self.holders[node as usize] = Holders::EMPTY;
        }
        is_legal.then_some(&self.next)
    }

    /// The order for the step after one that led to `now`: whoever has been on its way longest
    /// comes first, and those that have arrived come last, by `rank`.
    pub(super) fn reorder(&self, now: &[Node], order: &[u32], rank: &[u32]) -> Vec<u32> {
        let has_arrived = |&agent: &u32| now[agent as usize] == self.goals.of(agent as usize);
        let mut next = Vec::with_capacity(order.len());
        next.extend(order.iter().copied().filter(|agent| !has_arrived(agent)));
        next.extend(rank.iter().copied().filter(has_arrived));
        next
    }

    fn holder(&self, node: Node) -> Option<u32> {
        Some(self.holders[node as usize].now).filter(|&agent| agent != NONE)
    }

    /// The agent on a node, if it has yet to choose.
    fn undecided_on(&self, node: Node) -> Option<u32> {
        self.holder(node).filter(|&agent| self.next[agent as usize] == NONE)
    }

    fn is_nearer(&mut self, agent: u32, from: Node, to: Node) -> bool {
        self.goals.is_nearer(&self.floor, agent as usize, from, to)
    }

    fn strands(&mut self, agent: u32, to: Node) -> bool {
        self.goals.strands(&self.floor, agent as usize, self.now[agent as usize], to)
    }

    /// Books a node for an agent, unless it is booked or that would be a swap along an edge.
    fn claim(&mut self, agent: u32, node: Node) -> bool {
        let comes_here = |other: u32| self.next[other as usize] == self.now[agent as usize];
        let is_free =
            self.holders[node as usize].next == NONE && !self.holder(node).is_some_and(comes_here);
        if is_free {
            self.book(agent, node);
        }
        is_free
    }

    fn book(&mut self, agent: u32, node: Node) {
        (self.holders[node as usize].next, self.next[agent as usize]) = (agent, node);
    }

    /// Settles an agent and all that it pushes. False if it had nowhere to go, not even its own node.
    fn choose(&mut self, first: u32) -> bool {
        let here = self.now[first as usize];
        let stays = self.goals.of(first as usize) == here
            && self.advice.get(first as usize).is_none_or(|&advised| advised == here);
        if stays && self.claim(first, here) {
            // As if it had chosen, so that a seed gives the same plan with or without this shortcut.
            self.rng.next_u64();
            return true;
        }
        let mut choice = self.consider(first);
        loop {
            let node = choice.options.get(choice.tried).copied().unwrap_or(NONE);
            choice.tried += 1;
            if node == NONE {
                self.book(choice.agent, self.now[choice.agent as usize]);
                let Some(pusher) = self.chain.pop() else { return false };
                choice = pusher;
                self.next[choice.agent as usize] = NONE;
            } else if self.claim(choice.agent, node) {
                let Some(pushed) = self.undecided_on(node) else { break };
                self.chain.push(choice);
                choice = self.consider(pushed);
            }
        }
        loop {
            if let Some(follower) = choice.follower
                && choice.tried == 1
                && self.next[follower as usize] == NONE
            {
                self.claim(follower, self.now[choice.agent as usize]);
            }
            let Some(pusher) = self.chain.pop() else { return true };
            choice = pusher;
        }
    }

    /// Ranks an agent's options: as advised; then nearer to its goal; then out of the way of its
    /// neighbours (Okumura and Nagai, 2025); then by chance.
    fn consider(&mut self, agent: u32) -> Choice {
        /// The first part of a rank: what a step does for the agent.
        const NEARER: u64 = 0;
        const WAITS: u64 = 1;
        const FURTHER: u64 = 2;
        const NO_WAY_BACK: u64 = 3;

        let Self { floor, goals, holders, .. } = self;
        let here = self.now[agent as usize];
        let mut chance = self.rng.next_u64();
        let mut coming = [(NONE, NONE); 4];
        for (slot, side) in coming.iter_mut().zip(floor.entries().of(here)) {
            let other = holders[side as usize].now;
            if other != NONE && goals.is_nearer(floor, other as usize, side, here) {
                *slot = (other, side);
            }
        }
        let mut ranked = [u64::MAX; 5];
        for (exit, side) in floor.exits().of(here).enumerate() {
            let slope = if goals.is_nearer(floor, agent as usize, here, side) {
                NEARER
            } else if !floor.is_one_way(here, side) {
                FURTHER
            } else if goals.strands(floor, agent as usize, here, side) {
                continue;
            } else {
                NO_WAY_BACK
            };
            let is_hindered = |&&(other, at): &&(u32, Node)| {
                other != NONE && at != side && goals.is_nearer(floor, other as usize, here, side)
            };
            let hindrance = coming.iter().filter(is_hindered).count() as u64;
            let is_held = u64::from(holders[side as usize].now != NONE);
            // The last slot is free until waiting is put there, so exits beyond the fourth are
            // sorted in through it.
            ranked[exit.min(4)] = slope << 56
                | hindrance << 52
                | is_held << 48
                | (chance & 0xffff) << 32
                | u64::from(side);
            chance = chance.rotate_right(16);
            if exit >= 4 {
                sort(&mut ranked);
            }
        }
        ranked[4] = WAITS << 56 | u64::from(here);
        sort(&mut ranked);
        let mut options = ranked.map(|rank| rank as Node);
        let follower = self.swap_partner(agent, here, options[0]);
        if follower.is_some() {
            options[..ranked.partition_point(|rank| rank >> 56 < NO_WAY_BACK)].reverse();
        } else if let Some(advised) = self.advice.get(agent as usize)
            && let Some(place) = options.iter().position(|option| option == advised)
        {
            options[..=place].rotate_right(1);
        }
        Choice { agent, options, tried: 0, follower }
    }

    /// The agent that this one can only get past by backing out: the one ahead, or one behind
    /// that would be stuck behind it in the passage ahead.
    fn swap_partner(&mut self, agent: u32, here: Node, ahead: Node) -> Option<u32> {
        if ahead == here
            || self.floor.is_one_way(here, ahead)
            || matches!(self.beyond(here, ahead), Beyond::Fork)
        {
            return None;
        }
        let in_front = self.undecided_on(ahead);
        let partner =
            in_front.filter(|&other| self.must_swap(agent, other, here, ahead)).or_else(|| {
                (0..self.floor.two_way().padded(here).len()).find_map(|exit| {
                    let side = self.floor.two_way().padded(here)[exit];
                    let behind = self.holder(side).filter(|_| side != ahead && side != here);
                    behind.filter(|&other| self.must_swap(other, agent, here, ahead))
                })
            });
        partner.filter(|_| self.leads_to_fork(ahead, here))
    }

    /// Whether `pusher`, pushing `other` along the passage, would leave it wanting to come back
    /// with nowhere to have stepped aside.
    fn must_swap(&mut self, pusher: u32, other: u32, mut behind: Node, mut ahead: Node) -> bool {
        if self.goals.of(pusher as usize) == self.goals.of(other as usize) {
            return false;
        }
        while self.is_nearer(pusher, behind, ahead) {
            match self.beyond(behind, ahead) {
                Beyond::Fork => return false,
                Beyond::DeadEnd => break,
                Beyond::Passage(next) => (behind, ahead) = (ahead, next),
            }
        }
        self.is_nearer(other, ahead, behind)
            && (self.goals.of(pusher as usize) == behind || self.is_nearer(pusher, behind, ahead))
    }

    fn leads_to_fork(&self, first: Node, mut ahead: Node) -> bool {
        let mut behind = first;
        while ahead != first {
            match self.beyond(behind, ahead) {
                Beyond::Fork => return true,
                Beyond::DeadEnd => break,
                Beyond::Passage(next) => (behind, ahead) = (ahead, next),
            }
        }
        false
    }

    /// What lies past a node for one who enters it from `behind`. A niche that an agent has
    /// settled in is no way on.
    fn beyond(&self, behind: Node, node: Node) -> Beyond {
        let is_settled = |side: Node| {
            self.floor.two_way().padded(side)[1] == side
                && self.holder(side).is_some_and(|agent| self.goals.of(agent as usize) == side)
        };
        let mut ways =
            self.floor.two_way().of(node).filter(|&side| side != behind && !is_settled(side));
        match (ways.next(), ways.next()) {
            (None, _) => Beyond::DeadEnd,
            (Some(next), None) => Beyond::Passage(next),
            _ => Beyond::Fork,
        }
    }
}

/// A sorting network. It has no branches, which on ranks drawn by chance would be mispredicted.
#[inline]
fn sort(ranks: &mut [u64; 5]) {
    for (a, b) in [(0, 3), (1, 4), (0, 2), (1, 3), (0, 1), (2, 4), (1, 2), (3, 4), (2, 3)] {
        (ranks[a], ranks[b]) = (ranks[a].min(ranks[b]), ranks[a].max(ranks[b]));
    }
}

enum Beyond {
    DeadEnd,
    Passage(Node),
    Fork,
}
