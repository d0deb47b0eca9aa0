//! Puts a Tiled map's walls, sides, costs and named things on a grid.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};

use bungalow_core::grid::{self, Cell, Point, Size};

use super::layers::{self, Placed};
use super::links::Tilesets;
use super::model::{Gid, Map, Properties, Tile};
use super::portals::{Located, references};
use super::raster::{Area, Budget, cell_of};
use super::shapes::{Projection, Shape, has_solid_line};
use super::sides::{Bar, Edge, bars, bars_of};
use super::walls::Walls;
use crate::import::draft::{Draft, Spot, WALL};
use crate::import::names::{is_on, says_cost, says_opaque};
use crate::reading::Reading;
use crate::{Problem, ReadOptions};

pub(super) fn make(
    map: &Map,
    projection: Projection,
    tilesets: &Tilesets,
    options: &ReadOptions,
) -> Result<Reading, Problem> {
    let layers = layers::flatten(map);
    let used = tiles_in_use(&layers, tilesets);
    let walls = Walls::choose(&layers, &used, tilesets, options)?;
    let source =
        Source { projection, tilesets, are_walls: walls.of_layers(&layers), walls, layers };
    let mut budget = Budget::new();
    let objects = source.objects(&mut budget)?;
    let [first, last] = if map.infinite {
        source.extent(&objects)
    } else {
        [Cell::new(0, 0), cell_of(Point::new(map.width - 1.0, map.height - 1.0))]
    };
    let span = |first: i32, last: i32| (i64::from(last) - i64::from(first) + 1).max(0) as usize;
    let draft = Draft::new(span(first.x, last.x), span(first.y, last.y))?;
    let mut canvas = Canvas { draft, first, last, budget, bad_costs: Vec::new() };
    canvas.draft.notes.extend(source.walls.note());
    if first != Cell::new(0, 0) {
        canvas.draft.notes.push(format!("cell 0,0 is the infinite map's tile {first}"));
    }
    canvas.add_costs(&source)?;
    canvas.add_wall_tiles(&source)?;
    objects.areas.iter().try_for_each(|area| canvas.add_area(area))?;

    objects.edges.iter().try_for_each(|edge| canvas.add_edge(edge, Cell::default()))?;
    let marked = canvas.add_marks(&source)?;
    canvas.draft.settle_marks()?;

    let moved = |spot| canvas.moved(spot);
    let located = objects.located.iter().map(|&(object, layer, spot)| (object, layer, moved(spot)));
    let portals = references(&located.collect::<Vec<_>>());
    let spots = objects.points.into_iter().chain(objects.zones).map(moved);
    let (spots, Canvas { mut draft, bad_costs, .. }) = (spots.collect::<Vec<_>>(), canvas);
    draft.add_waypoints(&spots);
    draft.add_portals(&portals);
    draft.note("took the sides that can't be entered from", marked.sides.iter().copied());
    draft.note("took the floor that blocks sight from", marked.cover.iter().copied());
    let lines =
        objects.with_lines.into_iter().chain(marked.has_strays.then_some("the Collision Editor"));
    draft.note("left out the lines that are not walls along the edges of cells, in", lines);
    draft.note("left out the objects that have no name and are no wall, in", objects.with_unnamed);
    draft.note("left out the costs that are not a tile's, from 0.01 to 1,000", {
        bad_costs.into_iter().chain(objects.costs)
    });
    let is_taken = |name| marked.sides.contains(name) || marked.cover.contains(name);
    let left_out = source.walls.left_out(&source.layers).filter(|&name| !is_taken(name));
    draft.note("not taken as walls, or as anything else", left_out);
    draft.note("left out what was not found", tilesets.missing.iter().map(String::as_str));
    let (level, notes) = draft.finish("", options)?;
    let placement = Some(projection.placement(first));
    Ok(Reading { placement, takes_walls: true, ..Reading::imported("a Tiled map", level, notes) })
}

/// The tiles that stand on the map, as far as their tilesets say anything about them.
fn tiles_in_use<'a>(layers: &[Placed<'_>], tilesets: &'a Tilesets) -> Vec<&'a Tile> {
    let (mut gids, mut last) = (BTreeSet::new(), Gid::default());
    for placed in layers {
        let objects = placed.layer.objects.iter().filter_map(|object| object.gid);
        for gid in placed.tiles().map(|(_, gid)| gid).chain(objects) {
            if gid != std::mem::replace(&mut last, gid) && tilesets.tile(gid).is_some() {
                gids.insert(gid.unflipped());
            }
        }
    }
    gids.into_iter().filter_map(|gid| tilesets.tile(Gid(gid))).collect()
}

