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
        self.read.as_ref().map_or(&[], |read| read.level().walls())
    }
}
