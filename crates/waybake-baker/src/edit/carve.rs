//! Cutting obstacles out of baked leaves, with the same triangulation and partition as the bake.
//!
//! The leaves are triangulated together, so they agree on the portals between them whatever rounding does. If it has
//! changed a portal to a leaf that was not among them, that leaf joins them and they are triangulated again.

use crate::meshing::{
    mesh::{Floor, Mesh, key},
    overlay::{Layers, Tangle},
    partition::Partition,
};
use waybake::internal::{
    edit::{ClusterId, Grown, NavMesh, Patch},
    format::Layout,
    geometry::{Bounds, Point, cross, edges},
};

/// Rounding moves an edge by less than this many lattice units.
const MARGIN: i32 = 2;

/// What to put in each slot that a change within `changed` affects, given all the obstacles that stand after it.
pub fn carve(
    baked: &NavMesh,
    changed: Bounds,
    obstacles: &[&Grown],
) -> Result<Vec<(ClusterId, Option<Layout>)>, Tangle> {
    let touched = |bounds: Bounds| {
        baked.slots_in(bounds.grown(MARGIN)).into_iter().filter(move |&slot| touches(baked.baked_patch(slot), bounds))
    };
    let mut slots: Vec<ClusterId> = touched(changed).collect();
    loop {
        slots.sort_unstable();
        slots.dedup();
        let carved = Carved::new(baked, &slots, obstacles)?;
        let portals: Vec<_> = (0..slots.len()).map(|index| carved.portals(index)).collect();
        // A portal between two of the slots comes twice, and one that leads out of them comes before and after.
        let before = slots.iter().flat_map(|&slot| baked.portals_of(slot));
        let changed = unpaired(portals.iter().flatten().copied().chain(before).collect());
        let more: Vec<_> = changed
            .into_iter()
            .flat_map(|ends| touched(Bounds::around(ends)))
            .filter(|slot| !slots.contains(slot))
            .collect();
        if more.is_empty() {
            return Ok(slots
                .iter()
                .enumerate()
                .map(|(index, &slot)| (slot, carved.layout(index, &portals[index])))
                .collect());
        }
        slots.extend(more);
    }
}

/// Some baked leaves without the obstacles on them.
struct Carved<'a> {
    patches: Vec<&'a Patch>,
    /// Per patch: whether an obstacle is on it.
    is_touched: Vec<bool>,
    mesh: Mesh,
    /// Per label of the mesh's overlay: its patch, unless it is a neighbour's ground.
    owners: Vec<Option<usize>>,
}

