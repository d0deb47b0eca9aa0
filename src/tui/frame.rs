//! Dividing the screen, and drawing one frame: the map, the title, the sidebar, the message line
//! and the hints.

use bungalow::analysis::Severity;
use bungalow::level::Mode;
use bungalow::sim::Agent;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout as Split, Margin, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::action::{Action, Context};
use super::paint::{Buttons, Canvas, Panel, ROOMY_ROWS, Theme, clipped, mix, wrapped_within};
use super::stage::{Past, Stage};
use super::view::View;
use super::{caption, keys, markers, roster, scene, scrubber};
use crate::store::Origin;

/// A sidebar of at least this many columns is filled unasked, if it has the rows.
const ROOMY_COLUMNS: u16 = 26;
/// The narrowest screen that has a sidebar unasked.
const SIDEBAR_FROM: u16 = 56;
/// The least and the most columns of a sidebar, which otherwise takes a quarter.
const SIDEBAR: (u16, u16) = (22, 44);
/// The least and the most columns of each half of a sidebar that is in two.
const HALF: (u16, u16) = (33, 42);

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
    /// Unless the user has said, there is a sidebar where there is room for one.
    pub(crate) fn new(area: Rect, sidebar: Option<bool>, has_timeline: bool, caption: u16) -> Self {
        // Each line is left out on a screen with fewer rows than it is given here.
        let line = |least| Length((area.height >= least).into());
        let timeline = if has_timeline { line(4) } else { Length(0) };
        let [title, caption, body, message, timeline, hints] =
            Split::vertical([line(5), Length(caption), Fill(1), line(3), timeline, line(7)])
                .areas(area);
        let width = if sidebar.unwrap_or(area.width >= SIDEBAR_FROM) {
            (area.width / 4).clamp(SIDEBAR.0, SIDEBAR.1)
        } else {
            0
        };
        let [map, sidebar] = Split::horizontal([Fill(1), Length(width)]).areas(body);
        Self { title, caption, map, sidebar, aside: Rect::ZERO, timeline, message, hints }
    }

    pub(crate) const fn is_roomy(&self) -> bool {
        self.sidebar.width >= ROOMY_COLUMNS && self.sidebar.height >= ROOMY_ROWS
    }

    /// Gives the sidebar a second column, if the level leaves room for one.
    pub(crate) fn beside_level(self, columns: i32) -> Self {
        let body = self.map.union(self.sidebar);
        let half = ((i32::from(body.width) - columns - 2) / 2).clamp(0, HALF.1.into()) as u16;
        if self.sidebar.is_empty() || half < HALF.0 || body.height < ROOMY_ROWS {
            return self;
        }
        let [map, sidebar, aside] =
            Split::horizontal([Fill(1), Length(half), Length(half)]).areas(body);
        Self { map, sidebar, aside, ..self }
    }
}

/// All that one frame is drawn from.
pub(crate) struct Frame<'a> {
    pub(crate) stage: &'a Stage,
    pub(crate) view: &'a dyn View,
    pub(crate) layout: Layout,
    pub(crate) theme: Theme,
}

