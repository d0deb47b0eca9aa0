//! A game's own array of costs as a grid, at about the speed of copying it.

use multiversion::multiversion;

use super::{Cell, CostError, Geometry, Grid, Size, Surface, Tile};

/// A number that a game keeps for each cell: a cost from 0.01 to 1,000, or 0 or infinity for a wall.
/// `true` is a cost of 1.
pub trait CellCost: Copy {
    /// The number, as nearly as an `f64` has it.
    fn to_f64(self) -> f64;

    /// The cost in ten-thousandths: 0 for a wall, and a negative number if the value is not a valid
    /// cost.
    #[doc(hidden)]
    #[inline]
    fn to_raw(self) -> i32 {
        /// Adding 2^52 to a float leaves the nearest whole number in its low bits. Unlike a cast,
        /// the addition compiles to vector code.
        const ROUNDER: f64 = (1u64 << 52) as f64;
        let cost = self.to_f64();
        let raw = (cost * f64::from(Tile::COST_SCALE) + ROUNDER).to_bits() as i32;
        let is_cost = (Tile::MIN_COST..=Tile::MAX_COST).contains(&cost);
        if is_cost { raw } else { -i32::from(cost != 0.0 && cost != f64::INFINITY) }
    }
}

macro_rules! cell_costs {
    (whole: $($whole:ty),*; real: $($real:ty),*) => {
        $(impl CellCost for $whole {
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn to_raw(self) -> i32 {
                if (0..=1000).contains(&(self as i128)) { self as i32 * Tile::COST_SCALE as i32 } else { -1 }
            }
        })*
        $(impl CellCost for $real {
            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }
        })*
    };
}

#[expect(clippy::cast_lossless, reason = "one cast serves every width")]
const _: () = {
    cell_costs!(whole: u8, u16, u32, u64, usize, i8, i16, i32, i64; real: f32, f64);
};

impl CellCost for bool {
    fn to_f64(self) -> f64 {
        self.into()
    }

    #[inline]
    fn to_raw(self) -> i32 {
        u8::from(self).to_raw()
    }
}

/// An array does not give a cost for each cell of a grid.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum CostArrayError {
    /// It has too many numbers, or too few.
    #[error("a grid of {size} cells takes {} costs, and not {length}", size.area())]
    Length {
        /// The grid's size.
        size: Size,
        /// How many numbers there are.
        length: usize,
    },
    /// A number is neither a valid cost nor a wall.
    #[error("at {cell}, {error}; 0 or infinity is a wall")]
    Cost {
        /// The first cell that has such a number.
        cell: Cell,
        /// What is wrong with it.
        error: CostError,
    },
}

/// How many cells are converted at a time, so that they stay in the fastest cache.
const CHUNK: usize = 256;

/// Converts an array of costs a chunk at a time. `take` is given the index of each chunk's first
/// cell, and the chunk's surfaces.
fn convert<T: CellCost>(
    size: Size,
    costs: &[T],
    mut take: impl FnMut(usize, &[Surface]),
) -> Result<(), CostArrayError> {
    if costs.len() != size.area() {
        return Err(CostArrayError::Length { size, length: costs.len() });
    }
    let mut surfaces = [Tile::WALL.surface; CHUNK];
    for (first, chunk) in (0..).step_by(CHUNK).zip(costs.chunks(CHUNK)) {
        if !fill(&mut surfaces, chunk) {
            for (index, &cost) in (first..).zip(chunk) {
                Tile::of_cost(cost)
                    .map_err(|error| CostArrayError::Cost { cell: size.cell(index), error })?;
            }
        }
        take(first, &surfaces[..chunk.len()]);
    }
    Ok(())
}

/// Writes the surface for each cost, and returns whether all the costs were valid.
#[multiversion(targets("x86_64+avx2"))]
fn fill<T: CellCost>(surfaces: &mut [Surface], costs: &[T]) -> bool {
    let mut signs = 0;
    for (surface, cost) in surfaces.iter_mut().zip(costs) {
        let raw = cost.to_raw();
        (*surface, signs) = (Surface::of_raw_cost(raw as u32), signs | raw);
    }
    signs >= 0
}

impl Tile {
    /// Floor of a cost, or a wall for 0 or infinity.
    ///
    /// # Errors
    /// For any other number that is not from 0.01 to 1,000.
    pub fn of_cost(cost: impl CellCost) -> Result<Self, CostError> {
        let raw = u32::try_from(cost.to_raw()).map_err(|_| CostError(cost.to_f64()))?;
        Ok(Surface::of_raw_cost(raw).tile())
    }
}

impl Grid {
    /// A grid of floor and walls from a [number for each cell](CellCost), row by row.
    ///
    /// ```
    /// use bungalow::grid::{Cell, Geometry, Grid, Size};
    ///
    /// let grid = Grid::from_costs(Size::new(3, 2)?, &[1, 0, 1, 1, 5, 1], Geometry::default())?;
    /// assert!(!grid.is_walkable(Cell::new(1, 0)) && grid.tile(Cell::new(1, 1)).cost() == 5.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is not one cost for each cell.
    pub fn from_costs<T: CellCost>(
        size: Size,
        costs: &[T],
        geometry: Geometry,
    ) -> Result<Self, CostArrayError> {
        let mut surfaces = Vec::with_capacity(costs.len());
        convert(size, costs, |_, chunk| surfaces.extend_from_slice(chunk))?;
        Ok(Self::from_surfaces(size, surfaces, geometry))
    }

    /// The cells whose cost differs from the one in `costs`, each with the tile that `costs` gives
    /// it.
    pub(crate) fn differences<T: CellCost>(
        &self,
        costs: &[T],
    ) -> Result<Vec<(Cell, Tile)>, CostArrayError> {
        let (size, mut changes) = (self.size(), Vec::new());
        convert(size, costs, |first, new| {
            let old = &self.surfaces()[first..][..new.len()];
            if old.iter().zip(new).fold(0, |bits, (old, new)| bits | old.0 ^ new.0) != 0 {
                let tiles = (first..)
                    .zip(old)
                    .zip(new)
                    .map(|((at, old), new)| (at, old.tile(), new.tile()));
                let others = tiles.filter(|(_, old, new)| old.cost_to_walk() != new.cost_to_walk());
                changes.extend(others.map(|(index, _, new)| (size.cell(index), new)));
            }
        })?;
        Ok(changes)
    }
}
