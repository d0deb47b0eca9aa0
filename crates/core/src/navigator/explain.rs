//! Says what bars the way over the grid.

use super::{Profile, Reason, Router, Routing, Trip};
use crate::grid::{Cell, Keys, Side};
use crate::search::{DistanceField, Pathfinder, with_reachable_keys};

impl Router<'_> {
    /// Why a trip through the `via` cells has no path. It explains the first leg that fails.
    pub(super) fn explain_legs(&mut self, trip: Trip, via: &[Cell], profile: Profile) -> Reason {
        let options = Routing::default().profile(profile);
        let (mut from, mut held) = (trip.from, profile);
        for (passed, &place) in via.iter().enumerate() {
            let path = self.cheapest_path(trip.from, &via[..passed], place, options);
            if path.outcome().is_reachable() == Some(false) {
                return self.explain_grid(from, place, held);
            }
            let finder = self.finder(profile);
            let found: Keys =
                path.cells().iter().map(|&it| finder.grid().tile(it).gives()).collect();
            (from, held) = (place, profile.gaining(found));
        }
        self.explain_grid(from, trip.to, held)
    }

    /// Why the grid has no path for an agent.
    pub(crate) fn explain_grid(&mut self, from: Cell, to: Cell, profile: Profile) -> Reason {
        let (finder, small) = (self.finder(profile), profile.with_size(1));
        if let Some(end) =
            [from, to].into_iter().find(|&end| !finder.grid().tile(end).is_walkable())
        {
            return match self.navigator.grid().tile(end) {
                tile if tile.is_locked() => Reason::Locked(end),
                _ if self.finder(small).grid().tile(end).is_walkable() => {
                    Reason::TooBig(end, profile.size)
                }
                tile if tile.is_walkable() => Reason::Forbidden(end),
                tile => Reason::Blocked(end, tile),
            };
        }
        let has_doors = finder.grid().lacks_keys();
        let with_keys = |it: Profile| if has_doors { it.with_keys(Keys::ALL) } else { it };
        has_doors
            .then(|| self.missing_key(from, to, profile))
            .flatten()
            .or_else(|| self.narrow_place(from, to, with_keys(profile)))
            .or_else(|| self.locked_door(from, to, with_keys(small)))
            .or_else(|| self.forbidden_cell(from, to, with_keys(small)))
            .or_else(|| self.one_way_step(from, to, with_keys(small)))
            .unwrap_or(Reason::Walled(to))
    }

    fn missing_key(&mut self, from: Cell, to: Cell, profile: Profile) -> Option<Reason> {
        let (finder, open) =
            (self.finder(profile), self.find(from, to, profile.with_keys(Keys::ALL)));
        let grid = finder.grid();
        let beside = open.cells().iter().flat_map(|&cell| grid.geometry().sides(cell));
        let doors = || open.cells().iter().copied().chain(beside.clone());
        let lacking = |held: Keys| {
            let (door, keys) =
                doors().map(|it| (it, grid.tile(it).needs() - held)).find(|it| !it.1.is_empty())?;
            let name = self.navigator.level.settings().legend.key_names(keys).next()?;
            Some(Reason::NeedsKey(door, name.to_owned()))
        };
        // Each key may be within reach, and still not all of them on one trip.
        open.is_found().then(|| {
            lacking(with_reachable_keys(grid, from).0.keys()).or_else(|| lacking(grid.keys()))
        })?
    }

    /// For a big agent, the cell on a small agent's path just after the last one that the big agent
    /// can get to.
    fn narrow_place(&mut self, from: Cell, to: Cell, profile: Profile) -> Option<Reason> {
        let small = (profile.size > 1).then(|| self.find(from, to, profile.with_size(1)))?;
        let mut is_beside_reach = |cell: Cell| {
            let stand = self.navigator.standing_over(cell, profile);
            stand.is_some_and(|stand| self.find(from, stand, profile).is_found())
        };
        let last = small.cells().iter().rposition(|&cell| is_beside_reach(cell)).unwrap_or(0);
        let cell = small.cells().get(last + 1).or(small.cells().last())?;
        Some(Reason::TooBig(*cell, profile.size))
    }

    fn locked_door(&mut self, from: Cell, to: Cell, profile: Profile) -> Option<Reason> {
        let grid = self.navigator.grid();
        self.navigator.level.settings().locked.first()?;
        let open = self.find(from, to, profile.past_locks());
        let leads_out = |step: &&[Cell]| {
            grid.tile(step[0]).is_locked() && !self.find(from, step[1], profile).is_found()
        };
        let door = open.cells().windows(2).find(leads_out).map(|step| step[0]);
        let mut beside = open.cells().iter().flat_map(|&cell| grid.geometry().sides(cell));
        door.or_else(|| beside.find(|&cell| grid.tile(cell).is_locked())).map(Reason::Locked)
    }

    /// For an agent with its own costs, the cell that they keep it off. This is on the path at the
    /// legend's costs, just after the last cell that the agent can reach.
    fn forbidden_cell(&mut self, from: Cell, to: Cell, profile: Profile) -> Option<Reason> {
        let plain = Some(profile.at_plain_costs()).filter(|&plain| plain != profile)?;
        let (path, own) =
            (self.find(from, to, plain.past_locks()), self.finder(profile.past_locks()));
        let reached = path.is_found().then(|| DistanceField::away(own.grid(), [from]))?;
        let last = path.cells().iter().rposition(|&cell| reached.distance(cell).is_some())?;
        path.cells().get(last + 1).copied().map(Reason::Forbidden)
    }

    /// The one-way step that bars the agent. This is on the path that there would be if every step
    /// ran both ways, just after the last cell that the agent can reach.
    fn one_way_step(&self, from: Cell, to: Cell, profile: Profile) -> Option<Reason> {
        self.navigator.grid().is_directed().then_some(())?;
        let finder = self.finder(profile.past_locks());
        let grid = finder.grid();
        let free = grid.map(|_, tile| {
            Side::ALL.into_iter().fold(tile, |it, side| it.with_no_entry(side, false))
        });
        let free =
            free.with_portals(grid.portals().iter().map(|portal| portal.with_one_way(false)));
        let (path, reached) =
            (Pathfinder::new(free).find(from, to), DistanceField::away(grid, [from]));
        let last = path.cells().iter().rposition(|&cell| reached.distance(cell).is_some())?;
        Some(Reason::Barred(path.cells()[last], *path.cells().get(last + 1)?))
    }
}