impl Frame<'_> {
    /// Draws, and returns how far the sidebar can in fact be scrolled, if that is less than `scroll`.
    pub(crate) fn draw(&self, scroll: usize, buffer: &mut Buffer, buttons: &mut Buttons) -> usize {
        let Self { stage, view, layout, theme } = *self;
        buffer.set_style(buffer.area, Style::new().fg(theme.text).bg(theme.back));
        let mut canvas = Canvas::new(buffer, stage.bounds(), stage.camera, theme);
        scene::tiles(stage, &mut canvas);
        view.paint(stage, &mut canvas);
        canvas.place_labels();
        if let Some(cursor) = stage.cursor {
            canvas.highlight(cursor);
        }
        for bar in [layout.title, layout.hints] {
            buffer.set_style(bar, Style::new().bg(theme.raised));
        }
        let scroll = self.sidebar(scroll, buffer, buttons);
        self.aside(buffer, buttons);
        self.title(buffer, buttons);
        self.alarm(buffer);
        caption::draw(stage, layout.caption, theme, buffer, buttons);
        self.message(buffer);
        if !layout.timeline.is_empty() {
            scrubber::draw(stage, layout.timeline, theme, buffer, buttons);
        }
        self.hints(buffer, buttons);
        scroll
    }

    fn title(&self, buffer: &mut Buffer, buttons: &mut Buttons) {
        let Self { stage, theme, .. } = *self;
        let mut parts = self.status();
        let help = Line::from(vec![" ?".fg(theme.amber), " help ".fg(theme.dim)]);
        parts.push((help, Some(Action::Help)));
        let width: u16 = parts.iter().map(|(line, _)| line.width() as u16).sum();
        let width = width.min(self.layout.title.width);
        let left = Rect { width: self.layout.title.width - width, ..self.layout.title };
        parts.iter().fold(Rect { x: left.right(), width, ..left }, |area, (line, action)| {
            buttons.draw(buffer, area, line, *action)
        });

        let origin = match &stage.document.origin {
            Origin::Bundled(_) => "built in".to_owned(),
            origin => origin.to_string(),
        };
        let (name, origin) = match stage.level().settings().name.clone() {
            Some(name) => (name, origin),
            None => (origin, String::new()),
        };
        // A game's map matters more than its name, so it is the last to be cut.
        let room = usize::from(left.width).saturating_sub(5);
        let map = stage.map().map(|map| clipped(&format!(" › {}", map.label()), room));
        let map = map.unwrap_or_default().fg(theme.violet).bold();
        let room = room - map.width();
        let name = clipped(&name, room).bold();
        let edited = if stage.document.is_edited() { "* " } else { "  " };
        let origin = clipped(&origin, room - name.width()).fg(theme.dim);
        let line = Line::from(vec![" ".into(), name, map, edited.fg(theme.amber), origin]);
        buttons.draw(buffer, left, &line, self.is_at_home().then_some(Action::Maps));
    }

    /// While the player is seen, the title says by whom, and the map has a red edge.
    fn alarm(&self, buffer: &mut Buffer) {
        let Self { stage, theme, layout, .. } = *self;
        let is_run = self.is_at_home() || self.view.context(stage) == Context::Rewinding;
        let player =
            if stage.agent().mode() == Mode::Player { stage.chosen() } else { stage.sim.lead() };
        let names: Vec<_> = markers::spotters(stage, player).take(4).map(Agent::name).collect();
        if names.is_empty() || !is_run {
            return;
        }
        // The right of the title is left as it is, with its buttons.
        let taken = self.status().iter().map(|(line, _)| line.width() as u16).sum::<u16>()
            + " ? help ".len() as u16;
        let banner = Rect { width: layout.title.width.saturating_sub(taken), ..layout.title };
        let text = clipped(&format!(" SEEN by {}", names.join(", ")), banner.width.into());
        Clear.render(banner, buffer);
        Line::from(text).style(theme.badge(theme.red).bold()).render(banner, buffer);
        let map = layout.map;
        for Position { x, y } in map.positions() {
            let inset = ((x - map.x).min(map.right() - 1 - x) / 2)
                .min((y - map.y).min(map.bottom() - 1 - y));
            if let Some(&amount) = [0.4, 0.15].get(usize::from(inset)) {
                let character = &mut buffer[(x, y)];
                character.bg = mix(character.bg, theme.red, amount);
                if ["█", "▀"].contains(&character.symbol()) {
                    character.fg = mix(character.fg, theme.red, amount);
                }
            }
        }
    }

    fn is_at_home(&self) -> bool {
        matches!(self.view.context(self.stage), Context::Watching | Context::Playing)
    }

    /// The right of the title: the clock, the findings, and the mode or the view.
    fn status(&self) -> Vec<(Line<'static>, Option<Action>)> {
        let Self { stage, theme, .. } = *self;
        let mut parts = Vec::new();
        let mut add = |text: String, style: Style, action| {
            parts.push((Line::from(Span::styled(format!(" {text} "), style)), Some(action)));
        };
        let context = self.view.context(stage);
        let has_clock = self.is_at_home() || context == Context::Editing;
        let clock = stage.past.as_ref().map(|past| past.clock).or(has_clock.then_some(stage.clock));
        if let Some(status) = clock.and_then(|clock| clock.status()) {
            add(status, theme.amber.into(), Action::Pause);
        }
        if stage.is_rereading() {
            add("reading…".to_owned(), theme.dim.into(), Action::Maps);
        }
        if let Some(findings) =
            stage.insights.findings.get().filter(|findings| !findings.is_empty())
        {
            let has_error = findings.iter().any(|finding| finding.severity == Severity::Error);
            let colour = if has_error { theme.red } else { theme.dim };
            add(format!("! {}", findings.len()), colour.into(), Action::Findings);
        }
        if let Some(survey) =
            stage.fairness.latest().filter(|_| context == Context::Editing && stage.is_winnable())
        {
            let colour = match stage.fairness.current() {
                None => theme.dim,
                Some(_) => {
                    crate::tui::overlays::verdict_colour(survey.playtest.as_ref().ok(), theme)
                }
            };
            let room = usize::from(self.layout.title.width / 3);
            add(clipped(&survey.summary, room), colour.into(), Action::Ghost);
        }
        if let Some(all) = stage.insights.expectations.get().filter(|_| context == Context::Editing)
        {
            let met = all.iter().filter(|unmet| unmet.is_none()).count();
            let colour = if met == all.len() { theme.green } else { theme.red };
            add(format!("{met}/{} met", all.len()), colour.into(), Action::Expectations);
        }
        let (mode, chosen) = (stage.agent().mode(), theme.badge(theme.text));
        match context {
            Context::Watching | Context::Playing => {
                let usual: &[_] = match stage.game() {
                    Some(_) => &[Mode::AStar, Mode::Player],
                    None => &[Mode::Table, Mode::AStar, Mode::Walk],
                };
                for tab in usual.iter().copied().chain((!usual.contains(&mode)).then_some(mode)) {
                    let action = if tab == mode { Action::Modes } else { Action::Mode(tab) };
                    let style = if tab == mode { chosen } else { theme.dim.into() };
                    add(tab.to_string(), style, action);
                }
            }
            Context::Rewinding if stage.shows_ghost() => {
                add("ghost".into(), chosen, Action::Back);
            }
            Context::Rewinding if stage.past.as_ref().is_some_and(Past::is_of_file) => {
                add("recording".into(), chosen, Action::Back);
            }
            _ => add(context.name().into(), chosen, Action::Back),
        }
        parts
    }

    fn sidebar(&self, scroll: usize, buffer: &mut Buffer, buttons: &mut Buttons) -> usize {
        let Self { stage, theme, .. } = *self;
        let area = self.layout.sidebar.inner(Margin::new(1, 0));
        let is_roomy = self.layout.is_roomy();
        let has_roster = is_roomy && self.layout.aside.is_empty() && self.is_at_home();
        let kept = if has_roster { roster::LEAST } else { 0 };
        let mut here = Panel::new(area, 0, theme);
        scene::describe_pointed(stage, &mut here);
        let below = (here.count() as u16).min(area.height / 3);
        let area = Rect { height: area.height - below, ..area };
        let fill = |scroll| {
            let allowance = if is_roomy { usize::from(area.height) - kept } else { 0 };
            let mut panel = Panel::new(area, scroll, theme).allowing(allowance);
            self.file_errors(&mut panel);
            self.view.panel(stage, &mut panel);
            if has_roster {
                self.roster(&mut panel);
            }
            panel
        };
        let panel = fill(scroll);
        let furthest = panel.count().saturating_sub(panel.height());
        if scroll > furthest { fill(furthest) } else { panel }.draw(buffer, buttons);
        let mut here = Panel::new(Rect { y: area.bottom(), height: below, ..area }, 0, theme);
        scene::describe_pointed(stage, &mut here);
        here.draw(buffer, buttons);
        scroll.min(furthest)
    }

    fn aside(&self, buffer: &mut Buffer, buttons: &mut Buttons) {
        let mut panel = Panel::new(self.layout.aside.inner(Margin::new(2, 1)), 0, self.theme);
        // The other views set the run aside, or have a log of their own.
        match self.view.context(self.stage) {
            Context::Watching | Context::Playing | Context::Editing => self.roster(&mut panel),
            Context::Rewinding => roster::agents(self.stage, &mut panel),
            _ => {}
        }
        panel.draw(buffer, buttons);
    }

    fn roster(&self, panel: &mut Panel) {
        // A player's own panel lists those who are after it.
        if self.view.context(self.stage) != Context::Playing {
            roster::agents(self.stage, panel);
        }
        roster::log(self.stage, panel);
    }

    fn file_errors(&self, panel: &mut Panel) {
        for problem in
            self.stage.document.broken.iter().flat_map(bungalow::formats::ReadError::problems)
        {
            let place =
                problem.position().map(|(line, column)| format!("Line {line}, column {column}"));
            panel.heading(place.as_deref().unwrap_or("In the file"));
            panel.paragraph(problem.message(), self.theme.red);
            panel.paragraph(problem.help(), self.theme.text);
        }
    }

    /// A long message grows upwards over the map.
    fn message(&self, buffer: &mut Buffer) {
        let Self { stage, theme, layout, .. } = *self;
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
            Line::from(format!(" {line}")).fg(colour).bg(theme.back).render(row, buffer);
        }
    }

    fn hints(&self, buffer: &mut Buffer, buttons: &mut Buttons) {
        let Self { stage, theme, .. } = *self;
        let hint = |key: &str, word: &str| {
            Line::from(vec![format!(" {key}").fg(theme.amber), format!(" {word} ").fg(theme.text)])
        };
        let (last, leave) =
            if self.is_at_home() || self.view.context(stage) == Context::ChoosingWalls {
                (hint("q", "quit"), Action::Quit)
            } else {
                (hint("Esc", "back"), Action::Back)
            };
        let (mut area, is_game) = (self.layout.hints, stage.game().is_some());
        let rooms = if is_game {
            stage.shown.keyed.len()
        } else {
            stage.graph().map_or(9, |graph| graph.rooms().len())
        };
        for binding in
            keys::bindings(self.view.context(stage)).filter(|binding| !binding.hint.is_empty())
        {
            let word = match binding.on_click() {
                Some(Action::Rooms) if is_game => "place",
                Some(Action::Cycle) if is_game && self.is_at_home() => "play",
                Some(Action::Mode(Mode::Walk)) if is_game => continue,
                _ => binding.hint,
            };
            let line = match (binding.on_click(), rooms) {
                (Some(Action::Rooms), 0) => continue,
                (Some(Action::Rooms), 1) => hint("1", word),
                (Some(Action::Rooms), _) => hint(&format!("1-{}", rooms.min(9)), word),
                _ => hint(&binding.label(), word),
            };
            if line.width() + last.width() > area.width.into() {
                break;
            }
            area = buttons.draw(buffer, area, &line, binding.on_click());
        }
        buttons.draw(buffer, area, &last, Some(leave));
    }
}
