//! Pasted text, taken as a grid of tiles.

use std::collections::BTreeSet;

use bungalow::grid::Cell;
use bungalow::level::printable;

use super::{palette, tiles};
use crate::tui::stage::Stage;

#[derive(Debug, thiserror::Error)]
enum NoGrid {
    #[error("the text is not a grid of tiles")]
    Prose,
    #[error("`{}` is not a tile of this level", printable(&.0.to_string()))]
    Unknown(char),
}

#[derive(Default)]
struct Pasted {
    /// Those that fall on the level, in the level's own glyphs.
    cells: Vec<(Cell, char)>,
    is_clipped: bool,
    /// What a map file would take for waypoints, rooms' names or the start. They stand on floor.
    marks: BTreeSet<char>,
}

/// Puts a grid down with its top left corner at the cursor, as one step of the history.
pub(super) fn paste(stage: &mut Stage, text: &str) {
    let Pasted { cells, is_clipped, marks } = match read(stage, text) {
        Ok(pasted) => pasted,
        Err(error) => return stage.warn(format!("Not pasted: {error}.")),
    };
    let mut remarks = vec!["Pasted.".to_owned()];
    if is_clipped {
        remarks.push("What went over the edge is left out.".to_owned());
    }
    if !marks.is_empty() {
        remarks.push(format!("Taken as floor: `{}`.", String::from_iter(marks)));
    }
    tiles::draw(stage, cells, &remarks.join(" "));
}

fn read(stage: &Stage, text: &str) -> Result<Pasted, NoGrid> {
    let (legend, size) = (&stage.level().settings().legend, stage.level().size());
    let (corner, floor) = (stage.cursor_cell(), palette::glyph_of(stage, '.'));
    // Terminals paste a line's end as a carriage return.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut pasted, mut unknown) = (Pasted::default(), None);
    let (mut tiles, mut others) = (0_usize, 0_usize);
    for (y, row) in (0..).zip(text.trim_matches('\n').lines()) {
        for (x, glyph) in (0..).zip(row.chars()) {
            let own = match (legend.get(glyph), legend.tile(glyph)) {
                (Some(_), _) => Some(glyph),
                // A space that the level gives no meaning leaves its cell as it is.
                _ if glyph == ' ' => continue,
                (None, tile) => tile.map(|_| palette::glyph_of(stage, glyph)),
            };
            if own.is_some() {
                tiles += usize::from(glyph != ' ');
            } else {
                others += 1;
                if glyph.is_alphanumeric() || glyph == '@' {
                    pasted.marks.insert(glyph);
                } else {
                    unknown = unknown.or(Some(glyph));
                }
            }
            match corner.offset(x, y) {
                cell if size.contains(cell) => pasted.cells.push((cell, own.unwrap_or(floor))),
                _ => pasted.is_clipped = true,
            }
        }
    }
    if tiles <= others {
        return Err(NoGrid::Prose);
    }
    unknown.map_or(Ok(pasted), |glyph| Err(NoGrid::Unknown(glyph)))
}
