//! What is at a point, and where in the mesh a mover at that point stands.

use super::NavMap;
use crate::{
    Error, Ground, ProfileId, RouteOptions,
    geometry::{Point, UNITS_PER_PIXEL, Vec2},
    hierarchy::Place,
    limits::CLEARANCE_SLACK,
};

/// A point this far outside the mesh, in pixels, is on its outline: both have been rounded.
pub const ROUNDING: f64 = 0.012;
/// A rounded corner of the mesh reaches at most this share of the radius beyond the true arc.
const MOST_BULGE: f64 = 0.083;

/// An end of a route.
#[derive(Clone, Copy, Debug)]
pub struct End {
    /// Where the mover is, in pixels. At a rounded corner that may be just outside the mesh.
    pub at: Vec2,
    pub place: Place,
}

impl End {
    pub fn on(place: Place) -> End {
        End { at: place.point.to_pixels(), place }
    }
}

impl NavMap {
    /// Whether a profile's mover fits with its centre at a point.
    pub fn is_walkable(&self, profile: ProfileId, point: impl Into<[f32; 2]>) -> Result<bool, Error> {
        Ok(self.is_walkable_px(profile, self.point_in(profile, point.into())?))
    }

    /// The nearest point at which a profile's mover fits, reachable or not: the point itself if it fits there.
    /// Fails with [`Error::Unreachable`] if it fits nowhere.
    pub fn nearest_walkable(&self, profile: ProfileId, point: impl Into<[f32; 2]>) -> Result<[f32; 2], Error> {
        let nearest = self.nearest_walkable_px(profile, self.point_in(profile, point.into())?);
        nearest.map(|pixel| self.coordinates().position_out(pixel)).ok_or(Error::Unreachable)
    }

    /// The terrain, slow ground and zones at a point, walkable or not.
    pub fn ground_at(&self, profile: ProfileId, point: impl Into<[f32; 2]>) -> Result<Ground<'_>, Error> {
        Ok(self.ground_px(profile, self.point_in(profile, point.into())?))
    }

    fn point_in(&self, profile: ProfileId, point: [f32; 2]) -> Result<Vec2, Error> {
        self.check_profile(profile)?;
        self.coordinates().position_in(point, "point")
    }

    #[inline]
    pub(crate) fn ground_px(&self, profile: ProfileId, at: Vec2) -> Ground<'_> {
        self.world.ground(profile, Point::from_pixels(at))
    }

    pub(crate) fn is_walkable_px(&self, profile: ProfileId, at: Vec2) -> bool {
        self.end_at(profile, at).is_some()
    }

    pub(crate) fn nearest_walkable_px(&self, profile: ProfileId, at: Vec2) -> Option<Vec2> {
        self.end_near(profile, at).map(|end| end.at)
    }

    #[inline]
    pub(crate) fn ends_in(&self, start: [f32; 2], goal: [f32; 2]) -> Result<[Vec2; 2], Error> {
        Ok([self.coordinates().position_in(start, "start")?, self.coordinates().position_in(goal, "goal")?])
    }

    /// An end of a route, snapped if the options say so.
    #[inline]
    pub(crate) fn end_for(&self, at: Vec2, options: &RouteOptions) -> Option<End> {
        if options.snap { self.end_near(options.profile, at) } else { self.end_at(options.profile, at) }
    }

    #[inline]
    pub(crate) fn start_for(&self, at: Vec2, options: &RouteOptions) -> Result<End, Error> {
        self.end_for(at, options).ok_or(Error::StartOutside)
    }

    /// Where a mover stands, if it fits.
    #[inline]
    pub(crate) fn end_at(&self, profile: ProfileId, at: Vec2) -> Option<End> {
        let place = self.mesh(profile).locate(Point::from_pixels(at)).or_else(|| self.place_beside(profile, at))?;
        Some(End { at, place })
    }

    /// Where a mover stands or, if it does not fit, the nearest place at which it does.
    pub(crate) fn end_near(&self, profile: ProfileId, at: Vec2) -> Option<End> {
        let nearest = || self.mesh(profile).nearest(Point::from_pixels(at), f64::INFINITY, &|_| true);
        self.end_at(profile, at).or_else(|| nearest().map(End::on))
    }

    /// The place of a mover that fits, although rounding or a polygonal corner leaves it just outside the mesh.
    #[cold]
    fn place_beside(&self, profile: ProfileId, at: Vec2) -> Option<Place> {
        let in_game = self.coordinates().to_game(at.into()).map(|value| self.coordinates().length_in(value.abs()));
        let rounding = ROUNDING + in_game[0].max(in_game[1]).min(4e6) * f64::from(f32::EPSILON);
        let radius = self.radius_px(profile);
        let needed = radius - CLEARANCE_SLACK - ROUNDING;
        let is_clear = radius > 2.0 * CLEARANCE_SLACK && self.is_clear(profile, at, at, needed);
        let bulge = rounding + MOST_BULGE * radius;
        // Between two corners that almost let the mover through, the mesh ends well before the mover must stop.
        let reach = if is_clear { bulge.max(needed) } else { rounding };
        let place = self.mesh(profile).nearest(Point::from_pixels(at), reach * UNITS_PER_PIXEL, &|_| true)?;
        let beside = place.point.to_pixels();
        (beside.distance(at) <= bulge || self.is_clear(profile, at, beside, needed)).then_some(place)
    }

    /// Where a mover stands to use an end of a link. An end near a wall is used from the nearest place in sight of it.
    pub(super) fn place_for_link(&self, profile: ProfileId, end: Point) -> Option<Place> {
        let (at, radius) = (end.to_pixels(), self.radius_px(profile));
        self.end_at(profile, at).map(|end| end.place).or_else(|| {
            // In a right-angled corner, the centre is 1.41 radii away.
            let place = self.mesh(profile).nearest(end, 1.5 * radius * UNITS_PER_PIXEL, &|_| true)?;
            let beside_end = at + (place.point.to_pixels() - at).unit() * ROUNDING;
            self.is_clear(profile, beside_end, place.point.to_pixels(), 0.0).then_some(place)
        })
    }
}
