//! The answer to a ray cast.

use crate::{
    base::{DoorId, ObstacleId},
    geometry::{Coordinates, Vec2},
    walls::{Contact, WallOwner},
};

/// Where a [ray cast](crate::NavMap::raycast) met a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    position: [f32; 2],
    point: [f32; 2],
    normal: [f32; 2],
    distance: f32,
    owner: WallOwner,
}

impl Hit {
    /// `position` is where the mover's centre stops, in pixels.
    pub(super) fn new(coordinates: Coordinates, position: Vec2, contact: Contact) -> Hit {
        Hit {
            position: coordinates.position_out(position),
            point: coordinates.position_out(contact.point),
            normal: coordinates.normal_out(contact.normal),
            distance: coordinates.length_out(contact.distance),
            owner: contact.owner,
        }
    }

    /// Where the mover's centre stops.
    pub fn position(&self) -> [f32; 2] {
        self.position
    }

    /// The point of the wall that it touches there. With no radius, that is the position.
    pub fn point(&self) -> [f32; 2] {
        self.point
    }

    /// The direction away from the wall, with a length of 1.
    pub fn normal(&self) -> [f32; 2] {
        self.normal
    }

    /// How far the position is from the start.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// The closed door that was hit, if it was one.
    pub fn door(&self) -> Option<DoorId> {
        if let WallOwner::Door(door) = self.owner { Some(door) } else { None }
    }

    /// The placed obstacle that was hit, if it was one.
    pub fn obstacle(&self) -> Option<ObstacleId> {
        if let WallOwner::Obstacle(obstacle) = self.owner { Some(obstacle) } else { None }
    }
}
