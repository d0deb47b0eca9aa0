//! The parts of the picture, from the bottom up.

use bungalow_core::analysis::Beat;
use bungalow_core::sim::Sim;

use super::canvas::{Canvas, rendering};
use super::{agents, frame, graph, ground, labels, overlays, things};
use crate::WriteError;
use crate::export::options::NO_BEATS;
use crate::export::{Export, Exported};

impl Export<'_> {
    /// A picture of the level with its rooms, agents, beats, portals and keys, a title and a legend.
    ///
    /// # Errors
    /// No level is refused at present.
    pub fn svg(&self) -> Result<Exported, WriteError> {
        let (canvas, notes) = self.draw(true);
        Ok(Exported { text: frame::file(&canvas, &self.title()), notes })
    }

    /// The picture and its legend as HTML, and how many cells wide a mark is in it.
    pub(in crate::export) fn figure(&self) -> (Exported, f64) {
        let (canvas, notes) = self.draw(false);
        (Exported { text: frame::figure(&canvas), notes }, canvas.unit)
    }

    /// A drawing that is not a still has no agents, but the empty groups `edits` and `sight` for a page to fill.
    fn draw(&self, is_still: bool) -> (Canvas, Vec<String>) {
        let navigator = self.navigator;
        let (sim, beats) = (Sim::new(navigator.clone(), 0), Beat::of_all(navigator));
        let canvas = &mut Canvas::new(navigator.grid());
        agents::explain(canvas, &sim, !is_still || self.exposure.is_none());
        ground::tiles(canvas, navigator);
        if !is_still {
            let edges = rendering(navigator.grid());
            canvas.draw(format_args!(r#"<g id="edits" {edges}/><g id="sight"/>"#));
        }
        match self.exposure {
            Some(playtest) => overlays::exposure(canvas, navigator, playtest),
            None if is_still => agents::sights(canvas, &sim),
            None => {}
        }
        ground::sides(canvas, navigator);
        if let Some(traffic) = self.traffic {
            overlays::traffic(canvas, navigator, traffic);
        }
        graph::links(canvas, navigator, self.shows_graph);
        agents::beats(canvas, &sim, beats.as_deref().unwrap_or_default());
        if let Some(playtest) = self.exposure {
            overlays::unseen_runs(canvas, navigator, playtest);
        }
        if let Some(route) = self.route {
            overlays::route(canvas, route);
        }
        graph::waypoints(canvas, navigator, self.shows_graph);
        things::portals(canvas, navigator);
        things::keys(canvas, navigator);
        agents::goals(canvas, &sim);
        if is_still {
            agents::bodies(canvas, &sim);
        }
        ground::room_names(canvas, navigator);
        labels::write(canvas, navigator.grid());
        (std::mem::take(canvas), beats.is_none().then(|| NO_BEATS.to_owned()).into_iter().collect())
    }
}
