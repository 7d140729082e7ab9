//! A cost that no route can be under, for ruling goals out without a search.

use super::query::RouteQuery;
use crate::{
    geometry::{Point, Vec2},
    map::{LINK_REACH, ProfileView},
};

/// For the routes from one start to within the query's range of any point.
#[derive(Clone, Copy, Debug)]
pub struct LowerBound {
    start: Vec2,
    /// The cost of the cheapest ground.
    rate: f64,
    range: f64,
    /// The least cost of any route that takes a link.
    by_link: f64,
}

impl LowerBound {
    pub fn new(view: ProfileView<'_>, start: Vec2, query: &RouteQuery) -> LowerBound {
        // With a range, a goal in a wall may be nearer than the point that it snaps to, so nothing is known.
        if query.snap && query.range > 0.0 {
            return LowerBound { start, rate: 0.0, range: 0.0, by_link: 0.0 };
        }
        // The centre that stands for a point may be this much further.
        let to_centre =
            query.grid.and_then(|_| view.grid(query.by_tile).ok()).map_or(0.0, |grid| grid.frame.diagonal());
        let rate = f64::from(view.least_cost());
        let leeway = LINK_REACH * view.radius() + to_centre;
        let to_end = |end: Point| rate * (start.distance(end.to_pixels()) - leeway).max(0.0);
        let by_link = view.links().open().map(|link| to_end(link.ends[0]).min(to_end(link.ends[1])) + link.cost);
        LowerBound { start, rate, range: query.range + to_centre, by_link: by_link.fold(f64::INFINITY, f64::min) }
    }

    pub fn to(&self, goal: Vec2) -> f64 {
        (self.rate * (self.start.distance(goal) - self.range)).min(self.by_link)
    }
}
