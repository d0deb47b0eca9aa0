//! What can be laid over the map. Each is one row of [`ALL`].

mod distances;
mod exposure;
mod findings;
mod links;
mod overlay;
mod sight;
mod table;

pub(super) use self::exposure::{figures, legend, verdict_colour};
pub(super) use self::links::paint_links;
pub(super) use self::overlay::Overlay;
pub(super) use self::table::table;
use super::stage::{Layer, Stage};

pub(super) struct Entry {
    pub(super) layer: Layer,
    /// Its key in the list of overlays.
    pub(super) key: char,
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    overlay: &'static dyn Overlay,
}

const fn entry(
    layer: Layer,
    key: char,
    name: &'static str,
    about: &'static str,
    overlay: &'static dyn Overlay,
) -> Entry {
    Entry { layer, key, name, about, overlay }
}

#[rustfmt::skip]
pub(super) const ALL: [Entry; 9] = [
    entry(Layer::Table, 't', "Table", "every room-to-room sequence, with the one in use marked", &table::Table),
    entry(Layer::Links, 'l', "Links", "an arrow if one-way, ×2 for a weight, and the odds of a walker's last draw", &links::Links),
    entry(Layer::Traffic, 'h', "Traffic", "a heat map of where walkers spend their time", &links::Traffic),
    entry(Layer::Sight, 's', "Sight", "cones, and each hunter's line to its quarry", &sight::Sight),
    entry(Layer::Unwatched, 'u', "Unwatched floor", "what no guard on patrol ever sees", &sight::Unwatched),
    entry(Layer::Findings, 'f', "Findings", "where the checker has found something", &findings::Findings),
    entry(Layer::Distances, 'd', "Distances", "the chosen agent's cost to the cursor or its goal, with the keys that it holds", &distances::Distances),
    entry(Layer::Reach, 'r', "Reach", "where the chosen agent can get within a cost, which ( and ) change", &distances::Reach),
    entry(Layer::Exposure, 'e', "Exposure", "the playtest: how much of the time each cell is seen, and the chokepoints", &exposure::Exposure),
];

pub(super) fn shown(
    stage: &Stage,
) -> impl DoubleEndedIterator<Item = &'static dyn Overlay> + use<> {
    let layers = stage.layers;
    ALL.into_iter().filter(move |entry| layers.has(entry.layer)).map(|entry| entry.overlay)
}
