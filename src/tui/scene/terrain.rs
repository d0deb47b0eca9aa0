//! Tiles: how each looks, near and from afar, its barred sides, and the fog over it.

use bungalow::grid::{Cell, Geometry, Grid, Kind, Side, Tile};
use ratatui::style::Color;

use super::furniture::{Piece, drawn_kind, is_upright};
use crate::tui::paint::{Canvas, Scale, Theme, mix};
use crate::tui::stage::Stage;

/// How much of its room's colour the floor takes.
const ROOM_TINT: f64 = 0.035;
/// How much lighter each of the three shades of hexagons is than the last.
const HEX_TINT: f64 = 0.045;

/// Two glyphs, their colour, and the colour behind them.
pub(crate) type Appearance = (&'static str, Color, Color);

pub(crate) fn appearance(tile: Tile, name: Option<&str>, theme: &Theme) -> Appearance {
    let on_floor = |glyphs, ink, amount| (glyphs, ink, mix(theme.floor, ink, amount));
    let porcelain = mix(theme.cyan, theme.text, 0.6);
    let name = name.unwrap_or_default();
    match (drawn_kind(tile, name), name) {
        (Kind::Wall, "roof") => {
            on_floor("▒▒", mix(mix(theme.red, theme.wood, 0.5), theme.floor, 0.4), 0.7)
        }
        (Kind::Wall, "water") => on_floor("≈≈", mix(theme.blue, theme.cyan, 0.3), 0.4),
        (Kind::Wall, "cloud") => on_floor("▒▒", mix(theme.text, theme.blue, 0.2), 0.4),
        (Kind::Wall, "hedge") => on_floor("▓▓", mix(theme.green, theme.floor, 0.55), 0.5),
        (Kind::Wall, _) => ("██", theme.wall, theme.wall),
        (Kind::Window, _) => {
            ("══", mix(theme.blue, theme.text, 0.4), mix(theme.wall, theme.background, 0.45))
        }
        (Kind::Door, _) if tile.is_locked() => on_floor("××", theme.red, 0.35),
        (Kind::Door, _) if tile.is_opaque() => on_floor("++", theme.wood, 0.4),
        (Kind::Door, _) => on_floor("+ ", theme.wood, 0.22),
        (Kind::Furniture, _) if theme.is_ascii => on_floor("&&", theme.wood, 0.2),
        (Kind::Furniture, "bath") => on_floor("≈≈", mix(theme.cyan, theme.blue, 0.5), 0.4),
        (Kind::Furniture, "sink") => on_floor("◦◦", porcelain, 0.3),
        (Kind::Furniture, "toilet") => on_floor("()", porcelain, 0.3),
        (Kind::Furniture, "bed") => {
            on_floor("▒▒", mix(mix(theme.blue, theme.violet, 0.25), theme.floor, 0.4), 0.45)
        }
        (Kind::Furniture, "sofa") => on_floor("▓▓", mix(theme.red, theme.floor, 0.42), 0.5),
        (Kind::Furniture, "plant" | "tree") => on_floor("♣ ", theme.green, 0.1),
        (Kind::Furniture, "shelves") => on_floor("≡≡", theme.wood, 0.25),
        (Kind::Furniture, "counter") => on_floor("░░", theme.dim, 0.35),
        (Kind::Furniture, "stove") => ("◎ ", theme.red, mix(theme.floor, theme.dim, 0.35)),
        (Kind::Furniture, _) => on_floor("▒▒", mix(theme.wood, theme.floor, 0.3), 0.35),
        (Kind::Floor, name) if tile.is_opaque() && name.contains("grass") => {
            on_floor("\"\"", theme.green, 0.25)
        }
        (Kind::Floor, _) if tile.is_opaque() => on_floor("§§", theme.dim, 0.3),
        (Kind::Floor, "stairs") => on_floor("≡ ", theme.violet, 0.12),
        (Kind::Floor, "lawn") => on_floor("  ", theme.green, 0.09),
        (Kind::Floor, "flowers") => ("' ", theme.amber, mix(theme.floor, theme.green, 0.09)),
        (Kind::Floor, "forest") => on_floor("♣ ", theme.green, 0.22),
        (Kind::Floor, "hills") => on_floor("^ ", mix(theme.wood, theme.dim, 0.6), 0.3),
        (Kind::Floor, "path" | "road" | "ledge") => on_floor("  ", theme.wood, 0.17),
        (Kind::Floor, "bridge") => on_floor("  ", theme.wood, 0.4),
        (Kind::Floor, "water") => on_floor("≈ ", theme.blue, 0.25),
        (Kind::Floor, _) if tile.cost() > 1.0 => {
            on_floor("~ ", theme.wood, 0.14 + 0.03 * tile.cost().log2().min(5.0))
        }
        (Kind::Floor, _) if tile.cost() < 1.0 => {
            on_floor(": ", mix(theme.floor, theme.green, 0.6), 0.2)
        }
        (Kind::Floor, "rug") => on_floor("  ", mix(theme.red, theme.violet, 0.4), 0.14),
        (Kind::Floor, "sky") => on_floor("  ", theme.blue, 0.12),
        (Kind::Floor, "" | "banister") => ("  ", theme.text, theme.floor),
        (Kind::Floor, _) => on_floor("  ", theme.green, 0.2),
        _ => (if theme.lacks_backgrounds { "░░" } else { "  " }, theme.dim, theme.background),
    }
}

pub(crate) fn tiles(stage: &Stage, canvas: &mut Canvas) {
    if let Scale::Overview(side) = canvas.camera.scale() {
        return overview(stage, canvas, side);
    }
    let navigator = stage.navigator();
    let theme = canvas.theme;
    let geometry = stage.geometry();
    for cell in canvas.cells() {
        let (tile, name) = (navigator.grid().tile(cell), floor_name(stage, cell));
        let (mut glyphs, mut ink, mut paper) = appearance(tile, name, &theme);
        if tile.kind() == Kind::Window && is_upright(stage.level(), cell) {
            glyphs = "║║";
        }
        if !geometry.cells().is_hex() && tile.kind() == Kind::Floor {
            paper = room_tinted(stage, cell, paper, &theme);
        } else if geometry.cells().is_hex() && tile.kind() != Kind::Void {
            paper = mix(paper, theme.text, HEX_TINT * shade_of(geometry, cell));
            if tile.is_walkable() && glyphs == "  " && !canvas.is_detailed() {
                (glyphs, ink) = (". ", mix(paper, theme.dim, 0.6));
            }
        }
        if !canvas.is_detailed() {
            canvas.fill(cell, glyphs, ink, paper);
        } else if name.is_none() && (tile == Tile::FLOOR || tile.kind() == Kind::Wall) {
            canvas.picture(cell, |_, _| paper);
        } else {
            picture(stage, canvas, cell, (glyphs, ink, paper));
        }
        if tile.no_entry().next().is_some()
            && !geometry.cells().is_hex()
            && stage.exit_at(cell).is_none_or(|it| it.edge.is_some())
        {
            paint_sides(navigator.grid(), cell, canvas);
        }
    }
}

/// 0, 1 or 2, and never the same as a neighbour's, so that hexagons of one kind can be told apart.
fn shade_of(geometry: Geometry, cell: Cell) -> f64 {
    let centre = geometry.centre(cell);
    (2.0 * if geometry.cells().has_shifted_columns() { centre.y } else { centre.x }).rem_euclid(3.0)
}

/// Paints a large cell pixel by pixel. Floor and doors keep their glyphs on top, since those show
/// what the tile does.
fn picture(stage: &Stage, canvas: &mut Canvas, cell: Cell, (glyphs, ink, paper): Appearance) {
    let (level, theme) = (stage.level(), canvas.theme);
    let name_at = |it| floor_name(stage, it).unwrap_or_default();
    let piece = Piece::at(level, cell, canvas.cell_size().0, name_at);
    let ground = ground(stage, cell, &theme);
    canvas.picture(cell, |x, y| piece.pixel(x, y, paper, ground, &theme));
    if matches!(piece.tile.kind(), Kind::Floor | Kind::Door)
        && piece.name != "flowers"
        && !glyphs.trim().is_empty()
    {
        canvas.stamp(cell, glyphs.trim_end(), ink);
    }
}

/// The colour of the floor beside a cell, which shows round what stands there.
fn ground(stage: &Stage, cell: Cell, theme: &Theme) -> Color {
    let (level, ways) = (stage.level(), [(0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, -1)]);
    let is_floor = |&it: &Cell| level.size().contains(it) && level.tile(it).kind() == Kind::Floor;
    let Some(floor) = ways.into_iter().map(|(dx, dy)| cell.offset(dx, dy)).find(is_floor) else {
        return theme.floor;
    };
    let paper =
        appearance(level.tile(floor), level.tile_name(floor).filter(|&it| it != "rug"), theme).2;
    room_tinted(stage, floor, paper, theme)
}

fn room_tinted(stage: &Stage, cell: Cell, paper: Color, theme: &Theme) -> Color {
    let room = stage.graph().and_then(|graph| graph.room_at(cell));
    room.map_or(paper, |room| mix(paper, theme.nth(room), ROOM_TINT))
}

/// The name of the tile to draw on a cell. A waypoint's cell has no name of its own, so it takes
/// the one that its left and right neighbours share. That way it leaves no hole in a rug.
fn floor_name(stage: &Stage, cell: Cell) -> Option<&str> {
    let level = stage.level();
    level.tile_name(cell).or_else(|| {
        stage.graph()?.waypoint_at(cell)?;
        let [left, right] = [-1, 1].map(|dx| cell.offset(dx, 0));
        let is_alike =
            level.tile(left) == level.tile(cell) && level.tile(right) == level.tile(cell);
        level.tile_name(left).filter(|&name| is_alike && level.tile_name(right) == Some(name))
    })
}

/// Draws the overview, in which a pixel stands for `side` by `side` cells. The more of them block,
/// the nearer its colour is to the wall's.
fn overview(stage: &Stage, canvas: &mut Canvas, side: i32) {
    let (grid, theme) = (stage.grid(), canvas.theme);
    let (bounds, camera) = (stage.bounds(), canvas.camera);
    let samples = side.min(4);
    let blocked = |corner: Cell| {
        let cells = (0..samples * samples)
            .map(|n| corner.offset(n % samples * side / samples, n / samples * side / samples));
        cells.filter(|&cell| bounds.contains(cell) && !grid.is_walkable(cell)).count() as f64
            / f64::from(samples * samples)
    };
    let colour = |corner| {
        if bounds.contains(corner) {
            mix(theme.floor, theme.wall, blocked(corner))
        } else {
            theme.background
        }
    };
    for upper in canvas.cells().filter(|&cell| camera.is_in_upper_half(cell, side)) {
        let lower = upper.offset(0, side);
        if theme.has_pixels() {
            canvas.fill(upper, "▀", colour(upper), colour(lower));
        } else {
            let halves =
                usize::from(blocked(upper) >= 0.5) + 2 * usize::from(blocked(lower) >= 0.5);
            canvas.fill(upper, [" ", "▀", "▄", "█"][halves], theme.wall, theme.floor);
        }
    }
}

/// Blanks what the player has never seen, but for its goal, and dims what it only remembers.
pub(crate) fn fog(stage: &Stage, canvas: &mut Canvas) {
    let (Some(fog), back) = (stage.fog(), canvas.theme.background) else { return };
    let goal = stage.goal_cell();
    for cell in canvas.cells().filter(|&cell| !fog.sees(cell) && Some(cell) != goal) {
        if fog.remembers(cell) {
            canvas.fade(cell, 0.55);
        } else {
            canvas.fill(cell, "  ", back, back);
        }
    }
}

pub(crate) const fn arrow(side: Side) -> &'static str {
    ["←", "↑", "→", "↓"][side as usize]
}

