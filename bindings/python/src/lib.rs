//! `bungalow._native`: the pathfinder itself, and what the package's other classes are built on.

mod convert;
mod finder;
mod levels;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::finder::Pathfinder;
    #[pymodule_export]
    use crate::levels::{Crowd, Level, Sim};
}
