//! The choices that make a board's rules: the shape of its cells, its diagonals, and how it is paid for.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Gives an enum its list of values, and their names in map files and on the command line.
macro_rules! named {
    ($choice:ident { $($value:ident => $name:literal,)* }) => {
        impl $choice {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$value),*];

            /// Its name in map files and on the command line.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $name),*
                }
            }
        }

        impl fmt::Display for $choice {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}

/// The shape of the cells. Hexagons keep their `x,y` as drawn, as in Tiled and Godot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cells {
    /// Squares.
    #[default]
    Square,
    /// Hexagons, of which the odd rows lie half a cell to the right.
    HexOddRows,
    /// Hexagons, of which the even rows lie half a cell to the right.
    HexEvenRows,
    /// Hexagons, of which the odd columns lie half a cell down.
    HexOddColumns,
    /// Hexagons, of which the even columns lie half a cell down.
    HexEvenColumns,
}

named!(Cells {
    Square => "square",
    HexOddRows => "hex-odd-rows",
    HexEvenRows => "hex-even-rows",
    HexOddColumns => "hex-odd-columns",
    HexEvenColumns => "hex-even-columns",
});

/// When a diagonal step is allowed, which depends on the two cells that it passes between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Diagonals {
    /// Never.
    None,
    /// When both cells beside the step are walkable, so that no corner is cut.
    #[default]
    Strict,
    /// When at least one of the two cells beside the step is walkable.
    Loose,
    /// Always, even between two walls.
    Any,
}

named!(Diagonals { None => "none", Strict => "strict", Loose => "loose", Any => "any", });

/// Which cells a step is charged for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pay {
    /// A step costs its length times the mean cost of its two cells.
    #[default]
    Crossing,
    /// A step costs its length times the cost of the cell that it enters, as in tactics games.
    Entering,
}

named!(Pay { Crossing => "crossing", Entering => "entering", });
