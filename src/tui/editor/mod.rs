//! The editor: a view that changes the level while it runs. This file has how a press, a drag and
//! a release reach its tools, and each other file what one tool does.

mod agents;
mod expectations;
mod level;
mod links;
mod palette;
mod patrols;
mod portals;
mod rules;
mod selection;
mod things;
mod tiles;
mod toolbox;
mod transfer;
mod waypoints;

use bungalow::grid::Cell;
use bungalow::level::Mode;

use self::agents::Template;
pub(super) use self::level::items as level_items;
use self::rules::Barrier;
use self::selection::{Selection, SelectionDrag};
use self::things::Thing;
use self::tiles::Stroke;
pub(super) use self::tiles::put_tiles;
use super::action::{Action, Context, Tool};
use super::input::Gesture;
use super::overlays;
use super::paint::{Canvas, Panel};
use super::scene::{self, Emphasis};
use super::stage::{Focus, Stage};
use super::view::{Next, View};

/// The drag in progress, from a press or `Enter` until the release or the next `Enter`.
enum Held {
    Stroke(Stroke),
    /// A waypoint, with the cell that it was taken from.
    Waypoint(String, Cell),
    Link(String),
    Agent(agents::DraggedAgent),
    /// The first end of a new portal.
    NewPortal(Cell),
    PortalEnd(Cell),
    Barrier(Barrier, Cell),
    Key,
    Selection(SelectionDrag),
}

pub(crate) struct Editor {
    tool: Tool,
    brush: char,
    template: Template,
    selection: Selection,
    held: Option<Held>,
}

