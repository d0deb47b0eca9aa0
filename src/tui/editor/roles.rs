//! Adding an agent that is ready to go: a guard, a wanderer, the player, or a copy of another.

use bungalow::grid::Cell;
use bungalow::level::{AgentSpec, Edit, Mode, Place};

use super::agents::{numbered, place_at, written};
use crate::tui::action::Role;
use crate::tui::stage::Stage;

/// What the agent tool adds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    /// A guard that sees nothing until it is given a quarry.
    Plain,
    Role(Role),
    CopyOf(String),
}

pub(super) const ROLES: [(Role, &str); 3] =
    [(Role::Guard, "guard"), (Role::Wanderer, "wanderer"), (Role::Player, "player")];

const PLAIN_REMARK: &str = ", who sees nothing. t lays out its patrol. G adds guards who see.";

impl Pattern {
    /// What to say in place of the tool's own guidance.
    pub(super) fn guidance(&self) -> Option<String> {
        Some(match self {
            Self::Plain => return None,
            Self::Role(Role::Player) => "Click where the player is to start.".to_owned(),
            Self::Role(role) => format!(
                "Click to add a {}, drag an agent to move it, click one for its settings.",
                ROLES[*role as usize].1
            ),
            Self::CopyOf(name) => format!("Click wherever a copy of {name} is to start."),
        })
    }

    pub(super) fn add(&self, stage: &mut Stage, cell: Cell) {
        if !stage.navigator().grid().is_walkable(cell) {
            return stage.warn("An agent needs floor.");
        }
        let (mut spec, remark) = match self {
            Self::Role(Role::Player) => return put_player(stage, cell),
            Self::Plain => (plain(), PLAIN_REMARK.to_owned()),
            Self::Role(Role::Guard) => guard(stage),
            Self::Role(Role::Wanderer) => wanderer(),
            Self::CopyOf(name) => match stage.sim.agent_named(name) {
                Some(agent) => copy(stage, agent, cell),
                None => return stage.warn(format!("{name} is no longer in the level.")),
            },
        };
        let name = numbered(&spec.name, |name| stage.sim.agent_named(name).is_some());
        (spec.name, spec.at) = (name.clone(), Some(place_at(stage, cell)));
        let edit = Edit::settings(stage.level(), |settings| {
            if settings.agents.is_empty() {
                written(settings, stage, AgentSpec::YOU);
            }
            settings.agents.push(spec);
        });
        if stage.edit(edit, format!("Added {name}{remark}")) {
            stage.choose(stage.sim.agent_named(&name).unwrap_or(0));
        }
    }
}

/// The agent that the level has for a player, or else the one that could be.
fn player(stage: &Stage) -> Option<&str> {
    let specs = &stage.level().settings().agents;
    let you = || specs.iter().find(|spec| spec.name == AgentSpec::YOU);
    let written = specs.iter().find(|spec| spec.mode == Mode::Player).or_else(you);
    written.map(|spec| spec.name.as_str()).or(specs.is_empty().then_some(AgentSpec::YOU))
}

fn plain() -> AgentSpec {
    let mut spec = AgentSpec::new("guard", Cell::default());
    spec.speed = 5.0;
    spec
}

fn guard(stage: &Stage) -> (AgentSpec, String) {
    let mut spec = plain();
    (spec.sight, spec.cone) = (Some(6.0), 90.0);
    spec.hunts = player(stage).map(str::to_owned);
    let remark = match &spec.hunts {
        Some(quarry) => format!(", who looks out for {quarry}. t lays out its patrol."),
        None => ". t lays out its patrol, and @ adds a player for it to look out for.".to_owned(),
    };
    (spec, remark)
}

fn wanderer() -> (AgentSpec, String) {
    let mut spec = AgentSpec::new("wanderer", Cell::default());
    (spec.mode, spec.speed, spec.pause) = (Mode::Walk, 4.0, 0.5);
    (spec, ", who walks the links at random.".to_owned())
}

/// Stops that are cells move with the start, if every one of them then lands on floor.
fn copy(stage: &Stage, agent: usize, cell: Cell) -> (AgentSpec, String) {
    let (navigator, mut spec) = (stage.navigator(), stage.sim.agents()[agent].spec().clone());
    let start = spec.at.as_ref().and_then(|at| navigator.locate(at).ok()).unwrap_or(cell);
    let shift = |place: &Place| match *place {
        Place::Cell(stop) => Some(stop.offset(cell.x - start.x, cell.y - start.y))
            .filter(|&stop| navigator.grid().is_walkable(stop))
            .map(Place::Cell),
        _ => None,
    };
    let remark = match spec.patrol.iter().map(shift).collect::<Option<Vec<_>>>() {
        None => ", on the same beat.",
        Some(beat) if beat.is_empty() => ".",
        Some(beat) => {
            spec.patrol = beat;
            ", on a beat of the same shape."
        }
    };
    (spec, remark.to_owned())
}

/// A level has one player, so this moves any that there is. Guards with no quarry take it for theirs.
fn put_player(stage: &mut Stage, cell: Cell) {
    let (name, place) = (player(stage).unwrap_or(AgentSpec::YOU).to_owned(), place_at(stage, cell));
    let done = format!("{name} is the player, and starts at {cell}. e sets its goal.");
    let edit = Edit::settings(stage.level(), |settings| {
        if written(settings, stage, &name).is_none() {
            settings.agents.push(AgentSpec::new(&name, cell));
        }
        for spec in &mut settings.agents {
            if spec.name == name {
                (spec.mode, spec.at) = (Mode::Player, Some(place.clone()));
            } else if spec.sight.is_some() {
                spec.hunts.get_or_insert_with(|| name.clone());
            }
        }
    });
    if stage.edit(edit, done) {
        stage.choose(stage.sim.agent_named(&name).unwrap_or(0));
    }
}
