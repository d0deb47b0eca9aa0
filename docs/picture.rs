//! Makes the README's picture, by running the real program in a pseudo-terminal:
//!
//! ```text
//! cargo build --release
//! cargo run --example picture -- target/release/bungalow > docs/bungalow.svg
//! ```

use std::error::Error;
use std::io::{Read, Write};
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize};
use vt100::{Cell, Color, Parser};

const WIDTH: u16 = 10;
const HEIGHT: u16 = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let program = std::env::args().nth(1).ok_or("give the path of the program")?;
    let terminal = portable_pty::native_pty_system().openpty(PtySize::default())?;
    let mut command = CommandBuilder::new(std::fs::canonicalize(program)?);
    command.arg("bungalow");
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    command.env_remove("NO_COLOR");
    let mut child = terminal.slave.spawn_command(command)?;
    let (mut reader, mut keys) =
        (terminal.master.try_clone_reader()?, terminal.master.take_writer()?);

    let mut parser = Parser::default();
    let mut watch = |until: &dyn Fn(&str) -> bool| -> std::io::Result<()> {
        let mut bytes = vec![0; 1 << 16];
        while !until(&parser.screen().contents()) {
            // A pause lets a frame come in whole.
            std::thread::sleep(Duration::from_millis(30));
            let count = reader.read(&mut bytes)?;
            parser.process(&bytes[..count]);
        }
        Ok(())
    };
    watch(&|text| text.contains("quit"))?;
    keys.write_all(b"5")?;
    watch(&|text| text.contains("Arrived"))?;
    keys.write_all(b"1")?;
    watch(&|text| {
        text.lines().any(|line| {
            line.find('@')
                .zip(line.find("◆5"))
                .is_some_and(|(agent, waypoint)| agent + 3 < waypoint)
        })
    })?;
    child.kill()?;

    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16.6">"#,
        80 * WIDTH,
        24 * HEIGHT
    );
    for row in 0..24 {
        let cells: Vec<_> = (0..80)
            .filter_map(|column| Some((column * WIDTH, parser.screen().cell(row, column)?)))
            .collect();
        draw_row(&cells, row * HEIGHT);
    }
    println!("</svg>");
    Ok(())
}

fn draw_row(cells: &[(u16, &Cell)], y: u16) {
    for run in cells.chunk_by(|a, b| colours(a.1).1 == colours(b.1).1) {
        let (x, width, fill) = (run[0].0, run.len() as u16 * WIDTH, colours(run[0].1).1);
        print!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{HEIGHT}" fill="{fill}" shape-rendering="crispEdges"/>"#
        );
    }
    let style = |cell: &Cell| (colours(cell).0, cell.bold());
    // A wall's background is as its glyph, so the glyph can go.
    let glyphs: Vec<_> =
        cells.iter().filter(|(_, cell)| !["", " ", "█"].contains(&cell.contents())).collect();
    for run in glyphs.chunk_by(|a, b| a.0 + WIDTH == b.0 && style(a.1) == style(b.1)) {
        let text = run
            .iter()
            .map(|(_, cell)| cell.contents())
            .collect::<String>()
            .replace('&', "&amp;")
            .replace('<', "&lt;");
        let weight = if run[0].1.bold() { r#" font-weight="bold""# } else { "" };
        print!(
            r#"<text x="{}" y="{}" fill="{}"{weight}>{text}</text>"#,
            run[0].0,
            y + 15,
            colours(run[0].1).0
        );
    }
    println!();
}

/// The colour of a cell's glyph, and of its background.
fn colours(cell: &Cell) -> (String, String) {
    let hex = |colour| match colour {
        Color::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => "#000".to_owned(),
    };
    let (ink, paper) = (hex(cell.fgcolor()), hex(cell.bgcolor()));
    if cell.inverse() { (paper, ink) } else { (ink, paper) }
}
