//! Parts the floor into areas at its doorways.

use std::borrow::Cow;

use super::{DisjointSets, doorways};
use crate::grid::{Cell, Direction, Grid, Kind, Moves, Regions, Size, Tile};
use crate::search::DistanceField;

/// An optional number for each cell, such as that of its area or its room.
#[derive(Clone, Debug)]
pub(super) struct Labels {
    size: Size,
    /// For each cell, one more than its number, or 0 if it has none.
    labels: Vec<u32>,
}

impl Labels {
    pub(super) fn new(size: Size) -> Self {
        Self { size, labels: vec![0; size.area()] }
    }

    #[inline]
    pub(super) fn get(&self, cell: Cell) -> Option<usize> {
        (self.labels[self.size.index(cell)?] as usize).checked_sub(1)
    }

    pub(super) fn set(&mut self, cell: Cell, label: usize) {
        self.labels[self.size.at(cell)] = label as u32 + 1;
    }

    pub(super) fn fill(&mut self, area: &FloorArea, label: usize) {
        area.fill(self.size, &mut self.labels, label as u32 + 1);
    }

    /// Gives each unlabelled cell the label that walking down `field` first leads to.
    pub(super) fn spread(&mut self, field: &DistanceField) {
        let (size, mut trail) = (self.size, Vec::new());
        for mut cell in size.cells() {
            while self.labels[size.at(cell)] == 0
                && let Some(next) = field.downhill(cell)
            {
                trail.push(size.at(std::mem::replace(&mut cell, next)));
            }
            let label = self.labels[size.at(cell)];
            while let Some(index) = trail.pop() {
                self.labels[index] = label;
            }
        }
    }

    /// Visits each step on foot from a labelled cell to one with a higher label, with the two labels.
    pub(super) fn borders(&self, grid: &Grid, mut visit: impl FnMut((Cell, Cell), (usize, usize))) {
        let (labels, strides) = (&self.labels, self.size.strides());
        for (index, (&label, moves)) in labels.iter().zip(grid.all_moves()).enumerate() {
            for way in moves.iter() {
                let other = labels[index.wrapping_add_signed(strides[way.index()])];
                if other > label && label > 0 {
                    let cell = self.size.cell(index);
                    visit((cell, cell.step(way)), (label as usize - 1, other as usize - 1));
                }
            }
        }
    }
}

/// Connected cells, as runs along the rows: each its first cell and its length, in reading order.
#[derive(Clone, Debug, Default)]
pub(super) struct FloorArea(Vec<(Cell, i32)>);

impl FloorArea {
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|&(_, length)| length as usize).sum()
    }

    pub(super) fn first(&self) -> Cell {
        self.0[0].0
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.0.iter().flat_map(|&(first, length)| (0..length).map(move |dx| first.offset(dx, 0)))
    }

    /// Gives its cells a value, among those of a whole grid.
    fn fill<T: Copy>(&self, size: Size, values: &mut [T], value: T) {
        for &(first, length) in &self.0 {
            values[size.at(first)..][..length as usize].fill(value);
        }
    }

    /// The connected groups of the walkable cells that are `wanted`, in reading order. Each run is
    /// joined to those above it, which is far quicker than a flood.
    fn all(grid: &Grid, is_wanted: impl Fn(Cell) -> bool) -> (Labels, Vec<Self>) {
        let [left, above @ ..] =
            [(-1, 0), (-1, -1), (0, -1), (1, -1)].map(|(dx, dy)| Direction::towards(dx, dy));
        let (mut labels, mut sets) = (Labels::new(grid.size()), DisjointSets::default());
        let mut runs: Vec<(Cell, i32)> = Vec::new();
        let mut last_joined = None;
        for cell in grid.size().cells().filter(|&it| grid.is_walkable(it) && is_wanted(it)) {
            let moves = Moves(grid.moves(cell).0 | grid.moves_into(cell).0);
            let run_at = |way| moves.contains(way).then(|| labels.get(cell.step(way))).flatten();
            if run_at(left).is_none() {
                runs.push((cell, 0));
                last_joined = None;
            }
            let run = runs.len() - 1;
            for way in above {
                if let Some(other) = run_at(way).filter(|&other| Some(other) != last_joined)
                    && joins(grid, cell, cell.step(way), &is_wanted)
                {
                    sets.join(run, other);
                    last_joined = Some(other);
                }
            }
            runs[run].1 += 1;
            labels.set(cell, run);
        }
        let (mut areas, mut area_of) = (Vec::<Self>::new(), Vec::with_capacity(runs.len()));
        for (number, run) in runs.into_iter().enumerate() {
            let area = area_of.get(sets.find(number)).copied().unwrap_or(areas.len());
            areas.resize_with(areas.len().max(area + 1), Self::default);
            areas[area].0.push(run);
            area_of.push(area);
        }
        areas.iter().enumerate().for_each(|(number, area)| labels.fill(area, number));
        (labels, areas)
    }
}

