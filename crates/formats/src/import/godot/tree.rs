//! A scene's nodes, with those of the scenes that it instances or inherits from.

use std::collections::HashMap;
use std::sync::Arc;

use bungalow_core::grid::Point;

use super::loader::{Document, Loader, SectionRef};
use super::syntax::{NULL, Value};
use crate::import::project::{Budget, MAX_DEPTH};
use crate::import::shape::Transform;
use crate::{Problem, Result};

#[derive(Default)]
pub(super) struct Node {
    pub(super) name: String,
    pub(super) parent: Option<usize>,
    children: Vec<usize>,
    /// The sections that describe this node, each overriding those before it. The first gives its
    /// type.
    pub(super) sections: Vec<SectionRef>,
}

impl Node {
    pub(super) fn class(&self) -> &str {
        self.sections.first().map_or("", SectionRef::class)
    }

    /// A property, with the file that sets it.
    pub(super) fn find(&self, key: &str) -> Option<(&Arc<Document>, &Value)> {
        self.sections.iter().rev().find_map(|it| Some((&it.file, it.properties.get(key)?)))
    }

    pub(super) fn get(&self, key: &str) -> &Value {
        self.find(key).map_or(&NULL, |(_, value)| value)
    }

    /// The resource that a property holds. `what` names its kind in errors.
    pub(super) fn resource(
        &self,
        what: &str,
        key: &str,
        loader: &mut Loader<'_>,
    ) -> Result<Option<SectionRef>> {
        self.find(key).map_or(Ok(None), |(file, value)| loader.resource(what, file, value))
    }

    /// The transform from the node's own pixels to its parent's.
    pub(super) fn transform(&self) -> Transform {
        let number = |keys: &[&str]| keys.iter().find_map(|key| self.get(key).number());
        let turn = number(&["rotation"]).map(f64::to_degrees).or(number(&["rotation_degrees"]));
        let (turn, skew) = (turn.unwrap_or(0.0), number(&["skew"]).unwrap_or(0.0).to_degrees());
        let axes = Transform::axes(Transform::rotation(turn).x, Transform::rotation(turn + skew).y);
        let scale = self.get("scale").point().map(Transform::scale).unwrap_or_default();
        // A control has offsets in place of a position.
        let position = self.get("position").point().unwrap_or_else(|| {
            let sides = [["offset_left", "margin_left"], ["offset_top", "margin_top"]];
            let [left, top] = sides.map(|keys| number(&keys).unwrap_or(0.0));
            Point::new(left, top)
        });
        scale.then(axes).moved(position)
    }
}

pub(super) struct Tree {
    /// The root first, and each node after its parent.
    pub(super) nodes: Vec<Node>,
    by_name: HashMap<(usize, String), usize>,
}

/// The chain of scenes being instanced, outermost first. It catches cycles and too much depth.
#[derive(Clone, Default)]
pub(super) struct Nesting(Vec<Arc<Document>>);

impl Nesting {
    pub(super) fn with(&self, scene: &Arc<Document>) -> Result<Self> {
        if let Some(first) = self.0.iter().position(|open| Arc::ptr_eq(open, scene)) {
            let names: Vec<_> = self.0[first..].iter().chain([scene]).map(|it| it.name()).collect();
            let message = format!("scenes instance each other in a circle: {}", names.join(", "));
            return Err(Problem::new(message, "take one of those instances out"));
        }
        if self.0.len() > MAX_DEPTH {
            let message = "scenes instance each other deeper than the limit of 64";
            return Err(Problem::new(message, "open one of the inner scenes"));
        }
        Ok(Self(self.0.iter().chain([scene]).cloned().collect()))
    }
}

/// About how many bytes a scene's nodes will take with all instances expanded, so that too many are
/// refused before any is copied.
fn bytes_of_copy(
    scene: &Arc<Document>,
    outer: &Nesting,
    known: &mut HashMap<*const Document, usize>,
    loader: &mut Loader<'_>,
) -> Result<usize> {
    if let Some(&bytes) = known.get(&Arc::as_ptr(scene)) {
        return Ok(bytes);
    }
    let nesting = outer.with(scene)?;
    let mut bytes = scene.sections.len();
    for node in scene.sections.iter().filter(|section| section.tag == "node") {
        let [name, parent] = ["name", "parent"].map(|key| node.attribute(key).text().len());
        bytes = bytes.saturating_add(Budget::OBJECT + 2 * name + parent);
        if let instance @ Value::External(_) = node.attribute("instance") {
            let inner = loader.document("scene", scene, instance)?;
            bytes = bytes.saturating_add(bytes_of_copy(&inner, &nesting, known, loader)?);
        }
    }
    known.insert(Arc::as_ptr(scene), bytes);
    Ok(bytes)
}

impl Tree {
    pub(super) fn of(
        scene: &Arc<Document>,
        outer: &Nesting,
        loader: &mut Loader<'_>,
    ) -> Result<Self> {
        let bytes = bytes_of_copy(scene, outer, &mut HashMap::new(), loader)?;
        loader.budget.spend(bytes)?;
        let mut tree = Self { nodes: vec![Node::default()], by_name: HashMap::new() };
        tree.instance(scene, 0, outer, loader)?;
        let name = tree.nodes[0].sections.last().map(|root| root.attribute("name").id());
        tree.nodes[0].name = name.unwrap_or_default();
        Ok(tree)
    }

    pub(super) fn children<'t>(&'t self, node: &'t Node) -> impl Iterator<Item = &'t Node> {
        node.children.iter().map(|&child| &self.nodes[child])
    }

    /// The node at a node path, relative to the node `from`.
    pub(super) fn at(&self, from: usize, path: &str) -> Option<usize> {
        path.split('/').try_fold(from, |node, part| match part {
            "." => Some(node),
            ".." => self.nodes[node].parent,
            name => self.by_name.get(&(node, name.to_owned())).copied(),
        })
    }

    /// Copies a scene's nodes into the tree. The existing node `root` becomes the scene's root.
    fn instance(
        &mut self,
        scene: &Arc<Document>,
        root: usize,
        outer: &Nesting,
        loader: &mut Loader<'_>,
    ) -> Result<()> {
        let nesting = outer.with(scene)?;
        for (index, section) in scene.sections.iter().enumerate().filter(|it| it.1.tag == "node") {
            let [name, parent, class] =
                ["name", "parent", "type"].map(|key| section.attribute(key).text());
            let instance =
                Some(section.attribute("instance")).filter(|it| !matches!(it, Value::Null));
            let node = if parent.is_empty() {
                root
            } else if instance.is_some() || !class.is_empty() {
                // If a node's parent is gone, Godot attaches the node to the root.
                self.add(self.at(root, parent).unwrap_or(root), name)
            } else if let Some(node) = self.at(root, parent).and_then(|it| self.at(it, name)) {
                node
            } else {
                // The section overrides a node that its scene no longer has, or is only a
                // placeholder.
                continue;
            };
            if let Some(instance) = instance {
                let inner = loader.document("scene", scene, instance)?;
                self.instance(&inner, node, &nesting, loader)?;
            }
            self.nodes[node].sections.push(SectionRef { file: Arc::clone(scene), index });
        }
        Ok(())
    }

    fn add(&mut self, parent: usize, name: &str) -> usize {
        let index = self.nodes.len();
        self.nodes.push(Node { name: name.to_owned(), parent: Some(parent), ..Node::default() });
        self.nodes[parent].children.push(index);
        self.by_name.insert((parent, name.to_owned()), index);
        index
    }
}
