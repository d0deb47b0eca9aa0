//! A search over whole steps, for when stepping alone stalls: LaCAM (Okumura, 2023).
//!
//! It goes depth first from one *configuration*, which is a node for each agent, to the next. Each
//! time that it comes back to a configuration, it fixes the moves of the first few agents in a way
//! that it has not tried, and lets the stepper choose the rest. In the end it tries every step, so
//! it misses no solution.

use std::collections::HashMap;
use std::sync::Arc;

use rand::RngExt;

use super::floor::Node;
use super::guide::Guide;
use super::pibt::Stepper;

#[derive(Clone, Debug)]
struct Configuration {
    nodes: Arc<[Node]>,
    parent: usize,
    order: Vec<u32>,
    /// The next moves to fix, as an odometer with a wheel for each of the first agents in `order`.
    /// `None` once all have been tried.
    wheels: Option<Vec<u32>>,
}

#[derive(Clone, Debug)]
pub(super) enum Progress {
    /// Every configuration from the start to the goals.
    Solved(Vec<Arc<[Node]>>),
    Exhausted,
    Paused,
}

#[derive(Clone, Debug)]
pub(super) struct Lacam {
    configurations: Vec<Configuration>,
    known: HashMap<Arc<[Node]>, usize>,
    stack: Vec<usize>,
}

impl Lacam {
    /// At this many bytes the search forgets all but the start. A search so large would never be
    /// exhausted.
    const MEMORY: usize = 1 << 29;
    /// What a configuration takes beside its agents, with its wheels and its entry among the known.
    const CONFIGURATION_BYTES: usize = 256;
    /// The chance of going back to the start on meeting a known configuration again, which gets the
    /// search out of dead ends.
    const RESTART: f64 = 0.001;

    pub(super) fn new(start: &[Node], order: Vec<u32>) -> Self {
        let nodes: Arc<[Node]> = start.into();
        let known = HashMap::from([(Arc::clone(&nodes), 0)]);
        Self {
            configurations: vec![Configuration {
                nodes,
                parent: 0,
                order,
                wheels: Some(Vec::new()),
            }],
            known,
            stack: vec![0],
        }
    }

    /// Tries at most `steps` more steps. A guide advises on the first that is tried from a configuration.
    pub(super) fn advance(
        &mut self,
        stepper: &mut Stepper,
        mut guide: Option<&mut Guide>,
        steps: usize,
    ) -> Progress {
        for _ in 0..steps {
            let Some(&top) = self.stack.last() else { return Progress::Exhausted };
            let configuration = &mut self.configurations[top];
            if stepper.goals.are_reached(&configuration.nodes) {
                return Progress::Solved(self.path_to(top));
            }
            let Some(fixed) = configuration.next_fixed(stepper) else {
                self.stack.pop();
                continue;
            };
            let advice = match &mut guide {
                Some(guide) if fixed.is_empty() => guide.advise(stepper, &configuration.nodes),
                _ => Vec::new(),
            };
            if let Some(next) =
                stepper.step(&configuration.nodes, &configuration.order, &fixed, &advice)
            {
                let next = Arc::from(next);
                self.visit(stepper, top, next);
            }
        }
        Progress::Paused
    }

    fn visit(&mut self, stepper: &mut Stepper, parent: usize, nodes: Arc<[Node]>) {
        let (count, agents) = (self.configurations.len(), nodes.len());
        let index = *self.known.entry(Arc::clone(&nodes)).or_insert(count);
        if index == count {
            let order = stepper.reorder(
                &nodes,
                &self.configurations[parent].order,
                &self.configurations[0].order,
            );
            self.configurations.push(Configuration {
                nodes,
                parent,
                order,
                wheels: Some(Vec::new()),
            });
        }
        let restarts = index != count && stepper.rng.random_bool(Self::RESTART);
        self.stack.push(if restarts { 0 } else { index });
        // A configuration has a node and a rank for each agent, and the stack may be half empty.
        let configuration =
            Self::CONFIGURATION_BYTES + agents * (size_of::<Node>() + size_of::<u32>());
        if count * configuration + 2 * size_of_val(&self.stack[..]) > Self::MEMORY {
            let start = self.configurations.swap_remove(0);
            *self = Self::new(&start.nodes, start.order);
        }
    }

    fn path_to(&self, last: usize) -> Vec<Arc<[Node]>> {
        let back = std::iter::successors(Some(last), |&index| {
            (index != 0).then(|| self.configurations[index].parent)
        });
        let mut path: Vec<_> =
            back.map(|index| Arc::clone(&self.configurations[index].nodes)).collect();
        path.reverse();
        path
    }
}

impl Configuration {
    /// Reads the odometer and turns it on. When it rolls over, it gains a wheel.
    fn next_fixed(&mut self, stepper: &Stepper) -> Option<Vec<Node>> {
        let wheels = self.wheels.as_mut()?;
        let (mut fixed, mut carries) = (Vec::with_capacity(wheels.len()), true);
        for (wheel, &agent) in wheels.iter_mut().zip(&self.order) {
            let here = self.nodes[agent as usize];
            let side = stepper.floor.exits().of(here).nth(*wheel as usize);
            fixed.push(side.unwrap_or(here));
            if carries {
                (*wheel, carries) = if side.is_some() { (*wheel + 1, false) } else { (0, true) };
            }
        }
        if carries {
            wheels.push(0);
        }
        self.wheels.take_if(|wheels| wheels.len() > self.order.len());
        Some(fixed)
    }
}
