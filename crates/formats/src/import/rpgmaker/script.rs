//! What an event's commands can do to the player and to other events. Nothing is run.

use std::collections::HashSet;

use bungalow_core::grid::Cell;
use serde_json::Value as Json;

use super::model::{Command, CommonEvent};
use crate::import::project::MAX_DEPTH;

const EXIT_EVENT: i64 = 115;
const CALL: i64 = 117;
const JUMP_TO_LABEL: i64 = 119;
const SET_SWITCHES: i64 = 121;
const TRANSFER: i64 = 201;
const PLACE_VEHICLE: i64 = 202;
const PLACE_EVENT: i64 = 203;
const MOVE_ROUTE: i64 = 205;
const BOARD: i64 = 206;
const ERASE: i64 = 214;
const CHANGE_TILESET: i64 = 282;
const GAME_OVER: i64 = 353;
const TO_TITLE: i64 = 354;
const SCRIPT: i64 = 355;
const MORE_SCRIPT: i64 = 655;

/// The code of a move route's jump. Codes from 1 up to this one all move the character.
const JUMP: i64 = 14;
const THROUGH_ON: i64 = 37;
/// The targets of a move route that are not an event's id.
const PLAYER: i64 = -1;
const THIS_EVENT: i64 = 0;

/// A page's commands, each with its depth in branches. The common events that they set off are
/// inlined.
pub(super) struct Script<'a>(Vec<(usize, &'a Command)>);

/// One way in which a script takes the player away.
#[derive(Clone, PartialEq)]
pub(super) struct Exit {
    /// The map's id and the cell, unless the game ends or only the running game knows.
    pub(super) to: Option<(i64, Cell)>,
    /// How far the player is then made to move, if at all.
    pub(super) forced_move: Option<Cell>,
    /// Whether it is taken whenever the script runs.
    pub(super) is_certain: bool,
}

impl<'a> Script<'a> {
    pub(super) fn of(list: &'a [Command], common: &'a [Option<CommonEvent>]) -> Self {
        let mut script = Self(Vec::new());
        script.add(list, common, 0, 0, &mut HashSet::new());
        script
    }

    fn add(
        &mut self,
        list: &'a [Command],
        common: &'a [Option<CommonEvent>],
        indent: usize,
        calls: usize,
        seen: &mut HashSet<usize>,
    ) {
        for command in list {
            let indent = indent + usize::from(command.indent.unwrap_or(0));
            self.0.push((indent, command));
            let is_switched_on = |event: &CommonEvent| {
                event.trigger > 0
                    && (command.number(0)..=command.number(1)).contains(&event.switch_id)
            };
            let called: Vec<_> = match command.code {
                CALL => vec![command.number(0) as usize],
                SET_SWITCHES if command.number(2) == 0 => (0..common.len())
                    .filter(|&id| common[id].as_ref().is_some_and(is_switched_on))
                    .collect(),
                _ => continue,
            };
            for id in called {
                if calls < MAX_DEPTH
                    && let Some(Some(event)) = common.get(id)
                    && seen.insert(id)
                {
                    let indent = indent + usize::from(command.code != CALL);
                    self.add(&event.list, common, indent, calls + 1, seen);
                }
            }
        }
    }

