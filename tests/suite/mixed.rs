//! Random levels with every feature mixed, and what is done to them during a run.

mod oracle;
mod referee;
mod stealth;
mod stress;

use std::collections::HashMap;
use std::fmt::{self, Write};

use bungalow::grid::{Cell, Point};
use bungalow::level::{Mode, Place};
use bungalow::sim::Command;
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use self::oracle::{Board, COSTS, Gait, Ground, LEGEND, Portal};
use crate::support::{HEXAGONS, walled};

/// A level, and a script for its run.
#[derive(Clone)]
pub(crate) struct Mixed {
    ground: Ground,
    /// Each with its further settings.
    waypoints: Vec<(Cell, &'static str)>,
    /// The first is `you`.
    cast: Vec<Role>,
    /// Each input with the ticks that are run before it.
    script: Vec<(usize, Input)>,
}

/// An agent of the level.
#[derive(Clone, Debug)]
pub(crate) struct Role {
    pub(crate) from: Cell,
    pub(crate) via: Vec<Cell>,
    pub(crate) to: Cell,
    gait: Gait,
    holds_brass: bool,
    mode: Mode,
    /// Whether `to` and `via` are its errand. They are also its beat, if it is a patrol.
    has_goal: bool,
    hunts: Option<usize>,
    settings: String,
}

#[derive(Clone, Debug)]
enum Input {
    Command(Command),
    Paint(Cell, char),
    /// Paints the cell that lies so many cells ahead of an agent.
    PaintAhead(usize, f64, char),
    /// Locks one of the doors, or unlocks it.
    Lock(Index),
    AddPortal(Portal),
    RemovePortal,
    Resize(usize, usize),
    Undo,
}

const CRAMPED: &str = ".................####~~+&=←→↑↓//*!?^^::";
const ROOMY: &str = "...........................................................###~~~+&←→↑↓/*!?^:";
const PAINTS: &str = "###..~+←→↑↓/*!^";

fn portal(floor: &[Cell]) -> impl Strategy<Value = Portal> + use<> {
    (select(floor.to_vec()), select(floor.to_vec()), select(vec![1.0, 0.1, 4.0]), any::<bool>())
        .prop_map(|(from, to, cost, is_one_way)| Portal { from, to, cost, is_one_way })
}

/// Settings that the oracle has no need to know of.
fn settings() -> impl Strategy<Value = String> {
    let seldom = |line| weighted(0.2).prop_map(move |is_set| if is_set { line } else { "" });
    let speed = select(vec!["speed = 25\n", "speed = 12.5\n", "speed = 19\n", "speed = 130\n"]);
    let lines = [
        "avoid = true\n",
        "pause = 0.1\n",
        "swing = { amount = 5, period = 1 }\n",
        "blocks_sight = true\n",
        "repeat = 'back'\n",
        "sight = 3\n",
        "cone = 90\n",
        "sweep = { angle = 200, period = 0.8 }\n",
        "chase = false\n",
        "fire = { delay = 0.2 }\n",
    ];
    (speed, lines.map(seldom)).prop_map(|(speed, lines)| speed.to_owned() + &lines.concat())
}

fn role(ground: &Ground) -> impl Strategy<Value = Role> + use<> {
    let sizes = if ground.board.is_hex() { vec![1] } else { vec![1, 1, 1, 2] };
    let gait = (select(sizes), select(vec![0, 0, 1, 2]), select(vec![0.0, 0.0, 0.3]));
    let gait = gait.prop_map(|(size, costs, turn)| Gait { size, costs, turn });
    let mode = select([&[Mode::AStar, Mode::Table, Mode::Crowd], Mode::ALL].concat());
    let hunts = prop::option::weighted(0.25, 0..MAX_AGENTS);
    let ground = ground.clone();
    (gait, weighted(0.2), mode, weighted(0.3), hunts, settings(), vec(any::<Index>(), 2..5))
        .prop_map(move |(gait, holds_brass, mode, is_sent, hunts, settings, places)| {
            let is_plain = mode == Mode::Crowd || ground.floor(gait).is_empty();
            let gait = if is_plain { Gait::PLAIN } else { gait };
            let floor = ground.floor(gait);
            let cells: Vec<_> = places.iter().map(|place| *place.get(&floor)).collect();
            Role {
                from: cells[0],
                via: if is_plain { Vec::new() } else { cells[2..].to_vec() },
                to: cells[1],
                gait,
                holds_brass: holds_brass && !is_plain,
                mode,
                has_goal: is_sent || !matches!(mode, Mode::Walk | Mode::Patrol),
                hunts,
                settings,
            }
        })
}

const MAX_AGENTS: usize = 5;

fn input(ground: &Ground) -> impl Strategy<Value = Input> + use<> {
    let floor = ground.floor(Gait::PLAIN);
    let (on_floor, anywhere) = (|| select(floor.clone()), || select(ground.cells()));
    let (agent, glyph) = (|| 0..MAX_AGENTS, || select(PAINTS.chars().collect::<Vec<_>>()));
    let named = select(vec!["p0", "p1", "Room 1", "Room 2"]).prop_map(Place::from);
    let goal = prop_oneof![3 => on_floor().prop_map(Place::Cell), 1 => named];
    let mode = select(Mode::ALL);
    let command = prop_oneof![
        4 => (agent(), goal).prop_map(|(agent, goal)| Command::Send { agent, goal }),
        3 => (agent(), mode).prop_map(|(agent, mode)| Command::SetMode { agent, mode }),
        6 => (agent(), -1..2, -1..2).prop_map(|(agent, dx, dy)| Command::Step { agent, dx, dy }),
        1 => agent().prop_map(|agent| Command::TakePortal { agent, to: None }),
        1 => (agent(), anywhere()).prop_map(|(agent, cell)| Command::Put { agent, cell }),
        1 => (1..4usize).prop_map(Command::AddCrowd),
        1 => on_floor().prop_map(|cell| Command::SendCrowd(cell.into())),
        1 => on_floor().prop_map(|from| Command::Throw { from, velocity: Point::new(9.0, 4.0) }),
    ];
    prop_oneof![
        12 => command.prop_map(Input::Command),
        3 => (anywhere(), glyph()).prop_map(|(cell, glyph)| Input::Paint(cell, glyph)),
        4 => (agent(), 0.0..2.0, glyph()).prop_map(|(a, b, c)| Input::PaintAhead(a, b, c)),
        2 => any::<Index>().prop_map(Input::Lock),
        1 => portal(&floor).prop_map(Input::AddPortal),
        1 => Just(Input::RemovePortal),
        1 => (agent(), 1..3usize).prop_map(|(agent, size)| Input::Resize(agent, size)),
        2 => Just(Input::Undo),
    ]
}

fn board() -> impl Strategy<Value = Board> {
    let cells = select([&HEXAGONS[..], &["square"; 8]].concat());
    let diagonals = select(vec!["strict", "strict", "none", "loose", "any"]);
    let cost = prop::option::weighted(0.4, select(vec![1.0, 1.5, 2.0]));
    (cells, diagonals, cost, select(vec!["crossing", "crossing", "entering"])).prop_map(
        |(cells, diagonals, diagonal_cost, pay)| Board { cells, diagonals, diagonal_cost, pay },
    )
}

pub(crate) fn mixed() -> impl Strategy<Value = Mixed> {
    let ground = (prop_oneof![walled(ROOMY), walled(CRAMPED)], board(), any::<Option<Index>>())
        .prop_map(|(rows, board, lock)| {
            // Hexagons have no sides to bar.
            let glyph = |it| if board.is_hex() && "←→↑↓/".contains(it) { '#' } else { it };
            let rows = rows.iter().map(|row| row.chars().map(glyph).collect()).collect();
            let ground = Ground { rows, board, locked: Vec::new(), portals: Vec::new() };
            Ground { locked: lock.and_then(|it| ground.door(it)).into_iter().collect(), ..ground }
        });
    ground.prop_filter("no floor", |it| !it.floor(Gait::PLAIN).is_empty()).prop_flat_map(|ground| {
        let floor = ground.floor(Gait::PLAIN);
        let habit = select(vec!["", ", pause = 0.1", ", sway = { x = true }"]);
        (
            vec(portal(&floor), 0..3),
            vec((select(floor), habit), 0..3),
            vec(role(&ground), 1..=MAX_AGENTS),
            vec((0..12usize, input(&ground)), 0..16),
        )
            .prop_map(move |(portals, mut waypoints, cast, script)| {
                waypoints.dedup_by_key(|waypoint| waypoint.0);
                Mixed { ground: Ground { portals, ..ground.clone() }, waypoints, cast, script }
            })
    })
}

fn list<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> String {
    cells.into_iter().map(|cell| format!("[{cell}]")).collect::<Vec<_>>().join(", ")
}

fn name(agent: usize) -> &'static str {
    ["you", "ann", "bob", "cat", "dan"][agent]
}

