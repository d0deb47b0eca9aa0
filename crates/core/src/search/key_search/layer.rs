//! A* or Dijkstra's search over one layer, in which a node is a cell and the way that it is faced.

use crate::grid::{Cell, Direction, Flow, Grid, Step};
use crate::search::heuristic::LowerBound;
use crate::search::queue::Queue;
use crate::search::straighten::PathWriter;

/// A cell, and the direction of the step onto it. The direction is left out where the next step
/// can't count as a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pose {
    pub(super) cell: Cell,
    /// 0 for none, and else 1 more than the direction's index.
    heading: u8,
}

impl From<Cell> for Pose {
    fn from(cell: Cell) -> Self {
        Self { cell, heading: 0 }
    }
}

/// A pose whose cheapest cost is now known.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settled {
    node: u32,
    pub(super) pose: Pose,
    pub(super) cost: u64,
    /// The cost with the estimate of the rest.
    pub(super) total: u64,
    /// The number of the source that it was reached from.
    pub(super) source: usize,
}

/// A cell of a path, and how it is entered.
#[derive(Clone, Copy, Debug)]
pub(super) struct PathStep {
    pub(super) cell: Cell,
    pub(super) is_by_portal: bool,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    cost: u64,
    parent: u32,
    source: u32,
}

const NO_PARENT: u32 = u32::MAX;
const UNSEEN: Node = Node { cost: u64::MAX, parent: NO_PARENT, source: 0 };

#[derive(Clone, Debug, Default)]
pub(super) struct LayerSearch {
    turn: u64,
    /// For each cell of the grid, 1 more than its index in `cells`, or 0 if it has not been seen.
    /// All nodes of a cell are made together, when it is first seen.
    slots: Vec<u32>,
    cells: Vec<Cell>,
    nodes: Vec<Node>,
    queue: Queue,
    estimate: LowerBound,
    pub(super) expanded: usize,
}

impl LayerSearch {
    /// The eight directions, and none.
    const HEADINGS: u32 = 9;
    /// The most nodes that may be held, which comes to 600 MB.
    const MAX_NODES: usize = (Self::HEADINGS as usize) << 22;

    pub(super) fn new(grid: &Grid, turn: u64) -> Self {
        Self { turn, slots: vec![0; grid.size().area()], ..Self::default() }
    }

    const fn headings(&self) -> u32 {
        if self.turn == 0 { 1 } else { Self::HEADINGS }
    }

    /// Starts from some poses, each at a cost, and heads for a cell or spreads evenly.
    pub(super) fn begin(
        &mut self,
        grid: &Grid,
        sources: impl IntoIterator<Item = (Pose, u64)>,
        aim: Option<Cell>,
    ) {
        for cell in self.cells.drain(..) {
            self.slots[grid.size().at(cell)] = 0;
        }
        self.nodes.clear();
        self.queue.reset(grid.least_costs().straight / 16);
        match aim {
            Some(goal) => self.estimate.aim(grid, goal),
            None => self.estimate.aim_nowhere(),
        }
        for (source, (pose, cost)) in (0..).zip(sources) {
            self.offer(grid, pose, Node { cost, parent: NO_PARENT, source });
        }
    }

    #[inline]
    fn offer(&mut self, grid: &Grid, pose: Pose, node: Node) {
        let headings = self.headings();
        let slot = &mut self.slots[grid.size().at(pose.cell)];
        if *slot == 0 {
            self.cells.push(pose.cell);
            self.nodes.resize(self.nodes.len() + headings as usize, UNSEEN);
            *slot = self.cells.len() as u32;
        }
        let first = (*slot - 1) * headings;
        let (number, known) = (first + u32::from(pose.heading), &self.nodes[first as usize..]);
        // A pose is of no use if another on its cell could turn to it for less.
        let is_dominated = |other: &Node| other.cost.saturating_add(self.turn) < node.cost;
        if node.cost < self.nodes[number as usize].cost
            && !(self.turn > 0 && known[..headings as usize].iter().any(is_dominated))
        {
            self.nodes[number as usize] = node;
            self.queue.push(node.cost.saturating_add(self.estimate.of(pose.cell)), number);
        }
    }

    #[inline]
    fn pose(&self, node: u32) -> Pose {
        let (slot, heading) =
            if self.turn == 0 { (node, 0) } else { (node / Self::HEADINGS, node % Self::HEADINGS) };
        Pose { cell: self.cells[slot as usize], heading: heading as u8 }
    }

    /// Pops the pose with the least total. The search goes on from that pose only if the caller
    /// passes it to [`expand`](Self::expand).
    #[inline]
    pub(super) fn settle(&mut self) -> Option<Settled> {
        loop {
            let (total, node) = self.queue.pop()?;
            let (pose, Node { cost, source, .. }) = (self.pose(node), self.nodes[node as usize]);
            if total == cost.saturating_add(self.estimate.of(pose.cell)) {
                return Some(Settled { node, pose, cost, total, source: source as usize });
            }
        }
    }

    #[inline]
    pub(super) fn expand(&mut self, grid: &Grid, from: Settled) {
        self.expanded += 1;
        grid.steps(from.pose.cell, Flow::Away).for_each(|Step { cell, cost, direction }| {
            let faced = direction
                .filter(|_| self.turn > 0)
                .map(|step| grid.geometry().heading(from.pose.cell, step));
            let heading = faced.map_or(0, |direction: Direction| direction.index() as u8 + 1);
            let turns = heading != 0 && from.pose.heading != 0 && heading != from.pose.heading;
            let cost = from.cost.saturating_add(cost + if turns { self.turn } else { 0 });
            let node = Node { cost, parent: from.node, source: from.source as u32 };
            self.offer(grid, Pose { cell, heading }, node);
        });
    }

    pub(super) const fn is_too_large(&self) -> bool {
        self.nodes.len() > Self::MAX_NODES
    }

    /// The steps from a source to a settled pose, both included.
    pub(super) fn trace(&self, grid: &Grid, end: Settled) -> Vec<PathStep> {
        let parent =
            |&node: &u32| Some(self.nodes[node as usize].parent).filter(|&it| it != NO_PARENT);
        let step = |node: u32| {
            let (pose, from) = (self.pose(node), parent(&node).map(|it| self.pose(it).cell));
            // Where turns cost, even a dear portal to the next cell can pay, and it leaves no heading.
            let is_portal = |from| match self.turn {
                0 => grid.hop_taken(from, pose.cell).is_some(),
                _ => pose.heading == 0,
            };
            PathStep { cell: pose.cell, is_by_portal: from.is_some_and(is_portal) }
        };
        let mut steps: Vec<_> = std::iter::successors(Some(end.node), parent).map(step).collect();
        steps.reverse();
        if self.turn == 0 && grid.geometry().has_free_diagonals() {
            let cells = PathWriter::default()
                .without_swerves(grid, steps.iter().map(|step| step.cell).collect());
            steps.iter_mut().zip(cells).for_each(|(step, cell)| step.cell = cell);
        }
        steps
    }
}
