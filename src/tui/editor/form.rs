//! The settings of an agent, a waypoint or a portal, as a form made from its table of fields.

use bungalow::formats::{format_value, parse_value};
use bungalow::grid::Keys;
use bungalow::level::{
    AgentSpec, Costs, Edit, Field, Fields, Place, PortalSpec, Value, WaypointSpec,
};

use super::{agents, palette, portals, waypoints};
use crate::tui::dialogs::{self, Item, Menu, Prompt};
use crate::tui::stage::Stage;
use crate::tui::view::Next;

#[derive(Clone)]
pub(super) struct Form<T> {
    kind: &'static str,
    name: String,
    get: fn(&Stage, &str) -> Option<T>,
    /// The edit that puts new settings in place of those of a name.
    put: fn(&Stage, &str, T) -> Result<Edit, String>,
    remove: fn(&mut Stage, &str),
    /// Whether `name` is its field of that name, and not its number.
    goes_by_name: bool,
    /// A list to choose from in place of typing a field, if it has one.
    list: fn(&Stage, &str, &str) -> Option<Next>,
}

pub(super) fn agent(name: String) -> Form<AgentSpec> {
    Form {
        kind: "Agent",
        name,
        get: |stage, name| Some(stage.agent_named(name)?.spec().clone()),
        put: |stage, name, mut new| {
            Ok(Edit::settings(stage.level(), |settings| {
                if let Some(spec) = agents::listed_spec(settings, stage, name) {
                    let new_name = std::mem::replace(&mut new.name, name.to_owned());
                    *spec = new;
                    settings.rename_agent(name, &new_name);
                }
            }))
        },
        remove: agents::remove,
        goes_by_name: true,
        list: list_for,
    }
}

pub(super) fn waypoint(name: String) -> Form<WaypointSpec> {
    Form {
        kind: "Waypoint",
        name,
        get: |stage, name| {
            let found =
                || Some(WaypointSpec::new(name, stage.navigator().waypoint_named(name)?.cell));
            stage.settings().waypoint(name).cloned().or_else(found)
        },
        put: |stage, name, mut new| {
            Ok(waypoints::adoption_for(stage, [name])?.and_settings(stage.level(), |settings| {
                if let Some(spec) = settings.waypoints.iter_mut().find(|spec| spec.name == name) {
                    let new_name = std::mem::replace(&mut new.name, name.to_owned());
                    *spec = new;
                    settings.rename_waypoint(name, &new_name);
                }
            }))
        },
        remove: waypoints::remove,
        goes_by_name: true,
        list: |_, _, _| None,
    }
}

pub(super) fn portal(index: usize) -> Form<PortalSpec> {
    fn index_of(number: &str) -> usize {
        number.parse::<usize>().map_or(usize::MAX, |number| number - 1)
    }
    Form {
        kind: "Portal",
        name: (index + 1).to_string(),
        get: |stage, number| stage.settings().portals.get(index_of(number)).cloned(),
        put: |stage, number, new| {
            Ok(Edit::settings(stage.level(), |settings| settings.portals[index_of(number)] = new))
        },
        remove: |stage, number| portals::remove(stage, index_of(number)),
        goes_by_name: false,
        list: |_, _, _| None,
    }
}

/// A value as it is typed: a word needs no quotes, unless it would then be taken for something else.
fn typed(value: Option<Value>) -> String {
    match value {
        Some(Value::Text(text)) if parse_value(&text) == Value::Text(text.clone()) => text,
        value => value.as_ref().map(format_value).unwrap_or_default(),
    }
}

/// A cell named by its map, in a game. An agent's places are named so already.
fn in_own_maps(value: Value, stage: &Stage) -> Value {
    match (value.cell(), value) {
        (Ok(cell), _) if stage.game().is_some() => Value::Text(stage.spot(cell)),
        (_, value) => value,
    }
}

