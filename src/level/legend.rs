//! What each glyph stands for.

use std::collections::BTreeMap;

use super::Plan;
use crate::grid::{Kind, Tile};

/// A glyph's tile, and perhaps a name for it, such as "rug".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Meaning {
    /// The tile.
    pub tile: Tile,
    /// What to call it on the screen.
    pub name: Option<String>,
}

impl From<Tile> for Meaning {
    fn from(tile: Tile) -> Self {
        Self { tile: tile.with_lock(false), name: None }
    }
}

impl From<Kind> for Meaning {
    fn from(kind: Kind) -> Self {
        Tile::new(kind).into()
    }
}

/// The glyphs that a level defines, over those that every level has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend(BTreeMap<char, Meaning>);

impl Legend {
    /// The usual glyph for each tile that has one.
    pub const USUAL: &[char] = &['#', '.', '+', '=', '&', '~', Plan::BLANK];

    /// The tile that a glyph stands for where no legend says otherwise.
    pub const fn usual(glyph: char) -> Option<Tile> {
        Some(match glyph {
            '.' => Tile::FLOOR,
            '#' | '%' | '-' | '|' | '\u{2500}'..='\u{259f}' => Tile::WALL,
            '+' => Tile::DOOR,
            '=' => Tile::new(Kind::Window),
            '&' => Tile::new(Kind::Furniture),
            '~' => Tile::FLOOR.with_raw_cost(5 * Tile::COST_SCALE),
            ' ' | Plan::BLANK => Tile::VOID,
            _ => return None,
        })
    }

    /// Gives a glyph a meaning.
    pub fn define(&mut self, glyph: char, meaning: impl Into<Meaning>) {
        if glyph != Plan::BLANK {
            self.0.insert(glyph, meaning.into());
        }
    }

    /// The meaning that this legend itself gives a glyph.
    pub fn get(&self, glyph: char) -> Option<&Meaning> {
        self.0.get(&glyph)
    }

    /// The glyphs that this legend itself defines.
    pub fn iter(&self) -> impl Iterator<Item = (char, &Meaning)> {
        self.0.iter().map(|(&glyph, meaning)| (glyph, meaning))
    }

    /// The tile that a glyph stands for, here or as usual.
    #[inline]
    pub fn tile(&self, glyph: char) -> Option<Tile> {
        self.get(glyph).map(|meaning| meaning.tile).or_else(|| Self::usual(glyph))
    }

    /// The name that this legend gives a glyph.
    pub fn name(&self, glyph: char) -> Option<&str> {
        self.get(glyph)?.name.as_deref()
    }

    /// A glyph for a meaning: one that has it already, or else a spare one, which is given it.
    pub fn glyph_for(&mut self, meaning: &Meaning) -> char {
        if *meaning == Tile::VOID.into() { Plan::BLANK } else { self.visible_glyph_for(meaning) }
    }

    /// Like [`glyph_for`](Self::glyph_for), but never one that leaves its cell blank.
    pub(crate) fn visible_glyph_for(&mut self, meaning: &Meaning) -> char {
        let known = Self::USUAL.iter().chain(self.0.keys()).copied();
        let fits = |&glyph: &char| {
            self.tile(glyph) == Some(meaning.tile) && self.name(glyph) == meaning.name.as_deref()
        };
        if let Some(glyph) = known.filter(|glyph| !matches!(*glyph, ' ' | Plan::BLANK)).find(fits) {
            return glyph;
        }
        let mut spare =
            ":^*!?$<>/_'".chars().chain('\u{100}'..='\u{24f}').chain('\u{f0000}'..=char::MAX);
        let glyph = spare.find(|glyph| !self.0.contains_key(glyph)).unwrap_or('.');
        self.define(glyph, meaning.clone());
        glyph
    }
}
