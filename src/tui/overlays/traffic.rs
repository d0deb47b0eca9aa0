//! The overlay of where walkers spend their time.

use std::collections::BTreeMap;

use bungalow::analysis;
use bungalow::grid::{Cell, line};

use super::Overlay;
use crate::tui::paint::{Canvas, Panel};
use crate::tui::stage::Stage;

pub(super) struct Traffic;

impl Overlay for Traffic {
    fn prepare(&self, stage: &mut Stage) {
        stage.insights.traffic.want(stage.sim.navigator(), (), |navigator| {
            analysis::Traffic::new(navigator, navigator.waypoints().first()?.id).ok()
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
