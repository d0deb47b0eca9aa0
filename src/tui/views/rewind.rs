//! The timeline's view: any moment of the run's past with its log, a recording, or the playtest's ghost.

use std::time::Duration;

use bungalow::grid::Cell;
use bungalow::sim::Sim;
use ratatui::style::Stylize;

use super::sidebar;
use crate::tui::action::{Action, Context};
use crate::tui::dialogs::{Item, Menu};
use crate::tui::input::Gesture;
use crate::tui::overlays;
use crate::tui::paint::{Canvas, Panel, wrapped};
use crate::tui::scene::{self, Emphasis};
use crate::tui::stage::{Focus, KeptLevel, Layer, Stage, ticks};
use crate::tui::view::{Next, View};

const SECOND: u64 = Sim::TICKS_PER_SECOND as u64;
/// How much of a game's end is shown again.
const LAST_SECONDS: u64 = 5;
/// The log turns by pages of this many entries, so that it holds still under the mouse.
const PAGE: usize = 7;
/// How many entries of the log the sidebar holds at once, to scroll through.
const MAX_LOG_ENTRIES: usize = 20 * PAGE;

#[derive(Default)]
pub(crate) struct Rewind {
    /// The cursor that the view below is to get back.
    cursor: Option<Cell>,
}

impl Rewind {
    /// Opens the timeline's view, and carries out `action`, which goes back in time.
    pub(super) fn open(action: Action, stage: &mut Stage) -> Next {
        if stage.timeline.end() == 0 {
            stage.say("Nothing has happened yet to go back to.");
            return Next::Stay;
        }
        stage.message = None;
        stage.enter_past();
        let mut view = Self::default();
        _ = view.act(action, stage);
        Next::Open(Box::new(view))
    }
}

impl View for Rewind {
    fn context(&self, _: &Stage) -> Context {
        Context::Rewinding
    }

    fn act(&mut self, action: Action, stage: &mut Stage) -> Option<Next> {
        let past = stage.past.as_mut()?;
        let (now, end) = (past.target, stage.timeline.end());
        let mut moments = stage.timeline.log.entries.iter().map(|entry| entry.tick);
        let (moment, is_paused) = match action {
            Action::Pause if now == end => (0, false),
            Action::Pause => (now, !past.clock.is_paused),
            Action::Step(ticks) => (now.saturating_add_signed(ticks.into()), true),
            Action::Skip(seconds) => {
                (now.saturating_add_signed(i64::from(seconds) * SECOND as i64), true)
            }
            Action::Seek(moment) => (moment, true),
            Action::Event(..0) => (moments.rfind(|&it| it < now).unwrap_or(0), true),
            Action::Event(_) => (moments.find(|&it| it > now).unwrap_or(end), true),
            Action::Restart => (0, past.clock.is_paused),
            Action::Finish => (end, true),
            Action::LastSeconds => (end.saturating_sub(LAST_SECONDS * SECOND), false),
            Action::Pace(by) => {
                past.clock.change_speed(by);
                return Some(Next::Stay);
            }
            Action::Cycle if past.is_of_ghost => {
                stage.fairness.is_ghost_fastest ^= true;
                stage.leave_past();
                stage.play_ghost();
                return Some(Next::Stay);
            }
            Action::Confirm => return Some(play_on(stage)),
            Action::Back => {
                stage.leave_past();
                return Some(Next::Stay);
            }
            _ => return None,
        };
        past.clock.is_paused = is_paused;
        stage.seek(moment);
        Some(Next::Stay)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, stage: &mut Stage) -> Next {
        if let Some(agent) = stage.agent_at(cell).filter(|_| gesture == Gesture::Press) {
            stage.choose(agent);
        }
        Next::Stay
    }

    fn advance(&mut self, elapsed: Duration, stage: &mut Stage) {
        stage.replay(elapsed);
    }

    fn is_moving(&self, stage: &Stage) -> bool {
        stage.is_replaying()
    }

    fn cursor_after(&self) -> Option<Cell> {
        self.cursor
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        if stage.shows_ghost() {
            return paint_ghost(stage, canvas);
        }
        scene::paint_run(stage, canvas, Emphasis::usual(stage), |_| {});
    }

