//! A list to choose from, by key, by arrows or by mouse.

use std::ops::Range;

use crossterm::event::KeyCode::{Down, End, Home, PageDown, PageUp, Up};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::popup;
use crate::tui::action::{Action, Context};
use crate::tui::input::Key;
use crate::tui::keys::{Binding, DIGIT_KEYS};
use crate::tui::paint::{Surface, clipped, padded, wrapped};
use crate::tui::stage::Stage;
use crate::tui::view::{Callback, Dialog, Next, Request};

pub(crate) struct Item {
    /// The key that chooses the item.
    key: Option<Key>,
    /// What is shown in the column of keys.
    key_text: String,
    label: String,
    /// Shown beside the label.
    detail: String,
    /// Shown under the list while the item is selected.
    about: String,
    /// A heading, shown above the first of each run of items that share it.
    heading: &'static str,
    callback: Callback,
}

impl Item {
    pub(crate) fn new<R: Into<Next>>(
        key: impl Into<Option<char>>,
        label: impl Into<String>,
        callback: impl FnOnce(&mut Stage) -> R + 'static,
    ) -> Self {
        let key = key.into();
        Self {
            key: key.map(Key::Char),
            key_text: key.into_iter().collect(),
            label: label.into(),
            detail: String::new(),
            about: String::new(),
            heading: "",
            callback: Box::new(|stage| callback(stage).into()),
        }
    }

    pub(crate) fn action(
        key: impl Into<Option<char>>,
        label: impl Into<String>,
        action: Action,
    ) -> Self {
        Self::new(key, label, move |_| Next::Do(action))
    }

    /// The digit key for the item at `index`. Only the first nine items have one.
    pub(crate) fn digit(index: usize) -> Option<char> {
        char::from_digit(index as u32 + 1, 10)
    }

    pub(crate) fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub(crate) fn about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    pub(super) fn on_key(self, key: Key) -> Self {
        Self { key: Some(key), key_text: key.to_string(), ..self }
    }

    /// An item that performs a binding's action, under a heading. The binding's keys are shown, but
    /// do not choose the item.
    pub(crate) fn of_binding(binding: &'static Binding, heading: &'static str) -> Self {
        let item =
            Self::new(None, binding.help, |_| binding.on_click().map_or(Next::Stay, Next::Do));
        Self { key_text: binding.label(), heading, ..item }
    }

    pub(crate) fn prefixed(self, prefix: &str) -> Self {
        Self { label: format!("{prefix}{}", self.label), ..self }
    }

    /// Adapts the item for the list of every view's actions. It then names its `view`, switches to
    /// `context` when chosen, and shows the `keys` that open its menu before its own key.
    pub(crate) fn within(self, context: Context, view: &str, keys: &str) -> Self {
        let Self { key_text, label, about, callback, .. } = self;
        let keys = format!("{keys} {key_text}").trim().to_owned();
        let about = format!("{keys}: {}", if about.is_empty() { &label } else { &about });
        let item = Self::new(None, label, move |_| Next::Within(context, callback));
        Self { key_text: clipped(&keys, 8), ..item.detail(view).about(about) }
    }
}

#[derive(Default)]
pub(crate) struct Menu {
    title: String,
    text: String,
    items: Vec<Item>,
    selected: usize,
    /// The scroll position: the first item shown, unless that would leave the selected one out of
    /// view.
    top: usize,
    /// What has been typed to narrow the list, if it can be narrowed.
    filter: Option<String>,
    /// Whether `q` and `/` go to the filter even while it is empty, and do not quit or open the
    /// finder.
    is_always_typing: bool,
    /// Whether the menu must be answered, and can't be closed with `Esc`.
    needs_answer: bool,
    /// A row of the screen that it should not cover.
    clear_of: Option<i32>,
}

impl From<Menu> for Next {
    fn from(menu: Menu) -> Self {
        Self::Ask(Box::new(menu))
    }
}

impl Menu {
    const PAGE: usize = 15;
    /// A list of up to this many items is chosen from by keys. Only a longer one can be searched.
    pub(super) const MAX_UNSEARCHED_ITEMS: usize = DIGIT_KEYS;
    /// Text that is wider than this is wrapped, rather than widen the menu.
    const PROSE_COLUMNS: usize = 56;
    /// The most rows for the `about` text under the list.
    const ABOUT_ROWS: usize = 7;
    /// Only this many items have their `about` text wrapped to find its height, to keep long lists
    /// quick.
    const MEASURED_ITEMS: usize = 500;

    pub(crate) fn new(title: impl Into<String>, items: impl IntoIterator<Item = Item>) -> Self {
        Self { title: title.into(), items: items.into_iter().collect(), ..Self::default() }
    }

