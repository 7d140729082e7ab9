//! Moving everyone, one at a time, so that nobody ever overlaps.
//!
//! Movers that are about to touch go in order of rank. Whoever is in the way and has not moved yet moves first, on
//! the other's turn, and shoves others in its turn. That is priority inheritance (Okumura, Machida, Défago and Tamura,
//! "Priority inheritance with backtracking for iterative multi-agent path finding", 2019) in continuous space.

use super::{Crowd, avoidance::defers, member::Task, neighbours::CONTACT_GAP, rank::priority};
use crate::mover::body::{Body, Gait, at_most};
use crate::mover::limits::{Limits, nearest_wall};
use crate::{NavMap, geometry::Vec2, walls::Wall};

/// In pixels: the gap that is kept between bodies, so that rounding never adds up to an overlap.
const SKIN: f64 = 0.01;
/// In pixels: two bodies that are this far into each other were put there, and come apart.
const OVERLAP: f64 = 0.02;
/// The most movers that one shove is passed on through in one step, which bounds the recursion.
const LONGEST_SHOVE: u32 = 32;
/// The share of its top speed under which a body can turn back without stopping first.
const TURNING_BACK: f64 = 0.03;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    limits: Limits,
    walls: Vec<Wall>,
    /// The movers that are about to touch another, with their ranks.
    crowded: Vec<(i64, u32)>,
    has_moved: Vec<bool>,
    /// Per mover: the move that it would make if nothing were in the way.
    own_steps: Vec<Vec2>,
}

/// One mover's turn, on which others may be moved too.
#[derive(Clone, Copy)]
struct Turn<'a> {
    map: &'a NavMap,
    seconds: f64,
    owner: usize,
    /// The owner overlaps another mover, and is getting out of it.
    is_parting: bool,
    depth: u32,
}

impl Crowd {
    pub(super) fn move_all(&mut self, map: &NavMap, seconds: f64) {
        self.scratch.motion.has_moved.clear();
        self.scratch.motion.has_moved.resize(self.bodies.len(), false);
        self.find_own_steps(seconds);
        let mut crowded = std::mem::take(&mut self.scratch.motion.crowded);
        crowded.clear();
        for index in 0..self.bodies.len() {
            match self.rank_in_crush(index, seconds) {
                Some(rank) => crowded.push((rank, index as u32)),
                None if self.bodies[index].is_still() => self.bodies[index].spin = 0.0,
                None => self.move_alone(map, index, seconds),
            }
        }
        crowded.sort_unstable_by(|a, b| b.cmp(a));
        for &(rank, owner) in &crowded {
            let owner = owner as usize;
            if !self.scratch.motion.has_moved[owner] {
                let is_parting = rank == i64::MAX;
                let step = if is_parting { self.parting_step(owner, seconds) } else { self.own_step(owner) };
                self.move_among_others(Turn { map, seconds, owner, is_parting, depth: 0 }, owner, step);
            }
        }
        self.scratch.motion.crowded = crowded;
        // As with the steps, a loop of its own lets the processor work on several movers at once.
        let moved = self.bodies.iter_mut().zip(&self.scratch.motion.has_moved).filter(|(_, has_moved)| **has_moved);
        moved.for_each(|(body, _)| body.turn(seconds));
    }

    /// The rank at which a mover takes its turn, if it needs one. Those that overlap come first.
    #[inline]
    fn rank_in_crush(&self, index: usize, seconds: f64) -> Option<i64> {
        let body = &self.bodies[index];
        if !self.neighbours.is_crowded(index, seconds as f32) || body.is_ghost {
            return None;
        }
        let mut others = self.neighbours.contacts(index).iter().map(|&other| &self.bodies[other as usize]);
        if others.any(|other| overlap(body, other) && !other.is_ghost && (!body.is_immovable || other.is_immovable)) {
            return Some(i64::MAX);
        }
        (!body.is_still()).then_some(body.rank)
    }

    /// In a loop of their own, the square roots and divisions of several movers overlap.
    fn find_own_steps(&mut self, seconds: f64) {
        let step = |(index, body): (usize, &Body)| {
            at_most(body.free_step(seconds), self.neighbours.speed_limit(index) * seconds)
        };
        self.scratch.motion.own_steps.clear();
        self.scratch.motion.own_steps.extend(self.bodies.iter().enumerate().map(step));
    }

