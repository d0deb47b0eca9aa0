//! What a Tiled map has from elsewhere: tilesets, templates, and its project's classes.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bungalow_core::level::quoted;
use serde::de::DeserializeOwned;

use super::geometry::Found;
use super::model::{self, Gid, Object, Project, Template, Tile, Tileset};
use super::xml::{self, SAVE_AGAIN};
use crate::files::{self, SideFiles, folder_of};
use crate::import::json;
use crate::import::project::Budget;
use crate::import::scene::{self, Properties, Value};
use crate::import::shape::Shape;
use crate::{Problem, Result};

/// Parses a Tiled file as JSON, or as XML whose outermost element must be `tag`.
pub(super) fn parse<T: DeserializeOwned>(text: &str, tag: &str) -> Result<T> {
    if text.trim_start().starts_with('<') { xml::parse(text, tag) } else { json::parse(text) }
}

/// Resolves what a map refers to in other files: tilesets, templates and class defaults.
pub(super) struct Links<'a> {
    files: &'a mut SideFiles,
    folder: PathBuf,
    /// The tilesets, by the number of each one's first tile.
    tilesets: BTreeMap<u32, Arc<Tileset>>,
    /// The number of the first tile of each external tileset, by its file.
    firsts: HashMap<PathBuf, u32>,
    templates: HashMap<(PathBuf, bool), Object>,
    /// Each class's default properties, which Tiled does not write into a map.
    defaults: Arc<HashMap<String, Properties>>,
    pub(super) budget: Budget,
    /// The names of the tilesets and templates that are not there.
    pub(super) missing: Vec<String>,
}

impl<'a> Links<'a> {
    pub(super) fn new(tilesets: Vec<Tileset>, files: &'a mut SideFiles) -> Result<Self> {
        let folder = files.folder();
        let mut links = Self {
            defaults: files
                .cached(&folder, |files| class_defaults(files, &folder).map(Arc::new))?,
            files,
            folder: folder.clone(),
            tilesets: BTreeMap::new(),
            firsts: HashMap::new(),
            templates: HashMap::new(),
            budget: Budget::default(),
            missing: Vec::new(),
        };
        for tileset in tilesets {
            links.add_tileset(tileset.firstgid, tileset, &folder)?;
        }
        Ok(links)
    }

