//! Which nodes of a leaf a point sees, by triangular expansion (Bungiu et al., "Efficient Computation of Visibility
//! Polygons", 2014). Sight ends at a wall, a portal or a change of cost.

use super::{Across, Edge, Leaf};
use crate::{
    geometry::{Point, cross},
    navmesh::minplus::Row,
};
use std::hint::select_unpredictable;

/// Scratch space, and the result.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    /// The nodes seen, each with the cost of the straight way to it. A node may be listed more than once.
    pub seen: Vec<Row>,
    cones: Vec<Cone>,
    holders: Vec<usize>,
}

/// The view out through an edge, between the rays through two vertices.
#[derive(Clone, Copy, Debug)]
struct Cone {
    edge: Edge,
    right: Point,
    left: Point,
}

impl Sight {
    /// Looks from a point of a triangle towards the leaf's portals. With terrain it looks everywhere.
    pub fn look_outwards(&mut self, leaf: &Leaf, triangle: usize, from: Point) {
        self.seen.clear();
        self.holders.clear();
        self.holders.push(triangle);
        let mut next = 0;
        while let Some(&triangle) = self.holders.get(next) {
            next += 1;
            match leaf.patch.has_terrain() {
                true => self.look_from::<true>(leaf, triangle, from, None),
                false => self.look_from::<false>(leaf, triangle, from, None),
            }
            // A point on an edge looks into both of its triangles.
            for edge in Edge::of(triangle) {
                let [a, b] = leaf.patch.ends(edge);
                if cross(a, b, from) == 0
                    && let Across::Twin(twin) = leaf.patch.across(edge)
                    && !self.holders.contains(&twin.triangle())
                {
                    self.holders.push(twin.triangle());
                }
            }
        }
    }

    /// Adds what is seen from within one triangle. A point that was rounded off an edge names it in `on_edge`.
    /// Without `EVERYWHERE`, the leaf must be of plain ground, and dead ends are not looked into.
    pub fn look_from<const EVERYWHERE: bool>(
        &mut self,
        leaf: &Leaf,
        triangle: usize,
        from: Point,
        on_edge: Option<Edge>,
    ) {
        let Leaf { patch, nodes, .. } = leaf;
        let (cost, first_seen) = (patch.cost(triangle), self.seen.len());
        let mut see = |node: usize| self.seen.push(Row { node: node as u32, cost });
        let is_worthwhile =
            |edge: Edge| if EVERYWHERE { patch.across(edge) != Across::Wall } else { leaf.corridors.leads_out(edge) };
        let nodes_on = |edge: Edge| match patch.across(edge) {
            Across::Portal(portal) => nodes.of_portal(portal),
            _ => nodes.on_border(edge),
        };

        for edge in Edge::of(triangle) {
            nodes.of_vertex(patch.vertex(edge)).map(&mut see);
            let [right, left] = patch.ends(edge);
            if on_edge == Some(edge) || cross(right, left, from) <= 0 {
                nodes_on(edge).for_each(&mut see);
            } else if is_worthwhile(edge) {
                self.cones.push(Cone { edge, right, left });
            }
        }
        while let Some(Cone { mut edge, mut right, mut left }) = self.cones.pop() {
            loop {
                let entry = match patch.across(edge) {
                    Across::Twin(twin) if !EVERYWHERE || patch.cost(twin.triangle()) == cost => twin,
                    _ => {
                        let is_in_view = |point| (cross(from, right, point) | -cross(from, left, point)) >= 0;
                        nodes_on(edge).filter(|&node| is_in_view(nodes.points[node])).for_each(&mut see);
                        break;
                    }
                };
                let (right_exit, left_exit) = (entry.next(), entry.previous());
                let far = patch.start(left_exit);
                let past_right = cross(from, right, far);
                let short_of_left = -cross(from, left, far);
                if (past_right | short_of_left) >= 0 {
                    nodes.of_vertex(patch.vertex(left_exit)).map(&mut see);
                }
                // An exit that lies along the edge of the view shows nothing beyond it, but its own nodes are seen.
                if (past_right == 0) | (short_of_left == 0) {
                    let is_edge_on = |&exit: &Edge| patch.ends(exit).iter().all(|&end| cross(from, far, end) == 0);
                    [right_exit, left_exit].into_iter().filter(is_edge_on).flat_map(nodes_on).for_each(&mut see);
                }
                let goes_right = (past_right > 0) & is_worthwhile(right_exit);
                let goes_left = (short_of_left > 0) & is_worthwhile(left_exit);
                if goes_right == goes_left {
                    if !goes_right {
                        break;
                    }
                    self.cones.push(Cone { edge: left_exit, right: far, left });
                }
                edge = select_unpredictable(goes_right, right_exit, left_exit);
                left = select_unpredictable(goes_right & (short_of_left > 0), far, left);
                right = select_unpredictable(!goes_right & (past_right > 0), far, right);
            }
        }
        for row in &mut self.seen[first_seen..] {
            row.cost *= from.distance(nodes.points[row.node as usize]);
        }
    }
}
