//! Standing aside: a mover walks to its refuge, and waits there for as long as that helps.

use super::refuge::{Barrier, Way, is_lane};
use super::{Crowd, member::Task, rank::priority};
use crate::mover::body::Gait;
use crate::{EventKind, MoverId, NavMap, geometry::Vec2, routing::RouteQuery};

/// In seconds: the longest that a mover waits for one other, for a run of others, and for those with deeper goals.
const LONGEST_WAIT: f64 = 15.0;
const LONGEST_RUN: f64 = 8.0;
const LONGEST_IN_ALL: f64 = 60.0;
/// In seconds: how long a mover waits for one that is getting nowhere.
const PATIENCE: f64 = 3.0;
/// In a mover's sizes: how near another has to be to count as part of a run, and as bound for the same lane.
const RUN_DISTANCE: f64 = 8.0;
const LANE_DISTANCE: f64 = 24.0;
/// The most movers, each waiting for the next, that are looked through.
const LONGEST_LINE: usize = 8;

/// A mover's standing aside for another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aside {
    pub to: MoverId,
    pub refuge: Vec2,
    /// The other is lent this rank for as long as this lasts.
    pub rank: i64,
    pub until: Until,
    /// When it began to stand aside for anyone, and when for this one.
    began_at: f64,
    renewed_at: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Until {
    /// The other has passed this point.
    Passed(Vec2),
    /// The other has stood aside too, so that this one can go first.
    StoodAside,
}

impl Crowd {
    pub(super) fn stand_aside(&mut self, index: usize, to: usize, refuge: Vec2, until: Until, rank: i64) {
        let (to_id, member) = (self.id(to), &mut self.members[index]);
        let began_at = member.aside.map_or(self.now, |before| before.began_at);
        if member.aside.replace(Aside { to: to_id, refuge, rank, until, began_at, renewed_at: self.now }).is_none() {
            member.yields = member.yields.saturating_add(1);
            self.report(index, EventKind::Yielded { to: to_id });
        }
        self.lend_rank(to, rank);
        self.start_walking(index);
    }

    /// The rank that a mover gives the one that it stands aside for.
    pub(super) fn rank_of_pair(&self, index: usize, to: usize) -> i64 {
        self.bodies[to].rank.max(self.bodies[index].rank.min(self.own_rank(index)))
    }

    /// Goes back to its own business.
    pub(super) fn resume(&mut self, index: usize) {
        self.members[index].aside = None;
        self.start_walking(index);
    }

    /// A mover, the one that it stands aside for, and so on.
    pub(super) fn line_from(&self, index: usize) -> impl Iterator<Item = usize> {
        let next = |&index: &usize| self.index(self.members[index].aside?.to).ok();
        std::iter::successors(Some(index), next).take(LONGEST_LINE)
    }

    /// Ends a mover's standing aside when there is nobody left to wait for.
    pub(super) fn mind_aside(&mut self, map: &NavMap, index: usize) {
        let Some(aside) = self.members[index].aside else { return };
        let Ok(to) = self.index(aside.to) else { return self.resume(index) };
        if self.now < aside.renewed_at + LONGEST_WAIT && self.is_still_needed(index, to, &aside) {
            return self.lend_rank(to, aside.rank);
        }
        if let (Until::Passed(gate), Gait::Standing) = (aside.until, self.bodies[index].gait) {
            let waited = self.now - aside.began_at;
            if let Some(next) = self.next_in_run(index, to, gate).filter(|_| waited < LONGEST_RUN) {
                return self.members[index].aside = Some(Aside { to: self.id(next), renewed_at: self.now, ..aside });
            }
            if waited < LONGEST_IN_ALL && self.wait_for_deeper(map, index) {
                return;
            }
        }
        self.resume(index);
    }

