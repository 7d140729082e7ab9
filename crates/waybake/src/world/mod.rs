//! All that never changes in a map, in the forms that queries need.

mod things;
mod walls;

pub use things::{Door, Ground, Link, Marker, Profile, Zone};
pub(crate) use walls::{Wall, WallIndex, WallOwner};

use crate::{
    Coordinates, DoorId, LinkId, ProfileId, ZoneId,
    blob::{LevelData, List, MarkerData},
    geometry::{Buckets, Point, Vec2, triangle_holds},
};

#[derive(Debug)]
pub(crate) struct World {
    pub level: LevelData,
    pub profiles: Vec<Profile>,
    pub doors: Vec<Door>,
    pub links: Vec<Link>,
    pub zones: Vec<Zone>,
    pub markers: Vec<Marker>,
    /// One for each of the level's outlines of open ground.
    pub walls: Vec<WallIndex<()>>,
    pub door_walls: WallIndex<DoorId>,
    /// Indices of the level's surface triangles.
    surface: Buckets<u32>,
    /// Per kind of surface.
    zones_of: Vec<Vec<ZoneId>>,
}

impl World {
    /// `level` has passed its check.
    pub fn new(level: LevelData) -> World {
        let coordinates = Coordinates(level.coordinates);
        let outlines = |rings: &[List<Point>]| rings.iter().map(|ring| outline_in_game(coordinates, ring)).collect();
        let profiles = (0..).zip(level.profiles.iter()).map(|(id, profile)| Profile {
            id: ProfileId(id),
            name: profile.name.0.clone(),
            radius: coordinates.length_out(profile.radius),
        });
        let doors = (0..).zip(level.doors.iter()).map(|(id, door)| Door {
            id: DoorId(id),
            name: door.name.0.clone(),
            outlines: outlines(&door.outlines),
        });
        let links = (0..).zip(level.links.iter()).map(|(id, link)| Link {
            id: LinkId(id),
            name: link.name.0.clone(),
            ends: link.ends.map(|end| coordinates.position_out(end.to_pixels())),
            cost: coordinates.length_out(link.cost),
            is_one_way: link.is_one_way,
        });
        let zones = (0..).zip(level.zones.iter()).map(|(id, zone)| Zone {
            id: ZoneId(id),
            name: zone.name.0.clone(),
            outlines: outlines(&zone.outlines),
        });
        let walls = level.open_ground.iter().map(|rings| WallIndex::inside(rings.iter().map(|ring| (&ring[..], ()))));
        let door_rings = (0..)
            .zip(level.doors.iter())
            .flat_map(|(id, door)| door.outlines.iter().map(move |ring| (&ring[..], DoorId(id))));
        let triangles: Vec<_> = level.surface.triangles.iter().map(|triangle| triangle.0).zip(0..).collect();
        World {
            profiles: profiles.collect(),
            doors: doors.collect(),
            links: links.collect(),
            zones: zones.collect(),
            markers: level.markers.iter().map(|data| marker(coordinates, data)).collect(),
            walls: walls.collect(),
            door_walls: WallIndex::outside(door_rings),
            surface: Buckets::new(&triangles, 2 * triangles.len()),
            zones_of: level.surface.kinds.iter().map(|kind| kind.zones.iter().copied().map(ZoneId).collect()).collect(),
            level,
        }
    }

    #[inline]
    pub fn ground(&self, profile: ProfileId, at: Point) -> Ground<'_> {
        let surface = &self.level.surface;
        let mut triangles = self.surface.at(at).iter().map(|&index| &surface.triangles[index as usize]);
        let kind = triangles.find(|(corners, _)| triangle_holds(*corners, at)).map(|&(_, kind)| kind as usize);
        self.ground_of(profile, kind)
    }

    /// What a kind of surface, or else plain ground, is to a profile.
    #[inline]
    pub fn ground_of(&self, profile: ProfileId, index: Option<usize>) -> Ground<'_> {
        let kind = index.map(|index| &self.level.surface.kinds[index]);
        let terrain = kind.map_or(0, |kind| kind.terrain as usize);
        let name = terrain.checked_sub(1).map(|index| self.level.terrains[index].0.as_str());
        Ground {
            terrain: name.filter(|name| !name.is_empty()),
            cost: self.level.profiles[profile.0 as usize].costs[terrain],
            speed: kind.map_or(1.0, |kind| kind.speed),
            zones: index.map_or(&[], |index| &self.zones_of[index]),
        }
    }

    /// Leaves out names, doors, links, zones and markers, which are small.
    pub fn heap_bytes(&self) -> usize {
        let rings = self.level.open_ground.iter().flat_map(|rings| rings.iter());
        let walls =
            self.walls.iter().map(WallIndex::heap_bytes).chain(rings.map(|ring| size_of_val(ring) + ring.heap_bytes()));
        walls.sum::<usize>() + self.surface.heap_bytes() + self.level.surface.triangles.heap_bytes()
    }
}

pub(crate) fn outline_in_game(coordinates: Coordinates, ring: &[Point]) -> Vec<[f32; 2]> {
    ring.iter().map(|point| coordinates.position_out(point.to_pixels())).collect()
}

fn marker(coordinates: Coordinates, data: &MarkerData) -> Marker {
    let middle = |axis: usize| {
        let values = data.points.iter().map(|point| point[axis]);
        f64::midpoint(values.clone().fold(f64::INFINITY, f64::min), values.fold(f64::NEG_INFINITY, f64::max))
    };
    Marker {
        name: data.name.0.clone(),
        class: data.class.0.clone(),
        position: coordinates.position_out(Vec2::new(middle(0), middle(1))),
        points: data.points.iter().map(|&point| coordinates.to_game(point)).collect(),
    }
}
