//! Checks of a game's doors: those that are broken, and those that there is no way back from.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::digraph::Digraph;
use super::finding::{Code, Finding, Findings};
use super::reachable::what_is_at;
use super::states::{States, Zones};
use crate::grid::{Cell, Grid};
use crate::level::{Game, Landing, Map, Warp, did_you_mean, quoted};
use crate::navigator::Navigator;
use crate::waypoints::DisjointSets;

/// How a game's maps hang together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameSummary {
    /// How many maps it has, read or not.
    pub maps: usize,
    /// How many warps they have, but for the ways out that lead nowhere known.
    pub warps: usize,
    /// How many maps can be walked to from the start. With no start, that is the busiest place.
    pub reached: usize,
}

pub(super) fn check(
    navigator: &Navigator,
    game: &Game,
    findings: &mut Findings<'_>,
) -> GameSummary {
    for unread in &game.unread {
        let message = format!("{} can't be read: {}", unread.name, unread.why);
        let remedy = "mend the file, or leave it out of `maps`";
        let finding = Finding::new(Code::MapUnreadable, None, Cell::default(), message, remedy);
        findings.keep(Finding { map: Some(unread.name.clone()), has_cell: false, ..finding });
    }
    // Whatever the game can unlock is taken to be open.
    let grid = navigator.grid().unlocked();
    let ways =
        (!game.warps.is_empty() || !game.edges.is_empty()).then(|| ZoneGraph::of(&grid, game));
    let reached = ways.map_or(1, |ways| {
        // The pages of one event may each make a warp.
        let (is_visited, mut reported) = (ways.visited(), HashSet::new());
        for warp in &game.warps {
            if let Some((code, what, remedy)) = fault(navigator, &grid, game, warp)
                && (code == Code::WarpBlocked || is_visited(warp))
                && reported.insert((warp.map, warp.area.first, what.clone()))
            {
                let (map, message) = (game.maps.get(warp.map), format!("{} {what}", title(warp)));
                let finding = Finding::new(code, map, warp.area.first, message, remedy);
                findings.keep(Finding { object: object(warp), ..finding });
            }
        }
        ways.report_traps(navigator, findings)
    });
    GameSummary { maps: game.maps.len() + game.unread.len(), warps: game.warp_count(), reached }
}

fn object(warp: &Warp) -> Option<String> {
    Some(warp.name.clone()).filter(|name| !name.is_empty())
}

fn title(warp: &Warp) -> String {
    object(warp).map_or_else(|| "a warp".to_owned(), |name| format!("the warp {}", quoted(&name)))
}

/// What is wrong with a warp by itself. A warp that nobody can step on does no harm, wherever it leads.
fn fault(
    navigator: &Navigator,
    grid: &Grid,
    game: &Game,
    warp: &Warp,
) -> Option<(Code, String, &'static str)> {
    if !warp.entries.iter().any(|&cell| grid.is_walkable(cell)) {
        let (what, remedy) = ("can't be stepped on", "clear a way to it, or remove it");
        return warp.must_be_entered.then(|| (Code::WarpBlocked, what.to_owned(), remedy));
    }
    Some(match &warp.landing {
        Landing::MissingMap(name) => {
            let guess = did_you_mean(name, game.maps.iter().map(|map| map.name.as_str()));
            let guess = if guess.ends_with('?') { format!("; {guess}") } else { String::new() };
            let what = format!("leads to the map {}, which there isn't{guess}", quoted(name));
            (Code::WarpMissingMap, what, "correct the map's name, or remove the warp")
        }
        Landing::MissingTarget(map, target) => {
            let map = &game.maps.get(*map)?.name;
            let what = format!("leads to {}, which {map} does not have", quoted(target));
            (Code::WarpMissingTarget, what, "correct the name, or add that to the map")
        }
        Landing::Outside(map, own) => {
            let Map { name, width, height, .. } = game.maps.get(*map)?;
            let what = format!("lands on {own}, outside {name}, which is {width}x{height}");
            (Code::LandingOutside, what, "give it a landing inside that map")
        }
        &Landing::At(cell) if !grid.is_walkable(cell) && !warp.is_landing_scripted => {
            let (tile, spot) = (what_is_at(navigator, cell), navigator.level().spot(cell));
            let what = format!("lands in the {tile} at {spot}");
            (Code::LandingBlocked, what, "move its landing onto the floor")
        }
        Landing::At(_) | Landing::Unknown => return None,
    })
}

/// The zones of a game's floor, numbered, and the doors and edges that lead between them.
struct ZoneGraph<'a> {
    game: &'a Game,
    zones: Zones,
    numbers: HashMap<usize, usize>,
    graph: Digraph,
}

impl<'a> ZoneGraph<'a> {
    fn of(grid: &Grid, game: &'a Game) -> Self {
        let seeds: Vec<_> = ends(game).collect();
        let states = States::new(grid, &seeds, &[], &mut { usize::MAX });
        let numbers = states.nodes.iter().map(|node| node.state.zone).zip(0..).collect();
        Self { game, graph: states.graph(), zones: states.zones, numbers }
    }

    fn at(&self, cell: Cell) -> Option<usize> {
        self.numbers.get(&self.zones.at(cell)?).copied()
    }

    fn entries(&self, warp: &Warp) -> impl Iterator<Item = usize> {
        warp.entries.iter().filter_map(|&cell| self.at(cell))
    }

