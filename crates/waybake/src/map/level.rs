//! All that was baked and never changes, in the forms that queries need.

use super::surface::Surface;
use crate::{
    base::{DoorId, ProfileId},
    format::{LevelData, List, Outlines, PresetData, ProfileData, PropertiesData},
    geometry::{Bounds, Coordinates, Point},
    navmesh::OffMeshLink,
    walls::WallIndex,
};

#[derive(Debug)]
pub struct Level {
    /// Queries go through a [`ProfileView`](super::ProfileView) instead, so that none misses an edit.
    pub(super) record: LevelData,
    pub(super) properties: PropertiesData,
    pub(super) presets: List<PresetData>,
    pub coordinates: Coordinates,
    pub surface: Surface,
    pub links: Vec<OffMeshLink>,
    pub door_walls: WallIndex<DoorId>,
    /// One for each of the record's outlines of open ground.
    walls: Vec<WallIndex<()>>,
}

impl Level {
    /// `record` has passed its check.
    pub fn new(record: LevelData, properties: PropertiesData, presets: List<PresetData>) -> Level {
        let walls = record.open_ground.iter().map(|outlines| WallIndex::inside(rings(outlines).map(|ring| (ring, ()))));
        let doors = (0..).map(DoorId).zip(record.doors.iter());
        let door_rings = doors.flat_map(|(id, door)| rings(&door.outlines).map(move |ring| (ring, id)));
        let links = record.links.iter();
        Level {
            coordinates: record.coordinates.to_coordinates(),
            surface: Surface::new(&record),
            links: links
                .map(|link| OffMeshLink { ends: link.ends, cost: link.cost, is_one_way: link.is_one_way })
                .collect(),
            door_walls: WallIndex::outside(door_rings),
            walls: walls.collect(),
            record,
            properties,
            presets,
        }
    }

    #[inline]
    pub fn profile(&self, profile: ProfileId) -> &ProfileData {
        &self.record.profiles[profile.index()]
    }

    #[inline]
    pub fn walls(&self, profile: ProfileId) -> &WallIndex<()> {
        &self.walls[self.profile(profile).open_ground as usize]
    }

    /// The outlines of what is neither wall nor terrain that the profile blocks.
    pub fn open_ground(&self, profile: ProfileId) -> impl Iterator<Item = &[Point]> + Clone {
        rings(&self.record.open_ground[self.profile(profile).open_ground as usize])
    }

    pub fn door_rings(&self, door: DoorId) -> impl Iterator<Item = &[Point]> + Clone {
        rings(&self.record.doors[door.index()].outlines)
    }

    pub fn door_bounds(&self, door: DoorId) -> Bounds {
        Bounds::around(self.door_rings(door).flatten().copied())
    }

    /// Leaves out names, doors, links, zones and markers, which are small.
    pub fn heap_bytes(&self) -> usize {
        let rings = self.record.open_ground.iter().flat_map(|rings| rings.iter());
        let outlines: usize = rings.map(|ring| size_of_val(ring) + ring.heap_bytes()).sum();
        let walls: usize = self.walls.iter().map(WallIndex::heap_bytes).sum();
        outlines + walls + self.surface.heap_bytes()
    }
}

fn rings(outlines: &Outlines) -> impl Iterator<Item = &[Point]> + Clone {
    outlines.iter().map(|ring| &ring[..])
}
