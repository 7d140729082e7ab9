//! Where the samples of a portal lie, and how many an edge needs.

use super::patch::MOST_PARTS;
use crate::geometry::Point;

/// With terrain no exact search repairs a route, so a portal is sampled as if it were this many times as long, and
/// longer still on dear ground, where missing the best crossing costs more; but not without end.
const TERRAIN_STRETCH: f32 = 2.5;
const MOST_STRETCH: f32 = 16.0;
/// A part of a portal on terrain may always cost this many cells to walk along, since polishing slides the crossing.
const TERRAIN_PART: f32 = 6.0;
/// A portal on terrain that is longer than this many cells has at least as many parts as on plain ground.
const SHORT_PORTAL: f32 = 1.2;

/// How one portal is sampled. Both its sides agree on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sampling {
    /// It is divided into this many equal parts. With none it has no sample, since it leads nowhere.
    pub parts: u8,
    /// Whether the samples are at the middles of the parts, and not at their ends.
    pub is_centred: bool,
    /// Per end, the lesser first: whether the sample there is shared by all the portals that meet at the vertex.
    pub is_shared: [bool; 2],
}

impl Sampling {
    /// The samples that no other portal shares, from the lesser end.
    pub fn own_samples(self, key: [Point; 2]) -> impl Iterator<Item = Point> {
        let first = u8::from(self.is_shared[0]);
        let end = self.parts + u8::from(self.parts > 0 && !self.is_centred && !self.is_shared[1]);
        let offset = if self.is_centred { 0.5 } else { 0.0 };
        (first..end).map(move |part| divide(key, (f64::from(part) + offset) / f64::from(self.parts)))
    }

    /// The distance between its samples, in lattice units.
    pub fn spacing(self, [from, to]: [Point; 2]) -> f32 {
        if self.parts == 0 { 0.0 } else { from.distance(to) / f32::from(self.parts) }
    }
}

/// The point at a share of an edge.
pub fn divide([from, to]: [Point; 2], share: f64) -> Point {
    Point::rounded(from.to_units().towards(to.to_units(), share))
}

/// Into how many parts to divide a portal of plain ground. The error of a sampled crossing grows with the square of the
/// spacing, and shrinks with the distance to the next corner, which is about the portal's length.
pub fn portal_parts(length_in_cells: f32) -> u8 {
    whole_parts(length_in_cells.sqrt())
}

/// The same with terrain, given the costs on its two sides.
pub fn terrain_parts(length_in_cells: f32, [cost, other]: [f32; 2]) -> u8 {
    if cost != other {
        return border_parts(length_in_cells);
    }
    let by_length = if length_in_cells > SHORT_PORTAL { portal_parts(length_in_cells) } else { 1 };
    let by_cost = whole_parts(length_in_cells * cost / TERRAIN_PART).max(by_length);
    by_cost.min(portal_parts(length_in_cells * (TERRAIN_STRETCH * cost).min(MOST_STRETCH)))
}

/// Into how many parts to divide an edge at which the cost changes, and so at which routes bend.
pub fn border_parts(length_in_cells: f32) -> u8 {
    whole_parts(length_in_cells)
}

fn whole_parts(parts: f32) -> u8 {
    parts.ceil().clamp(1.0, MOST_PARTS.into()) as u8
}
