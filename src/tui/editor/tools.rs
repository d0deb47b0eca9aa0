//! The editor's view: its tools, and how a press, a drag and a release reach them.

use bungalow::grid::Cell;
use ratatui::style::Stylize;

use super::things::{self, Thing};
use super::tiles::Stroke;
use super::traits::{self, Barrier};
use super::{agents, carrying, level, links, palette, paste, portals, tiles, waypoints};
use crate::tui::action::{Action, Context, Tool};
use crate::tui::cast::cast;
use crate::tui::input::Gesture;
use crate::tui::paint::{Canvas, Panel};
use crate::tui::scene::Emphasis;
use crate::tui::stage::{Focus, Stage};
use crate::tui::view::{Next, View};
use crate::tui::{keys, overlays, scene};

#[rustfmt::skip]
const TOOLS: [(Tool, &str, &str); 15] = [
    (Tool::Paint, "paint", "Click or drag to paint, or type # . + under the cursor."),
    (Tool::Line, "line", "Drag a line, or press Enter at each end."),
    (Tool::Outline, "box", "Drag a box, or press Enter at two corners."),
    (Tool::Block, "solid", "Drag a solid rectangle, or press Enter at two corners."),
    (Tool::Fill, "fill", "Click an area to fill it."),
    (Tool::Waypoint, "waypoint", "Click to add a waypoint, drag one to move it, click one for its details."),
    (Tool::Link, "link", "Drag from one waypoint to another, or press Enter at each."),
    (Tool::Agent, "agent", "Click to add an agent, drag one to move it, click one for its settings."),
    (Tool::Patrol, "patrol", "Click each stop: @ patrols them at once. x takes the last away."),
    (Tool::Errand, "errand", "Click each place that @ must go by. The last is its goal; x takes it away."),
    (Tool::Portal, "portal", "Pick two cells to join them. Drag an end to move it, click one for details."),
    (Tool::OneWay, "one-way", "Drag the way that one may go: over an edge for a ledge, further for arrows."),
    (Tool::ThinWall, "thin wall", "Drag across the edge between two cells, and along it for a longer wall."),
    (Tool::Key, "key and door", "Click floor to put a key there, or a door or a wall to make a door need one."),
    (Tool::Cover, "smoke", "Click or drag over cells to make them block sight, or to clear them."),
];

const PAINTING_TOOLS: usize = 5;
/// The sidebar has room for this many tools. While a later one is in use, it leaves out those that paint.
const FIRST_TOOLS: usize = 9;

/// What has been taken hold of, until it is let go.
enum Held {
    Stroke(Stroke),
    /// With the cell that it was taken from.
    Waypoint(String, Cell),
    Link(String),
    Agent(carrying::Lifted),
    /// The first end of a new portal.
    NewPortal(Cell),
    PortalEnd(Cell),
    Barrier(Barrier, Cell),
    Key,
}

pub(in crate::tui) struct Editor {
    tool: Tool,
    brush: char,
    held: Option<Held>,
}

impl Editor {
    pub(in crate::tui) fn new(stage: &mut Stage) -> Self {
        stage.put_cursor(stage.cursor_cell(), Focus::Cursor);
        stage.document.is_worked_on = true;
        Self { tool: Tool::default(), brush: palette::glyph_of(stage, '#'), held: None }
    }

    fn press(&mut self, stage: &mut Stage) {
        let cell = stage.cursor_cell();
        self.held = match self.tool {
            Tool::Waypoint => {
                waypoints::take_or_add(stage, cell).map(|name| Held::Waypoint(name, cell))
            }
            Tool::Link => {
                links::snap(stage, cell).map(|waypoint| Held::Link(waypoint.name.clone()))
            }
            Tool::Agent => carrying::lift_or_add(stage, cell).map(Held::Agent),
            Tool::Patrol => return agents::add_stop(stage, cell),
            Tool::Errand => return agents::extend_errand(stage, cell),
            Tool::Portal if stage.portals_at(cell).next().is_some() => Some(Held::PortalEnd(cell)),
            Tool::Portal => portals::fits(stage, cell).then_some(Held::NewPortal(cell)),
            Tool::OneWay => Some(Held::Barrier(Barrier::OneWay, cell)),
            Tool::ThinWall => Some(Held::Barrier(Barrier::ThinWall, cell)),
            Tool::Key => Some(Held::Key),
            tool => Some(Held::Stroke(Stroke::new(tool, cell))),
        };
    }

    fn drag(&mut self, stage: &mut Stage) {
        match &mut self.held {
            Some(Held::Stroke(stroke)) => stroke.extend(stage.cursor_cell()),
            Some(Held::Agent(lifted)) => lifted.carry(stage),
            _ => {}
        }
    }

