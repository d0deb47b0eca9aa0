//! The board's movement rules as a file or the options give them. Each rule may be left unset.

use bungalow_core::grid::{Cells, Diagonals, Geometry, GeometryError, Pay};

use crate::Problem;

/// Overrides for a [`Geometry`]. A rule that is `None` leaves the geometry's own rule in place.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BoardRules {
    pub(crate) cells: Option<Cells>,
    pub(crate) diagonals: Option<Diagonals>,
    pub(crate) diagonal_cost: Option<f64>,
    pub(crate) pay: Option<Pay>,
}

impl BoardRules {
    /// The rules in which `own` differs from `usual`.
    pub(crate) fn differences(usual: Geometry, own: Geometry) -> Self {
        let is_square = !own.cells().is_hex();
        Self {
            cells: Some(own.cells()).filter(|&it| it != usual.cells()),
            diagonals: Some(own.diagonals()).filter(|&it| it != usual.diagonals() && is_square),
            diagonal_cost: Some(own.diagonal_cost())
                .filter(|&it| it != usual.diagonal_cost() && is_square),
            pay: Some(own.pay()).filter(|&it| it != usual.pay()),
        }
    }

    /// These rules, with each unset one taken from `other`.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            cells: self.cells.or(other.cells),
            diagonals: self.diagonals.or(other.diagonals),
            diagonal_cost: self.diagonal_cost.or(other.diagonal_cost),
            pay: self.pay.or(other.pay),
        }
    }

    /// `geometry` with the rules that are set here in place of its own.
    pub(crate) fn applied_to(self, geometry: Geometry) -> Result<Geometry, GeometryError> {
        let cells = self.cells.unwrap_or(geometry.cells());
        if cells.is_hex() && (self.diagonals.is_some() || self.diagonal_cost.is_some()) {
            let key = if self.diagonals.is_some() { "diagonals" } else { "diagonal_cost" };
            return Err(GeometryError::NoDiagonals(key));
        }
        geometry
            .with_cells(cells)
            .with_diagonals(self.diagonals.unwrap_or(geometry.diagonals()))
            .with_pay(self.pay.unwrap_or(geometry.pay()))
            .with_diagonal_cost(self.diagonal_cost.unwrap_or(geometry.diagonal_cost()))
    }

    /// The help text for an invalid combination of rules.
    pub(crate) const fn help(error: GeometryError) -> &'static str {
        match error {
            GeometryError::NoDiagonals(_) => "each of the six steps is 1 long",
            GeometryError::DiagonalCost(_) => "most games count 1, 1.5 or 2",
        }
    }

    /// Each rule that is set, as its key and value in `[map]`.
    pub(crate) fn keys(self) -> impl Iterator<Item = (&'static str, toml_edit::Value)> {
        let keys: [(_, Option<toml_edit::Value>); 4] = [
            ("cells", self.cells.map(|it| it.name().into())),
            ("diagonals", self.diagonals.map(|it| it.name().into())),
            ("diagonal_cost", self.diagonal_cost.map(Into::into)),
            ("pay", self.pay.map(|it| it.name().into())),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }
}

impl From<GeometryError> for Problem {
    fn from(error: GeometryError) -> Self {
        Self::new(error.to_string(), BoardRules::help(error))
    }
}
