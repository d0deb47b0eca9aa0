//! The first view: agents going about the level, and orders or keys for the chosen one.

use bungalow::grid::{Cell, Point};
use bungalow::level::{Mode, Place};
use bungalow::navigator::Reason;
use bungalow::sim::{Command, State};

use super::compare::Comparison;
use super::inspect::Inspector;
use super::sidebar;
use crate::tui::action::{Action, Context};
use crate::tui::dialogs::{self, Item, Menu};
use crate::tui::editor::Editor;
use crate::tui::input::Gesture;
use crate::tui::overlays;
use crate::tui::paint::{Canvas, Panel};
use crate::tui::scene::{self, Emphasis};
use crate::tui::stage::{Focus, Stage};
use crate::tui::view::{Next, View};

/// How many agents one key adds.
const CROWD_SIZE: usize = 100;
/// A thrown ball's speed, in cells a second.
const THROW_SPEED: f64 = 45.0;
/// The degrees off the agent's facing at which a ball with no aim is thrown.
const THROW_ASKEW: f64 = 25.0;
const NO_PATROL: &str = "It has no patrol yet. In the editor, t lays one out.";

pub(crate) struct Watch;

impl View for Watch {
    fn context(&self, stage: &Stage) -> Context {
        if stage.is_playing() { Context::Playing } else { Context::Watching }
    }

    fn act(&mut self, action: Action, stage: &mut Stage) -> Option<Next> {
        if act_as_player(action, stage) {
            return Some(Next::Stay);
        }
        match action {
            Action::Room(_) | Action::GoTo(_) => {
                if let Some(place) = stage.destination(action) {
                    send(stage, place);
                }
            }
            Action::Confirm => return Some(Next::Do(Action::Send(stage.cursor_cell()))),
            Action::Send(cell) => send(stage, stage.through_door(cell).into()),
            Action::Mode(mode) => set_mode(stage, mode),
            Action::Cycle => {
                let [first, second] = if stage.game().is_some() {
                    [Mode::AStar, Mode::Player]
                } else {
                    [Mode::Table, Mode::AStar]
                };
                set_mode(stage, if stage.agent().mode() == first { second } else { first });
            }
            Action::TakePortal => return Some(take_portal(stage)),
            Action::AddCrowd => add_crowd(stage),
            Action::Throw => throw(stage),
            Action::SendCrowd => {
                return Some(dialogs::rooms(stage, "Send the crowd to", send_crowd));
            }
            Action::Modes => {
                let choose = |mode, _: &mut Stage| Next::Do(Action::Mode(mode));
                return Some(dialogs::modes(stage.agent().mode(), choose));
            }
            Action::EditFile => return Some(dialogs::edit_file(stage)),
            Action::Edit => return Some(Next::Open(Box::new(Editor::new(stage)))),
            Action::Inspect => return Some(Next::Open(Box::new(Inspector::new(stage)))),
            Action::Compare => return Some(Next::Open(Box::new(Comparison::new(stage)))),
            _ => return None,
        }
        Some(Next::Stay)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, stage: &mut Stage) -> Next {
        let other =
            stage.agent_at(cell).filter(|&agent| agent != stage.chosen() && !stage.is_playing());
        match (gesture, other) {
            (Gesture::Press, Some(agent)) => stage.choose_and_say(agent),
            (Gesture::Press, None) => return Next::Do(Action::Send(cell)),
            (Gesture::RightClick, _) => {
                stage.put_cursor(cell, Focus::Free);
                return dialogs::cell(stage, cell);
            }
            _ => {}
        }
        Next::Stay
    }

    fn prepare(&mut self, stage: &mut Stage) {
        let (chosen, agent) = (stage.chosen(), stage.agent());
        if agent.state() == State::Stuck && agent.reason().is_some_and(is_cut_off) {
            let (here, options) = (stage.agent_cell(), stage.route_options());
            stage.insights.want_reachable(&stage.sim, here, options);
        }
        stage.needs.fog = true;
        stage.play.update_fog(&stage.sim, chosen);
        sidebar::prepare(stage);
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        scene::paint_run(stage, canvas, Emphasis::usual(stage), |_| {});
        scene::fog(stage, canvas);
    }

