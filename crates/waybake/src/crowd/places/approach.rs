//! Where to head for a target that a mover need not, or cannot, stand on.

use super::sight::is_in_sight;
use crate::crowd::constraints::DIRECTIONS;
use crate::routing::{RouteQuery, Router};
use crate::{geometry::Vec2, map::ProfileView};

/// What a pixel between a face of a building and a goal inside counts for, beside a pixel of walking.
const DEPTH_WEIGHT: f64 = 1.5;
/// The steps in which a ray is followed out of a building, and how many times the nearest way out they cover.
const RAY_STEPS: u32 = 12;
const RAY_REACH: f64 = 4.0;
/// How often the last of those steps is halved.
const HALVINGS: usize = 10;
/// The shares of a range at which points with a view of the target are looked for.
const RINGS: [f64; 3] = [1.0, 0.66, 0.33];

/// The point beside the solid that holds `goal` which is best for a mover at `from`: the near face of a building.
pub fn near_face(router: &mut Router, view: ProfileView, from: Vec2, goal: Vec2) -> Option<Vec2> {
    let nearest = view.nearest_walkable(goal)?;
    let reach = RAY_REACH * nearest.distance(goal);
    let rays = std::iter::once((from - goal).unit()).chain(DIRECTIONS);
    let exits = rays.filter_map(|direction| way_out(view, goal, direction * reach));
    cheapest(router, view, from, std::iter::once(nearest).chain(exits), |face| DEPTH_WEIGHT * face.distance(goal))
}

/// The first walkable point of a ray.
fn way_out(view: ProfileView, from: Vec2, ray: Vec2) -> Option<Vec2> {
    let along = |step: u32| from + ray * (f64::from(step) / f64::from(RAY_STEPS));
    let first = (1..=RAY_STEPS).find(|&step| view.is_walkable(along(step)))?;
    let (mut inside, mut outside) = (along(first - 1), along(first));
    for _ in 0..HALVINGS {
        let middle = inside.towards(outside, 0.5);
        if view.is_walkable(middle) {
            outside = middle;
        } else {
            inside = middle;
        }
    }
    Some(outside)
}

/// A point in range and in sight of a target to walk to, unless walking to the target itself is as good.
pub fn into_range(router: &mut Router, view: ProfileView, from: Vec2, target: Vec2, range: f64) -> Option<Vec2> {
    if view.walls().is_clear(from, target, view.least_clearance()) {
        return None;
    }
    let query = RouteQuery { snap: true, ..RouteQuery::default() };
    let stop = router.path(view, from, target, &RouteQuery { range, ..query }).ok()?.end();
    if stop.distance(target) <= range + view.radius() && is_in_sight(view, stop, target) {
        return Some(stop);
    }
    // On its way to the target the mover comes in sight of it, and stops there.
    if view.is_walkable(target) && router.is_reachable(view, from, target, &query) == Ok(true) {
        return None;
    }
    let around = RINGS.into_iter().flat_map(|share| DIRECTIONS.map(|direction| target + direction * (share * range)));
    let in_sight = around.filter(|&point| view.is_walkable(point) && is_in_sight(view, point, target));
    cheapest(router, view, from, in_sight, |_| 0.0)
}

fn cheapest(
    router: &mut Router,
    view: ProfileView,
    from: Vec2,
    points: impl Iterator<Item = Vec2>,
    extra_cost: impl Fn(Vec2) -> f64,
) -> Option<Vec2> {
    let query = RouteQuery { snap: true, ..RouteQuery::default() };
    let priced = points.filter_map(|to| Some((router.path(view, from, to, &query).ok()?.cost + extra_cost(to), to)));
    priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
}
