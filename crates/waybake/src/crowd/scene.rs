//! All that a mover can look at, and none of it to change.

use super::agent::{Agent, body::Body};
use super::{broadphase::BroadPhase, store::Store};
use crate::map::{MapState, ProfileView};

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub map: &'a MapState,
    pub store: &'a Store,
    pub broadphase: &'a BroadPhase,
    pub now: f64,
}

impl<'a> Scene<'a> {
    #[inline]
    pub fn body(&self, index: usize) -> &'a Body {
        &self.store.bodies[index]
    }

    #[inline]
    pub fn agent(&self, index: usize) -> &'a Agent {
        &self.store.agents[index]
    }

    /// The map as it is for a mover.
    #[inline]
    pub fn view(&self, index: usize) -> ProfileView<'a> {
        self.body(index).view(self.map)
    }
}
