//! One thought of a mover that is on its way: where to head, and how fast.

use super::{Crowd, avoidance::Outlook, gathering::NUDGE, member::Task};
use crate::mover::body::{Body, Gait, THERE};
use crate::mover::course::{Aim, Course};
use crate::{NavMap, geometry::Vec2};

/// The share of its top speed under which a mover does not slow for a corner.
const SLOWEST_TURN: f64 = 0.35;

/// The thoughts that a mover skips on a straight with nobody in its way.
const CALM_BEATS: f64 = 2.0;

impl Crowd {
    pub(super) fn walk(&mut self, map: &NavMap, index: usize) {
        if !self.review_course(map, index) {
            return self.bodies[index].relax();
        }
        if self.has_reached_end(map, index) && self.end_stage(map, index) {
            return;
        }
        let (body, member) = (&mut self.bodies[index], &mut self.members[index]);
        let lengths = member.lengths;
        let margin = if member.aside.is_some() { 0.0 } else { lengths.corner_margin };
        let aim = member.course.aim(map, body, lengths.look_ahead, margin);
        let (distance, remaining) = (body.position.distance(aim.point), member.course.remaining(body.position));
        let stray = body.position - member.course.foot(body.position);
        let is_lost = aim.is_hidden || stray.length_squared() > lengths.stray_distance * lengths.stray_distance;
        (member.aim, body.heading) = (aim.point, (aim.point - body.position).unit());
        let mut speed = corner_speed(body, &member.course, &aim, lengths.look_ahead).min(member.pace);
        let stops = !member.passes_through();
        if stops && !aim.is_end {
            speed = speed.min(body.speed_before(remaining, 0.0));
        }
        let outlook = self.look_around(map, index, speed, distance.max(3.0 * self.bodies[index].size()).min(remaining));

        let interval = self.thought_interval(index);
        let body = &mut self.bodies[index];
        let is_near_end = remaining < body.braking_distance() + 3.0 * interval * body.top_speed;
        body.wanted = outlook.velocity;
        body.halt = (stops && aim.is_end && is_near_end && outlook.is_straight).then_some(aim.point);
        if outlook.is_calm && !is_near_end {
            self.skip_thoughts(map, index, &outlook, distance, interval);
        }
        if self.bodies[index].halt.is_none() && distance < 2.0 * interval * speed {
            self.think_at[index] = self.think_at[index].min(self.now + 0.7 * distance / speed);
        }
        if is_lost {
            self.replan(index);
        }
        if !self.gather(map, index, &outlook, interval) {
            self.watch_progress(map, index, &outlook, remaining, interval);
        }
    }

    /// Lets a mover with nobody in its way think less often, most of all on a long straight.
    fn skip_thoughts(&mut self, map: &NavMap, index: usize, outlook: &Outlook, to_aim: f64, interval: f64) {
        let (body, member) = (&self.bodies[index], &self.members[index]);
        if member.is_watching() || member.order.range > 0.0 || has_ground_to_feel(map) {
            return;
        }
        let is_on_straight = to_aim > member.lengths.look_ahead + (CALM_BEATS + 1.0) * interval * body.top_speed;
        self.think_at[index] += interval * if is_on_straight && outlook.is_straight { CALM_BEATS } else { 1.0 };
    }

    /// Keeps a mover whose thought has been put off from running past the point that it last saw.
    pub(super) fn coast(&mut self, index: usize) {
        let body = &mut self.bodies[index];
        if body.gait == Gait::Walking && body.halt.is_none() {
            body.halt = Some(self.members[index].aim);
        }
    }

    fn has_reached_end(&self, map: &NavMap, index: usize) -> bool {
        let (body, member) = (&self.bodies[index], &self.members[index]);
        let is_errand = member.task == Task::Travelling && member.aside.is_none() && member.course.link().is_none();
        if is_errand && !member.has_more_waypoints() && (member.order.range > 0.0 || member.order.quarry.is_some()) {
            let is_in_range = body.position.distance(member.goal) < self.range(index);
            let target = || map.state().view(body.profile).nearest_walkable(member.goal).unwrap_or(member.goal);
            if is_in_range
                && map.state().view(body.profile).walls().is_clear(body.position, target(), 0.01 * body.clearance)
            {
                return true;
            }
        }
        let remaining = member.course.remaining(body.position);
        if remaining > body.size() {
            return false;
        }
        let near_enough = if member.passes_through() {
            body.size()
        } else if member.aside.is_some() || member.course.link().is_some() {
            0.05 * body.size()
        } else if self.is_touching_parked(index) {
            0.75 * NUDGE * body.size()
        } else {
            THERE
        };
        let is_moving_on = is_errand && (member.goal != member.plan.destination || self.is_on_the_march(index));
        remaining <= near_enough && !is_moving_on
    }

    /// Returns whether that is all for this thought: a mover goes on from a waypoint without a break in its stride.
    fn end_stage(&mut self, map: &NavMap, index: usize) -> bool {
        if self.members[index].course.remaining(self.bodies[index].position) <= NUDGE * self.bodies[index].size()
            && !self.members[index].passes_through()
        {
            self.bodies[index].velocity = Vec2::ZERO;
        }
        if !self.wait_at_link(index) {
            self.reach_destination(index);
        }
        self.bodies[index].gait != Gait::Walking || !self.review_course(map, index)
    }
}

/// The speed at which its acceleration can take it round the bend that is coming.
fn corner_speed(body: &Body, course: &Course, aim: &Aim, look_ahead: f64) -> f64 {
    let Some(corner) = course.next_turn().filter(|_| !aim.is_end) else { return body.top_speed };
    let (distance, bend_length) = (body.position.distance(corner), look_ahead.max(body.size()));
    if distance > body.braking_distance() + bend_length {
        return body.top_speed;
    }
    let afterwards = (course.beyond_next(bend_length).0 - corner).unit();
    let turn = (afterwards - body.heading).length().max(1e-6);
    let in_bend = (body.acceleration * bend_length / turn).sqrt().max(SLOWEST_TURN * body.top_speed);
    body.speed_before((distance - 0.5 * bend_length).max(0.0), in_bend).min(body.top_speed)
}

/// Whether the map has zones or slow ground, which a mover notices only when it thinks.
fn has_ground_to_feel(map: &NavMap) -> bool {
    map.state().surface().has_speeds_or_zones()
}
