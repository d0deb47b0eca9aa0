//! Decides which names mark the walls, or fails with the choices for the user to pick from.
//!
//! 1. What `--walls` names is taken, and nothing else.
//! 2. Otherwise every explicit mark is taken, except one that would leave no floor.
//! 3. If those include plain collision data, they are the answer.
//! 4. A layer named for walls is added if none of its cells is blocked already.
//! 5. If any other candidate would make a different level, the user is asked.

use std::cmp::Reverse;
use std::collections::HashSet;

use bungalow_core::level::{listing, quoted, same_name};

use super::candidates::{Choice, Piece, Tag, TaggedLayer, draw};
use super::names::Evidence;
use super::raster::{Mask, Raster};
use super::scene::Scene;
use crate::error::WallChoice;
use crate::{Problem, ReadOptions, Result};

/// The most candidates that are drawn one by one. Each takes a pass over the grid.
const MAX_TRIED: usize = 40;

/// The value of `--walls` for a map that has no walls.
pub(crate) const NO_WALLS: &str = "none";

/// The tags that were chosen as walls, and the cells that they block.
pub(super) struct Walls<'a> {
    pub(super) chosen: HashSet<Tag<'a>>,
    pub(super) mask: Mask,
}

/// Takes out the hidden layers of tiles that look like drafts, and returns their names. A hidden
/// layer stays if it is named for walls, holds only walls, or is the only place that has any.
pub(super) fn drop_hidden_drafts<'a>(
    layers: &mut Vec<TaggedLayer<'a>>,
    options: &ReadOptions,
) -> Vec<&'a str> {
    let is_given = |tag: &Tag<'_>| options.walls.iter().any(|name| same_name(name, tag.name));
    let is_wall = |piece: &Piece<'_>| {
        piece.all_tags().any(|tag| tag.evidence >= Evidence::Mark || is_given(tag))
            || !piece.bars.is_empty()
    };
    let shown = layers.iter().filter(|tagged| !tagged.layer.is_hidden);
    let shows_walls =
        shown.flat_map(|tagged| &tagged.pieces).any(|it| it.is_placed() && is_wall(it));
    let is_draft = |tagged: &mut TaggedLayer<'_>| {
        tagged.layer.is_hidden
            && shows_walls
            && tagged.layer.objects.is_empty()
            && !tagged.tags.iter().any(|tag| tag.evidence >= Evidence::Suspect || is_given(tag))
            && tagged.pieces.iter().any(is_wall)
            && !tagged.pieces.iter().all(is_wall)
    };
    layers.extract_if(.., is_draft).map(|tagged| tagged.name()).collect()
}

pub(super) fn choose<'a>(
    scene: &Scene,
    layers: &[TaggedLayer<'a>],
    raster: &Raster,
    options: &ReadOptions,
    is_only_map: bool,
) -> Result<Walls<'a>> {
    let mut seen = HashSet::new();
    let tags = layers.iter().flat_map(TaggedLayer::all_tags).filter(|&tag| seen.insert(tag));
    let mut tags: Vec<_> = tags.copied().collect();
    tags.sort_by_key(|tag| Reverse(tag.evidence));
    let chooser = Chooser { scene, layers, raster, tags };
    match &options.walls[..] {
        [] => chooser.obvious(),
        [name] if name == NO_WALLS => chooser.take(&|_| false),
        names if is_only_map => chooser.named(names),
        names => chooser.take_named(names),
    }
}

struct Chooser<'c, 'a> {
    scene: &'c Scene,
    layers: &'c [TaggedLayer<'a>],
    raster: &'c Raster,
    /// Every tag, the strongest first.
    tags: Vec<Tag<'a>>,
}

