//! Decodes a file's bytes to text with LF line ends, and encodes edited text back in the file's own
//! encoding and line ends.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Problem;

const BOM: char = '\u{feff}';
const DOS_END_OF_FILE: char = '\u{1a}';
/// LF and CR, then the Unicode line ends that some word processors and mainframes use.
const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// A file's text, which remembers its encoding and line ends for saving.
#[derive(Clone, Debug)]
pub(crate) struct Decoded<'a> {
    raw: Cow<'a, str>,
    encoding: &'static Encoding,
}

/// Detects UTF-8, UTF-16 (with or without a byte order mark) or windows-1252. Maps have been saved
/// in each of them.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        (None, _) if Encoding::utf8_valid_up_to(bytes) == bytes.len() => UTF_8,
        (None, _) => WINDOWS_1252,
    }
}

impl<'a> Decoded<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Result<Self, Problem> {
        let encoding = encoding_of(bytes);
        let (raw, _) = encoding.decode_without_bom_handling(bytes);
        if raw.contains('\0') {
            let message = "this is not a text file";
            let help = "give a text map, or a Moving AI, Tiled, LDtk, Godot or GameMaker file";
            return Err(Problem::new(message, help));
        }
        Ok(Self { raw, encoding })
    }

    /// A note for the user if the encoding had to be guessed.
    pub(crate) fn note(&self) -> Option<String> {
        let note = "the file is not UTF-8, and was read as windows-1252; if it is in another encoding, save it as UTF-8";
        (self.encoding == WINDOWS_1252).then(|| note.to_owned())
    }

    /// The text without any byte order mark or DOS end-of-file mark. Line ends are unchanged.
    pub(crate) fn body(&self) -> &str {
        self.raw.trim_start_matches(BOM).trim_end_matches(DOS_END_OF_FILE)
    }

    /// Each line, and what ends it.
    fn lines(&self) -> impl Iterator<Item = (&str, &str)> {
        let (mut rest, mut ends) = (Some(self.body()), &LINE_ENDS[..]);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let Some(at) = text.find(ends) else { return Some((text, "")) };
            let (line, tail) = text.split_at(at);
            // Converting a file twice leaves CR CR LF, which is still one line end.
            let several = ["\r\n", "\r\r\n"].into_iter().find(|end| tail.starts_with(end));
            let (end, after) = tail.split_at(several.map_or(tail.ceil_char_boundary(1), str::len));
            // After a TOML header that ends in LF or CR, a Unicode line end can only be part of a
            // name.
            if line.trim_start().starts_with('[') && end.is_ascii() {
                ends = &LINE_ENDS[..2];
            }
            rest = Some(after);
            Some((line, end))
        })
    }

    /// The text, with `\n` for every line end.
    pub(crate) fn text(&self) -> Cow<'_, str> {
        let body = self.body();
        if !body.contains('\r') && (body.is_ascii() || !body.contains(&LINE_ENDS[2..])) {
            return Cow::Borrowed(body);
        }
        self.lines()
            .flat_map(|(line, end)| [line, if end.is_empty() { "" } else { "\n" }])
            .collect()
    }

    /// Encodes `text` as this file is encoded. A line that can be matched to one of the file's
    /// keeps that line's ending.
    pub(crate) fn encode(&self, text: &str) -> Vec<u8> {
        let (old, new): (Vec<_>, Vec<_>) = (self.lines().collect(), text.split('\n').collect());
        let usual = old.first().map(|line| line.1).filter(|end| !end.is_empty()).unwrap_or("\n");
        let same_tail =
            old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old.0 == **new).count();
        let mut raw =
            self.raw[..self.raw.len() - self.raw.trim_start_matches(BOM).len()].to_owned();
        for (index, line) in new.iter().enumerate() {
            let from_end = new.len() - index;
            let twin = old.get(if from_end <= same_tail { old.len() - from_end } else { index });
            let end = twin.map(|line| line.1).filter(|end| !end.is_empty()).unwrap_or(usual);
            raw.extend([*line, if from_end > 1 { end } else { "" }]);
        }
        let wide = |bytes: fn(u16) -> [u8; 2]| raw.encode_utf16().flat_map(bytes).collect();
        match self.encoding.encode(&raw) {
            // `encoding_rs` decodes UTF-16, but does not encode it.
            _ if self.encoding == UTF_16LE => wide(u16::to_le_bytes),
            _ if self.encoding == UTF_16BE => wide(u16::to_be_bytes),
            (bytes, _, false) => bytes.into_owned(),
            // The text has a character that the encoding lacks, so it is saved as UTF-8.
            (_, _, true) => raw.into_bytes(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mixed_line_ends_are_read_alike_and_each_line_keeps_its_own() {
        let file = Decoded::new(b"a\r\nb\rc\n").unwrap();
        assert_eq!(file.text(), "a\nb\nc\n");
        assert_eq!(file.encode("a\nB\nc\n"), b"a\r\nB\rc\n");
    }
}
