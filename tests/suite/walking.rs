//! The weighted walk, and the traffic that is worked out for it.

use bungalow::analysis::Traffic;
use bungalow::level::Mode;
use bungalow::navigator::{Navigator, Reason, RouteOptions};
use bungalow::sim::{EventKind, Sim, State};

use crate::support::{navigator, run};

const WALKER: &str = "[[agents]]\nname = 'w'\nat = 'A'\nmode = 'walk'\nspeed = 45\n";

fn square(links: &str) -> Navigator {
    navigator(&format!(
        "A...B / ..... / C...D\n[map]\nfind = false\n[links]\n{}\n{WALKER}",
        links.replace("; ", "\n")
    ))
}

fn shares(level: &Navigator) -> Vec<f64> {
    let traffic = Traffic::new(level, level.waypoints()[0].id).unwrap();
    level.waypoints().iter().map(|waypoint| traffic.share(waypoint.id)).collect()
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    assert!(
        found.len() == expected.len()
            && found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance),
        "{found:?} is not {expected:?}"
    );
}

/// Each waypoint's share of one agent's visits, and each room's share of its ticks.
fn sample(level: &Navigator, agent: usize, ticks: u32) -> (Vec<f64>, Vec<f64>) {
    let (mut sim, mut visits, mut time) = (
        Sim::new(level.clone(), 1),
        vec![0.0; level.waypoints().len()],
        vec![0.0; level.rooms().len()],
    );
    for _ in 0..ticks {
        for event in sim.tick().iter().filter(|event| event.agent == agent) {
            if let EventKind::Waypoint(id) = event.kind {
                visits[id.index()] += 1.0;
            }
        }
        if let Some(room) = level.room_at(sim.cell_of(&sim.agents()[agent])) {
            time[room] += 1.0 / f64::from(ticks);
        }
    }
    let total: f64 = visits.iter().sum();
    (visits.iter().map(|count| count / total).collect(), time)
}

#[test]
fn weights_of_two_one_and_one_are_a_half_and_two_quarters() {
    let level = square("A = { B = 2, C = 1, D = 1 }; B = { A = 1 }; C = { A = 1 }; D = { A = 1 }");
    // Every other visit is to A, so this chain is periodic too.
    let on_paper = [0.5, 0.25, 0.125, 0.125];
    assert_near(&shares(&level), &on_paper, 1e-9);
    assert_near(&sample(&level, 0, 100_000).0, &on_paper, 0.01);
}

#[test]
fn several_traps_share_the_walker_by_its_chance_of_falling_in() {
    let level = square("A = { B = 1, C = 3 }; B = {}; C = { D = 1 }; D = { C = 1 }");
    assert_near(&shares(&level), &[0.0, 0.25, 0.375, 0.375], 1e-9);
}

#[test]
fn traffic_agrees_with_a_long_walk_through_the_bungalow() {
    let text =
        bungalow::formats::Bundled::ALL[0].text.replace("speed = 4\npause = 0.6", "speed = 37");
    let level = navigator(&text);
    let (visits, time) = sample(&level, 1, 600_000);
    assert_near(&shares(&level), &visits, 0.01);
    let rooms = Traffic::new(&level, level.waypoints()[0].id).unwrap().rooms;
    assert_near(&rooms.iter().map(|room| room.1).collect::<Vec<_>>(), &time, 0.01);
}

#[test]
fn a_walker_rests_at_a_dead_end_or_where_all_weights_are_zero() {
    for last in ["B = {}", "B = { A = 0 }"] {
        let mut sim = Sim::new(square(&format!("A = {{ B = 1 }}; {last}")), 0);
        let rests = run(&mut sim, 100)
            .iter()
            .filter(|event| matches!(event.kind, EventKind::Resting(_)))
            .count();
        assert_eq!((rests, sim.agents()[0].state(), sim.is_still()), (1, State::Resting, true));
    }
}

#[test]
fn a_walk_that_can_never_arrive_says_why() {
    let level = square("A = { B = 1, D = 0 }; B = { A = 1 }; C = {}; D = {}");
    let route = level.route("A", "D", RouteOptions::by(Mode::Walk)).unwrap();
    assert_eq!(route.reason(), Some(&Reason::WeightZero("A".into(), "D".into())));
}
