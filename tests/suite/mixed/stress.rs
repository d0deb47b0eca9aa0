//! What holds for every run of every mixed level. `PROPTEST_CASES` asks for more of them, and
//! `PROPTEST_RNG_SEED` for others.

use std::cell::RefCell;
use std::collections::BTreeSet;

use bungalow::analysis::{self, Code};
use bungalow::formats;
use bungalow::grid::{Cell, Point};
use bungalow::level::{Edit, Mode, Place, PortalSpec};
use bungalow::navigator::{Navigator, Reason};
use bungalow::sim::{Agent, Command, Event, EventKind, Recording, Sim};
use proptest::prelude::*;
use proptest::test_runner::{TestCaseResult, TestRunner, contextualize_config};

use super::referee::Referee;
use super::{Input, Mixed, mixed, name};
use crate::support::{level, seeded};

/// More ticks than any errand takes on levels so small.
const LONG_ENOUGH: usize = 3000;
/// The ticks for which those who go round for ever are followed.
const SOME_ROUNDS: usize = 150;

/// Holds a property on many levels, between which it must have met everything that is `wanted`.
fn hold(cases: u32, wanted: &str, property: impl Fn(&Mixed, &mut Met) -> TestCaseResult) {
    let met = RefCell::new(Met::new());
    let mut runner = TestRunner::new(contextualize_config(seeded(cases)));
    if let Err(failure) = runner.run(&mixed(), |case| property(&case, &mut met.borrow_mut())) {
        panic!("{failure}");
    }
    let missed: Vec<_> = wanted.split(", ").filter(|&it| !met.borrow().contains(it)).collect();
    assert!(missed.is_empty(), "no level had {missed:?}");
}

/// The features and outcomes that have come up.
type Met = BTreeSet<String>;

/// A run under way, with its referee and its recording.
struct Game {
    sim: Sim,
    referee: Referee,
    recording: Recording,
    undo: Vec<Edit>,
    /// What each tick has shown.
    frames: Vec<Frame>,
}

type Frame = (Vec<Event>, Vec<(Point, f64)>, Vec<Point>);

fn frame(sim: &Sim, events: Vec<Event>) -> Frame {
    let poses = sim.agents().iter().map(|agent| (agent.position(), agent.facing()));
    (events, poses.collect(), sim.shots().chain(sim.balls()).collect())
}

impl Game {
    fn new(case: &Mixed) -> Self {
        // The checker runs those who steer with this seed.
        let recording = Recording::new(level(&case.whole_text()), 0);
        let sim = recording.start().unwrap();
        let referee = Referee::new(case, &sim);
        Self { sim, referee, recording, undo: Vec::new(), frames: Vec::new() }
    }

    fn tick(&mut self) -> TestCaseResult {
        let events = self.recording.tick(&mut self.sim);
        self.referee.after_tick(&self.sim, &events)?;
        self.frames.push(frame(&self.sim, events));
        Ok(())
    }

    /// Runs a script, and notes the inputs that were not refused.
    fn play(&mut self, script: &[(usize, Input)], met: &mut Met) -> TestCaseResult {
        for (ticks, input) in script {
            (0..*ticks).try_for_each(|_| self.tick())?;
            let (is_done, command) = match input {
                Input::Command(it) => {
                    (self.recording.command(&mut self.sim, it.clone()).is_ok(), Some(it))
                }
                edit => (self.edit(edit).is_some(), None),
            };
            let blame = |error| TestCaseError::fail(format!("{error}, on {input:?}"));
            self.referee.after_input(&self.sim, command).map_err(blame)?;
            let label = command.map_or_else(|| format!("{input:?}"), |it| format!("{it:?}"));
            met.extend(label.split([' ', '(']).next().filter(|_| is_done).map(str::to_owned));
        }
        Ok(())
    }

