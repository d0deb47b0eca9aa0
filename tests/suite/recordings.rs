//! Recordings: their format, damage to them, and `sim --play`.

use bungalow::formats::{self, ReadError};
use bungalow::grid::Cell;
use bungalow::level::Edit;
use bungalow::sim::{Command, Recording};

use crate::support::{case, level};

/// Every later release has to play this file as it is.
const FIXTURE: &str = include_str!("../fixtures/version-1.jsonl");
const MAP: &str = "####### / #@.+.G# / #.....# / #######";
const HEADER: &str = r#"{"format":"bungalow-recording","version":1,"seed":0,"level":""}"#;

fn read(bytes: impl AsRef<[u8]>) -> Result<(Recording, Vec<String>), ReadError> {
    formats::read_recording(bytes.as_ref(), "run.jsonl", &level(MAP))
}

#[test]
fn version_one_plays_as_it_always_has() {
    let (recording, _) = read(FIXTURE).unwrap();
    assert_eq!((recording.seed(), recording.ticks()), (7, 300));
    let mut sim = recording.start().unwrap();
    // A step, one that the locked door bars, a walk to G, a lift, and a walk back.
    for (tick, x, y) in [(10, 2, 1), (30, 2, 1), (100, 5, 1), (110, 1, 2), (200, 5, 1), (300, 5, 1)]
    {
        while sim.ticks() < tick {
            recording.feed(&mut sim).unwrap();
            sim.tick();
        }
        assert_eq!(sim.agents()[0].position(), Cell::new(x, y).into(), "at tick {tick}");
    }
    assert_eq!((sim.agents()[1].position(), sim.balls().count()), (Cell::new(7, 2).into(), 1));
    assert!(!recording.level_at(11).tile(Cell::new(3, 2)).is_walkable());
    assert_eq!(recording.level_at(300).size().width(), 9);
}

/// The hash is of the level as serde writes it, so a new field must be left out at its default.
#[test]
fn a_stored_recording_knows_its_game() {
    let game = formats::open(case("games/rm-sides")).unwrap().navigator;
    assert!(formats::is_recorded_on(include_bytes!("../fixtures/game.jsonl"), game.level()));
}

#[test]
fn after_going_back_a_recording_holds_just_what_the_run_has_been_given() {
    let crowd_on_replay = |recording: &Recording| {
        let mut again = recording.start().unwrap();
        while again.ticks() < recording.ticks() {
            // Feeding twice is as feeding once.
            (0..2).for_each(|_| recording.feed(&mut again).unwrap());
            again.tick();
        }
        again.agents().len() - recording.start().unwrap().agents().len()
    };
    let mut recording = Recording::new(level(MAP), 3);
    let mut sim = recording.start().unwrap();
    let at_first = sim.save();
    recording.command(&mut sim, Command::AddCrowd(1)).unwrap();
    let within_the_tick = sim.save();
    recording.command(&mut sim, Command::AddCrowd(2)).unwrap();
    sim.restore(&within_the_tick).unwrap();
    (0..2).for_each(|_| drop(recording.tick(&mut sim)));
    assert_eq!(crowd_on_replay(&recording), 1);

    sim.restore(&at_first).unwrap();
    recording.feed(&mut sim).unwrap();
    recording.tick(&mut sim);
    assert_eq!((recording.ticks(), crowd_on_replay(&recording)), (1, 1));

    sim.restore(&at_first).unwrap();
    recording.tick(&mut sim);
    assert_eq!(crowd_on_replay(&recording), 0);
}

