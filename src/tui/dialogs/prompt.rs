//! A dialog in which the user types one line of text.

use crossterm::event::KeyCode::{End, Home, Left, Right};
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Widget};
use tui_input::{Input, InputRequest};

use super::popup;
use crate::tui::action::Action;
use crate::tui::input::Key;
use crate::tui::paint::{Surface, wrapped};
use crate::tui::stage::Stage;
use crate::tui::view::{Callback, Dialog, Next};

const COLUMNS: usize = 52;
/// The most characters that are taken from one paste: as many as the longest path has.
const MAX_PASTED_CHARS: usize = 4096;

/// Acts on an answer, or says what is wrong with it.
type Accept = Box<dyn Fn(&str, &mut Stage) -> Result<Next, String>>;

pub(crate) struct Prompt {
    title: String,
    help: String,
    input: Input,
    /// Whether the text is still the suggested one, which typing replaces.
    is_suggested: bool,
    /// Why the last answer was refused. It is shown in place of the help.
    objection: Option<String>,
    accept: Accept,
    on_leaving: Option<Callback>,
}

impl From<Prompt> for Next {
    fn from(prompt: Prompt) -> Self {
        Self::Ask(Box::new(prompt))
    }
}

impl Prompt {
    pub(crate) fn new(
        title: impl Into<String>,
        suggestion: impl Into<String>,
        accept: impl Fn(&str, &mut Stage) -> Result<Next, String> + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            help: String::new(),
            input: Input::new(suggestion.into()),
            is_suggested: true,
            objection: None,
            accept: Box::new(accept),
            on_leaving: None,
        }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// Sets what happens if the prompt is closed with `Esc`.
    pub(crate) fn or_else(self, callback: impl FnOnce(&mut Stage) -> Next + 'static) -> Self {
        Self { on_leaving: Some(Box::new(callback)), ..self }
    }

    fn handle(&mut self, request: InputRequest) {
        if std::mem::take(&mut self.is_suggested)
            && matches!(request, InputRequest::InsertChar(_) | InputRequest::DeleteNextChar)
        {
            self.input.reset();
        }
        self.input.handle(request);
    }
}

impl Dialog for Prompt {
    #[cfg(test)]
    fn title(&self) -> &str {
        &self.title
    }

    fn key(mut self: Box<Self>, key: Key, stage: &mut Stage) -> Next {
        let request = match key {
            Key::Enter => {
                let answer = (self.accept)(self.input.value().trim(), stage);
                return answer.unwrap_or_else(|objection| {
                    Self { objection: Some(objection), ..*self }.into()
                });
            }
            Key::Esc => return self.on_leaving.map_or(Next::Stay, |callback| callback(stage)),
            Key::Ctrl('C') => return Next::Do(Action::Quit),
            Key::Char(letter) => InputRequest::InsertChar(letter),
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete => InputRequest::DeleteNextChar,
            Key::Ctrl('W') => InputRequest::DeletePrevWord,
            Key::Ctrl('U') => InputRequest::DeleteLine,
            Key::Plain(Left) => InputRequest::GoToPrevChar,
            Key::Plain(Right) => InputRequest::GoToNextChar,
            Key::Plain(Home) | Key::Ctrl('A') => InputRequest::GoToStart,
            Key::Plain(End) | Key::Ctrl('E') => InputRequest::GoToEnd,
            _ => return Next::Ask(self),
        };
        self.handle(request);
        Next::Ask(self)
    }

    /// Lines are joined by spaces, so that a line's end can't answer the question.
    fn paste(&mut self, text: &str) {
        let lines: Vec<_> = text.split(['\r', '\n', '\t']).filter(|it| !it.is_empty()).collect();
        let line = lines.join(" ").replace(char::is_control, "");
        if line.chars().count() > MAX_PASTED_CHARS {
            self.objection = Some("Not pasted: the text is too long.".to_owned());
        } else {
            line.chars().for_each(|letter| self.handle(InputRequest::InsertChar(letter)));
        }
    }

    fn draw(&self, surface: &mut Surface) {
        let (width, theme) = (popup::width(COLUMNS, surface.buffer.area), surface.theme);
        let colour = if self.objection.is_some() { theme.red } else { theme.dim };
        let note = wrapped(self.objection.as_ref().unwrap_or(&self.help), width);
        let inside = popup::draw(&self.title, (width, note.len() + 3), None, surface);
        let mut rows = inside.rows();
        let buffer = &mut surface.buffer;
        if let Some(row) = rows.next() {
            buffer.set_style(row, Style::new().bg(theme.background));
            let skipped = self.input.visual_scroll(width.saturating_sub(1));
            let style = if self.is_suggested { theme.badge(theme.dim) } else { Style::new() };
            let text = Paragraph::new(Span::styled(self.input.value(), style));
            text.scroll((0, skipped as u16)).render(row, buffer);
            let caret = row.columns().nth(self.input.visual_cursor().saturating_sub(skipped));
            buffer.set_style(caret.unwrap_or_default(), theme.badge(theme.amber));
        }
        for (line, row) in note.into_iter().zip(&mut rows) {
            surface.line(row, line.fg(colour), None);
        }
        if let Some(row) = rows.next_back() {
            let rest =
                surface.line(row, vec!["Enter".fg(theme.amber), " OK   ".into()], Action::Confirm);
            surface.line(rest, vec!["Esc".fg(theme.amber), " cancel".into()], Action::Back);
        }
    }
}
