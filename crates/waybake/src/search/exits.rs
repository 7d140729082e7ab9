//! The shortest ways out of dear ground.
//!
//! The tables lead an end to a node first, and nodes are a cell apart. From just inside a swamp, that can cost several
//! times as much as stepping straight out.

use super::polish::on_cheaper_side;
use crate::{
    base::sort::sort_by,
    geometry::dot,
    navmesh::{Location, MapEdge, NavMesh, TriangleId, leaf::Edge},
};

/// Cheaper ground is looked for within this many cells. From further away, a node is nearly straight ahead.
const REACH: f32 = 2.0;
const MOST_TRIANGLES: usize = 32;
/// In cells: how far along a border the nearest node may be.
const TO_NODE: f32 = 0.5;
/// The cosine of the least angle between the directions of two exits.
const SAME_DIRECTION: f32 = 0.8;

/// A point on the border of cheaper ground.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub location: Location,
    /// That of the straight line to it.
    pub cost: f32,
    /// About the most that a way by it can save over one by a node.
    gain: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Exits {
    triangles: Vec<TriangleId>,
    exits: Vec<Exit>,
}

impl Exits {
    /// The nearest exit in each direction, if it could save more than `worthwhile`.
    pub fn find(&mut self, mesh: &NavMesh, from: Location, worthwhile: f32) -> &[Exit] {
        self.exits.clear();
        if mesh.cost_at(from.triangle) > mesh.least_cost()
            && gain(mesh, 0.0, [mesh.cost_at(from.triangle); 2]) > worthwhile
        {
            self.gather(mesh, from);
        }
        let key = |exit: &Exit| (exit.cost.to_bits(), exit.location.point, exit.gain.to_bits());
        sort_by(&mut self.exits, |a, b| key(a).cmp(&key(b)));
        let mut kept = 0;
        for index in 0..self.exits.len() {
            let exit = self.exits[index];
            let is_alike = |other: &Exit| {
                let [a, b] = [exit, *other].map(|exit| exit.location.point);
                dot(from.point, a, b) as f32 > SAME_DIRECTION * from.point.distance(a) * from.point.distance(b)
            };
            if exit.gain > worthwhile
                && !self.exits[..kept].iter().any(is_alike)
                && let Some((location, cost)) = mesh.line_cost(from, exit.location.point)
            {
                self.exits[kept] = Exit { cost, ..exit };
                kept += usize::from(location.point != from.point);
            }
        }
        &self.exits[..kept]
    }

    /// Lists the nearest point of each edge within reach that has cheaper ground across it.
    fn gather(&mut self, mesh: &NavMesh, from: Location) {
        let (rate, at) = (mesh.cost_at(from.triangle), from.point.to_units());
        self.triangles.clear();
        self.triangles.push(from.triangle);
        let mut next = 0;
        while let Some(&triangle) = self.triangles.get(next).filter(|_| next < MOST_TRIANGLES) {
            next += 1;
            for edge in Edge::of(triangle.index) {
                let [a, b] = mesh.leaf(triangle.leaf).patch.ends(edge);
                let foot = at.nearest_on(a.to_units(), b.to_units());
                let distance = foot.distance(at) as f32;
                let twin = mesh.twin(MapEdge { leaf: triangle.leaf, edge }).filter(|_| distance < REACH * mesh.cell);
                let Some(beyond) = twin.map(MapEdge::triangle) else { continue };
                if mesh.cost_at(beyond) < rate {
                    let location = on_cheaper_side(mesh, [beyond, triangle], foot);
                    let gain = gain(mesh, distance, [rate, mesh.cost_at(beyond)]);
                    self.exits.push(Exit { location, cost: rate * distance, gain });
                } else if mesh.cost_at(beyond) == rate && !self.triangles.contains(&beyond) {
                    self.triangles.push(beyond);
                }
            }
        }
    }
}

/// What a way may lose by going to a node, and back along the border, instead of straight to a border this far away.
fn gain(mesh: &NavMesh, distance: f32, [dear, cheap]: [f32; 2]) -> f32 {
    let along = TO_NODE * mesh.cell;
    let to_node = (distance * distance + along * along).sqrt();
    dear * (to_node - distance) + cheap * along * along / to_node
}
