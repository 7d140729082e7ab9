//! What a question about the map is answered from. It is a copy, so a long answer does not hold the session's lock.

use std::sync::Arc;
use waybake::{NavMap, ProfileId};
use waybake_baker::{Level, ReadMap, Shape};

pub struct Snapshot {
    pub map: NavMap,
    pub profile: ProfileId,
    /// `None` until the map first bakes.
    pub read: Option<Arc<ReadMap>>,
    /// The outlines of what has been dug on the floor that is shown.
    pub dug: Vec<Vec<[f64; 2]>>,
}

impl Snapshot {
    /// The map's own walls, as Tiled has them.
    pub fn walls(&self) -> &[Shape] {
        self.level().map_or(&[], Level::walls)
    }

    /// That of the floor which is shown.
    pub fn level(&self) -> Option<&Level> {
        self.read.as_ref()?.level().each_floor().nth(self.map.present_floor().index())
    }
}
