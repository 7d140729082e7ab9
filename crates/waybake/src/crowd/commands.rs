//! Changing a crowd between steps. Each command checks all its arguments before it changes anything.

use super::Crowd;
use super::member::{Lengths, Member, Task};
use crate::mover::body::{Body, Gait};
use crate::mover::room::Room;
use crate::{Budget, Error, MoverId, MoverSettings, NavMap, Order, ProfileId, geometry::Vec2};

/// In pixels: no map reaches this far, and sums of squares of such numbers stay finite in `f32`.
const FARTHEST: f64 = 1e9;

impl Crowd {
    /// Adds a mover, which stands until it is given an order. Movers that are added on top of each other come apart.
    ///
    /// Where it does not fit, the error is [`Error::InWall`], which offers the nearest position where it does.
    pub fn add(
        &mut self,
        map: &NavMap,
        position: impl Into<[f32; 2]>,
        settings: MoverSettings,
    ) -> Result<MoverId, Error> {
        let position = self.point_in(position.into(), "position")?;
        self.check_coordinates(map)?;
        let profile = settings.check(map)?;
        self.check_fit(map, profile, position)?;
        let index = self.vacant.pop().map_or(self.bodies.len(), |index| index as usize);
        if index == self.bodies.len() {
            self.bodies.push(Body::default());
            self.members.push(Member::new(0, position, settings));
            self.positions.push([0.0; 2]);
            self.think_at.push(0.0);
        }
        self.bodies[index] = Body::standing_at(position);
        self.members[index] = Member::new(self.members[index].generation, position, settings);
        self.tune(map, index, settings, profile);
        self.place(index, position);
        Ok(self.id(index))
    }

    /// Removes a mover. Those that chase or follow it stop.
    pub fn remove(&mut self, mover: MoverId) -> Result<(), Error> {
        let index = self.index(mover)?;
        let generation = mover.generation.wrapping_add(1);
        self.members[index] = Member::new(generation, Vec2::ZERO, self.members[index].settings);
        self.bodies[index] = Body::default();
        self.think_at[index] = f64::MAX;
        self.positions[index] = [f32::NAN; 2];
        self.vacant.push(mover.index);
        self.briskness = None;
        self.neighbours.invalidate();
        Ok(())
    }

    /// Changes a mover's settings, even while it walks. If it has grown into a wall, it is moved out.
    pub fn set_settings(&mut self, map: &NavMap, mover: MoverId, settings: MoverSettings) -> Result<(), Error> {
        let index = self.index(mover)?;
        self.check_coordinates(map)?;
        let profile = settings.check(map)?;
        let is_other_profile = profile != self.bodies[index].profile;
        self.tune(map, index, settings, profile);
        if is_other_profile {
            self.move_out_of_walls(map, index);
            self.drop_course(index);
        }
        Ok(())
    }

    /// Sets how much work a step may do.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// Replaces a mover's order. If it was following a leader, it leaves the formation.
    pub fn order(&mut self, mover: MoverId, order: Order) -> Result<(), Error> {
        let index = self.index(mover)?;
        order.check()?;
        for &point in order.stops.iter().chain(&order.fallbacks) {
            self.point_in(point, "goal")?;
        }
        let goal = match order.quarry {
            Some(quarry) if quarry == mover => {
                return Err(Error::Invalid { what: "quarry", expected: "another mover" });
            }
            Some(quarry) => self.bodies[self.index(quarry)?].position,
            None => self.coordinates.to_pixels(order.stops[0]).into(),
        };
        self.dismiss(index);
        self.members[index].order = order;
        self.set_out(index, goal);
        Ok(())
    }

    /// Sends a mover to a point. It is short for [`Order::go_to`].
    pub fn go_to(&mut self, mover: MoverId, goal: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.order(mover, Order::go_to(goal))
    }

    /// Moves the goal of a mover's order, to chase something that moves. It can be called in every frame: the mover
    /// keeps walking, and plans again no sooner than its cooldown allows.
    pub fn move_goal(&mut self, mover: MoverId, goal: impl Into<[f32; 2]>) -> Result<(), Error> {
        let (index, goal) = (self.index(mover)?, goal.into());
        let pixel = self.point_in(goal, "goal")?;
        let member = &mut self.members[index];
        let Some(stop) = member.order.stops.get_mut(member.waypoint) else { return self.go_to(mover, goal) };
        *stop = goal;
        self.shift_goal(index, pixel);
        Ok(())
    }

    /// Takes a mover's order away. It brakes, and stays where it comes to rest.
    pub fn stop(&mut self, mover: MoverId) -> Result<(), Error> {
        let index = self.index(mover)?;
        self.dismiss(index);
        Ok(())
    }

