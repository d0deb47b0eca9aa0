//! The first view's sidebar for a game: its places, the maps on the way, and the ways out of this one.

use bungalow::level::Game;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use crate::tui::action::{Action, Context};
use crate::tui::paint::{Panel, clipped};
use crate::tui::scene::{RouteLine, exit_sign};
use crate::tui::stage::{Exit, Leads, Stage};

/// How many maps of a route are named.
const MOST_AHEAD: usize = 6;

pub(super) fn places(stage: &Stage, game: &Game, panel: &mut Panel) {
    let (theme, places) = (panel.theme, &stage.shown.keyed);
    if places.is_empty() {
        panel.row("");
    } else {
        panel.heading("Places");
    }
    for (index, place) in places.iter().enumerate() {
        let is_goal = stage.goal_cell() == Some(place.cell);
        let name = clipped(&place.name, panel.width().saturating_sub(6));
        let mark = if is_goal { " ◎".fg(theme.amber) } else { Span::default() };
        let room = panel.width().saturating_sub(4 + name.width() + mark.width());
        let map = &game.maps[game.map_at(place.cell)].name;
        let map =
            if map.width() < room { " ".repeat(room - map.width()) + map } else { String::new() };
        let key = format!("[{}] ", index + 1).fg(theme.amber);
        panel.button(vec![key, name.into(), mark, map.fg(theme.dim)], Action::Room(index));
    }
    if stage.named_places().len() > places.len() {
        panel.choice(" g ", "all places", false, Action::Rooms);
    }
    panel.choice(" M ", &all_maps(game), false, Action::Maps);
}

fn all_maps(game: &Game) -> String {
    format!("all {} maps", game.maps.len() + game.unread.len())
}

/// The button that lists the maps, for a player.
pub(super) fn maps_button(game: &Game, panel: &mut Panel) {
    panel.option(Context::Playing, Action::Maps, &all_maps(game), false);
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
    if exits.len() > shown {
        panel.row(format!("  and {} more", exits.len() - shown).fg(panel.theme.dim));
    }
}
