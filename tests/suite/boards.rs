//! Hexagons, `pay` and `diagonal_cost` through the navigator and a run, against a plain search and
//! cases worked on paper.

use std::collections::{HashMap, HashSet};

use bungalow::analysis::{self, Playtest, Verdict};
use bungalow::grid::{Cell, Cells, Geometry, Pay};
use bungalow::level::{Edit, Level, Mode};
use bungalow::navigator::RouteOptions;
use bungalow::sim::{Command, EventKind, Sim, State};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{HEXAGONS, KEYS, level, navigator, run, seeded, sim, walled};

/// A board's rules, by the manual's words alone.
#[derive(Clone, Copy, Debug)]
struct Rules {
    cells: &'static str,
    diagonals: &'static str,
    diagonal_cost: f64,
    pay: &'static str,
}

impl Rules {
    fn any() -> impl Strategy<Value = Self> {
        let cells = select([&HEXAGONS[..], &["square"; 3]].concat());
        let (diagonals, pay) =
            (select(&["none", "strict", "any"][..]), select(&["crossing", "entering"][..]));
        (cells, diagonals, select(&[1.0, 1.5, 2.0][..]), pay).prop_map(
            |(cells, diagonals, diagonal_cost, pay)| Self { cells, diagonals, diagonal_cost, pay },
        )
    }

    fn map(self, rows: &[String], more: &str) -> String {
        let Self { cells, diagonals, diagonal_cost, pay } = self;
        let squares = format!("diagonals = '{diagonals}'\ndiagonal_cost = {diagonal_cost}");
        let squares = if cells == "square" { &squares } else { "" };
        format!(
            "{}\n[map]\nversion = 1\ncells = '{cells}'\npay = '{pay}'\n{squares}\n{more}",
            rows.join("\n")
        )
    }

    fn are_neighbours(self, from: Cell, to: Cell) -> bool {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let (along, across, line) =
            if self.cells.ends_with("rows") { (dx, dy, from.y) } else { (dy, dx, from.x) };
        let leaning = if (line % 2 == 1) == self.cells.contains("odd") { 1 } else { -1 };
        from.steps_to(to) == 1
            && (self.cells == "square" || along * across == 0 || along == leaning)
    }

    fn step_cost(self, level: &Level, from: Cell, to: Cell) -> Option<f64> {
        let cost = |cell| match level.plan().glyph(cell) {
            '.' | '+' => Some(1.0),
            '~' => Some(5.0),
            _ => None,
        };
        let is_diagonal = self.cells == "square" && from.x != to.x && from.y != to.y;
        let is_free =
            [Cell::new(from.x, to.y), Cell::new(to.x, from.y)].iter().all(|&it| cost(it).is_some());
        let may_slant = self.diagonals == "any" || self.diagonals == "strict" && is_free;
        let (left, entered) = (cost(from)?, cost(to)?);
        let rate = if self.pay == "entering" { entered } else { f64::midpoint(left, entered) };
        (self.are_neighbours(from, to) && (!is_diagonal || may_slant))
            .then_some(rate * if is_diagonal { self.diagonal_cost } else { 1.0 })
    }

    /// Dijkstra's search, with no queue.
    fn costs(self, level: &Level, start: Cell) -> HashMap<Cell, f64> {
        let (mut done, mut open) = (HashMap::new(), HashMap::from([(start, 0.0)]));
        while let Some((&from, &cost)) = open.iter().min_by(|a, b| f64::total_cmp(a.1, b.1)) {
            done.insert(from, cost);
            open.remove(&from);
            for to in
                level.size().cells().filter(|to| from.steps_to(*to) == 1 && !done.contains_key(to))
            {
                if let Some(step) = self.step_cost(level, from, to) {
                    let known = open.entry(to).or_insert(f64::INFINITY);
                    *known = known.min(cost + step);
                }
            }
        }
        done
    }
}

pub(crate) fn floor(level: &Level) -> Vec<Cell> {
    level.size().cells().filter(|&cell| level.tile(cell).is_walkable()).collect()
}

/// Paints a cell inside the outer wall.
fn paint(level: &Level, (at, glyph): (Index, char)) -> Edit {
    let (width, height) = (level.size().width() as usize - 2, level.size().height() as usize - 2);
    let index = at.index(width * height);
    Edit::paint(level, [Cell::new((index % width) as i32 + 1, (index / width) as i32 + 1)], glyph)
}

