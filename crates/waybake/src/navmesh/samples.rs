//! Choosing the samples of a leaf's portals, and finding a sample again in the other leaves that have it.
//!
//! The choice depends on both sides of a portal, and never on which doors are open. With terrain, the portals that meet
//! at a vertex share one sample there, which halves the tables and loses nothing.

use super::{
    ClusterId, Content, MapEdge, NavMesh,
    leaf::{Across, Sampling, portal_parts, terrain_parts},
};

/// A plain mesh with this many samples on one cut lies among scattered obstacles.
const WIDE_CUT: usize = 48;
/// There, a portal of at most this many parts is sampled at their middles, which takes one sample fewer.
const MOST_CENTRED_PARTS: u8 = 4;
/// It is also divided as if it were this many times shorter, since the ways round small obstacles differ little.
const CENTRED_THINNING: f32 = 2.0;
/// A plain leaf beside terrain takes at most this many times the parts that it asked for.
const MOST_REFINING: u8 = 3;
/// The most leaves that share a sample.
const MOST_SHARERS: usize = 8;

impl NavMesh {
    /// Whether the portals of some cut have too many samples. They must have been joined.
    pub(super) fn has_wide_cut(&self) -> bool {
        let mut widths = vec![0; self.clusters.len()];
        for (id, cluster) in self.clusters() {
            let Content::Leaf(placed) = &cluster.content else { continue };
            for (portal, twin) in placed.leaf.patch.portals.iter().zip(&*placed.neighbours) {
                let Some(mut ends) = twin.map(|twin| [id, twin.leaf]).filter(|ends| ends[0] < ends[1]) else {
                    continue;
                };
                while ends[0] != ends[1] {
                    let deeper = usize::from(self.cluster(ends[1]).depth > self.cluster(ends[0]).depth);
                    ends[deeper] = self.cluster(ends[deeper]).parent;
                }
                widths[ends[0].0 as usize] += usize::from(portal.parts) + 1;
            }
        }
        widths.into_iter().any(|width| width >= WIDE_CUT)
    }

    /// How to sample each portal of a leaf, and the hash of how far round their vertices its shared samples reach.
    pub(super) fn choose_samples(&self, id: ClusterId) -> (Vec<Sampling>, u64) {
        let placed = self.placed(id);
        let patch = &placed.leaf.patch;
        let mut sharing = 0_u64;
        let sampling = patch.portals.iter().zip(&*placed.neighbours).map(|(portal, twin)| {
            let Some(twin) = *twin else { return Sampling::default() };
            let (here, key) = (MapEdge { leaf: id, edge: portal.edge }, patch.key(portal.edge));
            let is_shared = key.map(|end| {
                let edge = patch.end_at(portal.edge, end).filter(|_| self.has_terrain());
                let reach = edge.and_then(|edge| self.sharing_round(MapEdge { leaf: id, edge }));
                sharing = mix(sharing ^ reach.unwrap_or(0));
                reach.is_some()
            });
            let mut parts = self.most_parts(here).min(self.most_parts(twin));
            let has_terrain = patch.has_terrain() || self.leaf(twin.leaf).patch.has_terrain();
            if has_terrain {
                let costs = [here, twin].map(|side| self.cost_at(side.triangle()));
                parts = parts.min(terrain_parts(key[0].distance(key[1]) / self.cell, costs));
            }
            let may_centre = self.is_scattered && !has_terrain && is_shared == [false; 2];
            if may_centre && parts <= MOST_CENTRED_PARTS {
                let parts = parts.min(portal_parts(key[0].distance(key[1]) / self.cell / CENTRED_THINNING));
                return Sampling { parts, is_centred: true, is_shared };
            }
            Sampling { parts, is_centred: false, is_shared }
        });
        (sampling.collect(), sharing)
    }

    /// The most parts that one side of a portal allows.
    fn most_parts(&self, side: MapEdge) -> u8 {
        let (placed, portal) = (self.placed(side.leaf), self.portal_at(side));
        let is_refined = !placed.leaf.patch.has_terrain()
            && placed.neighbours[portal].is_some_and(|twin| self.leaf(twin.leaf).patch.has_terrain());
        placed.leaf.patch.portals[portal].parts * if is_refined { MOST_REFINING } else { 1 }
    }

