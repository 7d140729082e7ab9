//! Questions that are answered by no route, or by several.

use crate::{
    Error, NavMap, Pathfinder, Route, RouteLink, RouteOptions,
    error::invalid,
    geometry::{Point, Vec2},
    pathfinder::Plan,
    sort::sort_by,
};

#[derive(Clone, Debug, Default)]
pub struct Goals {
    /// Each with its index, after the least that it can cost in pixels.
    candidates: Vec<(f64, usize, Vec2)>,
    /// The legs so far of a route through waypoints.
    pixels: Vec<Vec2>,
    links: Vec<RouteLink>,
    waypoints: Vec<usize>,
}

impl Pathfinder {
    /// Whether a whole route exists. It compares islands and follows links, with no search.
    ///
    /// An end at which the mover does not fit makes the answer `false`, unless the options snap it.
    pub fn is_reachable(
        &mut self,
        map: &NavMap,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
        options: &RouteOptions,
    ) -> Result<bool, Error> {
        let ([start, goal], profile) = (map.ends_in(start.into(), goal.into())?, options.profile);
        options.check(map)?;
        if options.grid.is_some() {
            return self.is_reachable_on_grid(map, start, goal, options);
        }
        let Ok(from) = map.start_for(start, options) else { return Ok(false) };
        let is_joined = map.end_for(goal, options).is_some_and(|to| self.reaches(map, profile, from.place, to.place));
        let range = map.coordinates().length_in(options.range);
        Ok(is_joined || (range > 0.0 && self.nearest_in_range(map, profile, from, goal, range).is_some()))
    }

    /// The cost of the route that [`Pathfinder::route_with`] gives, without the work of describing it.
    pub fn cost(
        &mut self,
        map: &NavMap,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
        options: &RouteOptions,
    ) -> Result<f32, Error> {
        let [start, goal] = map.ends_in(start.into(), goal.into())?;
        Ok(map.coordinates().length_out(self.plan(map, start, goal, options)?.cost))
    }

    /// The index of the goal that is cheapest to reach, and the route to it.
    ///
    /// Goals that are in a wall or out of reach are passed over. If all are, it fails with [`Error::Unreachable`] or,
    /// where the options allow a partial route, gives the one that ends closest to its goal.
    ///
    /// ```
    /// # use waybake::{NavMap, Pathfinder, RouteOptions};
    /// # let map = NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
    /// let (mut pathfinder, hero) = (Pathfinder::new(), map.markers()[0].position());
    /// let others = map.markers()[1..].iter().map(|marker| marker.position());
    /// let (index, route) = pathfinder.route_to_nearest(&map, hero, others, &RouteOptions::new())?;
    /// println!("{} costs {}", map.markers()[1 + index].name(), route.cost());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn route_to_nearest(
        &mut self,
        map: &NavMap,
        start: impl Into<[f32; 2]>,
        goals: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        options: &RouteOptions,
    ) -> Result<(usize, &Route), Error> {
        let start = map.coordinates().position_in(start.into(), "start")?;
        // Checks the options and the start, even if there are no goals.
        self.plan(map, start, start, options)?;
        let least_cost = map.least_cost_from(self.pixels[0], options);
        let candidates = &mut self.queries.goals.candidates;
        candidates.clear();
        for (index, goal) in goals.into_iter().enumerate() {
            let goal = map.coordinates().position_in(goal.into(), "goal")?;
            candidates.push((least_cost(map.aim_for(goal, options)), index, goal));
        }
        sort_by(candidates, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

        let best = self.best_goal(map, start, &options.partial(false));
        let best = best.or_else(|| options.partial.then(|| self.best_goal(map, start, options))?);
        let (index, goal) = best.ok_or(Error::Unreachable)?;
        Ok((index, self.route_px(map, start, goal, options)?))
    }

    /// The candidate with the cheapest route or, if routes may be partial, the one that a route comes closest to.
    fn best_goal(&mut self, map: &NavMap, start: Vec2, options: &RouteOptions) -> Option<(usize, Vec2)> {
        let (mut best, mut best_score) = (None, f64::INFINITY);
        for candidate in 0..self.queries.goals.candidates.len() {
            let (least, index, goal) = self.queries.goals.candidates[candidate];
            if least > best_score && !options.partial {
                break;
            }
            let Ok(plan) = self.plan(map, start, goal, options) else { continue };
            let score = if options.partial { self.pixels.last()?.distance(goal) } else { plan.cost };
            if score < best_score {
                (best, best_score) = (Some((index, goal)), score);
            }
        }
        best
    }

    /// One route that visits at least two points in order: the start, any waypoints, and the goal.
    /// [`Route::waypoints`] says where it passes those in between.
    ///
    /// The options' range applies to the goal alone. A partial route ends with the first leg that falls short.
    pub fn route_through(
        &mut self,
        map: &NavMap,
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        options: &RouteOptions,
    ) -> Result<&Route, Error> {
        let mut points =
            points.into_iter().map(|point| map.coordinates().position_in(point.into(), "waypoint")).peekable();
        let too_few = || invalid("waypoints", "at least two points: a start and a goal");
        let mut at = points.next().ok_or_else(too_few)??;
        points.peek().ok_or_else(too_few)?;
        self.queries.goals.clear_legs();
        let mut whole = Plan { cost: 0.0, is_partial: false };
        while let Some(goal) = points.next().transpose()? {
            if !whole.is_partial {
                let range = if points.peek().is_some() { 0.0 } else { options.range };
                let leg = self.plan(map, at, goal, &options.range(range))?;
                whole = Plan { cost: whole.cost + leg.cost, ..leg };
                self.queries.goals.add_leg(&self.pixels, &self.route.links);
                at = self.pixels[self.pixels.len() - 1];
            }
        }
        self.pixels.clone_from(&self.queries.goals.pixels);
        self.route.links.clone_from(&self.queries.goals.links);
        self.finish_route(map, whole, options);
        self.route.waypoints.clone_from(&self.queries.goals.waypoints);
        Ok(&self.route)
    }
}

