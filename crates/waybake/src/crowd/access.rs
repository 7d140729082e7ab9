//! Reading a crowd.

use super::{Crowd, member::Task};
use crate::mover::body::Gait;
use crate::{Budget, Error, Event, MoverId, MoverSettings, MoverState, Status, Work, geometry::Vec2};

impl Crowd {
    /// How many movers there are.
    pub fn len(&self) -> usize {
        self.bodies.len() - self.vacant.len()
    }

    /// Whether there are no movers.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the id is of one of the crowd's movers.
    pub fn contains(&self, mover: MoverId) -> bool {
        self.index(mover).is_ok()
    }

    /// Every mover, in the order of [`MoverId::index`].
    pub fn movers(&self) -> impl Iterator<Item = (MoverId, MoverState)> {
        let present = (0..self.bodies.len()).filter(|&index| self.bodies[index].gait != Gait::Vacant);
        present.map(|index| (self.id(index), self.state_at(index)))
    }

    /// Every mover's position, at its [`MoverId::index`]. The place of a removed mover holds NaN until it is reused.
    pub fn positions(&self) -> &[[f32; 2]] {
        &self.positions
    }

    /// Where a mover is, how it moves and what it is doing.
    pub fn state(&self, mover: MoverId) -> Result<MoverState, Error> {
        Ok(self.state_at(self.index(mover)?))
    }

    /// A mover's settings.
    pub fn settings(&self, mover: MoverId) -> Result<MoverSettings, Error> {
        Ok(self.members[self.index(mover)?].settings)
    }

    /// The points that a mover has still to pass on its present route.
    pub fn points_ahead(&self, mover: MoverId) -> Result<impl Iterator<Item = [f32; 2]>, Error> {
        Ok(self.points_ahead_of(self.index(mover)?))
    }

    /// What happened during the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The work that the last step did.
    pub fn work(&self) -> Work {
        self.work
    }

    /// The work that a step may do.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    pub(super) fn points_ahead_of(&self, index: usize) -> impl Iterator<Item = [f32; 2]> {
        self.members[index].course.ahead().map(|point| self.coordinates.position_out(point))
    }

    pub(super) fn state_at(&self, index: usize) -> MoverState {
        let (body, member, coordinates) = (&self.bodies[index], &self.members[index], self.coordinates);
        let directions = coordinates.with_scale(1.0);
        let handedness = directions.vector_out(Vec2::new(0.0, 1.0))[1];
        let has_goal = !matches!(member.task, Task::Idle | Task::Steered { .. });
        MoverState {
            position: coordinates.position_out(body.position),
            velocity: coordinates.vector_out(body.velocity),
            facing: directions.vector_out(body.facing),
            angular_velocity: body.spin as f32 * handedness,
            goal: has_goal.then(|| coordinates.position_out(member.goal)),
            status: match member.task {
                _ if member.aside.is_some() => Status::Yielding,
                Task::Travelling if member.plan.is_queued && member.course.is_empty() => Status::Planning,
                Task::Travelling => Status::Moving,
                Task::Idle => Status::Idle,
                Task::Dwelling { .. } => Status::Dwelling,
                Task::AtLink => Status::AtLink,
                Task::Arrived => Status::Arrived,
                Task::Unreachable => Status::Unreachable,
                Task::Steered { .. } => Status::Steered,
            },
        }
    }
}
