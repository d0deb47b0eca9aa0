//! Checks of keys and their doors.

use std::collections::HashSet;

use super::finding::{Code, Findings};
use super::reachable::Reachable;
use crate::grid::{Cell, KeyCells, Keys};
use crate::navigator::Navigator;

pub(super) fn check(navigator: &Navigator, reachable: &Reachable, findings: &mut Findings<'_>) {
    let (grid, settings) = (navigator.grid(), navigator.level().settings());
    let (needed, lying) = (grid.needs().all(), grid.gives().all());
    let held: Keys =
        settings.agents.iter().map(|it| settings.legend.keys_named(&it.keys)).collect();
    for (key, door) in first_of_each(grid.needs(), needed - lying - held) {
        let key = name(navigator, key);
        let message =
            format!("the door at {} needs the key {key}, which lies nowhere", settings.spot(door));
        let remedy = "draw a glyph that `gives` it, or list it in an agent's `keys`";
        findings.add(Code::KeyMissing, door, message, remedy);
    }
    let remedy = "draw a door that `needs` it, or remove it";
    for (key, cell) in first_of_each(grid.gives(), lying - needed) {
        let message =
            format!("the key {} at {} opens nothing", name(navigator, key), settings.spot(cell));
        findings.add(Code::UnusedKey, cell, message, remedy);
    }
    let mut reported = HashSet::new();
    for agent in &settings.agents {
        for key in &agent.keys {
            if (settings.legend.keys_named(&[key]) & needed).is_empty() && reported.insert(key) {
                let message = format!("the key {key} that {} holds opens nothing", agent.name);
                let start = navigator.start_of(agent);
                findings.add(Code::UnusedKey, start, message, remedy);
            }
        }
    }
    key_cycles(navigator, reachable, findings);
}

fn name(navigator: &Navigator, key: Keys) -> &str {
    navigator.level().settings().legend.key_names(key).next().unwrap_or_default()
}

/// Each of some keys, with the first cell that has it.
fn first_of_each(cells: &KeyCells, keys: Keys) -> impl Iterator<Item = (Keys, Cell)> {
    let first = |key| Some((key, cells.iter().find(|(_, keys)| keys.contains(key))?.0));
    keys.numbers().map(Keys::one).filter_map(first)
}

/// A key that nobody can fetch, with the first door on the way to it that needs another such key,
/// the `opener`.
#[derive(Clone, Copy)]
struct LockedKey {
    key: Keys,
    cell: Cell,
    door: Cell,
    opener: Keys,
}

/// Reports each cycle of keys that lie behind each other's doors. A key that is merely behind such
/// a cycle is not reported.
fn key_cycles(navigator: &Navigator, reachable: &Reachable, findings: &mut Findings<'_>) {
    let grid = navigator.grid();
    let reached = grid.gives().iter().filter(|&(cell, _)| reachable.has(cell));
    let got = reached.map(|(_, keys)| keys).collect::<Keys>() | reachable.profile.keys;
    let unfetched = grid.keys_to_fetch() - got;
    let locked_key = |key: Keys| {
        let way = navigator.with_router(|router| {
            router.query(reachable.profile.with_keys(got | unfetched), |query| {
                query.find_nearest(reachable.home, |cell| grid.gives().get(cell).contains(key))
            })
        });
        let lacking = |&door| Some((door, (grid.needs().get(door) - got).numbers().next()?));
        let (door, opener) = way.cells().iter().find_map(lacking)?;
        Some(LockedKey { key, cell: *way.cells().last()?, door, opener: Keys::one(opener) })
    };
    let all: Vec<_> = unfetched.numbers().map(Keys::one).filter_map(locked_key).collect();
    let mut reported = Keys::NONE;
    for first in &all {
        let next = |last: &&LockedKey| all.iter().find(|it| it.key == last.opener);
        let chain: Vec<_> = std::iter::successors(Some(first), next).take(all.len()).collect();
        let Some(end) = chain.iter().position(|it| it.opener == first.key) else { continue };
        if reported.contains(first.key) {
            continue;
        }
        let cycle = &chain[..=end];
        reported |= cycle.iter().map(|it| it.key).collect();
        let clause = |it: &&LockedKey| {
            let (key, opener) = (name(navigator, it.key), name(navigator, it.opener));
            let [cell, door] = [it.cell, it.door].map(|cell| navigator.level().spot(cell));
            let behind = if it.key == it.opener {
                format!("its own door at {door}")
            } else {
                format!("the door at {door}, which needs {opener}")
            };
            format!("the key {key} at {cell} lies behind {behind}")
        };
        let message = cycle.iter().map(clause).collect::<Vec<_>>().join("; ");
        let remedy = "move the key to where it can be fetched first";
        findings.add(Code::KeyBehindDoor, first.cell, message, remedy);
    }
}
