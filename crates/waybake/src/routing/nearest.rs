//! The cheapest of several goals to reach. Goals are tried in the order of a lower bound, until that rules out the rest.

use super::{bound::LowerBound, query::RouteQuery, router::Router};
use crate::{
    base::{Error, sort::sort_by},
    geometry::Vec2,
    map::ProfileView,
};

#[derive(Clone, Debug, Default)]
pub struct NearestGoal {
    candidates: Vec<Candidate>,
}

#[derive(Clone, Copy, Debug)]
struct Candidate {
    index: usize,
    goal: Vec2,
    /// No route to it costs less.
    least_cost: f64,
}

impl NearestGoal {
    /// The index of the goal, and the goal. If none can be reached and routes may be partial, it is the one that a
    /// route comes closest to.
    pub fn find(
        &mut self,
        router: &mut Router,
        view: ProfileView<'_>,
        start: Vec2,
        goals: impl Iterator<Item = Result<Vec2, Error>>,
        query: &RouteQuery,
    ) -> Result<(usize, Vec2), Error> {
        // This checks the start, even if there are no goals, and snaps it.
        let snapped = router.path(view, start, start, query)?.points[0];
        let bound = LowerBound::new(view, snapped, query);
        self.candidates.clear();
        for (index, goal) in goals.enumerate() {
            let goal = goal?;
            self.candidates.push(Candidate { index, goal, least_cost: bound.to(aim(view, goal, query)) });
        }
        sort_by(&mut self.candidates, |a, b| a.least_cost.total_cmp(&b.least_cost).then(a.index.cmp(&b.index)));

        let mut best = self.best(router, view, start, &RouteQuery { partial: false, ..*query });
        if best.is_none() && query.partial {
            best = self.best(router, view, start, query);
        }
        best.map(|best| (best.index, best.goal)).ok_or(Error::Unreachable)
    }

    /// The candidate with the cheapest route or, if routes may be partial, the one that a route comes closest to.
    fn best(&self, router: &mut Router, view: ProfileView<'_>, start: Vec2, query: &RouteQuery) -> Option<Candidate> {
        let mut best = None;
        let mut best_score = f64::INFINITY;
        for &candidate in &self.candidates {
            if candidate.least_cost > best_score && !query.partial {
                break;
            }
            let Ok(path) = router.path(view, start, candidate.goal, query) else { continue };
            let score = if query.partial { path.end().distance(candidate.goal) } else { path.cost };
            if score < best_score {
                best = Some(candidate);
                best_score = score;
            }
        }
        best
    }
}

/// The point that a route to a goal makes for.
fn aim(view: ProfileView<'_>, goal: Vec2, query: &RouteQuery) -> Vec2 {
    let aim = match query.grid {
        None => query.endpoint(view, goal).map(|end| end.at),
        Some(_) => view.grid().ok().and_then(|grid| Some(grid.frame.centre(grid.cell_for(goal, query.snap)?))),
    };
    aim.unwrap_or(goal)
}
