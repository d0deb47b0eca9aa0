//! What is worked out about the level for the screen, off the screen's own thread.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use bungalow::analysis::{self, Coverage, Finding, Traffic};
use bungalow::grid::Cell;
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::search::DistanceField;

/// A value that follows from the level and a key. A slow one comes in a later frame.
pub(in crate::tui) struct Derived<K, T> {
    wanted: Option<(u64, K)>,
    known: Option<((u64, K), T)>,
    job: Option<((u64, K), Receiver<T>)>,
}

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self { wanted: None, known: None, job: None }
    }
}

impl<K: Clone + PartialEq, T: Send + 'static> Derived<K, T> {
    /// How long a frame waits for a new job, so that a quick one never flickers.
    const PATIENCE: Duration = Duration::from_millis(15);

    /// Sees to it that the value for this key is known, or on its way. One job runs at a time.
    pub(in crate::tui) fn want(
        &mut self,
        navigator: &Navigator,
        key: K,
        work: impl FnOnce(&mut Navigator) -> T + Send + 'static,
    ) {
        self.wanted = Some((navigator.revision(), key));
        self.collect(Duration::ZERO);
        if self.get().is_none() && self.job.is_none() {
            let (mut navigator, (sender, receiver)) = (navigator.clone(), mpsc::channel());
            thread::spawn(move || sender.send(work(&mut navigator)));
            self.job = self.wanted.clone().zip(Some(receiver));
            self.collect(Self::PATIENCE);
        }
    }

    fn collect(&mut self, patience: Duration) {
        let Some((key, receiver)) = self.job.take() else { return };
        match receiver.recv_timeout(patience) {
            Ok(value) => self.known = Some((key, value)),
            Err(RecvTimeoutError::Timeout) => self.job = Some((key, receiver)),
            Err(RecvTimeoutError::Disconnected) => panic!("a job for the screen has panicked"),
        }
    }

    /// The value last wanted, once it is known.
    pub(in crate::tui) fn get(&self) -> Option<&T> {
        self.known
            .as_ref()
            .filter(|(key, _)| Some(key) == self.wanted.as_ref())
            .map(|(_, value)| value)
    }

    pub(in crate::tui) fn is_awaited(&self) -> bool {
        self.wanted.is_some() && self.get().is_none()
    }

    fn unwant(&mut self) {
        self.wanted = None;
    }
}

/// Each frame asks anew for those that it needs.
#[derive(Default)]
pub(in crate::tui) struct Insights {
    /// How many waypoints there are. Finding them in a clone finds them for the navigator too.
    pub(super) rooms: Derived<(), usize>,
    pub(in crate::tui) findings: Derived<(), Vec<Finding>>,
    pub(in crate::tui) traffic: Derived<(), Option<Traffic>>,
    pub(in crate::tui) coverage: Derived<(), Coverage>,
    /// From a cell, for agents of a size: what can be reached.
    pub(in crate::tui) reach: Derived<(Cell, usize), DistanceField>,
    /// The same, for the overlay of distances.
    pub(in crate::tui) distances: Derived<(Cell, usize), DistanceField>,
    /// What A* would make of a trip, for agents of a size.
    pub(in crate::tui) cheapest: Derived<(Cell, Cell, usize), Option<f64>>,
}

impl Insights {
    pub(in crate::tui) fn begin_frame(&mut self) {
        self.rooms.unwant();
        self.findings.unwant();
        self.traffic.unwant();
        self.coverage.unwant();
        self.reach.unwant();
        self.distances.unwant();
        self.cheapest.unwant();
    }

    pub(in crate::tui) fn are_awaited(&self) -> bool {
        self.rooms.is_awaited()
            || self.findings.is_awaited()
            || self.traffic.is_awaited()
            || self.coverage.is_awaited()
            || self.reach.is_awaited()
            || self.distances.is_awaited()
            || self.cheapest.is_awaited()
    }

    pub(in crate::tui) fn want_findings(&mut self, navigator: &Navigator) {
        self.findings.want(navigator, (), analysis::check);
    }

    pub(in crate::tui) fn want_cheapest(
        &mut self,
        navigator: &Navigator,
        from: Cell,
        to: Cell,
        size: usize,
    ) {
        self.cheapest.want(navigator, (from, to, size), move |navigator| {
            let route = navigator.route(from, to, RouteOptions::default().size(size)).ok()?;
            route.is_found().then(|| route.cost())
        });
    }
}

impl Derived<(Cell, usize), DistanceField> {
    pub(in crate::tui) fn want_field(&mut self, navigator: &Navigator, from: Cell, size: usize) {
        self.want(navigator, (from, size), move |navigator| {
            DistanceField::new(&navigator.grid().for_size(size), [from])
        });
    }
}
