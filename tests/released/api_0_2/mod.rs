//! A use of every public item that came with release 0.2. It only has to compile.

#![allow(unused, clippy::all, clippy::pedantic, reason = "these are declarations, never called")]

use std::convert::identity;
use std::error::Error;
use std::hash::Hash;
use std::{fmt, ops};

use serde::Serialize;
use serde::de::DeserializeOwned;

mod analysis;
mod formats;
mod grid;
mod level;
mod navigator;
mod search;
mod sight;
mod sim;
mod waypoints;
