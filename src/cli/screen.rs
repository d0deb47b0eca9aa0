//! Opens the screen, where there is a terminal for it.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::output::{Answer, Failure};
use crate::store::Origin;
use crate::tui;

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct Look {
    /// Draw with ASCII characters only
    #[arg(long, help_heading = "The screen")]
    ascii: bool,
    /// Use colours for a light background [default: by the variable COLORFGBG]
    #[arg(long, help_heading = "The screen")]
    light: bool,
}

impl From<Look> for tui::Look {
    fn from(look: Look) -> Self {
        Self::of_environment(look.ascii, look.light)
    }
}

/// Runs the screen. Without a terminal it fails, with the map's own error if it has one, and
/// otherwise with a list of commands to use instead.
pub(super) fn watch(launch: tui::Launch) -> Result<Answer, Failure> {
    let place = |path: &Option<PathBuf>| path.as_ref()?.canonicalize().ok();
    if place(&launch.play).is_some_and(|played| Some(played) == place(&launch.record)) {
        return Err(Failure::new("--record would replace the file of --play; give another name"));
    }
    let has_terminal =
        io::stdout().is_terminal() && (io::stdin().is_terminal() || launch.origin == Origin::Stdin);
    if !has_terminal || std::env::var("TERM").is_ok_and(|term| term == "dumb") {
        launch.origin.open(&launch.flags.options())?;
        return Err(Failure::new(
            "the screen needs a terminal. Without one, use these commands:\n  \
             bungalow show MAP\n  bungalow route MAP FROM TO\n  bungalow table MAP\n  bungalow sim MAP --ticks N\n\
             `bungalow --help` has the rest.",
        ));
    }
    tui::run(launch).map(|()| Answer::Yes).map_err(|error| Failure::Bad(error.to_string()))
}
