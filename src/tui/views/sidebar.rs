//! The first view's sidebar: the chosen agent, the rooms, the journey, and how its mode works.

use bungalow::level::{Game, Mode};
use bungalow::navigator::{Navigator, Route};
use bungalow::search::{Method, Search};
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use crate::comparison;
use crate::tui::action::Action;
use crate::tui::keys::DIGIT_KEYS;
use crate::tui::markers::markers;
use crate::tui::paint::{Panel, clipped};
use crate::tui::scene::{Milestone, RouteLine, Sign, describe_keys, exit_sign};
use crate::tui::stage::{Exit, Layer, Leads, RouteQuery, Stage, finder_for};
use crate::tui::{overlays, roster};

/// How many hunters the sidebar lists.
const MAX_HUNTERS: usize = 50;

/// Requests figures for the chosen agent's journey. In another mode than A*, it is A*'s cost, to
/// compare with. In A*, it is the nodes that each method expands.
pub(super) fn prepare(stage: &mut Stage) {
    let Some(journey) = stage.agent().journey() else { return };
    let options = stage.route_options().keys(stage.settings().legend.key_names(journey.keys));
    let query =
        RouteQuery { from: journey.from, via: journey.via.clone(), to: journey.to, options };
    if journey.mode != Mode::AStar {
        stage.insights.cheapest.want(stage.sim.navigator(), query, least_cost);
    } else if stage.has_roomy_sidebar && !stage.has_places() {
        stage.insights.effort.want(stage.sim.navigator(), query, count_nodes);
    }
}

fn least_cost(
    navigator: &Navigator,
    RouteQuery { from, via, to, options }: RouteQuery,
) -> Option<f64> {
    navigator.route(from, to, options.via(via)).ok().filter(Route::is_found).map(|it| it.cost())
}

/// The nodes that A*, Dijkstra and greedy search expand, counted as the inspector does.
fn count_nodes(
    navigator: &Navigator,
    RouteQuery { from, via, to, options }: RouteQuery,
) -> [(Method, usize); 3] {
    let finder = finder_for(navigator, &options);
    [Method::AStar, Method::Dijkstra, Method::Greedy].map(|method| {
        let mut search = Search::new(method, from, to).with_via(&via);
        comparison::finish(&mut search, &finder);
        (method, search.expanded())
    })
}

pub(super) fn fill(stage: &Stage, panel: &mut Panel) {
    agent(stage, panel);
    if stage.is_playing() {
        return player(stage, panel);
    }
    destinations(stage, panel);
    if let Some(game) = stage.game() {
        maps_button(stage, panel);
        journey(stage, panel);
        maps_ahead(stage, game, panel);
        ways_out(stage, panel);
    } else {
        ahead(stage, panel);
        journey(stage, panel);
        mode_details(stage, panel);
    }
}

pub(super) fn agent(stage: &Stage, panel: &mut Panel) {
    let (agent, count) = (stage.agent(), stage.sim.agents().len());
    panel.row("");
    let marker = markers(stage, &panel.theme)[stage.chosen()];
    let name = format!("{} {}", marker.letter, agent.name());
    let style = Style::new().fg(marker.colour).bold();
    panel.button(panel.pair(&name, agent.state().name(), style), Action::Choose(1));
    if count > 1 && !stage.is_playing() {
        panel.action(Action::Choose(1), &format!("next of {count} agents"));
    }
    describe_keys(stage, agent.keys(), "holds", panel);
}

/// The next few keys and portals on the chosen agent's way.
fn ahead(stage: &Stage, panel: &mut Panel) {
    let milestones = RouteLine::ahead_of(stage.agent()).milestones(stage, stage.agent().keys());
    if !milestones.is_empty() {
        panel.heading("Ahead");
    }
    for &milestone in milestones.iter().take(4) {
        match milestone {
            Milestone::Key(_, key) => describe_keys(stage, key, "key", panel),
            Milestone::Portal(from, to) => {
                if let Some((index, _)) = stage.portals_from(from).find(|it| it.1 == to) {
                    let sign = Sign::portal(stage, index, from, &panel.theme);
                    panel.row(sign.caption(stage.portal_name(index), &panel.theme));
                }
            }
        }
    }
}

/// What the keys 1 to 9 send the chosen agent to: the level's rooms, or the places that its maker named.
fn destinations(stage: &Stage, panel: &mut Panel) {
    let theme = panel.theme;
    let rooms = stage.graph().filter(|_| !stage.has_places()).map_or(&[][..], Navigator::rooms);
    let listed = rooms.iter().take(DIGIT_KEYS).map(|room| (&room.name, room.cell));
    let listed: Vec<_> =
        listed.chain(stage.shown.numbered.iter().map(|it| (&it.name, it.cell))).collect();
    if listed.is_empty() {
        return;
    }
    panel.heading(if rooms.is_empty() { "Places" } else { "Rooms" });
    let here = stage.room_name(stage.agent_cell());
    for (index, &(name, cell)) in listed.iter().enumerate() {
        let mark = if here == Some(name) {
            format!(" {}", markers(stage, &theme)[stage.chosen()].letter).bold()
        } else {
            if stage.goal_cell() == Some(cell) { " ◎" } else { "" }.fg(theme.amber)
        };
        let name = clipped(name, panel.width().saturating_sub(6));
        let room = panel.width().saturating_sub(4 + name.width() + mark.width());
        let map = stage.level().spot(cell).map.filter(|map| map.width() < room).unwrap_or_default();
        let map = format!("{}{map}", " ".repeat(room - map.width())).fg(theme.dim);
        let key = format!("[{}] ", index + 1).fg(theme.amber);
        panel.button(vec![key, name.into(), mark, map], Action::Room(index));
    }
    if rooms.len() > listed.len() {
        panel.action(Action::Rooms, &format!("all {} rooms", rooms.len()));
    } else if stage.named_places().len() > listed.len() {
        panel.action(Action::Rooms, "all places");
    }
}

