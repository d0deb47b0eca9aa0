//! Guesses what layers, classes, properties and values mean from the words in their names.

use bungalow_core::grid::{Kind, Side, Tile};

use super::scene::Value;

/// How strongly a name suggests that its layer, tile or object is wall, from the weakest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Evidence {
    /// `--walls` accepts the name, but it is not worth offering: an object's own name, say.
    Unlisted,
    /// The name says nothing about walls.
    None,
    /// Something that games collide with about as often as not: `Trees`.
    Scenery,
    /// The name hints at blocking, but is not conclusive: `Obstacles`.
    Suspect,
    /// A layer named `Walls`, which may hold only the pictures of walls.
    WallLayer,
    /// An explicit mark on a tile or an object: the class `wall`, or `solid = true`.
    Mark,
    /// Plainly the collision data: a layer named `Collision`.
    Collision,
}

/// The words of a name in lower case, whether it is in `snake_case`, `camelCase` or has spaces.
pub(crate) fn words(name: &str) -> Vec<String> {
    /// Only this many characters are read, so that a huge name stays quick to judge.
    const MAX_CHARS: usize = 200;
    let (mut words, mut before) = (Vec::<String>::new(), ' ');
    for letter in name.chars().take(MAX_CHARS) {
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

/// Whether a word, or its singular, is in a list that is parted by spaces.
fn is_among(word: &str, list: &str) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    // Nearly every word is in no list, and searching the whole list tells that sooner.
    list.contains(singular) && list.split(' ').any(|known| known == word || known == singular)
}

/// Whether any word of a name is in a space-separated list.
pub(crate) fn has_word(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| is_among(word, list))
}

/// A name's words without filler, so that `obj_wall` gives `wall` and `isSolid` gives `solid`.
fn core_words(name: &str) -> Vec<String> {
    const FILLER: &str =
        "base can cell enabled ge has is kind layer o obj object par parent tile type";
    words(name).into_iter().filter(|word| !is_among(word, FILLER)).collect()
}

/// Whether a name, without its filler, is a single word of a space-separated list.
pub(crate) fn is_just(name: &str, list: &str) -> bool {
    matches!(&core_words(name)[..], [word] if is_among(word, list))
}

/// Whether a name has a stem in it, and not after "no", "non" or "not".
fn affirms(name: &str, stem: &str) -> bool {
    name.to_lowercase().split_once(stem).is_some_and(|(before, _)| {
        let last = before.split(|c: char| !c.is_alphabetic()).rfind(|word| !word.is_empty());
        !matches!(last, Some("no" | "non" | "not"))
    })
}

fn says_collision(name: &str) -> bool {
    let has_stem = ["collision", "collid", "solid"].iter().any(|stem| affirms(name, stem));
    has_stem && !has_word(name, "background color colour") || is_just(name, "col")
}

/// Whether a name suggests something that is drawn behind or over the characters.
pub(super) fn says_backdrop(name: &str) -> bool {
    has_word(name, "above back background bg deco decor fake foreground over shadow")
}

fn says_walls(name: &str) -> bool {
    affirms(name, "walls") && !says_backdrop(name) || is_just(name, "wall")
}

fn says_walkable(name: &str) -> bool {
    is_just(name, "walkable passable")
}

const BLOCKING: &str = "barrier block blocked blocker blocking impassable obstacle unwalkable";

/// The evidence in a name that does not plainly say wall or collision: at most `Suspect`.
fn weak_evidence(name: &str) -> Evidence {
    const SCENERY: &str = "building cliff fence hedge house lava mountain rock tree wall water";
    match name {
        _ if has_word(name, "no non not") || says_backdrop(name) => Evidence::None,
        _ if says_portal(name) || has_word(name, "transition trigger") => Evidence::None,
        _ if has_word(name, BLOCKING) => Evidence::Suspect,
        _ if has_word(name, "bound boundary boundaries hitbox platform") => Evidence::Suspect,
        _ if has_word(name, SCENERY) => Evidence::Scenery,
        _ => Evidence::None,
    }
}

