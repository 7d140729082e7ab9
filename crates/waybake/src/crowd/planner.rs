//! The line of movers that wait for a route, and the budget that a step has for routes and other searches.

use super::budget::{Budget, Work};
use crate::format::save::pack::packed;
use std::collections::VecDeque;

/// Looking at this many places for a refuge is about as much work as planning a route.
const PLACES_PER_PLAN: u32 = 32;
/// The same for the triangles of a search for a way with less traffic.
const TRIANGLES_PER_PLAN: u32 = 16;

#[derive(Clone, Debug, Default)]
pub struct Planner {
    /// In the order in which they asked. One that has since been removed is passed over.
    queue: VecDeque<u32>,
    pub budget: Budget,
    /// What this step has done so far.
    pub work: Work,
    /// The key of the last rush, in which many shared one flood.
    pub rush: Option<u64>,
}

impl Planner {
    pub fn enqueue(&mut self, index: usize) {
        self.queue.push_back(index as u32);
    }

    /// The next in line, while the step has planned fewer routes than `allowance`.
    pub fn next_within(&mut self, allowance: u32) -> Option<usize> {
        if self.work.plans < allowance { self.queue.pop_front().map(|index| index as usize) } else { None }
    }

    pub fn waiting(&self) -> impl ExactSizeIterator<Item = usize> {
        self.queue.iter().map(|&index| index as usize)
    }

    /// Whether there is time for routes that nobody urgently needs.
    pub fn is_quiet(&self) -> bool {
        self.queue.len() < self.budget.plans() as usize / 2
    }

    /// Counts a route that is planned out of turn, if the budget allows one.
    pub fn take_plan(&mut self) -> bool {
        let is_allowed = self.work.plans < self.budget.plans();
        self.work.plans += u32::from(is_allowed);
        is_allowed
    }

    pub fn can_divert(&self) -> bool {
        self.work.triangles_searched / TRIANGLES_PER_PLAN < self.budget.plans()
    }

    pub fn can_search(&self) -> bool {
        self.work.places_searched / PLACES_PER_PLAN < self.budget.plans()
    }
}

packed!(part of Planner { queue, work, rush } without { budget });
