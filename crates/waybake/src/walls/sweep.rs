//! Sweeping a disc along a segment, to the first wall in its way.

use super::{Wall, WallOwner, Walls};
use crate::{
    base::tolerances::DISTANCE_NOISE,
    geometry::{Vec2, line_through_disc},
};

/// A sweep is made in parts of this length, so that a long ray which hits early looks at few walls.
const PART: f64 = 128.0;

/// Where a moving disc meets a wall.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// How far its centre has come.
    pub distance: f64,
    /// The point of the wall that it touches.
    pub point: Vec2,
    /// Away from the wall, with a length of 1.
    pub normal: Vec2,
    pub owner: WallOwner,
}

pub fn sweep(walls: Walls<'_>, from: Vec2, to: Vec2, radius: f64, graze: f64) -> Option<Contact> {
    let length = from.distance(to);
    let direction = (to - from).unit();
    let mut first: Option<(f64, Wall)> = None;
    let mut done = 0.0;
    while done < first.map_or(length, |(distance, _)| distance) {
        let [near, far] = [done, length.min(done + PART)].map(|distance| from + direction * distance);
        walls.near(near, far, radius, |wall| {
            let (_, gap) = wall.approach(from, to);
            // A mover that starts too near to a wall may stay as near.
            if gap < radius - graze && gap < wall.distance_squared(from).sqrt() - DISTANCE_NOISE {
                let distance = first_touch(wall, from, direction, radius).min(length);
                if first.is_none_or(|(least, _)| distance < least) {
                    first = Some((distance, wall));
                }
            }
        });
        done += PART;
    }
    let (distance, wall) = first?;
    let centre = from + direction * distance;
    let point = centre.nearest_on(wall.from, wall.to);
    Some(Contact { distance, point, normal: (centre - point).unit(), owner: wall.owner })
}

/// How far a disc goes along a unit direction before it touches a wall that is in its way.
fn first_touch(wall: Wall, from: Vec2, direction: Vec2, radius: f64) -> f64 {
    if wall.distance_squared(from).sqrt() <= radius + DISTANCE_NOISE {
        return 0.0;
    }
    let along = (wall.to - wall.from).unit();
    let height = along.cross(from - wall.from);
    let to_face = (radius.copysign(height) - height) / along.cross(direction);
    let foot = along.dot(from + direction * to_face - wall.from);
    let face = (0.0..=wall.from.distance(wall.to)).contains(&foot).then_some(to_face);
    let ends = [wall.from, wall.to].map(|end| line_through_disc(from, direction, end, radius).map(|[entry, _]| entry));
    ends.into_iter().chain([face]).flatten().filter(|&distance| distance >= 0.0).reduce(f64::min).unwrap_or(0.0)
}
