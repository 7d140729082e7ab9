//! A mover on its own. It is a crowd of one, so that it moves exactly as it would in company.

use super::{NavMap, crowd::Crowd};
use crate::base::{Error, FloorId};
use crate::crowd::agent::state::{MoverId, MoverState};
use crate::crowd::agent::{order::Order, settings::MoverSettings};
use crate::crowd::events::EventKind;
use crate::format::{RestoreError, save::Kind};

/// One mover that follows routes smoothly, with no crowd to take part in.
///
/// ```
/// use waybake::{Mover, MoverSettings, NavMap, Status};
///
/// # let map = NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
/// # let (profile, [least, most]) = (map.profiles()[0].clone(), map.bounds());
/// # let start = map.nearest_walkable(profile.id(), [(least[0] + most[0]) / 2.0, (least[1] + most[1]) / 2.0])?;
/// # let (radius, click) = (profile.radius(), [start[0] + 1.0, start[1]]);
/// let mut hero = Mover::new(&map, start, MoverSettings::hero(radius, 120.0))?;
/// hero.go_to(click)?;
/// while matches!(hero.state().status(), Status::Planning | Status::Moving) {
///     hero.step(&map, 1.0 / 60.0)?;
///     println!("draw it at {:?}, facing {:?}", hero.state().position(), hero.state().facing());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mover {
    pub(crate) crowd: Crowd,
    id: MoverId,
}

impl Mover {
    /// A mover that stands at a position. Where it does not fit, the error is [`Error::InWall`].
    pub fn new(map: &NavMap, position: impl Into<[f32; 2]>, settings: MoverSettings) -> Result<Mover, Error> {
        let mut crowd = Crowd::new(map);
        let id = crowd.add(map, position, settings)?;
        Ok(Mover { crowd, id })
    }

    /// Moves it on by `seconds`. See [`Crowd::step`].
    pub fn step(&mut self, map: &NavMap, seconds: f32) -> Result<(), Error> {
        self.crowd.step(map, seconds)
    }

    /// Where it is, how it moves and what it is doing.
    pub fn state(&self) -> MoverState {
        self.crowd.state_at(self.id.index())
    }

    /// What happened to it during the last step.
    pub fn events(&self) -> impl Iterator<Item = &EventKind> {
        self.crowd.events().iter().map(|event| event.kind())
    }

    /// The points that it has still to pass on its present route.
    pub fn points_ahead(&self) -> impl Iterator<Item = [f32; 2]> {
        self.crowd.points_ahead_of(self.id.index())
    }

    /// Its settings.
    pub fn settings(&self) -> MoverSettings {
        self.crowd.store().agents[self.id.index()].settings
    }

    /// Changes its settings, even while it walks.
    pub fn set_settings(&mut self, map: &NavMap, settings: MoverSettings) -> Result<(), Error> {
        self.crowd.set_settings(map, self.id, settings)
    }

    /// Changes its top speed, with its other settings following. See [`Crowd::set_speed`].
    pub fn set_speed(&mut self, speed: f32) -> Result<(), Error> {
        self.crowd.set_speed(self.id, speed)
    }

    /// Gives it a velocity at once. See [`Crowd::set_velocity`].
    pub fn set_velocity(&mut self, velocity: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.crowd.set_velocity(self.id, velocity)
    }

    /// The order that it was last given, even if it has done it. `None` if it is idle or is steered.
    pub fn present_order(&self) -> Option<&Order> {
        self.crowd.order_at(self.id.index())
    }

    /// Replaces its order, unless it already has this one.
    pub fn order(&mut self, order: Order) -> Result<(), Error> {
        if order.quarry.is_some() {
            return Err(Error::Invalid { what: "chaser of a mover", expected: "in a crowd with it: use move_goal" });
        }
        self.crowd.order(self.id, order)
    }

    /// Sends it to a point. It is short for [`Order::go_to`].
    pub fn go_to(&mut self, goal: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.crowd.go_to(self.id, goal)
    }

    /// Moves its goal, to chase something that moves. See [`Crowd::move_goal`].
    pub fn move_goal(&mut self, goal: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.crowd.move_goal(self.id, goal)
    }

    /// The same, for a goal on a floor other than the first.
    pub fn move_goal_on(&mut self, floor: FloorId, goal: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.crowd.move_goal_on(self.id, floor, goal)
    }

    /// Takes its order away. It brakes, and stays where it comes to rest.
    pub fn stop(&mut self) {
        self.crowd.simulation.roster.actor(self.id.index()).dismiss();
    }

    /// Steers it directly, as a player does. See [`Crowd::steer`].
    pub fn steer(&mut self, velocity: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.crowd.steer(self.id, velocity)
    }

    /// Feeds back its real position from a physics engine, or teleports it. See [`Crowd::set_position`].
    pub fn set_position(&mut self, map: &NavMap, position: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.crowd.set_position(map, self.id, position)
    }

    /// Turns it at once to face along a vector.
    pub fn set_facing(&mut self, direction: impl Into<[f32; 2]>) -> Result<(), Error> {
        self.crowd.set_facing(self.id, direction)
    }

    /// Puts it at the far end of the link that it waits at, and lets it go on.
    pub fn finish_link(&mut self, map: &NavMap) -> Result<(), Error> {
        self.crowd.finish_link(map, self.id)
    }

    /// The mover as bytes. See [`Crowd::save`].
    pub fn save(&self, map: &NavMap) -> Result<Vec<u8>, Error> {
        self.crowd.save_as(map, Kind::Mover)
    }

    /// The mover that [`Mover::save`] made these bytes of. See [`Crowd::restore`].
    pub fn restore(map: &NavMap, bytes: &[u8]) -> Result<Mover, RestoreError> {
        let crowd = Crowd::restore_as(map, bytes, Kind::Mover)?;
        let only = crowd.store().indices().next().filter(|_| crowd.len() == 1);
        let id = crowd.store().id(only.ok_or_else(|| RestoreError::damaged("it does not hold exactly one mover"))?);
        Ok(Mover { crowd, id })
    }

    /// A hash of its motion, goal and status. See [`Crowd::checksum`].
    pub fn checksum(&self) -> u64 {
        self.crowd.checksum()
    }
}