fn costs(properties: &Properties) -> impl Iterator<Item = (&str, Option<grid::Tile>)> {
    let tile = |value: &str| grid::Tile::FLOOR.with_cost(value.trim().parse().ok()?).ok();
    let costs = properties.values.iter().filter(|(name, _)| says_cost(name));
    costs.map(move |(name, value)| (name.as_str(), tile(value)))
}

/// The map, ready to be gone through.
struct Source<'a> {
    projection: Projection,
    tilesets: &'a Tilesets,
    layers: Vec<Placed<'a>>,
    walls: Walls<'a>,
    are_walls: Vec<bool>,
}

/// What a map's objects come to, in Tiled's own cells.
#[derive(Default)]
struct Objects<'a> {
    areas: Vec<Area>,
    edges: Vec<Edge>,
    /// Every point and area that is no wall, with a name or not.
    located: Vec<Located<'a>>,
    points: Vec<Spot<'a>>,
    /// The named areas that are no walls.
    zones: Vec<Spot<'a>>,
    /// The names of the layers that have these, and of the properties that give an object a cost.
    with_lines: Vec<&'a str>,
    with_unnamed: Vec<&'a str>,
    costs: Vec<&'a str>,
}

/// The properties that barred sides and made cover, and whether a tile's line was left out.
#[derive(Default)]
struct Marked<'a> {
    sides: BTreeSet<&'a str>,
    cover: BTreeSet<&'a str>,
    has_strays: bool,
}

impl<'a> Source<'a> {
    fn bars(&self, tile: &Tile) -> Vec<Bar> {
        if self.projection.is_upright() { bars(&tile.properties) } else { Vec::new() }
    }

    /// How many whole cells a layer's tiles are moved by.
    fn shift(&self, placed: &Placed<'_>) -> Cell {
        cell_of(self.projection.cells(placed.offset) + Point::new(0.5, 0.5))
    }

    fn tiles(&self, placed: &Placed<'a>) -> impl Iterator<Item = (Cell, Gid)> + use<'a> {
        let shift = self.shift(placed);
        placed.tiles().map(move |(cell, gid)| (cell.offset(shift.x, shift.y), gid))
    }

    fn objects(&self, budget: &mut Budget) -> Result<Objects<'a>, Problem> {
        let mut found = Objects::default();
        for (placed, &is_walls) in self.layers.iter().zip(&self.are_walls) {
            let (layer, offset) = (placed.layer, self.projection.cells(placed.offset));
            for object in &layer.objects {
                let is_wall = is_walls || self.walls.has_object(object, self.tilesets);
                let solids = if self.walls.has_shapes() {
                    self.projection.solids_of_object(object, self.tilesets)
                } else {
                    Vec::new()
                };
                budget.spend(solids.iter().map(|corners| 64 * corners.len()).sum())?;
                let tile = object.gid.and_then(|gid| self.tilesets.tile(gid));
                budget.spend(tile.map_or(0, |tile| tile.objects().len()))?;
                found.with_lines.extend(tile.is_some_and(has_solid_line).then_some(&*layer.name));
                found.costs.extend(costs(&object.properties).map(|cost| cost.0));
                let spot = |at, bounds| Spot { name: object.name(), cell: cell_of(at), bounds };
                match self.projection.shape(object, self.tilesets) {
                    Shape::Text => {}
                    Shape::Line(points) if is_wall => {
                        let (edges, strays) = Edge::along(&points, offset);
                        found.edges.extend(edges);
                        found.with_lines.extend(strays.then_some(layer.name.as_str()));
                    }
                    Shape::Line(_) => found.with_lines.push(&layer.name),
                    _ if !solids.is_empty() => {
                        found.areas.extend(solids.into_iter().map(|area| Area::new(area, offset)));
                    }
                    Shape::Area(corners) if is_wall => found.areas.push(Area::new(corners, offset)),
                    Shape::Point(at) => {
                        let spot = spot(at + offset, [cell_of(at + offset); 2]);
                        found.located.push((object, &layer.name, spot));
                        found.points.extend((!spot.name.is_empty()).then_some(spot));
                        found.with_unnamed.extend(spot.name.is_empty().then_some(&*layer.name));
                    }
                    Shape::Area(corners) => {
                        let area = Area::new(corners, offset);
                        let spot = spot(area.middle(), area.bounds());
                        found.located.push((object, &layer.name, spot));
                        found.zones.extend((!spot.name.is_empty()).then_some(spot));
                        found.with_unnamed.extend(spot.name.is_empty().then_some(&*layer.name));
                    }
                }
            }
        }
        Ok(found)
    }