    fn edit(&mut self, input: &Input) -> Option<()> {
        let level = self.sim.navigator().level();
        let edit = match *input {
            Input::Paint(cell, glyph) => Edit::paint(level, [cell], glyph),
            Input::PaintAhead(agent, distance, glyph) => {
                let agent = self.sim.agents().get(agent)?;
                let ahead = agent.position() + Point::from_angle(agent.heading()) * distance;
                Edit::paint(level, [ahead.cell()], glyph)
            }
            Input::Lock(which) => {
                let door = self.referee.ground.door(which)?;
                Edit::lock(level, door, !level.settings().locked.contains(&door))
            }
            Input::AddPortal(portal) => Edit::settings(level, |settings| {
                let mut spec = PortalSpec::new(portal.from, portal.to);
                (spec.cost, spec.one_way) = (portal.cost, portal.is_one_way);
                settings.portals.push(spec);
            }),
            Input::RemovePortal => Edit::settings(level, |settings| _ = settings.portals.pop()),
            Input::Resize(agent, size) => Edit::settings(level, |settings| {
                settings.agents.iter_mut().skip(agent).take(1).for_each(|it| it.size = size);
            }),
            _ => self.undo.pop()?,
        };
        let undo = self.recording.apply(&mut self.sim, edit).ok()?;
        self.undo.extend((!matches!(input, Input::Undo)).then_some(undo));
        Some(())
    }

    fn events_of(&self, agent: usize, since: usize) -> impl Iterator<Item = &EventKind> {
        let events = self.frames[since..].iter().flat_map(|frame| &frame.0);
        events.filter(move |event| event.agent == agent).map(|event| &event.kind)
    }

    /// Runs until all who have somewhere to go have arrived or stopped.
    fn finish_errands(&mut self) -> TestCaseResult {
        let mut stood = vec![0; self.sim.agents().len()];
        let mut busy = None;
        for _ in 0..LONG_ENOUGH {
            let before: Vec<_> = self.sim.agents().iter().map(Agent::position).collect();
            self.tick()?;
            for ((agent, before), stood) in self.sim.agents().iter().zip(before).zip(&mut stood) {
                *stood = if agent.position() == before { *stood + 1 } else { 0 };
            }
            // One that fires is never still, so it has stopped once it has stood for longer than
            // one that steers waits for a way to clear.
            let is_busy = |(it, &stood): (&Agent, &usize)| {
                let has_stopped = it.is_still() || it.spec().fire.is_some() && stood > 100;
                it.goal().is_some() && !has_stopped && !chases(it)
            };
            busy = self.sim.agents().iter().zip(&stood).position(is_busy);
            if busy.is_none() {
                return Ok(());
            }
        }
        let busy = &self.sim.agents()[busy.unwrap()];
        Err(TestCaseError::fail(format!("{} never stops, at {:?}", busy.name(), busy.position())))
    }

    /// The oracle's word on whether an agent can do its errand from where it is. `None` if it has
    /// none to a cell, or if that depends on which side of an edge it is taken to be.
    fn can_arrive(&self, agent: usize) -> Option<bool> {
        let (now, track) = (&self.sim.agents()[agent], &self.referee.tracks[agent]);
        let cell = |place: &Place| if let Place::Cell(cell) = *place { Some(cell) } else { None };
        let (via, to): (Vec<_>, _) = (now.via().iter().filter_map(cell).collect(), now.goal()?);
        let (ground, to) = (&self.referee.ground, cell(to)?);
        let has_way = |&from: &Cell| {
            if is_in_crowd(now) {
                ground.has_crowd_way(from, to)
            } else {
                ground.has_way(track.gait, (from, track.keys), &via, to)
            }
        };
        let answers: BTreeSet<_> = track.cells.iter().map(has_way).collect();
        answers.first().copied().filter(|_| answers.len() == 1)
    }
}

/// One that runs after another may never get on with its own errand.
fn chases(agent: &Agent) -> bool {
    let is_free = agent.mode() != Mode::Player && !is_in_crowd(agent);
    agent.spec().hunts.is_some() && agent.spec().chase && is_free
}

