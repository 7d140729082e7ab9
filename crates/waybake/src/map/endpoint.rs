//! Where in the mesh a mover at some point stands.

use super::view::ProfileView;
use crate::{
    base::{
        ranges::MAX_COORDINATE,
        tolerances::{CLEARANCE_SLACK, ROUNDING},
    },
    geometry::{Point, UNITS_PER_PIXEL, Vec2},
    navmesh::Location,
};

/// A link is used from up to this many radii from its end. In a right-angled corner, the centre is 1.41 radii away.
pub const LINK_REACH: f64 = 1.5;
/// A rounded corner of the mesh reaches at most this share of the radius beyond the true arc.
const MOST_BULGE: f64 = 0.083;

/// An end of a route.
#[derive(Clone, Copy, Debug)]
pub struct Endpoint {
    /// Where the mover is, in pixels. At a rounded corner that may be just outside the mesh.
    pub at: Vec2,
    pub location: Location,
}

impl Endpoint {
    pub fn on(location: Location) -> Endpoint {
        Endpoint { at: location.point.to_pixels(), location }
    }
}

#[inline]
pub fn at(view: ProfileView<'_>, at: Vec2) -> Option<Endpoint> {
    let location = view.mesh().locate(Point::from_pixels(at)).or_else(|| beside_mesh(view, at))?;
    Some(Endpoint { at, location })
}

/// The location of a mover that fits, although rounding or a polygonal corner leaves it just outside the mesh.
#[cold]
fn beside_mesh(view: ProfileView<'_>, at: Vec2) -> Option<Location> {
    // The game holds positions as `f32`, which are coarser the further they are from its origin.
    let coordinates = view.coordinates();
    let [x, y] = coordinates.position_out(at).map(|value| coordinates.length_in(value.abs()));
    let rounding = ROUNDING + x.max(y * coordinates.stretch()).min(2.0 * MAX_COORDINATE) * f64::from(f32::EPSILON);

    let radius = view.radius();
    let needed = radius - CLEARANCE_SLACK - rounding;
    let is_clear = radius > 2.0 * CLEARANCE_SLACK && view.walls().is_clear(at, at, needed);
    let bulge = rounding + MOST_BULGE * radius;
    // Between two corners that almost let the mover through, the mesh ends well before the mover must stop.
    let reach = if is_clear { bulge.max(needed) } else { rounding };
    let location = view.mesh().nearest(Point::from_pixels(at), reach * UNITS_PER_PIXEL, &|_| true)?;
    let beside = location.point.to_pixels();
    (beside.distance(at) <= bulge || view.walls().is_clear(at, beside, needed)).then_some(location)
}

/// Where a mover stands to use an end of a link. An end near a wall is used from the nearest point in sight of it.
pub fn for_link(view: ProfileView<'_>, end: Point) -> Option<Location> {
    let pixel = end.to_pixels();
    if let Some(endpoint) = at(view, pixel) {
        return Some(endpoint.location);
    }
    let location = view.mesh().nearest(end, LINK_REACH * view.radius() * UNITS_PER_PIXEL, &|_| true)?;
    let beside_end = pixel + (location.point.to_pixels() - pixel).unit() * ROUNDING;
    view.walls().is_clear(beside_end, location.point.to_pixels(), 0.0).then_some(location)
}
