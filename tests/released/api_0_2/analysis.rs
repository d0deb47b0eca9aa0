//! What `bungalow::analysis` gained.

use bungalow::analysis::{Blockade, PlaytestError, Tightest, UnseenRun, Verdict};
use bungalow::grid::{Cell, Point};
use bungalow::navigator::{Navigator, Reason};
use bungalow::sim::Recording;

use super::*;

mod of_beat {
    use super::*;
    use bungalow::analysis::Beat as It;
    fn new(navigator: &Navigator, agent: &bungalow::level::AgentSpec) -> It {
        It::new(navigator, agent)
    }
    fn parts(it: &It) -> (&[Cell], &[usize], f64, bool) {
        (it.cells(), it.portals(), it.seconds(), it.is_broken())
    }
    fn traits()
    where
        It: Send + Sync + Clone + fmt::Debug + Default + PartialEq,
    {
    }
}

mod of_blockade {
    use super::*;
    use bungalow::analysis::Blockade as It;
    fn fields(it: It) {
        let _: Option<Cell> = it.furthest;
        let _: Cell = it.closed;
        let _: Vec<usize> = it.guards;
        let _: Vec<(u64, Option<u64>)> = it.other_seeds;
    }
    fn traits()
    where
        It: Send + Sync + Clone + fmt::Debug + PartialEq + Eq,
    {
    }
}

mod of_code {
    use super::*;
    use bungalow::analysis::Code as It;
    fn variants(it: It) {
        match it {
            It::ExpectationFailed => {}
            It::SteeringStuck => {}
            It::NotChecked => {}
            It::KeyBehindDoor => {}
            It::KeyMissing => {}
            It::PortalBlocked => {}
            It::SoftLock => {}
            It::UnusedKey => {}
            It::UnusedPortal => {}
            It::UnusedVia => {}
            _ => {}
        }
    }
}

mod of_playtest {
    use super::*;
    use bungalow::analysis::Playtest as It;
    fn new(navigator: &Navigator, seed: u64, ticks: Option<u64>) -> Result<It, PlaytestError> {
        It::new(navigator, seed, ticks)
    }
    const MOST_TICKS: u64 = It::MOST_TICKS;
    fn exposure(it: &It, cell: Cell) -> f64 {
        It::exposure(it, cell)
    }
    fn unseen_run(it: &It) -> Option<&UnseenRun> {
        It::unseen_run(it)
    }
    fn summary(it: &It, navigator: &Navigator) -> String {
        It::summary(it, navigator)
    }
    fn details(it: &It, navigator: &Navigator) -> String {
        It::details(it, navigator)
    }
    fn fields(it: It) {
        let _: usize = it.player;
        let _: u64 = it.seed;
        let _: u64 = it.ticks_searched;
        let _: Verdict = it.verdict;
        let _: Option<u64> = it.direct_ticks;
        let _: f64 = it.blind_share;
        let _: Vec<Cell> = it.chokepoints;
    }
    fn traits()
    where
        It: Send + Sync + Clone + fmt::Debug,
    {
    }
}

mod of_playtest_error {
    use super::*;
    use bungalow::analysis::PlaytestError as It;
    fn variants(it: It) {
        match it {
            It::NoPlayer => {}
            It::TooLong => {}
            It::TooLarge => {}
            _ => {}
        }
    }
    fn traits()
    where
        It: Send + Sync + Clone + Copy + fmt::Debug + PartialEq + Eq + Error,
    {
    }
}

mod of_tightest {
    use super::*;
    use bungalow::analysis::Tightest as It;
    fn fields(it: It) {
        let _: u64 = it.tick;
        let _: Cell = it.cell;
        let _: usize = it.guard;
        let _: u64 = it.slack;
    }
    fn traits()
    where
        It: Send + Sync + Clone + Copy + fmt::Debug + PartialEq + Eq,
    {
    }
}

mod of_unseen_run {
    use super::*;
    use bungalow::analysis::UnseenRun as It;
    const fn ticks(it: &It) -> u64 {
        It::ticks(it)
    }
    fn fields(it: It) {
        let _: Recording = it.recording;
        let _: Vec<Point> = it.track;
        let _: Option<Tightest> = it.tightest;
    }
    fn traits()
    where
        It: Send + Sync + Clone + fmt::Debug,
    {
    }
}

mod of_verdict {
    use super::*;
    use bungalow::analysis::Verdict as It;
    fn variants(it: It) {
        match it {
            It::Unseen(a) => _ = identity::<(Box<UnseenRun>,)>((a,)),
            It::Watched(a) => _ = identity::<(Blockade,)>((a,)),
            It::Unreachable(a) => _ = identity::<(Reason,)>((a,)),
            It::Unconfirmed(a) => _ = identity::<(Cell,)>((a,)),
            _ => {}
        }
    }
    fn traits()
    where
        It: Send + Sync + Clone + fmt::Debug,
    {
    }
}
