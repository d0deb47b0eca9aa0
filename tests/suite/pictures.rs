//! The SVG and the page: what they show, and that names stay text in them.

use bungalow::analysis::{Playtest, Traffic};
use bungalow::formats::{self, Export};
use bungalow::grid::{Cell, Point};
use bungalow::level::Edit;
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::sim::{Recording, Sim};
use quick_xml::events::Event;
use serde_json::{Value, json};

use crate::support::{case, level, navigator};

fn tangle() -> Navigator {
    formats::open(case("export/tangle.map")).unwrap().navigator
}

/// The texts that an SVG shows. It must be well formed.
fn texts(svg: &str) -> Vec<String> {
    let (mut reader, mut texts) = (quick_xml::Reader::from_str(svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if tag.name().0 == "text" => {
                let text = reader.read_text(tag.name()).unwrap();
                texts.push(quick_xml::escape::unescape(&text).unwrap().into_owned());
            }
            Event::Eof => return texts,
            _ => {}
        }
    }
}

fn shows(export: Export<'_>, start: &str) -> bool {
    texts(&export.svg().unwrap().text).iter().any(|text| text.starts_with(start))
}

fn film(page: &str) -> Value {
    let element = page.split_once("<script id=\"film\"").unwrap().1.split_once('>').unwrap().1;
    serde_json::from_str(element.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_picture_has_guards_beats_portals_and_keys_and_no_found_waypoints() {
    let (watch, tangle) = (navigator("night-watch"), tangle());
    for text in ["Night watch", "Gallery", "Hall guard", "guard", "beat", "what it sees", "goal"] {
        assert!(shows(Export::new(&watch), text), "{text}");
    }
    assert!(!shows(Export::new(&watch), "w1") && shows(Export::new(&watch).graph(true), "w1"));
    for text in ["</svg>chute", "key: <b>brass</b>", "needs jade", "one way", "]]> &amp;"] {
        assert!(shows(Export::new(&tangle), text), "{text}");
    }
}

#[test]
fn a_route_traffic_and_exposure_are_drawn_on_request() {
    let (house, watch) = (
        navigator("A.B.C\n[links]\nA = { B = 1 }\nB = { A = 3, C = 1 }\nC = { B = 1 }"),
        navigator("night-watch"),
    );
    let route = house.route("A", "C", RouteOptions::default()).unwrap();
    let traffic = Traffic::new(&house, house.waypoints()[0].id).unwrap();
    assert!(shows(Export::new(&house).route(&route), "route, at cost 4"));
    assert!(Export::new(&house).route(&route).svg().unwrap().text.contains("\"M0 0L4 0M"));
    assert!(shows(Export::new(&house).traffic(&traffic), "traffic: the widest is 75%"));
    let playtest = Playtest::new(&watch, 0, Some(200)).unwrap();
    assert!(shows(Export::new(&watch).exposure(&playtest), "over 50%"));
    let playtest = Playtest::new(&watch, 0, None).unwrap();
    for text in ["safest unseen run", "fastest unseen run", &playtest.summary] {
        assert!(shows(Export::new(&watch).exposure(&playtest), text), "{text}");
    }
    assert!(["route", "traffic", "over"].iter().all(|text| !shows(Export::new(&watch), text)));
}

#[test]
fn the_film_has_every_agent_where_the_run_has_it() {
    for name in ["night-watch", "steering", "open-sky", "rush-hour"] {
        let navigator = navigator(name);
        let film = film(&Export::new(&navigator).ticks(400).html().unwrap().text);
        let places = |track: &Value| serde_json::from_value(track["places"].clone()).unwrap();
        let tracks: Vec<Vec<[f64; 3]>> =
            film["tracks"].as_array().unwrap().iter().map(places).collect();
        let mut sim = Sim::new(navigator, 0);
        for tick in (1..=400).map(f64::from) {
            sim.tick();
            for (agent, places) in sim.agents().iter().zip(&tracks) {
                let [from, to] = places.array_windows().find(|[_, to]| to[0] >= tick).unwrap();
                let part = (tick - from[0]) / (to[0] - from[0]);
                let [x, y] =
                    [1, 2].map(|axis| (from[axis] + (to[axis] - from[axis]) * part) / 100.0);
                assert!(agent.position().distance(Point::new(x, y)) < 0.05, "{name}, tick {tick}");
            }
        }
    }
}

#[test]
fn the_page_plays_the_unseen_run_beside_the_verdict() {
    let watch = navigator("night-watch");
    let playtest = Playtest::new(&watch, 0, None).unwrap();
    let page = Export::new(&watch).playtest(&playtest).html().unwrap();
    let (film, ticks) = (film(&page.text), playtest.ticks.unwrap());
    assert_eq!(film["log"].as_array().unwrap().last(), Some(&json!([ticks, "Game over: you won"])));
    assert!(page.text.contains(&playtest.summary) && page.text.contains("The fastest unseen run"));
    assert!(playtest.details.lines().all(|line| page.text.contains(&format!("<p>{line}</p>"))));
    assert!(page.notes.is_empty() && page.text.len() < 60_000, "{}", page.text.len());
    assert!(["src=", "href=", "url(", "@import"].iter().all(|it| !page.text.contains(it)));
}

#[test]
fn the_page_shows_a_recordings_edits_when_they_are_made() {
    let mut recording = Recording::new(level("@....G"), 0);
    let mut sim = recording.start().unwrap();
    let navigator = sim.navigator().clone();
    (0..3).for_each(|_| drop(recording.tick(&mut sim)));
    let wall = Edit::paint(navigator.level(), [Cell::new(3, 0)], '#');
    _ = recording.apply(&mut sim, wall).unwrap();
    recording.tick(&mut sim);
    let film = film(&Export::new(&navigator).recording(&recording).html().unwrap().text);
    assert_eq!(
        (&film["ticks"], &film["edits"]),
        (&json!(4), &json!([[4, "#74707a", "M2.5 -0.5h1v1h-1z"]]))
    );
}

#[test]
fn a_recording_that_starts_on_another_level_is_played_on_that() {
    let (written, recording) = (navigator("@....G"), Recording::new(level("@..#.G"), 0));
    let page = Export::new(&written).recording(&recording).html().unwrap();
    assert!(page.text.contains(r##"fill="#74707a" d="M2.5 -0.5h1v1h-1z""##));
    assert!(page.notes[0].contains("a level of its own"), "{:?}", page.notes);
}

#[test]
fn the_page_shows_a_door_being_locked() {
    let navigator = navigator("@.+..G");
    let mut recording = Recording::new(navigator.level().clone(), 0);
    let mut sim = recording.start().unwrap();
    _ = recording.apply(&mut sim, Edit::lock(navigator.level(), Cell::new(2, 0), true)).unwrap();
    recording.tick(&mut sim);
    let film = film(&Export::new(&navigator).recording(&recording).html().unwrap().text);
    assert_eq!(film["edits"], json!([[1, "#c62323", "M1.5 -0.5h1v1h-1z"]]));
}

#[test]
fn a_lake_that_needs_a_key_is_tinted_and_has_no_lock_on_each_cell() {
    let rows = format!(".{}\n", "~".repeat(100)).repeat(100);
    let lake =
        navigator(&format!("{rows}[map]\nversion = 1\n[legend]\n'~' = {{ needs = 'boat' }}"));
    let svg = Export::new(&lake).svg().unwrap().text;
    assert!(svg.len() < 20_000 && texts(&svg).contains(&"needs boat".to_owned()), "{}", svg.len());
    assert_eq!(svg.matches("M0.5 41.5h100v1h-100z").count(), 2);
}

#[test]
fn the_svg_is_well_formed_whatever_the_names() {
    let names = navigator("A...B\n[map]\nname = '<b>'\n[rooms]\n'R&D <\"1\">' = 'A'");
    let texts = texts(&formats::Export::new(&names).svg().unwrap().text);
    assert!(["<b>", "R&D <\"1\">"].iter().all(|it| texts.contains(&(*it).to_owned())), "{texts:?}");
}

#[test]
fn a_level_with_no_name_is_titled_by_its_file_and_a_game_shows_its_own_names() {
    for (path, title) in [("imports/lake.map", "lake"), ("games/tiled-coords", "tiled-coords")] {
        let opened = formats::open(case(path)).unwrap();
        let page = Export::new(&opened.navigator).source(&opened.source).html().unwrap().text;
        assert!(page.contains(&format!("<h1>{title}</h1>")), "{path}");
    }
    let game = formats::open(case("games/tiled-coords")).unwrap().navigator;
    assert!(shows(Export::new(&game), "barn") && !shows(Export::new(&game), "Room"));
}

#[test]
fn no_name_becomes_markup_in_the_page() {
    let page = Export::new(&tangle()).html().unwrap().text;
    let count = |text: &str| page.matches(text).count();
    assert_eq!((count("<script"), count("</script"), count("<!--")), (2, 2, 0));
    assert_eq!(count("</svg"), count("<svg "));
    assert_eq!((count("<img"), count("<b>brass")), (0, 0));
    let film = film(&page);
    assert_eq!(film["tracks"][0]["name"], "</script><!--<script>");
    assert!(film["log"].to_string().contains("took the key <b>brass</b>"));
    assert!(page.contains("<code>no-table-route</code>"));
}

#[cfg(feature = "cli")]
#[test]
fn convert_plays_what_it_is_asked_to_and_refuses_a_flag_of_another_format() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| {
        crate::support::program().args(words.split(' ')).current_dir(&folder).output().unwrap()
    };
    assert!(run("playtest night-watch --record run.jsonl").status.success());
    for (flags, caption) in [
        ("--force", "The fastest unseen run, with seed 0"),
        ("--force --play run.jsonl", "A recording, with seed 0"),
        ("--force --idle --seed 7 --ticks 20", "The level left to itself, with seed 7"),
    ] {
        assert!(run(&format!("convert night-watch run.html {flags}")).status.success());
        assert!(std::fs::read_to_string(folder.path().join("run.html")).unwrap().contains(caption));
    }
    for (words, cause) in [
        ("a.svg --play run.jsonl", "--play is only for .html"),
        ("a.json --traffic", "--traffic is only for .svg and .html"),
        ("a.map --as you", "--as is only for .json and --route"),
        ("a.json --as dog", "no agent is named"),
        ("a.svg --exposure", "no player with a goal"),
        ("a.svg --route Kitchen Attic", "Attic"),
    ] {
        let output = run(&format!("convert bungalow {words}"));
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{words}"
        );
    }
}
