//! Pricing a course by the traffic on it, and looking for a better one.
//!
//! The tables know nothing of movers, so this is A* over the mesh's triangles, with the funnel algorithm after it. It
//! is far slower than a route, and is used only by a mover whose own way is congested or blocked.

use super::gates::gate_in;
use super::refuge::Barrier;
use crate::crowd::agent::{Agent, body::Body};
use crate::crowd::bookings::{Bookings, Delay, Gate};
use crate::crowd::{frontier::Frontier, scene::Scene, table::Table};
use crate::geometry::{Point, Vec2};
use crate::map::ProfileView;
use crate::navmesh::leaf::{Edge, Funnel};
use crate::navmesh::{Location, MapEdge, TriangleId};

/// In seconds: how far ahead traffic is reckoned with. What lies beyond will have changed by then.
pub const HORIZON: f64 = 30.0;
/// In a mover's sizes: the widest passage that counts as a gate for a mover alone, and for one of a crowd.
const WIDEST_GATE: [f64; 2] = [5.0, 20.0];
/// The most triangles that one search looks at.
const MOST_TRIANGLES: usize = 4000;
/// In a mover's sizes: a standing body can block an edge that is shorter than this, however the mover crosses it.
const BLOCKABLE_EDGE: f64 = 4.0;
/// The sides of the funnel.
const LEFT: usize = 0;
const RIGHT: usize = 1;

/// A mover that is looking at the traffic.
#[derive(Clone, Copy)]
pub struct Traveller<'a> {
    index: usize,
    view: ProfileView<'a>,
    pub position: Vec2,
    size: f64,
    speed: f64,
    widest: f64,
    now: f64,
}

/// What a course takes.
#[derive(Clone, Debug, Default)]
pub struct Price {
    /// The seconds with nobody in the way. Dear ground counts as slow.
    pub free: f64,
    pub delay: Delay,
    /// Each with the time at which the mover would get there.
    pub gates: Vec<(Gate, f64)>,
}

impl Price {
    pub fn total(&self) -> f64 {
        self.free + self.delay.seconds()
    }
}

/// A triangle that the search has reached.
#[derive(Clone, Copy)]
struct Node {
    triangle: TriangleId,
    /// The edge that it was entered by, from its right end to its left, and where that was crossed.
    entry: [Point; 2],
    at: Vec2,
    parent: usize,
    free: f64,
    length: f64,
    delay: Delay,
    last_gate: Option<u64>,
}

