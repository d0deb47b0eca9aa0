//! What the names that people give to layers, classes, properties and values say.

use bungalow_core::grid::Side;

/// The words of a name in lower case, whether it is in `snake_case`, `camelCase` or has spaces.
pub(super) fn words(name: &str) -> Vec<String> {
    let (mut words, mut before) = (Vec::<String>::new(), ' ');
    for letter in name.chars().take(200) {
        if letter.is_alphabetic() {
            if !before.is_alphabetic() || before.is_lowercase() && letter.is_uppercase() {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.extend(letter.to_lowercase()));
        }
        before = letter;
    }
    words
}

/// Whether a name has one of these words in it, or its plural. They are parted by spaces.
pub(super) fn has_word(name: &str, among: &str) -> bool {
    let is_among = |word: &String| {
        among.split(' ').any(|known| known == word || Some(known) == word.strip_suffix('s'))
    };
    words(name).iter().any(is_among)
}

/// Whether a name has this in it, and not after "no", "non" or "not".
fn affirms(name: &str, stem: &str) -> bool {
    name.to_lowercase().split_once(stem).is_some_and(|(before, _)| {
        let last = before.split(|c: char| !c.is_alphabetic()).rfind(|word| !word.is_empty());
        !matches!(last, Some("no" | "non" | "not"))
    })
}

pub(super) fn says_collision(name: &str) -> bool {
    ["collision", "collid", "solid"].iter().any(|stem| affirms(name, stem))
}

pub(super) fn says_walls(name: &str) -> bool {
    affirms(name, "walls") || words(name) == ["wall"]
}

pub(super) fn marks_walls(name: &str) -> bool {
    says_collision(name) || says_walls(name)
}

/// Whether it is a property that marks walls by being off.
pub(super) fn says_walkable(name: &str) -> bool {
    matches!(words(name).concat().trim_start_matches("is"), "walkable" | "passable")
}

/// Whether it is about one side of a tile, as `collide_down` is.
pub(super) fn is_of_a_side(name: &str) -> bool {
    has_word(name, "up down left right top bottom north south east west")
}

pub(super) fn side_named(word: &str) -> Option<Side> {
    Some(match word {
        "left" | "west" => Side::Left,
        "up" | "top" | "north" => Side::Top,
        "right" | "east" => Side::Right,
        "down" | "bottom" | "south" => Side::Bottom,
        _ => return None,
    })
}

/// Whether a property's value switches it on.
pub(super) fn is_on(value: &str) -> bool {
    let value = value.trim().to_lowercase();
    !(["", "false", "no"].contains(&value.as_str()) || value.parse() == Ok(0.0))
}

pub(super) fn says_opaque(name: &str) -> bool {
    let name = words(name).concat();
    let blocks = |what| matches!(name.strip_suffix(what), Some("block" | "blocks"));
    matches!(&*name, "opaque" | "isopaque") || ["sight", "vision", "view"].into_iter().any(blocks)
}

pub(super) fn says_portal(name: &str) -> bool {
    has_word(name, "portal teleport teleporter warp stair staircase")
}

/// Whether a portal's property or field of this name says where it leads.
pub(super) fn says_destination(name: &str) -> bool {
    says_portal(name) || has_word(name, "to target dest destination exit link linked pair other")
}

pub(super) fn says_cost(name: &str) -> bool {
    has_word(name, "cost") && !is_of_a_side(name)
}

/// Whether it could mean something for getting about, so that leaving it out is worth a note.
pub(super) fn could_matter(name: &str) -> bool {
    const WORDS: &str = "barrier block blocked blocker blocking cliff continue cost door enter \
        exit fence gate hazard impassable ladder lava ledge obstacle oneway passable pit platform \
        portal rock slow speed stair teleport teleporter tree unwalkable walkable wall warp water \
        way weight";
    marks_walls(name) || says_opaque(name) || has_word(name, WORDS)
}
