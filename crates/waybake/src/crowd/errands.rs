//! Carrying out an order: setting out, waypoints, dwelling, chasing, links and falling back.

use super::{Crowd, member::Task, progress::Progress};
use crate::mover::body::{Gait, at_most};
use crate::{EventKind, NavMap, Order, geometry::Vec2};

/// In seconds: how often a walking mover thinks at full detail. One that is fast for its size thinks once a size.
const THOUGHT_INTERVAL: f64 = 0.1;
/// In seconds: how often a mover thinks while nothing is happening to it.
const IDLE_INTERVAL: f64 = 0.5;

impl Crowd {
    pub(super) fn thought_interval(&self, index: usize) -> f64 {
        let body = &self.bodies[index];
        THOUGHT_INTERVAL.min(1.25 * body.size() / body.top_speed) * self.members[index].settings.detail().stretch()
    }

    /// Each mover has its own beat, so that those given orders together do not all think in the same steps.
    pub(super) fn schedule_thought(&mut self, index: usize) {
        const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;
        let (body, member) = (&self.bodies[index], &self.members[index]);

        let is_idle = body.gait == Gait::Standing
            && body.is_still()
            && !member.is_watching()
            && self.now > member.shoved_at + 3.0;
        let interval = if is_idle { IDLE_INTERVAL } else { self.thought_interval(index) };
        let beats = self.now / interval + index as f64 * GOLDEN_RATIO;
        let since_beat = beats - beats as u64 as f64;
        self.think_at[index] = self.now + (1.0 - since_beat) * interval;
    }

    /// Takes on the speed of the ground, and reports the zones that have been entered or left.
    pub(super) fn feel_ground(&mut self, map: &NavMap, index: usize) {
        let (body, member) = (&mut self.bodies[index], &mut self.members[index]);
        let ground = map.state().view(body.profile).ground(body.position);
        let top_speed = member.lengths.speed * f64::from(ground.speed());
        if top_speed > body.top_speed {
            self.briskness = None;
        }
        body.top_speed = top_speed;
        if member.zones != ground.zones() {
            let before = std::mem::replace(&mut member.zones, ground.zones().to_vec());
            for &zone in before.iter().filter(|zone| !ground.zones().contains(zone)) {
                self.report(index, EventKind::ZoneLeft { zone });
            }
            for &zone in ground.zones().iter().filter(|zone| !before.contains(zone)) {
                self.report(index, EventKind::ZoneEntered { zone });
            }
        }
    }

    pub(super) fn see_to_order(&mut self, map: &NavMap, index: usize) {
        let member = &self.members[index];
        if member.order.quarry.or(member.leader).is_some_and(|other| !self.contains(other)) {
            return self.dismiss(index);
        }
        if let Some(quarry) = member.order.quarry {
            self.shift_goal(index, self.bodies[quarry.index()].position);
        }
        let (body, member) = (&mut self.bodies[index], &self.members[index]);
        match member.task {
            Task::Dwelling { until } if self.now >= until => self.next_waypoint(index),
            Task::Dwelling { until } => self.think_at[index] = self.think_at[index].min(until),
            Task::Steered { velocity } => {
                body.wanted = at_most(velocity, member.lengths.speed) * (body.top_speed / member.lengths.speed);
                body.heading = velocity.unit();
            }
            Task::Unreachable => self.retry_unreachable(map, index),
            _ => {}
        }
        self.lead_squad(map, index);
    }

    /// Takes away the order, and all that came of it.
    pub(super) fn dismiss(&mut self, index: usize) {
        let member = &mut self.members[index];
        (member.order, member.waypoint, member.leader, member.pace) = (Order::empty(), 0, None, f64::MAX);
        (member.aside, member.plan.falls_short) = (None, false);
        self.bodies[index].is_immovable = member.settings.immovable();
        self.rest_here(index, Task::Idle);
    }

    /// Starts for a new goal.
    pub(super) fn set_out(&mut self, index: usize, goal: Vec2) {
        let member = &mut self.members[index];
        (member.task, member.goal, member.is_gathered, member.pressed_for) = (Task::Travelling, goal, false, 0.0);
        (member.plan.falls_short, member.is_braking, member.yields) = (false, false, 0);
        member.progress = Progress::setting_out(self.now);
        self.take_ticket(index);
        if self.members[index].aside.is_none() {
            self.start_walking(index);
        }
    }

    /// Starts for the destination, with a new plan.
    pub(super) fn start_walking(&mut self, index: usize) {
        let body = &mut self.bodies[index];
        body.gait = Gait::Walking;
        self.members[index].progress.restart(body.position, self.now);
        self.drop_course(index);
        self.update_rank(index);
    }

