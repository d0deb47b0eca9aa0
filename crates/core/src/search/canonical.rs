//! Which steps a search need not try.
//!
//! Even ground has many equally cheap paths that differ only in the order of their steps. It is
//! enough to follow those that go diagonally first, and turn elsewhere only to get round a corner
//! (Sturtevant and Rabin, 2016). The same cells are expanded, but each is offered about once.

use crate::grid::{Direction, Grid, Moves};

/// A table of the directions that are worth trying from a cell. It is indexed by the direction that
/// the cell was entered in, and then by the legal moves of the cell before it.
#[derive(Debug)]
pub(super) struct Successors([[u8; 256]; 8]);

impl Successors {
    /// Every direction, as in a textbook.
    pub(super) const ANY: &Self = &Self([[u8::MAX; 256]; 8]);

    const CANONICAL: &Self = &{
        let mut table = [[0; 256]; 8];
        let mut case = 0;
        while case < 8 * 256 {
            table[case % 8][case / 8] = canonical(case % 8, (case / 8) as u8);
            case += 1;
        }
        Self(table)
    };

    /// The table with the fewest steps that still reaches every cell of the grid by a cheapest
    /// path.
    pub(super) fn fewest(grid: &Grid) -> &'static Self {
        if grid.is_even() && grid.geometry().has_dearer_detours() {
            Self::CANONICAL
        } else {
            Self::ANY
        }
    }

    /// Whether it leaves out any step.
    pub(super) const fn prunes(&self) -> bool {
        self.0[0][0] != u8::MAX
    }

    #[inline]
    pub(super) const fn after(&self, step: Direction, before: Moves) -> Moves {
        Moves(self.0[step.index()][before.0 as usize])
    }
}

/// The directions worth trying after a step in direction `entered` from a cell whose legal moves
/// are `before`. Directions 0 to 3 are straight, and `4 + d` is the diagonal between `d` and the
/// next.
const fn canonical(entered: usize, before: u8) -> u8 {
    let (right, left) = ((entered + 1) % 4, (entered + 3) % 4);
    if entered >= 4 {
        return 1 << entered | 1 << (entered - 4) | 1 << right;
    }
    // A side that the cell before could not step to diagonally has just opened, past a corner.
    let (opens_right, opens_left) = (!before >> (4 + entered) & 1, !before >> (4 + left) & 1);
    1 << entered
        | (opens_right * (1 << right | 16 << entered))
        | (opens_left * (1 << left | 16 << left))
}
