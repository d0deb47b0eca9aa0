//! The playtest's unseen run, played on the timeline among the guards as they would go.

use std::time::Duration;

use bungalow::grid::Cell;
use ratatui::style::Stylize;

use super::rewind::Rewind;
use crate::tui::action::{Action, Context};
use crate::tui::input::Gesture;
use crate::tui::overlays;
use crate::tui::paint::{Canvas, Panel};
use crate::tui::scene::{self, Emphasis};
use crate::tui::stage::{Focus, Layer, Stage, ticks};
use crate::tui::view::{Next, View};

pub(super) struct Ghost {
    /// The cursor of the view below, which gets it back.
    cursor: Option<Cell>,
}

impl Ghost {
    /// Shows the ghost, or else why there is none.
    pub(super) fn open(stage: &mut Stage) -> Next {
        if !stage.is_game() {
            stage.say("A ghost needs a player with a goal, and this level has none.");
            return Next::Stay;
        }
        let Some(survey) = stage.fairness.current().cloned() else {
            stage.fairness.is_ghost_awaited = true;
            stage.say("Working out the ghost's run…");
            return Next::Stay;
        };
        let playtest = survey.playtest.as_ref().ok();
        let Some((player, run)) = playtest.and_then(|it| Some((it.player, it.run.as_ref()?)))
        else {
            stage.layers.show_temporarily(Layer::Exposure);
            if let Some(cell) = playtest.and_then(|it| it.at) {
                stage.put_cursor(cell, Focus::Cursor);
            }
            stage.warn(&survey.account);
            if stage.layers.has_temporary() {
                stage.add_remark("Esc hides the heat map.");
            }
            return Next::Stay;
        };
        if let Err(error) = stage.play_file(run.recording.clone()) {
            stage.warn(format!("The ghost can't run: {error}."));
            return Next::Stay;
        }
        stage.past.iter_mut().for_each(|past| past.is_of_ghost = true);
        stage.follow(player);
        stage.message = None;
        Next::Open(Box::new(Self { cursor: stage.cursor.take() }))
    }
}

impl View for Ghost {
    fn context(&self, _: &Stage) -> Context {
        Context::Rewinding
    }

    fn act(&mut self, action: Action, stage: &mut Stage) -> Option<Next> {
        Rewind.act(action, stage)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, stage: &mut Stage) -> Next {
        Rewind.point(gesture, cell, stage)
    }

    fn advance(&mut self, elapsed: Duration, stage: &mut Stage) {
        Rewind.advance(elapsed, stage);
    }

    fn is_moving(&self, stage: &Stage) -> bool {
        Rewind.is_moving(stage)
    }

    fn cursor_after(&self) -> Option<Cell> {
        self.cursor
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        scene::run(stage, canvas, Emphasis::Game, |canvas| {
            let Some(playtest) = stage.fairness.playtest() else { return };
            let Some(run) = &playtest.run else { return };
            let goal = stage.agent().goal().and_then(|goal| stage.navigator().locate(goal).ok());
            let ahead = run.track.iter().skip(stage.sim.ticks() as usize).map(|it| it.cell());
            for cell in ahead.filter(|&cell| Some(cell) != goal) {
                canvas.dot(cell, '•', canvas.theme.cyan);
            }
            if let Some(tightest) = &playtest.tightest {
                canvas.text(tightest.at, "!", canvas.theme.badge(canvas.theme.amber));
            }
        });
    }

    fn panel(&self, stage: &Stage, panel: &mut Panel) {
        overlays::figures(stage, panel);
        if stage.layers.has(Layer::Exposure) {
            overlays::legend(stage, panel);
        }
        panel.row("");
        panel.choice("o", "exposure, sight…", false, Action::Overlays);
        let tightest = stage.fairness.playtest().and_then(|playtest| playtest.tightest.as_ref());
        let Some(tightest) = tightest else { return };
        panel.heading("Tightest moment");
        let when = format!(" after {}", ticks::short(tightest.tick));
        panel.button(vec!["!".fg(panel.theme.amber), when.into()], Action::Seek(tightest.tick));
        let text =
            format!("{} looks there {} later.", tightest.guard, ticks::short(tightest.slack));
        panel.paragraph(&text, panel.theme.dim);
    }

    fn guidance(&self, stage: &Stage) -> String {
        let account = stage.fairness.current().map_or("", |survey| &survey.account);
        format!("{account} Enter takes over from it.")
    }
}