fn edits() -> impl Strategy<Value = Vec<(Index, char)>> {
    prop::collection::vec((any::<Index>(), select(&['.', '#', '~', '+'][..])), 3)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn routes_ranges_and_the_table_cost_what_the_game_charges(
        rules in Rules::any(), rows in walled("......~~##"), edits in edits(), ends: [Index; 2], is_prepared: bool,
    ) {
        let mut navigator = navigator(&rules.map(&rows, ""));
        if is_prepared {
            navigator.prepare();
        }
        for edit in edits {
            _ = navigator.apply(paint(navigator.level(), edit)).unwrap();
            let level = navigator.level();
            let [from, to] = ends.map(|end| *end.get(&floor(level)));
            let costs = rules.costs(level, from);
            let route = |options| navigator.route(from, to, options).unwrap();

            let reach = navigator.reach(from, 7.0, &RouteOptions::default()).unwrap();
            let mut within = costs.clone();
            within.retain(|_, cost| *cost <= 7.0);
            prop_assert_eq!(reach.cells().iter().copied().collect::<HashMap<_, _>>(), within);

            let (steps, table) = (route(RouteOptions::default()), route(RouteOptions::by(Mode::Table)));
            let least = costs.get(&to).copied().unwrap_or(f64::INFINITY);
            prop_assert_eq!([steps.cost(), route(RouteOptions::default().smooth(true)).cost()], [least; 2]);
            prop_assert!(table.is_found() == steps.is_found() && table.cost() >= least, "{:?}", table);
            let paid = steps.path().windows(2).map(|it| rules.step_cost(level, it[0].cell(), it[1].cell()));
            prop_assert_eq!(paid.sum::<Option<f64>>(), Some(if steps.is_found() { least } else { 0.0 }));

            for link in navigator.links_or_skeleton().iter().take(12) {
                let (from, to) = navigator.ends_of(link).unwrap();
                prop_assert!(link.cost >= rules.costs(level, from)[&to], "{:?}", link);
            }
        }
    }

    #[test]
    fn agents_keep_to_the_floor_and_arrive_through_edits_and_a_save(
        rules in Rules::any(), rows in walled(".......~##"), edits in edits(), ends: [Index; 2],
        mode in select(&["astar", "table", "crowd", "potential", "walk"][..]),
    ) {
        let [from, to] = ends.map(|end| *end.get(&floor(&level(&rules.map(&rows, "")))));
        let agent = format!("[[agents]]\nname = 'a'\nat = [{from}]\ngoal = [{to}]\nmode = '{mode}'");
        let mut sim = sim(&rules.map(&rows, &agent));
        let mut edits = edits.into_iter();
        for tick in 0..900 {
            if tick % 7 == 6 && let Some(edit) = edits.next() {
                _ = sim.apply(paint(sim.navigator().level(), edit)).unwrap();
            }
            if tick == 30 {
                let (mut copy, mut original) = (Sim::new(sim.navigator().clone(), 0), sim.clone());
                copy.restore(&sim.save()).unwrap();
                prop_assert_eq!(run(&mut copy, 20), run(&mut original, 20));
                prop_assert_eq!(copy.frame(&[]), original.frame(&[]));
            }
            sim.tick();
            let agent = &sim.agents()[0];
            let cell = if rules.cells == "square" { sim.cell_of(agent) } else { agent.position().cell() };
            prop_assert!(sim.navigator().grid().is_walkable(cell), "{:?} in tick {}", agent.position(), tick);
        }
        let (agent, level) = (&sim.agents()[0], sim.navigator().level());
        let is_sure = matches!(mode, "astar" | "table") || mode == "crowd" && rules.cells != "square";
        if is_sure && rules.costs(level, sim.cell_of(agent)).contains_key(&to) {
            prop_assert_eq!((agent.state(), agent.position()), (State::Arrived, to.into()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_playtest_of_hexagons_confirms_what_it_finds(
        cells in select(&HEXAGONS[..]), rows in walled("......#"), places: [Index; 4], cone in select(&[90, 360][..]),
    ) {
        let rules = Rules { cells, diagonals: "", diagonal_cost: 1.0, pay: "crossing" };
        let [start, goal, a, b] = places.map(|it| *it.get(&floor(&level(&rules.map(&rows, "")))));
        let agents = format!(
            "[[agents]]\nname = 'you'\nmode = 'player'\nat = [{start}]\ngoal = [{goal}]\n\
             [[agents]]\nname = 'guard'\nmode = 'patrol'\nat = [{a}]\npatrol = [[{b}], [{a}]]\n\
             hunts = 'you'\nsight = 2.5\ncone = {cone}"
        );
        let navigator = navigator(&rules.map(&rows, &agents));
        let playtest = Playtest::new(&navigator, 0, None).unwrap();
        let is_joined = rules.costs(navigator.level(), start).contains_key(&goal);
        // A plan that a real run does not bear out would leave it unknown.
        prop_assert!(playtest.unseen.is_some(), "{}", playtest.details);
        prop_assert!(is_joined || playtest.unseen == Some(false));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn two_on_hexagons_get_home_just_where_trying_every_move_does(
        cells in select(&HEXAGONS[..]), rows in walled("..#"), places: [Index; 4],
    ) {
        let rules = Rules { cells, diagonals: "", diagonal_cost: 1.0, pay: "crossing" };
        let level = level(&rules.map(&rows, ""));
        let (floor, grid) = (floor(&level), level.to_grid());
        let [a, b, a_goal, b_goal] = places.map(|it| *it.get(&floor));
        prop_assume!(a != b && a_goal != b_goal);
        let near = |from| floor.iter().copied().filter(|&to| to == from || rules.are_neighbours(from, to)).collect();
        let options: HashMap<_, Vec<_>> = floor.iter().map(|&from| (from, near(from))).collect();
        let onward = |&(a, b): &(Cell, Cell)| {
            let others = &options[&b];
            let pairs = options[&a].iter().flat_map(move |&c| others.iter().map(move |&d| (c, d)));
            pairs.filter(move |&(c, d)| c != d && (c, d) != (b, a))
        };
        let is_possible = pathfinding::prelude::bfs_reach((a, b), onward).any(|at| at == (a_goal, b_goal));

        let mut crowd = bungalow::crowd::Crowd::new(&grid, [a, b], 0).unwrap();
        crowd.send(0, a_goal);
        crowd.send(1, b_goal);
        let mut before = (a, b);
        while crowd.step() {
            let now = (crowd.position(0), crowd.position(1));
            prop_assert!(onward(&before).any(|it| it == now), "{:?} to {:?}", before, now);
            before = now;
        }
        prop_assert_eq!(before == (a_goal, b_goal), is_possible);
    }
}

pub(crate) fn hexagons(rows: &str, more: &str) -> String {
    format!("{rows}\n[map]\nversion = 1\ncells = 'hex-odd-rows'\n{more}")
}

#[test]
fn a_crowd_takes_all_six_steps_and_shares_no_cell() {
    for cells in HEXAGONS {
        let rules = Rules { cells, diagonals: "", diagonal_cost: 1.0, pay: "crossing" };
        let rows: Vec<_> =
            (0..9).map(|y| if y == 4 { "........." } else { "....#...." }.to_owned()).collect();
        let grid = level(&rules.map(&rows, "")).to_grid();
        let starts: Vec<_> = grid.size().cells().filter(|cell| cell.x % 7 < 2).collect();
        let mut crowd = bungalow::crowd::Crowd::new(&grid, starts.clone(), 1).unwrap();
        starts
            .iter()
            .enumerate()
            .for_each(|(agent, at)| crowd.send(agent, Cell::new(8 - at.x, at.y)));
        let (mut before, mut slanting) = (starts.clone(), 0);
        while crowd.step() {
            let now: Vec<_> = (0..starts.len()).map(|agent| crowd.position(agent)).collect();
            assert_eq!(now.iter().collect::<HashSet<_>>().len(), now.len());
            assert!(
                before
                    .iter()
                    .zip(&now)
                    .all(|(&from, &to)| from == to || rules.are_neighbours(from, to))
            );
            slanting += before
                .iter()
                .zip(&now)
                .filter(|(from, to)| from.x != to.x && from.y != to.y)
                .count();
            before = now;
        }
        assert!(slanting > 0 && (0..starts.len()).all(|agent| crowd.has_arrived(agent)), "{cells}");
    }
}

#[test]
fn a_gap_of_one_or_two_hexagons_parts_rooms_and_a_pillar_does_not() {
    for cells in HEXAGONS {
        for (gap, rooms) in [(1, 2), (2, 2), (5, 1)] {
            let wall = |n| if (3..3 + gap).contains(&n) { '.' } else { '#' };
            let upright =
                (0..9).map(|y| format!("..{}..{}.....", if y == 4 { '#' } else { '.' }, wall(y)));
            let level =
                (0..11).map(|y| (0..9).map(|x| if y == 5 { wall(x) } else { '.' }).collect());
            for rows in [upright.collect::<Vec<String>>(), level.collect()] {
                let navigator = navigator(&format!(
                    "{}\n[map]\nversion = 1\ncells = '{cells}'",
                    rows.join("\n")
                ));
                let [first, last] =
                    [Cell::new(0, 0), Cell::new(8, 8)].map(|cell| navigator.room_at(cell));
                let is_parted = navigator.rooms().len() == 2 && first != last;
                assert_eq!(is_parted, rooms == 2, "{cells}: {rows:#?} {:?}", navigator.rooms());
            }
        }
    }
}

#[test]
fn keys_portals_and_turns_work_on_hexagons() {
    // From 1,1 the step to 2,0 is one that odd rows have, and even rows don't.
    let portal = "[[portals]]\nfrom = [4, 0]\nto = [4, 2]\ncost = 2";
    let navigator = navigator(&hexagons("##.^. / #@### / #!##G", &format!("{KEYS}{portal}")));
    let route = navigator.route("@", "G", RouteOptions::default()).unwrap();
    assert_eq!((route.cost(), route.keys().len(), route.portals().len()), (7.0, 1, 1));
    assert_eq!(navigator.route("@", "G", RouteOptions::by(Mode::Table)).unwrap().cost(), 7.0);
    assert_eq!(analysis::check(&navigator), []);

    // A straight line of hexagons is a staircase as drawn.
    let open = crate::support::navigator(&hexagons("A.. / ... / ... / ... / ..B", ""));
    for mode in [Mode::AStar, Mode::Table] {
        assert_eq!(
            open.route("A", "B", RouteOptions::by(mode).turn_cost(9.0)).unwrap().cost(),
            4.0
        );
    }
}

#[test]
fn six_keys_lead_round_a_hexagon_and_each_step_takes_as_long() {
    let rows = ("hex-odd-rows", [(1, 0), (1, 1), (-1, 1), (-1, 0), (-1, -1), (1, -1)]);
    let columns = ("hex-even-columns", [(0, 1), (1, 1), (1, -1), (0, -1), (-1, -1), (-1, 1)]);
    for (cells, keys) in [rows, columns] {
        let you = "[[agents]]\nname = 'you'\nmode = 'player'";
        let mut sim =
            sim(&format!("..... / .@... / ..... / ..... / .....\n[map]\ncells = '{cells}'\n{you}"));
        let mut passed = HashSet::new();
        for (dx, dy) in keys {
            sim.command(sim.step_towards(0, dx, dy)).unwrap();
            run(&mut sim, 5);
            let at = sim.agents()[0].position();
            assert!(at == at.cell().into() && passed.insert(at.cell()), "{cells}: {at:?}");
        }
        assert_eq!(sim.agents()[0].position().cell(), Cell::new(1, 1));
    }
}

#[test]
fn a_hunter_sees_along_a_row_of_hexagons_and_runs_its_quarry_down() {
    let agents = "[[agents]]\nname = 'you'\nmode = 'player'\ngoal = 'G'\n[[agents]]\nname = 'owl'\nat = 'O'\nhunts = 'you'";
    let mut sim = sim(&hexagons("@.... / ..... / .#... / ..... / G.O..", agents));
    assert!(run(&mut sim, 50).is_empty(), "the wall at 1,2 lies on the line");
    sim.command(Command::Send { agent: 0, goal: Cell::new(0, 2).into() }).unwrap();
    assert!(run(&mut sim, 100).iter().any(|event| event.kind == EventKind::Caught(0)));

    let corridor =
        navigator(&hexagons("@......G / ####=### / ####O###", &format!("{agents}\nchase = false")));
    assert_eq!(Playtest::new(&corridor, 0, None).unwrap().verdict, Verdict::Watched);
}

#[test]
fn an_edit_to_the_board_keeps_agents_on_their_cells_and_tells_runs_apart() {
    let mut sim = sim(".... / .... / .... / ...@");
    let saved = sim.save();
    for board in [
        Geometry::default().with_cells(Cells::HexOddRows),
        Geometry::default().with_pay(Pay::Entering),
    ] {
        _ = sim.apply(Edit::settings(sim.navigator().level(), |it| it.geometry = board)).unwrap();
        assert_eq!(sim.agents()[0].position(), Cell::new(3, 3).into());
        assert!(sim.restore(&saved).is_err());
    }
}

#[test]
fn a_hunter_notices_a_quarry_that_crosses_the_far_end_of_its_sight_within_a_tick() {
    // A corridor one hexagon wide would zigzag, so the hunter has a narrow cone in the open. It looks
    // down 60 rows, which are 52 cells away.
    let mut rows = vec![".".repeat(21); 61];
    rows[0].replace_range(10..11, "O");
    rows[60] = format!("@{}G", ".".repeat(19));
    let agents = "[[agents]]\nname = 'you'\ngoal = 'G'\nmode = 'astar'\nspeed = 200\n\
        [[agents]]\nname = 'owl'\nat = 'O'\nhunts = 'you'\nchase = false\n\
        sight = 53\ncone = 1\nfacing = 90";
    let events = run(&mut sim(&hexagons(&rows.join(" / "), agents)), 10);
    assert!(events.iter().any(|event| event.kind == EventKind::Saw(0)), "{events:?}");
}

#[test]
fn paying_on_entry_makes_no_step_one_way_for_the_checker() {
    for pay in ["crossing", "entering"] {
        let map = format!("A~B.C\n[map]\npay = '{pay}'\n[links]\nB = {{ C = 1 }}\nC = {{ B = 1 }}");
        let findings = analysis::check(&navigator(&map));
        assert!(findings.iter().any(|it| it.code == analysis::Code::WalkerTrap), "{pay}");
    }
}
