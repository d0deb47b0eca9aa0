//! The stack of views over the stage, and how input and time reach it.

use std::path::PathBuf;
use std::time::Duration;

use bungalow::crowd::Solution;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::action::{Action, Context};
use super::frame::{Frame, Layout, caption_rows};
use super::input::{Gesture, Input, Key};
use super::paint::{Look, Surface};
use super::stage::{Document, Focus, Stage, ViewNeeds};
use super::view::{Dialog, Next, Request, View};
use super::views::{self, CrowdPlan, Rewind, Walls, Watch};
use super::{dialogs, finder, keys, overlays};
use crate::store::{self, OpenError, Origin, Progress, ReadFlags};

/// How long a frame lasts while anything moves, and while nothing does.
const BUSY_FRAME: Duration = Duration::from_millis(20);
const IDLE_FRAME: Duration = Duration::from_millis(100);
/// How many rows a notch of the wheel scrolls. Sideways it is twice as many columns.
const ROWS_PER_NOTCH: i32 = 3;

/// What the screen starts with.
pub(crate) struct Launch {
    pub(crate) origin: Origin,
    pub(crate) flags: ReadFlags,
    pub(crate) seed: u64,
    pub(crate) look: Look,
    /// A crowd's plan, to be played back.
    pub(crate) plan: Option<Solution>,
    /// A recording to play.
    pub(crate) play: Option<PathBuf>,
    /// Where the run is to be recorded.
    pub(crate) record: Option<PathBuf>,
}

pub(crate) struct App {
    pub(super) stage: Stage,
    /// The stack of views, with the active one last. It is never empty.
    views: Vec<Box<dyn View>>,
    dialog: Option<Box<dyn Dialog>>,
    look: Look,
    /// Whether the user has shown or hidden the sidebar. `None` leaves it to the screen's width.
    sidebar: Option<bool>,
    scroll: usize,
    /// Where things were in the last frame.
    layout: Layout,
    buttons: Vec<(Rect, Action)>,
    /// Whether the mouse was pressed on the timeline, and is still held.
    is_scrubbing: bool,
}

impl App {
    pub(crate) fn new(launch: Launch, state_folder: PathBuf) -> Result<Self, OpenError> {
        let (document, navigator) =
            Document::open(launch.origin, launch.flags, state_folder, &Progress::shown())?;
        let mut stage = Stage::new(document, navigator, launch.seed);
        let mut views: Vec<Box<dyn View>> = vec![Box::new(Watch)];
        if let Some(plan) = launch.plan {
            views.push(Box::new(CrowdPlan::new(plan)));
        }
        if let Some(path) = &launch.play {
            let (recording, notes) = store::open_recording(path, stage.level())?;
            stage.play_file(recording).map_err(|error| {
                OpenError::Unreadable(path.display().to_string(), std::io::Error::other(error))
            })?;
            for note in notes {
                stage.add_remark(&format!("{note}."));
            }
            views.push(Box::new(Rewind::default()));
        }
        let dialog = dialogs::on_opening(&mut stage);
        let mut app = Self {
            stage,
            views,
            dialog,
            look: launch.look,
            sidebar: None,
            scroll: 0,
            layout: Layout::default(),
            buttons: Vec::new(),
            is_scrubbing: false,
        };
        app.raise_question();
        Ok(app)
    }

    fn view(&self) -> &dyn View {
        self.views[self.views.len() - 1].as_ref()
    }

    fn view_and_stage(&mut self) -> (&mut dyn View, &mut Stage) {
        let top = self.views.len() - 1;
        (self.views[top].as_mut(), &mut self.stage)
    }

    #[cfg(test)]
    pub(super) fn dialog_title(&self) -> Option<&str> {
        self.dialog.as_deref().map(Dialog::title)
    }

    pub(super) fn context(&self) -> Context {
        self.view().context(&self.stage)
    }

    /// Whether time passes in the top view. Play stops while a dialog is open, but agents that are
    /// only watched carry on.
    fn is_moving(&self) -> bool {
        self.view().is_moving(&self.stage)
            && (self.dialog.is_none() || self.context() != Context::Playing)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_moving()
            || self.stage.insights.is_any_pending
            || self.stage.is_rereading()
            || self.stage.is_waiting()
    }

    /// How long from one [`advance`](Self::advance) to the next, if nothing comes in.
    pub(super) fn timeout(&self) -> Duration {
        if self.is_busy() { BUSY_FRAME } else { IDLE_FRAME }
    }

    /// Lets time pass, and returns whether the screen may have changed.
    pub(crate) fn advance(&mut self, elapsed: Duration) -> bool {
        let was_busy = self.is_busy();
        if self.is_moving() {
            let (view, stage) = self.view_and_stage();
            view.advance(elapsed, stage);
        }
        // The editor's questions are about the level on show, so a reload waits for the answer.
        let is_asking = self.dialog.is_some() && self.context() == Context::Editing;
        let has_changed =
            self.stage.poll_backup(elapsed) | (!is_asking && self.stage.poll_file(elapsed));
        self.stage.poll_planning(Duration::ZERO);
        while self.dialog.is_none()
            && let Some(action) = self.stage.take_ready_action(self.context())
        {
            self.carry_out(Next::Do(action));
        }
        self.raise_question();
        was_busy || has_changed
    }

