//! Puts the title above the drawing and the legend below it. Here a unit is a pixel.

use std::fmt::Write;

use super::canvas::{Canvas, INK, PAPER, Short, escaped};
use super::labels::{shortened, width};
use bungalow_core::grid::Point;

const MARGIN: f64 = 20.0;
const LINE: f64 = 24.0;
const FONT: f64 = 12.0;

/// The whole file. With no heading, the title is only the picture's name.
pub(super) fn around(canvas: &Canvas, title: &str, has_heading: bool) -> String {
    let [low, high] = canvas.corners;
    let Point { x: across, y: down } = (high - low) * canvas.scale;
    let down = down.ceil();
    let (heading, top) = (shortened(title, 60), MARGIN + if has_heading { 30.0 } else { 0.0 });
    let entries: Vec<_> = canvas.legend.iter().map(|it| (&it.0, shortened(&it.1, 60))).collect();
    let span = |meaning: &str| 38.0 + width(meaning) * FONT * 0.95;
    let least = across.max(360.0).max(if has_heading { width(&heading) * 20.0 } else { 0.0 });
    let inner = entries.iter().map(|entry| span(&entry.1)).fold(least, f64::max);

    let (mut key, mut x, mut y) = (String::new(), 0.0, top + down + LINE);
    for (sample, meaning) in &entries {
        if x + span(meaning) > inner + 16.0 {
            (x, y) = (0.0, y + LINE);
        }
        _ = writeln!(
            key,
            r#"<g transform="translate({} {y})"><g transform="scale(18)">{sample}</g><text x="14" y="4">{}</text></g>"#,
            Short(MARGIN + 9.0 + x),
            escaped(meaning)
        );
        x += span(meaning);
    }
    let (wide, high, scale) = ((inner + 2.0 * MARGIN).ceil(), y + MARGIN, canvas.scale);
    let heading = has_heading.then(|| {
        let text = escaped(&heading);
        format!(r#"<text x="{MARGIN}" y="34" font-size="18" font-weight="bold">{text}</text>"#)
    });
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}" viewBox="0 0 {wide} {high}" font-family="Helvetica, Arial, sans-serif" fill="{INK}" stroke-linecap="round" stroke-linejoin="round">
<title>{title}</title>
<rect width="{wide}" height="{high}" fill="{PAPER}"/>
{heading}
<g id="level" transform="translate({left} {top}) scale({scale})" font-size="20" text-anchor="middle">
{drawing}</g>
<g id="key" font-size="{FONT}">
{key}</g>
</svg>
"#,
        title = escaped(title),
        heading = heading.unwrap_or_default(),
        left = Short(MARGIN - low.x * scale),
        top = Short(top - low.y * scale),
        drawing = canvas.drawing,
    )
}
