//! Putting a hierarchy together from its patches: at the bake, on loading, and for an edit.

use super::{
    Cluster, ClusterId, Content, NavMesh, Pair, ParcelKey, Pieces, PlacedLeaf, Workers,
    leaf::{Leaf, Patch},
};
use crate::{
    base::require,
    format::{Layout, List, MeshData, TablesData},
    geometry::{Bounds, Buckets, cross},
};
use std::sync::Arc;

/// The deepest tree. The baker's are a few dozen levels deep; the limit keeps recursion over a blob's safe.
const MOST_DEPTH: u16 = 500;
/// The locator has 24 bits for a leaf.
const MOST_CLUSTERS: usize = 1 << 24;

/// Locating the ends is a large part of a route through narrow passages, so such a mesh has a fine locator. On rough
/// ground it is a small part, and memory counts for more.
fn locator_squares(triangles: usize, is_rough: bool) -> usize {
    if is_rough { triangles / 4 + 4096 } else { (2 * triangles).min(triangles / 4 + 32_768) }
}

/// A tree that has been checked, and so can be planted without fail. It is in preorder, with `None` for each pair.
pub struct Tree(pub(super) Vec<Option<Arc<Leaf>>>);

impl Tree {
    /// Checks a stored tree that is to stand at some depth, in a map that has this many doors.
    pub fn new(layout: Layout, cell: f32, doors: usize, depth: u16) -> Result<Tree, &'static str> {
        // The depths of the clusters that are still to come.
        let mut due = if layout.is_empty() { Vec::new() } else { vec![depth] };
        let mut items = Vec::with_capacity(layout.len());
        for item in layout.into_vec() {
            let depth = due.pop().ok_or("a mesh has patches outside its tree")?;
            require(depth <= MOST_DEPTH, "the tree of clusters is too deep")?;
            if item.is_none() {
                due.extend([depth + 1; 2]);
            }
            items.push(item.map(|patch| Leaf::new(Patch::new(patch, doors)?, cell).map(Arc::new)).transpose()?);
        }
        require(due.is_empty(), "a pair lacks a child")?;
        Ok(Tree(items))
    }

    pub fn of(leaf: Arc<Leaf>) -> Tree {
        Tree(if leaf.patch.triangles.is_empty() { Vec::new() } else { vec![Some(leaf)] })
    }
}

impl NavMesh {
    /// Checks a mesh and builds its hierarchy. The leaves' tables are computed unless they are given.
    pub(crate) fn new(
        mesh: MeshData,
        tables: Option<Vec<TablesData>>,
        open_doors: &[bool],
        workers: &impl Workers,
    ) -> Result<NavMesh, &'static str> {
        let has_size = mesh.cell >= 1.0 && mesh.cell.is_finite() && mesh.layout.len() <= MOST_CLUSTERS;
        require(has_size, "a mesh has a wrong size")?;
        let tree = Tree::new(mesh.layout, mesh.cell, open_doors.len(), 0)?;
        let patches = || (0_u32..).zip(&tree.0).filter_map(|(id, leaf)| Some((id, &leaf.as_ref()?.patch)));
        let least_cost = patches().flat_map(|(_, patch)| patch.costs.iter().copied()).reduce(f32::min);
        require(
            patches().all(|(_, patch)| patch.has_terrain() == least_cost.is_some()),
            "only some patches have costs",
        )?;
        let mut triangles = Vec::with_capacity(patches().map(|(_, patch)| patch.triangles.len()).sum());
        for (id, patch) in patches() {
            triangles.extend((0..patch.triangles.len()).map(|index| (patch.corners(index), id << 8 | index as u32)));
        }
        // A point is most likely in the largest triangle of its bucket. An exponent is near enough, and sorts fast.
        triangles.sort_by_cached_key(|&([a, b, c], _)| cross(a, b, c).leading_zeros() as u8);

