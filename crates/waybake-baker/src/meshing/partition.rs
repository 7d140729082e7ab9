//! Dividing a mesh again and again, until each part can be a leaf of the hierarchy.

use super::{flow::Graph, mesh::Mesh, overlay::NONE, workers};
use waybake::internal::{
    format::{Layout, PatchData},
    geometry::{Bounds, Point, cross},
};

/// The most triangles in a leaf of plain ground. Smaller leaves mean more levels and more portals on every route.
const MOST_TRIANGLES: usize = 200;
/// The same with terrain, where a leaf's table also holds the points along its cost borders.
const MOST_TERRAIN_TRIANGLES: usize = 96;
/// The most samples and border points in a leaf of several triangles.
const MOST_SAMPLES: usize = 128;

pub struct Partition<'a> {
    pub mesh: &'a Mesh,
    /// The largest leaf of several triangles, in square lattice units.
    pub most_area: f64,
}

impl Partition<'_> {
    /// The tree over some of the mesh's triangles, which are in ascending order.
    pub fn layout(&self, triangles: Vec<u32>) -> Layout {
        if triangles.is_empty() { Layout::default() } else { self.divide(self.graph(triangles)).into() }
    }

    fn graph(&self, triangles: Vec<u32>) -> Graph {
        let mut numbers = vec![NONE; self.mesh.overlay.labels.len()];
        triangles.iter().zip(0..).for_each(|(&triangle, number)| numbers[triangle as usize] = number);
        let edges = || triangles.iter().flat_map(|triangle| 3 * triangle..3 * triangle + 3);
        let twin = |edge: u32| {
            let twin = self.mesh.twin(edge).filter(|&twin| numbers[twin as usize / 3] != NONE);
            twin.map_or(NONE, |twin| 3 * numbers[twin as usize / 3] + twin % 3)
        };
        let centre = |&triangle: &u32| {
            let [a, b, c] = self.mesh.overlay.corners(triangle);
            Point { x: (a.x + b.x + c.x) / 3, y: (a.y + b.y + c.y) / 3 }
        };
        Graph {
            centres: triangles.iter().map(centre).collect(),
            twins: edges().map(twin).collect(),
            weights: edges().map(|edge| self.mesh.twin(edge).map_or(0, |_| self.mesh.parts(edge) + 1)).collect(),
            triangles,
        }
    }

    fn divide(&self, graph: Graph) -> Vec<Option<PatchData>> {
        let Some(sides) = self.sides(&graph) else { return vec![Some(self.mesh.patch(&graph.triangles))] };
        let [first, second] = graph.split(&sides);
        drop(graph);
        let (first, second) =
            workers::join(first.len() > 4 * MOST_TRIANGLES, || self.divide(first), || self.divide(second));
        [None].into_iter().chain(first).chain(second).collect()
    }

    /// Per triangle: which child it goes to. `None` for a leaf.
    fn sides(&self, graph: &Graph) -> Option<Vec<bool>> {
        let pieces = graph.pieces(|_| true);
        if pieces.len() > 1 {
            return Some(separate(graph, pieces));
        }
        if graph.len() > if self.mesh.has_terrain { MOST_TERRAIN_TRIANGLES } else { MOST_TRIANGLES } {
            return Some(graph.bisect());
        }
        // A door closes whole leaves, so the ground under it has leaves of its own.
        let doors = |&triangle: &u32| self.mesh.floor(triangle).map_or(&[][..], |floor| &floor.doors);
        let most = graph.triangles.iter().map(doors).max()?;
        if graph.triangles.iter().any(|triangle| doors(triangle) != most) {
            return Some(graph.triangles.iter().map(|triangle| doors(triangle) == most).collect());
        }
        (graph.len() > 1 && !self.can_be_leaf(graph)).then(|| graph.bisect())
    }

    fn can_be_leaf(&self, graph: &Graph) -> bool {
        let mut inner_edges = 0;
        let mut samples = 0;
        for (index, (&twin, &weight)) in graph.twins.iter().zip(&graph.weights).enumerate() {
            let is_border =
                || index < twin as usize && self.mesh.is_cost_border(3 * graph.triangles[index / 3] + index as u32 % 3);
            inner_edges += usize::from(twin != NONE);
            samples += if twin == NONE {
                usize::from(weight)
            } else if is_border() {
                usize::from(weight) - 2
            } else {
                0
            };
        }
        let area = |&triangle: &u32| {
            let [a, b, c] = self.mesh.overlay.corners(triangle);
            cross(a, b, c) as f64 / 2.0
        };
        let is_tree = inner_edges == 2 * (graph.len() - 1);
        (is_tree || self.mesh.has_terrain)
            && samples <= MOST_SAMPLES
            && graph.triangles.iter().map(area).sum::<f64>() <= self.most_area
    }
}

/// Shares out pieces that do not touch. A main piece stands alone, near the root; others go by where they are.
fn separate(graph: &Graph, mut pieces: Vec<Vec<u32>>) -> Vec<bool> {
    let mut first = 1;
    if 2 * pieces[0].len() < graph.len() {
        let Bounds { min, max } = Bounds::around(graph.centres.iter().copied());
        let position = |piece: &Vec<u32>| graph.centres[piece[0] as usize];
        pieces.sort_by_key(|piece| if max.x - min.x > max.y - min.y { position(piece).x } else { position(piece).y });
        first = pieces.len() / 2;
    }
    let mut is_second = vec![true; graph.len()];
    pieces[..first].iter().flatten().for_each(|&triangle| is_second[triangle as usize] = false);
    is_second
}
