//! One bit for each cell, so that a row can be scanned 64 cells at a time.

use super::{Cell, Size};

/// A bit for each cell. Everything outside counts as set, so a scan always ends.
///
/// Each row has a word of ones on its left and at least one set bit on its right, and there is a
/// row of ones above and below; the scans need no other test for the edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BitRows {
    size: Size,
    stride: usize,
    words: Vec<u64>,
}

impl BitRows {
    /// The words of a row: its whole words, one for the remaining cells, and one of padding at each end.
    const fn stride_for(size: Size) -> usize {
        size.width() as usize / 64 + 3
    }

    pub(crate) fn from_fn(size: Size, mut is_set: impl FnMut(Cell) -> bool) -> Self {
        let stride = Self::stride_for(size);
        let mut words = vec![u64::MAX; stride * (size.height() as usize + 2)];
        for (y, row) in (0..size.height()).zip(words.chunks_mut(stride).skip(1)) {
            for (left, word) in (0..size.width()).step_by(64).zip(&mut row[1..]) {
                let columns = left..size.width().min(left + 64);
                *word = columns.fold(u64::MAX, |word, x| {
                    word ^ u64::from(!is_set(Cell::new(x, y))) << (x - left)
                });
            }
        }
        Self { size, stride, words }
    }

    /// Packs the lowest bit of each cell's byte. Rows begin `row_length` bytes apart, and `bytes`
    /// must go on for 64 bytes after the last row.
    #[inline]
    pub(super) fn from_bytes(size: Size, bytes: &[u8], row_length: usize) -> Self {
        /// Multiplying by this gathers the lowest bits of eight bytes in the highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;
        let (stride, width) = (Self::stride_for(size), size.width() as usize);
        let mut words = vec![u64::MAX; stride * (size.height() as usize + 2)];
        for (y, row) in words.chunks_mut(stride).skip(1).take(size.height() as usize).enumerate() {
            for (left, word) in (0..width).step_by(64).zip(&mut row[1..]) {
                *word = u64::MAX.unbounded_shl((width - left) as u32);
                let eights = bytes[y * row_length + left..][..64].as_chunks::<8>().0;
                for (at, &eight) in eights.iter().enumerate() {
                    *word |= (u64::from_le_bytes(eight) & LOWEST_BITS).wrapping_mul(GATHER) >> 56
                        << (8 * at);
                }
            }
        }
        Self { size, stride, words }
    }

    pub(crate) const fn size(&self) -> Size {
        self.size
    }

    /// The bit number of a cell that is inside the grid or in the padding around it.
    #[inline]
    fn position(&self, x: i32, y: i32) -> usize {
        (y + 1) as usize * self.stride * 64 + (x + 64) as usize
    }

    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> bool {
        !self.size.contains(cell) || self.get_padded(cell.x, cell.y)
    }

    /// A quicker [`get`](Self::get) that skips the bounds test. The cell must be inside the grid or
    /// at most one cell outside it.
    #[inline]
    pub(crate) fn get_padded(&self, x: i32, y: i32) -> bool {
        let position = self.position(x, y);
        self.words[position / 64] >> (position % 64) & 1 == 1
    }

    pub(crate) fn set(&mut self, cell: Cell, value: bool) {
        let position = self.position(cell.x, cell.y);
        let word = &mut self.words[position / 64];
        *word = *word & !(1 << (position % 64)) | u64::from(value) << (position % 64);
    }

    /// The 64 cells of row `y` from `x` on, the first in the lowest bit. `x` is from -64 to the width.
    #[inline]
    pub(crate) fn window(&self, x: i32, y: i32) -> u64 {
        let position = self.position(x, y);
        let [low, high] =
            [self.words[position / 64], self.words[position / 64 + 1]].map(u128::from);
        ((high << 64 | low) >> (position % 64)) as u64
    }

    /// The first set column of row `y` at or after `x`.
    #[inline]
    pub(crate) fn next_set(&self, mut x: i32, y: i32) -> i32 {
        loop {
            let position = self.position(x, y);
            let word = self.words[position / 64] >> (position % 64);
            if word != 0 {
                return x + word.trailing_zeros() as i32;
            }
            x += 64 - (position % 64) as i32;
        }
    }

    /// The last set column of row `y` at or before `x`.
    #[inline]
    pub(crate) fn previous_set(&self, mut x: i32, y: i32) -> i32 {
        loop {
            let position = self.position(x, y);
            let word = self.words[position / 64] << (63 - position % 64);
            if word != 0 {
                return x - word.leading_zeros() as i32;
            }
            x -= 1 + (position % 64) as i32;
        }
    }

    /// The first clear column of row `y` from `x` to `last` inclusive. `last` must be inside the
    /// grid.
    #[inline]
    pub(crate) fn next_clear(&self, mut x: i32, last: i32, y: i32) -> Option<i32> {
        while x <= last {
            let word = !self.window(x, y);
            if word != 0 {
                return Some(x + word.trailing_zeros() as i32).filter(|&x| x <= last);
            }
            x += 64;
        }
        None
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }
}
