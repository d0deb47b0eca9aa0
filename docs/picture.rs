//! Makes the README's picture, by filming the real program in a pseudo-terminal:
//!
//! ```text
//! cargo build --release
//! cargo run --example picture -- target/release/bungalow > docs/bungalow.svg
//! ```
//!
//! The film is an SVG that CSS animates, so it plays in an `<img>`. Where animation is not shown or
//! not wanted, it is its first frame.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::io::{Read, Write};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, PtySize};
use vt100::{Color, Parser};

const COLUMNS: usize = 80;
/// The terminal's, and one under it that says which key has been pressed.
const ROWS: usize = 25;
/// A character's size in the picture.
const WIDTH: usize = 10;
const HEIGHT: usize = 20;

const FRAME: Duration = Duration::from_millis(60);
const FRAMES: usize = 175;

/// For each key: the frame at which it is pressed, what it types, its name, and what is said of it.
const SCRIPT: [(usize, &str, &str, &str); 4] = [
    (15, "5", "5", "to the Kitchen, by the waypoint table"),
    (48, "1", "1", "to the Bathroom"),
    (98, "\t", "Tab", "switch to A*"),
    (115, "4", "4", "to the Sitting Room, by the cheapest path"),
];

/// A background that has changed by no more than this is left as it is, which saves many bytes.
const UNNOTICED: u8 = 3;

type Rgb = [u8; 3];

#[derive(Clone, Copy, PartialEq)]
struct Glyph {
    letter: char,
    ink: Rgb,
    is_bold: bool,
}

/// Each character's background and glyph, row by row.
type Frame = Vec<(Rgb, Option<Glyph>)>;

/// The elements that show from one frame until another.
type Layers = BTreeMap<(usize, usize), Vec<String>>;

fn main() -> Result<(), Box<dyn Error>> {
    let frames = film(&std::env::args().nth(1).ok_or("give the path of the program")?)?;
    let (backgrounds, glyphs) = (backgrounds(&frames), glyphs(&frames));
    let spans: BTreeSet<_> = backgrounds.keys().chain(glyphs.keys()).collect();

    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16.6">"#,
        COLUMNS * WIDTH,
        ROWS * HEIGHT
    );
    let seconds = (FRAME * FRAMES as u32).as_secs_f64();
    println!("<style>g g{{visibility:hidden;animation:{seconds}s step-end infinite}}");
    println!("g .first{{visibility:visible}}");
    println!("@media(prefers-reduced-motion:reduce){{g g{{animation:none!important}}}}");
    for &&(from, until) in &spans {
        let percent = |frame| format!("{:.1}%", 100.0 * frame as f64 / FRAMES as f64);
        let end =
            if until < FRAMES { percent(until) + ",to{visibility:hidden}" } else { String::new() };
        print!("@keyframes f{from}-{until}{{{}{{visibility:visible}}{end}}}", percent(from));
    }
    println!("</style>");
    // A background is a line along its row, as thick as the row is high.
    println!(
        r#"<g transform="scale({WIDTH} {HEIGHT}) translate(0 .5)" shape-rendering="crispEdges">"#
    );
    print_layers(&backgrounds);
    println!("</g><g>");
    print_layers(&glyphs);
    println!("</g></svg>");
    Ok(())
}

fn print_layers(layers: &Layers) {
    for ((from, until), elements) in layers {
        let class = if *from == 0 { r#" class="first""# } else { "" };
        println!(r#"<g{class} style="animation-name:f{from}-{until}">{}</g>"#, elements.concat());
    }
}

fn film(program: &str) -> Result<Vec<Frame>, Box<dyn Error>> {
    let terminal = portable_pty::native_pty_system().openpty(PtySize::default())?;
    let mut command = CommandBuilder::new(std::fs::canonicalize(program)?);
    command.arg("bungalow");
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    command.env_remove("NO_COLOR");
    command.env_remove("COLORFGBG");
    let mut child = terminal.slave.spawn_command(command)?;
    let (mut reader, mut keys) =
        (terminal.master.try_clone_reader()?, terminal.master.take_writer()?);
    let (sender, output) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = reader.read(&mut bytes) {
            sender.send(bytes[..count].to_vec()).ok();
        }
    });

    let mut parser = Parser::default();
    while !parser.screen().contents().contains("quit") {
        parser.process(&output.recv_timeout(Duration::from_secs(10))?);
    }
    let (began, mut frames, mut caption) = (Instant::now(), Vec::new(), caption_row("", ""));
    for frame in 0..FRAMES {
        thread::sleep((FRAME * frame as u32).saturating_sub(began.elapsed()));
        // Only a pause shows that the program's own frame has come in whole.
        while let Ok(bytes) = output.recv_timeout(Duration::from_millis(3)) {
            parser.process(&bytes);
        }
        if let Some((_, bytes, key, words)) = SCRIPT.iter().find(|line| line.0 == frame) {
            keys.write_all(bytes.as_bytes())?;
            caption = caption_row(key, words);
        }
        frames.push([characters(parser.screen()), caption.clone()].concat());
    }
    child.kill()?;
    Ok(frames)
}

