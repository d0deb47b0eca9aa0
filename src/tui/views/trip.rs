//! A start and a goal that the user moves about, for the inspector and the comparison.

use bungalow::grid::Cell;
use bungalow::level::{Place, counted};
use bungalow::navigator::Navigator;

use crate::tui::action::Action;
use crate::tui::input::Gesture;
use crate::tui::paint::{Canvas, Panel};
use crate::tui::stage::{Focus, Stage};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Trip {
    pub(super) from: Cell,
    pub(super) to: Cell,
    /// The places that the chosen agent must go by.
    via: Vec<Cell>,
    /// Whether the user has chosen to leave `via` out.
    is_direct: bool,
}

/// The cursor, the chosen agent's goal, or else somewhere far from that agent.
fn likely_goal(stage: &Stage, from: Cell) -> Cell {
    let rooms = stage.graph().into_iter().flat_map(Navigator::rooms).map(|room| room.cell);
    let places = rooms.chain(stage.shown.numbered.iter().map(|place| place.cell));
    let furthest = places.max_by(|a, b| from.distance(*a).total_cmp(&from.distance(*b)));
    let mut goals = [stage.cursor, stage.goal_cell(), furthest].into_iter().flatten();
    let far_corner = || stage.grid().nearest_walkable(stage.bounds().last);
    goals.find(|&to| to != from).or_else(far_corner).unwrap_or(from)
}

impl Trip {
    /// The trip to open on: the last one that the user asked for, or the chosen agent's journey, or
    /// else one from where that agent stands.
    pub(super) fn usual(stage: &Stage) -> Self {
        let (agent, here) = (stage.agent(), stage.agent_cell());
        let journey = agent.journey().filter(|journey| journey.from != journey.to);
        let known = stage.last_trip.or(journey.map(|journey| (journey.from, journey.to)));
        let (from, to) = known.unwrap_or_else(|| (here, likely_goal(stage, here)));
        let ahead = || agent.via().iter().filter_map(|place| stage.locate(place)).collect();
        Self { from, to, via: journey.map_or_else(ahead, |it| it.via.clone()), is_direct: false }
    }

    pub(super) fn via(&self) -> &[Cell] {
        if self.is_direct { &[] } else { &self.via }
    }

    /// Carries out an action that changes the trip. Returns false for any other action.
    pub(super) fn act(&mut self, action: Action, stage: &mut Stage) -> bool {
        match action {
            Action::Confirm => self.to = stage.through_door(stage.cursor_cell()),
            Action::StartHere => self.from = stage.cursor_cell(),
            Action::Room(_) | Action::GoTo(_) => {
                self.to =
                    stage.destination(action).and_then(|it| stage.locate(it)).unwrap_or(self.to);
            }
            Action::Via if self.via.is_empty() => {
                stage.say(format!("{} has no places to go by.", stage.agent().name()));
            }
            Action::Via => self.is_direct ^= true,
            _ => return false,
        }
        stage.last_trip = Some((self.from, self.to));
        true
    }

    /// Moves an end of the trip with the mouse. A press or a drag moves the goal, and a right click
    /// the start. A drag that began on the start moves the start, which `holds_start` remembers
    /// between calls.
    pub(super) fn point(
        &mut self,
        holds_start: &mut bool,
        gesture: Gesture,
        cell: Cell,
        stage: &mut Stage,
    ) {
        let cell = stage.bounds().clamp(cell);
        if gesture == Gesture::Press {
            *holds_start = cell == self.from;
        }
        match gesture {
            Gesture::Press | Gesture::Drag if !*holds_start => self.to = cell,
            Gesture::Drag | Gesture::RightClick => self.from = cell,
            _ => return,
        }
        (stage.focus, stage.last_trip) = (Focus::Free, Some((self.from, self.to)));
    }

    pub(super) fn ends_at(&self, cell: Cell) -> bool {
        cell == self.from || cell == self.to
    }

    /// Keeps the ends inside a level that may have been reloaded.
    pub(super) fn fit(&mut self, stage: &Stage) {
        let size = stage.level().size();
        (self.from, self.to) = (size.clamp(self.from), size.clamp(self.to));
    }

    /// The goal as a place. If it is on a room's waypoint it is that room, so that table mode uses
    /// the room's row.
    pub(super) fn goal(&self, stage: &Stage) -> Place {
        let room = stage.graph().and_then(|graph| graph.rooms().get(graph.room_at(self.to)?));
        let room = room.filter(|room| room.cell == self.to);
        room.map_or(self.to.into(), |room| Place::Room(room.name.clone()))
    }

    pub(super) fn paint(&self, canvas: &mut Canvas) {
        let theme = canvas.theme;
        for (number, &cell) in (1..).zip(self.via()) {
            canvas.text(cell, &format!("{number}"), theme.badge(theme.violet));
        }
        for (cell, letter, colour) in [(self.from, "S ", theme.green), (self.to, "G ", theme.amber)]
        {
            canvas.fill(cell, "  ", colour, colour);
            canvas.text(cell, &letter[..canvas.columns() as usize], theme.badge(colour));
        }
    }

    pub(super) fn panel(&self, panel: &mut Panel) {
        if self.is_direct {
            panel.action(Action::Via, "via is left out");
        } else if !self.via.is_empty() {
            panel.action(Action::Via, &format!("by {}", counted(self.via.len(), "place")));
        }
    }
}
