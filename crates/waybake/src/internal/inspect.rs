//! A map's insides, for pictures and reports. They are those of the map's present floor. Positions are pixels
//! as Tiled draws them, and each `ProfileId` must be of that map.

pub use super::grid_cells::{GridCells, grid_cells};

use crate::{
    api::{Crowd, NavMap},
    base::ProfileId,
    crowd::validate,
    geometry::{Point, Vec2},
    map::Ground,
    navmesh::{
        Content, Table,
        leaf::{Across, Edge},
    },
};
use std::collections::{BTreeMap, BTreeSet};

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
    /// In samples, of the pairs that have tables.
    pub widest_cut: usize,
    /// The highest clusters that have tables.
    pub blocks: usize,
    pub islands: usize,
}

/// A triangle of terrain, slow ground or a zone. Plain ground has none.
#[derive(Clone, Copy, Debug)]
pub struct GroundTriangle<'a> {
    pub corners: [[f64; 2]; 3],
    pub ground: Ground<'a>,
}

/// Which pixel of the map a point of the plane is.
pub fn drawn(map: &NavMap, point: impl Into<Vec2>) -> [f64; 2] {
    map.coordinates().drawn(point.into())
}

/// Whether a point of the plane is on the map's present floor.
pub fn is_shown(map: &NavMap, point: impl Into<Vec2>) -> bool {
    map.coordinates().floor_at(point.into()) == map.present_floor()
}

/// The outlines of the ramps that join the map's present floor to another.
pub fn ramps(map: &NavMap) -> Vec<Vec<[f64; 2]>> {
    let all = map.state().baked_level().plane.0.ramps.iter();
    let rings = all.filter(|ramp| ramp.floors.contains(&map.present_floor().0)).flat_map(|ramp| ramp.outlines.iter());
    rings.map(|ring| ring.iter().copied().map(pixel(map)).collect()).collect()
}

fn pixel(map: &NavMap) -> impl Fn(Point) -> [f64; 2] {
    |point| drawn(map, point.to_pixels())
}

pub fn mesh(map: &NavMap, profile: ProfileId) -> Vec<MeshTriangle> {
    let mesh = map.state().view(profile).mesh();
    let (mut triangles, mut islands) = (Vec::new(), BTreeMap::new());
    for (id, cluster) in mesh.clusters() {
        let Content::Leaf(placed) = &cluster.content else { continue };
        if !is_shown(map, cluster.bounds.min.to_pixels()) {
            continue;
        }
        let (patch, unused) = (&placed.leaf.patch, islands.len() as u32);
        let island = placed.is_open.then(|| *islands.entry(mesh.island(id)).or_insert(unused));
        triangles.extend((0..patch.triangles.len()).map(|triangle| MeshTriangle {
            corners: patch.corners(triangle).map(pixel(map)),
            edges: Edge::of(triangle).map(|edge| match patch.across(edge) {
                Across::Twin(_) => EdgeKind::Inner,
                Across::Portal(_) => EdgeKind::Portal,
                Across::Wall => EdgeKind::Wall,
            }),
            cluster: id.0,
            island,
            cost: patch.cost(triangle),
        }));
    }
    triangles
}

/// As it was baked.
pub fn ground(map: &NavMap, profile: ProfileId) -> Vec<GroundTriangle<'_>> {
    let (surface, baked) = (map.state().surface(), &map.state().level().surface);
    let triangle = |&(corners, cover): &([Point; 3], u32)| GroundTriangle {
        corners: corners.map(pixel(map)),
        ground: surface.ground_of(profile, &baked.covers[cover as usize]),
    };
    baked.triangles.iter().filter(|(corners, _)| is_shown(map, corners[0].to_pixels())).map(triangle).collect()
}

/// The true outlines of the open ground as it was baked, which fill even-odd. Blocked terrain counts as wall.
pub fn open_ground(map: &NavMap, profile: ProfileId) -> Vec<Vec<[f64; 2]>> {
    map.state()
        .view(profile)
        .open_ground()
        .filter(|ring| ring.iter().take(1).all(|point| is_shown(map, point.to_pixels())))
        .map(|ring| ring.iter().copied().map(pixel(map)).collect())
        .collect()
}

pub fn stats(map: &NavMap, profile: ProfileId) -> ProfileStats {
    let mesh = map.state().view(profile).mesh();
    let mut stats = ProfileStats::default();
    let mut islands = BTreeSet::new();
    for (id, cluster) in mesh.clusters() {
        match &cluster.content {
            Content::Leaf(placed) => stats.triangles += placed.leaf.patch.triangles.len(),
            Content::Pair(pair) => stats.widest_cut = stats.widest_cut.max(pair.table.as_ref().map_or(0, Table::cut)),
            Content::Empty => continue,
        }
        stats.clusters += 1;
        stats.depth = stats.depth.max(cluster.depth.into());
        stats.blocks += usize::from(cluster.block.is_some());
        if matches!(&cluster.content, Content::Leaf(placed) if placed.is_open) {
            islands.insert(mesh.island(id));
        }
    }
    ProfileStats { islands: islands.len(), ..stats }
}

/// The memory that a map holds, without the allocator's own overhead.
pub fn heap_bytes(map: &NavMap) -> usize {
    map.state().heap_bytes()
}

/// The first fault in a map's meshes: anything that the searches take for granted, and that does not hold.
pub fn validate(map: &NavMap) -> Result<(), String> {
    map.state().validate()
}

/// The first rule that a crowd's state breaks.
pub fn validate_crowd(crowd: &Crowd, map: &NavMap) -> Result<(), String> {
    validate::validate(&crowd.simulation, map.state())
}
