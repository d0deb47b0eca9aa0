//! Who is who: each agent's letter and colour, the same on the map as in the sidebar.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bungalow::level::{Mode, Place};
use bungalow::sim::{Agent, State};
use ratatui::style::{Color, Style};
use ratatui::text::Span;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_width::UnicodeWidthChar;

use super::paint::Theme;
use super::stage::{Layer, Stage};

/// Once this many letters are taken (A to Z in both cases), further agents just use their initials.
const MAX_LETTERS: usize = 52;

/// How one agent is shown.
#[derive(Clone, Copy)]
pub(super) struct Marker {
    pub(super) letter: char,
    /// The agent's own colour, unless its state calls for another. In a crowd, that of its goal.
    pub(super) colour: Color,
    /// A mark after the letter, such as `!`, so that the agent's state shows without colour.
    pub(super) sign: &'static str,
    /// Whether the letter is highlighted, on a block of its colour.
    pub(super) is_lit: bool,
}

impl Marker {
    pub(super) fn style(self, theme: &Theme) -> Style {
        if self.is_lit { theme.badge(self.colour) } else { self.colour.into() }.bold()
    }

    pub(super) fn span(self, theme: &Theme) -> Span<'static> {
        Span::styled(self.letter.to_string(), self.style(theme))
    }
}

pub(super) fn sees_quarry(agent: &Agent) -> bool {
    matches!(agent.state(), State::Chasing | State::Watching)
}

/// The hunters that see a quarry.
pub(super) fn spotters(stage: &Stage, quarry: usize) -> impl Iterator<Item = &Agent> {
    let hunts = move |agent: &Agent| agent.sighting().is_some_and(|it| it.0 == quarry);
    stage.sim.agents().iter().filter(move |agent| sees_quarry(agent) && hunts(agent))
}

/// Picks and reserves an agent's letter: the first free one among its name's initials, the rest of
/// its name, and the alphabet.
fn letter(name: &str, taken: &mut FxHashSet<char>) -> char {
    let is_usable = |letter: &char| letter.width() == Some(1) && *letter != '@';
    let initial = name.chars().next().filter(is_usable);
    if taken.len() >= MAX_LETTERS {
        return initial.unwrap_or('●');
    }
    let initials = name.split_whitespace().filter_map(|word| word.chars().next());
    let others = initials
        .chain(name.chars())
        .filter(char::is_ascii_alphabetic)
        .map(|it| it.to_ascii_uppercase());
    let mut letters = initial.into_iter().chain(others).chain('A'..='Z').chain('a'..='z');
    letters.find(|&letter| taken.insert(letter)).unwrap_or('●')
}

/// A name such as `guard 2`, as its stem and its digit.
fn numbered(name: &str) -> Option<(&str, char)> {
    let (stem, number) = name.rsplit_once(' ')?;
    Some((stem, number.parse().ok().filter(char::is_ascii_digit)?))
}

/// The digit to show for each hunter with a name such as `guard 2`. Plain `guard` then gets 1.
fn digits<'a>(stage: &'a Stage, theme: &Theme) -> FxHashMap<&'a str, char> {
    let mut digits = FxHashMap::default();
    // Without background colours the heat map is drawn in digits, so hunters must not be.
    if theme.lacks_backgrounds && stage.layers.has(Layer::Exposure) {
        return digits;
    }
    for hunter in stage.sim.agents().iter().filter(|agent| agent.spec().hunts.is_some()) {
        if let Some((stem, digit)) = numbered(hunter.name()) {
            digits.insert(hunter.name(), digit);
            digits.entry(stem).or_insert('1');
        }
    }
    digits
}

/// A number from which to pick the colour of all agents with this goal: the room's index if the
/// goal is a room, and otherwise a hash.
fn number_of(stage: &Stage, goal: &Place) -> usize {
    let hash = || BuildHasherDefault::<DefaultHasher>::new().hash_one(goal) as usize;
    stage.graph().and_then(|graph| graph.room_meant(goal)).unwrap_or_else(hash)
}

/// A marker for each agent. The player is always `@`.
pub(super) fn markers<'a>(stage: &'a Stage, theme: &Theme) -> Vec<Marker> {
    let player = stage.sim.lead();
    let digits = digits(stage, theme);
    let mut taken = FxHashSet::default();
    let mut crowds = FxHashMap::default();
    let mut hunters = 0;
    let marker = |(index, agent): (usize, &'a Agent)| {
        let (letter, own_colour) = match (agent.mode(), agent.goal()) {
            _ if index == player => ('@', theme.text),
            (Mode::Crowd, None) => ('●', theme.dim),
            (Mode::Crowd, Some(goal)) => {
                ('●', theme.nth(*crowds.entry(goal).or_insert_with(|| number_of(stage, goal))))
            }
            _ if agent.spec().hunts.is_some() => {
                hunters += 1;
                let digit = digits.get(agent.name()).copied().filter(|&it| taken.insert(it));
                let letter = digit.unwrap_or_else(|| letter(agent.name(), &mut taken));
                (letter, theme.guard(hunters - 1))
            }
            _ => (letter(agent.name(), &mut taken), theme.violet),
        };
        let is_seen = index == player && spotters(stage, player).next().is_some();
        let (sign, colour) = match agent.state() {
            State::Chasing | State::Watching => ("!", theme.red),
            State::Searching => ("?", theme.amber),
            State::Stuck => ("×", theme.red),
            _ if is_seen => ("", theme.red),
            State::Resting => ("z", own_colour),
            _ => ("", own_colour),
        };
        // The player is not highlighted for being chosen, since it is the default choice.
        let is_lit = is_seen || index == stage.chosen() && index != player;
        Marker { letter, colour, sign, is_lit }
    };
    stage.sim.agents().iter().enumerate().map(marker).collect()
}
