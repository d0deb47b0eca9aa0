//! From a file's bytes to its level, by whichever reader they are for.

use super::decode::Decoded;
use super::error::Problems;
use super::options::MOST_BYTES;
use super::reading::Placement;
use super::{Problem, ReadError, ReadOptions, import, text};
use bungalow_core::level::Level;
use bungalow_core::navigator::Navigator;

pub(super) struct Loaded {
    pub(super) navigator: Navigator,
    pub(super) notes: Vec<String>,
    pub(super) only_read: Option<&'static str>,
    pub(super) placement: Option<Placement>,
}

pub(super) fn load(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    let too_large =
        || Problem::new("the file is larger than the limit of 64 MiB", "split the level");
    let refusal =
        (bytes.len() > MOST_BYTES).then(too_large).or_else(|| import::foreign_bytes(bytes));
    let file = refusal.map_or_else(|| Decoded::new(bytes), Err);
    let file = file.map_err(|problem| options.error([problem]))?;
    let reading = import::read(&file, options)
        .unwrap_or_else(|| text::read(&file.text(), options).map(text::Map::into_reading))
        .map_err(|problems| options.error(problems.0))?;
    let unheeded = reading.unheeded(options);
    let navigator = Navigator::new(reading.level)
        .map_err(|error| options.error(text::place_faults(&file.text(), &error)))?;
    let notes = file.note().into_iter().chain(reading.notes).chain(unheeded).collect();
    Ok(Loaded { navigator, notes, only_read: reading.only_read, placement: reading.placement })
}

/// The level of a text map that another file holds. It is never taken for an import, which could
/// unpack to far more than its size, and could read other files.
pub(super) fn text_map(map: &str) -> Result<Level, Problems> {
    let map = text::read(&Decoded::new(map.as_bytes())?.text(), &ReadOptions::default())?;
    let navigator = Navigator::new(map.into_reading().level);
    Ok(navigator.map_err(|error| Problem::from(&error.faults()[0]))?.level().clone())
}
