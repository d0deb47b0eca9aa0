//! Objects that are called portals, and that refer to another object.

use std::collections::HashMap;

use super::model::Object;
use crate::import::draft::Spot;
use crate::import::names::{says_destination, says_portal};

/// An object, the name of its layer, and where it is.
pub(super) type Located<'a> = (&'a Object, &'a str, Spot<'a>);

/// Each portal, with the object that it leads to if the map has that. A number alone could as well be
/// a level's, so only a property of the type `object` counts.
pub(super) fn references<'a>(objects: &[Located<'a>]) -> Vec<(Spot<'a>, Option<Spot<'a>>)> {
    let by_id: HashMap<_, _> = objects.iter().map(|it| (it.0.id.to_string(), it.2)).collect();
    let reference = |&(object, layer, spot): &Located<'a>| {
        let property = object.properties.references.iter().find(|name| says_destination(name))?;
        let names = [object.name(), object.class(), layer, property];
        let id = object.properties.values.get(property).filter(|&id| id != "0")?;
        let name = names.into_iter().find(|name| !name.is_empty())?;
        names.into_iter().any(says_portal).then(|| (Spot { name, ..spot }, by_id.get(id).copied()))
    };
    objects.iter().filter_map(reference).collect()
}
