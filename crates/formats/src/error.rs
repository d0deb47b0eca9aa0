//! Errors that show their place in a file.

use std::fmt::{self, Write};
use std::io;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level as Severity, Origin, Renderer, Snippet};
use bungalow_core::grid::{Cell, Kind, Size, SizeError};
use bungalow_core::level::{Fault, LevelError, counted, listing, printable, quoted};
use bungalow_core::navigator::TooMany;
use unicode_width::UnicodeWidthChar;

/// The result of a reading step, which fails with one [`Problem`].
pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

/// One thing wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    message: String,
    help: String,
    unknown: Option<Box<Unknown>>,
    wall_choices: Vec<WallChoice>,
    excerpt: Option<Box<Excerpt>>,
}

/// A name in the file that could mark the walls, offered when the reader can't decide. Several may
/// be chosen together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WallChoice {
    pub(super) name: String,
    pub(super) is_likely: bool,
    pub(super) size: Size,
    pub(super) is_blocked: Vec<bool>,
}

impl WallChoice {
    /// The name to give [`ReadOptions::walls`](super::ReadOptions::walls). It is as the file has
    /// it, and may not be printable.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the name suggests walls or blocking.
    pub const fn is_likely(&self) -> bool {
        self.is_likely
    }

    /// The size of the level's grid.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The cells that this choice blocks, in reading order. There are none if it makes only thin
    /// walls.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().zip(&self.is_blocked).filter_map(|(cell, is)| is.then_some(cell))
    }

    /// How many cells this choice blocks.
    pub fn count(&self) -> usize {
        self.cells().count()
    }
}

/// A glyph, or a matrix's cell, that has no meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Unknown {
    cell: String,
    count: usize,
    guess: Kind,
    /// The `--legend` flag that gives the cell the guessed meaning, quoted for a shell.
    flag: String,
}

/// The byte range of `part` within `text`. `part` must be a slice of `text`.
pub(super) fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// Where a problem is: its line and column from 1, the text shown round it, and the bytes of that
/// text to underline.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    line: usize,
    column: usize,
    text: String,
    marked: Range<usize>,
}

impl Problem {
    /// How many characters of a long line are shown on either side of the problem.
    const CONTEXT: usize = 48;
    const MAX_MESSAGE: usize = 400;
    /// The most unknown glyphs or matrix cells that one error reports.
    pub(super) const MAX_UNKNOWN: usize = 200;

    #[cold]
    pub(super) fn new(message: impl AsRef<str>, help: impl AsRef<str>) -> Self {
        let message = message.as_ref().chars().take(Self::MAX_MESSAGE).collect::<String>();
        Self {
            message: printable(&message),
            help: printable(help.as_ref()),
            unknown: None,
            wall_choices: Vec::new(),
            excerpt: None,
        }
    }

    /// The problem of a cell that has no meaning, with a fix that is ready to paste. `guess` is the
    /// cell's likeliest kind, and `advice` starts the help with any other remedy.
    pub(super) fn unknown_cell(
        cell: &str,
        count: usize,
        guess: Kind,
        message: &str,
        advice: &str,
    ) -> Self {
        let glyph = cell.parse::<char>().ok();
        let is_invisible =
            |glyph: &char| glyph.width().is_none_or(|width| width == 0) || printable(cell) != cell;
        let code = glyph.filter(is_invisible).map(u32::from);
        let word = code.map_or_else(|| printable(cell), |code| format!("\\u{code:04X}"));
        let flag = format!("--legend {}", shell_quoted(&format!("{word}={guess}")));
        let mut help = format!(
            "{advice}pass {flag}, or another of floor, wall, door, window, furniture and void"
        );
        if glyph.is_some() {
            let key = match code {
                Some(code) => format!("\\U{code:08X}"),
                None => cell.replace('\\', "\\\\").replace('"', "\\\""),
            };
            write!(help, "; or add `\"{key}\" = \"{guess}\"` under [legend]").ok();
        }
        let unknown = Unknown { cell: cell.to_owned(), count, guess, flag };
        Self { unknown: Some(Box::new(unknown)), ..Self::new(message, help) }
    }

