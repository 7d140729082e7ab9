//! Who stands aside where two cannot pass, and for how long.
//!
//! The one of lower priority backs into a refuge and waits until the other has gone by. Between equals it is the one
//! with the shorter way to go. If neither can, they are in the wrong order in a lane: both back out to a fork, and go in
//! again the other way round. The choice is made once and then holds, so it cannot flicker.

use super::refuge::{Barrier, Refuge, Way, is_lane};
use super::{Crowd, member::Task, rank::priority};
use crate::mover::body::Gait;
use crate::{EventKind, MoverId, NavMap, RouteOptions, geometry::Vec2};

/// In seconds: the longest that a mover waits aside for one other, and for all that follow that one.
const LONGEST_WAIT: f64 = 15.0;
const LONGEST_RUN: f64 = 8.0;
/// In seconds: how long a mover waits for one that is getting nowhere.
const PATIENCE: f64 = 3.0;
/// In seconds: how long a mover that has failed to make room is taken to be unable to.
const CORNERED_TIME: f64 = 2.0;
/// In a mover's sizes: how near another has to be for it to wait for that one too.
const RUN_DISTANCE: f64 = 8.0;
const LANE_DISTANCE: f64 = 24.0;
/// The most movers, each waiting for the next, that are looked through.
const LONGEST_CHAIN: usize = 8;

/// A mover's standing aside for another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aside {
    pub to: MoverId,
    pub refuge: Vec2,
    /// The rank of the two, which the other is lent for as long as this lasts.
    pub rank: i64,
    until: Until,
    /// When it began to stand aside for anyone, and when for this one.
    since: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Until {
    /// The other has passed this point.
    Passed(Vec2),
    /// The other has stood aside too, so that this one can go first.
    StoodAside,
}

impl Crowd {
    /// Decides what is to be done about `other`, which is in the way of a mover that outranks it.
    pub(super) fn settle(&mut self, map: &NavMap, index: usize, other: usize) {
        let refuge = self.refuge_from(map, other, index);
        let is_retreating = self.members[index].aside.is_some();
        let is_equal = self.members[index].settings.priority() == self.members[other].settings.priority();
        let is_oncoming = self.bodies[other].gait == Gait::Walking && self.members[other].aside.is_none();
        let can_retreat = !is_retreating && !self.bodies[index].is_immovable;
        let own = if can_retreat && is_oncoming && (is_equal || refuge.is_none()) {
            self.refuge_from(map, index, other)
        } else {
            None
        };
        let is_cheaper = |own: &Refuge| {
            let reluctance = |index: usize| 1.0 + f64::from(self.members[index].yields);
            refuge.is_none_or(|refuge| 1.5 * own.cost * reluctance(index) < refuge.cost * reluctance(other))
        };
        if let Some(own) = own.filter(is_cheaper).filter(|own| own.cost > 0.0) {
            return self.stand_aside(index, other, own.at, Until::Passed(own.gate));
        }
        if let Some(refuge) = refuge {
            let to = self.first_in_line(index, other);
            return self.stand_aside(other, to, refuge.at, Until::Passed(refuge.gate));
        }
        if is_retreating {
            self.members[other].cornered_until = self.now + CORNERED_TIME;
            self.resume(index);
        } else if self.members[other].aside.is_some() && self.members[other].task == Task::Travelling {
            self.resume(other);
        } else if can_retreat && self.change_order(map, index, other) {
            return;
        }
        if !std::mem::replace(&mut self.members[index].progress.has_reported.retreat_failed, true) {
            self.report(other, EventKind::RetreatFailed { from: self.id(index) });
        }
    }

    /// The mover that `other` is in the end making room for, when it makes room for this one.
    fn first_in_line(&self, index: usize, other: usize) -> usize {
        let aside = self.members[index].aside.filter(|aside| aside.until != Until::StoodAside);
        aside.and_then(|aside| self.index(aside.to).ok()).filter(|&to| to != other).unwrap_or(index)
    }

    /// Those that a mover waits for, each of which waits for the next.
    fn line_from(&self, index: usize) -> impl Iterator<Item = usize> {
        let next = |&index: &usize| self.index(self.members[index].aside?.to).ok();
        std::iter::successors(Some(index), next).take(LONGEST_CHAIN)
    }

    fn way_of(&self, walker: usize, bystander: usize) -> Way {
        let body = &self.bodies[walker];
        Way::new(self.members[walker].course.legs(body.position), body, &self.bodies[bystander])
    }

