//! The bundled games: cheap tricks lose them, and a patient player with slow hands wins them.

use bungalow::grid::Cell;
use bungalow::sim::{Command, EndingKind, EventKind, Sim};

use crate::support::{navigator, run};

type Stops<'a> = &'a [(i32, i32)];

/// Heads for each stop in turn, until the game ends. Returns whether the player was seen.
fn go(sim: &mut Sim, stops: Stops) -> bool {
    let mut is_seen = false;
    for &(x, y) in stops {
        sim.command(Command::Send { agent: 0, goal: Cell::new(x, y).into() }).unwrap();
        while sim.agents()[0].ahead().next().is_some() && sim.ending().is_none() {
            is_seen |= sim.tick().iter().any(|event| event.kind == EventKind::Saw(0));
        }
    }
    is_seen
}

fn is_won(sim: &mut Sim) -> bool {
    sim.tick();
    sim.ending().is_some_and(|ending| ending.kind == EndingKind::Won)
}

#[test]
fn a_run_without_a_look_seldom_wins() {
    let tricks: [(&str, Stops); 5] = [
        ("night-watch", &[(26, 2)]),
        ("night-watch", &[(22, 17), (27, 15), (26, 2)]),
        ("open-sky", &[(28, 0)]),
        ("open-sky", &[(0, 8), (0, 0), (28, 0)]),
        ("open-sky", &[(28, 18), (28, 0)]),
    ];
    for (map, stops) in tricks {
        let mut wins = 0;
        for seed in 0..2 {
            let mut waiting = Sim::new(navigator(map), seed);
            for _ in 0..20 {
                let mut sim = waiting.clone();
                go(&mut sim, stops);
                wins += usize::from(is_won(&mut sim));
                run(&mut waiting, 53 + 18 * seed as usize);
            }
        }
        assert!(wins <= 4, "{stops:?} wins {map} {wins} times in 40");
    }
}

#[test]
fn from_each_hiding_place_there_is_a_whole_second_in_which_to_set_off() {
    let games: [(&str, &[Stops]); 2] = [
        ("night-watch", &[&[(24, 17)], &[(27, 15), (22, 10)], &[(13, 6)], &[(20, 4)], &[(26, 2)]]),
        ("open-sky", &[&[(12, 11)], &[(19, 6)], &[(28, 0)]]),
    ];
    for (map, legs) in games {
        let mut sim = Sim::new(navigator(map), 0);
        for leg in legs {
            // Six safe moments in a row, a fifth of a second apart. The player takes the last.
            let (mut safe, began) = (0, sim.ticks());
            while safe < 6 {
                let events = run(&mut sim, 10);
                assert!(events.iter().all(|event| event.kind != EventKind::Saw(0)), "{map}");
                assert!(sim.ticks() - began < 30 * 50, "{map} gives no chance to go to {leg:?}");
                safe = if go(&mut sim.clone(), leg) { 0 } else { safe + 1 };
            }
            assert!(!go(&mut sim, leg));
        }
        assert!(is_won(&mut sim), "{map}");
    }
}
