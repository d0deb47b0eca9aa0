//! Leaves: the cheapest way from every cell of a small part to each of its gates.
//!
//! Sixteen gates are done at once. Every cell holds its costs to them, and lowers those by way of
//! its neighbours, in sweeps down the leaf and back up, until no cost falls. Only each cell's first
//! step towards each gate is kept: the steps of all cells towards one gate are its *sheet*.
//! Following the steps gives the cost again.

use std::ops::Range;

use multiversion::multiversion;

use super::lanes::{CostOverflow, LANES, Lanes, Weight, prefetch};
use super::layout::Layout;
use super::matrix::{CostDirection, Matrix, is_directed, step_costs};
use super::table::{Gate, LeafView, STEPS_IN_A_WORD, Table, sheet_length};
use crate::grid::{Area, Cell, Direction, Grid};

/// Stands in a sheet in place of a direction where the cell is the gate itself, or has no way to
/// it.
const NO_STEP: u32 = 8;

/// The working memory for making a leaf's table. It pads the leaf with a rim of cells, so that each
/// cell has eight neighbours.
#[derive(Clone, Debug, Default)]
pub(super) struct Sweeper<W> {
    stride: usize,
    /// The directions, with those that are preferred last: the diagonals, unless they are free.
    order: [u8; 8],
    floor: Vec<FloorCell<W>>,
    /// Each cell's own cost. It is 0 on the rim and on walls.
    rates: Vec<u32>,
    costs: Vec<Lanes<W>>,
}

#[derive(Clone, Copy, Debug)]
struct FloorCell<W> {
    /// The cell's index in the leaf with its rim.
    padded: u32,
    /// The cell's index in the leaf without the rim.
    place: u32,
    /// The cell's index in the grid.
    index: u32,
    /// What the step in each direction costs.
    steps: [W; 8],
}

impl<W: Weight> Sweeper<W> {
    /// A leaf's table. Costs are in multiples of the raw cost `unit`.
    pub(super) fn table(
        &mut self,
        grid: &Grid,
        unit: u32,
        layout: &Layout,
        part: usize,
    ) -> Result<Table<W>, CostOverflow> {
        let rect = layout.parts[part].rect;
        let (inside, has_portals) = (layout.inside(rect), layout.portals_in(rect) > 0);
        let mut border: Vec<_> = rect
            .cells()
            .filter(|&cell| (has_portals || !inside.contains(cell)) && grid.is_walkable(cell))
            .filter_map(|cell| Some((layout.border(part, cell)?, cell)))
            .collect();
        border.sort_unstable();
        let cells: Vec<_> = border.into_iter().map(|(_, cell)| cell).collect();

        let (mut matrix, ways) =
            (Matrix::new(cells.len(), is_directed(grid)), CostDirection::all(is_directed(grid)));
        let length = sheet_length(rect.count());
        let mut steps = vec![0; ways.len() * cells.len() * length];
        for &way in ways.iter().filter(|_| !cells.is_empty()) {
            self.load(grid, unit, rect, way);
            for (band, gates) in cells.chunks(LANES).enumerate() {
                self.spread(rect, gates);
                let first = way as usize * cells.len() + band * LANES;
                self.write_steps(&mut steps[first * length..][..gates.len() * length], length)?;
                for (column, &cell) in cells.iter().enumerate().take((band + 1) * LANES) {
                    let mut costs = self.costs[self.padded(rect, cell)];
                    costs.0[..(column + 1).saturating_sub(band * LANES)].fill(W::NONE);
                    matrix.lanes[matrix.index(way, band, column)] = costs;
                }
            }
        }
        let gates = cells.into_iter().map(Gate::new).collect();
        Ok(Table { gates, matrix, steps: steps.into(), ..Table::empty() })
    }

    /// The cheapest way between two cells that stays in a leaf: its cost, and a sheet of steps.
    pub(super) fn search(
        &mut self,
        LeafView { grid, unit, rect }: LeafView<'_>,
        [from, to]: [Cell; 2],
        sheet: &mut Vec<u32>,
    ) -> Result<W, CostOverflow> {
        self.load(grid, unit, rect, CostDirection::From);
        self.spread(rect, &[to]);
        sheet.resize(sheet_length(rect.count()), 0);
        self.write_steps(sheet, sheet_length(rect.count()))?;
        Ok(self.costs[self.padded(rect, from)].0[0])
    }

    const fn padded(&self, rect: Area, cell: Cell) -> usize {
        (cell.y - rect.first.y + 1) as usize * self.stride + (cell.x - rect.first.x + 1) as usize
    }

