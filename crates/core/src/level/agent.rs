//! An agent as its author wrote it.

use serde::{Deserialize, Serialize};

use super::fields::{field, switch};
use super::value::Expected;
use super::{Costs, Field, Fields, Mode, Place, Value};

/// What a patrol does at the end of its beat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Repeat {
    /// Goes on to the first place again.
    #[default]
    Loop,
    /// Turns back.
    Back,
    /// Stops.
    Once,
}

impl Repeat {
    const ALL: &[Self] = &[Self::Loop, Self::Back, Self::Once];

    const fn name(self) -> &'static str {
        match self {
            Self::Loop => "loop",
            Self::Back => "back",
            Self::Once => "once",
        }
    }
}

/// A speed that rises and falls by a sine, each agent in its own phase.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swing {
    /// Cells a second above and below the base speed.
    pub amount: f64,
    /// Seconds for one cycle.
    pub period: f64,
}

/// A gaze that swings from side to side at an even speed, about the way that its agent faces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sweep {
    /// The degrees from one side to the other.
    pub angle: f64,
    /// The seconds to go there and back.
    pub period: f64,
    /// How far into its cycle it starts. At 0 it looks straight ahead, and turns clockwise.
    pub phase: f64,
}

impl Default for Sweep {
    fn default() -> Self {
        Self { angle: 90.0, period: 4.0, phase: 0.0 }
    }
}

/// How an armed agent shoots.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fire {
    /// The least and most seconds before each shot.
    pub delay: [f64; 2],
    /// The most degrees that its aim is off, to either side.
    pub spread: f64,
    /// A shot's cells a second.
    pub speed: f64,
}

impl Default for Fire {
    fn default() -> Self {
        Self { delay: [1.0, 2.0], spread: 5.0, speed: 20.0 }
    }
}

/// How an agent veers round things. See [`Potential`](crate::motion::Potential).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Steering {
    /// The most degrees that it turns in a step.
    pub turn: f64,
    /// The degrees between the bearings that it tries.
    pub angle: f64,
    /// How many steps ahead must be free.
    pub ahead: f64,
    /// Whether it turns on the spot when nothing is free.
    pub spin: bool,
}

/// An agent's settings. [`Fields::FIELDS`] gives each one's range and its key in a map file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent switches")]
pub struct AgentSpec {
    /// Its name, which no other agent has.
    pub name: String,
    /// Where it starts; by default in the first room.
    pub at: Option<Place>,
    /// How it gets about.
    pub mode: Mode,
    /// Cells a second.
    pub speed: f64,
    /// Where it sets off for.
    pub goal: Option<Place>,
    /// The places that it must reach, in order, before its goal.
    pub via: Vec<Place>,
    /// Its width and height in cells. Its position is its top left cell.
    pub size: usize,
    /// What it pays on some glyphs, in place of what the legend says.
    pub costs: Costs,
    /// The keys that it holds from the start.
    pub keys: Vec<String>,
    /// What each change of direction adds to the cost of its routes.
    pub turn_cost: f64,
    /// Its beat, in mode [`Patrol`](Mode::Patrol).
    pub patrol: Vec<Place>,
    /// What it does at the end of its beat.
    pub repeat: Repeat,
    /// Seconds that it waits at each waypoint, and at each place of its beat.
    pub pause: f64,
    /// How many cells far it sees; by default there is no limit.
    pub sight: Option<f64>,
    /// How many degrees wide it sees.
    pub cone: f64,
    /// The angle that it faces at the start.
    pub facing: f64,
    /// How its gaze swings while it is calm, if it does.
    pub sweep: Option<Sweep>,
    /// The name of the agent that it looks out for.
    pub hunts: Option<String>,
    /// Whether it runs after the agent that it hunts. If not, it keeps its route and turns to it.
    pub chase: bool,
    /// Whether its body hides what is behind it.
    pub blocks_sight: bool,
    /// Whether it steers round other agents while following a route.
    pub avoid: bool,
    /// As the player: whether only its field of view is shown.
    pub fog: bool,
    /// As the player: whether time passes only when it moves.
    pub turns: bool,
    /// How its speed rises and falls.
    pub swing: Swing,
    /// How it shoots at the agent that it hunts, if it is armed.
    pub fire: Option<Fire>,
    /// How it veers round things.
    pub steer: Steering,
}

impl AgentSpec {
    /// The agent that `@` draws, and that is chosen at the start.
    pub const YOU: &str = "you";

    pub(super) const MAX_VIA: usize = 256;

