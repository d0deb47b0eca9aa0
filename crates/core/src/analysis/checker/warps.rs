//! Checks of a game's doors: those that are broken, and those that there is no way back from.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::finding::{Code, Finding, Findings};
use super::reachable::what_is_at;
use super::states::States;
use crate::grid::{Cell, Grid};
use crate::level::{Game, Landing, Warp, did_you_mean, quoted};
use crate::navigator::Navigator;

/// How a game's maps hang together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameSummary {
    /// How many maps it has, read or not.
    pub maps: usize,
    /// How many warps they have.
    pub warps: usize,
    /// How many maps can be walked to from the start. With no start, that is the map with most warps.
    pub reached: usize,
}

pub(super) fn check(
    navigator: &Navigator,
    game: &Game,
    findings: &mut Findings<'_>,
) -> GameSummary {
    for unread in &game.unread {
        let (message, remedy) = (
            format!("{} can't be read: {}", unread.name, unread.why),
            "mend the file, or leave it out of `maps`",
        );
        let finding = Finding::new(Code::MapUnreadable, None, Cell::default(), message, remedy);
        findings.keep(Finding { map: Some(unread.name.clone()), ..finding });
    }
    // Whatever the game can unlock is taken to be open.
    let grid = navigator.grid().unlocked();
    for warp in &game.warps {
        if let Some((code, what, remedy)) = fault(navigator, &grid, game, warp) {
            let message = format!("{} {what}", title(warp));
            let finding = Finding::new(code, game.maps.get(warp.map), warp.first, message, remedy);
            findings.keep(Finding { object: object(warp), ..finding });
        }
    }
    let has_ways = game.portal_count() > 0;
    let reached = if has_ways { follow(navigator, &grid, game, findings) } else { 1 };
    GameSummary { maps: game.maps.len() + game.unread.len(), warps: game.warps.len(), reached }
}

fn object(warp: &Warp) -> Option<String> {
    Some(warp.name.clone()).filter(|name| !name.is_empty())
}

fn title(warp: &Warp) -> String {
    object(warp).map_or_else(|| "a warp".to_owned(), |name| format!("the warp {}", quoted(&name)))
}

/// What is wrong with a warp by itself. One that nobody can step on does no harm, wherever it leads.
fn fault(
    navigator: &Navigator,
    grid: &Grid,
    game: &Game,
    warp: &Warp,
) -> Option<(Code, String, &'static str)> {
    if !warp.entries.iter().any(|&cell| grid.is_walkable(cell)) {
        let remedy = "clear a way to it, or remove it";
        return warp
            .must_be_entered
            .then(|| (Code::WarpBlocked, "can't be stepped on".to_owned(), remedy));
    }
    Some(match &warp.landing {
        Landing::MissingMap(name) => {
            let guess = did_you_mean(name, game.maps.iter().map(|map| map.name.as_str()));
            let guess = if guess.ends_with('?') { format!("; {guess}") } else { String::new() };
            let what = format!("leads to the map {}, which there isn't{guess}", quoted(name));
            (Code::WarpMissingMap, what, "correct the map's name, or remove the warp")
        }
        Landing::MissingTarget(map, target) => {
            let what = format!(
                "leads to {}, which {} does not have",
                quoted(target),
                game.maps.get(*map)?.name
            );
            (Code::WarpMissingTarget, what, "correct the name, or add that to the map")
        }
        Landing::Outside(map, own) => {
            let map = game.maps.get(*map)?;
            let what = format!(
                "lands on {own}, outside {}, which is {}x{}",
                map.name, map.width, map.height
            );
            (Code::LandingOutside, what, "give it a landing inside that map")
        }
        &Landing::At(cell) if !grid.is_walkable(cell) && !warp.is_landing_scripted => {
            let what = format!(
                "lands in the {} at {}",
                what_is_at(navigator, cell),
                navigator.level().spot(cell)
            );
            (Code::LandingBlocked, what, "move its landing onto the floor")
        }
        Landing::At(_) | Landing::Unknown => return None,
    })
}

/// Goes everywhere from the start, reports each door into a trap, and returns how many maps it came to.
///
/// A trap is where the player can get back neither to a start, nor to the busiest place, nor to an
/// exit that the files don't show. So an opening scene that leads one way into the world is no trap.
fn follow(navigator: &Navigator, grid: &Grid, game: &Game, findings: &mut Findings<'_>) -> usize {
    let entry = |warp: &Warp| warp.entries.iter().copied().find(|&cell| grid.is_walkable(cell));
    let mut starts = game.starts.clone();
    if starts.is_empty() {
        let entries =
            game.warps.iter().filter_map(entry).chain(game.edges.iter().map(|edge| edge.from));
        starts.extend(busiest(entries, |cell| game.map_at(cell)));
    }
    let States { zones, nodes, .. } = States::new(grid, &starts, &[], &mut { usize::MAX });
    let numbers: HashMap<_, _> = nodes.iter().map(|node| node.state.zone).zip(0..).collect();
    let node_at = |cell| numbers.get(&zones.at(cell)?).copied();
    let entered = |warp: &'_ Warp| {
        warp.entries.iter().filter_map(|&cell| node_at(cell)).collect::<Vec<usize>>()
    };

    // A broken door has been reported already, and may well be the way back.
    let is_dead = |warp: &&Warp| warp.exit().is_none_or(|cell| !grid.is_walkable(cell));
    let exits = game.warps.iter().filter(is_dead).flat_map(entered);
    let hub =
        busiest(game.warps.iter().filter_map(|warp| entered(warp).first().copied()), |node| node);
    let mut waiting: Vec<_> =
        starts.iter().filter_map(|&cell| node_at(cell)).chain(hub).chain(exits).collect();
    let mut is_safe = vec![false; nodes.len()];
    while let Some(node) = waiting.pop() {
        if !std::mem::replace(&mut is_safe[node], true) {
            waiting.extend(nodes[node].arrivals.iter().map(|arrival| arrival.before));
        }
    }

    let mut reported = HashSet::new();
    for warp in &game.warps {
        if let Some(landing) = warp.exit()
            && node_at(landing).is_some_and(|node| !is_safe[node])
            && entered(warp).into_iter().any(|node| is_safe[node])
            && reported.insert(game.map_at(landing))
        {
            let (map, to) = (&game.maps[warp.map], navigator.level().spot(landing));
            let message = format!(
                "{} at {}:{} leads to {to}, and nothing leads back",
                title(warp),
                map.name,
                map.own(warp.first)
            );
            let remedy = "add a way out, or an [[allow]] if that is meant";
            findings.keep(Finding {
                object: object(warp),
                ..findings.finding(Code::NoWayBack, landing, message, remedy)
            });
        }
    }
    let ends = game.edges.iter().flat_map(|edge| [edge.from, edge.to]);
    let cells = game.warps.iter().filter_map(Warp::exit).chain(ends).chain(starts);
    cells
        .filter(|&cell| node_at(cell).is_some())
        .map(|cell| game.map_at(cell))
        .collect::<HashSet<_>>()
        .len()
}

/// The first of the items whose key is the commonest.
fn busiest<T: Copy>(items: impl Iterator<Item = T>, key: impl Fn(T) -> usize) -> Option<T> {
    let (items, mut counts) = (items.collect::<Vec<_>>(), HashMap::<_, usize>::new());
    for &item in &items {
        *counts.entry(key(item)).or_default() += 1;
    }
    items.into_iter().rev().max_by_key(|&item| counts[&key(item)])
}
