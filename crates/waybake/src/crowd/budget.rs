//! How much work a step may do, and how much it did. Work is counted and not timed, so that runs repeat exactly.

use crate::format::save::pack::packed;

/// The most work that a [`Crowd`](crate::Crowd) does in one step, beyond moving everyone.
///
/// ```
/// let lean = waybake::Budget::default().with_plans(8).with_thoughts(200);
/// assert_eq!(lean.plans(), 8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    plans: u32,
    thoughts: u32,
}

impl Default for Budget {
    /// 32 plans, and as many thoughts as are due.
    fn default() -> Budget {
        Budget { plans: 32, thoughts: u32::MAX }
    }
}

impl Budget {
    /// The most routes that are planned in a step. Other movers wait for their turn, in the order of asking. It also
    /// bounds the searches for spots, for detours and for ways with less traffic, to about as much work again each.
    pub fn plans(&self) -> u32 {
        self.plans
    }

    /// The most movers that think in a step, or in each slice of a long one. When more are due they take turns,
    /// which lowers everyone's detail alike.
    pub fn thoughts(&self) -> u32 {
        self.thoughts
    }

    /// Sets [`plans`](Self::plans), to at least 1.
    #[must_use]
    pub fn with_plans(self, plans: u32) -> Budget {
        Budget { plans: plans.max(1), ..self }
    }

    /// Sets [`thoughts`](Self::thoughts), to at least 1.
    #[must_use]
    pub fn with_thoughts(self, thoughts: u32) -> Budget {
        Budget { thoughts: thoughts.max(1), ..self }
    }
}

/// What a [`Crowd`](crate::Crowd) did in its last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub(crate) plans: u32,
    pub(crate) waiting_plans: u32,
    pub(crate) thoughts: u32,
    pub(crate) postponed_thoughts: u32,
    /// For movers to stand in, or to go round others by.
    pub(crate) places_searched: u32,
    /// For ways with less traffic.
    pub(crate) triangles_searched: u32,
}

impl Work {
    /// The routes that were planned.
    pub fn plans(&self) -> u32 {
        self.plans
    }

    /// The movers that still wait for a route.
    pub fn waiting_plans(&self) -> u32 {
        self.waiting_plans
    }

    /// The times that a mover looked at its route and its neighbours, and chose a velocity.
    pub fn thoughts(&self) -> u32 {
        self.thoughts
    }

    /// The thoughts that were due, and were put off to stay within the budget.
    pub fn postponed_thoughts(&self) -> u32 {
        self.postponed_thoughts
    }
}

packed!(struct Work { plans, waiting_plans, thoughts, postponed_thoughts, places_searched, triangles_searched });
