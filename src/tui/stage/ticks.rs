//! Ticks and real time: how many are due, and how they are written for people.

use std::time::Duration;

use bungalow::sim::Sim;

/// Turns real time into a number of steps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    pub(crate) is_paused: bool,
    /// The speed, as a power of two.
    pace: i32,
    /// The fraction of a step that is carried over to the next frame.
    owed: f64,
}

impl Clock {
    pub(super) const PAUSED: Self = Self { is_paused: true, pace: 0, owed: 0.0 };
    /// The most time that one frame can add, so that the clock does not race to catch up after a
    /// suspend or a slow frame.
    const MAX_ELAPSED: Duration = Duration::from_millis(200);
    const SLOWEST: i32 = -4;
    const FASTEST: i32 = 10;

    pub(crate) fn change_speed(&mut self, by: i32) {
        self.pace = (self.pace + by).clamp(Self::SLOWEST, Self::FASTEST);
    }

    /// How many steps are due after `elapsed`, where `rate` is the steps in a second at normal
    /// speed.
    pub(crate) fn due(&mut self, elapsed: Duration, rate: f64) -> usize {
        if !self.is_paused {
            self.owed +=
                elapsed.min(Self::MAX_ELAPSED).as_secs_f64() * rate * 2_f64.powi(self.pace);
        }
        let due = self.owed.floor();
        self.owed -= due;
        due as usize
    }

    /// `paused`, or the speed if it is not the normal one.
    pub(crate) fn status(&self) -> Option<String> {
        match self.pace {
            _ if self.is_paused => Some("paused".to_owned()),
            0 => None,
            _ => Some(self.speed()),
        }
    }

    pub(crate) fn speed(&self) -> String {
        if self.pace < 0 {
            format!("×1/{}", 1 << -self.pace)
        } else {
            format!("×{}", 1 << self.pace)
        }
    }
}

fn tenths(ticks: u64) -> u64 {
    let rate = u64::from(Sim::TICKS_PER_SECOND);
    (ticks * 10 + rate / 2) / rate
}

fn number(ticks: u64) -> String {
    format!("{}.{}", tenths(ticks) / 10, tenths(ticks) % 10)
}

/// `11.5 s`, for the sidebar and the title.
pub(crate) fn short(ticks: u64) -> String {
    number(ticks) + " s"
}

/// `0.62 s`, for a time in which every tick counts.
pub(crate) fn exact(ticks: u64) -> String {
    format!("{} s", Sim::seconds(ticks))
}

/// `11.5 seconds`, for a sentence.
pub(crate) fn long(ticks: u64) -> String {
    number(ticks) + " seconds"
}

/// A moment on the timeline: `11.5`, and from a minute on `2:03.4`.
pub(crate) fn moment(ticks: u64) -> String {
    match tenths(ticks) {
        ..600 => number(ticks),
        tenths => format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10),
    }
}
