//! Dividing the screen, and drawing one frame: the map, and all the bars around it.

use std::ops::RangeInclusive;

use bungalow::analysis::Severity;
use bungalow::formats::ReadError;
use bungalow::level::Mode;
use bungalow::sim::Agent;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout as Split, Margin, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::action::{Action, Context};
use super::paint::{
    Canvas, Panel, ROOMY_ROWS, Surface, Theme, clipped, mix, wrapped, wrapped_within,
};
use super::stage::{LogEntry, Stage, ticks};
use super::view::View;
use super::{keys, markers, overlays, roster, scene};
use crate::store::Origin;

/// A sidebar with at least this many columns, and [`ROOMY_ROWS`] rows, shows extra panels by
/// default.
const ROOMY_COLUMNS: u16 = 26;
/// The narrowest screen that has a sidebar by default.
const MIN_COLUMNS_FOR_SIDEBAR: u16 = 56;
/// The least and the most columns of a sidebar, which otherwise takes a quarter.
const SIDEBAR_COLUMNS: RangeInclusive<u16> = 22..=44;
/// The least and the most columns of each half of a sidebar that is in two.
const HALF_COLUMNS: RangeInclusive<u16> = 33..=42;
/// How red the edge of the map is while the player is seen, from the outside in.
const ALARM_TINTS: [f64; 2] = [0.4, 0.15];
/// The columns at the right of a caption, for its number and its key.
const CAPTION_CORNER: u16 = 13;
/// The fewest columns of a screen that shows captions.
const MIN_COLUMNS_FOR_CAPTIONS: u16 = 40;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    pub(super) title: Rect,
    pub(super) caption: Rect,
    pub(crate) map: Rect,
    pub(crate) sidebar: Rect,
    /// A second column, for the agents and the log.
    pub(super) aside: Rect,
    pub(crate) timeline: Rect,
    pub(super) message: Rect,
    pub(super) hints: Rect,
}

impl Layout {
    /// Divides the screen. `sidebar` is the user's choice to show or hide it; with `None`, it is
    /// shown if there is room. `caption` is the number of rows for the caption.
    pub(crate) fn new(area: Rect, sidebar: Option<bool>, has_timeline: bool, caption: u16) -> Self {
        // A line that is left out on a screen with fewer rows than `least`.
        let line = |least| Length((area.height >= least).into());
        let timeline = if has_timeline { line(4) } else { Length(0) };
        let [title, caption, body, message, timeline, hints] =
            Split::vertical([line(5), Length(caption), Fill(1), line(3), timeline, line(7)])
                .areas(area);
        let width = if sidebar.unwrap_or(area.width >= MIN_COLUMNS_FOR_SIDEBAR) {
            (area.width / 4).clamp(*SIDEBAR_COLUMNS.start(), *SIDEBAR_COLUMNS.end())
        } else {
            0
        };
        let [map, sidebar] = Split::horizontal([Fill(1), Length(width)]).areas(body);
        Self { title, caption, map, sidebar, aside: Rect::ZERO, timeline, message, hints }
    }

    pub(crate) const fn is_roomy(&self) -> bool {
        self.sidebar.width >= ROOMY_COLUMNS && self.sidebar.height >= ROOMY_ROWS
    }

    /// Gives the sidebar a second column, if a level that is `columns` wide leaves room for one.
    pub(crate) fn beside_level(self, columns: i32) -> Self {
        let body = self.map.union(self.sidebar);
        let half = ((i32::from(body.width) - columns - 2) / 2)
            .clamp(0, (*HALF_COLUMNS.end()).into()) as u16;
        if self.sidebar.is_empty() || half < *HALF_COLUMNS.start() || body.height < ROOMY_ROWS {
            return self;
        }
        let [map, sidebar, aside] =
            Split::horizontal([Fill(1), Length(half), Length(half)]).areas(body);
        Self { map, sidebar, aside, ..self }
    }
}

/// All that one frame is drawn from.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub(crate) stage: &'a Stage,
    pub(crate) view: &'a dyn View,
    pub(crate) context: Context,
    pub(crate) layout: Layout,
    pub(crate) theme: Theme,
}

