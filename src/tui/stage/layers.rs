//! Which overlays are on.

use bungalow::grid::Pay;
use bungalow::level::AgentSpec;
use bungalow::sim::Sim;

const DEFAULT_RANGE: u32 = 6;
const MAX_RANGE: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Table,
    Links,
    Traffic,
    Sight,
    Unwatched,
    Findings,
    Reach,
    Exposure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Switch {
    Off,
    On,
    /// On only to explain an answer. The user has not asked for it.
    Temporary,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layers {
    switches: [Switch; Layer::Exposure as usize + 1],
    /// The cost within which reach is shown.
    pub(crate) range: u32,
}

/// Whether the overlay of sight has anything to show of an agent.
pub(crate) fn has_cone(spec: &AgentSpec) -> bool {
    spec.hunts.is_some() || spec.cone < 360.0
}

impl Layers {
    /// The overlays that a level starts with: sight if it has hunters, findings if it was imported,
    /// and reach if steps are paid for on entering a cell, as in tactics games.
    pub(super) fn new(sim: &Sim) -> Self {
        let mut layers = Self { switches: [Switch::Off; _], range: DEFAULT_RANGE };
        layers.set(Layer::Sight, sim.agents().iter().any(|agent| agent.spec().hunts.is_some()));
        layers.set(Layer::Findings, sim.navigator().level().game().is_some());
        layers.set(Layer::Reach, sim.navigator().grid().geometry().pay() == Pay::Entering);
        layers
    }

    pub(crate) fn has(self, layer: Layer) -> bool {
        self.switches[layer as usize] != Switch::Off
    }

    pub(crate) const fn set(&mut self, layer: Layer, is_on: bool) {
        self.switches[layer as usize] = if is_on { Switch::On } else { Switch::Off };
    }

    /// Shows an overlay until [`hide_temporary`](Self::hide_temporary), unless it is on already.
    pub(crate) fn show_temporarily(&mut self, layer: Layer) {
        if !self.has(layer) {
            self.switches[layer as usize] = Switch::Temporary;
        }
    }

    pub(crate) fn has_temporary(self) -> bool {
        self.switches.contains(&Switch::Temporary)
    }

    pub(crate) fn hide_temporary(&mut self) {
        self.switches = self.switches.map(|it| if it == Switch::On { it } else { Switch::Off });
    }

    /// Shows reach, or changes its range if it is shown: by 1 up to 20, and then by a tenth.
    pub(crate) fn change_range(&mut self, by: i32) {
        if self.has(Layer::Reach) {
            let step = (self.range / 10).max(1) as i32;
            self.range = self.range.saturating_add_signed(by * step).clamp(1, MAX_RANGE);
        }
        self.set(Layer::Reach, true);
    }
}
