//! The named things in a map, as the game sees them.

use crate::{DoorId, LinkId, ProfileId, ZoneId};

/// A kind of mover that the map was baked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub(crate) id: ProfileId,
    pub(crate) name: String,
    pub(crate) radius: f32,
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
    pub(crate) id: DoorId,
    pub(crate) name: String,
    pub(crate) outlines: Vec<Vec<[f32; 2]>>,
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
}

/// A jump, ladder or teleporter between two points.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub(crate) id: LinkId,
    pub(crate) name: String,
    pub(crate) ends: [[f32; 2]; 2],
    pub(crate) cost: f32,
    pub(crate) is_one_way: bool,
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
}

/// A named area, such as cover or a trap.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    pub(crate) id: ZoneId,
    pub(crate) name: String,
    pub(crate) outlines: Vec<Vec<[f32; 2]>>,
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
}

/// A named point or object in the map, such as a spawn point or a patrol path.
#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) position: [f32; 2],
    pub(crate) points: Vec<[f32; 2]>,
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
}

/// What lies under a point, for one profile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground<'a> {
    pub(crate) terrain: Option<&'a str>,
    pub(crate) cost: f32,
    pub(crate) speed: f32,
    pub(crate) zones: &'a [ZoneId],
}

impl<'a> Ground<'a> {
    /// The name of the terrain, if it has one.
    pub fn terrain(&self) -> Option<&'a str> {
        self.terrain
    }

    /// What a unit of length costs: 1 on plain ground, and infinite on terrain that the profile blocks.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// The factor on a mover's speed: 1 on plain ground.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// The zones that hold the point, in the order of their ids.
    pub fn zones(&self) -> &'a [ZoneId] {
        self.zones
    }
}
