//! Reshaping a route for the eye.
//!
//! A route is taken apart into walks, at its links and waypoints, and the ends of each walk stay where they are.
//! Every new stretch is checked against the walls first, so where there is no room a route stays as it was.

mod curves;
mod margin;
mod room;
mod samples;
mod thinning;

use crate::{Error, NavMap, Route, RouteLink, error::invalid, geometry::Vec2, sort::sort_by};
use room::Room;
use std::f32::consts::PI;

/// The most points that a spacing may ask for.
const MOST_POINTS: f32 = 1_000_000.0;

impl Route {
    /// The same route, with the mover's centre `clearance` from walls wherever there is room, and otherwise
    /// midway between them. 1.2 times the radius looks natural.
    ///
    /// ```
    /// # let map = waybake::NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
    /// let route = map.route(map.markers()[0].position(), map.markers()[1].position())?;
    /// let smooth = route.with_margin(&map, 12.0)?.rounded(&map, 24.0)?;
    /// assert_eq!(smooth.points().last(), route.points().last());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_margin(&self, map: &NavMap, clearance: f32) -> Result<Route, Error> {
        let clearance = length_in(map, clearance, "clearance")?;
        self.reshaped(map, |room, walk| margin::keep(room, walk, clearance))
    }

    /// The same route, with each corner turned into an arc of this radius, or a tighter one where that has no room.
    /// A route hugs its corners, so [a margin](Route::with_margin) first makes room for wide arcs.
    pub fn rounded(&self, map: &NavMap, radius: f32) -> Result<Route, Error> {
        let radius = length_in(map, radius, "radius")?;
        self.reshaped(map, |room, walk| curves::round(room, walk, radius))
    }

    /// A smooth curve through the route's points, as points about `spacing` apart. It is flatter where walls are near.
    pub fn splined(&self, map: &NavMap, spacing: f32) -> Result<Route, Error> {
        self.check_spacing(spacing)?;
        self.reshaped(map, |room, walk| curves::spline(room, walk, map.coordinates().length_in(spacing)))
    }

    /// The same route, without the points that a straight line can skip at no more cost. It is for grid routes.
    pub fn thinned(&self, map: &NavMap) -> Result<Route, Error> {
        self.reshaped(map, thinning::by_sight)
    }

    /// The same route, without the points at which it turns by at most `angle` radians, where a straight line can
    /// skip them. With 0, a grid route keeps its shape and has a point at each corner only.
    pub fn thinned_by_angle(&self, map: &NavMap, angle: f32) -> Result<Route, Error> {
        if !(0.0..=PI).contains(&angle) {
            return Err(invalid("angle", "from 0 to π radians"));
        }
        self.reshaped(map, |room, walk| thinning::by_angle(room, walk, angle.into()))
    }

    fn check_spacing(&self, spacing: f32) -> Result<(), Error> {
        let is_fit = spacing > 0.0 && spacing.is_finite() && self.length / spacing <= MOST_POINTS;
        if is_fit { Ok(()) } else { Err(invalid("spacing", "finite, above 0, and at least a millionth of the route")) }
    }

    /// `shape` takes a walk of at least two points, in pixels, and gives another between the same ends.
    fn reshaped(&self, map: &NavMap, shape: impl Fn(Room<'_>, &[Vec2]) -> Vec<Vec2>) -> Result<Route, Error> {
        map.check_profile(self.profile)?;
        if self.points.is_empty() || map.blocks(self) {
            return Err(invalid("route", "one that can be walked on this map as it is now"));
        }
        let room = Room { map, profile: self.profile };
        let old: Vec<Vec2> = self.points.iter().map(|&point| map.coordinates().to_pixels(point).into()).collect();
        let fixed = self.links.iter().flat_map(|taken| [taken.point, taken.point + 1]).chain(self.waypoints.clone());
        let mut fixed: Vec<usize> = fixed.chain([0, old.len() - 1]).collect();
        sort_by(&mut fixed, Ord::cmp);
        fixed.dedup();

        let (mut pixels, mut moved_to, mut cost) = (vec![old[0]], vec![0; old.len()], 0.0);
        for (&first, &last) in fixed.iter().zip(&fixed[1..]) {
            if let Some(taken) = self.links.iter().find(|taken| taken.point == first) {
                cost += map.world.level.links.get(taken.link.0 as usize).map_or(0.0, |link| link.cost);
                pixels.push(old[last]);
            } else {
                let walk = shape(room, &old[first..=last]);
                cost += room.cost(&walk);
                pixels.extend(&walk[1..]);
            }
            moved_to[last] = pixels.len() - 1;
        }
        let mut route = Route {
            links: self.links.iter().map(|taken| RouteLink { point: moved_to[taken.point], ..*taken }).collect(),
            waypoints: self.waypoints.iter().map(|&point| moved_to[point]).collect(),
            is_partial: self.is_partial,
            profile: self.profile,
            revision: map.revision(),
            ..Route::default()
        };
        route.describe(map, &pixels, cost, &mut Vec::new());
        Ok(route)
    }
}

fn length_in(map: &NavMap, length: f32, what: &'static str) -> Result<f64, Error> {
    let is_fit = length >= 0.0 && length.is_finite();
    if is_fit { Ok(map.coordinates().length_in(length)) } else { Err(invalid(what, "finite, and 0 or more")) }
}
