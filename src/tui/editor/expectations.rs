//! Expectations: adding what is so now, seeing which hold, and removing one.

use bungalow::analysis::{Playtest, Unmet, check_expectations};
use bungalow::formats::format_value;
use bungalow::level::{Expectation, Fields, Mode, Place};
use bungalow::navigator::Navigator;
use bungalow::sim::Sim;

use crate::tui::action::Action;
use crate::tui::dialogs::{Item, Menu};
use crate::tui::paint::Panel;
use crate::tui::stage::{BRIEF_WAIT, Stage};
use crate::tui::view::Next;

/// Requests the check of the expectations, and the chosen agent's route if [`Action::ExpectRoute`]
/// is waiting for it.
pub(super) fn prepare(stage: &mut Stage) {
    let navigator = stage.sim.navigator();
    if !stage.settings().expectations.is_empty() {
        stage.insights.expectations.want(navigator, (), |it, ()| check_expectations(it).collect());
    }
    if stage.deferred.contains(&Action::ExpectRoute) {
        let (key, trip) = ((stage.chosen(), stage.agent().goal().cloned()), last_trip(stage));
        stage.insights.expected_route.want_within(BRIEF_WAIT, navigator, key, || {
            let navigator = navigator.clone();
            move || with_outcome(trip?, &navigator)
        });
    }
}

pub(super) fn add_verdict(stage: &mut Stage) {
    add(stage, of_verdict(stage));
}

pub(super) fn add_route(stage: &mut Stage) {
    if let Some(expectation) = stage.insights.expected_route.take() {
        add(stage, expectation);
    }
}

fn add(stage: &mut Stage, expectation: Result<Expectation, String>) {
    match expectation {
        Ok(new) if stage.settings().expectations.contains(&new) => {
            stage.say("That is expected already. X lists the expectations.");
        }
        Ok(new) => {
            let done = format!("check now expects {}.", in_full(&new));
            stage.edit_settings(done, |settings| settings.expectations.push(new));
        }
        Err(why) => stage.warn(why),
    }
}

/// An expectation of the playtest's present verdict. The margin is rounded down and the blind share
/// up, each to a twentieth, so that a slight change to the level does not fail it.
fn of_verdict(stage: &Stage) -> Result<Expectation, String> {
    if !stage.is_winnable() {
        return Err("A verdict needs a player with a goal. @ adds one, and e its goal.".to_owned());
    }
    let survey = stage.fairness.current().ok_or("The verdict is not known yet. F asks for it.")?;
    let Ok(&Playtest { unseen: Some(unseen), margin, blind_share, seed, .. }) =
        survey.playtest.as_ref()
    else {
        return Err(survey.explanation.clone());
    };
    let twentieths = margin.map(|ticks| 20 * ticks / u64::from(Sim::TICKS_PER_SECOND));
    Ok(Expectation {
        unseen: Some(unseen),
        margin_at_least: twentieths.filter(|&it| it > 0).map(|it| it as f64 / 20.0),
        blind_at_most: Some((blind_share * 20.0).ceil() / 20.0)
            .filter(|&most| unseen && most < 1.0),
        seed,
        ..Expectation::default()
    })
}

/// An expectation with the route of the chosen agent's last trip, and no outcome yet.
fn last_trip(stage: &Stage) -> Result<Expectation, String> {
    let (agent, journey) = (stage.agent(), stage.agent().journey());
    let goal =
        agent.goal().ok_or_else(|| format!("{} has no route. e gives it a goal.", agent.name()))?;
    let start = journey.map_or_else(|| stage.agent_cell(), |journey| journey.from);
    let from = agent.spec().at.clone().filter(|at| stage.locate(at) == Some(start));
    let mut route = vec![from.unwrap_or(start.into())];
    match journey {
        Some(journey) => route.extend(journey.via.iter().map(|&cell| Place::Cell(cell))),
        None => route.extend_from_slice(agent.via()),
    }
    // In a file, a name means a waypoint before a room. If the goal's name would lead elsewhere,
    // its cell is written.
    let named = goal.name().map(|name| Place::Named(name.to_owned()));
    let cell = stage.locate(goal);
    route.extend(named.filter(|it| stage.locate(it) == cell).or(cell.map(Place::Cell)));
    let listed = stage.settings().agents.iter().find(|it| it.name == agent.name());
    let mode = (agent.mode() == Mode::Table).then_some(Mode::Table);
    let agent = listed.map(|it| it.name.clone());
    Ok(Expectation { route, agent, mode, ..Expectation::default() })
}