/// A typed value with the level's cell for each of a game's: `MAP:x,y`, or `x,y` of the map on show.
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

impl<T: Fields> Form<T> {
    /// The settings that hold places.
    const PLACES: [&str; 6] = ["at", "from", "to", "goal", "via", "patrol"];

    fn shown(field: &Field<T>, owner: &T, stage: &Stage) -> Option<Value> {
        let value = field.get(owner)?;
        Some(if Self::PLACES.contains(&field.key()) { in_own_maps(value, stage) } else { value })
    }

    pub(super) fn menu(self, stage: &Stage, selected: usize) -> Next {
        let Some(owner) = (self.get)(stage, &self.name) else { return Next::Stay };
        let fields = T::FIELDS.iter().enumerate().map(|(index, field)| {
            let form = self.clone();
            Item::new(None, field.key(), move |stage| form.ask(stage, index, true))
                .detail(typed(Self::shown(field, &owner, stage)))
                .about(field.help())
        });
        let Self { name, remove, .. } = self.clone();
        let delete = Item::new(None, "delete it", move |stage| {
            remove(stage, &name);
        });
        Menu::new(format!("{} {}", self.kind, self.name), fields.chain([delete]))
            .searchable()
            .select(selected)
            .into()
    }

    pub(super) fn ask_for(self, stage: &mut Stage, key: &str) -> Next {
        self.ask(stage, T::FIELDS.iter().position(|field| field.key() == key).unwrap_or(0), false)
    }

    /// Changes one field, and then goes back to the form if it `returns`.
    fn ask(self, stage: &mut Stage, index: usize, returns: bool) -> Next {
        let field = &T::FIELDS[index];
        if let Some(list) = (self.list)(stage, &self.name, field.key()) {
            return list;
        }
        let value =
            (self.get)(stage, &self.name).and_then(|owner| Self::shown(field, &owner, stage));
        let after = move |form: Self, stage: &Stage| {
            if returns { form.menu(stage, index) } else { Next::Stay }
        };
        let (form, unchanged) = (self.clone(), self.clone());
        let set_now = move |value: Value, stage: &mut Stage| {
            let changed = form.set(stage, field, Some(&value)).map_err(|why| stage.warn(why));
            after(changed.unwrap_or_else(|()| form.clone()), stage)
        };
        match value {
            Some(Value::Flag(is_on)) => set_now(Value::Flag(!is_on), stage),
            Some(Value::Text(mode)) if field.key() == "mode" => {
                dialogs::modes(mode.parse().unwrap_or_default(), move |mode, stage| {
                    set_now(mode.name().into(), stage)
                })
            }
            value => {
                let accept = move |text: &str, stage: &mut Stage| {
                    let as_cell = text.contains(',').then(|| parse_value(&format!("[{text}]")));
                    let value = (!text.is_empty()).then(|| parse_value(text));
                    let form = self.set(stage, field, value.as_ref());
                    let form = form.or_else(|why| {
                        self.set(stage, field, Some(&as_cell.ok_or(&why)?)).map_err(|_| why)
                    })?;
                    Ok(after(form, stage))
                };
                let help =
                    format!("{} is {}. Leave it empty for the default.", field.key(), field.help());
                Prompt::new(field.key(), typed(value), accept)
                    .help(help)
                    .or_else(move |stage| after(unchanged, stage))
                    .into()
            }
        }
    }

    /// Sets a field, or resets it, and returns the form under the name that its subject now has.
    fn set(
        &self,
        stage: &mut Stage,
        field: &Field<T>,
        value: Option<&Value>,
    ) -> Result<Self, String> {
        let mut owner = (self.get)(stage, &self.name).ok_or("It is no longer in the level.")?;
        let is_place = Self::PLACES.contains(&field.key());
        let place = value.filter(|_| is_place).map(|it| in_level(it, stage)).transpose()?;
        match place.as_ref().or(value) {
            Some(value) => owner.set(field.key(), value).map_err(|fault| fault.message)?,
            None => owner.reset(field.key()),
        }
        let name = match field.get(&owner) {
            Some(Value::Text(name)) if field.key() == "name" && self.goes_by_name => name,
            _ => self.name.clone(),
        };
        let edit = (self.put)(stage, &self.name, owner)?;
        stage.try_edit(edit)?;
        Ok(Self { name, ..self.clone() })
    }
}

