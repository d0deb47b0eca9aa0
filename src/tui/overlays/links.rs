//! Overlays of the links between waypoints: their weights, and where walkers spend their time.

use std::collections::BTreeMap;

use bungalow::analysis;
use bungalow::grid::{Cell, Point};
use bungalow::waypoints::{Link, odds};
use ratatui::style::Stylize;
use unicode_width::UnicodeWidthStr;

use crate::tui::paint::{Canvas, Label, Panel, RowSpan, mix};
use crate::tui::stage::Stage;

/// More links than this could not be told apart.
const MOST_DRAWN: usize = 3000;

pub(super) fn links_panel(stage: &Stage, panel: &mut Panel) {
    let (navigator, theme) = (stage.navigator(), panel.theme);
    let last_draw = [stage.agent()]
        .into_iter()
        .chain(stage.sim.agents())
        .find_map(|agent| Some((agent, agent.last_draw()?)));
    let Some((agent, drawn)) = last_draw else { return };
    let Some(from) = navigator.waypoints().get(drawn.from.index()) else { return };
    panel.heading(&format!("Last draw: {}", agent.name()));
    for (link, chance) in odds(&navigator.links(from.id)).filter(|&(_, chance)| chance > 0.0) {
        let (mark, colour) =
            if link.to == drawn.to { ('▸', theme.amber) } else { (' ', theme.cyan) };
        let Some(to) = navigator.waypoint(link.to) else { continue };
        let ends = format!("{mark} {} → {}", from.name, to.name);
        panel.row(panel.pair(&ends, &format!("{:.0}%", chance * 100.0), colour));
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
        .take(MOST_DRAWN)
        .partition(|link| navigator.grid().portal_cost(cell(link.from), cell(link.to)).is_some());
    let ends = |link: &Link| {
        (stage.sim.waypoint_position(link.from), stage.sim.waypoint_position(link.to))
    };
    let colour = |link: &Link| if link.blocked_at.is_some() { theme.red } else { theme.cyan };
    for link in &links {
        let (from, to) = ends(link);
        canvas.line(from, to, mix(theme.floor, colour(link), 0.7));
    }
    if canvas.is_overview() {
        return;
    }
    // The portal's own sign says where such a link leads, so it has only its weight, under that.
    for link in &by_portal {
        for end in [link.from, link.to] {
            canvas.tint(cell(end), colour(link), 0.4, ' ');
        }
        if link.weight != 1.0 {
            weigh(canvas, &format!("×{}", link.weight), [cell(link.from).offset(0, 1).into()]);
        }
    }
    for link in &links {
        let board = stage.board();
        let [from, to] = <[_; 2]>::from(ends(link)).map(|end| board.to_plane(end));
        let (leg, middle) = (to - from, (from + to) * 0.5);
        let cells = leg.x.abs().max(leg.y.abs());
        let is_unlike =
            |back: &Link| back.to == link.from && back.weight > 0.0 && back.weight != link.weight;
        let is_shared = navigator.links(link.to).iter().any(is_unlike);
        let has_twin = navigator
            .links(link.to)
            .iter()
            .any(|back| back.to == link.from && back.weight == link.weight);
        // The usual weight goes unsaid, and one that is the same both ways is said once.
        if link.weight != 1.0 && !(has_twin && link.from.index() > link.to.index()) {
            // Each of two links on one line has its weight on its own left.
            let left =
                Point::from_angle(leg.angle() - 90.0) * if canvas.is_large() { 0.6 } else { 1.0 };
            let text = format!("×{}{}", link.weight, if is_shared { arrow(leg) } else { "" });
            let along = [0.0, -0.2, 0.2, -0.35, 0.35].map(|shift| middle + leg * shift);
            let beside = [left, left * -1.0]
                .into_iter()
                .flat_map(|side| along.map(|it| board.to_cells(it + side)));
            // A link along a passage has only wall beside it, so that comes last but is not ruled out.
            let (clear, walled): (Vec<_>, Vec<_>) =
                beside.partition(|it| navigator.grid().is_walkable(it.cell()));
            weigh(canvas, &text, clear.into_iter().chain(walled));
        }
        let is_one_way =
            !navigator.links(link.to).iter().any(|back| back.to == link.from && back.weight > 0.0);
        if is_one_way && cells >= 2.0 {
            canvas.text(board.cell_at(from + leg * (1.0 / cells)), arrow(leg), colour(link));
        }
        if let Some(cell) = link.blocked_at {
            canvas.text(cell, "×", theme.badge(theme.red));
        }
    }
}

/// Puts a weight about the first of some points that is clear.
fn weigh(canvas: &mut Canvas, text: &str, points: impl IntoIterator<Item = Point>) {
    let (theme, width) = (canvas.theme, text.width() as i32);
    let about = |(column, row)| RowSpan { left: column - width / 2 - 1, row, width: width + 2 };
    let places = points.into_iter().map(|point| about(canvas.camera.project(point))).collect();
    let line = text.to_owned().fg(mix(theme.dim, theme.cyan, 0.25)).italic().into();
    canvas.label(Label { forms: vec![(line, places)], ..Label::default() });
}

fn arrow(direction: Point) -> &'static str {
    ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"]
        [(direction.angle().rem_euclid(360.0) / 45.0).round() as usize % 8]
}

pub(super) fn prepare_traffic(stage: &mut Stage) {
    stage.insights.traffic.want(stage.sim.navigator(), (), |navigator| {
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
            navigator
                .grid()
                .geometry()
                .line(from, to)
                .filter(|&cell| cell != to)
                .for_each(|cell| *heat.entry(cell).or_default() += flow);
        }
    }
    for waypoint in navigator.waypoints() {
        heat.insert(waypoint.cell, traffic.share(waypoint.id));
    }
    let hottest = heat.values().copied().fold(f64::MIN_POSITIVE, f64::max);
    for (cell, share) in heat.into_iter().filter(|&(_, share)| share > 0.0) {
        let amount = share / hottest;
        canvas.tint(
            cell,
            theme.heat(amount),
            0.3 + 0.3 * amount,
            ['·', 'o', 'O'][(amount * 2.99) as usize],
        );
    }
}

pub(super) fn traffic_panel(stage: &Stage, panel: &mut Panel) {
    panel.heading("A walker's time");
    let traffic = match stage.insights.traffic.get() {
        Some(Some(traffic)) => traffic,
        Some(None) => return panel.paragraph("There is no graph to walk.", panel.theme.dim),
        None => return panel.paragraph("Working it out…", panel.theme.dim),
    };
    let mut shares: Vec<_> =
        stage.navigator().rooms().iter().zip(traffic.rooms.iter().map(|room| &room.1)).collect();
    shares.sort_by(|a, b| b.1.total_cmp(a.1));
    for &(room, share) in shares.iter().take(9) {
        let colour = panel.theme.heat(share / shares[0].1.max(f64::MIN_POSITIVE));
        panel.row(panel.pair(&room.name, &format!("{:.0}%", share * 100.0), colour));
    }
}