    fn panel(&self, stage: &Stage, panel: &mut Panel) {
        if stage.shows_ghost() {
            return ghost_panel(stage, panel);
        }
        let (log, theme) = (&stage.timeline.log, panel.theme);
        sidebar::agent(stage, panel);
        panel.heading("Log");
        if log.entries.is_empty() {
            panel.paragraph("Nothing of note has happened.", theme.dim);
        }
        let passed = stage.entries_passed();
        let first = passed.saturating_sub(1) / PAGE * PAGE;
        if let Some(earlier) = first.checked_sub(1) {
            let line = format!("↑ {first} earlier").fg(theme.dim);
            panel.button(line, Action::Seek(log.entries[earlier].tick));
        }
        for (index, entry) in log.entries.iter().enumerate().skip(first).take(MAX_LOG_ENTRIES) {
            let colour = if index < passed { entry.tone.colour(&theme) } else { theme.dim };
            let mut when = ticks::moment(entry.tick);
            let indent = " ".repeat(when.len());
            for line in wrapped(&entry.text, panel.width().saturating_sub(when.len() + 1)) {
                let when = std::mem::replace(&mut when, indent.clone());
                let when = when.fg(if index + 1 == passed { theme.amber } else { theme.dim });
                panel.button(vec![when, " ".into(), line.fg(colour)], Action::Seek(entry.tick));
            }
        }
    }

    fn guidance(&self, stage: &Stage) -> String {
        if stage.shows_ghost() {
            return ghost_guidance(stage);
        }
        let (log, now) = (&stage.timeline.log, stage.sim.ticks());
        let latest = stage.entries_passed().checked_sub(1).map(|index| &log.entries[index]);
        match latest.filter(|entry| now.saturating_sub(entry.tick) < SECOND) {
            Some(entry) => format!("At {}: {}.", ticks::moment(entry.tick), entry.text),
            None => {
                "Drag along the timeline, or click the log. Enter plays on from here.".to_owned()
            }
        }
    }
}

fn play_on(stage: &mut Stage) -> Next {
    let with = |keep| move |stage: &mut Stage| stage.play_on(keep);
    if !stage.would_lose_edits() {
        stage.play_on(KeptLevel::Past);
        return Next::Stay;
    }
    // The question is about this moment, so it must not move on meanwhile.
    _ = Rewind::default().act(Action::Seek(stage.sim.ticks()), stage);
    let items = [
        Item::new('k', "Keep the level as I left it", with(KeptLevel::Present)),
        Item::new('t', "Take the level as it was then", with(KeptLevel::Past))
            .about("In the editor, u brings back the later one."),
    ];
    Menu::new("Play on", items).text("The level was different at this moment.").into()
}

/// Shows the ghost, or says why there is none.
pub(super) fn open_ghost(stage: &mut Stage) -> Next {
    if !stage.is_winnable() {
        stage.say("That needs a player with a goal: in the editor, press @ and then e.");
        return Next::Stay;
    }
    if let Some(survey) = stage.fairness.current().filter(|_| stage.fairness.ghost().is_none()) {
        let closed = survey.playtest.as_ref().ok().and_then(|playtest| playtest.at);
        stage.warn(survey.explanation.clone());
        stage.layers.show_temporarily(Layer::Exposure);
        if let Some(cell) = closed {
            stage.put_cursor(cell, Focus::Cursor);
        }
        if stage.layers.has_temporary() {
            stage.add_remark("Esc hides the heat map.");
        }
        return Next::Stay;
    }
    stage.play_ghost();
    if stage.shows_ghost() {
        Next::Open(Box::new(Rewind { cursor: stage.cursor.take() }))
    } else {
        Next::Stay
    }
}

fn paint_ghost(stage: &Stage, canvas: &mut Canvas) {
    scene::paint_run(stage, canvas, Emphasis::Play, |canvas| {
        let Some((run, tightest)) = stage.fairness.ghost() else { return };
        let goal = stage.goal_cell();
        let ahead = run.track.iter().skip(stage.sim.ticks() as usize).map(|it| it.cell());
        for cell in ahead.filter(|&cell| Some(cell) != goal) {
            canvas.dot(cell, '•', canvas.theme.cyan);
        }
        if let Some(tightest) = tightest {
            canvas.text(tightest.at, "!", canvas.theme.badge(canvas.theme.amber));
        }
    });
}

fn ghost_panel(stage: &Stage, panel: &mut Panel) {
    overlays::figures(stage, panel);
    if stage.layers.has(Layer::Exposure) {
        overlays::legend(stage, panel);
    }
    panel.row("");
    panel.action(Action::Overlays, "exposure, sight…");
    let other = if stage.fairness.is_ghost_fastest { "the safest run" } else { "the fastest run" };
    panel.action(Action::Cycle, other);
    let Some((_, Some(tightest))) = stage.fairness.ghost() else { return };
    panel.heading("Tightest moment");
    let when = format!(" after {}", ticks::short(tightest.tick));
    panel.button(vec!["!".fg(panel.theme.amber), when.into()], Action::Seek(tightest.tick));
    let text = format!("{} looks there {} later.", tightest.guard, ticks::exact(tightest.slack));
    panel.paragraph(&text, panel.theme.dim);
}

fn ghost_guidance(stage: &Stage) -> String {
    let which = if stage.fairness.is_ghost_fastest { "fastest" } else { "safest" };
    let time = ticks::short(stage.timeline.end());
    format!("The {which} unseen run takes {time}. Enter takes over from the ghost.")
}