impl Evidence {
    pub(super) fn of_layer(name: &str) -> Self {
        match name {
            _ if says_collision(name) => Self::Collision,
            _ if says_walls(name) => Self::WallLayer,
            _ => weak_evidence(name),
        }
    }

    pub(super) fn of_class(name: &str) -> Self {
        let is_wall = says_collision(name) || says_walls(name);
        // A trigger or a sensor collides only to set something off, and does not block.
        if is_wall && !has_word(name, "event script sensor trigger") {
            Self::Mark
        } else {
            weak_evidence(name)
        }
    }

    pub(super) fn of_object_name(name: &str) -> Self {
        if is_just(name, "collision solid wall") { Self::Mark } else { Self::Unlisted }
    }

    /// The evidence in a property. It is `Option::None` unless the property is on, or is one such
    /// as `walkable` and is off.
    pub(super) fn of_property(name: &str, value: &Value) -> Option<Self> {
        const SOLID: &str = "collidable collide collider colliding collision solid wall";
        if says_walkable(name) {
            return (!value.text().is_empty() && !is_yes(value)).then_some(Self::Mark);
        }
        is_yes(value).then(|| match name {
            _ if words(name).iter().any(|word| side_named(word).is_some()) => Self::None,
            _ if is_just(name, SOLID) => Self::Mark,
            // Any other value could be a size or a number, as of `block = 3`.
            _ if value.text() != "true" => Self::None,
            _ if is_just(name, "blocked blocking impassable obstacle unwalkable") => Self::Mark,
            _ if says_opaque(name) => Self::None,
            _ => Self::of_class(name).min(Self::Suspect),
        })
    }
}

/// Whether a value is a clear yes: not `false`, `0` or `None`.
pub(super) fn is_yes(value: &Value) -> bool {
    const NO: [&str; 12] = [
        "", "empty", "false", "nil", "no", "none", "null", "off", "passable", "sensor", "trigger",
        "walkable",
    ];
    let mut texts = value.items().iter().map(|item| item.text().to_lowercase());
    texts.any(|text| !NO.contains(&text.as_str()) && text.parse() != Ok(0.0))
}

/// Whether a class or a name is that of something that moves or is picked up.
pub(super) fn says_movable(name: &str) -> bool {
    const MOVABLE: &str =
        "actor character coin collectible creature enemy hero mob monster npc pickup player";
    let core_words = core_words(name);
    core_words.last().is_some_and(|word| is_among(word, MOVABLE))
        || core_words.first().is_some_and(|word| is_among(word, "enemy npc"))
}

/// Whether a tile's class says that nothing is there, even on a layer of walls.
pub(super) fn says_empty(name: &str) -> bool {
    is_just(name, "air empty ladder none passable void walkable")
}

/// Whether a name is a kind of ground, which is floor in a top-down game but solid in a platformer.
pub(super) fn says_soil(name: &str) -> bool {
    has_word(name, "dirt earth gravel ground land mud sand snow soil")
}

/// Whether a value's name leaves no doubt that it is wall.
pub(super) fn says_solid(name: &str) -> bool {
    says_collision(name) || has_word(name, "wall") || has_word(name, BLOCKING)
}

/// What a value of a data layer is, if its name says.
pub(super) fn tile_named(name: &str) -> Option<Tile> {
    const WALKED: &str = "air bridge carpet empty floor grass ladder passable path road rope \
        stair street vine walk walkable";
    Some(match name {
        _ if words(name).concat().contains("oneway") => Tile::FLOOR.with_no_entry(Side::Top, true),
        _ if says_solid(name) => Tile::WALL,
        _ if says_door(name) => Tile::DOOR,
        _ if has_word(name, WALKED) => Tile::FLOOR,
        _ if has_word(name, "hole lava pit river sea water") => Tile::new(Kind::Furniture),
        _ if has_word(name, "rock stone") => Tile::WALL,
        _ => return None,
    })
}

pub(crate) fn says_door(name: &str) -> bool {
    has_word(name, "door doorway gate")
}

