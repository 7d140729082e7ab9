//! A loaded map: what it holds, and its one state of doors, links and obstacles.

#[allow(missing_docs)]
mod changes;
#[allow(missing_docs)]
mod inspect;
mod load;
mod points;
mod walls;

pub use changes::{Carving, Placed, carve, next_obstacle, obstacle_rings};
pub use inspect::{
    EdgeKind, GroundTriangle, MeshTriangle, ProfileStats, fits_link, ground, heap_bytes, hierarchy, mesh, open_ground,
    radius, stats,
};
pub use load::{assemble, to_bytes};
pub(crate) use points::{End, ROUNDING};

use crate::{
    Coordinates, Door, DoorId, Error, Link, LinkId, Marker, ObstacleId, Pathfinder, Profile, ProfileId, Route, Zone,
    ZoneId,
    geometry::{Bounds, Ring},
    grid::Grids,
    hierarchy::Hierarchy,
    search::{LinkTable, LinkView},
    world::{WallIndex, World},
};
use std::sync::{Arc, OnceLock};

/// A baked map, with one state of its doors, links and obstacles.
///
/// A clone costs two pointers, and changes neither the original nor is changed by it. So a thread can go on routing on
/// its clone while the game closes a door, and each faction can have doors of its own.
///
/// ```
/// # let bytes = include_bytes!("../../examples/town.nav");
/// let mut map = waybake::NavMap::from_bytes(bytes)?;
/// let (start, goal) = (map.markers()[0].position(), map.markers()[1].position());
/// let route = map.route(start, goal)?;
/// assert_eq!(route.points()[0], start);
///
/// for &door in route.doors() {
///     map.set_door_open(door, false)?;
///     assert!(map.blocks(&route));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct NavMap {
    pub(crate) world: Arc<World>,
    state: Arc<State>,
}

#[derive(Clone)]
struct State {
    /// A hash of the blob and of every change since.
    revision: u64,
    open_doors: Vec<bool>,
    open_links: Vec<bool>,
    /// In the order of their ids.
    obstacles: Vec<Arc<Obstacle>>,
    next_obstacle: ObstacleId,
    obstacle_walls: OnceLock<Arc<WallIndex<ObstacleId>>>,
    /// Per profile.
    meshes: Vec<Hierarchy>,
    link_tables: Vec<OnceLock<Arc<LinkTable>>>,
    grids: Option<Grids>,
}

struct Obstacle {
    id: ObstacleId,
    /// As the game gave it.
    outline: Vec<[f32; 2]>,
    rings: Vec<Ring>,
    /// Per profile: grown by its radius, with the bounds of that.
    grown: Vec<(Vec<Ring>, Bounds)>,
}

impl NavMap {
    /// How the game's coordinates relate to the map's pixels.
    pub fn coordinates(&self) -> Coordinates {
        Coordinates(self.world.level.coordinates)
    }

    /// The least and the greatest corner of the map.
    pub fn bounds(&self) -> [[f32; 2]; 2] {
        let bounds = self.world.level.bounds;
        let [a, b] = [bounds.min, bounds.max].map(|corner| self.coordinates().position_out(corner.to_pixels()));
        [[a[0], a[1].min(b[1])], [b[0], a[1].max(b[1])]]
    }

    /// The profiles. The first is the default.
    pub fn profiles(&self) -> &[Profile] {
        &self.world.profiles
    }

    /// Looks a profile up by its name. The error lists those that the map has.
    pub fn profile(&self, name: &str) -> Result<ProfileId, Error> {
        named(self.profiles(), "profile", name, Profile::name).map(Profile::id)
    }

    /// The doors.
    pub fn doors(&self) -> &[Door] {
        &self.world.doors
    }

    /// Looks a door up by its name. The error lists those that the map has.
    pub fn door(&self, name: &str) -> Result<DoorId, Error> {
        named(self.doors(), "door", name, Door::name).map(Door::id)
    }

    /// Whether a door is open. One that this map does not have is not.
    pub fn is_door_open(&self, door: DoorId) -> bool {
        self.state.open_doors.get(door.0 as usize) == Some(&true)
    }

