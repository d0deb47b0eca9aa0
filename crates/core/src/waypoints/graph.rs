//! A level's waypoints, and the links that leave each one, worked out when first asked for.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{Link, Origin, Waypoint, WaypointId};
use crate::cache::Cache;
use crate::grid::{BitRows, Cell, Grid, Size};
use crate::sight::ShadowCaster;

/// Where a link leads, its weight, and why it is there.
pub(super) type Target = (WaypointId, f64, Origin);

/// Where a waypoint's links come from.
#[derive(Clone, Debug, Default)]
struct Sources {
    /// The links that the author has listed for the waypoint, with their weights. If there is such
    /// a list, the waypoint has no other links.
    written: Option<Vec<(WaypointId, f64)>>,
    found: Vec<WaypointId>,
}

#[derive(Clone, Debug, Default)]
struct LinkCache {
    links: FxHashMap<WaypointId, Arc<[Link]>>,
    count: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    waypoints: Vec<Waypoint>,
    sources: Vec<Sources>,
    by_name: HashMap<String, WaypointId>,
    by_cell: FxHashMap<Cell, Vec<WaypointId>>,
    /// The cells of found names such as `w12` that have no waypoint in this graph. A map may still
    /// use those names as places.
    former_names: HashMap<String, Cell>,
    /// The cells of the author's waypoints.
    written_cells: BitRows,
    /// The cells of all waypoints.
    cells: BitRows,
    /// The grid with its doors unlocked, if that differs.
    unlocked: OnceLock<Option<Grid>>,
    cache: Cache<LinkCache>,
}

/// A graph's links as one agent meets them. The level's `grid` decides which links exist. `own` is
/// the agent's grid, if that differs, and decides what they cost and what blocks them.
#[derive(Clone, Copy)]
pub(crate) struct Links<'a> {
    pub(crate) graph: &'a Graph,
    pub(crate) grid: &'a Grid,
    pub(crate) own: Option<&'a Grid>,
}

impl Links<'_> {
    pub(super) fn trace(self, from: WaypointId, target: Target) -> Link {
        match self.own {
            Some(own) => self.graph.trace_on(own, from, target, false),
            None => self.graph.trace(self.grid, from, target),
        }
    }

    pub(crate) fn retrace(self, link: &Link) -> Link {
        self.trace(link.from, (link.to, link.weight, link.origin))
    }
}

impl Graph {
    /// The most links to cache. Thousands of waypoints in one open hall have more than is worth
    /// keeping.
    const CACHED_LINKS: usize = 1 << 21;

    pub(super) fn new(size: Size) -> Self {
        Self {
            waypoints: Vec::new(),
            sources: Vec::new(),
            by_name: HashMap::new(),
            by_cell: FxHashMap::default(),
            former_names: HashMap::new(),
            written_cells: BitRows::from_fn(size, |_| false),
            cells: BitRows::from_fn(size, |_| false),
            unlocked: OnceLock::new(),
            cache: Cache::default(),
        }
    }

    pub(super) fn add(&mut self, name: String, cell: Cell, found: bool) -> WaypointId {
        let id = WaypointId::new(self.waypoints.len());
        self.by_name.insert(name.clone(), id);
        self.by_cell.entry(cell).or_default().push(id);
        self.cells.set(cell, true);
        if !found {
            self.written_cells.set(cell, true);
        }
        self.waypoints.push(Waypoint { id, name, cell, found });
        self.sources.push(Sources::default());
        id
    }

    /// The graph that these waypoints would make if all were the author's.
    pub(crate) fn as_if_written(&self, grid: &Grid) -> Self {
        let mut graph = Self::new(grid.size());
        for (waypoint, sources) in self.waypoints.iter().zip(&self.sources) {
            let id = graph.add(waypoint.name.clone(), waypoint.cell, false);
            graph.sources[id.index()].written.clone_from(&sources.written);
        }
        graph
    }