    #[inline]
    fn own_step(&self, index: usize) -> Vec2 {
        self.scratch.motion.own_steps[index]
    }

    #[inline]
    fn move_alone(&mut self, map: &NavMap, index: usize, seconds: f64) {
        let mut step = self.own_step(index);
        let (body, Scratch { limits, walls, has_moved, .. }) = (&mut self.bodies[index], &mut self.scratch.motion);
        if !(body.room.holds(body.position) & body.room.holds(body.position + step)) {
            limits.clear();
            body.limit_by_walls(map, step.length(), walls, limits);
            step = limits.nearest(step);
        }
        has_moved[index] = true;
        self.advance(index, step, seconds);
    }

    #[inline]
    fn advance(&mut self, index: usize, step: Vec2, seconds: f64) {
        let body = &mut self.bodies[index];
        body.advance(step, seconds);
        self.positions[index] = self.coordinates.position_out(body.position);
        self.neighbours.note_move(index, body.position);
        if body.is_at_halt() {
            self.think_at[index] = 0.0;
        }
    }

    /// A step out of those that it overlaps.
    fn parting_step(&mut self, index: usize, seconds: f64) -> Vec2 {
        let (body, mut away) = (&self.bodies[index], Vec2::ZERO);
        for other in self.neighbours.contacts(index).iter().map(|&other| &self.bodies[other as usize]) {
            if overlap(body, other) {
                // A little of a direction of its own, which keeps changing, parts those on one spot or in a corner.
                let direction = (body.position - other.position).unit()
                    + own_direction(index + usize::from((self.now * 4.0) as u64 as u8)) * 0.3;
                away += direction.unit() * (SKIN - body.gap_to(other));
            }
        }
        let step = at_most(away, 0.5 * self.neighbours.speed_limit(index) * seconds);
        self.members[index].is_braking |= self.members[index].task == Task::Idle;
        self.think_at[index] = self.think_at[index].min(self.now + 0.1);
        step
    }

    fn move_among_others(&mut self, turn: Turn, index: usize, wanted: Vec2) {
        self.scratch.motion.has_moved[index] = true;
        // Whoever could not be shoved far enough is a limit from then on, and the next attempt slides round them.
        let mut step = self.allowed_step(turn, index, wanted);
        while let Some((other, towards, needed)) = self.next_to_shove(turn, index, step) {
            let retreat = self.shoved_step(turn, other, towards, step.unit(), needed);
            self.move_among_others(Turn { depth: turn.depth + 1, ..turn }, other, retreat);
            step = self.allowed_step(turn, index, wanted);
        }
        let body = &self.bodies[index];
        let (slow, tiny) = (TURNING_BACK * body.top_speed, 1e-3 * body.top_speed * turn.seconds);
        let turns_back = step.dot(body.velocity) < 0.0 && body.velocity.length_squared() > slow * slow;
        self.advance(
            index,
            if turns_back || step.length_squared() < tiny * tiny { Vec2::ZERO } else { step },
            turn.seconds,
        );
    }

    /// The mover that is most in the way of a step and can be shoved, its direction, and how far it has to go.
    fn next_to_shove(&self, turn: Turn, index: usize, step: Vec2) -> Option<(usize, Vec2, f64)> {
        let (body, mut most) = (&self.bodies[index], None::<(usize, Vec2, f64)>);
        for other in self.neighbours.contacts(index).iter().map(|&other| other as usize) {
            let towards = (self.bodies[other].position - body.position).unit();
            // It is shoved a little farther than it has to be, which lets the one behind it pick up speed.
            let closing = step.dot(towards);
            let needed = closing + SKIN + (2.0 * closing).min(0.5 * CONTACT_GAP * body.size())
                - body.gap_to(&self.bodies[other]);
            let is_most = needed > most.map_or(0.0, |most| most.2) && closing > 0.0;
            if is_most && !overlap(body, &self.bodies[other]) && self.can_shove(turn, index, other) {
                most = Some((other, towards, needed));
            }
        }
        most
    }

