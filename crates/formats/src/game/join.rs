//! Puts the parts of a game together: one plan, with their doors, places, keys and notes.

use std::collections::{HashMap, HashSet};

use bungalow_core::grid::{Cell, Keys};
use bungalow_core::level::{
    AgentSpec, Fault, Game, Map, Place, Plan, Settings, did_you_mean, listing, quoted, same_name,
};

use super::catalog::Catalog;
use super::load::{Loaded, too_large};
use super::{edges, rules, suggest, warps};
use crate::error::Problems;
use crate::import::{Part, names};
use crate::reading::GameBase;
use crate::text::Overlay;
use crate::{Problem, ReadOptions, Result};

/// The most kinds of tile in all the maps together. Each new kind is compared with all the others
/// to find its glyph.
const MAX_KINDS: usize = 4000;

/// Joins the loaded maps into the base of one level. Also returns the notes for the user.
pub(super) fn join(
    mut loaded: Loaded,
    overlay: &Overlay<'_>,
    options: &ReadOptions,
) -> Result<(GameBase, Vec<String>), Problems> {
    let source = &overlay.source;
    let mut notes = merged_notes(&loaded.parts);
    let mut maps: Vec<_> = loaded.parts.iter().map(map_of).collect();
    let own = loaded.parts.first().map(|part| part.draft.settings.geometry).unwrap_or_default();
    let geometry = overlay.geometry(own, options.rules)?;
    let size = Game::lay_out(&mut maps, geometry.cells()).ok_or_else(too_large)?;
    let numbers: HashMap<_, usize> = maps.iter().map(|map| map.name.as_str()).zip(0..).collect();
    loaded.parts.sort_unstable_by_key(|part| numbers[part.name.as_str()]);
    let catalog = Catalog::of(&loaded);
    notes.append(&mut loaded.notes);
    let Loaded { mut parts, unread, .. } = loaded;
    let is_only_map = parts.len() + unread.len() == 1;
    notes.extend(add_keys(&mut parts, is_only_map)?);

    if source.rules.is_empty() {
        if !is_only_map {
            parts.iter_mut().for_each(rules::follow_references);
        }
        notes.extend(rules::apply_usual(&mut parts, &catalog));
    }
    let unused = rules::apply(&source.rules, &mut parts);
    // One map that has been picked from a game need not have what the rules match.
    if options.level.is_none() && !unused.is_empty() {
        return Err(Problems(unused.iter().map(|fault| overlay.problem(fault)).collect()));
    }
    notes.extend(rules::near_misses(&source.rules, &parts));
    let has_doors = parts.iter().any(|part| !part.doors.is_empty());
    if !has_doors && !is_only_map {
        notes.extend(suggest::rule(&parts, &catalog));
    }

    let mut starts = Vec::new();
    for (index, place) in source.start.iter().enumerate() {
        let map = place.split_once(':').map(|(map, _)| map);
        // A start in a map that can't be read is skipped, since that map is reported already.
        if !unread.iter().any(|it| map.is_some_and(|map| same_name(map, &it.name))) {
            let setting = ["source", "start", &index.to_string()];
            let problem = |(message, help)| overlay.problem(&Fault::new(&setting, message, help));
            starts.push(locate(&parts, place).map_err(problem)?);
        }
    }
    if source.start.is_empty() {
        starts.extend(usual_start(&parts, is_only_map));
    }

    let warps =
        warps::resolve(&mut parts, &maps, &catalog, &starts, geometry.diagonals(), is_only_map)?;
    let edges = edges::find(&parts, &maps, |it| {
        source.edges.unwrap_or(!(it.may_be_editor_only && has_doors))
    });
    let starts = starts.into_iter().map(|(index, cell)| maps[index].in_level(cell)).collect();

    let (mut plan, mut settings) = (Plan::blank(size), Settings::default());
    for (part, map) in parts.into_iter().zip(&maps) {
        part.draft.draw(&mut plan, map.origin, &mut settings.legend);
        if settings.legend.iter().count() > MAX_KINDS {
            let message = "the game has more kinds of tile than the limit of 4,000";
            return Err(Problem::new(message, "use fewer different costs or values").into());
        }
        add_settings(&mut settings, part.draft.settings, map, is_only_map);
    }
    let game =
        Game { maps, warps, edges, pay: geometry.pay(), cells: geometry.cells(), starts, unread };
    Ok((GameBase { plan, settings, game }, notes))
}

