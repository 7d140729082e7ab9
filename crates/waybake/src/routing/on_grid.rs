//! A route on the grid. A point stands for the cell that holds it, and a route's points are the centres of its cells.

use super::{
    path::{Path, RouteLink},
    query::RouteQuery,
};
use crate::{
    base::Error,
    geometry::{FloorRow, Vec2},
    grid::{Grid, GridReach, GridSearch, GridSteps, Heuristic, Move, Occupant},
    map::ProfileView,
    navmesh::Links,
};

/// A budget of five steps must pay for five, however the game's coordinates and the costs round.
const BUDGET_SLACK: f64 = 1e-6;

#[derive(Clone, Debug, Default)]
pub struct GridPlanner {
    pub search: GridSearch,
    pub reach: GridReach,
    pub occupants: Vec<(Vec2, Occupant)>,
}

/// The grid of a view, and the cell that a query starts in.
pub fn start_cell<'a>(view: ProfileView<'a>, start: Vec2, query: &RouteQuery) -> Result<(&'a Grid, usize), Error> {
    let grid = view.grid(query.by_tile)?;
    Ok((grid, grid.cell_for(start, query.snap).ok_or(Error::StartOutside)?))
}

/// For a search that spreads in all directions.
fn aimless(grid: &Grid, query: &RouteQuery) -> Heuristic {
    Heuristic::aimless(grid, query.grid.unwrap_or(GridSteps::Four).directions())
}

/// For a search that ends within `range` of the cell that holds a pixel.
fn towards(goal: Vec2, range: f64, grid: &Grid, links: Links<'_>, query: &RouteQuery) -> Heuristic {
    aimless(grid, query).towards(goal, range, query.weight, grid, links)
}

/// What all the searches of one query have in common.
#[derive(Clone, Copy)]
struct Task<'a> {
    grid: &'a Grid,
    links: Links<'a>,
    from: usize,
    query: &'a RouteQuery,
}

impl Task<'_> {
    /// The cheapest cell within `range` of the one that holds a pixel.
    fn search(self, search: &mut GridSearch, goal: Vec2, range: f64) -> Option<usize> {
        let Task { grid, links, from, query } = self;
        let heuristic = towards(goal, range, grid, links, query);
        match query.cell_by_cell {
            true => search.run(grid, links, from, heuristic, f64::INFINITY),
            false => search.find(grid, links, from, heuristic),
        }
    }
}

impl GridPlanner {
    /// Forgets the last search, and sets the rules for those of a query.
    fn begin<'a>(&mut self, view: ProfileView<'a>, start: Vec2, query: &'a RouteQuery) -> Result<Task<'a>, Error> {
        self.search.clear();
        let (grid, from) = start_cell(view, start, query)?;
        if cfg!(feature = "full") {
            let occupants = if query.has_occupants { &self.occupants[..] } else { &[] };
            // A cell on a ramp is one cell of both its floors.
            let with_twins = |cell: usize| grid.twins(cell).chain([cell]);
            let cells = occupants.iter().filter_map(|&(point, kind)| Some((grid.frame.cell_at(point)?, kind)));
            let others = cells.filter(|&(cell, _)| with_twins(cell).all(|cell| cell != from));
            self.search
                .tactics
                .set_occupied(others.flat_map(|(cell, kind)| with_twins(cell).map(move |cell| (cell, kind))));
            self.search.tactics.set_surcharges(&grid.frame, view.surcharges());
            self.search.tactics.pays_on_entering = query.pays_on_entering;
        }
        Ok(Task { grid, links: view.links(), from, query })
    }

    /// Searches all the cells that can be reached for at most `budget`.
    pub fn spread(
        &mut self,
        view: ProfileView<'_>,
        start: Vec2,
        budget: f64,
        query: &RouteQuery,
    ) -> Result<&GridSearch, Error> {
        let Task { grid, links, from, .. } = self.begin(view, start, query)?;
        self.search.run(grid, links, from, aimless(grid, query), budget * (1.0 + BUDGET_SLACK));
        Ok(&self.search)
    }

    pub fn plan(
        &mut self,
        view: ProfileView<'_>,
        start: Vec2,
        goal: Vec2,
        query: &RouteQuery,
        path: &mut Path,
    ) -> Result<(), Error> {
        let task = self.begin(view, start, query)?;
        let to = task.grid.cell_for(goal, query.snap);
        let in_range = if query.range > 0.0 { task.search(&mut self.search, goal, query.range) } else { None };
        let goal_level_with_start = view.floors().level_with(goal, start);
        let (last, is_partial) = match in_range.or_else(|| self.search_for(task, to?)) {
            Some(last) => (last, false),
            None if query.partial && self.search.tactics.has_occupants() => {
                (self.flood_to_closest(task, goal, view.floors()), true)
            }
            None if query.partial => (self.search_closest(task, [goal, goal_level_with_start]), true),
            None if to.is_some() => return Err(Error::Unreachable),
            None => return Err(Error::GoalOutside),
        };
        trace(&self.search, task, last, path);
        path.is_partial = is_partial;
        Ok(())
    }

