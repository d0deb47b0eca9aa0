//! The manual's rules of movement, written out plainly. They go by glyphs, and ask the library nothing.

use std::collections::HashMap;

use bungalow::grid::{Cell, Point};
use pathfinding::prelude::{bfs_reach, dijkstra_reach};
use proptest::sample::Index;

pub(super) const LEGEND: &str = r#"[legend]
"!" = { gives = "brass" }
"?" = { gives = "iron" }
"^" = { kind = "door", needs = "brass" }
":" = { kind = "door", needs = "iron" }
"/" = { no_entry = ["left", "right"] }
"*" = { opaque = true }"#;

/// An agent's own costs, as a file has them and as the oracle does.
type Costs = (&'static str, &'static [(char, Option<f64>)]);

pub(super) const COSTS: [Costs; 3] = [
    ("{}", &[]),
    (r#"{ "~" = 0.5, "&" = 1 }"#, &[('~', Some(0.5)), ('&', Some(1.0))]),
    (r#"{ "+" = false, "^" = 2 }"#, &[('+', None), ('^', Some(2.0))]),
];

/// Whether the keys brass and iron are held.
pub(super) type Held = [bool; 2];

/// How an agent moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gait {
    pub(super) size: usize,
    /// The number of its [`COSTS`].
    pub(super) costs: usize,
    pub(super) turn: f64,
}

impl Gait {
    pub(super) const PLAIN: Self = Self { size: 1, costs: 0, turn: 0.0 };

    /// The cells under an agent whose top left cell is this.
    pub(super) fn body(self, corner: Cell) -> impl Iterator<Item = Cell> {
        let size = self.size as i32;
        (0..size * size).map(move |index| corner.offset(index % size, index / size))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Portal {
    pub(super) from: Cell,
    pub(super) to: Cell,
    pub(super) cost: f64,
    pub(super) is_one_way: bool,
}

/// The rules of the board, as a file has them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Board {
    pub(super) cells: &'static str,
    pub(super) diagonals: &'static str,
    pub(super) diagonal_cost: Option<f64>,
    pub(super) pay: &'static str,
}

impl Board {
    pub(super) fn is_hex(self) -> bool {
        self.cells != "square"
    }

    /// Where a cell lies on the plane, with neighbours 1 apart.
    pub(super) fn centre(self, Cell { x, y }: Cell) -> Point {
        let shift = |line: i32| f64::from((line & 1 == 1) == self.cells.contains("odd")) / 2.0;
        let (column, row, across) = (f64::from(x), f64::from(y), 0.75f64.sqrt());
        match self.cells {
            "square" => Point::new(column, row),
            "hex-odd-rows" | "hex-even-rows" => Point::new(column + shift(y), row * across),
            _ => Point::new(column * across, row + shift(x)),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Ground {
    pub(super) rows: Vec<Vec<char>>,
    pub(super) board: Board,
    pub(super) locked: Vec<Cell>,
    pub(super) portals: Vec<Portal>,
}

/// A step's end and its cost, and its direction unless it is through a portal.
type Step = (Cell, f64, Option<(i32, i32)>);

impl Ground {
    pub(super) fn cells(&self) -> Vec<Cell> {
        let row = |y| (0..self.rows[0].len() as i32).map(move |x| Cell::new(x, y));
        (0..self.rows.len() as i32).flat_map(row).collect()
    }

    /// Where an agent can stand with no key.
    pub(super) fn floor(&self, gait: Gait) -> Vec<Cell> {
        self.cells().into_iter().filter(|&it| self.cost(gait, it, [false; 2]).is_some()).collect()
    }

    pub(super) fn door(&self, which: Index) -> Option<Cell> {
        let mut doors = self.cells();
        doors.retain(|&cell| "+^:".contains(self.glyph(cell)));
        (!doors.is_empty()).then(|| *which.get(&doors))
    }

    fn glyph(&self, cell: Cell) -> char {
        *self.rows.get(cell.y as usize).and_then(|row| row.get(cell.x as usize)).unwrap_or(&'#')
    }

    /// What an agent pays on a cell, if it can stand there with these keys.
    pub(super) fn cost(&self, gait: Gait, corner: Cell, [brass, iron]: Held) -> Option<f64> {
        let cost = |cell| {
            let glyph = self.glyph(cell);
            let usual = (!"#&=".contains(glyph)).then_some(if glyph == '~' { 5.0 } else { 1.0 });
            let own = COSTS[gait.costs].1.iter().find(|own| own.0 == glyph);
            let is_shut =
                self.locked.contains(&cell) || !brass && glyph == '^' || !iron && glyph == ':';
            own.map_or(usual, |own| own.1).filter(|_| !is_shut)
        };
        let is_thin_wall = |a, b| self.bars(a, b) && self.bars(b, a);
        let straddles = gait.size > 1
            && gait.body(corner).any(|a| gait.body(corner).any(|b| is_thin_wall(a, b)));
        let dearest = gait.body(corner).try_fold(0.0, |most, cell| Some(cost(cell)?.max(most)));
        dearest.filter(|_| !straddles)
    }

    /// The keys that are held after standing on a cell.
    pub(super) fn take(&self, gait: Gait, corner: Cell, [brass, iron]: Held) -> Held {
        let covers = |key| gait.body(corner).any(|cell| self.glyph(cell) == key);
        [brass || covers('!'), iron || covers('?')]
    }

    /// Whether a straight step enters a cell through a barred side.
    fn bars(&self, from: Cell, to: Cell) -> bool {
        match (to.x - from.x, to.y - from.y) {
            (1, 0) => "←/".contains(self.glyph(to)),
            (-1, 0) => "→/".contains(self.glyph(to)),
            (0, 1) => self.glyph(to) == '↑',
            (0, -1) => self.glyph(to) == '↓',
            _ => false,
        }
    }

    /// Whether a step takes any cell of an agent through a barred side, by either way round.
    fn is_barred(&self, gait: Gait, corner: Cell, (dx, dy): (i32, i32)) -> bool {
        gait.body(corner).any(|from| {
            let bars_way = |by| self.bars(from, by) || self.bars(by, from.offset(dx, dy));
            bars_way(from.offset(dx, 0)) || bars_way(from.offset(0, dy))
        })
    }

    pub(super) fn steps(&self, gait: Gait, at: Cell, keys: Held) -> Vec<Step> {
        let (board, cost) = (self.board, |cell| self.cost(gait, cell, keys));
        let Some(here) = cost(at) else { return Vec::new() };
        let free_beside = ["any", "loose", "strict"].iter().position(|&it| it == board.diagonals);
        let walk = |way @ (dx, dy): (i32, i32)| {
            let (to, there) = (at.offset(dx, dy), cost(at.offset(dx, dy))?);
            let free = || [at.offset(dx, 0), at.offset(0, dy)].into_iter().filter_map(cost).count();
            let line = board.centre(to) - board.centre(at);
            let (is_allowed, length) = match line.length() {
                ..1.01 => (to != at, 1.0),
                _ if board.is_hex() => return None,
                length => (
                    free_beside.is_some_and(|needed| free() >= needed),
                    board.diagonal_cost.unwrap_or(length),
                ),
            };
            let rate = if board.pay == "entering" { there } else { f64::midpoint(here, there) };
            let heading = ((2.0 * line.x).round() as i32, (2.0 * line.y).round() as i32);
            (is_allowed && !self.is_barred(gait, at, way)).then_some((
                to,
                length * rate,
                Some(heading),
            ))
        };
        let hop = |it: &Portal| {
            let back = (it.to == at && !it.is_one_way).then_some(it.from);
            let to = if it.from == at { it.to } else { back? };
            (to != at && cost(to).is_some()).then_some((to, it.cost, None))
        };
        let walks = (0..9).map(|way| (way % 3 - 1, way / 3 - 1)).filter_map(walk);
        walks.chain(self.portals.iter().filter_map(hop)).collect()
    }

    /// The least cost to each cell that can be reached after some places, fetching keys.
    pub(super) fn costs_after(
        &self,
        gait: Gait,
        (from, keys): (Cell, Held),
        via: &[Cell],
    ) -> HashMap<Cell, f64> {
        // A state is a cell, the keys held, the last step's direction, and the places passed.
        let arrive = |to, keys, way: Option<(i32, i32)>, passed: usize| {
            let places = via[passed..].iter().take_while(|&&place| place == to).count();
            (to, self.take(gait, to, keys), way.filter(|_| gait.turn > 0.0), passed + places)
        };
        let mut known = HashMap::new();
        let onward = |&(at, keys, last, passed): &(Cell, Held, Option<_>, usize)| {
            let next = |&(to, cost, way): &Step| {
                let turns = last.zip(way).is_some_and(|(last, way)| last != way);
                let cost = cost + if turns { gait.turn } else { 0.0 };
                (arrive(to, keys, way, passed), (cost * 1e9).round() as u64)
            };
            let steps = known.entry((at, keys)).or_insert_with(|| self.steps(gait, at, keys));
            steps.iter().map(next).collect::<Vec<_>>()
        };
        let mut costs = HashMap::new();
        for state in dijkstra_reach(&arrive(from, keys, None, 0), onward) {
            if state.node.3 == via.len() {
                costs.entry(state.node.0).or_insert(state.total_cost as f64 / 1e9);
            }
        }
        costs
    }

    /// Whether an agent can get to a goal, by way of some places.
    pub(super) fn has_way(&self, gait: Gait, start: (Cell, Held), via: &[Cell], to: Cell) -> bool {
        self.costs_after(Gait { turn: 0.0, ..gait }, start, via).contains_key(&to)
    }

    /// Whether a member of a crowd, which takes no diagonal step and has no keys, can get to a goal.
    pub(super) fn has_crowd_way(&self, from: Cell, to: Cell) -> bool {
        let ground = Self { board: Board { diagonals: "none", ..self.board }, ..self.clone() };
        let onward = |&at: &Cell| ground.steps(Gait::PLAIN, at, [false; 2]).into_iter();
        bfs_reach(from, |at| onward(at).map(|step| step.0)).any(|cell| cell == to)
    }
}
