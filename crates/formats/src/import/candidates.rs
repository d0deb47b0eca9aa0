//! Lists each name in a scene that could mark the walls, and works out which cells a choice of
//! names would block.

use std::collections::HashSet;

use bungalow_core::grid::{self, Cell, Kind};
use bungalow_core::level::{Meaning, printable, same_name};

use super::names::{self, Bar, Evidence};
use super::raster::{MIN_OVERLAP, Mask, Raster};
use super::scene::{Layer, Object, Properties, Scene, Tile};
use super::shape::{Shape, Transform};
use crate::{ReadOptions, Result};

/// A name that `--walls` takes: a layer's, a class's, a property's or an object's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tag<'a> {
    pub(super) name: &'a str,
    pub(super) evidence: Evidence,
}

/// What `--walls` calls the collision shapes.
pub(super) const SHAPES: &str = "shapes";

/// A choice of walls: a predicate that is true for the tags that mark them.
pub(super) type Choice<'c> = &'c dyn Fn(&Tag<'_>) -> bool;

#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    Tile(&'a Tile),
    Object(&'a Object),
}

/// A tile or an object, with what its names and properties say.
pub(super) struct Piece<'a> {
    pub(super) item: Item<'a>,
    pub(super) properties: &'a Properties,
    pub(super) tags: Vec<Tag<'a>>,
    /// The tag of the item's collision shapes, if it has any and does not move.
    shapes: Option<Tag<'a>>,
    /// The sides that its properties say can't be crossed.
    pub(super) bars: Vec<Bar>,
    /// The meaning that `--legend` gives it, if any.
    pub(super) given: Option<&'a Meaning>,
    /// The tile that it becomes if its layer is chosen as walls. `None` for a data layer's value
    /// whose name does not tell.
    pub(super) on_wall_layer: Option<grid::Tile>,
}

/// A layer with its tags, and the tiles and objects on it.
pub(super) struct TaggedLayer<'a> {
    pub(super) layer: &'a Layer,
    pub(super) tags: Vec<Tag<'a>>,
    pub(super) pieces: Vec<Piece<'a>>,
}

/// What a piece does to the level under one choice of walls.
pub(super) struct Effect {
    /// The meaning that it gives the cells that it covers, if any.
    pub(super) fill: Option<Meaning>,
    /// Whether its collision shapes are drawn as walls.
    pub(super) has_solids: bool,
    /// Whether it is wall by a name or a property, and not only by its collision shapes.
    pub(super) is_marked: bool,
}

fn property_tags(properties: &Properties) -> impl Iterator<Item = Tag<'_>> {
    properties.iter().filter_map(|(name, value)| {
        Some(Tag { name, evidence: Evidence::of_property(name, value)? })
    })
}

fn tags(names: &[String], weigh: impl Fn(&str) -> Evidence) -> impl Iterator<Item = Tag<'_>> {
    let names = names.iter().filter(|name| !name.is_empty());
    names.map(move |name| Tag { name, evidence: weigh(name) })
}

