//! The tiles that can be painted with: the usual ones, and the level's own.

use bungalow::grid::{Kind, Tile};
use bungalow::level::{Legend, Meaning};
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::tui::action::Action;
use crate::tui::dialogs::{Item, Menu, Prompt};
use crate::tui::paint::{Panel, Theme};
use crate::tui::scene::{self, Appearance};
use crate::tui::stage::Stage;
use crate::tui::view::Next;

/// How many tiles the sidebar lists.
const SIDEBAR_TILES: usize = 6;

fn legend(stage: &Stage) -> &Legend {
    &stage.settings().legend
}

/// The level's own glyph with the meaning of the `usual` one, so that a map whose walls are `X` is
/// painted with `X` and not `#`.
pub(super) fn glyph_of(stage: &Stage, usual: char) -> char {
    let (legend, meant) = (legend(stage), Legend::default().meaning(usual));
    let is_alike =
        |&(glyph, meaning): &(char, &Meaning)| Some(meaning) == meant.as_ref() && glyph != ' ';
    legend.iter().find(is_alike).map_or(usual, |(glyph, _)| glyph)
}

pub(super) fn glyphs(stage: &Stage) -> Vec<char> {
    let mut glyphs: Vec<_> = Legend::USUAL.iter().map(|&usual| glyph_of(stage, usual)).collect();
    let own: Vec<_> =
        legend(stage).iter().map(|it| it.0).filter(|it| !glyphs.contains(it)).collect();
    glyphs.extend(own);
    let others = Legend::STAIRS.iter().copied().chain(Legend::ARROWS);
    glyphs.extend(others.filter(|&glyph| legend(stage).get(glyph).is_none()));
    glyphs
}

pub(super) fn appearance(stage: &Stage, glyph: char, theme: &Theme) -> Appearance {
    let legend = legend(stage);
    scene::appearance(legend.tile(glyph).unwrap_or(Tile::VOID), legend.name(glyph), theme)
}

pub(super) fn name(stage: &Stage, glyph: char) -> String {
    let legend = legend(stage);
    let tile = legend.tile(glyph).unwrap_or(Tile::VOID);
    let mut parts = vec![legend.name(glyph).unwrap_or(tile.kind().name()).to_owned()];
    if legend.get(glyph).is_none() && Legend::STAIRS.contains(&glyph) {
        parts[0] += if glyph == '<' { " up" } else { " down" };
    }
    parts.extend(
        (tile.is_walkable() && tile.cost() != 1.0).then(|| format!("cost {}", tile.cost())),
    );
    parts.extend(tile.no_entry().map(|side| format!("only {}", scene::arrow(side))));
    parts.extend(legend.key_names(tile.needs()).map(|key| format!("needs {key}")));
    parts.extend(legend.key_names(tile.gives()).map(|key| format!("gives {key}")));
    parts.join(", ")
}

pub(super) fn panel(stage: &Stage, brush: char, panel: &mut Panel) {
    let (theme, glyphs) = (panel.theme, glyphs(stage));
    let brush_index = glyphs.iter().position(|&glyph| glyph == brush).unwrap_or(0);
    // The last row gives way to the brush, if that is further down the list.
    for index in (0..SIDEBAR_TILES - 1).chain([brush_index.max(SIDEBAR_TILES - 1)]) {
        let (sample, ink, paper) = appearance(stage, glyphs[index], &theme);
        let style = if index == brush_index { theme.badge(theme.text) } else { Style::new() };
        let key = Item::digit(index).map_or("  ".to_owned(), |key| format!("{key} "));
        let name = Span::styled(name(stage, glyphs[index]), style);
        let line = vec![key.fg(theme.amber), sample.fg(ink).bg(paper), " ".into(), name];
        panel.button(line, Action::Brush(index));
    }
    panel.action(Action::Brushes, "more tiles");
}

pub(super) fn menu(stage: &Stage) -> Next {
    let tiles = glyphs(stage).into_iter().enumerate().map(|(index, glyph)| {
        let is_stairs = legend(stage).name(glyph) == Some("stairs");
        Item::action(Item::digit(index), name(stage, glyph), Action::Brush(index))
            .detail(if glyph.is_control() { ' ' } else { glyph })
            .about(if is_stairs { "Stairs lead nowhere until g joins two cells." } else { "" })
    });
    let new = Item::new('n', "a new tile…", |_| {
        let help = "A kind, and perhaps a cost and a name: `floor 3 mud`, `furniture piano`.";
        Prompt::new("New tile", "floor 3 mud", add).help(help)
    });
    Menu::new("Tiles", tiles.chain([new])).into()
}

fn add(text: &str, stage: &mut Stage) -> Result<Next, String> {
    let mut words = text.split_whitespace().peekable();
    let kind = words
        .next()
        .and_then(|word| Kind::ALL.iter().find(|kind| kind.name().eq_ignore_ascii_case(word)));
    let kinds = || Kind::ALL.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(", ");
    let tile = Tile::new(*kind.ok_or_else(|| format!("Begin with a kind: {}.", kinds()))?);
    let cost = words.next_if(|word| word.parse::<f64>().is_ok()).and_then(|word| word.parse().ok());
    let mut meaning = Meaning::from(
        cost.map_or(Ok(tile), |cost| tile.with_cost(cost)).map_err(|error| error.to_string())?,
    );
    meaning.name = Some(words.collect::<Vec<_>>().join(" ")).filter(|name| !name.is_empty());
    let mut glyph = '.';
    stage.try_settings(|settings| glyph = settings.legend.glyph_for(&meaning))?;
    Ok(Next::Do(Action::Brush(glyphs(stage).iter().position(|&other| other == glyph).unwrap_or(0))))
}
