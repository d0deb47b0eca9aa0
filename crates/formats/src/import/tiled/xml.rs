//! Gives Tiled's XML the shape of its JSON, so that serde fills one model from either.

use bungalow_core::level::quoted;
use roxmltree::{Document, Node, ParsingOptions};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::import::json;
use crate::import::project::MAX_DEPTH;
use crate::{Problem, Result, limits};

pub(super) const SAVE_AGAIN: &str = "save it from Tiled again";

/// Reads a file whose outermost element is `tag`.
pub(super) fn parse<T: DeserializeOwned>(text: &str, tag: &str) -> Result<T> {
    // By way of text, since a second deserializer would double the model's machine code.
    serde_json::from_str(&to_json(text, tag)?)
        .map_err(|error| Problem::new(format!("bad XML: {}", json::cause(&error)), SAVE_AGAIN))
}

fn to_json(text: &str, tag: &str) -> Result<String> {
    limits::check_parts(text, b"<", "tags")?;
    let text = text.trim_start();
    // Old versions of Tiled wrote a DOCTYPE. None wrote entities, which could unpack to any size.
    let options = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..Default::default() };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| Problem::new(format!("bad XML: {error}"), SAVE_AGAIN))?;
    let root = document.root_element();
    if !root.has_tag_name(tag) {
        let message = format!("this XML is not a Tiled {tag}");
        return Err(at(root, message, "a map is a .tmx or .tmj file"));
    }
    Ok(serde_json::to_string(&element(root, 1)?).expect("every key is text"))
}

fn at(node: Node<'_, '_>, message: String, help: &str) -> Problem {
    let start = node.range().start;
    Problem::new(message, help).at(node.document().input_text(), start..start + 1)
}

fn attribute(node: Node<'_, '_>, key: &str, text: &str) -> Result<Value> {
    let number = |text: &str| {
        let whole = text.parse::<i64>().ok().map(Value::from);
        whole.or_else(|| Some(serde_json::Number::from_f64(text.parse().ok()?)?.into()))
    };
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(json!({ "x": number(x)?, "y": number(y)? }))
    };
    let value = match key {
        "x" | "y" | "width" | "height" | "tilewidth" | "tileheight" | "offsetx" | "offsety"
        | "parallaxx" | "parallaxy" | "rotation" | "gid" | "firstgid" | "hexsidelength" => {
            number(text)
        }
        // Some exporters give an object text for an id.
        "id" => number(text).or_else(|| Some(text.into())),
        "infinite" | "visible" => Some(matches!(text, "1" | "true").into()),
        "points" => text.split_whitespace().map(point).collect(),
        _ => Some(text.into()),
    };
    value.ok_or_else(|| at(node, format!("`{key}` is {}, and no number", quoted(text)), SAVE_AGAIN))
}

fn element(node: Node<'_, '_>, depth: usize) -> Result<Value> {
    let tag = node.tag_name().name();
    if depth > MAX_DEPTH {
        let message = format!("{} is nested deeper than the limit of {MAX_DEPTH}", quoted(tag));
        return Err(at(node, message, "flatten the groups"));
    }
    let mut fields = Map::new();
    for it in node.attributes() {
        fields.insert(it.name().to_owned(), attribute(node, it.name(), it.value())?);
    }
    for child in node.children().filter(Node::is_element) {
        add_child(&mut fields, tag, child.tag_name().name(), element(child, depth + 1)?);
    }
    let own_text = match tag {
        "data" | "chunk" => "data",
        "property" | "item" => "value",
        _ => return Ok(fields.into()),
    };
    let text = node.children().filter(Node::is_text).filter_map(|part| part.text());
    let text: String = text.collect();
    if !text.trim().is_empty() {
        fields.entry(own_text).or_insert(text.into());
    }
    Ok(fields.into())
}

fn add_child(fields: &mut Map<String, Value>, parent: &str, tag: &str, mut child: Value) {
    let mut push = |list: &str, item| {
        if let Value::Array(list) = fields.entry(list).or_insert(json!([])) {
            list.push(item);
        }
    };
    match (parent, tag) {
        ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
            child["type"] = if tag == "layer" { "tilelayer" } else { tag }.into();
            push("layers", child);
        }
        ("map", "tileset") | ("tileset", "tile") | ("objectgroup", "object") | (_, "chunk") => {
            push(&format!("{tag}s"), child);
        }
        ("data" | "chunk", "tile") => push("data", child["gid"].as_i64().unwrap_or(0).into()),
        (_, "property" | "item") => push("value", child),
        ("layer", "data") => {
            fields.extend(child.as_object_mut().map(std::mem::take).unwrap_or_default());
        }
        ("property" | "item", "properties") => {
            fields.insert("value".into(), child["value"].take());
        }
        (_, "properties") => _ = fields.insert(tag.into(), child["value"].take()),
        (_, "polygon" | "polyline") => _ = fields.insert(tag.into(), child["points"].take()),
        (_, "point" | "ellipse" | "capsule") => _ = fields.insert(tag.into(), true.into()),
        ("tile", "image") => {
            fields.insert("imagewidth".into(), child["width"].take());
            fields.insert("imageheight".into(), child["height"].take());
        }
        _ => _ = fields.insert(tag.into(), child),
    }
}
