//! The options for an export, and its result.

use bungalow_core::analysis::{Playtest, Traffic};
use bungalow_core::level::AgentSpec;
use bungalow_core::navigator::{Navigator, PlaceError, Route};
use bungalow_core::sim::Recording;

use crate::Source;

/// The note for when [`Beat::of_all`](bungalow_core::analysis::Beat::of_all) is past its limit.
pub(super) const NO_BEATS: &str =
    "left out the beats: finding them takes more than the limit of 20,000,000 cells";

/// An export to be written as [`json`](Self::json), [`svg`](Self::svg), [`html`](Self::html) or [`dot`](Self::dot).
/// Each ignores the options that are for the others.
///
/// ```
/// use bungalow::formats::{self, Export};
/// use bungalow::navigator::{Navigator, RouteOptions};
///
/// let navigator = Navigator::new(formats::parse("A..#.\n....B")?)?;
/// let route = navigator.route("A", "B", RouteOptions::default())?;
/// assert!(Export::new(&navigator).route(&route).svg()?.text.starts_with("<svg"));
/// assert!(Export::new(&navigator).cell_size(16.0).json()?.notes.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Export<'a> {
    pub(super) navigator: &'a Navigator,
    pub(super) source: Option<&'a Source>,
    pub(super) cell_size: Option<f64>,
    pub(super) agent: Option<&'a AgentSpec>,
    pub(super) shows_graph: bool,
    pub(super) route: Option<&'a Route>,
    pub(super) traffic: Option<&'a Traffic>,
    pub(super) exposure: Option<&'a Playtest>,
    pub(super) playtest: Option<&'a Playtest>,
    pub(super) recording: Option<&'a Recording>,
    pub(super) ticks: Option<u64>,
}

/// An export that has been written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// The file's content.
    pub text: String,
    /// What was left out, a line each. Show these to the user.
    pub notes: Vec<String>,
}

impl<'a> Export<'a> {
    /// The export of a level, with no option set.
    pub const fn new(navigator: &'a Navigator) -> Self {
        Self {
            navigator,
            source: None,
            cell_size: None,
            agent: None,
            shows_graph: false,
            route: None,
            traffic: None,
            exposure: None,
            playtest: None,
            recording: None,
            ticks: None,
        }
    }

    /// Sets the file that the level was read from. JSON then has an import's `origin` and
    /// `tile_size`, and a picture of a level with no name takes the file's name as its title.
    pub const fn source(self, source: &'a Source) -> Self {
        Self { source: Some(source), ..self }
    }

    pub(super) fn title(&self) -> String {
        let name = self.navigator.level().settings().name.clone();
        name.or_else(|| self.source?.name()).unwrap_or_else(|| "Untitled".to_owned())
    }

    /// For JSON: gives positions in pixels, at the centres of cells that are this wide.
    pub const fn cell_size(self, pixels: f64) -> Self {
        Self { cell_size: Some(pixels), ..self }
    }

    /// For JSON: makes the tables for the named agent, by its size, costs and keys.
    ///
    /// # Errors
    /// If there is no agent of that name.
    pub fn agent(self, name: &'a str) -> Result<Self, PlaceError> {
        let name = if name == "@" { AgentSpec::YOU } else { name };
        Ok(Self { agent: Some(self.navigator.agent_named(name)?), ..self })
    }

    /// For SVG and HTML: whether to draw every waypoint and link, and not only the written ones.
    pub const fn graph(self, shows_graph: bool) -> Self {
        Self { shows_graph, ..self }
    }

    /// For SVG and HTML: draws a route.
    pub const fn route(self, route: &'a Route) -> Self {
        Self { route: Some(route), ..self }
    }

    /// For SVG and HTML: draws each link as wide as its traffic.
    pub const fn traffic(self, traffic: &'a Traffic) -> Self {
        Self { traffic: Some(traffic), ..self }
    }

    /// For SVG and HTML: shades each cell by how much of the time a guard sees it, and draws the
    /// unseen runs.
    pub const fn exposure(self, playtest: &'a Playtest) -> Self {
        Self { exposure: Some(playtest), ..self }
    }

    /// For HTML: shows a playtest's verdict, and plays its unseen run.
    pub const fn playtest(self, playtest: &'a Playtest) -> Self {
        Self { playtest: Some(playtest), ..self }
    }

    /// For HTML: plays this run. An empty recording plays the level with no input, from the
    /// recording's seed.
    pub const fn recording(self, recording: &'a Recording) -> Self {
        Self { recording: Some(recording), ..self }
    }

    /// For HTML: plays the run for this many ticks.
    pub const fn ticks(self, ticks: u64) -> Self {
        Self { ticks: Some(ticks), ..self }
    }
}
