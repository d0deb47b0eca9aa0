//! The message line: what has just happened, in words.

use bungalow::grid::Cell;
use bungalow::level::{Mode, Place};
use bungalow::navigator::Reason;
use bungalow::sim::{Event, EventKind, State};

use super::{LogEntry, Message, Stage, Tone};

impl Stage {
    fn tell(&mut self, tone: Tone, text: String) {
        self.message =
            (!text.is_empty()).then_some(Message { text, tone, is_about_another: false });
    }

    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.tell(Tone::Plain, text.into());
    }

    pub(crate) fn say_success(&mut self, text: impl Into<String>) {
        self.tell(Tone::Good, text.into());
    }

    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.tell(Tone::Bad, text.into());
    }

    /// Adds a sentence to what has just been said.
    pub(crate) fn add_remark(&mut self, remark: &str) {
        match &mut self.message {
            Some(_) if remark.is_empty() => {}
            Some(message) => message.text = format!("{} {remark}", message.text),
            None => self.say(remark),
        }
    }

    /// Chooses an agent, and says so.
    pub(crate) fn choose_and_say(&mut self, agent: usize) {
        self.choose(agent);
        self.say(format!("Chosen: {}, in mode {}.", self.agent().name(), self.agent().mode()));
    }

    /// Says how the chosen agent's last order went: it is on its way, has arrived, or is stuck.
    pub(crate) fn report_orders(&mut self) {
        let agent = self.agent();
        match (agent.state(), agent.reason(), agent.goal()) {
            (State::Stuck, Some(reason), _) => {
                self.warn(format!("Stopped: {}.", self.reason_text(reason)));
            }
            (State::Resting, Some(reason), _) => {
                self.warn(format!("Resting: {}.", self.reason_text(reason)));
            }
            (State::Arrived, ..) => self.report_arrival(),
            (_, _, Some(goal)) if agent.mode() != Mode::Player => {
                self.say(format!("Heading for {}.", self.place_name(goal)));
            }
            _ => {}
        }
    }

    fn report_arrival(&mut self) {
        let cell = self.cell_text(self.agent_cell());
        let room = self.room_name(self.agent_cell()).map(|room| format!("in {room}"));
        self.say_success(match (self.agent().goal(), room) {
            (Some(Place::Room(name)), _) => format!("Arrived in {name}."),
            (Some(Place::Named(name)), _) if self.has_places() => format!("Arrived at {name}."),
            (Some(Place::Cell(_)), Some(room)) => format!("Arrived {room}, at {cell}."),
            (_, Some(room)) => format!("Arrived {room}."),
            (_, None) => format!("Arrived at {cell}."),
        });
    }

    /// A reason in words, with its cells in their own maps.
    pub(crate) fn reason_text(&self, reason: &Reason) -> String {
        reason.in_level(self.level())
    }

    pub(crate) fn room_name(&self, cell: Cell) -> Option<&str> {
        self.graph()?.room_at(cell).map(|room| self.navigator().rooms()[room].name.as_str())
    }

    pub(crate) fn place_name(&self, place: &Place) -> String {
        match place {
            Place::Named(name) if self.graph().is_some_and(|it| it.room_meant(place).is_none()) => {
                format!("waypoint {name}")
            }
            _ => self.place_text(place),
        }
    }

    /// Puts an event on the message line, unless what is there matters more.
    pub(super) fn narrate(&mut self, event: &Event) {
        let (who, is_chosen) = (self.sim.agents()[event.agent].name(), event.agent == self.chosen);
        let (tone, text) = match &event.kind {
            EventKind::Arrived if is_chosen => return self.report_arrival(),
            EventKind::Stuck(reason) if self.sim.agents()[event.agent].reason().is_none() => (
                Tone::Bad,
                format!("{who} leaves out a stop of its patrol: {}.", self.reason_text(reason)),
            ),
            EventKind::Stuck(reason) if is_chosen => {
                (Tone::Bad, format!("Stopped: {}.", self.reason_text(reason)))
            }
            EventKind::Resting(reason) if is_chosen => {
                (Tone::Bad, format!("Resting: {}.", self.reason_text(reason)))
            }
            EventKind::Stuck(reason) => {
                (Tone::Bad, format!("{who} has stopped: {}.", self.reason_text(reason)))
            }
            EventKind::Resting(reason) => {
                (Tone::Plain, format!("{who} rests: {}.", self.reason_text(reason)))
            }
            EventKind::Arrived => return,
            _ => match LogEntry::of(event, &self.sim) {
                Some(entry) => (entry.tone, entry.text + "."),
                None => return,
            },
        };
        let is_free = self.message.as_ref().is_none_or(|old| old.is_about_another);
        let is_arrival = self.message.as_ref().is_some_and(|old| old.tone == Tone::Good);
        let is_urgent = tone == Tone::Bad && !is_arrival;
        if is_chosen || is_free || is_urgent {
            self.message = Some(Message { text, tone, is_about_another: !is_chosen });
        }
    }
}
