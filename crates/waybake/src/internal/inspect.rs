//! A map's insides, for pictures and reports. Positions are in pixels, and each `ProfileId` must be of that map.

use crate::{
    api::{Crowd, NavMap, Pathfinder},
    base::ProfileId,
    crowd::validate,
    geometry::Point,
    grid::{Grid, GridFrame},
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

fn pixel(point: Point) -> [f64; 2] {
    point.to_pixels().into()
}

pub fn mesh(map: &NavMap, profile: ProfileId) -> Vec<MeshTriangle> {
    let mesh = map.state().view(profile).mesh();
    let (mut triangles, mut islands) = (Vec::new(), BTreeMap::new());
    for (id, cluster) in mesh.clusters() {
        let Content::Leaf(placed) = &cluster.content else { continue };
        let (patch, unused) = (&placed.leaf.patch, islands.len() as u32);
        let island = placed.is_open.then(|| *islands.entry(mesh.island(id)).or_insert(unused));
        triangles.extend((0..patch.triangles.len()).map(|triangle| MeshTriangle {
            corners: patch.corners(triangle).map(pixel),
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
        corners: corners.map(pixel),
        ground: surface.ground_of(profile, &baked.covers[cover as usize]),
    };
    baked.triangles.iter().map(triangle).collect()
}

/// The true outlines of the open ground as it was baked, which fill even-odd. Blocked terrain counts as wall.
pub fn open_ground(map: &NavMap, profile: ProfileId) -> Vec<Vec<[f64; 2]>> {
    map.state().view(profile).open_ground().map(|ring| ring.iter().copied().map(pixel).collect()).collect()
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

/// One profile's grid, as the doors and obstacles leave it.
#[derive(Clone, Copy, Debug)]
pub struct GridCells<'a> {
    pub frame: GridFrame,
    grid: &'a Grid,
}

impl GridCells<'_> {
    pub fn is_walkable(&self, cell: usize) -> bool {
        self.grid.is_walkable(cell)
    }

    /// The sides between two walkable cells that a thin wall keeps a mover from crossing.
    pub fn barriers(&self) -> impl Iterator<Item = [[f64; 2]; 2]> {
        let (frame, [width, height]) = (self.frame, self.frame.cell);
        (0..frame.cells()).filter(|&cell| self.is_walkable(cell)).flat_map(move |cell| {
            let [x, y] = [frame.centre(cell).x + 0.5 * width, frame.centre(cell).y + 0.5 * height];
            let east = ((cell + 1) % frame.columns() != 0).then_some((cell + 1, [x, y - height]));
            let south = (cell + frame.columns() < frame.cells()).then_some((cell + frame.columns(), [x - width, y]));
            let sides = east.into_iter().chain(south);
            sides
                .filter(move |&(next, _)| self.is_walkable(next) && !self.grid.is_step(cell, next))
                .map(move |side| [side.1, [x, y]])
        })
    }
}

/// `None` if the map has no grid. The profile must be of that map.
pub fn grid_cells(map: &NavMap, profile: ProfileId) -> Option<GridCells<'_>> {
    map.state().view(profile).grid().ok().map(|grid| GridCells { frame: grid.frame, grid })
}

/// A cell that A* has looked at.
#[derive(Clone, Copy, Debug)]
pub struct SearchedCell {
    pub centre: [f64; 2],
    /// The cost from the start.
    pub g: f64,
    /// The weighted estimate of the rest.
    pub h: f64,
    /// Whether it was expanded, and not merely seen.
    pub is_closed: bool,
}

/// The cells of a pathfinder's last search on a grid.
pub fn searched_cells(pathfinder: &Pathfinder) -> impl Iterator<Item = SearchedCell> {
    let search = pathfinder.router().grid_search();
    let heuristic = search.heuristic();
    search.seen().map(move |cell| SearchedCell {
        centre: heuristic.frame.centre(cell).into(),
        g: search.cost(cell),
        h: heuristic.estimate(heuristic.frame.square(cell)),
        is_closed: search.is_closed(cell),
    })
}

/// The first rule that a crowd's state breaks.
pub fn validate_crowd(crowd: &Crowd, map: &NavMap) -> Result<(), String> {
    validate::validate(&crowd.simulation, map.state())
}
