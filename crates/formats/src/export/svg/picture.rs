//! Draws the parts of the picture from the bottom up, and puts a title and a legend round it.

use std::fmt::Write;

use bungalow_core::analysis::Beat;
use bungalow_core::grid::Point;
use bungalow_core::sim::Sim;

use super::canvas::{Canvas, Rounded, escaped, rendering};
use super::labels::{shortened, width};
use super::palette::{INK, PAPER};
use super::{agents, graph, ground, labels, overlays, things};
use crate::WriteError;
use crate::export::options::NO_BEATS;
use crate::export::{Export, Exported};

/// What a drawing is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// An SVG file, which shows the agents where they start.
    Still,
    /// A page, whose script adds the agents and fills the empty groups `edits` and `sight`.
    Page,
}

impl Export<'_> {
    /// A picture of the level with its rooms, agents, beats, portals and keys, a title and a legend.
    ///
    /// # Errors
    /// No level is refused at present.
    pub fn svg(&self) -> Result<Exported, WriteError> {
        let (canvas, notes) = self.draw(Purpose::Still);
        Ok(Exported { text: framed(&canvas, &self.title()), notes })
    }

    /// The picture and its legend as HTML, and how many cells wide a mark is in it.
    pub(in crate::export) fn figure(&self) -> (Exported, f64) {
        let (canvas, notes) = self.draw(Purpose::Page);
        (Exported { text: with_list(&canvas), notes }, canvas.unit)
    }

    /// Draws every part of the picture. Also returns the notes on what was left out.
    fn draw(&self, purpose: Purpose) -> (Canvas, Vec<String>) {
        let is_still = purpose == Purpose::Still;
        let navigator = self.navigator;
        let sim = Sim::new(navigator.clone(), 0);
        let beats = Beat::of_all(navigator);
        let mut whole = Canvas::new(navigator.grid());
        let canvas = &mut whole;
        agents::add_to_legend(canvas, &sim, !is_still || self.exposure.is_none());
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
        (whole, if beats.is_none() { vec![NO_BEATS.to_owned()] } else { Vec::new() })
    }
}

// Outside the drawing itself, sizes are in pixels.
const MARGIN: f64 = 20.0;
/// The height of a line of the legend, and of its text.
const LINE: f64 = 24.0;
const FONT: f64 = 12.0;
/// The most characters of the title, or of an entry in the legend.
const MAX_CHARS: usize = 60;

/// An `svg` element that holds `content`, and then the drawing with its top edge at `top`.
fn with_drawing(canvas: &Canvas, size: Point, top: f64, content: &str) -> String {
    let Canvas { scale, drawing, .. } = canvas;
    let corner = canvas.corners[0] * canvas.scale;
    let (wide, high) = (size.x.ceil(), size.y.ceil());
    let (left, top) = (Rounded(MARGIN - corner.x), Rounded(top - corner.y));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}" viewBox="0 0 {wide} {high}" font-family="Helvetica, Arial, sans-serif" fill="{INK}" stroke-linecap="round" stroke-linejoin="round">
{content}<g id="level" transform="translate({left} {top}) scale({scale})" font-size="20" text-anchor="middle">
{drawing}</g>
</svg>
"#
    )
}

/// A whole file, with the title above the drawing and the legend below it.
fn framed(canvas: &Canvas, title: &str) -> String {
    let size = canvas.size();
    let top = MARGIN + 30.0;
    let heading = shortened(title, MAX_CHARS);
    let entries: Vec<_> =
        canvas.legend.iter().map(|it| (&it.0, shortened(&it.1, MAX_CHARS))).collect();
    let span = |meaning: &str| 38.0 + width(meaning) * FONT * 0.95;
    let least = size.x.max(360.0).max(width(&heading) * 20.0);
    let inner = entries.iter().map(|entry| span(&entry.1)).fold(least, f64::max);

    let mut key = String::new();
    let mut x = 0.0;
    let mut y = top + size.y.ceil() + LINE;
    for (sample, meaning) in &entries {
        if x + span(meaning) > inner + 16.0 {
            (x, y) = (0.0, y + LINE);
        }
        let (left, text) = (Rounded(MARGIN + 9.0 + x), escaped(meaning));
        _ = writeln!(
            key,
            r#"<g transform="translate({left} {y})"><g transform="scale(18)">{sample}</g><text x="14" y="4">{text}</text></g>"#
        );
        x += span(meaning);
    }
    let (title, heading) = (escaped(title), escaped(&heading));
    let content = format!(
        r#"<title>{title}</title>
<rect width="100%" height="100%" fill="{PAPER}"/>
<text x="{MARGIN}" y="34" font-size="18" font-weight="bold">{heading}</text>
<g id="key" font-size="{FONT}">
{key}</g>
"#
    );
    with_drawing(canvas, Point::new(inner + 2.0 * MARGIN, y + MARGIN), top, &content)
}

/// HTML with the drawing, and the legend as a list, which keeps its size on a small screen.
fn with_list(canvas: &Canvas) -> String {
    let size = canvas.size() + Point::new(MARGIN, MARGIN) * 2.0;
    let (wide, drawing) = (size.x.ceil(), with_drawing(canvas, size, MARGIN, ""));
    let mut html =
        format!(r#"<div id="view" style="--width: {wide}px">{drawing}</div><ul id="key">"#);
    for (sample, meaning) in &canvas.legend {
        let meaning = escaped(meaning);
        _ = writeln!(html, r#"<li><svg viewBox="-.6 -.6 1.2 1.2">{sample}</svg>{meaning}</li>"#);
    }
    html + "</ul>"
}
