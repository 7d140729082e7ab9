//! What the baker needs in order to prepare an edit of a loaded map, and to apply it.

pub use crate::{
    map::{Carving, Dirty, Edit, Grown, MapState, Obstacle, ProfileView},
    navmesh::{ClusterId, NavMesh, leaf::Patch},
};

use crate::{api::NavMap, base::Error};

pub fn state(map: &NavMap) -> &MapState {
    map.state()
}

/// An edit that fails changes nothing.
pub fn apply(map: &mut NavMap, edit: Edit) -> Result<(), Error> {
    map.apply(edit)
}
