//! What is at the cursor, and the actions that apply to it.

use bungalow::grid::{Cell, Kind};

use super::links::{self, Ends};
use super::{agents, form, portals, rules, waypoints};
use crate::tui::action::{Action, Tool};
use crate::tui::dialogs::{Item, Menu};
use crate::tui::stage::Stage;
use crate::tui::view::Next;

/// Something in the level, by its name or number.
#[derive(Clone, Debug)]
pub(super) enum Thing {
    Agent(String),
    Waypoint(String),
    Link(Ends),
    Portal(usize),
}

/// Does an action to what is at the cursor. If that could be several things, asks which.
pub(super) fn act(action: Action, tool: Tool, stage: &mut Stage) -> Next {
    let cell = stage.cursor_cell();
    let agent =
        stage.agent_at(cell).map(|agent| Thing::Agent(stage.sim.agents()[agent].name().to_owned()));
    let waypoint = stage.waypoint_at(cell).map(|name| Thing::Waypoint(name.to_owned()));
    let links = || links::at(stage, cell).into_iter().map(Thing::Link).collect();
    let chosen = || Thing::Agent(stage.agent().name().to_owned());
    let portals: Vec<_> = stage.portals_at(cell).map(|(index, ..)| Thing::Portal(index)).collect();
    // A waypoint that is found on a portal's end is there only because of the portal.
    let is_portals_own = !portals.is_empty() && stage.own_waypoint_at(cell).is_none();
    let is_door = stage.level().tile(cell).kind() == Kind::Door;
    let mut things: Vec<Thing> = match (action, tool) {
        (_, Tool::Portal) => portals,
        _ if is_portals_own && agent.is_none() && !matches!(tool, Tool::Link | Tool::Waypoint) => {
            portals
        }
        (Action::Weigh | Action::Reverse | Action::BothWays, _)
        | (Action::Delete | Action::Details, Tool::Link) => links(),
        (_, Tool::Waypoint) if waypoint.is_some() => waypoint.into_iter().collect(),
        (Action::Details | Action::Rename, Tool::Agent | Tool::Patrol | Tool::Goal) => {
            vec![agent.unwrap_or_else(chosen)]
        }
        (_, Tool::Agent) if agent.is_some() => agent.into_iter().collect(),
        (Action::Details, _)
            if is_door && agent.is_none() && stage.own_waypoint_at(cell).is_none() =>
        {
            return door(stage, cell);
        }
        (Action::Delete | Action::Details, _) if agent.is_none() && waypoint.is_none() => links(),
        _ => agent.into_iter().chain(waypoint).chain(portals).collect(),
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
        stage.say(if tool == Tool::Portal {
            "There is no portal at the cursor."
        } else if is_for_links {
            "There is no link at the cursor."
        } else {
            "There is no agent, waypoint or link at the cursor."
        });
        return Next::Stay;
    };
    thing.act(action, stage)
}

fn door(stage: &Stage, cell: Cell) -> Next {
    let lock = if stage.level().tile(cell).is_locked() { "unlock" } else { "lock" };
    let items = [
        Item::action('d', lock, Action::Lock),
        Item::new('y', "the key that it needs…", move |stage| rules::ask_key(stage, cell)),
        Item::action('.', "take it away", Action::Put('.')),
    ];
    Menu::new(format!("door at {}", stage.spot(cell)), items).into()
}

impl Thing {
    fn label(&self, stage: &Stage) -> String {
        match self {
            Self::Agent(name) => format!("agent {name}"),
            Self::Waypoint(name) => format!("waypoint {name}"),
            &Self::Portal(index) => portals::label(stage, index),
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
            (Action::Rename, Self::Agent(name)) => return form::agent(name).ask_for(stage, "name"),
            (Action::Rename, Self::Waypoint(it)) => {
                return form::waypoint(it).ask_for(stage, "name");
            }
            (Action::Weigh, Self::Link(ends)) => return ends.ask_weight(stage),
            (Action::Reverse, Self::Link(ends)) => ends.reverse(stage),
            (Action::BothWays, Self::Link(ends)) => ends.double(stage),
            (Action::Delete, Self::Portal(index)) => portals::remove(stage, index),
            (Action::Rename, Self::Portal(it)) => return form::portal(it).ask_for(stage, "name"),
            (Action::Weigh, Self::Portal(it)) => return form::portal(it).ask_for(stage, "cost"),
            (Action::Reverse, Self::Portal(index)) => portals::reverse(stage, index),
            (Action::BothWays, Self::Portal(index)) => portals::toggle_one_way(stage, index),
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
            &Self::Portal(index) => form::portal(index).menu(stage, 0),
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