    pub(super) fn stand(&mut self, index: usize) {
        let (body, member) = (&mut self.bodies[index], &mut self.members[index]);
        (body.gait, body.heading, body.is_ghost) = (Gait::Standing, Vec2::ZERO, false);
        body.relax();
        member.progress.waits_for = None;
        if member.task != Task::AtLink {
            member.course.clear();
        }
        self.update_rank(index);
    }

    /// Stands, and belongs where it comes to rest.
    pub(super) fn rest_here(&mut self, index: usize, task: Task) {
        let member = &mut self.members[index];
        (member.task, member.goal) = (task, self.bodies[index].position);
        (member.is_braking, member.is_gathered) = (true, false);
        self.stand(index);
    }

    /// Follows a goal that moves. A mover that has got there sets out again once the goal has clearly left.
    pub(super) fn shift_goal(&mut self, index: usize, goal: Vec2) {
        let (body, member) = (&self.bodies[index], &self.members[index]);
        let has_left = match member.task {
            Task::Arrived => {
                let is_out_of_range = goal.distance(body.position) > self.range(index) + body.size();
                is_out_of_range && goal.distance(member.plan.destination) > 0.5 * body.size()
            }
            Task::Unreachable => self.has_cooled_down(index) && goal.distance(member.plan.destination) > body.size(),
            Task::Travelling | Task::AtLink => return self.members[index].goal = goal,
            _ => false,
        };
        if has_left {
            let was_unreachable = member.task == Task::Unreachable;
            self.set_out(index, goal);
            self.members[index].plan.falls_short = was_unreachable;
        }
    }

    /// How near to its goal the mover's centre has to come.
    pub(super) fn range(&self, index: usize) -> f64 {
        let (body, member) = (&self.bodies[index], &self.members[index]);
        let quarry = member.order.quarry.map(|quarry| &self.bodies[quarry.index()]);
        let touching =
            quarry.map_or(0.0, |quarry| quarry.radius + body.radius + member.lengths.separation + 0.25 * body.size());
        touching + self.coordinates.length_in(member.order.range)
    }

    /// Acts on having got to the end of a stage of its course, or near enough.
    pub(super) fn reach_destination(&mut self, index: usize) {
        let member = &mut self.members[index];
        if member.aside.is_some() || member.task != Task::Travelling {
            return self.stand(index);
        }
        if member.passes_through() && !member.plan.falls_short {
            return self.next_waypoint(index);
        }
        if !member.is_gathered {
            let is_at_end = member.course.end().distance(self.bodies[index].position) < self.bodies[index].size();
            (member.goal, member.is_braking) =
                if is_at_end { (member.course.end(), false) } else { (self.bodies[index].position, true) };
        }
        if member.plan.falls_short {
            member.task = Task::Unreachable;
        } else if member.has_more_waypoints() {
            member.task = Task::Dwelling { until: self.now + f64::from(member.order.dwell) };
            let waypoint = member.waypoint;
            self.report(index, EventKind::Dwelling { waypoint });
        } else {
            member.task = Task::Arrived;
            self.report(index, EventKind::Arrived);
        }
        self.stand(index);
    }

    fn next_waypoint(&mut self, index: usize) {
        let member = &mut self.members[index];
        member.waypoint = (member.waypoint + 1) % member.order.stops.len();
        let goal = self.coordinates.to_pixels(member.order.stops[member.waypoint]);
        self.set_out(index, goal.into());
    }

    /// Gives up the order's waypoints for its next fallback, which it must have.
    pub(super) fn fall_back(&mut self, index: usize) {
        let member = &mut self.members[index];
        let goal = member.order.fallbacks.remove(0);
        (member.order.stops, member.order.quarry, member.waypoint) = (vec![goal], None, 0);
        self.set_out(index, self.coordinates.to_pixels(goal).into());
        self.report(index, EventKind::GoalSwitched { goal });
    }

    /// Stands at the link that ends this stage of its course, if there is one.
    pub(super) fn wait_at_link(&mut self, index: usize) -> bool {
        let Some((link, exit)) = self.members[index].course.link() else { return false };
        (self.members[index].task, self.members[index].aside) = (Task::AtLink, None);
        (self.bodies[index].is_immovable, self.bodies[index].velocity) = (true, Vec2::ZERO);
        self.stand(index);
        self.report(index, EventKind::LinkReached { link, exit: self.coordinates.position_out(exit) });
        true
    }

    pub(super) fn cross_link(&mut self, map: &NavMap, index: usize, exit: Vec2) {
        let landing = self.free_spot_near(map, index, exit);
        self.place(index, landing);
        self.move_out_of_walls(map, index);
        let (body, member) = (&mut self.bodies[index], &mut self.members[index]);
        (body.gait, body.is_immovable, self.think_at[index]) = (Gait::Walking, member.settings.immovable(), 0.0);
        member.task = Task::Travelling;
        member.progress.restart(landing, self.now);
        member.course.cross_link();
    }
}
