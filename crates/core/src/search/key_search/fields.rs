//! Routes that fetch keys, by lookup.
//!
//! Such a route walks to a first key, goes from junction to junction, and walks from the last to
//! its goal. With a distance field for each junction and the cheapest ways on from each key,
//! nothing is left to search for. The fields are kept until the next edit, and an answer is the
//! same whether or not they had been made before.

use std::sync::OnceLock;

use super::KeySearch;
use super::junctions::{Arrival, Junctions, Ways};
use crate::grid::{Cell, Grid};
use crate::search::{DistanceField, Outcome, Path, Scratch};

/// The most distance fields to make. With more, the first route could take longer than by layers.
const MAX_FIELDS: usize = 64;
/// The most junctions, counting those that need a key to stand on, which get no field.
const MAX_JUNCTIONS: usize = 4 * MAX_FIELDS;
/// The most keys to fetch. With more, the first route could take longer than by layers.
const MAX_KEYS: usize = 8;
/// The bytes that a distance field takes for each cell.
const BYTES_PER_CELL: usize = 14;

#[derive(Debug)]
pub(in crate::search) struct KeyFields {
    junctions: Junctions,
    fields: OnceLock<Vec<JunctionFields>>,
}

/// What is kept for one junction. The fields are of the grid with no further key.
#[derive(Debug, Default)]
struct JunctionFields {
    towards: DistanceField,
    /// The costs from the junction, if they differ from those towards it.
    away: Option<DistanceField>,
    /// The routes from the junction to all others. They are made on first use, for junctions that
    /// have a key.
    onward: OnceLock<RoutesFromKey>,
}

impl JunctionFields {
    fn away(&self) -> &DistanceField {
        self.away.as_ref().unwrap_or(&self.towards)
    }
}

/// The cheapest ways from one junction to all.
#[derive(Debug)]
struct RoutesFromKey {
    arrivals: Vec<Arrival>,
    /// The cheapest arrival at each junction, with any keys.
    best: Vec<Option<Arrival>>,
}

impl KeyFields {
    /// The key fields of a grid, with no field made yet. `None` if they would take more than
    /// `budget` bytes, or there are too many keys or junctions.
    pub(in crate::search) fn of(grid: &Grid, budget: usize) -> Option<Self> {
        let most = MAX_FIELDS.min(budget / (BYTES_PER_CELL * grid.size().area()));
        if most == 0 || grid.keys_to_fetch().numbers().count() > MAX_KEYS {
            return None;
        }
        let junctions = Junctions::of(grid, None)?;
        let flooded = junctions.cells.iter().filter(|&&cell| grid.is_walkable(cell)).count();
        let fits = flooded << usize::from(grid.is_directed()) <= most
            && junctions.cells.len() <= MAX_JUNCTIONS;
        fits.then(|| Self { junctions, fields: OnceLock::new() })
    }

    /// The bytes of the fields that have been made.
    pub(in crate::search) fn bytes(&self) -> usize {
        let flooded = self.fields.get().into_iter().flatten().filter(|it| it.towards.extent() > 0);
        let count: usize = flooded.map(|it| 1 + usize::from(it.away.is_some())).sum();
        count * BYTES_PER_CELL * self.junctions.open.size().area()
    }

    /// The cheapest path for a search that counts no turns, on the grid that these fields are for.
    ///
    /// It first tries the path of an agent that holds every key. If that path takes each key before
    /// its door, no fields need be made. Once the fields exist, their costs usually show without a
    /// search that this attempt would fail.
    pub(in crate::search) fn find(
        &self,
        search: KeySearch<'_>,
        to: Cell,
        scratch: &mut Scratch,
    ) -> Path {
        let (KeySearch { grid, from, .. }, open) = (search, &self.junctions.open);
        if !grid.is_walkable(from) || !open.is_walkable(to) {
            return search.find(&[], to);
        }
        let lookup = |fields| Lookup { grid, junctions: &self.junctions, fields, from, to };
        let known = match self.fields.get().map(|it| (lookup(it).path(scratch), lookup(it))) {
            Some((path, lookup)) if path.cost > lookup.cost_with_every_key() => return path,
            known => known.map(|(path, _)| path),
        };
        let with_every_key = a_star(open, from, to, u64::MAX, scratch);
        if !with_every_key.is_found() || search.can_follow(&with_every_key) {
            return with_every_key;
        }
        let fields_of = |&cell: &Cell| JunctionFields {
            towards: DistanceField::new(grid, [cell]),
            away: grid.is_directed().then(|| DistanceField::away(grid, [cell])),
            onward: OnceLock::new(),
        };
        let any = |cell| {
            if grid.is_walkable(cell) { fields_of(&cell) } else { JunctionFields::default() }
        };
        let make = || self.junctions.cells.iter().copied().map(any).collect();
        known.unwrap_or_else(|| lookup(self.fields.get_or_init(make)).path(scratch))
    }
}

