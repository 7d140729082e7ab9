//! The transitions of one mover, which `agent::activity` draws.

use crate::crowd::agent::activity::{Activity, Aside, Rest};
use crate::crowd::agent::{Agent, Arrival, body::Body, order::Order, progress::Progress, state::MoverId};
use crate::crowd::events::{Event, EventKind};
use crate::crowd::{planner::Planner, schedule::Schedule};
use crate::geometry::{Coordinates, Vec2};

/// What all movers share: the clock, and the lists that they put themselves on.
#[derive(Clone, Debug)]
pub struct Dispatch {
    /// In seconds since the crowd was made.
    pub now: f64,
    pub coordinates: Coordinates,
    pub schedule: Schedule,
    pub planner: Planner,
    /// Those of this step.
    pub events: Vec<Event>,
    /// Counts orders, so that the older of two goes first.
    pub tickets: i64,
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

    /// Has it think at the first chance.
    pub fn wake(&mut self) {
        self.dispatch.schedule.wake(self.index);
    }

    /// The only place where an activity is set, so that the body always agrees with it.
    pub fn set_activity(&mut self, activity: Activity) {
        self.agent.activity = activity;
        self.body.mode = activity.mode();
        self.body.is_immovable = self.agent.settings.immovable() || activity == Activity::AtLink;
    }

    pub fn update_rank(&mut self) {
        self.body.rank = self.agent.present_rank(self.dispatch.now);
    }

    /// Goes to the back of the line among those of its priority.
    pub fn take_ticket(&mut self) {
        self.dispatch.tickets += 1;
        self.agent.rank.ticket = self.dispatch.tickets;
    }

    /// Takes away the order, and all that came of it.
    pub fn dismiss(&mut self) {
        self.agent.order = Order::empty();
        self.agent.waypoint = 0;
        self.agent.leader = None;
        self.agent.pace = f64::MAX;
        self.agent.plan.is_cut_off = false;
        self.rest_here(Rest::Idle);
    }

    /// Replaces its order with one whose first goal is this.
    pub fn take_order(&mut self, order: Order, goal: Vec2) {
        self.dismiss();
        self.agent.order = order;
        self.set_out(goal);
    }

    pub fn steer(&mut self, velocity: Vec2) {
        if !matches!(self.agent.activity, Activity::Steered { .. }) {
            self.dismiss();
        }
        self.set_activity(Activity::Steered { velocity });
        self.wake();
    }

    /// Starts for a new goal. A mover that is letting another by finishes that first.
    pub fn set_out(&mut self, goal: Vec2) {
        self.agent.goal = goal;
        self.agent.arrival = Arrival::default();
        self.agent.plan.is_cut_off = false;
        self.agent.yields = 0;
        self.agent.progress = Progress::setting_out(self.dispatch.now);
        self.take_ticket();
        match self.agent.activity {
            Activity::Retreating { aside, .. } => self.set_activity(Activity::Retreating { aside, rest: None }),
            Activity::StandingAside { aside, .. } => self.set_activity(Activity::StandingAside { aside, rest: None }),
            _ => self.start_walking(Activity::Travelling),
        }
    }

    pub fn go_to_next_waypoint(&mut self) {
        self.agent.waypoint = (self.agent.waypoint + 1) % self.agent.order.stops.len();
        let goal = self.dispatch.coordinates.to_pixels(self.agent.order.stops[self.agent.waypoint]);
        self.set_out(goal.into());
    }

    /// Gives up the order's waypoints for its next fallback, which it must have.
    pub fn fall_back(&mut self) {
        let goal = self.agent.order.fallbacks.remove(0);
        self.agent.order.stops = vec![goal];
        self.agent.order.quarry = None;
        self.agent.waypoint = 0;
        self.set_out(self.dispatch.coordinates.to_pixels(goal).into());
        self.report(EventKind::GoalSwitched { goal });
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
        if activity != Activity::AtLink {
            self.agent.course.clear();
        }
        self.update_rank();
    }

    /// Stands, and belongs where it comes to rest.
    pub fn rest_here(&mut self, rest: Rest) {
        self.agent.goal = self.body.position;
        self.agent.arrival.is_provisional = true;
        self.agent.arrival.is_shared = false;
        self.stand(Activity::Parked(rest));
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

    fn ask_for_route(&mut self) {
        if !std::mem::replace(&mut self.agent.plan.is_queued, true) {
            self.dispatch.planner.enqueue(self.index);
        }
    }
}
