//! Route queries: from the game's points to places in the mesh, through the search, and back to a route.

use crate::{
    DoorId, Error, LinkId, NavMap, ProfileId, Route, RouteLink, RouteOptions,
    geometry::{Point, UNITS_PER_PIXEL, Vec2},
    grid::GridSearch,
    hierarchy::Place,
    limits::CLEARANCE_SLACK,
    map::End,
    query,
    search::{LinkSearch, Search},
    table::FAR,
};

/// An end this near to its place in the mesh, in pixels, was merely rounded to it.
const SAME_POINT: f64 = 0.02;

/// Scratch space for route queries. Keep one for each thread: once it has grown, queries allocate nothing.
///
/// ```
/// use waybake::{NavMap, Pathfinder, RouteOptions};
///
/// # let bytes = include_bytes!("../examples/town.nav");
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
    pub(crate) search: Search,
    links: LinkSearch,
    /// The islands that the start leads to, in ascending order.
    pub(crate) islands: Vec<u32>,
    /// The route, in pixels.
    pub(crate) pixels: Vec<Vec2>,
    doors: Vec<(f64, DoorId)>,
    pub(crate) route: Route,
    pub(crate) queries: query::Scratch,
    pub(crate) grid: GridSearch,
}

/// What is known of a route besides its pixels and its links.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    /// In pixels.
    pub cost: f64,
    pub is_partial: bool,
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
        let [start, goal] = map.ends_in(start.into(), goal.into())?;
        self.route_px(map, start, goal, options)
    }

    /// The same from pixels. The route is in the game's coordinates, as always.
    pub(crate) fn route_px(
        &mut self,
        map: &NavMap,
        start: Vec2,
        goal: Vec2,
        options: &RouteOptions,
    ) -> Result<&Route, Error> {
        let plan = self.plan(map, start, goal, options)?;
        self.finish_route(map, plan, options);
        Ok(&self.route)
    }

    /// Chooses a route's ends, and writes its pixels and links.
    #[inline]
    pub(crate) fn plan(
        &mut self,
        map: &NavMap,
        start: Vec2,
        goal: Vec2,
        options: &RouteOptions,
    ) -> Result<Plan, Error> {
        options.check(map)?;
        if options.grid.is_some() {
            return self.plan_on_grid(map, start, goal, options);
        }
        let (profile, from) = (options.profile, map.start_for(start, options)?);
        let stop = if options.range > 0.0 { self.stop_in_range(map, from, goal, options) } else { None };
        let (to, is_partial) = match stop.or_else(|| map.end_for(goal, options)) {
            Some(to) if self.reaches(map, profile, from.place, to.place) => (to, false),
            _ if options.partial => (self.closest_reachable(map, profile, from.place, goal), true),
            Some(_) => return Err(Error::Unreachable),
            None => return Err(Error::GoalOutside),
        };
        Ok(Plan { cost: self.find(map, profile, from, to).ok_or(Error::Unreachable)?, is_partial })
    }

    pub(crate) fn reaches(&mut self, map: &NavMap, profile: ProfileId, from: Place, to: Place) -> bool {
        let [here, there] = [from, to].map(|place| map.mesh(profile).island(place.spot.leaf));
        here == there || self.find_islands(map, profile, from).binary_search(&there).is_ok()
    }

    /// The islands that walks and links lead to from a place.
    pub(crate) fn find_islands(&mut self, map: &NavMap, profile: ProfileId, from: Place) -> &[u32] {
        self.islands.clear();
        self.islands.push(map.mesh(profile).island(from.spot.leaf));
        if let Some(links) = map.link_view(profile) {
            links.spread(&mut self.islands);
        }
        &self.islands
    }

    pub(crate) fn closest_reachable(&mut self, map: &NavMap, profile: ProfileId, from: Place, goal: Vec2) -> End {
        let (mesh, islands) = (map.mesh(profile), self.find_islands(map, profile, from));
        let is_reachable = |leaf| islands.binary_search(&mesh.island(leaf)).is_ok();
        End::on(mesh.nearest(Point::from_pixels(goal), f64::INFINITY, &is_reachable).unwrap_or(from))
    }

    /// Writes the route's pixels and links, and returns its cost in pixels.
    pub(crate) fn find(&mut self, map: &NavMap, profile: ProfileId, from: End, to: End) -> Option<f64> {
        let (mesh, links) = (map.mesh(profile), map.link_view(profile));
        self.pixels.clear();
        self.route.links.clear();
        let walking =
            self.search.walk(mesh, from.place, to.place).map(|cost| self.append_walk(map, profile, from, to, cost));
        let Some(links) = links else { return walking };
        let bound = walking.map_or(FAR, |cost| (cost * UNITS_PER_PIXEL) as f32);
        self.links.choose(links, from.place, to.place, bound, &mut self.search);
        if self.links.taken.is_empty() {
            return walking;
        }

        self.pixels.clear();
        let (mut at, mut cost) = (from, 0.0);
        for index in 0..self.links.taken.len() {
            let end = self.links.taken[index];
            cost += self.walk(map, profile, at, End::on(links.table.place(end)?))? + links.links[end / 2].cost;
            self.route.links.push(RouteLink { link: LinkId(end as u32 / 2), point: self.pixels.len() - 1 });
            at = End::on(links.table.place(end ^ 1)?);
        }
        Some(cost + self.walk(map, profile, at, to)?)
    }

    fn walk(&mut self, map: &NavMap, profile: ProfileId, from: End, to: End) -> Option<f64> {
        if from.at == to.at {
            self.pixels.push(from.at);
            return Some(0.0);
        }
        let cost = self.search.walk(map.mesh(profile), from.place, to.place)?;
        Some(self.append_walk(map, profile, from, to, cost))
    }

    /// Appends the way that the search has found, from and to the exact ends. Returns its cost in pixels.
    fn append_walk(&mut self, map: &NavMap, profile: ProfileId, from: End, to: End, cost: f32) -> f64 {
        let way = &self.search.way;
        let [first, second, before_last, last] =
            [0, 1, way.len() - 2, way.len() - 1].map(|index| way[index].to_pixels());
        // An end outside the mesh goes by its place only if the straight way from it would cut the corner.
        let radius = map.radius_px(profile) - CLEARANCE_SLACK;
        let needs_place = |end: End, place: Vec2, next: Vec2| {
            end.at.distance(place) > SAME_POINT && (way.len() == 2 || !map.is_clear(profile, end.at, next, radius))
        };
        let mut extra = 0.0;
        let mut inner = |end: End, place: Vec2, next: Vec2| {
            let is_needed = needs_place(end, place, next);
            let added = if is_needed { end.at.distance(place) } else { end.at.distance(next) - place.distance(next) };
            extra += added * f64::from(map.mesh(profile).cost_at(end.place.spot));
            is_needed.then_some(place)
        };
        self.pixels.push(from.at);
        if from.at != to.at {
            self.pixels.extend(inner(from, first, second));
            self.pixels.extend(way[1..way.len() - 1].iter().map(|point| point.to_pixels()));
            self.pixels.extend(inner(to, last, before_last));
        }
        self.pixels.push(to.at);
        (f64::from(cost) / UNITS_PER_PIXEL + extra).max(0.0)
    }

    pub(crate) fn finish_route(&mut self, map: &NavMap, plan: Plan, options: &RouteOptions) {
        let route = &mut self.route;
        (route.is_partial, route.profile, route.revision) = (plan.is_partial, options.profile, map.revision());
        route.is_on_grid = options.grid.is_some();
        route.waypoints.clear();
        route.describe(map, &self.pixels, plan.cost, &mut self.doors);
    }
}