    fn portal_at(&self, side: MapEdge) -> usize {
        match self.leaf(side.leaf).patch.across(side.edge) {
            Across::Portal(portal) => portal,
            _ => unreachable!("a neighbour is a portal"),
        }
    }

    /// If the leaves round the vertex at which an edge starts share a sample there: a hash of the walls that bound them.
    ///
    /// They do not if one is under a door, since the sample would lead past it, nor if one comes twice.
    fn sharing_round(&self, vertex: MapEdge) -> Option<u64> {
        let mut leaves = [vertex.leaf; MOST_SHARERS];
        let mut count = 1;
        // Each time that a leaf comes, it has two outer edges at the vertex.
        let mut outer_edges = 0;
        let mut walls = 0_u64;
        for at in self.fan(vertex) {
            let placed = self.placed(at.leaf);
            let patch = &placed.leaf.patch;
            if !leaves[..count].contains(&at.leaf) {
                *leaves.get_mut(count)? = at.leaf;
                count += 1;
            }
            for (edge, far_end) in [(at.edge, at.edge.next()), (at.edge.previous(), at.edge.previous())] {
                let twin = match patch.across(edge) {
                    Across::Twin(_) => continue,
                    Across::Portal(portal) => placed.neighbours[portal],
                    Across::Wall => None,
                };
                outer_edges += 1;
                let far = patch.start(far_end);
                match twin {
                    Some(twin) if patch.doors.is_empty() && self.leaf(twin.leaf).patch.doors.is_empty() => {}
                    Some(_) => return None,
                    None => walls = walls.wrapping_add(mix(u64::from(far.x as u32) << 32 | u64::from(far.y as u32))),
                }
            }
        }
        let has_terrain = leaves[..count].iter().any(|&leaf| self.leaf(leaf).patch.has_terrain());
        (has_terrain && outer_edges == 2 * count).then_some(walls)
    }

    /// Visits a sample of a leaf in each other leaf that has it, open or not, with its number there.
    #[inline]
    pub(crate) fn twins_of(&self, id: ClusterId, sample: usize, mut visit: impl FnMut(ClusterId, usize)) {
        let placed = self.placed(id);
        let (patch, nodes) = (&placed.leaf.patch, &placed.leaf.nodes);
        let portal = usize::from(nodes.portal_of[sample]);
        let own = nodes.of_portal(portal);
        if own.contains(&sample) {
            let Some(twin) = placed.neighbours[portal] else { return };
            let number = self.leaf(twin.leaf).nodes.of_portal(self.portal_at(twin)).nth(sample - own.start);
            return number.into_iter().for_each(|number| visit(twin.leaf, number));
        }
        let Some(edge) = patch.end_at(patch.portals[portal].edge, nodes.points[sample]) else { return };
        let mut last = id;
        for at in self.fan(MapEdge { leaf: id, edge }) {
            if std::mem::replace(&mut last, at.leaf) != at.leaf && at.leaf != id {
                let leaf = self.leaf(at.leaf);
                let number = leaf.nodes.of_vertex(leaf.patch.vertex(at.edge)).filter(|&node| node < leaf.samples());
                number.into_iter().for_each(|number| visit(at.leaf, number));
            }
        }
    }

    /// A border sample of a cluster with a table, as a sample of a leaf below it.
    pub(super) fn sample_below(&self, mut id: ClusterId, mut sample: usize) -> (ClusterId, usize) {
        sample += self.cut_of(id);
        while let Content::Pair(pair) = &self.cluster(id).content {
            let table = self.table(id);
            let side = usize::from(table.down(sample, 0).is_none());
            (id, sample) = (pair.children[side], table.down_or_absent(sample, side).into());
        }
        (id, sample)
    }

    /// A sample of a leaf as a border sample of `top`, which is that leaf or a cluster with a table above it.
    pub(super) fn sample_above(&self, mut id: ClusterId, mut sample: usize, top: ClusterId) -> Option<usize> {
        while id != top {
            let cluster = self.cluster(id);
            id = cluster.parent;
            sample = self.table(id).on_border(cluster.side.into(), sample)?;
        }
        Some(sample)
    }
}

/// Zero stays zero.
fn mix(value: u64) -> u64 {
    (value ^ value >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(27)
}