/// The cheapest path with the keys that are held, if that costs at most `limit`.
fn a_star(grid: &Grid, from: Cell, to: Cell, limit: u64, scratch: &mut Scratch) -> Path {
    scratch.cells.begin_from(grid, from, to);
    scratch.cells.limit = limit;
    let path = scratch.advance_until(grid, usize::MAX, &mut |cell| cell == to);
    path.unwrap_or_else(|| Path::none(Outcome::Unreachable, 0))
}

/// One trip, by fields that have been made.
struct Lookup<'a> {
    grid: &'a Grid,
    junctions: &'a Junctions,
    fields: &'a [JunctionFields],
    from: Cell,
    to: Cell,
}

impl Lookup<'_> {
    fn path(&self, scratch: &mut Scratch) -> Path {
        let Self { grid, fields, from, to, .. } = *self;
        let by_keys = self.by_keys();
        let leads = |cell, fields: &JunctionFields| fields.towards.fixed_distance(cell).is_some();
        let is_cut_off =
            !grid.is_walkable(to) || fields.iter().any(|it| leads(to, it) && !leads(from, it));
        let limit = by_keys.map_or(u64::MAX, |(cost, ..)| cost);
        let direct = if is_cut_off {
            Path::none(Outcome::Unreachable, 0)
        } else {
            a_star(grid, from, to, limit, scratch)
        };
        let Some((cost, first, last)) = by_keys.filter(|_| !direct.is_found()) else {
            return direct;
        };
        let (cost, expanded) = (grid.fixed_point().to_f64(cost), direct.expanded + fields.len());
        Path { cost, expanded, ..self.write_out(first, last) }
    }

    /// The cheapest way that fetches any key: its cost, its first key, and its last junction.
    fn by_keys(&self) -> Option<(u64, usize, Arrival)> {
        let (wanted, cells) = (self.grid.keys_to_fetch(), &self.junctions.cells);
        let has_key =
            |&(at, _): &(usize, u64)| !(self.grid.gives().get(cells[at]) & wanted).is_empty();
        let ways =
            self.walks_from(self.from).into_iter().filter(has_key).flat_map(|(first, there)| {
                let total = move |&last: &Arrival| Some((there + self.to_goal(last)?, first, last));
                self.onward(first).best.iter().flatten().filter_map(total)
            });
        ways.min()
    }

    /// What the way by any junction would cost with every key held from the start.
    fn cost_with_every_key(&self) -> f64 {
        let mut least = None;
        self.search(&self.junctions.open, &self.walks_from(self.from), |last| {
            least = least.into_iter().chain(self.to_goal(last)).min();
        });
        least.map_or(f64::INFINITY, |cost| self.grid.fixed_point().to_f64(cost))
    }

    /// The cost of an arrival with that of walking on to the goal.
    fn to_goal(&self, Arrival { cost, junction, .. }: Arrival) -> Option<u64> {
        let is_there = self.junctions.cells[junction] == self.to;
        let rest = self.fields[junction].away().fixed_distance(self.to);
        Some(cost + rest.or(is_there.then_some(0))?)
    }

    fn walks_from(&self, cell: Cell) -> Ways {
        let fields = self.fields.iter().enumerate();
        fields.filter_map(|(number, it)| Some((number, it.towards.fixed_distance(cell)?))).collect()
    }

    fn search(&self, grid: &Grid, starts: &[(usize, u64)], visit: impl FnMut(Arrival)) {
        let searched =
            self.junctions.search(grid, starts, u64::MAX, |it| self.walks_from(it), visit);
        debug_assert!(searched.is_ok(), "the layers of eight keys are within any limit");
    }

    fn onward(&self, first: usize) -> &RoutesFromKey {
        self.fields[first].onward.get_or_init(|| {
            let (mut arrivals, mut best) = (Vec::new(), vec![None; self.fields.len()]);
            self.search(self.grid, &[(first, 0)], |it| {
                best[it.junction] = best[it.junction].into_iter().chain([it]).min();
                arrivals.push(it);
            });
            RoutesFromKey { arrivals, best }
        })
    }

    /// The cells and the portals of a way from a first key to a last junction.
    fn write_out(&self, first: usize, last: Arrival) -> Path {
        let (cells, arrivals) = (&self.junctions.cells, &self.onward(first).arrivals);

        let walk = |cells| Path::found(cells, 0.0, 0).noting_portals(self.grid);
        let mut path = walk(self.fields[first].towards.path_downhill(self.from));
        let stops: Vec<_> =
            std::iter::successors(Some(last), |it| Some(arrivals[it.before?])).collect();
        for [end, start] in stops.array_windows().rev() {
            let (from, to, cost) =
                (cells[start.junction], cells[end.junction], end.cost - start.cost);
            let field = &self.fields[end.junction].towards;
            path = path.then(if field.fixed_distance(from) == Some(cost) {
                walk(field.path_downhill(from))
            } else {
                let hop = self.junctions.open.hop(from, to).filter(|hop| hop.cost == cost);
                let portals = hop.map(|_| 0).into_iter().collect();
                Path { portals, ..Path::found(vec![from, to], 0.0, 0) }
            });
        }
        let mut rest = self.fields[last.junction].away().path_downhill(self.to);
        rest.reverse();
        path.then(walk(rest))
    }
}
