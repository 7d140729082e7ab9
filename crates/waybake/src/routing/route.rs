//! The answer to a route query, as the game gets it.

use super::path::{Path, RouteLink};
use crate::{
    base::{DoorId, FloorId, ProfileId, sort::sort_by},
    geometry::{Coordinates, Vec2},
    map::{Access, ProfileView, Ramp},
};
use std::borrow::Cow;

/// A way from a start to a goal, as straight stretches between points. The default, which no query gives, has none.
///
/// ```
/// # let map = waybake::NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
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
    /// On a grid, per point: what the way to it costs. Each stretch is then one step, or a link.
    pub(crate) paid: Vec<f32>,
    pub(crate) is_by_tile: bool,
    pub(crate) doors: Vec<DoorId>,
    pub(crate) links: Vec<RouteLink>,
    /// The links by which it changes floors on a ramp, which the game need not know of.
    pub(crate) ramps: Vec<RouteLink>,
    /// Per point, or none on a map with one floor.
    pub(crate) floors: Vec<FloorId>,
    pub(crate) waypoints: Vec<usize>,
    pub(crate) profile: ProfileId,
    pub(crate) access: Access,
    /// The state of the map that the route was found in.
    pub(crate) revision: u64,
    /// That of the map's coordinates, by which the points are measured.
    pub(crate) stretch: f64,
}

impl Route {
    /// The start, each corner and the goal: at least two points, even where the start is the goal.
    pub fn points(&self) -> &[[f32; 2]] {
        &self.points
    }

    /// The floor of each of the [points](Route::points). Where it changes floors on a ramp, it has the same point twice.
    pub fn floors(&self) -> impl ExactSizeIterator<Item = FloorId> + DoubleEndedIterator {
        (0..self.points.len()).map(|index| self.floor_of(index))
    }

    /// The sum of the distances between the points, links included.
    pub fn length(&self) -> f32 {
        self.length
    }

    /// Each stretch's length times the cost of the terrain under it, plus the cost of each link, of each door that has
    /// to be opened, and of the areas that cost extra.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// Whether the route stops short of the goal. Only [`RouteOptions::partial`](crate::RouteOptions::partial) allows that.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// The doors that the route passes through, in order. Those that it [opens](crate::RouteOptions::opens_doors) are
    /// among them.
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

    pub(crate) fn is_on_grid(&self) -> bool {
        !self.paid.is_empty()
    }

    pub(crate) fn floor_of(&self, point: usize) -> FloorId {
        self.floors.get(point).copied().unwrap_or_default()
    }

    pub(crate) fn in_plane(&self, point: usize, coordinates: Coordinates) -> Vec2 {
        coordinates.on_floor(self.floor_of(point)).to_plane(self.points[point])
    }

    /// Its links with those on ramps, in order.
    pub(crate) fn all_links(&self) -> Cow<'_, [RouteLink]> {
        let mut links = Cow::Borrowed(&self.links[..]);
        for crossing in &self.ramps {
            let place = links.partition_point(|taken| taken.point < crossing.point);
            links.to_mut().insert(place, *crossing);
        }
        links
    }
}

/// Turns paths into routes, without allocating once it has grown.
#[derive(Clone, Debug, Default)]
pub struct RouteWriter {
    route: Route,
    /// The doors that the path comes to, each after how far along it that is.
    passed: Vec<(f64, DoorId)>,
}

impl RouteWriter {
    pub fn write(&mut self, view: ProfileView<'_>, path: &Path) -> &Route {
        self.list_doors(view, path);
        let coordinates = view.coordinates();
        let route = &mut self.route;
        route.points.clear();
        route.points.extend(path.points.iter().map(|&pixel| coordinates.position_out(pixel)));
        let (row, is_on_ramp) = (view.floors(), |taken: &&RouteLink| Ramp::of_link(view, taken.link).is_some());
        route.links.clear();
        route.links.extend(path.links.iter().filter(|taken| !is_on_ramp(taken)));
        route.ramps.clear();
        route.ramps.extend(path.links.iter().filter(is_on_ramp));
        route.floors.clear();
        if !row.is_single() {
            route.floors.extend(path.points.iter().map(|&point| row.floor_at(point)));
        }
        route.waypoints.clone_from(&path.waypoints);
        route.length = coordinates
            .length_out(path.points.windows(2).map(|ends| row.folded(ends[0]).distance(row.folded(ends[1]))).sum());
        let is_plain = !(view.mesh().has_terrain() || view.mesh().has_tolls() || path.is_surcharged);
        let costs_its_length = is_plain && path.links.is_empty() && path.paid.is_empty();
        route.cost = if costs_its_length { route.length } else { coordinates.length_out(path.cost) };
        route.is_partial = path.is_partial;
        route.paid.clear();
        route.paid.extend(path.paid.iter().map(|&paid| coordinates.length_out(paid)));
        route.is_by_tile = path.is_by_tile;
        route.profile = view.profile();
        route.access = view.access();
        route.revision = view.revision();
        route.stretch = coordinates.stretch();
        route
    }

    /// Lists the open doors whose closing could block the path, each once, in the order in which it comes to them.
    fn list_doors(&mut self, view: ProfileView<'_>, path: &Path) {
        self.route.doors.clear();
        if !view.has_doors() {
            return;
        }
        self.passed.clear();
        let mut travelled = 0.0;
        for [from, to] in path.walked() {
            let pass = |door, along| self.passed.push((travelled + along, door));
            view.walls().open_doors_on(from, to, view.least_clearance(), pass);
            travelled += from.distance(to);
        }
        sort_by(&mut self.passed, |a, b| (a.0.to_bits(), a.1).cmp(&(b.0.to_bits(), b.1)));
        for (_, door) in &self.passed {
            if !self.route.doors.contains(door) {
                self.route.doors.push(*door);
            }
        }
    }
}
