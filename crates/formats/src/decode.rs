//! Bytes to text with plain line ends, and back to bytes as they were.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Problem, Result};

const BOM: char = '\u{feff}';
/// The line ends of some word processors and mainframes.
const RARE_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];
/// The usual line ends, the longest first. Converting a file twice leaves CR CR LF.
const LINE_ENDS: [&str; 4] = ["\r\r\n", "\r\n", "\r", "\n"];

#[derive(Clone, Debug)]
pub(crate) struct Decoded<'a> {
    raw: Cow<'a, str>,
    encoding: &'static Encoding,
}

/// Releases have opened and saved maps in each of these, UTF-16 without a byte order mark included.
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
    pub(crate) fn new(bytes: &'a [u8]) -> Result<Self> {
        let encoding = encoding_of(bytes);
        let (raw, _) = encoding.decode_without_bom_handling(bytes);
        if raw.contains('\0') {
            let message = "this is not a text file";
            let help = "give a text map, or a Moving AI, Tiled, LDtk, Godot or GameMaker file";
            return Err(Problem::new(message, help));
        }
        Ok(Self { raw, encoding })
    }

    pub(crate) fn note(&self) -> Option<String> {
        let note = "the file is not UTF-8, and was read as windows-1252; if it is in another encoding, save it as UTF-8";
        (self.encoding == WINDOWS_1252).then(|| note.to_owned())
    }

    /// What lies between any byte order mark and any DOS end-of-file mark.
    pub(crate) fn body(&self) -> &str {
        self.raw.trim_start_matches(BOM).trim_end_matches('\u{1a}')
    }

    /// The text, with `\n` for every line end.
    pub(crate) fn text(&self) -> Cow<'_, str> {
        let body = self.body();
        if !body.contains('\r') && (body.is_ascii() || !body.contains(RARE_LINE_ENDS)) {
            return Cow::Borrowed(body);
        }
        let text = LINE_ENDS.iter().fold(body.to_owned(), |text, end| text.replace(end, "\n"));
        // In TOML that has the usual line ends, the rare ones can only be part of a name.
        let is_header = |line: &str| line.trim_start().starts_with('[') && line.ends_with('\n');
        let above = text.split_inclusive('\n').take_while(|line| !is_header(line));
        let (grid, settings) = text.split_at(above.map(str::len).sum());
        Cow::Owned(grid.replace(RARE_LINE_ENDS, "\n") + settings)
    }

    /// What the first line ends in.
    fn line_end(&self) -> &str {
        let is_end = |letter| matches!(letter, '\r' | '\n') || RARE_LINE_ENDS.contains(&letter);
        let rest = self.raw.find(is_end).map_or("\n", |at| &self.raw[at..]);
        let usual = LINE_ENDS.into_iter().find(|end| rest.starts_with(end));
        usual.unwrap_or(&rest[..rest.ceil_char_boundary(1)])
    }

    /// Another text in this one's encoding, with its byte order mark and its line ends.
    pub(crate) fn encode(&self, text: &str) -> Vec<u8> {
        let mut raw = text.replace('\n', self.line_end());
        if self.raw.starts_with(BOM) {
            raw.insert(0, BOM);
        }
        let wide = |bytes: fn(u16) -> [u8; 2]| raw.encode_utf16().flat_map(bytes).collect();
        match self.encoding.encode(&raw) {
            // The library reads UTF-16, and does not write it.
            _ if self.encoding == UTF_16LE => wide(u16::to_le_bytes),
            _ if self.encoding == UTF_16BE => wide(u16::to_be_bytes),
            (bytes, _, false) => bytes.into_owned(),
            // A name has a letter that the encoding lacks.
            (_, _, true) => raw.into_bytes(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mixed_line_ends_are_read_alike_and_saved_as_the_first() {
        let file =
            Decoded::new("a\r\nb\u{2028}c\r[map]\nname = 'x\u{2028}y'\n".as_bytes()).unwrap();
        assert_eq!(file.text(), "a\nb\nc\n[map]\nname = 'x\u{2028}y'\n");
        assert_eq!(file.encode("a\nb\n"), b"a\r\nb\r\n");
    }
}
