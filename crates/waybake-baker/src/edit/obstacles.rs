//! Obstacles that a game places and removes while it runs.

use super::carve::carve;
use crate::{
    Shape,
    meshing::{area, offset::Offsetter},
};
use waybake::{
    Error, NavMap, ObstacleId, Pathfinder, ProfileId, RouteOptions,
    internal::{
        edit::{self, Carving, Edit, Grown, Obstacle},
        errors::{invalid, not_finite, unknown_id},
        ranges::MAX_COORDINATE,
    },
};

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
pub trait Obstacles: sealed::Sealed {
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
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for waybake::NavMap {}
}

impl Obstacles for NavMap {
    fn place_obstacle(&mut self, polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<ObstacleId, Error> {
        let obstacle = obstacle(self, polygon.into_iter().map(Into::into).collect())?;
        let id = obstacle.id;
        let standing: Vec<_> = edit::state(self).obstacles().chain([&obstacle]).collect();
        let carving = carving(self, &obstacle, &standing)?;
        edit::apply(self, Edit::PlaceObstacle { obstacle, carving })?;
        Ok(id)
    }

    fn remove_obstacle(&mut self, obstacle: ObstacleId) -> Result<(), Error> {
        let (removed, standing): (Vec<_>, Vec<_>) = edit::state(self).obstacles().partition(|one| one.id == obstacle);
        let carving = carving(self, removed.first().ok_or(unknown_id("obstacle"))?, &standing)?;
        edit::apply(self, Edit::RemoveObstacle { obstacle, carving })
    }

    fn would_separate(
        &self,
        polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        profile: ProfileId,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
    ) -> Result<bool, Error> {
        let start = start.into();
        let goal = goal.into();
        let options = RouteOptions::new().profile(profile);
        let mut after = self.clone();
        let mut pathfinder = Pathfinder::new();
        after.place_obstacle(polygon)?;
        match pathfinder.route_with(self, start, goal, &options) {
            Ok(_) => Ok(pathfinder.route_with(&after, start, goal, &options).is_err()),
            Err(Error::Unreachable) => Ok(false),
            Err(error) => Err(error),
        }
    }
}

/// Checks the game's outline, and grows it by each profile's radius.
fn obstacle(map: &NavMap, outline: Vec<[f32; 2]>) -> Result<Obstacle, Error> {
    let pixels: Vec<[f64; 2]> = outline.iter().map(|&point| map.coordinates().to_pixels(point)).collect();
    if !pixels.iter().flatten().all(|value| value.is_finite()) {
        return Err(not_finite("obstacle's outline"));
    }
    if pixels.iter().flatten().any(|value| value.abs() > MAX_COORDINATE) {
        return Err(invalid("obstacle", "within 2,000,000 pixels of the map's origin"));
    }
    let rings = area::fill(&Shape::polygon(pixels));
    if rings.is_empty() {
        return Err(invalid("obstacle", "a polygon with some area"));
    }

    let state = edit::state(map);
    let radii = map.profiles().iter().map(|profile| state.view(profile.id()).radius());
    let grown = radii.map(|radius| Grown::new(Offsetter::new(radius, rings.iter()).grow(&rings))).collect();
    Ok(Obstacle { id: state.next_obstacle(), outline, rings, grown })
}

/// Carves every profile where one obstacle comes or goes, given all that stand afterwards.
fn carving(map: &NavMap, changed: &Obstacle, standing: &[&Obstacle]) -> Result<Carving, Error> {
    let carve_profile = |profile: ProfileId| {
        let grown: Vec<&Grown> = standing.iter().map(|obstacle| &obstacle.grown[profile.index()]).collect();
        carve(edit::state(map).view(profile).mesh(), changed.grown[profile.index()].bounds, &grown)
            .map_err(|_| invalid("obstacle", "clear of points at which many edges almost meet"))
    };
    map.profiles().iter().map(|profile| carve_profile(profile.id())).collect()
}
