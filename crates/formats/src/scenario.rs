//! Moving AI scenario files: trips with their known lengths.

use bungalow_core::grid::{Cell, Size};
use bungalow_core::level::quoted;

use super::decode::Decoded;
use super::error::{Problems, span_of};
use super::{Problem, ReadError};

/// A row of a scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// Its line in the file, from 1.
    pub line: usize,
    /// The start.
    pub from: Cell,
    /// The goal.
    pub to: Cell,
    /// The published length under `strict` diagonals. `None` if the goal can't be reached.
    pub length: Option<f64>,
}

impl Query {
    /// Whether a cost, or the lack of one, agrees with the published length. Some files keep only
    /// two decimals.
    pub fn agrees(&self, cost: Option<f64>) -> bool {
        /// Half of the second decimal, with a little room for rounding errors.
        const TOLERANCE: f64 = 0.0051;
        match (self.length, cost) {
            (Some(length), Some(cost)) => (length - cost).abs() <= TOLERANCE,
            (length, cost) => length.is_none() && cost.is_none(),
        }
    }
}

/// Reads a scenario for a map of a size. `file` is its name in errors.
///
/// # Errors
/// If a row is not nine fields, is for a map of another size, or has a cell outside the map.
pub fn read_scenario(bytes: &[u8], file: &str, size: Size) -> Result<Vec<Query>, ReadError> {
    /// A file with more bad rows than this is most likely no scenario at all.
    const MAX_PROBLEMS: usize = 3;
    let decoded = Decoded::new(bytes).map_err(|problem| ReadError::new(file, problem.into()))?;
    let text = decoded.text();
    let (mut queries, mut problems) = (Vec::new(), Vec::new());
    let is_row = |line: &str| !line.trim().is_empty() && !line.trim_start().starts_with("version");
    for (line, number) in text.split('\n').zip(1..).filter(|(line, _)| is_row(line)) {
        match row(line, number, size) {
            Ok(query) => queries.push(query),
            Err(problem) => problems.push(problem.at(&text, span_of(&text, line))),
        }
        if problems.len() == MAX_PROBLEMS {
            break;
        }
    }
    if problems.is_empty() && queries.is_empty() {
        problems.push(Problem::new("the scenario has no rows", SHAPE));
    }
    if problems.is_empty() { Ok(queries) } else { Err(ReadError::new(file, Problems(problems))) }
}

const SHAPE: &str =
    "a row is: bucket, map, width, height, start x, start y, goal x, goal y, length";

fn row(text: &str, line: usize, size: Size) -> Result<Query, Problem> {
    // From the right, since the map's path may have spaces in it.
    let fields: Vec<_> = text.split_whitespace().rev().take(9).collect();
    let [length, to_y, to_x, from_y, from_x, height, width, _, _] = fields[..] else {
        return Err(Problem::new(format!("this row has {} fields, not 9", fields.len()), SHAPE));
    };
    let whole = |field: &str| {
        field
            .parse::<i32>()
            .map_err(|_| Problem::new(format!("{} is not a whole number", quoted(field)), SHAPE))
    };
    let from = Cell::new(whole(from_x)?, whole(from_y)?);
    let to = Cell::new(whole(to_x)?, whole(to_y)?);
    let (width, height) = (whole(width)?, whole(height)?);
    // Some published files give the two the other way round.
    if ![(width, height), (height, width)].contains(&(size.width(), size.height())) {
        let message = format!("this row is for a map of {width}x{height}, but the map is {size}");
        return Err(Problem::new(message, "give the scenario's own map"));
    }
    if let Some(cell) = [from, to].into_iter().find(|&cell| !size.contains(cell)) {
        return Err(Problem::new(format!("{cell} is outside the map, which is {size}"), SHAPE));
    }
    let number = length.parse::<f64>().ok().filter(|length| length.is_finite() && *length >= 0.0);
    let length =
        number.ok_or_else(|| Problem::new(format!("{} is not a length", quoted(length)), SHAPE))?;
    Ok(Query { line, from, to, length: (length > 0.0 || from == to).then_some(length) })
}
