//! What orders change, and what they consult.

use super::actor::{Actor, Dispatch};
use crate::crowd::traffic::{flood::Flood, refuge::RefugeSearch};
use crate::crowd::{broadphase::BroadPhase, scene::Scene, store::Store};
use crate::{
    map::MapState,
    routing::{Router, SharedGoal},
};

/// All the movers.
#[derive(Clone, Debug)]
pub struct Roster {
    pub store: Store,
    pub dispatch: Dispatch,
}

/// The world round the movers, and the means to search it.
pub struct Context<'a> {
    pub map: &'a MapState,
    pub broadphase: &'a BroadPhase,
    pub router: &'a mut Router,
    pub flood: &'a mut Flood,
    pub rush_goal: &'a mut SharedGoal,
}

impl Roster {
    #[inline]
    pub fn actor(&mut self, index: usize) -> Actor<'_> {
        let (body, agent) = (&mut self.store.bodies[index], &mut self.store.agents[index]);
        Actor { index, body, agent, dispatch: &mut self.dispatch }
    }

    #[inline]
    pub fn scene<'a, 'b: 'a>(&'a self, context: &Context<'b>) -> Scene<'a> {
        Scene { map: context.map, store: &self.store, broadphase: context.broadphase, now: self.dispatch.now }
    }

    pub fn refuge_search<'a>(&'a mut self, context: &'a mut Context) -> RefugeSearch<'a> {
        let Roster { store, dispatch } = self;
        let scene = Scene { map: context.map, store, broadphase: context.broadphase, now: dispatch.now };
        RefugeSearch { scene, flood: context.flood, searched: &mut dispatch.planner.work.places_searched }
    }

    /// How near to its target a mover's centre has to come, if its errand has a range.
    pub fn range(&self, index: usize) -> f64 {
        let Roster { store, dispatch } = self;
        store.agents[index].range(&store.bodies[index], store.quarry_of(index), dispatch.coordinates)
    }
}
