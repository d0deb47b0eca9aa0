//! Collects a level's faults, with the tests that settings of all kinds share.

use std::collections::HashSet;

use super::{Costs, Fault, Fields, Level, LevelError, did_you_mean, printable, quoted};
use crate::grid::{Cell, Kind};

pub(super) struct Check<'a> {
    pub(super) level: &'a Level,
    pub(super) faults: Vec<Fault>,
    waypoints: HashSet<&'a str>,
}

impl<'a> Check<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        let waypoints = level.settings.waypoints.iter().map(|it| it.name.as_str()).collect();
        Self { level, faults: Vec::new(), waypoints }
    }

    pub(super) const fn is_full(&self) -> bool {
        self.faults.len() >= LevelError::MOST
    }

    pub(super) fn fault(&mut self, setting: &[&str], message: String, help: impl Into<String>) {
        if !self.is_full() {
            self.faults.push(Fault::new(setting, message, help));
        }
    }

    pub(super) fn name(&mut self, setting: &[&str], name: &str) {
        if name.trim().is_empty() || printable(name) != name {
            let message = format!("the name {} is empty or not printable", quoted(name));
            self.fault(setting, message, "choose another");
        }
    }

    /// Returns whether the cell is inside the grid.
    pub(super) fn inside(&mut self, setting: &[&str], what: &str, cell: Cell) -> bool {
        let size = self.level.size();
        if !size.contains(cell) {
            let message = format!("{what} at {cell} is outside the grid, which is {size}");
            let (x, y) = (size.width() - 1, size.height() - 1);
            self.fault(setting, message, format!("x runs from 0 to {x} and y from 0 to {y}"));
        }
        size.contains(cell)
    }

    pub(super) fn on_floor(&mut self, setting: &[&str], what: &str, cell: Cell, costs: &Costs) {
        let tile = self.level.unlocked_tile(cell);
        let is_open =
            tile.is_walkable() || costs.tile(self.level.plan().glyph(cell), tile).is_walkable();
        if self.inside(setting, what, cell) && !is_open {
            let article = if matches!(tile.kind(), Kind::Wall | Kind::Window) { "a " } else { "" };
            let message = format!("{what} at {} is inside {article}{tile}", self.level.spot(cell));
            self.fault(setting, message, "move it onto floor");
        }
    }

    pub(super) fn known_waypoint(&mut self, setting: &[&str], name: &str) {
        if !self.waypoints.contains(name) && !self.is_full() {
            let advice = match &self.level.settings.waypoints[..] {
                [] => "draw it on the grid, or list it under [waypoints]".to_owned(),
                known => did_you_mean(name, known.iter().map(|it| it.name.as_str())),
            };
            let message = format!("unknown waypoint {} in [{}]", quoted(name), setting[0]);
            self.fault(setting, message, advice);
        }
    }

    /// Holds values that were set directly to the ranges that a file is held to.
    pub(super) fn ranges<T: Fields>(&mut self, setting: [&str; 2], owner: &T) {
        let mut copy = T::default();
        for field in T::FIELDS {
            if let Some(Err(fault)) = field.get(owner).map(|value| copy.set(field.key(), &value)) {
                let keys: Vec<_> = setting.into_iter().chain(field.key().split('.')).collect();
                self.fault(&keys, fault.message, fault.help);
            }
        }
    }
}
