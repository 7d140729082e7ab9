//! All that was baked and never changes, in the forms that queries need.

use super::{solids::bounds_of, surface::BakedSurface};
use crate::{
    base::{DoorId, ProfileId},
    format::{LevelData, List, Outlines, PresetData, ProfileData, PropertiesData},
    geometry::{Bounds, Coordinates, Point, UNITS_PER_PIXEL},
    walls::WallIndex,
};
use std::sync::OnceLock;

#[derive(Debug)]
pub struct Level {
    /// Queries go through a [`ProfileView`](super::ProfileView) instead, so that none misses an edit.
    pub record: LevelData,
    pub(super) properties: PropertiesData,
    pub(super) presets: List<PresetData>,
    pub(super) tile_side: Option<u32>,
    pub coordinates: Coordinates,
    pub surface: BakedSurface,
    /// Per door: a box that holds all that it keeps any profile from.
    pub door_reaches: Vec<Bounds>,
    pub door_walls: WallIndex<DoorId>,
    /// One for each of the record's outlines of open ground. One that no profile has is made when an edit needs it.
    walls: Vec<OnceLock<WallIndex<()>>>,
}

impl Level {
    /// `record` has passed its check.
    pub fn new(
        record: LevelData,
        properties: PropertiesData,
        presets: List<PresetData>,
        tile_side: Option<u32>,
    ) -> Level {
        let doors = (0..).map(DoorId).zip(record.doors.iter());
        let door_rings = doors.flat_map(|(id, door)| rings(&door.outlines).map(move |ring| (ring, id)));
        let reach = record.profiles.iter().map(reach).max().unwrap_or(0);
        let door_reaches = record.doors.iter().map(|door| bounds_of(&door.outlines));
        let level = Level {
            coordinates: record.to_coordinates(),
            surface: BakedSurface::new(&record),
            door_reaches: door_reaches.map(|door| if door.is_empty() { door } else { door.grown(reach) }).collect(),
            door_walls: WallIndex::outside(door_rings),
            walls: vec![OnceLock::new(); record.open_ground.len()],
            record,
            properties,
            presets,
            tile_side,
        };
        for profile in level.record.profiles.iter() {
            level.walls_of(profile.open_ground as usize);
        }
        level
    }

    #[inline]
    pub fn profile(&self, profile: ProfileId) -> &ProfileData {
        &self.record.profiles[profile.index()]
    }

    #[inline]
    pub fn walls(&self, profile: ProfileId) -> &WallIndex<()> {
        self.walls_of(self.profile(profile).open_ground as usize)
    }

    #[inline]
    fn walls_of(&self, ground: usize) -> &WallIndex<()> {
        self.walls[ground]
            .get_or_init(|| WallIndex::inside(rings(&self.record.open_ground[ground]).map(|ring| (ring, ()))))
    }

    /// The outlines of what is neither wall nor terrain that the profile blocks.
    pub fn open_ground(&self, profile: ProfileId) -> impl Iterator<Item = &[Point]> + Clone {
        rings(&self.record.open_ground[self.profile(profile).open_ground as usize])
    }

    pub fn door_rings(&self, door: DoorId) -> impl Iterator<Item = &[Point]> + Clone {
        rings(&self.record.doors[door.index()].outlines)
    }

    /// The walls of each of the level's outlines of open ground.
    pub fn all_walls(&self) -> impl Iterator<Item = &WallIndex<()>> {
        (0..self.walls.len()).map(|ground| self.walls_of(ground))
    }

    /// How far from a wall a profile's mesh may end, in lattice units.
    pub fn reach(&self, profile: ProfileId) -> i32 {
        reach(self.profile(profile))
    }

    /// The greatest of those.
    pub fn widest_reach(&self) -> i32 {
        self.record.profiles.iter().map(reach).max().unwrap_or(0)
    }

    /// Leaves out names, doors, links, zones and markers, which are small.
    pub fn heap_bytes(&self) -> usize {
        let rings = self.record.open_ground.iter().flat_map(|rings| rings.iter());
        let outlines: usize = rings.map(|ring| size_of_val(ring) + ring.heap_bytes()).sum();
        let walls: usize = self.walls.iter().filter_map(OnceLock::get).map(WallIndex::heap_bytes).sum();
        outlines + walls + self.surface.heap_bytes()
    }
}

/// A rounded corner reaches at most a twelfth further than the radius, and rounding adds a little.
fn reach(profile: &ProfileData) -> i32 {
    (1.125 * profile.radius * UNITS_PER_PIXEL) as i32 + 4
}

fn rings(outlines: &Outlines) -> impl Iterator<Item = &[Point]> + Clone {
    outlines.iter().map(|ring| &ring[..])
}