fn strongest(tags: &[Tag<'_>]) -> Evidence {
    tags.iter().map(|tag| tag.evidence).max().unwrap_or(Evidence::None)
}

/// Raises the evidence of a layer's own name, which is its first tag, to at least `least`.
fn raise_own_name(tags: &mut [Tag<'_>], least: Evidence) {
    if let Some(tag) = tags.first_mut() {
        tag.evidence = tag.evidence.max(least);
    }
}

/// Stops some tags from counting as evidence of walls. `--walls` can still name them.
fn silence(tags: &mut [Tag<'_>]) {
    for tag in tags {
        tag.evidence = tag.evidence.min(Evidence::None);
    }
}

/// Tags each layer that lies on the grid, which is every layer without parallax.
pub(super) fn tag_layers<'a>(scene: &'a Scene, options: &'a ReadOptions) -> Vec<TaggedLayer<'a>> {
    let layers = scene.layers.iter().filter(|layer| !layer.has_parallax);
    let mut layers: Vec<_> = layers.map(|layer| TaggedLayer::of(layer, scene, options)).collect();
    // A data layer exists to be read by the game, so it counts as evidence even if its name says
    // nothing.
    let data = || layers.iter().filter(|tagged| tagged.layer.is_data);
    let is_named = data().any(|tagged| strongest(&tagged.tags) >= Evidence::WallLayer);
    let is_only_data_layer = data().count() == 1;
    for TaggedLayer { layer, tags, .. } in layers.iter_mut().filter(|tagged| tagged.layer.is_data) {
        if !is_only_data_layer && layer.names.iter().any(|name| names::says_backdrop(name)) {
            continue;
        }
        let least = match has_wall_value(layer) || is_only_data_layer {
            true if is_named => Evidence::Suspect,
            true => Evidence::WallLayer,
            false => Evidence::Scenery,
        };
        raise_own_name(tags, least);
    }
    suspect_parents(&mut layers);
    layers
}

/// Makes the parent class of a wall object a suspect. Games often collide with that parent, and so
/// with its other children too.
fn suspect_parents(layers: &mut [TaggedLayer<'_>]) {
    let parents = layers.iter().flat_map(|tagged| &tagged.pieces).filter_map(|piece| {
        let Item::Object(object) = piece.item else { return None };
        let is_wall =
            |class: &String| piece.tags.contains(&Tag { name: class, evidence: Evidence::Mark });
        let [own, parent, ..] = &object.classes[..] else { return None };
        is_wall(own).then_some(parent.as_str())
    });
    let parents: HashSet<_> = parents.collect();
    let pieces = layers.iter_mut().flat_map(|tagged| &mut tagged.pieces);
    let tags =
        pieces.filter(|it| it.on_wall_layer == Some(grid::Tile::WALL)).flat_map(|it| &mut it.tags);
    for tag in tags.filter(|tag| parents.contains(tag.name)) {
        tag.evidence = tag.evidence.max(Evidence::Suspect);
    }
}

fn has_wall_value(layer: &Layer) -> bool {
    layer.tiles.iter().flat_map(|tile| &tile.classes).any(|name| names::says_solid(name))
}

impl<'a> TaggedLayer<'a> {
    fn of(layer: &'a Layer, scene: &Scene, options: &'a ReadOptions) -> Self {
        let by_property = property_tags(&layer.properties).map(|tag| match tag.evidence {
            Evidence::Mark => Tag { evidence: Evidence::Collision, ..tag },
            _ => tag,
        });
        let mut tags: Vec<_> = tags(&layer.names, Evidence::of_layer).chain(by_property).collect();
        // A layer of several areas with no name, class or property is most often collision data.
        let is_bare = |object: &Object| {
            matches!(object.shape, Shape::Area(_))
                && object.name.is_empty()
                && object.classes.is_empty()
                && object.properties.is_empty()
        };
        if layer.objects.len() > 1 && layer.objects.iter().all(is_bare) {
            raise_own_name(&mut tags, Evidence::Suspect);
        }
        let is_collision = strongest(&tags) == Evidence::Collision && !layer.is_only_depth;
        let is_from_above = layer.is_data && !is_collision && has_wall_value(layer);
        let values = layer.tiles.iter().filter(|tile| !tile.cells.is_empty());
        let unnamed = values.filter(|tile| tile.classes.is_empty()).count();
        let tiles = layer.tiles.iter().map(|tile| {
            let mut piece = Piece::of(Item::Tile(tile), scene, is_collision);
            if layer.is_data {
                piece.judge_value(tile, is_from_above, unnamed == 1);
            }
            piece
        });
        let objects =
            layer.objects.iter().map(|it| Piece::of(Item::Object(it), scene, is_collision));
        let mut pieces: Vec<_> = tiles.chain(objects).collect();
        let given = |tag: &Tag<'_>| {
            options.legend.iter().find(|it| same_name(it.0, tag.name)).map(|it| it.1)
        };
        let of_layer = tags.iter().filter(|_| !layer.is_data).find_map(given);
        for piece in &mut pieces {
            piece.given = piece.tags.iter().find_map(given).or(of_layer);
        }
        // If the engine has its own collision shapes, or the layer only orders the drawing, the
        // layer's name is no evidence of walls.
        if scene.has_physics || layer.is_only_depth {
            silence(&mut tags);
        }
        Self { layer, tags, pieces }
    }

    /// The layer's own name.
    pub(super) fn name(&self) -> &'a str {
        self.layer.names.first().map_or("", String::as_str)
    }

    pub(super) fn all_tags(&self) -> impl Iterator<Item = &Tag<'a>> {
        self.tags.iter().chain(self.pieces.iter().flat_map(Piece::all_tags))
    }

    /// Each piece, with its effect under a choice of walls.
    pub(super) fn effects(&self, choice: Choice<'_>) -> impl Iterator<Item = (&Piece<'a>, Effect)> {
        // If particular values of a data layer are chosen, its other values are not walls.
        let has_picks = || self.pieces.iter().flat_map(|piece| &piece.tags).any(choice);
        let is_walls = self.tags.iter().any(choice) && !(self.layer.is_data && has_picks());
        self.pieces.iter().map(move |piece| (piece, piece.effect(is_walls, choice)))
    }

    /// The cells that a piece of this layer covers.
    pub(super) fn cells(&self, piece: &Piece<'_>, raster: &Raster) -> Result<Vec<Cell>> {
        match piece.item {
            Item::Tile(tile) => raster.under_tile(self.layer, tile),
            Item::Object(object) => raster.under_shape(&object.shape.transformed(raster.to_cells)),
        }
    }
}

impl<'a> Piece<'a> {
    fn of(item: Item<'a>, scene: &Scene, is_on_collision_layer: bool) -> Self {
        let (name, classes, properties, solids) = match item {
            Item::Tile(it) => (&[][..], &it.classes, &it.properties, &it.solids),
            Item::Object(it) => {
                (std::slice::from_ref(&it.name), &it.classes, &it.properties, &it.solids)
            }
        };
        let mut own: Vec<_> =
            tags(classes, Evidence::of_class).chain(tags(name, Evidence::of_object_name)).collect();
        let seems_movable = !is_on_collision_layer
            && strongest(&own) < Evidence::Suspect
            && name.iter().chain(classes).any(|name| names::says_movable(name));
        let moves = matches!(item, Item::Object(object) if object.moves)
            || seems_movable && !scene.has_physics;
        if moves || scene.has_physics {
            silence(&mut own);
        }
        own.extend(property_tags(properties).filter(|_| !moves).map(|tag| match item {
            Item::Object(_) if tag.evidence == Evidence::None => {
                Tag { evidence: Evidence::Unlisted, ..tag }
            }
            _ => tag,
        }));
        let evidence = if scene.has_physics { Evidence::Collision } else { Evidence::Mark };
        let bars = properties.iter().filter(|_| !scene.is_isometric && !moves);
        let is_floor = moves || classes.iter().any(|class| names::says_empty(class));
        Self {
            item,
            properties,
            tags: own,
            shapes: (!solids.is_empty() && !moves).then_some(Tag { name: SHAPES, evidence }),
            bars: bars.filter_map(|(name, value)| names::bars(name, value)).flatten().collect(),
            given: None,
            on_wall_layer: Some(if is_floor { grid::Tile::FLOOR } else { grid::Tile::WALL }),
        }
    }

    /// Judges a data layer's value by its name. Its tags carry no evidence, since the layer is
    /// weighed as a whole. Soil is floor if `is_from_above`, and the layer's only unnamed value is
    /// wall.
    fn judge_value(&mut self, tile: &'a Tile, is_from_above: bool, is_only_unnamed: bool) {
        self.tags = tags(&tile.classes, |_| Evidence::None).collect();
        for name in &tile.aliases {
            let evidence = if self.tags.is_empty() { Evidence::None } else { Evidence::Unlisted };
            self.tags.push(Tag { name, evidence });
        }
        let is_soil = is_from_above && tile.classes.iter().any(|name| names::says_soil(name));
        self.on_wall_layer = (tile.classes.iter().find_map(|name| names::tile_named(name)))
            .or(is_soil.then_some(grid::Tile::FLOOR))
            .or((tile.classes.is_empty() && is_only_unnamed).then_some(grid::Tile::WALL));
    }

    pub(super) fn all_tags(&self) -> impl Iterator<Item = &Tag<'a>> {
        self.tags.iter().chain(&self.shapes)
    }

    /// Whether the piece occurs in the level. A tileset's unused tile does not.
    pub(super) fn is_placed(&self) -> bool {
        !matches!(self.item, Item::Tile(tile) if tile.cells.is_empty())
    }

    fn effect(&self, is_on_wall_layer: bool, choice: Choice<'_>) -> Effect {
        let is_chosen = self.tags.iter().any(choice);
        let is_tile = matches!(self.item, Item::Tile(_));
        let tile = match self.on_wall_layer {
            // A piece that names its colliding sides blocks only those sides.
            _ if !(self.bars.is_empty() || is_chosen && is_tile) => grid::Tile::FLOOR,
            _ if is_chosen => grid::Tile::WALL,
            on_wall_layer if is_on_wall_layer => on_wall_layer.unwrap_or(grid::Tile::WALL),
            Some(grid::Tile::DOOR) => grid::Tile::DOOR,
            _ => grid::Tile::FLOOR,
        };
        // An object, or a tile that is larger than its cell, is solid where its shapes say.
        let is_outside =
            |at: &grid::Point| at.x.max(at.y) > 1.0 + MIN_OVERLAP || at.x.min(at.y) < -MIN_OVERLAP;
        let (has_extent, by_solids) = match self.item {
            Item::Tile(it) => (true, it.solids.iter().flat_map(Shape::points).any(is_outside)),
            Item::Object(it) => (!it.shape.points().is_empty(), !it.solids.is_empty()),
        };
        let is_marked = tile == grid::Tile::WALL && (has_extent || by_solids);
        let fills = tile != grid::Tile::FLOOR && has_extent && !by_solids;
        let mut fill = self.given.cloned().or(fills.then(|| tile.into()));
        // The name is kept, since the screen draws furniture named `water` or `tree` in its own
        // way.
        if let (Some(fill), Item::Tile(Tile { classes, .. })) = (&mut fill, self.item)
            && let (Kind::Furniture, Some(name)) = (fill.tile.kind(), classes.first())
        {
            fill.name.get_or_insert_with(|| printable(name));
        }
        let has_solids = is_marked && by_solids || self.shapes.as_ref().is_some_and(choice);
        Effect { fill, has_solids, is_marked }
    }
}

