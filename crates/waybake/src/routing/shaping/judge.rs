//! Judging new stretches: whether the mover fits along them, and what they cost.

use crate::{
    base::tolerances::{CLEARANCE_SLACK, ROUNDING},
    geometry::{Point, UNITS_PER_PIXEL, Vec2, polyline_length},
    map::ProfileView,
};

/// For the sake of its looks, a part of a route may cost this many times as much for its length. So a curve can brush
/// a lawn beside a road, but does not cut across lava.
const MOST_DEARER: f64 = 1.1;
/// The cost of a stretch that leaves the mesh is summed over parts of this length, in pixels.
const SHORTEST_PART: f64 = 0.25;
/// A new stretch uses this share of the allowance for rounding. The rest is for the game's coordinates.
const ROUNDING_USED: f64 = 0.75;

/// Whether the mover can walk a line whose first point is on the route.
pub fn is_free(view: ProfileView<'_>, line: &[Vec2]) -> bool {
    if view.is_point_sized() {
        // Each stretch starts in the triangle where the last one ended, so none slips between walls that touch.
        let trace = |from, &to| view.mesh().trace_line(from, Point::from_pixels(to));
        return view.endpoint(line[0]).and_then(|start| line[1..].iter().try_fold(start.location, trace)).is_some();
    }
    let needed = view.radius() - CLEARANCE_SLACK - ROUNDING_USED * ROUNDING;
    line.windows(2).all(|pair| view.walls().is_clear(pair[0], pair[1], needed))
}

/// Whether a line is free, and on ground that is not much dearer than that under the one that it replaces.
pub fn may_replace(view: ProfileView<'_>, new: &[Vec2], old: &[Vec2]) -> bool {
    let is_as_cheap = || cost(view, new) * polyline_length(old) <= MOST_DEARER * cost(view, old) * polyline_length(new);
    is_free(view, new) && (is_even(view) || is_as_cheap())
}

fn is_even(view: ProfileView<'_>) -> bool {
    !view.mesh().has_terrain() && !view.mesh().has_tolls() && view.surcharges().is_empty()
}

pub fn cost(view: ProfileView<'_>, line: &[Vec2]) -> f64 {
    if is_even(view) {
        return polyline_length(line);
    }
    let surcharge = |from, to| view.surcharges().along(Point::from_pixels(from), Point::from_pixels(to));
    let whole = |from, to| stretch_cost(view, from, to) + f64::from(surcharge(from, to)) / UNITS_PER_PIXEL;
    let start = view.endpoint(line[0]).filter(|_| view.mesh().has_tolls());
    let mut points = line.iter().map(|&point| Point::from_pixels(point));
    let tolls = start.map_or(0.0, |start| view.mesh().tolls_on(start.location, &mut points));
    line.windows(2).map(|pair| whole(pair[0], pair[1])).sum::<f64>() + f64::from(tolls) / UNITS_PER_PIXEL
}

fn stretch_cost(view: ProfileView<'_>, from: Vec2, to: Vec2) -> f64 {
    let mesh = view.mesh();
    let middle = from.towards(to, 0.5);
    let start = mesh.locate(Point::from_pixels(from));
    match start.and_then(|start| mesh.line_cost(start, Point::from_pixels(to))) {
        Some((_, cost)) => f64::from(cost) / UNITS_PER_PIXEL,
        None if from.distance(to) > SHORTEST_PART => stretch_cost(view, from, middle) + stretch_cost(view, middle, to),
        None => {
            let beside = || view.nearest_endpoint(middle).map(|end| mesh.cost_at(end.location.triangle));
            let cost = Some(view.ground(middle).cost()).filter(|cost| cost.is_finite());
            from.distance(to) * f64::from(cost.or_else(beside).unwrap_or(1.0))
        }
    }
}

/// The direction that points out of a bend. Zero where there is none.
pub fn outwards(before: Vec2, corner: Vec2, after: Vec2) -> Vec2 {
    ((corner - before).unit() + (corner - after).unit()).unit()
}
