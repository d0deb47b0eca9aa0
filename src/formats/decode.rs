//! Bytes to text with plain line ends, and back to bytes as they were.

use std::borrow::Cow;

use super::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf16 {
        big_endian: bool,
    },
    /// Any bytes that are not UTF-8, taken one to a character.
    Latin1,
}

const BOM: char = '\u{feff}';
const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

#[derive(Clone, Debug)]
pub(super) struct Decoded<'a> {
    raw: Cow<'a, str>,
    encoding: Encoding,
}

impl<'a> Decoded<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self, Problem> {
        let wide = |big_endian| {
            let unit = |pair: &[u8; 2]| {
                if big_endian { u16::from_be_bytes(*pair) } else { u16::from_le_bytes(*pair) }
            };
            let text = char::decode_utf16(bytes.as_chunks().0.iter().map(unit))
                .map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
            (Cow::Owned(text.collect()), Encoding::Utf16 { big_endian })
        };
        let (raw, encoding) = match (bytes, std::str::from_utf8(bytes)) {
            ([0xff, 0xfe, ..] | [1..=255, 0, ..], _) => wide(false),
            ([0xfe, 0xff, ..] | [0, 1..=255, ..], _) => wide(true),
            (_, Ok(text)) => (Cow::Borrowed(text), Encoding::Utf8),
            _ => (Cow::Owned(bytes.iter().copied().map(char::from).collect()), Encoding::Latin1),
        };
        if raw.contains('\0') {
            return Err(Problem::new(
                "this is not a text file",
                "give a text map, or a Moving AI, Tiled or LDtk file",
            ));
        }
        Ok(Self { raw, encoding })
    }

    pub(super) fn note(&self) -> Option<String> {
        (self.encoding == Encoding::Latin1)
            .then(|| "the file is not UTF-8, and was read as Latin-1".to_owned())
    }

    /// What lies between any byte order mark and any DOS end-of-file mark.
    fn body(&self) -> &str {
        self.raw.trim_start_matches(BOM).trim_end_matches('\u{1a}')
    }

    /// Each line, and what ends it.
    fn lines(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut rest = Some(self.body());
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let Some(at) = text.find(LINE_ENDS) else { return Some((text, "")) };
            let (line, tail) = text.split_at(at);
            // Converting a file twice leaves CR CR LF, which is still one line end.
            let several = ["\r\n", "\r\r\n"].into_iter().find(|end| tail.starts_with(end));
            let (end, after) = tail.split_at(several.map_or(tail.ceil_char_boundary(1), str::len));
            rest = Some(after);
            Some((line, end))
        })
    }

    /// The text, with `\n` for every line end.
    pub(super) fn text(&self) -> Cow<'_, str> {
        let body = self.body();
        if !body.contains('\r') && (body.is_ascii() || !body.contains(&LINE_ENDS[2..])) {
            return Cow::Borrowed(body);
        }
        self.lines()
            .flat_map(|(line, end)| [line, if end.is_empty() { "" } else { "\n" }])
            .collect()
    }

    /// Another text in this one's encoding. Lines that can be matched up keep their own ends.
    pub(super) fn encode(&self, text: &str) -> Vec<u8> {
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
        match self.encoding {
            Encoding::Utf16 { big_endian } => raw
                .encode_utf16()
                .flat_map(|unit| if big_endian { unit.to_be_bytes() } else { unit.to_le_bytes() })
                .collect(),
            Encoding::Latin1 => raw
                .chars()
                .map(u8::try_from)
                .collect::<Result<_, _>>()
                .unwrap_or_else(|_| raw.into_bytes()),
            Encoding::Utf8 => raw.into_bytes(),
        }
    }
}
