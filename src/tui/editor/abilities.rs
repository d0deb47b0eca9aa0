//! An agent's own costs and keys, as lists to choose from.

use bungalow::grid::Keys;
use bungalow::level::Costs;

use super::{agents, palette};
use crate::tui::dialogs::{Item, Menu, Prompt};
use crate::tui::stage::Stage;
use crate::tui::view::Next;

/// The list for one of an agent's settings, if that has one.
pub(super) fn menu(stage: &Stage, agent: &str, setting: &str) -> Option<Next> {
    match setting {
        "costs" => costs(stage, agent, 0),
        "keys" => keys(stage, agent, 0),
        _ => None,
    }
}

fn keys(stage: &Stage, agent: &str, selected: usize) -> Option<Next> {
    let held = &stage.agent_named(agent)?.spec().keys;
    let mut names: Vec<_> = stage.level().settings().legend.key_names(Keys::ALL).collect();
    names.extend(held.iter().map(String::as_str));
    names.sort_unstable();
    names.dedup();
    names.first()?;
    let items = names.into_iter().enumerate().map(|(index, name)| {
        let (agent, key) = (agent.to_owned(), name.to_owned());
        let is_held = held.contains(&key);
        let toggle = move |stage: &mut Stage| {
            agents::change(stage, &agent, String::new(), |spec| {
                spec.keys.retain(|other| *other != key);
                spec.keys.extend((!is_held).then_some(key));
            });
            keys(stage, &agent, index).unwrap_or(Next::Stay)
        };
        Item::new(Item::digit(index), name, toggle).detail(if is_held { "held" } else { "" })
    });
    Some(Menu::new(format!("The keys that {agent} starts with"), items).select(selected).into())
}

fn costs(stage: &Stage, agent: &str, selected: usize) -> Option<Next> {
    let own = &stage.agent_named(agent)?.spec().costs;
    let mut glyphs = palette::glyphs(stage);
    glyphs.retain(|glyph| !glyph.is_control());
    let others: Vec<_> = own.iter().map(|it| it.0).filter(|it| !glyphs.contains(it)).collect();
    let items = glyphs.into_iter().chain(others).enumerate().map(|(index, glyph)| {
        let cost = own.iter().find(|&(costed, _)| costed == glyph);
        let cost = cost.map(|(_, cost)| cost.map_or("no".to_owned(), |cost| cost.to_string()));
        let (agent, now) = (agent.to_owned(), cost.clone().unwrap_or_default());
        let label = format!("{glyph} {}", palette::name(stage, glyph));
        Item::new(Item::digit(index), label, move |_| ask_cost(agent, glyph, now, index))
            .detail(cost.unwrap_or_default())
    });
    Some(Menu::new(format!("What {agent} pays"), items).select(selected).into())
}

fn ask_cost(agent: String, glyph: char, now: String, row: usize) -> Next {
    let title = format!("What {agent} pays on {glyph}");
    let accept = move |text: &str, stage: &mut Stage| {
        let cost = match text {
            "" => None,
            "n" | "no" | "false" => Some(None),
            number => Some(Some(number.parse().map_err(|_| "Type a number, or no.")?)),
        };
        let (old, mut new) =
            (stage.agent_named(&agent).ok_or("It has gone.")?.spec(), Costs::default());
        let kept = old.costs.iter().filter(|&(other, _)| other != glyph);
        for (glyph, cost) in kept.chain(cost.map(|cost| (glyph, cost))) {
            new.set(glyph, cost).map_err(|error| error.to_string())?;
        }
        agents::change(stage, &agent, String::new(), |spec| spec.costs = new);
        Ok(costs(stage, &agent, row).unwrap_or(Next::Stay))
    };
    Prompt::new(title, now, accept)
        .help("A cost, or no if it can't go there. Leave it empty for the tile's own.")
        .into()
}
