//! Drawing, weighing, reversing and deleting links.

use std::fmt;

use bungalow::grid::Cell;
use bungalow::level::LinkLine;
use bungalow::waypoints::{Link, Waypoint};

use super::waypoints::edit_adopting;
use crate::tui::dialogs::Prompt;
use crate::tui::paint::Canvas;
use crate::tui::stage::Stage;
use crate::tui::view::Next;

/// How many cells from a waypoint still count as on it.
const SNAP_CELLS: f64 = 3.0;
/// Only the links of this many waypoints, the nearest, are looked for under the cursor.
const MAX_NEARBY_WAYPOINTS: usize = 200;

/// A link, by the names of its waypoints.
#[derive(Clone, Debug)]
pub(super) struct LinkEnds {
    from: String,
    to: String,
}

impl fmt::Display for LinkEnds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} → {}", self.from, self.to)
    }
}

/// The nearest waypoint within a few cells; of equals, the author's own.
pub(super) fn snap(stage: &Stage, cell: Cell) -> Option<&Waypoint> {
    let distance = |waypoint: &Waypoint| stage.waypoint_position(waypoint.id).distance(cell.into());
    let near =
        stage.graph()?.waypoints().iter().filter(|waypoint| distance(waypoint) <= SNAP_CELLS);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The links that pass over a cell. On a waypoint, those that end or start there.
pub(super) fn at(stage: &Stage, cell: Cell) -> Vec<LinkEnds> {
    let Some(navigator) = stage.graph() else { return Vec::new() };
    let mut nearby: Vec<_> = navigator.waypoints().iter().collect();
    nearby.sort_by(|a, b| a.cell.distance(cell).total_cmp(&b.cell.distance(cell)));
    let is_over = |link: &Link| {
        let Some((from, to)) = navigator.ends_of(link) else { return false };
        if navigator.waypoint_at(cell).is_some() {
            from == cell || to == cell
        } else {
            navigator.grid().portal_cost(from, to).is_none()
                && navigator.grid().geometry().line(from, to).any(|passed| passed == cell)
        }
    };
    let leaving =
        nearby.iter().take(MAX_NEARBY_WAYPOINTS).flat_map(|from| navigator.links(from.id).to_vec());
    let (used, unused): (Vec<_>, Vec<_>) = leaving.filter(is_over).partition(|it| it.weight > 0.0);
    let name = |id| Some(navigator.waypoint(id)?.name.clone());
    let ends = |link: &Link| Some(LinkEnds { from: name(link.from)?, to: name(link.to)? });
    used.iter().chain(&unused).filter_map(ends).collect()
}

/// Draws the link that is being dragged from the waypoint `from` to the cursor, in red if it is
/// blocked.
pub(super) fn paint_new_link(stage: &Stage, from: &str, canvas: &mut Canvas) {
    let Some(from) = stage.navigator().waypoint_named(from) else { return };
    let to = snap(stage, stage.cursor_cell()).map_or(stage.cursor_cell(), |waypoint| waypoint.cell);
    let is_portal = stage.grid().portal_cost(from.cell, to).is_some();
    let is_clear = is_portal || stage.grid().can_walk(from.cell, to);
    let colour = if is_clear { canvas.theme.amber } else { canvas.theme.red };
    if !is_portal {
        canvas.line(from.cell, to, colour);
    }
    canvas.tint(to, colour, 0.4, ' ');
}

/// Ends a drag from a waypoint, by asking for the new link's weight. A drag that does not end near
/// another waypoint does nothing.
pub(super) fn draw(stage: &Stage, from: String, cell: Cell) -> Next {
    let to = snap(stage, cell).map(|waypoint| waypoint.name.clone()).filter(|to| *to != from);
    to.map_or(Next::Stay, |to| LinkEnds { from, to }.ask_weight(stage))
}

impl LinkEnds {
    fn back(&self) -> Self {
        Self { from: self.to.clone(), to: self.from.clone() }
    }

    pub(super) fn weight(&self, stage: &Stage) -> Option<f64> {
        Some(leaving(stage, &self.from).into_iter().find(|(to, _)| *to == self.to)?.1)
    }

    pub(super) fn ask_weight(self, stage: &Stage) -> Next {
        let title = format!("The weight of {self}");
        let suggestion = self.weight(stage).unwrap_or(1.0).to_string();
        let accept = move |text: &str, stage: &mut Stage| {
            let (number, is_double) =
                text.strip_suffix(['V', 'v']).map_or((text, false), |number| (number.trim(), true));
            let weight = if number.is_empty() { Some(1.0) } else { number.parse().ok() };
            let weight = weight
                .filter(|weight| (0.0..=LinkLine::MAX_WEIGHT).contains(weight))
                .ok_or("A weight is a number, 0 or more.")?;
            let both = [(&self, Some(weight)), (&self.back(), Some(weight))];
            let (changes, ways) =
                if is_double { (&both[..], ", both ways") } else { (&both[..1], "") };
            change(stage, format!("Link {self} weighs {weight}{ways}."), changes);
            Ok(Next::Stay)
        };
        Prompt::new(title, suggestion, accept)
            .help("How likely a walker takes it; 0 is never. End with V to link both ways.")
            .into()
    }

    pub(super) fn remove(&self, stage: &mut Stage) {
        change(stage, format!("Deleted link {self}."), &[(self, None)]);
    }

    /// Swaps this link's weight with that of the opposite link. If there is no opposite link, this
    /// one turns round.
    pub(super) fn reverse(&self, stage: &mut Stage) {
        let (back, weight) = (self.back(), self.weight(stage));
        let done = format!("Reversed: now {back}.");
        change(stage, done, &[(self, back.weight(stage)), (&back, weight)]);
    }

    /// Gives the opposite link this one's weight, adding it if need be.
    pub(super) fn double(&self, stage: &mut Stage) {
        change(
            stage,
            format!("Link {self} runs both ways."),
            &[(&self.back(), self.weight(stage))],
        );
    }
}

/// The target and the weight of each link that leaves a waypoint, whether the author wrote it or it
/// was found.
fn leaving(stage: &Stage, from: &str) -> Vec<(String, f64)> {
    let navigator = stage.navigator();
    let Some(from) = navigator.waypoint_named(from) else { return Vec::new() };
    let named = |link: &Link| Some((navigator.waypoint(link.to)?.name.clone(), link.weight));
    navigator.links(from.id).iter().filter_map(named).collect()
}

/// Sets each link's weight, or removes the link for `None`, as one edit. The links must leave
/// different waypoints. Those waypoints' other links are written into the level too, so that they
/// are kept.
fn change(stage: &mut Stage, done: String, changes: &[(&LinkEnds, Option<f64>)]) {
    let new_line = |(ends, weight): &(&LinkEnds, Option<f64>)| {
        let mut links = leaving(stage, &ends.from);
        match (links.iter().position(|(to, _)| *to == ends.to), *weight) {
            (Some(index), Some(weight)) => links[index].1 = weight,
            (Some(index), None) => _ = links.remove(index),
            (None, weight) => links.extend(weight.map(|weight| (ends.to.clone(), weight))),
        }
        LinkLine::new(&ends.from, links)
    };
    let lines: Vec<_> = changes.iter().map(new_line).collect();
    let ends = lines.iter().flat_map(|line| line.to.iter().map(|(to, _)| to).chain([&line.from]));
    let names: Vec<_> = ends.map(String::as_str).collect();
    edit_adopting(stage, &names, done, |settings| {
        for line in lines.iter().cloned() {
            match settings.links.iter_mut().find(|old| old.from == line.from) {
                Some(old) => *old = line,
                None => settings.links.push(line),
            }
        }
    });
}
