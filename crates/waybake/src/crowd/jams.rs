//! Noticing that a mover is getting nowhere, telling the game, and doing something about it.
//!
//! Each stalled mover names the one that it waits for. If that chain ends at a mover that is walking, it is a queue,
//! and all is well. If it closes, it is a deadlock, and the best-ranked mover in it presses on.

use super::{Crowd, avoidance::Outlook, member::LONG_AGO, motion::own_direction, refuge::is_lane};
use crate::mover::body::Gait;
use crate::mover::limits::towards_wall;
use crate::{Blocker, EventKind, NavMap, geometry::Vec2, world::WallOwner};

/// In seconds of getting nowhere: when a mover acts, when it tells the game, and when it falls back on another goal.
const STALLED: f64 = 0.5;
const BLOCKED: f64 = 1.0;
const GIVEN_UP: f64 = 3.0;
/// In seconds: how long a mover presses on, and how long it leaves between two attempts to settle who gives way.
const PRESS_TIME: f64 = 1.0;
const SETTLE_INTERVAL: f64 = 0.35;
/// In seconds: a mover that comes no nearer to its destination in this time is going round in circles.
const FRUITLESS: f64 = 6.0;
/// In a mover's sizes: the gap at which it settles who gives way in a lane, and within which something blocks it.
const LANE_NOTICE: f64 = 5.0;
const BLOCKING_GAP: f64 = 0.75;
/// The most movers of a queue that are looked through.
const LONGEST_QUEUE: usize = 48;

/// How a mover is getting on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    /// Where it was when it last got anywhere, and when that was.
    mark: Vec2,
    marked_at: f64,
    /// The least that has been left of its course, and since when.
    best: f64,
    best_at: f64,
    pub waits_for: Option<usize>,
    /// Since when nobody in the chain that it waits for has moved.
    jammed_since: Option<f64>,
    presses_until: f64,
    settled_at: f64,
    pub has_reported: Reported,
}

/// The events that have been sent since it last got anywhere.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reported {
    blocked: bool,
    deadlock: bool,
    boxed_in: bool,
    pub retreat_failed: bool,
}

impl Progress {
    pub fn starting(mark: Vec2, now: f64) -> Progress {
        Progress { mark, marked_at: now, best: f64::MAX, best_at: now, settled_at: LONG_AGO, ..Progress::default() }
    }

    /// To be called when the course changes, which makes earlier distances meaningless.
    pub fn forget_best(&mut self, now: f64) {
        (self.best, self.best_at) = (f64::MAX, now);
    }

    pub fn stalled_for(&self, now: f64) -> f64 {
        now - self.marked_at
    }

    /// Whether it is content to stay behind those that go its way.
    pub fn is_queueing(&self, now: f64) -> bool {
        self.jammed_since.is_none_or(|since| now < since + STALLED)
    }
}

/// Where a chain of waiting ends.
#[derive(Clone, Copy, PartialEq)]
enum ChainEnd {
    Moving,
    Stuck,
    /// Back at the mover that it started from, which `is_best` of all in it.
    Closed {
        is_best: bool,
    },
}

impl Crowd {
    pub(super) fn watch_progress(&mut self, map: &NavMap, index: usize, outlook: &Outlook, remaining: f64) {
        let (body, member, now) = (&mut self.bodies[index], &mut self.members[index], self.now);
        let (progress, stride) = (&mut member.progress, (0.5 * body.size()).min(0.15 * body.top_speed));
        let is_content = member.pace < 0.3 * body.top_speed || (body.spin != 0.0 && member.settings.forward_only());
        if is_content || (body.position - progress.mark).length_squared() > stride * stride {
            (progress.mark, progress.marked_at, progress.jammed_since) = (body.position, now, None);
        }
        if remaining < progress.best - 2.0 * stride {
            if progress.best < f64::MAX {
                progress.has_reported = Reported::default();
            }
            (progress.best, progress.best_at) = (remaining, now);
        }
        progress.waits_for = outlook.waits_for.or(outlook.obstructed_by.map(|other| other.index));
        body.is_pressing = now < progress.presses_until;
        let (stalled_for, fruitless_for) = (progress.stalled_for(now), now - progress.best_at);
        if body.is_ghost && !body.is_pressing {
            let is_through = self.ahead_of(index).next().is_none();
            self.bodies[index].is_ghost = !is_through;
        }
        if stalled_for > STALLED {
            self.look_into_stall(map, index, stalled_for);
        }
        if let Some(other) = outlook.obstructed_by {
            self.confront(map, index, other.index, other.gap, stalled_for > STALLED || fruitless_for > 2.0 * BLOCKED);
        }
        if fruitless_for > BLOCKED {
            self.take_last_resort(index, fruitless_for);
        }
    }

