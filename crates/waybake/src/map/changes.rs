//! How a map differs from what was baked. With the blob, this says all that there is to know of it.

use super::history::History;
use crate::{
    base::ObstacleId,
    format::LevelData,
    geometry::{Bounds, Ring},
};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Changes {
    pub history: History,
    pub open_doors: Vec<bool>,
    pub open_links: Vec<bool>,
    /// In the order of their ids.
    pub obstacles: Vec<Arc<Obstacle>>,
    pub next_obstacle: ObstacleId,
}

/// A polygon that the game has made a wall.
#[derive(Debug)]
pub struct Obstacle {
    pub id: ObstacleId,
    /// As the game gave it, in its coordinates.
    pub outline: Vec<[f32; 2]>,
    pub rings: Vec<Ring>,
    /// Per profile.
    pub grown: Vec<Grown>,
}

/// Where an obstacle keeps the centre of one profile's movers from being.
#[derive(Debug)]
pub struct Grown {
    pub rings: Vec<Ring>,
    pub bounds: Bounds,
}

impl Changes {
    /// Those of a map that has just been loaded. `fingerprint` differs between blobs.
    pub fn none(level: &LevelData, fingerprint: u64) -> Changes {
        Changes {
            history: History::new(fingerprint),
            open_doors: level.doors.iter().map(|door| door.is_open).collect(),
            open_links: level.links.iter().map(|link| link.is_open).collect(),
            obstacles: Vec::new(),
            next_obstacle: ObstacleId(0),
        }
    }
}

impl Obstacle {
    /// Holds all that it keeps any profile from.
    pub fn bounds(&self) -> Bounds {
        self.grown.iter().fold(Bounds::EMPTY, |whole, grown| whole.union(grown.bounds))
    }
}

impl Grown {
    pub fn new(rings: Vec<Ring>) -> Grown {
        Grown { bounds: Bounds::around(rings.iter().flatten().copied()), rings }
    }
}
