//! A whole game: checking it against reading it, and its memory against its cells.

use std::fs;
use std::path::Path;

use bungalow::analysis::Report;
use bungalow::formats;
use serde_json::json;

use crate::{interleaved, maps};

pub(crate) fn run(folder: Option<&Path>) {
    // Allocations are counted for one thread, and on one thread the time is CPU time.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    pool.install(|| print_table(folder));
}

fn print_table(folder: Option<&Path>) {
    println!(
        "{:24}{:>7}{:>8}{:>10}{:>9}{:>14}{:>12}{:>11}",
        "game", "maps", "warps", "cells", "read, s", "check / read", "bytes/cell", "at peak"
    );
    if let Some(folder) = folder {
        return measure(&folder.file_name().unwrap_or_default().to_string_lossy(), folder);
    }
    for (count, side) in [(150, 144), (1200, 32)] {
        let folder = tempfile::tempdir().unwrap();
        generate(folder.path(), count, side);
        measure(&format!("{count} of {side}x{side}"), folder.path());
    }
}

fn measure(name: &str, folder: &Path) {
    let open = || formats::open(folder).unwrap_or_else(|error| panic!("{error}"));
    let mut kept = None;
    let memory = allocation_counter::measure(|| {
        let opened = open();
        kept = Some((Report::of(&opened.navigator), opened));
    });
    let (_, opened) = kept.unwrap();
    let [read, checked] =
        interleaved(3, [&mut || drop(open()), &mut || drop(Report::of(&opened.navigator))]);
    let game = opened.navigator.level().game().expect("it is a game's folder");
    let cells: i32 = game.maps.iter().map(|map| map.width * map.height).sum();
    let [held, peak] =
        [memory.bytes_current as f64, memory.bytes_max as f64].map(|it| it / f64::from(cells));
    println!(
        "{name:24}{:7}{:8}{cells:10}{read:9.2}{:14.2}{held:12.1}{peak:11.1}",
        game.maps.len(),
        game.warps.len(),
        checked / read
    );
}

/// Writes Tiled maps of rooms, each with doors to the next and to the one before.
fn generate(folder: &Path, count: usize, side: usize) {
    let grid = maps::rooms(side, 16);
    let walls: Vec<_> = grid.size().cells().map(|cell| u8::from(!grid.is_walkable(cell))).collect();
    let floor: Vec<_> = grid.size().cells().filter(|&cell| grid.is_walkable(cell)).collect();
    let ends = [floor[0], floor[floor.len() - 1]];
    for number in 0..count {
        let door = |end: usize, to: usize| {
            let (at, landing) = (ends[end], ends[1 - end]);
            let properties = json!({ "dest_map": format!("m{}", to % count), "dest_x": landing.x, "dest_y": landing.y });
            json!({ "name": "door", "x": at.x * 16, "y": at.y * 16, "width": 16, "height": 16, "properties": properties })
        };
        let layers = json!([
            { "type": "tilelayer", "name": "Collision", "width": side, "height": side, "data": walls },
            { "type": "objectgroup", "name": "Doors", "objects": [door(0, number + count - 1), door(1, number + 1)] },
        ]);
        let map = json!({ "width": side, "height": side, "tilewidth": 16, "tileheight": 16, "layers": layers });
        fs::write(folder.join(format!("m{number}.tmj")), map.to_string()).unwrap();
    }
}
