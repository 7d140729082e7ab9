//! Reshaping a route for the eye, and points along it.

use super::map::NavMap;
use crate::{
    base::{Error, FloorId, invalid},
    routing::{
        Route,
        shaping::{Cursor, Shaping, reshape},
    },
};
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
        self.reshaped(map, Shaping::Margin { clearance: length_in(map, clearance, "clearance")? })
    }

    /// The same route, with each corner turned into an arc of this radius, or a tighter one where that has no room.
    /// A route hugs its corners, so [a margin](Route::with_margin) first makes room for wide arcs.
    pub fn rounded(&self, map: &NavMap, radius: f32) -> Result<Route, Error> {
        self.reshaped(map, Shaping::Round { radius: length_in(map, radius, "radius")? })
    }

    /// A smooth curve through the route's points, as points about `spacing` apart. It is flatter where walls are near.
    pub fn splined(&self, map: &NavMap, spacing: f32) -> Result<Route, Error> {
        self.check_spacing(spacing)?;
        self.reshaped(map, Shaping::Spline { spacing: map.coordinates().length_in(spacing) })
    }

    /// The same route, without the points that a straight line can skip at no more cost. It is for grid routes.
    pub fn thinned(&self, map: &NavMap) -> Result<Route, Error> {
        self.reshaped(map, Shaping::ThinBySight)
    }

    /// The same route, without the points at which it turns by at most `angle` radians, where a straight line can
    /// skip them. With 0, a grid route keeps its shape and has a point at each corner only.
    pub fn thinned_by_angle(&self, map: &NavMap, angle: f32) -> Result<Route, Error> {
        if !(0.0..=PI).contains(&angle) {
            return Err(invalid("angle", "from 0 to π radians"));
        }
        self.reshaped(map, Shaping::ThinByAngle { radians: angle.into() })
    }

    /// The point that is `distance` along the route, kept within its ends.
    ///
    /// A link's length counts, as it does in [`Route::length`]. All along it, the answer is where the link is entered.
    pub fn point_at(&self, distance: f32) -> [f32; 2] {
        Cursor::new(self).seek(distance.into())
    }

    /// The floor of [the point at](Route::point_at) a distance.
    pub fn floor_at(&self, distance: f32) -> FloorId {
        let mut cursor = Cursor::new(self);
        cursor.seek(distance.into());
        cursor.floor()
    }

    /// The start, [the point at](Route::point_at) each multiple of `spacing`, and the end.
    ///
    /// All are on the route, but a line from one to the next may cut a corner.
    pub fn samples(&self, spacing: f32) -> Result<impl Iterator<Item = [f32; 2]>, Error> {
        self.check_spacing(spacing)?;
        let mut cursor = Cursor::new(self);
        let distances = (0..).map(move |count| f64::from(count) * f64::from(spacing));
        let before_end = distances.take_while(|&distance| (distance as f32) < self.length);
        Ok(before_end.map(move |distance| cursor.seek(distance)).chain(self.points.last().copied()))
    }

    fn check_spacing(&self, spacing: f32) -> Result<(), Error> {
        let is_fit = spacing > 0.0 && spacing.is_finite() && self.length / spacing <= MOST_POINTS;
        if is_fit { Ok(()) } else { Err(invalid("spacing", "finite, above 0, and at least a millionth of the route")) }
    }

    fn reshaped(&self, map: &NavMap, shaping: Shaping) -> Result<Route, Error> {
        let view = map.state().checked_view_for(self.profile, self.access)?;
        if self.points.is_empty() || map.blocks(self) {
            return Err(invalid("route", "one that can be walked on this map as it is now"));
        }
        Ok(reshape(view, self, shaping))
    }
}

fn length_in(map: &NavMap, length: f32, what: &'static str) -> Result<f64, Error> {
    let is_fit = length >= 0.0 && length.is_finite();
    if is_fit { Ok(map.coordinates().length_in(length)) } else { Err(invalid(what, "finite, and 0 or more")) }
}
