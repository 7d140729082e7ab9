//! Writing a walk on the lattice into a path.

use crate::{
    base::tolerances::{CLEARANCE_SLACK, SAME_POINT},
    geometry::{UNITS_PER_PIXEL, Vec2},
    map::{Endpoint, ProfileView},
    search::Walk,
};

/// Appends a walk, from and to the exact ends in place of their locations on the lattice. Returns its cost.
pub fn append_walk(view: ProfileView<'_>, walk: Walk<'_>, from: Endpoint, to: Endpoint, points: &mut Vec<Vec2>) -> f64 {
    let count = walk.points.len();
    let [first, second, before_last, last] = [0, 1, count - 2, count - 1].map(|index| walk.points[index].to_pixels());
    let radius = view.radius() - CLEARANCE_SLACK;
    let mut extra_cost = 0.0;
    // An end outside the mesh goes by its location only if the straight way from it would cut the corner.
    let mut way_in = |end: Endpoint, location: Vec2, next: Vec2| {
        let is_outside = end.at.distance(location) > SAME_POINT;
        let is_needed = is_outside && (count == 2 || !view.walls().is_clear(end.at, next, radius));
        let added = if is_needed { end.at.distance(location) } else { end.at.distance(next) - location.distance(next) };
        extra_cost += added * f64::from(view.mesh().cost_at(end.location.triangle));
        is_needed.then_some(location)
    };
    points.push(from.at);
    if from.at != to.at {
        points.extend(way_in(from, first, second));
        points.extend(walk.points[1..count - 1].iter().map(|point| point.to_pixels()));
        points.extend(way_in(to, last, before_last));
    }
    points.push(to.at);
    (f64::from(walk.cost) / UNITS_PER_PIXEL + extra_cost).max(0.0)
}
