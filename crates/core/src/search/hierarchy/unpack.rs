//! Turns the costs that a query has added up back into cells.
//!
//! The tables do not say which way gave a cost, so it is found again by looking for what adds up to
//! it: the same cost in a half, or two costs that meet on the cut. This ends in the leaves, which
//! hold steps. All shortcuts of the path are unpacked one level at a time, so that their cache
//! misses overlap.

use super::lanes::{LANES, Weight, at, prefetch};
use super::layout::TOP;
use super::leaf::follow;
use super::matrix::CostDirection;
use super::query::{DIRECTIONS, Meeting, TreeSearch, UpwardSearch};
use super::table::{Table, Tree};
use crate::grid::{Cell, Grid};
use crate::search::straighten::PathWriter;

/// The way between two gates of a part, at the cost in its table.
#[derive(Clone, Copy, Debug)]
struct Shortcut {
    part: usize,
    from: usize,
    to: usize,
}

impl Shortcut {
    fn cost<W: Weight>(self, tree: &Tree<W>) -> W {
        tree.tables[self.part].matrix.cost(self.from, self.to)
    }

    /// The shortcut between the same cells in each half that has both.
    fn in_halves<W>(self, tree: &Tree<W>) -> impl Iterator<Item = Self> {
        let gates = &tree.tables[self.part].gates;
        tree.layout.parts[self.part].halves.clone().enumerate().filter_map(move |(half, part)| {
            Some(Self {
                part,
                from: gates[self.from].in_half(half)?,
                to: gates[self.to].in_half(half)?,
            })
        })
    }

    /// A gate on the cut that splits this shortcut into two of the same total cost.
    fn middle<W: Weight>(self, tree: &Tree<W>) -> Option<usize> {
        let (Self { part, from, to }, cost) = (self, self.cost(tree));
        let Table { matrix, cut, .. } = &*tree.tables[part];
        let firsts = &matrix.band(CostDirection::To, from / LANES)[..from.min(to).min(*cut)];
        let mut sums = firsts.iter().zip(matrix.band(CostDirection::From, to / LANES));
        sums.position(|(first, rest)| first.0[from % LANES] + rest.0[to % LANES] == cost)
    }

    /// Prefetches what opening or walking it will read.
    fn prefetch<W: Weight>(self, tree: &Tree<W>) {
        let (table, part) = (&*tree.tables[self.part], &tree.layout.parts[self.part]);
        prefetch(&table.gates[self.from..][..1]);
        if part.halves.is_empty() {
            prefetch(table.sheets(part.rect, CostDirection::From, self.to..self.to + 1));
        } else {
            prefetch(&table.gates[self.to..][..1]);
            tree.tables[part.halves.clone()]
                .iter()
                .for_each(|half| prefetch(std::slice::from_ref(&**half)));
        }
    }
}

/// The working memory for turning a query's result into cells.
#[derive(Clone, Debug, Default)]
pub(super) struct Unpacker {
    /// The way from the start's leaf to the goal's.
    shortcuts: Vec<Shortcut>,
    /// The shortcuts that are still to be unpacked, as a stack.
    waiting: Vec<Shortcut>,
    writer: PathWriter,
}

impl Unpacker {
    /// Every cell of the way that a query has found.
    pub(super) fn cells<W: Weight>(
        &mut self,
        grid: &Grid,
        tree: &Tree<W>,
        tree_search: &TreeSearch<W>,
        [from, to]: [Cell; 2],
        meeting: Meeting,
    ) -> Vec<Cell> {
        let leaves = tree_search.searches.each_ref().map(|search| search.levels[0].0);
        let rects = leaves.map(|leaf| tree.layout.parts[leaf].rect);
        self.writer.begin(from);
        let Meeting::AtGate { levels, gate } = meeting else {
            self.writer.extend(follow(&tree_search.sheet, rects[0], from));
            return self.writer.finish(grid);
        };
        let last = self.descend(tree, &tree_search.searches[1], DIRECTIONS[1], levels[1], gate);
        self.waiting.reverse();
        let first = self.descend(tree, &tree_search.searches[0], DIRECTIONS[0], levels[0], gate);

        while self.open_all(tree) {
            self.waiting.extend(self.shortcuts.drain(..).rev());
        }

        self.writer.extend(tree.tables[leaves[0]].walk(rects[0], CostDirection::From, from, first));
        for Shortcut { part, from, to } in self.shortcuts.drain(..) {
            let (table, rect) = (&tree.tables[part], tree.layout.parts[part].rect);
            if part == TOP {
                self.writer.hop(grid, table.gates[to].cell);
            } else {
                self.writer.extend(table.walk(
                    rect,
                    CostDirection::From,
                    table.gates[from].cell,
                    to,
                ));
            }
        }
        self.writer.extend_backwards(tree.tables[leaves[1]].walk(
            rects[1],
            CostDirection::To,
            to,
            last,
        ));
        self.writer.finish(grid)
    }

    /// Notes the shortcuts from a gate back to where a search began, and returns the gate of its leaf.
    fn descend<W: Weight>(
        &mut self,
        tree: &Tree<W>,
        search: &UpwardSearch<W>,
        way: CostDirection,
        top: usize,
        mut gate: usize,
    ) -> usize {
        for level in (1..=top).rev() {
            let ((part, costs), (child, known)) = (search.level(level), search.level(level - 1));
            let (table, half) = (&*tree.tables[part], tree.above(child).1);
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
                let (from, to) = way.ends(earlier, gate);
                self.waiting.push(Shortcut { part, from, to });
                gate = earlier;
            };
        }
        gate
    }

    /// Moves `waiting` into `shortcuts`, replacing each shortcut by those that it is made of in the
    /// halves of its part. Returns false if none was replaced, so that only shortcuts within leaves
    /// and portals are left.
    fn open_all<W: Weight>(&mut self, tree: &Tree<W>) -> bool {
        for shortcut in &self.waiting {
            for Shortcut { part, from, to } in shortcut.in_halves(tree) {
                let matrix = &tree.tables[part].matrix;
                prefetch(&matrix.lanes[matrix.place(from, to).0..][..1]);
            }
        }
        let mut has_opened = false;
        while let Some(shortcut) = self.waiting.pop() {
            if tree.layout.parts[shortcut.part].halves.is_empty() {
                self.shortcuts.push(shortcut);
                continue;
            }
            let cost = shortcut.cost(tree);
            if let Some(inner) = shortcut.in_halves(tree).find(|it| it.cost(tree) == cost) {
                inner.prefetch(tree);
                self.shortcuts.push(inner);
                has_opened = true;
            } else if let Some(middle) = shortcut.middle(tree) {
                self.waiting.push(Shortcut { from: middle, ..shortcut });
                self.waiting.push(Shortcut { to: middle, ..shortcut });
            } else {
                // Only a portal is made of nothing smaller.
                self.shortcuts.push(shortcut);
            }
        }
        has_opened
    }
}