impl Frame<'_> {
    /// Draws the frame with the sidebar scrolled by `scroll` rows, and returns `scroll` limited to
    /// how far the sidebar can go.
    pub(crate) fn draw(self, scroll: usize, surface: &mut Surface) -> usize {
        let Self { stage, view, layout, theme, .. } = self;
        let buffer = &mut surface.buffer;
        buffer.set_style(buffer.area, Style::new().fg(theme.text).bg(theme.background));
        let mut canvas = Canvas::new(buffer, stage.camera, theme);
        scene::tiles(stage, &mut canvas);
        view.paint(stage, &mut canvas);
        canvas.place_labels();
        if let Some(cursor) = stage.cursor {
            canvas.highlight(cursor);
        }
        for bar in [layout.title, layout.hints] {
            buffer.set_style(bar, Style::new().bg(theme.raised));
        }
        let scroll = self.sidebar(scroll, surface);
        self.aside(surface);
        let left = self.status(surface);
        self.title(left, surface);
        self.alarm(left, surface);
        draw_caption(stage, layout.caption, surface);
        self.message(surface);
        if !layout.timeline.is_empty() {
            draw_timeline(stage, layout.timeline, surface);
        }
        self.hints(surface);
        scroll
    }

    fn title(self, area: Rect, surface: &mut Surface) {
        let Self { stage, theme, .. } = self;
        let origin = match &stage.document.origin {
            Origin::Bundled(_) => "built in".to_owned(),
            origin => origin.to_string(),
        };
        let (name, origin) = match stage.settings().name.clone() {
            Some(name) => (name, origin),
            None => (origin, String::new()),
        };
        // A game's map matters more than its name, so it is the last to be cut.
        let room = usize::from(area.width).saturating_sub(5);
        let map = stage.map().map(|map| clipped(&format!(" › {}", map.label()), room));
        let map = map.unwrap_or_default().fg(theme.violet).bold();
        let room = room - map.width();
        let name = clipped(&name, room).bold();
        let edited = if stage.document.is_edited() { "* " } else { "  " };
        let origin = clipped(&origin, room - name.width()).fg(theme.dim);
        let line = vec![" ".into(), name, map, edited.fg(theme.amber), origin];
        surface.line(area, line, self.context.is_home().then_some(Action::Maps));
    }

    /// While the player is seen, a banner says by whom, and the map has a red edge.
    fn alarm(self, banner: Rect, Surface { buffer, .. }: &mut Surface) {
        let Self { stage, theme, layout: Layout { map, .. }, context, .. } = self;
        let player =
            if stage.agent().mode() == Mode::Player { stage.chosen() } else { stage.sim.lead() };
        let names: Vec<_> = markers::spotters(stage, player).take(4).map(Agent::name).collect();
        if names.is_empty() || !context.is_home() && context != Context::Rewinding {
            return;
        }
        let text = clipped(&format!(" SEEN by {}", names.join(", ")), banner.width.into());
        Clear.render(banner, buffer);
        Line::from(text).style(theme.badge(theme.red).bold()).render(banner, buffer);
        for Position { x, y } in map.positions() {
            let inset = ((x - map.x).min(map.right() - 1 - x) / 2)
                .min((y - map.y).min(map.bottom() - 1 - y));
            if let Some(&amount) = ALARM_TINTS.get(usize::from(inset)) {
                let character = &mut buffer[(x, y)];
                character.bg = mix(character.bg, theme.red, amount);
                if ["█", "▀"].contains(&character.symbol()) {
                    character.fg = mix(character.fg, theme.red, amount);
                }
            }
        }
    }

    /// Draws the right part of the title bar: the clock, the findings, and the mode or the view.
    /// Returns the area that is left for the title.
    fn status(self, surface: &mut Surface) -> Rect {
        let Self { stage, theme, context, layout: Layout { title, .. }, .. } = self;
        let mut parts = Vec::new();
        let mut add = |text: &str, style: Style, action| {
            parts.push((Line::from(Span::styled(format!(" {text} "), style)), action));
        };
        let has_clock = context.is_home() || context == Context::Editing || stage.past.is_some();
        let clock = stage.past.as_ref().map_or(stage.clock, |past| past.clock);
        if let Some(status) = clock.status().filter(|_| has_clock) {
            add(&status, theme.amber.into(), Action::Pause);
        }
        if stage.is_rereading() {
            add("reading…", theme.dim.into(), Action::Maps);
        }
        if let Some(findings) = stage.insights.findings.get().filter(|it| !it.is_empty()) {
            let has_error = findings.iter().any(|finding| finding.severity == Severity::Error);
            let colour = if has_error { theme.red } else { theme.dim };
            add(&format!("! {}", findings.len()), colour.into(), Action::Findings);
        }
        let has_verdict = context == Context::Editing && stage.is_winnable();
        if let Some(survey) = stage.fairness.latest.as_ref().filter(|_| has_verdict) {
            let colour = match stage.fairness.current() {
                None => theme.dim,
                Some(_) => overlays::verdict_colour(survey.playtest.as_ref().ok(), theme),
            };
            add(&clipped(&survey.summary, (title.width / 3).into()), colour.into(), Action::Ghost);
        }
        if let Some(all) = stage.insights.expectations.get() {
            let met = all.iter().filter(|unmet| unmet.is_none()).count();
            let colour = if met == all.len() { theme.green } else { theme.red };
            add(&format!("{met}/{} met", all.len()), colour.into(), Action::Expectations);
        }
        let (mode, chosen) = (stage.agent().mode(), theme.badge(theme.text));
        match &stage.past {
            _ if context.is_home() => {
                let usual: &[_] = match stage.game() {
                    Some(_) => &[Mode::AStar, Mode::Player],
                    None => &[Mode::Table, Mode::AStar, Mode::Walk],
                };
                for tab in usual.iter().copied().chain((!usual.contains(&mode)).then_some(mode)) {
                    let action = if tab == mode { Action::Modes } else { Action::Mode(tab) };
                    let style = if tab == mode { chosen } else { theme.dim.into() };
                    add(&tab.to_string(), style, action);
                }
            }
            Some(past) if past.is_of_ghost => add("ghost", chosen, Action::Back),
            Some(past) if past.is_of_file() => add("recording", chosen, Action::Back),
            _ => add(context.name(), chosen, Action::Back),
        }
        parts.push((vec![" ?".fg(theme.amber), " help ".fg(theme.dim)].into(), Action::Help));
        let width = parts.iter().map(|(line, _)| line.width() as u16).sum::<u16>().min(title.width);
        let right = Rect { x: title.right() - width, width, ..title };
        parts.into_iter().fold(right, |area, (line, action)| surface.line(area, line, action));
        Rect { width: title.width - width, ..title }
    }

    fn sidebar(self, scroll: usize, surface: &mut Surface) -> usize {
        let Self { stage, theme, context, layout, .. } = self;
        let area = layout.sidebar.inner(Margin::new(1, 0));
        let mut pointed = Panel::new(area, context, theme);
        scene::describe_pointed(stage, &mut pointed);
        let below = (pointed.count() as u16).min(area.height / 3);
        let mut panel = Panel::new(Rect { height: area.height - below, ..area }, context, theme);
        pointed.area = Rect { y: panel.area.bottom(), height: below, ..area };
        pointed.draw(0, surface);

        let has_roster = layout.is_roomy() && layout.aside.is_empty() && context.is_home();
        if layout.is_roomy() {
            panel.allowance = panel.height() - if has_roster { roster::MIN_ROWS } else { 0 };
        }
        for problem in stage.document.broken.iter().flat_map(ReadError::problems) {
            let place = problem.position().map(|(line, at)| format!("Line {line}, column {at}"));
            panel.heading(place.as_deref().unwrap_or("In the file"));
            panel.paragraph(problem.message(), theme.red);
            panel.paragraph(problem.help(), theme.text);
        }
        self.view.panel(stage, &mut panel);
        if has_roster {
            roster::fill(stage, context, &mut panel);
        }
        panel.draw(scroll, surface)
    }

    fn aside(self, surface: &mut Surface) {
        let area = self.layout.aside.inner(Margin::new(2, 1));
        let mut panel = Panel::new(area, self.context, self.theme);
        roster::fill(self.stage, self.context, &mut panel);
        panel.draw(0, surface);
    }

    /// Draws the message line. A long message grows upwards over the map.
    fn message(self, Surface { buffer, .. }: &mut Surface) {
        let Self { stage, theme, layout, .. } = self;
        let (text, colour) = match &stage.message {
            Some(message) => (message.text.clone(), message.tone.colour(&theme)),
            None if stage.document.broken.is_some() => {
                ("The file has an error; the last good map runs on.".to_owned(), theme.red)
            }
            None => (self.view.guidance(stage), theme.dim),
        };
        let width = usize::from(layout.message.width).saturating_sub(2);
        let rows = layout.message.height * (1 + (layout.map.height / 8).min(2));
        let lines = wrapped_within(&text, width, rows.into());
        for (line, y) in lines.into_iter().rev().zip((0..=layout.message.y).rev()) {
            let row = Rect { y, ..layout.message };
            Clear.render(row, buffer);
            Line::from(format!(" {line}")).fg(colour).bg(theme.background).render(row, buffer);
        }
    }

    fn hints(self, surface: &mut Surface) {
        let Self { stage, theme, context, .. } = self;
        let hint = |key: &str, word: &str| {
            Line::from(vec![format!(" {key}").fg(theme.amber), format!(" {word} ").fg(theme.text)])
        };
        let (last, leave) = if context.is_home() || context == Context::ChoosingWalls {
            (hint("q", "quit"), Action::Quit)
        } else {
            (hint("Esc", "back"), Action::Back)
        };
        let mut area = self.layout.hints;
        let is_game = stage.game().is_some();
        let (count, noun) = if stage.has_places() {
            (stage.shown.numbered.len(), "place")
        } else {
            (
                stage
                    .graph()
                    .map_or(keys::DIGIT_KEYS, |graph| graph.rooms().len().min(keys::DIGIT_KEYS)),
                "room",
            )
        };
        for (binding, word) in keys::hints(context) {
            let line = match binding.on_click() {
                Some(Action::Rooms) if count == 0 => continue,
                Some(Action::Rooms) if count == 1 => hint("1", noun),
                Some(Action::Rooms) => hint(&format!("1-{count}"), noun),
                Some(Action::Cycle) if is_game && context.is_home() => hint("Tab", "play"),
                Some(Action::Mode(Mode::Walk)) if is_game => continue,
                _ => hint(&binding.label(), word),
            };
            if line.width() + last.width() > area.width.into() {
                break;
            }
            area = surface.line(area, line, binding.on_click());
        }
        surface.line(area, last, leave);
    }
}

