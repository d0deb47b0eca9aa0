//! What can be laid over the map. An overlay may ask for something to be worked out, draw on the
//! map, and add to the sidebar.

mod exposure;
mod findings;
mod links;
mod reach;
mod sight;
mod table;

use bungalow::level::Mode;

pub(super) use self::exposure::{figures, legend, verdict_colour};
pub(crate) use self::findings::place_of;
pub(super) use self::findings::without_findings;
pub(super) use self::links::{odds_panel, paint_links};
pub(super) use self::table::table;
use super::paint::{Canvas, Panel};
use super::stage::{Layer, Stage};

/// Each overlay with its key in the menu of overlays, its name, and what it shows.
#[rustfmt::skip]
pub(super) const ALL: [(Layer, char, &str, &str); 8] = [
    (Layer::Table, 't', "Table", "every room-to-room sequence, with the one in use marked"),
    (Layer::Links, 'l', "Links", "an arrow if one-way, ×2 for a weight, and the odds of a walker's draws"),
    (Layer::Traffic, 'h', "Traffic", "a heat map of where walkers spend their time"),
    (Layer::Sight, 's', "Sight", "cones, and each hunter's line to its quarry"),
    (Layer::Unwatched, 'u', "Unwatched floor", "what no guard on patrol ever sees"),
    (Layer::Findings, 'f', "Findings", "where the checker has found something"),
    (Layer::Reach, 'r', "Reach", "where the chosen agent can get within a cost, which ( and ) change"),
    (Layer::Exposure, 'e', "Exposure", "the playtest: how much of the time each cell is seen, and the chokepoints"),
];

fn shown(stage: &Stage) -> impl DoubleEndedIterator<Item = Layer> + use<> {
    let layers = stage.layers;
    ALL.into_iter().map(|(layer, ..)| layer).filter(move |&layer| layers.has(layer))
}

/// Asks for what the overlays that are on will need to draw.
pub(super) fn prepare(stage: &mut Stage) {
    for layer in shown(stage) {
        match layer {
            Layer::Traffic => links::prepare_traffic(stage),
            Layer::Unwatched => sight::prepare_unwatched(stage),
            Layer::Reach => reach::prepare(stage),
            _ => {}
        }
    }
    if stage.layers.has(Layer::Table)
        || stage.has_roomy_sidebar && stage.agent().mode() == Mode::Table
    {
        table::prepare(stage);
    }
}

/// Draws the overlays that are on. Those that are listed first come out on top.
pub(super) fn paint(stage: &Stage, canvas: &mut Canvas) {
    for layer in shown(stage).rev() {
        match layer {
            Layer::Table => {}
            Layer::Links | Layer::Traffic if stage.graph().is_none() => {}
            Layer::Links => links::paint_links(stage, canvas),
            Layer::Traffic => links::paint_traffic(stage, canvas),
            Layer::Sight => sight::paint_sight(stage, canvas),
            Layer::Unwatched => sight::paint_unwatched(stage, canvas),
            Layer::Findings => findings::paint_findings(stage, canvas),
            Layer::Reach => reach::paint(stage, canvas),
            Layer::Exposure => exposure::paint_exposure(stage, canvas),
        }
    }
}

/// Adds to the sidebar for the overlays that are on.
pub(super) fn panel(stage: &Stage, panel: &mut Panel) {
    for layer in shown(stage) {
        match layer {
            Layer::Table | Layer::Links | Layer::Traffic if stage.graph().is_none() => {
                panel.paragraph("Finding the rooms…", panel.theme.dim);
            }
            Layer::Table => table(stage, panel, usize::MAX),
            Layer::Links => odds_panel(stage, panel, usize::MAX),
            Layer::Traffic => links::traffic_panel(stage, panel),
            Layer::Sight => {}
            Layer::Unwatched => sight::unwatched_panel(stage, panel),
            Layer::Findings => findings::findings_panel(stage, panel),
            Layer::Reach => reach::panel(stage, panel),
            Layer::Exposure => exposure::exposure_panel(stage, panel),
        }
    }
}
