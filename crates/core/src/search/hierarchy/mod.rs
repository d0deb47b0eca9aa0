//! The fast engine for any costs, rules, sides and portals, which is repaired where the grid changes.
//!
//! The grid is cut in two along a row or a column, and each half again, down to *leaves* of a few
//! hundred cells. Each of these rectangles is a *part*. The floor cells on a part's border are its
//! *gates*, since no path gets in or out without standing on one. Every part has a table of what it
//! costs to go between its gates without leaving it, made from the tables of its two halves.
//!
//! A query looks up the costs from the start to its leaf's gates, from those to the gates of the part
//! around that, and so on outwards. It does the same from the goal, and the two meet on a cut. An edit
//! spoils only the tables of the parts that it lies in.
//!
//! The usual name for this is a customizable contraction hierarchy (Dibbelt, Strasser and Wagner).
//! The files are best read in this order: `cutting`, `leaf`, `joining`, `query`, `unpack`, `repair`.

mod cutting;
mod design;
mod joining;
mod lanes;
mod layout;
mod leaf;
mod matrix;
mod query;
mod repair;
mod revision;
mod table;
mod unpack;
mod whole;

#[cfg(test)]
mod tests;

pub(super) use cutting::Blueprint;
pub(crate) use cutting::Cuts;
pub(crate) use design::{Design, Scale};
pub(super) use query::VisitedGate;
pub(super) use whole::{Hierarchy, HierarchySearch};
