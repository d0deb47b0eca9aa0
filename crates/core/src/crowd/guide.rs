//! Advice on each agent's next step, from a look ahead: local guidance (Arita and Okumura, 2025).
//!
//! The stepper sees one step ahead, so agents press into a doorway from both sides. Here each keeps
//! a short plan, which it makes again before every step so as to meet few of the others' plans.
//! Plans may still collide: they only say which step an agent asks the stepper for first.

use std::cmp::Reverse;

use rand::Rng;

use super::floor::{NONE, Node};
use super::lookahead::Lookahead;
use super::pibt::Stepper;
use super::timetable::{Plan, Timetables, WINDOW};

#[derive(Clone, Debug, Default)]
pub(super) struct Guide {
    /// Each agent's plan from before the last step. It is empty before the first step, and is the
    /// only part of the guide that has to be saved.
    pub(super) plans: Vec<Plan>,
    /// How many states the searches may expand before one step.
    budget: usize,
    timetables: Timetables,
    lookahead: Lookahead,
}

impl Guide {
    pub(super) fn new(budget: usize) -> Self {
        Self { budget, ..Self::default() }
    }

    /// The node that each agent had best step to. The agents whose plans meet most others plan
    /// again first, and once the budget is spent, the rest keep the plans that they have.
    pub(super) fn advise(&mut self, stepper: &mut Stepper, now: &[Node]) -> Vec<Node> {
        self.move_on(stepper, now);
        let Stepper { floor, goals, rng, .. } = stepper;
        let mut spent = 0;
        let mut turns: Vec<_> = (self.plans.iter().enumerate())
            .map(|(agent, plan)| (Reverse(self.timetables.meetings(floor, plan)), agent))
            .collect();
        turns.sort_unstable();
        for (Reverse(meetings), agent) in turns {
            if spent >= self.budget {
                break;
            }
            let (plan, field) = (&mut self.plans[agent], goals.field(agent));
            let is_direct = |step: &[Node]| {
                step == [field.goal(); 2] || field.rise(floor, step[0], step[1]) == Some(-1)
            };
            if meetings == 0 && plan.windows(2).all(is_direct) {
                continue;
            }
            self.timetables.remove(floor, plan);
            let (new, work) =
                self.lookahead.plan(floor, field, &self.timetables, now[agent], rng.next_u64());
            (*plan, spent) = (new, spent + work);
            self.timetables.add(floor, plan);
        }
        self.plans.iter().map(|plan| plan[1]).collect()
    }

    /// Makes every plan begin where its agent is now, and go on straight for the goal at its end.
    /// Of a plan that was not followed, nothing is kept.
    fn move_on(&mut self, stepper: &mut Stepper, now: &[Node]) {
        let Stepper { floor, goals, .. } = stepper;
        self.plans.resize(now.len(), [NONE; WINDOW + 1]);
        self.timetables.clear(floor, goals.shared());
        for (agent, (plan, &node)) in self.plans.iter_mut().zip(now).enumerate() {
            let kept = if plan[1] == node && goals.can_reach(floor, agent, plan[WINDOW]) {
                plan.copy_within(1.., 0);
                WINDOW
            } else {
                plan[0] = node;
                1
            };
            for time in kept..=WINDOW {
                plan[time] = goals.next(floor, agent, plan[time - 1]).unwrap_or(plan[time - 1]);
            }
            self.timetables.add(floor, plan);
        }
    }
}
