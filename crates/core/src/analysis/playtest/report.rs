//! What a playtest finds.

use serde::Serialize;

use crate::grid::{Cell, Point};
use crate::level::Map;
use crate::sim::{Recording, Sim};

/// Whether the player can get to its goal with no guard seeing or catching it, and how hard that is.
/// Serde writes it as `playtest --json` prints it.
///
/// A guard is an agent that hunts the player. It fires only at what it sees, so no shot hits a player
/// who is never seen.
///
/// ```
/// use bungalow::analysis::{Playtest, Verdict};
/// use bungalow::navigator::Navigator;
///
/// let map = "@...#\n....G\n[[agents]]\nname = 'you'\nmode = 'player'\ngoal = 'G'";
/// let playtest = Playtest::new(&Navigator::new(bungalow::formats::parse(map)?)?, 0, None)?;
/// assert_eq!(playtest.verdict, Verdict::Unseen);
/// assert_eq!(playtest.ticks, playtest.direct_ticks);
/// assert_eq!(playtest.margin, Some(Playtest::MAX_MARGIN));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Playtest {
    /// Whether there is an unseen run, or `None` if that is [unknown](Verdict::Unknown).
    pub unseen: Option<bool>,
    /// The answer.
    pub verdict: Verdict,
    /// The answer in a few words, such as "fair, 0.62 s to spare" or "no way past Hall".
    pub summary: String,
    /// A few lines to follow the summary: what the margin means and who sets it, or who closes the
    /// way and where.
    pub details: String,
    /// The most ticks, up to [`MAX_MARGIN`](Self::MAX_MARGIN), by which some run can be early or
    /// late all the way and still go unseen.
    pub margin: Option<u64>,
    /// The tick that the safest run is won in: the fastest that has that margin.
    pub safest_ticks: Option<u64>,
    /// The safest run's tightest moment, if it is a guard that leaves no wider margin.
    pub bottleneck: Option<Tightest>,
    /// The tick that the fastest unseen run is won in.
    pub ticks: Option<u64>,
    /// The ticks of the fastest run if there were no guards, unless the goal can't be reached.
    pub direct_ticks: Option<u64>,
    /// The share of moments until which the player can stand at the start, and then run the
    /// shortest way with no wait, and never be seen or caught.
    pub blind_share: f64,
    /// The seed of the run that all this holds for.
    pub seed: u64,
    /// How many ticks were searched.
    pub ticks_searched: u64,
    /// Where the fastest run has the least time to spare, if a guard ever looks where it has been.
    pub tightest: Option<Tightest>,
    /// The cell to look at, if no unseen run was found.
    pub at: Option<Cell>,
    /// Where the guards close the way in the time searched.
    pub blocked: Option<Blockade>,
    /// The cells that every way to the goal steps on, in order, but for the start and the goal.
    pub chokepoints: Vec<Cell>,
    /// Row by row, the share of the time searched for which some guard sees each cell.
    pub exposure: Vec<Vec<f32>>,
    /// In a game of several maps, those maps. All cells here are the level's, in which each map
    /// begins at its `origin`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub maps: Vec<Map>,
    /// The player's number among the agents. It is not in the JSON.
    #[serde(skip)]
    pub player: usize,
    /// The fastest unseen run. It is not in the JSON.
    #[serde(skip)]
    pub run: Option<UnseenRun>,
    /// The safest run. It is not in the JSON.
    #[serde(skip)]
    pub safest: Option<UnseenRun>,
}

/// Whether there is an unseen run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// There is an unseen run.
    Unseen,
    /// The guards leave no unseen run: ever, or within the ticks that were asked about.
    Watched,
    /// The goal can't be reached even with no guard.
    Unreachable,
    /// No unseen run was found, but there may be one: the guards don't repeat, or they make way for
    /// the player.
    Unknown,
}

/// A run that has been played and won without a guard noticing.
#[derive(Clone, Debug)]
pub struct UnseenRun {
    /// The player's commands.
    pub recording: Recording,
    /// Where the player is before each tick.
    pub track: Vec<Point>,
    /// False if there may be a better one, as when not every order of the keys could be tried.
    pub is_best: bool,
}

/// The moment of a run that leaves the least slack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Tightest {
    /// How many ticks have been run by then.
    pub tick: u64,
    /// Where the player is.
    pub at: Cell,
    /// The name of the guard that is next to see a player there.
    pub guard: String,
    /// How many more ticks the player could have stayed.
    pub slack: u64,
}

/// Where the guards close the way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Blockade {
    /// The last cell of the shortest way that the player gets to unseen, unless it is seen at the start.
    pub furthest: Option<Cell>,
    /// The cell of the shortest way that comes after `furthest`.
    pub at: Cell,
    /// The names of the guards that watch the next few cells, the most watchful first. With none,
    /// it is time that runs out.
    pub guards: Vec<String>,
    /// Where guards go by chance, what some other seeds give.
    pub other_seeds: Vec<OtherSeed>,
}

/// A playtest's result with another seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct OtherSeed {
    /// The seed that was tried.
    pub seed: u64,
    /// The ticks of its fastest unseen run, if one was found.
    pub ticks: Option<u64>,
}

/// A level that can't be playtested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaytestError {
    /// No agent is in mode `player` and has a goal.
    #[error("the level has no player with a goal; give an agent `mode = \"player\"` and a `goal`")]
    NoPlayer,
    /// More than [`Playtest::MAX_TICKS`] would have to be searched.
    #[error("that is more ticks than the limit of 180,000 for a playtest, which is an hour")]
    TooLong,
    /// It would take more than about 400 MB.
    #[error(
        "the playtest would take more than its limit of 400 MB; search fewer ticks, give the guards a shorter `sight`, or use fewer keys"
    )]
    TooLarge,
    /// The search for the shortest way is [over its limit](crate::search::Outcome::OverLimit).
    #[error(
        "the search for the player's way is past its limit; use fewer keys that can be taken in any order"
    )]
    TooManyKeys,
}

impl Playtest {
    /// The most ticks that can be searched: an hour.
    pub const MAX_TICKS: u64 = 3600 * Sim::TICKS_PER_SECOND as u64;

    /// The widest margin that is told apart, in ticks: five seconds.
    pub const MAX_MARGIN: u64 = 5 * Sim::TICKS_PER_SECOND as u64;

    /// About how many seconds a person takes to react to what they see.
    pub const REACTION: f64 = 0.25;

    /// The share of the time searched for which some guard sees a cell; 0 outside the grid.
    pub fn exposure_at(&self, cell: Cell) -> f64 {
        let share = self.exposure.get(cell.y as usize).and_then(|row| row.get(cell.x as usize));
        share.copied().map_or(0.0, f64::from)
    }
}