fn characters(screen: &vt100::Screen) -> Frame {
    let rgb = |colour| match colour {
        Color::Rgb(red, green, blue) => [red, green, blue],
        _ => [0; 3],
    };
    let character = |cell: &vt100::Cell| {
        let (ink, paper) = (rgb(cell.fgcolor()), rgb(cell.bgcolor()));
        let (ink, paper) = if cell.inverse() { (paper, ink) } else { (ink, paper) };
        // A wall's background has the colour of its glyph, so the glyph can go.
        let letter = cell.contents().chars().next().filter(|letter| !" █".contains(*letter));
        (paper, letter.map(|letter| Glyph { letter, ink, is_bold: cell.bold() }))
    };
    let cell = |index| screen.cell((index / COLUMNS) as u16, (index % COLUMNS) as u16);
    (0..COLUMNS * (ROWS - 1)).filter_map(cell).map(character).collect()
}

/// The row under the terminal.
fn caption_row(key: &str, words: &str) -> Frame {
    let (black, amber) = ([0; 3], [0xff, 0xc8, 0x57]);
    let cap = if key.is_empty() { String::new() } else { format!(" {key} ") };
    let line = format!("{:^COLUMNS$}", format!("{cap} {words}"));
    let first = (COLUMNS - cap.len() - 1 - words.len()) / 2;
    let character = |(column, letter)| {
        let is_cap = (first..first + cap.len()).contains(&column);
        let (ink, paper) = if is_cap { (black, amber) } else { (amber, black) };
        (paper, (letter != ' ').then_some(Glyph { letter, ink, is_bold: is_cap }))
    };
    line.chars().enumerate().map(character).collect()
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Each frame paints what has changed over the frames before, with one path for each colour.
fn backgrounds(frames: &[Frame]) -> Layers {
    let (mut layers, mut shown) = (Layers::new(), vec![None; COLUMNS * ROWS]);
    for (number, frame) in frames.iter().enumerate() {
        let mut changed = BTreeMap::<Rgb, Vec<usize>>::new();
        for (index, &(paper, _)) in frame.iter().enumerate() {
            let is_near = |old: Rgb| (0..3).all(|n| old[n].abs_diff(paper[n]) <= UNNOTICED);
            // Once a cell has settled it gets its true colour, so that no stain is left.
            let has_settled = frames[number..].iter().take(8).all(|it| it[index].0 == paper);
            if shown[index] != Some(paper) && (has_settled || !shown[index].is_some_and(is_near)) {
                shown[index] = Some(paper);
                changed.entry(paper).or_default().push(index);
            }
        }
        for (paper, indices) in changed {
            let runs = indices.chunk_by(|a, b| a + 1 == *b && b % COLUMNS > 0);
            let line =
                |run: &[usize]| format!("M{} {}h{}", run[0] % COLUMNS, run[0] / COLUMNS, run.len());
            let lines: String = runs.map(line).collect();
            let path = format!(r#"<path stroke="{}" d="{lines}"/>"#, hex(paper));
            layers.entry((number, FRAMES)).or_default().push(path);
        }
    }
    layers
}

/// A glyph can reach outside its cell, where painting over would miss it. So each shows only for as
/// long as it lasts. Each has its own `x`, so that any font keeps to the columns.
fn glyphs(frames: &[Frame]) -> Layers {
    let mut texts = BTreeMap::<_, (Vec<String>, String)>::new();
    for index in 0..COLUMNS * ROWS {
        let mut from = 0;
        for spell in frames.chunk_by(|a, b| a[index].1 == b[index].1) {
            let span = (from, from + spell.len());
            from = span.1;
            let Some(Glyph { letter, ink, is_bold }) = spell[0][index].1 else { continue };
            let (columns, text) = texts.entry((span, index / COLUMNS, ink, is_bold)).or_default();
            columns.push((index % COLUMNS * WIDTH).to_string());
            text.push(letter);
        }
    }
    let mut layers = Layers::new();
    for ((span, row, ink, is_bold), (columns, text)) in texts {
        let (x, y, fill) = (columns.join(" "), row * HEIGHT + 15, hex(ink));
        let weight = if is_bold { r#" font-weight="bold""# } else { "" };
        let text = text.replace('&', "&amp;").replace('<', "&lt;");
        let element = format!(r#"<text x="{x}" y="{y}" fill="{fill}"{weight}>{text}</text>"#);
        layers.entry(span).or_default().push(element);
    }
    layers
}
