//! A route on the grid. A point stands for the cell that holds it, and a route's points are the centres of its cells.

use super::{
    path::{Path, RouteLink},
    query::RouteQuery,
};
use crate::{
    base::Error,
    geometry::Vec2,
    grid::{Grid, GridReach, GridSearch, GridSteps, Heuristic},
    map::ProfileView,
    navmesh::Links,
};

#[derive(Clone, Debug, Default)]
pub struct GridPlanner {
    pub search: GridSearch,
    pub reach: GridReach,
}

/// The grid of a view, and the cell that a query starts in.
pub fn start_cell<'a>(view: ProfileView<'a>, start: Vec2, query: &RouteQuery) -> Result<(&'a Grid, usize), Error> {
    let grid = view.grid()?;
    Ok((grid, grid.cell_for(start, query.snap).ok_or(Error::StartOutside)?))
}

/// For a search that spreads in all directions.
pub fn aimless(grid: &Grid, query: &RouteQuery) -> Heuristic {
    Heuristic::aimless(grid.frame, query.grid == Some(GridSteps::Eight))
}

/// For a search that ends within the query's range of a column and row.
fn towards(square: Vec2, grid: &Grid, links: Links<'_>, query: &RouteQuery) -> Heuristic {
    aimless(grid, query).towards(square, query.range, query.weight, grid, links)
}

impl GridPlanner {
    pub fn plan(
        &mut self,
        view: ProfileView<'_>,
        start: Vec2,
        goal: Vec2,
        query: &RouteQuery,
        path: &mut Path,
    ) -> Result<(), Error> {
        self.search.clear();
        let (grid, from) = start_cell(view, start, query)?;
        let links = view.links();
        let to = grid.cell_for(goal, query.snap);
        let heuristic = towards(grid.frame.square_at(goal), grid, links, query);
        let in_range =
            if query.range > 0.0 { self.search.run(grid, links, from, heuristic, f64::INFINITY) } else { None };
        let (last, is_partial) = match in_range.or_else(|| self.search_for(grid, links, from, to?, query)) {
            Some(last) => (last, false),
            None if query.partial => (self.search_closest(grid, links, from, heuristic, query), true),
            None if to.is_some() => return Err(Error::Unreachable),
            None => return Err(Error::GoalOutside),
        };
        trace(&self.search, grid, last, path);
        path.is_partial = is_partial;
        Ok(())
    }

    fn search_for(
        &mut self,
        grid: &Grid,
        links: Links<'_>,
        from: usize,
        to: usize,
        query: &RouteQuery,
    ) -> Option<usize> {
        if grid.knows_islands() && !self.reach.flood(grid, links, from).holds(grid, to) {
            return None;
        }
        let heuristic = towards(grid.frame.square(to), grid, links, &RouteQuery { range: 0.0, ..*query });
        let found = self.search.run(grid, links, from, heuristic, f64::INFINITY);
        if found.is_none() {
            // The next search that is bound to fail need not be made.
            grid.islands();
        }
        found
    }

    /// Searches all that can be reached. Of the cells closest to the goal, gives the cheapest.
    fn search_closest(
        &mut self,
        grid: &Grid,
        links: Links<'_>,
        from: usize,
        goal: Heuristic,
        query: &RouteQuery,
    ) -> usize {
        self.search.run(grid, links, from, aimless(grid, query), f64::INFINITY);
        let rank = |&cell: &usize| [goal.distance(grid.frame.square(cell)), self.search.cost(cell)].map(f64::to_bits);
        self.search.seen().min_by_key(rank).unwrap_or(from)
    }

    pub fn is_reachable(
        &mut self,
        view: ProfileView<'_>,
        start: Vec2,
        goal: Vec2,
        query: &RouteQuery,
    ) -> Result<bool, Error> {
        let grid = view.grid()?;
        let Some(from) = grid.cell_for(start, query.snap) else { return Ok(false) };
        let reachable = self.reach.flood(grid, view.links(), from);
        let heuristic = towards(grid.frame.square_at(goal), grid, view.links(), query);
        let near = grid.frame.cells_near(goal, query.range + grid.frame.diagonal());
        let in_range = near.filter(|&cell| heuristic.is_goal(grid.frame.square(cell)));
        Ok(in_range.chain(grid.cell_for(goal, query.snap)).any(|cell| reachable.holds(grid, cell)))
    }
}

/// Writes the way that a search has found to a cell.
fn trace(search: &GridSearch, grid: &Grid, mut cell: usize, path: &mut Path) {
    path.clear();
    path.cost = search.cost(cell);
    path.is_on_grid = true;
    path.points.push(grid.frame.centre(cell));
    while let Some((before, link)) = search.before(grid, cell) {
        path.links.extend(link.map(|link| RouteLink { link, point: path.points.len() }));
        path.points.push(grid.frame.centre(before));
        cell = before;
    }
    if let [only] = path.points[..] {
        path.points.push(only);
    }
    path.points.reverse();
    path.links.reverse();
    for taken in &mut path.links {
        taken.point = path.points.len() - 1 - taken.point;
    }
}
