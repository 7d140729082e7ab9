//! Obstacles that a game places and removes while it runs.

use super::{
    area,
    carve::{Grown, carve},
    offset::Offsetter,
};
use crate::Shape;
use waybake::{
    Error, NavMap, ObstacleId, Pathfinder, ProfileId, RouteOptions,
    internal::{self, Bounds, Carving, MAX_COORDINATE, Placed, Ring, invalid, not_finite, unknown_id},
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
        place(self, polygon.into_iter().map(Into::into).collect())
    }

    fn remove_obstacle(&mut self, obstacle: ObstacleId) -> Result<(), Error> {
        let slots = self.profiles().iter().map(|profile| {
            let mut standing = internal::obstacle_rings(self, profile.id());
            let (_, _, bounds) = standing.find(|(id, ..)| *id == obstacle).ok_or(unknown_id("obstacle"))?;
            carve_profile(self, profile.id(), bounds, obstacle, None)
        });
        let slots = slots.collect::<Result<_, _>>()?;
        internal::carve(self, Carving { obstacle, placed: None, slots })
    }

    fn would_separate(
        &self,
        polygon: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        profile: ProfileId,
        start: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
    ) -> Result<bool, Error> {
        let (start, goal, options) = (start.into(), goal.into(), RouteOptions::new().profile(profile));
        let (mut after, mut pathfinder) = (self.clone(), Pathfinder::new());
        after.place_obstacle(polygon)?;
        match pathfinder.route_with(self, start, goal, &options) {
            Ok(_) => Ok(pathfinder.route_with(&after, start, goal, &options).is_err()),
            Err(Error::Unreachable) => Ok(false),
            Err(error) => Err(error),
        }
    }
}

fn place(map: &mut NavMap, outline: Vec<[f32; 2]>) -> Result<ObstacleId, Error> {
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

    let obstacle = internal::next_obstacle(map);
    let (mut grown, mut slots) = (Vec::<Vec<Ring>>::new(), Vec::new());
    for profile in map.profiles() {
        let wider = Offsetter::new(internal::radius(map, profile.id()), rings.iter()).grow(&rings);
        let bounds = Bounds::around(wider.iter().flatten().copied());
        slots.push(carve_profile(map, profile.id(), bounds, obstacle, Some(Grown { rings: &wider, bounds }))?);
        grown.push(wider);
    }
    internal::carve(map, Carving { obstacle, placed: Some(Placed { outline, rings, grown }), slots })?;
    Ok(obstacle)
}

/// Carves one profile as if `obstacle`, which lies within `changed`, were `placed` or else gone.
fn carve_profile(
    map: &NavMap,
    profile: ProfileId,
    changed: Bounds,
    obstacle: ObstacleId,
    placed: Option<Grown<'_>>,
) -> Result<Vec<(internal::ClusterId, Option<internal::Layout>)>, Error> {
    let others = internal::obstacle_rings(map, profile).filter(|(id, ..)| *id != obstacle);
    let standing: Vec<_> = others.map(|(_, rings, bounds)| Grown { rings, bounds }).chain(placed).collect();
    carve(internal::hierarchy(map, profile), changed, &standing)
        .map_err(|_| invalid("obstacle", "clear of points at which many edges almost meet"))
}
