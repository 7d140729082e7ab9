//! A map's insides, for pictures and reports. Positions are in pixels, and each `ProfileId` must be of that map.

use super::NavMap;
use crate::{
    Ground, ProfileId,
    geometry::Point,
    hierarchy::{Body, Hierarchy, NO_ISLAND},
    mesh::{Across, Edge},
};

/// One triangle of a profile's mesh.
#[derive(Clone, Copy, Debug)]
pub struct MeshTriangle {
    pub corners: [[f64; 2]; 3],
    /// Per edge, from corner `i` to the next.
    pub edges: [EdgeKind; 3],
    /// Its leaf cluster.
    pub cluster: u32,
    /// Equal for triangles that can be walked between; `None` under a closed door.
    pub island: Option<u32>,
    pub cost: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    Wall,
    Inner,
    Portal,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ProfileStats {
    pub triangles: usize,
    /// Leaves and pairs together.
    pub clusters: usize,
    pub depth: usize,
    /// In samples.
    pub widest_cut: usize,
    pub islands: usize,
}

/// A triangle of terrain, slow ground or a zone. Plain ground has none.
#[derive(Clone, Copy, Debug)]
pub struct GroundTriangle<'a> {
    pub corners: [[f64; 2]; 3],
    pub ground: Ground<'a>,
}

fn pixel(point: Point) -> [f64; 2] {
    point.to_pixels().into()
}

pub fn hierarchy(map: &NavMap, profile: ProfileId) -> &Hierarchy {
    map.mesh(profile)
}

pub fn mesh(map: &NavMap, profile: ProfileId) -> Vec<MeshTriangle> {
    let (mesh, mut triangles) = (map.mesh(profile), Vec::new());
    for (id, cluster) in mesh.clusters() {
        let Body::Leaf(placed) = &cluster.body else { continue };
        let patch = &placed.leaf.patch;
        triangles.extend((0..patch.triangles.len()).map(|triangle| MeshTriangle {
            corners: patch.corners(triangle).map(pixel),
            edges: Edge::of(triangle).map(|edge| match patch.across(edge) {
                Across::Twin(_) => EdgeKind::Inner,
                Across::Portal(_) => EdgeKind::Portal,
                Across::Wall => EdgeKind::Wall,
            }),
            cluster: id.0,
            island: Some(mesh.island(id)).filter(|&island| island != NO_ISLAND),
            cost: patch.cost(triangle),
        }));
    }
    triangles
}

pub fn ground(map: &NavMap, profile: ProfileId) -> Vec<GroundTriangle<'_>> {
    let surface = &map.world.level.surface;
    let triangle = |&(corners, kind): &([Point; 3], u32)| GroundTriangle {
        corners: corners.map(pixel),
        ground: map.world.ground_of(profile, Some(kind as usize)),
    };
    surface.triangles.iter().map(triangle).collect()
}

/// The true outlines of the open ground, which fill even-odd. Blocked terrain counts as wall.
pub fn open_ground(map: &NavMap, profile: ProfileId) -> Vec<Vec<[f64; 2]>> {
    let level = &map.world.level;
    let rings = &level.open_ground[level.profiles[profile.0 as usize].open_ground as usize];
    rings.iter().map(|ring| ring.iter().copied().map(pixel).collect()).collect()
}

pub fn stats(map: &NavMap, profile: ProfileId) -> ProfileStats {
    let (mesh, mut stats) = (map.mesh(profile), ProfileStats::default());
    for (id, cluster) in mesh.clusters() {
        match &cluster.body {
            Body::Leaf(placed) => stats.triangles += placed.leaf.patch.triangles.len(),
            Body::Pair(pair) => stats.widest_cut = stats.widest_cut.max(pair.cut()),
            Body::Empty => continue,
        }
        stats.clusters += 1;
        stats.depth = stats.depth.max(cluster.depth.into());
        stats.islands = stats.islands.max(mesh.island(id).wrapping_add(1) as usize);
    }
    stats
}

/// The memory that a map holds, without the allocator's own overhead.
pub fn heap_bytes(map: &NavMap) -> usize {
    let grids = map.grids().map_or(0, |grids| grids.heap_bytes());
    grids + map.world.heap_bytes() + map.state.meshes.iter().map(Hierarchy::heap_bytes).sum::<usize>()
}

/// Whether a profile's mover has room at both ends of a link, given by its index.
pub fn fits_link(map: &NavMap, profile: ProfileId, link: usize) -> bool {
    map.world.level.links[link].ends.iter().all(|&end| map.place_for_link(profile, end).is_some())
}

/// In pixels.
pub fn radius(map: &NavMap, profile: ProfileId) -> f64 {
    map.radius_px(profile)
}
