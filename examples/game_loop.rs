//! A game loop: it opens and shuts a door, asks the way from several threads, and saves and loads.

use std::error::Error;
use std::thread;

use bungalow::formats;
use bungalow::grid::Cell;
use bungalow::level::Edit;
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::sim::{Run, Sim};

const MAP: &str = r#"
###############
#A.....+.....B#
#......#......#
#......#......#
#C............#
###############

[[agents]]
name = "guard"
at = "A"
mode = "patrol"
patrol = ["B", "A"]
"#;
const DOOR: Cell = Cell::new(7, 1);

fn main() -> Result<(), Box<dyn Error>> {
    let mut sim = Sim::new(Navigator::new(formats::parse(MAP)?)?, 0);
    for second in 0..3 {
        let shuts = second % 2 == 0;
        _ = sim.apply(Edit::lock(sim.navigator().level(), DOOR, shuts))?;
        play_a_second(&mut sim);
        let [from_a, from_c] = costs_to_b(sim.navigator());
        let door = if shuts { "shut" } else { "open" };
        println!("With the door {door}, B is {from_a:.1} from A and {from_c:.1} from C.");
    }

    // The level holds the locks, and the run holds all that moves.
    let level = formats::to_text(sim.navigator().level())?;
    let run = serde_json::to_string(&sim.save())?;

    let mut loaded = Sim::new(Navigator::new(formats::parse(&level)?)?, 0);
    loaded.restore(&serde_json::from_str::<Run>(&run)?)?;
    for (name, sim) in [("played on", &mut sim), ("loaded", &mut loaded)] {
        play_a_second(sim);
        let at = sim.agents()[0].position();
        println!("In the game that was {name}, the guard is at {:.2},{:.2}.", at.x, at.y);
    }
    assert_eq!(loaded.agents()[0].position(), sim.agents()[0].position());
    Ok(())
}

fn play_a_second(sim: &mut Sim) {
    for _ in 0..Sim::TICKS_PER_SECOND {
        sim.tick();
    }
}

/// Between ticks, any number of threads can read the one navigator.
fn costs_to_b(navigator: &Navigator) -> [f64; 2] {
    let cost = move |from: &str| {
        let route = navigator.route(from, "B", RouteOptions::default());
        route.map_or(f64::INFINITY, |route| route.cost())
    };
    thread::scope(|scope| {
        let threads = ["A", "C"].map(|from| scope.spawn(move || cost(from)));
        threads.map(|thread| thread.join().expect("routing does not panic"))
    })
}