    fn release(&mut self, stage: &mut Stage) -> Next {
        let cell = stage.cursor_cell();
        match self.held.take() {
            Some(Held::Stroke(stroke)) if self.tool == Tool::Cover => {
                traits::toggle_cover(stage, stroke.preview())
            }
            // A click picks one end, and the next click the other.
            Some(Held::NewPortal(from)) if from == cell => self.held = Some(Held::NewPortal(from)),
            Some(Held::NewPortal(from)) => portals::add(stage, from, cell),
            Some(Held::PortalEnd(end)) if end == cell => {
                return things::act(Action::Details, self.tool, stage);
            }
            Some(Held::PortalEnd(end)) => portals::shift(stage, end, cell),
            Some(Held::Barrier(barrier, from)) => return barrier.draw(stage, from, cell),
            Some(Held::Key) => return traits::ask_key(stage, cell),
            Some(Held::Stroke(stroke)) => tiles::paint(stage, stroke.cells(stage), self.brush),
            Some(Held::Waypoint(name, from)) if from == cell => {
                return Thing::Waypoint(name).details(stage);
            }
            Some(Held::Waypoint(name, _)) => waypoints::shift(stage, &name, cell),
            Some(Held::Link(from)) => return links::draw(stage, from, cell),
            Some(Held::Agent(lifted)) => return lifted.drop_at(stage, cell),
            None => {}
        }
        Next::Stay
    }

    /// Lets go of what is held, as if it had not been taken. Returns whether there was anything.
    fn cancel(&mut self, stage: &mut Stage) -> bool {
        let held = self.held.take();
        if let Some(Held::Agent(lifted)) = &held {
            lifted.put_back(stage);
        }
        held.is_some()
    }

    fn take_brush(&mut self, glyph: char) {
        self.brush = glyph;
        if !self.tool_paints() {
            self.tool = Tool::Paint;
        }
    }

    const fn tool_paints(&self) -> bool {
        matches!(self.tool, Tool::Paint | Tool::Line | Tool::Outline | Tool::Block | Tool::Fill)
    }

    fn tool_index(&self) -> usize {
        TOOLS.iter().position(|row| row.0 == self.tool).unwrap_or(0)
    }
}

impl View for Editor {
    fn context(&self, _: &Stage) -> Context {
        Context::Editing
    }

