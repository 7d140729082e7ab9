//! A profile's mesh, as a binary tree of clusters with tables of costs.
//!
//! Leaves hold the triangles. A pair joins two clusters along its *cut*, the samples that both have, and its table holds the
//! costs of the ways between the cut and its *border*, the samples that lead out of it. Tables stop where they would get
//! wide, and the highest clusters that have one are the *blocks*. Leaves and tables are immutable and shared, so a copy
//! of a hierarchy copies pointers, and a change computes only the tables above the leaves that it touches.

mod block;
mod build;
mod doors;
mod islands;
pub mod leaf;
mod line;
mod links;
mod locate;
pub mod minplus;
mod pieces;
mod portals;
mod samples;
mod table;
mod tolls;
mod update;
mod validate;
mod workers;

pub(crate) use block::Block;
pub use links::{Links, OffMeshLink};
pub use locate::{Location, TriangleId, snap_into};
pub use pieces::{ParcelKey, Place, Refill};
pub(crate) use table::Table;
pub use validate::validate;
pub use workers::{OneThread, Workers};

use crate::geometry::{Bounds, Buckets, Point};
use islands::Islands;
use leaf::{Across, Edge, Leaf};
use pieces::Pieces;
use std::sync::Arc;

/// A cluster of one hierarchy. A baked cluster keeps its id through every change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClusterId(pub(crate) u32);

impl ClusterId {
    pub(crate) const ROOT: ClusterId = ClusterId(0);
}

#[derive(Clone, Debug)]
pub struct NavMesh {
    clusters: Vec<Cluster>,
    /// The ids that edits have left unused.
    vacant: Vec<ClusterId>,
    pieces: Pieces,
    /// The baked triangles, as `leaf << 8 | triangle`.
    locator: Arc<Buckets<u32>>,
    /// How many those are.
    pub(crate) baked_triangles: usize,
    /// Baked vertices that are on no wall, in ascending order. A route has no reason to bend at one.
    free_vertices: Arc<[Point]>,
    /// The level's scale, in lattice units.
    pub(crate) cell: f32,
    /// The cost of the cheapest ground, if any ground costs other than 1.
    least_cost: Option<f32>,
    /// Whether it was baked as plain ground among so many small obstacles that no narrow cut divides it.
    is_scattered: bool,
    islands: Islands,
    /// Per door: what opening it costs, in lattice units. Empty if all are 0.
    tolls: Arc<[f32]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Cluster {
    /// The root is its own parent.
    pub parent: ClusterId,
    pub depth: u16,
    /// Which child of its parent it is.
    pub side: u8,
    pub content: Content,
    /// Holds all that is here, and all that was baked here.
    pub bounds: Bounds,
    /// If this is the highest cluster with a table.
    pub block: Option<Arc<Block>>,
    /// In a slot that has pieces: its baked leaf.
    baked: Option<Arc<Leaf>>,
    /// For a parcel, or a fork in a trie of them: its box.
    parcel: ParcelKey,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Leaf(PlacedLeaf),
    Pair(Pair),
    Empty,
}

#[derive(Clone, Debug)]
pub(crate) struct Pair {
    pub children: [ClusterId; 2],
    /// `None` above the blocks.
    pub table: Option<Table>,
}

/// A leaf, and how it stands in one version of the map.
#[derive(Clone, Debug)]
pub(crate) struct PlacedLeaf {
    pub leaf: Arc<Leaf>,
    /// False under a closed door.
    pub is_open: bool,
    /// What opening the doors over it costs, in lattice units.
    pub toll: f32,
    /// Per portal: the same edge in the leaf across it.
    pub neighbours: Arc<[Option<MapEdge>]>,
    /// A hash of how far round their vertices its shared samples reach. The tables above it depend on that.
    sharing: u64,
}

/// A directed edge anywhere in the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MapEdge {
    pub leaf: ClusterId,
    pub edge: Edge,
}

impl MapEdge {
    #[cfg_attr(feature = "full", inline(always))]
    pub fn triangle(self) -> TriangleId {
        TriangleId { leaf: self.leaf, index: self.edge.triangle() }
    }
}