/// Sides that can't be entered: a line for a thin wall, and an arrow for a way that runs one way.
fn paint_sides(grid: &Grid, cell: Cell, canvas: &mut Canvas) {
    let tile = grid.tile(cell);
    let theme = canvas.theme;
    let (left, row) = canvas.camera.project(cell);
    let right = left + canvas.columns() - 1;
    let (width, rows) = canvas.cell_size();
    let ink = mix(theme.wall, theme.text, 0.45);
    // Top and bottom come first, so that left and right show at a corner.
    for side in [Side::Top, Side::Bottom, Side::Left, Side::Right] {
        // In ASCII a wall that was drawn from both its sides would look like two.
        let is_doubled = theme.is_ascii && matches!(side, Side::Top | Side::Left);
        if is_doubled || !grid.is_thin_wall(cell, side) {
            continue;
        }
        if canvas.is_detailed() {
            // One pixel thick is enough, so only one of its two cells shows it.
            let last = width - 1;
            canvas.shade(cell, ink, |x, y| match side {
                Side::Bottom if y == last => 0.8,
                Side::Right if x == last => 0.8,
                _ => 0.0,
            });
            continue;
        }
        let (on_rows, shift, line) = match side {
            Side::Top => (0..1, 0, "▔".repeat(width as usize)),
            Side::Bottom => (rows - 1..rows, 0, "▁".repeat(width as usize)),
            Side::Left => (0..rows, 0, "▏".to_owned()),
            Side::Right => (0..rows, width - 1, "▕".to_owned()),
        };
        for row in on_rows {
            let span = canvas.row_of(cell, row);
            canvas.write((span.left + shift, span.row), &line, ink);
        }
    }
    // A door keeps its own sign, if there is room for both.
    let first = if tile.kind() == Kind::Door { right } else { left };
    let ways = tile.no_entry().filter(|&side| !grid.is_thin_wall(cell, side));
    for (column, side) in (first..=right).zip(ways) {
        canvas.write((column, row), arrow(side), mix(theme.wood, theme.text, 0.3));
    }
}
