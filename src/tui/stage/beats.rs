//! The whole loop of each patrol, and how long a lap of it takes.

use bungalow::grid::{Cell, Point};
use bungalow::level::{AgentSpec, Mode, Repeat};
use bungalow::navigator::Navigator;

#[derive(Default)]
pub(in crate::tui) struct Beat {
    pub(in crate::tui) agent: String,
    pub(in crate::tui) path: Vec<Point>,
    /// The index of each point that is left through a portal.
    pub(in crate::tui) portals: Vec<usize>,
    /// With its pauses, at its base speed.
    pub(in crate::tui) seconds: f64,
    /// Whether it leaves out a stop that it can't get to.
    pub(in crate::tui) is_broken: bool,
}

pub(super) fn beats(navigator: &Navigator) -> Vec<Beat> {
    let agents = navigator.level().settings().agents.iter();
    let patrols = agents.filter(|spec| spec.mode == Mode::Patrol && spec.patrol.len() > 1);
    patrols.filter_map(|spec| beat(navigator, spec)).collect()
}

fn beat(navigator: &Navigator, spec: &AgentSpec) -> Option<Beat> {
    let (settings, count) = (navigator.level().settings(), spec.patrol.len());
    let options = navigator.options_of(&spec.name).ok()?;
    let mut keys = settings.legend.keys_named(&spec.keys);
    let mut here = navigator.locate(spec.at.as_ref().unwrap_or(&spec.patrol[0])).ok()?;
    let mut walk = |stops: &[usize]| {
        let mut beat =
            Beat { agent: spec.name.clone(), path: vec![here.into()], ..Beat::default() };
        for place in stops.iter().map(|&stop| &spec.patrol[stop]) {
            let route = navigator.find_route(here, place, options.keys(keys)).ok();
            let Some(route) = route.filter(bungalow::navigator::Route::is_found) else {
                beat.is_broken = true;
                continue;
            };
            for (index, &[from, to]) in route.path().array_windows().enumerate() {
                let portal = Some((from.cell(), to.cell()))
                    .filter(|_| route.portals().contains(&index))
                    .and_then(|(from, to)| navigator.portal_between(from, to));
                beat.portals.extend(portal.map(|_| beat.path.len() - 1));
                beat.seconds += portal.map_or(from.distance(to), |it| it.cost) / spec.speed;
                beat.path.push(to);
            }
            keys = route.keys().iter().fold(keys, |held, &(_, key)| held | key);
            here = route.path().last().map_or(here, |end| end.cell());
            beat.seconds += spec.pause.max(place.name().map_or(0.0, |_| pause_at(navigator, here)));
        }
        beat
    };
    walk(&[0]);
    let onward = 1..count;
    let lap: Vec<_> = match spec.repeat {
        Repeat::Loop => onward.chain([0]).collect(),
        Repeat::Back => onward.chain((0..count - 1).rev()).collect(),
        _ => return Some(walk(&onward.collect::<Vec<_>>())),
    };
    // The first lap may fetch keys, or start off the loop. The second is the one that repeats.
    walk(&lap);
    Some(walk(&lap))
}

fn pause_at(navigator: &Navigator, cell: Cell) -> f64 {
    let waypoints = &navigator.level().settings().waypoints;
    waypoints.iter().find(|waypoint| waypoint.at == cell).map_or(0.0, |waypoint| waypoint.pause)
}
