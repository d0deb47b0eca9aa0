//! Which overlays are on.

use bungalow::level::AgentSpec;
use bungalow::sim::Sim;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Layer {
    Table,
    Links,
    Traffic,
    Sight,
    Unwatched,
    Findings,
    Distances,
    Reach,
    Exposure,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Layers {
    shown: u16,
    /// Those that are on only to explain an answer, and that the user has not asked for.
    temporary: u16,
    /// The cost within which reach is shown.
    pub(in crate::tui) range: u32,
}

/// Whether the overlay of sight has anything to show of an agent.
pub(in crate::tui) fn has_cone(spec: &AgentSpec) -> bool {
    spec.hunts.is_some() || spec.cone < 360.0
}

impl Layers {
    /// A level with hunters starts with their sight shown.
    pub(super) fn new(sim: &Sim) -> Self {
        let mut layers = Self { shown: 0, temporary: 0, range: 6 };
        layers.set(Layer::Sight, sim.agents().iter().any(|agent| agent.spec().hunts.is_some()));
        layers
    }

    pub(in crate::tui) const fn has(self, layer: Layer) -> bool {
        self.shown >> layer as u8 & 1 == 1
    }

    pub(in crate::tui) const fn set(&mut self, layer: Layer, is_on: bool) {
        self.shown = self.shown & !(1 << layer as u8) | (is_on as u16) << layer as u8;
        self.temporary &= !(1 << layer as u8);
    }

    /// Shows an overlay until [`hide_temporary`](Self::hide_temporary), unless it is on already.
    pub(in crate::tui) const fn show_temporarily(&mut self, layer: Layer) {
        self.temporary |= !self.shown & 1 << layer as u8;
        self.shown |= self.temporary;
    }

    pub(in crate::tui) const fn has_temporary(self) -> bool {
        self.temporary != 0
    }

    pub(in crate::tui) const fn hide_temporary(&mut self) {
        (self.shown, self.temporary) = (self.shown & !self.temporary, 0);
    }

    /// Shows reach, or changes its range if it is shown: by 1 up to 20, and then by a tenth.
    pub(in crate::tui) fn change_range(&mut self, by: i32) {
        if self.has(Layer::Reach) {
            let step = (self.range / 10).max(1) as i32;
            self.range = self.range.saturating_add_signed(by * step).clamp(1, 1000);
        }
        self.set(Layer::Reach, true);
    }
}
