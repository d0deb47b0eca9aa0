//! What is drawn on request: exposure, the unseen runs, traffic and a route.

use std::collections::BTreeMap;

use bungalow_core::analysis::{Playtest, Traffic};
use bungalow_core::navigator::{Navigator, Route};
use bungalow_core::sim::Sim;

use super::canvas::{
    Canvas, Rounded, arrowhead, cells_path, polyline, rendering, steps_path, stroke, swatch,
};
use super::palette::{AMBER, BLUE, CYAN, PAPER, RED};

pub(super) fn exposure(canvas: &mut Canvas, navigator: &Navigator, playtest: &Playtest) {
    /// Each band's greatest share of the time, its opacity, and its text in the legend.
    const BANDS: [(f64, f64, &str); 4] = [
        (0.1, 0.1, "seen up to 10% of the time"),
        (0.25, 0.22, "up to 25%"),
        (0.5, 0.38, "up to 50%"),
        (f64::INFINITY, 0.58, "over 50%"),
    ];
    let grid = navigator.grid();
    let mut least = 0.0;
    for (most, opacity, meaning) in BANDS {
        let is_in_band = |share| least < share && share <= most;
        let floor = grid.size().cells().filter(|&cell| grid.tile(cell).is_walkable());
        let path = cells_path(grid, floor.filter(|&cell| is_in_band(playtest.exposure_at(cell))));
        canvas.draw(format_args!(
            r#"<path {} d="{path}" fill="{RED}" fill-opacity="{opacity}"/>"#,
            rendering(grid)
        ));
        canvas.add_to_legend(swatch(RED, opacity), meaning);
        least = most;
    }
}

/// Draws the safest unseen run, the fastest as a thin line, and the place that sets the margin.
pub(super) fn unseen_runs(canvas: &mut Canvas, navigator: &Navigator, playtest: &Playtest) {
    let runs = [
        (&playtest.safest, "safest", 0.3, r#"opacity=".55""#),
        (&playtest.run, "fastest", 0.07, ""),
    ];
    for (run, name, width, more) in runs {
        let Some(run) = run else { continue };
        let mut cells: Vec<_> = run.track.iter().map(|position| position.cell()).collect();
        cells.dedup();
        canvas.stroke(&steps_path(navigator.grid(), &cells), BLUE, width, more);
        let seconds = Sim::seconds(run.recording.ticks());
        let meaning = format!("{name} unseen run, {seconds:.1} s");
        canvas.add_to_legend(stroke("M-.4 0h.8", BLUE, width, more), &meaning);
    }
    if let Some(bottleneck) = &playtest.bottleneck {
        let ring = format!(r#"<circle r=".42" fill="none" stroke="{BLUE}" stroke-width=".14"/>"#);
        canvas.mark(bottleneck.at, &ring, &format!("{} sets the margin", bottleneck.guard));
        canvas.add_to_legend(ring, &playtest.summary);
    }
}

/// Draws each link as wide as its traffic. The two directions between a pair of waypoints are one
/// line.
pub(super) fn traffic(canvas: &mut Canvas, navigator: &Navigator, traffic: &Traffic) {
    let mut shares = BTreeMap::<_, f64>::new();
    for (link, share) in &traffic.flows {
        *shares.entry([link.from.min(link.to), link.from.max(link.to)]).or_default() += share;
    }
    let most = shares.values().copied().fold(f64::MIN_POSITIVE, f64::max);
    for (ends, share) in shares {
        let [Some(from), Some(to)] = ends.map(|id| navigator.waypoint(id)) else { continue };
        let is_portal = |from, to| navigator.grid().portal_cost(from, to).is_some();
        if !is_portal(from.cell, to.cell) && !is_portal(to.cell, from.cell) {
            let path = polyline(&[from, to].map(|it| canvas.geometry.centre(it.cell)), |_| false);
            canvas.stroke(&path, CYAN, 0.03 + 0.6 * share / most, r#"opacity=".45""#);
        }
    }
    let meaning = format!("traffic: the widest is {}% of all legs", Rounded(most * 100.0));
    canvas.add_to_legend(stroke("M-.2 0h.4", CYAN, 0.5, r#"opacity=".45""#), &meaning);
}

pub(super) fn route(canvas: &mut Canvas, route: &Route) {
    let points: Vec<_> = route.path().iter().map(|&at| canvas.geometry.to_plane(at)).collect();
    let unit = canvas.unit;
    let mut path = polyline(&points, |at| route.leaves_by_portal(at));
    if let [.., before, end] = *points {
        path.push_str(&arrowhead(before, end, 0.45 * unit));
    }
    canvas.stroke(&path, PAPER, 0.3, r#"opacity=".8""#);
    canvas.stroke(&path, AMBER, 0.17, "");
    if let Some(&start) = route.path().first() {
        canvas.mark(start, &format!(r#"<circle r=".25" fill="{AMBER}"/>"#), "start");
    }
    let meaning = match route.reason() {
        Some(reason) => format!("no route: {reason}"),
        None => format!("route, at cost {}", Rounded(route.cost())),
    };
    canvas.add_to_legend(stroke("M-.4 0h.8", AMBER, 0.2, ""), &meaning);
}
