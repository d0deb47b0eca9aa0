//! The question of what marks the walls in a level editor's file, with each answer shown on the map.

use std::collections::{BTreeSet, HashSet};

use bungalow::formats::{Problem, WallChoice};
use bungalow::grid::Cell;
use bungalow::level::printable;
use ratatui::style::Style;

use crate::tui::action::{Action, Context};
use crate::tui::paint::{Camera, Canvas, Panel};
use crate::tui::stage::{Stage, sentence};
use crate::tui::view::{Next, View};

pub(crate) struct Walls {
    question: Problem,
    /// The choice that is shown, and the cells that it blocks.
    picked: usize,
    cells: HashSet<Cell>,
    ticked: BTreeSet<usize>,
}

impl Walls {
    /// Opens the question on its first choice, which the level has already been read with.
    pub(crate) fn new(question: Problem, stage: &mut Stage) -> Self {
        stage.say(sentence(question.message()) + " Each choice is shown as you pick it.");
        stage.camera = Camera::whole();
        let cells = question.wall_choices()[0].cells().collect();
        Self { question, picked: 0, cells, ticked: BTreeSet::new() }
    }

    fn choices(&self) -> &[WallChoice] {
        self.question.wall_choices()
    }

    /// The names of the ticked choices, or else of the one that is shown.
    fn answer(&self) -> Vec<String> {
        let taken = self.ticked.iter().chain(self.ticked.is_empty().then_some(&self.picked));
        taken.map(|&index| self.choices()[index].name().to_owned()).collect()
    }

    fn pick(&mut self, index: usize) {
        self.picked = index;
        self.cells = self.choices()[index].cells().collect();
    }

    fn tick(&mut self, index: usize) {
        if !self.ticked.remove(&index) {
            self.ticked.insert(index);
        }
    }
}

impl View for Walls {
    fn context(&self, _: &Stage) -> Context {
        Context::ChoosingWalls
    }

    fn act(&mut self, action: Action, stage: &mut Stage) -> Option<Next> {
        let (count, before) = (self.choices().len(), self.ticked.clone());
        match action {
            Action::Choose(by) => {
                self.pick((self.picked + count).saturating_add_signed(by as isize) % count);
            }
            Action::Pick(index) if index < count => {
                self.pick(index);
                self.tick(index);
            }
            Action::ToggleChoice => self.tick(self.picked),
            Action::Confirm => return Some(Next::Do(Action::Back)),
            Action::Back if stage.is_rereading() => {
                stage.say("The game is still being read with these walls.");
                return Some(Next::Stay);
            }
            Action::Back if stage.document.broken.is_some() => {
                stage.warn("The game does not open with these walls. Pick others.");
                return Some(Next::Stay);
            }
            Action::Back => {
                stage.camera = Camera::default();
                stage.announce_walls();
                return None;
            }
            _ => return None,
        }
        if !stage.take_walls(self.answer()) {
            self.ticked = before;
        }
        Some(Next::Stay)
    }

    fn is_moving(&self, _: &Stage) -> bool {
        false
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let theme = canvas.theme;
        // A choice's cells are those of one map, so a game shows the walls that it has been read with.
        let is_picked = |cell: &Cell| match stage.game() {
            Some(_) => !stage.is_floor(*cell),
            None => self.cells.contains(cell),
        };
        for cell in canvas.cells().filter(is_picked) {
            if canvas.is_overview() || canvas.is_detailed() {
                canvas.tint(cell, theme.amber, 0.7, '▒');
            } else {
                canvas.fill(cell, "▓▓", theme.amber, theme.wall);
            }
        }
    }

    fn panel(&self, _: &Stage, panel: &mut Panel) {
        let theme = panel.theme;
        panel.row("");
        panel.row(panel.pair("Which are walls?", "", Style::new().bold()));
        panel.row("");
        // The list scrolls by itself, so that the choice on show is in it.
        let first = (self.picked + 2).saturating_sub(panel.rows_left().max(2));
        for (index, choice) in self.choices().iter().enumerate().skip(first) {
            let tick = if self.ticked.contains(&index) { "[x]" } else { "[ ]" };
            let style = match (index == self.picked, choice.is_likely()) {
                (true, _) => theme.badge(theme.amber),
                (false, true) => theme.text.into(),
                (false, false) => theme.dim.into(),
            };
            let count = if choice.count() == 0 { "thin" } else { &choice.count().to_string() };
            let name = format!("{tick} {}", printable(choice.name()));
            panel.button(panel.pair(&name, count, style), Action::Pick(index));
        }
    }

    fn guidance(&self, _: &Stage) -> String {
        let names: Vec<_> = self.answer().iter().map(|name| printable(name)).collect();
        format!("Enter opens the level with {} as its walls.", names.join(" and "))
    }
}
