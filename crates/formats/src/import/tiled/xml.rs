//! Fills the model from Tiled's XML, an element at a time. Unknown elements are passed over.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde::de::IgnoredAny;

use super::model::{Data, Gid, Layer, Map, Object, Offset, Properties, Template, Tile, Tileset};
use crate::{Problem, memory};
use bungalow_core::level::quoted;

const DEEPEST: usize = 64;
const SAVE_AGAIN: &str = "save it from Tiled again";

/// What a whole file can be.
pub(super) trait Root: Sized {
    const TAG: &str;

    fn of(element: Element<'_, '_>) -> Result<Self, Problem>;
}

pub(super) fn parse<T: Root>(text: &str) -> Result<T, Problem> {
    let listed = ["<object", "<layer", "<group", "<imagelayer", "<chunk", "<tileset"];
    memory::reserve(listed.iter().map(|tag| text.matches(tag).count()).sum(), 0)?;
    let (mut reader, mut root) = (Reader::from_str(text), None);
    reader.config_mut().expand_empty_elements = true;
    let document = Element { reader: &mut reader, text, tag: BytesStart::new(""), at: 0, depth: 0 };
    let other = || {
        Problem::new(format!("this XML is not a Tiled {}", T::TAG), "a map is a .tmx or .tmj file")
    };
    document.children(|element| {
        if element.name() != T::TAG {
            return Err(other().at(text, element.at..element.at + 1));
        }
        root = Some(T::of(element)?);
        Ok(())
    })?;
    root.ok_or_else(other)
}

/// An element whose start has been read. It is used up by reading or skipping what is in it.
pub(super) struct Element<'r, 'a> {
    reader: &'r mut Reader<&'a [u8]>,
    text: &'a str,
    tag: BytesStart<'a>,
    at: usize,
    depth: usize,
}

impl<'a> Element<'_, 'a> {
    fn name(&self) -> &str {
        self.tag.name().0
    }

    fn problem(&self, message: impl std::fmt::Display) -> Problem {
        Problem::new(message, SAVE_AGAIN).at(self.text, self.at..self.at + 1)
    }

    /// An attribute, if it is there.
    fn get<T: FromStr>(&self, key: &str) -> Result<Option<T>, Problem> {
        let bad = |error: &dyn std::fmt::Display| self.problem(format!("bad XML: {error}"));
        let Some(attribute) = self.tag.try_get_attribute(key).map_err(|error| bad(&error))? else {
            return Ok(None);
        };
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let value = value.map_err(|error| bad(&error))?;
        let unfit = |_| self.problem(format!("`{key}` is {}, and no number", quoted(&value)));
        value.parse().map(Some).map_err(unfit)
    }

    fn or_default<T: FromStr + Default>(&self, key: &str) -> Result<T, Problem> {
        Ok(self.get(key)?.unwrap_or_default())
    }

    /// Hands on each element in it, and returns its own text.
    fn children(
        self,
        mut each: impl FnMut(Element<'_, 'a>) -> Result<(), Problem>,
    ) -> Result<String, Problem> {
        let (text, depth, mut own) = (self.text, self.depth + 1, String::new());
        loop {
            let at = self.reader.buffer_position() as usize;
            let here = |message: String, help| Problem::new(message, help).at(text, at..at + 1);
            match self.reader.read_event() {
                Ok(Event::Start(tag)) if depth > DEEPEST => {
                    let name = quoted(tag.name().0);
                    let message = format!("{name} is nested deeper than the limit of {DEEPEST}");
                    return Err(here(message, "flatten the groups"));
                }
                Ok(Event::Start(tag)) => {
                    each(Element { reader: self.reader, text, tag, at, depth })?;
                }
                Ok(Event::Text(part)) => own.push_str(&part),
                Ok(Event::CData(part)) => own.push_str(&part),
                Ok(Event::Eof) if self.depth > 0 => {
                    return Err(self.problem("the file ends inside this element"));
                }
                Ok(Event::End(_) | Event::Eof) => return Ok(own),
                Ok(_) => {}
                Err(error) => return Err(here(format!("bad XML: {error}"), SAVE_AGAIN)),
            }
        }
    }

    #[expect(clippy::redundant_closure_for_method_calls, reason = "it must take any lifetime")]
    fn skip(self) -> Result<(), Problem> {
        self.children(|child| child.skip()).map(drop)
    }
}