#[test]
fn a_run_is_written_as_it_finally_went() {
    let mut recording = Recording::new(level(MAP), 3);
    let mut sim = recording.start().unwrap();
    _ = recording.apply(&mut sim, Edit::lock(&level(MAP), Cell::new(3, 1), true)).unwrap();
    recording.tick(&mut sim);
    let earlier = sim.save();
    recording.command(&mut sim, Command::AddCrowd(1)).unwrap();
    recording.tick(&mut sim);
    sim.restore(&earlier).unwrap();
    recording.command(&mut sim, Command::Step { agent: 9, dx: 0, dy: 0 }).unwrap_err();
    recording.command(&mut sim, Command::Send { agent: 0, goal: "G".into() }).unwrap();

    let text = formats::recording_to_text(&recording, &level(MAP)).unwrap();
    let lines: Vec<_> = text.lines().collect();
    assert!(lines[0].starts_with(r#"{"format":"bungalow-recording","version":1,"release":"#));
    assert!(lines[0].contains(r#""seed":3,"level":""#) && lines[0].ends_with(r#""ticks":1}"#));
    assert_eq!(
        lines[1..],
        [
            r#"{"tick":0,"edit":{"lock":[[3,1]]}}"#,
            r#"{"tick":1,"command":{"send":{"agent":0,"goal":{"named":"G"}}}}"#,
            r#"{"tick":1,"edit":{}}"#
        ]
    );
}

#[test]
fn a_recording_that_is_cut_anywhere_is_refused() {
    let text = formats::recording_to_text(&read(FIXTURE).unwrap().0, &level(MAP)).unwrap();
    assert_eq!(read(&text).unwrap().0.ticks(), 300);
    for (end, _) in text.trim_end().match_indices(['\n', ',']) {
        let error = read(&text[..end]).unwrap_err();
        assert!(error.problems()[0].message().contains("cut short"), "{error}");
    }
}

#[test]
fn another_level_or_release_gets_a_note_and_a_comment_does_not() {
    let text = formats::recording_to_text(&Recording::new(level(MAP), 0), &level(MAP)).unwrap();
    let notes = |text: &str, map: &str| {
        formats::read_recording(text.as_bytes(), "run", &level(map)).unwrap().1.concat()
    };
    assert_eq!(notes(&text, &format!("{MAP}\n\n[map]\n# a comment\n")), "");
    for other in [MAP.replace('+', "."), format!("{MAP}\n[[agents]]\nname = 'you'\nspeed = 3")] {
        assert!(notes(&text, &other).contains("another level"), "{other}");
    }
    let later = text.replace(env!("CARGO_PKG_VERSION"), "99.0.0");
    assert!(notes(&later, MAP).contains("release `99.0.0`"));
}

#[test]
fn files_as_people_save_them_read_as_clean_ones() {
    let written = |bytes: &[u8]| formats::recording_to_text(&read(bytes).unwrap().0, &level(MAP));
    let clean = FIXTURE.replace("\r\n", "\n");
    let wide = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        format!("\u{feff}{clean}").into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        format!("\n{}", clean.replace('\n', " \n\t\n")).into_bytes(),
        clean.trim_end().into(),
        wide,
    ] {
        assert_eq!(written(&bytes).unwrap(), written(clean.as_bytes()).unwrap());
    }
}

#[test]
fn damage_is_told_by_its_line_and_cause() {
    let good = r#"{"tick":5,"command":"play_on"}"#;
    for (line, cause) in [
        (r#"{"tick":6,"comm"#, "cut short"),
        ("hello", "not JSON"),
        (r#"{"tick":6,"command":"dance"}"#, "unknown variant `dance`"),
        (r#"{"command":"play_on"}"#, "missing field `tick`"),
        (r#"{"tick":6}"#, "one `command` or one `edit`"),
        (r#"{"tick":4,"command":"play_on"}"#, "tick 4 comes after tick 5"),
        (r#"{"tick":-1,"command":"play_on"}"#, "-1"),
        (r#"{"tick":18446744073709551615,"command":"play_on"}"#, "past the limit of 4320000"),
        (r#"{"tick":6,"edit":{"map":""}}"#, "the map in this line is damaged"),
        (r#"{"tick":6,"edit":{"map":"type octile\nheight 1\nwidth 2\nmap\n@@"}}"#, "is damaged"),
        (r#"{"tick":6,"edit":{"bolt":[]}}"#, "unknown field `bolt`"),
    ] {
        let error = read(format!("{HEADER}\r\n\r\n{good}\r\n{line}\r\n{good}")).unwrap_err();
        let problem = &error.problems()[0];
        assert!(problem.message().contains(cause) && problem.position().unwrap().0 == 4, "{error}");
    }
    for (text, cause) in [
        (String::new(), "empty"),
        (good.to_owned(), "missing field `format`"),
        (HEADER.replace(":1,", ":2,\"new\":0,"), "version 2"),
        (HEADER.replace("\"seed\"", "\"ticks\":4320001,\"seed\""), "past the limit"),
    ] {
        assert!(read(&text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn sim_plays_to_the_end_keeps_the_ending_and_notes_what_it_leaves_out() {
    let folder = tempfile::tempdir().unwrap();
    let lines = [
        HEADER,
        r#"{"tick":0,"command":{"send":{"agent":0,"goal":{"named":"G"}}}}"#,
        r#"{"tick":2,"command":{"step":{"agent":4,"dx":1,"dy":0}}}"#,
        r#"{"tick":50,"command":"play_on"}"#,
        r#"{"tick":60,"command":"play_on"}"#,
    ];
    std::fs::write(folder.path().join("run.jsonl"), lines.join("\n")).unwrap();
    let output = crate::support::program()
        .args("sim - --play run.jsonl --every 1000 --json".split(' '))
        .current_dir(&folder)
        .write_stdin("@...G\n[[agents]]\nname = 'you'\nmode = 'player'\ngoal = 'G'")
        .output()
        .unwrap();
    let line: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(line["tick"] == 60 && line["ending"] == "won" && line["agents"][0]["x"] == 4.0);
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(notes.contains("another level") && notes.contains("no agent 4"), "{notes}");
}
