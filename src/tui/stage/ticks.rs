//! Ticks of a run, written as time for people.

use bungalow::sim::Sim;

fn tenths(ticks: u64) -> u64 {
    let rate = u64::from(Sim::TICKS_PER_SECOND);
    (ticks * 10 + rate / 2) / rate
}

fn number(ticks: u64) -> String {
    format!("{}.{}", tenths(ticks) / 10, tenths(ticks) % 10)
}

/// `11.5 s`, for the sidebar and the title.
pub(in crate::tui) fn short(ticks: u64) -> String {
    number(ticks) + " s"
}

/// `11.5 seconds`, for a sentence.
pub(in crate::tui) fn long(ticks: u64) -> String {
    number(ticks) + " seconds"
}

/// A moment on the timeline: `11.5`, and from a minute on `2:03.4`.
pub(in crate::tui) fn moment(ticks: u64) -> String {
    match tenths(ticks) {
        ..600 => number(ticks),
        tenths => format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10),
    }
}