fn caption_columns(width: u16) -> usize {
    width.saturating_sub(CAPTION_CORNER + 3).into()
}

/// The rows that the longest caption needs, so that the map does not jump from one to the next.
pub(super) fn caption_rows(stage: &Stage, context: Context, screen: Rect) -> u16 {
    let captions = &stage.settings().captions;
    let has_key = !keys::label(context, Action::Caption(1)).is_empty();
    if stage.caption >= captions.len() || !has_key || screen.width < MIN_COLUMNS_FOR_CAPTIONS {
        return 0;
    }
    let rows = captions.iter().map(|text| wrapped(text, caption_columns(screen.width)).len());
    (rows.max().unwrap_or(0) as u16).min(screen.height / 5)
}

/// Draws the current one of the map's captions, in a band above the map.
fn draw_caption(stage: &Stage, area: Rect, surface: &mut Surface) {
    let (captions, theme) = (&stage.settings().captions, surface.theme);
    let Some(text) = captions.get(stage.caption).filter(|_| !area.is_empty()) else { return };
    surface.buffer.set_style(area, Style::new().bg(mix(theme.background, theme.blue, 0.14)));
    surface.button(area, Action::Caption(1));
    let lines = wrapped_within(text, caption_columns(area.width), area.height.into());
    for (line, row) in lines.into_iter().zip(area.inner(Margin::new(1, 0)).rows()) {
        surface.line(row, line, None);
    }
    let corner = vec![
        format!("{:>5} ", format!("{}/{}", stage.caption + 1, captions.len())).fg(theme.dim),
        keys::label(Context::Watching, Action::Caption(1)).fg(theme.amber),
        if stage.caption + 1 < captions.len() { " next" } else { " hide" }.into(),
    ];
    surface.line(
        Rect { x: area.right() - CAPTION_CORNER, width: CAPTION_CORNER, ..area },
        corner,
        None,
    );
}

