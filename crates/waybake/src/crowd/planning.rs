//! Planning routes within the budget, and again when the map or the goal has changed.

use super::Crowd;
use super::member::{Plan, Task};
use crate::mover::{body::Gait, room::Room};
use crate::{Error, EventKind, NavMap, routing::RouteQuery};

/// In a mover's sizes: a goal that has moved this near is walked straight to, whatever the ground costs.
const STRAIGHT_CHASE: f64 = 8.0;
/// The share of the way that is left by which a goal may move before its route is planned again.
const GOAL_DRIFT: f64 = 0.1;

impl Crowd {
    /// Plans all the routes that are waiting, whatever the budget. Call it behind a loading screen, so that a large
    /// crowd sets out together. It replaces the [events](Crowd::events), as a step does.
    pub fn plan_all(&mut self, map: &NavMap) -> Result<(), Error> {
        self.step(map, 0.0)?;
        self.plan_waiting(map, u32::MAX);
        // All would otherwise have their first thought in the first step, which would take as long as ten.
        self.neighbours.update(&self.bodies, 0.0);
        self.think_in_turn(map);
        self.work.waiting_plans = self.unplanned.len() as u32;
        Ok(())
    }

    /// Moves those out whom a door or an obstacle has landed on. Each checks its own course when it next thinks.
    pub(super) fn notice_changes(&mut self, map: &NavMap) -> Result<(), Error> {
        self.check_coordinates(map)?;
        if map.state().revision() == self.revision {
            return Ok(());
        }
        self.bodies.iter().try_for_each(|body| map.state().check_profile(body.profile))?;
        self.revision = map.state().revision();
        for index in 0..self.bodies.len() {
            if self.bodies[index].gait != Gait::Vacant {
                self.bodies[index].room = Room::default();
                self.move_out_of_walls(map, index);
            }
        }
        Ok(())
    }

    pub(super) fn plan_waiting(&mut self, map: &NavMap, allowance: u32) {
        while self.work.plans < allowance
            && let Some(index) = self.unplanned.pop_front()
        {
            let index = index as usize;
            if std::mem::take(&mut self.members[index].plan.is_queued) && self.bodies[index].gait == Gait::Walking {
                self.plan(map, index);
                self.think_at[index] = 0.0;
            }
        }
    }

    /// Forgets the course. A mover that is walking gets in line for another.
    pub(super) fn drop_course(&mut self, index: usize) {
        if self.bodies[index].gait == Gait::Walking {
            self.members[index].course.clear();
            self.ask_for_plan(index);
        }
    }

    fn ask_for_plan(&mut self, index: usize) {
        if !std::mem::replace(&mut self.members[index].plan.is_queued, true) {
            self.unplanned.push_back(index as u32);
        }
    }

    pub(super) fn has_cooled_down(&self, index: usize) -> bool {
        let member = &self.members[index];
        self.now >= member.plan.made_at + f64::from(member.settings.replan_cooldown())
    }

    /// Asks for a better course, and keeps to the present one until it comes.
    pub(super) fn replan(&mut self, index: usize) {
        if self.has_cooled_down(index) {
            self.ask_for_plan(index);
        }
    }

    /// Keeps the course up to date with the map and the goal. Returns whether there is one to walk.
    pub(super) fn review_course(&mut self, map: &NavMap, index: usize) -> bool {
        let (body, member) = (&self.bodies[index], &mut self.members[index]);
        if member.course.is_empty() {
            self.plan_waiting(map, self.budget.plans());
            return !self.members[index].course.is_empty();
        }
        if member.plan.checked != self.revision {
            member.plan.checked = self.revision;
            if member.course.is_blocked(map, body) {
                self.drop_course(index);
                return false;
            }
        }
        let (destination, drift) = (member.destination(), member.destination() - member.plan.destination);
        if drift.length_squared() > 0.0 && member.task == Task::Travelling {
            if body.position.distance(destination) < STRAIGHT_CHASE * body.size() && body.sees(map, destination) {
                member.course.set_points(body.position, [destination]);
                (member.plan.destination, member.plan.falls_short) = (destination, false);
                member.progress.forget_best(self.now);
            } else if drift.length() > GOAL_DRIFT * member.course.remaining(body.position) {
                self.replan(index);
            }
        }
        // The change may have opened a better way. That can wait until nobody needs a route more.
        let member = &self.members[index];
        if member.plan.revision != self.revision && self.unplanned.len() < self.budget.plans() as usize / 2 {
            self.replan(index);
        }
        true
    }

    pub(super) fn retry_unreachable(&mut self, map: &NavMap, index: usize) {
        let plan = self.members[index].plan;
        if plan.revision != map.state().revision() && self.has_cooled_down(index) {
            let member = &self.members[index];
            let stop = member.order.stops.get(member.waypoint).map(|&stop| self.coordinates.to_pixels(stop).into());
            self.set_out(index, stop.unwrap_or(plan.destination));
            self.members[index].plan.falls_short = true;
        }
    }

    fn plan(&mut self, map: &NavMap, index: usize) {
        self.work.plans += 1;
        let (body, member) = (&self.bodies[index], &mut self.members[index]);
        let (destination, fell_short) = (member.destination(), member.plan.falls_short);
        let (revision, made_at) = (self.revision, self.now);
        member.plan = Plan { made_at, destination, revision, checked: revision, ..member.plan };
        member.progress.forget_best(self.now);
        if let Some(route) = member.order.route.take().filter(|route| !map.blocks(route)) {
            member.course.set_route(body.position, &route, self.coordinates);
            return member.course.keep_corners();
        }
        let is_errand = member.task == Task::Travelling && member.aside.is_none();
        let makes_do = (member.order.partial && member.order.fallbacks.is_empty()) || member.leader.is_some();
        let options = RouteQuery { snap: true, partial: makes_do, ..RouteQuery::default() };
        let route =
            self.scratch.pathfinder.route(map.state().view(body.profile), body.position, destination, &options).ok();
        // A goal that the mover cannot stand on counts as reached from where its body, or its range, covers it.
        let covered =
            1.5 * map.state().view(body.profile).radius() + self.coordinates.length_in(member.order.range) + 0.1;
        let route = route.filter(|route| {
            let end = self.coordinates.to_pixels(route.points()[route.points().len() - 1]);
            makes_do || !is_errand || destination.distance(end.into()) <= covered
        });
        let falls_short = route.is_none_or(|route| route.is_partial());
        match route {
            Some(route) if is_errand || route.links().is_empty() => {
                member.course.set_route(body.position, route, self.coordinates);
            }
            _ if member.aside.is_some() => return self.stand(index),
            _ if !is_errand => return self.rest_here(index, self.members[index].task),
            _ if !member.order.fallbacks.is_empty() => return self.fall_back(index),
            _ => self.rest_here(index, Task::Unreachable),
        }
        if is_errand {
            self.members[index].plan.falls_short = falls_short;
            if falls_short && !fell_short {
                self.report(index, EventKind::Unreachable);
            }
        }
    }
}
