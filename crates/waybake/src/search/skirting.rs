//! The cheapest way when some areas cost extra: A* from triangle to triangle, by points on their edges and round those
//! areas. A field from the goal, which knows all but the surcharges, keeps it near the way.

use super::{
    field::Field,
    links::{LinkEnd, LinkView},
    polish::{Effort, Stop, polish},
    queue::Queue,
    slots::{Slots, UNSEEN},
    tariff::Tariff,
};
use crate::{
    geometry::{Bounds, Point, Surcharges, triangle_holds},
    navmesh::{Location, MapEdge, NavMesh, TriangleId, leaf::Edge, leaf::portal_parts, minplus::FAR, snap_into},
};
use std::ops::Range;

/// Going by points on edges is about this much longer than going straight, so the rest of the way is taken to be too.
const GREED: f32 = 1.04;
/// An edge is divided as if it were a portal of this many times its length.
const STRETCH: f32 = 2.0;
const EFFORT: Effort = Effort { rounds: 8, halvings: 2 };

/// What a search works on.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub mesh: &'a NavMesh,
    pub links: Option<LinkView<'a>>,
    pub surcharges: Surcharges<'a>,
    /// Flooded from the goal.
    pub field: &'a Field,
    pub goal: Location,
}

#[derive(Clone, Debug, Default)]
pub struct Skirting {
    slots: Slots,
    cells: Vec<Cell>,
    nodes: Vec<Node>,
    queue: Queue,
    /// The nodes of the way that was found, from its goal.
    trail: Vec<Node>,
    stops: Vec<Stop>,
    points: Vec<Point>,
}

/// A triangle that the search has come to, by its nodes.
#[derive(Clone, Debug)]
struct Cell {
    /// Per edge: where a way can come in.
    entries: [Range<usize>; 3],
    inner: Range<usize>,
    /// Whether a surcharge may lie on it.
    is_touched: bool,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    location: Location,
    role: Role,
    cost: f32,
    /// The least that the way on costs, once that has been needed.
    rest: Option<f32>,
    is_done: bool,
    before: u32,
    arrival: Arrival,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Bend,
    Link(LinkEnd),
    Goal,
}

#[derive(Clone, Copy, Debug)]
enum Arrival {
    /// Over ground that has cost this much.
    Walked(f32),
    /// By the link that was entered at this end.
    Jumped(LinkEnd),
}

/// A walk of the way that was found, and the link that follows it.
pub struct Stage<'a> {
    pub points: &'a [Point],
    pub ends: [Location; 2],
    pub cost: f32,
    pub link: Option<LinkEnd>,
}

impl Skirting {
    /// Returns whether there is a way that seems to cost less than `limit`.
    pub fn search(&mut self, scene: Scene, start: Location, limit: f32) -> bool {
        self.slots.clear(scene.mesh);
        self.cells.clear();
        self.nodes.clear();
        self.queue.clear();
        self.add_node(start, Role::Bend);
        self.offer(scene, 0, 0.0, UNSEEN, Arrival::Walked(0.0));
        while let Some((_, index)) = self.queue.pop_below(GREED * limit) {
            if self.nodes[index].role == Role::Goal {
                let trail = std::iter::successors(self.nodes.get(index), |node| self.nodes.get(node.before as usize));
                self.trail.clear();
                self.trail.extend(trail);
                return true;
            }
            if !std::mem::replace(&mut self.nodes[index].is_done, true) {
                self.go_on(scene, index);
            }
        }
        false
    }

