//! One thing that the checker has found.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::Serialize;

use crate::grid::Cell;
use crate::level::{Allowed, Level, Map};
use crate::navigator::Reason;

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

/// Declares the codes, and lists them in the same order.
macro_rules! codes {
    ($($(#[$doc:meta])* $code:ident,)*) => {
        /// The kind of a finding: first the errors, and from `SoftLock` on the warnings. It prints as
        /// a name that scripts can rely on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])* $code,)*
        }

        impl Code {
            /// Every code, errors first.
            pub const ALL: &[Self] = &[$(Self::$code),*];
        }
    };
}

codes! {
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
    /// A map of a game can't be read.
    MapUnreadable,
    /// A warp leads to a map that there isn't.
    WarpMissingMap,
    /// A warp leads to something that its map does not have.
    WarpMissingTarget,
    /// A warp lands outside its map.
    LandingOutside,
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
    /// A warp lands where nobody can stand.
    LandingBlocked,
    /// Nobody can step on a warp.
    WarpBlocked,
    /// A warp leads to where nothing leads back from.
    NoWayBack,
    /// The level is too large for some of the checks.
    NotChecked,
}

impl Code {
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
    /// The map that it is in, if the level is a game's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    /// The [title](Map::title) of the map that it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map_title: Option<String>,
    /// Where to look, in that map's own coordinates.
    pub at: Cell,
    /// What the game calls the thing that is there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<String>,
    /// Where to look, as a cell of the level.
    #[serde(skip)]
    pub cell: Cell,
    /// False if it is about no one place. Its cell is then 0,0.
    #[serde(skip)]
    pub has_cell: bool,
    /// The index of the `[[expect]]` that it is about.
    #[serde(skip)]
    pub expectation: Option<usize>,
    /// What to do about it.
    pub remedy: &'static str,
}

impl Finding {
    pub(super) fn new(
        code: Code,
        map: Option<&Map>,
        cell: Cell,
        message: String,
        remedy: &'static str,
    ) -> Self {
        Self {
            severity: code.severity(),
            code,
            message,
            map: map.map(|map| map.name.clone()),
            map_title: map.and_then(|map| map.title.clone()),
            at: map.map_or(cell, |map| map.own(cell)),
            object: None,
            cell,
            has_cell: true,
            expectation: None,
            remedy,
        }
    }

    /// The `[[allow]]` that lets just this finding pass.
    pub fn allowance(&self) -> Allowed {
        Allowed { code: self.code.to_string(), map: self.map.clone(), at: Some(self.at) }
    }
}

/// Collects findings, up to a limit for each kind, leaving out those that an `[[allow]]` covers.
#[derive(Debug)]
pub(super) struct Findings<'a> {
    level: &'a Level,
    /// The level's `[[allow]]` entries, with the names of maps in lower case.
    allowed: HashSet<Allowed>,
    all: Vec<Finding>,
    counts: HashMap<Code, usize>,
    /// How many findings an `[[allow]]` has covered.
    pub(super) silenced: usize,
}

impl<'a> Findings<'a> {
    const MAX_OF_A_KIND: usize = 50;

    pub(super) fn new(level: &'a Level) -> Self {
        let in_lower_case =
            |it: &Allowed| Allowed { map: it.map.as_deref().map(str::to_lowercase), ..it.clone() };
        let allowed = level.settings().allowed.iter().map(in_lower_case).collect();
        Self { level, allowed, all: Vec::new(), counts: HashMap::new(), silenced: 0 }
    }

    /// Whether there is room for another finding of a kind, so that it is worth working out its
    /// message.
    pub(super) fn wants(&self, code: Code) -> bool {
        self.counts.get(&code).is_none_or(|&count| count < Self::MAX_OF_A_KIND)
    }

    pub(super) fn add(&mut self, code: Code, cell: Cell, message: String, remedy: &'static str) {
        if self.wants(code) {
            self.keep(self.finding(code, cell, message, remedy));
        }
    }

    /// Adds a finding whose message is `what` followed by the reason, with the reason's own remedy.
    pub(super) fn explain(&mut self, code: Code, cell: Cell, what: &str, why: &Reason) {
        self.add(code, cell, format!("{what}: {}", why.in_level(self.level)), why.remedy());
    }

    /// A finding at a cell, which is not kept yet.
    pub(super) fn finding(
        &self,
        code: Code,
        cell: Cell,
        message: String,
        remedy: &'static str,
    ) -> Finding {
        let map = self.level.game().and_then(|game| game.maps.get(game.map_at(cell)));
        Finding::new(code, map, cell, message, remedy)
    }

    /// Keeps a finding, however many of its kind there are, unless an `[[allow]]` covers it.
    pub(super) fn keep(&mut self, finding: Finding) {
        let Allowed { code, map, at } = finding.allowance();
        let maps = [None, map.as_deref().map(str::to_lowercase)];
        let mut wider = maps.iter().flat_map(|map| [None, at].map(|at| (map.clone(), at)));
        if wider.any(|(map, at)| self.allowed.contains(&Allowed { code: code.clone(), map, at })) {
            self.silenced += 1;
        } else {
            *self.counts.entry(finding.code).or_default() += 1;
            self.all.push(finding);
        }
    }

    pub(super) fn has(&self, code: Code, cell: Cell) -> bool {
        self.all.iter().any(|finding| (finding.code, finding.cell) == (code, cell))
    }

    /// Notes that a check was left out.
    pub(super) fn skip(&mut self, what: &str, why: &str, cell: Cell) {
        let remedy = "check the level in smaller parts, or try it in a run";
        self.add(Code::NotChecked, cell, format!("{what} was not checked: {why}"), remedy);
    }

    pub(super) fn into_sorted(mut self) -> Vec<Finding> {
        self.all.sort_by(|a, b| (a.code, &a.map).cmp(&(b.code, &b.map)));
        self.all
    }
}
