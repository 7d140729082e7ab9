//! The named things in a map, as the game sees them.

use super::floors::Floor;
use crate::{
    base::{DoorId, FloorId, LinkId, ProfileId, Properties, ZoneId},
    format::{FloorsData, LinkKindData, List, MarkerData},
    geometry::{Coordinates, Point, Vec2},
    map::MapState,
    walls::WallOwner,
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
    floors: Vec<FloorId>,
    properties: Properties,
    is_removed: bool,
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

    /// Whether an edit has removed it. It stays in the list, so that the others keep their indices.
    pub fn is_removed(&self) -> bool {
        self.is_removed
    }

    /// Its closed outlines. A door that has been removed has none.
    pub fn outlines(&self) -> impl Iterator<Item = &[[f32; 2]]> {
        self.outlines.iter().map(Vec::as_slice)
    }

    /// The floor of each of its outlines.
    pub fn floors(&self) -> &[FloorId] {
        &self.floors
    }

    /// The custom properties that it has in the map.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }
}

/// Who takes a mover across a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LinkKind {
    /// A jump, a ladder or a teleporter. A mover waits at it until the game has played that.
    Jump,
    /// A way across one-way ground. A mover crosses it by itself.
    Ledge,
    /// One of a few on a ramp, which tell a search that it can change floors there. Routes do not list them.
    Ramp,
}

impl LinkKind {
    /// Its name in lower case, such as `"ledge"`.
    pub fn name(self) -> &'static str {
        match self {
            LinkKind::Jump => "jump",
            LinkKind::Ledge => "ledge",
            LinkKind::Ramp => "ramp",
        }
    }

    fn of(stored: LinkKindData) -> LinkKind {
        match stored {
            LinkKindData::Jump => LinkKind::Jump,
            LinkKindData::Ledge { .. } => LinkKind::Ledge,
            LinkKindData::Ramp { .. } => LinkKind::Ramp,
        }
    }
}

