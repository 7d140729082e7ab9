//! The queries that search, and so need scratch space.

use super::{map::NavMap, options::RouteOptions};
use crate::{
    base::{Error, invalid},
    grid::Occupant,
    routing::{Area, AreaQuery, NearestGoal, Route, Router, Sampler, Tour},
};

/// Scratch space for route queries. Keep one for each thread: once it has grown, queries allocate nothing.
///
/// ```
/// use waybake::{NavMap, Pathfinder, RouteOptions};
///
/// # let bytes = include_bytes!("../../examples/town.nav");
/// let map = NavMap::from_bytes(bytes)?;
/// let mut pathfinder = Pathfinder::new();
///
/// // Wherever the player clicks, go as near to it as possible.
/// let options = RouteOptions::new().snap(true).partial(true);
/// let route = pathfinder.route_with(&map, [40.0, 40.0], [-500.0, 300.0], &options)?;
/// assert!(route.points().len() >= 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    router: Router,
    nearest: NearestGoal,
    tour: Tour,
    area: AreaQuery,
    sampler: Sampler,
    /// For a query among units, as the game gave them.
    pub(super) occupants: Vec<([f32; 2], Occupant)>,
}

impl Pathfinder {
    /// A pathfinder for any map.
    pub fn new() -> Pathfinder {
        Pathfinder::default()
    }

    /// The cheapest route for the map's first profile. Clone it to keep it beyond the next query.
    pub fn route(
        &mut self,
        map: &NavMap,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
    ) -> Result<&Route, Error> {
        self.route_with(map, start, goal, &RouteOptions::default())
    }

    /// The cheapest route, with options.
    pub fn route_with(
        &mut self,
        map: &NavMap,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
        options: &RouteOptions,
    ) -> Result<&Route, Error> {
        let [start, goal] = options.ends_in(map, start.into(), goal.into())?;
        let (view, query) = options.resolve(map)?;
        self.router.route(view, start, goal, &query)
    }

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
        let [start, goal] = options.ends_in(map, start.into(), goal.into())?;
        let (view, query) = options.resolve(map)?;
        self.router.is_reachable(view, start, goal, &query)
    }

    /// The cost of the route that [`Pathfinder::route_with`] gives, without the work of describing it.
    pub fn cost(
        &mut self,
        map: &NavMap,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
        options: &RouteOptions,
    ) -> Result<f32, Error> {
        let [start, goal] = options.ends_in(map, start.into(), goal.into())?;
        let (view, query) = options.resolve(map)?;
        let path = self.router.path(view, start, goal, &query)?;
        Ok(map.coordinates().length_out(path.cost))
    }

    /// The index of the goal that is cheapest to reach, and the route to it.
    ///
    /// Among more than eight goals, it may pick one that costs 1% more than the cheapest.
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
        let (view, query) = options.resolve(map)?;
        let mut goals = goals.into_iter().map(|goal| options.of_goals(map).position_in(goal.into(), "goal"));
        let (index, path) = self.nearest.find(&mut self.router, view, start, &mut goals, &query)?;
        Ok((index, self.router.describe(view, path)))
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
        let coordinates = [map.coordinates()].into_iter().chain(std::iter::repeat(options.of_goals(map)));
        let mut points =
            points.into_iter().zip(coordinates).map(|(point, of)| of.position_in(point.into(), "waypoint")).peekable();
        let too_few = || invalid("waypoints", "at least two points: a start and a goal");
        let start = points.next().ok_or_else(too_few)??;
        points.peek().ok_or_else(too_few)?;
        let (view, query) = options.resolve(map)?;
        let path = self.tour.find(&mut self.router, view, start, points, &query)?;
        Ok(self.router.describe(view, path))
    }

    /// The ground that can be reached from `start` for at most `cost`. Terrain and links count. It is that on one
    /// [floor](RouteOptions::goal_floor).
    ///
    /// At its edge, the cost of a route is within 5% of `cost`, and nearly always within 1%.
    ///
    /// ```
    /// # use waybake::{NavMap, Pathfinder, RouteOptions};
    /// # let map = NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
    /// let (mut pathfinder, hero) = (Pathfinder::new(), map.markers()[0].position());
    /// let area = pathfinder.area_within(&map, hero, 120.0, &RouteOptions::new())?;
    /// for [a, b, c] in area.triangles() {
    ///     println!("fill {a:?} {b:?} {c:?}");
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn area_within(
        &mut self,
        map: &NavMap,
        start: impl Into<[f32; 2]>,
        cost: f32,
        options: &RouteOptions,
    ) -> Result<&Area, Error> {
        let start = map.coordinates().position_in(start.into(), "start")?;
        let budget = map.reach_in(cost, "cost")?;
        let (view, query) = options.resolve(map)?;
        self.area.find(&mut self.router, view, start, budget, &query)
    }

    /// A random point that can be reached from `start` and is at most `distance` from it in a straight line.
    /// With [`f32::INFINITY`] it is anywhere on the start's floor that can be reached.
    ///
    /// Equal areas are equally likely. The same seed gives the same point, and a counter makes a good seed.
    ///
    /// ```
    /// # use waybake::{NavMap, Pathfinder, RouteOptions};
    /// # let map = NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
    /// let (mut pathfinder, home) = (Pathfinder::new(), map.markers()[0].position());
    /// let stroll = pathfinder.random_point(&map, home, 100.0, 7, &RouteOptions::new())?;
    /// assert!(pathfinder.route(&map, home, stroll).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn random_point(
        &mut self,
        map: &NavMap,
        start: impl Into<[f32; 2]>,
        distance: f32,
        seed: u64,
        options: &RouteOptions,
    ) -> Result<[f32; 2], Error> {
        let start = map.coordinates().position_in(start.into(), "start")?;
        let radius = map.coordinates().floors().confined(map.reach_in(distance, "distance")?);
        let (view, query) = options.resolve(map)?;
        let point = self.sampler.point(&mut self.router, view, start, radius, seed, &query)?;
        Ok(map.coordinates().position_out(point))
    }

    pub(crate) fn router(&self) -> &Router {
        &self.router
    }

    pub(crate) fn router_mut(&mut self) -> &mut Router {
        &mut self.router
    }
}
