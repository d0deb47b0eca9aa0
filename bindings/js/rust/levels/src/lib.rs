//! The module under `src/levels.ts`. It has a `Finder` of its own, for crowds.

#![expect(missing_docs, reason = "the TypeScript round it has the documentation")]

use std::io;
use std::path::{Path, PathBuf};

use bungalow_bindings::{self as common, Error};
use bungalow_wasm_finder::{Finder, Result, cells, flat};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// As in `src/files.ts`.
    pub type Files;

    #[wasm_bindgen(method, catch, js_name = read)]
    fn bytes(this: &Files, path: &str) -> std::result::Result<Option<Vec<u8>>, Thrown>;

    #[wasm_bindgen(method, js_name = list)]
    fn names(this: &Files, folder: &str) -> Vec<String>;

    #[wasm_bindgen(method)]
    fn resolve(this: &Files, path: &str) -> String;

    type Thrown;

    #[wasm_bindgen(method, getter)]
    fn message(this: &Thrown) -> String;
}

impl bungalow_formats::Files for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes =
            self.bytes(&path.to_string_lossy()).map_err(|it| io::Error::other(it.message()))?;
        bytes.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "there is no such file"))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.names(&folder.to_string_lossy()).iter().map(|name| folder.join(name)).collect()
    }

    fn full_path(&self, folder: &Path) -> PathBuf {
        self.resolve(&folder.to_string_lossy()).into()
    }
}

/// A file that can't be read, or a name that is not in a level, is no matter of range.
fn thrown(error: Error) -> JsValue {
    JsError::new(&error.to_string()).into()
}

#[wasm_bindgen]
pub struct Level(common::Level);

#[wasm_bindgen]
impl Level {
    pub fn open(path: &str, files: Files, reading: &str) -> Result<Self> {
        common::Level::open(path.as_ref(), files, reading).map(Self).map_err(thrown)
    }

    pub fn parse(text: &str, reading: &str) -> Result<Self> {
        common::Level::parse(text, reading).map(Self).map_err(thrown)
    }

    pub fn notes(&self) -> Vec<String> {
        self.0.notes.clone()
    }

    pub fn ask(&self, question: &str) -> Result<String> {
        self.0.ask(question).map_err(thrown)
    }

    pub fn sim(&self, seed: u64) -> Sim {
        Sim(self.0.sim(seed))
    }
}

#[wasm_bindgen]
pub struct Sim(common::Sim);

#[wasm_bindgen]
impl Sim {
    pub fn run(&mut self, ticks: u64) -> Result<String> {
        self.0.run(ticks).map_err(thrown)
    }

    pub fn order(&mut self, order: &str) -> Result<()> {
        self.0.order(order).map_err(thrown)
    }

    pub fn save(&self) -> Result<String> {
        self.0.save().map_err(thrown)
    }

    pub fn restore(&mut self, saved: &str) -> Result<()> {
        self.0.restore(saved).map_err(thrown)
    }
}

#[wasm_bindgen]
pub struct Crowd(common::Crowd);

#[wasm_bindgen]
impl Crowd {
    #[wasm_bindgen(constructor)]
    pub fn new(finder: Finder, starts: &[i32], seed: u64) -> Result<Self> {
        let crowd = common::Crowd::new(&finder.0, &cells(starts), seed);
        crowd.map(Self).map_err(bungalow_wasm_finder::thrown)
    }

    pub fn send(&mut self, agents: &[usize], x: i32, y: i32) -> Result<()> {
        self.0.send(agents, (x, y).into()).map_err(bungalow_wasm_finder::thrown)
    }

    pub fn step(&mut self) -> bool {
        self.0.step()
    }

    pub fn positions(&self) -> Vec<i32> {
        flat(&self.0.positions())
    }

    pub fn arrived(&self) -> Vec<u8> {
        self.0.arrived().into_iter().map(u8::from).collect()
    }
}
