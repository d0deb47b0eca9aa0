//! Overlays of what is worked out about the level: traffic, findings and distances.

use std::collections::BTreeMap;

use bungalow::analysis::{Finding, Severity, Traffic};
use bungalow::grid::{Cell, line};
use ratatui::style::{Color, Stylize};

use super::Overlay;
use crate::tui::action::Action;
use crate::tui::paint::{Canvas, Panel, Theme, clipped};
use crate::tui::stage::Stage;

pub(super) struct Heat;

impl Overlay for Heat {
    fn prepare(&self, stage: &mut Stage) {
        stage.insights.traffic.want(stage.sim.navigator(), (), |navigator| {
            Traffic::new(navigator, navigator.waypoints().first()?.id).ok()
        });
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let Some(Some(traffic)) = stage.insights.traffic.get() else { return };
        let (navigator, theme) = (stage.navigator(), canvas.theme);
        let mut heat = BTreeMap::<Cell, f64>::new();
        for (link, flow) in traffic.flows() {
            let (from, to) = (navigator.waypoint(link.from).cell, navigator.waypoint(link.to).cell);
            let is_walked = navigator.grid().portal_cost(from, to).is_none();
            if is_walked && (canvas.shows(from) || canvas.shows(to)) {
                line(from, to)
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

    fn panel(&self, stage: &Stage, panel: &mut Panel) {
        panel.heading("A walker's time");
        let traffic = match stage.insights.traffic.get() {
            Some(Some(traffic)) => traffic,
            Some(None) => return panel.paragraph("There is no graph to walk.", panel.theme.dim),
            None => return panel.paragraph("Working it out…", panel.theme.dim),
        };
        let mut shares: Vec<_> =
            stage.navigator().rooms().iter().zip(traffic.room_shares()).collect();
        shares.sort_by(|a, b| b.1.total_cmp(a.1));
        for &(room, share) in shares.iter().take(9) {
            let colour = panel.theme.heat(share / shares[0].1.max(f64::MIN_POSITIVE));
            panel.row(panel.pair(&room.name, &format!("{:.0}%", share * 100.0), colour));
        }
    }
}

fn colour_of(finding: &Finding, theme: &Theme) -> Color {
    if finding.code.severity() == Severity::Error { theme.red } else { theme.amber }
}

pub(super) struct Findings;

impl Overlay for Findings {
    fn prepare(&self, stage: &mut Stage) {
        stage.insights.want_findings(stage.sim.navigator());
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let theme = canvas.theme;
        for finding in stage.insights.findings.get().into_iter().flatten().rev() {
            let colour = colour_of(finding, &theme);
            let (column, row) = canvas.camera.project(finding.cell);
            let is_taken = stage.navigator().waypoint_at(finding.cell).is_some();
            canvas.write((column - i32::from(is_taken), row), "!", theme.badge(colour));
        }
    }

    fn panel(&self, stage: &Stage, panel: &mut Panel) {
        let theme = panel.theme;
        panel.heading("Findings");
        match stage.insights.findings.get().map(Vec::as_slice) {
            None => panel.paragraph("Checking…", theme.dim),
            Some([]) => panel.paragraph("Nothing is wrong.", theme.green),
            Some(findings) => {
                for finding in findings.iter().take(5) {
                    let colour = colour_of(finding, &theme);
                    panel.button(
                        clipped(&format!("{} {}", finding.code, finding.cell), panel.width())
                            .fg(colour),
                        Action::Findings,
                    );
                }
                panel.choice("!", &format!("list all {}", findings.len()), false, Action::Findings);
            }
        }
    }
}

pub(super) struct Distances;

impl Overlay for Distances {
    fn prepare(&self, stage: &mut Stage) {
        let goal = stage.agent().goal().and_then(|goal| stage.navigator().locate(goal).ok());
        let target = stage.cursor.or(goal).unwrap_or_else(|| stage.agent_cell());
        let options = stage.agent().route_options();
        stage.insights.want_distances(stage.sim.navigator(), target, options);
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let (Some(field), theme) = (stage.insights.distances.get(), canvas.theme) else { return };
        let distances: Vec<_> =
            canvas.cells().filter_map(|cell| Some((cell, field.distance(cell)?))).collect();
        let furthest = distances.iter().map(|&(_, distance)| distance).fold(1.0, f64::max);
        for (cell, distance) in distances {
            let digit = char::from(b'0' + (distance.round() as u64 % 10) as u8);
            canvas.tint(cell, theme.heat(1.0 - distance / furthest), 0.4, digit);
            if canvas.is_large() {
                canvas.caption(cell, 0, &format!("{distance:.0}"), theme.text);
            }
        }
    }

    fn panel(&self, stage: &Stage, panel: &mut Panel) {
        panel.heading("Distances");
        let cell = stage.hover.unwrap_or_else(|| stage.agent_cell());
        let distance = stage.insights.distances.get().and_then(|field| field.distance(cell));
        panel.figure(
            &format!("at {cell}"),
            &distance.map_or("-".to_owned(), |distance| format!("{distance:.1}")),
        );
    }
}
