//! What an LDtk file holds that matters for getting about.

use bungalow_core::grid::Point;
use serde::Deserialize;

use crate::import::names::{says_destination, says_portal};

/// A project, or one of its worlds.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Project {
    pub(super) defs: Definitions,
    pub(super) levels: Vec<LevelFile>,
    pub(super) worlds: Vec<Project>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub(super) layers: Vec<LayerDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) identifier: String,
    pub(super) int_grid_values: Vec<ValueDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ValueDefinition {
    /// Before LDtk 0.8 it is the place in the list, from 1.
    pub(super) value: Option<u32>,
    pub(super) identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LevelFile {
    pub(super) identifier: String,
    pub(super) layer_instances: Option<Vec<Layer>>,
    pub(super) external_rel_path: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__cWid")]
    pub(super) width: usize,
    #[serde(rename = "__cHei")]
    pub(super) height: usize,
    #[serde(rename = "__gridSize")]
    pub(super) pixels: f64,
    #[serde(default, rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    offset_y: f64,
    #[serde(default, rename = "intGridCsv")]
    pub(super) values: Vec<u32>,
    /// Before LDtk 0.8, the cells that have a value.
    #[serde(default, rename = "intGrid")]
    pub(super) sparse: Vec<SparseValue>,
    #[serde(default, rename = "entityInstances")]
    pub(super) entities: Vec<Entity>,
}

impl Layer {
    pub(super) const fn offset(&self) -> Point {
        Point::new(self.offset_x, self.offset_y)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseValue {
    pub(super) coord_id: usize,
    /// From 0.
    pub(super) v: u32,
}

#[derive(Deserialize)]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    kind: String,
    #[serde(default)]
    pub(super) iid: serde_json::Value,
    #[serde(default, rename = "__grid")]
    cell: (f64, f64),
    px: Option<(f64, f64)>,
    #[serde(default, rename = "__pivot")]
    pivot: (f64, f64),
    #[serde(default, rename = "fieldInstances")]
    fields: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(default, rename = "__value")]
    value: serde_json::Value,
}

impl Entity {
    /// Its field `name`, or else its kind.
    pub(super) fn name(&self) -> &str {
        let field = self.fields.iter().find(|field| field.name.eq_ignore_ascii_case("name"));
        let own = field.and_then(|field| field.value.as_str());
        own.filter(|name| !name.trim().is_empty()).unwrap_or(&self.kind)
    }

    /// If it is a portal by its kind, the `iid` of the entity that it leads to.
    pub(super) fn destination(&self) -> Option<&str> {
        let fields = self.fields.iter().filter(|_| says_portal(&self.kind));
        fields.filter(|it| says_destination(&it.name)).find_map(|it| it.value["entityIid"].as_str())
    }

    /// The pixel of the level that its pivot is on. One on its edge counts as just inside it.
    pub(super) fn position(&self, layer: &Layer) -> Point {
        let middle = Point::new(0.5, 0.5);
        let by_cell = (Point::from(self.cell) + middle) * layer.pixels;
        layer.offset() + self.px.map_or(by_cell, |at| Point::from(at) + middle - self.pivot.into())
    }
}
