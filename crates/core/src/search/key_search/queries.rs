//! What can be asked of a key search, each answered by the least work that will do.

use super::bound::{KeyBound, with_reachable_keys};
use super::junctions::Junctions;
use super::layers::{Layers, OverLimit, Pass};
use crate::grid::{Cell, Grid, Keys, TurnCost};
use crate::search::{Outcome, Path, Reach};

/// A start on a grid, and what each turn costs from there on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeySearch<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) from: Cell,
    pub(crate) turn: TurnCost,
}

impl<'a> KeySearch<'a> {
    /// Whether there are no keys to fetch and no turns to count, so that an ordinary search over
    /// cells will do.
    #[inline]
    pub(crate) fn is_plain(self) -> bool {
        self.turn.is_free() && self.grid.keys_to_fetch().is_empty()
    }

    fn layers<'v>(self, via: &'v [Cell], wanted: Keys) -> Layers<'v>
    where
        'a: 'v,
    {
        Layers::new(
            self.grid,
            self.from,
            via,
            self.turn.in_fixed_point(self.grid.fixed_point()),
            wanted,
        )
    }

    /// The cheapest path to a goal by way of some places in order, fetching whatever keys pay.
    pub(crate) fn find(self, via: &[Cell], to: Cell) -> Path {
        let (grid, from) = (self.grid, self.from);
        if !grid.is_walkable(from) {
            return Path::none(Outcome::StartBlocked, 0);
        }
        let places = || via.iter().copied().chain([to]);
        if places().any(|place| !grid.tile(place).is_walkable()) {
            return Path::none(Outcome::GoalBlocked, 0);
        }
        if grid.keys_to_fetch().is_empty() {
            return finish(self.layers(via, Keys::NONE), &[Pass::Exact], to);
        }
        // No path is cheaper than the one with every key, so that will do if it can be walked.
        let open = grid.clone().with_keys(grid.keys() | grid.keys_to_fetch());
        let with_every_key = KeySearch { grid: &open, ..self }.find(via, to);
        if !with_every_key.is_found() || self.can_follow(&with_every_key) {
            return with_every_key;
        }
        let (mut open, field) = with_reachable_keys(grid, from);
        if places().any(|place| field.distance(place).is_none()) {
            return Path::none(Outcome::Unreachable, with_every_key.expanded + field.extent());
        }
        let wanted = open.keys() & grid.keys_to_fetch();
        let mut layers = self.layers(via, wanted);
        let path = if wanted.numbers().count() < KeyBound::MANY_KEYS {
            finish(layers, &[Pass::Exact], to)
        } else {
            layers.bound = KeyBound::new(&mut open, wanted, via, (from, to));
            finish(layers, &[Pass::Greedy, Pass::Exact], to)
        };
        Path { expanded: with_every_key.expanded + field.extent() + path.expanded, ..path }
    }

    /// Whether each step of a path is legal with the keys that lie along it.
    pub(crate) fn can_follow(self, path: &Path) -> bool {
        let mut held = self.grid.keys();
        path.cells.array_windows().enumerate().all(|(index, &[from, to])| {
            held |= self.grid.gives().get(from);
            // A door beside a diagonal step counts here even under a rule that would cut past it.
            let corners = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
            let corners = if path.portals.contains(&index) { [to; 2] } else { corners };
            [from, to].into_iter().chain(corners).all(|it| held.contains(self.grid.needs().get(it)))
        })
    }

    /// The cheapest path to any cell that is a goal, by way of some places in order.
    pub(crate) fn find_nearest(self, via: &[Cell], mut is_goal: impl FnMut(Cell) -> bool) -> Path {
        if !self.grid.is_walkable(self.from) {
            return Path::none(Outcome::StartBlocked, 0);
        }
        let mut layers = self.layers(via, self.grid.keys_to_fetch());
        let searched = layers.search(Pass::Exact, None, |cell, _| is_goal(cell));
        path_of(layers, searched)
    }

    /// The path to a goal, or else to the cell nearest to it; of equals, the cheapest to reach.
    pub(crate) fn find_partial(self, to: Cell) -> Path {
        let whole = self.find(&[], to);
        if !matches!(whole.outcome, Outcome::Unreachable | Outcome::GoalBlocked) {
            return whole;
        }
        let (aim, centre) = (self.grid.size().clamp(to), |cell| self.grid.geometry().centre(cell));
        let rank = |&(cell, cost): &(Cell, f64)| {
            (centre(cell).distance(centre(aim)).to_bits(), cost.to_bits())
        };
        let Reach { outcome: Outcome::Found, cells } = self.reach(f64::INFINITY) else {
            return Path::none(Outcome::OverLimit, 0);
        };
        let end = cells.into_iter().min_by_key(rank).map_or(self.from, |(cell, _)| cell);
        let path = self.find(&[], end);
        if path.is_found() { Path { outcome: Outcome::Partial, ..path } } else { path }
    }

    pub(crate) fn reach(self, most: f64) -> Reach {
        let none = |outcome| Reach { outcome, cells: Vec::new() };
        if !self.grid.is_walkable(self.from) {
            return none(Outcome::StartBlocked);
        }
        let scale = self.grid.fixed_point();
        let limit = scale.within(most).saturating_add(1);
        let Ok(mut cells) = self.cells_below(limit) else { return none(Outcome::OverLimit) };
        cells.sort_unstable_by_key(|&(cost, cell)| (cost, cell.y, cell.x));
        let cells = cells.into_iter().map(|(cost, cell)| (cell, scale.to_f64(cost))).collect();
        Reach { outcome: Outcome::Found, cells }
    }

    fn cells_below(self, limit: u64) -> Result<Vec<(u64, Cell)>, OverLimit> {
        let has_many_layers = self.turn.is_free()
            && self.grid.keys_to_fetch().numbers().count() >= KeyBound::MANY_KEYS;
        let Some(junctions) =
            has_many_layers.then(|| Junctions::of(self.grid, Some(self.from))).flatten()
        else {
            return self.reach_by_layers(limit);
        };
        let mut cells = Vec::new();
        junctions.reach(self.grid, self.from, limit, |cell, cost| cells.push((cost, cell)))?;
        Ok(cells)
    }

    fn reach_by_layers(self, limit: u64) -> Result<Vec<(u64, Cell)>, OverLimit> {
        let (size, mut layers) = (self.grid.size(), self.layers(&[], self.grid.keys_to_fetch()));
        let (mut cells, mut slots) = (Vec::<(u64, Cell)>::new(), vec![0u32; size.area()]);
        layers.limit = limit;
        let note = |cell, cost| {
            let slot = &mut slots[size.at(cell)];
            if *slot == 0 {
                cells.push((cost, cell));
                *slot = cells.len() as u32;
            }
            let known = &mut cells[*slot as usize - 1].0;
            *known = cost.min(*known);
            false
        };
        layers.search(Pass::Exact, None, note)?;
        Ok(cells)
    }
}

fn finish(mut layers: Layers<'_>, passes: &[Pass], to: Cell) -> Path {
    let searched =
        passes.iter().try_for_each(|&pass| layers.search(pass, Some(to), |cell, _| cell == to));
    path_of(layers, searched)
}

fn path_of(mut layers: Layers<'_>, searched: Result<(), OverLimit>) -> Path {
    if searched.is_err() {
        return Path::none(Outcome::OverLimit, layers.expanded());
    }
    let Some((cost, steps)) = layers.best_path() else {
        return Path::none(Outcome::Unreachable, layers.expanded());
    };
    let portals = (1..steps.len()).filter(|&at| steps[at].is_by_portal).map(|at| at - 1).collect();
    let cells = steps.into_iter().map(|step| step.cell).collect();
    Path { portals, ..Path::found(cells, cost, layers.expanded()) }
}
