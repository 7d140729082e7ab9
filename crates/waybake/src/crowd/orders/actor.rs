//! The transitions of one mover, which `agent::activity` draws.

use crate::crowd::agent::activity::{Activity, Aside, Rest};
use crate::crowd::agent::settings::Detail;
use crate::crowd::agent::{Agent, Arrival, Claim, Lane, PlanRecord, Timetable, Tuning};
use crate::crowd::agent::{
    body::Body, body::at_most, errand::Errand, progress::Holdup, progress::Progress, state::MoverId,
};
use crate::crowd::events::{Event, EventKind};
use crate::crowd::{bookings::Bookings, jitter, motion::Reservation, planner::Planner, schedule::Schedule};
use crate::format::save::pack::packed;
use crate::geometry::{Coordinates, Vec2};

/// In pixels a second: this crosses any map in one step.
const FASTEST_STEERING: f64 = 1e9;

/// What all movers share: the clock, and the lists that they put themselves on.
#[derive(Clone, Debug)]
pub struct Dispatch {
    /// In seconds since the crowd was made.
    pub now: f64,
    pub coordinates: Coordinates,
    /// The most detail that movers with no priority have.
    pub detail_limit: Detail,
    pub schedule: Schedule,
    pub planner: Planner,
    pub bookings: Bookings,
    /// The ground at the far ends of links that movers are about to land on.
    pub reservations: Vec<Reservation>,
    /// Those of the last step, and then those that the next step will report.
    pub events: Vec<Event>,
    /// Counts orders, so that the older of two goes first.
    pub tickets: i64,
}

impl Dispatch {
    /// The movers that are on their way across a ledge, each with where it comes down.
    pub fn crossings(&self) -> impl Iterator<Item = (usize, Vec2)> {
        let crossings = self.reservations.iter().filter(|reservation| reservation.crossing_since.is_some());
        crossings.map(|reservation| (reservation.mover, reservation.at))
    }

    pub fn is_crossing(&self, index: usize) -> bool {
        self.crossings().any(|(mover, _)| mover == index)
    }
}

/// One mover, borrowed to be changed. It cannot reach any other.
pub struct Actor<'a> {
    pub index: usize,
    pub body: &'a mut Body,
    pub agent: &'a mut Agent,
    pub dispatch: &'a mut Dispatch,
}