impl Editor {
    pub(crate) fn new(stage: &mut Stage) -> Self {
        stage.put_cursor(stage.cursor_cell(), Focus::Cursor);
        stage.document.tracks_edits = true;
        Self {
            tool: if stage.game().is_some() { Tool::Agent } else { Tool::Paint },
            brush: palette::glyph_of(stage, '#'),
            template: Template::Plain,
            selection: Selection::default(),
            held: None,
        }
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
            Tool::Agent => agents::pick_up_or_add(stage, cell, &self.template).map(Held::Agent),
            Tool::Select => Some(Held::Selection(self.selection.start_drag(stage, cell))),
            Tool::Patrol => return patrols::extend_patrol(stage, cell),
            Tool::Goal => return patrols::add_goal(stage, cell),
            Tool::Portal if stage.portals_at(cell).next().is_some() => Some(Held::PortalEnd(cell)),
            Tool::Portal => portals::fits(stage, cell).then_some(Held::NewPortal(cell)),
            Tool::OneWay | Tool::ThinWall if stage.is_hex() => {
                return stage.warn("Hexagons have no left, top, right or bottom to bar.");
            }
            Tool::OneWay => Some(Held::Barrier(Barrier::OneWay, cell)),
            Tool::ThinWall => Some(Held::Barrier(Barrier::ThinWall, cell)),
            Tool::Key => Some(Held::Key),
            tool => Some(Held::Stroke(Stroke::new(tool, stage.geometry(), cell))),
        };
    }

    fn drag(&mut self, stage: &mut Stage) {
        match &mut self.held {
            Some(Held::Stroke(stroke)) => stroke.extend(stage.cursor_cell()),
            Some(Held::Agent(dragged)) => dragged.carry(stage),
            _ => {}
        }
    }

    fn release(&mut self, stage: &mut Stage) -> Next {
        let cell = stage.cursor_cell();
        match self.held.take() {
            Some(Held::Stroke(stroke)) if self.tool == Tool::Smoke => {
                rules::toggle_smoke(stage, stroke.cells(stage));
            }
            Some(Held::Stroke(stroke)) => tiles::paint(stage, stroke.cells(stage), self.brush),
            // A click picks one end, and the next click the other.
            Some(Held::NewPortal(from)) if from == cell => self.held = Some(Held::NewPortal(from)),
            Some(Held::NewPortal(from)) => portals::add(stage, from, cell),
            Some(Held::PortalEnd(end)) if end == cell => {
                return things::act(Action::Details, self.tool, stage);
            }
            Some(Held::PortalEnd(end)) => portals::move_end(stage, end, cell),
            Some(Held::Barrier(barrier, from)) => return barrier.draw(stage, from, cell),
            Some(Held::Selection(drag)) => self.selection.end_drag(drag, stage),
            Some(Held::Key) => return rules::ask_key(stage, cell),
            Some(Held::Waypoint(name, from)) if from == cell => {
                return Thing::Waypoint(name).details(stage, 0);
            }
            Some(Held::Waypoint(name, _)) => waypoints::move_to(stage, &name, cell),
            Some(Held::Link(from)) => return links::draw(stage, from, cell),
            Some(Held::Agent(dragged)) if !dragged.has_moved => {
                dragged.resume(stage);
                return Thing::Agent(dragged.name).details(stage, 0);
            }
            Some(Held::Agent(dragged)) => dragged.drop_at(stage, cell),
            None => {}
        }
        Next::Stay
    }

    /// Abandons the drag in progress, and returns whether there was one.
    fn cancel(&mut self, stage: &mut Stage) -> bool {
        let held = self.held.take();
        if let Some(Held::Agent(dragged)) = &held {
            dragged.put_back(stage);
        }
        held.is_some()
    }

    /// Draws a preview of what releasing at the cursor would do.
    fn paint_held(&self, stage: &Stage, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let cursor = stage.cursor_cell();
        let (cells, sign) = match &self.held {
            Some(Held::Stroke(stroke)) if self.tool == Tool::Smoke => (stroke.shown(canvas), "§"),
            Some(Held::Stroke(stroke)) => {
                let (glyphs, ink, paper) = palette::appearance(stage, self.brush, &theme);
                for cell in stroke.shown(canvas) {
                    canvas.fill(cell, glyphs, ink, paper);
                }
                return;
            }
            Some(Held::NewPortal(from) | Held::PortalEnd(from)) => (vec![*from, cursor], "∩"),
            Some(Held::Barrier(barrier, from)) => match (barrier, barrier.span(*from, cursor)) {
                (Barrier::OneWay, Some((cells, side))) => (cells, scene::arrow(side)),
                (_, Some((cells, side))) => (cells, ["▏", "▔", "▕", "▁"][side as usize]),
                (_, None) => return,
            },
            Some(Held::Waypoint(..)) => (vec![cursor], "◆"),
            Some(Held::Link(from)) => return links::paint_new_link(stage, from, canvas),
            _ => return,
        };
        for cell in cells {
            canvas.text(cell, sign, theme.amber);
        }
    }

    fn take_brush(&mut self, glyph: char) {
        self.brush = glyph;
        if !toolbox::paints(self.tool) {
            self.tool = Tool::Paint;
        }
    }

    /// Has the agent tool add copies of the agent at the cursor, or else of the chosen one.
    fn take_copy_of_agent(&mut self, stage: &Stage) {
        let agent = stage.agent_at(stage.cursor_cell()).unwrap_or(stage.chosen());
        let name = stage.sim.agents()[agent].name().to_owned();
        (self.tool, self.template) = (Tool::Agent, Template::CopyOf(name));
    }
}

