//! What `bungalow::level` offered.

use super::*;

mod of_agent_spec {
    use super::*;
    use bungalow::level::AgentSpec as It;
    fn field_name(it: It) -> String {
        it.name
    }
    fn field_at(it: It) -> Option<level::Place> {
        it.at
    }
    fn field_mode(it: It) -> level::Mode {
        it.mode
    }
    fn field_speed(it: It) -> f64 {
        it.speed
    }
    fn field_goal(it: It) -> Option<level::Place> {
        it.goal
    }
    fn field_size(it: It) -> usize {
        it.size
    }
    fn field_patrol(it: It) -> Vec<level::Place> {
        it.patrol
    }
    fn field_repeat(it: It) -> level::Repeat {
        it.repeat
    }
    fn field_pause(it: It) -> f64 {
        it.pause
    }
    fn field_sight(it: It) -> Option<f64> {
        it.sight
    }
    fn field_cone(it: It) -> f64 {
        it.cone
    }
    fn field_facing(it: It) -> f64 {
        it.facing
    }
    fn field_hunts(it: It) -> Option<String> {
        it.hunts
    }
    fn field_chase(it: It) -> bool {
        it.chase
    }
    fn field_blocks_sight(it: It) -> bool {
        it.blocks_sight
    }
    fn field_avoid(it: It) -> bool {
        it.avoid
    }
    fn field_fog(it: It) -> bool {
        it.fog
    }
    fn field_turns(it: It) -> bool {
        it.turns
    }
    fn field_swing(it: It) -> level::Swing {
        it.swing
    }
    fn field_fire(it: It) -> Option<level::Fire> {
        it.fire
    }
    fn field_steer(it: It) -> level::Steering {
        it.steer
    }
    const YOU: &str = It::YOU;
    fn new(name: impl Into<String>, at: impl Into<level::Place>) -> It {
        It::new(name, at)
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + fmt::Debug
            + PartialEq
            + Default
            + level::Fields,
    {
    }
}

mod of_edit {
    use super::*;
    use bungalow::level::Edit as It;
    fn settings(level: &level::Level, change: impl FnOnce(&mut level::Settings)) -> It {
        It::settings(level, change)
    }
    fn and_settings(it: It, level: &level::Level, change: impl FnOnce(&mut level::Settings)) -> It {
        It::and_settings(it, level, change)
    }
    fn lock(level: &level::Level, door: grid::Cell, locked: bool) -> It {
        It::lock(level, door, locked)
    }
    fn paint(level: &level::Level, cells: impl IntoIterator<Item = grid::Cell>, glyph: char) -> It {
        It::paint(level, cells, glyph)
    }
    fn resize(level: &level::Level, size: grid::Size, fill: char) -> It {
        It::resize(level, size, fill)
    }
    fn replace(level: level::Level) -> It {
        It::replace(level)
    }
    fn is_empty(it: &It) -> bool {
        It::is_empty(it)
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + fmt::Debug
            + Default
            + PartialEq,
    {
    }
}

mod of_fault {
    use super::*;
    use bungalow::level::Fault as It;
    fn field_setting(it: It) -> Vec<String> {
        it.setting
    }
    fn field_message(it: It) -> String {
        it.message
    }
    fn field_help(it: It) -> String {
        it.help
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + fmt::Debug
            + PartialEq
            + Eq
            + fmt::Display,
    {
    }
}

mod of_field {
    use super::*;
    use bungalow::level::Field as It;
    const fn key<T>(it: &It<T>) -> &'static str {
        It::key(it)
    }
    const fn help<T>(it: &It<T>) -> &'static str {
        It::help(it)
    }
    fn get<T>(it: &It<T>, owner: &T) -> Option<level::Value> {
        It::get(it, owner)
    }
    fn traits()
    where
        It<level::AgentSpec>: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + fmt::Debug,
    {
    }
}

mod of_fields {
    use super::*;
    const fn fields<T: level::Fields>() -> &'static [level::Field<T>] {
        T::FIELDS
    }
    fn set<T: level::Fields>(
        it: &mut T,
        key: &str,
        value: &level::Value,
    ) -> Result<(), level::Fault> {
        T::set(it, key, value)
    }
    fn reset<T: level::Fields>(it: &mut T, key: &str) {
        T::reset(it, key)
    }
    fn written<T: level::Fields>(it: &T) -> Vec<(&'static str, level::Value)> {
        T::written(it)
    }
}

