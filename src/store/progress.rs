//! The bar that shows how far the reading of a game's maps has got.

use std::time::Duration;

use bungalow::formats::ReadOptions;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// The progress bar appears only once reading has taken this long.
const PROGRESS_DELAY: Duration = Duration::from_millis(200);

/// A bar on standard error, if that is a terminal. Dropping it clears it.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn shown() -> Self {
        let style = ProgressStyle::with_template("Reading maps {wide_bar} {pos}/{len}");
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr());
        Self(bar.with_style(style.expect("the template is sound")))
    }

    /// A bar that is never drawn, for when the screen has the terminal.
    pub(crate) fn hidden() -> Self {
        Self(ProgressBar::hidden())
    }

    /// Adds a progress callback to `options` that moves this bar.
    pub(crate) fn following(&self, options: ReadOptions) -> ReadOptions {
        let bar = self.0.clone();
        options.progress(move |done, count| {
            if count > 1 && bar.elapsed() > PROGRESS_DELAY {
                bar.set_length(count as u64);
                bar.set_position(done as u64);
            }
        })
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
