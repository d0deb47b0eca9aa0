//! What is wrong with a call, sorted as other languages sort their errors.

use std::{fmt, io};

use bungalow_core::grid::{Cell, CostArrayError, Size};

/// The result of a call.
pub type Result<T> = std::result::Result<T, Error>;

/// A call was refused, and has changed nothing. Cells are kept apart from the words, since Python
/// names them in another order.
#[derive(Debug)]
pub enum Error {
    /// A cell is outside a grid of this size.
    Outside(Cell, Size),
    /// Something is wrong at a cell.
    At(Cell, String),
    /// A file can't be read.
    Io(io::Error),
    /// Anything else.
    Invalid(String),
}

impl Error {
    /// An error that is only its words.
    pub fn invalid(cause: impl fmt::Display) -> Self {
        Self::Invalid(cause.to_string())
    }
}

impl From<CostArrayError> for Error {
    fn from(error: CostArrayError) -> Self {
        match error {
            CostArrayError::Cost { cell, error } => {
                Self::At(cell, format!("{error}; 0 or infinity is a wall"))
            }
            CostArrayError::Length { .. } => Self::invalid(error),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outside(cell, size) => write!(f, "{cell} is outside the grid of {size} cells"),
            Self::At(cell, cause) => write!(f, "at {cell}, {cause}"),
            Self::Io(error) => error.fmt(f),
            Self::Invalid(cause) => f.write_str(cause),
        }
    }
}

/// The cell, if it is inside.
pub(crate) fn inside(size: Size, cell: Cell) -> Result<Cell> {
    if size.contains(cell) { Ok(cell) } else { Err(Error::Outside(cell, size)) }
}

/// The number, if it is from 0 to `most`.
pub(crate) fn amount(what: &str, number: f64, most: f64) -> Result<f64> {
    if (0.0..=most).contains(&number) {
        Ok(number)
    } else if most.is_finite() {
        Err(Error::Invalid(format!("{what} must be from 0 to {most}, and not {number}")))
    } else {
        Err(Error::Invalid(format!("{what} must be 0 or more, and not {number}")))
    }
}

/// Checks how an agent moves, which the core would bring into range without a word.
pub(crate) fn check_mover(size: usize, turn_cost: f64) -> Result<()> {
    amount("the turn cost", turn_cost, 1000.0)?;
    let fits = (1..=Size::MAX).contains(&size);
    fits.then_some(())
        .ok_or_else(|| Error::Invalid(format!("size must be from 1 to {}", Size::MAX)))
}
