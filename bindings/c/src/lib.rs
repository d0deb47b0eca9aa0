//! The pathfinder for C. `include/bungalow.h` is generated from this crate, comments and all.

#![expect(clippy::missing_safety_doc, reason = "the header opens with the rules for pointers")]

mod boundary;
mod types;

use std::ffi::c_char;

use bungalow_bindings::{Error, Finder, PathOptions};
use bungalow_core::grid::{Cell, Size};
use bungalow_core::search::FieldOptions;

use crate::boundary::{LAST_ERROR, add, fill, guarded, items, put, read, remove, write};
pub use crate::types::*;

/// Why the last call that failed on this thread did so. The text lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn bungalow_last_error() -> *const c_char {
    LAST_ERROR.with_borrow(|text| text.as_ptr())
}

/// Makes a finder from `width * height` costs, row by row. A cost is from 0.01 to 1000, or 0 or
/// infinity for a wall. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bungalow_new(
    costs: *const f32,
    width: u32,
    height: u32,
    options: *const BungalowOptions,
    finder: *mut BungalowFinder,
) -> BungalowStatus {
    guarded(|| unsafe {
        put("finder", finder, 0)?;
        let size = Size::new(width as usize, height as usize).map_err(Error::invalid)?;
        let options = options.as_ref().unwrap_or(&BungalowOptions::USUAL).read()?;
        let made = Finder::new(size, items("costs", costs, size.area())?, options)?;
        put("finder", finder, add(made))
    })
}

/// Frees a finder.
#[unsafe(no_mangle)]
pub extern "C" fn bungalow_free(finder: BungalowFinder) -> BungalowStatus {
    guarded(|| remove(finder))
}

/// Changes a cell's cost. The next query is right.
#[unsafe(no_mangle)]
pub extern "C" fn bungalow_set_cost(
    finder: BungalowFinder,
    cell: BungalowCell,
    cost: f32,
) -> BungalowStatus {
    guarded(|| write(finder, |finder| Ok(finder.set(cell.into(), cost.into())?)))
}

/// Takes a cost for every cell anew, and edits only those that differ.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bungalow_update(
    finder: BungalowFinder,
    costs: *const f32,
    count: usize,
) -> BungalowStatus {
    let costs = || unsafe { items("costs", costs, count) };
    guarded(|| write(finder, |finder| Ok(finder.update(costs()?).map(drop)?)))
}

/// Prepares the faster engines now, as a loading screen would, and not bit by bit with each query.
#[unsafe(no_mangle)]
pub extern "C" fn bungalow_prepare(finder: BungalowFinder) -> BungalowStatus {
    guarded(|| {
        write(finder, |finder| {
            finder.prepare();
            Ok(())
        })
    })
}

/// Finds a cheapest path to the nearest of the goals, and writes its cells, both ends included.
/// `flags` is 0, or a sum of `BUNGALOW_PARTIAL`, `BUNGALOW_SMOOTH` and `BUNGALOW_LEAVING_BLOCKED`.
/// That there is no path is no error: its `length` is 0 then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bungalow_find(
    finder: BungalowFinder,
    start: BungalowCell,
    goals: *const BungalowCell,
    goal_count: usize,
    flags: u32,
    cells: *mut BungalowCell,
    capacity: usize,
    path: *mut BungalowPath,
) -> BungalowStatus {
    guarded(|| unsafe {
        if flags & !(BUNGALOW_PARTIAL | BUNGALOW_SMOOTH | BUNGALOW_LEAVING_BLOCKED) != 0 {
            return Err(Error::Invalid(format!("{flags} is no sum of flags")).into());
        }
        let [partial, smooth, leaving_blocked] =
            [BUNGALOW_PARTIAL, BUNGALOW_SMOOTH, BUNGALOW_LEAVING_BLOCKED].map(|it| flags & it != 0);
        let options = PathOptions { partial, smooth, leaving_blocked };
        let goals: Vec<_> =
            items("goals", goals, goal_count)?.iter().map(|&it| it.into()).collect();
        let way = read(finder, |finder| Ok(finder.find(start.into(), &goals, options)?))?;
        let (length, cost, outcome) = (way.cells.len(), way.cost, way.outcome.into());
        put("path", path, BungalowPath { length, cost, outcome })?;
        fill("cells", cells, capacity, way.cells.into_iter().map(Cell::into))
    })
}

/// Writes each cell that can be reached for at most `limit`, cheapest first, and their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bungalow_reach(
    finder: BungalowFinder,
    start: BungalowCell,
    limit: f64,
    cells: *mut BungalowValue,
    capacity: usize,
    count: *mut usize,
) -> BungalowStatus {
    guarded(|| unsafe {
        let reach = read(finder, |finder| Ok(finder.reach(start.into(), limit)?))?;
        put("count", count, reach.len())?;
        let values = reach.iter().map(|&(cell, value)| BungalowValue { cell: cell.into(), value });
        fill("cells", cells, capacity, values)
    })
}

/// Writes, for every cell, the next cell on the way to the nearest source and the cost of that way,
/// with the source's own value added. Where there is no step, the next cell is the cell itself, and
/// where no source is reached for `limit`, which may be infinite, the cost is infinite.
/// With `flee` above 0 the steps lead away from the sources instead; 1.2 is usual.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bungalow_field(
    finder: BungalowFinder,
    sources: *const BungalowValue,
    source_count: usize,
    limit: f64,
    flee: f64,
    field: *mut BungalowValue,
    capacity: usize,
) -> BungalowStatus {
    guarded(|| unsafe {
        let sources = items("sources", sources, source_count)?.iter();
        let sources = sources.map(|it| (it.cell.into(), it.value)).collect();
        let options = FieldOptions { sources, limit: Some(limit), away: false };
        let made = read(finder, |it| Ok(it.field(&options, (flee != 0.0).then_some(flee))?))?;
        let values = made.steps.into_iter().zip(made.distances);
        let values = values.map(|(cell, value)| BungalowValue { cell: cell.into(), value });
        fill("field", field, capacity, values)
    })
}

/// Writes, for every cell, 1 if it is seen from `origin` within `radius`, which may be infinite, and else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bungalow_field_of_view(
    finder: BungalowFinder,
    origin: BungalowCell,
    radius: f64,
    seen: *mut u8,
    capacity: usize,
) -> BungalowStatus {
    guarded(|| {
        let view = read(finder, |finder| Ok(finder.field_of_view(origin.into(), radius)?))?;
        unsafe { fill("seen", seen, capacity, view.into_iter().map(u8::from)) }
    })
}
