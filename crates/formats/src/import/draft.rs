//! What Tiled and LDtk share: a level of floor, as an import puts tiles and waypoints on it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use bungalow_core::grid::{Cell, Side, Size, Tile};
use bungalow_core::level::{
    Level, Meaning, Place, Plan, PortalSpec, Settings, WaypointSpec, listing, printable,
};

use crate::{Problem, ReadOptions};

pub(super) const WALL: char = '#';

/// Something with a name, which is to be a waypoint.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    pub(super) name: &'a str,
    pub(super) cell: Cell,
    /// The first and last cells of what it covers. One of those will do if `cell` is a wall.
    pub(super) bounds: [Cell; 2],
}

pub(super) struct Draft {
    plan: Plan,
    settings: Settings,
    glyphs: HashMap<(Tile, Option<String>), char>,
    /// The barred sides and cover of some cells, which are put on when their kinds are settled.
    marks: BTreeMap<Cell, Tile>,
    pub(super) notes: Vec<String>,
}

impl Draft {
    /// The most kinds of tile. Finding a glyph for each new one goes through all the others.
    const MOST_KINDS: usize = 1000;
    /// How far from a spot's own cell floor is looked for.
    const SPOT_REACH: i32 = 8;

    pub(super) fn new(width: usize, height: usize) -> Result<Self, Problem> {
        let size = Size::new(width, height).map_err(Problem::too_large)?;
        let (plan, settings) = (Plan::from_fn(size, |_| '.'), Settings::default());
        Ok(Self {
            plan,
            settings,
            glyphs: HashMap::new(),
            marks: BTreeMap::new(),
            notes: Vec::new(),
        })
    }

    pub(super) const fn size(&self) -> Size {
        self.plan.size()
    }

    pub(super) fn glyph_for(&mut self, meaning: &Meaning) -> Result<char, Problem> {
        if self.glyphs.len() > Self::MOST_KINDS {
            let message = "the level has more kinds of tile than the limit of 1,000";
            return Err(Problem::new(message, "use fewer different costs or values"));
        }
        let glyph = self.glyphs.entry((meaning.tile, meaning.name.clone()));
        Ok(*glyph.or_insert_with(|| self.settings.legend.glyph_for(meaning)))
    }

    /// Puts a glyph on a cell, unless that is outside or a wall.
    pub(super) fn put(&mut self, cell: Cell, glyph: char) {
        if glyph == WALL || self.is_walkable(cell) {
            self.plan.set(cell, glyph);
        }
    }

    pub(super) fn bar(&mut self, cell: Cell, side: Side) {
        let marks = self.marks.entry(cell).or_insert(Tile::FLOOR);
        *marks = marks.with_no_entry(side, true);
    }

    pub(super) fn make_opaque(&mut self, cell: Cell) {
        let marks = self.marks.entry(cell).or_insert(Tile::FLOOR);
        *marks = marks.with_opaque(true);
    }

    /// Puts the barred sides and cover on the floor.
    pub(super) fn settle_marks(&mut self) -> Result<(), Problem> {
        for (cell, marks) in std::mem::take(&mut self.marks) {
            let tile = self.settings.legend.tile(self.plan.glyph(cell));
            if let Some(tile) = tile.filter(|tile| tile.is_walkable()) {
                let tile = tile.with_sides_of(marks).with_opaque(marks.is_opaque());
                let glyph = self.glyph_for(&tile.into())?;
                self.put(cell, glyph);
            }
        }
        Ok(())
    }

    /// Makes a portal from each thing to the one that it refers to. It runs one way, unless that one
    /// refers back.
    pub(super) fn add_portals(&mut self, references: &[(Spot<'_>, Option<Spot<'_>>)]) {
        let (references, too_many) =
            references.split_at(references.len().min(Settings::MOST_PORTALS));
        let ends = |(from, to): &(Spot<'_>, Option<Spot<'_>>)| {
            Some((self.floor_of(from)?, self.floor_of(to.as_ref()?)?)).filter(|(a, b)| a != b)
        };
        let ends: Vec<_> = references.iter().map(ends).collect();
        let (all, mut made) = (ends.iter().flatten().collect::<HashSet<_>>(), HashSet::new());
        for &(from, to) in ends.iter().flatten() {
            if made.insert((from.min(to), from.max(to))) {
                let one_way = !all.contains(&(to, from));
                self.settings.portals.push(PortalSpec { one_way, ..PortalSpec::new(from, to) });
            }
        }
        let those = |is_made| {
            let pairs = references.iter().zip(&ends);
            pairs.filter(move |(_, ends)| ends.is_some() == is_made).map(|(it, _)| it.0.name)
        };
        self.note("took as portals, one-way unless the other end refers back", those(true));
        self.note("left out the portals that lead to no other floor of this level", those(false));
        self.note(
            "left out the portals past the limit of 10,000",
            too_many.iter().map(|it| it.0.name),
        );
    }