    /// Has it settled who gives way, if stepping round or shoving is not going to do.
    fn confront(&mut self, map: &NavMap, index: usize, other: usize, gap: f64, is_stalled: bool) {
        let (body, obstacle, member) = (&self.bodies[index], &self.bodies[other], &self.members[index]);
        let is_leaving =
            obstacle.gait == Gait::Walking && obstacle.heading.dot(obstacle.position - body.position) > 0.0;
        let is_mate =
            obstacle.gait == Gait::Standing && self.members[other].aside.is_none() && self.are_mates(index, other);
        let is_own_squad = member.order.quarry.or(member.leader) == Some(self.id(other));
        let is_due = self.now >= member.progress.settled_at + SETTLE_INTERVAL
            && self.work.places_searched < 16 * self.budget.plans().min(1 << 20);
        if !is_due
            || is_leaving
            || is_mate
            || is_own_squad
            || obstacle.gait == Gait::Steered
            || gap > LANE_NOTICE * body.size()
        {
            return;
        }
        if gap < BLOCKING_GAP * body.size() && obstacle.gait == Gait::Standing && self.is_boxed_in(map, index) {
            self.break_out(map, index);
        }
        let (body, obstacle) = (&self.bodies[index], &self.bodies[other]);
        let is_dealt_with = self.members[other].aside.is_some() && obstacle.gait == Gait::Walking;
        let meeting = if obstacle.gait == Gait::Walking {
            body.position.towards(obstacle.position, 0.5)
        } else {
            obstacle.position
        };
        let cannot_pass = || {
            is_lane(map, meeting, body, obstacle)
                && map.is_clear(body.profile, body.position, obstacle.position, 0.1 * body.clearance)
        };
        if (is_stalled && gap < BLOCKING_GAP * body.size()) || (!is_dealt_with && cannot_pass()) {
            self.members[index].progress.settled_at = self.now;
            self.settle(map, index, other);
        }
    }

    fn look_into_stall(&mut self, map: &NavMap, index: usize, stalled_for: f64) {
        let (end, now) = (self.follow_chain(index), self.now);
        let progress = &mut self.members[index].progress;
        progress.jammed_since = (end != ChainEnd::Moving).then(|| progress.jammed_since.unwrap_or(now));
        let jammed_for = progress.jammed_since.map_or(0.0, |since| now - since);
        let (waits_for, has_reported) = (progress.waits_for, progress.has_reported);
        if end == (ChainEnd::Closed { is_best: true }) || jammed_for > GIVEN_UP {
            progress.presses_until = now + PRESS_TIME;
        }
        if let (ChainEnd::Closed { is_best: true }, Some(other), true) = (end, waits_for, stalled_for > BLOCKED) {
            self.report_deadlock(index, other);
        }
        if stalled_for > BLOCKED && !has_reported.blocked {
            self.members[index].progress.has_reported.blocked = true;
            let blockers = self.blockers(map, index);
            self.report(index, EventKind::Blocked { blockers });
        }
        if jammed_for > BLOCKED && self.is_boxed_in(map, index) {
            self.break_out(map, index);
        }
        if waits_for.is_none() {
            self.replan(index);
        }
    }

    fn follow_chain(&self, index: usize) -> ChainEnd {
        let (mut at, mut is_best) = (index, true);
        for _ in 0..LONGEST_QUEUE {
            let member = &self.members[at];
            let waited_for =
                member.aside.filter(|_| self.bodies[at].gait == Gait::Standing).map(|aside| aside.to.index());
            let Some(next) = waited_for.or(member.progress.waits_for) else { return ChainEnd::Stuck };
            if next == index {
                return ChainEnd::Closed { is_best };
            }
            if self.bodies[next].gait == Gait::Walking {
                if self.members[next].progress.stalled_for(self.now) < STALLED {
                    return ChainEnd::Moving;
                }
                is_best &= self.own_rank(next) < self.own_rank(index);
            }
            at = next;
        }
        ChainEnd::Stuck
    }