    /// An agent that stands at a place, with every other setting at its default.
    pub fn new(name: impl Into<String>, at: impl Into<Place>) -> Self {
        Self { name: name.into(), at: Some(at.into()), ..Self::default() }
    }

    /// Every place that it refers to, with the key that each is under.
    pub(crate) fn places(&self) -> impl Iterator<Item = (&'static str, &Place)> {
        let ends = [("at", &self.at), ("goal", &self.goal)];
        let ends = ends.into_iter().filter_map(|(key, place)| Some((key, place.as_ref()?)));
        let via = self.via.iter().map(|place| ("via", place));
        ends.chain(via).chain(self.patrol.iter().map(|place| ("patrol", place)))
    }

    /// The key of the first setting that this agent has and mode `crowd` does not support, if there
    /// is one.
    pub(crate) fn unfit_for_crowd(&self) -> Option<&'static str> {
        let set = [
            ("size", self.size > 1),
            ("costs", !self.costs.is_empty()),
            ("keys", !self.keys.is_empty()),
            ("turn_cost", self.turn_cost > 0.0),
            ("via", !self.via.is_empty()),
        ];
        set.into_iter().find_map(|(key, is_set)| is_set.then_some(key))
    }

    /// Its start, its goal, and the places of its `via` and its patrol.
    pub fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        self.at.iter_mut().chain(&mut self.goal).chain(&mut self.via).chain(&mut self.patrol)
    }
}

impl Default for AgentSpec {
    fn default() -> Self {
        Self {
            name: String::new(),
            at: None,
            mode: Mode::default(),
            speed: 10.0,
            goal: None,
            via: Vec::new(),
            size: 1,
            costs: Costs::default(),
            keys: Vec::new(),
            turn_cost: 0.0,
            patrol: Vec::new(),
            repeat: Repeat::default(),
            pause: 0.0,
            sight: None,
            cone: 360.0,
            facing: 0.0,
            sweep: None,
            hunts: None,
            chase: true,
            blocks_sight: false,
            avoid: false,
            fog: false,
            turns: false,
            swing: Swing { amount: 0.0, period: 4.0 },
            fire: None,
            steer: Steering { turn: 30.0, angle: 10.0, ahead: 3.0, spin: true },
        }
    }
}

fn delay(value: &Value) -> Result<[f64; 2], Expected> {
    let seconds = |value: &Value| value.number(0.02..=3600.0);
    let range = value.list(seconds).or_else(|_| seconds(value).map(|exactly| vec![exactly; 2]));
    match range.as_deref() {
        Ok(&[least, most]) if least <= most => Ok([least, most]),
        _ => Err("[least, most], from 0.02 to 3600".to_owned()),
    }
}

