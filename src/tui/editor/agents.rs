//! Adding, changing, dragging and removing agents.

use bungalow::grid::{Cell, Tile};
use bungalow::level::{AgentSpec, Costs, Edit, Mode, Place, Settings};
use bungalow::sim::Command;

use super::{links, palette};
use crate::tui::action::Role;
use crate::tui::dialogs::{Item, Menu, Prompt};
use crate::tui::stage::Stage;
use crate::tui::view::Next;

const PLAIN_REMARK: &str = ", who sees nothing. t lays out its patrol. G adds guards who see.";
/// How many cells from a waypoint a dropped agent snaps on to it.
const SNAP_CELLS: f64 = 1.5;

/// An agent's entry in `settings`. An agent that exists only in the run is added to them first.
pub(super) fn listed_spec<'a>(
    settings: &'a mut Settings,
    stage: &Stage,
    name: &str,
) -> Option<&'a mut AgentSpec> {
    let agent = stage.agent_named(name)?;
    // A level that lists no agents gets a default one. Listing any other would remove it, so it is
    // listed too.
    let unasked = stage.agent_named(AgentSpec::YOU).filter(|_| settings.agents.is_empty());
    for agent in unasked.into_iter().chain([agent]) {
        if settings.agents.iter().all(|spec| spec.name != agent.name()) {
            let mut spec = agent.spec().clone();
            spec.at.get_or_insert_with(|| stage.sim.cell_of(agent).into());
            settings.agents.push(spec);
        }
    }
    settings.agents.iter_mut().find(|spec| spec.name == name)
}

/// Edits one agent's settings as a step of the history, and says `done`. Returns whether the edit
/// was made.
pub(super) fn change(
    stage: &mut Stage,
    name: &str,
    done: String,
    change: impl FnOnce(&mut AgentSpec),
) -> bool {
    let edit = Edit::settings(stage.level(), |settings| {
        if let Some(spec) = listed_spec(settings, stage, name) {
            change(spec);
        }
    });
    stage.edit(edit, done)
}

/// The edit that gives an agent new settings. If its name changes, every reference to it is renamed
/// too.
pub(super) fn replacing(stage: &Stage, name: &str, new: &AgentSpec) -> Edit {
    Edit::settings(stage.level(), |settings| {
        if let Some(spec) = listed_spec(settings, stage, name) {
            spec.clone_from(new);
            name.clone_into(&mut spec.name);
            settings.rename_agent(name, &new.name);
        }
    })
}

