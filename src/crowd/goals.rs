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

/// An agent's goal, and what was last looked up about it.
#[derive(Clone, Copy, Debug)]
struct Aim {
    goal: Node,
    field: u32,
    /// A node, and those of its neighbours that are nearer to the goal, filled up with itself.
    from: Node,
    nearer: [Node; 4],
    /// A copy of its field's marks about it, and the word that those begin at. Thousands of whole
    /// fields are far too large for the processor's caches, but these are not.
    patch: [u64; PATCH],
    patch_start: u32,
}

/// The words of marks in an agent's patch.
const PATCH: usize = 8;

impl Aim {
    #[inline]
    fn patch_mark(&self, node: Node) -> Option<u64> {
        self.patch
            .get((node / 32).wrapping_sub(self.patch_start) as usize)
            .map(|word| word >> (node % 32 * 2) & 3)
    }

    fn look(&mut self, fields: &mut [Field], floor: &Floor, from: Node) {
        (self.from, self.nearer) = (from, [from; 4]);
        if from == self.goal {
            return;
        }
        let field = &mut fields[self.field as usize];
        if self.patch_mark(from).unwrap_or(0) == 0 {
            if field.mark(from) == 0 {
                field.flood_to(floor, self.goal, from);
            }
            self.patch_start = (from / 32).saturating_sub(PATCH as u32 / 2);
            self.patch.copy_from_slice(&field.marks[self.patch_start as usize..][..PATCH]);
        }
        // Whatever is nearer than a marked node was marked before it, so the patch is never stale.
        let mark = |node| self.patch_mark(node).unwrap_or_else(|| field.mark(node));
        let lower = (mark(from) + 1) % 3 + 1;
        self.nearer =
            floor.padded_sides(from).map(|side| if mark(side) == lower { side } else { from });
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Goals {
    aims: Vec<Aim>,
    fields: Vec<Field>,
    by_goal: HashMap<Node, u32>,
    unused: Vec<u32>,
}

impl Goals {
    pub(super) fn new(goals: &[Node]) -> Self {
        let mut new = Self::default();
        new.aims = goals.iter().map(|&goal| new.aim(goal)).collect();
        new
    }

    fn aim(&mut self, goal: Node) -> Aim {
        let field = *self.by_goal.entry(goal).or_insert_with(|| {
            self.unused.pop().unwrap_or_else(|| {
                self.fields.push(Field::default());
                self.fields.len() as u32 - 1
            })
        });
        self.fields[field as usize].users += 1;
        Aim { goal, field, from: goal, nearer: [goal; 4], patch: [0; PATCH], patch_start: 0 }
    }

    pub(super) fn set(&mut self, agent: usize, goal: Node) {
        let new = self.aim(goal);
        let old = std::mem::replace(&mut self.aims[agent], new);
        let field = &mut self.fields[old.field as usize];
        field.users -= 1;
        if field.users == 0 {
            *field = Field::default();
            self.by_goal.remove(&old.goal);
            self.unused.push(old.field);
        }
    }

    pub(super) fn exchange(&mut self, a: usize, b: usize) {
        self.aims.swap(a, b);
    }

    #[inline]
    pub(super) fn of(&self, agent: usize) -> Node {
        self.aims[agent].goal
    }

    pub(super) fn are_distinct(&self) -> bool {
        self.by_goal.len() == self.aims.len()
    }

    /// Whether the step between two neighbours takes an agent nearer to its goal.
    #[inline]
    pub(super) fn is_nearer(&mut self, floor: &Floor, agent: usize, from: Node, to: Node) -> bool {
        let aim = &mut self.aims[agent];
        if aim.from != from {
            aim.look(&mut self.fields, floor, from);
        }
        to != from && aim.nearer.contains(&to)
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
