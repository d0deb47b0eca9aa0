//! Saved moments of a run, within a budget of memory.

use bungalow::sim::{Run, Sim};

/// Evenly spaced moments. When they outgrow the budget, every other one goes.
#[derive(Debug)]
pub(super) struct Checkpoints {
    /// Each is a `Run` as JSON, whose size is known to the byte.
    saved: Vec<(u64, Box<[u8]>)>,
    /// The ticks from one to the next.
    spacing: u64,
    budget: usize,
    bytes: usize,
}

impl Default for Checkpoints {
    fn default() -> Self {
        Self { saved: Vec::new(), spacing: 50, budget: 32 << 20, bytes: 0 }
    }
}

impl Checkpoints {
    /// Saves a run that has just had a tick, if that is due.
    pub(super) fn offer(&mut self, sim: &Sim) {
        if !sim.ticks().is_multiple_of(self.spacing) {
            return;
        }
        let Ok(json) = serde_json::to_vec(&sim.save()) else { return };
        self.bytes += json.len();
        self.saved.push((sim.ticks(), json.into()));
        while self.bytes > self.budget {
            self.spacing *= 2;
            let spacing = self.spacing;
            self.retain(|tick| tick.is_multiple_of(spacing));
        }
    }

    pub(super) fn retain(&mut self, is_kept: impl Fn(u64) -> bool) {
        self.saved.retain(|saved| is_kept(saved.0));
        self.bytes = self.saved.iter().map(|saved| saved.1.len()).sum();
    }

    fn latest(&self, tick: u64) -> Option<&(u64, Box<[u8]>)> {
        self.saved[..self.saved.partition_point(|saved| saved.0 <= tick)].last()
    }

    /// The tick of the last one that is not after a tick, or 0.
    pub(super) fn tick_before(&self, tick: u64) -> u64 {
        self.latest(tick).map_or(0, |saved| saved.0)
    }

    pub(super) fn run_before(&self, tick: u64) -> Option<Run> {
        serde_json::from_slice(&self.latest(tick)?.1).ok()
    }
}

#[cfg(test)]
mod tests {
    use bungalow::formats;
    use bungalow::navigator::Navigator;

    use super::*;

    #[test]
    fn an_hour_keeps_within_the_budget_and_leaves_no_long_gap() {
        let mut sim = Sim::new(Navigator::new(formats::parse("@..").unwrap()).unwrap(), 0);
        let budget = 100 * serde_json::to_vec(&sim.save()).unwrap().len();
        let mut checkpoints = Checkpoints { budget, ..Checkpoints::default() };
        for _ in 0..180_000 {
            sim.tick();
            checkpoints.offer(&sim);
            assert!(checkpoints.bytes <= budget);
        }
        assert!(checkpoints.saved.iter().map(|saved| saved.1.len()).sum::<usize>() <= budget);
        // With room for about a hundred, halving leaves at least forty.
        for tick in (4500..180_000).step_by(997) {
            assert!(tick - checkpoints.run_before(tick).unwrap().ticks() < 180_000 / 40);
        }
    }
}
