//! What `bungalow::formats` gained.

use bungalow::analysis::{Playtest, Traffic};
use bungalow::formats::{Exported, ReadError, Source, WriteError};
use bungalow::grid::Kind;
use bungalow::level::{Level, LevelError, Meaning};
use bungalow::navigator::{Navigator, PlaceError, Route};
use bungalow::sim::Recording;

use super::*;

mod of_export {
    use super::*;
    use bungalow::formats::Export as It;
    const fn new<'a>(navigator: &'a Navigator) -> It<'a> {
        It::new(navigator)
    }
    const fn source<'a>(it: It<'a>, source: &Source) -> It<'a> {
        It::source(it, source)
    }
    const fn cell_size<'a>(it: It<'a>, pixels: f64) -> It<'a> {
        It::cell_size(it, pixels)
    }
    fn agent<'a>(it: It<'a>, name: &'a str) -> Result<It<'a>, PlaceError> {
        It::agent(it, name)
    }
    const fn graph<'a>(it: It<'a>, shows_graph: bool) -> It<'a> {
        It::graph(it, shows_graph)
    }
    const fn route<'a>(it: It<'a>, route: &'a Route) -> It<'a> {
        It::route(it, route)
    }
    const fn traffic<'a>(it: It<'a>, traffic: &'a Traffic) -> It<'a> {
        It::traffic(it, traffic)
    }
    const fn exposure<'a>(it: It<'a>, playtest: &'a Playtest) -> It<'a> {
        It::exposure(it, playtest)
    }
    const fn playtest<'a>(it: It<'a>, playtest: &'a Playtest) -> It<'a> {
        It::playtest(it, playtest)
    }
    const fn recording<'a>(it: It<'a>, recording: &'a Recording) -> It<'a> {
        It::recording(it, recording)
    }
    const fn ticks<'a>(it: It<'a>, ticks: u64) -> It<'a> {
        It::ticks(it, ticks)
    }
    fn json<'a>(it: &It<'a>) -> Result<Exported, WriteError> {
        It::json(it)
    }
    fn html<'a>(it: &It<'a>) -> Result<Exported, WriteError> {
        It::html(it)
    }
    fn svg<'a>(it: &It<'a>) -> Result<Exported, WriteError> {
        It::svg(it)
    }
    fn traits()
    where
        It<'static>: Send + Sync + Clone + Copy + fmt::Debug,
    {
    }
}

mod of_exported {
    use super::*;
    use bungalow::formats::Exported as It;
    fn fields(it: It) {
        let _: String = it.text;
        let _: Vec<String> = it.notes;
    }
    fn traits()
    where
        It: Send + Sync + Clone + fmt::Debug + PartialEq + Eq,
    {
    }
}

mod of_problem {
    use super::*;
    use bungalow::formats::Problem as It;
    fn legend_guess(it: &It) -> Option<(&str, Kind)> {
        It::legend_guess(it)
    }
}

mod of_read_options {
    use super::*;
    use bungalow::formats::ReadOptions as It;
    fn legend(it: It, text: impl Into<String>, meaning: impl Into<Meaning>) -> It {
        It::legend(it, text, meaning)
    }
}

mod of_source {
    use super::*;
    use bungalow::formats::Source as It;
    fn self_contained(it: &It, level: &Level) -> Result<Vec<u8>, WriteError> {
        It::self_contained(it, level)
    }
}

mod of_write_error {
    use super::*;
    use bungalow::formats::WriteError as It;
    fn variants(it: It) {
        match it {
            It::LongRecording => {}
            It::CellSize => {}
            It::Level(a) => _ = identity::<(LevelError,)>((a,)),
            _ => {}
        }
    }
}

fn recording_to_text(recording: &Recording, level: &Level) -> Result<String, WriteError> {
    bungalow::formats::recording_to_text(recording, level)
}

fn read_recording(
    bytes: &[u8],
    file: &str,
    level: &Level,
) -> Result<(Recording, Vec<String>), ReadError> {
    bungalow::formats::read_recording(bytes, file, level)
}
