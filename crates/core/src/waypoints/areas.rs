//! Parts the floor into areas at its doorways.

use super::{Sets, doorways};
use crate::grid::{Cell, Grid, Kind, Regions, Tile};
use crate::search::DistanceField;

/// A number for each cell, kept as one more than it is; or 0 for none.
#[derive(Clone, Debug)]
pub(super) struct Labels(Vec<u32>);

impl Labels {
    pub(super) fn new(grid: &Grid) -> Self {
        Self(vec![0; grid.size().area()])
    }

    pub(super) fn get(&self, grid: &Grid, cell: Cell) -> Option<usize> {
        (self.0[grid.size().index(cell)?] as usize).checked_sub(1)
    }

    pub(super) fn set(&mut self, grid: &Grid, cell: Cell, label: usize) {
        self.0[grid.size().at(cell)] = label as u32 + 1;
    }

    /// Numbers the connected groups of `wanted` cells in reading order, and lists each one's cells.
    fn groups(grid: &Grid, wanted: impl Fn(Cell) -> bool) -> (Self, Vec<Vec<Cell>>) {
        // A diagonal step between two cells of another kind joins nothing.
        let is_hex = grid.geometry().cells().is_hex();
        let joins = |from: Cell, to: Cell| {
            let sides = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
            is_hex || sides.iter().any(|&side| !grid.is_walkable(side) || wanted(side))
        };
        let mut groups: Vec<Vec<Cell>> = Vec::new();
        let regions = Regions::flood(grid, &wanted, joins, |group, cell| {
            groups.resize_with(group + 1, Vec::new);
            groups[group].push(cell);
        });
        (Self(regions.into_labels()), groups)
    }

    /// Gives each unlabelled cell the label that walking down `field` first leads to.
    pub(super) fn spread(&mut self, grid: &Grid, field: &DistanceField) {
        let mut trail = Vec::new();
        for first in grid.size().cells() {
            let mut cell = first;
            while self.get(grid, cell).is_none()
                && let Some(next) = field.downhill(cell)
            {
                trail.push(std::mem::replace(&mut cell, next));
            }
            let label = self.0[grid.size().at(cell)];
            for cell in trail.drain(..) {
                self.0[grid.size().at(cell)] = label;
            }
        }
    }
}

/// The floor, parted at every doorway that has a room's worth of floor on both sides.
pub(super) struct Areas {
    /// The grid with its doorways walled up.
    pub(super) inside: Grid,
    pub(super) labels: Labels,
    pub(super) cells: Vec<Vec<Cell>>,
    pub(super) doorways: Vec<Vec<Cell>>,
    /// For each cell, whether it is in a room proper, and not in a passage or a gap.
    pub(super) is_roomy: Vec<bool>,
}

impl Areas {
    /// A passage with fewer cells than this is part of the room that it leads from.
    const LEAST_CORRIDOR: usize = 8;

    /// The areas of a grid with no locked doors. A passage that holds a `named` cell stays apart
    /// from the rooms beside it however short it is.
    pub(super) fn of(grid: &Grid, named: &[Cell]) -> Self {
        let size = grid.size();
        let mut is_doorway = doorways::find(grid);
        let (labels, areas) = Labels::groups(grid, |cell| !is_doorway[size.at(cell)]);
        let (_, mut doorways) = Labels::groups(grid, |cell| is_doorway[size.at(cell)]);
        let sides = |doorway: &[Cell]| -> Vec<usize> {
            let around = doorway.iter().flat_map(|&cell| grid.neighbours(cell));
            around.filter_map(|cell| labels.get(grid, cell)).collect()
        };
        let is_gap =
            |doorway: &[Cell]| doorway.iter().all(|&cell| grid.tile(cell).kind() != Kind::Door);

        // An area is roomy if a 2x2 square fits in it. The bends of a maze are not.
        let has_square = |area: usize, cell: Cell| {
            [(1, 0), (0, 1), (1, 1)]
                .iter()
                .all(|&(dx, dy)| labels.get(grid, cell.offset(dx, dy)) == Some(area))
        };
        let roomy: Vec<_> = areas
            .iter()
            .enumerate()
            .map(|(area, cells)| cells.iter().any(|&c| has_square(area, c)))
            .collect();
        let named: Vec<_> = named.iter().filter_map(|&cell| labels.get(grid, cell)).collect();
        let gaps: Vec<_> =
            doorways.iter().filter(|doorway| is_gap(doorway)).map(|gap| sides(gap)).collect();
        let mut joined = Self::join_passages(&gaps, &roomy, &areas, &named);

        doorways.retain(|doorway| {
            let sides = sides(doorway);
            let parts = sides.iter().any(|&side| joined.find(side) != joined.find(sides[0]));
            let is_kept = parts || !is_gap(doorway);
            for &cell in doorway {
                is_doorway[size.at(cell)] = is_kept;
            }
            is_kept
        });
        let tiles = grid.tiles().zip(&is_doorway);
        let tiles = tiles.map(|(tile, &is_doorway)| if is_doorway { Tile::WALL } else { tile });
        let inside = grid.with_tiles(tiles);
        let is_roomy = size
            .cells()
            .map(|cell| labels.get(grid, cell).is_some_and(|area| roomy[area]))
            .collect();
        let (labels, cells) = Labels::groups(&inside, |_| true);
        Self { inside, labels, cells, doorways, is_roomy }
    }

    /// Joins the passages that meet at a gap, and then each short one to a roomy area beside it.
    fn join_passages(
        gaps: &[Vec<usize>],
        roomy: &[bool],
        areas: &[Vec<Cell>],
        named: &[usize],
    ) -> Sets {
        let mut joined = Sets::default();
        for sides in gaps {
            let passages: Vec<_> = sides.iter().filter(|&&side| !roomy[side]).collect();
            for pair in passages.windows(2) {
                joined.join(*pair[0], *pair[1]);
            }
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
                && length[passage_of[passage]] < Self::LEAST_CORRIDOR
            {
                joined.join(room, passage);
                length[passage_of[passage]] = usize::MAX;
            }
        }
        joined
    }

    /// For each area, whether doorways join it to the greatest stretch of floor.
    pub(super) fn are_in_largest_region(&self) -> Vec<bool> {
        let mut regions = Sets::default();
        for doorway in &self.doorways {
            let sides: Vec<_> = doorway
                .iter()
                .flat_map(|&cell| self.inside.geometry().sides(cell))
                .filter_map(|cell| self.at(cell))
                .collect();
            for pair in sides.windows(2) {
                regions.join(pair[0], pair[1]);
            }
        }
        let region_of: Vec<_> = (0..self.cells.len()).map(|area| regions.find(area)).collect();
        let mut sizes = vec![0; self.cells.len()];
        for (&region, cells) in region_of.iter().zip(&self.cells) {
            sizes[region] += cells.len();
        }
        let largest = sizes.iter().copied().max().unwrap_or(0);
        region_of.into_iter().map(|region| sizes[region] == largest).collect()
    }

    pub(super) fn at(&self, cell: Cell) -> Option<usize> {
        self.labels.get(&self.inside, cell)
    }
}