impl Root for Map {
    const TAG: &str = "map";

    fn of(element: Element<'_, '_>) -> Result<Self, Problem> {
        let mut map = Self {
            orientation: element.get("orientation")?,
            width: element.or_default("width")?,
            height: element.or_default("height")?,
            tilewidth: element.or_default("tilewidth")?,
            tileheight: element.or_default("tileheight")?,
            infinite: matches!(element.get::<String>("infinite")?.as_deref(), Some("1" | "true")),
            ..Self::default()
        };
        element.children(|child| match child.name() {
            "tileset" => Tileset::of(child).map(|tileset| map.tilesets.push(tileset)),
            _ => add_layer(&mut map.layers, child),
        })?;
        Ok(map)
    }
}

fn add_layer(layers: &mut Vec<Layer>, element: Element<'_, '_>) -> Result<(), Problem> {
    match element.name() {
        "layer" | "objectgroup" | "imagelayer" | "group" => layers.push(layer(element)?),
        _ => element.skip()?,
    }
    Ok(())
}

/// The attributes of a layer or a chunk.
fn empty_layer(element: &Element<'_, '_>) -> Result<Layer, Problem> {
    Ok(Layer {
        kind: element.name().to_owned(),
        name: element.or_default("name")?,
        class: element.or_default("class")?,
        offsetx: element.or_default("offsetx")?,
        offsety: element.or_default("offsety")?,
        x: element.or_default("x")?,
        y: element.or_default("y")?,
        width: element.or_default("width")?,
        height: element.or_default("height")?,
        ..Layer::default()
    })
}

fn layer(element: Element<'_, '_>) -> Result<Layer, Problem> {
    let mut layer = empty_layer(&element)?;
    element.children(|child| match child.name() {
        "properties" => add_properties(&mut layer.properties, child),
        "object" => object(child).map(|object| layer.objects.push(object)),
        "data" => {
            layer.compression = child.get("compression")?;
            let encoding: String = child.or_default("encoding")?;
            add_data(&mut layer, child, &encoding)
        }
        _ => add_layer(&mut layer.layers, child),
    })?;
    Ok(layer)
}

fn add_data(layer: &mut Layer, element: Element<'_, '_>, encoding: &str) -> Result<(), Problem> {
    let (mut tiles, whole, at) = (Vec::new(), element.text, element.at);
    let text = element.children(|child| match child.name() {
        "chunk" => {
            let chunk = layer.chunks.push_mut(empty_layer(&child)?);
            add_data(chunk, child, encoding)
        }
        "tile" => {
            tiles.push(child.or_default::<i64>("gid")?.into());
            child.skip()
        }
        _ => child.skip(),
    })?;
    let problem = |message: String| Problem::new(message, SAVE_AGAIN).at(whole, at..at + 1);
    let gid = |field: &str| match field.parse::<i64>() {
        Ok(number) => Ok(Gid::from(number)),
        Err(_) => Err(problem(format!("{} is not a tile's number", quoted(field)))),
    };
    layer.data = match encoding {
        _ if text.trim().is_empty() && tiles.is_empty() => None,
        "" => Some(Data::Tiles(tiles)),
        "base64" => Some(Data::Base64(text)),
        "csv" => {
            let fields = text.split([',', '\n']).map(str::trim).filter(|field| !field.is_empty());
            Some(Data::Tiles(fields.map(gid).collect::<Result<_, _>>()?))
        }
        other => return Err(problem(format!("unknown encoding {}", quoted(other)))),
    };
    Ok(())
}

