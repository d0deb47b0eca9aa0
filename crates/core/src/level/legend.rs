//! What each glyph stands for.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Plan;
use crate::grid::{Keys, Kind, Side, Tile};

/// A glyph's tile, the keys that it needs or gives, and perhaps a name for it, such as "rug".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meaning {
    /// The tile. Its keys are those named below, which a [`Legend`] numbers.
    pub tile: Tile,
    /// What to call it on the screen.
    pub name: Option<String>,
    /// The keys that an agent must hold to stand on it.
    pub needs: Vec<String>,
    /// The keys that lie on it.
    pub gives: Vec<String>,
}

impl From<Tile> for Meaning {
    /// Its keys are named by their numbers, from `key 00` on.
    fn from(tile: Tile) -> Self {
        let names = |keys: Keys| keys.numbers().map(|number| format!("key {number:02}")).collect();
        let (needs, gives) = (names(tile.needs()), names(tile.gives()));
        let tile = tile.with_lock(false).with_needs(Keys::NONE).with_gives(Keys::NONE);
        Self { tile, name: None, needs, gives }
    }
}

impl From<Kind> for Meaning {
    fn from(kind: Kind) -> Self {
        Tile::new(kind).into()
    }
}

/// The glyphs that a level defines, over those that every level has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<char, Meaning>", into = "BTreeMap<char, Meaning>")]
pub struct Legend {
    meanings: BTreeMap<char, Meaning>,
    /// The names of the keys, sorted, which gives each its number.
    keys: Vec<String>,
}

impl From<BTreeMap<char, Meaning>> for Legend {
    fn from(meanings: BTreeMap<char, Meaning>) -> Self {
        let mut legend = Self::default();
        for (glyph, meaning) in meanings {
            legend.define(glyph, meaning);
        }
        legend
    }
}

impl From<Legend> for BTreeMap<char, Meaning> {
    fn from(legend: Legend) -> Self {
        legend.meanings
    }
}

impl Legend {
    /// The usual glyph for each tile that has one.
    pub const USUAL: &[char] = &['#', '.', '+', '=', '&', '~', Plan::BLANK];
    /// The glyphs of floor that can't be entered against the arrow.
    pub const ARROWS: [char; 4] = ['←', '↑', '→', '↓'];
    /// The glyphs of floor that is named stairs.
    pub const STAIRS: &[char] = &['<', '>'];

    /// The tile that a glyph stands for where no legend says otherwise.
    pub const fn usual(glyph: char) -> Option<Tile> {
        Some(match glyph {
            '.' | '<' | '>' => Tile::FLOOR,
            '#' | '%' | '-' | '|' | '\u{2500}'..='\u{259f}' => Tile::WALL,
            '+' => Tile::DOOR,
            '=' => Tile::new(Kind::Window),
            '&' => Tile::new(Kind::Furniture),
            '~' => Tile::FLOOR.with_raw_cost(5 * Tile::COST_SCALE),
            '←' => Tile::FLOOR.with_no_entry(Side::Left, true),
            '↑' => Tile::FLOOR.with_no_entry(Side::Top, true),
            '→' => Tile::FLOOR.with_no_entry(Side::Right, true),
            '↓' => Tile::FLOOR.with_no_entry(Side::Bottom, true),
            ' ' | Plan::BLANK => Tile::VOID,
            _ => return None,
        })
    }

    /// Gives a glyph a meaning.
    pub fn define(&mut self, glyph: char, meaning: impl Into<Meaning>) {
        if glyph == Plan::BLANK {
            return;
        }
        let meaning = meaning.into();
        let has_keys = |it: &Meaning| !(it.needs.is_empty() && it.gives.is_empty());
        let is_keyed = has_keys(&meaning);
        if self.meanings.insert(glyph, meaning).as_ref().is_some_and(has_keys) || is_keyed {
            let names = self.meanings.values().flat_map(|it| it.needs.iter().chain(&it.gives));
            self.keys = names.collect::<BTreeSet<_>>().into_iter().cloned().collect();
        }
    }

