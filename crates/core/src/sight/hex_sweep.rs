//! Shadow casting on hexagons, in exact arithmetic.
//!
//! The plane about the origin is six wedges. In each, the cell `along` of the ring `out` has the slope
//! `along / out`, and only the cells of earlier rings can be in its way. A beam takes in its two ends, as
//! sight passes a wall that it only grazes.

use super::sweep::{Beam, Slope, Sweep};
use crate::grid::{BitRows, Cell, Cells};

/// The least and the greatest slope of a hexagon's corners, which lie at thirds of a step.
fn shadow(along: i32, out: i32) -> Beam {
    let corner = |more: i32, further: i32| Slope { dx: 3 * along + more, dy: 3 * out + further };
    let (left, right) = ([corner(-2, -1), corner(-1, 1)], [corner(2, 1), corner(1, -1)]);
    Beam {
        left: left[usize::from(left[1].is_below(left[0]))],
        right: right[usize::from(right[0].is_below(right[1]))],
    }
}

impl Sweep {
    /// Calls `lit` with each cell up to `reach` steps from `origin` that no other is in the way of. It may
    /// block, or lie just outside the grid.
    pub(crate) fn run_on_hexagons(
        &mut self,
        blocking: &BitRows,
        cells: Cells,
        (origin, reach): (Cell, i32),
        mut lit: impl FnMut(Cell),
    ) {
        lit(origin);
        for wedge in 0..6 {
            let [outwards, round] = [wedge, (wedge + 2) % 6].map(|way| Cells::HEX_WAYS[way]);
            self.beams.clear();
            self.beams.push(Beam { left: Slope { dx: 0, dy: 1 }, right: Slope { dx: 1, dy: 1 } });
            for out in 1..=reach {
                self.next.clear();
                for &beam in &self.beams {
                    let mut left = beam.left;
                    for along in
                        beam.left.column_before(out).max(0)..=beam.right.column_after(out).min(out)
                    {
                        let way = (
                            out * outwards.0 + along * round.0,
                            out * outwards.1 + along * round.1,
                        );
                        let (cell, centre) =
                            (cells.hex_offset(origin, way), Slope { dx: along, dy: out });
                        // The last cell of a wedge is the first of the next.
                        if along < out
                            && !centre.is_below(beam.left)
                            && !beam.right.is_below(centre)
                        {
                            lit(cell);
                        }
                        if blocking.get(cell) {
                            let shadow = shadow(along, out);
                            let right = if beam.right.is_below(shadow.left) {
                                beam.right
                            } else {
                                shadow.left
                            };
                            self.next.extend(left.is_below(right).then_some(Beam { left, right }));
                            left = if left.is_below(shadow.right) { shadow.right } else { left };
                        }
                    }
                    self.next.extend(left.is_below(beam.right).then_some(Beam { left, ..beam }));
                }
                if self.next.is_empty() {
                    break;
                }
                std::mem::swap(&mut self.beams, &mut self.next);
            }
        }
    }
}
