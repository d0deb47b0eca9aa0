//! The courses that a leg can take, and which can follow which on a cheapest path.
//!
//! A leg's steps can be taken in any order, so any step of one leg can meet any step of the next.
//! If two such steps turn by more than 45 degrees, one or two other steps would be shorter, unless
//! both are straight and go round a corner. That rules out most edges without a look at them.

use crate::grid::Cell;

/// The rough direction of a leg, in sixteenths of a turn clockwise from east. A leg with an even
/// course has steps in one direction only, and a leg with an odd course mixes the two directions
/// beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Course(pub(super) u8);

/// A set of courses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Courses(u16);

impl Course {
    pub(super) fn of(from: Cell, to: Cell) -> Self {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let from_level =
            if dx == 0 { 4 } else { dy.signum().abs() * (2 + (dy.abs() - dx.abs()).signum()) };
        let clockwise = if dx < 0 { 8 - from_level } else { from_level };
        Self((if dy < 0 { 16 - clockwise } else { clockwise }) as u8)
    }

    /// The courses that can come next.
    #[inline]
    pub(super) const fn onward(self) -> Courses {
        ONWARD[self.0 as usize % 16]
    }
}

const ONWARD: [Courses; 16] = {
    let mut table = [Courses(0); 16];
    let mut case = 0;
    while case < 16 * 16 {
        let (before, after) = (case / 16, case % 16);
        let ([a, b], [c, d]) = (steps(before), steps(after));
        let fits = can_follow(a, c) && can_follow(a, d) && can_follow(b, c) && can_follow(b, d);
        table[before].0 |= (fits as u16) << after;
        case += 1;
    }
    table
};

/// A course's directions of step, in eighths of a turn. The even ones are straight.
const fn steps(course: usize) -> [usize; 2] {
    [course / 2, course.div_ceil(2) % 8]
}

const fn can_follow(before: usize, after: usize) -> bool {
    match (after + 8 - before) % 8 {
        0 | 1 | 7 => true,
        2 | 6 => before.is_multiple_of(2),
        _ => false,
    }
}

impl Courses {
    pub(super) const NONE: Self = Self(0);

    #[inline]
    pub(super) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(super) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub(super) const fn contains(self, course: Course) -> bool {
        self.0 >> (course.0 % 16) & 1 != 0
    }
}