    pub(super) fn report_deadlock(&mut self, index: usize, other: usize) {
        if !std::mem::replace(&mut self.members[index].progress.has_reported.deadlock, true) {
            self.report(index, EventKind::Deadlock { with: self.id(other) });
        }
    }

    /// Falls back, pushes through, or tries its luck in another order.
    fn take_last_resort(&mut self, index: usize, fruitless_for: f64) {
        let (body, member) = (&self.bodies[index], &self.members[index]);
        let is_jammed = member.progress.jammed_since.is_some();
        let may_push = member.settings.push_through_after().is_some_and(|after| fruitless_for > after.into());
        if may_push && !body.is_ghost && member.progress.waits_for.is_some() {
            (self.bodies[index].is_ghost, self.members[index].progress.presses_until) = (true, self.now + PRESS_TIME);
            self.report(index, EventKind::PushedThrough);
        } else if fruitless_for > GIVEN_UP && member.aside.is_some() {
            self.resume(index);
        } else if fruitless_for > GIVEN_UP && is_jammed && !member.order.fallbacks.is_empty() {
            self.fall_back(index);
        } else if fruitless_for > FRUITLESS && own_direction(index + (self.now * 60.0) as usize).x > 0.9 {
            self.take_ticket(index);
        }
    }

    /// The movers that it touches, or nearly.
    fn around(&self, index: usize) -> impl Iterator<Item = usize> {
        let (body, separation) = (&self.bodies[index], self.members[index].lengths.separation);
        let (gap, mut near) = (BLOCKING_GAP * body.size() + separation, Vec::new());
        self.neighbours.near(body.position, body.radius + gap, |other| near.push(other));
        near.into_iter().filter(move |&other| other != index && body.gap_to(&self.bodies[other]) < gap)
    }

    fn ahead_of(&self, index: usize) -> impl Iterator<Item = usize> {
        let body = &self.bodies[index];
        let is_ahead = move |other: &crate::mover::body::Body| {
            (other.position - body.position).dot(body.heading) > 0.0 || body.gap_to(other) < 0.0
        };
        self.around(index).filter(move |&other| is_ahead(&self.bodies[other]))
    }

    fn blockers(&self, map: &NavMap, index: usize) -> Vec<Blocker> {
        let body = &self.bodies[index];
        let mut blockers: Vec<_> = self.ahead_of(index).map(|other| Blocker::Mover(self.id(other))).collect();
        let (reach, mut has_wall) = (body.clearance + BLOCKING_GAP * body.size(), false);
        map.walls_near(body.profile, body.position, body.position, reach, |wall| {
            let (towards, distance) = towards_wall(&wall, body.position);
            let blocker = match wall.owner {
                _ if distance > reach || towards.dot(body.heading) < -0.5 => return,
                WallOwner::Map => return has_wall = true,
                WallOwner::Door(door) => Blocker::Door(door),
                WallOwner::Obstacle(obstacle) => Blocker::Obstacle(obstacle),
            };
            if !blockers.contains(&blocker) {
                blockers.push(blocker);
            }
        });
        blockers.extend(has_wall.then_some(Blocker::Wall));
        blockers
    }

    /// Whether it could not take a step of its own size in any direction.
    fn is_boxed_in(&self, map: &NavMap, index: usize) -> bool {
        let (body, around) = (&self.bodies[index], self.around(index).collect::<Vec<_>>());
        around.len() >= 2
            && super::flood::DIRECTIONS.iter().all(|&direction| {
                let end = body.position + direction * (1.5 * body.size());
                let is_hit = |&other: &usize| {
                    self.bodies[other].position.distance(end) < body.radius + self.bodies[other].radius
                };
                around.iter().any(is_hit) || !body.sees(map, end)
            })
    }

    fn break_out(&mut self, map: &NavMap, index: usize) {
        if std::mem::replace(&mut self.members[index].progress.has_reported.boxed_in, true) {
            return;
        }
        self.report(index, EventKind::BoxedIn);
        for other in self.around(index).collect::<Vec<_>>() {
            let is_parked = self.bodies[other].gait == Gait::Standing && self.members[other].aside.is_none();
            if is_parked && !self.bodies[other].is_immovable && !self.are_mates(index, other) {
                self.scatter(map, other, index);
            }
        }
    }
}