/// A jump, ladder or teleporter between two points.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    id: LinkId,
    name: String,
    ends: [[f32; 2]; 2],
    floors: [FloorId; 2],
    cost: f32,
    is_one_way: bool,
    kind: LinkKind,
    properties: Properties,
    is_removed: bool,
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

    /// Whether an edit has removed it. It stays in the list, so that the others keep their indices.
    pub fn is_removed(&self) -> bool {
        self.is_removed
    }

    /// Where it starts.
    pub fn start(&self) -> [f32; 2] {
        self.ends[0]
    }

    /// Where it ends.
    pub fn end(&self) -> [f32; 2] {
        self.ends[1]
    }

    /// The floors of its start and its end.
    pub fn floors(&self) -> [FloorId; 2] {
        self.floors
    }

    /// The whole price of taking it, as a length.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// Whether the game or the mover itself takes it.
    pub fn kind(&self) -> LinkKind {
        self.kind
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
    floors: Vec<FloorId>,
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

    /// Its closed outlines as they were baked, which fill even-odd. [`NavMap::ground_at`](crate::NavMap::ground_at) knows
    /// what has been painted and cleared since.
    pub fn outlines(&self) -> impl Iterator<Item = &[[f32; 2]]> {
        self.outlines.iter().map(Vec::as_slice)
    }

    /// The floor of each of its outlines.
    pub fn floors(&self) -> &[FloorId] {
        &self.floors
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
    floor: FloorId,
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

    /// The floor that it is on.
    pub fn floor(&self) -> FloorId {
        self.floor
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
#[derive(Clone, Debug)]
pub(super) struct Things {
    pub profiles: Vec<Profile>,
    pub floors: Vec<Floor>,
    pub doors: Vec<Door>,
    pub links: Vec<Link>,
    pub zones: Vec<Zone>,
    pub markers: Vec<Marker>,
}

impl Things {
    pub fn new(state: &MapState) -> Things {
        let (level, coordinates) = (state.baked_level(), state.coordinates());
        let profiles = (0..).zip(level.profiles.iter()).map(|(id, profile)| Profile {
            id: ProfileId(id),
            name: profile.name.0.clone(),
            radius: coordinates.length_out(profile.radius),
        });
        let markers = (0..).zip(level.markers.iter());
        let markers = markers.map(|(index, data)| marker(coordinates, data, state.properties().markers.of(index)));
        let (doors, links, zones) = Default::default();
        let mut things = Things {
            profiles: profiles.collect(),
            floors: floors(&level.plane.0.floors),
            doors,
            links,
            zones,
            markers: markers.collect(),
        };
        things.update(state);
        things
    }

    /// Takes in the doors, links and zones that have been added or removed.
    pub fn update(&mut self, state: &MapState) {
        let (level, properties, coordinates) = (state.baked_level(), state.properties(), state.coordinates());
        let (fixtures, solids) = (&state.changes().fixtures, &state.changes().solids);
        let outlines = |rings: &[List<Point>]| rings.iter().map(|ring| outline_in_game(coordinates, ring)).collect();

        let names = level.doors.iter().map(|door| &door.name).chain(added(&fixtures.doors));
        for (id, name) in (0..).map(DoorId).zip(names).skip(self.doors.len()) {
            let placed = || solids.get(WallOwner::Door(id)).map(|solid| &solid.shape.rings);
            let rings = level.doors.get(id.index()).map(|door| &door.outlines).or_else(placed);
            let outlines = rings.map_or(Vec::new(), |rings| outlines(rings));
            let floors = rings.map_or(Vec::new(), |rings| floors_of(coordinates, rings));
            let properties = properties.doors.of(id.0);
            self.doors.push(Door { id, name: name.0.clone(), outlines, floors, properties, is_removed: false });
        }
        for (id, link) in (0..).map(LinkId).zip(level.links.iter().chain(added(&fixtures.links))).skip(self.links.len())
        {
            self.links.push(Link {
                id,
                name: link.name.0.clone(),
                ends: link.ends.map(|end| coordinates.position_out(end.to_pixels())),
                floors: link.ends.map(|end| coordinates.floor_at(end.to_pixels())),
                cost: coordinates.length_out(link.cost),
                is_one_way: link.is_one_way,
                kind: LinkKind::of(level.plane.0.link_kind(id.index())),
                properties: properties.links.of(id.0),
                is_removed: false,
            });
        }
        let names = level.zones.iter().map(|zone| &zone.name).chain(added(&fixtures.zones));
        for (id, name) in (0..).map(ZoneId).zip(names).skip(self.zones.len()) {
            let rings = level.zones.get(id.index()).map_or(&[][..], |zone| &zone.outlines);
            let (outlines, floors) = (outlines(rings), floors_of(coordinates, rings));
            self.zones.push(Zone { id, name: name.0.clone(), outlines, floors, properties: properties.zones.of(id.0) });
        }

        if !cfg!(feature = "full") {
            return;
        }
        for &index in fixtures.removed_doors.iter() {
            let door = &mut self.doors[index as usize];
            (door.is_removed, door.outlines, door.floors) = (true, Vec::new(), Vec::new());
        }
        fixtures.removed_links.iter().for_each(|&index| self.links[index as usize].is_removed = true);
    }
}

/// What edits have added, of which there is nothing without the feature `full`.
fn added<T>(things: &[T]) -> &[T] {
    if cfg!(feature = "full") { things } else { &[] }
}

fn floors(record: &FloorsData) -> Vec<Floor> {
    let names = record.floors.iter().map(|floor| &*floor.name.0);
    let names = names.chain(record.floors.is_empty().then_some(FloorsData::USUAL_NAME));
    (0..).zip(names).map(|(id, name)| Floor { id: FloorId(id), name: name.to_owned() }).collect()
}

fn floors_of(coordinates: Coordinates, rings: &[List<Point>]) -> Vec<FloorId> {
    rings.iter().map(|ring| coordinates.floor_at(ring.first().copied().unwrap_or_default().to_pixels())).collect()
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
        floor: coordinates.floor_at(data.points[0].into()),
        points: data.points.iter().map(|&point| coordinates.position_out(point.into())).collect(),
        properties,
    }
}
