//! Expectations: adding what is so now, seeing which hold, and removing one.

use bungalow::analysis::{Playtest, Unmet};
use bungalow::formats::format_value;
use bungalow::level::{Expectation, Fields, Mode, Place};
use bungalow::navigator::RouteOptions;
use bungalow::sim::Sim;
use ratatui::style::Color;

use crate::tui::action::Action;
use crate::tui::dialogs::{Item, Menu};
use crate::tui::paint::{Panel, Theme};
use crate::tui::stage::Stage;
use crate::tui::view::Next;

/// Expects the verdict if the chosen agent is the player, and else its route.
pub(super) fn add(stage: &mut Stage) {
    let is_player = stage.agent().spec().mode == Mode::Player;
    keep(stage, if is_player { of_verdict } else { of_route });
}

fn keep(stage: &mut Stage, present: fn(&Stage) -> Result<Expectation, String>) {
    match present(stage) {
        Ok(new) if stage.level().settings().expectations.contains(&new) => {
            stage.say("That is expected already. X lists the expectations.");
        }
        Ok(new) => {
            let done = format!("check now expects {}.", in_full(&new));
            stage.edit_settings(done, |settings| settings.expectations.push(new));
        }
        Err(why) => stage.warn(why),
    }
}

/// The figures are rounded outwards to a twentieth, so that a slight change does not fail it.
fn of_verdict(stage: &Stage) -> Result<Expectation, String> {
    if !stage.is_winnable() {
        return Err("A verdict needs a player with a goal. @ adds one, and e its goal.".to_owned());
    }
    let survey = stage.fairness.current().ok_or("The verdict is not known yet. F asks for it.")?;
    let Ok(&Playtest { unseen: Some(unseen), margin, blind_share, seed, .. }) =
        survey.playtest.as_ref()
    else {
        return Err(survey.account.clone());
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

/// The chosen agent's last trip, at no more than it costs now, or as one that can't be made.
fn of_route(stage: &Stage) -> Result<Expectation, String> {
    let agent = stage.agent();
    let goal =
        agent.goal().ok_or_else(|| format!("{} has no route. e gives it a goal.", agent.name()))?;
    let journey = agent.journey();
    let start = journey.map_or_else(|| stage.sim.cell_of(agent), |journey| journey.from);
    let is_there = |place: &&Place| stage.navigator().locate(*place) == Ok(start);
    let from = agent.spec().at.as_ref().filter(is_there).cloned().unwrap_or(start.into());
    let via = journey.map_or_else(
        || agent.via().to_vec(),
        |it| it.via.iter().map(|&cell| cell.into()).collect(),
    );
    let mode = Some(agent.mode()).filter(|&mode| mode == Mode::Table);
    let is_listed = stage.level().settings().agents.iter().any(|it| it.name == agent.name());
    let mut options = RouteOptions::by(mode.unwrap_or(Mode::AStar)).via(&via);
    options.agent = is_listed.then(|| agent.name().to_owned());
    let route =
        stage.navigator().route(&from, goal, options.clone()).map_err(|it| it.to_string())?;
    let is_reachable =
        route.is_reachable().ok_or("The search for that route is past its limit.")?;
    Ok(Expectation {
        route: [from].into_iter().chain(via).chain([goal.clone()]).collect(),
        agent: options.agent,
        mode,
        at_most: is_reachable.then(|| route.cost().ceil()),
        reachable: (!is_reachable).then_some(false),
        ..Expectation::default()
    })
}

/// As the file has it.
fn in_full(expectation: &Expectation) -> String {
    let settings = expectation.written().into_iter();
    settings
        .map(|(key, value)| format!("{key} = {}", format_value(&value)))
        .collect::<Vec<_>>()
        .join(", ")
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

/// Why an expectation is not met, once that has been worked out.
fn outcome(stage: &Stage, index: usize) -> Option<&Option<Unmet>> {
    stage.insights.expectations.get()?.get(index)
}

fn status(stage: &Stage, index: usize) -> (&'static str, fn(Theme) -> Color) {
    match outcome(stage, index) {
        None => ("…", |theme| theme.dim),
        Some(None) => ("met", |theme| theme.green),
        Some(Some(Unmet { is_sure: true, .. })) => ("fails", |theme| theme.red),
        Some(Some(_)) => ("unsure", |theme| theme.amber),
    }
}

pub(super) fn menu(stage: &Stage) -> Next {
    let route = format!("Expect the route of {}", stage.agent().name());
    let additions = [
        Item::new('v', "Expect the present verdict", |stage| keep(stage, of_verdict)),
        Item::new('r', route, |stage| keep(stage, of_route)),
    ];
    let all = stage.level().settings().expectations.iter().enumerate();
    let removals = all.map(|(index, expectation)| {
        let about = match outcome(stage, index) {
            Some(Some(unmet)) => format!("Expected {}.", unmet.what),
            _ => in_full(expectation),
        };
        let (name, old) = (in_brief(expectation), expectation.clone());
        let done = format!("No longer expected: {name}. u undoes it.");
        // The file may be reloaded while the list is open, so the number is no guide.
        let remove = move |stage: &mut Stage| {
            stage.edit_settings(done, |settings| settings.expectations.retain(|it| *it != old));
        };
        Item::new(Item::digit(index), format!("Remove: {name}"), remove)
            .detail(status(stage, index).0)
            .about(about)
    });
    Menu::new("Expectations", additions.into_iter().chain(removals)).into()
}

pub(super) fn panel(stage: &Stage, panel: &mut Panel) {
    let all = &stage.level().settings().expectations;
    if !all.is_empty() {
        panel.heading("Expected");
    }
    for (index, expectation) in all.iter().enumerate() {
        let (word, colour) = status(stage, index);
        panel.button(
            panel.pair(&in_brief(expectation), word, colour(panel.theme)),
            Action::Expectations,
        );
    }
}
