//! How far apart two positions may be and still count as one, from the tightest tolerance to the loosest.
//!
//! All are in pixels unless they say otherwise. For scale, a step of the lattice is 0.0039 px.

/// A vector that is shorter than this has no direction.
pub const NO_DIRECTION: f64 = 1e-9;
/// Two distances that differ by less than this differ only through the arithmetic of `f64`.
pub const DISTANCE_NOISE: f64 = 1e-7;
/// A point this near to a line is on it.
pub const COLLINEAR: f64 = 0.001;
/// A grid's centre or step this near to a wall touches it, which is too near even for a mover with no radius.
pub const GRID_CONTACT: f64 = 0.004;
/// A route this near to a wall touches it.
pub const ROUTE_CONTACT: f64 = 0.01;
/// A point this far outside the mesh is on its outline: both have been rounded to the lattice.
pub const ROUNDING: f64 = 0.012;
/// Two points this close are one point that has been rounded in two ways.
pub const SAME_POINT: f64 = 0.02;
/// How far a sliding disc may brush into a wall, and how far short of one a sliding point stops. With it a gap exactly
/// as wide as the mover has room.
pub const GRAZE: f64 = 0.02;
/// A route may come this much nearer to a wall than its radius. A gap exactly as wide as the mover then leaves a sliver
/// to walk in, and one that is 0.15 px narrower leaves none.
pub const CLEARANCE_SLACK: f64 = 0.03;
/// A mover's body may come this much nearer to a wall than its radius, so that it can follow any route. Every query
/// accepts a position that is as near.
pub const BODY_SLACK: f64 = 0.035;
/// A mover with less radius than this is a point. Distances cannot tell a point that touches a wall from one that
/// enters it, so it is traced through the mesh instead, whose predicates are exact.
pub const POINT_RADIUS: f64 = 0.1;

/// In lattice units: a point this close to an edge was rounded off it, perhaps into each of the edge's two triangles.
pub const OFF_EDGE_UNITS: f32 = 3.0;

const _: () = {
    assert!(NO_DIRECTION < DISTANCE_NOISE && DISTANCE_NOISE < COLLINEAR && COLLINEAR < GRID_CONTACT);
    assert!(GRID_CONTACT < ROUTE_CONTACT && ROUTE_CONTACT < ROUNDING);
    // An end that was merely rounded into the mesh gets no point of its own in a route.
    assert!(ROUNDING < SAME_POINT);
    // A mover that has slid along a wall is still inside the mesh.
    assert!(GRAZE < CLEARANCE_SLACK);
    // A body can follow a route, and is never nearer to a wall than a query allows.
    assert!(CLEARANCE_SLACK < BODY_SLACK && BODY_SLACK < CLEARANCE_SLACK + ROUNDING);
    // A disc keeps some radius after the slack has been taken off for both the mesh and a check against the walls.
    assert!(2.0 * CLEARANCE_SLACK + ROUNDING < POINT_RADIUS);
};

/// What changing floors on a ramp costs, in pixels. It is a unit of the lattice, so that no search goes to and fro.
pub const RAMP_COST: f64 = 1.0 / 256.0;