    fn search_for(&mut self, task: Task<'_>, to: usize) -> Option<usize> {
        let Task { grid, links, from, .. } = task;
        let is_cut_off = grid.knows_islands() && !self.reach.flood(grid, links, from).holds(grid, to);
        if is_cut_off || !self.search.tactics.may_stop(to) {
            return None;
        }
        let found = task.search(&mut self.search, grid.frame.centre(to), 0.0);
        if found.is_none() {
            // The next search that is bound to fail need not be made.
            grid.islands();
        }
        found
    }

    /// Of the reachable cells that are closest to the goal, finds the cheapest. The second goal counts if nothing on the
    /// floor of the first can be reached.
    fn search_closest(&mut self, task: Task<'_>, goals: [Vec2; 2]) -> usize {
        let Task { grid, links, from, query } = task;
        let reachable = self.reach.flood(grid, links, from);
        let mut aims = goals.into_iter().map(|goal| towards(goal, 0.0, grid, links, query));
        let nearest = |aim: Heuristic| grid.nearest_anywhere(aim.goal_centre(), &|cell| reachable.holds(grid, cell));
        let (aim, closest) = aims.find_map(|aim| Some((aim, nearest(aim)?))).unwrap_or((aimless(grid, query), from));
        let distance = |cell: usize| aim.distance(grid.frame.square(cell));

        let mut best = (f64::INFINITY, closest);
        let mut last_searched = None;
        for cell in grid.frame.cells_near(aim.goal_centre(), distance(closest) + grid.frame.diagonal()) {
            if distance(cell) == distance(closest) && reachable.holds(grid, cell) {
                last_searched = task.search(&mut self.search, grid.frame.centre(cell), 0.0);
                if self.search.cost(cell) < best.0 {
                    best = (self.search.cost(cell), cell);
                }
            }
        }
        if last_searched != Some(best.1) {
            task.search(&mut self.search, grid.frame.centre(best.1), 0.0);
        }
        best.1
    }

    /// The same where the islands do not tell what can be reached.
    fn flood_to_closest(&mut self, task: Task<'_>, goal: Vec2, floors: FloorRow) -> usize {
        let Task { grid, links, from, query } = task;
        self.search.run(grid, links, from, aimless(grid, query), f64::INFINITY);
        let is_on_its_floor = |cell: usize| floors.floor_at(grid.frame.centre(cell)) == floors.floor_at(goal);
        let has_got_to_floor = self.search.seen().any(|seen| is_on_its_floor(seen.cell));
        let goal = if has_got_to_floor { goal } else { floors.level_with(goal, grid.frame.centre(from)) };
        let aim = towards(goal, 0.0, grid, links, query);
        // With fewer bits, cells that are equally far but for rounding tie.
        let distance = |cell: usize| (aim.distance(grid.frame.square(cell)) as f32).to_bits();
        let ends = self.search.seen().filter(|seen| self.search.tactics.may_stop(seen.cell));
        ends.min_by_key(|seen| (distance(seen.cell), seen.cost.to_bits())).map_or(from, |seen| seen.cell)
    }

    pub fn is_reachable(
        &mut self,
        view: ProfileView<'_>,
        start: Vec2,
        goal: Vec2,
        query: &RouteQuery,
    ) -> Result<bool, Error> {
        let grid = view.grid(query.by_tile)?;
        let Some(from) = grid.cell_for(start, query.snap) else { return Ok(false) };
        let reachable = self.reach.flood(grid, view.links(), from);
        let heuristic = towards(goal, query.range, grid, view.links(), query);
        let near = grid.frame.cells_near(goal, query.range + grid.frame.diagonal());
        let in_range = near.filter(|&cell| heuristic.is_goal(grid.frame.square(cell)));
        Ok(in_range.chain(grid.cell_for(goal, query.snap)).any(|cell| reachable.holds(grid, cell)))
    }
}

/// Writes the way that a search has found to a cell.
fn trace(search: &GridSearch, Task { grid, links, query, .. }: Task<'_>, cell: usize, path: &mut Path) {
    path.clear();
    path.is_by_tile = query.by_tile;
    path.is_surcharged = search.tactics.has_surcharges();
    path.points.push(grid.frame.centre(cell));
    search.trace_back(grid, links, cell, |Move { from, link, cost }| {
        if let Some(link) = link {
            path.links.push(RouteLink { link, point: path.points.len() });
        }
        path.points.push(grid.frame.centre_of(from));
        path.paid.push(cost);
    });
    path.paid.push(0.0);
    if let [only] = path.points[..] {
        path.points.push(only);
        path.paid.push(0.0);
    }
    path.points.reverse();
    path.links.reverse();
    path.paid.reverse();
    for paid in &mut path.paid {
        path.cost += *paid;
        *paid = path.cost;
    }
    for taken in &mut path.links {
        taken.point = path.points.len() - 1 - taken.point;
    }
}
