//! All the state of a crowd, and the changes to it that are not orders: movers come, go, are tuned and are put somewhere.

use super::agent::activity::{Activity, Rest};
use super::agent::clear_area::ClearArea;
use super::agent::settings::{Detail, MoverSettings};
use super::eviction::{self, Ground};
use super::orders::actor::Dispatch;
use super::orders::roster::{Context, Roster};
use super::orders::{ground, groups::Fresh, ledges, links, ramps, tiles};
use super::places::sight::enters_solid;
use super::tiles::Occupancy;
use super::{
    broadphase::BroadPhase, events::EventKind, governor::Governor, motion, store::Store, think, traffic::flood::Flood,
};
use crate::format::save::pack::packed;
use crate::map::{MapState, ProfileView, Ramp};
use crate::{
    base::{ProfileId, sort::sort_by},
    geometry::Vec2,
    routing::{Router, SharedGoal},
};

#[derive(Clone, Debug)]
pub struct Simulation {
    pub roster: Roster,
    pub broadphase: BroadPhase,
    pub governor: Governor,
    /// The map's revision at the last step.
    pub revision: u64,
    /// How many of the events are those of the last step.
    pub reported: usize,
    /// Since the last step: the movers that have been given orders, and those that have been added or put somewhere.
    pub fresh: Fresh,
    pub newcomers: Vec<usize>,
    pub scratch: Scratch,
}

