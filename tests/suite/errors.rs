//! A bad file is refused with its place and what to do.

use bungalow::formats;

const GRID: &str = "#####\n#A.B#\n#####\n";

fn error(text: &str) -> String {
    formats::parse(text).expect_err(text).to_string()
}

#[test]
fn each_mistake_in_the_settings_is_placed_and_explained() {
    #[rustfmt::skip]
    let cases = [
        ("diagonals = 'none'", "4:1", "[map]"),
        ("[[agents]]\nname = 'a'\nmode = 'crowd'\nsize = 2", "7:", "must be 1"),
        ("[romos]", "4:2", "`rooms`"),
        ("[map]\ndiagonal = 'any'", "5:1", "`diagonals`"),
        ("[map]\nversion = 2", "5:11", "upgrade"),
        ("[links]\nA = { Z = 1 }", "5:7", "unknown waypoint"),
        ("[links]\nA = { B = -1 }", "5:11", "weight"),
        ("[links]\nA = { B = nan }", "5:11", "weight"),
        ("[waypoints]\nC = [0, 0]", "5:", "wall"),
        ("[waypoints]\nC = [9, 9]", "5:", "5x3"),
        ("[legend]\n'~' = { kind = 'floor', cost = 0 }", "5:", "0.01"),
        ("[[agents]]\nname = 'a'\nspeed = inf", "6:", "`speed`"),
        ("[[agents]]\nname = 'a'\nhunts = 'b'", "6:", "`b`"),
        ("[rooms]\nX = 'A'\nY = 'B'\n[links]\nA = {}\n[routes]\nX.Y = ['A', 'B']", "10:", "link"),
    ];
    for (settings, place, advice) in cases {
        let message = error(&[GRID, settings].concat());
        assert!(
            message.contains(&format!("map:{place}"))
                && message.contains(advice)
                && message.contains('^'),
            "{message}"
        );
    }
}

#[test]
fn what_is_ambiguous_names_its_cause_and_the_line_to_add() {
    for (row, cause) in [("#a..a#", "twice"), ("#.?..#", "no meaning"), ("#.台.#", "double-width")]
    {
        let message = error(&format!("######\n{row}\n#....#\n######"));
        assert!(message.contains(cause) && message.contains("[legend]"), "{message}");
    }
}

#[test]
fn a_typed_value_may_have_any_number_of_brackets() {
    let nested =
        |depth: usize| formats::parse_value(&["[".repeat(depth), "]".repeat(depth)].join("hall"));
    assert_eq!(formats::format_value(&nested(2)), r#"[["hall"]]"#);
    assert!(formats::format_value(&nested(200_000)).starts_with(r#"[[[[[[[["[["#));
}

#[test]
fn several_are_reported_at_once() {
    assert_eq!(
        formats::parse(&[GRID, "[rooms]\nX = 'Y'\nZ = 'W'"].concat()).unwrap_err().problems().len(),
        2
    );
}

#[test]
fn an_empty_file_and_the_limits_are_named() {
    assert!(error("").contains("empty"));
    assert!(error(&".".repeat(4097)).contains("4096"));
    assert!(error(&".\n".repeat(4097)).contains("4096"));
    assert!(error("type octile\nheight 99999\nwidth 99999\nmap\n.").contains("4096"));
    assert!(formats::read_bytes(std::io::repeat(b'.')).unwrap_err().to_string().contains("64 MiB"));
}

#[test]
fn a_huge_line_is_cut_and_no_control_character_gets_through() {
    let message =
        error(&format!("{GRID}[rooms]\n\"\\u001b[2J{}\" = 'nowhere'", "x".repeat(100_000)));
    assert!(message.len() < 2000 && !message.contains('\u{1b}'), "{message}");
}
