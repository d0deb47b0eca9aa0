//! Refuses a text that would run its parser out of memory, which would end the process.

use super::Problem;

/// About the most that a parser takes for a value, a list or a table, which may be written in two bytes.
const BYTES_PER_PART: usize = 700;

/// Asks for the memory that so many parts need, and `extra` bytes, and gives it back.
pub(super) fn reserve(parts: usize, extra: usize) -> Result<(), Problem> {
    /// Less is not asked for, since in WebAssembly it could never be given back.
    const LEAST: usize = 64 << 20;
    let (bytes, mut block) =
        (parts.saturating_mul(BYTES_PER_PART).saturating_add(extra), vec![0_u8]);
    let is_there = bytes < LEAST || block.try_reserve_exact(bytes).is_ok();
    // The compiler would otherwise leave out an allocation that is never used.
    std::hint::black_box(block);
    is_there.then_some(()).ok_or_else(|| {
        let megabytes = bytes.div_ceil(1_000_000);
        Problem::new(
            format!("reading this may need {megabytes} MB, which is more memory than there is"),
            "split the level",
        )
    })
}
