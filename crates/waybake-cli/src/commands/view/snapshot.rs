//! What a question about the map is answered from. It is a copy, so a long answer does not hold the session's lock.

use std::sync::Arc;
use waybake::{NavMap, ProfileId};
use waybake_baker::{ReadMap, Shape};

pub struct Snapshot {
    pub map: NavMap,
    pub profile: ProfileId,
    /// `None` until the map first bakes.
    pub read: Option<Arc<ReadMap>>,
}

impl Snapshot {
    /// The map's own walls, as Tiled has them.
    pub fn walls(&self) -> &[Shape] {
        let floor = self.read.as_ref().and_then(|read| read.level().each_floor().nth(self.map.present_floor().index()));
        floor.map_or(&[], |floor| floor.walls())
    }
}
