//! A map's layers in one list, each with what it has from the groups that it is in.

use bungalow_core::grid::{Cell, Point};

use super::model::{Data, Gid, Layer, Map};

pub(super) struct Placed<'a> {
    pub(super) layer: &'a Layer,
    /// The place in the list of the group that it is in, which comes before it.
    pub(super) group: Option<usize>,
    /// In pixels on the screen.
    pub(super) offset: Point,
}

/// Every layer and group, from the bottom up. A picture says nothing about cells, and is left out.
pub(super) fn flatten(map: &Map) -> Vec<Placed<'_>> {
    let mut waiting: Vec<_> = map.layers.iter().rev().map(|layer| (layer, None)).collect();
    let mut placed: Vec<Placed<'_>> = Vec::new();
    while let Some((layer, group)) = waiting.pop() {
        if layer.kind != "imagelayer" {
            let base = group.map_or(Point::ZERO, |group: usize| placed[group].offset);
            waiting.extend(layer.layers.iter().rev().map(|inner| (inner, Some(placed.len()))));
            placed.push(Placed {
                layer,
                group,
                offset: base + (layer.offsetx, layer.offsety).into(),
            });
        }
    }
    placed
}

impl<'a> Placed<'a> {
    /// Each cell that has a tile, not counting the offset.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (Cell, Gid)> + use<'a> {
        self.layer.chunks.iter().chain([self.layer]).flat_map(|part| {
            let tiles = if let Some(Data::Tiles(tiles)) = &part.data { &tiles[..] } else { &[] };
            let rows = tiles.chunks((part.width as usize).max(1)).zip(part.y as i32..i32::MAX);
            let cells = rows.flat_map(|(row, y)| {
                row.iter().zip(part.x as i32..).map(move |(&gid, x)| (Cell::new(x, y), gid))
            });
            cells.filter(|(_, gid)| gid.unflipped() != 0)
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.layer.objects.is_empty() && self.tiles().next().is_none()
    }
}
