//! Lists and objects that are written as they are made, with their keys in order.

use bungalow_core::grid::{Cell, Size};
use serde::{Serialize, Serializer};
use serde_json::Value as Json;

/// A list that is written as it is made, so that a large level is never in memory twice.
pub(super) struct Each<F>(pub(super) F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Each<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// An object that is written as its pairs are made.
pub(super) struct Pairs<F>(pub(super) F);

impl<F: Fn() -> I, I: Iterator<Item = (K, V)>, K: Serialize, V: Serialize> Serialize for Pairs<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}

/// A value for each cell, as `[y][x]`.
pub(super) struct ByCell<F>(pub(super) Size, pub(super) F);

impl<T: Serialize, F: Fn(Cell) -> T> Serialize for ByCell<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(size, value) = self;
        let row = |y| Each(move || (0..size.width()).map(move |x| value(Cell::new(x, y))));
        serializer.collect_seq((0..size.height()).map(row))
    }
}

/// An object whose keys stay in their order, whichever features a game's `serde_json` has.
pub(super) struct Object<'a>(pub(super) Vec<(&'a str, Json)>);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {
        Object(vec![$(($key, serde_json::json!($value))),*])
    };
}
pub(super) use object;

/// The file: one object, with a line for each field.
#[derive(Default)]
pub(super) struct Document(Vec<u8>);

impl Document {
    pub(super) fn add(&mut self, key: &str, value: impl Serialize) {
        let before = if self.0.is_empty() { '{' } else { ',' };
        self.0.extend(format!("{before}\n  \"{key}\": ").bytes());
        serde_json::to_writer(&mut self.0, &value).expect("every key is text");
    }

    pub(super) fn into_text(self) -> String {
        String::from_utf8(self.0).expect("JSON is UTF-8") + "\n}\n"
    }
}
