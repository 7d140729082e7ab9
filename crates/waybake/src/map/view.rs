//! A map as one kind of mover finds it: all that routing and the crowd see.

use super::{
    endpoint::{self, Endpoint},
    grids,
    rules::Access,
    state::MapState,
    surface::Ground,
};
use crate::{
    base::{
        DoorId, Error, LinkId, ProfileId,
        tolerances::{CLEARANCE_SLACK, POINT_RADIUS, ROUTE_CONTACT},
    },
    format::{LinkKindData, PlaneData},
    geometry::{Coordinates, FloorRow, Point, Surcharges, Vec2},
    grid::Grid,
    navmesh::{ClusterId, Links, Location, NavMesh},
    search::{LinkTable, LinkView},
    walls::Walls,
};
use std::sync::Arc;

/// It costs nothing to make or to copy. Positions and lengths are in pixels.
///
/// Whatever makes the map differ between two movers belongs here, since every query gets its mesh, walls, ground,
/// links and grid from this and from nowhere else.
#[derive(Clone, Copy, Debug)]
pub struct ProfileView<'a> {
    /// With the doors and links as they are to the access.
    state: &'a MapState,
    profile: ProfileId,
    access: Access,
}

impl<'a> ProfileView<'a> {
    #[inline]
    pub(super) fn new(state: &'a MapState, profile: ProfileId, access: Access) -> ProfileView<'a> {
        ProfileView { state, profile, access }
    }

    #[inline]
    pub fn access(self) -> Access {
        self.access
    }

    /// The areas that cost extra.
    #[inline]
    pub fn surcharges(self) -> Surcharges<'a> {
        self.state.rules.surcharges(self.access.extra_costs)
    }

    pub fn is_door_open(self, door: DoorId) -> bool {
        self.state.is_door_open(door)
    }

    #[inline]
    pub fn profile(self) -> ProfileId {
        self.profile
    }

    #[inline]
    pub fn radius(self) -> f64 {
        self.state.level.profile(self.profile).radius
    }

    /// A route that is nearer than this to a wall has no room there or, with no radius, touches it.
    pub fn least_clearance(self) -> f64 {
        (self.radius() - 2.0 * CLEARANCE_SLACK).max(ROUTE_CONTACT)
    }

    /// Whether the mover is so small that only the mesh can tell where it fits.
    #[inline]
    pub fn is_point_sized(self) -> bool {
        self.radius() < POINT_RADIUS
    }

    #[inline]
    pub fn coordinates(self) -> Coordinates {
        self.state.coordinates()
    }

    /// Differs after each edit, and between different maps.
    #[inline]
    pub fn revision(self) -> u64 {
        self.state.revision()
    }

