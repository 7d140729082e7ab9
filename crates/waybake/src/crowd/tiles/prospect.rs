//! What each tile near a mover is worth to it: the cost from there to the farthest tile of its way that is near too.
//!
//! So a mover needs only its route, and no table of the whole map, to tell a step aside from a step back.

use super::board::{Board, Step, Tile};
use super::occupancy::{Hold, Occupancy};
use super::wish::way_of;
use crate::crowd::scene::Scene;
use crate::geometry::Vec2;

/// In steps: how far it looks.
const REACH: u8 = 3;
/// In steps: how far a mover goes out of its way to leave one that rests in peace.
const CONSIDERATION: f64 = 3.0;

pub struct Prospect {
    /// The mover's own tile comes first.
    places: Vec<Place>,
    /// How many corners of the course the way to the target stands for.
    pub corners: usize,
}

struct Place {
    tile: Tile,
    centre: Vec2,
    depth: u8,
    /// What it costs to come onto it, beyond the step. It is infinite under a mover that will not make room.
    penalty: f64,
    /// The steps from it, each with the index of the place that it leads to.
    steps: Vec<(usize, f64)>,
    /// The cost from it to the target, and the place that comes next on that way.
    rest: f64,
    next: Option<usize>,
}

impl Prospect {
    /// `at` is the centre of the mover's tile.
    pub fn of(scene: &Scene, occupancy: &Occupancy, board: Board, mover: usize, at: Vec2) -> Prospect {
        let mut prospect = Prospect { places: places_round(scene, occupancy, board, mover, at), corners: 0 };
        let mut target = 0;
        for (corner, tile) in way_of(board, scene.agent(mover)) {
            let Some(place) = prospect.find(tile) else { break };
            if prospect.places[place].penalty.is_finite() {
                (target, prospect.corners) = (place, corner + 1);
            }
        }
        prospect.spread_from(target);
        prospect
    }

    fn find(&self, tile: Tile) -> Option<usize> {
        self.places.iter().position(|place| place.tile == tile)
    }

    /// Dijkstra's algorithm. There are too few places for a heap to pay.
    fn spread_from(&mut self, target: usize) {
        self.places[target].rest = 0.0;
        let mut open = vec![target];
        while let Some(least) = (0..open.len()).min_by_key(|&entry| self.places[open[entry]].rest.to_bits()) {
            let index = open.swap_remove(least);
            let entering = self.places[index].rest + self.places[index].penalty;
            for (other, cost) in std::mem::take(&mut self.places[index].steps) {
                let place = &mut self.places[other];
                if entering + cost < place.rest {
                    open.extend(place.rest.is_infinite().then_some(other));
                    (place.rest, place.next) = (entering + cost, Some(index));
                }
            }
        }
    }

    /// The cost to the target from where the mover is.
    pub fn here(&self) -> f64 {
        self.places[0].rest
    }

    /// The same by way of one of its steps.
    pub fn by(&self, step: &Step) -> f64 {
        let place = self.find(step.to).map(|place| &self.places[place]);
        place.map_or(f64::INFINITY, |place| step.cost + place.penalty + place.rest)
    }

    /// The centres on the way from a tile to the target, without the tile's own. `None` if there is no such way.
    pub fn way_from(&self, tile: Tile) -> Option<Vec<Vec2>> {
        let first = self.find(tile).map(|place| &self.places[place]).filter(|place| place.rest.is_finite())?;
        let places = std::iter::successors(first.next, |&place| self.places[place].next);
        Some(places.map(|place| self.places[place].centre).collect())
    }
}

fn places_round(scene: &Scene, occupancy: &Occupancy, board: Board, mover: usize, at: Vec2) -> Vec<Place> {
    let place = |tile: Tile, centre: Vec2, depth: u8| {
        let is_resting = |other: usize| scene.agent(other).activity.rest().is_some() && scene.body(other).is_standing();
        let penalty = if depth > 0 && occupancy.fixture(scene, mover, tile, board).is_some() {
            f64::INFINITY
        } else if occupancy.all(scene, mover, tile, Hold::Has).any(is_resting) {
            CONSIDERATION * board.stride()
        } else {
            0.0
        };
        Place { tile, centre, depth, penalty, steps: Vec::new(), rest: f64::INFINITY, next: None }
    };
    let (mut places, mut index) = (vec![place(board.tile_at(at), at, 0)], 0);
    while let Some(&Place { centre, depth, .. }) = places.get(index) {
        for step in board.steps_from(centre).into_iter().filter(|step| !occupancy.is_flanked(scene, mover, step)) {
            let mut other = places.iter().position(|place| place.tile == step.to);
            if other.is_none() && depth < REACH {
                other = Some(places.len());
                places.push(place(step.to, step.ends[1], depth + 1));
            }
            places[index].steps.extend(other.map(|other| (other, step.cost)));
        }
        index += 1;
    }
    places
}