    /// The meaning that this legend itself gives a glyph.
    pub fn get(&self, glyph: char) -> Option<&Meaning> {
        self.meanings.get(&glyph)
    }

    /// The meaning that this legend gives a glyph, or else the glyph's [usual](Self::usual) one.
    pub fn meaning(&self, glyph: char) -> Option<Meaning> {
        let name = || self.name(glyph).map(str::to_owned);
        let usual = || Some(Meaning { name: name(), ..Self::usual(glyph)?.into() });
        self.get(glyph).cloned().or_else(usual)
    }

    /// The glyphs that this legend itself defines.
    pub fn iter(&self) -> impl Iterator<Item = (char, &Meaning)> {
        self.meanings.iter().map(|(&glyph, meaning)| (glyph, meaning))
    }

    /// The tile that this legend gives a glyph, or else the glyph's [usual](Self::usual) one.
    #[inline]
    pub fn tile(&self, glyph: char) -> Option<Tile> {
        let Some(Meaning { tile, needs, gives, .. }) = self.get(glyph) else {
            return Self::usual(glyph);
        };
        Some(tile.with_needs(self.keys_named(needs)).with_gives(self.keys_named(gives)))
    }

    /// The name that this legend gives a glyph, or that it has as usual.
    pub fn name(&self, glyph: char) -> Option<&str> {
        let usual = Self::STAIRS.contains(&glyph).then_some("stairs");
        self.get(glyph).map_or(usual, |meaning| meaning.name.as_deref())
    }

    /// The names of some keys, in the order of their numbers. Keys are numbered alphabetically, so
    /// the numbers may change when the legend does.
    pub fn key_names(&self, keys: Keys) -> impl Iterator<Item = &str> {
        keys.numbers().filter_map(|number| self.keys.get(number)).map(String::as_str)
    }

    /// The keys of some names, as far as any glyph needs or gives them.
    #[inline]
    pub fn keys_named(&self, names: &[impl AsRef<str>]) -> Keys {
        let number = |name: &str| self.keys.binary_search_by(|key| key.as_str().cmp(name)).ok();
        let numbers = names.iter().filter_map(|name| number(name.as_ref()));
        numbers.filter(|&number| number < Keys::MAX_COUNT).map(Keys::one).collect()
    }

    /// The names of all keys, which in a legend that is not valid may be more than have numbers.
    pub(crate) fn all_keys(&self) -> &[String] {
        &self.keys
    }

    /// A glyph for a meaning. If no glyph has that meaning yet, a spare glyph is given it.
    pub fn glyph_for(&mut self, meaning: &Meaning) -> char {
        if *meaning == Tile::VOID.into() { Plan::BLANK } else { self.visible_glyph_for(meaning) }
    }

    /// Like [`glyph_for`](Self::glyph_for), but never returns a space or [`Plan::BLANK`].
    pub fn visible_glyph_for(&mut self, meaning: &Meaning) -> char {
        let usual = Self::USUAL.iter().chain(&Self::ARROWS).chain(Self::STAIRS);
        let known = usual.chain(self.meanings.keys()).copied();
        let fits = |&glyph: &char| match self.get(glyph) {
            Some(own) => own == meaning,
            None => self.meaning(glyph).as_ref() == Some(meaning),
        };
        if let Some(glyph) = known.filter(|glyph| !matches!(*glyph, ' ' | Plan::BLANK)).find(fits) {
            return glyph;
        }
        let mut spare =
            ":^*!?$/_'".chars().chain('\u{100}'..='\u{24f}').chain('\u{f0000}'..=char::MAX);
        let glyph = spare.find(|glyph| !self.meanings.contains_key(glyph)).unwrap_or('.');
        self.define(glyph, meaning.clone());
        glyph
    }
}
