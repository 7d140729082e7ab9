//! Putting a hierarchy together from its patches: at the bake, on loading, and under an obstacle.

use super::{
    Cluster, ClusterId, Content, NavMesh, PlacedLeaf,
    leaf::{Leaf, Patch},
    minplus::is_sane,
};
use crate::{
    base::sort::sort_by,
    format::{Layout, List, MeshData, TablesData},
    geometry::{Bounds, Buckets, cross},
};
use std::sync::{Arc, OnceLock};

/// The deepest tree. The baker's are a few dozen levels deep; the limit keeps recursion over a blob's safe.
const MOST_DEPTH: u16 = 500;
/// The locator has 24 bits for a leaf.
const MOST_CLUSTERS: usize = 1 << 24;

/// Runs independent jobs, perhaps on several threads. The runtime itself has none.
pub trait Workers {
    /// The results, in the order of the items.
    fn map<T: Send, R: Send>(&self, items: Vec<T>, job: impl Fn(T) -> R + Sync + Send) -> Vec<R>;
}

/// Does one job after another.
pub struct OneThread;

impl Workers for OneThread {
    fn map<T: Send, R: Send>(&self, items: Vec<T>, job: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
        items.into_iter().map(job).collect()
    }
}

impl NavMesh {
    /// Checks a mesh and builds its hierarchy. The tables are computed unless they are given.
    pub(crate) fn new(
        mesh: MeshData,
        tables: Option<Vec<TablesData>>,
        open_doors: &[bool],
        workers: &impl Workers,
    ) -> Result<NavMesh, &'static str> {
        let layout = checked(mesh.layout, open_doors.len())?;
        let patches = || (0_u32..).zip(&layout).filter_map(|(id, patch)| Some((id, patch.as_ref()?)));
        let least_cost = patches().flat_map(|(_, patch)| patch.costs.iter().copied()).reduce(f32::min);
        if patches().any(|(_, patch)| patch.has_terrain() != least_cost.is_some()) {
            return Err("only some patches have costs");
        }
        if !(mesh.cell >= 1.0 && mesh.cell.is_finite()) || layout.len() > MOST_CLUSTERS {
            return Err("a mesh has a wrong size");
        }
        let mut triangles = Vec::with_capacity(patches().map(|(_, patch)| patch.triangles.len()).sum());
        for (id, patch) in patches() {
            triangles.extend((0..patch.triangles.len()).map(|index| (patch.corners(index), id << 8 | index as u32)));
        }
        // A point is most likely in the largest triangle of its bucket. An exponent is near enough, and sorts fast.
        triangles.sort_by_cached_key(|&([a, b, c], _)| cross(a, b, c).leading_zeros() as u8);

