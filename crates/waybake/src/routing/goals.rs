//! Goals that are prepared once, for routes from anywhere to the nearest of them.

use super::{connect::follow, nearest::NearestGoal, path::Path, query::RouteQuery, router::Router, walks::append_walk};
use crate::{
    base::{Error, ProfileId, tolerances::SAME_POINT},
    geometry::{Bounds, UNITS_PER_PIXEL, Vec2},
    map::{Endpoint, ProfileView, Ramp},
    navmesh::minplus::FAR,
    search::{Field, Lead},
};

/// Under this many cells of the cheapest ground, a cost is that of the real route, since sampling errs by a fixed length.
const NEAR: f32 = 64.0;

/// The way to a goal is as good for a place within this many cells of it, since its last part is found afresh.
const BESIDE: f64 = 16.0;

/// One flood from all the goals serves whole routes on the mesh. Any other kind of route is searched for each time.
#[derive(Clone, Debug, Default)]
pub struct PreparedGoals {
    goals: Vec<Vec2>,
    /// The revision and profile that have been flooded.
    flooded: Option<(u64, ProfileId)>,
    field: Field,
    /// Per seed that is not a link's: which goal it is, and where the mover stands there.
    indices: Vec<usize>,
    ends: Vec<Endpoint>,
    nearest: NearestGoal,
    path: Path,
}

impl PreparedGoals {
    pub fn set(&mut self, goals: Vec<Vec2>) {
        (self.goals, self.flooded) = (goals, None);
    }

    /// Floods the map, unless that has been done since it last changed.
    pub fn prepare(&mut self, router: &mut Router, view: ProfileView<'_>, query: &RouteQuery) {
        let is_served = query.grid.is_none() && query.range == 0.0 && view.surcharges().is_empty();
        let version = is_served.then_some((view.revision(), view.profile()));
        if std::mem::replace(&mut self.flooded, version) == version || !is_served {
            return;
        }
        let (mesh, search) = (view.mesh(), &mut router.mesh.connector.search);
        self.indices.clear();
        self.ends.clear();
        self.field.begin(mesh, Bounds::EMPTY, FAR);
        for (index, &goal) in self.goals.iter().enumerate() {
            let Some(end) = query.endpoint(view, goal) else { continue };
            self.indices.push(index);
            self.ends.push(end);
            self.field.add_seed(mesh, end.location, 0.0, search);
        }
        self.field.finish_with(mesh, view.link_view(), search);
    }

    /// In pixels.
    pub fn cost(
        &mut self,
        router: &mut Router,
        view: ProfileView<'_>,
        start: Vec2,
        query: &RouteQuery,
    ) -> Result<f64, Error> {
        match self.lead(router, view, start, query)? {
            Some((_, lead)) if lead.cost > NEAR * view.mesh().cell * view.mesh().least_cost() => {
                Ok(f64::from(lead.cost) / UNITS_PER_PIXEL)
            }
            _ => Ok(self.path(router, view, start, query)?.1.cost),
        }
    }

    /// The first stretch of the route that has any length, as if on the first floor. Its ends are the same at a goal.
    pub fn first_stretch(
        &mut self,
        router: &mut Router,
        view: ProfileView<'_>,
        start: Vec2,
        query: &RouteQuery,
    ) -> Result<[Vec2; 2], Error> {
        let row = view.floors();
        let first = |points: &[Vec2]| {
            let (from, least) = (row.folded(points[0]), if row.is_single() { 0.0 } else { SAME_POINT });
            [from, points.iter().map(|&point| row.folded(point)).find(|to| to.distance(from) > least).unwrap_or(from)]
        };
        // Where to cross a ramp depends on the way beyond it.
        if Ramp::all(view).next().is_none()
            && let Some((from, lead)) = self.lead(router, view, start, query)?
            && let Some((walk, end)) =
                self.field.first_part(view.mesh(), from.location, lead, &mut router.mesh.connector.search)
        {
            self.path.clear();
            append_walk(view, walk, from, Endpoint::on(end), &mut self.path.points);
            return Ok(first(&self.path.points));
        }
        Ok(first(&self.path(router, view, start, query)?.1.points))
    }

    /// The index of the nearest goal, and the path to it.
    pub fn path(
        &mut self,
        router: &mut Router,
        view: ProfileView<'_>,
        start: Vec2,
        query: &RouteQuery,
    ) -> Result<(usize, &Path), Error> {
        let lead = self.lead(router, view, start, query)?;
        if let Some((from, lead)) = lead
            && let Some(seed) =
                follow(view, &self.field, &self.ends, (from, lead), &mut router.mesh.connector.search, &mut self.path)
        {
            router.mesh.straighten(view, [from, self.ends[seed]], &mut self.path);
            return Ok((self.indices[seed], &self.path));
        }
        if self.flooded.is_some() && lead.is_none() && !query.partial {
            return Err(Error::Unreachable);
        }
        self.nearest.find(router, view, start, &mut self.goals.iter().copied().map(Ok), query)
    }

    /// Where the mover stands and what the flood says there, if it has got there.
    fn lead(
        &mut self,
        router: &mut Router,
        view: ProfileView<'_>,
        start: Vec2,
        query: &RouteQuery,
    ) -> Result<Option<(Endpoint, Lead)>, Error> {
        self.prepare(router, view, query);
        if self.flooded.is_none() {
            return Ok(None);
        }
        let from = query.start(view, start)?;
        Ok(self.field.lead(view.mesh(), from.location, &mut router.mesh.connector.search).map(|lead| (from, lead)))
    }
}

/// One prepared goal, for routes to places near it. It can always be prepared again, so no result depends on what it holds.
#[derive(Debug, Default)]
pub struct SharedGoal {
    key: Option<u64>,
    goals: PreparedGoals,
}

impl SharedGoal {
    /// `key` stands for the goal and the view that it will be used with.
    pub fn set(&mut self, key: u64, goal: Vec2) {
        if self.key.replace(key) != Some(key) {
            self.goals.set(vec![goal]);
        }
    }

    /// The path that follows the flood until it is near the goal, and then makes for `spot`. `None` if there is no such path.
    pub fn path(&mut self, router: &mut Router, view: ProfileView<'_>, start: Vec2, spot: Vec2) -> Option<&Path> {
        let (goals, query) = (&mut self.goals, RouteQuery { snap: true, ..RouteQuery::default() });
        let to = view
            .endpoint(spot)
            .filter(|_| spot.distance(goals.goals[0]) * UNITS_PER_PIXEL < BESIDE * f64::from(view.mesh().cell))?;
        let (from, lead) = goals.lead(router, view, start, &query).ok()??;
        follow(view, &goals.field, &[to], (from, lead), &mut router.mesh.connector.search, &mut goals.path)?;
        router.mesh.straighten(view, [from, to], &mut goals.path);
        Some(&goals.path)
    }
}