    /// The first and the last cell of an infinite map. Coordinates stay Tiled's if they can. A
    /// named thing far from all else is left outside, and not taken for the level's corner.
    fn extent(&self, objects: &Objects<'_>) -> [Cell; 2] {
        let grow = |bounds: Option<[Cell; 2]>, cell: Cell| {
            let [low, high] = bounds.unwrap_or([cell; 2]);
            let low = Cell::new(low.x.min(cell.x), low.y.min(cell.y));
            Some([low, Cell::new(high.x.max(cell.x), high.y.max(cell.y))])
        };
        let fits = |[low, high]: &[Cell; 2]| low.steps_to(*high) < Size::MAX as u32;
        let tiles = self.layers.iter().flat_map(|placed| self.tiles(placed)).map(|tile| tile.0);
        let drawn = tiles.chain(objects.areas.iter().flat_map(Area::bounds)).fold(None, grow);
        let spots = objects.points.iter().chain(&objects.zones).map(|spot| spot.cell);
        let [low, high] = spots.fold(drawn, grow).filter(fits).or(drawn).unwrap_or_default();
        let first = |low: i32, high: i32| if low >= 0 && high < Size::MAX as i32 { 0 } else { low };
        [Cell::new(first(low.x, high.x), first(low.y, high.y)), high]
    }
}

/// The level as it is being drawn, which runs from Tiled's cell `first` to `last`.
struct Canvas<'a> {
    draft: Draft,
    first: Cell,
    last: Cell,
    budget: Budget,
    bad_costs: Vec<&'a str>,
}

impl<'a> Canvas<'a> {
    fn shifted(&self, cell: Cell) -> Cell {
        cell.offset(-self.first.x, -self.first.y)
    }

    fn moved(&self, spot: Spot<'a>) -> Spot<'a> {
        let bounds = spot.bounds.map(|cell| self.shifted(cell));
        Spot { cell: self.shifted(spot.cell), bounds, ..spot }
    }

    /// A tile's cost, or else its layer's. Where several lie on one cell, the dearest counts.
    fn add_costs(&mut self, source: &Source<'a>) -> Result<(), Problem> {
        let mut cost_of = |properties: &'a Properties| {
            let (name, tile) = costs(properties).next()?;
            self.bad_costs.extend(tile.is_none().then_some(name));
            tile
        };
        let (mut dearest, mut known) = (Vec::new(), HashMap::new());
        let has_costs =
            source.tilesets.tiles().any(|tile| costs(&tile.properties).next().is_some());
        for placed in &source.layers {
            let of_layer = cost_of(&placed.layer.properties);
            for (cell, gid) in source.tiles(placed).take_while(|_| has_costs || of_layer.is_some())
            {
                let own = source.tilesets.tile(gid).and_then(|tile| {
                    *known.entry(gid.unflipped()).or_insert_with(|| cost_of(&tile.properties))
                });
                let index = self.draft.size().index(cell.offset(-self.first.x, -self.first.y));
                if let Some((tile, index)) = own.or(of_layer).zip(index) {
                    dearest.resize(self.draft.size().area(), 0);
                    dearest[index] = tile.raw_cost().max(dearest[index]);
                }
            }
        }
        for (cell, raw) in self.draft.size().cells().zip(dearest).filter(|&(_, raw)| raw > 0) {
            let glyph = self.draft.glyph_for(&grid::Tile::FLOOR.with_raw_cost(raw).into())?;
            self.draft.put(cell, glyph);
        }
        Ok(())
    }