    /// The way from where a mover is to its goal, whatever it is doing now.
    fn way_to_goal(&mut self, map: &NavMap, walker: usize, bystander: usize) -> Way {
        let (body, member) = (&self.bodies[walker], &self.members[walker]);
        if member.aside.is_none() && !member.course.is_empty() {
            return self.way_of(walker, bystander);
        }
        self.work.plans += 1;
        let options = RouteOptions::new().profile(body.profile).snap(true);
        let route = self.scratch.pathfinder.route_px(map, body.position, member.goal, &options);
        let legs = route.map_or(&[][..], |route| route.points()).windows(2);
        let legs = legs.map(|leg| [leg[0], leg[1]].map(|point| self.coordinates.to_pixels(point).into()));
        Way::new(legs, body, &self.bodies[bystander])
    }

    /// Where a mover could stand aside for `walker`, and for all that `walker` is itself making room for.
    fn refuge_from(&mut self, map: &NavMap, index: usize, walker: usize) -> Option<Refuge> {
        let first = self.first_in_line(walker, index);
        let mut walkers = vec![first];
        for other in self.line_from(walker).chain(self.line_from(index)) {
            if other != index && !walkers.contains(&other) {
                walkers.push(other);
            }
        }
        let body = &self.bodies[index];
        let ways: Vec<_> = walkers.iter().map(|&walker| self.way_of(walker, index)).collect();
        let mut barriers: Vec<_> = self
            .line_from(walker)
            .filter(|&other| other != index)
            .map(|other| Barrier::round(&self.bodies[other], body))
            .collect();
        // Beyond a goal in a lane there is no refuge: the walker would stop there, and shut this mover in.
        let goal = self.members[first].goal;
        if self.members[first].aside.is_none() && is_lane(map, goal, body, &self.bodies[first]) {
            let barrier = Barrier { centre: goal, ..Barrier::round(&self.bodies[first], body) };
            let is_beyond = (goal - body.position).dot(self.bodies[first].position - body.position) > 0.0;
            if is_beyond && goal.distance(body.position) < barrier.radius && first == walker {
                return None;
            }
            barriers.push(barrier);
        }
        self.find_refuge(map, index, &ways, &barriers)
    }

    /// Has two movers in a lane back out to the nearer fork, where the first to get there goes back first.
    fn change_order(&mut self, map: &NavMap, index: usize, other: usize) -> bool {
        let mut best = None::<([usize; 2], [Refuge; 2])>;
        for [outer, inner] in [[index, other], [other, index]] {
            let between = [self.bodies[outer].position, self.bodies[inner].position];
            let way = Way::new([between].into_iter(), &self.bodies[outer], &self.bodies[inner]);
            let fork = self.find_fork(map, outer, inner, &way);
            if let Some(fork) = fork.filter(|fork| best.is_none_or(|(_, best)| 2.0 * fork[0].cost < best[0].cost)) {
                best = Some(([outer, inner], fork));
            }
        }
        let Some(([outer, inner], [first, second])) = best else { return false };
        self.report_deadlock(index, other);
        let rank = self.bodies[index].rank;
        self.stand_aside(outer, inner, first.at, Until::StoodAside);
        self.stand_aside(inner, outer, second.at, Until::Passed(second.gate));
        for mover in [outer, inner] {
            self.members[mover].aside.iter_mut().for_each(|aside| aside.rank = rank);
            self.update_rank(mover);
        }
        true
    }

    fn stand_aside(&mut self, index: usize, to: usize, refuge: Vec2, until: Until) {
        let (to_id, before) = (self.id(to), self.members[index].aside);
        let rank = self.bodies[to].rank.max(self.bodies[index].rank.min(self.own_rank(index)));
        let since = [before.map_or(self.now, |before| before.since[0]), self.now];
        let member = &mut self.members[index];
        member.aside = Some(Aside { to: to_id, refuge, rank, until, since });
        if before.is_none() {
            member.yields = member.yields.saturating_add(1);
            self.report(index, EventKind::Yielded { to: to_id });
        }
        self.lend_rank(to, rank);
        self.start_walking(index);
    }

    /// Has a parked mover step away from one that is boxed in.
    pub(super) fn scatter(&mut self, map: &NavMap, index: usize, from: usize) {
        let (body, boxed) = (&self.bodies[index], &self.bodies[from]);
        let (centre, berth) = (boxed.position, boxed.position.distance(body.position) + 1.5 * boxed.size());
        let ways = [self.way_of(from, index), Way { legs: vec![[centre; 2]], berth }];
        if let Some(refuge) = self.find_refuge(map, index, &ways, &[Barrier::round(boxed, body)]) {
            self.stand_aside(index, from, refuge.at, Until::Passed(refuge.gate));
        }
    }

    pub(super) fn wait_aside(&mut self, index: usize) {
        self.stand(index);
    }

    /// Goes back to its own business.
    pub(super) fn resume(&mut self, index: usize) {
        self.members[index].aside = None;
        self.start_walking(index);
    }

