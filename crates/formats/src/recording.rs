//! A recording's file: JSON lines, a header and then one command or edit to a line.
//!
//! The last line is an empty edit, so that a file that is cut at a line's end can be told from a
//! whole one. Release 0.2 takes that for an edit that does nothing, and would refuse a new field.
//! Every later release has to read what this writes.

use std::hash::Hasher;

use bungalow_core::grid::Cell;
use bungalow_core::level::{Edit, Legend, Level, quoted};
use bungalow_core::sim::{Command, Input, Recording};
use fnv::FnvHasher;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::board::BoardRules;
use super::decode::Decoded;
use super::error::span_of;
use super::import::json;
use super::limits::MAX_BYTES;
use super::read::text_map;
use super::reading::GameBase;
use super::text::{Overlay, is_overlay};
use super::{Problem, ReadError, WriteError, to_text};

const FORMAT: &str = "bungalow-recording";
const VERSION: u32 = 1;
const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// The most cells in all the maps that one recording embeds. A short text can stand for a huge
/// level.
const MAX_CELLS: usize = 64 << 20;

const HEADER: &str = "a recording is made by `bungalow MAP --record FILE`, and begins with \
    {\"format\":\"bungalow-recording\",\"version\":1,\"seed\":0,\"level\":\"HASH\"}";
const LINE: &str = "mend or delete the line, which should be like \
    {\"tick\":0,\"command\":{\"step\":{\"agent\":0,\"dx\":1,\"dy\":0}}}";

/// The fields that the header has in every version, which are checked before the rest is parsed.
#[derive(Deserialize)]
#[serde(expecting = "a recording's header")]
struct Label {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    format: String,
    version: u32,
    release: Option<String>,
    seed: u64,
    /// A hash of the level that the recording is to be played on.
    level: String,
    #[serde(default)]
    ticks: u64,
    /// The level that the run starts on, if it differs from the hashed one.
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a tick with a command or an edit")]
struct Line {
    tick: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<Command>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edit: Option<WrittenEdit>,
}

/// An edit as the file stores it. Settings are stored as a map's text, so that they need no second
/// format.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an edit")]
struct WrittenEdit {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lock: Vec<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unlock: Vec<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    paint: Vec<(Cell, char)>,
    /// A map's text, whose settings replace the level's. Its drawing and legend are ignored.
    #[serde(skip_serializing_if = "Option::is_none")]
    settings: Option<String>,
    /// A map's text, which replaces the whole level.
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<String>,
}

/// FNV-1a of the level's own text, in which the author's comments and spacing play no part.
fn hash(level: &Level) -> Result<String, WriteError> {
    let mut hasher = FnvHasher::default();
    if level.whole_game().is_some() {
        // A game may be too large to write as a map file, so its JSON is hashed.
        hasher.write(json_line(&level.detached().into_parts()).as_bytes());
    } else {
        hasher.write(to_text(level)?.as_bytes());
    }
    Ok(format!("{:016x}", hasher.finish()))
}

/// The text of a recording's file, to be played on `level`. If the run started on a different
/// level, as it does after edits that were not saved, the file embeds that level. Only the first
/// [24 hours](Recording::MAX_TICKS) are written.
///
/// # Errors
/// If a level in it can't be written as text, or the file would be too large to read.
pub fn recording_to_text(recording: &Recording, level: &Level) -> Result<String, WriteError> {
    let mut now = recording.level.clone();
    let base = GameBase::recovered_from(level);
    // Levels that are equal may still differ in their glyphs and in the order of their agents.
    let is_same = now.plan() == level.plan() && now.settings() == level.settings();
    let mut cells = if is_same { 0 } else { now.size().area() };
    let header = Header {
        format: FORMAT.to_owned(),
        version: VERSION,
        release: Some(RELEASE.to_owned()),
        seed: recording.seed,
        level: hash(level)?,
        ticks: recording.ticks.min(Recording::MAX_TICKS),
        map: (!is_same).then(|| map_text(&now, base.as_ref())).transpose()?,
    };
    let mut text = json_line(&header);
    let end =
        json_line(&Line { tick: header.ticks, command: None, edit: Some(WrittenEdit::default()) });
    for (tick, input) in recording.inputs.iter().take_while(|input| input.0 <= header.ticks) {
        let (command, edit) = match input {
            Input::Command(command) => (Some(command.clone()), None),
            Input::Edit(edit) if now.apply(Edit::clone(edit)).is_ok() => {
                cells += if edit.is_local() { 0 } else { now.size().area() };
                let written = WrittenEdit::of(edit, &now, base.as_ref())?;
                if written.is_end() {
                    continue;
                }
                (None, Some(written))
            }
            Input::Edit(_) => continue,
        };
        text += &json_line(&Line { tick: *tick, command, edit });
        if text.len() + end.len() > MAX_BYTES || cells > MAX_CELLS {
            return Err(WriteError::LongRecording);
        }
    }
    Ok(text + &end)
}

/// The text that embeds a level in a recording. If the level differs from `base` only by settings,
/// the text is a settings file, since a map file can't hold all of a game. Otherwise it is a map
/// file, without the portals that come from the game's warps.
fn map_text(level: &Level, base: Option<&GameBase>) -> Result<String, WriteError> {
    let as_settings = |base| {
        Overlay::read("[source]\n").ok()?.with_level(base, BoardRules::default(), level).ok()
    };
    if let Some(text) = base.and_then(as_settings) {
        return Ok(text);
    }
    let Some(game) = level.game() else { return to_text(level) };
    let (plan, mut settings) = level.detached().into_parts();
    settings.portals.drain(..game.portal_count().min(settings.portals.len()));
    to_text(&Level::new(plan, settings)?)
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text") + "\n"
}

impl Header {
    /// Whether the release that wrote this header also writes an end line, as all from 0.3 on do.
    fn promises_end(&self) -> bool {
        let numbers = self.release.iter().flat_map(|release| release.split('.'));
        numbers.map_while(|number| number.parse::<u32>().ok()).ge([0, 3])
    }
}

impl WrittenEdit {
    /// Whether this is the empty edit that marks the end of the file.
    fn is_end(&self) -> bool {
        *self == Self::default()
    }

