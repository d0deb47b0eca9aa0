//! Which overlays are on.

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
}

#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Layers(u8);

impl Layers {
    /// A level with hunters starts with their sight shown.
    pub(super) fn suiting(sim: &Sim) -> Self {
        let has_hunters = sim.agents().iter().any(|agent| agent.sighting().is_some());
        Self(u8::from(has_hunters) << Layer::Sight as u8)
    }

    pub(in crate::tui) const fn has(self, layer: Layer) -> bool {
        self.0 >> layer as u8 & 1 == 1
    }

    pub(in crate::tui) const fn set(&mut self, layer: Layer, is_on: bool) {
        self.0 = self.0 & !(1 << layer as u8) | (is_on as u8) << layer as u8;
    }
}