    fn act(&mut self, action: Action, stage: &mut Stage) -> Option<Next> {
        let keeps_hold =
            matches!(action, Action::Move(..) | Action::Dash(..) | Action::Confirm | Action::Pause);
        if !keeps_hold && self.cancel(stage) && action == Action::Back {
            return Some(Next::Stay);
        }
        match action {
            Action::Move(..) | Action::Dash(..) => {
                stage.move_cursor(action);
                self.drag(stage);
            }
            Action::Confirm if self.held.is_some() => return Some(self.release(stage)),
            Action::Confirm => {
                self.press(stage);
                if matches!(self.tool, Tool::Paint | Tool::Fill | Tool::Key) {
                    return Some(self.release(stage));
                }
            }
            Action::Cycle => self.tool = TOOLS[(self.tool_index() + 1) % TOOLS.len()].0,
            Action::Tool(tool) => self.tool = tool,
            Action::Brush(index) => self.take_brush(*palette::glyphs(stage).get(index)?),
            Action::Brushes => return Some(palette::menu(stage)),
            Action::Put(glyph) => palette::put(stage, glyph),
            Action::Undo => stage.undo(),
            Action::Redo => stage.redo(),
            Action::More => return Some(level::menu(stage)),
            Action::NameRoom => return Some(waypoints::name_room(stage, stage.cursor_cell())),
            Action::Delete if self.tool == Tool::Patrol => agents::remove_stop(stage),
            Action::Delete if self.tool == Tool::Errand => agents::shorten_errand(stage),
            Action::Delete if self.tool == Tool::Key => {
                return Some(traits::set_key(stage, stage.cursor_cell(), None));
            }
            Action::Details
            | Action::Delete
            | Action::Rename
            | Action::Weigh
            | Action::Reverse
            | Action::BothWays => {
                return Some(things::act(action, self.tool, stage));
            }
            _ => return None,
        }
        Some(Next::Stay)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, stage: &mut Stage) -> Next {
        if gesture == Gesture::Press || gesture == Gesture::RightClick || self.held.is_some() {
            stage.put_cursor(cell, Focus::Free);
            self.drag(stage);
        }
        match gesture {
            // What was taken by key is put down by the release that follows.
            Gesture::Press if self.held.is_none() => self.press(stage),
            Gesture::Release => return self.release(stage),
            Gesture::RightClick if !self.cancel(stage) => {
                return things::act(Action::Details, self.tool, stage);
            }
            _ => {}
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str, stage: &mut Stage) {
        self.cancel(stage);
        paste::paste(stage, text);
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let (theme, cursor) = (canvas.theme, stage.cursor_cell());
        let emphasis = match self.tool {
            Tool::Link => Emphasis::Links,
            Tool::Waypoint => Emphasis::Waypoints,
            _ => Emphasis::Rooms,
        };
        scene::run(stage, canvas, emphasis, |canvas| {
            if self.tool == Tool::Link {
                overlays::paint_links(stage, canvas);
            }
            agents::paint_stops(stage, canvas, self.tool == Tool::Errand);
            match &self.held {
                Some(Held::Stroke(stroke)) if self.tool == Tool::Cover => {
                    stroke
                        .preview()
                        .into_iter()
                        .for_each(|cell| canvas.text(cell, "§", theme.amber));
                }
                Some(Held::NewPortal(from) | Held::PortalEnd(from)) => {
                    [*from, cursor].into_iter().for_each(|end| canvas.text(end, "∩", theme.amber));
                }
                Some(Held::Barrier(barrier, from)) => {
                    if let Some((cells, side)) = barrier.span(*from, cursor) {
                        let glyph = match barrier {
                            Barrier::OneWay => scene::arrow(side),
                            Barrier::ThinWall => ["▏", "▔", "▕", "▁"][side as usize],
                        };
                        cells.into_iter().for_each(|cell| canvas.text(cell, glyph, theme.amber));
                    }
                }
                Some(Held::Stroke(stroke)) => {
                    let (glyphs, ink, paper) = palette::appearance(stage, self.brush, &theme);
                    stroke
                        .preview()
                        .into_iter()
                        .for_each(|cell| canvas.fill(cell, glyphs, ink, paper));
                }
                Some(Held::Waypoint(..)) => canvas.text(cursor, "◆", theme.amber),
                Some(Held::Link(from)) => links::paint_band(stage, from, canvas),
                _ => {}
            }
        });
    }

    fn panel(&self, stage: &Stage, panel: &mut Panel) {
        panel.row("");
        let is_folded = self.tool_index() < FIRST_TOOLS;
        for &(tool, name, _) in
            &TOOLS[if is_folded { 0..FIRST_TOOLS } else { PAINTING_TOOLS..TOOLS.len() }]
        {
            panel.choice(
                &keys::label(Context::Editing, Action::Tool(tool)),
                name,
                tool == self.tool,
                Action::Tool(tool),
            );
        }
        let (tool, name) =
            if is_folded { (Tool::Portal, "portals, keys…") } else { (Tool::Paint, "tiles…") };
        panel.choice(
            &keys::label(Context::Editing, Action::Tool(tool)),
            name,
            false,
            Action::Tool(tool),
        );
        if self.tool_paints() {
            palette::panel(stage, self.brush, panel);
        } else {
            panel.row("");
            let actions: &[_] = match self.tool {
                Tool::Waypoint => &[
                    (Action::Rename, "rename"),
                    (Action::NameRoom, "name the room"),
                    (Action::Details, "details"),
                ],
                Tool::Link => &[
                    (Action::Weigh, "weight"),
                    (Action::BothWays, "both ways"),
                    (Action::Reverse, "reverse"),
                ],
                Tool::Portal => &[
                    (Action::BothWays, "one way or both"),
                    (Action::Reverse, "reverse"),
                    (Action::Details, "details"),
                ],
                Tool::OneWay | Tool::ThinWall | Tool::Key | Tool::Cover => &[],
                _ => &[(Action::Details, "settings"), (Action::Choose(1), "next agent")],
            };
            let delete = (!actions.is_empty() || self.tool == Tool::Key)
                .then_some(&(Action::Delete, "delete"));
            for &(action, name) in actions.iter().chain(delete) {
                panel.choice(&keys::label(Context::Editing, action), name, false, action);
            }
            let letter = cast(stage, &panel.theme)[stage.chosen()].letter;
            panel.row(format!("{letter} is {}", stage.agent().name()).fg(panel.theme.dim));
        }
        overlays::shown(stage).for_each(|overlay| overlay.panel(stage, panel));
    }

    fn guidance(&self, _: &Stage) -> String {
        if matches!(self.held, Some(Held::NewPortal(_))) {
            return "Click its other end, or press Enter there. Esc cancels.".to_owned();
        }
        let holding =
            self.held.as_ref().map(|_| "Let go, or press Enter, where it should end. Esc cancels.");
        holding.unwrap_or(TOOLS[self.tool_index()].2).to_owned()
    }
}
