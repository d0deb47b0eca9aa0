//! The walkable cells as a graph of steps across sides and through portals, some of which may be one-way.

use crate::grid::{Cell, Geometry, Grid, Regions, Size};

#[derive(Clone, Debug)]
pub(super) struct Floor {
    size: Size,
    geometry: Geometry,
    nodes: Vec<Node>,
    cells: Vec<Cell>,
    exits: Adjacency,
    one_way: Option<OneWay>,
    /// Each node's region. Nodes share one if they would be connected were every step two-way.
    regions: Vec<u32>,
}

/// What only a floor with one-way steps needs.
#[derive(Clone, Debug)]
struct OneWay {
    entries: Adjacency,
    two_way: Adjacency,
    /// A number for each node that is an end of a one-way step, and `NONE` for the others.
    ends: Vec<u32>,
    end_count: u32,
}

impl OneWay {
    fn of(exits: &Adjacency, nodes: usize) -> Option<Self> {
        if exits.all().all(|(from, to)| exits.has(to, from)) {
            return None;
        }
        let (mut entries, mut two_way) = (Adjacency::new(nodes), Adjacency::new(nodes));
        let (mut ends, mut end_count) = (vec![NONE; nodes], 0);
        for (from, to) in exits.all() {
            entries.add(to, from);
            if exits.has(to, from) {
                two_way.add(from, to);
                continue;
            }
            for end in [from as usize, to as usize] {
                if ends[end] == NONE {
                    (ends[end], end_count) = (end_count, end_count + 1);
                }
            }
        }
        Some(Self { entries, two_way, ends, end_count })
    }
}

impl Floor {
    /// Nodes are numbered in square blocks of cells this wide, so that what a distance field knows
    /// of the cells around an agent lies in one cache line.
    const SQUARE: i32 = 16;

    pub(super) fn new(grid: &Grid) -> Self {
        let size = grid.size();
        let mut cells = Vec::with_capacity(grid.walkable_count());
        for corner in size.cells().filter(|it| it.x % Self::SQUARE == 0 && it.y % Self::SQUARE == 0)
        {
            cells.extend(corner.square(Self::SQUARE as usize).filter(|&it| grid.is_walkable(it)));
        }
        let mut nodes = vec![NONE; size.area()];
        for (node, &cell) in (0..).zip(&cells) {
            nodes[size.at(cell)] = node;
        }
        let mut exits = Adjacency::new(cells.len());
        for (node, &cell) in (0..).zip(&cells) {
            for to in grid.neighbours(cell).filter(|&to| grid.is_four_way(cell, to)) {
                exits.add(node, nodes[size.at(to)]);
            }
        }
        let one_way =
            if grid.has_only_plain_steps() { None } else { OneWay::of(&exits, cells.len()) };
        let labels = Regions::four_way(grid).into_labels();
        let regions = cells.iter().map(|&cell| labels[size.at(cell)]).collect();
        let geometry = Geometry::default().with_cells(grid.geometry().cells());
        Self { size, geometry, nodes, cells, exits, one_way, regions }
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn node(&self, cell: Cell) -> Option<Node> {
        Some(self.nodes[self.size.index(cell)?]).filter(|&node| node != NONE)
    }

    pub(super) fn cell(&self, node: Node) -> Cell {
        self.cells[node as usize]
    }

    /// How many steps apart two nodes would be on open ground, where a diagonal counts as one.
    pub(super) fn steps_between(&self, a: Node, b: Node) -> usize {
        self.geometry.steps_between(self.cell(a), self.cell(b))
    }

    /// Where a step from each node can lead.
    #[inline]
    pub(super) const fn exits(&self) -> &Adjacency {
        &self.exits
    }

    /// Where a step to each node can come from.
    #[inline]
    pub(super) fn entries(&self) -> &Adjacency {
        self.one_way.as_ref().map_or(&self.exits, |it| &it.entries)
    }

    /// The steps that can be taken back.
    #[inline]
    pub(super) fn two_way(&self) -> &Adjacency {
        self.one_way.as_ref().map_or(&self.exits, |it| &it.two_way)
    }

    /// Whether a step can't be taken back.
    #[inline]
    pub(super) fn is_one_way(&self, from: Node, to: Node) -> bool {
        self.one_way.as_ref().is_some_and(|it| to != from && !it.two_way.has(from, to))
    }

    /// How many nodes are an end of a one-way step.
    #[inline]
    pub(super) fn one_way_ends(&self) -> usize {
        self.one_way.as_ref().map_or(0, |it| it.end_count as usize)
    }

    /// A node's number among the ends of one-way steps.
    #[inline]
    pub(super) fn one_way_end(&self, node: Node) -> Option<usize> {
        let number = self.one_way.as_ref()?.ends[node as usize];
        (number != NONE).then_some(number as usize)
    }

    /// Whether two nodes are in one region. If not, neither can be reached from the other. If so,
    /// each can, unless there are one-way steps.
    pub(super) fn are_joined(&self, a: Node, b: Node) -> bool {
        self.regions[a as usize] == self.regions[b as usize]
    }
}

/// A walkable cell's number.
pub(super) type Node = u32;
/// No node, or no agent.
pub(super) const NONE: u32 = u32::MAX;

/// For each node, the nodes that are a step away. On squares only a portal can give it more
/// than four, so four are kept in place.
#[derive(Clone, Debug)]
pub(super) struct Adjacency {
    /// A node's list, filled up with the node itself; or `NONE` and then the number of a long list.
    short: Vec<[Node; 4]>,
    long: Vec<Vec<Node>>,
}

impl Adjacency {
    /// An empty list for each of `nodes` nodes.
    pub(super) fn new(nodes: usize) -> Self {
        Self { short: (0..nodes as Node).map(|node| [node; 4]).collect(), long: Vec::new() }
    }

    /// Adds a step, unless it is there already or leads nowhere.
    #[inline]
    pub(super) fn add(&mut self, from: Node, to: Node) {
        if to == from || self.padded(from).contains(&to) {
            return;
        }
        let short = &mut self.short[from as usize];
        if short[0] == NONE {
            self.long[short[1] as usize].push(to);
        } else if let Some(free) = short.iter_mut().find(|slot| **slot == from) {
            *free = to;
        } else {
            self.long.push(short.iter().copied().chain([to]).collect());
            *short = [NONE, self.long.len() as u32 - 1, NONE, NONE];
        }
    }

    /// A node's list, filled up to four with the node itself. A loop of a steady length is quicker.
    #[inline]
    pub(super) fn padded(&self, node: Node) -> &[Node] {
        let short = &self.short[node as usize];
        if short[0] == NONE { &self.long[short[1] as usize] } else { short }
    }

    #[inline]
    pub(super) fn of(&self, node: Node) -> impl Iterator<Item = Node> + use<'_> {
        self.padded(node).iter().copied().take_while(move |&to| to != node)
    }

    /// Every step, from and to.
    pub(super) fn all(&self) -> impl Iterator<Item = (Node, Node)> {
        (0..self.short.len() as Node).flat_map(|from| self.of(from).map(move |to| (from, to)))
    }

    /// Whether a node's list has another node in it.
    #[inline]
    pub(super) fn has(&self, from: Node, to: Node) -> bool {
        to != from && self.padded(from).contains(&to)
    }
}