    /// Steers a mover directly, as a player does, until it is stopped or given an order. It takes on the velocity as
    /// fast as its settings allow, up to its top speed, and slides along walls and other movers.
    pub fn steer(&mut self, mover: MoverId, velocity: impl Into<[f32; 2]>) -> Result<(), Error> {
        let (index, velocity) = (self.index(mover)?, self.coordinates.vector_in(velocity.into()));
        if !velocity.is_finite() {
            return Err(Error::NotFinite { what: "velocity" });
        }
        if self.bodies[index].gait != Gait::Steered {
            self.dismiss(index);
        }
        self.members[index].task = Task::Steered { velocity };
        (self.bodies[index].gait, self.think_at[index]) = (Gait::Steered, 0.0);
        Ok(())
    }

    /// Puts a mover somewhere else, with the order and the velocity that it has. This is how a physics engine feeds
    /// back the real position before each step, and how a mover is teleported. One put in a wall is moved out.
    pub fn set_position(&mut self, map: &NavMap, mover: MoverId, position: impl Into<[f32; 2]>) -> Result<(), Error> {
        let (index, position) = (self.index(mover)?, self.point_in(position.into(), "position")?);
        self.check_coordinates(map)?;
        map.state().check_profile(self.bodies[index].profile)?;
        let is_jump = position.distance(self.bodies[index].position) > self.bodies[index].size();
        self.place(index, position);
        self.move_out_of_walls(map, index);
        if self.members[index].task == Task::Idle {
            self.members[index].goal = self.bodies[index].position;
        }
        if is_jump {
            self.think_at[index] = 0.0;
        }
        Ok(())
    }

    /// Turns a mover at once to face along a vector.
    pub fn set_facing(&mut self, mover: MoverId, direction: impl Into<[f32; 2]>) -> Result<(), Error> {
        let (index, direction) = (self.index(mover)?, self.coordinates.vector_in(direction.into()));
        if !direction.is_finite() {
            return Err(Error::NotFinite { what: "facing" });
        } else if direction == Vec2::ZERO {
            return Err(Error::Invalid { what: "facing", expected: "longer than 0" });
        }
        self.bodies[index].facing = direction.unit();
        Ok(())
    }

    /// Puts a mover that waits at a link at the link's far end, or beside whoever stands there, and lets it go on.
    pub fn finish_link(&mut self, map: &NavMap, mover: MoverId) -> Result<(), Error> {
        let index = self.index(mover)?;
        self.check_coordinates(map)?;
        map.state().check_profile(self.bodies[index].profile)?;
        let member = &self.members[index];
        let link = member.course.link().filter(|_| member.task == Task::AtLink);
        let (_, exit) = link.ok_or(Error::Invalid { what: "mover", expected: "waiting at a link" })?;
        self.cross_link(map, index, exit);
        Ok(())
    }

    fn point_in(&self, point: [f32; 2], what: &'static str) -> Result<Vec2, Error> {
        let pixel = self.coordinates.position_in(point, what)?;
        let is_near = pixel.x.abs() < FARTHEST && pixel.y.abs() < FARTHEST;
        if is_near { Ok(pixel) } else { Err(Error::Invalid { what, expected: "within a billion pixels of the map" }) }
    }

    pub(super) fn check_coordinates(&self, map: &NavMap) -> Result<(), Error> {
        let other_map = Error::Invalid { what: "map", expected: "the one that the crowd was made for, or a clone" };
        if map.coordinates() == self.coordinates { Ok(()) } else { Err(other_map) }
    }

    fn check_fit(&self, map: &NavMap, profile: ProfileId, position: Vec2) -> Result<(), Error> {
        if map.state().view(profile).is_walkable(position) {
            return Ok(());
        }
        let nearest = map.state().view(profile).nearest_walkable(position);
        Err(Error::InWall { nearest: nearest.map(|point| self.coordinates.position_out(point)) })
    }

    fn tune(&mut self, map: &NavMap, index: usize, settings: MoverSettings, profile: ProfileId) {
        let (body, member) = (&mut self.bodies[index], &mut self.members[index]);
        body.tune(map, &settings, profile);
        body.is_immovable |= member.task == Task::AtLink;
        self.think_at[index] = 0.0;
        (member.settings, member.lengths) = (settings, Lengths::of(&settings, self.coordinates));
        self.briskness = None;
        self.neighbours.invalidate();
        self.update_rank(index);
    }

    pub(super) fn place(&mut self, index: usize, position: Vec2) {
        (self.bodies[index].position, self.bodies[index].room) = (position, Room::default());
        self.positions[index] = self.coordinates.position_out(position);
        self.neighbours.invalidate();
    }

    pub(super) fn move_out_of_walls(&mut self, map: &NavMap, index: usize) {
        let Body { profile, position, .. } = self.bodies[index];
        if !map.state().view(profile).is_walkable(position)
            && let Some(nearest) = map.state().view(profile).nearest_walkable(position)
        {
            self.place(index, nearest);
        }
    }
}
