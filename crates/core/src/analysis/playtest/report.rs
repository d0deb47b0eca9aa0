//! What a playtest finds.

use crate::grid::{Cell, Point, Size};
use crate::navigator::Reason;
use crate::sim::{Recording, Sim};

/// Whether the player can get to its goal with no guard seeing or catching it, and how hard that is.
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
/// let Verdict::Unseen(run) = &playtest.verdict else { panic!("nobody is on guard") };
/// assert_eq!(Some(run.ticks()), playtest.direct_ticks);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playtest {
    /// The player's number among the agents.
    pub player: usize,
    /// The seed of the run that all this holds for.
    pub seed: u64,
    /// How many ticks were searched.
    pub ticks_searched: u64,
    /// The answer.
    pub verdict: Verdict,
    /// The ticks of the fastest run if there were no guards, unless the goal can't be reached.
    pub direct_ticks: Option<u64>,
    /// The share of starting moments at which a run along the shortest way, with no wait, is never
    /// seen or caught.
    pub blind_share: f64,
    /// The cells that every way to the goal steps on, in order, but for the start and the goal.
    pub chokepoints: Vec<Cell>,
    pub(super) exposure: (Size, Vec<f32>),
}

/// Whether there is an unseen run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Verdict {
    /// There is, and this is the fastest.
    Unseen(Box<UnseenRun>),
    /// There is none in the time searched.
    Watched(Blockade),
    /// The goal can't be reached even with no guard.
    Unreachable(Reason),
    /// Every run that was found was noticed when it was played, since the player's own moves change
    /// the guards' rounds. The last was, on this cell.
    Unconfirmed(Cell),
}

/// A run that has been played and won without a guard noticing.
#[derive(Clone, Debug)]
pub struct UnseenRun {
    /// The player's commands.
    pub recording: Recording,
    /// Where the player is before each tick.
    pub track: Vec<Point>,
    /// Where it has the least time to spare, if a guard ever looks where the player has been.
    pub tightest: Option<Tightest>,
}

impl UnseenRun {
    /// The tick that it is won in.
    pub const fn ticks(&self) -> u64 {
        self.recording.ticks()
    }
}

/// The moment of a run that leaves the least slack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tightest {
    /// How many ticks have been run by then.
    pub tick: u64,
    /// Where the player is.
    pub cell: Cell,
    /// The number of the guard that is next to see that cell.
    pub guard: usize,
    /// How many more ticks the player could have stayed.
    pub slack: u64,
}

/// Where the guards close the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blockade {
    /// The last cell of the shortest way that the player gets to unseen, unless it is seen at the start.
    pub furthest: Option<Cell>,
    /// The cell after that.
    pub closed: Cell,
    /// The numbers of the guards that watch the next few cells, the most watchful first. With none,
    /// it is time that runs out.
    pub guards: Vec<usize>,
    /// Where guards go by chance: some other seeds, each with the ticks of its fastest unseen run.
    pub other_seeds: Vec<(u64, Option<u64>)>,
}

/// A level that can't be playtested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaytestError {
    /// No agent is in mode `player` and has a goal.
    #[error("the level has no player with a goal; give an agent `mode = \"player\"` and a `goal`")]
    NoPlayer,
    /// More than [`Playtest::MOST_TICKS`] would have to be searched.
    #[error("that is more ticks than the limit of 180,000 for a playtest, which is an hour")]
    TooLong,
    /// It would take more than about 400 MB.
    #[error(
        "the playtest would take more than its limit of 400 MB; search fewer ticks, give the guards a shorter `sight`, or use fewer keys"
    )]
    TooLarge,
}

impl Playtest {
    /// The most ticks that can be searched: an hour.
    pub const MOST_TICKS: u64 = 3600 * Sim::TICKS_PER_SECOND as u64;

    /// The share of the time searched for which some guard sees a cell.
    pub fn exposure(&self, cell: Cell) -> f64 {
        let (size, shares) = &self.exposure;
        size.index(cell).map_or(0.0, |index| shares[index].into())
    }

    /// The fastest unseen run, if there is one.
    pub fn unseen_run(&self) -> Option<&UnseenRun> {
        if let Verdict::Unseen(run) = &self.verdict { Some(run) } else { None }
    }
}
