//! Random levels with every feature mixed, and a plain oracle that goes by their glyphs alone.

use std::collections::HashMap;
use std::fmt::Write;

use bungalow::grid::Cell;
use pathfinding::prelude::dijkstra_reach;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::walled;

const LEGEND: &str = r#"
[legend]
"!" = { gives = "brass" }
"?" = { gives = "iron" }
"^" = { kind = "door", needs = "brass" }
":" = { kind = "door", needs = "iron" }
"/" = { no_entry = ["left", "right"] }
"*" = { opaque = true }
"#;

/// An agent's own costs, as a file has them and as the oracle does.
type Costs = (&'static str, &'static [(char, Option<f64>)]);

const COSTS: [Costs; 3] = [
    ("{}", &[]),
    (r#"{ "~" = 0.5, "&" = 1 }"#, &[('~', Some(0.5)), ('&', Some(1.0))]),
    (r#"{ "+" = false, "^" = 2 }"#, &[('+', None), ('^', Some(2.0))]),
];

/// A level with one agent, `you`, and how that moves.
#[derive(Clone, Debug)]
pub(crate) struct Mixed {
    pub(crate) rows: Vec<String>,
    diagonals: &'static str,
    /// Each with its cost, and whether it is one-way.
    portals: Vec<(Cell, Cell, f64, bool)>,
    costs: usize,
    holds_brass: bool,
    pub(crate) turn: f64,
    pub(crate) from: Cell,
    pub(crate) via: Vec<Cell>,
    pub(crate) to: Cell,
}

pub(crate) fn mixed() -> impl Strategy<Value = Mixed> {
    let portal = (any::<[Index; 2]>(), select(vec![0.1, 1.0, 4.0]), any::<bool>());
    (
        walled(".................####~~+&←→↑↓//*!?^^::"),
        select(vec!["none", "strict", "strict", "loose", "any"]),
        prop::collection::vec(portal, 0..3),
        (0..COSTS.len(), prop::bool::weighted(0.2), select(vec![0.0, 0.0, 0.3])),
        prop::collection::vec(any::<Index>(), 2..5),
    )
        .prop_filter_map(
            "no floor",
            |(rows, diagonals, portals, (costs, holds_brass, turn), places)| {
                let glyphs = (0..).zip(&rows).flat_map(|(y, row)| {
                    (0..).zip(row.chars()).map(move |(x, it)| (Cell::new(x, y), it))
                });
                let floor: Vec<_> =
                    glyphs.filter(|it| ".!/→".contains(it.1)).map(|it| it.0).collect();
                floor.first()?;
                let cell = |index: &Index| *index.get(&floor);
                let portals = portals
                    .iter()
                    .map(|([from, to], cost, one_way)| (cell(from), cell(to), *cost, *one_way));
                let (from, to, via) =
                    (cell(&places[0]), cell(&places[1]), places[2..].iter().map(cell).collect());
                Some(Mixed {
                    portals: portals.collect(),
                    rows,
                    diagonals,
                    costs,
                    holds_brass,
                    turn,
                    from,
                    via,
                    to,
                })
            },
        )
}

/// A cell, whether brass and iron are held, the last step, and the places passed.
type State = (Cell, [bool; 2], Option<(i32, i32)>, usize);

impl Mixed {
    /// The map, with further settings for `you`.
    pub(crate) fn text(&self, settings: &str) -> String {
        let mut text = format!(
            "{}\n\n[map]\nversion = 1\ndiagonals = '{}'\n{LEGEND}",
            self.rows.join("\n"),
            self.diagonals
        );
        for (from, to, cost, one_way) in &self.portals {
            _ = writeln!(
                text,
                "[[portals]]\nfrom = [{from}]\nto = [{to}]\ncost = {cost}\none_way = {one_way}"
            );
        }
        let via: Vec<_> = self.via.iter().map(|cell| format!("[{cell}]")).collect();
        let keys = if self.holds_brass { "'brass'" } else { "" };
        _ = writeln!(
            text,
            "[[agents]]\nname = 'you'\nat = [{}]\ngoal = [{}]\nvia = [{}]",
            self.from,
            self.to,
            via.join(", ")
        );
        _ = writeln!(
            text,
            "costs = {}\nkeys = [{keys}]\nturn_cost = {}\n{settings}",
            COSTS[self.costs].0, self.turn
        );
        text
    }

    /// The same with only straight steps, and portals as long as a whole number of those.
    pub(crate) fn on_the_beat(mut self) -> Self {
        self.portals.iter_mut().for_each(|portal| portal.2 = portal.2.ceil());
        Self { diagonals: "none", ..self }
    }

    fn glyph(&self, cell: Cell) -> char {
        self.rows[cell.y as usize].chars().nth(cell.x as usize).unwrap()
    }

    /// What `you` pays on a cell, if it can stand there with these keys.
    pub(crate) fn cost(&self, cell: Cell, [brass, iron]: [bool; 2]) -> Option<f64> {
        let glyph = self.glyph(cell);
        let own = COSTS[self.costs].1.iter().find(|own| own.0 == glyph);
        let cost = own.map_or(
            (!"#&".contains(glyph)).then_some(if glyph == '~' { 5.0 } else { 1.0 }),
            |own| own.1,
        );
        cost.filter(|_| (brass || glyph != '^') && (iron || glyph != ':'))
    }

    /// Whether a step to a neighbour goes through a barred side, by either way round.
    pub(crate) fn is_barred(&self, from: Cell, to: Cell) -> bool {
        let bars = |from: Cell, to: Cell| match (to.x - from.x, to.y - from.y) {
            (1, 0) => "←/".contains(self.glyph(to)),
            (-1, 0) => "→/".contains(self.glyph(to)),
            (0, 1) => self.glyph(to) == '↑',
            (0, -1) => self.glyph(to) == '↓',
            _ => false,
        };
        [Cell::new(from.x, to.y), Cell::new(to.x, from.y)]
            .into_iter()
            .any(|by| bars(from, by) || bars(by, to))
    }

    pub(crate) fn has_portal(&self, from: Cell, to: Cell) -> bool {
        self.portals
            .iter()
            .any(|&(a, b, _, one_way)| (a, b) == (from, to) || (b, a) == (from, to) && !one_way)
    }

    fn arrive(
        &self,
        (_, [brass, iron], _, passed): State,
        to: Cell,
        step: Option<(i32, i32)>,
        via: &[Cell],
    ) -> State {
        let keys = [brass || self.glyph(to) == '!', iron || self.glyph(to) == '?'];
        (to, keys, step, passed + via[passed..].iter().take_while(|&&place| place == to).count())
    }

    fn steps(&self, state @ (at, keys, last, _): State, via: &[Cell]) -> Vec<(State, u64)> {
        let (mut steps, add) = (Vec::new(), |to, step, cost: f64| {
            (self.arrive(state, to, step, via), (cost * 1e9).round() as u64)
        });
        let needed = [("none", 3), ("strict", 2), ("loose", 1), ("any", 0)]
            .into_iter()
            .find(|it| it.0 == self.diagonals)
            .unwrap()
            .1;
        for step @ (dx, dy) in
            (0..9).map(|way| (way % 3 - 1, way / 3 - 1)).filter(|&step| step != (0, 0))
        {
            let to = at.offset(dx, dy);
            let free = [at.offset(dx, 0), at.offset(0, dy)]
                .iter()
                .filter_map(|&it| self.cost(it, keys))
                .count();
            if let Some((here, there)) = self.cost(at, keys).zip(self.cost(to, keys))
                && (dx * dy == 0 || free >= needed)
                && !self.is_barred(at, to)
            {
                let turn = if last.is_some_and(|last| last != step) { self.turn } else { 0.0 };
                steps.push(add(
                    to,
                    Some(step),
                    at.distance(to) * f64::midpoint(here, there) + turn,
                ));
            }
        }
        for &(a, b, cost, one_way) in self.portals.iter().filter(|portal| portal.0 != portal.1) {
            steps.extend((a == at).then(|| add(b, None, cost)));
            steps.extend((b == at && !one_way).then(|| add(a, None, cost)));
        }
        steps
    }

    /// The least cost to each cell that can be reached after some places.
    pub(crate) fn costs_after(&self, via: &[Cell]) -> HashMap<Cell, f64> {
        let start =
            self.arrive((self.from, [self.holds_brass, false], None, 0), self.from, None, via);
        let mut costs = HashMap::new();
        for state in dijkstra_reach(&start, |&state| self.steps(state, via))
            .filter(|it| it.node.3 == via.len())
        {
            costs.entry(state.node.0).or_insert(state.total_cost as f64 / 1e9);
        }
        costs
    }

    /// The least cost of the whole errand, if it can be done.
    pub(crate) fn least(&self) -> Option<f64> {
        self.costs_after(&self.via).get(&self.to).copied()
    }
}