    /// Adds the waypoints and found links of `other`, whose first `shared` waypoints are the same
    /// as this graph's. The added waypoints keep their names. This graph's own later waypoints keep
    /// their ids, and are renamed so as not to clash.
    pub(super) fn merge(&mut self, other: &Self, shared: usize) {
        let own = self.waypoints.len();
        let id = |id: WaypointId| match id.index().checked_sub(shared) {
            Some(later) => WaypointId::new(own + later),
            None => id,
        };
        if other.waypoints.len() > shared {
            let mut number = 0;
            for waypoint in &mut self.waypoints[shared..] {
                waypoint.name = other.next_found_name(&mut number);
            }
            self.by_name = self.waypoints.iter().map(|it| (it.name.clone(), it.id)).collect();
        }
        for waypoint in &other.waypoints[shared..] {
            self.add(waypoint.name.clone(), waypoint.cell, true);
        }
        for (from, sources) in other.waypoints.iter().zip(&other.sources) {
            sources.found.iter().for_each(|&to| self.add_found_link(id(from.id), id(to)));
        }
    }

    /// Gives the found waypoints the names that their cells have in another graph of the level, or
    /// else new ones. The other's remaining names still mean their cells.
    pub(super) fn take_names(&mut self, other: &Self) {
        let found = other.waypoints.iter().filter(|it| it.found);
        self.former_names = found.map(|it| (it.name.clone(), it.cell)).collect();
        let mut number = 0;
        for waypoint in self.waypoints.iter_mut().filter(|it| it.found) {
            let mut names =
                other.at(waypoint.cell).iter().map(|id| &other.waypoints[id.index()].name);
            let same = names.find_map(|name| self.former_names.remove_entry(name));
            waypoint.name = same.map_or_else(|| other.next_found_name(&mut number), |it| it.0);
        }
        self.by_name = self.waypoints.iter().map(|it| (it.name.clone(), it.id)).collect();
    }

    /// The cell of a found name that has no waypoint.
    pub(crate) fn former_cell(&self, name: &str) -> Option<Cell> {
        self.former_names.get(name).copied()
    }

    /// The first free name such as `w12` with a number above `last`. Sets `last` to that number.
    pub(crate) fn next_found_name(&self, last: &mut usize) -> String {
        loop {
            *last += 1;
            let name = format!("w{last}");
            if !self.by_name.contains_key(&name) && !self.former_names.contains_key(&name) {
                return name;
            }
        }
    }

    pub(super) fn write_links(&mut self, from: WaypointId, links: Vec<(WaypointId, f64)>) {
        self.sources[from.index()].written = Some(links);
    }

    pub(super) fn add_found_link(&mut self, from: WaypointId, to: WaypointId) {
        let found = &mut self.sources[from.index()].found;
        if !found.contains(&to) {
            found.push(to);
        }
    }

    pub(crate) fn waypoints(&self) -> &[Waypoint] {
        &self.waypoints
    }

    /// The waypoint of an id that this graph has given.
    pub(crate) fn waypoint(&self, id: WaypointId) -> &Waypoint {
        &self.waypoints[id.index()]
    }

    pub(crate) fn cell(&self, id: WaypointId) -> Cell {
        self.waypoints[id.index()].cell
    }

    /// The first waypoint in reading order that lies in a square at most 64 cells wide.
    #[inline]
    pub(crate) fn first_in_square(&self, corner: Cell, width: i32) -> Option<WaypointId> {
        let rows = (corner.y..corner.y + width).take_while(|&y| y < self.cells.size().height());
        let first =
            |y| Cell::new(corner.x + self.cells.window(corner.x, y).trailing_zeros() as i32, y);
        let cell = rows.map(first).find(|cell| cell.x < corner.x + width)?;
        self.at(cell).first().copied()
    }

    pub(crate) fn named(&self, name: &str) -> Option<WaypointId> {
        self.by_name.get(name).copied()
    }