fn is_in_crowd(agent: &Agent) -> bool {
    let it = agent.spec();
    let is_plain = it.size == 1 && it.costs.is_empty() && it.keys.is_empty() && it.via.is_empty();
    agent.mode() == Mode::Crowd && is_plain && it.turn_cost == 0.0
}

const fn steers(agent: &Agent) -> bool {
    matches!(agent.mode(), Mode::Linear | Mode::Potential)
}

#[test]
fn everyone_keeps_to_the_rules_and_arrives_when_it_can() {
    let wanted = "none, strict, loose, any, hex-odd-rows, hex-even-columns, entering, Send, SetMode, Step, Put, AddCrowd, SendCrowd, Throw, \
        Paint, PaintAhead, Lock, AddPortal, RemovePortal, Resize, Undo, waypoint, resting, saw, \
        lost, caught, fired, hit, took, portal, astar true, astar false, table true, table false, \
        crowd true, crowd false, walk true, patrol true, linear true, linear false, \
        potential true, player true, big true, avoider true, via true, costs true, turns true";
    hold(200, wanted, |case, met| {
        let mut game = Game::new(case);
        game.play(&case.script, met)?;
        let players = game.sim.agents().iter().zip(&case.cast).enumerate();
        let players = players.filter(|(_, (it, _))| it.mode() == Mode::Player);
        let strolls: Vec<_> = players.map(|(agent, (_, role))| (agent, role.to)).collect();
        game.tick()?;
        let (since, before) = (game.frames.len() - 1, game.sim.clone());
        let ways: Vec<_> = (0..before.agents().len()).map(|it| game.can_arrive(it)).collect();
        game.finish_errands()?;

        for (agent, (then, now)) in before.agents().iter().zip(game.sim.agents()).enumerate() {
            let is_asked = then.mode() != Mode::Player && !chases(then) && !then.is_still();
            let is_stuck = now.reason().is_some() && now.goal().is_some();
            let is_excused = steers(now) || matches!(now.reason(), Some(Reason::Jammed(_)));
            let (name, reason) = (now.name(), now.reason());
            if is_stuck && !is_excused && !chases(now) {
                prop_assert_ne!(game.can_arrive(agent), Some(true), "{}: {:?}", name, reason);
            }
            let Some(has_way) = ways[agent].filter(|_| is_asked || is_stuck && !chases(now)) else {
                continue;
            };
            let has_arrived = game.events_of(agent, since).any(|it| *it == EventKind::Arrived)
                || now.goal().is_some() && !is_stuck;
            prop_assert!(
                has_arrived == has_way || has_way && is_excused,
                "{name} ends at {:?} with {reason:?}, and a way is {has_way}",
                now.position()
            );
            let spec = now.spec();
            let features = [
                (now.mode().name(), true),
                ("big", spec.size > 1),
                ("avoider", spec.avoid),
                ("via", !then.via().is_empty()),
                ("costs", !spec.costs.is_empty()),
                ("turns", spec.turn_cost > 0.0),
            ];
            met.extend(
                features.iter().filter(|it| it.1).map(|it| format!("{} {has_arrived}", it.0)),
            );
        }
        for (agent, to) in strolls {
            stroll(&mut game, agent, to, met)?;
        }
        let board = case.ground.board;
        met.extend(
            [if board.is_hex() { board.cells } else { board.diagonals }, board.pay]
                .map(str::to_owned),
        );
        met.extend(game.frames.iter().flat_map(|it| &it.0).map(|it| it.kind.name().to_owned()));
        Ok(())
    });
}

/// A player that is sent to a cell gets there just if there is a way.
fn stroll(game: &mut Game, agent: usize, to: Cell, met: &mut Met) -> TestCaseResult {
    let track = game.referee.tracks[agent].clone();
    let &[from] = &Vec::from_iter(track.cells)[..] else { return Ok(()) };
    let has_way = game.referee.ground.has_way(track.gait, (from, track.keys), &[], to);
    game.play(&[(0, Input::Command(Command::Send { agent, goal: to.into() }))], met)?;
    for _ in 0..LONG_ENOUGH {
        if game.sim.agents()[agent].ahead().next().is_some() {
            game.tick()?;
        }
    }
    let (end, avoids) =
        (game.sim.agents()[agent].position(), game.sim.agents()[agent].spec().avoid);
    prop_assert!((end == to.into()) == has_way || avoids, "{} ends at {end:?}", name(agent));
    met.insert(format!("player {has_way}"));
    Ok(())
}

