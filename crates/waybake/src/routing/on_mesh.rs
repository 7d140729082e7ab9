//! A route on the mesh: choosing where it ends, and then connecting its ends.

use super::{connect::Connector, path::Path, query::RouteQuery, ramps::Straightener, range::RangeSearch, reach::Reach};
use crate::{
    base::Error,
    geometry::Vec2,
    map::{Endpoint, ProfileView},
};

#[derive(Clone, Debug, Default)]
pub struct MeshPlanner {
    pub connector: Connector,
    pub reach: Reach,
    range: RangeSearch,
    straightener: Straightener,
}

impl MeshPlanner {
    #[inline]
    pub fn plan(
        &mut self,
        view: ProfileView<'_>,
        start: Vec2,
        goal: Vec2,
        query: &RouteQuery,
        path: &mut Path,
    ) -> Result<(), Error> {
        let MeshPlanner { connector, reach, range, straightener } = self;
        let from = query.start(view, start)?;
        let in_range = if query.range > 0.0 { range.stop(view, connector, reach, from, goal, query) } else { None };
        let (to, is_partial) = match in_range.or_else(|| query.endpoint(view, goal)) {
            Some(to) if reach.joins(view, from.location, to.location) => (to, false),
            _ if query.partial => (reach.flood(view, from.location).closest(from.location, goal), true),
            Some(_) => return Err(Error::Unreachable),
            None => return Err(Error::GoalOutside),
        };
        connector.connect(view, from, to, path).ok_or(Error::Unreachable)?;
        if !path.is_surcharged {
            straightener.straighten(view, &mut connector.search, [from, to], path);
        }
        path.is_partial = is_partial;
        Ok(())
    }

    /// Pulls a path that was found otherwise taut across its ramps.
    pub fn straighten(&mut self, view: ProfileView<'_>, ends: [Endpoint; 2], path: &mut Path) {
        self.straightener.straighten(view, &mut self.connector.search, ends, path);
    }

    pub fn is_reachable(&mut self, view: ProfileView<'_>, start: Vec2, goal: Vec2, query: &RouteQuery) -> bool {
        let Ok(from) = query.start(view, start) else { return false };
        if query.endpoint(view, goal).is_some_and(|to| self.reach.joins(view, from.location, to.location)) {
            return true;
        }
        query.range > 0.0 && self.reach.flood(view, from.location).in_range(from, goal, query.range).is_some()
    }
}
