//! Shadow casting on hexagons, in exact arithmetic.
//!
//! The plane about the origin is divided into six wedges. In each, cell number `along` of ring
//! number `out` has the slope `along / out`, and only the cells of earlier rings can be in its way.
//! A beam includes its two bounding slopes, since sight passes a wall that it only grazes.

use super::shadows::{Beam, ShadowCaster, Slope};
use crate::grid::{BitRows, Cell, Cells};

/// The least and the greatest slope of a hexagon's corners, which lie at thirds of a step.
fn shadow(along: i32, out: i32) -> Beam {
    let corner = |more: i32, further: i32| Slope { dx: 3 * along + more, dy: 3 * out + further };
    Beam { left: corner(-2, -1).min(corner(-1, 1)), right: corner(2, 1).max(corner(1, -1)) }
}

impl ShadowCaster {
    /// Calls `lit` with each cell up to `reach` steps from `origin` that no blocking cell hides.
    /// The cell may itself be blocking, or lie just outside the grid.
    pub(crate) fn on_hexagons(
        &mut self,
        blocking: &BitRows,
        cells: Cells,
        origin: Cell,
        reach: i32,
        mut lit: impl FnMut(Cell),
    ) {
        lit(origin);
        for wedge in 0..6 {
            let [outwards, round] = [wedge, (wedge + 2) % 6].map(|way| Cells::HEX_STEPS[way]);
            self.beams.clear();
            self.beams.push(Beam { left: Slope { dx: 0, dy: 1 }, right: Slope { dx: 1, dy: 1 } });
            for out in 1..=reach {
                self.next.clear();
                let cell = |along: i32| {
                    let way =
                        (out * outwards.0 + along * round.0, out * outwards.1 + along * round.1);
                    cells.hex_offset(origin, way)
                };
                for &Beam { left: leftmost, right: rightmost } in &self.beams {
                    let (first, last) = (leftmost.column_before(out), rightmost.column_after(out));
                    let mut left = leftmost;
                    for along in first.max(0)..=last.min(out) {
                        let (cell, centre) = (cell(along), Slope { dx: along, dy: out });
                        // The last cell of a wedge is the first of the next.
                        if along < out && !centre.is_below(leftmost) && !rightmost.is_below(centre)
                        {
                            lit(cell);
                        }
                        if blocking.get(cell) {
                            let shadow = shadow(along, out);
                            let right = shadow.left.min(rightmost);
                            self.next.extend(left.is_below(right).then_some(Beam { left, right }));
                            left = left.max(shadow.right);
                        }
                    }
                    let right = rightmost;
                    self.next.extend(left.is_below(right).then_some(Beam { left, right }));
                }
                if self.next.is_empty() {
                    break;
                }
                std::mem::swap(&mut self.beams, &mut self.next);
            }
        }
    }
}
