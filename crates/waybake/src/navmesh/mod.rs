//! A profile's mesh, as a binary tree of clusters with tables of costs.
//!
//! Leaves hold the triangles. A pair joins two clusters along its *cut*, the portals between them, and holds the costs of the
//! ways between the cut and its *border*, the portals that lead out of it. Leaves and tables are immutable and shared,
//! so a copy of a hierarchy copies pointers, and a change computes only the tables above the leaves that it touches.

mod build;
mod change;
pub mod leaf;
mod line;
mod links;
mod locate;
pub mod minplus;
mod pair;
mod validate;

pub use build::{OneThread, Workers};
pub use links::{Links, OffMeshLink};
pub use locate::{Location, TriangleId, snap_into};
pub(crate) use pair::Pair;
pub use validate::validate;

use crate::geometry::{Bounds, Buckets, Point};
use leaf::{Across, Edge, Leaf};
use std::sync::{Arc, OnceLock};

/// A cluster of one hierarchy. A baked cluster keeps its id through every change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClusterId(pub(crate) u32);

impl ClusterId {
    pub(crate) const ROOT: ClusterId = ClusterId(0);
}

#[derive(Clone, Debug)]
pub struct NavMesh {
    clusters: Vec<Cluster>,
    /// The ids that removed obstacles have left unused.
    vacant: Vec<ClusterId>,
    /// The baked triangles, as `leaf << 8 | triangle`.
    locator: Arc<Buckets<u32>>,
    /// Baked vertices that are on no wall, in ascending order. A route has no reason to bend at one.
    pub(crate) free_vertices: Arc<[Point]>,
    /// The level's scale, in lattice units.
    pub(crate) cell: f32,
    /// The cost of the cheapest ground, if any ground costs other than 1.
    least_cost: Option<f32>,
    /// The most samples on a baked cut.
    pub(crate) widest_cut: usize,
    /// Per cluster: the island that an open leaf is part of.
    islands: OnceLock<Arc<[u32]>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Cluster {
    /// The root is its own parent.
    pub parent: ClusterId,
    pub depth: u16,
    /// Which child of its parent it is.
    pub side: u8,
    pub content: Content,
    /// Holds all that was baked here. Obstacles never shrink it.
    pub bounds: Bounds,
    /// While obstacles stand on a baked leaf: that leaf.
    baked: Option<Arc<PlacedLeaf>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Leaf(PlacedLeaf),
    Pair(Pair),
    Empty,
}

/// A leaf, and how it stands in one version of the map.
#[derive(Clone, Debug)]
pub(crate) struct PlacedLeaf {
    pub leaf: Arc<Leaf>,
    /// False under a closed door.
    pub is_open: bool,
    /// Per portal: the same edge in the leaf across it.
    pub neighbours: Arc<[Option<MapEdge>]>,
}

/// A directed edge anywhere in the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MapEdge {
    pub leaf: ClusterId,
    pub edge: Edge,
}

impl MapEdge {
    #[inline(always)]
    pub fn triangle(self) -> TriangleId {
        TriangleId { leaf: self.leaf, index: self.edge.triangle() }
    }
}

/// The island of a cluster that is not an open leaf.
pub(crate) const NO_ISLAND: u32 = u32::MAX;

impl NavMesh {
    /// Whether any ground costs other than 1.
    #[inline(always)]
    pub fn has_terrain(&self) -> bool {
        self.least_cost.is_some()
    }

    /// The cost of the cheapest ground.
    #[inline(always)]
    pub fn least_cost(&self) -> f32 {
        self.least_cost.unwrap_or(1.0)
    }

    #[inline(always)]
    pub(crate) fn cluster(&self, id: ClusterId) -> &Cluster {
        &self.clusters[id.0 as usize]
    }

    fn cluster_mut(&mut self, id: ClusterId) -> &mut Cluster {
        &mut self.clusters[id.0 as usize]
    }

    pub(crate) fn clusters(&self) -> impl Iterator<Item = (ClusterId, &Cluster)> {
        (0..).map(ClusterId).zip(&self.clusters)
    }

    #[inline(always)]
    pub(crate) fn placed(&self, id: ClusterId) -> &PlacedLeaf {
        match &self.cluster(id).content {
            Content::Leaf(placed) => placed,
            _ => unreachable!("triangles, hops and neighbours name leaves"),
        }
    }

    #[inline(always)]
    pub(crate) fn leaf(&self, id: ClusterId) -> &Leaf {
        &self.placed(id).leaf
    }

    #[inline(always)]
    pub(crate) fn pair(&self, id: ClusterId) -> &Pair {
        match &self.cluster(id).content {
            Content::Pair(pair) => pair,
            _ => unreachable!("a parent is a pair"),
        }
    }

    /// The same edge from the other side, unless a wall or a closed door is there.
    #[inline(always)]
    pub(crate) fn twin(&self, MapEdge { leaf, edge }: MapEdge) -> Option<MapEdge> {
        let placed = self.placed(leaf);
        match placed.leaf.patch.across(edge) {
            Across::Twin(edge) => Some(MapEdge { leaf, edge }),
            Across::Portal(portal) => placed.neighbours[portal].filter(|twin| self.placed(twin.leaf).is_open),
            Across::Wall => None,
        }
    }

    /// Per cluster: a number that is the same for the leaves that can be walked between, counting from 0.
    #[inline]
    pub(crate) fn islands(&self) -> &[u32] {
        self.islands.get_or_init(|| self.flood_islands())
    }

    #[inline]
    pub(crate) fn island(&self, leaf: ClusterId) -> u32 {
        self.islands()[leaf.0 as usize]
    }

    fn flood_islands(&self) -> Arc<[u32]> {
        let mut islands = vec![NO_ISLAND; self.clusters.len()];
        let mut count = 0;
        let mut stack = Vec::new();
        for (seed, _) in self.clusters() {
            stack.push(seed);
            while let Some(id) = stack.pop() {
                if let Content::Leaf(placed) = &self.cluster(id).content
                    && placed.is_open
                    && islands[id.0 as usize] == NO_ISLAND
                {
                    islands[id.0 as usize] = count;
                    stack.extend(placed.neighbours.iter().flatten().map(|twin| twin.leaf));
                }
            }
            count += u32::from(islands[seed.0 as usize] == count);
        }
        islands.into()
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let of_leaf = |placed: &PlacedLeaf| placed.leaf.heap_bytes() + size_of_val(&*placed.neighbours);
        let of_cluster = |cluster: &Cluster| {
            let content = match &cluster.content {
                Content::Leaf(placed) => of_leaf(placed),
                Content::Pair(pair) => pair.heap_bytes(),
                Content::Empty => 0,
            };
            size_of::<Cluster>() + size_of::<u32>() + content + cluster.baked.as_deref().map_or(0, of_leaf)
        };
        let shared = self.locator.heap_bytes() + size_of_val(&*self.free_vertices);
        self.clusters.iter().map(of_cluster).sum::<usize>() + shared
    }
}