/// The cells that a choice blocks.
pub(super) fn draw(
    layers: &[TaggedLayer<'_>],
    raster: &Raster,
    choice: Choice<'_>,
) -> Result<Mask> {
    /// About how many cells could be drawn in the time that judging a piece takes.
    const WORK_PER_PIECE: usize = 16;
    let mut mask = Mask::new(raster);
    for tagged in layers {
        raster.spend(WORK_PER_PIECE * tagged.pieces.len())?;
        for (piece, Effect { fill, has_solids, .. }) in tagged.effects(choice) {
            // A meaning from `--legend` applies under every choice, so it is left out when
            // comparing choices.
            let fill = fill.filter(|_| piece.given.is_none());
            let blocks = fill.map(|fill| fill.tile).filter(|tile| !tile.is_walkable());
            match piece.item {
                Item::Tile(tile) => {
                    if let Some(kind) = blocks.map(grid::Tile::kind) {
                        let bit = if kind == Kind::Wall { Mask::WALL } else { Mask::GAP };
                        mask.mark(tagged.cells(piece, raster)?, bit);
                    }
                    let to_cells = tagged.layer.placement.then(raster.to_cells);
                    for &cell in tile.cells.iter().take_while(|_| has_solids) {
                        let placed =
                            Transform::translation(tagged.layer.corner(cell)).then(to_cells);
                        for shape in &tile.solids {
                            raster.draw(&shape.transformed(placed), &mut mask)?;
                        }
                    }
                }
                Item::Object(object) => {
                    let solids = object.solids.iter().filter(|_| has_solids);
                    for shape in solids.chain(blocks.map(|_| &object.shape)) {
                        raster.draw(&shape.transformed(raster.to_cells), &mut mask)?;
                    }
                }
            }
        }
    }
    Ok(mask)
}
