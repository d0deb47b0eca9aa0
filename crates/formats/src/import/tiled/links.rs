//! Brings in the tilesets and templates that a map keeps in other files, as XML or as JSON.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use bungalow_core::level::quoted;
use serde::de::DeserializeOwned;

use super::model::{Gid, Map, Object, Template, Tile, Tileset};
use super::xml;
use crate::Problem;
use crate::files::{self, SideFiles};
use crate::import::json;

/// The most corners and properties that all objects together may take from their templates.
const MOST_BORROWED: usize = 1 << 21;

pub(super) fn parse<T: DeserializeOwned>(text: &str, tag: &str) -> Result<T, Problem> {
    if text.trim_start().starts_with('<') { xml::parse(text, tag) } else { json::parse(text) }
}

/// A map's tilesets, by the number of each one's first tile.
#[derive(Default)]
pub(super) struct Tilesets {
    by_first: BTreeMap<u32, Tileset>,
    /// The names of the tilesets and templates that are not there.
    pub(super) missing: Vec<String>,
}

impl Tilesets {
    /// The tileset that a tile is from, and the tile, if anything is said about it there.
    pub(super) fn find(&self, gid: Gid) -> Option<(&Tileset, Option<&Tile>)> {
        let (first, tileset) = self.by_first.range(..=gid.unflipped()).next_back()?;
        Some((tileset, tileset.tiles.0.get(&(gid.unflipped() - first))))
    }

    pub(super) fn tile(&self, gid: Gid) -> Option<&Tile> {
        self.find(gid)?.1
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.by_first.values().flat_map(|tileset| tileset.tiles.0.values())
    }
}

/// Takes the tilesets out of a map, and fills in each object from its template.
pub(super) fn resolve(map: &mut Map, files: &mut SideFiles<'_>) -> Result<Tilesets, Problem> {
    let folder = files.folder();
    let mut links = Links {
        files,
        tilesets: Tilesets::default(),
        firsts: HashMap::new(),
        templates: HashMap::new(),
        borrowed: 0,
    };
    for tileset in std::mem::take(&mut map.tilesets) {
        links.add_tileset(tileset.firstgid, tileset, &folder)?;
    }
    let mut waiting = Vec::from_iter(&mut map.layers);
    while let Some(layer) = waiting.pop() {
        layer.objects.iter_mut().try_for_each(|object| links.fill_in(object, &folder, true))?;
        waiting.extend(&mut layer.layers);
    }
    Ok(links.tilesets)
}

struct Links<'a, 'f> {
    files: &'a mut SideFiles<'f>,
    tilesets: Tilesets,
    /// The first tile of the tileset in each file.
    firsts: HashMap<PathBuf, u32>,
    templates: HashMap<(PathBuf, bool), Object>,
    borrowed: usize,
}

impl Links<'_, '_> {
    /// Reads a tileset or a template. Tiled makes none that leads on to another of its kind, and
    /// following one could go round for ever.
    fn read<T: DeserializeOwned + Default>(
        &mut self,
        tag: &str,
        path: &Path,
        name: &str,
        leads_on: fn(&T) -> Option<&String>,
    ) -> Result<T, Problem> {
        let read = self.files.read(tag, path, |text| {
            let read = parse(text, tag)?;
            let Some(next) = leads_on(&read) else { return Ok(read) };
            let message = if files::resolve(path.parent().unwrap_or(path), next) == path {
                "it refers to itself".to_owned()
            } else {
                format!("it only refers to another, {}", quoted(next))
            };
            Err(Problem::new(message, "save it from Tiled again"))
        })?;
        self.tilesets.missing.extend(read.is_none().then(|| name.to_owned()));
        Ok(read.unwrap_or_default())
    }

