//! Cells, arrays and errors, between Python's forms and ours. A cell there is `(row, column)`.

use bungalow_bindings::{Error, PortalSpec};
use bungalow_core::grid::{Cell, Size};
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2, PyUntypedArray};
use pyo3::exceptions::{PyIndexError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyTuple};

pub(crate) type Any<'py> = Bound<'py, PyAny>;

pub(crate) fn raised(error: Error) -> PyErr {
    match error {
        Error::Outside(Cell { x, y }, size) => {
            let shape = shape(size);
            PyIndexError::new_err(format!("({y}, {x}) is outside the grid of shape {shape:?}"))
        }
        Error::At(Cell { x, y }, cause) => PyValueError::new_err(format!("at ({y}, {x}), {cause}")),
        Error::Io(error) => error.into(),
        Error::Invalid(cause) => PyValueError::new_err(cause),
    }
}

pub(crate) const fn shape(size: Size) -> (usize, usize) {
    (size.height() as usize, size.width() as usize)
}

pub(crate) const fn index(cell: Cell) -> (i32, i32) {
    (cell.y, cell.x)
}

pub(crate) fn cell(given: &Any<'_>) -> PyResult<Cell> {
    // A tuple is the quickest to read.
    let pair =
        given.extract::<(i32, i32)>().or_else(|_| given.extract::<[i32; 2]>().map(Into::into));
    pair.map(|(y, x)| Cell::new(x, y)).map_err(|error| {
        if error.is_instance_of::<PyOverflowError>(given.py()) {
            PyIndexError::new_err(format!("{given:?} is outside the grid"))
        } else {
            PyTypeError::new_err(format!("a cell is two whole numbers, and not {given:?}"))
        }
    })
}

pub(crate) fn each<'py, T>(
    items: &Any<'py>,
    convert: impl Fn(&Any<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    items.try_iter()?.map(|item| convert(&item?)).collect()
}

/// One cell, or any number of them.
pub(crate) fn cells(given: &Any<'_>) -> PyResult<Vec<Cell>> {
    let is_one = given
        .get_item(0)
        .is_ok_and(|first| first.is_instance_of::<PyInt>() || first.len().is_err());
    if is_one { Ok(vec![cell(given)?]) } else { each(given, cell) }
}

pub(crate) fn portal(given: &Any<'_>) -> PyResult<PortalSpec> {
    let parts = PyTuple::new(given.py(), each(given, |part| Ok(part.clone()))?)?;
    let whole = record(given.py(), "Portal")?.call1(parts)?;
    let (from, to, cost, is_one_way): (Any<'_>, Any<'_>, _, _) = whole.extract()?;
    Ok((cell(&from)?, cell(&to)?, cost, is_one_way))
}

/// One of the package's plain classes.
pub(crate) fn record<'py>(py: Python<'py>, name: &str) -> PyResult<Any<'py>> {
    py.import("bungalow._results")?.getattr(name)
}

pub(crate) fn cell_array<'py>(py: Python<'py>, cells: &[Cell]) -> Bound<'py, PyArray2<i32>> {
    let array = PyArray2::zeros(py, [cells.len(), 2], false);
    // SAFETY: the array is new, so nothing else refers to it. A checked borrow would take a tenth
    // of a short query's time.
    let numbers = unsafe { array.as_slice_mut() }.expect("a new array is contiguous");
    for (pair, &cell) in numbers.as_chunks_mut().0.iter_mut().zip(cells) {
        *pair = index(cell).into();
    }
    array
}

/// A value for each cell, row by row, as an array of the grid's shape.
pub(crate) fn grid_array<T: Element>(
    py: Python<'_>,
    size: Size,
    values: Vec<T>,
) -> PyResult<Bound<'_, PyArray2<T>>> {
    PyArray1::from_vec(py, values).reshape(shape(size))
}

/// Anything that holds a number for each cell, as an array in C order, with the size of its grid.
pub(crate) fn cost_array<'py>(given: &Any<'py>) -> PyResult<(Bound<'py, PyUntypedArray>, Size)> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    static FILLED: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = given.py();
    let mut array: Bound<'_, PyUntypedArray> = match given.cast_exact() {
        Ok(array) => array.clone(),
        // A masked array's hidden cells are walls.
        Err(_) => FILLED.import(py, "numpy.ma", "filled")?.call1((given, 0))?.cast_into()?,
    };
    if !b"biuf".contains(&array.dtype().kind()) {
        return Err(PyTypeError::new_err(format!("costs are numbers, and not {}", array.dtype())));
    }
    let &[height, width] = array.shape() else {
        let shape = array.getattr("shape")?;
        return Err(PyValueError::new_err(format!(
            "costs need two dimensions, and not the shape {shape}"
        )));
    };
    let refuse = |_| {
        let most = Size::MAX;
        PyValueError::new_err(format!(
            "the shape ({height}, {width}) is not from 1 to {most} each way"
        ))
    };
    let size = Size::new(width, height).map_err(refuse)?;
    if !array.is_c_contiguous() {
        array = AS_ARRAY.import(py, "numpy", "ascontiguousarray")?.call1((array,))?.cast_into()?;
    }
    Ok((array, size))
}

/// Evaluates `$body` with a [`cost_array`]'s numbers as a slice of their own type. The rare arrays that
/// can't be read in place, such as those of half floats, are converted.
macro_rules! with_costs {
    ($array:ident, $costs:ident => $body:expr) => {
        with_costs!($array, $costs => $body; bool, i8, u8, i16, u16, i32, u32, i64, u64, f32, f64)
    };
    ($array:ident, $costs:ident => $body:expr; $($number:ty),*) => {{
        let dtype = $array.dtype();
        let is_plain = $array.is_aligned();
        $(if is_plain && dtype.is(numpy::dtype::<$number>($array.py())) {
            let array = $array.cast::<numpy::PyArray2<$number>>()?.try_readonly()?;
            let $costs = array.as_slice()?;
            $body
        } else)* {
            let array: numpy::PyReadonlyArray2<'_, f64> = $array.call_method1("astype", ("f8",))?.extract()?;
            let $costs = array.as_slice()?;
            $body
        }
    }};
}
pub(crate) use with_costs;
