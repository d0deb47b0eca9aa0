//! The level's portals, by their numbers.

use bungalow::grid::Cell;

use super::Stage;

impl Stage {
    /// Each portal that has an end on a cell, with its other end and whether it leads there.
    pub(in crate::tui) fn portals_at(
        &self,
        cell: Cell,
    ) -> impl Iterator<Item = (usize, Cell, bool)> {
        let portals = self.navigator().grid().portals().iter().enumerate();
        portals.filter_map(move |(index, portal)| match portal.ends() {
            (from, to) if from == cell => Some((index, to, true)),
            (from, to) if to == cell => Some((index, from, !portal.is_one_way())),
            _ => None,
        })
    }

    /// Those that can be taken from a cell, with where they lead.
    pub(in crate::tui) fn portals_from(&self, cell: Cell) -> impl Iterator<Item = (usize, Cell)> {
        self.portals_at(cell).filter(|it| it.2).map(|(index, to, _)| (index, to))
    }

    pub(in crate::tui) fn portal_name(&self, index: usize) -> &str {
        self.level().settings().portals[index].name.as_deref().unwrap_or("portal")
    }
}
