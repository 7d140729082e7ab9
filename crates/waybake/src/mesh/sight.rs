//! Which nodes of a leaf a point sees, by triangular expansion (Bungiu et al., "Efficient Computation of Visibility
//! Polygons", 2014). Sight ends at a wall, a portal or a change of cost.

use super::{Across, Edge, Leaf};
use crate::{
    geometry::{Point, cross},
    table::Row,
};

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
            self.look_from(leaf, triangle, from, None, true);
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
    #[inline(always)]
    pub fn look_from(&mut self, leaf: &Leaf, triangle: usize, from: Point, on_edge: Option<Edge>, outwards: bool) {
        let Leaf { patch, nodes, .. } = leaf;
        let cost = patch.cost(triangle);
        let mut see = |node: usize| {
            self.seen.push(Row { node: node as u32, cost: cost * from.distance(nodes.points[node]) });
        };
        let is_worthwhile =
            |edge: Edge| if outwards { leaf.leads_out(edge) } else { patch.across(edge) != Across::Wall };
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
        while let Some(Cone { edge, right, left }) = self.cones.pop() {
            let entry = match patch.across(edge) {
                Across::Twin(twin) if patch.cost(twin.triangle()) == cost => twin,
                _ => {
                    let is_in_view = |point| cross(from, right, point) >= 0 && cross(from, left, point) <= 0;
                    nodes_on(edge).filter(|&node| is_in_view(nodes.points[node])).for_each(&mut see);
                    continue;
                }
            };
            let (right_exit, left_exit) = (entry.next(), entry.previous());
            let far = patch.start(left_exit);
            let (past_right, short_of_left) = (cross(from, right, far), -cross(from, left, far));
            if (past_right | short_of_left) >= 0 {
                nodes.of_vertex(patch.vertex(left_exit)).map(&mut see);
            }
            // An exit that lies along the edge of the view shows nothing beyond it, but its own nodes are seen.
            for (exit, width) in [(right_exit, past_right), (left_exit, short_of_left)] {
                if width == 0 && patch.ends(exit).iter().all(|&end| cross(from, far, end) == 0) {
                    nodes_on(exit).for_each(&mut see);
                }
            }
            if past_right > 0 && is_worthwhile(right_exit) {
                self.cones.push(Cone { edge: right_exit, right, left: if short_of_left > 0 { far } else { left } });
            }
            if short_of_left > 0 && is_worthwhile(left_exit) {
                self.cones.push(Cone { edge: left_exit, right: if past_right > 0 { far } else { right }, left });
            }
        }
    }
}
