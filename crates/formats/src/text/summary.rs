//! The note on how each glyph was taken.

use super::cells::Sheet;
use super::marks::Marks;
use bungalow_core::grid::Tile;
use bungalow_core::level::{Legend, Plan, quoted};

/// It leaves out `#` as wall and `.` as floor.
pub(super) fn of(sheet: &Sheet<'_>, legend: &Legend, marks: &Marks) -> Option<String> {
    let name = |glyph| match glyph {
        ' ' => "space".to_owned(),
        _ => quoted(&sheet.stand_ins.text(glyph)),
    };
    let mut groups: Vec<(String, Vec<String>, usize)> = Vec::new();
    for (glyph, count, _) in sheet.plan.census() {
        let count = count - if glyph == marks.floor { marks.covered } else { 0 };
        let is_plain = matches!(glyph, '#' | '.') && legend.tile(glyph) == Legend::usual(glyph);
        let tile = legend.tile(glyph).filter(|_| count > 0 && glyph != Plan::BLANK && !is_plain);
        let called = |tile: Tile| match tile.no_entry().next() {
            Some(_) => format!("one-way {tile}"),
            None if legend.get(glyph).is_none() && Legend::STAIRS.contains(&glyph) => {
                "stairs".to_owned()
            }
            None => tile.to_string(),
        };
        let Some(tile) = tile.map(called) else { continue };
        match groups.iter_mut().find(|group| group.0 == tile) {
            Some(group) => {
                group.1.push(name(glyph));
                group.2 += count;
            }
            None => groups.push((tile, vec![name(glyph)], count)),
        }
    }
    let some = |names: &[String]| match names.split_at_checked(12) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {} more", first.join(" "), rest.len())
        }
        _ => names.join(" "),
    };
    let tiles =
        groups.iter().map(|(tile, names, count)| format!("{} as {tile} ({count})", some(names)));
    let mut parts: Vec<_> = tiles.collect();
    let waypoints: Vec<_> = marks.waypoints.iter().map(|&(glyph, _)| name(glyph)).collect();
    let labels: Vec<_> = marks.labels.iter().map(|label| quoted(label.name())).collect();
    for (names, one, several) in
        [(waypoints, "a waypoint", "waypoints"), (labels, "a room's name", "names of rooms")]
    {
        parts.extend((!names.is_empty()).then(|| {
            format!("{} as {}", some(&names), if names.len() == 1 { one } else { several })
        }));
    }
    parts.extend(marks.you.map(|_| "`@` as you".to_owned()));
    (!parts.is_empty()).then(|| format!("read {}", parts.join(", ")))
}
