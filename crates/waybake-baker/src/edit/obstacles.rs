//! Obstacles that a game places and removes while it runs.

use super::{Edits, MapEdit, reshape::reshape, sealed::Sealed};
use waybake::{Error, FloorId, NavMap, ObstacleId, ProfileId, internal::edit};

/// Places and removes obstacles on a [`NavMap`], for every profile. Only the clusters that they touch are rebuilt.
///
/// A polygon is in the game's coordinates, has either winding, and fills even-odd. This needs none of the crate's
/// default features.
///
/// ```
/// use waybake_baker::{BakeOptions, Level, Obstacles, bake};
///
/// let mut map = bake(&Level::new(300.0, 100.0), &BakeOptions::for_radius(8.0))?.into_map();
/// let route = map.route([20.0, 50.0], [280.0, 50.0])?;
/// let hut = [[140.0, 30.0], [180.0, 30.0], [180.0, 70.0], [140.0, 70.0]];
/// assert!(!map.would_separate(hut, route.profile(), [20.0, 50.0], [280.0, 50.0])?);
///
/// let id = map.place_obstacle(hut)?;
/// assert!(map.blocks(&route));
/// map.remove_obstacle(id)?;
/// assert!(!map.blocks(&route));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Obstacles: Sealed {
    /// Makes a polygon a wall.
    fn place_obstacle(&mut self, polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<ObstacleId, Error>;

    /// Takes away an obstacle that was placed.
    fn remove_obstacle(&mut self, obstacle: ObstacleId) -> Result<(), Error>;

    /// Whether placing a polygon would take away the last route from `start` to `goal`, or cover one of them.
    /// It is false if there is no route even now.
    fn would_separate(
        &self,
        polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        profile: ProfileId,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
    ) -> Result<bool, Error>;

    /// The same for many starts at once, at about the cost of one: the indices of those that would lose their last route
    /// to `goal`, or be covered.
    fn would_cut_off(
        &self,
        polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        profile: ProfileId,
        starts: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        goal: impl Into<[f32; 2]>,
    ) -> Result<Vec<usize>, Error>;

    /// The same with a floor for each start and for the goal. The polygon is on [the map's floor](NavMap::on_floor).
    fn would_cut_off_on(
        &self,
        polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        profile: ProfileId,
        starts: impl IntoIterator<Item = (FloorId, impl Into<[f32; 2]>)>,
        goal: (FloorId, impl Into<[f32; 2]>),
    ) -> Result<Vec<usize>, Error>;
}

impl Obstacles for NavMap {
    fn place_obstacle(&mut self, polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<ObstacleId, Error> {
        Ok(self.edit(MapEdit::new().place_obstacle(polygon))?.obstacles[0])
    }

    fn remove_obstacle(&mut self, obstacle: ObstacleId) -> Result<(), Error> {
        self.edit(MapEdit::new().remove_obstacle(obstacle)).map(drop)
    }

    fn would_separate(
        &self,
        polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        profile: ProfileId,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
    ) -> Result<bool, Error> {
        Ok(!self.would_cut_off(polygon, profile, [start], goal)?.is_empty())
    }

    fn would_cut_off(
        &self,
        polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        profile: ProfileId,
        starts: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        goal: impl Into<[f32; 2]>,
    ) -> Result<Vec<usize>, Error> {
        let floor = self.present_floor();
        self.would_cut_off_on(polygon, profile, starts.into_iter().map(|start| (floor, start)), (floor, goal))
    }

    fn would_cut_off_on(
        &self,
        polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        profile: ProfileId,
        starts: impl IntoIterator<Item = (FloorId, impl Into<[f32; 2]>)>,
        (goal_floor, goal): (FloorId, impl Into<[f32; 2]>),
    ) -> Result<Vec<usize>, Error> {
        let reshaping = reshape(self, MapEdit::new().place_obstacle(polygon), Some(profile))?.reshaping;
        let starts: Vec<_> = starts.into_iter().map(|(floor, start)| (floor, start.into())).collect();
        edit::cut_off_by(self, *reshaping, profile, &starts, (goal_floor, goal.into()))
    }
}
