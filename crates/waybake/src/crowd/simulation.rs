//! All the state of a crowd, and the changes to it that are not orders: movers come, go, are tuned and are put somewhere.

use super::agent::clear_area::ClearArea;
use super::agent::{Lengths, body::Body, settings::MoverSettings};
use super::orders::actor::Dispatch;
use super::orders::links;
use super::orders::roster::{Context, Roster};
use super::{broadphase::BroadPhase, motion, steering::Neighbour, store::Store, traffic::flood::Flood};
use crate::map::{MapState, ProfileView};
use crate::{geometry::Vec2, routing::Router};

#[derive(Clone, Debug)]
pub struct Simulation {
    pub roster: Roster,
    pub broadphase: BroadPhase,
    /// The map's revision at the last step.
    pub revision: u64,
    /// The most sizes a second at which any mover can go, once it is known.
    pub substep_rate: Option<f64>,
    pub scratch: Scratch,
}

/// Buffers that hold nothing from one step to the next, so that a clone need not copy them.
#[derive(Debug, Default)]
pub struct Scratch {
    pub router: Router,
    pub flood: Flood,
    pub due: Vec<usize>,
    pub seen: Vec<Neighbour>,
    pub motion: motion::Scratch,
}

impl Clone for Scratch {
    fn clone(&self) -> Scratch {
        Scratch::default()
    }
}

impl Simulation {
    pub fn new(map: &MapState) -> Simulation {
        let dispatch = Dispatch {
            now: 0.0,
            coordinates: map.coordinates(),
            schedule: Default::default(),
            planner: Default::default(),
            events: Vec::new(),
            tickets: 0,
        };
        Simulation {
            roster: Roster { store: Store::default(), dispatch },
            broadphase: BroadPhase::default(),
            revision: map.revision(),
            substep_rate: None,
            scratch: Scratch::default(),
        }
    }

    /// Borrows what orders change apart from what they consult.
    pub fn split<'a>(&'a mut self, map: &'a MapState) -> (&'a mut Roster, Context<'a>) {
        let Scratch { router, flood, .. } = &mut self.scratch;
        (&mut self.roster, Context { map, broadphase: &self.broadphase, router, flood })
    }

    /// Returns the new mover's slot.
    pub fn add(&mut self, view: ProfileView, position: Vec2, settings: MoverSettings) -> usize {
        let index = self.roster.store.insert(position, settings);
        self.roster.dispatch.schedule.add(index);
        self.tune(view, index, settings);
        self.place(index, position);
        index
    }

    pub fn remove(&mut self, index: usize) {
        self.roster.store.remove(index);
        self.roster.dispatch.schedule.remove(index);
        self.substep_rate = None;
        self.broadphase.invalidate();
    }

    /// `view` is that of the profile which the settings call for.
    pub fn set_settings(&mut self, view: ProfileView, index: usize, settings: MoverSettings) {
        let is_other_profile = view.profile() != self.roster.store.bodies[index].profile;
        self.tune(view, index, settings);
        if is_other_profile {
            self.move_out_of_walls(view, index);
            self.roster.actor(index).drop_course();
        }
    }

    pub fn set_position(&mut self, view: ProfileView, index: usize, position: Vec2) {
        let body = &self.roster.store.bodies[index];
        let is_jump = position.distance(body.position) > body.size();
        self.place(index, position);
        self.move_out_of_walls(view, index);
        let mut actor = self.roster.actor(index);
        if actor.agent.activity.is_idle() {
            actor.agent.goal = actor.body.position;
        }
        if is_jump {
            actor.wake();
        }
    }

    /// Puts a mover that waits at a link at its `exit`, or beside whoever stands there.
    pub fn cross_link(&mut self, view: ProfileView, index: usize, exit: Vec2) {
        let landing = links::landing(view, &self.roster.store.bodies, index, exit);
        self.place(index, landing);
        self.move_out_of_walls(view, index);
        links::go_on(&mut self.roster.actor(index), landing);
    }

    pub fn move_out_of_walls(&mut self, view: ProfileView, index: usize) {
        let Body { position, .. } = self.roster.store.bodies[index];
        if !view.is_walkable(position)
            && let Some(nearest) = view.nearest_walkable(position)
        {
            self.place(index, nearest);
        }
    }

    fn tune(&mut self, view: ProfileView, index: usize, settings: MoverSettings) {
        let mut actor = self.roster.actor(index);
        actor.body.tune(view, &settings);
        actor.agent.settings = settings;
        actor.agent.lengths = Lengths::of(&settings, view.coordinates());
        actor.set_activity(actor.agent.activity);
        actor.update_rank();
        actor.wake();
        self.substep_rate = None;
        self.broadphase.invalidate();
    }

    fn place(&mut self, index: usize, position: Vec2) {
        let Roster { store, dispatch } = &mut self.roster;
        store.bodies[index].position = position;
        store.bodies[index].clear_area = ClearArea::default();
        store.positions[index] = dispatch.coordinates.position_out(position);
        self.broadphase.invalidate();
    }
}