        let mut hierarchy = NavMesh {
            clusters: Vec::with_capacity(tree.0.len()),
            vacant: Vec::new(),
            pieces: Pieces::none(tree.0.len(), least_cost),
            locator: Arc::new(Buckets::new::<3>(&[], 1)),
            baked_triangles: triangles.len(),
            free_vertices: mesh.free_vertices.into_vec().into(),
            cell: mesh.cell,
            least_cost,
            is_scattered: false,
            islands: Default::default(),
            tolls: Arc::default(),
        };
        hierarchy.clusters.push(Cluster::empty(ClusterId::ROOT, 0, 0));
        hierarchy.plant(ClusterId::ROOT, tree, open_doors);
        let mut leaves = Vec::new();
        hierarchy.join_portals(hierarchy.cluster(ClusterId::ROOT).bounds, &mut leaves);
        hierarchy.is_scattered = least_cost.is_none() && hierarchy.has_wide_cut();
        hierarchy.locator = Arc::new(Buckets::new(&triangles, locator_squares(triangles.len(), hierarchy.is_rough())));
        drop(triangles);
        let leaves = hierarchy.update_samples(leaves, tables.unwrap_or_default(), workers);
        hierarchy.update_tables(&leaves, workers);
        Ok(hierarchy)
    }

    /// Grows a tree from an empty cluster. It cannot be searched until the mesh has been [updated](NavMesh::update).
    pub(super) fn plant(&mut self, at: ClusterId, tree: Tree, open_doors: &[bool]) {
        self.grow(at, &mut tree.0.into_iter(), open_doors);
    }

    fn grow(&mut self, id: ClusterId, items: &mut std::vec::IntoIter<Option<Arc<Leaf>>>, open_doors: &[bool]) {
        let (content, bounds) = match items.next() {
            None => return,
            Some(Some(leaf)) => {
                let (bounds, is_open) = (leaf.patch.bounds(), leaf.patch.is_open(open_doors));
                let neighbours = vec![None; leaf.patch.portals.len()].into();
                let toll = self.toll_under(&leaf.patch.doors);
                (Content::Leaf(PlacedLeaf { leaf, is_open, toll, neighbours, sharing: 0 }), bounds)
            }
            Some(None) => {
                let children = [0, 1].map(|side| {
                    let child = self.add(Cluster::empty(id, self.cluster(id).depth + 1, side));
                    self.grow(child, items, open_doors);
                    child
                });
                let bounds = self.cluster(children[0]).bounds.union(self.cluster(children[1]).bounds);
                (Content::Pair(Pair { children, table: None }), bounds)
            }
        };
        let cluster = self.cluster_mut(id);
        cluster.content = content;
        cluster.bounds = bounds.union(cluster.bounds);
    }

    pub(super) fn add(&mut self, cluster: Cluster) -> ClusterId {
        if let Some(id) = self.vacant.pop() {
            *self.cluster_mut(id) = cluster;
            return id;
        }
        self.clusters.push(cluster);
        ClusterId(self.clusters.len() as u32 - 1)
    }

    /// What a blob stores of a mesh that has not been edited.
    pub(crate) fn record(&self) -> MeshData {
        let layout = self.clusters.iter().filter_map(|cluster| match &cluster.content {
            Content::Leaf(placed) => Some(Some(placed.leaf.patch.record())),
            Content::Pair(_) => Some(None),
            Content::Empty => None,
        });
        MeshData { cell: self.cell, free_vertices: self.free_vertices.to_vec().into(), layout: layout.collect() }
    }

    /// The tables that go with each patch of that record.
    pub(crate) fn table_records(&self) -> List<TablesData> {
        let tables = self.clusters.iter().filter_map(|cluster| match &cluster.content {
            Content::Leaf(placed) => Some(placed.leaf.table_record()),
            _ => None,
        });
        tables.collect()
    }
}

impl Cluster {
    pub(super) fn empty(parent: ClusterId, depth: u16, side: u8) -> Cluster {
        Cluster {
            parent,
            depth,
            side,
            content: Content::Empty,
            bounds: Bounds::EMPTY,
            block: None,
            baked: None,
            parcel: ParcelKey::NONE,
        }
    }
}
