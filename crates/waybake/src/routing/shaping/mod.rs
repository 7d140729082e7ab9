//! Reshaping a route for the eye.
//!
//! A route is taken apart into walks, at its links and waypoints, and the ends of each walk stay where they are.
//! Every new stretch is checked against the walls first, so where there is no room a route stays as it was.

mod curves;
mod judge;
mod margin;
mod samples;
mod thinning;

pub use samples::Cursor;

use super::{
    path::{Path, RouteLink},
    route::{Route, RouteWriter},
};
use crate::{base::sort::sort_by, geometry::Vec2, map::ProfileView};

/// What to do to each walk of a route. Lengths are in pixels.
#[derive(Clone, Copy, Debug)]
pub enum Shaping {
    Margin { clearance: f64 },
    Round { radius: f64 },
    Spline { spacing: f64 },
    ThinBySight,
    ThinByAngle { radians: f64 },
}

impl Shaping {
    /// Takes a walk of at least two points, and gives another between the same ends.
    fn apply(self, view: ProfileView<'_>, walk: &[Vec2]) -> Vec<Vec2> {
        match self {
            Shaping::Margin { clearance } => margin::keep(view, walk, clearance),
            Shaping::Round { radius } => curves::round(view, walk, radius),
            Shaping::Spline { spacing } => curves::spline(view, walk, spacing),
            Shaping::ThinBySight => thinning::by_sight(view, walk),
            Shaping::ThinByAngle { radians } => thinning::by_angle(view, walk, radians),
        }
    }
}

/// The route has points, and can be walked in the view.
pub fn reshape(view: ProfileView<'_>, route: &Route, shaping: Shaping) -> Route {
    let old: Vec<Vec2> = (0..route.points.len()).map(|point| route.in_plane(point, view.coordinates())).collect();
    let links = route.all_links();
    let link_ends = links.iter().flat_map(|taken| [taken.point, taken.point + 1]);
    let mut fixed: Vec<usize> = link_ends.chain(route.waypoints.iter().copied()).chain([0, old.len() - 1]).collect();
    sort_by(&mut fixed, Ord::cmp);
    fixed.dedup();

    let mut path = Path { points: vec![old[0]], is_partial: route.is_partial, ..Path::default() };
    path.is_surcharged = !view.surcharges().is_empty();
    // Per fixed point: its index in the new path.
    let mut moved_to = vec![0; old.len()];
    for (&first, &last) in fixed.iter().zip(&fixed[1..]) {
        if let Some(taken) = links.iter().find(|taken| taken.point == first) {
            path.cost += view.links().cost(taken.link);
            path.points.push(old[last]);
        } else {
            let walk = shaping.apply(view, &old[first..=last]);
            path.cost += judge::cost(view, &walk);
            path.points.extend(&walk[1..]);
        }
        moved_to[last] = path.points.len() - 1;
    }
    path.links = links.iter().map(|taken| RouteLink { point: moved_to[taken.point], ..*taken }).collect();
    path.waypoints = route.waypoints.iter().map(|&point| moved_to[point]).collect();
    RouteWriter::default().write(view, &path).clone()
}
