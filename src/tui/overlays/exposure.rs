//! The overlay of the playtest: exposure as a heat map, the chokepoints, and where the way is closed.

use bungalow::analysis::Playtest;
use bungalow::grid::Kind;
use bungalow::sim::Sim;
use ratatui::style::{Color, Stylize};

use crate::tui::paint::{Canvas, Panel, Theme, percent};
use crate::tui::stage::{Stage, ticks};

const CHOKEPOINT: &str = "><";
const CLOSED: &str = "X";
/// How many of the guards that close the way are pointed out.
const MAX_GUARDS: usize = 3;

pub(super) fn paint_exposure(stage: &Stage, canvas: &mut Canvas) {
    // The moment on show may be from before an edit, and so of a level that was not the one tested.
    let is_tested = |_: &&Playtest| stage.past.is_none() || stage.level() == stage.present_level();
    let Some(playtest) = stage.fairness.playtest().filter(is_tested) else { return };
    let theme = canvas.theme;
    for cell in canvas.cells().filter(|&cell| stage.grid().is_walkable(cell)) {
        let share = playtest.exposure_at(cell);
        if share > 0.0 {
            let tenths = char::from(b'0' + ((share * 10.0) as u8).min(9));
            // Most watched floor is seen only briefly, so the square root gives low shares more of
            // the colours.
            canvas.tint(cell, theme.heat(share.sqrt()), 0.3 + 0.3 * share, tenths);
        }
    }
    for &cell in &playtest.chokepoints {
        let mark = if canvas.columns() < 2 { &CHOKEPOINT[..1] } else { CHOKEPOINT };
        if stage.level().tile(cell).kind() == Kind::Door {
            canvas.tint(cell, theme.violet, 0.2, ' ');
        } else {
            canvas.write_legibly(canvas.camera.project(cell), mark, theme.violet.into());
        }
    }
    if let Some(blockade) = &playtest.blocked {
        let guards = blockade.guards.iter().take(MAX_GUARDS);
        for guard in guards.filter_map(|name| stage.agent_named(name)) {
            canvas.line(stage.sim.cell_of(guard), blockade.at, theme.red);
        }
    }
    if let Some(bottleneck) = playtest.bottleneck.as_ref().filter(|_| !stage.shows_ghost()) {
        canvas.text(bottleneck.at, "!", theme.badge(theme.amber));
    }
    if let Some(cell) = playtest.at {
        canvas.text(cell, CLOSED, theme.badge(theme.red));
    }
}

pub(super) fn exposure_panel(stage: &Stage, panel: &mut Panel) {
    if stage.is_winnable() {
        figures(stage, panel);
        legend(stage, panel);
    }
}

/// Red for no unseen run, and amber if that is not known or a person can hardly react in time.
pub(crate) fn verdict_colour(playtest: Option<&Playtest>, theme: Theme) -> Color {
    let reaction = Playtest::REACTION * f64::from(Sim::TICKS_PER_SECOND);
    match playtest.map(|it| (it.unseen, it.margin)) {
        Some((Some(false), _)) => theme.red,
        Some((_, Some(margin))) if margin as f64 >= reaction => theme.green,
        _ => theme.amber,
    }
}

/// Adds the playtest's verdict to the sidebar, with its figures for how hard the level is.
pub(crate) fn figures(stage: &Stage, panel: &mut Panel) {
    let theme = panel.theme;
    panel.heading("Playtest");
    let Some(survey) = stage.fairness.current() else {
        return panel.pending();
    };
    let Ok(playtest) = &survey.playtest else {
        return panel.paragraph(&survey.explanation, theme.red);
    };
    panel.paragraph(&survey.summary, verdict_colour(Some(playtest), theme));
    for guard in playtest.blocked.iter().flat_map(|it| &it.guards).take(MAX_GUARDS) {
        panel.figure("by", guard);
    }
    if let Some(bottleneck) = &playtest.bottleneck {
        panel.figure("set by", &bottleneck.guard);
        panel.figure("! at", &stage.cell_text(bottleneck.at));
    }
    for (name, time) in [("safest run", playtest.safest_ticks), ("fastest run", playtest.ticks)] {
        if let Some(time) = time {
            panel.figure(name, &ticks::short(time));
        }
    }
    let Some(direct) = playtest.direct_ticks else { return };
    panel.figure("direct run", &ticks::short(direct));
    panel.figure("blind share", &percent(playtest.blind_share));
    panel.figure("searched", &ticks::short(playtest.ticks_searched));
    panel.figure("seed", &playtest.seed.to_string());
}

/// What the overlay's colours and marks mean.
pub(crate) fn legend(stage: &Stage, panel: &mut Panel) {
    let (Some(playtest), theme) = (stage.fairness.playtest(), panel.theme) else { return };
    let scale = (0..6).map(|step| "█".fg(theme.heat(f64::from(step) / 5.0)));
    let scale = ["seen 0 ".fg(theme.dim)].into_iter().chain(scale).chain([" 100%".fg(theme.dim)]);
    if theme.lacks_backgrounds {
        panel.row("0-9 tenths seen".fg(theme.dim));
    } else {
        panel.row(scale.collect::<Vec<_>>());
    }
    let count = playtest.chokepoints.len().to_string();
    panel.row(panel.pair(&format!("{CHOKEPOINT} chokepoints"), &count, theme.violet));
    if let Some(cell) = stage.pointed() {
        let share = percent(playtest.exposure_at(cell));
        panel.figure(&format!("seen at {}", stage.cell_text(cell)), &share);
    }
}
