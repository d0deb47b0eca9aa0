//! The handles under `bungalow.Level`, `Sim` and `Crowd`. Whatever may take long lets go of the GIL.

use std::path::PathBuf;

use bungalow_bindings as common;
use bungalow_formats::Disk;
use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;

use crate::convert::{Any, cell, cell_array, each, raised};
use crate::finder::Pathfinder;

#[pyclass(frozen)]
pub(crate) struct Level(common::Level);

#[pymethods]
impl Level {
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, reading: &str) -> PyResult<Self> {
        py.detach(|| common::Level::open(&path, Disk, reading)).map(Self).map_err(raised)
    }

    #[staticmethod]
    fn parse(py: Python<'_>, text: &str, reading: &str) -> PyResult<Self> {
        py.detach(|| common::Level::parse(text, reading)).map(Self).map_err(raised)
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes.clone()
    }

    fn ask(&self, py: Python<'_>, question: &str) -> PyResult<String> {
        py.detach(|| self.0.ask(question)).map_err(raised)
    }

    fn sim(&self, py: Python<'_>, seed: u64) -> Sim {
        Sim(py.detach(|| self.0.sim(seed)))
    }
}

#[pyclass]
pub(crate) struct Sim(common::Sim);

#[pymethods]
impl Sim {
    fn run(&mut self, py: Python<'_>, ticks: u64) -> PyResult<String> {
        py.detach(|| self.0.run(ticks)).map_err(raised)
    }

    fn order(&mut self, py: Python<'_>, order: &str) -> PyResult<()> {
        py.detach(|| self.0.order(order)).map_err(raised)
    }

    fn save(&self) -> PyResult<String> {
        self.0.save().map_err(raised)
    }

    fn restore(&mut self, py: Python<'_>, saved: &str) -> PyResult<()> {
        py.detach(|| self.0.restore(saved)).map_err(raised)
    }
}

#[pyclass]
pub(crate) struct Crowd(common::Crowd);

#[pymethods]
impl Crowd {
    #[new]
    fn new(finder: &Pathfinder, starts: &Any<'_>, seed: u64) -> PyResult<Self> {
        let cells = each(starts, cell)?;
        finder.read(starts.py(), true, |finder| common::Crowd::new(finder, &cells, seed)).map(Self)
    }

    fn send(&mut self, agents: Vec<usize>, goal: &Any<'_>) -> PyResult<()> {
        let cell = cell(goal)?;
        goal.py().detach(|| self.0.send(&agents, cell)).map_err(raised)
    }

    fn step(&mut self, py: Python<'_>) -> bool {
        py.detach(|| self.0.step())
    }

    fn positions<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<i32>> {
        cell_array(py, &self.0.positions())
    }

    fn arrived<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_vec(py, self.0.arrived())
    }
}
