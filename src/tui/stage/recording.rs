//! Writing the run for `--record`, without losing it or any earlier one.

use std::path::Path;

use bungalow::formats::{self, WriteError};
use bungalow::sim::Recording;

use super::{Stage, ticks};
use crate::store::{self, Origin};

impl Stage {
    /// Keeps the run that is about to end, in case nothing is done in the next.
    pub(super) fn remember_run(&mut self) {
        if !self.own_run().inputs.is_empty() {
            self.earlier_run = Some((self.document.origin.clone(), self.own_run().clone()));
        }
    }

    /// The run on the timeline, unless that is the ghost's.
    fn own_run(&self) -> &Recording {
        let ghost = self.past.as_ref().filter(|past| past.is_of_ghost);
        ghost.and_then(|past| past.own_timeline.as_ref()).unwrap_or(&self.timeline).recording()
    }

    #[cfg(test)]
    pub(in crate::tui) fn recording_text(&self) -> Result<String, WriteError> {
        Ok(self.text_of(&self.document.origin, self.own_run())?.0)
    }

    /// The text of a run, for its map as its file now has it, and how many ticks it lasts.
    /// Of a run that is too large for a file, it has the beginning.
    fn text_of(&self, origin: &Origin, run: &Recording) -> Result<(String, u64), WriteError> {
        let document = &self.document;
        let opened =
            document.on_disk.clone().and_then(|it| document.read(it, &document.flags).ok());
        let level = opened.as_ref().map_or(&document.saved, |opened| opened.navigator.level());
        let level = if *origin == document.origin { level } else { &run.level };
        let mut run = run.clone();
        loop {
            match formats::recording_to_text(&run, level) {
                Err(WriteError::LongRecording) => {
                    let half = run.inputs.len() / 2;
                    run.ticks = run.inputs[half].0;
                    run.inputs.truncate(half);
                }
                text => return Ok((text?, run.ticks.min(Recording::MOST_TICKS))),
            }
        }
    }

    /// Writes the last run in which anything was done, and says what came of it.
    pub(in crate::tui) fn record(&self, path: &Path) -> Result<String, String> {
        let (origin, run) = match &self.earlier_run {
            Some((origin, run)) if self.own_run().inputs.is_empty() => (origin, run),
            _ => (&self.document.origin, self.own_run()),
        };
        let name = path.display();
        if run.inputs.is_empty() && path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(format!("Nothing was done in this run, so {name} is left as it was."));
        }
        let (text, length) = self.text_of(origin, run).map_err(|error| error.to_string())?;
        let written = store::write_recording(path, &text).map_err(|error| {
            match store::rescue_recording(&self.document.state_folder, &text) {
                Ok(kept) => format!("{error}. The run is kept in {}", kept.display()),
                Err(other) => format!("{error}. Nor can it be kept in the state folder: {other}"),
            }
        })?;
        let length = match ticks::long(length) {
            part if length < run.ticks => format!("the first {part}"),
            whole => whole,
        };
        let done = format!("Recorded {length} of {origin} in {name}.");
        Ok(written.remark().into_iter().fold(done, |done, remark| format!("{done} {remark}")))
    }
}
