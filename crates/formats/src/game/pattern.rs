//! Patterns with wildcards: `*` matches anything, and in a value `{name}` matches a part that is
//! captured.

use std::collections::HashMap;

use regex_lite::{Regex, escape};

/// What each name in braces stood for.
pub(super) type Captures<'a> = HashMap<String, &'a str>;

pub(super) struct Pattern {
    pub(super) text: String,
    ignores_case: bool,
    /// `None` for a text with no wildcards, which is far quicker to compare directly.
    regex: Option<Regex>,
    /// The names in braces, in their order.
    names: Vec<String>,
}

impl Pattern {
    /// A pattern for the name of a file or a property, in any letter case.
    pub(super) fn of_name(text: &str) -> Self {
        let source = || format!("(?is)^{}$", with_wildcards(text));
        let regex = text.contains('*').then(|| Regex::new(&source()).ok()).flatten();
        Self { text: text.to_owned(), ignores_case: true, regex, names: Vec::new() }
    }

    /// A pattern for a property's value. `{x}` and `{y}` take numbers, and other braces any text.
    pub(super) fn of_value(text: &str) -> Self {
        let (mut source, mut names, mut rest) = (String::new(), Vec::new(), text);
        while let Some((before, (name, after))) =
            rest.split_once('{').and_then(|(before, tail)| Some((before, tail.split_once('}')?)))
        {
            source += &with_wildcards(before);
            source += match name {
                "x" | "y" => r"\s*(-?\d+(?:\.\d+)?)\s*",
                // A capture that `*` follows ends at a space, comma or semicolon, since nothing
                // else would end it.
                _ if after.starts_with('*') => r"\s*([^\s,;]+)",
                _ => r"\s*(\S.*?)\s*",
            };
            names.push(name.to_owned());
            rest = after;
        }
        let source = format!("(?s)^{source}{}$", with_wildcards(rest));
        let is_plain = names.is_empty() && !text.contains('*');
        let regex = (!is_plain).then(|| Regex::new(&source).ok()).flatten();
        Self { text: text.to_owned(), ignores_case: false, regex, names }
    }

    pub(super) fn is_match(&self, text: &str) -> bool {
        match &self.regex {
            Some(regex) => regex.is_match(text),
            None if self.ignores_case => self.text.eq_ignore_ascii_case(text),
            None => self.text == text,
        }
    }

    /// Adds the captured parts of `text` to `captures`, if it matches.
    pub(super) fn capture<'a>(&self, text: &'a str, captures: &mut Captures<'a>) {
        let Some(found) = self.regex.as_ref().and_then(|regex| regex.captures(text)) else {
            return;
        };
        let parts = found.iter().skip(1).flatten().map(|part| part.as_str());
        captures.extend(self.names.iter().cloned().zip(parts));
    }
}

fn with_wildcards(text: &str) -> String {
    text.split('*').map(escape).collect::<Vec<_>>().join(".*")
}
