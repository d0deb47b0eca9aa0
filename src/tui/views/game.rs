//! The first view's sidebar for a game: the maps on the way, and the ways out of this one.

use bungalow::level::Game;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::tui::action::Action;
use crate::tui::paint::{Panel, clipped};
use crate::tui::scene::{RouteLine, exit_sign};
use crate::tui::stage::{Exit, Leads, Stage};

/// How many maps of a route are named.
const MOST_AHEAD: usize = 6;

pub(super) fn maps_button(stage: &Stage, panel: &mut Panel) {
    if let Some(game) = stage.game() {
        panel.action(Action::Maps, &format!("all {} maps", game.maps.len() + game.unread.len()));
    }
}

/// The maps that the chosen agent has yet to go through.
pub(super) fn maps_ahead(stage: &Stage, game: &Game, panel: &mut Panel) {
    let way = RouteLine::ahead_of(stage.agent());
    let maps = [stage.agent_cell()].into_iter().chain(way.landings()).map(|cell| game.map_at(cell));
    let mut names: Vec<_> = maps.map(|map| game.maps[map].name.as_str()).collect();
    names.dedup();
    if names.len() > MOST_AHEAD {
        names.splice(MOST_AHEAD - 2..names.len() - 1, ["…"]);
    }
    if names.len() > 1 {
        panel.paragraph(&names.join(" › "), panel.theme.violet);
    }
}

/// Where the map on show leads, the broken ways first, as far as there is room.
pub(super) fn ways_out(stage: &Stage, panel: &mut Panel) {
    let mut exits: Vec<_> =
        stage.shown.exits.iter().filter(|it| it.leads != Leads::Unknown).collect();
    let order = |exit: &Exit| (exit.landing().is_some(), exit.destination.clone());
    exits.sort_by_cached_key(|exit| order(exit));
    exits.dedup_by_key(|exit| order(exit));
    let rows = panel.rows_left().saturating_sub(2);
    if exits.is_empty() || rows < exits.len().min(2) {
        return;
    }
    panel.heading("Ways out");
    let shown = if exits.len() > rows { rows - 1 } else { rows };
    for exit in exits.iter().take(shown) {
        let (sign, colour) = exit_sign(exit, &panel.theme);
        let style = if exit.landing().is_some() { Style::new() } else { colour.into() };
        let name = Span::styled(clipped(&exit.destination, panel.width().saturating_sub(2)), style);
        let cell = exit.landing().unwrap_or(exit.area.first);
        panel.button(vec![format!("{sign} ").fg(colour), name], Action::LookAt(cell));
    }
    panel.more(exits.len().saturating_sub(shown));
}
