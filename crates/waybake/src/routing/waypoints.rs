//! One path through several points in order, joined from a leg for each.

use super::{Path, RouteLink, query::RouteQuery, router::Router};
use crate::{base::Error, geometry::Vec2, map::ProfileView};

#[derive(Clone, Debug, Default)]
pub struct Tour {
    path: Path,
}

impl Tour {
    /// There is at least one goal. The query's range applies to the last alone, and a partial path ends with the first
    /// leg that falls short.
    pub fn find(
        &mut self,
        router: &mut Router,
        view: ProfileView<'_>,
        start: Vec2,
        goals: impl Iterator<Item = Result<Vec2, Error>>,
        query: &RouteQuery,
    ) -> Result<&Path, Error> {
        self.path.clear();
        let mut goals = goals.peekable();
        let mut at = start;
        while let Some(goal) = goals.next().transpose()? {
            if !self.path.is_partial {
                let range = if goals.peek().is_some() { 0.0 } else { query.range };
                let leg = router.path(view, at, goal, &RouteQuery { range, ..*query })?;
                append(&mut self.path, leg);
                at = leg.end();
            }
        }
        Ok(&self.path)
    }
}

/// The leg starts where the path ends, and that point becomes a waypoint.
fn append(path: &mut Path, leg: &Path) {
    if path.points.pop().is_some() {
        path.waypoints.push(path.points.len());
    }
    let first = path.points.len();
    path.links.extend(leg.links.iter().map(|taken| RouteLink { point: first + taken.point, ..*taken }));
    path.points.extend(&leg.points);
    path.paid.pop();
    path.paid.extend(leg.paid.iter().map(|paid| path.cost + paid));
    path.cost += leg.cost;
    path.is_partial = leg.is_partial;
    path.is_by_tile = leg.is_by_tile;
    path.is_surcharged |= leg.is_surcharged;
}