    pub(crate) fn text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// Lets typing filter the list, if it is long.
    pub(crate) fn searchable(self) -> Self {
        Self { filter: (self.items.len() > Self::MAX_UNSEARCHED_ITEMS).then(String::new), ..self }
    }

    /// Like [`searchable`](Self::searchable), but the filter also matches single words in an item's
    /// detail and `about` text, and may begin with `q`.
    pub(crate) fn always_typing(self) -> Self {
        let menu = self.searchable();
        Self { is_always_typing: menu.filter.is_some(), ..menu }
    }

    pub(super) fn clear_of(self, row: i32) -> Self {
        Self { clear_of: Some(row), ..self }
    }

    pub(super) fn needing_answer(self) -> Self {
        Self { needs_answer: true, ..self }
    }

    pub(crate) fn select(mut self, item: usize) -> Self {
        self.point_at(item);
        self
    }

    /// The indices of the items that pass the filter. First come those whose key is the filter or
    /// whose label contains it, and then, if `is_always_typing`, those that have each of its words
    /// somewhere.
    fn listed(&self) -> Vec<usize> {
        let wanted = self.filter.as_deref().unwrap_or_default().to_lowercase();
        let is_exact = |&index: &usize| {
            self.items[index].key_text == wanted
                || self.items[index].label.to_lowercase().contains(&wanted)
        };
        let has_words = |&index: &usize| {
            let Item { label, detail, about, .. } = &self.items[index];
            let text = format!("{label} {detail} {about}").to_lowercase();
            self.is_always_typing && wanted.split_whitespace().all(|word| text.contains(word))
        };
        let (exact, others): (Vec<_>, Vec<_>) = (0..self.items.len()).partition(is_exact);
        exact.into_iter().chain(others.into_iter().filter(has_words)).collect()
    }

    /// The range of the listed items that fits in `rows` and has the selected one, given each
    /// item's height.
    fn in_view(&self, heights: &[usize], rows: usize) -> Range<usize> {
        let top_for = |end: usize| end - fitting(heights[..end].iter().rev(), rows);
        let least = top_for((self.selected + 1).min(heights.len()));
        let top = self.top.max(least).min(top_for(heights.len()));
        top..top + fitting(heights[top..].iter(), rows)
    }

    /// What `q` and `Ctrl-C` do. A menu that needs an answer quits at once, which leaves any
    /// unsaved edits in the recovery file. Any other menu quits in the usual way, asking about
    /// edits.
    fn interrupt(&self) -> Next {
        if self.needs_answer { Next::Leave(Request::Quit) } else { Next::Do(Action::Quit) }
    }
}

/// How many items of these heights fit in some rows. The first counts even if it is too tall.
fn fitting<'a>(heights: impl Iterator<Item = &'a usize>, rows: usize) -> usize {
    let mut used = 0;
    let fits = |&(index, height): &(usize, &usize)| {
        used += height;
        index == 0 || used <= rows
    };
    heights.enumerate().take_while(fits).count()
}

impl Dialog for Menu {
    fn point_at(&mut self, item: usize) {
        self.selected = item.min(self.listed().len().saturating_sub(1));
        self.top = self.top.clamp(self.selected.saturating_sub(Self::PAGE - 1), self.selected);
    }

    #[cfg(test)]
    fn title(&self) -> &str {
        &self.title
    }

    fn key(mut self: Box<Self>, key: Key, stage: &mut Stage) -> Next {
        let is_typing =
            self.is_always_typing || self.filter.as_ref().is_some_and(|filter| !filter.is_empty());
        let chosen = match key {
            Key::Enter => self.listed().get(self.selected).copied(),
            _ if self.filter.is_some() => None,
            _ => self.items.iter().position(|item| item.key == Some(key)),
        };
        if let Some(index) = chosen {
            return (self.items.swap_remove(index).callback)(stage);
        }
        let selected = match (key, &mut self.filter) {
            (Key::Ctrl('C'), _) => return self.interrupt(),
            (Key::Char('q'), _) if !is_typing => return self.interrupt(),
            (Key::Esc | Key::Char('?'), _) if !self.needs_answer => return Next::Stay,
            (Key::Char('/'), _) if !self.needs_answer && !is_typing => {
                return Next::Do(Action::Find);
            }
            (Key::Ctrl('S'), _) if !self.needs_answer => return Next::Do(Action::Save),
            (Key::Backspace, Some(filter)) => filter.pop().map_or(self.selected, |_| 0),
            (Key::Char(letter), Some(filter)) => {
                filter.push(letter);
                0
            }
            (Key::Plain(Down) | Key::Tab | Key::Char('j'), _) => self.selected + 1,
            (Key::Plain(Up) | Key::BackTab | Key::Char('k'), _) => self.selected.saturating_sub(1),
            (Key::Plain(PageDown) | Key::Char(' '), _) => self.selected + Self::PAGE,
            (Key::Plain(PageUp), _) => self.selected.saturating_sub(Self::PAGE),
            (Key::Plain(Home), _) => 0,
            (Key::Plain(End), _) => usize::MAX,
            _ => self.selected,
        };
        self.point_at(selected);
        Next::Ask(self)
    }

