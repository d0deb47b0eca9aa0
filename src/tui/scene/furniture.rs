//! Tiles as small pictures, for large cells. A piece of furniture is drawn as a whole, whatever its size.

use bungalow::grid::{Cell, Kind, Side, Tile};
use bungalow::level::Level;
use ratatui::style::Color;

use crate::tui::paint::{Theme, mix};

/// How many cells are searched in each direction to find a piece's extent.
const MAX_PIECE_REACH: i32 = 8;

const BLACK: Color = Color::Rgb(0, 0, 0);
const WHITE: Color = Color::Rgb(0xff, 0xff, 0xff);
const LINEN: Color = Color::Rgb(0xd8, 0xdc, 0xe0);
const OAK: Color = Color::Rgb(0xa8, 0x78, 0x48);
const LEAF: Color = Color::Rgb(0x55, 0xa0, 0x58);
const WATER: Color = Color::Rgb(0x58, 0xa4, 0xd4);
const STONE: Color = Color::Rgb(0x8c, 0x94, 0xa0);
const PLUSH: Color = Color::Rgb(0xb4, 0x50, 0x50);
const CLAY: Color = Color::Rgb(0xb8, 0x60, 0x48);
const QUILT: Color = Color::Rgb(0x64, 0x6c, 0xbc);
const BOOKS: [Color; 5] = [PLUSH, QUILT, OAK, LEAF, STONE];

/// A cell, with its position in the piece of furniture, or other run of like cells, that it belongs
/// to.
pub(super) struct Piece<'a> {
    pub(super) tile: Tile,
    pub(super) name: &'a str,
    cell: Cell,
    /// Pixels to a cell's side.
    side: i32,
    /// In pixels: from the piece's top left to the cell's, and the piece's width and height.
    offset: (i32, i32),
    size: (i32, i32),
    is_upright: bool,
}

/// A pixel of a piece, with how far it is from the left, top, right and bottom.
#[derive(Clone, Copy)]
struct Insets([i32; 4]);

impl Insets {
    fn inset(self) -> i32 {
        self.0.into_iter().min().unwrap_or(0)
    }

    /// Whether the pixel is cut off when the piece's corners are rounded by `cut` pixels.
    fn is_corner(self, cut: i32) -> bool {
        let [left, top, right, bottom] = self.0;
        left.min(right) + top.min(bottom) < cut
    }
}

/// Whether there is wall above and below a cell, so that a door or a window there runs that way.
pub(super) fn is_upright(level: &Level, cell: Cell) -> bool {
    let is_wall = |dy| matches!(level.tile(cell.offset(0, dy)).kind(), Kind::Wall | Kind::Window);
    is_wall(-1) && is_wall(1)
}

/// The kind that a tile is drawn as. A level editor's file knows only walls, even where they are trees.
pub(super) fn drawn_kind(tile: Tile, name: &str) -> Kind {
    const FURNITURE: [&str; 11] = [
        "bath", "bed", "counter", "plant", "shelves", "sink", "sofa", "stove", "table", "toilet",
        "tree",
    ];
    match tile.kind() {
        Kind::Wall if FURNITURE.contains(&name) => Kind::Furniture,
        kind => kind,
    }
}

fn darker(colour: Color, amount: f64) -> Color {
    mix(colour, BLACK, amount)
}