fn map_of(Part { name, title, path, draft, .. }: &Part) -> Map {
    let file = path.to_string_lossy().into();
    let (width, height) = (draft.size.width(), draft.size.height());
    Map { name: name.clone(), title: title.clone(), file, origin: Cell::default(), width, height }
}

/// Adds a map's own places, portals, locks and agents to the game's. If there are several maps,
/// names get the prefix `MAP:`.
fn add_settings(all: &mut Settings, mut own: Settings, map: &Map, is_only_map: bool) {
    all.geometry = own.geometry;
    if is_only_map {
        all.name = own.name;
    } else {
        let agents = own.agents.iter_mut().flat_map(|it| it.hunts.iter_mut().chain([&mut it.name]));
        for name in own.waypoints.iter_mut().map(|it| &mut it.name).chain(agents) {
            *name = format!("{}:{name}", map.name);
        }
        for place in own.agents.iter_mut().flat_map(AgentSpec::places_mut) {
            *place = Place::Named(format!("{}:{place}", map.name));
        }
    }
    own.waypoints.iter_mut().for_each(|it| it.at = map.in_level(it.at));
    for end in own.portals.iter_mut().flat_map(|it| [&mut it.from, &mut it.to]) {
        if let Place::Cell(cell) = end {
            *cell = map.in_level(*cell);
        }
    }
    all.locked.extend(own.locked.into_iter().map(|door| map.in_level(door)));
    all.waypoints.extend(own.waypoints);
    all.portals.extend(own.portals);
    all.agents.extend(own.agents);
}

/// The index of the part and the cell that a `start` names, or else an error's message and help.
fn locate(parts: &[Part], place: &str) -> Result<(usize, Cell), (String, String)> {
    let in_map = place.split_once(':').and_then(|(map, rest)| {
        Some((parts.iter().position(|part| same_name(&part.name, map.trim()))?, rest))
    });
    let (searched, rest) =
        in_map.map_or((0..parts.len(), place), |(index, rest)| (index..index + 1, rest));
    let found = searched.filter_map(|index| match Place::from(rest) {
        Place::Cell(cell) => Some((index, cell)),
        _ => Some((index, parts[index].draft.settings.waypoint(rest)?.at)),
    });
    let (problem, help) = match found.collect::<Vec<_>>()[..] {
        [(index, cell)] if parts[index].draft.is_walkable(cell) => return Ok((index, cell)),
        [_] => ("is not on its map's floor", "move it onto floor".to_owned()),
        [] if let (None, Some((map, _))) = (in_map, place.split_once(':')) => {
            let maps = parts.iter().map(|part| part.name.as_str());
            ("is in no map of the game", did_you_mean(map, maps))
        }
        [] => ("is no place of the game", "write MAP:x,y, or MAP:NAME with a place's name".into()),
        _ => ("could be in several maps", format!("write it as MAP:{place}")),
    };
    Err((format!("the start {} {problem}", quoted(place)), help))
}

/// Where the format says that the player begins, or else where a game's only player stands.
fn usual_start(parts: &[Part], is_only_map: bool) -> Option<(usize, Cell)> {
    let numbered = || parts.iter().enumerate();
    let players = numbered().filter(|_| !is_only_map).flat_map(|(index, part)| {
        let is_player = |label| names::is_just(label, "player hero");
        let players = part.objects.iter().filter(move |object| object.labels().any(is_player));
        players.filter(|it| part.draft.is_walkable(it.cell)).map(move |object| (index, object.cell))
    });
    let only_player = if let [only] = players.collect::<Vec<_>>()[..] { Some(only) } else { None };
    numbered().find_map(|(index, part)| Some((index, part.start?))).or(only_player)
}

