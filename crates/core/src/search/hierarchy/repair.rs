//! Brings the tables up to date, a given amount of work at a time.
//!
//! An edit only marks the parts that it lies in as stale. They are made again from the leaf
//! upwards. Once a part's border costs come out unchanged, the parts above it need no work.
//! Building the tables for the first time is a repair with every part stale.

use std::sync::Arc;

use super::joining::TableBuilder;
use super::lanes::{CostOverflow, OPERATIONS_PER_WORK, Weight};
use super::layout::{Layout, TOP};
use super::leaf::Sweeper;
use super::matrix::{CostDirection, is_directed};
use super::table::{Footprint, Table, TableSize, Tree};
use crate::grid::{Cell, Grid};
use crate::parallel;

/// A tree of tables, with the state of its repair.
#[derive(Clone, Debug)]
pub(super) struct TreeRepair<W> {
    pub(super) tree: Tree<W>,
    pub(super) footprint: Footprint,
    is_stale: Vec<bool>,
    /// For a part whose table is newer than its parent's: the earlier table, which the parent's was
    /// made from.
    former: Vec<Option<Arc<Table<W>>>>,
    builder: Option<TableBuilder<W>>,
    sweeper: Sweeper<W>,
}

impl<W: Weight> TreeRepair<W> {
    pub(super) fn new(layout: Arc<Layout>, unit: u32) -> Self {
        let (parts, mut footprint) = (layout.parts.len(), Footprint::default());
        (0..parts).for_each(|_| footprint.add(Footprint::PART));
        let empty = Arc::new(Table::empty());
        Self {
            tree: Tree { layout, unit, tables: vec![empty; parts] },
            footprint,
            is_stale: vec![true; parts],
            former: vec![None; parts],
            builder: None,
            sweeper: Sweeper::default(),
        }
    }

    pub(super) fn is_current(&self) -> bool {
        !self.is_stale[TOP] && self.builder.is_none()
    }

    /// Marks `part` and the parts within it as stale, if they contain a cell that has changed. Any
    /// step that the change affects lies in a leaf together with that cell.
    pub(super) fn invalidate(&mut self, part: usize, cell: Cell) {
        if self.tree.layout.parts[part].rect.contains(cell) {
            self.is_stale[part] = true;
            self.tree.layout.parts[part]
                .halves
                .clone()
                .for_each(|half| self.invalidate(half, cell));
        }
    }

    /// Makes one leaf's table, or does at most `work` on another part's, and returns the work done.
    /// A part whose costs overflow stays stale.
    pub(super) fn step(&mut self, grid: &Grid, work: usize) -> Result<usize, CostOverflow> {
        if let Some(mut builder) = self.builder.take() {
            let Ok(done) = builder.advance(work) else {
                // If the part has been edited since its table was begun, its costs may fit by now.
                let was_stale = std::mem::replace(&mut self.is_stale[builder.part], true);
                return if was_stale { Ok(0) } else { Err(CostOverflow) };
            };
            if builder.is_done() {
                self.replace(builder.part, builder.table);
            } else {
                self.builder = Some(builder);
            }
            return Ok(done);
        }
        let (Tree { layout, unit, tables }, mut part) = (&self.tree, TOP);
        while let Some(half) = layout.parts[part].halves.clone().find(|&half| self.is_stale[half]) {
            part = half;
        }
        let halves = layout.parts[part].halves.clone();
        if halves.is_empty() {
            let (table, done) = make(&self.tree, grid, part, &mut self.sweeper)?;
            self.is_stale[part] = false;
            self.replace(part, table);
            return Ok(done);
        }
        self.is_stale[part] = false;
        if self.former[halves.clone()].iter().all(Option::is_none) {
            return Ok(0);
        }
        let former = |half: usize| Arc::clone(self.former[half].as_ref().unwrap_or(&tables[half]));
        let former: Vec<_> = halves.clone().map(former).collect();
        let (halves, old) = (tables[halves].to_vec(), &tables[part]);
        let has_same_gates = halves.iter().zip(&former).all(|(new, old)| {
            new.cut == old.cut
                && new.gates.iter().map(|it| it.cell).eq(old.gates.iter().map(|it| it.cell))
        });
        self.builder = if has_same_gates {
            TableBuilder::revise(grid, *unit, part, old, halves, &former)
        } else {
            Some(TableBuilder::new(grid, *unit, layout, part, halves))
        };
        if self.builder.is_none() {
            self.former[layout.parts[part].halves.clone()].fill(None);
        }
        Ok(16 + old.matrix.lanes.len() * 4 / OPERATIONS_PER_WORK)
    }

    /// Makes every stale table whose halves are current, from scratch and in parallel. Returns the
    /// work done.
    pub(super) fn step_all(&mut self, grid: &Grid) -> Result<usize, CostOverflow> {
        if self.builder.is_some() {
            return self.step(grid, usize::MAX);
        }
        let (tree, mut work) = (&self.tree, 0);
        let is_ready = |&part: &usize| {
            self.is_stale[part]
                && !self.is_stale[tree.layout.parts[part].halves.clone()].contains(&true)
        };
        let parts: Vec<_> = (0..tree.tables.len()).filter(is_ready).collect();
        let made = parallel::map(&parts, |sweeper, &part| make(tree, grid, part, sweeper));
        for (part, made) in parts.into_iter().zip(made) {
            let (table, done) = made?;
            (self.is_stale[part], work) = (false, work + done);
            self.replace(part, table);
        }
        Ok(work)
    }

    fn replace(&mut self, part: usize, table: Table<W>) {
        self.footprint.add(table.footprint());
        let old = std::mem::replace(&mut self.tree.tables[part], Arc::new(table));
        self.footprint.remove(old.footprint());
        self.former[self.tree.layout.parts[part].halves.clone()].fill(None);
        if part != TOP {
            self.former[part].get_or_insert(old);
        }
    }
}

/// A part's table from nothing, and the work that it took.
fn make<W: Weight>(
    tree: &Tree<W>,
    grid: &Grid,
    part: usize,
    sweeper: &mut Sweeper<W>,
) -> Result<(Table<W>, usize), CostOverflow> {
    let (Tree { layout, unit, tables }, halves) = (tree, tree.layout.parts[part].halves.clone());
    if halves.is_empty() {
        let table = sweeper.table(grid, *unit, layout, part)?;
        let (cells, ways) =
            (layout.parts[part].rect.count(), CostDirection::all(is_directed(grid)).len());
        let work = TableSize { gates: table.gates.len(), cut: 0, cells, ways }.work();
        return Ok((table, work));
    }
    let mut builder = TableBuilder::new(grid, *unit, layout, part, tables[halves].to_vec());
    let work = builder.advance(usize::MAX)?;
    Ok((builder.table, work))
}