/// Whether a step connects two wanted cells. A diagonal step does not if both cells beside it are
/// walkable and not wanted.
fn joins(grid: &Grid, from: Cell, to: Cell, is_wanted: impl Fn(Cell) -> bool) -> bool {
    let sides = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
    grid.geometry().cells().is_hex()
        || sides.into_iter().any(|side| !grid.is_walkable(side) || is_wanted(side))
}

/// The floor, parted at every doorway that has a room's worth of floor on both sides.
pub(super) struct Areas<'a> {
    pub(super) grid: Cow<'a, Grid>,
    labels: Labels,
    pub(super) all: Vec<FloorArea>,
    pub(super) doorways: Vec<Vec<Cell>>,
    /// For each cell, whether it is in a room proper, and not in a passage or a gap.
    pub(super) is_roomy: Vec<bool>,
}

impl<'a> Areas<'a> {
    /// A passage with fewer cells than this is part of the room that it leads from.
    const MIN_CORRIDOR: usize = 8;

    /// The areas of a grid with no locked doors and no portals. A passage that holds a `named` cell
    /// stays apart from the rooms beside it however short it is.
    pub(super) fn of(grid: Cow<'a, Grid>, named: &[Cell]) -> Self {
        let (size, is_doorway) = (grid.size(), doorways::find(&grid));
        let is_doorway = |cell| is_doorway[size.at(cell)];
        let mut doorways: Vec<Vec<Cell>> = Vec::new();
        let are_joined = |from, to| joins(&grid, from, to, is_doorway);
        Regions::flood(&grid, is_doorway, are_joined, |doorway, cell| {
            doorways.resize_with(doorway + 1, Vec::new);
            doorways[doorway].push(cell);
        });
        let (labels, all) = FloorArea::all(&grid, |cell| !is_doorway(cell));
        let sides = |doorway: &[Cell]| -> Vec<usize> {
            let around = doorway.iter().flat_map(|&cell| grid.neighbours(cell));
            around.filter_map(|cell| labels.get(cell)).collect()
        };
        let is_gap =
            |doorway: &[Cell]| doorway.iter().all(|&cell| grid.tile(cell).kind() != Kind::Door);

        // An area is roomy if a 2x2 square fits in it. The bends of a maze are not.
        let has_square = |cell: Cell| cell.square(2).all(|it| labels.get(it) == labels.get(cell));
        let roomy: Vec<_> = all.iter().map(|area| area.cells().any(has_square)).collect();
        let mut is_roomy = vec![false; size.area()];
        all.iter().zip(&roomy).for_each(|(area, &roomy)| area.fill(size, &mut is_roomy, roomy));
        let named: Vec<_> = named.iter().filter_map(|&cell| labels.get(cell)).collect();
        let gaps: Vec<_> =
            doorways.iter().filter(|doorway| is_gap(doorway)).map(|gap| sides(gap)).collect();
        let mut joined = Self::join_passages(&gaps, &roomy, &all, &named);

        let count = doorways.len();
        doorways.retain(|doorway| {
            let sides = sides(doorway);
            sides.iter().any(|&side| joined.find(side) != joined.find(sides[0])) || !is_gap(doorway)
        });
        let mut areas = Self { grid, labels, all, doorways, is_roomy };
        if count > 0 {
            (areas.labels, areas.all) = FloorArea::all(&areas.inside(), |_| true);
        }
        areas
    }

