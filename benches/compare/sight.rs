//! Fields of view against the `symmetric-shadowcasting` crate.

use std::hint::black_box;

use bungalow::grid::{Cell, Grid};
use bungalow::sight::{FieldOfView, Vision};

use crate::{interleaved, maps};

pub(crate) fn run() {
    println!("{:14}{:>8}{:>10}{:>16}", "map", "radius", "peer us", "times as fast");
    for (name, grid) in [
        ("rooms", maps::rooms(256, 16)),
        ("town", maps::town(256)),
        ("clutter 10%", maps::clutter(256, 0.1)),
    ] {
        let eyes = &maps::shuffled_floor(&grid, 0)[..2000];
        for radius in [8, 32] {
            let vision = Vision::within(radius.into());
            let mut view = FieldOfView::new(&grid, eyes[0], vision);
            let mut peer = Peer::new(&grid);
            let [theirs, ours] = interleaved(
                9,
                [&mut || eyes.iter().for_each(|&eye| peer.look(eye, radius)), &mut || {
                    for &eye in eyes {
                        black_box(&mut view).update(&grid, eye, vision);
                    }
                }],
            );
            println!(
                "{name:14}{radius:8}{:10.2}{:16.1}",
                theirs * 1e6 / eyes.len() as f64,
                theirs / ours
            );
        }
    }
}

/// The crate over flat arrays. It has no range, so what lies beyond that blocks.
struct Peer {
    side: isize,
    is_wall: Vec<bool>,
    /// The number of the last look that saw each cell, so that nothing needs wiping.
    seen: Vec<u32>,
    looks: u32,
}

impl Peer {
    fn new(grid: &Grid) -> Self {
        let is_wall = grid.size().cells().map(|cell| grid.tile(cell).is_opaque()).collect();
        Self {
            side: grid.size().width() as isize,
            is_wall,
            seen: vec![0; grid.size().area()],
            looks: 0,
        }
    }

    fn look(&mut self, eye: Cell, radius: i32) {
        let (eye, side) = ((eye.x as isize, eye.y as isize), self.side);
        let index = |(x, y): (isize, isize)| {
            let is_in_range = (x - eye.0).pow(2) + (y - eye.1).pow(2) <= (radius * radius) as isize;
            (is_in_range && (0..side).contains(&x) && (0..side).contains(&y))
                .then_some((y * side + x) as usize)
        };
        self.looks += 1;
        let mut blocks = |cell| index(cell).is_none_or(|index| self.is_wall[index]);
        let mut mark = |cell| {
            if let Some(index) = index(cell) {
                self.seen[index] = self.looks;
            }
        };
        symmetric_shadowcasting::compute_fov(eye, &mut blocks, &mut mark);
        black_box(&self.seen);
    }
}
