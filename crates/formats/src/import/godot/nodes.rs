//! Goes through a tree of nodes, and gathers its layers of tiles and its objects in the world's pixels.

use std::sync::Arc;

use bungalow_core::grid::Point;

use super::loader::{Document, Loader};
use super::tree::{Nesting, Node, Tree};
use super::{properties, shapes, tiles};
use crate::Result;
use crate::import::names;
use crate::import::project::Budget;
use crate::import::scene::{Layer, Object};
use crate::import::shape::{Shape, Transform};

/// The node types that have no 2D transform, so that their children don't move with their
/// ancestors.
const PLACELESS: &str = "AnimationPlayer AnimationTree AudioStreamPlayer CanvasLayer \
    MultiplayerSpawner Node ParallaxBackground SubViewport Timer Viewport Window";

/// The type that marks a place, in Godot 4 and in Godot 3.
const MARKERS: [&str; 2] = ["Marker2D", "Position2D"];

/// Values of a node's `process_mode`.
const INHERIT: i64 = 0;
const DISABLED: i64 = 4;
/// The `disable_mode` by which a disabled body is taken out of the physics.
const REMOVE: i64 = 0;

/// The layers, objects and ledges gathered from a scene, in the world's pixels.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) layers: Vec<Layer>,
    pub(super) objects: Vec<Object>,
    pub(super) ledges: Vec<Ledge>,
}

/// The edge of a one-way shape, which can't be crossed in one direction.
pub(super) struct Ledge {
    pub(super) ends: [Point; 2],
    /// The direction in which the edge can't be crossed.
    pub(super) barred: Point,
}

/// What a node has from its ancestors and passes on.
#[derive(Clone, Copy, Default)]
struct State {
    to_world: Transform,
    /// The node's position. A node that has no transform takes its parent's.
    at: Point,
    is_disabled: bool,
    has_parallax: bool,
    /// Whether the node is, or is a part of, a character or a rigid body.
    moves: bool,
}

impl State {
    fn of(node: &Node, parent: Self) -> Self {
        let class = node.class();
        let is_placeless = PLACELESS.split(' ').any(|it| it == class);
        let to_world = match node.get("top_level").is_on() {
            _ if is_placeless => Transform::default(),
            true => node.transform(),
            false => node.transform().then(parent.to_world),
        };
        let is_disabled = match node.get("process_mode").choice() {
            INHERIT => parent.is_disabled,
            mode => mode == DISABLED,
        };
        Self {
            to_world,
            at: if is_placeless { parent.at } else { to_world.origin },
            is_disabled,
            has_parallax: parent.has_parallax || class.starts_with("Parallax"),
            moves: parent.moves
                || matches!(class, "CharacterBody2D" | "KinematicBody2D" | "RigidBody2D"),
        }
    }

    fn is_solid(&self, node: &Node) -> bool {
        matches!(node.class(), "StaticBody2D" | "AnimatableBody2D")
            && node.get("collision_layer").number() != Some(0.0)
            && !(self.is_disabled && node.get("disable_mode").choice() == REMOVE)
    }
}

impl Contents {
    pub(super) fn of(scene: &Arc<Document>, mut loader: Loader<'_>) -> Result<Self> {
        let outer = Nesting::default();
        let tree = Tree::of(scene, &outer, &mut loader)?;
        let mut walker = Walker { loader, contents: Self::default(), nodes: 0 };
        walker.add(&tree, State::default(), &outer.with(scene)?)?;
        Ok(walker.contents)
    }

    /// Moves everything by a transform.
    pub(super) fn transform(&mut self, by: Transform) {
        for layer in &mut self.layers {
            layer.placement = layer.placement.then(by);
        }
        for Object { at, shape, solids, .. } in &mut self.objects {
            *at = by.apply(*at);
            solids.iter_mut().chain([shape]).for_each(|shape| *shape = shape.transformed(by));
        }
        for Ledge { ends, barred } in &mut self.ledges {
            (*ends, *barred) = (ends.map(|end| by.apply(end)), by.apply(*barred) - by.origin);
        }
    }
}

/// Goes through the nodes, and fills in the contents.
struct Walker<'a> {
    loader: Loader<'a>,
    contents: Contents,
    /// How many nodes have been given an id.
    nodes: usize,
}

