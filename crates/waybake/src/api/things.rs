//! The named things in a map, as the game sees them.

use crate::{
    base::{DoorId, LinkId, ProfileId, Properties, ZoneId},
    format::{LevelData, List, MarkerData, PropertiesData},
    geometry::{Coordinates, Point, Vec2},
};

/// A kind of mover that the map was baked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    id: ProfileId,
    name: String,
    radius: f32,
}

impl Profile {
    /// The id that queries take.
    pub fn id(&self) -> ProfileId {
        self.id
    }

    /// The name that it was baked with.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How far routes keep from walls.
    pub fn radius(&self) -> f32 {
        self.radius
    }
}

/// A shape that is a wall while it is closed.
#[derive(Clone, Debug, PartialEq)]
pub struct Door {
    id: DoorId,
    name: String,
    outlines: Vec<Vec<[f32; 2]>>,
    properties: Properties,
}

impl Door {
    /// The id that opens and closes it.
    pub fn id(&self) -> DoorId {
        self.id
    }

    /// Its name in the map. Shapes that share a name are one door.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its closed outlines.
    pub fn outlines(&self) -> impl Iterator<Item = &[[f32; 2]]> {
        self.outlines.iter().map(Vec::as_slice)
    }

    /// The custom properties that it has in the map.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }
}

/// A jump, ladder or teleporter between two points.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    id: LinkId,
    name: String,
    ends: [[f32; 2]; 2],
    cost: f32,
    is_one_way: bool,
    properties: Properties,
}

impl Link {
    /// The id that switches it on and off.
    pub fn id(&self) -> LinkId {
        self.id
    }

    /// Its name in the map.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it starts.
    pub fn start(&self) -> [f32; 2] {
        self.ends[0]
    }

    /// Where it ends.
    pub fn end(&self) -> [f32; 2] {
        self.ends[1]
    }

    /// The whole price of taking it, as a length.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// Whether it can be taken from its start only.
    pub fn is_one_way(&self) -> bool {
        self.is_one_way
    }

    /// The custom properties that it has in the map.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }
}

/// A named area, such as cover or a trap.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    id: ZoneId,
    name: String,
    outlines: Vec<Vec<[f32; 2]>>,
    properties: Properties,
}

impl Zone {
    /// The id that queries and events give.
    pub fn id(&self) -> ZoneId {
        self.id
    }

    /// Its name in the map.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its closed outlines, which fill even-odd.
    pub fn outlines(&self) -> impl Iterator<Item = &[[f32; 2]]> {
        self.outlines.iter().map(Vec::as_slice)
    }

    /// The custom properties that it has in the map.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }
}

/// A named point or object in the map, such as a spawn point or a patrol path.
#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    name: String,
    class: String,
    position: [f32; 2],
    points: Vec<[f32; 2]>,
    properties: Properties,
}

impl Marker {
    /// Its name in the map.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class in the map, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The point itself, or the middle of the box round an object.
    pub fn position(&self) -> [f32; 2] {
        self.position
    }

    /// The point, the vertices of a path, or the corners of an outline.
    pub fn points(&self) -> &[[f32; 2]] {
        &self.points
    }

    /// The custom properties that it has in the map.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }
}

/// All of them, in the order of their ids.
#[derive(Debug)]
pub(super) struct Things {
    pub profiles: Vec<Profile>,
    pub doors: Vec<Door>,
    pub links: Vec<Link>,
    pub zones: Vec<Zone>,
    pub markers: Vec<Marker>,
}

impl Things {
    pub fn new(level: &LevelData, properties: &PropertiesData) -> Things {
        let coordinates = level.coordinates.to_coordinates();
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
            properties: properties.doors.of(id),
        });
        let links = (0..).zip(level.links.iter()).map(|(id, link)| Link {
            id: LinkId(id),
            name: link.name.0.clone(),
            ends: link.ends.map(|end| coordinates.position_out(end.to_pixels())),
            cost: coordinates.length_out(link.cost),
            is_one_way: link.is_one_way,
            properties: properties.links.of(id),
        });
        let zones = (0..).zip(level.zones.iter()).map(|(id, zone)| Zone {
            id: ZoneId(id),
            name: zone.name.0.clone(),
            outlines: outlines(&zone.outlines),
            properties: properties.zones.of(id),
        });
        let markers = (0..)
            .zip(level.markers.iter())
            .map(|(index, data)| marker(coordinates, data, properties.markers.of(index)));
        Things {
            profiles: profiles.collect(),
            doors: doors.collect(),
            links: links.collect(),
            zones: zones.collect(),
            markers: markers.collect(),
        }
    }
}

fn outline_in_game(coordinates: Coordinates, ring: &[Point]) -> Vec<[f32; 2]> {
    ring.iter().map(|point| coordinates.position_out(point.to_pixels())).collect()
}

fn marker(coordinates: Coordinates, data: &MarkerData, properties: Properties) -> Marker {
    let middle = |axis: usize| {
        let values = data.points.iter().map(|point| point[axis]);
        f64::midpoint(values.clone().fold(f64::INFINITY, f64::min), values.fold(f64::NEG_INFINITY, f64::max))
    };
    Marker {
        name: data.name.0.clone(),
        class: data.class.0.clone(),
        position: coordinates.position_out(Vec2::new(middle(0), middle(1))),
        points: data.points.iter().map(|&point| coordinates.to_game(point)).collect(),
        properties,
    }
}