impl Actor<'_> {
    pub fn report(&mut self, kind: EventKind) {
        let mover = MoverId { index: self.index as u32, generation: self.agent.generation };
        self.dispatch.events.push(Event { mover, kind });
    }

    /// Says that it waits out of range, unless it has said so on the way to this target.
    pub fn report_no_room(&mut self) {
        if !std::mem::replace(&mut self.agent.arrival.has_reported_no_room, true) {
            self.report(EventKind::NoRoom);
        }
    }

    /// Has it think at the first chance.
    pub fn wake(&mut self) {
        self.dispatch.schedule.wake(self.index);
    }

    /// The only place where an activity is set, so that the body always agrees with it.
    pub fn set_activity(&mut self, activity: Activity) {
        if self.agent.activity == Activity::AtLink && activity != Activity::AtLink {
            self.dispatch.reservations.retain(|reservation| reservation.mover != self.index);
        }
        self.agent.activity = activity;
        self.body.mode = activity.mode();
        let is_held = self.body.is_rooted || self.body.is_tile_locked || activity == Activity::AtLink;
        self.body.is_immovable = self.agent.settings.immovable() || is_held;
    }

    /// Applies its settings, as its order and the crowd's limit on detail change them.
    pub fn retune(&mut self) {
        let own = self.agent.settings;
        let settings =
            self.agent.errand.order.speed.map_or(own, |speed| own.scaled_to_speed(speed).with_rooted(own.rooted()));
        let detail = if own.priority() > 0 { own.detail() } else { own.detail().at_most(self.dispatch.detail_limit) };
        self.agent.tuning = Tuning::of(&settings, self.dispatch.coordinates, detail);
        self.body.tune(&settings, self.dispatch.coordinates);
        self.set_activity(self.agent.activity);
    }

    pub fn update_rank(&mut self) {
        self.body.rank = self.agent.present_rank(self.dispatch.now);
    }

    /// Goes to the back of the line among those of its priority.
    pub fn take_ticket(&mut self) {
        self.dispatch.tickets += 1;
        self.agent.rank.ticket = self.dispatch.tickets;
    }

    /// Takes any place in that line by lot. Most tickets are of orders that are done, so it is as a rule near the front.
    pub fn draw_ticket(&mut self) {
        const ROLLS_A_SECOND: f64 = 1e3;
        let lot = 0.5 + 0.5 * jitter::roll(self.index, self.dispatch.now, ROLLS_A_SECOND);
        self.agent.rank.ticket = 1 + (lot * self.dispatch.tickets as f64) as i64;
    }

    /// Takes away the order, and all that came of it.
    pub fn dismiss(&mut self) {
        self.set_errand(Errand::none());
        self.agent.leader = None;
        self.agent.pace = f64::MAX;
        self.forget_target(self.body.position);
        self.rest_here(Rest::Idle);
    }

    /// Replaces its order with one whose first target is this.
    pub fn take_errand(&mut self, errand: Errand, target: Vec2) {
        self.dismiss();
        self.set_errand(errand);
        self.set_out(target);
    }

    fn set_errand(&mut self, errand: Errand) {
        let has_other_speed = errand.order.speed != self.agent.errand.order.speed;
        self.body.spares = errand.quarry().map_or(Body::NOBODY, |quarry| quarry.index);
        self.agent.errand = errand;
        if has_other_speed {
            self.retune();
        }
    }

    pub fn steer(&mut self, velocity: Vec2) {
        if !matches!(self.agent.activity, Activity::Steered { .. }) {
            self.dismiss();
        }
        self.set_activity(Activity::Steered { velocity: at_most(velocity, FASTEST_STEERING) });
        self.wake();
    }

    /// A mover that is idle belongs wherever this carries it.
    pub fn set_velocity(&mut self, velocity: Vec2) {
        if !self.body.is_rooted && !self.body.is_tile_locked && self.agent.activity != Activity::AtLink {
            self.body.velocity = at_most(velocity, self.body.top_speed);
            self.agent.arrival.is_provisional |= self.agent.activity.is_idle();
            self.wake();
        }
    }

    /// Forgets all that it has learnt about its target, for another.
    fn forget_target(&mut self, target: Vec2) {
        let PlanRecord { made_at, is_queued, .. } = self.agent.plan;
        self.agent.plan = PlanRecord { made_at, is_queued, ..PlanRecord::default() };
        self.agent.target = target;
        self.agent.goal = target;
        self.agent.arrival = Arrival::default();
        self.agent.yields = 0;
        self.agent.lane = Lane::default();
    }

    /// Starts for a new target. A mover that is letting another by finishes that first.
    pub fn set_out(&mut self, target: Vec2) {
        self.forget_target(target);
        self.agent.progress = Progress::setting_out(self.dispatch.now);
        self.agent.holdup = Holdup::at(self.body.position, self.dispatch.now);
        self.take_ticket();
        self.travel();
        self.head_for_own_spot();
    }

    /// Starts again for the target that it has, without another report that it is out of reach.
    pub fn try_again(&mut self) {
        let PlanRecord { is_cut_off, letdowns, let_down_at, .. } = self.agent.plan;
        self.set_out(self.agent.target);
        self.agent.plan = PlanRecord { is_cut_off, letdowns, let_down_at, ..self.agent.plan };
    }

    /// Makes its spot at the present stop its goal, if it has been given one.
    pub fn head_for_own_spot(&mut self) {
        if let Some(spot) = self.agent.errand.spot() {
            self.agent.goal = spot.at;
            self.agent.arrival.rim = spot.rim;
            self.agent.arrival.claim = Claim::Tentative;
        }
    }

    /// Walks to its goal, as soon as it has let by whomever it is making room for.
    pub fn travel(&mut self) {
        match self.agent.activity {
            Activity::Retreating { aside, .. } => self.set_activity(Activity::Retreating { aside, rest: None }),
            Activity::StandingAside { aside, .. } => self.set_activity(Activity::StandingAside { aside, rest: None }),
            _ => self.start_walking(Activity::Travelling),
        }
    }

    pub fn go_to_next_waypoint(&mut self) {
        self.agent.errand.advance();
        self.set_out_for_stop();
    }

    /// Gives up the order's waypoints for its next fallback, which it must have.
    pub fn fall_back(&mut self) {
        self.agent.errand.fall_back();
        self.body.spares = Body::NOBODY;
        if let Some(goal) = self.set_out_for_stop() {
            self.report(EventKind::GoalSwitched { goal });
        }
    }

    fn set_out_for_stop(&mut self) -> Option<[f32; 2]> {
        let stop = self.agent.errand.stop()?;
        self.set_out(self.dispatch.coordinates.on_floor(self.agent.errand.floor()).to_plane(stop));
        Some(stop)
    }

    /// Takes a spot near its target for its own, and goes there if it is resting.
    pub fn claim(&mut self, spot: Vec2) {
        self.agent.goal = spot;
        self.agent.arrival.claim = Claim::Held;
        self.agent.arrival.is_provisional = false;
        if let Activity::Parked(rest) = self.agent.activity {
            self.take_ticket();
            self.start_walking(Activity::Returning(rest));
        }
    }

    /// Makes for the target itself again.
    pub fn drop_claim(&mut self) {
        self.agent.goal = self.agent.target;
        self.agent.arrival.claim = Claim::None;
    }

    /// Leaves its place or its route for a refuge.
    pub fn retreat(&mut self, aside: Aside) {
        self.start_walking(Activity::Retreating { aside, rest: self.agent.activity.rest() });
    }

    /// Goes back to its own business after standing aside.
    pub fn resume(&mut self) {
        self.start_walking(self.agent.activity.rest().map_or(Activity::Travelling, Activity::Returning));
    }

    /// Takes up an activity in which it walks, with a new route.
    pub fn start_walking(&mut self, activity: Activity) {
        self.set_activity(activity);
        self.agent.progress.restart(self.body.position, self.dispatch.now);
        self.drop_course();
        self.update_rank();
    }

    /// Takes up an activity in which it stands.
    pub fn stand(&mut self, activity: Activity) {
        self.set_activity(activity);
        self.body.heading = Vec2::ZERO;
        self.body.is_ghost = false;
        self.body.relax();
        self.agent.progress.waits_for = None;
        self.cancel_bookings();
        if activity != Activity::AtLink {
            self.agent.course.clear();
        }
        self.update_rank();
    }

    /// Stands, and belongs where it comes to rest.
    pub fn rest_here(&mut self, rest: Rest) {
        self.agent.goal = self.agent.foothold(self.body);
        self.agent.arrival.claim = Claim::None;
        self.agent.arrival.is_provisional = !self.body.is_tile_locked;
        self.stand(Activity::Parked(rest));
    }

    pub fn cancel_bookings(&mut self) {
        self.dispatch.bookings.cancel(self.index);
        self.agent.timetable = Timetable::NONE;
    }

    /// Forgets the course. A mover that is walking gets in line for another.
    pub fn drop_course(&mut self) {
        if self.body.is_walking() {
            self.agent.course.clear();
            self.ask_for_route();
        }
    }

    /// Asks for a better course if its cooldown allows, and keeps to the present one until that comes.
    pub fn replan(&mut self) {
        if self.agent.has_cooled_down(self.dispatch.now) {
            self.ask_for_route();
        }
    }

    pub fn ask_for_route(&mut self) {
        if !std::mem::replace(&mut self.agent.plan.is_queued, true) {
            self.dispatch.planner.enqueue(self.index);
        }
    }
}

packed!(part of Dispatch { now, schedule, reservations, events, tickets } without {
    coordinates, detail_limit, planner, bookings,
});