/// Noise for textures: a hash of a pixel's position, from 0 to 1. The constants only mix the bits.
fn noise(x: i32, y: i32) -> f64 {
    let mixed =
        (x.wrapping_mul(7919) ^ y.wrapping_mul(104_729)).cast_unsigned().wrapping_mul(0x9e37_79b1);
    f64::from((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 24) / 255.0
}

impl<'a> Piece<'a> {
    /// The piece at `cell`, for cells of `side` pixels. `name_at` gives the name that a cell is
    /// drawn by.
    pub(super) fn at(
        level: &Level,
        cell: Cell,
        side: i32,
        name_at: impl Fn(Cell) -> &'a str,
    ) -> Self {
        let (tile, name) = (level.tile(cell), name_at(cell));
        let is_like =
            |it: Cell| level.size().contains(it) && level.tile(it) == tile && name_at(it) == name;
        let is_single = matches!(name, "plant" | "tree" | "stove" | "toilet");
        let is_shaped =
            drawn_kind(tile, name) == Kind::Furniture || matches!(name, "rug" | "cloud" | "roof");
        let is_hex = level.settings().geometry.cells().is_hex();
        let most = if is_shaped && !is_single && !is_hex { MAX_PIECE_REACH } else { 0 };
        let run = |dx: i32, dy: i32| {
            side * (1..=most).take_while(|n| is_like(cell.offset(n * dx, n * dy))).count() as i32
        };
        let offset = (run(-1, 0), run(0, -1));
        let extent = (offset.0 + side + run(1, 0), offset.1 + side + run(0, 1));
        Self { tile, name, cell, side, offset, size: extent, is_upright: is_upright(level, cell) }
    }

    /// The colour of one of the cell's pixels. `paper` is its plain colour, and `ground` that of what it stands on.
    pub(super) fn pixel(
        &self,
        x: i32,
        y: i32,
        paper: Color,
        ground: Color,
        theme: &Theme,
    ) -> Color {
        let (left, top) = (self.offset.0 + x, self.offset.1 + y);
        let insets = Insets([left, top, self.size.0 - 1 - left, self.size.1 - 1 - top]);
        let noise = noise(self.cell.x * self.side + x, self.cell.y * self.side + y);
        let across = if self.is_upright { x } else { y };
        let is_in_frame = across == 0 || across == self.side - 1;
        let colour = match (drawn_kind(self.tile, self.name), self.name) {
            (Kind::Furniture, _) => {
                self.furniture(insets, noise).map_or(ground, |it| mix(it, ground, 0.15))
            }
            (Kind::Wall, "cloud") if insets.is_corner(self.side / 2) => ground,
            (Kind::Wall, "cloud") => darker(
                mix(mix(theme.text, theme.blue, 0.2), ground, 0.35 + 0.08 * noise),
                if insets.0[3] == 0 { 0.2 } else { 0.0 },
            ),
            (Kind::Wall, "hedge") => darker(mix(LEAF, paper, 0.6), 0.25 * noise),
            (Kind::Wall, "roof") if top == 0 || insets.0[3] == 0 => darker(CLAY, 0.45),
            (Kind::Wall, "roof") => darker(CLAY, 0.15 + 0.14 * f64::from(top % 2) + 0.08 * noise),
            (Kind::Wall, "water") => mix(paper, WATER, 0.2 + 0.14 * noise),
            (Kind::Window, _) if is_in_frame => mix(theme.wall, theme.background, 0.25),
            (Kind::Window, _) => mix(WATER, LINEN, 0.3),
            (Kind::Door, _) if self.tile.is_opaque() || self.tile.is_locked() => paper,
            (Kind::Door, _) => mix(paper, ground, if is_in_frame { 0.5 } else { 0.0 }),
            (Kind::Floor, "rug") if insets.inset() == 0 => mix(paper, PLUSH, 0.22),
            (Kind::Floor, "rug") if insets.inset() == 2 => mix(paper, theme.wood, 0.1),
            (Kind::Floor, "stairs") => mix(paper, theme.violet, 0.18 * f64::from(x % 2)),
            (Kind::Floor, "lawn") => mix(paper, LEAF, 0.06 * noise),
            (Kind::Floor, "flowers") if noise > 0.86 => {
                let petals = [theme.amber, theme.violet, LINEN];
                mix(paper, petals[(self.cell.x + x + y).rem_euclid(3) as usize], 0.7)
            }
            (Kind::Floor, "path") => mix(paper, OAK, 0.08 * noise),
            (Kind::Floor, "bridge") => {
                darker(paper, 0.2 * f64::from((self.cell.x * self.side + x) % 2))
            }
            (Kind::Floor, "water") => mix(paper, WATER, 0.14 * noise),
            (Kind::Floor, name) if self.tile.is_opaque() => {
                mix(paper, if name.contains("grass") { LEAF } else { theme.dim }, 0.35 * noise)
            }
            _ => paper,
        };
        let edges = [
            (Side::Left, x == 0),
            (Side::Top, y == 0),
            (Side::Right, x == self.side - 1),
            (Side::Bottom, y == self.side - 1),
        ];
        let is_lip = self.name == "ledge"
            && edges.iter().any(|&(side, is_on)| is_on && self.tile.bars(side));
        if is_lip { mix(colour, theme.wood, 0.4) } else { colour }
    }

    /// The colour of a pixel of furniture, or none where the floor shows.
    fn furniture(&self, insets: Insets, noise: f64) -> Option<Color> {
        let (Insets([left, top, right, bottom]), side) = (insets, self.side);
        let is_wide = self.size.0 >= self.size.1;
        let (along, to_end, across, to_front) =
            if is_wide { (left, right, top, bottom) } else { (top, bottom, left, right) };
        let is_rim = insets.inset() == 0;
        Some(match self.name {
            "plant" | "tree" if side == 3 && insets.is_corner(1) => darker(LEAF, 0.55),
            "plant" | "tree" if insets.is_corner((side + 1) / 3) => return None,
            "plant" | "tree" if is_rim => darker(LEAF, 0.15 + 0.3 * noise),
            "plant" | "tree" => mix(LEAF, WHITE, 0.25 * noise),
            "bath" | "table" if insets.is_corner(1) => return None,
            "toilet" if insets.is_corner(1) && top > 0 && side > 3 => return None,
            "toilet" if top == 0 => STONE,
            "bath" | "sink" | "toilet" if is_rim => mix(LINEN, STONE, 0.25),
            "bath" | "sink" if along == 1 && (across - to_front).abs() <= 1 => darker(STONE, 0.3),
            "bath" | "sink" | "toilet" => mix(WATER, WHITE, 0.15 * noise),
            "bed" if along == 0 => darker(OAK, 0.25),
            "bed" if along < side && across.min(to_front) > 0 && (across - to_front).abs() > 1 => {
                mix(LINEN, WHITE, 0.5)
            }
            "bed" if along <= side => darker(LINEN, 0.22),
            "bed" if along == side + 1 => mix(QUILT, WHITE, 0.35),
            "bed" => darker(QUILT, 0.12 * f64::from(((along - side) / 2 + across / 2) % 2)),
            "sofa" if across == 0 || along.min(to_end) == 0 => darker(PLUSH, 0.35),
            "sofa" => mix(PLUSH, WHITE, 0.1 * f64::from(along / side % 2)),
            "shelves" if across == 0 || along.min(to_end) == 0 => darker(OAK, 0.3),
            "shelves" if to_front == 0 && (noise < 0.4 || side == 3) => darker(OAK, 0.55),
            "shelves" => darker(BOOKS[(along * 3 + self.cell.x).rem_euclid(5) as usize], 0.15),
            "stove" if is_rim => darker(STONE, 0.55),
            "stove" => Color::Rgb(0xe8, 0x68, 0x40),
            "counter" => darker(STONE, 0.1 + 0.08 * noise),
            _ if is_rim => darker(OAK, 0.28),
            _ => darker(OAK, 0.08 * f64::from(across % 2)),
        })
    }
}