/// The sequence being followed, and its cost beside A*'s for the same trip.
fn journey(stage: &Stage, panel: &mut Panel) {
    let Some(journey) = stage.agent().journey() else { return };
    let waypoints = stage.graph().map_or(&[][..], |graph| graph.waypoints());
    let passed = journey.waypoints.iter().filter_map(|id| waypoints.get(id.index()));
    let mut names: Vec<_> = passed.map(|waypoint| waypoint.name.as_str()).collect();
    elide(&mut names, 4, 3);
    panel.heading("Route");
    let cost = |cost: f64| format!("{cost:.1}");
    if !names.is_empty() {
        panel.paragraph(&names.join(" › "), panel.theme.cyan);
    }
    panel.figure(&journey.mode.to_string(), &cost(journey.cost));
    if let Some(&cheapest) = stage.insights.cheapest.get() {
        panel.figure(&Mode::AStar.to_string(), &cheapest.map_or("none".to_owned(), cost));
        // Costs are shown to one decimal, so a gap of under 0.05 is not worth explaining.
        if cheapest.is_some_and(|cheapest| cheapest > journey.cost + 0.05) {
            panel.paragraph("Legs take any angle.", panel.theme.dim);
        }
    }
}

/// Replaces the middle of a long list by `…`, keeping the `first` and the `last` so many names.
fn elide(names: &mut Vec<&str>, first: usize, last: usize) {
    if names.len() > first + last + 1 {
        names.splice(first..names.len() - last, ["…"]);
    }
}

/// How the chosen agent's mode finds its way, if the sidebar has room to spare.
fn mode_details(stage: &Stage, panel: &mut Panel) {
    let rows = panel.spare_rows().saturating_sub(2);
    match stage.agent().mode() {
        _ if rows < 4 || stage.has_places() => {}
        Mode::Table
            if !stage.layers.has(Layer::Table)
                && stage.graph().is_some_and(|it| it.rooms().len() > 1) =>
        {
            overlays::table(stage, panel, rows);
        }
        Mode::Walk if !stage.layers.has(Layer::Links) => overlays::odds_panel(stage, panel, rows),
        Mode::AStar => effort(stage, panel),
        _ => {}
    }
}

fn effort(stage: &Stage, panel: &mut Panel) {
    let theme = panel.theme;
    panel.heading("A*'s effort, in nodes");
    match (stage.agent().journey(), stage.insights.effort.get()) {
        (None, _) => {
            panel.paragraph("Send the agent somewhere, to see how much is searched.", theme.dim);
        }
        (_, None) => panel.pending(),
        (_, Some(counts)) => {
            let most = counts.iter().map(|it| it.1).max().unwrap_or(0).max(1);
            for (index, &(method, count)) in counts.iter().enumerate() {
                let colour = if index == 0 { theme.amber } else { theme.blue };
                panel.bar(method.name(), count as f64 / most as f64, &count.to_string(), colour);
            }
            panel.action(Action::Inspect, "watch it search");
        }
    }
}

fn maps_button(stage: &Stage, panel: &mut Panel) {
    if let Some(game) = stage.game() {
        panel.action(Action::Maps, &format!("all {} maps", game.maps.len() + game.unread.len()));
    }
}

/// The maps that the chosen agent has yet to go through.
fn maps_ahead(stage: &Stage, game: &Game, panel: &mut Panel) {
    let way = RouteLine::ahead_of(stage.agent());
    let maps = [stage.agent_cell()].into_iter().chain(way.landings()).map(|cell| game.map_at(cell));
    let mut names: Vec<_> = maps.map(|map| game.maps[map].name.as_str()).collect();
    names.dedup();
    elide(&mut names, 4, 1);
    if names.len() > 1 {
        panel.paragraph(&names.join(" › "), panel.theme.violet);
    }
}

/// Where the map on show leads, the broken ways first, as far as there is room.
fn ways_out(stage: &Stage, panel: &mut Panel) {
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

fn player(stage: &Stage, panel: &mut Panel) {
    let play = &stage.play;
    let theme = panel.theme;
    let agents = stage.sim.agents();
    let hunters = || {
        (0..agents.len()).filter(|&index| {
            agents[index].sighting().is_some_and(|(quarry, _)| quarry == stage.chosen())
        })
    };
    if hunters().any(|hunter| agents[hunter].spec().fire.is_some()) {
        let lives = agents[stage.chosen()].lives() as usize;
        let left = lives.saturating_sub(stage.sim.hits(stage.chosen()) as usize);
        panel.row(vec![
            "lives ".fg(theme.dim),
            "● ".repeat(left).fg(theme.green),
            "× ".repeat(lives - left).fg(theme.red),
        ]);
    }
    panel.row("");
    if let Some((index, _)) = stage.portals_from(stage.agent_cell()).next() {
        panel.action(Action::TakePortal, stage.portal_name(index));
    }
    panel.switch(Action::Fog, "fog", play.fog.is_some());
    panel.switch(Action::Turns, "turns", play.has_turns);
    if stage.is_winnable() {
        panel.action(Action::Ghost, "ghost");
    }
    maps_button(stage, panel);
    let in_sight: Vec<_> =
        hunters().filter(|&hunter| stage.is_in_sight(stage.sim.cell_of(&agents[hunter]))).collect();
    if !in_sight.is_empty() {
        panel.heading("After you");
    }
    roster::list(stage, panel, &in_sight, MAX_HUNTERS);
}
