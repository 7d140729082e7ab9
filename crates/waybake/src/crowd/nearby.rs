//! A game's questions about who is near a point.

use super::simulation::Simulation;
use crate::{base::sort::sort_by, geometry::Vec2};

/// In pixels: the distance within which the nearest mover is looked for first, and the factor by which that then grows.
const FIRST_DISTANCE: f64 = 64.0;
const GROWTH: f64 = 4.0;

/// The movers whose bodies come within a distance of a point, the nearest first.
pub fn within(crowd: &Simulation, point: Vec2, distance: f64) -> Vec<usize> {
    let bodies = &crowd.roster.store.bodies;
    let gap = |index: usize| bodies[index].position.distance(point) - bodies[index].radius;
    let mut found = crowd.broadphase.within(bodies, point, distance);
    sort_by(&mut found, |&a, &b| gap(a).total_cmp(&gap(b)).then(a.cmp(&b)));
    found
}

/// The first of those that `accept` allows. It is asked once at most for each.
pub fn nearest(crowd: &Simulation, point: Vec2, distance: f64, mut accept: impl FnMut(usize) -> bool) -> Option<usize> {
    let (mut reach, mut asked) = (FIRST_DISTANCE, 0);
    loop {
        let found = within(crowd, point, reach.min(distance));
        let nearest = found[asked..].iter().copied().find(|&index| accept(index));
        if nearest.is_some() || reach >= distance || found.len() == crowd.roster.store.len() {
            return nearest;
        }
        asked = found.len();
        reach *= GROWTH;
    }
}
