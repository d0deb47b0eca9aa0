//! Turns a scene into a map: first its walls, then its floor's costs and sides, then the objects on
//! it.

use bungalow_core::grid::{Cell, Side, Tile};
use bungalow_core::level::Meaning;
use bungalow_core::level::{printable, quoted, same_name};

use super::candidates::{self, Effect, Item, Piece, SHAPES, Tag, TaggedLayer};
use super::draft::Draft;
use super::names::{self, Evidence};
use super::part::Part;
use super::places::{self, Entity};
use super::raster::{Mask, Raster};
use super::scene::{Note, Properties, Scene};
use super::walls::{self, Walls};
use crate::reading::Placement;
use crate::{Problem, ReadOptions, Result};

/// Turns a scene into a map. Unless `is_only_map`, the scene is one of a game's several maps: it may
/// then lack the layers that the options name, and may refer to objects in the other maps.
pub(crate) fn make(scene: &Scene, options: &ReadOptions, is_only_map: bool) -> Result<Part> {
    let raster = Raster::of(scene)?;
    let mut layers = candidates::tag_layers(scene, options);
    let left_out = walls::drop_hidden_drafts(&mut layers, options);
    let walls = walls::choose(scene, &layers, &raster, options, is_only_map)?;
    let is_chosen = |tag: &Tag<'_>| walls.chosen.contains(tag);

    if let Some((one, other)) = walls.mask.parted_hexagons() {
        let message = format!(
            "a shape is a thin wall between {one} and {other}, and hexagons can't have those"
        );
        let help = "make it cover a hexagon's centre, or name the walls with --walls";
        return Err(Problem::new(message, help));
    }
    let mut draft = Draft::new(raster.size);
    draft.settings.geometry = raster.geometry;
    draft.notes.extend(note_on_choice(&layers, &walls).map(|text| Note::new("walls", text)));
    draft.notes.extend(scene.notes.iter().cloned());
    add_looks(&mut draft, &layers, &raster)?;
    let walled = raster.size.cells().filter(|&cell| walls.mask.has(cell, Mask::WALL));
    draft.change(walled, &|it| it.tile = Tile::WALL)?;
    // The top layer goes first, since a cell that can't be walked is not changed again.
    for tagged in layers.iter().rev().filter(|tagged| tagged.layer.is_data) {
        for (piece, effect) in tagged.effects(&is_chosen) {
            if let Some(fill) = effect.fill {
                draft.change(tagged.cells(piece, &raster)?, &|old| old.clone_from(&fill))?;
            }
        }
    }
    add_costs(&mut draft, &layers, &raster)?;
    add_legend(&mut draft, &layers, &raster)?;
    if walls.mask.has_thin_walls() {
        add_thin_walls(&mut draft, &walls.mask, &raster)?;
    }
    for tagged in &layers {
        for piece in tagged.pieces.iter().filter(|piece| piece.is_placed()) {
            add_sides_and_cover(&mut draft, tagged, piece, &raster)?;
        }
    }
    let mut entities = Vec::new();
    for tagged in &layers {
        for (piece, Effect { is_marked, .. }) in tagged.effects(&is_chosen) {
            // A wall object is dropped, unless it has properties that a warp rule could match.
            if let Item::Object(object) = piece.item
                && !(is_marked && object.properties.is_empty())
            {
                entities.push(Entity::new(object, tagged.name(), is_marked, &draft, &raster));
            }
        }
    }
    let objects = entities.iter().map(|entity| entity.to_map_object(&raster)).collect();
    places::add(&mut draft, entities, &raster, is_only_map)?;

    add_notes(&mut draft, scene, &layers, &walls);
    draft.note("left out the hidden layers that look like drafts", left_out);
    draft.settings.name = Some(printable(&scene.name)).filter(|name| !name.trim().is_empty());
    let values = || layers.iter().flat_map(TaggedLayer::all_tags);
    let is_used = |cell: &&String| values().any(|tag| same_name(tag.name, cell));
    Ok(Part {
        objects,
        positions: scene.position.into_iter().collect(),
        has_unique_ids: scene.has_unique_ids,
        walls: Some(walls.chosen.iter().map(|tag| tag.name.to_owned()).collect()),
        is_gridless: scene.is_gridless,
        legend_used: options.legend.keys().filter(is_used).cloned().collect(),
        placement: Placement { origin: scene.origin, tile_size: scene.cell_size },
        draft,
        ..Part::default()
    })
}