    pub(crate) fn at(&self, cell: Cell) -> &[WaypointId] {
        self.by_cell.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// Whether the author has listed the links that leave a waypoint.
    pub(super) fn has_written_links(&self, id: WaypointId) -> bool {
        self.sources[id.index()].written.is_some()
    }

    pub(super) fn has_any_written_links(&self) -> bool {
        self.sources.iter().any(|sources| sources.written.is_some())
    }

    /// Forgets which links are blocked, for when a door's lock has changed.
    pub(crate) fn forget_links(&mut self) {
        self.cache = Cache::default();
        self.unlocked.take();
    }

    pub(crate) fn links(&self, grid: &Grid, from: WaypointId) -> Arc<[Link]> {
        if let Some(links) = self.cache.lock().links.get(&from) {
            return Arc::clone(links);
        }
        let link = |target| self.trace(grid, from, target);
        let links: Arc<[Link]> = self.targets(grid, from).into_iter().map(link).collect();
        let mut cache = self.cache.lock();
        if cache.count + links.len() > Self::CACHED_LINKS {
            *cache = LinkCache::default();
        }
        cache.count += links.len();
        cache.links.insert(from, Arc::clone(&links));
        links
    }

    fn trace(&self, grid: &Grid, from: WaypointId, target: Target) -> Link {
        let is_known_clear = target.2 != Origin::Written
            && grid.has_only_plain_steps()
            && self.unlocked(grid).is_none();
        self.trace_on(grid, from, target, is_known_clear)
    }

    /// A link with what it costs on another grid, and what is in its way there.
    pub(crate) fn retrace(&self, grid: &Grid, link: &Link) -> Link {
        self.trace_on(grid, link.from, (link.to, link.weight, link.origin), false)
    }

    fn trace_on(
        &self,
        grid: &Grid,
        from: WaypointId,
        (to, weight, origin): Target,
        is_known_clear: bool,
    ) -> Link {
        let (a, b) = (self.cell(from), self.cell(to));
        let blocked_at = if is_known_clear { None } else { grid.obstacle(a, b) };
        Link { from, to, weight, cost: grid.leg_cost(a, b), blocked_at, origin }
    }

    /// Where the links from a waypoint lead, without tracing them.
    pub(crate) fn targets(&self, grid: &Grid, from: WaypointId) -> Vec<Target> {
        let mut targets = Vec::new();
        self.each_target(grid, from, |target| targets.push(target));
        if !self.has_written_links(from) {
            // A link that is both found and automatic counts as found.
            targets.sort_unstable_by_key(|&(to, _, origin)| (to, origin != Origin::Found));
            targets.dedup_by_key(|&mut (to, ..)| to);
        }
        targets
    }

    /// Visits where the links from a waypoint lead, in no order, and perhaps some twice.
    pub(super) fn each_target(&self, grid: &Grid, from: WaypointId, mut visit: impl FnMut(Target)) {
        self.listed_targets(from).into_iter().for_each(&mut visit);
        if self.has_automatic_links(from) {
            let open = self.unlocked(grid).unwrap_or(grid);
            self.in_line(open, from, &self.written_cells, |to| visit((to, 1.0, Origin::Automatic)));
        }
    }

    /// Where the written or found links from a waypoint lead.
    fn listed_targets(&self, from: WaypointId) -> Vec<Target> {
        match &self.sources[from.index()] {
            Sources { written: Some(written), .. } => {
                written.iter().map(|&(to, weight)| (to, weight, Origin::Written)).collect()
            }
            Sources { found, .. } => found.iter().map(|&to| (to, 1.0, Origin::Found)).collect(),
        }
    }

    /// Whether a waypoint gets an automatic link to each of the author's waypoints in a straight
    /// line from it. The author's own do, unless their links are written out.
    fn has_automatic_links(&self, id: WaypointId) -> bool {
        !self.waypoints[id.index()].found && !self.has_written_links(id)
    }

    /// Visits the author's other waypoints that can be walked to in a straight line or by one step,
    /// as far as they are on the cells `among`. One may be visited twice.
    fn in_line(
        &self,
        grid: &Grid,
        from: WaypointId,
        among: &BitRows,
        mut visit: impl FnMut(WaypointId),
    ) {
        let origin = self.cell(from);
        let mut on = |cell: Cell| {
            let ids = self.at(cell).iter().copied();
            ids.filter(|&id| id != from && !self.waypoints[id.index()].found).for_each(&mut visit);
        };
        if !grid.is_walkable(origin) {
            return;
        }
        grid.neighbours(origin).filter(|&cell| among.get(cell)).for_each(&mut on);
        let (cells, mut caster) = (grid.geometry().cells(), ShadowCaster::default());
        if cells.is_hex() {
            let whole_grid = 2 * Size::MAX as i32;
            return caster.on_hexagons(grid.blocked(), cells, origin, whole_grid, |cell| {
                // Sight passes a hexagon that it grazes, and a link does not.
                if among.get(cell) && grid.can_walk(origin, cell) {
                    on(cell);
                }
            });
        }
        caster.on_squares(grid.blocked(), grid.size(), origin, Size::MAX as i32, |y, run| {
            let mut x = among.next_set(*run.start(), y);
            while run.contains(&x) {
                if !grid.has_barred_sides() || grid.can_walk(origin, Cell::new(x, y)) {
                    on(Cell::new(x, y));
                }
                x = among.next_set(x + 1, y);
            }
        });
    }

    /// A small set of links that connects the same waypoints as all links do: every written and
    /// found link, and enough of the automatic ones that are not blocked. Waypoints in one open
    /// hall can have millions of links in all.
    pub(crate) fn skeleton(&self, grid: &Grid) -> Vec<Link> {
        let ids = || self.waypoints().iter().map(|waypoint| waypoint.id);
        let listed = |from| self.listed_targets(from).into_iter().map(move |to| (from, to));
        let mut links: Vec<_> =
            ids().flat_map(listed).map(|(from, to)| self.trace(grid, from, to)).collect();
        let mut add = |from, to| links.push(self.trace(grid, from, (to, 1.0, Origin::Automatic)));

        // Each group of waypoints that link to each other is searched through, and its cells are
        // struck off as they are met. So no line is looked along twice.
        let mut unmet = self.written_cells.clone();
        let mut group_of = vec![None; self.waypoints().len()];
        let is_on_floor = |it: &&Waypoint| !it.found && grid.is_walkable(it.cell);
        let mut met = Vec::<WaypointId>::new();
        let mut left = self.waypoints.iter().filter(is_on_floor).count();
        for first in
            ids().filter(|&id| self.has_automatic_links(id) && grid.is_walkable(self.cell(id)))
        {
            if group_of[first.index()].is_some() {
                continue;
            }
            (group_of[first.index()], left) = (Some(first), left - 1);
            let (mut waiting, mut ends) = (vec![first], Vec::new());
            while let Some(from) = waiting.pop().filter(|_| left > 0) {
                self.in_line(grid, from, &unmet, |to| met.push(to));
                for to in met.drain(..) {
                    unmet.set(self.cell(to), false);
                    if group_of[to.index()].replace(first) == Some(first) {
                        continue;
                    }
                    left -= 1;
                    add(from, to);
                    if self.has_automatic_links(to) {
                        add(to, from);
                        waiting.push(to);
                    } else {
                        ends.push(to);
                    }
                }
            }
            // A waypoint with written links joins no group, so later groups must be able to find it
            // too.
            left += ends.len();
            for end in ends {
                unmet.set(self.cell(end), true);
            }
        }
        links
    }

    fn unlocked(&self, grid: &Grid) -> Option<&Grid> {
        let make = || match grid.unlocked() {
            Cow::Owned(unlocked) => Some(unlocked),
            Cow::Borrowed(_) => None,
        };
        self.unlocked.get_or_init(make).as_ref()
    }
}