impl<'a> Chooser<'_, 'a> {
    fn draw(&self, choice: Choice<'_>) -> Result<Mask> {
        draw(self.layers, self.raster, choice)
    }

    /// The walls that a choice gives.
    fn take(&self, choice: Choice<'_>) -> Result<Walls<'a>> {
        let chosen: HashSet<_> = self.tags.iter().copied().filter(choice).collect();
        Ok(Walls { mask: self.draw(&|tag| chosen.contains(tag))?, chosen })
    }

    /// The walls from whichever of these names the scene has.
    fn take_named(&self, names: &[String]) -> Result<Walls<'a>> {
        self.take(&|tag| names.iter().any(|name| same_name(name, tag.name)))
    }

    /// The walls that `--walls` names. Fails if a name is not in the scene, or no floor is left.
    fn named(&self, names: &[String]) -> Result<Walls<'a>> {
        let is_unknown = |name: &&String| !self.tags.iter().any(|it| same_name(it.name, name));
        if let Some(name) = names.iter().find(is_unknown) {
            let known = self.tags.iter().filter(|tag| tag.evidence > Evidence::Unlisted);
            let (name, known) = (quoted(name), listing(known.map(|tag| tag.name)));
            return self.ask(&format!("nothing is named {name}; the names are: {known}"));
        }
        let walls = self.take_named(names)?;
        if walls.mask.has_floor() { Ok(walls) } else { self.ask("those walls leave no floor") }
    }

    /// The walls when `--walls` is not given, by steps 2 to 5 in the module's documentation.
    fn obvious(&self) -> Result<Walls<'a>> {
        let plain = self.take(&|tag| tag.evidence == Evidence::Collision)?;
        let is_plain = !plain.mask.is_empty() && plain.mask.has_floor();
        let has_marks = self.tags.iter().any(|tag| tag.evidence == Evidence::Mark);
        let mut walls = if is_plain && (self.scene.has_physics || !has_marks) {
            plain
        } else {
            self.clear_marks()?
        };
        let least = match (is_plain, self.scene.has_physics) {
            (true, false) => return self.with_floor(walls),
            (true, true) => Evidence::Mark,
            (false, _) => Evidence::Scenery,
        };
        let marked = walls.mask.clone();
        let mut pieces = self.layers.iter().flat_map(|it| &it.pieces);
        let has_barred_sides = pieces.any(|piece| !piece.bars.is_empty());
        for &tag in self.tags.iter().filter(|tag| tag.evidence >= least).take(MAX_TRIED) {
            if walls.chosen.contains(&tag) {
                continue;
            }
            let mask = self.draw(&|other| *other == tag)?;
            if !mask.has_floor() {
                continue;
            }
            if tag.evidence == Evidence::WallLayer && shared(&mask, &marked) == 0 {
                self.refuse_unknown_values(tag)?;
                walls.chosen.insert(tag);
                walls.mask.add(&mask);
            } else if (has_barred_sides || !walls.chosen.is_empty())
                && differs(tag.evidence, &mask, &walls.mask)
            {
                let name = quoted(tag.name);
                return self.ask(&format!("{name} may be walls too, which would change the level"));
            }
        }
        if walls.chosen.is_empty() && !has_barred_sides {
            return self.ask("nothing in the file plainly marks the walls");
        }
        self.with_floor(walls)
    }

    /// The walls from every explicit mark, except any mark that by itself leaves no floor.
    fn clear_marks(&self) -> Result<Walls<'a>> {
        let mut walls = self.take(&|tag| tag.evidence >= Evidence::Mark)?;
        if walls.mask.has_floor() {
            return Ok(walls);
        }
        for tag in self.tags.iter().filter(|tag| tag.evidence >= Evidence::Mark).take(MAX_TRIED) {
            if !self.draw(&|other| other == tag)?.has_floor() {
                walls.chosen.remove(tag);
            }
        }
        self.take(&|tag| walls.chosen.contains(tag))
    }

    fn with_floor(&self, walls: Walls<'a>) -> Result<Walls<'a>> {
        if walls.mask.has_floor() {
            return Ok(walls);
        }
        self.ask("together, the things that are marked as walls leave no floor")
    }

    /// Fails if the layer of `tag` has values whose names don't tell wall from floor, unless the
    /// layer's own name says that it holds walls.
    fn refuse_unknown_values(&self, tag: Tag<'_>) -> Result<()> {
        let is_vague = Evidence::of_layer(tag.name) < Evidence::WallLayer;
        let layers = self.layers.iter().filter(|tagged| is_vague && tagged.tags.contains(&tag));
        let unknown = (layers.flat_map(|tagged| &tagged.pieces))
            .filter(|it| it.is_placed() && it.on_wall_layer.is_none() && it.given.is_none());
        match unknown.filter_map(|it| Some(it.tags.first()?.name)).collect::<Vec<_>>() {
            names if names.is_empty() => Ok(()),
            names => self.ask(&format!("these values may be wall or floor: {}", listing(names))),
        }
    }

    /// Fails with a problem that lists each possible `--walls` value and the cells that it would
    /// block.
    fn ask<T>(&self, message: &str) -> Result<T> {
        let (mut choices, mut full, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        let listed = self.tags.iter().filter(|tag| tag.evidence > Evidence::Unlisted);
        for tag in listed.filter(|tag| seen.insert(tag.name.to_lowercase())).take(MAX_TRIED) {
            let mask = self.draw(&|other| same_name(other.name, tag.name))?;
            if !mask.has_floor() {
                full.push(tag.name);
            } else if !mask.is_empty() {
                let is_likely = tag.evidence >= Evidence::Suspect;
                let name = tag.name.to_owned();
                let is_blocked = mask.blocked().collect();
                choices.push(WallChoice { name, is_likely, size: self.raster.size, is_blocked });
            }
        }
        let aside = |what: &str, names: Vec<&str>| {
            if names.is_empty() { String::new() } else { format!(" ({what}: {})", listing(names)) }
        };
        let missing = aside("not found", self.scene.missing.iter().map(String::as_str).collect());
        let message = format!("{message}{missing}{}", aside("these cover every cell", full));
        Err(Problem::unknown_walls(&message, choices))
    }
}

/// How many cells two masks both block.
fn shared(a: &Mask, b: &Mask) -> usize {
    a.blocked().zip(b.blocked()).filter(|&(a, b)| a && b).count()
}

/// Whether adding a candidate that was not chosen would make a materially different level. Art
/// differs from its walls by a cell here and there, so that alone does not count.
fn differs(evidence: Evidence, candidate: &Mask, walls: &Mask) -> bool {
    let (count, shared) = (shared(candidate, candidate), shared(candidate, walls));
    let mut both = walls.clone();
    both.add(candidate);
    match evidence {
        // If some of the scenery is wall already, the author has marked the parts that block.
        Evidence::Scenery => shared == 0 && count > 0 && both.divides(walls),
        _ => both.has_floor() && (2 * shared < count || both.divides(walls)),
    }
}