/// Draws the whole run as a bar, with its events marked. Each column is a button that seeks to its
/// event if it has one, and otherwise to its own time.
fn draw_timeline(stage: &Stage, area: Rect, surface: &mut Surface) {
    let now = stage.sim.ticks();
    let end = stage.timeline.end();
    let theme = surface.theme;
    let total = format!(" {} ", ticks::moment(end));
    let elapsed = format!("{:>1$} ", ticks::moment(now), total.len() - 1).fg(theme.amber);
    let rest = surface.line(area, elapsed, Action::Seek(0));
    let track = Rect { width: rest.width.saturating_sub(total.len() as u16), ..rest };
    let after = Rect { x: track.right(), width: rest.width - track.width, ..rest };
    surface.line(after, total.fg(theme.dim), Action::Seek(end));
    if track.is_empty() {
        return;
    }

    let last = u64::from(track.width - 1);
    let column_of = |tick: u64| ((tick.min(end) * last + end / 2) / end.max(1)) as usize;
    let mut marks: Vec<Option<&LogEntry>> = vec![None; track.width.into()];
    for entry in &stage.timeline.log.entries {
        let mark = &mut marks[column_of(entry.tick)];
        if mark.is_none_or(|other| other.rank < entry.rank) {
            *mark = Some(entry);
        }
    }
    for ((column, mark), place) in marks.into_iter().enumerate().zip(track.columns()) {
        let (glyph, style) = match mark {
            Some(entry) if column == column_of(now) => (entry.mark, theme.badge(theme.amber)),
            Some(entry) => (entry.mark, Style::new().fg(entry.tone.colour(&theme)).bold()),
            None if column == column_of(now) => ('●', theme.amber.into()),
            None if column < column_of(now) => ('─', theme.amber.into()),
            None => ('─', theme.wall.into()),
        };
        surface.buffer[place.as_position()].set_char(glyph).set_style(style);
        let moment = mark.map_or(column as u64 * end / last.max(1), |entry| entry.tick);
        surface.button(place, Action::Seek(moment));
    }
}
