//! The text of Godot's scenes and resources: `[tag key=value]` sections of `key = value` lines.

use std::collections::BTreeMap;

use bungalow_core::grid::Point;

use crate::import::project::MAX_DEPTH;
use crate::{Problem, Result};

/// The most values in a file. A packed array of numbers is one.
const MAX_VALUES: usize = 4_000_000;

#[derive(Debug, Default)]
pub(super) enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    /// A vector, a transform or a packed array.
    Numbers(Vec<f64>),
    /// An array, or the arguments of any other constructor.
    List(Vec<Value>),
    /// Keys and values in turn.
    Dictionary(Vec<Value>),
    NodePath(String),
    /// The id of an `ext_resource` section.
    External(String),
    /// The id of a `sub_resource` section.
    Internal(String),
}

/// What a property that is left out reads as.
pub(super) static NULL: Value = Value::Null;

impl Value {
    pub(super) const fn is_on(&self) -> bool {
        matches!(self, Self::Bool(true))
    }

    pub(super) const fn is_off(&self) -> bool {
        matches!(self, Self::Bool(false))
    }

    pub(super) const fn number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// The value of an enumeration, whose default is 0.
    pub(super) fn choice(&self) -> i64 {
        self.number().unwrap_or(0.0) as i64
    }

    pub(super) fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    /// An id, which is a number in Godot 3 and text in Godot 4.
    pub(super) fn id(&self) -> String {
        self.number().map_or_else(|| self.text().to_owned(), |number| number.to_string())
    }

    pub(super) fn numbers(&self) -> &[f64] {
        if let Self::Numbers(numbers) = self { numbers } else { &[] }
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.numbers().as_chunks().0.iter().map(|&[x, y]| Point::new(x, y))
    }

    pub(super) fn point(&self) -> Option<Point> {
        self.points().next()
    }

    pub(super) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// A dictionary's value for a key.
    pub(super) fn get(&self, key: &str) -> &Self {
        let Self::Dictionary(items) = self else { return &NULL };
        let mut pairs = items.as_chunks().0.iter();
        pairs.find(|[name, _]| name.text() == key).map_or(&NULL, |[_, value]| value)
    }
}

#[derive(Default)]
pub(super) struct Section {
    pub(super) tag: String,
    attributes: BTreeMap<String, Value>,
    pub(super) properties: BTreeMap<String, Value>,
    /// The sorted names of the properties that are written above `script`. They are the engine's,
    /// and not the script's.
    pub(super) above_script: Vec<String>,
}

impl Section {
    pub(super) fn attribute(&self, key: &str) -> &Value {
        self.attributes.get(key).unwrap_or(&NULL)
    }

    pub(super) fn get(&self, key: &str) -> &Value {
        self.properties.get(key).unwrap_or(&NULL)
    }

    /// The properties whose names start with a prefix, by the rest of their names.
    pub(super) fn under<'s>(&'s self, prefix: &str) -> impl Iterator<Item = (&'s str, &'s Value)> {
        let from = self.properties.range(prefix.to_owned()..);
        from.map_while(move |(key, value)| Some((key.strip_prefix(prefix)?, value)))
    }
}

pub(super) fn parse(text: &str) -> Result<Vec<Section>> {
    let mut parser = Parser { rest: text, values: 0 };
    parser.sections().map_err(|what| {
        let at = text.len() - parser.rest.len();
        let line = text[..at].matches('\n').count() + 1;
        let (what, help) = if text.contains("\n<<<<<<< ") {
            ("the marks of a merge conflict", "resolve the conflict")
        } else {
            (what, "open it in Godot, and save it again")
        };
        Problem::new(format!("line {line} has {what}"), help).at(text, at..at + 1)
    })
}

/// The name and the value in a script's line such as `@export var door := "Left"`, if the value is plain.
pub(super) fn export(line: &str) -> Option<(String, Value)> {
    let (_, rest) = line.trim_start_matches('@').strip_prefix("export")?.split_once("var ")?;
    let (declared, rest) = rest.split_once('=').filter(|it| !it.0.contains('#'))?;
    let mut parser = Parser { rest, values: 0 };
    let value = parser.value(0).ok()?;
    let is_whole =
        parser.peek().is_none_or(|next| matches!(next, ':' | '#')) || parser.word() == "setget";
    is_whole.then_some((declared.split(':').next()?.trim().to_owned(), value))
}

/// A parsed value, or a phrase for what was found instead, as in "a list that is not closed".
type Parsed<T> = Result<T, &'static str>;

struct Parser<'a> {
    rest: &'a str,
    values: usize,
}

impl<'a> Parser<'a> {
    fn sections(&mut self) -> Parsed<Vec<Section>> {
        let mut sections = Vec::new();
        while self.peek().is_some() {
            self.expect('[', "a property outside any section")?;
            self.count()?;
            let mut section = Section { tag: self.word().to_owned(), ..Section::default() };
            while !self.eat(']') {
                let key = self.word().to_owned();
                self.expect('=', "a heading that is not closed")?;
                section.attributes.insert(key, self.value(0)?);
            }
            while self.peek().is_some_and(|next| next != '[') {
                let key = self.key()?;
                if key == "script" && !section.properties.contains_key("script") {
                    section.above_script = section.properties.keys().cloned().collect();
                }
                section.properties.insert(key, self.value(0)?);
            }
            sections.push(section);
        }
        Ok(sections)
    }