    /// Ends a mover's standing aside when there is nobody left to wait for.
    pub(super) fn mind_aside(&mut self, map: &NavMap, index: usize) {
        let Some(aside) = self.members[index].aside else { return };
        let Ok(to) = self.index(aside.to) else { return self.resume(index) };
        if self.now < aside.since[1] + LONGEST_WAIT && self.is_still_needed(index, to, &aside) {
            return self.lend_rank(to, aside.rank);
        }
        let may_wait_on = aside.until != Until::StoodAside && self.bodies[index].gait == Gait::Standing;
        if !(may_wait_on && (self.wait_for_run(index, to, &aside) || self.wait_for_deeper(map, index, &aside))) {
            self.resume(index);
        }
    }

    fn is_still_needed(&self, index: usize, to: usize, aside: &Aside) -> bool {
        let (body, other) = (&self.bodies[to], &self.members[to]);
        let is_getting_on = body.gait == Gait::Walking && other.progress.stalled_for(self.now) < PATIENCE;
        match (aside.until, other.aside) {
            (Until::StoodAside, theirs) => {
                let is_under_way = is_getting_on || self.bodies[index].gait == Gait::Walking;
                theirs.is_some() && is_under_way
            }
            (_, Some(theirs)) => {
                let is_circle = self.line_from(to).any(|other| other == index) && theirs.until != Until::StoodAside;
                !is_circle && (is_getting_on || body.gait == Gait::Standing)
            }
            (Until::Passed(gate), None) => {
                is_getting_on && (other.course.is_empty() || self.has_to_pass(to, index, gate))
            }
        }
    }

    fn has_to_pass(&self, walker: usize, bystander: usize, point: Vec2) -> bool {
        let berth = self.bodies[walker].radius + self.bodies[bystander].radius;
        let mut legs = self.members[walker].course.legs(self.bodies[walker].position);
        legs.any(|[from, to]| point.nearest_on(from, to).distance(point) < 0.8 * berth)
    }

    /// Stays aside for a mover that follows close behind the one that has gone by.
    fn wait_for_run(&mut self, index: usize, passed: usize, aside: &Aside) -> bool {
        let (body, Until::Passed(gate)) = (&self.bodies[index], aside.until) else { return false };
        let onwards = self.bodies[passed].position - gate;
        let (mut next, mut least) = (None, RUN_DISTANCE * body.size());
        self.neighbours.near(gate, least, |near| {
            let (other, member) = (&self.bodies[near], &self.members[near]);
            let is_coming = other.gait == Gait::Walking && member.aside.is_none() && near != passed;
            let has_right =
                priority(other.rank) >= priority(self.own_rank(index)) || self.members[index].task != Task::Travelling;
            let distance = other.position.distance(gate);
            if is_coming
                && has_right
                && distance < least
                && member.progress.stalled_for(self.now) < PATIENCE
                && self.has_to_pass(near, index, gate)
                && self.has_to_pass(near, index, gate + onwards)
                && !self.has_to_pass(near, index, body.position)
            {
                (next, least) = (Some(near), distance);
            }
        });
        let Some(next) = next.filter(|_| self.now < aside.since[0] + LONGEST_RUN) else { return false };
        self.members[index].aside = Some(Aside { to: self.id(next), since: [aside.since[0], self.now], ..*aside });
        true
    }

    /// Stays out of a lane until those have gone in whose goals lie beyond this mover's.
    fn wait_for_deeper(&mut self, map: &NavMap, index: usize, aside: &Aside) -> bool {
        let (body, goal) = (&self.bodies[index], self.members[index].goal);
        let reach = LANE_DISTANCE * body.size();
        if self.now > aside.since[0] + 4.0 * LONGEST_WAIT
            || body.position.distance(goal) > reach
            || !is_lane(map, goal, body, body)
        {
            return false;
        }
        let mut others = Vec::new();
        self.neighbours.near(goal, reach, |near| {
            let (other, member) = (&self.bodies[near], &self.members[near]);
            let is_under_way = member.aside.is_some()
                || (other.gait == Gait::Walking && member.progress.stalled_for(self.now) < PATIENCE);
            if is_under_way && !self.are_mates(index, near) && near != index {
                others.push(near);
            }
        });
        for other in others {
            let way = self.way_to_goal(map, other, index);
            let Some(gate) = way.passes(goal) else { continue };
            if self.way_to_goal(map, index, other).passes(self.members[other].goal).is_some() {
                continue;
            }
            if self.line_from(other).any(|waited_for| waited_for == index) {
                self.resume(other);
            }
            let barriers = [Barrier::round(&self.bodies[other], &self.bodies[index])];
            if let Some(refuge) = self.find_refuge(map, index, &[way], &barriers) {
                self.stand_aside(index, other, refuge.at, Until::Passed(gate));
                return true;
            }
        }
        false
    }
}
