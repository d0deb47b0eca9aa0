//! The parts of the picture, from the bottom up.

use bungalow_core::analysis::Beat;
use bungalow_core::sim::Sim;

use super::canvas::{Canvas, rendering};
use super::{cast, frame, graph, ground, labels, overlays, things};
use crate::WriteError;
use crate::export::options::NO_BEATS;
use crate::export::{Export, Exported};

impl Export<'_> {
    /// A picture of the level with its rooms, agents, beats, portals and keys, a title and a legend.
    ///
    /// # Errors
    /// No level is refused at present.
    pub fn svg(&self) -> Result<Exported, WriteError> {
        Ok(self.picture(true).0)
    }

    /// The picture, and how many cells wide a mark is in it. One that is not a still has no heading
    /// and no agents, but has the empty groups `edits` and `sight` for a page to fill.
    pub(in crate::export) fn picture(&self, is_still: bool) -> (Exported, f64) {
        let navigator = self.navigator;
        let (sim, beats) = (Sim::new(navigator.clone(), 0), Beat::of_all(navigator));
        let canvas = &mut Canvas::new(navigator.grid());
        cast::explain(canvas, &sim, !is_still || self.exposure.is_none());
        ground::tiles(canvas, navigator);
        if !is_still {
            canvas.draw(format_args!(
                r#"<g id="edits" {}/><g id="sight"/>"#,
                rendering(navigator.grid())
            ));
        }
        match self.exposure {
            Some(playtest) => overlays::exposure(canvas, navigator, playtest),
            None if is_still => cast::sights(canvas, &sim),
            None => {}
        }
        ground::sides(canvas, navigator);
        if let Some(traffic) = self.traffic {
            overlays::traffic(canvas, navigator, traffic);
        }
        graph::links(canvas, navigator, self.shows_graph);
        cast::beats(canvas, &sim, beats.as_deref().unwrap_or_default());
        if let Some(playtest) = self.exposure {
            overlays::unseen_runs(canvas, navigator, playtest);
        }
        if let Some(route) = self.route {
            overlays::route(canvas, route);
        }
        graph::waypoints(canvas, navigator, self.shows_graph);
        things::portals(canvas, navigator);
        things::keys(canvas, navigator);
        cast::goals(canvas, &sim);
        if is_still {
            cast::agents(canvas, &sim);
        }
        ground::room_names(canvas, navigator);
        labels::write(canvas, navigator.grid());
        let notes = beats.is_none().then(|| NO_BEATS.to_owned()).into_iter().collect();
        (Exported { text: frame::around(canvas, self.title(), is_still), notes }, canvas.unit)
    }

    pub(in crate::export) fn title(&self) -> &str {
        self.navigator.level().settings().name.as_deref().unwrap_or("Level")
    }
}
