//! A picture of a level with its graph.

use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Write};

use quick_xml::escape::escape;

use super::WriteError;
use crate::grid::{Cell, Kind, Point, Tile};
use crate::navigator::Navigator;
use crate::waypoints::Link;

const PIXELS: i32 = 28;

/// The level as SVG, a unit to the cell: tiles, links with their arrows and weights, waypoints and
/// the names of rooms.
///
/// # Errors
/// If it has more than a million links.
pub fn to_svg(navigator: &Navigator) -> Result<String, WriteError> {
    let (links, mut svg) = (navigator.all_links()?, String::new());
    write(&mut svg, navigator, &links).map_err(|_| WriteError::Unfaithful)?;
    Ok(svg)
}

fn write(svg: &mut String, navigator: &Navigator, links: &[Link]) -> fmt::Result {
    let size = navigator.grid().size();
    let (width, height) = (size.width(), size.height());
    let scale = PIXELS.min(4096 / width.max(height));
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="-0.5 -0.5 {width} {height}" font-family="sans-serif" text-anchor="middle">"#,
        width * scale,
        height * scale
    )?;
    writeln!(
        svg,
        "<title>{}</title>",
        text(navigator.level().settings().name.as_deref().unwrap_or("Level"))
    )?;
    writeln!(
        svg,
        r##"<marker id="arrow" viewBox="0 0 4 4" refX="4" refY="2" markerWidth="5" markerHeight="5" orient="auto"><path d="M0 0L4 2L0 4z" fill="#3f7cac"/></marker>"##
    )?;
    write_tiles(svg, navigator)?;

    let at = |id| Point::from(navigator.waypoint(id).cell);
    let walked: HashSet<_> =
        links.iter().filter(|link| link.weight > 0.0).map(|link| (link.from, link.to)).collect();
    for link in links {
        let (from, to) = (at(link.from), at(link.to));
        let (end, label) =
            (to.towards(from, 0.45), from.towards(to, 1.2_f64.min(from.distance(to) / 2.0)));
        let look = match (link.blocked_at, walked.contains(&(link.from, link.to))) {
            (Some(_), _) => r##"stroke="#d1495b" stroke-dasharray="0.2""##,
            (None, false) => r##"stroke="#3f7cac" stroke-opacity="0.15""##,
            (None, true) => r##"stroke="#3f7cac" marker-end="url(#arrow)""##,
        };
        writeln!(
            svg,
            r#"<path d="M{} {}L{:.2} {:.2}" stroke-width="0.06" {look}/>"#,
            from.x, from.y, end.x, end.y
        )?;
        if link.weight != 1.0 && link.weight != 0.0 {
            writeln!(
                svg,
                r##"<text x="{:.2}" y="{:.2}" font-size="0.45" fill="#1d4e74">{}</text>"##,
                label.x + 0.25,
                label.y - 0.15,
                link.weight
            )?;
        }
    }
    for waypoint in navigator.waypoints() {
        let (Cell { x, y }, fill) =
            (waypoint.cell, if waypoint.found { "#dbe7f0" } else { "#ffd166" });
        writeln!(
            svg,
            r##"<circle cx="{x}" cy="{y}" r="0.42" fill="{fill}" stroke="#33302e" stroke-width="0.04"/>"##
        )?;
        writeln!(
            svg,
            r#"<text x="{x}" y="{y}" dy="0.15" font-size="0.42">{}</text>"#,
            text(&waypoint.name)
        )?;
    }
    for room in navigator.rooms() {
        let Cell { x, y } = navigator.waypoint(room.waypoint).cell;
        writeln!(
            svg,
            r##"<text x="{x}" y="{y}" dy="-0.7" font-size="0.65" font-weight="bold" fill="#33302e">{}</text>"##,
            text(&room.name)
        )?;
    }
    writeln!(svg, "</svg>")
}

/// One path for each colour, made of the runs of its tiles.
fn write_tiles(svg: &mut String, navigator: &Navigator) -> fmt::Result {
    let (grid, mut paths) = (navigator.grid(), BTreeMap::<_, String>::new());
    for (y, row) in grid.rows().0.chunks(grid.size().width() as usize).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            if let Some(colour) = colour(grid.tile(Cell::new(x as i32, y as i32))) {
                write!(paths.entry(colour).or_default(), "M{x} {y}h{0}v1h-{0}z", run.len())?;
            }
            x += run.len();
        }
    }
    paths.iter().try_for_each(|(colour, path)| writeln!(svg, r#"<path transform="translate(-0.5 -0.5)" shape-rendering="crispEdges" fill="{colour}" d="{path}"/>"#))
}

fn colour(tile: Tile) -> Option<&'static str> {
    Some(match tile.kind() {
        Kind::Void => return None,
        Kind::Wall => "#4a4743",
        Kind::Window => "#a8d8ea",
        Kind::Furniture => "#c9ada7",
        Kind::Door if tile.is_locked() => "#d1495b",
        Kind::Door => "#e9b872",
        Kind::Floor if tile.cost() > 1.0 => "#d8c49a",
        Kind::Floor if tile.cost() < 1.0 => "#dff0d8",
        Kind::Floor => "#faf6ee",
    })
}

/// Names are printable already, but XML also bars two characters that aren't any.
fn text(name: &str) -> String {
    escape(name).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