    /// The links.
    pub fn links(&self) -> &[Link] {
        &self.world.links
    }

    /// Looks up the first link of a name. The error lists those that the map has.
    pub fn link(&self, name: &str) -> Result<LinkId, Error> {
        named(self.links(), "link", name, Link::name).map(Link::id)
    }

    /// Whether a link can be taken. One that this map does not have cannot.
    pub fn is_link_open(&self, link: LinkId) -> bool {
        self.state.open_links.get(link.0 as usize) == Some(&true)
    }

    /// The zones.
    pub fn zones(&self) -> &[Zone] {
        &self.world.zones
    }

    /// Looks a zone up by its name. The error lists those that the map has.
    pub fn zone(&self, name: &str) -> Result<ZoneId, Error> {
        named(self.zones(), "zone", name, Zone::name).map(Zone::id)
    }

    /// The map's named points and objects.
    pub fn markers(&self) -> &[Marker] {
        &self.world.markers
    }

    /// Looks up the first marker of a name. The error lists those that the map has.
    pub fn marker(&self, name: &str) -> Result<&Marker, Error> {
        named(self.markers(), "marker", name, Marker::name)
    }

    /// The obstacles that have been placed, with their outlines. The baker crate places and removes them.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &[[f32; 2]])> {
        self.state.obstacles.iter().map(|obstacle| (obstacle.id, &obstacle.outline[..]))
    }

    /// The cheapest route for the first profile. A [`Pathfinder`] has more options, and does not allocate.
    pub fn route(&self, start: impl Into<[f32; 2]>, goal: impl Into<[f32; 2]>) -> Result<Route, Error> {
        Pathfinder::new().route(self, start, goal).cloned()
    }

    /// What takes a `ProfileId` inside the crate trusts that it has passed this.
    #[inline]
    pub(crate) fn check_profile(&self, profile: ProfileId) -> Result<(), Error> {
        if (profile.0 as usize) < self.profiles().len() { Ok(()) } else { Err(Error::UnknownId { kind: "profile" }) }
    }

    #[inline]
    pub(crate) fn radius_px(&self, profile: ProfileId) -> f64 {
        self.world.level.profiles[profile.0 as usize].radius
    }

    /// Differs after each change of a door, link or obstacle, and between different maps.
    #[inline]
    pub(crate) fn revision(&self) -> u64 {
        self.state.revision
    }

    #[inline]
    pub(crate) fn mesh(&self, profile: ProfileId) -> &Hierarchy {
        &self.state.meshes[profile.0 as usize]
    }

    pub(crate) fn grids(&self) -> Option<&Grids> {
        self.state.grids.as_ref()
    }

    /// The true outlines of each obstacle.
    pub(crate) fn obstacle_outlines(&self) -> impl Iterator<Item = &[Ring]> {
        self.state.obstacles.iter().map(|obstacle| &obstacle.rings[..])
    }

    /// `None` if the map has no links.
    #[inline]
    pub(crate) fn link_view(&self, profile: ProfileId) -> Option<LinkView<'_>> {
        let (mesh, links) = (self.mesh(profile), &self.world.level.links[..]);
        if links.is_empty() {
            return None;
        }
        let table = self.state.link_tables[profile.0 as usize]
            .get_or_init(|| Arc::new(LinkTable::new(mesh, links, |end| self.place_for_link(profile, end))));
        Some(LinkView { mesh, table, links, open: &self.state.open_links })
    }
}

impl std::fmt::Debug for NavMap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("NavMap")
            .field("bounds", &self.bounds())
            .field("profiles", &self.profiles())
            .finish_non_exhaustive()
    }
}

fn named<'a, T>(things: &'a [T], kind: &'static str, name: &str, name_of: fn(&T) -> &str) -> Result<&'a T, Error> {
    things.iter().find(|thing| name_of(thing) == name).ok_or_else(|| Error::UnknownName {
        kind,
        name: name.to_owned(),
        known: things.iter().map(|thing| name_of(thing).to_owned()).collect(),
    })
}