mod of_fire {
    use super::*;
    use bungalow::level::Fire as It;
    fn field_delay(it: It) -> [f64; 2] {
        it.delay
    }
    fn field_spread(it: It) -> f64 {
        it.spread
    }
    fn field_speed(it: It) -> f64 {
        it.speed
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + Copy
            + fmt::Debug
            + PartialEq
            + Default,
    {
    }
}

mod of_label {
    use super::*;
    use bungalow::level::Label as It;
    fn field_at(it: It) -> grid::Cell {
        it.at
    }
    fn field_text(it: It) -> String {
        it.text
    }
    fn name(it: &It) -> &str {
        It::name(it)
    }
    fn cells(it: &It) -> impl Iterator<Item = (grid::Cell, char)> {
        It::cells(it)
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + fmt::Debug
            + PartialEq
            + Eq
            + PartialOrd
            + Ord,
    {
    }
}

mod of_legend {
    use super::*;
    use bungalow::level::Legend as It;
    const USUAL: &[char] = It::USUAL;
    const fn usual(glyph: char) -> Option<grid::Tile> {
        It::usual(glyph)
    }
    fn define(it: &mut It, glyph: char, meaning: impl Into<level::Meaning>) {
        It::define(it, glyph, meaning)
    }
    fn get(it: &It, glyph: char) -> Option<&level::Meaning> {
        It::get(it, glyph)
    }
    fn iter(it: &It) -> impl Iterator<Item = (char, &level::Meaning)> {
        It::iter(it)
    }
    fn tile(it: &It, glyph: char) -> Option<grid::Tile> {
        It::tile(it, glyph)
    }
    fn name(it: &It, glyph: char) -> Option<&str> {
        It::name(it, glyph)
    }
    fn glyph_for(it: &mut It, meaning: &level::Meaning) -> char {
        It::glyph_for(it, meaning)
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + fmt::Debug
            + Default
            + PartialEq
            + Eq,
    {
    }
}

mod of_level {
    use super::*;
    use bungalow::level::Level as It;
    fn new(plan: level::Plan, settings: level::Settings) -> Result<It, level::LevelError> {
        It::new(plan, settings)
    }
    fn from_grid(grid: &grid::Grid) -> It {
        It::from_grid(grid)
    }
    const fn plan(it: &It) -> &level::Plan {
        It::plan(it)
    }
    const fn settings(it: &It) -> &level::Settings {
        It::settings(it)
    }
    const fn size(it: &It) -> grid::Size {
        It::size(it)
    }
    fn tile(it: &It, cell: grid::Cell) -> grid::Tile {
        It::tile(it, cell)
    }
    fn tile_name(it: &It, cell: grid::Cell) -> Option<&str> {
        It::tile_name(it, cell)
    }
    fn to_grid(it: &It) -> grid::Grid {
        It::to_grid(it)
    }
    fn apply(it: &mut It, edit: level::Edit) -> Result<level::Edit, level::LevelError> {
        It::apply(it, edit)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq,
    {
    }
}

mod of_level_error {
    use super::*;
    use bungalow::level::LevelError as It;
    fn faults(it: &It) -> &[level::Fault] {
        It::faults(it)
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + fmt::Debug
            + PartialEq
            + Eq
            + Error
            + fmt::Display,
    {
    }
}

mod of_link_line {
    use super::*;
    use bungalow::level::LinkLine as It;
    fn field_from(it: It) -> String {
        it.from
    }
    fn field_to(it: It) -> Vec<(String, f64)> {
        it.to
    }
    const HEAVIEST: f64 = It::HEAVIEST;
    fn new(from: impl Into<String>, to: Vec<(String, f64)>) -> It {
        It::new(from, to)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq,
    {
    }
}

mod of_meaning {
    use super::*;
    use bungalow::level::Meaning as It;
    fn field_tile(it: It) -> grid::Tile {
        it.tile
    }
    fn field_name(it: It) -> Option<String> {
        it.name
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + fmt::Debug
            + PartialEq
            + Eq
            + From<grid::Tile>
            + From<grid::Kind>,
    {
    }
}

mod of_mode {
    use super::*;
    use bungalow::level::Mode as It;
    fn variants(it: It) -> It {
        match it {
            It::Table => It::Table,
            It::AStar => It::AStar,
            It::Walk => It::Walk,
            It::Patrol => It::Patrol,
            It::Linear => It::Linear,
            It::Potential => It::Potential,
            It::Crowd => It::Crowd,
            It::Player => It::Player,
            other => other,
        }
    }
    const ALL: &[It] = It::ALL;
    const ROUTING: &[It] = It::ROUTING;
    const fn name(it: It) -> &'static str {
        It::name(it)
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + Copy
            + fmt::Debug
            + Default
            + PartialEq
            + Eq
            + Hash
            + fmt::Display
            + FromStr<Err = level::UnknownWord>,
    {
    }
}
