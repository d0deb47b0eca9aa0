//! A setting's value, apart from any file format.

use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use super::{Place, listing, printable, same_name};
use crate::grid::Cell;

/// The value of a [`Field`](super::Field).
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// On or off.
    Flag(bool),
    /// A number.
    Number(f64),
    /// A name or a word.
    Text(String),
    /// Several values. Two numbers can be a cell.
    List(Vec<Value>),
    /// Values by their keys.
    Table(Vec<(String, Value)>),
}

/// What a value should have been, in words that follow "must be".
pub(crate) type Expected = String;

/// Each of these fails if the value is something else, and then says what was expected.
#[expect(clippy::missing_errors_doc, reason = "it is said once, for all of them")]
impl Value {
    /// The value as true or false.
    pub fn flag(&self) -> Result<bool, Expected> {
        if let Self::Flag(flag) = self { Ok(*flag) } else { Err("true or false".to_owned()) }
    }

    /// The value as a number in a range.
    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64, Expected> {
        match self {
            Self::Number(number) if range.contains(number) => Ok(*number),
            _ => Err(format!("a number from {} to {}", range.start(), range.end())),
        }
    }

    /// The value as a whole number in a range.
    pub fn whole(&self, range: RangeInclusive<i32>) -> Result<i32, Expected> {
        match *self {
            Self::Number(number)
                if f64::from(number as i32) == number && range.contains(&(number as i32)) =>
            {
                Ok(number as i32)
            }
            _ => Err(format!("a whole number from {} to {}", range.start(), range.end())),
        }
    }

    /// A name, which may be written as a number.
    pub fn name(&self) -> Result<String, Expected> {
        match self {
            Self::Text(text) if !text.trim().is_empty() => Ok(printable(text)),
            Self::Number(number) if number.fract() == 0.0 => Ok(number.to_string()),
            _ => Err("a name".to_owned()),
        }
    }

    /// The option that the value names, ignoring case. `A*` names `astar`.
    pub fn one_of<T: Copy>(
        &self,
        options: &[T],
        name: fn(T) -> &'static str,
    ) -> Result<T, Expected> {
        let word = self.name().unwrap_or_default().replace('*', "star");
        let chosen = options.iter().find(|&&option| same_name(name(option), word.trim()));
        let names = || listing(options.iter().map(|&option| name(option)));
        chosen.copied().ok_or_else(|| format!("one of: {}", names()))
    }

    /// The value as a cell, written `[x, y]`.
    pub fn cell(&self) -> Result<Cell, Expected> {
        let whole = |value: &Self| value.whole(i32::MIN..=i32::MAX).ok();
        let cell = match self {
            Self::List(pair) if pair.len() == 2 => whole(&pair[0]).zip(whole(&pair[1])),
            _ => None,
        };
        cell.map(Cell::from).ok_or_else(|| "a cell, as [x, y]".to_owned())
    }

    pub(crate) fn place(&self) -> Result<Place, Expected> {
        let place =
            self.cell().map(Place::Cell).or_else(|_| self.name().map(|name| name.as_str().into()));
        place.map_err(|_| "a room, a waypoint or [x, y]".to_owned())
    }

    /// A list, whose brackets may be left out if it has one item.
    pub fn one_or_more<T>(
        &self,
        item: impl Fn(&Self) -> Result<T, Expected>,
    ) -> Result<Vec<T>, Expected> {
        if let Self::List(_) = self { self.list(item) } else { Ok(vec![item(self)?]) }
    }

    /// The value as a list, each item of which a function reads.
    pub fn list<T>(&self, item: impl Fn(&Self) -> Result<T, Expected>) -> Result<Vec<T>, Expected> {
        let Self::List(items) = self else { return Err("a list in square brackets".to_owned()) };
        let items: Result<_, _> = items.iter().map(item).collect();
        items.map_err(|each| format!("a list, each item {each}"))
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<Cell> for Value {
    fn from(cell: Cell) -> Self {
        Self::List(vec![Self::Number(cell.x.into()), Self::Number(cell.y.into())])
    }
}

impl From<&Place> for Value {
    fn from(place: &Place) -> Self {
        match place {
            Place::Cell(cell) => (*cell).into(),
            Place::Named(name) | Place::Room(name) => name.as_str().into(),
        }
    }
}

impl Serialize for Value {
    /// Whole numbers are written without a fraction, so that a cell reads as a cell.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Flag(flag) => flag.serialize(serializer),
            Self::Number(number) if f64::from(*number as i32) == *number => {
                (*number as i32).serialize(serializer)
            }
            Self::Number(number) => number.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Table(entries) => {
                serializer.collect_map(entries.iter().map(|(key, it)| (key, it)))
            }
        }
    }
}
