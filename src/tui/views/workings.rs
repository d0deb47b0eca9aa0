//! How the chosen agent's mode finds its way, for a sidebar that has room to spare.

use bungalow::level::Mode;
use bungalow::waypoints::odds;
use ratatui::style::Stylize;

use crate::tui::action::Action;
use crate::tui::overlays;
use crate::tui::paint::Panel;
use crate::tui::stage::{Layer, Stage};

pub(super) fn panel(stage: &Stage, panel: &mut Panel) {
    let rows = panel.spare_rows().saturating_sub(2);
    match stage.agent().mode() {
        _ if rows < 4 => {}
        Mode::Table
            if !stage.layers.has(Layer::Table)
                && stage.graph().is_some_and(|it| it.rooms().len() > 1) =>
        {
            overlays::table(stage, panel, rows);
        }
        Mode::Walk => walk(stage, panel, rows),
        Mode::AStar => effort(stage, panel),
        _ => {}
    }
}

/// The odds of the draw that it last made, and of the one that it comes to next.
fn walk(stage: &Stage, panel: &mut Panel, rows: usize) {
    let (Some(navigator), Some(drawn), theme) =
        (stage.graph(), stage.agent().last_draw(), panel.theme)
    else {
        panel.heading("Odds");
        return panel.paragraph("It draws a link at each waypoint.", panel.theme.dim);
    };
    for (title, at, taken) in
        [("Drawn at", drawn.from, Some(drawn.to)), ("Odds at", drawn.to, None)]
    {
        let Some(from) = navigator.waypoints().get(at.index()) else { continue };
        panel.heading(&format!("{title} {}{}", if from.found { '◇' } else { '◆' }, from.name));
        let links = navigator.links(at);
        let mut odds: Vec<_> = odds(&links).filter(|it| it.1 > 0.0).collect();
        let most = (rows / 2 - 1).max(2);
        let shown = if odds.len() > most { most - 1 } else { odds.len() };
        if shown < odds.len() {
            odds.sort_by_key(|(link, _)| Some(link.to) != taken);
        }
        for &(link, chance) in &odds[..shown] {
            let (mark, colour) =
                if taken == Some(link.to) { ('▸', theme.amber) } else { (' ', theme.cyan) };
            let name = format!("{mark} to {}", navigator.waypoint(link.to).name);
            panel.bar(&name, chance, &format!("{:.0}%", chance * 100.0), colour);
        }
        if shown < odds.len() {
            panel.row(format!("  and {} more", odds.len() - shown).fg(theme.dim));
        }
    }
}

fn effort(stage: &Stage, panel: &mut Panel) {
    let theme = panel.theme;
    panel.heading("A*'s effort, in nodes");
    match (stage.agent().journey(), stage.insights.effort.get()) {
        (None, _) => {
            panel.paragraph("Send the agent somewhere, to see how much is searched.", theme.dim);
        }
        (_, None) => panel.row("Working it out…".fg(theme.dim)),
        (_, Some(counts)) => {
            let most = counts.iter().map(|it| it.1).max().unwrap_or(0).max(1);
            for (index, &(method, count)) in counts.iter().enumerate() {
                let colour = if index == 0 { theme.amber } else { theme.blue };
                panel.bar(method.name(), count as f64 / most as f64, &count.to_string(), colour);
            }
            panel.choice("i", "watch it search", false, Action::Inspect);
        }
    }
}