impl<'a> Traveller<'a> {
    pub fn new(scene: &Scene<'a>, index: usize) -> Traveller<'a> {
        Traveller::of(scene.view(index), scene.body(index), scene.agent(index), scene.now)
    }

    pub fn of(view: ProfileView<'a>, body: &Body, agent: &Agent, now: f64) -> Traveller<'a> {
        let (index, size) = (body.index as usize, body.size());
        let widest = WIDEST_GATE[usize::from(agent.timetable.is_for_crowd)] * size;
        Traveller { index, view, position: body.position, size, speed: agent.tuning.speed, widest, now }
    }

    /// Prices the way from where the mover is through these points.
    pub fn price(&self, bookings: &Bookings, points: impl Iterator<Item = Vec2>) -> Price {
        let (mesh, mut price, mut length) = (self.view.mesh(), Price::default(), 0.0);
        let (mut from, mut located) = (self.position, self.locate(self.position));
        for to in points {
            let (leg, mut done) = (to - from, 0.0);
            let leg_length = leg.length();
            let traced = located.filter(|_| length < HORIZON * self.speed).and_then(|start| {
                mesh.trace_line_with::<true>(start, Point::from_pixels(to), |stretch| {
                    let due_at = self.now + (length + done * leg_length) / self.speed;
                    let gate = gate_in(self.view, stretch.triangle, leg, self.size, self.widest);
                    if let Some(gate) =
                        gate.filter(|gate| price.gates.iter().rev().take(4).all(|known| known.0.key != gate.key))
                    {
                        price.delay = price.delay.then(bookings.delay(self.index, gate, due_at, self.now));
                        price.gates.push((gate, due_at));
                    }
                    let until = f64::from(stretch.until).max(done);
                    price.free += (until - done) * leg_length * f64::from(stretch.cost) / self.speed;
                    done = until;
                })
            });
            // A leg that grazes a rounded corner leaves the mesh. What is left of it is taken to be plain.
            price.free += (1.0 - done) * leg_length * f64::from(mesh.least_cost()) / self.speed;
            length += leg_length;
            located = traced.or_else(|| (length < HORIZON * self.speed).then(|| self.locate(to)).flatten());
            from = to;
        }
        price
    }

    fn locate(&self, at: Vec2) -> Option<Location> {
        self.view.endpoint(at).map(|endpoint| endpoint.location)
    }

    /// The corners of the quickest way to `goal`, if it seems to take less than `bound` seconds. `is_barred` is asked of
    /// each move, with whether it ends on a narrow edge. Also returns the work done.
    pub fn search(
        &self,
        bookings: &Bookings,
        goal: Vec2,
        bound: f64,
        is_barred: impl Fn(Vec2, Vec2, bool) -> bool,
    ) -> (Option<Vec<Vec2>>, usize) {
        let (Some(start), Some(end)) = (self.locate(self.position), self.locate(goal)) else { return (None, 0) };
        let mesh = self.view.mesh();
        let first = Node {
            triangle: start.triangle,
            entry: [start.point; 2],
            at: self.position,
            parent: 0,
            free: 0.0,
            length: 0.0,
            delay: Delay::default(),
            last_gate: None,
        };
        let (mut nodes, mut frontier, mut closed) = (Vec::new(), Frontier::default(), Table::default());
        frontier.push(0.0, first);
        while let Some((_, node)) = frontier.pop().filter(|_| nodes.len() < MOST_TRIANGLES) {
            if closed.insert(node.triangle.key(), ()).is_some() {
                continue;
            }
            nodes.push(node);
            if node.triangle == end.triangle {
                return (Some(pull_taut(&nodes, start.point, end.point)), nodes.len());
            }
            for edge in Edge::of(node.triangle.index) {
                let twin = mesh.twin(MapEdge { leaf: node.triangle.leaf, edge }).map(MapEdge::triangle);
                let Some(triangle) = twin.filter(|triangle| !closed.contains_key(&triangle.key())) else { continue };
                let entry = mesh.leaf(node.triangle.leaf).patch.ends(edge);
                let [right, left] = entry.map(Point::to_pixels);
                let at = best_crossing([right, left], node.at, goal);
                let onward = Node {
                    triangle,
                    entry,
                    at,
                    parent: nodes.len() - 1,
                    ..self.cross(bookings, node, at, (right - left).left())
                };
                let left_to_go = at.distance(goal) * f64::from(mesh.least_cost()) / self.speed;
                let estimate = onward.free + onward.delay.seconds() + left_to_go;
                if estimate < bound && !is_barred(node.at, at, right.distance(left) < BLOCKABLE_EDGE * self.size) {
                    frontier.push(estimate, onward);
                }
            }
        }
        (None, nodes.len())
    }

    /// Adds what it takes to cross a node's triangle to a point, on an edge that is left in this direction.
    fn cross(&self, bookings: &Bookings, mut node: Node, to: Vec2, outwards: Vec2) -> Node {
        let (length, seconds) = (node.at.distance(to), node.length / self.speed);
        let gate = gate_in(self.view, node.triangle, outwards, self.size, self.widest);
        if let Some(gate) = gate.filter(|gate| seconds < HORIZON && node.last_gate != Some(gate.key)) {
            node.delay = node.delay.then(bookings.delay(self.index, gate, self.now + seconds, self.now));
            node.last_gate = Some(gate.key);
        }
        node.free += length * f64::from(self.view.mesh().cost_at(node.triangle)) / self.speed;
        node.length += length;
        node
    }
}

/// The point of an edge that makes the way from one point to another shortest.
fn best_crossing([a, b]: [Vec2; 2], from: Vec2, to: Vec2) -> Vec2 {
    let edge = b - a;
    let [near, far] = [from, to].map(|point| edge.cross(point - a).abs());
    let meeting = if near + far > 0.0 { from.towards(to, near / (near + far)) } else { from };
    meeting.nearest_on(a, b)
}

/// The corners of the shortest way through the triangles that lead to the last node.
fn pull_taut(nodes: &[Node], start: Point, end: Point) -> Vec<Vec2> {
    let back =
        std::iter::successors(Some(nodes.len() - 1), |&node| Some(nodes[node].parent)).take_while(|&node| node > 0);
    let (mut funnel, mut last) = (Funnel::default(), [start; 2]);
    funnel.start(start);
    for [right, left] in back.map(|node| nodes[node].entry).collect::<Vec<_>>().into_iter().rev() {
        for (side, corner) in [(LEFT, left), (RIGHT, right)] {
            if std::mem::replace(&mut last[side], corner) != corner {
                funnel.feed(side, corner);
            }
        }
    }
    funnel.finish(end, std::iter::empty());
    funnel.way[1..].iter().map(|corner| corner.to_pixels()).collect()
}

/// Whether a standing body bars a move of the search: one of those `met`, or any that fills a narrow place.
pub fn is_blockaded(scene: &Scene, index: usize, met: &[Barrier], from: Vec2, to: Vec2, is_narrow: bool) -> bool {
    let (body, mut is_barred) = (scene.body(index), met.iter().any(|barrier| barrier.bars(from, to)));
    if is_narrow && !is_barred {
        scene.broadphase.near(from.towards(to, 0.5), 0.5 * from.distance(to) + body.radius, |near| {
            let other = scene.body(near);
            is_barred |= near != index && body.is_stopped_by(other) && Barrier::round(other, body).bars(from, to);
        });
    }
    is_barred
}
