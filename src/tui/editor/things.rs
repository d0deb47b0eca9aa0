//! What is at the cursor, and the actions that apply to it.

use super::links::{self, Ends};
use super::{agents, form, waypoints};
use crate::tui::action::{Action, Tool};
use crate::tui::dialogs::{Item, Menu};
use crate::tui::stage::Stage;
use crate::tui::view::Next;

/// Something in the level, by its name, which outlasts an edit.
#[derive(Clone, Debug)]
pub(super) enum Thing {
    Agent(String),
    Waypoint(String),
    Link(Ends),
}

/// Does an action to what is at the cursor. If that could be several things, asks which.
pub(super) fn act(action: Action, tool: Tool, stage: &mut Stage) -> Next {
    let cell = stage.cursor_cell();
    let agent =
        stage.agent_at(cell).map(|agent| Thing::Agent(stage.sim.agents()[agent].name().to_owned()));
    let waypoint =
        stage.navigator().waypoint_at(cell).map(|waypoint| Thing::Waypoint(waypoint.name.clone()));
    let links = || links::at(stage, cell).into_iter().map(Thing::Link).collect();
    let chosen = || Thing::Agent(stage.agent().name().to_owned());
    let mut things: Vec<Thing> = match (action, tool) {
        (Action::Weigh | Action::Reverse | Action::BothWays, _)
        | (Action::Delete | Action::Details, Tool::Link) => links(),
        (_, Tool::Waypoint) if waypoint.is_some() => waypoint.into_iter().collect(),
        (Action::Details | Action::Rename, Tool::Agent | Tool::Patrol) => {
            vec![agent.unwrap_or_else(chosen)]
        }
        (_, Tool::Agent) if agent.is_some() => agent.into_iter().collect(),
        (Action::Delete | Action::Details, _) if agent.is_none() && waypoint.is_none() => links(),
        _ => agent.into_iter().chain(waypoint).collect(),
    };
    if things.len() > 1 {
        let items = things.into_iter().enumerate().map(|(index, thing)| {
            let label = thing.label(stage);
            Item::new(Item::digit(index), label, move |stage| thing.act(action, stage))
        });
        return Menu::new("Which one?", items).searchable().into();
    }
    let is_for_links =
        matches!(action, Action::Weigh | Action::Reverse | Action::BothWays) || tool == Tool::Link;
    let Some(thing) = things.pop() else {
        stage.say(if is_for_links {
            "There is no link at the cursor."
        } else {
            "There is no agent, waypoint or link at the cursor."
        });
        return Next::Stay;
    };
    thing.act(action, stage)
}

impl Thing {
    fn label(&self, stage: &Stage) -> String {
        match self {
            Self::Agent(name) => format!("agent {name}"),
            Self::Waypoint(name) => format!("waypoint {name}"),
            Self::Link(ends) => {
                format!("link {ends}, weight {}", ends.weight(stage).unwrap_or_default())
            }
        }
    }

    fn act(self, action: Action, stage: &mut Stage) -> Next {
        match (action, self) {
            (Action::Delete, Self::Agent(name)) => agents::remove(stage, &name),
            (Action::Delete, Self::Waypoint(name)) => waypoints::remove(stage, &name),
            (Action::Delete, Self::Link(ends)) => ends.remove(stage),
            (Action::Rename, Self::Agent(name)) => return form::agent(name).ask_name(stage),
            (Action::Rename, Self::Waypoint(name)) => return form::waypoint(name).ask_name(stage),
            (Action::Weigh, Self::Link(ends)) => return ends.ask_weight(stage),
            (Action::Reverse, Self::Link(ends)) => ends.reverse(stage),
            (Action::BothWays, Self::Link(ends)) => ends.double(stage),
            (_, thing) => return thing.details(stage),
        }
        Next::Stay
    }

    pub(super) fn details(self, stage: &Stage) -> Next {
        let item = |key: char, label: &str, action| {
            let thing = self.clone();
            Item::new(key, label, move |stage| thing.act(action, stage))
        };
        let delete = item('x', "delete", Action::Delete);
        match &self {
            Self::Agent(name) => form::agent(name.clone()).menu(stage, 0),
            Self::Waypoint(name) => form::waypoint(name.clone()).menu(stage, 0),
            Self::Link(_) => {
                let items = [
                    item('W', "weight…", Action::Weigh),
                    item('V', "both ways", Action::BothWays),
                    item('v', "reverse", Action::Reverse),
                    delete,
                ];
                Menu::new(self.label(stage), items).into()
            }
        }
    }
}
