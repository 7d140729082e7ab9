//! What a game draws to see how its map and its movers are doing.

use super::{crowd::Crowd, map::NavMap};
use crate::{
    base::{Error, FloorId, ProfileId},
    routing::debug::{self, DebugLayer, DebugTriangle},
};

impl NavMap {
    /// The two ends of each line of a layer, as doors and edits leave it, on [the floor](NavMap::on_floor) that the map
    /// is on. It takes time in proportion to the map, so keep the result until the [revision](NavMap::revision) changes.
    ///
    /// ```
    /// # let map = waybake::NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
    /// for [from, to] in map.debug_lines(map.profiles()[0].id(), waybake::DebugLayer::Walls)? {
    ///     println!("a line from {from:?} to {to:?}");
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn debug_lines(&self, profile: ProfileId, layer: DebugLayer) -> Result<Vec<[[f32; 2]; 2]>, Error> {
        Ok(debug::lines(self.state().checked_view(profile)?, self.floor, self.state().bounds(), layer))
    }

    /// The same for triangles to fill, which cover where the centre of a profile's mover can be.
    pub fn debug_triangles(&self, profile: ProfileId) -> Result<Vec<DebugTriangle>, Error> {
        Ok(debug::triangles(self.state().checked_view(profile)?, self.floor))
    }
}

impl Crowd {
    /// The two ends of each stretch that any mover has still to walk on a floor. For one mover, see
    /// [`points_ahead`](Crowd::points_ahead).
    pub fn debug_lines(&self, floor: FloorId) -> impl Iterator<Item = [[f32; 2]; 2]> {
        let (store, coordinates) = (self.store(), self.coordinates());
        let stretches = store.indices().flat_map(move |index| {
            let ahead = store.agents[index].course.ahead();
            ahead.scan(store.bodies[index].position, |from, to| Some([std::mem::replace(from, to), to]))
        });
        stretches
            .filter(move |ends| ends.iter().all(|&end| coordinates.floor_at(end) == floor))
            .map(move |ends| ends.map(|end| coordinates.position_out(end)))
    }
}
