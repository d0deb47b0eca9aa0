//! Holds a level to what its author expects of it.

use std::collections::HashMap;
use std::rc::Rc;

use super::finding::{Code, Finding, Findings};
use crate::analysis::playtest::{Playtest, PlaytestError};
use crate::grid::Cell;
use crate::level::Expectation;
use crate::navigator::{Navigator, PlaceError, Reason};
use crate::sim::Sim;

/// Lets a value that equals a limit pass despite rounding.
const SLACK: f64 = 1e-6;

/// An expectation that is not known to hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unmet {
    /// What was expected and what is so, in words that follow "expected".
    pub what: String,
    /// The cell to look at.
    pub at: Option<Cell>,
    /// False if it may hold after all.
    pub is_sure: bool,
}

/// For each of a level's expectations in turn, why it is not met, or `None` if it is.
pub fn check_expectations(navigator: &Navigator) -> impl Iterator<Item = Option<Unmet>> {
    let (all, mut known) = (&navigator.level().settings().expectations, HashMap::new());
    let mut playtest = move |seed, ticks: Option<u64>| {
        let asks_margin = |it: &Expectation| it.seed == seed && it.margin_at_least.is_some();
        let has_margin = ticks.is_none() && all.iter().any(asks_margin);
        let judge = if has_margin { Playtest::new } else { Playtest::without_margin };
        let judge = || judge(navigator, seed, ticks).map(Rc::new);
        known.entry((seed, ticks)).or_insert_with(judge).clone()
    };
    all.iter().map(move |expectation| {
        if expectation.route.is_empty() {
            of_playtest(navigator, expectation, |ticks| playtest(expectation.seed, ticks))
                .unwrap_or_else(|error| {
                    let is_sure = error == PlaytestError::NoPlayer;
                    Some(Unmet { what: format!("a playtest, but {error}"), at: None, is_sure })
                })
        } else {
            of_route(navigator, expectation).unwrap_or_else(|error| {
                Some(Unmet { what: format!("a route, but {error}"), at: None, is_sure: true })
            })
        }
    })
}

pub(super) fn check(navigator: &Navigator, findings: &mut Findings<'_>) {
    let mut outcomes = check_expectations(navigator);
    for (index, expectation) in navigator.level().settings().expectations.iter().enumerate() {
        if !findings.wants(Code::ExpectationFailed) || !findings.wants(Code::ExpectationUndecided) {
            return;
        }
        let Some(Unmet { what, at, is_sure }) = outcomes.next().flatten() else { continue };
        let (code, remedy) = match (is_sure, expectation.route.is_empty()) {
            (true, _) => (Code::ExpectationFailed, "mend the level, or change its [[expect]]"),
            (false, true) => {
                (Code::ExpectationUndecided, "give it a `within`, or simplify the level")
            }
            (false, false) => (Code::ExpectationUndecided, "expect this of a shorter route"),
        };
        let finding =
            findings.finding(code, at.unwrap_or_default(), format!("expected {what}"), remedy);
        findings.keep(Finding { expectation: Some(index), has_cell: at.is_some(), ..finding });
    }
}

fn of_route(navigator: &Navigator, expected: &Expectation) -> Result<Option<Unmet>, PlaceError> {
    let [from, .., to] = &expected.route[..] else { return Ok(None) };
    let route = navigator.route(from, to, expected.into())?;
    let by = expected.mode.map(|mode| format!(" by {mode}")).unwrap_or_default();
    let agent = expected.agent.as_ref().map(|name| format!(" for {name}")).unwrap_or_default();
    let trip = format!("route from {from} to {to}{by}{agent}");
    let is_wanted = expected.reachable.unwrap_or(true);
    let limit = passed_limit(route.cost(), expected.at_least, expected.at_most, SLACK);
    let cost = (route.cost() * 1000.0).round() / 1000.0;
    let is_sure = route.is_reachable().is_some();
    let what = match (route.reason().map(|reason| reason.in_level(navigator.level())), is_wanted) {
        (Some(reason), true) => Some(format!("a {trip}, but {reason}")),
        (Some(reason), false) => (!is_sure).then(|| format!("no {trip}, but {reason}")),
        (None, false) => Some(format!("no {trip}, but there is one, which costs {cost}")),
        (None, true) => {
            limit.map(|(end, it)| format!("the {trip} to cost {end} {it}, but it costs {cost}"))
        }
    };
    let at = route.reason().and_then(Reason::cell).or(Some(navigator.locate(to)?));
    Ok(what.map(|what| Unmet { what, at, is_sure }))
}