fn object(element: Element<'_, '_>) -> Result<Object, Problem> {
    let mut object = Object {
        id: element.get::<String>("id")?.and_then(|id| id.parse::<u32>().ok()).into(),
        template: element.get("template")?,
        name: element.get("name")?,
        kind: element.get("type")?,
        class: element.get("class")?,
        x: element.or_default("x")?,
        y: element.or_default("y")?,
        width: element.get("width")?,
        height: element.get("height")?,
        rotation: element.get("rotation")?,
        gid: element.get::<i64>("gid")?.map(Gid::from),
        ..Object::default()
    };
    element.children(|child| {
        match child.name() {
            "properties" => return add_properties(&mut object.properties, child),
            "point" => object.point = true,
            "ellipse" => object.ellipse = true,
            "capsule" => object.capsule = true,
            "polygon" => object.polygon = Some(points(&child)?),
            "polyline" => object.polyline = Some(points(&child)?),
            "text" => object.text = Some(IgnoredAny),
            _ => {}
        }
        child.skip()
    })?;
    Ok(object)
}

fn points(element: &Element<'_, '_>) -> Result<Vec<Offset>, Problem> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Offset { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let points = element.or_default::<String>("points")?.split_whitespace().map(point).collect();
    Option::ok_or_else(points, || element.problem("`points` is not a list of x,y"))
}

fn add_properties(properties: &mut Properties, element: Element<'_, '_>) -> Result<(), Problem> {
    let add = |property: Element<'_, '_>| {
        let (name, value): (String, _) = (property.or_default("name")?, property.get("value")?);
        let kind: String = property.or_default("type")?;
        let is_class = kind == "class";
        properties.references.extend((kind == "object").then(|| name.clone()));
        let text = property.children(|members| {
            if is_class { add_properties(properties, members) } else { members.skip() }
        })?;
        properties.values.extend((!is_class).then(|| (name, value.unwrap_or(text))));
        Ok(())
    };
    element.children(add).map(drop)
}

impl Root for Tileset {
    const TAG: &str = "tileset";

    fn of(element: Element<'_, '_>) -> Result<Self, Problem> {
        let mut tileset = Self {
            firstgid: element.or_default("firstgid")?,
            source: element.get("source")?,
            tilewidth: element.or_default("tilewidth")?,
            tileheight: element.or_default("tileheight")?,
            objectalignment: element.or_default("objectalignment")?,
            tilerendersize: element.or_default("tilerendersize")?,
            ..Self::default()
        };
        element.children(|child| match child.name() {
            "tile" => tile(child).map(|tile| _ = tileset.tiles.0.insert(tile.id, tile)),
            "tileoffset" => {
                tileset.tileoffset =
                    Offset { x: child.or_default("x")?, y: child.or_default("y")? };
                child.skip()
            }
            _ => child.skip(),
        })?;
        Ok(tileset)
    }
}

fn tile(element: Element<'_, '_>) -> Result<Tile, Problem> {
    let mut tile = Tile {
        id: element.or_default("id")?,
        kind: element.get("type")?,
        class: element.get("class")?,
        width: element.get("width")?,
        height: element.get("height")?,
        ..Tile::default()
    };
    element.children(|child| match child.name() {
        "properties" => add_properties(&mut tile.properties, child),
        "objectgroup" => layer(child).map(|group| tile.objectgroup = Some(group.into())),
        "image" => {
            (tile.imagewidth, tile.imageheight) = (child.get("width")?, child.get("height")?);
            child.skip()
        }
        _ => child.skip(),
    })?;
    Ok(tile)
}

impl Root for Template {
    const TAG: &str = "template";

    fn of(element: Element<'_, '_>) -> Result<Self, Problem> {
        let mut template = Self::default();
        element.children(|child| match child.name() {
            "tileset" => Tileset::of(child).map(|tileset| template.tileset = Some(tileset)),
            "object" => object(child).map(|object| template.object = object),
            _ => child.skip(),
        })?;
        Ok(template)
    }
}
