//! Portals, keys, and the cells that need them.

use std::collections::BTreeMap;

use bungalow_core::grid::{Keys, Point};
use bungalow_core::navigator::Navigator;

use super::canvas::{Canvas, LabelKind, Rounded, Xy, arrowhead, cells_path, stroke, swatch};
use super::palette::{AMBER, BLUE, CYAN, GREEN, PAPER, RED, VIOLET};

/// A key and its locks share a colour.
const KEYS: [&str; 6] = [AMBER, BLUE, GREEN, VIOLET, CYAN, RED];
/// The most portals that get lines and names, and keys that get names. More would hide the level.
const MAX_NAMED: usize = 24;
/// If more cells than this need the same keys, they are an area such as a lake, and are only
/// tinted.
const MAX_LOCKS: usize = 1000;

pub(super) fn portals(canvas: &mut Canvas, navigator: &Navigator) {
    let ring = format!(
        r#"<circle r=".36" fill="{PAPER}" stroke="{VIOLET}" stroke-width=".1"/><circle r=".15" fill="{VIOLET}"/>"#
    );
    let exit = format!(r#"<circle r=".3" fill="{PAPER}" stroke="{VIOLET}" stroke-width=".1"/>"#);
    let level = navigator.level();
    let portals = navigator.grid().portals();
    let unit = canvas.unit;
    for (portal, spec) in portals.iter().zip(&level.settings().portals) {
        let (start, end) = portal.ends();
        let (from, to) = (canvas.geometry.centre(start), canvas.geometry.centre(end));
        let name = spec.name.as_deref().unwrap_or("portal");
        if portals.len() <= MAX_NAMED {
            // The line is curved, so that it can't be mistaken for a path that is walked.
            let bend = (from + to) * 0.5 + Point::new(from.y - to.y, to.x - from.x) * 0.18;
            let dots = format!(r#"stroke-dasharray=".01 {}""#, Rounded(0.22 * unit));
            canvas.stroke(&format!("M{}Q{} {}", Xy(from), Xy(bend), Xy(to)), VIOLET, 0.1, &dots);
            if portal.is_one_way() {
                let head = arrowhead(bend, to.towards(bend, 0.42 * unit), 0.35 * unit);
                canvas.stroke(&head, VIOLET, 0.1, "");
            }
            // A game's warp has a portal from each cell beside it, and is labelled as a place.
            if level.whole_game().is_none() {
                canvas.label(name, start, LabelKind::Thing, VIOLET);
            }
        }
        canvas.mark(start, &ring, &format!("{name} to {}", level.spot(end)));
        let far_end = if portal.is_one_way() { &exit } else { &ring };
        canvas.mark(end, far_end, &format!("{name} from {}", level.spot(start)));
        canvas.add_to_legend(&ring, "portal");
        if portal.is_one_way() {
            canvas.add_to_legend(&exit, "end of a one-way portal");
        }
    }
}

pub(super) fn keys(canvas: &mut Canvas, navigator: &Navigator) {
    let (grid, legend) = (navigator.grid(), &navigator.level().settings().legend);
    let colour = |keys: Keys| KEYS[keys.numbers().next().unwrap_or(0) % KEYS.len()];
    let names = |keys| legend.key_names(keys).collect::<Vec<_>>().join(", ");
    let mut areas = BTreeMap::<_, Vec<_>>::new();
    grid.needs().iter().for_each(|(cell, keys)| areas.entry(keys).or_default().push(cell));
    for (keys, mut cells) in areas {
        let meaning = format!("needs {}", names(keys));
        if cells.len() > MAX_LOCKS {
            cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
            let (path, colour) = (cells_path(grid, cells), colour(keys));
            canvas.draw(format_args!(r#"<path d="{path}" fill="{colour}" fill-opacity=".3"/>"#));
            canvas.add_to_legend(swatch(colour, 0.3), &meaning);
            continue;
        }
        let lock = format!(
            r#"<rect x="-.3" y="-.1" width=".6" height=".48" rx=".07" fill="{}" stroke="{PAPER}" stroke-width=".05"/>{}"#,
            colour(keys),
            stroke("M-.17-.1v-.1a.17.17 0 0 1 .34 0v.1", colour(keys), 0.09, "")
        );
        for cell in cells {
            canvas.mark(cell, &lock, &meaning);
        }
        canvas.add_to_legend(lock, &meaning);
    }
    for (number, (cell, keys)) in grid.gives().iter().enumerate() {
        let outline = "M-.06 0a.16.16 0 1 0 0 .01H.4v.2M.22 0v.15";
        let key = stroke(outline, PAPER, 0.22, "") + &stroke(outline, colour(keys), 0.11, "");
        let meaning = format!("key: {}", names(keys));
        canvas.mark(cell, &key, &meaning);
        canvas.add_to_legend(key, &meaning);
        if number < MAX_NAMED {
            canvas.label(&names(keys), cell, LabelKind::Thing, colour(keys));
        }
    }
}