    fn add_tileset(&mut self, first: u32, entry: Tileset, folder: &Path) -> Result<(), Problem> {
        let (mut tileset, mut folder) = (entry, folder.to_owned());
        if let Some(name) = tileset.source.take() {
            let path = files::resolve(&folder, &name);
            tileset =
                self.read("tileset", &path, &name, |tileset: &Tileset| tileset.source.as_ref())?;
            path.parent().unwrap_or(&path).clone_into(&mut folder);
            self.firsts.insert(path, first);
        }
        for (id, properties) in std::mem::take(&mut tileset.tileproperties) {
            tileset.tiles.0.entry(id).or_default().properties = properties;
        }
        let groups = tileset.tiles.0.values_mut().filter_map(|tile| tile.objectgroup.as_mut());
        for object in groups.flat_map(|group| &mut group.objects) {
            self.fill_in(object, &folder, false)?;
        }
        self.tilesets.by_first.insert(first, tileset);
        Ok(())
    }

    /// The object of a template. Only `with_tile` is its tileset read, and its tile numbered as the
    /// map's are: a template that a tileset uses must not lead back to that.
    fn template(&mut self, path: &Path, name: &str, with_tile: bool) -> Result<Object, Problem> {
        let Template { tileset, mut object } =
            self.read("template", path, name, |template: &Template| {
                template.object.template.as_ref()
            })?;
        let (gid, folder) = (object.gid.take(), path.parent().unwrap_or(path));
        if let (Some(gid), Some(tileset), true) = (gid, tileset, with_tile) {
            let own_first = tileset.firstgid;
            let source = tileset.source.as_ref().map(|name| files::resolve(folder, name));
            // One that the map does not list gets numbers from the top, which no tile of its has.
            let spare = 0x0ff0_0000 - ((self.tilesets.by_first.len() as u32 % 64) << 20);
            let first = source.and_then(|source| self.firsts.get(&source).copied());
            if first.is_none() {
                self.add_tileset(spare, tileset, folder)?;
            }
            let moved = gid.0.wrapping_sub(own_first).wrapping_add(first.unwrap_or(spare));
            object.gid = Some(Gid(moved));
        }
        Ok(object)
    }

    fn fill_in(&mut self, own: &mut Object, folder: &Path, with_tile: bool) -> Result<(), Problem> {
        let Some(name) = own.template.take() else { return Ok(()) };
        let key = (folder.join(&name), with_tile);
        if !self.templates.contains_key(&key) {
            let template = self.template(&files::resolve(folder, &name), &name, with_tile)?;
            self.templates.insert(key.clone(), template);
        }
        let base = &self.templates[&key];
        self.borrowed += weight(base);
        if self.borrowed > MOST_BORROWED {
            let message = "with their templates, the objects are larger than the limit of 64 MiB";
            return Err(Problem::new(message, "split the level"));
        }
        inherit(own, base.clone());
        Ok(())
    }
}

/// About how much memory a copy of an object takes beside its own fields, in units of 32 bytes.
fn weight(object: &Object) -> usize {
    let corners = object.polygon.iter().chain(&object.polyline).map(Vec::len).sum::<usize>();
    let properties =
        object.properties.values.iter().map(|(name, value)| name.len() + value.len() + 64);
    let names = [&object.name, &object.kind, &object.class].into_iter().flatten().map(String::len);
    corners / 2 + properties.chain(names).sum::<usize>() / 32
}

/// Gives an object whatever of its template's it does not have of its own.
fn inherit(own: &mut Object, mut base: Object) {
    base.properties.values.append(&mut own.properties.values);
    base.properties.references.append(&mut own.properties.references);
    if !own.class().is_empty() {
        (base.kind, base.class) = (own.kind.take(), own.class.take());
    }
    *own = Object {
        id: own.id.take(),
        name: own.name.take().or(base.name),
        x: own.x,
        y: own.y,
        width: own.width.or(base.width),
        height: own.height.or(base.height),
        rotation: own.rotation.or(base.rotation),
        gid: own.gid.or(base.gid),
        point: own.point || base.point,
        ellipse: own.ellipse || base.ellipse,
        polygon: own.polygon.take().or(base.polygon),
        polyline: own.polyline.take().or(base.polyline),
        ..base
    };
}
