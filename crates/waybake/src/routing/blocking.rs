//! Whether a route that was found earlier can still be walked.

use super::{path::walked, route::Route};
use crate::{
    base::tolerances::ROUTE_CONTACT,
    geometry::Vec2,
    grid::Grid,
    map::{MapState, ProfileView},
    walls::Wall,
};

/// How far along and beside a route to look, in pixels, to tell touching a wall from being stopped by it.
const PROBE: f64 = 0.1;

/// Whether an edit since a route was found now blocks it. It takes no time if there has been none.
pub fn blocks(map: &MapState, route: &Route) -> bool {
    if route.revision == map.revision() || route.points.is_empty() {
        return false;
    }
    let Ok(view) = map.checked_view_for(route.profile, route.access) else { return true };
    if route.all_links().iter().any(|taken| !view.links().is_open(taken.link)) {
        return true;
    }
    let pixel = |index: usize| route.in_plane(index, view.coordinates());
    if route.is_on_grid() {
        return view.grid(route.is_by_tile).ok().is_none_or(|grid| blocks_on_grid(grid, route, pixel));
    }
    // A walk that lies wholly under an obstacle meets none of its walls.
    let mut starts = [0].into_iter().chain(route.links.iter().chain(&route.ramps).map(|taken| taken.point + 1));
    starts.any(|index| !view.is_walkable(pixel(index)))
        || walked(route.points.len(), &route.all_links())
            .any(|index| blocks_stretch(view, pixel(index), pixel(index + 1)))
}

fn blocks_on_grid(grid: &Grid, route: &Route, pixel: impl Fn(usize) -> Vec2) -> bool {
    let cell = |index: usize| grid.cell_for(pixel(index), false);
    let is_step = |from: usize, to: usize| from == to || grid.is_step(from, to);
    let is_open = |index: usize| cell(index).zip(cell(index + 1)).is_some_and(|(from, to)| is_step(from, to));
    (0..route.points.len()).any(|index| cell(index).is_none())
        || !walked(route.points.len(), &route.all_links()).all(is_open)
}

/// Whether a closed door or an obstacle is in the way of a straight stretch.
fn blocks_stretch(view: ProfileView<'_>, from: Vec2, to: Vec2) -> bool {
    let needed = view.least_clearance();
    let has_width = needed > ROUTE_CONTACT;
    let mut is_blocked = false;
    view.walls().changeable_near(from, to, needed, |wall| {
        let (at, gap) = wall.approach(from, to);
        is_blocked = is_blocked || (gap < needed && (has_width || stops_at(view, wall, at, [from, to])));
    });
    is_blocked
}

/// Whether a stretch of no width is stopped where it touches a wall: it crosses, or has ground on neither side.
fn stops_at(view: ProfileView<'_>, wall: Wall, at: Vec2, [from, to]: [Vec2; 2]) -> bool {
    let straddles = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| {
        let [one, other] = [c, d].map(|end| (b - a).unit().cross(end - a));
        one.min(other) < -ROUTE_CONTACT && one.max(other) > ROUTE_CONTACT
    };
    if straddles([wall.from, wall.to], [from, to]) && straddles([from, to], [wall.from, wall.to]) {
        return true;
    }
    let along = (to - from).unit() * PROBE;
    let is_on_stretch = |point: &Vec2| point.nearest_on(from, to).distance(*point) < ROUTE_CONTACT;
    let is_squeezed = |point: Vec2| !view.is_walkable(point + along.left()) && !view.is_walkable(point - along.left());
    [at - along, at, at + along].into_iter().filter(is_on_stretch).any(is_squeezed)
}
