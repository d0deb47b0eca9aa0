//! Recognises kinds of file that bungalow does not read, so that the error can name the kind and
//! say what to do.

use crate::decode::Decoded;
use crate::{Problem, Result};

const EXPORT: &str = "export its walls as CSV, 1 for wall and 0 for floor, and open that";
const PICTURE: &str = "draw the level as text, or trace it in Tiled or LDtk";
const SHEET: &str = "save the sheet as CSV, and open that";
const TILED_MAP: &str = "open a map that uses it: a .tmx or .tmj file";
const GODOT: &str = "open a scene that is saved as text, in a .tscn file";

/// Binary kinds, each as its first bytes, its description and the help.
const BINARY: &[(&[u8], &str, &str)] = &[
    (b"\x89PNG", "a PNG picture", PICTURE),
    (b"\xff\xd8\xff", "a JPEG picture", PICTURE),
    (b"GIF8", "a GIF picture", PICTURE),
    (b"%PDF-", "a PDF document", PICTURE),
    (b"PK\x03\x04", "a zip archive, or a spreadsheet", "unpack it, or save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office document", SHEET),
    (b"\x1f\x8b", "a gzip archive, or a REXPaint picture", "unpack it, or export it as text"),
    (b"RSRC", "a binary scene or resource of Godot's", GODOT),
    (b"RSCC", "a binary scene or resource of Godot's", GODOT),
];

/// Text kinds, each as its first characters, its description and the help.
const TEXT: &[(&str, &str, &str)] = &[
    ("[gd_resource", "a Godot resource", GODOT),
    (
        "; Engine configuration file.",
        "a Godot project",
        "open its folder, or a scene in a .tscn file",
    ),
    ("%YAML 1.1\n%TAG !u!", "a Unity scene or prefab", EXPORT),
    ("%YAML 1.1\r\n%TAG !u!", "a Unity scene or prefab", EXPORT),
    ("{\\rtf", "rich text", "save it as plain text"),
    ("<svg", "an SVG picture", PICTURE),
    ("<tileset", "a Tiled tileset", TILED_MAP),
    ("<template", "a Tiled template", TILED_MAP),
    ("<room>", "a room of GameMaker 1", "import the project into GameMaker 2.3 or later"),
    ("<SokobanLevels", "a Sokoban collection in XML", "save it as .xsb or .sok text"),
];

/// Text kinds that have a telltale string near their start, each as that string, its description
/// and the help.
const MARKED: &[(&str, &str, &str)] = &[
    ("luaversion = \"", "Tiled's export for Lua", "open the .tmx or .tmj file that it came from"),
    (
        "occupied_thresh:",
        "a ROS map's description",
        "save the occupancy grid as CSV, and open that",
    ),
];

/// JSON kinds, each as the top-level keys that it has, its description and the help.
const JSON: &[(&[&str], &str, &str)] = &[
    (&["format", "room_at"], "bungalow's export for games", "keep the .map, and open that"),
    (&["ogmoVersion"], "an Ogmo Editor file", EXPORT),
    (&["tilewidth", "tilecount"], "a Tiled tileset", TILED_MAP),
    (&["type", "object"], "a Tiled template", TILED_MAP),
    (&["automappingRulesFile"], "a Tiled project", "open its folder, or one of its maps"),
    (&["tileSize", "mapWidth", "layers"], "a Sprite Fusion map", "export it for Tiled"),
    (&["uniqueIdentifer"], "LDtk's simplified export", "open the .ldtk file, or a layer's .csv"),
];

fn refusal<T>(&(_, what, help): &(T, &str, &str)) -> Problem {
    Problem::new(format!("this is {what}, which is not read"), help)
}

/// A map's text, unless its bytes are of a known binary kind.
pub(crate) fn decode(bytes: &[u8]) -> Result<Decoded<'_>> {
    let kind = BINARY.iter().find(|kind| bytes.starts_with(kind.0));
    kind.map_or_else(|| Decoded::new(bytes), |kind| Err(refusal(kind)))
}

/// The error for a text of a kind that is recognised but not read, if it is one.
pub(super) fn of_text(text: &str) -> Option<Problem> {
    /// How much of a file's start is examined, in bytes.
    const HEAD: usize = 400;
    let head = &text[..text.floor_char_boundary(HEAD)];
    let is_scenario = head.starts_with("version")
        && head.lines().nth(1).is_some_and(|row| row.split_whitespace().count() >= 9);
    if is_scenario {
        let help = "give its map first: bungalow bench MAP SCEN";
        return Some(Problem::new("this is a scenario, not a map", help));
    }
    if matches!(head.as_bytes(), [b'P', b'1'..=b'6', b'\n' | b'\r', b'#', b' ', ..]) {
        return Some(refusal(&((), "a Netpbm picture, such as ROS saves", EXPORT)));
    }
    if is_wesnoth(head) {
        let help = "draw it in Tiled, or as text with `cells = \"hex-odd-columns\"`";
        return Some(refusal(&((), "a Wesnoth map of hexagons", help)));
    }
    let declared = head.strip_prefix("<?xml").and_then(|rest| rest.split_once("?>"));
    let start = declared.map_or(head, |(_, rest)| rest.trim_start());
    let by_start = TEXT.iter().find(|kind| start.starts_with(kind.0));
    by_start.or_else(|| MARKED.iter().find(|kind| head.contains(kind.0))).map(refusal)
}

/// Whether the start of a text has Wesnoth's header, or many of its terrain codes: `Gg, Gg^Fp, Ww`.
fn is_wesnoth(head: &str) -> bool {
    let codes = || head.split([',', '\n']).map(str::trim);
    let is_common = |code: &str| ["Gg", "Gs", "Hh", "Mm", "Uu", "Wo", "Ww", "Xu"].contains(&code);
    codes().take(2).any(|line| line == "usage=map" || line.starts_with("border_size="))
        || codes().filter_map(|code| code.split('^').next()).filter(|&it| is_common(it)).count() > 8
}

/// The error for a JSON object of a kind that is recognised but not read. `has` tells whether it
/// has a key.
pub(super) fn of_json(has: impl Fn(&str) -> bool) -> Option<Problem> {
    JSON.iter().find(|kind| kind.0.iter().all(|key| has(key))).map(refusal)
}