    /// The nearest step to the wanted one that touches nothing but those it can shove.
    fn allowed_step(&mut self, turn: Turn, index: usize, wanted: Vec2) -> Vec2 {
        self.find_limits(turn, index, wanted.length());
        self.scratch.motion.limits.nearest(wanted)
    }

    fn find_limits(&mut self, turn: Turn, index: usize, reach: f64) {
        self.scratch.motion.limits.clear();
        self.bodies[index].limit_by_walls(
            turn.map,
            reach,
            &mut self.scratch.motion.walls,
            &mut self.scratch.motion.limits,
        );
        let body = &self.bodies[index];
        for other in self.neighbours.contacts(index).iter().map(|&other| other as usize) {
            let (obstacle, offset) = (&self.bodies[other], self.bodies[other].position - body.position);
            let distance = offset.length();
            let gap = distance - body.radius - obstacle.radius - SKIN;
            let is_solid = !obstacle.is_ghost && gap > -SKIN - OVERLAP && distance > 0.0;
            if gap < reach && is_solid && !self.can_shove(turn, index, other) {
                self.scratch.motion.limits.add(offset * (1.0 / distance), gap);
            }
        }
    }

    fn can_shove(&self, turn: Turn, index: usize, other: usize) -> bool {
        let (owner, obstacle) = (&self.bodies[turn.owner], &self.bodies[other]);
        let is_fixed = obstacle.is_immovable || obstacle.is_ghost || self.scratch.motion.has_moved[other];
        let holds_ground = obstacle.gait == Gait::Steered && priority(obstacle.rank) >= priority(owner.rank);
        let has_right =
            || index != turn.owner || (owner.wanted != Vec2::ZERO && !defers(owner, obstacle)) || turn.is_parting;
        !is_fixed && !holds_ground && turn.depth < LONGEST_SHOVE && has_right()
    }

    /// How a mover gets `needed` pixels farther along `away`, from one that is going along `direction`: by its own
    /// step if that will do, or else back and to the side where there is more room.
    fn shoved_step(&mut self, turn: Turn, index: usize, away: Vec2, direction: Vec2, needed: f64) -> Vec2 {
        let (own, stride) = (self.own_step(index), self.neighbours.speed_limit(index) * turn.seconds);
        let needed = needed.min(stride);
        if own.dot(away) >= 0.9 * needed {
            return own;
        }
        let body = &self.bodies[index];
        let wall = nearest_wall(turn.map, body.profile, body.position, body.clearance + body.size());
        let from_wall =
            wall.map_or(Vec2::ZERO, |(towards, distance)| towards * ((distance - body.clearance) / body.size() - 1.0));
        let side = away.left() * 1_f64.copysign(direction.cross(away + from_wall * 0.8));
        let sideways = side * direction.dot(away).max(0.0);
        self.find_limits(Turn { depth: turn.depth + 1, ..turn }, index, stride);
        let (mut best, mut most) = (Vec2::ZERO, 0.0);
        for attempt in [away + sideways, away, direction, away - sideways] {
            let step = self.scratch.motion.limits.nearest(attempt.unit() * stride);
            let gained = step.dot(away);
            if gained > most {
                (best, most) = (step * (needed / gained).min(1.0), gained);
            }
            if gained > 0.6 * needed {
                break;
            }
        }

        (self.members[index].shoved_at, self.members[index].shoved_by) = (self.now, turn.owner);
        if !self.are_mates(index, turn.owner) {
            self.members[index].pressed_for = 0.0;
        }
        self.members[index].is_braking &= turn.is_parting;
        self.members[index].is_braking |= turn.is_parting && self.members[index].task == Task::Idle;
        self.think_at[index] = self.think_at[index].min(self.now + 0.1);
        best
    }
}

pub(super) fn overlap(a: &Body, b: &Body) -> bool {
    let deep = (a.radius + b.radius - OVERLAP).max(0.0);
    (a.position - b.position).length_squared() < deep * deep
}

/// A direction that looks random, and is always the same for one number.
pub(super) fn own_direction(number: usize) -> Vec2 {
    let bits = (number as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = (bits ^ bits >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    Vec2::new(f64::from((bits >> 48) as i16) + 0.5, f64::from((bits >> 32) as i16) + 0.5).unit()
}
