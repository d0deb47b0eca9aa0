//! A saved run, format 2. Every later release has to read this, down to each name as serde writes it.
//!
//! Each type is the stored form of the working type of the same name, which says what its fields
//! mean. A field that is added needs a default. A field that is renamed keeps its old name for serde.
//!
//! Format 1 is read by the same types. It had no `engines`, so its run starts again with A*. And it
//! held things that are now worked out again, which are passed over: the planner's `memory` and
//! `budget`, the run's `key_names`, the keys that an agent is `given`, and all of a drawn link but its ends.

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use crate::crowd::Snapshot;
use crate::grid::{Cell, Keys, Point};
use crate::level::{Mode, Place};
use crate::navigator::Reason;
use crate::sight::Sighting;
use crate::sim::{Ending, Event};
use crate::waypoints::WaypointId;

/// The number of a format that this release reads.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub(in crate::sim) struct Format(u32);

impl Format {
    pub(in crate::sim) const CURRENT: Self = Self(2);
}

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        (1..=Self::CURRENT.0).contains(&number).then_some(Self(number)).ok_or_else(|| {
            format!("the run is in format {number}, which this release can't read; use a later one")
        })
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares the types. A field after `?` is left out while it has its default value.
macro_rules! schema {
    ($(struct $name:ident { $($(#[$meta:meta])* $field:ident: $kind:ty,)* $(? $(#[$optional_meta:meta])* $optional:ident: $optional_kind:ty,)* })*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub(in crate::sim) struct $name {
            $($(#[$meta])* pub(in crate::sim) $field: $kind,)*
            $(
                $(#[$optional_meta])*
                #[serde(default, skip_serializing_if = "is_default")]
                pub(in crate::sim) $optional: $optional_kind,
            )*
        }
    )*};
    ($(enum $name:ident $variants:tt)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(in crate::sim) enum $name $variants
    )*};
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::sim) struct Run {
    /// It comes first, so that a later format is named as the cause of whatever else is unknown.
    pub(in crate::sim) version: Format,
    /// A hash of the level, as text since a double can't hold it.
    pub(in crate::sim) level: String,
    pub(in crate::sim) shared: Shared,
    #[serde(rename = "cast")]
    pub(in crate::sim) roster: Roster,
    pub(in crate::sim) agents: Vec<Actor>,
    pub(in crate::sim) crowd: Group,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::sim) struct Group {
    pub(in crate::sim) is_formed: bool,
    pub(in crate::sim) crowd: Option<Snapshot>,
    pub(in crate::sim) members: Vec<usize>,
    pub(in crate::sim) stride: f64,
}

schema! {
    struct Shared {
        seed: u64, tick: u64, planner: Planner, #[serde(rename = "missiles")] projectiles: Projectiles, score: Score,
        ? events: Vec<Event>, ? recorded: usize, ? first_in_line: usize, ? is_settled: bool,
    }
    struct Roster { starts: Vec<Cell>, extras: Vec<Extra>, }
    struct Score { ? hits: BTreeMap<usize, u32>, ? ending: Option<Ending>, }
    struct Projectiles { ? shots: Vec<Shot>, ? balls: Vec<Flight>, }
    struct Shot { flight: Flight, shooter: usize, quarry: usize, }
    struct Flight { position: Point, velocity: Point, }

    struct Planner {
        allowance: i32,
        ? long_search: Option<LongSearch>, ? fields: Vec<Field>, ? engines: Vec<(Profile, Account)>,
    }
    struct LongSearch { agent: usize, ends: (Cell, Cell), expanded: usize, }
    struct Field { quarry: usize, source: Cell, extent: usize, }
    struct Profile { size: usize, passes_locks: bool, keys: Keys, costs: u64, }
    struct Account { balance: i64, hierarchy: Planning, ? is_edited: bool, ? jumps_failed: bool, }
    struct Estimate { design: Design, making: i64, repair: i64, bytes: usize, }
    struct Design { cuts: Vec<i16>, scale: Scale, }
    struct Scale { unit: u32, is_directed: bool, is_wide: bool, }

    struct Actor {
        orders: Orders, progress: Progress, mover: Mover,
        #[serde(rename = "gains")] inventory: Inventory,
        #[serde(rename = "seat")] crowd_place: CrowdPlace, rng: Xoshiro256PlusPlus,
        walk: Walk, patrol: Patrol, steering: Steering, avoiding: Avoiding,
        ? #[serde(rename = "doubt")] replan: Option<PendingReplan>,
        ? #[serde(rename = "told")] reported_reason: Option<Reason>,
        ? journey: Option<Journey>, ? hunt: Option<Hunt>,
    }
    struct Orders { mode: Mode, routing: Mode, ? goal: Option<Place>, ? is_standing: bool, }
    struct Inventory { found: Keys, ? passed: Option<usize>, }
    struct Journey {
        mode: Mode, from: Cell, to: Cell, keys: Keys, cost: f64,
        ? via: Vec<Cell>, ? waypoints: Vec<WaypointId>, ? table_entry: Option<(usize, usize)>,
    }

    struct Mover {
        position: Point, heading: Point, phase: f64, range: (Point, f64),
        ? stops: Vec<Stop>, ? finish: Option<Finish>, ? pause: u32, ? transit: f64,
        ? exit: Option<(u64, Cell)>,
        ? #[serde(rename = "anchor")] sway_middle: Option<Cell>,
    }
    struct Stop {
        point: Point, #[serde(rename = "meeting")] intercept: Intercept,
        ? mark: Option<(WaypointId, Cell)>, ? pause: u32, ? portal: Option<Passage>,
        ? #[serde(rename = "is_vital")] is_mandatory: bool,
    }
    struct Passage { from: Cell, length: f64, }

    struct Walk { ? at: Option<(WaypointId, Cell)>, ? last_draw: Option<Draw>, }
    struct Draw { from: WaypointId, to: WaypointId, }
    struct Patrol {
        ? visits: usize, ? is_on_leg: bool, ? skipped: Vec<usize>,
        ? #[serde(rename = "fruitless")] skips_in_a_row: usize,
    }
    struct Steering {
        ? #[serde(rename = "run")] heading_and_allowance: Option<(f64, f64)>,
        ? waited: u32, ? aim: Option<(Cell, bool)>,
    }
    struct Avoiding {
        ? side_step: Option<Point>, ? side_steps: u32, ? claim: Option<Cell>, ? changes: u32,
        ? rounding: Option<Rounding>, ? squeezing_to: Option<Point>,
    }
    struct Rounding { to: Point, distance: f64, ways: u32, }
    struct Hunt {
        quarry: usize, alert: Alert, sighting: Sighting, last_seen: Cell,
        ? gaze: Option<Point>, ? making_for: Option<Cell>, ? out_of_reach: Option<Cell>,
        ? post: Option<(Cell, Point)>, ? has_caught: bool, ? reload: Option<u32>,
    }
}

schema! {
    enum Extra { You, InCrowd(String, Cell) }
    enum Planning { Unplanned, Planned(Estimate), TooLarge }
    enum Progress { Idle, Unplanned, Underway, Arrived, Resting(Reason), Stuck(Reason) }
    enum CrowdPlace { Dropped, Walking, Taken(Cell) }
    enum PendingReplan { Better, Cut(Cell) }
    enum Finish { Arrival, Stuck(Reason), Rest(Reason) }
    enum Intercept { None, Open, At(u64, Cell) }
    enum Alert { Calm, Watching, Chasing, Searching(u32), Returning }
}
