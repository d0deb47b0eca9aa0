//! Ticks and seconds.

pub(super) const TICKS_PER_SECOND: u32 = 50;

pub(super) fn seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(TICKS_PER_SECOND)
}

pub(super) fn ticks(seconds: f64) -> u32 {
    (seconds * f64::from(TICKS_PER_SECOND)).round() as u32
}