/// Adds the present outcome to `trip`: a cost of at most today's, rounded up, or that it is
/// unreachable.
fn with_outcome(trip: Expectation, navigator: &Navigator) -> Result<Expectation, String> {
    let [from, .., to] = &trip.route[..] else { return Ok(trip) };
    let route = navigator.route(from, to, (&trip).into()).map_err(|it| it.to_string())?;
    let is_reachable =
        route.is_reachable().ok_or("The search for that route is past its limit.")?;
    let at_most = is_reachable.then(|| route.cost().ceil());
    Ok(Expectation { at_most, reachable: (!is_reachable).then_some(false), ..trip })
}

/// An expectation as the file has it.
fn in_full(expectation: &Expectation) -> String {
    let line = |(key, value)| format!("{key} = {}", format_value(&value));
    expectation.written().into_iter().map(line).collect::<Vec<_>>().join(", ")
}

fn in_brief(expectation: &Expectation) -> String {
    match (&expectation.route[..], expectation.margin_at_least, expectation.unseen) {
        ([from, .., to], ..) => format!("{from} to {to}"),
        (_, Some(least), _) => format!("{least} s to spare"),
        (.., Some(true)) => "an unseen run".to_owned(),
        (.., Some(false)) => "no unseen run".to_owned(),
        _ => "blind share".to_owned(),
    }
}

/// The result of checking an expectation: `None` while it is pending, and `Some(None)` if it is
/// met.
fn outcome(stage: &Stage, index: usize) -> Option<&Option<Unmet>> {
    stage.insights.expectations.get()?.get(index)
}

fn status(stage: &Stage, index: usize) -> &'static str {
    match outcome(stage, index) {
        None => "…",
        Some(None) => "met",
        Some(Some(Unmet { is_sure: true, .. })) => "fails",
        Some(Some(_)) => "unsure",
    }
}

pub(super) fn menu(stage: &Stage) -> Next {
    let route = format!("Expect the route of {}", stage.agent().name());
    let additions = [
        Item::new('v', "Expect the present verdict", add_verdict),
        Item::action('r', route, Action::ExpectRoute),
    ];
    let all = stage.settings().expectations.iter().enumerate();
    let removals = all.map(|(index, expectation)| {
        let about = match outcome(stage, index) {
            Some(Some(unmet)) => format!("Expected {}.", unmet.what),
            _ => in_full(expectation),
        };
        let (name, old) = (in_brief(expectation), expectation.clone());
        let done = format!("No longer expected: {name}. u undoes it.");
        // The file may be reloaded while the list is open, so remove by value and not by index.
        let remove = move |stage: &mut Stage| {
            stage.edit_settings(done, |settings| settings.expectations.retain(|it| *it != old));
        };
        Item::new(Item::digit(index), format!("Remove: {name}"), remove)
            .detail(status(stage, index))
            .about(about)
    });
    Menu::new("Expectations", additions.into_iter().chain(removals)).into()
}

pub(super) fn panel(stage: &Stage, panel: &mut Panel) {
    let (all, theme) = (&stage.settings().expectations, panel.theme);
    if !all.is_empty() {
        panel.heading("Expected");
    }
    for (index, expectation) in all.iter().enumerate() {
        let colour = outcome(stage, index).map_or(theme.dim, |unmet| match unmet {
            None => theme.green,
            Some(_) => theme.red,
        });
        let line = panel.pair(&in_brief(expectation), status(stage, index), colour);
        panel.button(line, Action::Expectations);
    }
}