    /// A test for whether a warp can be walked to from where the player comes into its map. In a
    /// map that only a script leads to, every warp passes. The landing of a warp that nobody can
    /// take does not count as a way in.
    fn visited(&self) -> impl Fn(&Warp) -> bool {
        let usable = self.game.warps.iter().filter(|warp| self.entries(warp).next().is_some());
        let on_floor =
            || arrivals(self.game, usable.clone()).filter_map(|cell| Some((cell, self.at(cell)?)));
        let maps: HashSet<_> = on_floor().map(|(cell, _)| self.game.map_at(cell)).collect();
        let is_reached = self.graph.reach(on_floor().map(|(_, number)| number));
        move |warp| !maps.contains(&warp.map) || self.entries(warp).any(|it| is_reached[it])
    }

    /// The busiest of the zones that pass `is_among`: the one with the most arrivals, in the
    /// connected group that has the most.
    fn hub(&self, is_among: impl Fn(usize) -> bool) -> Option<usize> {
        let mut groups = DisjointSets::default();
        self.graph.edges().for_each(|(from, to)| groups.join(from, to));
        let doors = arrivals(self.game, self.game.warps.iter()).filter_map(|cell| self.at(cell));
        let mut doors: Vec<_> = doors.filter(|&door| is_among(door)).collect();
        let largest = commonest(&doors.iter().map(|&door| groups.find(door)).collect::<Vec<_>>())?;
        doors.retain(|&door| groups.find(door) == largest);
        commonest(&doors)
    }

    /// Reports each door into a trap, and returns how many maps are reached from the start.
    ///
    /// A trap is where the player can get back neither to a start, nor to the busiest place, nor to an
    /// exit that the files don't show. So an opening scene that leads one way into the world is no trap.
    fn report_traps(&self, navigator: &Navigator, findings: &mut Findings<'_>) -> usize {
        let game = self.game;
        let mut starts: Vec<_> = game.starts.iter().filter_map(|&cell| self.at(cell)).collect();
        if starts.is_empty() {
            starts.extend(self.hub(|_| true));
        }
        let is_reached = self.graph.reach(starts.iter().copied());
        let cells = ends(game).filter(|&cell| self.at(cell).is_some_and(|it| is_reached[it]));
        let reached = cells.map(|cell| game.map_at(cell)).collect::<HashSet<_>>().len();

        // A broken door has been reported already, and may well be the way back.
        let is_dead = |warp: &&Warp| warp.exit().and_then(|cell| self.at(cell)).is_none();
        let exits = game.warps.iter().filter(is_dead).flat_map(|warp| self.entries(warp));
        let safe = starts.into_iter().chain(self.hub(|it| is_reached[it])).chain(exits);
        let (is_safe, mut seen) = (self.graph.reversed().reach(safe), HashSet::new());
        let is_trap = |&(warp, landing): &(&Warp, Cell)| {
            self.at(landing).is_some_and(|it| !is_safe[it])
                && self.entries(warp).any(|it| is_reached[it] && is_safe[it])
                && seen.insert(game.map_at(landing))
        };
        let landings = game.warps.iter().filter_map(|warp| Some((warp, warp.exit()?)));
        let mut traps: Vec<_> = landings.filter(is_trap).collect();
        let with_doors: HashSet<_> = game.warps.iter().map(|warp| warp.map).collect();
        let has_doors = |&(_, landing): &(&Warp, Cell)| with_doors.contains(&game.map_at(landing));
        if traps.iter().filter(|trap| !has_doors(trap)).count()
            > MAX_MAPS_WITHOUT_EXITS.max(reached / 10)
        {
            traps.retain(has_doors);
        }
        for (warp, landing) in traps {
            let (map, to) = (&game.maps[warp.map], navigator.level().spot(landing));
            let (from, own) = (&map.name, map.own(warp.area.first));
            let message =
                format!("{} at {from}:{own} leads to {to}, and nothing leads back", title(warp));
            let remedy = "add a way out, or an [[allow]] if that is meant";
            let finding = findings.finding(Code::NoWayBack, landing, message, remedy);
            findings.keep(Finding { object: object(warp), ..finding });
        }
        reached
    }
}

/// If more maps than this are traps with no warp at all, and more than a tenth of those reached,
/// their exits are taken to be in scripts, and they are not reported.
const MAX_MAPS_WITHOUT_EXITS: usize = 5;

/// The cells where the player comes into a map, and those where it sets off a warp.
fn ends(game: &Game) -> impl Iterator<Item = Cell> {
    let entries = game.warps.iter().flat_map(|warp| warp.entries.iter().copied());
    arrivals(game, game.warps.iter()).chain(entries)
}

/// Where the player comes into a map: the starts, the joined edges, and the landings of some of the warps.
fn arrivals<'a>(
    game: &'a Game,
    warps: impl Iterator<Item = &'a Warp>,
) -> impl Iterator<Item = Cell> {
    let ends = game.edges.iter().flat_map(|edge| [edge.from, edge.to]);
    game.starts.iter().copied().chain(warps.filter_map(Warp::exit)).chain(ends)
}

/// The first of the numbers that come most often.
fn commonest(numbers: &[usize]) -> Option<usize> {
    let mut counts = HashMap::<_, usize>::new();
    for number in numbers {
        *counts.entry(number).or_default() += 1;
    }
    numbers.iter().rev().max_by_key(|number| counts[number]).copied()
}
