//! The options for reading a map.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bungalow_core::grid::{Cells, Diagonals, Pay, Point};
use bungalow_core::level::Meaning;

use crate::board::BoardRules;
use crate::error::Problems;
use crate::files::{Files, SideFiles};
use crate::{Problem, ReadError};

/// Options for reading a map: where its files are, and settings that override or complete the
/// file's.
#[derive(Clone, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) path: Option<PathBuf>,
    pub(super) files: Option<Arc<dyn Files>>,
    pub(super) legend: BTreeMap<String, Meaning>,
    pub(super) rules: BoardRules,
    pub(super) walls: Vec<String>,
    pub(super) level: Option<String>,
    pub(super) cell_size: Option<f64>,
    pub(super) progress: Option<Arc<Progress>>,
}

/// A callback that gets the number of a game's maps read so far, and their total.
type Progress = dyn Fn(usize, usize) + Send + Sync;

impl ReadOptions {
    /// The file's path, which names it in errors and is where tilesets and the like are looked for.
    /// If the bytes to read are empty, it may be a game's folder.
    pub fn path(self, path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    /// Where the files that the map refers to come from. Without this option, no such file is
    /// found.
    pub fn files(self, files: impl Files + 'static) -> Self {
        Self { files: Some(Arc::new(files)), ..self }
    }

    /// Gives a meaning to a glyph, a matrix's field of several characters, or the name or number of
    /// an LDtk value, as `--legend` does.
    pub fn legend(mut self, text: impl Into<String>, meaning: impl Into<Meaning>) -> Self {
        self.legend.insert(text.into(), meaning.into());
        self
    }

    /// Sets the rule for diagonal steps, whatever the file says.
    pub fn diagonals(self, diagonals: Diagonals) -> Self {
        Self { rules: BoardRules { diagonals: Some(diagonals), ..self.rules }, ..self }
    }

    /// Sets the shape of the cells, whatever the file says.
    pub fn cells(self, cells: Cells) -> Self {
        Self { rules: BoardRules { cells: Some(cells), ..self.rules }, ..self }
    }

    /// Sets what a diagonal step counts for, from 1 to 2, whatever the file says.
    pub fn diagonal_cost(self, cost: f64) -> Self {
        Self { rules: BoardRules { diagonal_cost: Some(cost), ..self.rules }, ..self }
    }

    /// Sets which cells a step is charged for, whatever the file says.
    pub fn pay(self, pay: Pay) -> Self {
        Self { rules: BoardRules { pay: Some(pay), ..self.rules }, ..self }
    }

    /// For a level editor's file: the name of a layer, group, class, property or value that marks
    /// walls. Each call adds a name.
    pub fn walls(mut self, name: impl Into<String>) -> Self {
        self.walls.push(name.into());
        self
    }

    /// Which of a file's grids or a game's maps to read alone: its number from 0, or a map's name.
    pub fn level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// For Godot and GameMaker: how many pixels wide and high a cell is, in place of the size that
    /// is worked out.
    pub fn cell_size(self, pixels: f64) -> Self {
        Self { cell_size: Some(pixels), ..self }
    }

    /// While a game is read, `tell` is called with how many of its maps are done, and how many it has.
    pub fn progress(self, tell: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(tell)), ..self }
    }

    pub(super) fn given_cell_size(&self) -> Result<Option<Point>, Problem> {
        if self.cell_size.is_some_and(|pixels| !(pixels.is_normal() && pixels > 0.0)) {
            return Err(Problem::new("the cell size must be more than 0", ""));
        }
        Ok(self.cell_size.map(|pixels| Point::new(pixels, pixels)))
    }

    pub(super) fn error(&self, problems: impl Into<Problems>) -> ReadError {
        ReadError::new(
            &self.path.as_deref().map_or("map".into(), Path::to_string_lossy),
            problems.into(),
        )
    }

    pub(super) fn side_files(&self) -> SideFiles {
        SideFiles::new(self.files.clone(), self.path.as_deref().unwrap_or(Path::new("")))
    }
}

impl fmt::Debug for ReadOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReadOptions").field("path", &self.path).finish_non_exhaustive()
    }
}