/// Buffers that hold nothing from one step to the next, so that a clone need not copy them.
#[derive(Debug, Default)]
pub struct Scratch {
    router: Router,
    flood: Flood,
    rush_goal: SharedGoal,
    thinking: think::Scratch,
    pub motion: motion::Scratch,
    occupancy: Occupancy,
    /// Where a mover's move has crossed borders of the ground.
    pub crossings: Vec<f64>,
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
            detail_limit: Detail::Full,
            schedule: Default::default(),
            planner: Default::default(),
            bookings: Default::default(),
            reservations: Vec::new(),
            events: Vec::new(),
            tickets: 0,
        };
        Simulation {
            roster: Roster { store: Store::default(), dispatch },
            broadphase: BroadPhase::default(),
            governor: Governor::default(),
            revision: map.revision(),
            reported: 0,
            fresh: Fresh::default(),
            newcomers: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Borrows what orders change apart from what they consult, and from the buffers for thinking.
    pub fn split<'a>(&'a mut self, map: &'a MapState) -> (&'a mut Roster, Context<'a>, &'a mut think::Scratch) {
        let Scratch { router, flood, rush_goal, thinking, .. } = &mut self.scratch;
        (&mut self.roster, Context { map, broadphase: &self.broadphase, router, flood, rush_goal }, thinking)
    }

    /// Returns the new mover's slot.
    pub fn add(&mut self, view: ProfileView, position: Vec2, settings: MoverSettings) -> usize {
        let index = self.roster.store.insert(position, settings);
        self.roster.dispatch.schedule.add(index);
        self.roster.store.bodies[index].fit(view);
        self.tune(index, settings);
        self.place(index, position);
        index
    }

    pub fn remove(&mut self, index: usize) {
        ledges::end(&mut self.roster.actor(index));
        self.roster.actor(index).dismiss();
        self.roster.store.remove(index);
        self.roster.dispatch.schedule.remove(index);
        self.broadphase.invalidate(index);
    }

    /// `view` is that of the profile which the settings call for.
    pub fn set_settings(&mut self, map: &MapState, view: ProfileView, index: usize, settings: MoverSettings) {
        let (before, profile) = (self.roster.store.agents[index].settings, self.roster.store.bodies[index].profile);
        let is_other_ground = view.profile() != profile
            || before.keys() != settings.keys()
            || before.grid_steps() != settings.grid_steps();
        self.roster.store.bodies[index].fit(view);
        self.tune(index, settings);
        if before.grid_steps() != settings.grid_steps() {
            self.place(index, self.roster.store.bodies[index].position);
        }
        if is_other_ground {
            self.evict_from_walls(map, vec![index]);
            tiles::seats::check(&mut self.roster, map);
        }
        if is_other_ground || before.opens_doors() != settings.opens_doors() {
            let mut actor = self.roster.actor(index);
            match actor.agent.activity.rest() {
                Some(Rest::Unreachable) if actor.agent.leader.is_none() => actor.try_again(),
                _ => actor.drop_course(),
            }
        }
    }

    /// Changes settings that leave a mover with the same profile.
    pub fn tune(&mut self, index: usize, settings: MoverSettings) {
        let mut actor = self.roster.actor(index);
        actor.agent.settings = settings;
        actor.retune();
        actor.update_rank();
        actor.wake();
        self.roster.store.note_locking(index);
        self.broadphase.invalidate(index);
        self.newcomers.push(index);
    }

    /// Notes that a step took this share of the time that it may take.
    pub fn note_load(&mut self, load: f64) {
        self.governor.note(load);
        let limit = self.governor.limit();
        if std::mem::replace(&mut self.roster.dispatch.detail_limit, limit) != limit {
            for index in self.roster.store.indices().collect::<Vec<_>>() {
                self.roster.actor(index).retune();
            }
        }
    }

    pub fn set_position(&mut self, view: ProfileView, index: usize, wanted: Vec2) {
        let body = &self.roster.store.bodies[index];
        let (before, is_jump) = (body.position, wanted.distance(body.position) > body.size());
        if !is_jump && (body.is_tile_locked || self.roster.dispatch.is_crossing(index)) {
            return;
        }
        let nearest = view.nearest_walkable(wanted).unwrap_or(before);
        // A mover that has been pressed into a thin wall comes out on the side that it was on.
        let is_through_wall = nearest != wanted && !is_jump && enters_solid(view, before, nearest);
        self.place(index, if is_through_wall { before } else { nearest });
        let mut actor = self.roster.actor(index);
        if nearest.distance(wanted) > actor.body.size() {
            actor.report(EventKind::MovedOut { from: view.coordinates().position_out(wanted) });
        }
        if actor.agent.activity.is_idle() {
            actor.agent.goal = actor.body.position;
        }
        actor.agent.arrival.returns = 0;
        if is_jump {
            actor.wake();
        }
    }

    /// Puts a mover that waits at a link at the far end, as soon as there is room.
    pub fn finish_link(&mut self, view: ProfileView, index: usize) {
        self.roster.store.agents[index].has_jumped = true;
        if let Some(landing) = links::landing(&self.roster, &self.broadphase, view, index) {
            self.place(index, landing);
            links::go_on(&mut self.roster.actor(index));
        }
    }

    /// Puts those on a ramp on its other floor whose time for that has come.
    pub fn change_floors(&mut self, map: &MapState) {
        for ramp in Ramp::all(map.view(ProfileId::default())) {
            let ((middle, radius), bodies) = (ramp.disc(), &self.roster.store.bodies);
            let near = ramp.unfolded(middle).map(|at| self.broadphase.within(bodies, at, radius)).concat();
            for &index in &near {
                let Roster { store, dispatch } = &self.roster;
                let changes = ramps::changes(store, map, ramp.index, &near, index, dispatch.now);
                for change in changes.into_iter().flatten() {
                    if !self.roster.dispatch.is_crossing(change.mover)
                        && !self.roster.store.bodies[change.mover].is_tile_locked
                    {
                        let shift = change.to - self.roster.store.bodies[change.mover].position;
                        self.place(change.mover, change.to);
                        ramps::settle(&mut self.roster, change, shift);
                    }
                }
            }
        }
    }

    pub fn hold_crossers(&mut self) {
        for (index, _) in self.roster.dispatch.crossings().collect::<Vec<_>>() {
            ledges::hold(&mut self.roster.actor(index));
        }
    }

    /// Moves on those that are crossing a ledge, and lands those that are across.
    pub fn move_crossers(&mut self, map: &MapState, seconds: f64) {
        for (index, landing) in self.roster.dispatch.crossings().collect::<Vec<_>>() {
            if ledges::glide(&mut self.roster.actor(index), landing, seconds) {
                self.place(index, landing);
                // The game may have built there meanwhile.
                self.evict_from_walls(map, vec![index]);
            } else {
                let Roster { store, dispatch } = &mut self.roster;
                store.positions[index] = dispatch.coordinates.position_out(store.bodies[index].position);
            }
        }
    }

    /// Gives a tile to each tile-locked mover that has none.
    pub fn seat_on_tiles(&mut self, map: &MapState) {
        let mut occupancy = std::mem::take(&mut self.scratch.occupancy);
        let (roster, context, _) = self.split(map);
        for tiles::seats::Seat { mover, footing, is_elsewhere } in tiles::seats::find(roster, &context, &mut occupancy)
        {
            if is_elsewhere {
                self.move_out(mover, Some(footing.to));
            } else {
                self.place(mover, footing.to);
            }
            let agent = &mut self.roster.store.agents[mover];
            agent.footing = Some(Box::new(footing));
            if agent.activity.is_idle() {
                agent.goal = footing.to;
            }
        }
        self.scratch.occupancy = occupancy;
    }

    /// A substep of the tile-locked movers.
    pub fn move_on_tiles(&mut self, map: &MapState, seconds: f64) {
        if self.roster.store.tile_locked.is_empty() {
            return;
        }
        let Store { tile_locked, bodies, .. } = &self.roster.store;
        let before: Vec<_> = tile_locked.iter().map(|&index| (index, bodies[index].position)).collect();
        let mut occupancy = std::mem::take(&mut self.scratch.occupancy);
        let (roster, mut context, _) = self.split(map);
        tiles::steps::step(roster, &mut context, &mut occupancy, seconds);
        self.scratch.occupancy = occupancy;
        before.into_iter().for_each(|(index, before)| self.pose_on_tiles(map, index, before));
    }

    /// Puts a body where its footing says.
    fn pose_on_tiles(&mut self, map: &MapState, index: usize, before: Vec2) {
        let (Roster { store, dispatch }, row) = (&mut self.roster, map.coordinates().floors());
        let Some((position, velocity)) = tiles::steps::pose(store, index, row) else { return };
        let body = &mut store.bodies[index];
        body.position = position;
        (body.velocity, body.wanted, body.heading) = (velocity, velocity, velocity.unit());
        if before == position {
            return;
        }
        store.positions[index] = dispatch.coordinates.position_out(position);
        self.broadphase.discs[index] = self.broadphase.moved(index, position);
        let is_on_other_floor = row.floor_at(before) != row.floor_at(position);
        if is_on_other_floor {
            self.broadphase.invalidate(index);
        }
        if map.surface().has_speeds_or_zones() {
            let from = if is_on_other_floor { position } else { before };
            ground::feel_way(&mut self.roster.actor(index), map, from, &mut self.scratch.crossings);
        }
    }

    /// Moves out those of these movers, in ascending order, that no longer fit where they are.
    pub fn evict_from_walls(&mut self, map: &MapState, mut movers: Vec<usize>) {
        let bodies = &self.roster.store.bodies;
        movers.retain(|&index| !bodies[index].view(map).is_walkable(bodies[index].position));
        movers.retain(|&index| !self.roster.dispatch.is_crossing(index) && !bodies[index].is_tile_locked);
        if movers.is_empty() {
            return;
        }
        let mut ground = Ground::without(map, bodies, &movers);
        let spots: Vec<_> = movers.iter().map(|&index| ground.way_out(index)).collect();
        movers.into_iter().zip(spots).for_each(|(index, spot)| self.move_out(index, spot));
    }

    /// Spreads out newcomers that are too many on one spot to shoulder each other apart.
    pub fn spread_heaps(&mut self, map: &MapState) {
        let bodies = &self.roster.store.bodies;
        sort_by(&mut self.newcomers, Ord::cmp);
        self.newcomers.dedup();
        self.newcomers.retain(|&index| bodies[index].is_present());
        let heaps = eviction::heaps(bodies, &self.newcomers);
        let mut heaped = heaps.concat();
        if heaped.is_empty() {
            return;
        }
        sort_by(&mut heaped, Ord::cmp);
        let mut ground = Ground::without(map, bodies, &heaped);
        let spots: Vec<_> = heaps.iter().flat_map(|heap| ground.spread(heap)).collect();
        heaps.concat().into_iter().zip(spots).for_each(|(index, spot)| self.move_out(index, spot));
    }

    fn move_out(&mut self, index: usize, spot: Option<Vec2>) {
        let Some(spot) = spot else { return };
        let from = self.roster.store.positions[index];
        self.place(index, spot);
        let mut actor = self.roster.actor(index);
        actor.body.velocity = Vec2::ZERO;
        actor.report(EventKind::MovedOut { from });
        actor.wake();
        match actor.agent.activity {
            Activity::Parked(Rest::Arrived) | Activity::Returning(Rest::Arrived) => actor.try_again(),
            Activity::Parked(rest) | Activity::Returning(rest) => actor.rest_here(rest),
            _ => actor.drop_course(),
        }
    }

    fn place(&mut self, index: usize, position: Vec2) {
        let Roster { store, dispatch } = &mut self.roster;
        store.bodies[index].position = position;
        store.bodies[index].clear_area = ClearArea::default();
        store.agents[index].footing = None;
        store.positions[index] = dispatch.coordinates.position_out(position);
        self.broadphase.invalidate(index);
        self.newcomers.push(index);
        ledges::end(&mut self.roster.actor(index));
    }
}

packed!(part of Simulation { governor, revision, reported, newcomers } without { roster, broadphase, fresh, scratch });