    pub(super) fn find(&self, gid: Gid) -> Found<'_> {
        let id = Some(gid.unflipped()).filter(|&id| id != 0)?;
        let (first, tileset) = self.tilesets.range(..=id).next_back()?;
        Some((tileset, tileset.tiles.0.get(&(id - first))))
    }

    pub(super) fn tile(&self, gid: Gid) -> Option<&Tile> {
        self.find(gid)?.1
    }

    /// Charges the shapes' corners to the budget.
    pub(super) fn charge_shapes(&mut self, shapes: &[Shape]) -> Result<()> {
        self.budget.spend(shapes.iter().map(|shape| size_of_val(shape.points())).sum())
    }

    /// Merges properties. Own ones override inherited ones, which override the class's defaults.
    pub(super) fn properties(
        &mut self,
        class: &str,
        inherited: &Properties,
        own: &model::Properties,
    ) -> Result<Properties> {
        let mut all = Properties::new();
        for class in own.classes.iter().map(String::as_str).chain([class]) {
            let defaults = self.defaults.get(class).cloned().unwrap_or_default();
            self.budget.spend(bytes_of(&defaults))?;
            all.extend(defaults);
        }
        self.budget.spend(bytes_of(inherited) + bytes_of(&own.values))?;
        all.extend(inherited.clone().into_iter().chain(own.values.clone()));
        Ok(all)
    }

    /// A tile's class, if it has one, and all its properties.
    pub(super) fn labels_of_tile(&mut self, gid: Gid) -> Result<(Vec<String>, Properties)> {
        let Some(tile) = self.tile(gid) else { return Ok(Default::default()) };
        let (class, own) = (tile.class().to_owned(), tile.properties.clone());
        let objects = tile.objectgroup.as_ref().map_or(0, |group| group.objects.len());
        self.budget.spend(class.len() + Budget::POINT * objects)?;
        let properties = self.properties(&class, &Properties::new(), &own)?;
        Ok((Vec::from_iter(Some(class).filter(|class| !class.is_empty())), properties))
    }

    /// A tile with no cells for each distinct property in the tilesets. They show how the game
    /// marks its walls, even on a map that has no walls.
    pub(super) fn unplaced_tiles(&self) -> Vec<scene::Tile> {
        let tiles = self.tilesets.values().flat_map(|tileset| tileset.tiles.0.values());
        let all = tiles.flat_map(|tile| &tile.properties.values);
        let mut distinct = BTreeMap::new();
        distinct.extend(all.map(|it| ((it.0, it.1.text()), it)));
        let tile = |(name, value): (&String, &Value)| scene::Tile {
            properties: scene::only_property(name, value.clone()),
            ..scene::Tile::default()
        };
        distinct.into_values().map(tile).collect()
    }

    /// Reads a tileset or a template. One that only refers to another of its kind, as `leads_on`
    /// tells, is refused: Tiled never writes that, and following it could loop for ever.
    fn read<T: DeserializeOwned + Default + Clone + Send + Sync + 'static>(
        &mut self,
        tag: &str,
        path: &Path,
        name: &str,
        leads_on: fn(&T) -> Option<&String>,
    ) -> Result<T> {
        let read = self.files.read_cached(tag, path, |text| {
            let read = parse(text, tag)?;
            let Some(next) = leads_on(&read) else { return Ok(read) };
            let message = if files::resolve(folder_of(path), next) == path {
                "it refers to itself".to_owned()
            } else {
                format!("it only refers to another, {}", quoted(next))
            };
            Err(Problem::new(message, SAVE_AGAIN))
        })?;
        self.missing.extend(read.is_none().then(|| name.to_owned()));
        Ok(read.unwrap_or_default())
    }

    fn add_tileset(&mut self, first: u32, entry: Tileset, folder: &Path) -> Result<()> {
        let mut tileset = Arc::new(entry);
        let mut folder = folder.to_owned();
        if let Some(name) = tileset.source.clone() {
            let path = files::resolve(&folder, &name);
            tileset = self.read("tileset", &path, &name, |it: &Arc<Tileset>| it.source.as_ref())?;
            folder_of(&path).clone_into(&mut folder);
            self.firsts.insert(path, first);
        }
        let groups = tileset.tiles.0.values().filter_map(|tile| tile.objectgroup.as_ref());
        let has_templates = groups.flat_map(|it| &it.objects).any(|it| it.template.is_some());
        if has_templates || !tileset.tileproperties.is_empty() {
            self.complete(Arc::make_mut(&mut tileset), &folder)?;
        }
        self.tilesets.insert(first, tileset);
        Ok(())
    }

    /// Fills in what a tileset's tiles keep elsewhere: old-style `tileproperties`, and the
    /// templates of their collision shapes.
    fn complete(&mut self, tileset: &mut Tileset, folder: &Path) -> Result<()> {
        for (id, properties) in std::mem::take(&mut tileset.tileproperties) {
            tileset.tiles.0.entry(id).or_default().properties = properties;
        }
        let groups = tileset.tiles.0.values_mut().filter_map(|tile| tile.objectgroup.as_mut());
        for object in groups.flat_map(|group| &mut group.objects) {
            *object = self.filled_in(std::mem::take(object), folder, false)?;
        }
        Ok(())
    }

    /// A template's object. If `with_tile`, its tileset is read and its tile is renumbered to match
    /// the map's. That is off for a template that a tileset uses, which could lead back to the
    /// tileset.
    fn template(&mut self, path: &Path, name: &str, with_tile: bool) -> Result<Object> {
        let Template { tileset, mut object } =
            self.read("template", path, name, |it: &Template| it.object.template.as_ref())?;
        let (gid, folder) = (object.gid.take(), folder_of(path));
        if with_tile && let (Some(gid), Some(tileset)) = (gid, tileset) {
            let own_first = tileset.firstgid;
            let source = tileset.source.as_ref().map(|name| files::resolve(folder, name));
            // A tileset that the map does not list is numbered near the top of the range, clear of
            // the map's own tiles.
            let spare = 0x0ff0_0000 - ((self.tilesets.len() as u32 % 64) << 20);
            let first = source.and_then(|source| self.firsts.get(&source).copied());
            if first.is_none() {
                self.add_tileset(spare, tileset, folder)?;
            }
            let moved = gid.0.wrapping_sub(own_first).wrapping_add(first.unwrap_or(spare));
            object.gid = Some(Gid(moved));
        }
        Ok(object)
    }

    /// One of the map's objects, with the fields that it leaves unset taken from its template.
    pub(super) fn with_template(&mut self, own: Object) -> Result<Object> {
        self.filled_in(own, &self.folder.clone(), true)
    }

    fn filled_in(&mut self, own: Object, folder: &Path, with_tile: bool) -> Result<Object> {
        let Some(name) = &own.template else { return Ok(own) };
        let key = (files::resolve(folder, name), with_tile);
        if !self.templates.contains_key(&key) {
            let template = self.template(&key.0, name, with_tile)?;
            self.templates.insert(key.clone(), template);
        }
        let mut base = self.templates[&key].clone();
        let corners = base.polygon.iter().chain(&base.polyline).map(|it| size_of_val(&it[..]));
        let names = [&base.name, &base.kind, &base.class].into_iter().flatten().map(String::len);
        self.budget
            .spend(corners.chain(names).sum::<usize>() + bytes_of(&base.properties.values))?;
        if !own.class().is_empty() {
            (base.kind, base.class) = (own.kind, own.class);
        }
        if own.point
            || own.ellipse
            || own.capsule
            || own.polygon.is_some()
            || own.polyline.is_some()
        {
            (base.point, base.ellipse, base.capsule) = (own.point, own.ellipse, own.capsule);
            (base.polygon, base.polyline) = (own.polygon, own.polyline);
        }
        base.properties.values.extend(own.properties.values);
        base.properties.classes.extend(own.properties.classes);
        Ok(Object {
            id: own.id,
            name: own.name.or(base.name),
            x: own.x,
            y: own.y,
            width: own.width.or(base.width),
            height: own.height.or(base.height),
            rotation: own.rotation.or(base.rotation),
            gid: own.gid.or(base.gid),
            ..base
        })
    }
}

/// About how many bytes some properties take.
fn bytes_of(properties: &Properties) -> usize {
    fn of(value: &Value) -> usize {
        match value {
            Value::List(items) => Budget::TEXT + items.iter().map(of).sum::<usize>(),
            _ => Budget::TEXT + value.text().len(),
        }
    }
    properties.iter().map(|(name, value)| Budget::TEXT + name.len() + of(value)).sum()
}

/// The classes of the nearest project, in a folder or above it.
fn class_defaults(files: &mut SideFiles, folder: &Path) -> Result<HashMap<String, Properties>> {
    let is_project = |path: &PathBuf| path.extension().is_some_and(|it| it == "tiled-project");
    let path =
        folder.ancestors().find_map(|folder| files.list(folder).into_iter().find(is_project));
    let Some(path) = path else { return Ok(HashMap::new()) };
    let project: Option<Project> = files.read("project", &path, |text| json::parse(text))?;
    let classes = project.into_iter().flat_map(|project| project.property_types);
    Ok(classes.map(|class| (class.name, class.members.values)).collect())
}