/// The list for one of an agent's settings, if that has one.
fn list_for(stage: &Stage, agent: &str, setting: &str) -> Option<Next> {
    match setting {
        "costs" => costs(stage, agent, 0),
        "keys" => keys(stage, agent, 0),
        _ => None,
    }
}

fn keys(stage: &Stage, agent: &str, selected: usize) -> Option<Next> {
    let held = &stage.agent_named(agent)?.spec().keys;
    let mut names: Vec<_> = stage.settings().legend.key_names(Keys::ALL).collect();
    names.extend(held.iter().map(String::as_str));
    names.sort_unstable();
    names.dedup();
    names.first()?;
    let items = names.into_iter().enumerate().map(|(index, name)| {
        let (agent, key) = (agent.to_owned(), name.to_owned());
        let is_held = held.contains(&key);
        let toggle = move |stage: &mut Stage| {
            agents::change(stage, &agent, String::new(), |spec| {
                spec.keys.retain(|other| *other != key);
                spec.keys.extend((!is_held).then_some(key));
            });
            keys(stage, &agent, index).unwrap_or(Next::Stay)
        };
        Item::new(Item::digit(index), name, toggle).detail(if is_held { "held" } else { "" })
    });
    Some(Menu::new(format!("The keys that {agent} starts with"), items).select(selected).into())
}

fn costs(stage: &Stage, agent: &str, selected: usize) -> Option<Next> {
    let own = &stage.agent_named(agent)?.spec().costs;
    let mut glyphs = palette::glyphs(stage);
    glyphs.retain(|glyph| !glyph.is_control());
    let others: Vec<_> = own.iter().map(|it| it.0).filter(|it| !glyphs.contains(it)).collect();
    let items = glyphs.into_iter().chain(others).enumerate().map(|(index, glyph)| {
        let cost = agents::own_cost(own, glyph);
        let cost = cost.map(|(_, cost)| cost.map_or("no".to_owned(), |cost| cost.to_string()));
        let (agent, now) = (agent.to_owned(), cost.clone().unwrap_or_default());
        let label = format!("{glyph} {}", palette::name(stage, glyph));
        Item::new(Item::digit(index), label, move |_| ask_cost(agent, glyph, now, index))
            .detail(cost.unwrap_or_default())
    });
    Some(Menu::new(format!("What {agent} pays"), items).select(selected).into())
}

fn ask_cost(agent: String, glyph: char, now: String, row: usize) -> Next {
    let title = format!("What {agent} pays on {glyph}");
    let accept = move |text: &str, stage: &mut Stage| {
        let cost = match text {
            "" => None,
            "n" | "no" | "false" => Some(None),
            number => Some(Some(number.parse().map_err(|_| "Type a number, or no.")?)),
        };
        let (old, mut new) =
            (stage.agent_named(&agent).ok_or("It has gone.")?.spec(), Costs::default());
        let kept = old.costs.iter().filter(|&(other, _)| other != glyph);
        for (glyph, cost) in kept.chain(cost.map(|cost| (glyph, cost))) {
            new.set(glyph, cost).map_err(|error| error.to_string())?;
        }
        agents::change(stage, &agent, String::new(), |spec| spec.costs = new);
        Ok(costs(stage, &agent, row).unwrap_or(Next::Stay))
    };
    Prompt::new(title, now, accept)
        .help("A cost, or no if it can't go there. Leave it empty for the tile's own.")
        .into()
}
