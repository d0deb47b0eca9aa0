//! One thing that the checker has found.

use std::fmt;

use serde::Serialize;

use crate::grid::Cell;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Severity {
    /// Something can't get where it is meant to.
    Error,
    /// Something is probably not as its author meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The kind of a finding: first the errors, and from `SoftLock` on the warnings. It prints as a name that scripts can rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    /// A link runs through something that can't be walked through.
    LinkBlocked,
    /// A room can't be walked to.
    RoomUnreachable,
    /// A room can be walked to, but the table has no route to it or from it.
    NoTableRoute,
    /// An agent can't get to its goal, or to a place of its beat.
    GoalUnreachable,
    /// Something that the level's `[[expect]]` says is not so.
    ExpectationFailed,
    /// Whether something that the level's `[[expect]]` says is so could not be found out.
    ExpectationUndecided,
    /// A key lies behind its own door, or behind one whose key does.
    KeyBehindDoor,
    /// A door's key lies nowhere, and no agent holds it.
    KeyMissing,
    /// An end of a portal can't be stood on.
    PortalBlocked,
    /// An agent can get to a place from which it can no longer reach its goal.
    SoftLock,
    /// Floor is walled off from the rest.
    SealedFloor,
    /// An agent does not fit on the floor where it starts.
    StartBlocked,
    /// A doorway is too narrow for a big agent.
    NarrowDoor,
    /// A walker that gets to a waypoint has no link to take.
    DeadEnd,
    /// A walker that gets to some waypoints never leaves them.
    WalkerTrap,
    /// A walker never visits a room.
    RoomUnvisited,
    /// A table route costs far more than A*'s.
    LongRoute,
    /// No route needs a waypoint.
    UnusedWaypoint,
    /// An agent has a beat but is not in mode `patrol`, or the other way round.
    UnusedPatrol,
    /// A key opens nothing.
    UnusedKey,
    /// A portal leads to itself.
    UnusedPortal,
    /// An agent has places to go by, but no goal.
    UnusedVia,
    /// A setting names a found room or waypoint, which an edit can move.
    FoundName,
    /// An agent that steers does not get to its goal, though there is a way.
    SteeringStuck,
    /// A crowd jams for good before all of it has arrived.
    CrowdJam,
    /// The level is too large for some of the checks.
    NotChecked,
}

impl Code {
    /// Every code, errors first.
    pub const ALL: &[Self] = &[
        Self::LinkBlocked,
        Self::RoomUnreachable,
        Self::NoTableRoute,
        Self::GoalUnreachable,
        Self::ExpectationFailed,
        Self::ExpectationUndecided,
        Self::KeyBehindDoor,
        Self::KeyMissing,
        Self::PortalBlocked,
        Self::SoftLock,
        Self::SealedFloor,
        Self::StartBlocked,
        Self::NarrowDoor,
        Self::DeadEnd,
        Self::WalkerTrap,
        Self::RoomUnvisited,
        Self::LongRoute,
        Self::UnusedWaypoint,
        Self::UnusedPatrol,
        Self::UnusedKey,
        Self::UnusedPortal,
        Self::UnusedVia,
        Self::FoundName,
        Self::SteeringStuck,
        Self::CrowdJam,
        Self::NotChecked,
    ];

    /// How much a finding of this kind matters.
    pub fn severity(self) -> Severity {
        if self < Self::SoftLock { Severity::Error } else { Severity::Warning }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One thing wrong with a level. Serde writes it as `check --json` prints it, but for the file's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// How much it matters, which goes by its kind.
    pub severity: Severity,
    /// Its kind.
    pub code: Code,
    /// What is wrong, and why.
    pub message: String,
    /// Where to look.
    pub at: Cell,
    /// What to do about it.
    pub remedy: &'static str,
}

/// Findings as they are collected: of each kind, as many as anyone would read.
#[derive(Debug, Default)]
pub(super) struct Findings(Vec<Finding>);

impl Findings {
    const MOST_OF_A_KIND: usize = 50;

    /// Whether another of a kind would be kept, and so is worth explaining.
    pub(super) fn wants(&self, code: Code) -> bool {
        self.0.iter().filter(|finding| finding.code == code).count() < Self::MOST_OF_A_KIND
    }

    pub(super) fn add(&mut self, code: Code, cell: Cell, message: String, remedy: &'static str) {
        if self.wants(code) {
            self.0.push(Finding { severity: code.severity(), code, message, at: cell, remedy });
        }
    }

    pub(super) fn has(&self, code: Code, cell: Cell) -> bool {
        self.0.iter().any(|finding| (finding.code, finding.at) == (code, cell))
    }

    /// Notes that a check was left out.
    pub(super) fn skip(&mut self, what: &str, why: &str, cell: Cell) {
        let message = format!("{what} was not checked: {why}");
        self.add(
            Code::NotChecked,
            cell,
            message,
            "check the level in smaller parts, or try it in a run",
        );
    }

    pub(super) fn into_sorted(mut self) -> Vec<Finding> {
        self.0.sort_by_key(|finding| finding.code);
        self.0
    }
}