    fn panel(&self, stage: &Stage, panel: &mut Panel) {
        overlays::panel(stage, panel);
        sidebar::fill(stage, panel);
    }

    fn guidance(&self, stage: &Stage) -> String {
        let agent = stage.agent();
        let rooms = stage.graph().map(|graph| graph.rooms().len());
        let portal = stage.portals_from(stage.agent_cell()).find(|_| stage.is_playing());
        match (agent.mode(), agent.goal(), rooms) {
            _ if let Some((index, to)) = portal => {
                return if index < stage.first_own_portal() {
                    format!("> goes through to {}.", stage.cell_text(to))
                } else {
                    format!("> takes the {} to {}.", stage.portal_name(index), stage.cell_text(to))
                };
            }
            (Mode::Player, ..) if !stage.is_playing() => "Looking about. x goes back to playing.",
            (Mode::Player, Some(goal), _) => {
                let goal = stage.place_text(goal);
                return match agent.via().first() {
                    Some(via) => {
                        format!("Get to ○ {}, on the way to ◎ {goal}.", stage.place_text(via))
                    }
                    None => format!("Get to ◎ {goal}."),
                };
            }
            (Mode::Player, None, _) if stage.is_hex() => {
                "Move with y u b n and the arrows, or click where to go."
            }
            (Mode::Player, None, _) => "Move with the arrows, or click where to go.",
            (Mode::Crowd, ..) => "A adds a hundred agents, and G sends them all to a room.",
            (Mode::Patrol, ..) if agent.spec().patrol.is_empty() => NO_PATROL,
            _ if !stage.bounds().contains(stage.agent_cell()) => {
                "Click a cell to send the agent here. Esc goes back to the agent."
            }
            _ if stage.game().is_some() => {
                "Click a cell, or a door to go through it. M lists the maps."
            }
            _ if !stage.shown.numbered.is_empty() => {
                "Press a place's number to go there, or click any cell."
            }
            _ if stage.has_places() || rooms == Some(0) => "Click a cell to send the agent there.",
            (.., None) => {
                "Rooms are found when first needed, which is slow here. A* (a) needs none."
            }
            _ if stage.camera.would_zoom_out() => {
                "Press a room's number, or click any cell. z shows the whole level."
            }
            _ => "Press a room's number to go there, or click any cell.",
        }
        .to_owned()
    }
}

/// Whether the reason is that the goal lies in another part of the level.
const fn is_cut_off(reason: &Reason) -> bool {
    use Reason::{Barred, Forbidden, Locked, NeedsKey, TooBig, Walled};
    matches!(reason, Locked(_) | Walled(_) | TooBig(..) | NeedsKey(..) | Forbidden(_) | Barred(..))
}

fn send(stage: &mut Stage, goal: Place) {
    let from = stage.agent_cell();
    stage.focus = Focus::Agent;
    if let Some(to) = stage.locate(&goal).filter(|&to| to != from) {
        stage.last_trip = Some((from, to));
    }
    stage.order(Command::Send { agent: stage.chosen(), goal }, Stage::report_orders);
}

fn set_mode(stage: &mut Stage, mode: Mode) {
    (stage.play.is_looking, stage.play.dash) = (false, None);
    if mode == Mode::Player && stage.game().is_some() {
        stage.focus_on_agent();
    }
    stage.order(Command::SetMode { agent: stage.chosen(), mode }, |stage| {
        let mode = stage.agent().mode();
        stage.say(format!("Mode {mode}: {}.", dialogs::about_mode(mode)));
        if stage.agent().reason().is_some() {
            stage.report_orders();
        } else if mode == Mode::Patrol && stage.agent().spec().patrol.is_empty() {
            stage.warn(NO_PATROL);
        }
    });
}

