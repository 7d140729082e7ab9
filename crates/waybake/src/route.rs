//! The answer to a route query.

use crate::{DoorId, Error, GridSteps, LinkId, NavMap, ProfileId, error::invalid, geometry::Vec2, sort::sort_by};

/// A way from a start to a goal, as straight stretches between points. The default, which no query gives, has none.
///
/// ```
/// # let map = waybake::NavMap::from_bytes(include_bytes!("../examples/town.nav"))?;
/// let keep = map.marker("keep")?.position();
/// let route = map.route(map.marker("farm")?.position(), keep)?;
/// assert_eq!(route.points().last(), Some(&keep));
/// for door in route.doors() {
///     println!("through the {}", map.doors()[door.index()].name());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub(crate) points: Vec<[f32; 2]>,
    pub(crate) length: f32,
    pub(crate) cost: f32,
    pub(crate) is_partial: bool,
    /// Whether each stretch is one step on the grid, or a link.
    pub(crate) is_on_grid: bool,
    pub(crate) doors: Vec<DoorId>,
    pub(crate) links: Vec<RouteLink>,
    pub(crate) waypoints: Vec<usize>,
    pub(crate) profile: ProfileId,
    /// The state of the map that the route was found in.
    pub(crate) revision: u64,
}

/// Where a route takes a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RouteLink {
    pub(crate) link: LinkId,
    pub(crate) point: usize,
}

impl Route {
    /// The start, each corner and the goal: at least two points, even where the start is the goal.
    pub fn points(&self) -> &[[f32; 2]] {
        &self.points
    }

    /// The sum of the distances between the points, links included.
    pub fn length(&self) -> f32 {
        self.length
    }

    /// Each stretch's length times the cost of the terrain under it, plus the cost of each link.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// Whether the route stops short of the goal. Only [`RouteOptions::partial`](crate::RouteOptions::partial) allows that.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// The doors that the route passes through, in order.
    pub fn doors(&self) -> &[DoorId] {
        &self.doors
    }

    /// The links that the route takes, in order.
    pub fn links(&self) -> &[RouteLink] {
        &self.links
    }

    /// For a [route through waypoints](crate::Pathfinder::route_through): the index in [`Route::points`] of each one
    /// that it passes between its start and its end.
    pub fn waypoints(&self) -> &[usize] {
        &self.waypoints
    }

    /// The profile that the route is for.
    pub fn profile(&self) -> ProfileId {
        self.profile
    }

    /// Fills in the points, length, cost and doors, once the profile and the links are set. `passed` is scratch space.
    pub(crate) fn describe(&mut self, map: &NavMap, pixels: &[Vec2], cost: f64, passed: &mut Vec<(f64, DoorId)>) {
        let coordinates = map.coordinates();
        self.points.clear();
        self.points.extend(pixels.iter().map(|&pixel| coordinates.position_out(pixel)));
        self.length = coordinates.length_out(pixels.windows(2).map(|pair| pair[0].distance(pair[1])).sum());
        let is_plain = map.mesh(self.profile).least_cost.is_none() && self.links.is_empty() && !self.is_on_grid;
        self.cost = if is_plain { self.length } else { coordinates.length_out(cost) };

        passed.clear();
        if !map.doors().is_empty() {
            let mut travelled = 0.0;
            for index in self.walked() {
                let (from, to) = (pixels[index], pixels[index + 1]);
                map.doors_on(self.profile, from, to, |door, along| passed.push((travelled + along, door)));
                travelled += from.distance(to);
            }
            sort_by(passed, |a, b| (a.0.to_bits(), a.1).cmp(&(b.0.to_bits(), b.1)));
        }
        self.doors.clear();
        for (_, door) in passed {
            if !self.doors.contains(door) {
                self.doors.push(*door);
            }
        }
    }

    /// The index of the first point of each stretch that is walked, and so is not a link.
    pub(crate) fn walked(&self) -> impl Iterator<Item = usize> {
        (0..self.points.len().saturating_sub(1)).filter(|&index| self.links.iter().all(|taken| taken.point != index))
    }
}

impl RouteLink {
    /// Which link.
    pub fn link(&self) -> LinkId {
        self.link
    }

    /// The index in [`Route::points`] at which the link is entered. The next point is where it is left.
    pub fn point(&self) -> usize {
        self.point
    }
}

/// How to look for a route. The default uses the first profile, and fails unless both ends are joined.
///
/// ```
/// use waybake::{Pathfinder, RouteOptions};
///
/// # let map = waybake::NavMap::from_bytes(include_bytes!("../examples/town.nav"))?;
/// let (farm, off_the_map) = (map.marker("farm")?.position(), [-50.0, 500.0]);
/// assert!(map.route(farm, off_the_map).is_err());
/// let forgiving = RouteOptions::new().snap(true).partial(true);
/// assert!(Pathfinder::new().route_with(&map, farm, off_the_map, &forgiving).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RouteOptions {
    pub(crate) profile: ProfileId,
    pub(crate) snap: bool,
    pub(crate) partial: bool,
    pub(crate) range: f32,
    pub(crate) grid: Option<GridSteps>,
    pub(crate) weight: f32,
}

impl Default for RouteOptions {
    fn default() -> RouteOptions {
        RouteOptions { profile: ProfileId::default(), snap: false, partial: false, range: 0.0, grid: None, weight: 1.0 }
    }
}

impl RouteOptions {
    /// The defaults.
    pub fn new() -> RouteOptions {
        RouteOptions::default()
    }

    /// Routes for this profile.
    #[must_use]
    pub fn profile(self, profile: ProfileId) -> RouteOptions {
        RouteOptions { profile, ..self }
    }

    /// Moves a start or a goal that is in a wall to the nearest walkable point.
    #[must_use]
    pub fn snap(self, snap: bool) -> RouteOptions {
        RouteOptions { snap, ..self }
    }

    /// Answers a goal that is out of reach with the way to the closest reachable point, marked as partial.
    #[must_use]
    pub fn partial(self, partial: bool) -> RouteOptions {
        RouteOptions { partial, ..self }
    }

    /// Stops as soon as the mover's centre is within this distance of the goal, in a straight line and whatever lies
    /// between. The goal itself may then be in a wall or out of reach.
    #[must_use]
    pub fn range(self, range: f32) -> RouteOptions {
        RouteOptions { range, ..self }
    }

    /// Steps from cell to cell of the map's grid. A point then stands for the cell that holds it, and a route's points
    /// are the centres of its cells. Queries fail with [`Error::NoGrid`] if the map was baked without one.
    #[must_use]
    pub fn grid(self, steps: GridSteps) -> RouteOptions {
        RouteOptions { grid: Some(steps), ..self }
    }

    /// Makes a search on the grid greedier and so faster. The weight is from 1, the default, to 1.5, and a route
    /// costs at most that many times as much as the cheapest.
    #[must_use]
    pub fn weight(self, weight: f32) -> RouteOptions {
        RouteOptions { weight, ..self }
    }

    #[inline]
    pub(crate) fn check(&self, map: &NavMap) -> Result<(), Error> {
        map.check_profile(self.profile)?;
        if !(1.0..=1.5).contains(&self.weight) {
            return Err(invalid("weight", "from 1 to 1.5"));
        }
        if self.range >= 0.0 { Ok(()) } else { Err(invalid("range", "0 or more")) }
    }
}
