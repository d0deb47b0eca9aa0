//! Overlays of the links between waypoints: their weights, and where walkers spend their time.

use std::collections::BTreeMap;

use bungalow::analysis;
use bungalow::grid::{Cell, Point};
use bungalow::sim::Agent;
use bungalow::waypoints::{Link, odds};
use ratatui::style::Stylize;
use unicode_width::UnicodeWidthStr;

use crate::tui::paint::{Canvas, Label, Panel, RowSpan, arrow, mix, percent};
use crate::tui::stage::Stage;

/// More links than this could not be told apart.
const MAX_LINKS_DRAWN: usize = 3000;
/// How many rooms the traffic panel lists.
const BUSIEST_ROOMS: usize = 9;

/// Adds a walker's odds to the sidebar, in about `rows` rows: those at the waypoint that it last
/// left, and those at the one that it comes to next. The walker is the chosen agent, or else the
/// first that has drawn a link.
pub(crate) fn odds_panel(stage: &Stage, panel: &mut Panel, rows: usize) {
    let last_draw = |agent| Some((agent, Agent::last_draw(agent)?));
    let walker = [stage.agent()].into_iter().chain(stage.sim.agents()).find_map(last_draw);
    let (Some(navigator), Some((agent, drawn))) = (stage.graph(), walker) else { return };
    let theme = panel.theme;
    let drew = format!("{} drew at", agent.name());
    for (title, at, taken) in [(&*drew, drawn.from, Some(drawn.to)), ("Odds at", drawn.to, None)] {
        let Some(from) = navigator.waypoint(at) else { continue };
        panel.heading(&format!("{title} {}{}", if from.found { '◇' } else { '◆' }, from.name));
        let links = navigator.links(at);
        let mut odds: Vec<_> = odds(&links).filter(|it| it.1 > 0.0).collect();
        let most = (rows / 2 - 1).max(2);
        let shown = if odds.len() > most { most - 1 } else { odds.len() };
        if shown < odds.len()
            && let Some(index) = odds.iter().position(|it| Some(it.0.to) == taken)
        {
            odds[..=index].rotate_right(1);
        }
        for &(link, chance) in &odds[..shown] {
            let (mark, colour) =
                if taken == Some(link.to) { ('▸', theme.amber) } else { (' ', theme.cyan) };
            let Some(to) = navigator.waypoint(link.to) else { continue };
            panel.bar(&format!("{mark} to {}", to.name), chance, &percent(chance), colour);
        }
        panel.more(odds.len() - shown);
    }
}

/// Draws the links that leave the waypoints in view, but for those of weight 0.
pub(crate) fn paint_links(stage: &Stage, canvas: &mut Canvas) {
    let (navigator, theme) = (stage.navigator(), canvas.theme);
    let in_view = navigator.waypoints().iter().filter(|waypoint| canvas.shows(waypoint.cell));
    let leaving = in_view.flat_map(|waypoint| navigator.links(waypoint.id).to_vec());
    let cell = |id| navigator.waypoint(id).map(|it| it.cell).unwrap_or_default();
    let (by_portal, links): (Vec<Link>, Vec<Link>) = leaving
        .filter(|link| link.weight > 0.0 || link.blocked_at.is_some())
        .take(MAX_LINKS_DRAWN)
        .partition(|link| navigator.grid().portal_cost(cell(link.from), cell(link.to)).is_some());
    let ends = |link: &Link| (stage.waypoint_position(link.from), stage.waypoint_position(link.to));
    let colour = |link: &Link| if link.blocked_at.is_some() { theme.red } else { theme.cyan };
    for link in &links {
        let (from, to) = ends(link);
        canvas.line(from, to, mix(theme.floor, colour(link), 0.7));
    }
    if canvas.is_overview() {
        return;
    }
    // A link through a portal gets no line, since the portal's sign says where it leads. Its weight
    // goes under the sign.
    for link in &by_portal {
        for end in [link.from, link.to] {
            canvas.tint(cell(end), colour(link), 0.4, ' ');
        }
        if link.weight != 1.0 {
            label_weight(
                canvas,
                &format!("×{}", link.weight),
                [cell(link.from).offset(0, 1).into()],
            );
        }
    }
    for link in &links {
        let geometry = stage.geometry();
        let [from, to] = <[_; 2]>::from(ends(link)).map(|end| geometry.to_plane(end));
        let (leg, middle) = (to - from, (from + to) * 0.5);
        let cells = leg.x.abs().max(leg.y.abs());
        let leads_back = |back: &&Link| back.to == link.from && back.weight > 0.0;
        let back = navigator.links(link.to).iter().find(leads_back).map(|back| back.weight);
        let has_twin = back == Some(link.weight);
        let is_shared = back.is_some() && !has_twin;
        // A weight of 1 gets no label, and a weight that is the same both ways gets only one.
        if link.weight != 1.0 && !(has_twin && link.from.index() > link.to.index()) {
            // Each of two links on one line has its weight on its own left.
            let left =
                Point::from_angle(leg.angle() - 90.0) * if canvas.is_large() { 0.6 } else { 1.0 };
            let text = format!("×{}{}", link.weight, if is_shared { arrow(leg) } else { "" });
            let along = [0.0, -0.2, 0.2, -0.35, 0.35].map(|shift| middle + leg * shift);
            let beside = [left, left * -1.0]
                .into_iter()
                .flat_map(|side| along.map(|it| geometry.to_cells(it + side)));
            // Prefer floor for the label, but fall back on wall, since a link along a passage has
            // nothing else beside it.
            let (clear, walled): (Vec<_>, Vec<_>) =
                beside.partition(|it| navigator.grid().is_walkable(it.cell()));
            label_weight(canvas, &text, clear.into_iter().chain(walled));
        }
        if back.is_none() && cells >= 2.0 {
            canvas.text(geometry.cell_at(from + leg * (1.0 / cells)), arrow(leg), colour(link));
        }
        if let Some(cell) = link.blocked_at {
            canvas.text(cell, "×", theme.badge(theme.red));
        }
    }
}

