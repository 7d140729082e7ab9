//! Doing something about a mover that is getting nowhere.
//!
//! Each stalled mover names the one that it waits for. If that chain ends at a mover that is walking, it is a queue,
//! and all is well. If it closes, it is a deadlock, and the best-ranked mover in it presses on.

use super::avoidance::{InTheWay, Outlook};
use super::progress::{BLOCKED, STALLED};
use super::{Crowd, blockers::BLOCKING_GAP, motion::own_direction, refuge::is_lane};
use crate::mover::body::{Body, Gait};
use crate::{EventKind, NavMap, geometry::Vec2};

/// In seconds without a gain: when a mover gives up a refuge or a goal, and when it may go to the back of the line.
const GIVEN_UP: f64 = 3.0;
const HOPELESS: f64 = 6.0;
/// In seconds: how long a mover presses on, and how long it leaves between two attempts to settle who gives way.
const PRESS_TIME: f64 = 1.0;
const SETTLE_INTERVAL: f64 = 0.35;
/// In seconds: how long a mover tries shoving in the open before it has the other stand aside.
const SHOVING_TIME: f64 = 1.0;
/// In seconds: how long a mover pushes without moving before it backs off, and for how long it does.
const WEDGED: f64 = 2.0;
const BACKING_TIME: f64 = 0.4;
/// In a mover's sizes: the gap at which it settles who gives way in a lane.
const LANE_NOTICE: f64 = 5.0;
/// The most movers of a queue that are looked through.
const LONGEST_QUEUE: usize = 48;
/// Looking at this many places for a refuge is about as much work as planning a route.
const PLACES_PER_PLAN: u32 = 32;

/// Where a chain of waiting ends.
#[derive(Clone, Copy, PartialEq)]
enum ChainEnd {
    Moving,
    Stuck,
    /// At a mover that nothing will move.
    Barred,
    /// Back at the mover that it started from, which may be the best of all in it.
    Closed {
        is_best: bool,
    },
}

impl Crowd {
    /// To be called at each thought, which comes every `interval` seconds.
    pub(super) fn watch_progress(
        &mut self,
        map: &NavMap,
        index: usize,
        outlook: &Outlook,
        remaining: f64,
        interval: f64,
    ) {
        let (body, member, now) = (&mut self.bodies[index], &mut self.members[index], self.now);
        let is_turning =
            member.settings.forward_only() && body.facing.dot(outlook.velocity.unit()) < 0.9 && body.spin != 0.0;
        let is_content = member.pace < 0.3 * body.top_speed || is_turning;
        let stride = (0.5 * body.size()).min(0.15 * body.top_speed).min(0.05 * body.acceleration);
        let progress = &mut member.progress;
        progress.note(body.position, remaining, if is_content { 0.0 } else { stride }, now);
        progress.waits_for = outlook.waits_for.or(outlook.obstructed_by.map(|other| other.index));
        let is_pushing = outlook.velocity != Vec2::ZERO
            && outlook.obstructed_by.is_some_and(|other| other.gap < BLOCKING_GAP * body.size());
        progress.pushed_for = (progress.pushed_for + if is_pushing { interval } else { -2.0 * interval }).max(0.0);
        body.is_pressing = now < progress.presses_until;
        if body.is_ghost && !body.is_pressing {
            self.bodies[index].is_ghost = !self.movers_ahead(index).is_empty();
        }
        let is_against_parked =
            is_pushing && outlook.obstructed_by.is_some_and(|other| self.bodies[other.index].gait == Gait::Standing);
        if is_against_parked && self.members[index].progress.is_setting_out(now) {
            self.break_out_if_boxed_in(map, index);
        }
        if self.members[index].progress.stalled_for(now) > STALLED {
            self.look_into_stall(map, index);
        }
        if let Some(other) = outlook.obstructed_by.filter(|&other| self.needs_settling(map, index, other)) {
            self.members[index].progress.settled_at = now;
            self.settle(map, index, other.index);
        }
        if self.members[index].progress.fruitless_for(now) > STALLED && self.bodies[index].gait == Gait::Walking {
            self.take_last_resort(index);
        }
    }

