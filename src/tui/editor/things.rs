//! What is at the cursor, the actions that apply to it, and the form for its settings.

use bungalow::formats::{format_value, parse_value};
use bungalow::grid::{Cell, Kind};
use bungalow::level::{Edit, Field, Fields, Place, Value};

use super::links::{self, LinkEnds};
use super::{agents, portals, rules, waypoints};
use crate::tui::action::{Action, Tool};
use crate::tui::dialogs::{self, Item, Menu, Prompt};
use crate::tui::stage::Stage;
use crate::tui::view::Next;

/// The settings that hold places.
const PLACES: [&str; 6] = ["at", "from", "to", "goal", "via", "patrol"];

/// Something in the level, by its name or number.
#[derive(Clone, Debug)]
pub(super) enum Thing {
    Agent(String),
    Waypoint(String),
    Link(LinkEnds),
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
    let portals: Vec<_> = stage.portals_at(cell).map(|end| Thing::Portal(end.index)).collect();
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
    let Some(thing) = things.pop() else {
        let wanted = match (action, tool) {
            (_, Tool::Portal) => "portal",
            (Action::Weigh | Action::Reverse | Action::BothWays, _) | (_, Tool::Link) => "link",
            _ => "agent, waypoint or link",
        };
        stage.say(format!("There is no {wanted} at the cursor."));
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
    Menu::new(format!("door at {}", stage.cell_text(cell)), items).into()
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
        match (action, &self) {
            (Action::Delete, Self::Agent(name)) => agents::remove(stage, name),
            (Action::Delete, Self::Waypoint(name)) => waypoints::remove(stage, name),
            (Action::Delete, Self::Link(ends)) => ends.remove(stage),
            (Action::Weigh, Self::Link(ends)) => return ends.clone().ask_weight(stage),
            (Action::Reverse, Self::Link(ends)) => ends.reverse(stage),
            (Action::BothWays, Self::Link(ends)) => ends.double(stage),
            (Action::Delete, &Self::Portal(index)) => portals::remove(stage, index),
            (Action::Weigh, Self::Portal(_)) => return self.ask(stage, "cost", None),
            (Action::Reverse, &Self::Portal(index)) => portals::reverse(stage, index),
            (Action::BothWays, &Self::Portal(index)) => portals::toggle_one_way(stage, index),
            (Action::Rename, _) => return self.ask(stage, "name", None),
            _ => return self.details(stage, 0),
        }
        Next::Stay
    }

    /// The menu of this thing's settings, with the row `selected`. A link has no settings, and gets
    /// a menu of actions.
    pub(super) fn details(&self, stage: &Stage, selected: usize) -> Next {
        let item = |key, label: &str, action| {
            let thing = self.clone();
            Item::new(key, label, move |stage| thing.act(action, stage))
        };
        let title = match self {
            Self::Agent(name) => format!("Agent {name}"),
            Self::Waypoint(name) => format!("Waypoint {name}"),
            Self::Portal(index) => format!("Portal {}", index + 1),
            Self::Link(_) => {
                let items = [
                    item(Some('W'), "weight…", Action::Weigh),
                    item(Some('V'), "both ways", Action::BothWays),
                    item(Some('v'), "reverse", Action::Reverse),
                    item(Some('x'), "delete", Action::Delete),
                ];
                return Menu::new(self.label(stage), items).into();
            }
        };
        let Some(settings) = self.settings(stage) else { return Next::Stay };
        let rows = settings.into_iter().enumerate().map(|(row, Setting { key, help, value })| {
            let thing = self.clone();
            Item::new(None, key, move |stage| thing.ask(stage, key, Some(row)))
                .detail(typed(value))
                .about(help)
        });
        let delete = item(None, "delete it", Action::Delete);
        Menu::new(title, rows.chain([delete])).searchable().select(selected).into()
    }

    fn settings(&self, stage: &Stage) -> Option<Vec<Setting>> {
        match self {
            Self::Agent(name) => Some(settings_of(stage.agent_named(name)?.spec(), stage)),
            Self::Waypoint(name) => Some(settings_of(&waypoints::spec(stage, name)?, stage)),
            &Self::Portal(index) => Some(settings_of(stage.settings().portals.get(index)?, stage)),
            Self::Link(_) => None,
        }
    }

