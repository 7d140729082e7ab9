//! Exploring the ground round a mover, nearest first, by the steps that its body could really take.
//!
//! Each step slides along walls as a mover's does, so the flood finds its way into a lane of any width and angle.

use crate::mover::{
    body::Body,
    limits::{Limits, walls_within},
};
use crate::{NavMap, geometry::Vec2, walls::Wall};
use std::f64::consts::FRAC_1_SQRT_2;

/// In the mover's sizes: the length of a step, and the side of the cells that hold one place each.
const STEP: f64 = 0.9;
const CELL: f64 = 0.6;
/// The side, in cells, of the square that a flood can cover.
const WINDOW: usize = 256;
/// The most places that one flood looks at. In a lane that is the whole window.
const MOST_PLACES: usize = 1200;
/// The parts that a step is taken in where it meets a wall, so that it can curl round a corner.
const SLIDES: usize = 2;

pub(super) const DIRECTIONS: [Vec2; 8] = [
    Vec2::new(1.0, 0.0),
    Vec2::new(0.0, 1.0),
    Vec2::new(-1.0, 0.0),
    Vec2::new(0.0, -1.0),
    Vec2::new(FRAC_1_SQRT_2, FRAC_1_SQRT_2),
    Vec2::new(-FRAC_1_SQRT_2, FRAC_1_SQRT_2),
    Vec2::new(-FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
    Vec2::new(FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub at: Vec2,
    /// The place that it was reached from. The first is its own.
    pub parent: usize,
    pub distance: f64,
    /// The distance, and the tolls on the way.
    pub cost: f64,
}

#[derive(Debug, Default)]
pub(super) struct Flood {
    pub places: Vec<Place>,
    /// Two bits a cell: whether it has a place in the open, and one against a wall.
    seen: Vec<u64>,
    walls: Vec<Wall>,
    limits: Limits,
}

impl Flood {
    pub fn start(&mut self, at: Vec2) {
        self.places.clear();
        self.places.push(Place { at, parent: 0, distance: 0.0, cost: 0.0 });
        self.seen.clear();
        self.seen.resize(2 * WINDOW * WINDOW / 64, 0);
    }

    /// Adds the places one step on from this one. `toll` gives the extra cost of each pixel of a step, or bars it.
    pub fn spread(&mut self, map: &NavMap, body: &Body, parent: usize, toll: impl Fn(Vec2, Vec2) -> Option<f64>) {
        let (from, step) = (self.places[parent], STEP * body.size());
        walls_within(map, body.profile, from.at, body.clearance + 1.5 * step, &mut self.walls);
        for direction in DIRECTIONS {
            let (at, has_slid) = self.slide(body, from.at, direction * step);
            let Some(bit) = self.bit(body, at, has_slid) else { continue };
            if self.seen[bit / 64] >> (bit % 64) & 1 == 0
                && self.places.len() < MOST_PLACES
                && let Some(toll) = toll(from.at, at)
            {
                self.seen[bit / 64] |= 1 << (bit % 64);
                let length = from.at.distance(at);
                self.places.push(Place {
                    at,
                    parent,
                    distance: from.distance + length,
                    cost: from.cost + length * (1.0 + toll),
                });
            }
        }
    }

    fn slide(&mut self, body: &Body, mut at: Vec2, step: Vec2) -> (Vec2, bool) {
        let (part, mut has_slid) = (step * (1.0 / SLIDES as f64), false);
        let mut left = 0.9 * SLIDES as f64;
        for _ in 0..3 * SLIDES {
            self.limits.clear();
            for wall in &self.walls {
                self.limits.add_wall(wall, at, body.clearance, STEP * body.size() / SLIDES as f64);
            }
            let allowed = self.limits.nearest(part);
            (at, has_slid) = (at + allowed, has_slid || allowed != part);
            let share = if has_slid { allowed.length() / part.length() } else { 1.0 };
            left -= share;
            if left <= 0.0 || share < 0.05 {
                break;
            }
        }
        (at, has_slid)
    }

    fn bit(&self, body: &Body, at: Vec2, has_slid: bool) -> Option<usize> {
        let cell = (at - self.places[0].at) * (1.0 / (CELL * body.size()));
        let [column, row] = [cell.x, cell.y].map(|cells| cells + 0.5 * WINDOW as f64 + 0.5);
        let is_inside = [column, row].iter().all(|cells| (0.0..WINDOW as f64).contains(cells));
        is_inside.then(|| 2 * (row as usize * WINDOW + column as usize) + usize::from(has_slid))
    }

    /// The points by which a place was reached, from it back to the start.
    pub fn way_back(&self, place: usize) -> impl Iterator<Item = Vec2> {
        let parent = |&place: &usize| (place > 0).then(|| self.places[place].parent);
        std::iter::successors(Some(place), parent).map(|place| self.places[place].at)
    }
}