    /// Opens any question that the stage has waiting, unless a dialog is already open.
    fn raise_question(&mut self) {
        if self.dialog.is_none() {
            self.dialog = dialogs::pending(&mut self.stage);
        }
        if self.dialog.is_none()
            && let Some(question) = self.stage.document.wall_question.take()
        {
            self.views.push(Box::new(Walls::new(question, &mut self.stage)));
        }
    }

    pub(super) fn handle(&mut self, input: &Input) -> Option<Request> {
        // A garbled screen may hide a dialog.
        if *input == Input::Key(Key::Ctrl('L')) {
            return Some(Request::Redraw);
        }
        let next = match (self.dialog.take(), input) {
            (Some(dialog), &Input::Key(key)) => dialog.key(key, &mut self.stage),
            (Some(dialog), &Input::Mouse(gesture, at)) => {
                dialogs::mouse(dialog, gesture, self.button_at(at), &mut self.stage)
            }
            (Some(mut dialog), Input::Paste(text)) => {
                dialog.paste(text);
                Next::Ask(dialog)
            }
            (None, Input::Paste(text)) => {
                let (view, stage) = self.view_and_stage();
                view.paste(text, stage);
                Next::Stay
            }
            (None, &Input::Key(key)) => {
                keys::action(self.context(), key).map_or(Next::Stay, Next::Do)
            }
            (None, &Input::Mouse(gesture, at)) => self.mouse(gesture, at),
        };
        let request = self.carry_out(next);
        self.close_ended_past();
        self.raise_question();
        request
    }

    /// Closes the timeline's view if the stage has left the past, which an answer to a dialog can
    /// cause as well as a key.
    fn close_ended_past(&mut self) {
        if self.context() == Context::Rewinding && self.stage.past.is_none() {
            self.close_view();
        }
    }

    /// Carries out `next` and whatever it leads to, and returns any request for the event loop.
    fn carry_out(&mut self, mut next: Next) -> Option<Request> {
        loop {
            match next {
                Next::Stay => {}
                Next::Do(action) => {
                    next = self.act(action);
                    continue;
                }
                Next::Within(context, callback) => {
                    next = if self.go_to(context) { callback(&mut self.stage) } else { Next::Stay };
                    continue;
                }
                Next::Open(view) => {
                    self.stage.layers.hide_temporary();
                    self.stage.deferred.clear();
                    self.views.push(view);
                    self.scroll = 0;
                }
                Next::Ask(dialog) => self.dialog = Some(dialog),
                Next::Home => {
                    self.views.truncate(1);
                    self.dialog = dialogs::on_opening(&mut self.stage);
                }
                Next::Leave(Request::Quit) => match self.stage.back_up() {
                    Ok(()) => return Some(Request::Quit),
                    Err(error) => self.dialog = Some(Box::new(dialogs::not_kept(&error))),
                },
                Next::Leave(request) => return Some(request),
            }
            return None;
        }
    }

    /// Closes and opens views as the user's keys would, until `context` is on top. Returns false if
    /// that failed, or a dialog came up on the way.
    fn go_to(&mut self, context: Context) -> bool {
        if self.context() == context {
            return true;
        }
        while self.views.len() > 1 && self.dialog.is_none() {
            self.carry_out(Next::Do(Action::Back));
            self.close_ended_past();
        }
        if self.context() != context && self.dialog.is_none() {
            self.carry_out(finder::opener(context).map_or(Next::Stay, Next::Do));
        }
        // The first view takes the actions for watching while it is being played, too.
        self.dialog.is_none() && (self.context() == context || context == Context::Watching)
    }

    fn act(&mut self, action: Action) -> Next {
        let context = self.context();
        match action {
            _ if self.stage.defer_if_waiting(action, context) => {}
            Action::Help => return dialogs::help(context),
            Action::Zoom => {
                self.stage.camera.zoom();
                if self.stage.focus == Focus::Free {
                    self.stage.focus = Focus::Cursor;
                }
            }
            Action::Find => return finder::menu(context, &self.stage),
            Action::Caption(by) => self.stage.turn_caption(by),
            Action::Sidebar => self.sidebar = Some(self.layout.sidebar.is_empty()),
            Action::Page(pages) => {
                let rows = pages * i32::from(self.layout.sidebar.height / 2);
                self.scroll = self.scroll.saturating_add_signed(rows as isize);
            }
            _ => {
                let (view, stage) = self.view_and_stage();
                if views::is_command(action, context) {
                    stage.message = None;
                }
                match view.act(action, stage) {
                    Some(next) => return next,
                    None if action == Action::Back => return self.go_back(),
                    None => return views::act(action, &mut self.stage),
                }
            }
        }
        Next::Stay
    }