    /// The grid with its doorways walled up.
    pub(super) fn inside(&self) -> Cow<'_, Grid> {
        if self.doorways.is_empty() {
            return Cow::Borrowed(&self.grid);
        }
        let (size, mut is_doorway) = (self.grid.size(), vec![false; self.grid.size().area()]);
        self.doorways.iter().flatten().for_each(|&cell| is_doorway[size.at(cell)] = true);
        let tiles = self.grid.tiles().zip(is_doorway);
        let tiles = tiles.map(|(tile, is_doorway)| if is_doorway { Tile::WALL } else { tile });
        Cow::Owned(self.grid.with_tiles(tiles))
    }

    /// Joins the passages that meet at a gap, and then each short passage to a roomy area beside
    /// it. `gaps` has the areas beside each gap, and `named` the areas that must stay apart.
    fn join_passages(
        gaps: &[Vec<usize>],
        roomy: &[bool],
        areas: &[FloorArea],
        named: &[usize],
    ) -> DisjointSets {
        let mut joined = DisjointSets::default();
        for sides in gaps {
            joined.join_all(sides.iter().copied().filter(|&side| !roomy[side]));
        }
        let passage_of: Vec<_> = (0..areas.len()).map(|area| joined.find(area)).collect();
        let mut length = vec![0; areas.len()];
        for (area, cells) in areas.iter().enumerate() {
            length[passage_of[area]] += cells.len();
        }
        for &area in named {
            length[passage_of[area]] = usize::MAX;
        }
        for sides in gaps {
            let [room, passage] =
                [true, false].map(|wanted| sides.iter().find(|&&side| roomy[side] == wanted));
            if let (Some(&room), Some(&passage)) = (room, passage)
                && length[passage_of[passage]] < Self::MIN_CORRIDOR
            {
                joined.join(room, passage);
                length[passage_of[passage]] = usize::MAX;
            }
        }
        joined
    }

    /// For each area, whether doorways join it to the greatest stretch of floor.
    pub(super) fn are_in_largest_region(&self) -> Vec<bool> {
        let mut regions = DisjointSets::default();
        for doorway in &self.doorways {
            regions.join_all(self.beside(doorway).map(|(area, _)| area));
        }
        let region_of: Vec<_> = (0..self.all.len()).map(|area| regions.find(area)).collect();
        let mut sizes = vec![0; self.all.len()];
        for (&region, cells) in region_of.iter().zip(&self.all) {
            sizes[region] += cells.len();
        }
        let largest = sizes.iter().copied().max().unwrap_or(0);
        region_of.into_iter().map(|region| sizes[region] == largest).collect()
    }

    /// The cells in front of a doorway, each with its area. A cell may be yielded twice.
    pub(super) fn beside(&self, doorway: &[Cell]) -> impl Iterator<Item = (usize, Cell)> {
        let sides = doorway.iter().flat_map(|&cell| self.grid.geometry().sides(cell));
        sides.filter_map(|cell| Some((self.at(cell)?, cell)))
    }

    /// Groups items by the area that their cells are in. Items in no area are dropped.
    pub(super) fn group<T: Clone>(&self, items: impl Iterator<Item = (Cell, T)>) -> Vec<Vec<T>> {
        let mut groups = vec![Vec::new(); self.all.len()];
        for (area, item) in items.filter_map(|(cell, item)| Some((self.at(cell)?, item))) {
            groups[area].push(item);
        }
        groups
    }

    #[inline]
    pub(super) fn at(&self, cell: Cell) -> Option<usize> {
        self.labels.get(cell)
    }
}
