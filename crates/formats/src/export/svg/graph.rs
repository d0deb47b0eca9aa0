//! Waypoints and links: those that the author wrote, or on request all.

use std::fmt::Write;

use bungalow_core::navigator::Navigator;
use bungalow_core::waypoints::{Link, Origin, is_found_waypoint_name};

use super::canvas::{Canvas, LabelKind, PAPER, Xy, arrowhead, stroke};

pub(super) const BLUE: &str = "#3f7cac";
const DARK_BLUE: &str = "#1d4e74";
const RED: &str = "#d1495b";

pub(super) fn links(canvas: &mut Canvas, navigator: &Navigator, shows_all: bool) {
    let links: Vec<Link> = if shows_all {
        navigator.links_or_skeleton()
    } else {
        let written = navigator.level().settings().links.iter();
        let written = written.filter(|line| !is_found_waypoint_name(&line.from));
        let starts = written.filter_map(|line| navigator.waypoint_named(&line.from));
        let links = starts.flat_map(|from| navigator.links(from.id).to_vec());
        let is_named = |link: &Link| {
            navigator.waypoint(link.to).is_some_and(|to| !is_found_waypoint_name(&to.name))
        };
        links
            .filter(|link| link.origin == Origin::Written && link.weight > 0.0 && is_named(link))
            .collect()
    };
    let ([mut open, mut blocked], unit) = (<[String; 2]>::default(), canvas.unit);
    for link in links {
        let Some((from, to)) = navigator.ends_of(&link) else { continue };

        if from == to || navigator.grid().portal_cost(from, to).is_some() {
            continue;
        }
        let (from, to) = (canvas.board.centre(from), canvas.board.centre(to));
        let (tip, path) = (
            to.towards(from, 0.22 * unit),
            if link.blocked_at.is_some() { &mut blocked } else { &mut open },
        );
        _ = write!(path, "M{}L{}", Xy(from), Xy(tip));
        if link.weight > 0.0 {
            path.push_str(&arrowhead(from, tip, 0.22 * unit));
        }
        if shows_all && link.weight != 1.0 && link.weight != 0.0 {
            let at = from.towards(to, f64::min(1.2, from.distance(to) / 2.0));
            canvas.label(
                &link.weight.to_string(),
                canvas.board.to_cells(at),
                LabelKind::Detail,
                BLUE,
            );
        }
    }
    for (path, colour, meaning) in [(open, BLUE, "link"), (blocked, RED, "blocked link")] {
        if !path.is_empty() {
            canvas.stroke(&path, colour, 0.045, r#"opacity=".7""#);
            canvas.explain(stroke("M-.4 0h.8M.15-.15L.4 0L.15.15", colour, 0.07, ""), meaning);
        }
    }
}

pub(super) fn waypoints(canvas: &mut Canvas, navigator: &Navigator, shows_all: bool) {
    let dot = format!(r#"<circle r=".15" fill="{BLUE}" stroke="{PAPER}" stroke-width=".05"/>"#);
    for waypoint in navigator.waypoints() {
        // A level that has been converted to a map has its found waypoints written out.
        if shows_all || !waypoint.found && !is_found_waypoint_name(&waypoint.name) {
            canvas.mark(waypoint.cell, &dot, &waypoint.name);
            canvas.label(&waypoint.name, waypoint.cell, LabelKind::Detail, DARK_BLUE);
            canvas.explain(&dot, "waypoint");
        }
    }
}