impl<'a> Carved<'a> {
    fn new(baked: &'a NavMesh, slots: &[ClusterId], obstacles: &[&Grown]) -> Result<Carved<'a>, Tangle> {
        let patches: Vec<&Patch> = slots.iter().map(|&slot| baked.baked_patch(slot)).collect();
        let whole = patches.iter().fold(Bounds::EMPTY, |whole, patch| whole.union(patch.bounds())).grown(MARGIN);
        // Layer 0 is the obstacles. Each other layer is the ground of one owner and one cost.
        let mut layers = Layers::default();
        let mut grounds = Vec::new();
        let mut is_touched = vec![false; slots.len()];
        for obstacle in obstacles.iter().filter(|obstacle| obstacle.bounds.meets(whole)) {
            let touched: Vec<usize> =
                (0..slots.len()).filter(|&index| touches(patches[index], obstacle.bounds)).collect();
            if !touched.is_empty() {
                layers.add_rings(0, &obstacle.rings);
            }
            touched.into_iter().for_each(|index| is_touched[index] = true);
        }
        let mut add = |owner: Option<usize>, patch: &Patch, triangle: usize| {
            let ground = (owner, patch.cost(triangle));
            let index = grounds.iter().rposition(|known| *known == ground).unwrap_or_else(|| {
                grounds.push(ground);
                grounds.len() - 1
            });
            layers.add_ring(index + 1, &patch.corners(triangle));
        };
        for (index, patch) in patches.iter().enumerate() {
            (0..patch.triangles.len()).for_each(|triangle| add(Some(index), patch, triangle));
        }
        for (slot, triangle) in neighbours(baked, slots) {
            add(None, baked.baked_patch(slot), triangle);
        }

        let overlay = layers.triangulate()?;
        let ground = |layers: &[u32]| layers.first()?.checked_sub(1).map(|index| grounds[index as usize]);
        let owners = overlay.layers.iter().map(|layers| ground(layers)?.0).collect();
        let mut mesh = Mesh::new(overlay, baked.cell(), |layers| {
            let (owner, cost) = ground(layers)?;
            Some(Floor { cost, doors: owner.map_or(Vec::new(), |index| patches[index].doors.to_vec()) })
        });
        mesh.has_terrain = patches.iter().any(|patch| patch.has_terrain());
        Ok(Carved { patches, is_touched, mesh, owners })
    }

    fn owner(&self, triangle: u32) -> Option<usize> {
        self.owners[self.mesh.overlay.labels[triangle as usize] as usize]
    }

    fn triangles(&self, patch: usize) -> impl Iterator<Item = u32> {
        self.mesh.triangles().filter(move |&triangle| self.owner(triangle) == Some(patch))
    }

    /// The keys of the portals that lead out of what is left of a patch, in ascending order.
    fn portals(&self, patch: usize) -> Vec<[Point; 2]> {
        let edges = self.triangles(patch).flat_map(|triangle| 3 * triangle..3 * triangle + 3);
        let leads_out = |&edge: &u32| self.mesh.twin(edge).is_some_and(|twin| self.owner(twin / 3) != Some(patch));
        let mut keys: Vec<_> = edges.filter(leads_out).map(|edge| key(self.mesh.ends(edge))).collect();
        keys.sort_unstable();
        keys
    }

    /// `None` where the baked leaf will do.
    fn layout(&self, index: usize, portals: &[[Point; 2]]) -> Option<Layout> {
        let patch = self.patches[index];
        let is_as_baked = !self.is_touched[index]
            && patch.portals.iter().map(|portal| patch.key(portal.edge)).eq(portals.iter().copied());
        (!is_as_baked)
            .then(|| Partition { mesh: &self.mesh, most_area: f64::INFINITY }.layout(self.triangles(index).collect()))
    }
}

/// The baked triangles across the portals that lead out of the slots.
fn neighbours(baked: &NavMesh, slots: &[ClusterId]) -> Vec<(ClusterId, usize)> {
    let portals = slots
        .iter()
        .map(|&slot| baked.baked_patch(slot))
        .flat_map(|patch| patch.portals.iter().map(|portal| patch.ends(portal.edge)));
    let across = |[from, to]: [Point; 2]| {
        let has_edge = |&(slot, triangle): &(ClusterId, usize)| {
            edges(&baked.baked_patch(slot).corners(triangle)).any(|edge| edge == [to, from])
        };
        baked.baked_triangles_at(from).filter(|(slot, _)| !slots.contains(slot)).find(has_edge)
    };
    let mut neighbours: Vec<_> = portals.filter_map(across).collect();
    neighbours.sort_unstable();
    neighbours.dedup();
    neighbours
}

/// Whether a box comes within the margin of one of a patch's triangles.
fn touches(patch: &Patch, bounds: Bounds) -> bool {
    let grown @ Bounds { min, max } = bounds.grown(MARGIN);
    let box_corners = [min, Point { x: max.x, ..min }, max, Point { x: min.x, ..max }];
    (0..patch.triangles.len()).map(|triangle| patch.corners(triangle)).any(|corners| {
        Bounds::around(corners).meets(grown)
            && edges(&corners).all(|[a, b]| box_corners.iter().any(|&corner| cross(a, b, corner) >= 0))
    })
}

/// The keys that come an odd number of times.
fn unpaired(mut keys: Vec<[Point; 2]>) -> Vec<[Point; 2]> {
    keys.sort_unstable();
    keys.chunk_by(|a, b| a == b).filter(|same| same.len() % 2 == 1).map(|same| same[0]).collect()
}