    /// Polishes the next walk of the way that was found.
    pub fn next_stage(&mut self, scene: Scene) -> Option<Stage<'_>> {
        let first = self.trail.pop()?;
        let mut link = None;
        self.stops.clear();
        self.stops.push(Stop::new(first.location, 0.0));
        while let Some(&Node { location, arrival, .. }) = self.trail.last() {
            match arrival {
                Arrival::Walked(leg) => self.stops.push(Stop::new(location, leg)),
                Arrival::Jumped(entry) => {
                    link = Some(entry);
                    break;
                }
            }
            self.trail.pop();
        }
        let ends = [first.location, self.stops[self.stops.len() - 1].location];
        if self.stops.len() == 1 {
            self.stops.push(self.stops[0]);
        }
        let cost = polish(Tariff { mesh: scene.mesh, surcharges: scene.surcharges }, &mut self.stops, EFFORT);
        self.points.clear();
        self.points.extend(self.stops.iter().map(|stop| stop.location.point));
        Some(Stage { points: &self.points, ends, cost, link })
    }

    /// Offers the ways on from a node: across its triangle, and over its link.
    fn go_on(&mut self, scene: Scene, index: usize) {
        let Node { location: Location { point, triangle }, cost, role, .. } = self.nodes[index];
        let (mesh, cell) = (scene.mesh, self.enter(scene, triangle));
        let surcharges = if cell.is_touched { scene.surcharges } else { Surcharges::default() };
        let walk_to = |search: &mut Skirting, targets: Range<usize>, toll: f32| {
            for target in targets {
                let to = search.nodes[target].location.point;
                let ground = mesh.cost_at(triangle) * point.distance(to);
                if cost + ground + toll < search.nodes[target].cost {
                    let extra = toll + surcharges.along(point, to);
                    search.offer(scene, target, cost + ground + extra, index as u32, Arrival::Walked(ground));
                }
            }
        };
        walk_to(self, cell.inner, 0.0);
        for edge in Edge::of(triangle.index) {
            if let Some(twin) = mesh.twin(MapEdge { leaf: triangle.leaf, edge }) {
                let entries = self.enter(scene, twin.triangle()).entries[twin.edge.corner()].clone();
                walk_to(self, entries, mesh.toll_between([triangle.leaf, twin.leaf]));
            }
        }
        if let (Role::Link(entry), Some(links)) = (role, scene.links)
            && let Some([_, exit]) = links.passage(entry)
        {
            let mut inner = self.enter(scene, exit.triangle).inner;
            if let Some(target) = inner.find(|&node| self.nodes[node].role == Role::Link(entry.other())) {
                self.offer(scene, target, cost + links.cost(entry), index as u32, Arrival::Jumped(entry));
            }
        }
    }

    fn offer(&mut self, scene: Scene, index: usize, cost: f32, before: u32, arrival: Arrival) {
        let node = &mut self.nodes[index];
        if cost < node.cost && !node.is_done {
            (node.cost, node.before, node.arrival) = (cost, before, arrival);
            let rest = *node.rest.get_or_insert_with(|| scene.field.least_cost(scene.mesh, node.location));
            self.queue.push(cost + GREED * rest, index);
        }
    }

    fn enter(&mut self, scene: Scene, triangle: TriangleId) -> Cell {
        let slot = self.slots.of(scene.mesh, triangle);
        if *slot != UNSEEN {
            return self.cells[*slot as usize].clone();
        }
        *slot = self.cells.len() as u32;
        let (mesh, corners) = (scene.mesh, scene.mesh.leaf(triangle.leaf).patch.corners(triangle.index));
        let near = || scene.surcharges.near(Bounds::around(corners));
        let entries = Edge::of(triangle.index).map(|edge| {
            let first = self.nodes.len();
            if mesh.twin(MapEdge { leaf: triangle.leaf, edge }).is_some() {
                let [a, b] = mesh.leaf(triangle.leaf).patch.ends(edge);
                let parts = portal_parts(STRETCH * a.distance(b) / mesh.cell);
                let even =
                    (0..=parts).map(|part| a.to_units().towards(b.to_units(), f64::from(part) / f64::from(parts)));
                for at in even.chain(near().flat_map(|area| area.crossings([a, b]))) {
                    self.add_node(Location { point: snap_into(corners, at), triangle }, Role::Bend);
                }
            }
            first..self.nodes.len()
        });

        let first = self.nodes.len();
        for &point in near().flat_map(|area| &area.skirt).filter(|&&point| triangle_holds(corners, point)) {
            self.add_node(Location { point, triangle }, Role::Bend);
        }
        let ends = scene.links.iter().flat_map(|links| {
            links.table.ends_in(triangle.leaf).filter_map(|end| Some((links.table.location(end)?, Role::Link(end))))
        });
        for (location, role) in ends.chain([(scene.goal, Role::Goal)]).filter(|(at, _)| at.triangle == triangle) {
            self.add_node(location, role);
        }
        self.cells.push(Cell { entries, inner: first..self.nodes.len(), is_touched: near().next().is_some() });
        self.cells[self.cells.len() - 1].clone()
    }

    fn add_node(&mut self, location: Location, role: Role) {
        let arrival = Arrival::Walked(0.0);
        self.nodes.push(Node { location, role, cost: FAR, rest: None, is_done: false, before: UNSEEN, arrival });
    }
}
