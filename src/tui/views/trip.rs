//! A start and a goal that the user moves about, for the inspector and the comparison.

use bungalow::grid::Cell;
use bungalow::level::Place;
use bungalow::navigator::Navigator;

use crate::tui::action::{Action, Context};
use crate::tui::input::Gesture;
use crate::tui::paint::{Canvas, Panel};
use crate::tui::stage::{Focus, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Trip {
    pub(super) from: Cell,
    pub(super) to: Cell,
}

impl Trip {
    /// The chosen agent's own trip; else from it to the cursor, or to a room that is far away.
    pub(super) fn usual(stage: &Stage) -> Self {
        let (navigator, from) = (stage.navigator(), stage.agent_cell());
        let journey =
            stage.agent().journey().map(|journey| Self { from: journey.from, to: journey.to });
        let goal = stage.goal_cell();
        let rooms = stage.graph().into_iter().flat_map(Navigator::rooms).map(|room| room.cell);
        let rooms = rooms.chain(stage.shown.keyed.iter().map(|place| place.cell));
        let far_room = || rooms.max_by(|a, b| from.distance(*a).total_cmp(&from.distance(*b)));
        let is_elsewhere = |to: &Cell| *to != from;
        let far_corner = || {
            navigator.grid().nearest_walkable(stage.bounds().clamp(Cell::new(i32::MAX, i32::MAX)))
        };
        let to = stage.cursor.filter(is_elsewhere).or(goal.filter(is_elsewhere));
        let to = to.or_else(|| far_room().filter(is_elsewhere)).or_else(far_corner).unwrap_or(from);
        journey.filter(|trip| trip.from != trip.to).unwrap_or(Self { from, to })
    }

    /// Moves an end if that is what the action asks for, and returns whether it was.
    pub(super) fn act(&mut self, action: Action, stage: &mut Stage) -> bool {
        match action {
            Action::Confirm => self.to = stage.beyond(stage.cursor_cell()),
            Action::StartHere => self.from = stage.cursor_cell(),
            Action::Room(_) | Action::GoTo(_) => {
                let place = stage.destination(action);
                self.to =
                    place.and_then(|place| stage.navigator().locate(place).ok()).unwrap_or(self.to);
            }
            _ => return false,
        }
        true
    }

    pub(super) fn ends_at(self, cell: Cell) -> bool {
        cell == self.from || cell == self.to
    }

    /// Keeps the ends inside a level that may have been reloaded.
    pub(super) fn fit(&mut self, stage: &Stage) {
        let size = stage.level().size();
        *self = Self { from: size.clamp(self.from), to: size.clamp(self.to) };
    }

    /// The goal as a room where it is one's waypoint, so that the table is looked up as for that room.
    pub(super) fn goal(self, stage: &Stage) -> Place {
        let navigator = stage.navigator();
        let room = stage
            .graph()
            .and_then(|graph| graph.room_at(self.to))
            .map(|room| &navigator.rooms()[room]);
        let room = room.filter(|room| room.cell == self.to);
        room.map_or(self.to.into(), |room| Place::Room(room.name.clone()))
    }

    pub(super) fn paint(self, canvas: &mut Canvas) {
        let theme = canvas.theme;
        for (cell, letter, colour) in [(self.from, "S ", theme.green), (self.to, "G ", theme.amber)]
        {
            canvas.fill(cell, "  ", colour, colour);
            canvas.text(cell, &letter[..canvas.columns() as usize], theme.badge(colour));
        }
    }
}

/// Which end the mouse drags: the goal, unless it was pressed on the start.
#[derive(Default)]
pub(super) struct TripDrag {
    has_start: bool,
}

impl TripDrag {
    pub(super) fn point(
        &mut self,
        trip: &mut Trip,
        gesture: Gesture,
        cell: Cell,
        stage: &mut Stage,
    ) {
        let cell = stage.bounds().clamp(cell);
        if gesture == Gesture::Press {
            self.has_start = cell == trip.from;
        }
        match gesture {
            Gesture::Press | Gesture::Drag if !self.has_start => trip.to = cell,
            Gesture::Drag | Gesture::RightClick => trip.from = cell,
            _ => return,
        }
        stage.focus = Focus::Free;
    }
}

/// The places that the chosen agent must go by, which the user may leave out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Via {
    cells: Vec<Cell>,
    is_on: bool,
}

impl Via {
    /// Those of the [usual](Trip::usual) trip.
    pub(super) fn usual(stage: &Stage) -> Self {
        let (agent, navigator) = (stage.agent(), stage.navigator());
        let ahead = || agent.via().iter().filter_map(|it| navigator.locate(it).ok()).collect();
        let journey = agent.journey().filter(|journey| journey.from != journey.to);
        Self { cells: journey.map_or_else(ahead, |journey| journey.via.clone()), is_on: true }
    }

    pub(super) fn cells(&self) -> &[Cell] {
        if self.is_on { &self.cells } else { &[] }
    }

    pub(super) fn toggle(&mut self, stage: &mut Stage) {
        if self.cells.is_empty() {
            stage.say(format!("{} has no places to go by.", stage.agent().name()));
        } else {
            self.is_on ^= true;
        }
    }

    pub(super) fn paint(&self, canvas: &mut Canvas) {
        for (number, &cell) in (1..).zip(self.cells()) {
            canvas.text(cell, &format!("{number}"), canvas.theme.badge(canvas.theme.violet));
        }
    }

    pub(super) fn panel(&self, context: Context, panel: &mut Panel) {
        let text = match (self.cells.len(), self.is_on) {
            (0, _) => return,
            (_, false) => "via is left out".to_owned(),
            (1, true) => "by 1 place".to_owned(),
            (count, true) => format!("by {count} places"),
        };
        panel.option(context, Action::Via, &text, false);
    }
}