/// Whether a door's property of this name is a lock, or names the key.
pub(crate) fn says_lock(name: &str) -> bool {
    // A requirement that comes with an id, a type or a value is a general condition, and no lock.
    let is_needed =
        has_word(name, "need require required requirement") && !has_word(name, "id type value");
    (is_needed || has_word(name, "key lock locked"))
        && !has_word(name, "audio count level sfx sound")
}

pub(super) fn says_opaque(name: &str) -> bool {
    let name = words(name).concat();
    let blocks = |what| matches!(name.strip_suffix(what), Some("block" | "blocks"));
    matches!(&*name, "opaque" | "isopaque") || ["sight", "vision", "view"].into_iter().any(blocks)
}

pub(crate) fn says_portal(name: &str) -> bool {
    has_word(name, "portal teleport teleporter warp stair staircase")
}

/// Whether a portal's property of this name says where it leads.
pub(super) fn says_destination(name: &str) -> bool {
    says_portal(name) || has_word(name, "to target dest destination exit link linked pair other")
}

pub(super) fn says_cost(name: &str) -> bool {
    let is_weight = has_word(name, "weight") && has_word(name, "astar move path pathfinding scale");
    (is_weight || has_word(name, "cost"))
        && !words(name).iter().any(|word| side_named(word).is_some())
}

pub(super) fn says_side_view(name: &str) -> bool {
    has_word(name, "gravity platform platformer slope")
}

/// Whether a name could affect movement, so that ignoring it is worth a note.
pub(super) fn could_matter(name: &str) -> bool {
    const WORDS: &str = "continue hazard ledge oneway passable pit slow way";
    Evidence::of_class(name) > Evidence::None || has_word(name, WORDS)
}

fn side_named(word: &str) -> Option<Side> {
    Some(match word {
        "left" | "west" => Side::Left,
        "up" | "top" | "north" => Side::Top,
        "right" | "east" => Side::Right,
        "down" | "bottom" | "south" => Side::Bottom,
        _ => return None,
    })
}

/// A side of a cell that can't be crossed, on the way in or on the way out.
#[derive(Clone, Copy)]
pub(super) struct Bar {
    pub(super) side: Side,
    /// Whether the side can't be left through, as opposed to entered.
    pub(super) is_outward: bool,
}

/// The sides that a property bars, or `None` if it is not plainly about sides.
pub(super) fn bars(name: &str, value: &Value) -> Option<Vec<Bar>> {
    const BARRED: &str = "block blocked collidable collide collision noentry solid";
    let (sides, rest): (Vec<_>, Vec<_>) =
        core_words(name).into_iter().partition(|word| side_named(word).is_some());
    let rest: String = rest.into_iter().filter(|word| !is_among(word, "from side")).collect();
    let listed = || {
        let words = value.items().iter().flat_map(|item| words(item.text()));
        words.map(|word| side_named(&word)).collect::<Option<Vec<_>>>()
    };
    let is_flag = is_among(&value.text().to_lowercase(), "true false yes no 1 0");
    let is_barred = is_among(&rest, BARRED);
    let barred: Vec<_> = match (&sides[..], rest.as_str()) {
        ([side], _) if is_flag && (is_barred || says_walkable(&rest)) => {
            side_named(side).filter(|_| is_yes(value) == is_barred).into_iter().collect()
        }
        ([], "noentry") => listed()?,
        ([], "enter" | "exit") if !is_flag => {
            // An empty `enter_from` lets nobody in. An empty `exit` is a door that leads nowhere.
            let open =
                listed().filter(|open| !open.is_empty() || words(name) == ["enter", "from"])?;
            Side::ALL.into_iter().filter(|side| !open.contains(side)).collect()
        }
        // As with an arrow glyph, nobody may enter against the direction that it names.
        ([], "oneway") => listed().filter(|listed| listed.len() == 1)?,
        _ => return None,
    };
    let is_outward = rest == "exit";
    Some(barred.into_iter().map(|side| Bar { side, is_outward }).collect())
}