/// Asks for a label with a link's weight, at the first of `points` that is clear.
fn label_weight(canvas: &mut Canvas, text: &str, points: impl IntoIterator<Item = Point>) {
    let (theme, width) = (canvas.theme, text.width() as i32);
    let about = |(column, row)| RowSpan { left: column - width / 2 - 1, row, width: width + 2 };
    let places = points.into_iter().map(|point| about(canvas.camera.project(point))).collect();
    let line = text.to_owned().fg(mix(theme.dim, theme.cyan, 0.25)).italic().into();
    canvas.label(Label { forms: vec![(line, places)], ..Label::default() });
}

pub(super) fn prepare_traffic(stage: &mut Stage) {
    stage.insights.traffic.want(stage.sim.navigator(), (), |navigator, ()| {
        analysis::Traffic::new(navigator, navigator.waypoints().first()?.id).ok()
    });
}

pub(super) fn paint_traffic(stage: &Stage, canvas: &mut Canvas) {
    let Some(Some(traffic)) = stage.insights.traffic.get() else { return };
    let (navigator, theme) = (stage.navigator(), canvas.theme);
    let mut heat = BTreeMap::<Cell, f64>::new();
    for (link, flow) in &traffic.flows {
        let Some((from, to)) = navigator.ends_of(link) else { continue };
        let is_walked = navigator.grid().portal_cost(from, to).is_none();
        if is_walked && (canvas.shows(from) || canvas.shows(to)) {
            for cell in stage.geometry().line(from, to).filter(|&cell| cell != to) {
                *heat.entry(cell).or_default() += flow;
            }
        }
    }
    for waypoint in navigator.waypoints() {
        heat.insert(waypoint.cell, traffic.share(waypoint.id));
    }
    let hottest = heat.values().copied().fold(f64::MIN_POSITIVE, f64::max);
    for (cell, share) in heat.into_iter().filter(|&(_, share)| share > 0.0) {
        let amount = share / hottest;
        let mark = ['·', 'o', 'O'][(amount * 2.99) as usize];
        canvas.tint(cell, theme.heat(amount), 0.3 + 0.3 * amount, mark);
    }
}

pub(super) fn traffic_panel(stage: &Stage, panel: &mut Panel) {
    panel.heading("A walker's time");
    let traffic = match stage.insights.traffic.get() {
        Some(Some(traffic)) => traffic,
        Some(None) => return panel.paragraph("There is no graph to walk.", panel.theme.dim),
        None => return panel.pending(),
    };
    let mut shares: Vec<_> =
        stage.navigator().rooms().iter().zip(traffic.rooms.iter().map(|room| &room.1)).collect();
    shares.sort_by(|a, b| b.1.total_cmp(a.1));
    for &(room, share) in shares.iter().take(BUSIEST_ROOMS) {
        let colour = panel.theme.heat(share / shares[0].1.max(f64::MIN_POSITIVE));
        panel.row(panel.pair(&room.name, &percent(*share), colour));
    }
}
