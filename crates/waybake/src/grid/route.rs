//! The pathfinder's queries, on a grid.

use super::{cells::Grid, guide::Guide};
use crate::{Error, LinkId, NavMap, Pathfinder, RouteLink, RouteOptions, geometry::Vec2, pathfinder::Plan};

/// If this many random cells are all out of reach, the reachable ones are counted instead.
const LUCKY_DRAWS: usize = 64;

impl NavMap {
    fn grid_start(&self, start: Vec2, options: &RouteOptions) -> Result<(&Grid, usize), Error> {
        let grid = self.grid(options.profile)?;
        Ok((grid, grid.cell_for(start, options.snap).ok_or(Error::StartOutside)?))
    }

    /// The centre of the cell that a grid route to a goal makes for.
    pub(crate) fn grid_aim(&self, goal: Vec2, options: &RouteOptions) -> Option<Vec2> {
        let grid = self.grid(options.profile).ok()?;
        Some(grid.frame.centre(grid.cell_for(goal, options.snap)?))
    }

    /// How much further than a point the centre that stands for it may be, in pixels.
    pub(crate) fn grid_leeway(&self, options: &RouteOptions) -> f64 {
        options.grid.and(self.grids()).map_or(0.0, |grids| grids.data().frame.diagonal())
    }
}

impl Pathfinder {
    pub(crate) fn plan_on_grid(
        &mut self,
        map: &NavMap,
        start: Vec2,
        goal: Vec2,
        options: &RouteOptions,
    ) -> Result<Plan, Error> {
        self.grid.clear();
        let (grid, from) = map.grid_start(start, options)?;
        let (to, square) = (grid.cell_for(goal, options.snap), grid.frame.square_at(goal));
        let guide = Guide::towards(square, map, grid, options);
        let in_range = if options.range > 0.0 { self.grid.run(map, grid, from, guide, f64::INFINITY) } else { None };
        let (last, is_partial) = match in_range.or_else(|| self.search_for(map, grid, from, to?, options)) {
            Some(last) => (last, false),
            None if options.partial => (self.search_closest(map, grid, from, guide, options), true),
            None => return Err(if to.is_some() { Error::Unreachable } else { Error::GoalOutside }),
        };
        self.trace_cells(grid, last);
        Ok(Plan { cost: self.grid.cost(last), is_partial })
    }

    fn search_for(
        &mut self,
        map: &NavMap,
        grid: &Grid,
        from: usize,
        to: usize,
        options: &RouteOptions,
    ) -> Option<usize> {
        if grid.islands.get().is_some() {
            self.grid.find_islands(map, grid, from);
            self.grid.leads_to(grid, to).then_some(())?;
        }
        let guide = Guide::towards(grid.frame.square(to), map, grid, &options.range(0.0));
        let found = self.grid.run(map, grid, from, guide, f64::INFINITY);
        if found.is_none() {
            grid.islands();
        }
        found
    }

    /// Searches all that can be reached. Of the cells closest to the goal, gives the cheapest.
    fn search_closest(&mut self, map: &NavMap, grid: &Grid, from: usize, goal: Guide, options: &RouteOptions) -> usize {
        self.grid.run(map, grid, from, Guide::aimless(grid, options), f64::INFINITY);
        let rank = |&cell: &usize| [goal.distance(grid.frame.square(cell)), self.grid.cost(cell)].map(f64::to_bits);
        self.grid.seen.iter().map(|&cell| cell as usize).min_by_key(rank).unwrap_or(from)
    }

    /// Writes the pixels and the links of the way to a cell.
    fn trace_cells(&mut self, grid: &Grid, mut cell: usize) {
        self.pixels.clear();
        self.route.links.clear();
        self.pixels.push(grid.frame.centre(cell));
        while let Some((before, link)) = self.grid.before(grid, cell) {
            self.route.links.extend(link.map(|link| RouteLink { link: LinkId(link as u32), point: self.pixels.len() }));
            self.pixels.push(grid.frame.centre(before));
            cell = before;
        }
        if self.pixels.len() == 1 {
            self.pixels.push(self.pixels[0]);
        }
        self.pixels.reverse();
        self.route.links.reverse();
        self.route.links.iter_mut().for_each(|taken| taken.point = self.pixels.len() - 1 - taken.point);
    }

    pub(crate) fn is_reachable_on_grid(
        &mut self,
        map: &NavMap,
        start: Vec2,
        goal: Vec2,
        options: &RouteOptions,
    ) -> Result<bool, Error> {
        let grid = map.grid(options.profile)?;
        let Some(from) = grid.cell_for(start, options.snap) else { return Ok(false) };
        self.grid.find_islands(map, grid, from);
        let guide = Guide::towards(grid.frame.square_at(goal), map, grid, options);
        let near = grid.frame.cells_near(goal, map.coordinates().length_in(options.range) + grid.frame.diagonal());
        let mut ends =
            near.filter(|&cell| guide.is_goal(grid.frame.square(cell))).chain(grid.cell_for(goal, options.snap));
        Ok(ends.any(|cell| self.grid.leads_to(grid, cell)))
    }

    /// Adds to the area the cells that cost at most `budget` pixels to reach.
    pub(crate) fn cells_within(
        &mut self,
        map: &NavMap,
        start: Vec2,
        budget: f64,
        options: &RouteOptions,
    ) -> Result<(), Error> {
        let ((grid, from), coordinates) = (map.grid_start(start, options)?, map.coordinates());
        // A budget of five steps must pay for five, however the game's coordinates and the costs round.
        self.grid.run(map, grid, from, Guide::aimless(grid, options), budget * (1.0 + 1e-6));
        for cell in self.grid.seen.iter().map(|&cell| cell as usize) {
            self.queries.area.add_cell(
                coordinates,
                grid.frame.centre(cell),
                grid.frame.cell.into(),
                self.grid.cost(cell),
            );
        }
        Ok(())
    }

    /// The centre of a reachable cell within `radius` pixels of the start's. `draw` gives numbers from 0 up to 1.
    pub(crate) fn random_cell(
        &mut self,
        map: &NavMap,
        start: Vec2,
        radius: f64,
        options: &RouteOptions,
        mut draw: impl FnMut() -> f64,
    ) -> Result<Vec2, Error> {
        let (grid, from) = map.grid_start(start, options)?;
        self.grid.find_islands(map, grid, from);
        let (frame, centre) = (grid.frame, grid.frame.centre(from));
        let is_fit = |&cell: &usize| self.grid.leads_to(grid, cell) && frame.centre(cell).distance(centre) <= radius;
        let mut pick = |range: &std::ops::Range<usize>| range.start + (draw() * range.len() as f64) as usize;
        let [columns, rows] = frame.window(centre, radius);
        let mut draws = (0..LUCKY_DRAWS).map(|_| pick(&rows) * frame.columns() + pick(&columns));
        let cell = draws.find(|cell| *cell < frame.cells() && is_fit(cell)).or_else(|| {
            let mut all = frame.cells_near(centre, radius).filter(is_fit);
            all.nth(pick(&(0..all.clone().count())))
        });
        Ok(frame.centre(cell.unwrap_or(from)))
    }
}