    /// Where the mover's centre can be.
    #[inline]
    pub fn mesh(self) -> &'a NavMesh {
        &self.state.meshes[self.profile.index()]
    }

    #[inline]
    pub fn walls(self) -> Walls<'a> {
        let MapState { level, changes, .. } = self.state;
        Walls {
            baked: level.walls(self.profile),
            moved: &changes.plots.walls[self.profile.index()],
            doors: &level.door_walls,
            placed: &changes.solids.walls,
            open_doors: &changes.open_doors,
            removed_doors: &changes.fixtures.removed_doors,
        }
    }

    #[inline]
    pub fn has_doors(self) -> bool {
        !self.state.changes.open_doors.is_empty()
    }

    /// The outlines of what was baked as neither wall nor blocked terrain.
    pub fn open_ground(self) -> impl Iterator<Item = &'a [Point]> {
        self.state.level.open_ground(self.profile)
    }

    /// The cost of plain ground, and then that of each baked terrain. Infinite where it is blocked.
    #[inline]
    pub fn terrain_costs(self) -> &'a [f32] {
        &self.state.level.profile(self.profile).costs
    }

    /// No ground, baked or painted, costs less than this.
    pub fn least_cost(self) -> f32 {
        self.terrain_costs().iter().copied().fold(self.state.changes.plots.least_cost, f32::min)
    }

    /// The terrain, slow ground and zones at a point, walkable or not.
    #[inline]
    pub fn ground(self, at: Vec2) -> Ground<'a> {
        self.state.surface().ground(self.profile, Point::from_pixels(at))
    }

    #[inline]
    pub fn links(self) -> Links<'a> {
        self.state.links()
    }

    /// The links together with what a search knows of them. `None` if the map has none.
    #[inline]
    pub fn link_view(self) -> Option<LinkView<'a>> {
        let links = self.links();
        if links.all().is_empty() {
            return None;
        }
        let table = self.state.derived.link_tables[self.profile.index()]
            .get_or_init(|| Arc::new(LinkTable::new(self.mesh(), links.all(), |end| endpoint::for_link(self, end))));
        Some(LinkView { mesh: self.mesh(), table, links })
    }

    #[inline]
    pub fn floors(self) -> FloorRow {
        self.state.level.coordinates.floors()
    }

    #[inline]
    pub(super) fn plane(self) -> &'a PlaneData {
        &self.state.level.record.plane.0
    }

    /// The point of the first floor whose tile has the same column and row as that of a point has on its own floor.
    pub fn on_first_tiles(self, at: Vec2) -> Vec2 {
        self.floors().folded(at) - self.plane().floors.tile_shift(self.floors().floor_at(at))
    }

    /// The nearest location on the floor of a point, in the leaves that `accept` allows.
    pub fn nearest_on_floor(self, at: Vec2, accept: &dyn Fn(ClusterId) -> bool) -> Option<Location> {
        let (row, mesh) = (self.floors(), self.mesh());
        let is_on_floor =
            |leaf| row.is_single() || row.floor_at(mesh.cluster(leaf).bounds.min.to_pixels()) == row.floor_at(at);
        mesh.nearest(Point::from_pixels(at), f64::INFINITY, &|leaf| is_on_floor(leaf) && accept(leaf))
    }

    /// Only baked links are anything but jumps.
    #[inline]
    pub fn link_kind(self, link: LinkId) -> LinkKindData {
        self.plane().link_kind(link.index())
    }

    /// Where the mover stands to use an end of a link, if it has room there.
    pub fn place_at_link(self, end: Point) -> Option<Vec2> {
        endpoint::for_link(self, end).map(|location| location.point.to_pixels())
    }

    /// Whether the mover has room to use an end of a link.
    pub fn fits_link_end(self, end: Point) -> bool {
        endpoint::for_link(self, end).is_some()
    }

    /// Where the mover stands, if it fits.
    #[inline]
    pub fn endpoint(self, at: Vec2) -> Option<Endpoint> {
        endpoint::at(self, at)
    }

    /// Where the mover stands or, if it does not fit, the nearest point at which it does.
    pub fn nearest_endpoint(self, at: Vec2) -> Option<Endpoint> {
        let nearest = || self.nearest_on_floor(at, &|_| true);
        self.endpoint(at).or_else(|| nearest().map(Endpoint::on))
    }

    pub fn is_walkable(self, at: Vec2) -> bool {
        self.endpoint(at).is_some()
    }

    /// `None` if the mover fits nowhere.
    pub fn nearest_walkable(self, at: Vec2) -> Option<Vec2> {
        self.nearest_endpoint(at).map(|endpoint| endpoint.at)
    }

    /// The grid, as the edits leave it. `by_tile` asks for the coarser one, if there are two.
    pub fn grid(self, by_tile: bool) -> Result<&'a Grid, Error> {
        let index = grids::index(self.state, by_tile);
        let baked = self.state.grids.get(index).ok_or(Error::NoGrid)?;
        let grid = &self.state.derived.grids[self.profile.index()][index];
        Ok(grid.get_or_init(|| Arc::new(grids::build(self.state, baked, self.profile))))
    }
}