    fn is_still_needed(&self, index: usize, to: usize, aside: &Aside) -> bool {
        let (body, other) = (&self.bodies[to], &self.members[to]);
        let is_getting_on =
            self.is_getting_on(to) || (body.gait == Gait::Walking && self.now < aside.renewed_at + PATIENCE);
        match (aside.until, other.aside) {
            (Until::StoodAside, theirs) => {
                theirs.is_some() && (is_getting_on || self.bodies[index].gait == Gait::Walking)
            }
            (Until::Passed(_), Some(theirs)) => {
                let is_circle = self.line_from(to).any(|other| other == index) && theirs.until != Until::StoodAside;
                !is_circle && (is_getting_on || body.gait == Gait::Standing)
            }
            (Until::Passed(gate), None) => {
                is_getting_on && (other.course.is_empty() || self.has_to_pass(to, index, gate))
            }
        }
    }

    fn is_getting_on(&self, index: usize) -> bool {
        self.bodies[index].gait == Gait::Walking && self.members[index].progress.stalled_for(self.now) < PATIENCE
    }

    fn has_to_pass(&self, walker: usize, bystander: usize, point: Vec2) -> bool {
        let berth = self.bodies[walker].radius + self.bodies[bystander].radius;
        let mut legs = self.members[walker].course.legs(self.bodies[walker].position);
        legs.any(|[from, to]| point.nearest_on(from, to).distance(point) < 0.8 * berth)
    }

    /// The nearest mover that follows the one that has passed the gate.
    fn next_in_run(&self, index: usize, passed: usize, gate: Vec2) -> Option<usize> {
        let (body, is_parked) = (&self.bodies[index], self.members[index].task != Task::Travelling);
        let (mut next, mut least) = (None, RUN_DISTANCE * body.size());
        self.neighbours.near(gate, least, |near| {
            let is_coming = near != passed && self.is_getting_on(near) && self.members[near].aside.is_none();
            let has_right = is_parked || priority(self.bodies[near].rank) >= priority(self.own_rank(index));
            let (distance, passes) =
                (self.bodies[near].position.distance(gate), |at| self.has_to_pass(near, index, at));
            if is_coming
                && has_right
                && distance < least
                && passes(gate)
                && passes(self.bodies[passed].position)
                && !passes(body.position)
            {
                (next, least) = (Some(near), distance);
            }
        });
        next
    }

    /// Stays out of a lane until those have gone in whose goals lie beyond this mover's.
    fn wait_for_deeper(&mut self, map: &NavMap, index: usize) -> bool {
        let (body, goal) = (&self.bodies[index], self.members[index].goal);
        let (reach, mut others) = (LANE_DISTANCE * body.size(), Vec::new());
        if body.position.distance(goal) > reach || !is_lane(map, goal, body, body) {
            return false;
        }
        self.neighbours.near(goal, reach, |near| {
            let is_under_way = self.members[near].aside.is_some() || self.is_getting_on(near);
            others.extend((is_under_way && near != index && !self.are_mates(index, near)).then_some(near));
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
                self.stand_aside(index, other, refuge.at, Until::Passed(gate), self.rank_of_pair(index, other));
                return true;
            }
        }
        false
    }

    /// The way from where a mover is to its goal, whatever it is doing now.
    fn way_to_goal(&mut self, map: &NavMap, walker: usize, bystander: usize) -> Way {
        let (body, member) = (&self.bodies[walker], &self.members[walker]);
        if member.aside.is_none() && !member.course.is_empty() {
            return self.way_of(walker, bystander);
        }
        if self.work.plans >= self.budget.plans() {
            return self.way(walker, bystander, Vec::new());
        }
        self.work.plans += 1;
        let options = RouteQuery { snap: true, ..RouteQuery::default() };
        let route = self.scratch.pathfinder.route(map.state().view(body.profile), body.position, member.goal, &options);
        let legs = route.map_or(&[][..], |route| route.points()).windows(2);
        let legs = legs.map(|leg| [leg[0], leg[1]].map(|point| self.coordinates.to_pixels(point).into())).collect();
        self.way(walker, bystander, legs)
    }
}
