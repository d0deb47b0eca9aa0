//! What an agent pays on some glyphs, in place of what the legend says.

use std::collections::BTreeMap;
use std::hash::Hasher;

use serde::{Deserialize, Serialize};

use super::Value;
use super::value::Expected;
use crate::grid::{CostError, Kind, Tile};

/// An agent's own costs, by glyph. A cost makes even a wall walkable for it; locks and keys still hold.
///
/// ```
/// use bungalow::level::AgentSpec;
///
/// let mut duck = AgentSpec::new("duck", "Pond");
/// duck.costs.set('~', Some(0.5))?;
/// duck.costs.set('+', None)?;
/// # Ok::<(), bungalow::grid::CostError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<char, Option<f64>>", into = "BTreeMap<char, Option<f64>>")]
pub struct Costs {
    raw: BTreeMap<char, Option<u32>>,
    /// A hash of `raw`, which is 0 for none. It tells which agents move alike, in saved runs too.
    id: u64,
}

impl TryFrom<BTreeMap<char, Option<f64>>> for Costs {
    type Error = CostError;

    fn try_from(by_glyph: BTreeMap<char, Option<f64>>) -> Result<Self, CostError> {
        let mut costs = Self::default();
        by_glyph.into_iter().try_for_each(|(glyph, cost)| costs.set(glyph, cost))?;
        Ok(costs)
    }
}

impl From<Costs> for BTreeMap<char, Option<f64>> {
    fn from(costs: Costs) -> Self {
        costs.iter().collect()
    }
}

impl Costs {
    /// Sets what it pays on a glyph, or with `None` that it can't go there.
    ///
    /// # Errors
    /// If the cost is not from 0.01 to 1,000.
    pub fn set(&mut self, glyph: char, cost: Option<f64>) -> Result<(), CostError> {
        let tile = cost.map(|cost| Tile::FLOOR.with_cost(cost)).transpose()?;
        self.raw.insert(glyph, tile.map(Tile::raw_cost));
        let words = self.raw.iter().flat_map(|(&glyph, raw)| [glyph.into(), raw.unwrap_or(0)]);
        let mut hasher = fnv::FnvHasher::default();
        words.for_each(|word| hasher.write(&word.to_le_bytes()));
        self.id = hasher.finish() | 1;
        Ok(())
    }

    /// Each glyph that it has a cost of its own for, or can't go on.
    pub fn iter(&self) -> impl Iterator<Item = (char, Option<f64>)> {
        let cost = |raw| Tile::FLOOR.with_raw_cost(raw).cost();
        self.raw.iter().map(move |(&glyph, raw)| (glyph, raw.map(cost)))
    }

    /// Whether it pays what the legend says everywhere.
    pub const fn is_empty(&self) -> bool {
        self.id == 0
    }

    pub(crate) const fn id(&self) -> u64 {
        self.id
    }

    /// A glyph's tile as this agent meets it.
    pub(crate) fn tile(&self, glyph: char, tile: Tile) -> Tile {
        match self.raw.get(&glyph) {
            None => tile,
            Some(None) => Tile::new(Kind::Furniture).with_sides_of(tile),
            Some(&Some(raw)) if tile.kind() == Kind::Door => tile.with_raw_cost(raw),
            Some(&Some(raw)) => tile.with_kind(Kind::Floor).with_raw_cost(raw),
        }
    }

    pub(super) fn to_value(&self) -> Value {
        let value = |cost: Option<f64>| cost.map_or(Value::Flag(false), Value::Number);
        Value::Table(self.iter().map(|(glyph, cost)| (glyph.to_string(), value(cost))).collect())
    }

    pub(super) fn from_value(value: &Value) -> Result<Self, Expected> {
        let expected = || {
            "a table of single glyphs, each with a cost from 0.01 to 1000 or false, \
             such as { \"~\" = 0.5, \"+\" = false }"
                .to_owned()
        };
        let Value::Table(entries) = value else { return Err(expected()) };
        let mut costs = Self::default();
        for (glyph, cost) in entries {
            let cost = match *cost {
                Value::Number(cost) => Some(cost),
                Value::Flag(false) => None,
                _ => return Err(expected()),
            };
            costs.set(glyph.parse().map_err(|_| expected())?, cost).map_err(|_| expected())?;
        }
        Ok(costs)
    }
}