/// Applies `--legend` to tiles, objects and whole layers. Where two walkable meanings overlap, the
/// upper one wins.
fn add_legend(draft: &mut Draft, layers: &[TaggedLayer<'_>], raster: &Raster) -> Result<()> {
    for tagged in layers.iter().filter(|tagged| !tagged.layer.is_data) {
        for (piece, given) in tagged.pieces.iter().filter_map(|it| Some((it, it.given?))) {
            draft.change(tagged.cells(piece, raster)?, &|old| old.clone_from(given))?;
        }
    }
    Ok(())
}

/// Gives cells the names from `looks_like`, which the screen draws them by. It must run before
/// walls are added, since a wall can't be changed afterwards.
fn add_looks(draft: &mut Draft, layers: &[TaggedLayer<'_>], raster: &Raster) -> Result<()> {
    for tagged in layers {
        for piece in tagged.pieces.iter().filter(|piece| piece.is_placed()) {
            if let Some(look) = piece.properties.get("looks_like") {
                let name = Some(printable(look.text().trim())).filter(|name| !name.is_empty());
                draft.change(tagged.cells(piece, raster)?, &|it| it.name.clone_from(&name))?;
            }
        }
    }
    Ok(())
}

/// Bars each side of a floor cell that has a thin wall on it and floor beyond.
fn add_thin_walls(draft: &mut Draft, mask: &Mask, raster: &Raster) -> Result<()> {
    Side::ALL.into_iter().try_for_each(|side| {
        let is_barred =
            |&cell: &Cell| mask.has_thin_wall(cell, side) && mask.is_floor(side.of(cell));
        draft.bar(raster.size.cells().filter(is_barred), side)
    })
}

/// Applies each tile's cost, or else its layer's. Where several lie on one cell, the highest wins.
fn add_costs<'a>(draft: &mut Draft, layers: &[TaggedLayer<'a>], raster: &Raster) -> Result<()> {
    let (mut costs, mut left_out) = (Vec::new(), Vec::new());
    let mut cost_of = |properties: &'a Properties, is_of_tiles: bool| {
        let (name, value) = properties.iter().find(|(name, _)| names::says_cost(name))?;
        let tile = value.text().parse().ok().and_then(|cost| Tile::FLOOR.with_cost(cost).ok());
        let cost = tile.filter(|_| is_of_tiles).map(Tile::cost);
        left_out.extend(cost.is_none().then_some(name.as_str()));
        cost
    };
    for tagged in layers {
        let of_layer = cost_of(&tagged.layer.properties, tagged.layer.objects.is_empty());
        for piece in tagged.pieces.iter().filter(|piece| piece.is_placed()) {
            let own = cost_of(piece.properties, matches!(piece.item, Item::Tile(_)));
            costs.extend(own.or(of_layer).map(|cost| (cost, tagged, piece)));
        }
    }
    draft.note("left out the costs that are not a tile's, from 0.01 to 1,000", left_out);
    costs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    costs.into_iter().try_for_each(|(cost, tagged, piece)| {
        let charge = |it: &mut Meaning| it.tile = it.tile.with_cost(cost).unwrap_or(it.tile);
        draft.change(tagged.cells(piece, raster)?, &charge)
    })
}

/// Bars the sides that a piece's properties name, and makes its cells block sight if it is opaque.
fn add_sides_and_cover<'a>(
    draft: &mut Draft,
    tagged: &TaggedLayer<'a>,
    piece: &Piece<'a>,
    raster: &Raster,
) -> Result<()> {
    for (name, value) in piece.properties {
        if matches!(piece.item, Item::Tile(_)) && names::says_opaque(name) && names::is_yes(value) {
            draft
                .change(tagged.cells(piece, raster)?, &|it| it.tile = it.tile.with_opaque(true))?;
            draft.understood.insert(name.clone());
        }
    }
    if piece.bars.is_empty() {
        return Ok(());
    }
    let cells = tagged.cells(piece, raster)?;
    raster.spend(cells.len() * piece.bars.len())?;
    let is_barred = |side| piece.bars.iter().any(|bar| bar.side == side && !bar.is_outward);
    if Side::ALL.into_iter().all(is_barred) {
        return draft.change(cells, &|it| *it = Tile::WALL.into());
    }
    for bar in &piece.bars {
        let mut step = bar.side.of(Cell::default());
        if let Item::Tile(tile) = piece.item {
            step = tile.flips.apply(step.into()).cell();
        }
        let side = Side::facing(Cell::default(), step).unwrap_or(bar.side);
        let barred = if bar.is_outward { side.opposite() } else { side };
        let cells = cells.iter().map(|&cell| if bar.is_outward { side.of(cell) } else { cell });
        draft.bar(cells, barred)?;
    }
    Ok(())
}