/// Whether the cursor is on a warp from the game's own files, with no agent there that an action
/// could apply to.
fn is_on_door(stage: &Stage) -> bool {
    let cell = stage.cursor_cell();
    stage.exit_at(cell).is_some_and(|it| it.edge.is_none()) && stage.agent_at(cell).is_none()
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
        if self.tool != Tool::Select || matches!(action, Action::Undo | Action::Redo) {
            self.selection.clear();
        }
        match action {
            Action::Tool(tool) if !toolbox::is_usable(tool, stage) => stage.decline_edit(),
            Action::Brush(_) | Action::Brushes | Action::Put(_) | Action::Flip(_)
                if stage.game().is_some() =>
            {
                stage.decline_edit();
            }
            Action::Delete | Action::Rename | Action::Details if is_on_door(stage) => {
                stage.decline_edit();
            }
            Action::Back if self.selection.clear() => {}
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
            Action::Cycle => self.tool = toolbox::after(self.tool, stage),
            Action::Tool(tool) => (self.tool, self.template) = (tool, Template::Plain),
            Action::Role(role) => (self.tool, self.template) = (Tool::Agent, Template::Role(role)),
            Action::Duplicate if self.tool == Tool::Select => {
                self.held = self.selection.take_copy(stage).map(Held::Selection);
            }
            Action::Duplicate => self.take_copy_of_agent(stage),
            Action::Flip(axis) => {
                self.tool = Tool::Select;
                self.selection.flip(stage, axis);
            }
            Action::Delete if self.tool == Tool::Select => self.selection.delete(stage),
            Action::Brush(index) => self.take_brush(*palette::glyphs(stage).get(index)?),
            Action::Brushes => return Some(palette::menu(stage)),
            Action::Put(glyph) => {
                tiles::paint(stage, vec![stage.cursor_cell()], palette::glyph_of(stage, glyph));
            }
            Action::Undo => stage.undo(),
            Action::Redo => stage.redo(),
            Action::More => return Some(level::menu(stage)),
            Action::Expect if stage.agent().spec().mode == Mode::Player => {
                expectations::add_verdict(stage);
            }
            Action::Expect => return Some(Next::Do(Action::ExpectRoute)),
            Action::ExpectRoute => expectations::add_route(stage),
            Action::Expectations => return Some(expectations::menu(stage)),
            Action::NameRoom => return Some(waypoints::name_room(stage, stage.cursor_cell())),
            Action::Delete if self.tool == Tool::Patrol => patrols::shorten_patrol(stage),
            Action::Delete if self.tool == Tool::Goal => patrols::remove_goal(stage),
            Action::Delete if self.tool == Tool::Key => {
                rules::set_key(stage, stage.cursor_cell(), None);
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
            // If `Enter` has already begun a drag, this press is ignored, and its release ends that
            // drag.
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
        tiles::paste(stage, text);
    }

    fn prepare(&mut self, stage: &mut Stage) {
        stage.needs.graph =
            matches!(self.tool, Tool::Waypoint | Tool::Link) && stage.game().is_none();
        patrols::prepare(stage);
        expectations::prepare(stage);
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let emphasis = match self.tool {
            Tool::Link => Emphasis::Links,
            Tool::Waypoint => Emphasis::Waypoints,
            _ => Emphasis::Rooms,
        };
        scene::paint_run(stage, canvas, emphasis, |canvas| {
            if self.tool == Tool::Link {
                overlays::paint_links(stage, canvas);
            } else {
                patrols::paint(stage, canvas);
            }
            patrols::paint_stops(stage, canvas, self.tool);
            self.paint_held(stage, canvas);
        });
        if self.tool == Tool::Select {
            let drag = if let Some(Held::Selection(drag)) = self.held { Some(drag) } else { None };
            self.selection.paint(drag, stage, canvas);
        }
    }

    fn panel(&self, stage: &Stage, panel: &mut Panel) {
        toolbox::panel(stage, self.tool, self.brush, &self.template, panel);
        patrols::panel(stage, panel);
        expectations::panel(stage, panel);
        overlays::panel(stage, panel);
    }

    fn guidance(&self, stage: &Stage) -> String {
        match (&self.held, self.tool) {
            (Some(Held::NewPortal(_)), _) => {
                "Click its other end, or press Enter there. Esc cancels."
            }
            (Some(Held::Selection(SelectionDrag::Copying(..))), _) => {
                "Click where the copy goes, or press Enter there. Esc cancels."
            }
            (Some(_), _) => "Let go, or press Enter, where it should end. Esc cancels.",
            (None, Tool::Agent) if let Some(guidance) = self.template.guidance() => {
                return guidance;
            }
            (None, Tool::Select) if self.selection.area(stage).is_some() => {
                "Drag it, or press Enter in it, to move it. D copies, | and - flip, x deletes."
            }
            (None, tool) => toolbox::guidance(tool),
        }
        .to_owned()
    }
}
