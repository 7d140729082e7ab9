//! Finding free ground for movers that cannot stay where they are: under a building or a door, or in a heap.
//! They are put there at once, never through a wall and never on top of another.

use super::agent::body::Body;
use super::places::{discs::Discs, lattice::Lattice, sight::enters_solid};
use crate::map::{MapState, ProfileView};
use crate::{base::sort::sort_by, geometry::Vec2};

/// In a mover's sizes: the steps in which ground for one mover is searched, and from centre to centre in a heap that is
/// spread out.
const SEARCH_STEP: f64 = 1.0;
const HEAP_SPACING: f64 = 2.3;
/// The most spots that are looked at for one mover.
const MOST_SPOTS: usize = 20_000;
/// More than this many that are put within a diameter of each other are a heap. Fewer shoulder each other apart.
const HEAP: usize = 24;
/// In pixels: the gap that a mover is given from the others.
const GAP: f64 = 0.05;

/// All bodies but some, to which those are added again as they are given ground.
pub struct Ground<'a> {
    map: &'a MapState,
    bodies: &'a [Body],
    taken: Discs,
}

impl<'a> Ground<'a> {
    /// `homeless` is in ascending order, and not empty.
    pub fn without(map: &'a MapState, bodies: &'a [Body], homeless: &[usize]) -> Ground<'a> {
        let largest = bodies.iter().map(Body::size).fold(0.0, f64::max);
        let mut taken = Discs::new((4.0 * bodies[homeless[0]].size()).max(0.25 * largest));
        for (index, body) in bodies.iter().enumerate() {
            if body.is_present() && body.layers != 0 && homeless.binary_search(&index).is_err() {
                taken.insert(body.position, body.radius);
            }
        }
        Ground { map, bodies, taken }
    }

    /// The nearest free ground on a mover's own side of every wall. `None` if there is none at all.
    pub fn way_out(&mut self, index: usize) -> Option<Vec2> {
        let body = &self.bodies[index];
        let (view, from) = (body.view(self.map), body.position);
        let nearest = view.nearest_walkable(from).filter(|&to| !enters_solid(view, from, to));
        let lattice = || Lattice::new(view, from, SEARCH_STEP * body.size());
        // One that lies under several obstacles has to pass through the others.
        let spots = lattice().take(MOST_SPOTS).chain(lattice().burrowing().take(MOST_SPOTS));
        self.take_first(view, body, nearest.into_iter().chain(spots.map(|spot| spot.at)))
    }

    /// Spots for a heap of movers, round the first of them. One that there is no room for stays where it is.
    pub fn spread(&mut self, heap: &[usize]) -> Vec<Option<Vec2>> {
        let widest = heap.iter().map(|&index| &self.bodies[index]).max_by(|a, b| a.radius.total_cmp(&b.radius));
        let Some(widest) = widest else { return Vec::new() };
        let lattice = Lattice::new(widest.view(self.map), widest.position, HEAP_SPACING * widest.size());
        let mut spots = lattice.take(MOST_SPOTS + 4 * self.bodies.len()).map(|spot| spot.at);
        let place = |&index: &usize| {
            let body = &self.bodies[index];
            self.take_first(body.view(self.map), body, &mut spots)
        };
        heap.iter().map(place).collect()
    }

    fn take_first(&mut self, view: ProfileView, body: &Body, mut spots: impl Iterator<Item = Vec2>) -> Option<Vec2> {
        let is_solid = body.layers != 0;
        let spot =
            spots.find(|&at| !(is_solid && self.taken.overlaps(at, body.radius + GAP)) && view.is_walkable(at))?;
        if is_solid {
            self.taken.insert(spot, body.radius);
        }
        Some(spot)
    }
}

/// Those of the newcomers that lie in heaps, a list for each heap.
pub fn heaps(bodies: &[Body], newcomers: &[usize]) -> Vec<Vec<usize>> {
    if newcomers.len() <= HEAP {
        return Vec::new();
    }
    let cell = |&index: &usize| {
        let body = &bodies[index];
        let side = 2.0 * body.size();
        (body.profile, (body.position.x / side).floor() as i64, (body.position.y / side).floor() as i64)
    };
    let is_movable = |&index: &usize| {
        bodies[index].collides(&bodies[index]) && bodies[index].radius > 0.0 && !bodies[index].is_tile_locked
    };
    let mut sorted: Vec<_> = newcomers.iter().copied().filter(is_movable).map(|index| (cell(&index), index)).collect();
    sort_by(&mut sorted, Ord::cmp);
    let heaps = sorted.chunk_by(|a, b| a.0 == b.0).filter(|heap| heap.len() > HEAP);
    heaps.map(|heap| heap.iter().map(|&(_, index)| index).collect()).collect()
}