    /// Walls a stretch of a row that is inside.
    pub(super) fn wall_row(&mut self, y: i32, columns: Range<usize>) {
        self.plan.row_mut(y)[columns].fill(WALL);
    }

    pub(super) fn is_walkable(&self, cell: Cell) -> bool {
        self.settings.legend.tile(self.plan.glyph(cell)).is_some_and(Tile::is_walkable)
    }

    /// Adds a note about some things, if there are any.
    pub(super) fn note<'a>(&mut self, about: &str, names: impl IntoIterator<Item = &'a str>) {
        let mut seen = HashSet::new();
        let mut names = names.into_iter().filter(|&name| seen.insert(name)).peekable();
        if names.peek().is_some() {
            self.notes.push(format!("{about}: {}", listing(names)));
        }
    }

    fn floor_of(&self, spot: &Spot<'_>) -> Option<Cell> {
        let ([low, high], reach) = (spot.bounds, Self::SPOT_REACH);
        let near = |low: i32, middle: i32, high: i32| {
            low.max(middle.saturating_sub(reach))..=high.min(middle.saturating_add(reach))
        };
        let cells = near(low.y, spot.cell.y, high.y)
            .flat_map(|y| near(low.x, spot.cell.x, high.x).map(move |x| Cell::new(x, y)));
        let nearest = || {
            let floor = cells.filter(|&cell| self.is_walkable(cell));
            floor.min_by_key(|cell| (cell.x - spot.cell.x).pow(2) + (cell.y - spot.cell.y).pow(2))
        };
        Some(spot.cell).filter(|&cell| self.is_walkable(cell)).or_else(nearest)
    }

    /// Makes a waypoint of each spot that is on floor. A name that is taken gets a number.
    pub(super) fn add_waypoints(&mut self, spots: &[Spot<'_>]) {
        let (mut taken, mut off) = (HashSet::new(), Vec::new());
        let (spots, too_many) = spots.split_at(spots.len().min(Settings::MOST_WAYPOINTS));
        for spot in spots {
            let Some(cell) = self.floor_of(spot) else {
                off.push(spot.name);
                continue;
            };
            let mut stem = printable(spot.name.trim());
            if Place::from(stem.as_str()).name().is_none() {
                stem = stem.replace(',', "_");
            }
            let numbers = (2..12).chain(taken.len() + 12..usize::MAX);
            let mut names = [stem.clone()].into_iter().chain(numbers.map(|n| format!("{stem}{n}")));
            let name = names.find(|name| taken.insert(name.clone()));
            self.settings.waypoints.extend(name.map(|name| WaypointSpec::new(name, cell)));
        }
        self.note("left out the points in walls or outside", off);
        let past_limit = too_many.iter().map(|spot| spot.name);
        self.note("left out the points past the limit of 20,000", past_limit);
    }

    pub(super) fn finish(
        mut self,
        name: &str,
        options: &ReadOptions,
    ) -> Result<(Level, Vec<String>), Problem> {
        let is_sided = self.glyphs.keys().any(|(tile, _)| tile.barred() != 0);
        if !is_sided && self.size().cells().all(|cell| self.is_walkable(cell)) {
            self.notes.push("no cell is a wall; --walls says what marks them".to_owned());
        }
        self.settings.name = Some(printable(name)).filter(|name| !name.trim().is_empty());
        self.settings.diagonals = options.diagonals.unwrap_or_default();
        let level = Level::new(self.plan, self.settings);
        Ok((level.map_err(|error| Problem::from(&error.faults()[0]))?, self.notes))
    }
}
