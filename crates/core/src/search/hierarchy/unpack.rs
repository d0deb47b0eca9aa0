//! Turns the costs that a query has added up back into cells.
//!
//! The tables do not say which way gave a cost. It is found again by looking for what adds up to it:
//! the same cost in a half, or two costs that meet on the cut. That ends in the leaves, with steps.

use super::lanes::{LANES, Weight, at};
use super::leaf::follow;
use super::matrix::Way;
use super::query::{Ascent, Climb, Meeting, WAYS};
use super::table::Tree;
use crate::grid::{Cell, Grid};
use crate::search::straighten::Trail;

/// The way between two gates of a part, at the cost in its table.
#[derive(Clone, Copy, Debug)]
struct Shortcut {
    part: usize,
    from: usize,
    to: usize,
}

/// Working memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Unpacker {
    /// What is still to be walked, with the next last.
    waiting: Vec<Shortcut>,
    trail: Trail,
}

impl Unpacker {
    /// Every cell of the way that a query has found.
    pub(super) fn cells<W: Weight>(
        &mut self,
        grid: &Grid,
        tree: &Tree<W>,
        ascent: &Ascent<W>,
        [from, to]: [Cell; 2],
        meeting: Meeting,
    ) -> Vec<Cell> {
        let leaves = ascent.climbs.each_ref().map(|climb| climb.levels[0].0);
        let rects = leaves.map(|leaf| tree.layout.parts[leaf].rect);
        self.trail.begin(from);
        let Meeting::AtGate { levels, gate } = meeting else {
            self.trail.extend(follow(&ascent.sheet, rects[0], from));
            return self.trail.finish(grid);
        };
        let last = self.descend(tree, &ascent.climbs[1], WAYS[1], levels[1], gate);
        self.waiting.reverse();
        let first = self.descend(tree, &ascent.climbs[0], WAYS[0], levels[0], gate);

        self.trail.extend(tree.tables[leaves[0]].walk(rects[0], Way::From, from, first));
        while let Some(shortcut) = self.waiting.pop() {
            self.open(grid, tree, shortcut);
        }
        self.trail.extend_backwards(tree.tables[leaves[1]].walk(rects[1], Way::To, to, last));
        self.trail.finish(grid)
    }

    /// Notes the shortcuts from a gate back to where a climb began, and returns the gate of its leaf.
    fn descend<W: Weight>(
        &mut self,
        tree: &Tree<W>,
        climb: &Climb<W>,
        way: Way,
        top: usize,
        mut gate: usize,
    ) -> usize {
        for level in (1..=top).rev() {
            let ((part, costs), (half, known)) = (climb.level(level), climb.level(level - 1));
            let (table, half) = (&*tree.tables[part], tree.above(half).1);
            gate = loop {
                let cost = at(costs, gate);
                let below = table.gates[gate].in_half(half);
                if let Some(below) = below.filter(|&below| at(known, below) == cost) {
                    break below;
                }
                let row = &table.matrix.band(way, gate / LANES)[..gate.min(table.cut)];
                let earlier = (0..row.len())
                    .find(|&earlier| at(costs, earlier) + row[earlier].0[gate % LANES] == cost)
                    .expect("a cost that was not brought up from the half is a sum");
                let (from, to) = if way == Way::From { (earlier, gate) } else { (gate, earlier) };
                self.waiting.push(Shortcut { part, from, to });
                gate = earlier;
            };
        }
        gate
    }

    /// Walks the beginning of a shortcut, and leaves the rest waiting.
    fn open<W: Weight>(&mut self, grid: &Grid, tree: &Tree<W>, shortcut: Shortcut) {
        let Shortcut { mut part, mut from, mut to } = shortcut;
        let mut cost = tree.tables[part].matrix.cost(from, to);
        'inwards: loop {
            let (table, place) = (&*tree.tables[part], &tree.layout.parts[part]);
            let (start, end) = (table.gates[from], table.gates[to]);
            if place.halves.is_empty() {
                return self.trail.extend(table.walk(place.rect, Way::From, start.cell, to));
            }
            for (half, inner) in place.halves.clone().enumerate() {
                if let (Some(start), Some(end)) = (start.in_half(half), end.in_half(half))
                    && tree.tables[inner].matrix.cost(start, end) == cost
                {
                    (part, from, to) = (inner, start, end);
                    continue 'inwards;
                }
            }
            let firsts = &table.matrix.band(Way::To, from / LANES)[..table.cut.min(from).min(to)];
            let mut sums = firsts.iter().zip(table.matrix.band(Way::From, to / LANES));
            let Some(middle) =
                sums.position(|(first, rest)| first.0[from % LANES] + rest.0[to % LANES] == cost)
            else {
                // Only a portal is made of nothing smaller.
                return self.trail.hop(grid, end.cell);
            };
            self.waiting.push(Shortcut { part, from: middle, to });
            (to, cost) = (middle, firsts[middle].0[from % LANES]);
        }
    }
}