impl NavMesh {
    /// Whether any ground costs other than 1.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn has_terrain(&self) -> bool {
        self.least_cost.is_some()
    }

    /// Whether its cuts are wide everywhere, through terrain or scattered obstacles.
    pub(crate) fn is_rough(&self) -> bool {
        self.has_terrain() || self.is_scattered
    }

    /// Whether scattered obstacles fill more than one block. So many ways then cost nearly the same that the tables
    /// choose between them by their errors.
    pub(crate) fn has_many_close_ways(&self) -> bool {
        self.is_scattered && self.cluster(ClusterId::ROOT).block.is_none()
    }

    /// The level's scale, in lattice units.
    pub fn cell(&self) -> f32 {
        self.cell
    }

    /// Whether [`NavMesh::may_be_free`] holds for any point.
    #[inline]
    pub(crate) fn has_free_vertices(&self) -> bool {
        !(self.free_vertices.is_empty() && self.pieces.free_vertices.is_empty())
    }

    /// True for every vertex of plain ground that is on no wall, and for a few that are on one.
    #[inline]
    pub(crate) fn may_be_free(&self, vertex: Point) -> bool {
        self.free_vertices.binary_search(&vertex).is_ok()
            || self.pieces.free_vertices.binary_search_by_key(&vertex, |free| free.0).is_ok()
    }

    /// The cost of the cheapest ground.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn least_cost(&self) -> f32 {
        self.least_cost.unwrap_or(1.0)
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub(crate) fn cluster(&self, id: ClusterId) -> &Cluster {
        &self.clusters[id.0 as usize]
    }

    fn cluster_mut(&mut self, id: ClusterId) -> &mut Cluster {
        &mut self.clusters[id.0 as usize]
    }

    pub(crate) fn clusters(&self) -> impl Iterator<Item = (ClusterId, &Cluster)> {
        (0..).map(ClusterId).zip(&self.clusters)
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub(crate) fn placed(&self, id: ClusterId) -> &PlacedLeaf {
        match &self.cluster(id).content {
            Content::Leaf(placed) => placed,
            _ => unreachable!("triangles, hops and neighbours name leaves"),
        }
    }

    fn placed_mut(&mut self, id: ClusterId) -> &mut PlacedLeaf {
        match &mut self.cluster_mut(id).content {
            Content::Leaf(placed) => placed,
            _ => unreachable!("triangles, hops and neighbours name leaves"),
        }
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub(crate) fn leaf(&self, id: ClusterId) -> &Leaf {
        &self.placed(id).leaf
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub(crate) fn pair(&self, id: ClusterId) -> &Pair {
        match &self.cluster(id).content {
            Content::Pair(pair) => pair,
            _ => unreachable!("a parent is a pair"),
        }
    }

    /// The table of a pair that is in a block.
    #[cfg_attr(feature = "full", inline(always))]
    pub(crate) fn table(&self, id: ClusterId) -> &Table {
        self.pair(id).table.as_ref().expect("a pair in a block has a table")
    }

    /// The same edge from the other side, unless a wall or a closed door is there.
    #[cfg_attr(feature = "full", inline(always))]
    pub(crate) fn twin(&self, MapEdge { leaf, edge }: MapEdge) -> Option<MapEdge> {
        let placed = self.placed(leaf);
        match placed.leaf.patch.across(edge) {
            Across::Twin(edge) => Some(MapEdge { leaf, edge }),
            Across::Portal(portal) => placed.neighbours[portal].filter(|twin| self.placed(twin.leaf).is_open),
            Across::Wall => None,
        }
    }

    /// Visits the clusters that meet `bounds`, from the top, and below each for which `visit` returns true.
    pub(crate) fn descend(&self, id: ClusterId, bounds: Bounds, visit: &mut dyn FnMut(ClusterId, &Cluster) -> bool) {
        let cluster = self.cluster(id);
        if cluster.bounds.meets(bounds)
            && visit(id, cluster)
            && let Content::Pair(pair) = &cluster.content
        {
            pair.children.iter().for_each(|&child| self.descend(child, bounds, visit));
        }
    }

    pub(crate) fn cluster_count(&self) -> usize {
        self.clusters.len()
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let of_leaf = |placed: &PlacedLeaf| placed.leaf.heap_bytes() + size_of_val(&*placed.neighbours);
        let of_cluster = |cluster: &Cluster| {
            let content = match &cluster.content {
                Content::Leaf(placed) => of_leaf(placed),
                Content::Pair(pair) => pair.table.as_ref().map_or(0, Table::heap_bytes),
                Content::Empty => 0,
            };
            let block = cluster.block.as_deref().map_or(0, Block::heap_bytes);
            size_of::<Cluster>()
                + size_of::<u32>()
                + content
                + block
                + cluster.baked.as_deref().map_or(0, Leaf::heap_bytes)
        };
        let shared = self.locator.heap_bytes() + size_of_val(&*self.free_vertices) + self.pieces.heap_bytes();
        self.clusters.iter().map(of_cluster).sum::<usize>() + shared
    }
}
