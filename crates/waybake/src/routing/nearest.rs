//! The cheapest of several goals to reach. Goals are tried in the order of a lower bound, until that rules out the rest.
//!
//! The straight line is a poor bound for a far heap of goals. So if it leaves many after the first route, one flood
//! from the start prices them all.

use super::{bound::LowerBound, connect::Connector, path::Path, query::RouteQuery, router::Router};
use crate::{
    base::Error,
    geometry::{Bounds, UNITS_PER_PIXEL, Vec2},
    map::ProfileView,
    navmesh::{Location, NavMesh},
    search::{Field, Queue},
};

/// Up to this many goals are each tried with a route.
const FEW: usize = 8;
/// A flood's costs are too high by up to about this many cells of the cheapest ground, and this share.
const FLOOD_ERROR: f64 = 1.0;
const FLOOD_EXCESS: f64 = 0.01;
/// Among many goals, one that could be nearer than the best by only this share is not tried.
const AS_NEAR: f64 = 0.02;

#[derive(Clone, Debug, Default)]
pub struct NearestGoal {
    candidates: Vec<Candidate>,
    /// The candidates that are still to be tried, by the least that a route to each can cost.
    queue: Queue,
    field: Field,
    best: Path,
}

#[derive(Clone, Copy, Debug)]
struct Candidate {
    goal: Vec2,
    /// Where the mover would stand, until the flood has said what that costs.
    location: Option<Location>,
    /// By the straight line.
    least_cost: f64,
}

impl NearestGoal {
    /// The index of the goal, and the path to it. If none can be reached and routes may be partial, it is the one that a
    /// route comes closest to.
    pub fn find(
        &mut self,
        router: &mut Router,
        view: ProfileView<'_>,
        start: Vec2,
        goals: &mut dyn Iterator<Item = Result<Vec2, Error>>,
        query: &RouteQuery,
    ) -> Result<(usize, &Path), Error> {
        // This checks the start, even if there are no goals, and snaps it.
        let snapped = router.path(view, start, start, query)?.points[0];
        let bound = LowerBound::new(view, snapped, query);
        self.candidates.clear();
        self.queue.clear();
        for goal in goals {
            let goal = goal?;
            let (aim, location) = aim(view, goal, query);
            let least_cost = bound.to(aim).max(0.0);
            self.queue.push(least_cost as f32, self.candidates.len());
            self.candidates.push(Candidate { goal, location, least_cost });
        }
        let cheapest = self.cheapest(router, view, start, &RouteQuery { partial: false, ..*query });
        let index = cheapest.or_else(|| self.closest(router, view, start, query).filter(|_| query.partial));
        Ok((index.ok_or(Error::Unreachable)?, &self.best))
    }

    fn cheapest(
        &mut self,
        router: &mut Router,
        view: ProfileView<'_>,
        start: Vec2,
        query: &RouteQuery,
    ) -> Option<usize> {
        let (mut best, mut best_cost, mut is_flooded) = (None, f64::INFINITY, false);
        while let Some((_, index)) = self.queue.pop_below(best_cost as f32) {
            let Candidate { goal, location, .. } = &mut self.candidates[index];
            if let Some(location) = location.take().filter(|_| is_flooded) {
                let lead = self.field.lead(view.mesh(), location, &mut router.mesh.connector.search);
                self.queue.push(lead.map_or(f32::INFINITY, |lead| by_flood(view.mesh(), lead.cost)), index);
                continue;
            }
            let Some(path) = router.path(view, start, *goal, query).ok().filter(|path| path.cost < best_cost) else {
                continue;
            };
            self.best.copy_from(path);
            best_cost = path.cost;
            if best.replace(index).is_none() && query.range == 0.0 && cfg!(feature = "full") {
                is_flooded =
                    self.flood(&mut router.mesh.connector, view, query.start(view, start).ok().map(|end| end.location));
            }
        }
        best
    }

    /// If many goals may beat the best path, floods towards them and queues them anew. Returns whether it did.
    fn flood(&mut self, connector: &mut Connector, view: ProfileView<'_>, start: Option<Location>) -> bool {
        let (mesh, cost) = (view.mesh(), self.best.cost);
        let hopeful = self.candidates.iter().enumerate().filter(|(_, candidate)| candidate.least_cost < cost);
        let hopeful = hopeful.filter_map(|(index, candidate)| Some((index, candidate.location?)));
        let Some(start) = start.filter(|_| hopeful.clone().nth(FEW).is_some()) else { return false };

        let Connector { search, links, .. } = connector;
        let limit = as_flooded(mesh, cost);
        self.field.begin(mesh, Bounds::around(hopeful.clone().map(|(_, goal)| goal.point)), limit);
        self.field.add_seed(mesh, start, 0.0, search);
        if let Some(view) = view.link_view() {
            for (exit, cost) in links.exits_within(view, start, limit, search) {
                self.field.add_seed(mesh, exit, cost, search);
            }
        }
        self.field.finish(mesh);
        self.queue.clear();
        for (index, goal) in hopeful {
            self.queue.push(by_flood(mesh, self.field.least_cost(mesh, goal)), index);
        }
        true
    }

    /// The goal that a partial route comes closest to.
    fn closest(
        &mut self,
        router: &mut Router,
        view: ProfileView<'_>,
        start: Vec2,
        query: &RouteQuery,
    ) -> Option<usize> {
        let (mut best, mut least) = (None, f64::INFINITY);
        for (index, &Candidate { goal, .. }) in self.candidates.iter().enumerate() {
            let gap = |path: &Path| view.floors().folded(path.end()).distance(view.floors().folded(goal));
            if let Some(path) = router.path(view, start, goal, query).ok().filter(|path| gap(path) < least) {
                (best, least) = (Some(index), gap(path));
                self.best.copy_from(path);
            }
        }
        best
    }
}

/// Given a flood's cost for a goal, in lattice units: what the best route must cost, in pixels, for it to be worth trying.
fn by_flood(mesh: &NavMesh, cost: f32) -> f32 {
    let least = f64::from(cost) - FLOOD_ERROR * f64::from(mesh.cell * mesh.least_cost());
    (least.max(0.0) * (1.0 - FLOOD_EXCESS + AS_NEAR) / UNITS_PER_PIXEL) as f32
}

/// The other way round.
fn as_flooded(mesh: &NavMesh, cost: f64) -> f32 {
    (cost * UNITS_PER_PIXEL / (1.0 - FLOOD_EXCESS + AS_NEAR) + FLOOD_ERROR * f64::from(mesh.cell * mesh.least_cost()))
        as f32
}

/// The point that a route to a goal makes for, and on the mesh its location.
fn aim(view: ProfileView<'_>, goal: Vec2, query: &RouteQuery) -> (Vec2, Option<Location>) {
    if query.grid.is_some() {
        let centre =
            view.grid(query.by_tile).ok().and_then(|grid| Some(grid.frame.centre(grid.cell_for(goal, query.snap)?)));
        return (centre.unwrap_or(goal), None);
    }
    query.endpoint(view, goal).map_or((goal, None), |end| (end.at, Some(end.location)))
}