    /// Whether one of two has to stand aside, because stepping round or shoving is not going to do.
    fn needs_settling(&self, map: &NavMap, index: usize, InTheWay { index: other, gap }: InTheWay) -> bool {
        let (body, obstacle, member, now) = (&self.bodies[index], &self.bodies[other], &self.members[index], self.now);
        let (progress, is_walking) = (&member.progress, obstacle.gait == Gait::Walking);
        let is_due = now >= progress.settled_at + SETTLE_INTERVAL
            && self.work.places_searched / PLACES_PER_PLAN < self.budget.plans();
        let is_leaving = is_walking && obstacle.heading.dot(obstacle.position - body.position) > 0.0;
        if !is_due || is_leaving || obstacle.gait == Gait::Steered || gap > LANE_NOTICE * body.size() {
            return false;
        }
        let theirs = &self.members[other];
        let is_mate = !is_walking && theirs.aside.is_none() && self.are_mates(index, other);
        if is_mate || member.order.quarry.or(member.leader) == Some(self.id(other)) {
            return false;
        }
        let is_stuck =
            progress.jammed_for(now) > 0.0 || (progress.is_dithering(now) && progress.pushed_for > 2.0 * SHOVING_TIME);
        if is_stuck && progress.pushed_for > SHOVING_TIME && gap < BLOCKING_GAP * body.size() {
            return true;
        }
        let is_at_mouth =
            member.in_lane_until > now && theirs.in_lane_until < now && progress.stalled_for(now) < STALLED;
        if is_walking && (theirs.aside.is_some() || is_at_mouth) {
            return false;
        }
        let meeting = if is_walking { body.position.towards(obstacle.position, 0.5) } else { obstacle.position };
        is_lane(map, meeting, body, obstacle)
            && map.state().view(body.profile).walls().is_clear(body.position, obstacle.position, 0.1 * body.clearance)
            && !self.are_merging(index, other)
    }

    /// Whether two that meet now are about to go on the same way, as at the two sides of a door.
    fn are_merging(&self, index: usize, other: usize) -> bool {
        let onwards = |index: usize| {
            let (body, course) = (&self.bodies[index], &self.members[index].course);
            let ahead = |sizes: f64| course.point_ahead(body.position, sizes * body.size());
            if course.is_empty() { Vec2::ZERO } else { (ahead(5.0) - ahead(3.0)).unit() }
        };
        onwards(index).dot(onwards(other)) > 0.3
    }

    fn look_into_stall(&mut self, map: &NavMap, index: usize) {
        let (end, now) = (self.follow_chain(index), self.now);
        let progress = &mut self.members[index].progress;
        progress.jammed_since = (end != ChainEnd::Moving).then(|| progress.jammed_since.unwrap_or(now));
        let (is_blocked, jammed_for) = (progress.stalled_for(now) > BLOCKED, progress.jammed_for(now));
        let is_best_of_deadlock = end == ChainEnd::Closed { is_best: true };
        if is_best_of_deadlock || (jammed_for > GIVEN_UP && end != ChainEnd::Barred) {
            progress.presses_until = now + PRESS_TIME;
        }
        match progress.waits_for {
            Some(other) if is_best_of_deadlock && is_blocked => self.report_deadlock(index, other),
            Some(_) => {}
            None => self.replan(index),
        }
        if is_blocked {
            self.report_blocked(map, index);
        }
        if jammed_for > STALLED {
            self.break_out_if_boxed_in(map, index);
        }
        self.back_off_if_wedged(index);
    }

    /// A mover that has pushed in vain may have wedged the other into a corner, from which only stepping back frees it.
    fn back_off_if_wedged(&mut self, index: usize) {
        let (body, progress) = (&mut self.bodies[index], &mut self.members[index].progress);
        if progress.pushed_for.min(progress.stalled_for(self.now)) > WEDGED {
            progress.pushed_for = 0.0;
            (body.wanted, body.halt) = (-body.heading * (0.5 * body.top_speed), None);
            self.think_at[index] = self.now + BACKING_TIME;
        }
    }

    fn follow_chain(&self, index: usize) -> ChainEnd {
        let (mut at, mut is_best) = (index, true);
        for _ in 0..LONGEST_QUEUE {
            let member = &self.members[at];
            let waited_for =
                member.aside.filter(|_| self.bodies[at].gait == Gait::Standing).map(|aside| aside.to.index());
            let Some(next) = waited_for.or(member.progress.waits_for) else { return ChainEnd::Stuck };
            let Body { gait, is_immovable, .. } = self.bodies[next];
            if gait == Gait::Steered || (is_immovable && gait == Gait::Standing) {
                return ChainEnd::Barred;
            }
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

    /// Pushes through, gives up, or now and then tries its luck at another place in the line.
    fn take_last_resort(&mut self, index: usize) {
        let (body, member) = (&mut self.bodies[index], &mut self.members[index]);
        let (fruitless_for, is_jammed) =
            (member.progress.fruitless_for(self.now), member.progress.jammed_since.is_some());
        let may_push = member.settings.push_through_after().is_some_and(|after| fruitless_for > after.into());
        if may_push && !body.is_ghost && member.progress.waits_for.is_some() {
            (body.is_ghost, member.progress.presses_until) = (true, self.now + PRESS_TIME);
            self.report(index, EventKind::PushedThrough);
        } else if fruitless_for > GIVEN_UP && member.aside.is_some() {
            self.resume(index);
        } else if fruitless_for > GIVEN_UP && is_jammed && !member.order.fallbacks.is_empty() {
            self.fall_back(index);
        } else if fruitless_for > HOPELESS
            && own_direction(index ^ (self.now * 60.0) as u32 as usize).x > 0.9
            && self.follow_chain(index) != ChainEnd::Barred
        {
            self.take_ticket(index);
        }
    }
}