impl Role {
    fn text(&self, agent: usize) -> String {
        let mut text = format!("[[agents]]\nname = '{}'\nat = [{}]\n", name(agent), self.from);
        if self.has_goal {
            _ = writeln!(text, "goal = [{}]\nvia = [{}]", self.to, list(&self.via));
        }
        let Gait { size, costs, turn } = self.gait;
        let keys = if self.holds_brass { "'brass'" } else { "" };
        _ = writeln!(text, "size = {size}\ncosts = {}", COSTS[costs].0);
        _ = writeln!(text, "keys = [{keys}]\nturn_cost = {turn}");
        text
    }

    const fn keys(&self) -> oracle::Held {
        [self.holds_brass, false]
    }
}

impl Mixed {
    fn ground_text(&self) -> String {
        let Ground { rows, board, locked, portals } = &self.ground;
        let mut text = rows.iter().map(|row| String::from_iter(row) + "\n").collect::<String>();
        _ = writeln!(
            text,
            "\n[map]\nversion = 1\ncells = '{}'\npay = '{}'",
            board.cells, board.pay
        );
        if !board.is_hex() {
            _ = writeln!(text, "diagonals = '{}'", board.diagonals);
            text.extend(board.diagonal_cost.map(|cost| format!("diagonal_cost = {cost}\n")));
        }
        _ = writeln!(text, "locked = [{}]\n{LEGEND}\n[waypoints]", list(locked));
        for (number, (cell, settings)) in self.waypoints.iter().enumerate() {
            _ = writeln!(text, "p{number} = {{ at = [{cell}]{settings} }}");
        }
        for Portal { from, to, cost, is_one_way } in portals {
            _ = writeln!(text, "[[portals]]\nfrom = [{from}]\nto = [{to}]");
            _ = writeln!(text, "cost = {cost}\none_way = {is_one_way}");
        }
        text
    }