        let root = Cluster::empty(ClusterId::ROOT, 0, 0);
        let mut hierarchy = NavMesh {
            clusters: Vec::with_capacity(layout.len()),
            vacant: Vec::new(),
            locator: Arc::new(Buckets::new(&triangles, 2 * triangles.len())),
            free_vertices: mesh.free_vertices.into_vec().into(),
            cell: mesh.cell,
            least_cost,
            widest_cut: 0,
            islands: OnceLock::new(),
        };
        hierarchy.clusters.push(root);
        let pending = hierarchy.plant(ClusterId::ROOT, layout, tables, open_doors, workers)?;
        hierarchy.compute_tables(pending, workers);
        hierarchy.islands();
        let cut = |cluster: &Cluster| if let Content::Pair(pair) = &cluster.content { pair.cut() } else { 0 };
        hierarchy.widest_cut = hierarchy.clusters.iter().map(cut).max().unwrap_or(0);
        Ok(hierarchy)
    }

    /// Grows a tree from an empty cluster. Returns the pairs whose tables are still to be computed.
    pub(super) fn plant(
        &mut self,
        at: ClusterId,
        layout: Vec<Option<Patch>>,
        tables: Option<Vec<TablesData>>,
        open_doors: &[bool],
        workers: &impl Workers,
    ) -> Result<Vec<ClusterId>, &'static str> {
        if tables.as_ref().is_some_and(|tables| tables.len() != layout.len()) {
            return Err("the tables do not fit the mesh");
        }
        let mut tables = tables.into_iter().flatten();
        let items = layout.into_iter().map(|patch| (patch, tables.next())).collect();
        let cell = self.cell;
        let seeds = workers.map(items, |(patch, tables)| match patch {
            Some(patch) => Leaf::new(patch, cell, tables).map(|leaf| Seed::Leaf(Arc::new(leaf))),
            None => Ok(Seed::Pair(tables.map(|tables| tables.costs))),
        });
        let mut seeds = seeds.into_iter();
        let mut pending = Vec::new();
        if seeds.len() > 0 {
            self.grow(at, &mut seeds, open_doors, &mut pending)?;
        }
        if seeds.len() > 0 { Err("a mesh has patches outside its tree") } else { Ok(pending) }
    }

    fn grow(
        &mut self,
        id: ClusterId,
        seeds: &mut impl Iterator<Item = Result<Seed, &'static str>>,
        open_doors: &[bool],
        pending: &mut Vec<ClusterId>,
    ) -> Result<(), &'static str> {
        let (content, bounds) = match seeds.next().ok_or("a pair lacks a child")?? {
            Seed::Leaf(leaf) => {
                let bounds = leaf.patch.bounds();
                let neighbours = vec![None; leaf.patch.portals.len()].into();
                (Content::Leaf(PlacedLeaf { is_open: leaf.patch.is_open(open_doors), leaf, neighbours }), bounds)
            }
            Seed::Pair(table) => {
                let depth = self.cluster(id).depth + 1;
                if depth > MOST_DEPTH {
                    return Err("the tree of clusters is too deep");
                }
                let mut children = [id; 2];
                for (side, child) in (0..).zip(&mut children) {
                    *child = self.add(Cluster::empty(id, depth, side));
                    self.grow(*child, seeds, open_doors, pending)?;
                }
                let mut pair = self.join(children)?;
                match table {
                    Some(table) if table.len() == pair.table_length() && is_sane(&table) => {
                        pair.table = (*table).into()
                    }
                    Some(_) => return Err("a table does not fit its cluster"),
                    None => pending.push(id),
                }
                (Content::Pair(pair), self.cluster(children[0]).bounds.union(self.cluster(children[1]).bounds))
            }
        };
        let cluster = self.cluster_mut(id);
        cluster.content = content;
        cluster.bounds = bounds.union(cluster.bounds);
        Ok(())
    }

    fn add(&mut self, cluster: Cluster) -> ClusterId {
        if let Some(id) = self.vacant.pop() {
            *self.cluster_mut(id) = cluster;
            return id;
        }
        self.clusters.push(cluster);
        ClusterId(self.clusters.len() as u32 - 1)
    }

    /// Computes the tables of these pairs, a level at a time from the deepest.
    pub(super) fn compute_tables(&mut self, mut pairs: Vec<ClusterId>, workers: &impl Workers) {
        sort_by(&mut pairs, |&a, &b| (self.cluster(a).depth, a).cmp(&(self.cluster(b).depth, b)));
        pairs.dedup();
        while let Some(&deepest) = pairs.last() {
            let depth = self.cluster(deepest).depth;
            let level = pairs.split_off(pairs.partition_point(|&id| self.cluster(id).depth < depth));
            for (id, table) in workers.map(level, |id| (id, self.compute_table(self.pair(id)))) {
                if let Content::Pair(pair) = &mut self.cluster_mut(id).content {
                    pair.table = table;
                }
            }
        }
        self.islands = OnceLock::new();
    }

    /// What a blob stores of a mesh on which no obstacle has been placed.
    pub(crate) fn record(&self) -> MeshData {
        let layout = self.clusters.iter().filter_map(|cluster| match &cluster.content {
            Content::Leaf(placed) => Some(Some(placed.leaf.patch.record())),
            Content::Pair(_) => Some(None),
            Content::Empty => None,
        });
        MeshData { cell: self.cell, free_vertices: self.free_vertices.to_vec().into(), layout: layout.collect() }
    }

    /// The tables that go with each item of that record's layout.
    pub(crate) fn table_records(&self) -> List<TablesData> {
        let tables = self.clusters.iter().filter_map(|cluster| match &cluster.content {
            Content::Leaf(placed) => Some(placed.leaf.table_record()),
            Content::Pair(pair) => Some(TablesData { costs: pair.table.to_vec().into(), ..TablesData::default() }),
            Content::Empty => None,
        });
        tables.collect()
    }
}

/// What a cluster is made from: a leaf with its tables, or a pair's table if that was stored.
enum Seed {
    Leaf(Arc<Leaf>),
    Pair(Option<List<f32>>),
}

impl Cluster {
    pub(super) fn empty(parent: ClusterId, depth: u16, side: u8) -> Cluster {
        Cluster { parent, depth, side, content: Content::Empty, bounds: Bounds::EMPTY, baked: None }
    }
}

/// The patches of a stored tree, in preorder, with `None` for each pair.
pub(super) fn checked(layout: Layout, doors: usize) -> Result<Vec<Option<Patch>>, &'static str> {
    layout.into_vec().into_iter().map(|item| item.map(|patch| Patch::new(patch, doors)).transpose()).collect()
}
