//! Coming to rest: keeping a place, and sharing one with others that were sent to it.
//!
//! Movers whose goals are too close for both to stand on are mates. A mover that runs into a parked mate stops there
//! if the clump is dense enough as far out as it is. If not it presses on, which centres the clump on the goal.

use super::{Crowd, avoidance::Outlook, flood::DIRECTIONS, member::Task, motion::own_direction};
use crate::mover::body::{Body, Gait};
use crate::{NavMap, geometry::Vec2};

/// The share of a disc round the goal that mates must cover for one more to stop on its rim, and to stay there.
const DENSITY_TO_STOP: f64 = 0.63;
const DENSITY_TO_STAY: f64 = 0.57;
/// In seconds: after pressing for this long a mover stops where it is, however loose the clump is.
const LONGEST_PRESS: f64 = 6.0;
/// In a mover's sizes: how far it may be moved from its place without walking back.
pub(super) const NUDGE: f64 = 0.2;
/// In seconds: how long a mover that has been shoved waits before it walks back, at least and at most.
const RETURN_DELAY: [f64; 2] = [0.3, 2.5];

impl Crowd {
    pub(super) fn are_mates(&self, index: usize, other: usize) -> bool {
        let touching = self.bodies[index].radius + self.bodies[other].radius;
        (self.members[index].goal - self.members[other].goal).length_squared() < 0.9 * touching * touching
    }

    pub(super) fn is_touching_parked(&self, index: usize) -> bool {
        let body = &self.bodies[index];
        let mut others = self.neighbours.contacts(index).iter().map(|&other| &self.bodies[other as usize]);
        others.any(|other| other.gait == Gait::Standing && body.gap_to(other) < NUDGE * body.size())
    }

    /// Stops a mover that has come as near to its goal as others let it. Returns whether it has.
    pub(super) fn gather(&mut self, map: &NavMap, index: usize, outlook: &Outlook, interval: f64) -> bool {
        if self.members[index].pressed_for > 0.0 {
            self.members[index].pressed_for += interval;
        }
        let (body, member) = (&self.bodies[index], &self.members[index]);
        let Some(other) = outlook.waits_for.or(outlook.obstructed_by.map(|other| other.index)) else { return false };
        let obstacle = &self.bodies[other];
        let is_touching = body.gap_to(obstacle) < member.lengths.separation + 0.4 * body.size();
        if !is_touching || obstacle.gait == Gait::Walking || member.aside.is_some() || self.is_on_the_march(index) {
            return false;
        }
        let stays_put = obstacle.is_immovable || obstacle.gait == Gait::Steered;
        let is_taken = stays_put && obstacle.position.distance(member.goal) < body.radius + obstacle.radius;
        let is_mate = self.are_mates(index, other) && self.members[other].task != Task::Travelling;
        if !(is_taken || is_mate) || member.course.link().is_some() {
            return false;
        }
        let is_done = is_taken || member.has_more_waypoints() || self.is_in_clump(map, index, DENSITY_TO_STOP);
        self.members[other].is_gathered |= is_mate;
        self.members[index].pressed_for = self.members[index].pressed_for.max(interval);
        if is_done {
            self.members[index].is_gathered = true;
            if is_taken {
                self.members[index].pressed_for = LONGEST_PRESS;
            }
            self.reach_destination(index);
        }
        is_done
    }

    fn is_in_clump(&self, map: &NavMap, index: usize, density: f64) -> bool {
        let (body, member) = (&self.bodies[index], &self.members[index]);
        let (distance, mut covered) = (body.position.distance(member.goal), body.radius * body.radius);
        if member.pressed_for >= LONGEST_PRESS {
            return true;
        }
        self.neighbours.near(member.goal, distance, |near| {
            let other = &self.bodies[near];
            let is_inside = other.position.distance(member.goal) < distance + other.radius;
            if near != index && is_inside && other.gait == Gait::Standing && self.are_mates(index, near) {
                covered += other.radius * other.radius;
            }
        });
        // Walls may leave only a part of the disc to be filled.
        let is_open = |&&direction: &&Vec2| {
            map.state().view(body.profile).walls().is_clear(
                member.goal,
                member.goal + direction * (0.7 * distance),
                0.0,
            )
        };
        let open = DIRECTIONS.iter().filter(is_open).count() as f64 / DIRECTIONS.len() as f64;
        covered >= density * open * open * distance * distance
    }

    /// Sends a parked mover back to its place, once whoever moved it has gone by.
    pub(super) fn keep_place(&mut self, map: &NavMap, index: usize) {
        let (body, member) = (&self.bodies[index], &self.members[index]);
        let (since_shove, shover) = (self.now - member.shoved_at, &self.bodies[member.shoved_by]);
        if member.aside.is_some() || member.task == Task::AtLink {
            return;
        }
        // It belongs where it has braked to, or has got to in coming apart from others.
        if member.is_braking {
            let member = &mut self.members[index];
            (member.goal, member.is_braking) = (body.position, !body.is_still());
            return;
        }
        let is_in_place = body.position.distance(member.goal) < NUDGE * body.size();
        let is_passing = shover.gait != Gait::Standing && !has_gone_by(shover, member.goal, body.radius);
        if is_in_place || since_shove < RETURN_DELAY[usize::from(is_passing)] {
            return;
        }
        if member.is_gathered && self.is_in_clump(map, index, DENSITY_TO_STAY) {
            return;
        }
        self.take_ticket(index);
        self.start_walking(index);
    }

    /// The spot itself if no other mover is on it, or else a free one near it if there is one.
    pub(super) fn free_spot_near(&self, map: &NavMap, index: usize, spot: Vec2) -> Vec2 {
        const ATTEMPTS: usize = 24;
        let body = &self.bodies[index];
        let is_free = |&at: &Vec2| {
            let is_on =
                |other: &Body| other.gait != Gait::Vacant && other.position.distance(at) < other.radius + body.radius;
            !self.bodies.iter().enumerate().any(|(near, other)| near != index && is_on(other))
        };
        let around =
            (0..ATTEMPTS).map(|attempt| spot + own_direction(attempt) * (body.size() * (2.1 + 0.1 * attempt as f64)));
        std::iter::once(spot).chain(around.filter(|&at| body.fits_along(map, spot, at))).find(is_free).unwrap_or(spot)
    }
}

fn has_gone_by(shover: &Body, place: Vec2, radius: f64) -> bool {
    let offset = place - shover.position;
    offset.dot(shover.heading) <= 0.0 && offset.length() > shover.radius + radius
}