    /// Hides any temporary overlay. If there was none, closes the top view, unless it is the only
    /// one.
    fn go_back(&mut self) -> Next {
        let had_overlay = self.stage.layers.has_temporary();
        self.stage.deferred.clear();
        self.stage.layers.hide_temporary();
        if self.views.len() == 1 {
            return views::act(Action::Back, &mut self.stage);
        }
        if !had_overlay {
            self.close_view();
        }
        Next::Stay
    }

    fn close_view(&mut self) {
        self.stage.cursor = self.views.pop().and_then(|view| view.cursor_after());
        self.stage.focus = if self.stage.cursor.is_some() { Focus::Cursor } else { Focus::Agent };
        self.scroll = 0;
    }

    /// The action of the topmost button at a position.
    fn button_at(&self, position: Position) -> Option<Action> {
        self.buttons.iter().rev().find(|(area, _)| area.contains(position)).map(|it| it.1)
    }

    /// The action for a mouse gesture on the timeline, if any. A drag that began on the timeline
    /// goes on seeking when it strays from that row.
    fn scrub(&mut self, gesture: Gesture, at: Position) -> Option<Action> {
        let row = self.layout.timeline;
        self.is_scrubbing = match gesture {
            Gesture::Press => row.contains(at),
            Gesture::Drag => self.is_scrubbing && !row.is_empty(),
            _ => false,
        };
        match gesture {
            Gesture::Wheel(right, down) if row.contains(at) => Some(Action::Skip(right + down)),
            _ if self.is_scrubbing => self.button_at(Position::new(at.x, row.y)),
            _ => None,
        }
    }

    fn mouse(&mut self, gesture: Gesture, at: Position) -> Next {
        if let Some(action) = self.scrub(gesture, at) {
            return Next::Do(action);
        }
        let camera = self.stage.camera;
        let cell = camera.cell_at(at);
        let is_on_level = camera.area().contains(at) && camera.has(cell);
        self.stage.hover = is_on_level.then_some(cell);
        match (gesture, self.button_at(at)) {
            (Gesture::Press, Some(action)) => return Next::Do(action),
            (Gesture::Wheel(_, down), _) if self.layout.sidebar.contains(at) => {
                self.scroll = self.scroll.saturating_add_signed((ROWS_PER_NOTCH * down) as isize);
            }
            (Gesture::Wheel(right, down), _) => {
                self.stage.camera.pan(2 * ROWS_PER_NOTCH * right, ROWS_PER_NOTCH * down);
                self.stage.focus = Focus::Free;
            }
            _ if is_on_level || matches!(gesture, Gesture::Drag | Gesture::Release) => {
                let (view, stage) = self.view_and_stage();
                if matches!(gesture, Gesture::Press | Gesture::RightClick) {
                    stage.message = None;
                }
                return view.point(gesture, cell, stage);
            }
            _ => {}
        }
        Next::Stay
    }

    /// Reloads the file after the user's own editor has run.
    pub(super) fn after_external_editor(&mut self, outcome: Result<(), String>) {
        self.stage.reload();
        if let Err(why) = outcome {
            self.stage.warn(why);
        }
        self.raise_question();
    }

    /// Lays out the screen for `area`, requests the derived values that it will show, and draws a
    /// frame.
    pub(crate) fn frame(&mut self, area: Rect) -> Buffer {
        let caption = caption_rows(&self.stage, self.context(), area);
        let layout = Layout::new(area, self.sidebar, self.stage.past.is_some(), caption);
        let theme = self.look.theme();
        self.stage.follow_focus();
        let bounds = self.stage.bounds();
        self.stage.camera.geometry = self.stage.geometry();
        let columns = self.stage.camera.columns_in(layout.map, bounds.size(), &theme);
        // A game gets no second sidebar column, which would come and go with the width of each map.
        self.layout =
            if self.stage.game().is_some() { layout } else { layout.beside_level(columns) };
        self.stage.has_roomy_sidebar = self.layout.is_roomy();
        let map_area = self.layout.map;
        let (view, stage) = self.view_and_stage();
        stage.insights.begin_frame();
        stage.needs = ViewNeeds::default();
        view.prepare(stage);
        stage.want_insights();
        overlays::prepare(stage);
        stage.insights.end_frame();
        stage.camera.frame(map_area, bounds, stage.focus_point(), &theme);

        let Self { stage, layout, .. } = &*self;
        let frame =
            Frame { stage, view: self.view(), context: self.context(), layout: *layout, theme };
        let mut surface = Surface { buffer: Buffer::empty(area), buttons: Vec::new(), theme };
        self.scroll = frame.draw(self.scroll, &mut surface);
        if let Some(dialog) = &self.dialog {
            dialog.draw(&mut surface);
        }
        self.buttons = surface.buttons;
        self.look.reduce(&mut surface.buffer);
        surface.buffer
    }
}