    fn of(edit: &Edit, after: &Level, base: Option<&GameBase>) -> Result<Self, WriteError> {
        if edit.plan.is_some() {
            return Ok(Self { map: Some(map_text(after, base)?), ..Self::default() });
        }
        let doors = |locks| edit.locks.iter().filter(|it| it.1 == locks).map(|it| it.0).collect();
        Ok(Self {
            lock: doors(true),
            unlock: doors(false),
            paint: edit.cells.clone(),
            settings: edit.settings.as_ref().map(|_| map_text(after, base)).transpose()?,
            map: None,
        })
    }
}

/// Reads a recording, to be played on `level`. `file` is its name in errors. Also returns notes for
/// the user if it was made on another level or by another release.
///
/// # Errors
/// With the line that is damaged and the cause; or if it is over 64 MiB or 24 hours.
pub fn read_recording(
    bytes: &[u8],
    file: &str,
    level: &Level,
) -> Result<(Recording, Vec<String>), ReadError> {
    let fail = |problem: Problem| ReadError::new(file, problem.into());
    if bytes.len() > MAX_BYTES {
        return Err(fail(Problem::new("the file is larger than the limit of 64 MiB", "")));
    }
    let decoded =
        Decoded::new(bytes).map_err(|_| fail(Problem::new("this is not a text file", HEADER)))?;
    Reader { text: decoded.body(), level, legend: Legend::default(), cells: 0 }.read().map_err(fail)
}

/// Whether the hash in a recording's header is that of `level`.
pub fn is_recorded_on(bytes: &[u8], level: &Level) -> bool {
    let header = |text: &str| serde_json::Deserializer::from_str(text).into_iter::<Header>().next();
    let header = Decoded::new(bytes).ok().and_then(|decoded| header(decoded.body())?.ok());
    header.is_some_and(|header| hash(level).is_ok_and(|hash| hash == header.level))
}

struct Reader<'a> {
    text: &'a str,
    /// The level that the recording is to be played on.
    level: &'a Level,
    /// The level's legend after the edits read so far.
    legend: Legend,
    /// The total cells of the embedded maps read so far.
    cells: usize,
}