    fn commands(&self) -> impl Iterator<Item = &'a Command> {
        self.0.iter().map(|line| line.1)
    }

    /// Every place where the script can leave the player. A transfer that is always followed by
    /// another is only a cutscene on the way, and is left out.
    pub(super) fn exits(&self) -> Vec<Exit> {
        /// What is sure to follow a command.
        #[derive(Clone, Copy, Default)]
        struct After {
            leaves: bool,
            forced_move: Option<Cell>,
        }
        let can_stop = self.commands().any(|it| matches!(it.code, EXIT_EVENT | JUMP_TO_LABEL));
        let (mut exits, mut by_indent) = (Vec::new(), vec![After::default()]);
        for &(indent, command) in self.0.iter().rev() {
            by_indent.resize(indent + 1, by_indent[by_indent.len() - 1]);
            let after = &mut by_indent[indent];
            match command.code {
                TRANSFER | GAME_OVER | TO_TITLE => {
                    let is_direct = command.code == TRANSFER && command.number(0) == 0;
                    let at = Cell::new(clamped(command.number(2)), clamped(command.number(3)));
                    let exit = Exit {
                        to: is_direct.then_some((command.number(1), at)),
                        forced_move: after.forced_move,
                        is_certain: indent == 0 && !can_stop,
                    };
                    exits.extend((!after.leaves).then_some(exit));
                    *after = After { leaves: true, forced_move: None };
                }
                EXIT_EVENT | JUMP_TO_LABEL => *after = After::default(),
                MOVE_ROUTE if command.number(0) == PLAYER && moves(command) => {
                    after.forced_move =
                        Some(steps(command).fold(after.forced_move.unwrap_or_default(), step));
                }
                _ => {}
            }
        }
        exits.dedup();
        if exits.is_empty() && self.commands().any(may_carry_off) {
            exits.push(Exit { to: None, forced_move: None, is_certain: false });
        }
        exits
    }

    /// Whether the script moves the player, or changes what can be walked.
    pub(super) fn takes_over(&self) -> bool {
        self.commands().any(|it| {
            it.code == CHANGE_TILESET
                || it.code == MOVE_ROUTE && it.number(0) == PLAYER && moves(it)
        })
    }

    /// The ids of the events that the script moves, erases or lets the player through. `own` is the
    /// id of its own event.
    pub(super) fn displaced(&self, own: i64) -> impl Iterator<Item = i64> {
        let ids = self.commands().filter_map(|command| match command.code {
            ERASE => Some(THIS_EVENT),
            PLACE_EVENT => Some(command.number(0)),
            MOVE_ROUTE if moves(command) => Some(command.number(0)),
            _ => None,
        });
        ids.map(move |id| if id == THIS_EVENT { own } else { id })
    }
}

/// Clamps a coordinate, so that adding to it can't overflow.
fn clamped(number: i64) -> i32 {
    number.clamp(i16::MIN.into(), i16::MAX.into()) as i32
}

/// The steps of a move route, with their codes.
fn steps(route: &Command) -> impl Iterator<Item = (i64, &Json)> {
    let list = route.parameters[1]["list"].as_array().into_iter().flatten();
    list.map(|step| (step["code"].as_i64().unwrap_or(0), &step["parameters"]))
}

fn moves(route: &Command) -> bool {
    steps(route).any(|(code, _)| matches!(code, 1..=JUMP | THROUGH_ON))
}

/// The cell after one step of a move route. Only the four straight steps and jumps are followed;
/// any other step leaves the cell unchanged.
fn step(from: Cell, (code, parameters): (i64, &Json)) -> Cell {
    let number = |index: usize| parameters[index].as_i64().unwrap_or(0);
    let (dx, dy) = match code {
        1 => (0, 1),
        2 => (-1, 0),
        3 => (1, 0),
        4 => (0, -1),
        JUMP => (clamped(number(0)), clamped(number(1))),
        _ => (0, 0),
    };
    Cell::new(clamped((from.x + dx).into()), clamped((from.y + dy).into()))
}

/// Whether a command may take the player where no step leads.
fn may_carry_off(command: &Command) -> bool {
    const CALLS: [&str; 5] = ["Transfer", "SceneManager", "$gamePlayer.", "close(", "CommonEvent"];
    match command.code {
        PLACE_VEHICLE | BOARD => true,
        MOVE_ROUTE if command.number(0) == PLAYER => {
            let is_leap = |step| self::step(Cell::default(), step) != Cell::default();
            steps(command).any(|step| step.0 == THROUGH_ON || step.0 == JUMP && is_leap(step))
        }
        SCRIPT | MORE_SCRIPT => {
            let code = command.parameters[0].as_str().unwrap_or_default();
            CALLS.iter().any(|call| code.contains(call))
        }
        _ => false,
    }
}