impl Goals {
    fn clear_legs(&mut self) {
        self.pixels.clear();
        self.links.clear();
        self.waypoints.clear();
    }

    fn add_leg(&mut self, pixels: &[Vec2], links: &[RouteLink]) {
        if self.pixels.pop().is_some() {
            self.waypoints.push(self.pixels.len());
        }
        self.links.extend(links.iter().map(|taken| RouteLink { point: self.pixels.len() + taken.point, ..*taken }));
        self.pixels.extend(pixels);
    }
}

impl NavMap {
    /// The point that a route to a goal makes for.
    fn aim_for(&self, goal: Vec2, options: &RouteOptions) -> Vec2 {
        let on_mesh = || self.end_for(goal, options).map(|end| end.at);
        if options.grid.is_some() { self.grid_aim(goal, options) } else { on_mesh() }.unwrap_or(goal)
    }

    /// Gives a cost, in pixels, that no route from `start` to within the options' range of a point can be under.
    pub(super) fn least_cost_from(&self, start: Vec2, options: &RouteOptions) -> impl Fn(Vec2) -> f64 + use<> {
        let (profile, range) =
            (options.profile, self.coordinates().length_in(options.range) + self.grid_leeway(options));
        let rate = self.world.level.profiles[profile.0 as usize].costs.iter().copied().fold(f32::INFINITY, f32::min);
        let open = self.world.level.links.iter().zip(self.links()).filter(|(_, link)| self.is_link_open(link.id()));
        // A link is used from up to this far from its end.
        let leeway = 1.5 * self.radius_px(profile) + self.grid_leeway(options);
        let to_end = |end: Point| f64::from(rate) * (start.distance(end.to_pixels()) - leeway).max(0.0);
        let by_link = open.map(|(link, _)| to_end(link.ends[0]).min(to_end(link.ends[1])) + link.cost);
        let by_link = by_link.fold(f64::INFINITY, f64::min);
        // With a range, a goal in a wall may be nearer than the point that it snaps to.
        let is_known = !(options.snap && options.range > 0.0);
        move |goal| if is_known { (f64::from(rate) * (start.distance(goal) - range)).min(by_link) } else { 0.0 }
    }
}
