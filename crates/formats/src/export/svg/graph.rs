//! Waypoints and links: those that the author wrote, or on request all.

use std::fmt::Write;

use bungalow_core::navigator::Navigator;
use bungalow_core::waypoints::{Link, Origin, is_found_waypoint_name};

use super::canvas::{Canvas, LabelKind, Xy, arrowhead, stroke};
use super::palette::{CYAN, PAPER, RED};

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
    let [mut open, mut blocked] = <[String; 2]>::default();
    let unit = canvas.unit;
    for link in links {
        let Some((from, to)) = navigator.ends_of(&link) else { continue };
        if from == to || navigator.grid().portal_cost(from, to).is_some() {
            continue;
        }
        let (from, to) = (canvas.geometry.centre(from), canvas.geometry.centre(to));
        let tip = to.towards(from, 0.22 * unit);
        let path = if link.blocked_at.is_some() { &mut blocked } else { &mut open };
        _ = write!(path, "M{}L{}", Xy(from), Xy(tip));
        if link.weight > 0.0 {
            path.push_str(&arrowhead(from, tip, 0.22 * unit));
        }
        if shows_all && link.weight != 1.0 && link.weight != 0.0 {
            let at = from.towards(to, f64::min(1.2, from.distance(to) / 2.0));
            let at = canvas.geometry.to_cells(at);
            canvas.label(&link.weight.to_string(), at, LabelKind::Detail, CYAN);
        }
    }
    for (path, colour, meaning) in [(open, CYAN, "link"), (blocked, RED, "blocked link")] {
        if !path.is_empty() {
            canvas.stroke(&path, colour, 0.045, r#"opacity=".7""#);
            canvas
                .add_to_legend(stroke("M-.4 0h.8M.15-.15L.4 0L.15.15", colour, 0.07, ""), meaning);
        }
    }
}

pub(super) fn waypoints(canvas: &mut Canvas, navigator: &Navigator, shows_all: bool) {
    let dot = format!(r#"<circle r=".15" fill="{CYAN}" stroke="{PAPER}" stroke-width=".05"/>"#);
    let level = navigator.level();
    let shown: Vec<_> = if shows_all {
        navigator.waypoints().iter().map(|it| (&it.name, it.cell)).collect()
    } else {
        // A level that has been converted to a map has its found waypoints written out.
        let written = level.settings().waypoints.iter().map(|it| (&it.name, it.at));
        written.filter(|(name, _)| !is_found_waypoint_name(name)).collect()
    };
    for (name, cell) in shown {
        let in_its_map =
            level.spot(cell).map.and_then(|map| name.strip_prefix(map)?.strip_prefix(':'));
        canvas.mark(cell, &dot, name);
        canvas.label(in_its_map.unwrap_or(name), cell, LabelKind::Detail, CYAN);
        canvas.add_to_legend(&dot, "waypoint");
    }
}
