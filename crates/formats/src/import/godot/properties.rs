//! A node's custom properties (script variables and metadata), and its classes.

use std::path::Path;

use super::loader::{Document, Loader};
use super::syntax::Value;
use super::tree::Node;
use crate::Result;
use crate::import::project::Budget;
use crate::import::scene::{self, Properties};

/// The id of the object at a node path, if there is one.
pub(super) type Lookup<'a> = &'a dyn Fn(&str) -> Option<String>;

/// The property that carries one-way collision into the [`Scene`](scene::Scene).
pub(super) const NO_ENTRY: &str = "no_entry";

pub(super) fn no_entry(side: &str) -> Properties {
    scene::only_property(NO_ENTRY, scene::Value::Text(side.to_owned()))
}

/// Whether a property is the engine's own, and not a script's. An instance's overrides mix the two,
/// so a list is needed.
fn is_built_in(name: &str) -> bool {
    const NAMES: &str = "cell_size collision_enabled collision_layer collision_mask disable_mode \
        format input_pickable light_mask material modulate monitorable monitoring motion_mode \
        pause_mode position process_mode rotation scale script self_modulate skew texture \
        tile_data tile_map_data tile_set top_level unique_name_in_owner visible y_sort_enabled \
        z_as_relative z_index";
    name.starts_with('_') || name.contains('/') || NAMES.split(' ').any(|known| known == name)
}

pub(super) fn has_script(node: &Node) -> bool {
    matches!(node.get("script"), Value::External(_) | Value::Internal(_))
}

/// A node's metadata and script variables. Values set in the scenes override the script's defaults.
pub(super) fn of_node(
    node: &Node,
    lookup: Lookup<'_>,
    loader: &mut Loader<'_>,
) -> Result<Properties> {
    let mut properties = Properties::new();
    let has_script = has_script(node);
    if let Some((file, script)) = node.find("script") {
        for (name, value) in loader.defaults(file, script).iter() {
            loader.budget.spend(name.len())?;
            properties.extend(convert(value, file, lookup, loader)?.map(|it| (name.clone(), it)));
        }
    }
    for section in &node.sections {
        let prefix = if has_script { "" } else { "metadata/" };
        for (key, value) in section.under(prefix) {
            loader.budget.spend(8 + key.len())?;
            let name = key.strip_prefix("metadata/").unwrap_or(key);
            if is_built_in(name)
                || section.above_script.binary_search_by(|it| (**it).cmp(key)).is_ok()
            {
                continue;
            }
            match convert(value, &section.file, lookup, loader)? {
                Some(value) => properties.insert(name.to_owned(), value),
                None => properties.remove(name),
            };
        }
    }
    Ok(properties)
}

/// Converts a Godot value to a format-neutral one. `None` if it has no such form.
pub(super) fn convert(
    value: &Value,
    file: &Document,
    lookup: Lookup<'_>,
    loader: &mut Loader<'_>,
) -> Result<Option<scene::Value>> {
    loader.budget.spend(Budget::PROPERTY)?;
    let text = match value {
        Value::Bool(is_on) => is_on.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => loader.without_uid(text)?,
        // A vector could be a position in any scene, or no position, so it becomes text and not a
        // point.
        Value::Numbers(numbers) if numbers.len() == 2 => format!("{},{}", numbers[0], numbers[1]),
        Value::External(_) => {
            file.link(value).map(|it| it.attribute("path").id()).unwrap_or_default()
        }
        Value::NodePath(path) => {
            loader.budget.spend(path.len())?;
            return Ok(lookup(path).map(scene::Value::Object));
        }
        Value::List(items) => {
            let items = items.iter().filter_map(|it| convert(it, file, lookup, loader).transpose());
            return Ok(Some(scene::Value::List(items.collect::<Result<_, _>>()?)));
        }
        _ => return Ok(None),
    };
    loader.budget.spend(text.len())?;
    Ok(Some(scene::Value::Text(text)))
}

/// The scenes that a node is an instance of, its script, its groups and its type.
pub(super) fn classes(node: &Node, budget: &mut Budget) -> Result<Vec<String>> {
    let sections = || node.sections.iter().rev();
    let scenes = sections().filter_map(|it| it.file.link(it.attribute("instance")));
    let script = node.find("script").and_then(|(file, script)| file.link(script));
    let paths = scenes.chain(script).map(|link| Path::new(link.attribute("path").text()));
    let groups = sections().flat_map(|it| it.attribute("groups").items()).map(Value::text);
    let names =
        paths.filter_map(|path| path.file_stem()?.to_str()).chain(groups).chain([node.class()]);
    names.map(|name| budget.spend(Budget::TEXT + name.len()).map(|()| name.to_owned())).collect()
}