/// `name` if it is free, and otherwise `name` with the lowest number that makes it free, as in
/// `guard 2`.
pub(super) fn numbered(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = name.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
    let stem = stem.map_or(name, |(stem, _)| stem);
    let numbered = (2..usize::MAX).map(|number| format!("{stem} {number}"));
    [name.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

pub(super) fn remove(stage: &mut Stage, name: &str) {
    if stage.settings().agents.iter().all(|spec| spec.name != name) {
        return stage.say(format!("{name} is only in this run, not in the level."));
    }
    stage.edit_settings(format!("Deleted {name}."), |settings| settings.remove_agent(name));
}

/// Whether the chosen agent could stand on a cell, given any key.
pub(super) fn suits_chosen(stage: &Stage, cell: Cell) -> bool {
    let level = stage.level();
    can_stand_on(&stage.agent().spec().costs, level.plan().glyph(cell), level.tile(cell))
}

/// An agent's own entry for a glyph: the glyph, and its cost unless the agent can't go there.
fn own_cost(costs: &Costs, glyph: char) -> Option<(char, Option<f64>)> {
    costs.iter().find(|&(costed, _)| costed == glyph)
}

/// Whether an agent could stand on a glyph and its tile, given any key.
pub(super) fn can_stand_on(costs: &Costs, glyph: char, tile: Tile) -> bool {
    own_cost(costs, glyph).map_or(tile.is_walkable(), |(_, cost)| cost.is_some())
}

/// Gives each agent the same cost on the glyph `new` as on `old`, which it was derived from, unless
/// it has a cost for `new` already. So an agent that can cross water still can once a thin wall is
/// drawn along it.
pub(super) fn inherit_costs(agents: &mut [AgentSpec], old: char, new: char) {
    for agent in agents {
        let own = |glyph| own_cost(&agent.costs, glyph);
        if let (Some((_, cost)), None) = (own(old), own(new)) {
            _ = agent.costs.set(new, cost);
        }
    }
}

/// What the agent tool adds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Template {
    /// A guard that sees nothing until it is given a quarry.
    Plain,
    Role(Role),
    CopyOf(String),
}

impl Template {
    /// What to say in place of the tool's own guidance.
    pub(super) fn guidance(&self) -> Option<String> {
        Some(match self {
            Self::Plain => return None,
            Self::Role(Role::Player) => "Click where the player is to start.".to_owned(),
            Self::Role(role) => format!(
                "Click to add a {}, drag an agent to move it, click one for its settings.",
                role.name()
            ),
            Self::CopyOf(name) => format!("Click wherever a copy of {name} is to start."),
        })
    }

    pub(super) fn add(&self, stage: &mut Stage, cell: Cell) {
        if !stage.grid().is_walkable(cell) {
            return stage.warn("An agent needs floor.");
        }
        let (mut spec, remark) = match self {
            Self::Role(Role::Player) => return put_player(stage, cell),
            Self::Plain => (plain(stage), PLAIN_REMARK.to_owned()),
            Self::Role(Role::Guard) => guard(stage),
            Self::Role(Role::Wanderer) => wanderer(),
            Self::CopyOf(name) => match stage.sim.agent_named(name) {
                Some(agent) => copy(stage, agent, cell),
                None => return stage.warn(format!("{name} is no longer in the level.")),
            },
        };
        let name = numbered(&spec.name, |name| stage.sim.agent_named(name).is_some());
        (spec.name, spec.at) = (name.clone(), Some(stage.place_at(cell)));
        let edit = Edit::settings(stage.level(), |settings| {
            if settings.agents.is_empty() {
                listed_spec(settings, stage, AgentSpec::YOU);
            }
            settings.agents.push(spec);
        });
        if stage.edit(edit, format!("Added {name}{remark}")) {
            stage.choose(stage.sim.agent_named(&name).unwrap_or(0));
        }
    }
}

/// The name of the level's player, or else of the default agent, which could become the player.
fn player(stage: &Stage) -> Option<&str> {
    let specs = &stage.settings().agents;
    let you = || specs.iter().find(|spec| spec.name == AgentSpec::YOU);
    let written = specs.iter().find(|spec| spec.mode == Mode::Player).or_else(you);
    written.map(|spec| spec.name.as_str()).or(specs.is_empty().then_some(AgentSpec::YOU))
}

fn plain(stage: &Stage) -> AgentSpec {
    let mut spec = AgentSpec::new("guard", Cell::default());
    spec.speed = 5.0;
    // Table mode would first need the rooms of the whole game to be found, which is slow.
    if stage.game().is_some() {
        spec.mode = Mode::AStar;
    }
    spec
}

fn guard(stage: &Stage) -> (AgentSpec, String) {
    let mut spec = plain(stage);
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
    spec.mode = Mode::Walk;
    spec.speed = 4.0;
    spec.pause = 0.5;
    (spec, ", who walks the links at random.".to_owned())
}

/// A copy of an agent that starts at `cell`, and the end of the message about it. Its patrol is
/// shifted along with the start, if every stop is a cell and lands on floor.
fn copy(stage: &Stage, agent: usize, cell: Cell) -> (AgentSpec, String) {
    let navigator = stage.navigator();
    let mut spec = stage.sim.agents()[agent].spec().clone();
    let start = spec.at.as_ref().and_then(|at| navigator.locate(at).ok()).unwrap_or(cell);
    let shift = |place: &Place| match *place {
        Place::Cell(stop) => Some(stop.offset(cell.x - start.x, cell.y - start.y))
            .filter(|&stop| navigator.grid().is_walkable(stop))
            .map(Place::Cell),
        _ => None,
    };
    let remark = match spec.patrol.iter().map(shift).collect::<Option<Vec<_>>>() {
        None => ", on the same patrol.",
        Some(beat) if beat.is_empty() => ".",
        Some(beat) => {
            spec.patrol = beat;
            ", on a patrol of the same shape."
        }
    };
    (spec, remark.to_owned())
}

/// Makes the player start at `cell`, adding one if the level has none. Agents that have sight and
/// no quarry then hunt the player.
fn put_player(stage: &mut Stage, cell: Cell) {
    let (name, place) = (player(stage).unwrap_or(AgentSpec::YOU).to_owned(), stage.place_at(cell));
    let done = format!("The player starts at {}. e sets its goal.", stage.cell_text(cell));
    let edit = Edit::settings(stage.level(), |settings| {
        if listed_spec(settings, stage, &name).is_none() {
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

/// An agent that has been picked up.
pub(super) struct DraggedAgent {
    pub(super) name: String,
    from: Cell,
    goal: Option<Place>,
    pub(super) has_moved: bool,
}

/// Picks up the agent on a cell, or a moving one beside it. If there is none, adds one.
pub(super) fn pick_up_or_add(
    stage: &mut Stage,
    cell: Cell,
    template: &Template,
) -> Option<DraggedAgent> {
    let passing = || {
        stage.sim.agents().iter().position(|agent| {
            agent.ahead().next().is_some() && agent.position().distance(cell.into()) <= SNAP_CELLS
        })
    };
    let Some(index) = stage.agent_at(cell).or_else(passing) else {
        template.add(stage, cell);
        return None;
    };
    stage.choose(index);
    let dragged = DraggedAgent {
        name: stage.agent().name().to_owned(),
        from: cell,
        goal: stage.agent().goal().cloned(),
        has_moved: false,
    };
    dragged.put(stage, cell);
    Some(dragged)
}

/// Moves an agent to a place in the current run, without editing the level, and lets it carry on
/// from there.
pub(super) fn move_in_run(stage: &mut Stage, name: String, place: &Place) {
    if let (Some(agent), Some(from)) = (stage.sim.agent_named(&name), stage.locate(place)) {
        let goal = stage.sim.agents()[agent].goal().cloned();
        DraggedAgent { name, from, goal, has_moved: false }.put_back(stage);
    }
}

impl DraggedAgent {
    fn put(&self, stage: &mut Stage, cell: Cell) {
        if let Some(agent) = stage.sim.agent_named(&self.name) {
            stage.command(Command::Put { agent, cell });
            stage.trail.clear();
        }
    }

    /// Gives the agent its mode and its goal again, so that it sets off from where it now is.
    pub(super) fn resume(&self, stage: &mut Stage) {
        let Some(agent) = stage.sim.agent_named(&self.name) else { return };
        stage.command(Command::SetMode { agent, mode: stage.sim.agents()[agent].mode() });
        if let Some(goal) =
            self.goal.clone().filter(|_| stage.sim.agents()[agent].mode() != Mode::Player)
        {
            stage.command(Command::Send { agent, goal });
        }
    }

    pub(super) fn carry(&mut self, stage: &mut Stage) {
        self.has_moved |= stage.cursor_cell() != self.from;
        self.put(stage, stage.cursor_cell());
    }

    pub(super) fn put_back(&self, stage: &mut Stage) {
        self.put(stage, self.from);
        self.resume(stage);
    }

    /// Drops the agent, and makes `cell` its start in the level, or nearby floor or a nearby
    /// waypoint.
    pub(super) fn drop_at(self, stage: &mut Stage, cell: Cell) {
        let grid = stage.grid();
        let floor = (!suits_chosen(stage, cell)).then(|| grid.nearest_walkable(cell));
        let cell = floor.flatten().unwrap_or(cell);
        let nearest = links::snap(stage, cell).map(|waypoint| waypoint.cell);
        let waypoint =
            nearest.filter(|&at| at.distance(cell) <= SNAP_CELLS && grid.can_walk(cell, at));
        let (name, cell) = (&self.name, waypoint.unwrap_or(cell));
        let place = stage.place_at(cell);
        let done = format!("{name} now starts at {}.", stage.place_name(&place));
        change(stage, name, done, |spec| spec.at = Some(place));
        self.put(stage, cell);
        let has_no_goal = self.goal.is_none() && Mode::ROUTING.contains(&stage.agent().mode());
        if waypoint.is_some() && has_no_goal && stage.agent().name() == name {
            stage.command(Command::SetMode { agent: stage.chosen(), mode: Mode::Walk });
            stage.add_remark("It sets off along the links.");
        } else if waypoint.is_some() {
            self.resume(stage);
        }
    }
}

/// The menu of the keys that an agent could start with. `None` if the level has no keys.
pub(super) fn keys(stage: &Stage, agent: &str, selected: usize) -> Option<Next> {
    let held = &stage.agent_named(agent)?.spec().keys;
    let mut names: Vec<_> = stage.key_names().collect();
    names.extend(held.iter().map(String::as_str));
    names.sort_unstable();
    names.dedup();
    names.first()?;
    let items = names.into_iter().enumerate().map(|(index, name)| {
        let (agent, key) = (agent.to_owned(), name.to_owned());
        let is_held = held.contains(&key);
        let toggle = move |stage: &mut Stage| {
            change(stage, &agent, String::new(), |spec| {
                spec.keys.retain(|other| *other != key);
                spec.keys.extend((!is_held).then_some(key));
            });
            keys(stage, &agent, index).unwrap_or(Next::Stay)
        };
        Item::new(Item::digit(index), name, toggle).detail(if is_held { "held" } else { "" })
    });
    Some(Menu::new(format!("The keys that {agent} starts with"), items).select(selected).into())
}

/// The menu of what an agent pays on each tile.
pub(super) fn costs(stage: &Stage, agent: &str, selected: usize) -> Option<Next> {
    let own = &stage.agent_named(agent)?.spec().costs;
    let mut glyphs = palette::glyphs(stage);
    glyphs.retain(|glyph| !glyph.is_control());
    let others: Vec<_> = own.iter().map(|it| it.0).filter(|it| !glyphs.contains(it)).collect();
    let items = glyphs.into_iter().chain(others).enumerate().map(|(index, glyph)| {
        let cost = own_cost(own, glyph);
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
        let old = stage.agent_named(&agent).ok_or("It has gone.")?.spec();
        let mut new = Costs::default();
        let kept = old.costs.iter().filter(|&(other, _)| other != glyph);
        for (glyph, cost) in kept.chain(cost.map(|cost| (glyph, cost))) {
            new.set(glyph, cost).map_err(|error| error.to_string())?;
        }
        change(stage, &agent, String::new(), |spec| spec.costs = new);
        Ok(costs(stage, &agent, row).unwrap_or(Next::Stay))
    };
    Prompt::new(title, now, accept)
        .help("A cost, or no if it can't go there. Leave it empty for the tile's own.")
        .into()
}