impl Fields for AgentSpec {
    #[rustfmt::skip]
    const FIELDS: &'static [Field<Self>] = &[
        field!("name", "what it is called",
            |a| Some(a.name.as_str().into()), |v| a.name = v.name()?),
        field!("at", "where it starts: a room, a waypoint or [x, y]",
            |a| a.at.as_ref().map(Value::from), |v| a.at = Some(v.place()?)),
        field!("mode", "how it gets about: table, astar, walk, patrol, linear, potential, crowd or player",
            |a| Some(a.mode.name().into()), |v| a.mode = v.one_of(Mode::ALL, Mode::name)?),
        field!("speed", "its cells a second",
            |a| Some(a.speed.into()), |v| a.speed = v.number(0.001..=1_000_000.0)?),
        field!("goal", "where it sets off for: a room, a waypoint or [x, y]",
            |a| a.goal.as_ref().map(Value::from), |v| a.goal = Some(v.place()?)),
        field!("via", "the places that it must reach, in order, before its goal",
            |a| Some(Value::List(a.via.iter().map(Value::from).collect())),
            |v| a.via = v.list(Value::place)?),
        field!("size", "its width and height in cells",
            |a| Some((a.size as f64).into()), |v| a.size = v.whole(1..=4096)? as usize),
        field!("costs", "what it pays on some glyphs, or false where it can't go: { \"~\" = 0.5 }",
            |a| Some(a.costs.to_value()), |v| a.costs = Costs::from_value(v)?),
        field!("keys", "the keys that it holds from the start",
            |a| Some(Value::List(a.keys.iter().map(|key| key.as_str().into()).collect())),
            |v| a.keys = v.one_or_more(Value::name)?),
        field!("turn_cost", "what each change of direction adds to the cost of its routes",
            |a| Some(a.turn_cost.into()), |v| a.turn_cost = v.number(0.0..=1000.0)?),
        field!("patrol", "its beat, as a list of places",
            |a| Some(Value::List(a.patrol.iter().map(Value::from).collect())),
            |v| a.patrol = v.list(Value::place)?),
        field!("repeat", "what it does at the end of its beat: loop, back or once",
            |a| Some(a.repeat.name().into()), |v| a.repeat = v.one_of(Repeat::ALL, Repeat::name)?),
        field!("pause", "the seconds that it waits at each waypoint or place of its beat",
            |a| Some(a.pause.into()), |v| a.pause = v.number(0.0..=3600.0)?),
        field!("sight", "how many cells far it sees",
            |a| a.sight.map(Value::from), |v| a.sight = Some(v.number(0.0..=1_000_000.0)?)),
        field!("cone", "how many degrees wide it sees",
            |a| Some(a.cone.into()), |v| a.cone = v.number(0.0..=360.0)?),
        field!("facing", "the angle that it faces at the start: 0 is right, 90 is down",
            |a| Some(a.facing.into()), |v| a.facing = v.number(-360.0..=360.0)?),
        field!("sweep", "whether its gaze swings from side to side while it is calm",
            |a| Some(a.sweep.is_some().into()), |v| switch(&mut a.sweep, v)?),
        field!("sweep.angle", "the degrees that its gaze swings through, half to each side",
            |a| Some(a.sweep?.angle.into()),
            |v| a.sweep.get_or_insert_default().angle = v.number(0.0..=360.0)?),
        field!("sweep.period", "the seconds for one swing there and back",
            |a| Some(a.sweep?.period.into()),
            |v| a.sweep.get_or_insert_default().period = v.number(0.1..=3600.0)?),
        field!("sweep.phase", "how far into that it starts: at 0.25 it looks furthest clockwise",
            |a| Some(a.sweep?.phase.into()),
            |v| a.sweep.get_or_insert_default().phase = v.number(-1.0..=1.0)?),
        field!("hunts", "the name of the agent that it looks out for",
            |a| a.hunts.as_deref().map(Value::from), |v| a.hunts = Some(v.name()?)),
        field!("chase", "whether it runs after its quarry, or keeps its route and only turns to it",
            |a| Some(a.chase.into()), |v| a.chase = v.flag()?),
        field!("blocks_sight", "whether its body hides what is behind it",
            |a| Some(a.blocks_sight.into()), |v| a.blocks_sight = v.flag()?),
        field!("avoid", "whether it steers round other agents on its route",
            |a| Some(a.avoid.into()), |v| a.avoid = v.flag()?),
        field!("fog", "whether the player is shown only what it sees and has seen",
            |a| Some(a.fog.into()), |v| a.fog = v.flag()?),
        field!("turns", "whether time passes only when the player moves",
            |a| Some(a.turns.into()), |v| a.turns = v.flag()?),
        field!("swing.amount", "the cells a second by which its speed rises and falls",
            |a| Some(a.swing.amount.into()), |v| a.swing.amount = v.number(0.0..=1_000_000.0)?),
        field!("swing.period", "the seconds for one rise and fall",
            |a| Some(a.swing.period.into()), |v| a.swing.period = v.number(0.1..=3600.0)?),
        field!("fire", "whether it shoots at its quarry",
            |a| Some(a.fire.is_some().into()), |v| switch(&mut a.fire, v)?),
        field!("fire.delay", "the least and most seconds before each shot",
            |a| Some(Value::List(a.fire?.delay.map(Value::from).into())),
            |v| a.fire.get_or_insert_default().delay = delay(v)?),
        field!("fire.spread", "the most degrees that its aim is off, to either side",
            |a| Some(a.fire?.spread.into()),
            |v| a.fire.get_or_insert_default().spread = v.number(0.0..=180.0)?),
        field!("fire.speed", "a shot's cells a second",
            |a| Some(a.fire?.speed.into()),
            |v| a.fire.get_or_insert_default().speed = v.number(1.0..=1_000_000.0)?),
        field!("steer.turn", "the most degrees that it turns in a step when it steers",
            |a| Some(a.steer.turn.into()), |v| a.steer.turn = v.number(1.0..=180.0)?),
        field!("steer.angle", "the degrees between the bearings that it tries",
            |a| Some(a.steer.angle.into()), |v| a.steer.angle = v.number(1.0..=180.0)?),
        field!("steer.ahead", "how many steps ahead must be free",
            |a| Some(a.steer.ahead.into()), |v| a.steer.ahead = v.number(1.0..=100.0)?),
        field!("steer.spin", "whether it turns on the spot when nothing is free",
            |a| Some(a.steer.spin.into()), |v| a.steer.spin = v.flag()?),
    ];
}