impl Reader<'_> {
    fn read(mut self) -> Result<(Recording, Vec<String>), Problem> {
        let level = self.level;
        let mut lines = self.text.split(['\n', '\r']).map(str::trim).filter(|it| !it.is_empty());
        let first = lines.next().ok_or_else(|| Problem::new("the recording is empty", HEADER))?;
        let header = self.header(first)?;
        let start = header.map.as_ref().map(|map| self.map(first, map)).transpose()?;
        let mut recording = Recording::new(start.unwrap_or_else(|| level.clone()), header.seed);
        self.legend.clone_from(&recording.level.settings().legend);
        let (mut last, mut has_end) = (first, false);
        for line in lines {
            last = line;
            let Line { tick, command, edit } = self.json(line, LINE)?;
            self.check_length(line, tick)?;
            if tick < recording.ticks {
                let message = format!("tick {tick} comes after tick {}", recording.ticks);
                return Err(self.problem(line, &message, "put the lines in the order of time"));
            }
            let input = match (command, edit) {
                (Some(command), None) => Input::Command(command),
                (None, Some(edit)) if edit.is_end() => {
                    has_end = true;
                    continue;
                }
                (None, Some(edit)) => Input::Edit(Box::new(self.edit(line, edit)?)),
                _ => {
                    return Err(self.problem(line, "a line has one `command` or one `edit`", LINE));
                }
            };
            recording.inputs.push((tick, input));
            recording.ticks = tick;
        }
        if header.promises_end() && !has_end {
            let help = format!(
                "get the whole file; or to play what is left, add the line {{\"tick\":{},\"edit\":{{}}}}",
                recording.ticks
            );
            return Err(self.problem(last, "the recording is cut short after this line", &help));
        }
        recording.ticks = recording.ticks.max(header.ticks);
        Ok((recording, notes(&header, level)))
    }

    fn header(&self, line: &str) -> Result<Header, Problem> {
        let Label { format, version } = self.json(line, HEADER)?;
        if format != FORMAT {
            let message = format!("the format is {}, and not `{FORMAT}`", quoted(&format));
            return Err(self.problem(line, &message, HEADER));
        }
        if version != VERSION {
            let message = format!("this release can't read version {version} of recordings");
            return Err(self.problem(line, &message, "play it with the release that made it"));
        }
        let header: Header = self.json(line, HEADER)?;
        self.check_length(line, header.ticks).map(|()| header)
    }

    fn check_length(&self, line: &str, tick: u64) -> Result<(), Problem> {
        if tick > Recording::MAX_TICKS {
            let message = format!("tick {tick} is past the limit of {}", Recording::MAX_TICKS);
            return Err(self.problem(line, &message, "a recording lasts 24 hours at most"));
        }
        Ok(())
    }

    fn edit(&mut self, line: &str, written: WrittenEdit) -> Result<Edit, Problem> {
        let WrittenEdit { lock, unlock, paint, settings, map } = written;
        let has_locks = !lock.is_empty() || !unlock.is_empty();
        let mut edit = Edit::default();
        match (map, settings) {
            (Some(map), None) if !has_locks && paint.is_empty() => {
                let level = self.map(line, &map)?;
                self.legend.clone_from(&level.settings().legend);
                return Ok(Edit::replace(level));
            }
            (None, Some(map)) if !has_locks => {
                let (_, mut settings) = self.map(line, &map)?.into_parts();
                settings.legend.clone_from(&self.legend);
                edit.settings = Some(Box::new(settings));
            }
            (None, None) => {
                let locks = lock.into_iter().map(|door| (door, true));
                edit.locks = locks.chain(unlock.into_iter().map(|door| (door, false))).collect();
            }
            _ => {
                let message = "`map` goes with nothing else, and `settings` only with `paint`";
                return Err(self.problem(line, message, "make two edits of it"));
            }
        }
        edit.cells = paint;
        Ok(edit)
    }

    /// Reads a level that is embedded in `line`, as [`map_text`] wrote it.
    fn map(&mut self, line: &str, text: &str) -> Result<Level, Problem> {
        let base = is_overlay(text).then(|| GameBase::recovered_from(self.level)).flatten();
        let over = |base| Overlay::read(text)?.level(base, BoardRules::default());
        let level = base.as_ref().map_or_else(|| text_map(text), over).map_err(|problems| {
            let cause = problems.0.first().map_or("", Problem::message);
            self.problem(line, &format!("the map in this line is damaged: {cause}"), "")
        })?;
        self.cells += level.size().area();
        if self.cells > MAX_CELLS {
            let message = format!("the recording's maps have over {MAX_CELLS} cells in all");
            return Err(self.problem(line, &message, ""));
        }
        match self.level.game().filter(|_| base.is_none()) {
            Some(game) if level.size() == self.level.size() => {
                let (plan, settings) = level.into_parts();
                Level::of_game(plan, settings, game.clone())
                    .map_err(|error| self.problem(line, &error.to_string(), ""))
            }
            Some(game) if game.has_several_maps() => {
                let message = "the game's maps have changed their sizes since this was recorded";
                Err(self.problem(line, message, "record the run again"))
            }
            _ => Ok(level),
        }
    }

    fn json<T: DeserializeOwned>(&self, line: &str, help: &str) -> Result<T, Problem> {
        serde_json::from_str(line).map_err(|error| {
            let cause = json::cause(&error);
            let message = match error.classify() {
                serde_json::error::Category::Eof => "the line is cut short".to_owned(),
                serde_json::error::Category::Syntax => format!("this is not JSON: {cause}"),
                _ => cause,
            };
            let at = span_of(self.text, line).start + error.column().saturating_sub(1);
            Problem::new(message, help).at(self.text, at..at + 1)
        })
    }

    fn problem(&self, line: &str, message: &str, help: &str) -> Problem {
        Problem::new(message, help).at(self.text, span_of(self.text, line))
    }
}

fn notes(header: &Header, level: &Level) -> Vec<String> {
    let release = header.release.as_deref().filter(|&release| release != RELEASE).map(|release| {
        format!("it was recorded by release {}, so the run may differ", quoted(release))
    });
    let level = (hash(level).ok().as_ref() != Some(&header.level)).then_some(match header.map {
        Some(_) => "it was recorded on another level, which it holds, so the run may differ",
        None => "it was recorded on another level, so the run may differ",
    });
    release.into_iter().chain(level.map(str::to_owned)).collect()
}
