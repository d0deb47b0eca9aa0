//! A frame of 200x50 with 1,000 agents, beside ratatui's own work for the same screen.
//!
//! The screen is not part of the library, so the program's modules are compiled in.

#![allow(
    dead_code,
    unused_imports,
    clippy::wildcard_imports,
    reason = "most of the program is not run here"
)]

#[path = "../src/comparison.rs"]
mod comparison;
#[path = "../src/store/mod.rs"]
mod store;
#[path = "../src/tui/mod.rs"]
mod tui;

use std::fmt::Write;
use std::hint::black_box;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

const AREA: Rect = Rect::new(0, 0, 200, 50);
const AGENTS: usize = 1000;
const FRAMES: usize = 300;

/// Furnished rooms of 12 by 11 cells, with all the agents in view. Every tenth is a guard with a cone.
fn level(width: usize, height: usize) -> String {
    let glyph = |x: usize, y: usize| match (x % 12, y % 11) {
        _ if x == 0 || y == 0 || x == width - 1 || y == height - 1 => '#',
        (0, 5) | (6, 0) => '+',
        (0, _) | (_, 0) => '#',
        (2..=4, 2..=3) => '&',
        _ => '.',
    };
    let row = |y| (0..width).map(|x| glyph(x, y)).chain(['\n']).collect::<String>();
    let mut text: String = (0..height).map(row).collect();
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let floor: Vec<_> = cells.filter(|&(x, y)| glyph(x, y) == '.').collect();
    for agent in 0..AGENTS {
        let [(x, y), (to_x, to_y)] =
            [0, 211].map(|shift| floor[(agent * 7919 + shift) % floor.len()]);
        let name = if agent == 0 { "you".to_owned() } else { format!("a{agent}") };
        let eyes =
            if agent % 10 == 1 { "hunts = 'you'\nchase = false\nsight = 8\ncone = 90" } else { "" };
        let beat = format!("mode = 'patrol'\npatrol = [[{x}, {y}], [{to_x}, {to_y}]]");
        writeln!(text, "[[agents]]\nname = '{name}'\nat = [{x}, {y}]\n{beat}\n{eyes}").unwrap();
    }
    text
}

/// A finished screen as styled text, which is what ratatui would be given to draw it.
fn as_paragraph(screen: &Buffer) -> Paragraph<'_> {
    let span = |position| Span::styled(screen[position].symbol(), screen[position].style());
    Paragraph::new(
        AREA.rows().map(|row| row.positions().map(span).collect()).collect::<Vec<Line>>(),
    )
}

fn main() {
    // `cargo bench -- PART` names a part of the other benchmark.
    if std::env::args().skip(1).any(|word| word != "--bench") {
        return;
    }
    println!("{:<24}{:>10}{:>10}{:>14}", "level", "median ms", "95% ms", "times ratatui");
    for (title, width, height) in [
        ("narrow cells, 156x45", 156, 45),
        ("square cells, 78x45", 78, 45),
        ("large cells, 37x23", 37, 23),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.map");
        std::fs::write(&path, level(width, height)).unwrap();
        let launch = tui::Launch {
            origin: store::Origin::File(path),
            flags: store::ReadFlags::default(),
            seed: 0,
            look: tui::Look::default(),
            plan: None,
            play: None,
            record: None,
        };
        let mut app = tui::App::new(launch, folder.path().join("state")).unwrap();
        let (mut last, mut ours, mut peers) = (app.frame(AREA), Vec::new(), Vec::new());
        for _ in 0..FRAMES {
            app.advance(Duration::from_millis(20));
            let began = Instant::now();
            let screen = app.frame(AREA);
            black_box(last.diff(&screen));
            ours.push(began.elapsed().as_secs_f64() * 1e3);

            let (paragraph, began) = (as_paragraph(&screen), Instant::now());
            let mut copy = Buffer::empty(AREA);
            (&paragraph).render(AREA, &mut copy);
            black_box(last.diff(&copy));
            peers.push(began.elapsed().as_secs_f64() * 1e3);
            drop(paragraph);
            last = screen;
        }
        ours.sort_by(f64::total_cmp);
        peers.sort_by(f64::total_cmp);
        let (median, slow) = (ours[FRAMES / 2], ours[FRAMES * 95 / 100]);
        println!("{title:<24}{median:>10.2}{slow:>10.2}{:>14.1}", median / peers[FRAMES / 2]);
    }
}