    /// Notes the steps from each cell, or those to it, that stay in the leaf.
    fn load(&mut self, grid: &Grid, unit: u32, rect: Area, way: CostDirection) {
        let (surfaces, moves, size) = (grid.surfaces(), grid.all_moves(), grid.size());
        let step_costs = step_costs(grid, way);
        self.stride = rect.width() + 2;
        self.order = if grid.geometry().has_free_diagonals() {
            [4, 5, 6, 7, 0, 1, 2, 3]
        } else {
            [0, 1, 2, 3, 4, 5, 6, 7]
        };
        self.floor.clear();
        self.rates.clear();
        self.rates.resize(self.stride * (rect.height() + 2), 0);
        for (place, cell) in rect.cells().enumerate().filter(|&(_, cell)| grid.is_walkable(cell)) {
            let padded = self.padded(rect, cell);
            self.rates[padded] = surfaces[size.at(cell)].raw_cost() / unit;
            let (padded, place, index) = (padded as u32, place as u32, size.at(cell) as u32);
            self.floor.push(FloorCell { padded, place, index, steps: [W::NONE; 8] });
        }
        for FloorCell { padded, index, steps, .. } in &mut self.floor {
            let (padded, index) = (*padded as usize, *index as usize);
            for direction in Direction::ALL {
                let at = direction.index();
                let there = self.rates[moved(padded, direction, self.stride)];
                let is_legal = (there != 0)
                    & match way {
                        CostDirection::From => moves[index].contains(direction),
                        CostDirection::To => moves
                            .get(moved(index, direction, size.width() as usize))
                            .is_some_and(|back| back.contains(direction.opposite())),
                    };
                let cost = step_costs.of(self.rates[padded], there, direction);
                steps[at] = if is_legal { W::new(cost) } else { W::NONE };
            }
        }
    }

    /// Works out every cell's cost to each of up to sixteen goals.
    fn spread(&mut self, rect: Area, goals: &[Cell]) {
        self.costs.clear();
        self.costs.resize(self.rates.len(), Lanes::NONE);
        for (lane, &goal) in goals.iter().enumerate() {
            let at = self.padded(rect, goal);
            self.costs[at].0[lane] = W::default();
        }
        sweep_until_stable(&mut self.costs, self.stride, &self.floor);
    }

    /// Notes for each cell and goal a step that is on a cheapest way.
    fn write_steps(&self, sheets: &mut [u32], length: usize) -> Result<(), CostOverflow> {
        let word_of = |cell: &FloorCell<W>| cell.place as usize / STEPS_IN_A_WORD;
        for cells in self.floor.chunk_by(|a, b| word_of(a) == word_of(b)) {
            let mut words = [0; LANES];
            for cell in cells {
                self.costs[cell.padded as usize].check()?;
                let shift = 4 * (cell.place % STEPS_IN_A_WORD as u32);
                for (word, step) in
                    words.iter_mut().zip(first_steps(&self.costs, self.stride, cell, self.order))
                {
                    *word |= step << shift;
                }
            }
            for (sheet, word) in sheets.chunks_exact_mut(length).zip(words) {
                sheet[word_of(&cells[0])] = word;
            }
        }
        Ok(())
    }
}

/// For each of sixteen goals, a step from `cell` that is on a cheapest way there. Of several such
/// steps, it is the last in `order`.
#[multiversion(targets("x86_64+avx2"))]
fn first_steps<W: Weight>(
    costs: &[Lanes<W>],
    stride: usize,
    cell: &FloorCell<W>,
    order: [u8; 8],
) -> [u32; LANES] {
    let (at, mut steps) = (cell.padded as usize, [NO_STEP; LANES]);
    for (index, &cost) in order
        .into_iter()
        .map(|index| (index, &cell.steps[usize::from(index)]))
        .filter(|it| *it.1 != W::NONE)
    {
        let next = &costs[moved(at, Direction::from_index(index), stride)];
        costs[at].mark_sums(cost, next, index.into(), &mut steps);
    }
    steps
}

#[multiversion(targets("x86_64+avx2"))]
fn sweep_until_stable<W: Weight>(costs: &mut [Lanes<W>], stride: usize, floor: &[FloorCell<W>]) {
    // A sweep reads the four neighbours that it has just passed: going down, those to the
    // north-west, north, north-east and west.
    sweep(costs, stride, floor.iter(), [6, 3, 7, 2]);
    while sweep(costs, stride, floor.iter().rev(), [4, 1, 5, 0])
        && sweep(costs, stride, floor.iter(), [6, 3, 7, 2])
    {}
}

/// Lowers each cell's costs by way of its neighbours in four directions. Returns whether any cost
/// fell.
#[inline(always)]
#[expect(clippy::inline_always, reason = "it is twice as fast with the directions as constants")]
fn sweep<'a, W: Weight + 'a>(
    costs: &mut [Lanes<W>],
    stride: usize,
    cells: impl Iterator<Item = &'a FloorCell<W>>,
    directions: [u8; 4],
) -> bool {
    let mut has_fallen = false;
    for cell in cells {
        let at = cell.padded as usize;
        let mut least = costs[at];
        for direction in directions {
            let direction = Direction::from_index(direction);
            least.relax(cell.steps[direction.index()], &costs[moved(at, direction, stride)]);
        }
        has_fallen = has_fallen || least.differs(&costs[at]);
        costs[at] = least;
    }
    has_fallen
}

