//! The flags that say how a map is to be read.

use bungalow::formats::ReadOptions;
use bungalow::grid::{Cells, Diagonals, Kind, Pay, Tile};
use clap::Parser;

// A doc comment here would become the help of each command that takes these.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub(crate) struct ReadFlags {
    /// What a glyph, a matrix's cell, or a level editor's layer, class or value is: floor, wall, door, window, furniture or void; or floor:COST
    #[arg(long, value_name = "GLYPH=KIND", value_parser = cell_and_tile, allow_hyphen_values = true, help_heading = "Reading the map")]
    pub(crate) legend: Vec<(String, Tile)>,
    /// The shape of the cells: square, hex-odd-rows, hex-even-rows, hex-odd-columns or hex-even-columns
    #[arg(long, value_name = "SHAPE", help_heading = "Reading the map")]
    pub(crate) cells: Option<Cells>,
    /// When a diagonal step is allowed: none, strict, loose or any
    #[arg(long, value_name = "RULE", help_heading = "Reading the map")]
    pub(crate) diagonals: Option<Diagonals>,
    /// What a diagonal step counts for, from 1 to 2 [default: its length]
    #[arg(long, value_name = "COST", help_heading = "Reading the map")]
    pub(crate) diagonal_cost: Option<f64>,
    /// What a step is charged for: crossing (the mean of its two cells) or entering (the cell that it enters)
    #[arg(long, value_name = "RULE", help_heading = "Reading the map")]
    pub(crate) pay: Option<Pay>,
    /// In a level editor's file: a layer, group, class, property or value that marks walls, or none; may be repeated
    #[arg(long, value_name = "NAME", help_heading = "Reading the map")]
    pub(crate) walls: Vec<String>,
    /// Open just one of a game's maps or a file's grids: its number from 0, or a map's name
    #[arg(long, value_name = "NAME", help_heading = "Reading the map")]
    pub(crate) level: Option<String>,
    /// How wide a cell is in the game: the grid of a Godot scene or a GameMaker room. `convert` to .json then gives positions in pixels
    #[arg(long, value_name = "PIXELS", value_parser = pixels, help_heading = "Reading the map")]
    pub(crate) cell_size: Option<f64>,
}

impl ReadFlags {
    pub(crate) fn options(&self) -> ReadOptions {
        let options = (self.legend.iter())
            .fold(ReadOptions::default(), |options, (cell, tile)| options.legend(cell, *tile));
        let options = self.diagonals.into_iter().fold(options, ReadOptions::diagonals);
        let options = self.cells.into_iter().fold(options, ReadOptions::cells);
        let options = self.diagonal_cost.into_iter().fold(options, ReadOptions::diagonal_cost);
        let options = self.pay.into_iter().fold(options, ReadOptions::pay);
        let options = self.walls.iter().fold(options, ReadOptions::walls);
        let options = self.cell_size.into_iter().fold(options, ReadOptions::cell_size);
        self.level.iter().fold(options, ReadOptions::level)
    }

    /// The flags as command-line arguments. Recovery files store them in this form, since every
    /// release keeps the meaning of its arguments.
    pub(crate) fn words(&self) -> Vec<String> {
        let Self { legend, cells, diagonals, diagonal_cost, pay, walls, level, cell_size } = self;
        let meaning = |(cell, tile): &(String, Tile)| {
            let cost = (tile.cost() != 1.0).then(|| format!(":{}", tile.cost()));
            format!("--legend={cell}={}{}", tile.kind().name(), cost.unwrap_or_default())
        };
        (level.iter().map(|level| format!("--level={level}")))
            .chain(diagonals.map(|rule| format!("--diagonals={}", rule.name())))
            .chain(cells.map(|cells| format!("--cells={cells}")))
            .chain(diagonal_cost.map(|cost| format!("--diagonal-cost={cost}")))
            .chain(pay.map(|pay| format!("--pay={pay}")))
            .chain(cell_size.map(|pixels| format!("--cell-size={pixels}")))
            .chain(walls.iter().map(|name| format!("--walls={name}")))
            .chain(legend.iter().map(meaning))
            .collect()
    }

    /// Parses the arguments that [`words`](Self::words) gives.
    pub(crate) fn from_words(words: &[String]) -> Option<Self> {
        #[derive(Parser)]
        #[command(no_binary_name = true)]
        struct Line {
            #[command(flatten)]
            flags: ReadFlags,
        }
        Line::try_parse_from(words).ok().map(|line| line.flags)
    }
}

fn pixels(text: &str) -> Result<f64, &'static str> {
    let pixels = text.parse().ok().filter(|&pixels| pixels > 0.0 && pixels <= 1e9);
    pixels.ok_or("it must be more than 0, and at most 1000000000")
}

fn cell_and_tile(text: &str) -> Result<(String, Tile), Box<dyn std::error::Error + Send + Sync>> {
    let parts = text.rsplit_once('=').filter(|(cell, _)| !cell.is_empty());
    let (cell, meaning) = parts.ok_or("write GLYPH=KIND, such as X=wall")?;
    let code = |hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?);
    let glyph = (cell.strip_prefix("\\u").and_then(code))
        .or((cell == "space").then_some(' '))
        .or_else(|| cell.strip_prefix('\\')?.parse().ok());
    let (kind, cost) = meaning.split_once(':').unwrap_or((meaning, "1"));
    Ok((
        glyph.map_or_else(|| cell.to_owned(), String::from),
        Tile::new(kind.parse::<Kind>()?).with_cost(cost.parse()?)?,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_glyph_can_be_given_a_meaning() {
        for (text, cell) in [
            ("X=wall", "X"),
            ("==wall", "="),
            (" =WALL", " "),
            ("space=wall", " "),
            ("\\=wall", "\\"),
            ("\\\\=wall", "\\"),
            ("\\u200B=wall", "\u{200b}"),
            ("-1=wall", "-1"),
        ] {
            assert_eq!(cell_and_tile(text).unwrap(), (cell.to_owned(), Tile::WALL), "{text}");
        }
        assert_eq!(cell_and_tile("~=floor:2.5").unwrap().1.cost(), 2.5);
        assert!(
            ["X", "=wall", "X=wal", "X=floor:0"].iter().all(|text| cell_and_tile(text).is_err())
        );
    }

    #[test]
    fn flags_are_read_back_from_their_words() {
        let legend = ["==wall", " =floor:2.5", "-1=door", "\\=void"];
        let flags = ReadFlags {
            legend: legend.map(|text| cell_and_tile(text).unwrap()).into(),
            cells: Some(Cells::HexEvenRows),
            diagonals: Some(Diagonals::None),
            diagonal_cost: Some(1.5),
            pay: Some(Pay::Entering),
            walls: vec!["Solid rock".to_owned(), "--level".to_owned()],
            level: Some("1".to_owned()),
            cell_size: Some(12.5),
        };
        assert_eq!(ReadFlags::from_words(&flags.words()), Some(flags));
    }
}
