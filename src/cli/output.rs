//! How a command ends, and what all commands print with.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

use bungalow::analysis::PlaytestError;
use bungalow::formats::{ReadError, WriteError};
use bungalow::level::{LevelError, printable};
use bungalow::navigator::{PlaceError, TooMany};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::store::OpenError;

/// A column is padded to at most this width, so that one long entry does not widen every row.
const MAX_COLUMN_WIDTH: usize = 60;

pub(super) type Output = BufWriter<Stdout>;

/// What a command found out. The variants give the exit statuses 0, 1 and 3, in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Yes,
    No,
    /// The command searched as far as it may, and could not tell.
    Unknown,
}

impl From<Option<bool>> for Answer {
    fn from(is_yes: Option<bool>) -> Self {
        is_yes.map_or(Self::Unknown, Self::from)
    }
}

impl From<bool> for Answer {
    fn from(is_yes: bool) -> Self {
        if is_yes { Self::Yes } else { Self::No }
    }
}

#[derive(Debug)]
pub(super) enum Failure {
    /// Standard output was closed, as by `| head`. The program exits quietly with status 0.
    PipeClosed,
    /// Exit status 2, with this whole message.
    Bad(String),
}

impl Failure {
    pub(super) fn new(message: impl Display) -> Self {
        let lines: Vec<_> = message.to_string().lines().map(printable).collect();
        Self::Bad(format!("error: {}", lines.join("\n")))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::PipeClosed
        } else {
            Self::new(format!("can't write the output: {error}"))
        }
    }
}

macro_rules! failures {
    ($($error:ty),* => $make:expr) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                $make(error.to_string())
            }
        }
    )*};
}
failures!(PlaceError, PlaytestError, TooMany, WriteError, LevelError => Self::new);
failures!(OpenError, ReadError => Self::Bad);

/// Prints a line on standard error, and ignores a failure to do so.
pub(super) fn tell(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

pub(super) fn note(line: &str) {
    tell(format_args!("note: {}", printable(line)));
}

/// Prints each line on standard error as a note about `file`.
pub(super) fn notes_on(file: &impl Display, lines: impl IntoIterator<Item: Display>) {
    lines.into_iter().for_each(|line| tell(format_args!("note: {file}: {line}")));
}

pub(super) fn json(out: &mut Output, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// A number for people, to three decimals at most.
pub(super) fn short(number: f64) -> String {
    format!("{number:.3}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Prints rows in aligned columns. It measures display width, so wide characters line up too.
pub(super) fn columns<const N: usize>(
    out: &mut Output,
    indent: &str,
    rows: impl IntoIterator<Item = [String; N]>,
) -> io::Result<()> {
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|text| printable(&text))).collect();
    // The last column may be long, and needs no padding.
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..N - 1).map(|column| widest(column).min(MAX_COLUMN_WIDTH)).collect();
    for row in &rows {
        let padded = row.iter().zip(&widths).flat_map(|(text, width)| {
            [text.clone(), " ".repeat(width.saturating_sub(text.width()) + 2)]
        });
        writeln!(out, "{indent}{}", (padded.collect::<String>() + &row[N - 1]).trim_end())?;
    }
    Ok(())
}