    fn add_wall_tiles(&mut self, source: &Source<'a>) -> Result<(), Problem> {
        for (placed, &is_walls) in source.layers.iter().zip(&source.are_walls) {
            let (mut footprints, mut sided) = (HashMap::new(), HashMap::new());
            for (cell, gid) in source.tiles(placed) {
                let cell = self.shifted(cell);
                // On a layer of walls, a tile that says which of its sides collide means just those.
                let has_sides =
                    || source.tilesets.tile(gid).is_some_and(|it| !source.bars(it).is_empty());
                if is_walls
                    && !(source.tilesets.tile(gid).is_some()
                        && *sided.entry(gid).or_insert_with(has_sides))
                {
                    self.draft.put(cell, WALL);
                }
                let Some(tile) = source.tilesets.tile(gid) else { continue };
                if let Entry::Vacant(entry) = footprints.entry(gid) {
                    entry.insert(self.footprint(source, placed, gid, tile)?);
                }
                self.budget.spend(footprints[&gid].len())?;
                for step in &footprints[&gid] {
                    self.draft.put(cell.offset(step.x, step.y), WALL);
                }
            }
        }
        Ok(())
    }

    /// The cells that a tile walls, from its own.
    fn footprint(
        &mut self,
        source: &Source<'a>,
        placed: &Placed<'_>,
        gid: Gid,
        tile: &'a Tile,
    ) -> Result<Vec<Cell>, Problem> {
        const REACH: i32 = 64;
        let mut cells = BTreeSet::from_iter(source.walls.has_tile(tile).then(Cell::default));
        let rest = source.projection.cells(placed.offset) - source.shift(placed).into();
        self.budget.spend(tile.properties.values.len() + tile.objects().len())?;
        if source.walls.has_shapes() {
            for corners in source.projection.solids_of_tile(gid, source.tilesets) {
                let (near, mut work) = ([-REACH, REACH].map(|at| Cell::new(at, at)), corners.len());
                Area::new(corners, rest).draw(near, &mut self.budget, |y, columns| {
                    work += columns.len();
                    cells.extend(columns.map(|x| Cell::new(x, y)));
                })?;
                self.budget.spend(16 * work)?;
            }
        }
        Ok(cells.into_iter().collect())
    }

    /// Bars the sides that tiles speak of or have a line along, and makes cover of opaque ones.
    fn add_marks(&mut self, source: &Source<'a>) -> Result<Marked<'a>, Problem> {
        let mut marked = Marked::default();
        for placed in source.layers.iter().take_while(|_| source.tilesets.tiles().next().is_some())
        {
            let rest = source.projection.cells(placed.offset) - source.shift(placed).into();
            let mut known = HashMap::new();
            for (cell, gid) in source.tiles(placed) {
                let Some(tile) = source.tilesets.tile(gid) else { continue };
                let (bars, edges, is_opaque) = &*known.entry(gid).or_insert_with(|| {
                    let (bars, mut edges, mut is_opaque) = (source.bars(tile), Vec::new(), false);
                    for (name, value) in &tile.properties.values {
                        if !bars.is_empty() && bars_of(name, value).is_some_and(|it| !it.is_empty())
                        {
                            marked.sides.insert(name);
                        } else if says_opaque(name) && is_on(value) {
                            marked.cover.insert(name);
                            is_opaque = true;
                        }
                    }
                    if source.walls.has_shapes() {
                        for line in source.projection.lines_of_tile(gid, source.tilesets) {
                            let (along, strays) = Edge::along(&line, rest);
                            edges.extend(along);
                            marked.has_strays |= strays;
                        }
                    }
                    (bars, edges, is_opaque)
                });
                self.budget.spend(16 * bars.len())?;
                let own = self.shifted(cell);
                for (cell, side) in bars.iter().map(|bar| bar.placed(own, gid)) {
                    self.draft.bar(cell, side);
                }
                edges.iter().try_for_each(|edge| self.add_edge(edge, cell))?;
                if *is_opaque {
                    self.draft.make_opaque(own);
                }
            }
        }
        Ok(marked)
    }

    fn add_edge(&mut self, edge: &Edge, by: Cell) -> Result<(), Problem> {
        self.budget.spend(4)?;
        for (cell, side) in edge.sides(by, [self.first, self.last]) {
            self.budget.spend(32)?;
            self.draft.bar(self.shifted(cell), side);
        }
        Ok(())
    }

    fn add_area(&mut self, area: &Area) -> Result<(), Problem> {
        let (draft, first) = (&mut self.draft, self.first);
        area.draw([first, self.last], &mut self.budget, |y, columns| {
            let [start, end] = [columns.start, columns.end].map(|x| (x - first.x) as usize);
            draft.wall_row(y - first.y, start..end);
        })
    }
}