impl Walker<'_> {
    fn add(&mut self, tree: &Tree, base: State, nesting: &Nesting) -> Result<()> {
        let first_id = self.nodes;
        let mut states = Vec::new();
        self.nodes += tree.nodes.len();
        for (index, node) in tree.nodes.iter().enumerate() {
            self.loader.budget.spend(Budget::PROPERTY * (1 + node.sections.len()))?;
            let parent = node.parent.map_or(base, |parent| states[parent]);
            let state = State::of(node, parent);
            states.push(state);
            if parent.moves {
                continue;
            }
            if matches!(node.class(), "TileMap" | "TileMapLayer") {
                let is_in_body = node.parent.is_some_and(|it| parent.is_solid(&tree.nodes[it]));
                let tiles = tiles::of_node(node, is_in_body, &mut self.loader)?;
                self.add_tiles(tiles, state, nesting)?;
            } else if !state.has_parallax && !node.class().starts_with("Collision") {
                self.add_object(tree, index, first_id, state)?;
            }
        }
        Ok(())
    }

    fn add_tiles(&mut self, tiles: tiles::Tiles, state: State, nesting: &Nesting) -> Result<()> {
        self.contents.layers.extend(tiles.layers.into_iter().map(|layer| Layer {
            placement: layer.placement.then(state.to_world),
            has_parallax: state.has_parallax,
            ..layer
        }));
        for (scene, centres) in tiles.scenes {
            let tree = Tree::of(&scene, nesting, &mut self.loader)?;
            let inner = nesting.with(&scene)?;
            for centre in centres {
                let to_world = Transform::translation(centre).then(state.to_world);
                self.add(&tree, State { to_world, at: to_world.origin, ..state }, &inner)?;
            }
        }
        Ok(())
    }

    /// Adds a node as an object if it is a marker or a static body, or has a script or metadata.
    fn add_object(
        &mut self,
        tree: &Tree,
        index: usize,
        first_id: usize,
        state: State,
    ) -> Result<()> {
        let node = &tree.nodes[index];
        let id = |index: usize| (first_id + index).to_string();
        let properties =
            properties::of_node(node, &|path| tree.at(index, path).map(id), &mut self.loader)?;
        let is_spawn = properties::has_script(node) && names::has_word(&node.name, "spawn");
        let is_place = is_spawn || MARKERS.contains(&node.class());
        let solids = if state.is_solid(node) {
            self.solids(tree, node, state.to_world)?
        } else {
            Vec::new()
        };
        if !is_place && solids.is_empty() && properties.is_empty() && !properties::has_script(node)
        {
            return Ok(());
        }
        // A marker that still has its default name takes the name of its parent, such as a door.
        let owner = node
            .parent
            .filter(|&it| is_place && it > 0 && MARKERS.iter().any(|it| node.name.starts_with(it)));
        let name = &owner.map_or(node, |owner| &tree.nodes[owner]).name;
        self.loader.budget.spend(Budget::OBJECT + name.len())?;
        self.contents.objects.push(Object {
            id: id(index),
            name: name.clone(),
            classes: properties::classes(node, &mut self.loader.budget)?,
            properties,
            at: state.at,
            shape: area(tree, node, &mut self.loader)?.transformed(state.to_world),
            solids,
            is_place,
            moves: state.moves,
        });
        Ok(())
    }

    /// A body's shapes, but for the one-way ones, which become ledges.
    fn solids(&mut self, tree: &Tree, body: &Node, to_world: Transform) -> Result<Vec<Shape>> {
        let mut solids = Vec::new();
        for child in tree.children(body) {
            let to_world = child.transform().then(to_world);
            for shape in shapes::of_node(child, &mut self.loader)? {
                match shape.bounds().filter(|_| child.get("one_way_collision").is_on()) {
                    Some([low, high]) => self.contents.ledges.push(Ledge {
                        ends: [low, Point::new(high.x, low.y)].map(|end| to_world.apply(end)),
                        barred: to_world.y,
                    }),
                    None => solids.push(shape.transformed(to_world)),
                }
            }
        }
        Ok(solids)
    }
}

/// What a node covers: the first shape of the `Area2D` that it is, or that it has as a child.
fn area(tree: &Tree, node: &Node, loader: &mut Loader<'_>) -> Result<Shape> {
    let own = tree.children(node).filter(|_| node.parent.is_some()).map(|it| (it, it.transform()));
    let mut areas = [(node, Transform::default())].into_iter().chain(own);
    let Some((area, to_node)) = areas.find(|(it, _)| it.class() == "Area2D") else {
        return Ok(Shape::None);
    };
    for child in tree.children(area) {
        if let Some(shape) = shapes::of_node(child, loader)?.first() {
            return Ok(shape.transformed(child.transform().then(to_node)));
        }
    }
    Ok(Shape::None)
}