/// Makes each object that bears the name of a needed key give that key, in any map. In a game of
/// several maps, a key that no object gives is assumed to come from a script, and its doors are
/// left open. Returns notes.
fn add_keys(parts: &mut [Part], is_only_map: bool) -> Result<Vec<String>> {
    let kinds = parts.iter().flat_map(|part| &part.draft.meanings);
    let mut keys: Vec<_> = kinds.flat_map(|kind| kind.needs.clone()).collect();
    keys.sort_unstable();
    keys.dedup();
    let too_many = keys.split_off(keys.len().min(Keys::MAX_COUNT));
    if keys.is_empty() {
        return Ok(Vec::new());
    }
    let mut missing = keys.clone();
    for Part { draft, objects, .. } in parts.iter_mut() {
        missing.retain(|key| draft.meanings.iter().all(|kind| !kind.gives.contains(key)));
        for object in objects.iter().filter(|it| !it.is_wall && !it.labels().any(names::says_door))
        {
            // Unless the object is itself a key, a lock property or a number does not count: a
            // chest may need that key, or hold that many coins.
            let is_key = object.labels().any(|label| names::has_word(label, "key"));
            let holds = |(name, value): &&(String, String)| {
                is_key || !names::says_lock(name) && value.parse::<f64>().is_err()
            };
            let values = object.properties().filter(holds).map(|(_, value)| value.as_str());
            let texts: Vec<_> = object.labels().chain(values).collect();
            let gives: Vec<_> =
                keys.iter().filter(|key| texts.contains(&key.as_str())).cloned().collect();
            if !gives.is_empty() && draft.is_walkable(object.cell) {
                missing.retain(|key| !gives.contains(key));
                draft.change([object.cell], &|it| it.gives.extend_from_slice(&gives))?;
            }
        }
    }
    keys.retain(|key| is_only_map || !missing.contains(key));
    for kind in parts.iter_mut().flat_map(|part| &mut part.draft.meanings) {
        kind.needs.retain(|key| keys.contains(key));
    }
    let ungiven = if is_only_map {
        "nothing in this level gives the keys"
    } else {
        "left open the doors whose keys no object gives"
    };
    let notes = [(ungiven, missing), ("left out the keys past the limit", too_many)];
    let note = |(about, keys): (&str, Vec<String>)| {
        (!keys.is_empty()).then(|| format!("{about}: {}", listing(keys.iter().map(String::as_str))))
    };
    Ok(notes.into_iter().filter_map(note).collect())
}

/// Merges the maps' notes into one for each topic: the commonest text, with where it applies and
/// how many other maps have a similar one.
fn merged_notes(parts: &[Part]) -> Vec<String> {
    if let [only] = parts {
        return only.draft.notes.iter().map(|note| note.text.clone()).collect();
    }
    let all =
        parts.iter().flat_map(|part| part.draft.notes.iter().map(move |note| (note, &part.name)));
    let merged = |topic: &str| {
        let on_topic = all.clone().filter(|(note, _)| note.topic == topic);
        let mut notes: Vec<_> = on_topic.map(|(note, map)| (&note.text, map)).collect();
        notes.sort_unstable();
        let commonest = notes.chunk_by(|a, b| a.0 == b.0).rev().max_by_key(|same| same.len())?;
        let (note, map) = commonest[0];
        let place = match commonest.len() {
            1 => format!("in {map}"),
            count if count == parts.len() => return Some(note.clone()),
            count => format!("in {map} and {} more", count - 1),
        };
        Some(match notes.len() - commonest.len() {
            0 => format!("{note} ({place})"),
            others => format!("{note} ({place}; the like in {others} more)"),
        })
    };
    let mut seen = HashSet::new();
    let topics = all.clone().map(|(note, _)| note.topic).filter(|&it| seen.insert(it));
    topics.filter_map(merged).collect()
}