    /// Asks for a new value of one setting, or toggles it if it is a flag. If it was chosen from a
    /// `row` of the form, the form reopens afterwards.
    fn ask(self, stage: &mut Stage, key: &'static str, row: Option<usize>) -> Next {
        let list = match (&self, key) {
            (Self::Agent(name), "costs") => agents::costs(stage, name, 0),
            (Self::Agent(name), "keys") => agents::keys(stage, name, 0),
            _ => None,
        };
        let setting = self.settings(stage).into_iter().flatten().find(|it| it.key == key);
        let (None, Some(Setting { help, value, .. })) = (&list, setting) else {
            return list.unwrap_or(Next::Stay);
        };
        let after = move |thing: &Self, stage: &Stage| {
            row.map_or(Next::Stay, |row| thing.details(stage, row))
        };
        let thing = self.clone();
        let set_now = move |value: Value, stage: &mut Stage| {
            if let Err(why) = thing.set(stage, key, Some(&value)) {
                stage.warn(why);
            }
            after(&thing, stage)
        };
        match value {
            Some(Value::Flag(is_on)) => set_now(Value::Flag(!is_on), stage),
            Some(Value::Text(mode)) if key == "mode" => {
                dialogs::modes(mode.parse().unwrap_or_default(), move |mode, stage| {
                    set_now(mode.name().into(), stage)
                })
            }
            value => {
                let unchanged = self.clone();
                let accept = move |text: &str, stage: &mut Stage| {
                    Ok(after(&self.set_typed(stage, key, text)?, stage))
                };
                Prompt::new(key, typed(value), accept)
                    .help(format!("{key} is {help}. Leave it empty for the default."))
                    .or_else(move |stage| after(&unchanged, stage))
                    .into()
            }
        }
    }

    /// Gives a setting a typed value. A cell or a list may be typed without its brackets.
    fn set_typed(&self, stage: &mut Stage, key: &str, text: &str) -> Result<Self, String> {
        let value = (!text.is_empty()).then(|| parse_value(text));
        match self.set(stage, key, value.as_ref()) {
            Err(why) if text.contains(',') => {
                self.set(stage, key, Some(&parse_value(&format!("[{text}]")))).map_err(|_| why)
            }
            outcome => outcome,
        }
    }

    /// Gives a setting a value, or else its default, and returns the thing by the name that it now has.
    fn set(&self, stage: &mut Stage, key: &str, value: Option<&Value>) -> Result<Self, String> {
        let place =
            value.filter(|_| PLACES.contains(&key)).map(|it| in_level(it, stage)).transpose()?;
        let value = place.as_ref().or(value);
        let (edit, renamed) = match self {
            Self::Agent(name) => {
                let new = changed(stage.agent_named(name).map(|it| it.spec().clone()), key, value)?;
                (agents::replacing(stage, name, &new), Self::Agent(new.name))
            }
            Self::Waypoint(name) => {
                let new = changed(waypoints::spec(stage, name), key, value)?;
                (waypoints::replacing(stage, name, &new)?, Self::Waypoint(new.name))
            }
            &Self::Portal(index) => {
                let new = changed(stage.settings().portals.get(index).cloned(), key, value)?;
                (Edit::settings(stage.level(), |it| it.portals[index] = new), self.clone())
            }
            Self::Link(_) => return Ok(self.clone()),
        };
        stage.try_edit(edit).map(|()| renamed)
    }
}

/// One row of a form.
struct Setting {
    key: &'static str,
    help: &'static str,
    value: Option<Value>,
}

/// The rows of the form for `spec`. In a game, a setting that is a cell is shown as `MAP:x,y`.
fn settings_of<T: Fields>(spec: &T, stage: &Stage) -> Vec<Setting> {
    let setting = |field: &Field<T>| {
        let is_in_map = stage.game().is_some() && PLACES.contains(&field.key());
        let value = field.get(spec).map(|value| match value.cell() {
            Ok(cell) if is_in_map => Value::Text(stage.cell_text(cell)),
            _ => value,
        });
        Setting { key: field.key(), help: field.help(), value }
    };
    T::FIELDS.iter().map(setting).collect()
}

fn changed<T: Fields>(spec: Option<T>, key: &str, value: Option<&Value>) -> Result<T, String> {
    let mut spec = spec.ok_or("It is no longer in the level.")?;
    match value {
        Some(value) => spec.set(key, value).map_err(|fault| fault.message)?,
        None => spec.reset(key),
    }
    Ok(spec)
}

/// A value as it is typed: a word needs no quotes, unless it would then be taken for something else.
fn typed(value: Option<Value>) -> String {
    match value {
        Some(Value::Text(text)) if parse_value(&text) == Value::Text(text.clone()) => text,
        value => value.as_ref().map(format_value).unwrap_or_default(),
    }
}

/// Converts a game's places in a typed value to cells of the whole level. A place is `MAP:x,y`, or
/// `x,y` in the map on show.
fn in_level(value: &Value, stage: &Stage) -> Result<Value, String> {
    let (Some(game), Some(shown)) = (stage.game(), stage.map()) else { return Ok(value.clone()) };
    let spot = match value {
        Value::Text(text) => game.parse_spot(text).or_else(|| match Place::from(text.as_str()) {
            Place::Cell(own) => Some((shown, own)),
            _ => None,
        }),
        _ => value.cell().ok().map(|own| (shown, own)),
    };
    match (spot, value) {
        (Some((map, own)), _) if map.area().contains(map.in_level(own)) => {
            Ok(map.in_level(own).into())
        }
        (Some((map, own)), _) => {
            Err(format!("{own} is outside {}, which is {}x{}.", map.name, map.width, map.height))
        }
        (None, Value::List(items)) => {
            items.iter().map(|it| in_level(it, stage)).collect::<Result<_, _>>().map(Value::List)
        }
        (None, _) => Ok(value.clone()),
    }
}
