//! Checking all that the searches take for granted of a mesh. Property tests call it after every change.

use super::{
    ClusterId, Content, MapEdge, NavMesh, Pair, PlacedLeaf, TriangleId,
    islands::NO_ISLAND,
    leaf::{Edge, Patch},
};
use crate::{base::require, geometry::Bounds};
use std::collections::BTreeSet;

/// The first fault of a mesh, with the cluster that has it. It takes about as long as computing every table again.
pub fn validate(mesh: &NavMesh, open_doors: &[bool]) -> Result<(), String> {
    let mut outer_edges = BTreeSet::new();
    for (id, cluster) in mesh.clusters() {
        let verdict = match &cluster.content {
            Content::Leaf(placed) => {
                let patch = &placed.leaf.patch;
                let unjoined = patch.portals.iter().zip(&*placed.neighbours).filter(|(_, twin)| twin.is_none());
                outer_edges.extend(unjoined.map(|(portal, _)| patch.ends(portal.edge)));
                validate_leaf(mesh, id, placed, open_doors)
            }
            Content::Pair(pair) => validate_pair(mesh, id, pair),
            Content::Empty => continue,
        };
        let verdict = verdict.and_then(|()| validate_block(mesh, id));
        verdict.map_err(|fault| format!("cluster {}: {fault}", id.0))?;
    }
    validate_islands(mesh)?;
    match outer_edges.iter().find(|&&[from, to]| outer_edges.contains(&[to, from])) {
        Some(ends) => Err(format!("the two sides of the portal {ends:?} are not joined")),
        None => Ok(()),
    }
}

fn validate_leaf(mesh: &NavMesh, id: ClusterId, placed: &PlacedLeaf, open_doors: &[bool]) -> Result<(), &'static str> {
    let patch = &placed.leaf.patch;
    patch.check(open_doors.len())?;
    require(holds(mesh.cluster(id).bounds, patch.bounds()), "its bounds do not hold its triangles")?;
    require(placed.is_open == patch.is_open(open_doors), "it does not follow its doors")?;
    require(placed.toll == mesh.toll_under(&patch.doors), "its toll is not that of its doors")?;
    require(placed.is_open == (mesh.island(id) != NO_ISLAND), "it has an island while closed, or none while open")?;
    let (sampling, sharing) = mesh.choose_samples(id);
    require(
        placed.leaf.is_sampled_by(&sampling) && placed.sharing == sharing,
        "its samples do not suit its neighbours",
    )?;
    for (portal, twin) in patch.portals.iter().zip(&*placed.neighbours) {
        twin.map_or(Ok(()), |twin| validate_portal(mesh, MapEdge { leaf: id, edge: portal.edge }, twin))?;
    }
    let is_found = |index| can_locate(mesh, patch, TriangleId { leaf: id, index });
    require(!placed.is_open || (0..patch.triangles.len()).all(is_found), "one of its corners cannot be located")
}

fn validate_portal(mesh: &NavMesh, here: MapEdge, twin: MapEdge) -> Result<(), &'static str> {
    let Content::Leaf(other) = &mesh.cluster(twin.leaf).content else { return Err("a neighbour is no leaf") };
    let back = other.leaf.patch.portals.iter().position(|portal| portal.edge == twin.edge);
    require(back.is_some_and(|portal| other.neighbours[portal] == Some(here)), "a portal does not lead back")?;
    let [from, to] = mesh.leaf(here.leaf).patch.ends(here.edge);
    require(other.leaf.patch.ends(twin.edge) == [to, from], "a portal's two sides have other ends")?;
    let [ours, theirs] = [here, twin].map(|edge| mesh.island(edge.leaf));
    require(ours == theirs || ours == NO_ISLAND || theirs == NO_ISLAND, "a portal joins two islands")
}

/// Carving rounds to the lattice, so it may move a corner just out of the baked triangles that the locator knows.
fn can_locate(mesh: &NavMesh, patch: &Patch, triangle: TriangleId) -> bool {
    let corners = Edge::of(triangle.index).map(|edge| patch.start(edge));
    let is_baked = |corner| {
        let mut baked = mesh.baked_triangles_at(corner);
        baked.any(|(slot, index)| mesh.baked_patch(slot).corners(index).contains(&corner))
    };
    corners.into_iter().all(|corner| !is_baked(corner) || mesh.locate(corner).is_some())
}

fn validate_pair(mesh: &NavMesh, id: ClusterId, pair: &Pair) -> Result<(), &'static str> {
    let cluster = mesh.cluster(id);
    for (side, &child) in (0..).zip(&pair.children) {
        let child = mesh.cluster(child);
        require((child.parent, child.side, child.depth) == (id, side, cluster.depth + 1), "a child is misplaced")?;
        require(child.bounds.is_empty() || holds(cluster.bounds, child.bounds), "its bounds do not hold a child's")?;
    }
    require(pair.table == mesh.compute_table(id), "its table is not what its children give")
}

fn validate_block(mesh: &NavMesh, id: ClusterId) -> Result<(), &'static str> {
    let expected = mesh.is_block(id).then(|| mesh.compute_block(id, None));
    require(mesh.cluster(id).block.as_deref() == expected.as_ref(), "its block is not what the tables give")
}

/// A portal joins no two islands, which the leaves have checked. So it is enough that each island is in one piece.
fn validate_islands(mesh: &NavMesh) -> Result<(), String> {
    let (mut flooded, mut seen) = (BTreeSet::new(), BTreeSet::new());
    for (seed, cluster) in mesh.clusters() {
        if !matches!(&cluster.content, Content::Leaf(placed) if placed.is_open) || !seen.insert(seed) {
            continue;
        }
        if !flooded.insert(mesh.island(seed)) {
            return Err(format!("cluster {}: its island is in several pieces", seed.0));
        }
        let mut stack = vec![seed];
        while let Some(leaf) = stack.pop() {
            stack.extend(mesh.open_neighbours(leaf).filter(|&next| seen.insert(next)));
        }
    }
    Ok(())
}

fn holds(outer: Bounds, inner: Bounds) -> bool {
    outer.union(inner) == outer
}
