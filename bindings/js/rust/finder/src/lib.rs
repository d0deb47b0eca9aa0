//! The module under `src/pathfinder.ts`. Cells come and go as flat lists of numbers, which that has checked.

#![expect(missing_docs, reason = "the TypeScript round it has the documentation")]

use std::cell::RefCell;

use bungalow_bindings::{self as common, Error, Options, PathOptions, Way};
use bungalow_core::grid::{Cell, Size};
use bungalow_core::search::{FieldOptions, Outcome};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type RangeError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> RangeError;
}

pub type Result<T> = std::result::Result<T, JsValue>;

pub fn thrown(error: Error) -> JsValue {
    RangeError::new(&error.to_string()).into()
}

// JavaScript writes and reads these in place, since making a typed array takes as long as a short query.
thread_local! {
    static COSTS: RefCell<Vec<f64>> = RefCell::default();
    static REPLY: RefCell<Vec<f64>> = RefCell::default();
}

/// Makes room for a grid's costs, and tells where.
#[wasm_bindgen]
pub fn buffer(width: usize, height: usize) -> Result<*mut f64> {
    let area = size(width, height)?.area();
    COSTS.with_borrow_mut(|costs| {
        costs.resize(area.max(costs.len()), 0.0);
        Ok(costs.as_mut_ptr())
    })
}

fn size(width: usize, height: usize) -> Result<Size> {
    Size::new(width, height).map_err(|error| thrown(Error::invalid(error)))
}

/// Writes each path as its outcome, its cost, its length and its cells, and tells where.
fn reply(ways: &[Way]) -> *const f64 {
    REPLY.with_borrow_mut(|reply| {
        reply.clear();
        for way in ways {
            let outcome = match way.outcome {
                Outcome::Found => 0.0,
                Outcome::Partial => 1.0,
                Outcome::StartBlocked => 2.0,
                Outcome::GoalBlocked => 3.0,
                _ => 4.0,
            };
            reply.extend([outcome, way.cost, f64::from(way.cells.len() as u32)]);
            reply.extend(way.cells.iter().flat_map(|cell| [cell.x, cell.y].map(f64::from)));
        }
        reply.as_ptr()
    })
}

pub fn cells(numbers: &[i32]) -> Vec<Cell> {
    numbers.as_chunks().0.iter().map(|&[x, y]| Cell::new(x, y)).collect()
}

pub fn flat(cells: &[Cell]) -> Vec<i32> {
    cells.iter().flat_map(|cell| [cell.x, cell.y]).collect()
}

fn cell(x: f64, y: f64) -> Cell {
    Cell::new(x as i32, y as i32)
}

fn path_options(flags: u8) -> PathOptions {
    let [partial, smooth, leaving_blocked] = [1, 2, 4].map(|flag| flags & flag != 0);
    PathOptions { partial, smooth, leaving_blocked }
}

#[wasm_bindgen]
pub struct Finder(#[wasm_bindgen(skip)] pub common::Finder);

#[wasm_bindgen]
impl Finder {
    /// Takes its costs from the buffer. A portal is six numbers: its ends, its cost, and 1 if it is one-way.
    #[wasm_bindgen(constructor)]
    #[expect(clippy::too_many_arguments, reason = "an object would be slower to read")]
    pub fn new(
        width: usize,
        height: usize,
        cells: Option<String>,
        diagonals: Option<String>,
        diagonal_cost: Option<f64>,
        pay: Option<String>,
        agent_size: usize,
        turn_cost: f64,
        portals: Option<Vec<f64>>,
    ) -> Result<Self> {
        let portal = |&[x, y, to_x, to_y, cost, one_way]: &[f64; 6]| {
            (cell(x, y), cell(to_x, to_y), cost, one_way != 0.0)
        };
        let portals = portals.unwrap_or_default().as_chunks().0.iter().map(portal).collect();
        let options =
            Options { cells, diagonals, diagonal_cost, pay, size: agent_size, turn_cost, portals };
        let size = size(width, height)?;
        let finder =
            COSTS.with_borrow(|costs| common::Finder::new(size, &costs[..size.area()], options));
        finder.map(Self).map_err(thrown)
    }

    /// Takes its costs from the buffer.
    pub fn update(&mut self) -> Result<usize> {
        let area = self.0.grid().size().area();
        COSTS.with_borrow(|costs| self.0.update(&costs[..area])).map_err(thrown)
    }

    pub fn cost(&self, x: i32, y: i32) -> Result<f64> {
        self.0.cost(Cell::new(x, y)).map_err(thrown)
    }

    pub fn costs(&self) -> Vec<f64> {
        self.0.costs()
    }

    pub fn set(&mut self, x: i32, y: i32, cost: f64) -> Result<()> {
        self.0.set(Cell::new(x, y), cost).map_err(thrown)
    }

    pub fn prepare(&mut self) {
        self.0.prepare();
    }

    pub fn find(&self, x: i32, y: i32, to_x: i32, to_y: i32, flags: u8) -> Result<*const f64> {
        let way = self.0.find(Cell::new(x, y), &[Cell::new(to_x, to_y)], path_options(flags));
        Ok(reply(&[way.map_err(thrown)?]))
    }

    pub fn find_nearest(&self, x: i32, y: i32, goals: &[i32], flags: u8) -> Result<*const f64> {
        let way = self.0.find(Cell::new(x, y), &cells(goals), path_options(flags));
        Ok(reply(&[way.map_err(thrown)?]))
    }

    pub fn find_all(&self, ends: &[i32]) -> Result<*const f64> {
        let trips: Vec<_> =
            cells(ends).as_chunks().0.iter().map(|&[from, to]| (from, to)).collect();
        Ok(reply(&self.0.find_all(&trips).map_err(thrown)?))
    }

    /// Gives x, y and the cost for each cell.
    pub fn reach(&self, x: i32, y: i32, limit: f64) -> Result<Vec<f64>> {
        let reach = self.0.reach(Cell::new(x, y), limit).map_err(thrown)?;
        Ok(reach.into_iter().flat_map(|(at, cost)| [at.x.into(), at.y.into(), cost]).collect())
    }

    /// A source is x, y and its value. Gives every cell's distance, and then the index of every cell's step.
    pub fn field(
        &self,
        sources: &[f64],
        limit: Option<f64>,
        away: bool,
        flee: Option<f64>,
    ) -> Result<Vec<f64>> {
        let sources = sources.as_chunks().0.iter().map(|&[x, y, value]| (cell(x, y), value));
        let options = FieldOptions { sources: sources.collect(), limit, away };
        let common::Field { mut distances, steps } =
            self.0.field(&options, flee).map_err(thrown)?;
        let size = self.0.grid().size();
        distances.extend(steps.into_iter().map(|cell| f64::from(size.at(cell) as u32)));
        Ok(distances)
    }

    pub fn field_of_view(&self, x: i32, y: i32, radius: f64) -> Result<Vec<u8>> {
        let seen = self.0.field_of_view(Cell::new(x, y), radius).map_err(thrown)?;
        Ok(seen.into_iter().map(u8::from).collect())
    }
}
