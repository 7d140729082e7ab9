//! The records of the section `LEVL`.

use super::{Apart, List, Text};
use crate::{
    base::{
        ranges::{COSTS, MAX_LINK_COST, MAX_RADIUS},
        require,
    },
    geometry::{Bounds, Coordinates, Point},
};
use bincode::{Decode, Encode};
use std::sync::Arc;

/// Rings that do not cross, each with the area that it outlines on its left.
pub type Outlines = List<List<Point>>;

/// All that is not a mesh.
#[derive(Clone, Debug, Encode, Decode)]
pub struct LevelData {
    pub coordinates: CoordinatesData,
    pub bounds: Bounds,
    pub profiles: List<ProfileData>,
    /// The true outlines of the ground that is neither wall nor blocked terrain. Profiles that block alike share one.
    /// If all of them block something, one more follows that has only the walls.
    pub open_ground: List<Outlines>,
    /// The name of each terrain, which may be empty.
    pub terrains: List<Text>,
    pub surface: SurfaceData,
    pub zones: List<ZoneData>,
    pub doors: List<DoorData>,
    pub links: List<LinkData>,
    pub markers: List<MarkerData>,
    pub plane: Apart,
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct CoordinatesData {
    origin: [f64; 2],
    scale: f64,
    y_up: bool,
}

impl CoordinatesData {
    pub fn of(coordinates: Coordinates) -> CoordinatesData {
        CoordinatesData { origin: coordinates.origin(), scale: coordinates.scale(), y_up: coordinates.is_y_up() }
    }
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct ProfileData {
    pub name: Text,
    /// In pixels.
    pub radius: f64,
    /// An index into the level's `open_ground`.
    pub open_ground: u32,
    /// The cost of plain ground, and then that of each terrain. Infinite where it is blocked.
    pub costs: List<f32>,
}

/// Triangles that cover the terrain, the slow ground and the zones.
#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct SurfaceData {
    pub kinds: List<SurfaceKind>,
    /// Each with an index into `kinds`.
    pub triangles: Arc<List<([Point; 3], u32)>>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct SurfaceKind {
    /// 0 is plain ground, and the level's terrains follow.
    pub terrain: u32,
    pub speed: f32,
    pub zones: List<u32>,
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct ZoneData {
    pub name: Text,
    pub outlines: Outlines,
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct DoorData {
    pub name: Text,
    pub outlines: Outlines,
    pub is_open: bool,
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct LinkData {
    pub name: Text,
    pub ends: [Point; 2],
    /// In pixels.
    pub cost: f64,
    pub is_one_way: bool,
    pub is_open: bool,
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct MarkerData {
    pub name: Text,
    pub class: Text,
    /// In pixels; at least one.
    pub points: List<[f64; 2]>,
}

impl LevelData {
    pub(crate) fn to_coordinates(&self) -> Coordinates {
        let CoordinatesData { origin, scale, y_up } = self.coordinates;
        Coordinates::default()
            .with_origin(origin)
            .with_scale(scale)
            .with_y_up(y_up)
            .with_stretch(self.plane.0.stretch)
            .with_floors(self.plane.0.floors.row())
    }

    /// Checks every index and range, so that queries can trust them.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        require(self.to_coordinates().is_valid(), "its coordinates are not finite")?;
        if cfg!(feature = "full") {
            self.plane.0.check()?;
        }
        require(!self.profiles.is_empty(), "it has no profile")?;
        for profile in self.profiles.iter() {
            require((0.0..=MAX_RADIUS).contains(&profile.radius), "a radius is out of range")?;
            require((profile.open_ground as usize) < self.open_ground.len(), "a profile has no walls")?;
            require(profile.costs.len() == self.terrains.len() + 1, "a profile has a wrong number of costs")?;
            require(
                profile.costs.iter().all(|cost| COSTS.contains(cost) || *cost == f32::INFINITY),
                "a cost is out of range",
            )?;
        }
        for kind in self.surface.kinds.iter() {
            require(kind.terrain as usize <= self.terrains.len(), "the ground names an unknown terrain")?;
            require(kind.speed > 0.0 && kind.speed.is_finite(), "a speed is out of range")?;
            require(
                kind.zones.iter().all(|&zone| (zone as usize) < self.zones.len()),
                "the ground names an unknown zone",
            )?;
        }
        let triangles = self.surface.triangles.iter();
        require(
            triangles.clone().all(|(_, kind)| (*kind as usize) < self.surface.kinds.len()),
            "the ground is of no kind",
        )?;
        require(
            self.links.iter().all(|link| link.cost > 0.0 && link.cost <= MAX_LINK_COST),
            "a link's cost is out of range",
        )?;
        let is_marker = |marker: &MarkerData| {
            !marker.points.is_empty() && marker.points.iter().flatten().all(|value| value.is_finite())
        };
        require(self.markers.iter().all(is_marker), "a marker is nowhere")?;

        let shapes = self.zones.iter().map(|zone| &zone.outlines).chain(self.doors.iter().map(|door| &door.outlines));
        let mut points =
            (shapes.chain(self.open_ground.iter()).flat_map(|outlines| outlines.iter()).flat_map(|ring| ring.iter()))
                .chain(triangles.flat_map(|(corners, _)| corners))
                .chain(self.links.iter().flat_map(|link| &link.ends))
                .chain([&self.bounds.min, &self.bounds.max]);
        require(points.all(|point| point.is_in_range()), "a point is out of range")
    }
}