    /// The map with all its agents.
    pub(crate) fn whole_text(&self) -> String {
        let mut text = self.ground_text();
        for (agent, role) in self.cast.iter().enumerate() {
            _ = write!(
                text,
                "{}mode = '{}'\n{}",
                role.text(agent),
                role.mode.name(),
                role.settings
            );
            if role.mode == Mode::Patrol {
                let beat = role.via.iter().chain([&role.to, &role.from]);
                _ = writeln!(text, "patrol = [{}]", list(beat));
            }
            if let Some(quarry) = role.hunts.filter(|&it| it != agent && it < self.cast.len()) {
                _ = writeln!(text, "hunts = '{}'", name(quarry));
            }
        }
        text
    }

    pub(crate) fn you(&self) -> &Role {
        &self.cast[0]
    }

    /// The map with only `you` and its errand, and further settings for it.
    pub(crate) fn text(&self, settings: &str) -> String {
        let you = Role { has_goal: true, ..self.you().clone() };
        format!("{}{}{settings}\n", self.ground_text(), you.text(0))
    }

    /// This level with no diagonal steps, and portals as long as a whole number of those.
    pub(crate) fn on_the_beat(mut self) -> Self {
        self.ground.portals.iter_mut().for_each(|portal| portal.cost = portal.cost.ceil());
        self.ground.board.diagonals = "none";
        self
    }

    /// The least cost to each cell that `you` can reach after some places.
    pub(crate) fn costs_after(&self, via: &[Cell]) -> HashMap<Cell, f64> {
        let you = self.you();
        self.ground.costs_after(you.gait, (you.from, you.keys()), via)
    }

    /// The least cost of the whole errand of `you`, if it can be done.
    pub(crate) fn least(&self) -> Option<f64> {
        self.costs_after(&self.you().via).get(&self.you().to).copied()
    }
}

impl fmt::Debug for Mixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}\n{:?}", self.whole_text(), self.script)
    }
}
