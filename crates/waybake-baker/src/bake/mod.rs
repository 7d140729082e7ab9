//! The signatures of the bake, ahead of their bodies.
#![allow(unused, missing_docs)]
use crate::{BakeOptions, Diagnostic, Level};
use waybake::{Error, NavMap, ObstacleId, ProfileId};

#[derive(Clone, Debug)]
pub struct Baked {
    /// Goes into the blob. All zeros until whoever read the files sets it.
    pub(crate) source_hash: [u8; 32],
    pub(crate) warnings: Vec<Diagnostic>,
}
impl Baked {
    pub fn map(&self) -> &NavMap {
        todo!()
    }
    pub fn into_map(self) -> NavMap {
        todo!()
    }
    pub fn to_bytes(&self) -> Vec<u8> {
        todo!()
    }
    /// Nothing is walkable; a radius cuts a region off; a profile names a terrain that the level lacks.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
/// Checks the level and the options (costs, radii, coordinates, link ends), naming each shape's label.
pub fn bake(level: &Level, options: &BakeOptions) -> Result<Baked, Diagnostic> {
    todo!()
}

/// In the game's coordinates.
pub trait Obstacles {
    fn place_obstacle(&mut self, polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<ObstacleId, Error>;
    fn remove_obstacle(&mut self, obstacle: ObstacleId) -> Result<(), Error>;
}
impl Obstacles for NavMap {
    fn place_obstacle(&mut self, polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<ObstacleId, Error> {
        todo!()
    }
    fn remove_obstacle(&mut self, obstacle: ObstacleId) -> Result<(), Error> {
        todo!()
    }
}