    fn draw(&self, surface: &mut Surface) {
        let (theme, screen) = (surface.theme, surface.buffer.area);
        let widest = |part: fn(&Item) -> &String| {
            self.items.iter().map(|item| part(item).width()).max().unwrap_or(0)
        };
        let gap = |width: usize| if width == 0 { 0 } else { width + 2 };
        let keys = gap(widest(|item| &item.key_text));
        let labels = widest(|item| &item.label);
        let details = gap(widest(|item| &item.detail));
        let prose = self.text.width().max(widest(|item| &item.about)).min(Self::PROSE_COLUMNS);
        let wanted = (keys + labels + details).max(prose).max(self.title.width() + 2);
        let width = popup::width(wanted, screen);
        let labels = labels.min(width.saturating_sub(keys + details.min(width / 2)));
        // With a column of details beside it, a label keeps to its row.
        let lines = |item: &Item| match details {
            0 if item.label.width() > labels => wrapped(&item.label, labels),
            _ => vec![item.label.clone()],
        };
        let listed = self.listed();
        let item = |place: usize| &self.items[listed[place]];
        let has_heading = |place: usize| {
            item(place).heading != place.checked_sub(1).map_or("", |it| item(it).heading)
        };
        let height = |place| lines(item(place)).len() + usize::from(has_heading(place));
        let heights: Vec<_> = (0..listed.len()).map(height).collect();

        let mut above = wrapped(&self.text, width);
        above.resize(if self.text.is_empty() { 0 } else { above.len() + 1 }, String::new());
        above.extend(self.filter.as_deref().map(|filter| match filter {
            "" => "Type to search.".to_owned(),
            filter => format!("Search: {filter}"),
        }));
        let about = listed.get(self.selected).map_or("", |&index| &self.items[index].about);
        let abouts = self.items.iter().take(Self::MEASURED_ITEMS).filter(|it| !it.about.is_empty());
        let longest = abouts.map(|item| wrapped(&item.about, width).len()).max();
        let below = longest.map_or(0, |rows| rows + 1).min(Self::ABOUT_ROWS);
        // It keeps its size while a search narrows the list.
        let rows = above.len() + self.items.len().max(heights.iter().sum()) + below;
        let inside = popup::draw(&self.title, (width, rows), self.clear_of, surface);

        // On a small screen, the items come before the prose.
        let spare = usize::from(inside.height).saturating_sub(self.items.len().min(3));
        let below = below.min(spare);
        above.truncate(spare - below);
        let room = usize::from(inside.height) - above.len() - below;
        let shown = self.in_view(&heights, room);
        let mut rows = inside.rows();
        for (line, row) in above.into_iter().zip(&mut rows) {
            let colour = if self.text.is_empty() { theme.dim } else { theme.text };
            surface.line(row, line.fg(colour), None);
        }
        let mut body = Vec::new();
        let rest = width.saturating_sub(keys + labels);
        for place in shown.clone() {
            let (item, is_selected) = (item(place), place == self.selected);
            let style =
                |colour| if is_selected { theme.badge(theme.text) } else { Style::from(colour) };
            if has_heading(place) {
                body.push((vec![item.heading.fg(theme.cyan).bold()], None));
            }
            let mut key = item.key_text.as_str();
            let detail = format!("  {}", item.detail);
            for label in lines(item) {
                let line = vec![
                    padded(std::mem::take(&mut key), keys).fg(theme.amber),
                    Span::styled(padded(&label, labels), style(theme.text)),
                    Span::styled(padded(detail.trim_end(), rest), style(theme.dim)),
                ];
                body.push((line, Some(Action::Pick(place))));
            }
        }
        body.resize(room + 1, (Vec::new(), None));
        body.extend(wrapped(about, width).into_iter().map(|line| (vec![line.fg(theme.dim)], None)));
        for ((line, action), row) in body.into_iter().zip(rows) {
            surface.line(row, line, action);
        }
        if listed.len() > shown.len() && !inside.is_empty() {
            let border = Rect { y: inside.bottom(), height: 1, ..inside }.intersection(screen);
            let count = format!(" ↑↓ {} of {} ", self.selected + 1, listed.len());
            surface.line(border, count.fg(theme.dim), None);
        }
    }
}
