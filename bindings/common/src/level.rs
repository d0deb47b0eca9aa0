//! A level or a whole game. Questions come as JSON, and are answered with the commands' JSON.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use bungalow_core::analysis::{self, Playtest};
use bungalow_core::grid::{Cell, Cells, Diagonals, Kind, Pay, Tile};
use bungalow_core::level::{Mode, Place};
use bungalow_core::navigator::{Navigator, Reason, RouteOptions};
use bungalow_formats::{self as formats, Files, ReadOptions};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use serde_path_to_error::Segment;

use crate::Sim;
use crate::error::{Error, Result, check_mover};

/// The commands' flags for reading a map.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Reading {
    legend: BTreeMap<String, Value>,
    cells: Option<Cells>,
    diagonals: Option<Diagonals>,
    diagonal_cost: Option<f64>,
    pay: Option<Pay>,
    walls: Vec<String>,
    level: Option<String>,
    cell_size: Option<f64>,
}

impl Reading {
    fn options(self) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        for (glyph, meaning) in self.legend {
            let tile = match meaning.as_f64() {
                Some(cost) => Tile::of_cost(cost).map_err(Error::invalid),
                None => Kind::deserialize(meaning).map(Tile::new).map_err(Error::invalid),
            };
            let tile =
                tile.map_err(|error| Error::Invalid(format!("legend `{glyph}`: {error}")))?;
            options = options.legend(glyph, tile);
        }
        let options = self.cells.into_iter().fold(options, ReadOptions::cells);
        let options = self.diagonals.into_iter().fold(options, ReadOptions::diagonals);
        let options = self.diagonal_cost.into_iter().fold(options, ReadOptions::diagonal_cost);
        let options = self.pay.into_iter().fold(options, ReadOptions::pay);
        let options = self.walls.into_iter().fold(options, ReadOptions::walls);
        let options = self.cell_size.into_iter().fold(options, ReadOptions::cell_size);
        Ok(self.level.into_iter().fold(options, ReadOptions::level))
    }
}

/// A place as a script gives it.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a place is a name, or a cell's x and y as whole numbers")]
pub(crate) enum Given {
    Cell(Cell),
    Name(String),
}

impl Given {
    /// It is read as the commands read it, so that a game's cell has to name its map.
    pub(crate) fn place(self, navigator: &Navigator) -> Result<Place> {
        let text = match self {
            Self::Cell(cell) => cell.to_string(),
            Self::Name(name) => name,
        };
        navigator.parse_place(&text).map_err(Error::invalid)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Question {
    Show,
    Check,
    Route { from: Given, to: Vec<Given>, via: Vec<Given>, options: Box<RouteOptions> },
    Playtest { seed: u64, ticks: Option<u64> },
}

/// A level that has been read.
#[derive(Clone, Debug)]
pub struct Level {
    navigator: Navigator,
    /// What the reader decided where the file left it open.
    pub notes: Vec<String>,
}

impl Level {
    /// Opens a file or a game's folder.
    pub fn open(path: &Path, files: impl Files + 'static, reading: &str) -> Result<Self> {
        let bytes = if files.list(path).is_empty() { files.read(path) } else { Ok(Vec::new()) };
        let name = |error: io::Error| {
            Error::Io(io::Error::new(
                error.kind(),
                format!("can't read {}: {error}", path.display()),
            ))
        };
        let options = from_json::<Reading>(reading)?.options()?;
        Self::read(bytes.map_err(name)?, &options.path(path).files(files))
    }

    /// Reads the text of a map that refers to no other file.
    pub fn parse(text: &str, reading: &str) -> Result<Self> {
        Self::read(text.into(), &from_json::<Reading>(reading)?.options()?)
    }

    fn read(bytes: Vec<u8>, options: &ReadOptions) -> Result<Self> {
        let opened = formats::read(bytes, options).map_err(Error::invalid)?;
        Ok(Self { navigator: opened.navigator, notes: opened.notes })
    }

    /// Answers a question: `show`, `check`, `route` or `playtest`.
    pub fn ask(&self, question: &str) -> Result<String> {
        let (navigator, level) = (&self.navigator, self.navigator.level());
        match from_json(question)? {
            Question::Show => match level.whole_game() {
                Some(game) => to_json(&json!({ "maps": game.overview(level) })),
                None => to_json(&navigator.overview().map_err(Error::invalid)?),
            },
            Question::Check => to_json(&analysis::check(navigator)),
            Question::Route { from, to, via, options } => self.route(from, to, via, *options),
            Question::Playtest { seed, ticks } => {
                to_json(&Playtest::new(navigator, seed, ticks).map_err(Error::invalid)?)
            }
        }
    }

    fn route(
        &self,
        from: Given,
        to: Vec<Given>,
        via: Vec<Given>,
        how: RouteOptions,
    ) -> Result<String> {
        check_mover(how.size.unwrap_or(1), how.turn_cost.unwrap_or(0.0))?;
        if !Mode::ROUTING.contains(&how.mode) {
            return Err(Error::Invalid(format!("`{}` is no way to find a route", how.mode)));
        }
        let places = |given: Vec<Given>| -> Result<Vec<_>> {
            given.into_iter().map(|it| it.place(&self.navigator)).collect()
        };
        let goals = places(to)?;
        let (first, others) = goals.split_first().ok_or(Error::invalid("a route needs a goal"))?;
        let (from, how) = (from.place(&self.navigator)?, how.via(places(via)?).or(others));
        let route = self.navigator.route(from, first, how).map_err(Error::invalid)?;
        match route.reason() {
            Some(limit @ Reason::OverLimit) => {
                Err(Error::Invalid(format!("{limit}; {}", limit.remedy())))
            }
            _ => to_json(&route),
        }
    }

    /// Starts a run of its agents.
    pub fn sim(&self, seed: u64) -> Sim {
        Sim::new(self.navigator.clone(), seed)
    }
}

/// An error names its option. It goes by way of a `Value`, so as to name no column of a text that the
/// user never saw.
pub(crate) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    let value: Value = serde_json::from_str(text).map_err(Error::invalid)?;
    serde_path_to_error::deserialize(value).map_err(|error| {
        let mut path = error.path().iter().rev();
        match path.find(|segment| matches!(segment, Segment::Map { .. })) {
            Some(option) => Error::Invalid(format!("{option}: {}", error.inner())),
            None => Error::invalid(error.inner()),
        }
    })
}

pub(crate) fn to_json(answer: &impl Serialize) -> Result<String> {
    serde_json::to_string(answer).map_err(Error::invalid)
}