#[test]
fn a_recording_repeats_its_run_and_a_saved_run_goes_on_alike() {
    hold(100, "Send, AddCrowd, Paint, Lock, AddPortal, Resize, Undo", |case, met| {
        let mut game = Game::new(case);
        let (first, second) = case.script.split_at(case.script.len() / 2);
        game.play(first, met)?;
        game.tick()?;
        let saved_level = formats::to_text(game.sim.navigator().level()).unwrap();
        let saved_run = serde_json::to_string(&game.sim.save()).unwrap();
        game.play(second, met)?;
        (0..SOME_ROUNDS / 2).try_for_each(|_| game.tick())?;

        let written = level(&case.whole_text());
        let text = formats::recording_to_text(&game.recording, &written).unwrap();
        let (read, notes) = formats::read_recording(text.as_bytes(), "run", &written).unwrap();
        prop_assert!(notes.is_empty());
        let mut restored = Sim::new(Navigator::new(level(&saved_level)).unwrap(), 0);
        restored.restore(&serde_json::from_str(&saved_run).unwrap()).unwrap();
        for (what, mut sim) in [("played", read.start().unwrap()), ("restored", restored)] {
            for expected in &game.frames[sim.ticks() as usize..] {
                read.feed(&mut sim).unwrap();
                let events = sim.tick();
                prop_assert_eq!(&frame(&sim, events), expected, "{}, tick {}", what, sim.ticks());
            }
        }
        Ok(())
    });
}

#[test]
fn check_tells_who_will_be_stuck() {
    let wanted = "astar true, astar false, table true, table false, crowd true, crowd false, \
        walk true, walk false, patrol true, patrol false, linear true, linear false, \
        potential true, potential false, player true, player false";
    hold(150, wanted, |case, met| {
        let mut game = Game::new(case);
        let findings = analysis::check(game.sim.navigator());
        let ways: Vec<_> = (0..case.cast.len()).map(|agent| game.can_arrive(agent)).collect();
        game.finish_errands()?;
        (0..SOME_ROUNDS).try_for_each(|_| game.tick())?;

        for (agent, now) in game.sim.agents().iter().enumerate().filter(|it| !chases(it.1)) {
            let told = |code, text: &str| {
                findings.iter().any(|it| it.code == code && it.message.starts_with(text))
            };
            let name = now.name();
            let has_no_way = told(Code::GoalUnreachable, &format!("{name} can't get to its goal"));
            prop_assert!(ways[agent].is_none_or(|it| it != has_no_way), "{name}: {findings:#?}");
            let is_told = [Code::GoalUnreachable, Code::SteeringStuck, Code::DeadEnd]
                .into_iter()
                .any(|code| told(code, name));
            let mut reasons = game.events_of(agent, 0).filter_map(EventKind::reason);
            let reason = reasons.find(|reason| !matches!(reason, Reason::Jammed(_)));
            let agree = match now.mode() {
                Mode::Player => true,
                // A walker may never happen to take the way that ends.
                Mode::Walk => is_told || reason.is_none() || told(Code::DeadEnd, ""),
                // It may take more than these few rounds to come to what a patrol has to leave out.
                Mode::Patrol if reason.is_none() && is_told => {
                    let mut sim = game.sim.clone();
                    let says_so = |it: &Event| it.agent == agent && it.kind.reason().is_some();
                    (0..LONG_ENOUGH).any(|_| sim.tick().iter().any(says_so))
                }
                _ => is_told == reason.is_some(),
            };
            prop_assert!(agree, "{name} at {:?}: {reason:?}, but {findings:#?}", now.position());
            met.insert(format!("{} {is_told}", now.mode().name()));
        }
        Ok(())
    });
}
