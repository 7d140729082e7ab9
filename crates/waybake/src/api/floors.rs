//! The floors of a map, and choosing the one that a call is about.

use super::map::NavMap;
use crate::base::{Error, FloorId, unknown_id};
use std::ops::{Deref, DerefMut};

/// A storey, a bridge or an interior. Each has its own walls, and movers on different floors do not meet.
#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    pub(super) id: FloorId,
    pub(super) name: String,
}

impl Floor {
    /// The id that [`NavMap::on_floor`] takes.
    pub fn id(&self) -> FloorId {
        self.id
    }

    /// The name that it was baked with.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// A map whose edits are [on one floor](NavMap::on_floor_mut), until this is dropped.
#[derive(Debug)]
pub struct OnFloor<'a> {
    map: &'a mut NavMap,
    before: FloorId,
}

impl NavMap {
    /// A clone that takes every position to be on this floor, in its own queries and in those that it is given to.
    ///
    /// ```
    /// # use waybake::{Error, NavMap, Pathfinder, RouteOptions};
    /// fn way_out(map: &NavMap, pathfinder: &mut Pathfinder, from: [f32; 2]) -> Result<f32, Error> {
    ///     let (cellar, well) = (map.on_floor(map.floor("cellar")?)?, map.marker("well")?);
    ///     pathfinder.cost(&cellar, from, well.position(), &RouteOptions::new().goal_floor(well.floor()))
    /// }
    /// ```
    pub fn on_floor(&self, floor: FloorId) -> Result<NavMap, Error> {
        let mut clone = self.clone();
        clone.set_floor(floor)?;
        Ok(clone)
    }

    /// The map itself, for an edit on this floor: `map.on_floor_mut(attic)?.place_obstacle(chest)`.
    pub fn on_floor_mut(&mut self, floor: FloorId) -> Result<OnFloor<'_>, Error> {
        let before = self.floor;
        self.set_floor(floor)?;
        Ok(OnFloor { map: self, before })
    }

    /// The floor that it takes positions to be on: the first, unless it is from [`NavMap::on_floor`].
    pub fn present_floor(&self) -> FloorId {
        self.floor
    }

    #[doc(hidden)]
    pub fn set_floor(&mut self, floor: FloorId) -> Result<(), Error> {
        self.floors().get(floor.index()).ok_or(unknown_id("floor"))?;
        self.floor = floor;
        Ok(())
    }
}

impl Deref for OnFloor<'_> {
    type Target = NavMap;

    fn deref(&self) -> &NavMap {
        self.map
    }
}

impl DerefMut for OnFloor<'_> {
    fn deref_mut(&mut self) -> &mut NavMap {
        self.map
    }
}

impl Drop for OnFloor<'_> {
    fn drop(&mut self) {
        // The game may have put another map in its place.
        self.map.floor = if self.before.index() < self.map.floors().len() { self.before } else { FloorId::default() };
    }
}
