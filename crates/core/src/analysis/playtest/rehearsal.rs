//! Turns moves into the player's commands, and plays those in a real run.

use super::intervals::Moment;
use super::pace::Pace;
use super::sneak::Move;
use crate::grid::{Cell, Point};
use crate::sim::{Command, EventKind, Fate, Recording, Sim};

/// A run that has been won without a guard noticing.
pub(super) struct Rehearsal {
    pub(super) recording: Recording,
    /// Where the player is at each moment.
    pub(super) track: Vec<Point>,
}

/// Plays moves in a run that has not begun. If they fail, it gives where and when they do.
pub(super) fn rehearse(
    mut sim: Sim,
    agent: usize,
    pace: &Pace,
    moves: &[Move],
) -> Result<Rehearsal, (Cell, Moment)> {
    let mut recording = Recording::new(sim.navigator().level().clone(), sim.seed());
    let (mut track, mut from) = (Vec::new(), sim.agents()[agent].position().cell());
    let mut moves = moves.iter().peekable();
    for moment in 0..pace.end() {
        let here = (sim.cell_of(&sim.agents()[agent]), moment);
        track.push(sim.agents()[agent].position());
        while let Some(Move { stride, .. }) =
            moves.next_if(|next| pace.past(next.start) <= moment + 1)
        {
            let to = stride.to.cell;
            let step = Command::Step { agent, dx: to.x - from.x, dy: to.y - from.y };
            let command =
                if stride.is_portal { Command::TakePortal { agent, to: Some(to) } } else { step };
            recording.command(&mut sim, command).map_err(|_| here)?;
            from = to;
        }
        let is_noticed = |kind: &EventKind| kind.target() == Some(agent);
        if recording.tick(&mut sim).iter().any(|event| is_noticed(&event.kind)) {
            return Err(here);
        }
        if sim.ending().is_some_and(|ending| (ending.player, ending.fate) == (agent, Fate::Won)) {
            return Ok(Rehearsal { recording, track });
        }
    }
    Err((from, pace.end() - 1))
}
