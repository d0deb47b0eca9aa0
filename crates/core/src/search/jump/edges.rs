//! The edges between jump points.

use super::course::Course;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) to: u32,
    /// The edge's length, shifted left by four bits, with its course in those bits.
    leg: u32,
}

impl Edge {
    pub(super) fn new(to: u32, length: u32, course: Course) -> Self {
        Self { to, leg: length << 4 | u32::from(course.0) }
    }

    #[inline]
    pub(super) const fn length(self) -> u32 {
        self.leg >> 4
    }

    #[inline]
    pub(super) const fn course(self) -> Course {
        Course(self.leg as u8 % 16)
    }
}

/// Each node's edges, in one array.
#[derive(Clone, Debug)]
pub(super) struct Edges {
    pub(super) starts: Vec<u32>,
    pub(super) edges: Vec<Edge>,
}

impl Edges {
    pub(super) fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(super) fn from(&self, node: u32) -> &[Edge] {
        &self.edges[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}