    /// The problem of not knowing what marks the walls, with a `--walls` flag to paste for each
    /// choice.
    pub(super) fn unknown_walls(message: &str, wall_choices: Vec<WallChoice>) -> Self {
        const LISTED: usize = 12;
        let mut help = match wall_choices.len() {
            0 => "draw them on a layer named Collision, or pass --walls none if there are none",
            _ => "pass one or more of these:",
        }
        .to_owned();
        for choice in wall_choices.iter().take(LISTED) {
            let name: String = printable(&choice.name).chars().take(Self::CONTEXT * 2).collect();
            let cells = match choice.count() {
                0 => "thin walls".to_owned(),
                count => counted(count, "cell"),
            };
            write!(help, "\n--walls {:<24} ({cells})", shell_quoted(&name)).ok();
        }
        if wall_choices.len() > LISTED {
            let others = listing(wall_choices[LISTED..].iter().map(WallChoice::name));
            write!(help, "\nor with one of: {}", printable(&others)).ok();
        }
        Self { help, wall_choices, ..Self::new(message, "") }
    }

    /// Points the problem at these bytes of a text.
    pub(super) fn at(self, text: &str, span: impl Into<Option<Range<usize>>>) -> Self {
        let Some(span) = span.into() else { return self };
        let (before, after) = text.split_at(text.floor_char_boundary(span.start));
        let left = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
        let right = &after[..after.find(['\n', '\r']).unwrap_or(after.len())];
        let (line, column) = (before.matches('\n').count() + 1, left.chars().count() + 1);

        let left = match left.char_indices().rev().nth(Self::CONTEXT) {
            Some((start, _)) => format!("…{}", &left[start..]),
            None => left.to_owned(),
        };
        let shown = right.char_indices().nth(Self::CONTEXT).map_or(right.len(), |(end, _)| end);
        let (inside, beyond) =
            right[..shown].split_at(right.floor_char_boundary(span.len()).min(shown));
        let [left, inside, beyond] =
            [&left, inside, beyond].map(|part| printable(&part.replace('\t', " ")));
        let text = format!("{left}{inside}{beyond}{}", if shown < right.len() { "…" } else { "" });
        let marked = left.len()..left.len() + inside.len();
        Self { excerpt: Some(Box::new(Excerpt { line, column, text, marked })), ..self }
    }

    /// Turns a problem in `file` into one of the file that refers to it. The name and line move
    /// into the message, since the excerpt is not from the file being reported.
    pub(super) fn in_file(self, file: &str) -> Self {
        let line = self.position().map(|(line, _)| format!(", line {line}")).unwrap_or_default();
        let message = format!("in {}{line}: {}", printable(file), self.message);
        Self { message, excerpt: None, ..self }
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The line and the column, each from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.excerpt.as_ref().map(|excerpt| (excerpt.line, excerpt.column))
    }

    /// If the problem is a glyph or a matrix's cell that has no meaning: its text, and its
    /// likeliest kind. Pass them to [`ReadOptions::legend`](super::ReadOptions::legend) to accept
    /// the guess.
    pub fn legend_guess(&self) -> Option<(&str, Kind)> {
        self.unknown.as_ref().map(|unknown| (unknown.cell.as_str(), unknown.guess))
    }

    /// If the problem is that the walls are not known: each name that could mark them, the
    /// likeliest first. It is empty for any other problem.
    pub fn wall_choices(&self) -> &[WallChoice] {
        &self.wall_choices
    }

    /// Merges problems about unknown glyphs into one, which points at the first of them.
    fn together(problems: &[&Self]) -> Option<Self> {
        const NAMED: usize = 12;
        let [first, _, ..] = problems else { return problems.first().copied().cloned() };
        let unknown = || problems.iter().filter_map(|problem| problem.unknown.as_deref());
        let names = unknown().take(NAMED).map(|it| format!("{} ({})", quoted(&it.cell), it.count));
        let more = if problems.len() > NAMED { " and more" } else { "" };
        let count = problems.len();
        let names = names.collect::<Vec<_>>().join(", ");
        let flags = unknown().map(|unknown| unknown.flag.as_str()).collect::<Vec<_>>().join(" ");
        Some(Self {
            message: format!("{count} glyphs need a meaning: {names}{more}"),
            help: format!(
                "say which is floor, wall, door, window, furniture or void, under [legend] or with:\n{flags}"
            ),
            ..Self::clone(first)
        })
    }
}

