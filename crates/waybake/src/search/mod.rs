//! Finding ways through a hierarchy, on the lattice.

mod climb;
mod hops;
mod links;
mod nearby;
mod plain;
mod polish;
mod terrain;

pub(crate) use links::{LinkSearch, LinkTable, LinkView};

use crate::{
    geometry::Point,
    hierarchy::{Hierarchy, Place},
    mesh::Funnel,
};
use climb::Climb;
use hops::Hops;
use nearby::Nearby;
use polish::Stop;

/// Scratch space for finding one walk, and the result.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    /// From the start to the goal, both included.
    pub way: Vec<Point>,
    /// From the start, and from the goal.
    climbs: [Climb; 2],
    hops: Hops,
    funnel: Funnel,
    nearby: Nearby,
    stops: [Vec<Stop>; 2],
}

impl Search {
    /// Finds the cheapest walk between two places. Returns its cost in lattice units.
    pub fn walk(&mut self, mesh: &Hierarchy, from: Place, to: Place) -> Option<f32> {
        if mesh.island(from.spot.leaf) != mesh.island(to.spot.leaf) {
            return None;
        }
        match mesh.least_cost {
            None => self.over_plain_ground(mesh, from, to),
            Some(_) => self.over_terrain(mesh, from, to),
        }
    }
}

/// The length of a way, in lattice units.
fn length(way: &[Point]) -> f32 {
    way.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}
