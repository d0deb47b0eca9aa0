//! What `bungalow::formats` offered.

use super::*;

mod of_bundled {
    use super::*;
    use bungalow::formats::Bundled as It;
    fn field_name(it: It) -> &'static str {
        it.name
    }
    fn field_about(it: It) -> &'static str {
        it.about
    }
    fn field_text(it: It) -> &'static str {
        it.text
    }
    const ALL: &[It] = It::ALL;
    fn named(name: &str) -> Option<&'static It> {
        It::named(name)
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
            + Eq,
    {
    }
}

mod of_opened {
    use super::*;
    use bungalow::formats::Opened as It;
    fn field_navigator(it: It) -> navigator::Navigator {
        it.navigator
    }
    fn field_notes(it: It) -> Vec<String> {
        it.notes
    }
    fn field_source(it: It) -> formats::Source {
        it.source
    }
    fn traits()
    where
        It: Send + Unpin + UnwindSafe + Clone + fmt::Debug,
    {
    }
}

mod of_problem {
    use super::*;
    use bungalow::formats::Problem as It;
    fn message(it: &It) -> &str {
        It::message(it)
    }
    fn help(it: &It) -> &str {
        It::help(it)
    }
    fn position(it: &It) -> Option<(usize, usize)> {
        It::position(it)
    }
    const fn glyph(it: &It) -> Option<char> {
        It::glyph(it)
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
            + for<'x> From<&'x level::Fault>,
    {
    }
}

mod of_query {
    use super::*;
    use bungalow::formats::Query as It;
    fn field_line(it: It) -> usize {
        it.line
    }
    fn field_from(it: It) -> grid::Cell {
        it.from
    }
    fn field_to(it: It) -> grid::Cell {
        it.to
    }
    fn field_length(it: It) -> Option<f64> {
        it.length
    }
    fn agrees(it: &It, cost: Option<f64>) -> bool {
        It::agrees(it, cost)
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
            + PartialEq,
    {
    }
}

mod of_read_error {
    use super::*;
    use bungalow::formats::ReadError as It;
    fn problems(it: &It) -> &[formats::Problem] {
        It::problems(it)
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + PartialEq
            + Eq
            + Error
            + fmt::Display
            + fmt::Debug,
    {
    }
}

mod of_read_options {
    use super::*;
    use bungalow::formats::ReadOptions as It;
    fn path(it: It, path: impl Into<PathBuf>) -> It {
        It::path(it, path)
    }
    fn glyph(it: It, glyph: char, meaning: impl Into<level::Meaning>) -> It {
        It::glyph(it, glyph, meaning)
    }
    fn diagonals(it: It, diagonals: grid::Diagonals) -> It {
        It::diagonals(it, diagonals)
    }
    fn walls(it: It, name: impl Into<String>) -> It {
        It::walls(it, name)
    }
    fn level(it: It, name: impl Into<String>) -> It {
        It::level(it, name)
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

mod of_source {
    use super::*;
    use bungalow::formats::Source as It;
    fn bytes(it: &It) -> &[u8] {
        It::bytes(it)
    }
    fn with_level(it: &It, level: &level::Level) -> Result<Vec<u8>, formats::WriteError> {
        It::with_level(it, level)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug,
    {
    }
}

mod of_write_error {
    use super::*;
    use bungalow::formats::WriteError as It;
    fn variants(it: It) -> It {
        match it {
            It::OnlyRead(a) => It::OnlyRead(identity::<&'static str>(a)),
            It::Unfaithful => It::Unfaithful,
            It::TooMany(a) => It::TooMany(identity::<navigator::TooMany>(a)),
            other => other,
        }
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
            + fmt::Display
            + From<navigator::TooMany>,
    {
    }
}
fn format_value(value: &level::Value) -> String {
    formats::format_value(value)
}
fn open(path: impl AsRef<Path>) -> Result<formats::Opened, formats::ReadError> {
    formats::open(path)
}
fn parse(text: &str) -> Result<level::Level, formats::ReadError> {
    formats::parse(text)
}
fn parse_value(text: &str) -> level::Value {
    formats::parse_value(text)
}
fn read(
    bytes: Vec<u8>,
    options: &formats::ReadOptions,
) -> Result<formats::Opened, formats::ReadError> {
    formats::read(bytes, options)
}
fn read_bytes(reader: impl io::Read) -> io::Result<Vec<u8>> {
    formats::read_bytes(reader)
}
fn read_scenario(
    bytes: &[u8],
    file: &str,
    size: grid::Size,
) -> Result<Vec<formats::Query>, formats::ReadError> {
    formats::read_scenario(bytes, file, size)
}
fn to_json(
    navigator: &navigator::Navigator,
    cell_size: Option<f64>,
) -> Result<String, formats::WriteError> {
    formats::to_json(navigator, cell_size)
}
fn to_svg(navigator: &navigator::Navigator) -> Result<String, formats::WriteError> {
    formats::to_svg(navigator)
}
fn to_text(level: &level::Level) -> Result<String, formats::WriteError> {
    formats::to_text(level)
}