/// Quotes a word if a shell would otherwise change it.
fn shell_quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "-_=.".contains(c));
    if is_plain && !word.starts_with('=') {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// What a reader has found wrong: at least one thing.
pub(super) struct Problems(pub(super) Vec<Problem>);

impl<P: Into<Problem>> From<P> for Problems {
    fn from(problem: P) -> Self {
        Self(vec![problem.into()])
    }
}

/// Saving reads back the old text and the new one. A problem in either means that the level can't
/// be saved faithfully.
impl From<Problems> for WriteError {
    fn from(_: Problems) -> Self {
        Self::RoundTripFailed
    }
}

impl From<SizeError> for Problem {
    fn from(error: SizeError) -> Self {
        Self::new(error.to_string(), "split the level")
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::new(error.to_string(), "")
    }
}

impl From<&Fault> for Problem {
    fn from(fault: &Fault) -> Self {
        Self::new(&fault.message, &fault.help)
    }
}

/// A file could not be read. It prints each problem with its line, as a compiler does. Glyphs that
/// have no meaning are reported together, as one problem.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    file: String,
    problems: Vec<Problem>,
}

impl ReadError {
    pub(super) fn new(file: &str, Problems(problems): Problems) -> Self {
        let (mut problems, others): (Vec<_>, Vec<_>) =
            problems.into_iter().partition(|problem| problem.unknown.is_some());
        problems.extend(others.into_iter().take(LevelError::MAX_FAULTS));
        problems.sort_by_key(Problem::position);
        Self { file: printable(file), problems }
    }

    /// What is wrong: at least one thing, in the order of the file.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unknown, others): (Vec<_>, Vec<_>) =
            self.problems.iter().partition(|problem| problem.unknown.is_some());
        let together = Problem::together(&unknown);
        for (index, problem) in together.iter().chain(others).enumerate() {
            let title = Severity::ERROR.primary_title(&problem.message);
            let origin = Origin::path(&self.file);
            let mut group = match &problem.excerpt {
                Some(excerpt) => Group::with_title(title)
                    .element(origin.line(excerpt.line).char_column(excerpt.column))
                    .element(
                        Snippet::source(&excerpt.text)
                            .line_start(excerpt.line)
                            .annotation(AnnotationKind::Primary.span(excerpt.marked.clone())),
                    ),
                None => Group::with_title(title).element(origin),
            };
            if !problem.help.is_empty() {
                group = group.element(Severity::HELP.message(&problem.help));
            }
            // The excerpt may be cut, so the line and column are given as a separate origin. The
            // renderer then puts an empty `:::` heading over the snippet, which is removed here.
            let report = Renderer::plain().render(&[group]);
            let lines: Vec<_> = report.lines().filter(|line| line.trim() != ":::").collect();
            write!(f, "{}{}", if index > 0 { "\n\n" } else { "" }, lines.join("\n"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for ReadError {
    /// Prints the whole report, since that is what `main` and `unwrap` show.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

/// A level could not be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The file is of a form that is only read, such as a matrix or an import.
    #[error("{0} can't be written back as it was; save under a new name")]
    ReadOnly(&'static str),
    /// The text would not read back as the same level.
    #[error("the text would not read back as the same level; save under a new name")]
    RoundTripFailed,
    /// A recording would be past the limits of what can be read.
    #[error("the recording is over 64 MiB, or has too many edits of a large level")]
    LongRecording,
    /// A graph of maps was asked for, and the level is not a game's.
    #[error("only a game's maps can be drawn as a graph; open its folder")]
    NoMaps,
    /// With this cell size, positions would not be numbers.
    #[error("the cell size is too large, or is not a number")]
    CellSize,
    /// The run for a page could not be started.
    #[error(transparent)]
    Level(#[from] LevelError),
    /// There is too much to list.
    #[error(transparent)]
    TooMany(#[from] TooMany),
}
