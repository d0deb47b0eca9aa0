//! Turns real time into a number of steps.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::tui) struct Clock {
    pub(in crate::tui) is_paused: bool,
    /// The speed, as a power of two.
    pace: i32,
    /// The part of a step that is due.
    owed: f64,
}

impl Clock {
    /// Time that was spent suspended, or on something slow, is not made up for.
    const LONGEST: Duration = Duration::from_millis(200);

    pub(in crate::tui) fn change_pace(&mut self, by: i32) {
        self.pace = (self.pace + by).clamp(-4, 10);
    }

    /// How many steps are due after a time, at a usual rate for each second.
    pub(in crate::tui) fn due(&mut self, elapsed: Duration, rate: f64) -> usize {
        if !self.is_paused {
            self.owed += elapsed.min(Self::LONGEST).as_secs_f64() * rate * 2_f64.powi(self.pace);
        }
        let due = self.owed.floor();
        self.owed -= due;
        due as usize
    }

    /// What is unusual about it, if anything.
    pub(in crate::tui) fn status(&self) -> Option<String> {
        match self.pace {
            _ if self.is_paused => Some("paused".to_owned()),
            0 => None,
            _ => Some(self.speed()),
        }
    }

    pub(in crate::tui) fn speed(&self) -> String {
        if self.pace < 0 {
            format!("×1/{}", 1 << -self.pace)
        } else {
            format!("×{}", 1 << self.pace)
        }
    }
}
