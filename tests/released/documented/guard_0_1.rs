//! A game loop: a guard on patrol, and a thief who is sent across its beat.

use bungalow::formats;
use bungalow::navigator::Navigator;
use bungalow::sim::{Command, EventKind, Sim};

const LEVEL: &str = r#"
###############
#@..#A.......B#
#...+....&....#
#...#D.......C#
###############

[[agents]]
name = "guard"
at = "A"
mode = "patrol"
patrol = ["A", "B", "C", "D"]
speed = 6
hunts = "you"
sight = 6
cone = 90
"#;

#[test]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut sim = Sim::new(Navigator::new(formats::parse(LEVEL)?)?, 0);
    let thief = sim.agent_named("you").ok_or("the level has no thief")?;
    sim.command(Command::Send { agent: thief, goal: "C".into() })?;

    // A game would tick 50 times a second, and draw each agent at its `position()` in between.
    for _ in 0..20 * Sim::TICKS_PER_SECOND {
        for event in sim.tick() {
            let agent = &sim.agents()[event.agent];
            println!(
                "{:4}  {} at {}: {}",
                event.tick,
                agent.name(),
                sim.cell_of(agent),
                event.kind.name()
            );
            if event.kind == EventKind::Caught(thief) {
                return Ok(());
            }
        }
    }
    Err("the thief got away".into())
}