fn add_crowd(stage: &mut Stage) {
    let before = stage.sim.agents().len();
    if stage.command(Command::AddCrowd(CROWD_SIZE)) {
        let count = stage.sim.agents().len() - before;
        stage.say(format!("Added {count} agents. G sends the crowd to a room."));
    }
}

fn send_crowd(action: Action, stage: &mut Stage) -> Next {
    let count = stage.sim.agents().iter().filter(|agent| agent.mode() == Mode::Crowd).count();
    if count == 0 {
        stage.warn("There is no crowd yet. A adds a hundred agents.");
    } else if let Some(place) = stage.destination(action) {
        stage.say(format!("{count} agents are heading for {}.", stage.place_text(&place)));
        stage.command(Command::SendCrowd(place));
    }
    Next::Stay
}

fn throw(stage: &mut Stage) {
    let from = stage.agent_cell();
    let target = stage.pointed().filter(|&cell| cell != from);
    let aim = target.map(|cell| stage.geometry().between(from, cell).angle());
    let velocity = Point::from_angle(aim.unwrap_or_else(|| stage.agent().facing() + THROW_ASKEW))
        * THROW_SPEED;
    stage.command(Command::Throw { from, velocity });
}

/// Carries out an action for playing an agent. Returns false for any other action.
fn act_as_player(action: Action, stage: &mut Stage) -> bool {
    let (agent, is_playing) = (stage.chosen(), stage.is_playing());
    match action {
        Action::Move(dx, dy) if is_playing => {
            stage.play.dash = None;
            stage.focus_on_agent();
            stage.command(stage.sim.step_towards(agent, dx, dy));
        }
        Action::Dash(dx, dy) if is_playing => {
            (stage.play.dash, stage.focus) = (Some((dx, dy)), Focus::Agent);
        }
        Action::Look if stage.agent().mode() != Mode::Player => find_player(stage),
        Action::Look | Action::Back if stage.play.is_looking => {
            stage.play.is_looking = false;
            stage.focus_on_agent();
        }
        Action::Look => {
            stage.play.is_looking = true;
            stage.put_cursor(stage.agent_cell(), Focus::Cursor);
        }
        Action::Fog => stage.play.toggle_fog(),
        Action::Turns => {
            stage.play.has_turns ^= true;
            stage.say(if stage.play.has_turns {
                "Time passes only when you move. 5 waits a turn."
            } else {
                "Time runs on."
            });
        }
        _ => return false,
    }
    true
}

/// Goes back to the agent that is being played, or else to the one that is meant to be.
fn find_player(stage: &mut Stage) {
    let (agents, lead) = (stage.sim.agents(), stage.sim.lead());
    let played =
        [lead].into_iter().chain(0..agents.len()).find(|&it| agents[it].mode() == Mode::Player);
    stage.choose(played.unwrap_or(lead));
    stage.play.is_looking = false;
    stage.focus_on_agent();
    if played.is_none() {
        let name = stage.agent().name();
        stage.say(format!("Nobody is being played. To play @ {name}, choose its mode with m."));
    }
}

/// Takes the portal that the player stands on. Of several, asks which.
fn take_portal(stage: &mut Stage) -> Next {
    let take = |stage: &mut Stage, to| {
        stage.play.dash = None;
        stage.focus_on_agent();
        stage.command(Command::TakePortal { agent: stage.chosen(), to });
        Next::Stay
    };
    let portals: Vec<_> = stage.portals_from(stage.agent_cell()).collect();
    if portals.len() < 2 {
        return take(stage, None);
    }
    let items = portals.into_iter().enumerate().map(|(row, (index, to))| {
        Item::new(Item::digit(row), stage.portal_name(index), move |stage| take(stage, Some(to)))
            .detail(format!("to {}", stage.cell_text(to)))
    });
    Menu::new("Which way?", items).into()
}
