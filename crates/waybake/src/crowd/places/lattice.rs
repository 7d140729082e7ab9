//! Spots for movers to stand on side by side, from a point outwards.
//!
//! In the open they form a hexagonal packing. Each is reached from an earlier one by a step that slides along walls, so
//! the packing bends round corners, runs down a lane in single file, and never leaks through a wall.

use super::discs::Discs;
use crate::crowd::constraints::{Constraints, walls_within};
use crate::crowd::{frontier::Frontier, terrain};
use crate::walls::{Wall, WallOwner};
use crate::{geometry::Vec2, map::ProfileView};

const SINE_60: f64 = 0.866_025_403_784_438_6;
const DIRECTIONS: [Vec2; 6] = [
    Vec2::new(1.0, 0.0),
    Vec2::new(-1.0, 0.0),
    Vec2::new(0.5, SINE_60),
    Vec2::new(-0.5, -SINE_60),
    Vec2::new(-0.5, SINE_60),
    Vec2::new(0.5, -SINE_60),
];
/// The share of the spacing that two spots keep at least, where walls have bent the packing.
const LEAST_SPACING: f64 = 0.97;
/// The share of the spacing by which a spot is at least farther out than the one that it was reached from. In the open
/// every spot is, so there its distance is the straight one.
const LEAST_GAIN: f64 = 0.45;
/// A step that meets a wall is taken in parts of this share of the spacing, and in at most so many.
const PART: f64 = 0.25;
const MOST_PARTS: usize = 10;
/// In spacings: how much farther out dear ground is taken to be, so that it is used only when the rest is full.
const DEAR_PENALTY: f64 = 50.0;
/// In pixels: what the spots of a mover with no radius keep from walls.
const LEAST_CLEARANCE: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub at: Vec2,
    /// About how far it is to walk there from the origin.
    pub distance: f64,
}

/// Yields every spot, the nearest first, whether or not anyone stands on it.
pub struct Lattice<'a> {
    view: ProfileView<'a>,
    origin: Vec2,
    spacing: f64,
    clearance: f64,
    dear: f32,
    /// It goes through doors and obstacles, and stops at the map's own walls alone.
    is_burrowing: bool,
    frontier: Frontier<Vec2>,
    /// The spot that was yielded last, whose neighbours have yet to be found.
    last: Option<Spot>,
    taken: Discs,
    walls: Vec<Wall>,
    constraints: Constraints,
}

impl<'a> Lattice<'a> {
    /// The origin may lie under a door or an obstacle. The spots then lead out from under it, by any open side.
    pub fn new(view: ProfileView<'a>, origin: Vec2, spacing: f64) -> Lattice<'a> {
        let mut frontier = Frontier::default();
        frontier.push(0.0, origin);
        Lattice {
            view,
            origin,
            spacing,
            clearance: view.radius().max(LEAST_CLEARANCE),
            dear: terrain::dear_at(view, origin),
            is_burrowing: false,
            frontier,
            last: None,
            taken: Discs::new(2.0 * spacing),
            walls: Vec::new(),
            constraints: Constraints::default(),
        }
    }

    pub fn burrowing(self) -> Lattice<'a> {
        Lattice { is_burrowing: true, ..self }
    }

    fn is_taken(&self, at: Vec2) -> bool {
        self.taken.overlaps(at, 0.5 * LEAST_SPACING * self.spacing)
    }

    fn spread(&mut self, from: Spot) {
        walls_within(self.view.walls(), from.at, self.clearance + 2.0 * self.spacing, &mut self.walls);
        let is_burrowing = self.is_burrowing;
        self.walls.retain(|wall| !is_burrowing || wall.owner == WallOwner::Map);
        for direction in DIRECTIONS {
            let Some(at) = self.step(from.at, direction).filter(|&at| !self.is_taken(at)) else { continue };
            let enters_dear =
                terrain::is_dear(self.view, at, self.dear) && !terrain::is_dear(self.view, from.at, self.dear);
            let gain = if enters_dear { DEAR_PENALTY } else { LEAST_GAIN };
            self.frontier.push(at.distance(self.origin).max(from.distance + gain * self.spacing), at);
        }
    }

    /// The point one spacing from `from` that a mover gets to by walking this way, and sliding along what it meets.
    fn step(&mut self, from: Vec2, direction: Vec2) -> Option<Vec2> {
        let to = from + direction * self.spacing;
        if self.walls.iter().all(|wall| wall.approach(from, to).1 >= self.clearance) {
            return Some(to);
        }
        let (mut at, part) = (from, PART * self.spacing);
        for _ in 0..MOST_PARTS {
            self.constraints.clear();
            // A wall stops only what is on its open side.
            for wall in self.walls.iter().filter(|wall| wall.faces(at)) {
                self.constraints.add_wall(wall, at, self.clearance, part);
            }
            let step = self.constraints.nearest(direction * part);
            let (before, after) = (at.distance(from), (at + step).distance(from));
            if after >= self.spacing {
                return Some(at + step * ((self.spacing - before) / (after - before)));
            }
            at += step;
        }
        None
    }
}

impl Iterator for Lattice<'_> {
    type Item = Spot;

    fn next(&mut self) -> Option<Spot> {
        if let Some(last) = self.last.take() {
            self.spread(last);
        }
        while let Some((distance, at)) = self.frontier.pop() {
            if !self.is_taken(at) {
                self.taken.insert(at, 0.5 * LEAST_SPACING * self.spacing);
                self.last = Some(Spot { at, distance });
                break;
            }
        }
        self.last
    }
}