/// The index that a step leads to from `place`, in rows that are `width` long.
#[inline]
const fn moved(place: usize, direction: Direction, width: usize) -> usize {
    let (dx, dy) = direction.delta();
    place.wrapping_add_signed(dy as isize * width as isize + dx as isize)
}

/// What a step in each direction adds to an index, in rows that are `width` long.
#[inline]
fn offsets(width: usize) -> [usize; 8] {
    std::array::from_fn(|index| moved(0, Direction::ALL[index], width))
}

#[inline]
const fn step_at(sheet: &[u32], place: usize) -> u32 {
    sheet[place / STEPS_IN_A_WORD] >> (4 * (place % STEPS_IN_A_WORD)) & 15
}

/// The steps from a cell to the goal of a sheet. There are none if there is no way.
#[inline]
pub(super) fn follow(sheet: &[u32], rect: Area, from: Cell) -> impl Iterator<Item = Direction> {
    let (mut place, offsets) = (rect.at(from), offsets(rect.width()));
    std::iter::from_fn(move || {
        let step = step_at(sheet, place);
        let direction = (step != NO_STEP).then(|| Direction::from_index(step as u8))?;
        place = place.wrapping_add(offsets[direction.index()]);
        Some(direction)
    })
}

impl<W: Weight> Table<W> {
    /// The steps from a cell of this leaf to a gate: on the way there, or backwards along the way
    /// from it.
    #[inline]
    pub(super) fn walk(
        &self,
        rect: Area,
        way: CostDirection,
        cell: Cell,
        gate: usize,
    ) -> impl Iterator<Item = Direction> {
        follow(self.sheets(rect, way, gate..gate + 1), rect, cell)
    }

    /// The sheets of some gates. Those of [`CostDirection::To`] come last. Unless the grid is
    /// directed, one set of sheets serves both directions.
    #[inline]
    pub(super) fn sheets(&self, rect: Area, way: CostDirection, gates: Range<usize>) -> &[u32] {
        let length = sheet_length(rect.count());
        let first =
            if way == CostDirection::To { self.steps.len() - self.gates.len() * length } else { 0 };
        &self.steps[first..][gates.start * length..gates.end * length]
    }

    /// Fills in the costs from a cell of this leaf to each gate, or those to the cell.
    pub(super) fn measure(
        &self,
        LeafView { grid, unit, rect }: LeafView<'_>,
        way: CostDirection,
        cell: Cell,
        costs: &mut [Lanes<W>],
    ) {
        /// This many gates are walked to at once, so that their steps overlap: within one walk,
        /// each step has to wait for the one before it.
        const INTERLEAVED: usize = 8;
        let (surfaces, step_costs, length) =
            (grid.surfaces(), step_costs(grid, way), sheet_length(rect.count()));
        let (sheets, start) = (self.sheets(rect, way, 0..self.gates.len()), grid.size().at(cell));
        // For each step: what it adds to a place among the sheets and to one in the grid, and its length.
        let steps: [_; 16] = std::array::from_fn(|step| {
            let direction = Direction::ALL.get(step).copied();
            direction.map_or((0, 0, 0), |it| {
                (
                    moved(0, it, rect.width()),
                    moved(0, it, grid.size().width() as usize),
                    step_costs.length(it),
                )
            })
        });
        for first in (0..self.gates.len()).step_by(INTERLEAVED) {
            let count = INTERLEAVED.min(self.gates.len() - first);
            prefetch(self.sheets(
                rect,
                way,
                first + count..self.gates.len().min(first + 2 * INTERLEAVED),
            ));
            let mut walkers = [(0, start, 0); INTERLEAVED];
            for (gate, walker) in (first..).zip(&mut walkers[..count]) {
                walker.0 = gate * length * STEPS_IN_A_WORD + rect.at(cell);
            }
            let mut has_moved = true;
            while std::mem::take(&mut has_moved) {
                for (place, at, sum) in &mut walkers[..count] {
                    let (in_sheet, in_grid, length) = steps[step_at(sheets, *place) as usize];
                    let here = surfaces[*at].raw_cost();
                    (*place, *at) = (place.wrapping_add(in_sheet), at.wrapping_add(in_grid));
                    *sum += step_costs.rate(here, surfaces[*at].raw_cost()) * length;
                    has_moved |= length != 0;
                }
            }
            for (gate, &(.., sum)) in (first..).zip(&walkers[..count]) {
                if sum > 0 || self.gates[gate].cell == cell {
                    costs[gate / LANES].0[gate % LANES] = W::new(sum / u64::from(unit));
                }
            }
        }
    }
}