/// Checks an expectation about the playtest. `playtest` judges the level for a given number of
/// ticks, or with `None` for the default time.
fn of_playtest(
    navigator: &Navigator,
    expected: &Expectation,
    mut playtest: impl FnMut(Option<u64>) -> Result<Rc<Playtest>, PlaytestError>,
) -> Result<Option<Unmet>, PlaytestError> {
    let start = |playtest: &Playtest| {
        navigator.start_of(&navigator.level().settings().agents[playtest.player])
    };
    if let Some(wanted) = expected.unseen {
        let ticks = |seconds| (seconds * f64::from(Sim::TICKS_PER_SECOND) + SLACK) as u64;
        let in_time = playtest(expected.within.map(ticks))?;
        if in_time.unseen != Some(wanted) {
            let is_sure = in_time.unseen.is_some();
            let within =
                expected.within.map(|seconds| format!(" within {seconds} s")).unwrap_or_default();
            let what = format!("{} unseen run{within}", if wanted { "an" } else { "no" });
            // If there is no run within the time limit, a longer playtest gives a more useful message.
            let longer = if wanted && is_sure { playtest(None).ok() } else { None };
            let told =
                longer.filter(|it| it.ticks_searched > in_time.ticks_searched).unwrap_or(in_time);
            let at = told.blocked.as_ref().map_or_else(|| start(&told), |blockade| blockade.at);
            let found = told.ticks.map(|ticks| format!("unseen in {:.1} s", Sim::seconds(ticks)));
            let found = found.as_ref().unwrap_or(&told.summary);
            let what = format!("{what}, but the playtest says: {found}");
            return Ok(Some(Unmet { what, at: Some(at), is_sure }));
        }
    }
    if let Some(least) = expected.margin_at_least {
        let whole = playtest(None)?;
        if whole.margin.is_none_or(|margin| Sim::seconds(margin) < least - SLACK) {
            let found = match (whole.margin.map(Sim::seconds), &whole.bottleneck) {
                (Some(margin), Some(it)) => format!("{} leaves {margin} s", it.guard),
                (Some(margin), None) => format!("it is {margin} s"),
                (None, _) => format!("the playtest says: {}", whole.summary),
            };
            let at = whole.bottleneck.as_ref().map(|it| it.at).or(whole.at);
            return Ok(Some(Unmet {
                what: format!("a margin of at least {least} s, but {found}"),
                at: at.or_else(|| Some(start(&whole))),
                is_sure: whole.safest.as_ref().map_or(whole.unseen.is_some(), |run| run.is_best),
            }));
        }
    }
    if expected.blind_at_most.or(expected.blind_at_least).is_none() {
        return Ok(None);
    }
    let whole = playtest(None)?;
    let limit =
        passed_limit(whole.blind_share, expected.blind_at_least, expected.blind_at_most, 0.0);
    Ok(limit.map(|(end, limit)| {
        let [limit, share] = [limit, whole.blind_share].map(|it| (it * 1000.0).round() / 10.0);
        let what = format!("{end} {limit}% of blind runs to go unseen, but {share}% do");
        Unmet { what, at: Some(start(&whole)), is_sure: true }
    }))
}

/// The limit that a value is past by more than `slack`, if there is one, with the words for it.
fn passed_limit(
    value: f64,
    least: Option<f64>,
    most: Option<f64>,
    slack: f64,
) -> Option<(&'static str, f64)> {
    let above = most.filter(|most| value > most + slack).map(|most| ("at most", most));
    above.or(least.filter(|least| value < least - slack).map(|least| ("at least", least)))
}
