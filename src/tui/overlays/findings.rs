//! The overlay of what the checker has found.

use bungalow::analysis::{Finding, Severity};
use bungalow::level::{Level, Spot, counted};
use ratatui::style::{Color, Stylize};

use crate::tui::action::Action;
use crate::tui::paint::{Canvas, Panel, Theme, wrapped_within};
use crate::tui::stage::Stage;

fn colour_of(finding: &Finding, theme: &Theme) -> Color {
    if finding.severity == Severity::Error { theme.red } else { theme.amber }
}

/// Where a finding is, with its map if the level has several.
pub(crate) fn place_of(level: &Level, finding: &Finding) -> String {
    let map = finding.map.as_deref().filter(|_| level.whole_game().is_some());
    let title = finding.map_title.as_ref().map(|title| format!(" ({title})"));
    Spot { map, cell: finding.at }.to_string() + &title.unwrap_or_default()
}

pub(super) fn paint_findings(stage: &Stage, canvas: &mut Canvas) {
    let theme = canvas.theme;
    for finding in stage.insights.findings.get().into_iter().flatten().rev() {
        if !canvas.shows(finding.cell) {
            continue;
        }
        let colour = colour_of(finding, &theme);
        let (column, row) = canvas.camera.project(finding.cell);
        let is_taken = stage.waypoint_at(finding.cell).is_some();
        canvas.write((column - i32::from(is_taken), row), "!", theme.badge(colour));
    }
}

/// Whether the level is a game in which no warps or joined edges were read, so that little could be
/// checked.
fn has_no_doors(stage: &Stage) -> bool {
    stage.game().is_some_and(|game| game.warps.is_empty() && game.edges.is_empty())
}

/// The message for a level in which the checker has found nothing.
pub(crate) fn without_findings(stage: &Stage) -> &'static str {
    if has_no_doors(stage) {
        "No doors were read. `bungalow check` tells if a rule would find some."
    } else if stage.level().settings().allowed.is_empty() {
        "Nothing is wrong."
    } else {
        "No new findings."
    }
}

/// The first findings in words, as far as a third of the sidebar holds them.
pub(super) fn findings_panel(stage: &Stage, panel: &mut Panel) {
    const ROWS_EACH: usize = 5;
    let theme = panel.theme;
    let Some(findings) = stage.insights.findings.get() else {
        return panel.paragraph("Checking…", theme.dim);
    };
    if findings.is_empty() {
        let colour = if has_no_doors(stage) { theme.amber } else { theme.green };
        return panel.paragraph(without_findings(stage), colour);
    }
    panel.action(Action::Findings, &counted(findings.len(), "finding"));
    for finding in findings.iter().take((panel.height() / 3 / ROWS_EACH).max(1)) {
        let text = format!("{}: {}", place_of(stage.level(), finding), finding.message);
        for line in wrapped_within(&text, panel.width(), ROWS_EACH) {
            panel.button(line.fg(colour_of(finding, &theme)), Action::Findings);
        }
    }
}
