//! Who stands aside where two cannot pass.
//!
//! The one of lower priority backs into a refuge. Between equals it is the one with the shorter way to go. If neither
//! can, they are in the wrong order in a lane: both back out to a fork, and go in again the other way round. The choice
//! is made once and then holds, so it cannot flicker.

use super::aside::Until;
use super::refuge::{Barrier, Refuge, Way, is_lane};
use super::{Crowd, member::Task, motion::own_direction};
use crate::mover::body::Gait;
use crate::{EventKind, NavMap};

/// The factor by which the better-ranked of two equals must have the cheaper retreat, for it to be the one that goes.
const RANK_ADVANTAGE: f64 = 1.5;
/// The same for the fork behind the other mover, against the one behind itself.
const OWN_SIDE_ADVANTAGE: f64 = 2.0;
/// In seconds: how long a mover that has failed to make room is taken to be unable to.
const CORNERED_TIME: f64 = 2.0;

impl Crowd {
    /// Decides what is to be done about `other`, which is in the way of a mover that outranks it.
    pub(super) fn settle(&mut self, map: &NavMap, index: usize, other: usize) {
        let theirs = self.refuge_from(map, other, index);
        let is_retreating = self.members[index].aside.is_some();
        let can_retreat = !is_retreating && !self.bodies[index].is_immovable;
        let is_equal = self.members[index].settings.priority() == self.members[other].settings.priority();
        let is_oncoming = self.bodies[other].gait == Gait::Walking && self.members[other].aside.is_none();
        if can_retreat
            && is_oncoming
            && (is_equal || theirs.is_none())
            && let Some(own) = self.refuge_from(map, index, other).filter(|own| own.gate.is_some())
            && theirs.is_none_or(|theirs| {
                RANK_ADVANTAGE * own.cost * self.reluctance(index) < theirs.cost * self.reluctance(other)
            })
        {
            return self.take_refuge(index, own);
        }
        if let Some(theirs) = theirs {
            return self.take_refuge(other, theirs);
        }
        if is_retreating {
            self.members[other].cornered_until = self.now + CORNERED_TIME;
            self.resume(index);
        } else if self.members[other].aside.is_some() && self.members[other].task == Task::Travelling {
            self.resume(other);
        } else if can_retreat && self.change_order(map, index, other) {
            return;
        } else if is_oncoming {
            self.report_deadlock(index, other);
        }
        self.members[other].progress.settled_at = self.now;
        if !std::mem::replace(&mut self.members[other].progress.has_reported.retreat_failed, true) {
            self.report(other, EventKind::RetreatFailed { from: self.id(index) });
        }
    }

    /// A factor on the cost of a mover's retreat, which grows each time that it has stood aside.
    fn reluctance(&self, index: usize) -> f64 {
        (1.0 + f64::from(self.members[index].yields)) * self.whim(index)
    }

    /// A factor that strays from 1 once the mover has often stood aside, to break any circle of choices.
    fn whim(&self, index: usize) -> f64 {
        const OFTEN: u8 = 4;
        let chance = 1.0 + 0.9 * own_direction(index ^ (self.now * 1e3) as u32 as usize).x;
        if self.members[index].yields < OFTEN { 1.0 } else { chance * chance }
    }

    /// Where a mover could stand aside for `walker`, and for all that either is making room for already.
    fn refuge_from(&mut self, map: &NavMap, index: usize, walker: usize) -> Option<Refuge> {
        let served = self.members[walker].aside.filter(|aside| aside.until != Until::StoodAside);
        let first = served.and_then(|aside| self.index(aside.to).ok()).filter(|&to| to != index).unwrap_or(walker);
        let mut ways = vec![self.way_of(first, index)];
        for other in self.line_from(walker).chain(self.line_from(index)) {
            if other != index && ways.iter().all(|way| way.walker != other) {
                ways.push(self.way_of(other, index));
            }
        }
        let (body, passer, goal) = (&self.bodies[index], &self.bodies[first], self.members[first].goal);
        let line = self.line_from(walker).filter(|&other| other != index);
        let mut barriers: Vec<_> = line.map(|other| Barrier::yielding(&self.bodies[other], body)).collect();
        // Beyond a goal in a lane there is no refuge: the walker would stop there, and shut this mover in.
        if self.members[first].aside.is_none() && is_lane(map, goal, body, passer) {
            let barrier = Barrier { centre: goal, ..Barrier::round(passer, body) };
            let is_beyond = (goal - body.position).dot(passer.position - body.position) > 0.0;
            if is_beyond && goal.distance(body.position) < 0.9 * barrier.radius && first == walker {
                return None;
            }
            barriers.push(barrier);
        }
        self.find_refuge(map, index, &ways, &barriers)
    }

    /// Has two movers in a lane back out to the nearer fork, where the first to get there goes back first.
    fn change_order(&mut self, map: &NavMap, index: usize, other: usize) -> bool {
        let (mut best, advantage) = (None::<([usize; 2], [Refuge; 2])>, OWN_SIDE_ADVANTAGE * self.whim(index));
        for [outer, inner] in [[index, other], [other, index]] {
            let between = self.way(outer, inner, vec![[self.bodies[outer].position, self.bodies[inner].position]]);
            let fork = self.find_fork(map, outer, inner, &between);
            if let Some(fork) = fork.filter(|fork| best.is_none_or(|(_, best)| advantage * fork[0].cost < best[0].cost))
            {
                best = Some(([outer, inner], fork));
            }
        }
        let Some(([outer, inner], [first, second])) = best else { return false };
        self.report_deadlock(index, other);
        let (rank, gate) = (self.bodies[index].rank, self.bodies[inner].position);
        // The outer one leads the way, and must not be shoved into a corner by the other.
        self.stand_aside(outer, inner, first.at, Until::StoodAside, rank + 2);
        self.stand_aside(inner, outer, second.at, Until::Passed(gate), rank);
        true
    }

    /// Has a parked mover step away from one that is boxed in.
    pub(super) fn scatter(&mut self, map: &NavMap, index: usize, from: usize) {
        let (body, boxed) = (&self.bodies[index], &self.bodies[from]);
        let (centre, berth) = (boxed.position, boxed.position.distance(body.position) + 1.5 * boxed.size());
        let ways = [self.way_of(from, index), Way { walker: from, legs: vec![[centre; 2]], berth }];
        if let Some(refuge) = self.find_refuge(map, index, &ways, &[Barrier::round(boxed, body)]) {
            self.take_refuge(index, refuge);
        }
    }

    /// Does nothing for a mover that is in nobody's way. One that already waits for the other waits no less.
    fn take_refuge(&mut self, index: usize, refuge: Refuge) {
        let Some((to, gate)) = refuge.gate else { return };
        let before = self.members[index].aside.filter(|before| before.to == self.id(to));
        let until = before.map_or(Until::Passed(gate), |before| before.until);
        self.stand_aside(index, to, refuge.at, until, self.rank_of_pair(index, to));
    }
}
