//! A use of every public item, field, variant and trait implementation. It only has to compile.

#![allow(unused, clippy::all, clippy::pedantic, reason = "these are declarations, never called")]

use std::collections::BTreeSet;
use std::convert::identity;
use std::error::Error;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::{fmt, io, ops};

use bungalow::*;
use serde::Serialize;

#[path = "analysis.rs"]
mod of_analysis;
#[path = "crowd.rs"]
mod of_crowd;
#[path = "formats.rs"]
mod of_formats;
#[path = "grid.rs"]
mod of_grid;
#[path = "level.rs"]
mod of_level;
#[path = "more_level.rs"]
mod of_more_level;
#[path = "more_motion.rs"]
mod of_more_motion;
#[path = "motion.rs"]
mod of_motion;
#[path = "navigator.rs"]
mod of_navigator;
#[path = "search.rs"]
mod of_search;
#[path = "sight.rs"]
mod of_sight;
#[path = "sim.rs"]
mod of_sim;
#[path = "waypoints.rs"]
mod of_waypoints;
