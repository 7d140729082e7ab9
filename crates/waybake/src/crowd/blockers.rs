//! What surrounds a mover that is stuck.

use super::{Crowd, flood::DIRECTIONS};
use crate::mover::{body::Gait, limits::towards_wall};
use crate::{Blocker, EventKind, NavMap, geometry::Vec2, walls::WallOwner};

/// In a mover's sizes: the gap within which something blocks it.
pub(super) const BLOCKING_GAP: f64 = 0.75;

impl Crowd {
    /// The movers that it touches, or keeps no more than its distance from.
    fn movers_around(&self, index: usize) -> Vec<usize> {
        let (body, mut around) = (&self.bodies[index], Vec::new());
        let gap = BLOCKING_GAP * body.size() + self.members[index].lengths.separation;
        self.neighbours.near(body.position, body.radius + gap, |other| {
            around.extend((other != index && body.gap_to(&self.bodies[other]) < gap).then_some(other));
        });
        around
    }

    pub(super) fn movers_ahead(&self, index: usize) -> Vec<usize> {
        let (body, mut around) = (&self.bodies[index], self.movers_around(index));
        around.retain(|&other| {
            let other = &self.bodies[other];
            (other.position - body.position).dot(body.heading) > 0.0 || body.gap_to(other) < 0.0
        });
        around
    }

    pub(super) fn report_blocked(&mut self, map: &NavMap, index: usize) {
        if std::mem::replace(&mut self.members[index].progress.has_reported.blocked, true) {
            return;
        }
        let body = &self.bodies[index];
        let mut blockers: Vec<_> =
            self.movers_ahead(index).iter().map(|&other| Blocker::Mover(self.id(other))).collect();
        let (reach, mut has_wall) = (body.clearance + BLOCKING_GAP * body.size(), false);
        map.state().view(body.profile).walls().near(body.position, body.position, reach, |wall| {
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
        self.report(index, EventKind::Blocked { blockers });
    }

    /// If it cannot take a step in any direction, says so and has the parked movers round it scatter.
    pub(super) fn break_out_if_boxed_in(&mut self, map: &NavMap, index: usize) {
        if self.members[index].progress.has_reported.boxed_in {
            return;
        }
        let (body, around) = (&self.bodies[index], self.movers_around(index));
        let is_shut = |direction: Vec2| {
            let end = body.position + direction * (1.5 * body.size());
            let mut others = around.iter().map(|&other| &self.bodies[other]);
            others.any(|other| other.position.distance(end) < body.radius + other.radius) || !body.sees(map, end)
        };
        if around.len() < 2 || !DIRECTIONS.into_iter().all(is_shut) {
            return;
        }
        let progress = &mut self.members[index].progress;
        (progress.has_reported.boxed_in, progress.settled_at) = (true, self.now);
        self.report(index, EventKind::BoxedIn);
        for other in around {
            let is_parked = self.bodies[other].gait == Gait::Standing && self.members[other].aside.is_none();
            if is_parked && !self.bodies[other].is_immovable && !self.are_mates(index, other) {
                self.scatter(map, other, index);
            }
        }
    }
}
