//! Casting a mover along a straight line: a disc against the true walls, or a point through the mesh.

use crate::{
    base::tolerances::{POINT_RADIUS, ROUNDING},
    geometry::{Point, Vec2},
    map::ProfileView,
    walls::{Contact, WallOwner},
};

/// A wall faces a ray unless the cosine between its normal and the ray is above this.
const FACING: f64 = 0.1;

/// Where the mover first touches a wall that it would go on to enter by more than `graze`.
pub fn cast(view: ProfileView<'_>, from: Vec2, to: Vec2, graze: f64) -> Option<Contact> {
    if view.is_point_sized() { cast_point(view, from, to) } else { view.walls().sweep(from, to, view.radius(), graze) }
}

fn cast_point(view: ProfileView<'_>, from: Vec2, to: Vec2) -> Option<Contact> {
    let mut share = 0.0_f32;
    let end = view.endpoint(from).and_then(|start| {
        let target = Point::from_pixels(to);
        view.mesh().trace_line_with::<true>(start.location, target, |stretch| share = stretch.until.max(0.0))
    });
    if end.is_some() {
        return None;
    }

    // The mesh says where the line stops, and the true walls say whose wall that is.
    let at = from.towards(to, share.into());
    let direction = (to - from).unit();
    let distance = from.distance(at);
    let mut contact = Contact { distance, point: at, normal: -direction, owner: WallOwner::Map };
    let mut least = 2.0 * POINT_RADIUS + distance * f64::from(f32::EPSILON);
    view.walls().near(at, at, least, |wall| {
        let point = at.nearest_on(wall.from, wall.to);
        let normal = (wall.to - wall.from).left().unit();
        // Of two walls that meet at the hit, prefer the one that faces the ray.
        let rank = at.distance(point) + ROUNDING * (1.0 + normal.dot(direction));
        if normal.dot(direction) < FACING && rank < least {
            least = rank;
            contact = Contact { distance, point, normal, owner: wall.owner };
        }
    });
    Some(contact)
}