    /// The next character after any spaces and comments.
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_ascii_start();
        while self.rest.starts_with(';') {
            self.take_until(|byte| byte == b'\n');
            self.rest = self.rest.trim_ascii_start();
        }
        self.rest.chars().next()
    }

    fn eat(&mut self, mark: char) -> bool {
        let is_next = self.peek() == Some(mark);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn expect(&mut self, mark: char, otherwise: &'static str) -> Parsed<()> {
        if self.eat(mark) { Ok(()) } else { Err(otherwise) }
    }

    fn take_until(&mut self, is_end: impl Fn(u8) -> bool) -> &'a str {
        let end = self.rest.bytes().position(is_end).unwrap_or(self.rest.len());
        let taken;
        (taken, self.rest) = self.rest.split_at(end);
        taken
    }

    /// A name, a number or a colour.
    fn word(&mut self) -> &'a str {
        self.peek();
        self.take_until(|byte| {
            !(byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'+' | b'-' | b'#'))
        })
    }

    fn key(&mut self) -> Parsed<String> {
        let key = if self.eat('"') {
            self.string()?
        } else {
            self.take_until(|byte| matches!(byte, b'=' | b'\n')).trim().to_owned()
        };
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        self.rest = self.rest.strip_prefix('=').ok_or("a property with no `=`")?;
        Ok(key)
    }

    /// What follows an opening quote, up to the closing one.
    fn string(&mut self) -> Parsed<String> {
        const OPEN: &str = "a string that is not closed";
        let mut text = String::new();
        loop {
            text += self.take_until(|byte| matches!(byte, b'"' | b'\\'));
            if self.eat('"') {
                return Ok(text);
            }
            let mut after = self.rest.get(1..).ok_or(OPEN)?.chars();
            let escaped = after.next().ok_or(OPEN)?;
            let mut code = |digits| {
                let hex: String = after.by_ref().take(digits).collect();
                let code = u32::from_str_radix(&hex, 16).ok().and_then(char::from_u32);
                code.unwrap_or(char::REPLACEMENT_CHARACTER)
            };
            text.push(match escaped {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'u' => code(4),
                'U' => code(6),
                other => other,
            });
            self.rest = after.as_str();
        }
    }

    fn count(&mut self) -> Parsed<()> {
        self.values += 1;
        if self.values > MAX_VALUES { Err("a value past the limit of 4,000,000") } else { Ok(()) }
    }

    fn value(&mut self, depth: usize) -> Parsed<Value> {
        self.count()?;
        if depth > MAX_DEPTH {
            return Err("values that lie deeper in each other than the limit of 64");
        }
        // These mark a string as a name or a path.
        _ = self.eat('&') || self.eat('^') || self.eat('@');
        if self.eat('"') {
            return self.string().map(Value::Text);
        } else if self.eat('[') {
            return self.list(']', depth).map(Value::List);
        } else if self.eat('{') {
            return self.list('}', depth).map(Value::Dictionary);
        }
        Ok(match self.word() {
            "" if self.rest.is_empty() => return Err("the end of the file, which is cut short"),
            "" => return Err("something that is no value"),
            word @ ("true" | "false") => Value::Bool(word == "true"),
            "Array" | "Dictionary" if self.rest.starts_with('[') => {
                let _types = self.value(depth + 1)?;
                self.expect('(', "a type with no value")?;
                self.list(')', depth)?.pop().unwrap_or_default()
            }
            name if self.eat('(') => self.constructor(name, depth)?,
            word => word.parse().map_or(Value::Null, Value::Number),
        })
    }

    fn constructor(&mut self, name: &str, depth: usize) -> Parsed<Value> {
        let only = |parser: &mut Self| Ok(parser.list(')', depth)?.pop().unwrap_or_default().id());
        match name {
            "ExtResource" => only(self).map(Value::External),
            "SubResource" => only(self).map(Value::Internal),
            "NodePath" => only(self).map(Value::NodePath),
            _ => {
                let start = self.rest;
                if let Some(numbers) = self.numbers() {
                    return Ok(Value::Numbers(numbers));
                }
                self.rest = start;
                self.list(')', depth).map(Value::List)
            }
        }
    }

    /// The arguments up to `)`, if all are numbers.
    fn numbers(&mut self) -> Option<Vec<f64>> {
        let mut numbers = Vec::new();
        while !self.eat(')') {
            numbers.push(self.word().parse().ok()?);
            self.eat(',');
        }
        Some(numbers)
    }

    fn list(&mut self, end: char, depth: usize) -> Parsed<Vec<Value>> {
        let mut items = Vec::new();
        while !self.eat(end) {
            items.push(self.value(depth + 1)?);
            if !(self.eat(',') || self.eat(':') || self.peek().is_none_or(|next| next == end)) {
                return Err("a list that is not closed");
            }
        }
        Ok(items)
    }
}
