//! What can be laid over the map. Each is one row of [`ALL`].

mod checks;
mod graph;
mod sight;

use bungalow::sim::Sim;

pub(super) use self::graph::paint_links;
use super::paint::{Canvas, Panel};
use super::stage::Stage;

pub(super) trait Overlay: Sync {
    /// Asks for what it will need to draw.
    fn prepare(&self, _stage: &mut Stage) {}

    fn paint(&self, _stage: &Stage, _canvas: &mut Canvas) {}

    /// Adds to the sidebar.
    fn panel(&self, _stage: &Stage, _panel: &mut Panel) {}
}

pub(super) struct Entry {
    /// Its key in the list of overlays.
    pub(super) key: &'static str,
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    overlay: &'static dyn Overlay,
}

const fn entry(
    key: &'static str,
    name: &'static str,
    about: &'static str,
    overlay: &'static dyn Overlay,
) -> Entry {
    Entry { key, name, about, overlay }
}

#[rustfmt::skip]
pub(super) const ALL: [Entry; 7] = [
    entry("t", "Table", "every room-to-room sequence, with the one in use marked", &graph::Table),
    entry("l", "Links", "their direction and weight, and the odds of a walker's last draw", &graph::Links),
    entry("h", "Traffic", "a heat map of where walkers spend their time", &checks::Heat),
    entry("s", "Sight", "cones, and each hunter's line to its quarry", &sight::Cones),
    entry("u", "Unwatched floor", "what no guard on patrol ever sees", &sight::Unwatched),
    entry("f", "Findings", "where the checker has found something", &checks::Findings),
    entry("d", "Distances", "the cost from the cursor, or the chosen agent's goal", &checks::Distances),
];

/// Which overlays are on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shown([bool; ALL.len()]);

impl Shown {
    /// A level with hunters starts with their sight shown.
    pub(super) fn suiting(sim: &Sim) -> Self {
        let has_hunters = sim.agents().iter().any(|agent| agent.sighting().is_some());
        Self(ALL.map(|entry| has_hunters && entry.key == "s"))
    }

    pub(super) const fn has(self, index: usize) -> bool {
        self.0[index]
    }

    pub(super) const fn toggle(&mut self, index: usize) {
        self.0[index] = !self.0[index];
    }

    pub(super) fn has_links(self) -> bool {
        ALL.iter().zip(self.0).any(|(entry, is_on)| is_on && entry.key == "l")
    }

    pub(super) fn switch_on(&mut self, key: &str) {
        self.0 = std::array::from_fn(|index| self.0[index] || ALL[index].key == key);
    }

    pub(super) fn iter(self) -> impl Iterator<Item = &'static dyn Overlay> {
        ALL.into_iter().zip(self.0).filter_map(|(entry, is_on)| is_on.then_some(entry.overlay))
    }
}