/// The note that says which names marked the walls, and how each value of a data layer was read.
fn note_on_choice(layers: &[TaggedLayer<'_>], walls: &Walls<'_>) -> Option<String> {
    const MAX_NAMED: usize = 20;
    let is_chosen = |tag: &Tag<'_>| walls.chosen.contains(tag);
    let name = |tag: &Tag<'_>| match tag.name {
        SHAPES => "the collision shapes".to_owned(),
        name => quoted(name),
    };
    let mut names: Vec<_> = walls.chosen.iter().map(name).collect();
    names.sort_unstable();
    names.dedup();
    names.truncate(MAX_NAMED);
    let last = names.pop()?;
    let and = if names.is_empty() { "" } else { " and " };
    let data = layers.iter().filter(|it| it.layer.is_data && it.tags.iter().any(is_chosen));
    let values =
        data.flat_map(|tagged| tagged.effects(&is_chosen)).filter_map(|(piece, effect)| {
            let name =
                piece.tags.first().filter(|tag| piece.is_placed() && tag.name != "empty")?.name;
            Some(format!(
                "{} as {}",
                quoted(name),
                effect.fill.map_or(Tile::FLOOR, |fill| fill.tile)
            ))
        });
    let values = values.take(MAX_NAMED).collect::<Vec<_>>().join(", ");
    let with = if values.is_empty() { "" } else { ", with " };
    Some(format!("took the walls from {}{and}{last}{with}{values}", names.join(", ")))
}

/// Adds the notes on what was not used: possible walls that were not chosen, missing files, and
/// gravity.
fn add_notes(draft: &mut Draft, scene: &Scene, layers: &[TaggedLayer<'_>], walls: &Walls<'_>) {
    let is_chosen = |tag: &Tag<'_>| walls.chosen.contains(tag);
    let pieces = || layers.iter().flat_map(|tagged| &tagged.pieces).filter(|it| it.is_placed());
    let sided = pieces().filter(|piece| !piece.bars.is_empty()).flat_map(|piece| piece.properties);
    let sided = sided.filter(|(name, value)| names::bars(name, value).is_some());
    let sided: Vec<_> = sided.map(|(name, _)| name.as_str()).collect();
    if sided.is_empty() && walls.mask.is_empty() && pieces().all(|it| it.given.is_none()) {
        draft.notes.push("no cell is a wall; --walls says what marks them".into());
    }
    draft.understood.extend(sided.iter().map(|&name| name.to_owned()));
    draft.note("took the sides that can't be entered from", sided);

    let (mut left_out, mut is_side_view) = (Vec::new(), scene.is_side_view);
    let has_content = |tagged: &&TaggedLayer<'_>| {
        tagged.pieces.iter().any(|it| it.is_placed() && it.on_wall_layer != Some(Tile::FLOOR))
    };
    for tagged in layers.iter().filter(has_content) {
        let own = tagged.pieces.iter().filter(|it| it.is_placed()).flat_map(|piece| {
            let is_taken = piece.tags.iter().any(is_chosen);
            piece.all_tags().map(move |tag| (tag, is_taken))
        });
        let is_walls = tagged.tags.iter().any(is_chosen);
        let of_layer = tagged.tags.iter().map(|tag| (tag, tagged.layer.is_only_depth));
        for (tag, is_taken) in of_layer.chain(own) {
            let is_settled = is_walls || is_taken || is_chosen(tag);
            let is_listed = tag.evidence > Evidence::Unlisted;
            is_side_view |= is_listed && names::says_side_view(tag.name)
                || tagged.layer.is_data && names::has_word(tag.name, "ladder");
            let matters = tag.evidence > Evidence::None
                || is_listed && !scene.has_physics && names::could_matter(tag.name);
            if matters && !is_settled && !draft.understood.contains(tag.name) {
                left_out.push(tag.name);
            }
        }
    }
    draft.note("not taken as walls, or as anything else", left_out);
    draft.note("left out what was not found", scene.missing.iter().map(String::as_str));
    if is_side_view {
        draft.notes.push("this looks like a side view, and routes here ignore gravity".into());
    }
}
