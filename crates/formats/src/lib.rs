//! Levels in and out of files.
//!
//! In: text maps, Moving AI maps and scenarios, Tiled, LDtk, Godot, GameMaker and RPG Maker, one map
//! or a whole game. The kind of a file is told from its content. Out: text maps, JSON, SVG and HTML.
//! Recordings of runs go both ways.
//!
//! ```
//! use bungalow::formats::{self, ReadOptions};
//!
//! let opened = formats::read(b"XXXXX\nXA BX\nXXXXX\n".to_vec(), &ReadOptions::default())?;
//! assert_eq!(opened.notes, ["read `X` as wall (12), space as floor (1), `A` `B` as waypoints"]);
//! assert_eq!(opened.navigator.waypoints().len(), 2);
//! # Ok::<(), formats::ReadError>(())
//! ```

mod board;
mod decode;
mod error;
mod export;
mod files;
mod game;
mod import;
mod limits;
mod options;
mod read;
mod reading;
mod recording;
mod scenario;
mod text;

use error::Result;
pub use error::{Problem, ReadError, WallChoice, WriteError};
pub use export::{Export, Exported, to_json};
pub use files::{Disk, Files};
pub use game::SETTINGS_FILE;
pub use limits::read_bytes;
pub use options::ReadOptions;
pub use read::{Opened, Source, open, parse, read, to_text};
pub use recording::{is_recorded_on, read_recording, recording_to_text};
pub use scenario::{Query, read_scenario};
pub use text::{format_value, parse_value};
