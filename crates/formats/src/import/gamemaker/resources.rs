//! The objects, sprites and tilesets that a room refers to, each read once.

use std::collections::HashMap;
use std::sync::Arc;

use bungalow_core::grid::Point;
use bungalow_core::level::quoted;
use serde::de::DeserializeOwned;

use super::code;
use super::model::{self, Instance, Reference, Sprite, Tileset, Variable};
use crate::files::{SideFiles, resolve};
use crate::import::project::{Budget, Folder, MAX_DEPTH, not_found};
use crate::import::scene::{Properties, Value};
use crate::import::shape::{Shape, Transform};
use crate::{Problem, Result};

/// A GameMaker object, with what it inherits from its ancestors.
#[derive(Default)]
pub(super) struct Class {
    /// Its name, and those of its ancestors.
    pub(super) names: Vec<String>,
    pub(super) variables: Properties,
    pub(super) is_solid: bool,
    pub(super) mask: Option<Sprite>,
}

impl Class {
    /// About how many bytes a copy of the class takes, for the [`Budget`].
    pub(super) fn size(&self) -> usize {
        let variables = self.variables.iter().map(|(name, value)| name.len() + value.text().len());
        self.names.iter().map(String::len).chain(variables).map(|it| Budget::PROPERTY + it).sum()
    }
}

pub(super) struct Resources<'a> {
    folder: Folder<'a>,
    classes: HashMap<String, Arc<Class>>,
    pub(super) budget: Budget,
}

impl<'a> Resources<'a> {
    /// A room always lies in `rooms/NAME` of its project.
    pub(super) fn new(files: &'a mut SideFiles) -> Self {
        let root = resolve(&files.folder(), "../..");
        let folder = Folder::new(files, root);
        Self { folder, classes: HashMap::new(), budget: Budget::default() }
    }

    pub(super) fn tileset(&mut self, tileset: &Reference) -> Result<Tileset> {
        read(&mut self.folder, "tileset", tileset)
    }

    /// Reads an object and its ancestors. `depth` counts the descendants being read, to catch a
    /// cycle of parents.
    pub(super) fn class(&mut self, object: &Reference, depth: usize) -> Result<Arc<Class>> {
        if let Some(known) = self.classes.get(&object.path) {
            return Ok(Arc::clone(known));
        }
        if depth > MAX_DEPTH {
            let name = quoted(&object.name);
            let message = format!("the parents of {name} run in a circle, or past the limit of 64");
            return Err(Problem::new(message, "take one of the parents away"));
        }
        let own: model::Object = read(&mut self.folder, "object", object)?;
        let parent =
            own.parent_object_id.map(|parent| self.class(&parent, depth + 1)).transpose()?;
        let parent = parent.unwrap_or_default();
        let mask = own.sprite_mask_id.or(own.sprite_id);
        let mask = mask.map(|it| read(&mut self.folder, "sprite", &it));
        let mut class = Class {
            names: [&object.name].into_iter().chain(&parent.names).cloned().collect(),
            variables: parent.variables.clone(),
            is_solid: own.solid,
            mask: mask.transpose()?,
        };
        class.variables.extend(values(&own.overridden_properties).chain(values(&own.properties)));
        self.budget.spend(class.size())?;
        let class = Arc::new(class);
        self.classes.insert(object.path.clone(), Arc::clone(&class));
        Ok(class)
    }

    /// The assignments in an instance's creation code, or `None` if the code's file is missing.
    pub(super) fn assignments(
        &mut self,
        instance: &Instance,
    ) -> Result<Option<Vec<(String, String)>>> {
        let (room, name) = match &instance.inherited_item_id {
            Some(it) if instance.inherit_code => (resolve(&self.folder.root, &it.path), &it.name),
            _ => (self.folder.files.own_path(), &instance.name),
        };
        let path = room.with_file_name(format!("InstanceCreationCode_{name}.gml"));
        self.folder.read("creation code", &path, |code| Ok(code::assignments(code)))
    }
}

fn read<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    folder: &mut Folder<'_>,
    what: &str,
    resource: &Reference,
) -> Result<T> {
    let help =
        "open the room where it lies in its project, in rooms/NAME, with all the project's files";
    let path = resolve(&folder.root, &resource.path);
    folder.read(what, &path, model::parse)?.ok_or_else(|| not_found(what, &resource.path, help))
}

pub(super) fn values(variables: &[Variable]) -> impl Iterator<Item = (String, Value)> {
    variables.iter().filter_map(|variable| {
        let name = variable.property_id.as_ref().map(|it| &it.name).or(variable.name.as_ref())?;
        Some((name.clone(), Value::Text(code::literal(variable.value.as_ref()?))))
    })
}

/// Values of a sprite's `collision_kind`. Any other is a rectangle that turns.
const PRECISE: u8 = 0;
const RECTANGLE: u8 = 1;
const ELLIPSE: u8 = 2;
const DIAMOND: u8 = 3;
const PRECISE_PER_FRAME: u8 = 4;

impl Sprite {
    /// Whether the sprite collides by its pixels. No picture is read, so only their bounding box is
    /// known.
    pub(super) const fn is_precise(&self) -> bool {
        matches!(self.collision_kind, PRECISE | PRECISE_PER_FRAME)
    }

    /// The sprite's collision mask, where `placed` puts the sprite's origin in the room.
    pub(super) fn mask(&self, placed: Transform) -> Shape {
        const CORNERS: [(f64, f64); 4] = [(0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5)];
        let corner = Point::new(self.bbox_left, self.bbox_top);
        let size = Point::new(self.bbox_right + 1.0, self.bbox_bottom + 1.0) - corner;
        let shape = match self.collision_kind {
            ELLIPSE => Shape::rounded(size, size * 0.5),
            DIAMOND => {
                Shape::Area(CORNERS.map(Point::from).into()).transformed(Transform::scale(size))
            }
            _ => Shape::rectangle(size),
        };
        let origin = Point::new(self.sequence.xorigin, self.sequence.yorigin);
        let shape = shape.transformed(Transform::translation(corner - origin).then(placed));
        match shape.bounds() {
            // A plain rectangle stays upright when its instance turns, and grows to the bounding
            // box.
            Some([low, high]) if self.collision_kind == RECTANGLE => {
                Shape::rectangle(high - low).moved(low)
            }
            _ => shape,
        }
    }
}
