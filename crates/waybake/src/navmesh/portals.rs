//! Introducing the two sides of each portal to each other.

use super::{ClusterId, Content, MapEdge, NavMesh};
use crate::{
    base::sort::sort_by,
    geometry::{Bounds, Point},
};
use std::sync::Arc;

/// One side of a portal.
#[derive(Clone, Copy)]
struct Side {
    key: [Point; 2],
    /// Whether its edge runs from the greater end to the lesser.
    is_reversed: bool,
    leaf: ClusterId,
    portal: u8,
}

impl NavMesh {
    /// Finds the twin of every portal within some bounds. Adds the leaves that meet those bounds to `near`.
    pub(super) fn join_portals(&mut self, within: Bounds, near: &mut Vec<ClusterId>) {
        let mut sides = Vec::new();
        self.descend(ClusterId::ROOT, within, &mut |leaf, cluster| {
            if let Content::Leaf(placed) = &cluster.content {
                near.push(leaf);
                for (index, portal) in placed.leaf.patch.portals.iter().enumerate() {
                    let key = placed.leaf.patch.key(portal.edge);
                    if within.union(Bounds::around(key)) == within {
                        let is_reversed = placed.leaf.patch.start(portal.edge) != key[0];
                        sides.push(Side { key, is_reversed, leaf, portal: index as u8 });
                    }
                }
            }
            true
        });
        sort_by(&mut sides, |a, b| a.key.cmp(&b.key));
        for same in sides.chunk_by(|a, b| a.key == b.key) {
            match *same {
                // Both triangles lie on the left of their edge, so a straight walk across a portal always gains ground.
                [a, b] if a.is_reversed != b.is_reversed && a.leaf != b.leaf => {
                    self.set_neighbour(a, Some(b));
                    self.set_neighbour(b, Some(a));
                }
                _ => same.iter().for_each(|&side| self.set_neighbour(side, None)),
            }
        }
    }

    fn set_neighbour(&mut self, side: Side, twin: Option<Side>) {
        let edge = |Side { leaf, portal, .. }| self.leaf(leaf).patch.portals[usize::from(portal)].edge;
        let twin = twin.map(|twin| MapEdge { leaf: twin.leaf, edge: edge(twin) });
        let neighbours = &mut self.placed_mut(side.leaf).neighbours;
        if neighbours[usize::from(side.portal)] != twin {
            Arc::make_mut(neighbours)[usize::from(side.portal)] = twin;
        }
    }

    /// The leaves that can be walked into from one. Some come more than once.
    pub(super) fn open_neighbours(&self, leaf: ClusterId) -> impl Iterator<Item = ClusterId> {
        self.placed(leaf).neighbours.iter().flatten().map(|twin| twin.leaf).filter(|&leaf| self.placed(leaf).is_open)
    }
}
