//! Each agent's goal, and which steps lead nearer to it.

use std::collections::{HashMap, VecDeque};

use super::floor::{Floor, Node};

/// The steps from each node to one goal, flooded only as far as has been asked.
///
/// Only neighbours are ever compared, so the distance modulo 3 is enough: two bits a node, with 0
/// for "not reached yet". That is what lets ten thousand agents have a field each.
#[derive(Clone, Debug, Default)]
struct Field {
    marks: Vec<u64>,
    frontier: VecDeque<Node>,
    users: u32,
}

impl Field {
    #[inline]
    fn mark(&self, node: Node) -> u64 {
        self.marks.get(node as usize / 32).map_or(0, |word| word >> (node % 32 * 2) & 3)
    }

    #[cold]
    fn flood_to(&mut self, floor: &Floor, goal: Node, wanted: Node) {
        if self.marks.is_empty() {
            self.marks = vec![0; floor.len().div_ceil(32) + PATCH];
            self.marks[goal as usize / 32] = 1 << (goal % 32 * 2);
            self.frontier.push_back(goal);
        }
        while self.mark(wanted) == 0
            && let Some(node) = self.frontier.pop_front()
        {
            let further = self.mark(node) % 3 + 1;
            for side in floor.padded_sides(node) {
                let (word, shift) = (&mut self.marks[side as usize / 32], side % 32 * 2);
                if *word & (3 << shift) == 0 {
                    *word |= further << shift;
                    self.frontier.push_back(side);
                }
            }
        }
    }
}

/// The words of marks in a patch.
const PATCH: usize = 8;

/// A copy of an agent's field about where it is. Thousands of whole fields are far too large for
/// the processor's caches, but these are not.
#[derive(Clone, Copy, Debug, Default)]
struct Patch {
    field: u32,
    /// The word of the field that `marks` begin at.
    start: u32,
    marks: [u64; PATCH],
}

impl Patch {
    #[inline]
    fn mark(&self, node: Node) -> Option<u64> {
        let word = self.marks.get((node / 32).wrapping_sub(self.start) as usize)?;
        Some(word >> (node % 32 * 2) & 3)
    }

    /// A test for whether a neighbour of `from` is nearer to the goal than it.
    #[inline]
    fn downhill<'a>(
        &'a mut self,
        fields: &'a mut [Field],
        floor: &Floor,
        goal: Node,
        from: Node,
    ) -> impl Fn(Node) -> bool + use<'a> {
        if self.mark(from).unwrap_or(0) == 0 {
            let field = &mut fields[self.field as usize];
            if field.mark(from) == 0 {
                field.flood_to(floor, goal, from);
            }
            self.start = (from / 32).saturating_sub(PATCH as u32 / 2);
            self.marks.copy_from_slice(&field.marks[self.start as usize..][..PATCH]);
        }
        // Whatever is nearer than a marked node was marked before it, so the patch is never stale.
        let lower = self.mark(from).map(|mark| (mark + 1) % 3 + 1);
        move |side| {
            lower == Some(self.mark(side).unwrap_or_else(|| fields[self.field as usize].mark(side)))
        }
    }
}

/// An agent's goal; and a node with those of its neighbours that are nearer, filled up with itself.
#[derive(Clone, Copy, Debug)]
struct Aim {
    goal: Node,
    from: Node,
    nearer: [Node; 4],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Goals {
    aims: Vec<Aim>,
    patches: Vec<Patch>,
    fields: Vec<Field>,
    by_goal: HashMap<Node, u32>,
    unused: Vec<u32>,
}

impl Goals {
    pub(super) fn new(goals: &[Node]) -> Self {
        let mut new = Self::default();
        (new.aims, new.patches) = goals.iter().map(|&goal| new.aim(goal)).unzip();
        new
    }

    fn aim(&mut self, goal: Node) -> (Aim, Patch) {
        let field = *self.by_goal.entry(goal).or_insert_with(|| {
            self.unused.pop().unwrap_or_else(|| {
                self.fields.push(Field::default());
                self.fields.len() as u32 - 1
            })
        });
        self.fields[field as usize].users += 1;
        (Aim { goal, from: goal, nearer: [goal; 4] }, Patch { field, ..Patch::default() })
    }

    pub(super) fn set(&mut self, agent: usize, goal: Node) {
        let (old_goal, old_field) = (self.of(agent), self.patches[agent].field);
        (self.aims[agent], self.patches[agent]) = self.aim(goal);
        let field = &mut self.fields[old_field as usize];
        field.users -= 1;
        if field.users == 0 {
            *field = Field::default();
            self.by_goal.remove(&old_goal);
            self.unused.push(old_field);
        }
    }

    pub(super) fn exchange(&mut self, a: usize, b: usize) {
        self.aims.swap(a, b);
        self.patches.swap(a, b);
    }

    #[inline]
    pub(super) fn of(&self, agent: usize) -> Node {
        self.aims[agent].goal
    }

    pub(super) fn are_distinct(&self) -> bool {
        self.by_goal.len() == self.aims.len()
    }

    /// Looks up each agent's way on from where it is. In their own order, that reads memory in a run.
    pub(super) fn look_from(&mut self, floor: &Floor, nodes: &[Node]) {
        for ((aim, patch), &from) in self.aims.iter_mut().zip(&mut self.patches).zip(nodes) {
            if std::mem::replace(&mut aim.from, from) != from {
                let is_nearer = patch.downhill(&mut self.fields, floor, aim.goal, from);
                aim.nearer = floor.padded_sides(from);
                for side in &mut aim.nearer {
                    *side = if is_nearer(*side) { *side } else { from };
                }
            }
        }
    }

    /// Whether the step between two neighbours takes an agent nearer to its goal.
    #[inline]
    pub(super) fn is_nearer(&mut self, floor: &Floor, agent: usize, from: Node, to: Node) -> bool {
        let aim = &self.aims[agent];
        if aim.from == from {
            to != from && aim.nearer.contains(&to)
        } else {
            self.patches[agent].downhill(&mut self.fields, floor, aim.goal, from)(to)
        }
    }

    /// A step nearer to an agent's goal.
    pub(super) fn next(&mut self, floor: &Floor, agent: usize, from: Node) -> Option<Node> {
        floor.sides(from).find(|&side| self.is_nearer(floor, agent, from, side))
    }

    /// The steps that an agent would need if it were alone.
    pub(super) fn distance(&mut self, floor: &Floor, agent: usize, from: Node) -> usize {
        std::iter::successors(Some(from), |&node| self.next(floor, agent, node)).count() - 1
    }
}
