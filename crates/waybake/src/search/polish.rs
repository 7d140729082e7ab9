//! Making a way over terrain cheaper: dropping the stops that it does not need, and sliding the others along their
//! edges until they obey Snell's law. A change is kept only if walking the mesh proves it free and no dearer.

use super::tariff::Tariff;
use crate::{
    base::tolerances::OFF_EDGE_UNITS,
    geometry::{Point, Vec2, cross, dot},
    navmesh::{Location, MapEdge, NavMesh, TriangleId, leaf::Edge, snap_into},
};
use std::hint::select_unpredictable;

/// A stop that saves less than this share of the route's cost is not worth a bend, nor a slide worth its walks.
const NEGLIGIBLE: f32 = 5e-5;
/// Another round is made while the last one saved this share of the cost.
const WORTH_A_ROUND: f32 = 1e-3;
/// Two legs' costs for a unit of length differ by less than this share only through the rounding of the tables.
const SAME_RATE: f32 = 1e-3;
/// A slide is exact to this share of a cell.
const SLIDE_PRECISION: f32 = 1.0 / 32.0;

/// How hard to try.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub rounds: usize,
    /// A slide that meets a wall or dearer ground is tried again half as far, up to this many times.
    pub halvings: usize,
}

/// A point of a way.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub location: Location,
    /// The cost of the straight line from the stop before.
    pub leg: f32,
    /// Whether it or a neighbour has moved since each was last tried.
    may_slide: bool,
    may_drop: bool,
}

impl Stop {
    pub fn new(location: Location, leg: f32) -> Stop {
        Stop { location, leg, may_slide: true, may_drop: true }
    }
}

/// Writes straight lines through some points as stops, with one wherever the cost changes. Returns their cost, unless
/// a wall is in the way.
pub fn follow_lines(mesh: &NavMesh, mut from: Location, points: [Point; 2], stops: &mut Vec<Stop>) -> Option<f32> {
    stops.clear();
    stops.push(Stop::new(from, 0.0));
    for to in points {
        let length = from.point.distance(to);
        let mut last = from.triangle;
        let mut done = 0.0;
        let mut leg = 0.0;
        let end = mesh.trace_line_with::<true>(from, to, |stretch| {
            if stretch.until > done {
                if leg > 0.0 && mesh.cost_at(stretch.triangle) != mesh.cost_at(last) {
                    let at = from.point.to_units().towards(to.to_units(), done.into());
                    stops.push(Stop::new(on_cheaper_side(mesh, [last, stretch.triangle], at), leg));
                    leg = 0.0;
                }
                leg += (stretch.until - done) * stretch.cost * length;
                (last, done) = (stretch.triangle, stretch.until);
            }
        })?;
        stops.push(Stop::new(end, leg));
        from = end;
    }
    Some(total(stops))
}

fn total(stops: &[Stop]) -> f32 {
    stops.iter().map(|stop| stop.leg).sum()
}

/// Returns the cost of the polished way.
pub fn polish(tariff: Tariff, stops: &mut Vec<Stop>, effort: Effort) -> f32 {
    merge_straight_runs(stops);
    if tariff.has_extras() {
        add_extras(tariff, stops);
    }
    let mut cost = total(stops);
    let slack = cost * NEGLIGIBLE;
    for _ in 0..effort.rounds {
        (1..stops.len() - 1).for_each(|index| slide(tariff, &mut stops[index - 1..=index + 1], slack, effort.halvings));
        drop_needless(tariff, stops, slack);
        let before = std::mem::replace(&mut cost, total(stops));
        if before - cost < cost * WORTH_A_ROUND {
            break;
        }
    }
    if tariff.mesh.has_tolls() { with_each_door_once(tariff, stops) } else { cost }
}

/// The legs have paid only for their ground so far.
fn add_extras(tariff: Tariff, stops: &mut [Stop]) {
    for index in 1..stops.len() {
        let (from, to) = (stops[index - 1].location, stops[index].location.point);
        stops[index].leg += tariff.surcharges.along(from.point, to) + tariff.tolls(from, to);
    }
}

/// The cost of a way. Where that bends in a doorway, the legs on both sides have paid for the door.
fn with_each_door_once(tariff: Tariff, stops: &[Stop]) -> f32 {
    let ground =
        stops.windows(2).map(|leg| (leg[1].leg - tariff.tolls(leg[0].location, leg[1].location.point)).max(0.0));
    ground.sum::<f32>() + tariff.mesh.tolls_on(stops[0].location, &mut stops.iter().map(|stop| stop.location.point))
}

/// A way along a border passes each of its nodes. Those between two legs of one direction and rate go without a walk.
fn merge_straight_runs(stops: &mut Vec<Stop>) {
    drop_stops(stops, |before, stop, after| {
        let [a, b, c] = [before, *stop, after].map(|stop| stop.location.point);
        let is_same_rate = || (stop.leg * b.distance(c) / (after.leg * a.distance(b)) - 1.0).abs() < SAME_RATE;
        (cross(a, b, c) == 0 && dot(b, a, c) < 0 && is_same_rate()).then_some(stop.leg + after.leg)
    });
}

fn drop_needless(tariff: Tariff, stops: &mut Vec<Stop>, slack: f32) {
    drop_stops(stops, |before, stop, after| {
        if !std::mem::take(&mut stop.may_drop) {
            return None;
        }
        let (_, leg) = tariff.line_cost(before.location, after.location.point)?;
        (leg <= stop.leg + after.leg + slack).then_some(leg)
    });
}

/// Takes out each stop for which `bypass` gives the cost of a leg from the one before it to the one after.
fn drop_stops(stops: &mut Vec<Stop>, bypass: impl Fn(Stop, &mut Stop, Stop) -> Option<f32>) {
    let mut last = 1;
    for index in 2..stops.len() {
        let (before, after) = (stops[last - 1], stops[index]);
        if let Some(leg) = bypass(before, &mut stops[last], after) {
            stops[last - 1] = Stop::new(before.location, before.leg);
            stops[last] = Stop::new(after.location, leg);
        } else {
            last += 1;
            stops[last] = after;
        }
    }
    stops.truncate(last + 1);
}

/// Moves the middle one of three stops along an edge that it is on.
fn slide(tariff: Tariff, three: &mut [Stop], slack: f32, halvings: usize) {
    let ([before, stop, after], mesh) = (three, tariff.mesh) else { return };
    if !std::mem::take(&mut stop.may_slide) {
        return;
    }
    let neighbours = [before.location.point, after.location.point];
    let at = stop.location.point;
    let rates = [stop.leg / neighbours[0].distance(at).max(1.0), after.leg / neighbours[1].distance(at).max(1.0)];
    let mut best = (stop.leg + after.leg - slack, None);
    for_each_rail(mesh, stop.location, |rail, beyond| {
        let ends = mesh.leaf(rail.leaf).patch.ends(rail.edge);
        let position = cheapest_on(ends, neighbours, rates, SLIDE_PRECISION * mesh.cell);
        let point = Point::rounded(position);
        let estimate = rates[0] * neighbours[0].distance(point) + rates[1] * neighbours[1].distance(point);
        if estimate < best.0 {
            best = (estimate, Some(([rail.triangle(), beyond], position)));
        }
    });
    let Some((sides, mut position)) = best.1 else { return };
    for _ in 0..=halvings {
        let location = on_cheaper_side(mesh, sides, position);
        if let Some((location, first)) = tariff.line_cost(before.location, location.point)
            && let Some((_, second)) = tariff.line_cost(location, neighbours[1])
            && first + second < stop.leg + after.leg
        {
            [*before, *stop, *after] =
                [Stop::new(before.location, before.leg), Stop::new(location, first), Stop::new(after.location, second)];
            return;
        }
        position = at.to_units().towards(position, 0.5);
    }
}

/// Visits the edges that a stop can slide along, each with the triangle beyond it: the one that it is on or, at a
/// vertex, those at which the cost changes.
fn for_each_rail(mesh: &NavMesh, Location { point, triangle }: Location, mut visit: impl FnMut(MapEdge, TriangleId)) {
    let patch = &mesh.leaf(triangle.leaf).patch;
    let edges = Edge::of(triangle.index).map(|edge| MapEdge { leaf: triangle.leaf, edge });
    if let Some(&vertex) = edges.iter().find(|at| patch.start(at.edge) == point) {
        for rail in mesh.fan(vertex) {
            match mesh.twin(rail) {
                Some(twin) if mesh.cost_at(twin.triangle()) != mesh.cost_at(rail.triangle()) => {
                    visit(rail, twin.triangle())
                }
                _ => {}
            }
        }
        return;
    }
    for rail in edges {
        let [a, b] = patch.ends(rail.edge);
        if cross(a, b, point) as f32 <= OFF_EDGE_UNITS * a.distance(b)
            && let Some(twin) = mesh.twin(rail)
        {
            visit(rail, twin.triangle());
        }
    }
}

/// The position on an edge with the least weighted distance to two points, by bisection of the slope.
fn cheapest_on([from, to]: [Point; 2], points: [Point; 2], rates: [f32; 2], precision: f32) -> Vec2 {
    let length = from.distance(to);
    // Each point as how far along the edge it is, and the square of how far beside.
    let frames = points.map(|point| {
        let beside = cross(from, to, point) as f32 / length;
        (dot(from, to, point) as f32 / length, beside * beside + 1.0)
    });
    let slope = |at: f32| {
        let pull = |(along, beside): (f32, f32)| (at - along) / ((at - along) * (at - along) + beside).sqrt();
        rates[0] * pull(frames[0]) + rates[1] * pull(frames[1])
    };
    let mut low = 0.0;
    let mut high = length;
    if slope(precision.min(length / 2.0)) >= 0.0 {
        high = 0.0;
    } else if slope((length - precision).max(length / 2.0)) <= 0.0 {
        low = length;
    }
    while high - low > precision.max(length * 1e-6) {
        let middle = (low + high) / 2.0;
        (low, high) = select_unpredictable(slope(middle) < 0.0, (middle, high), (low, middle));
    }
    from.to_units().towards(to.to_units(), f64::from((low + high) / 2.0 / length))
}

/// A position between two triangles, rounded into the cheaper one.
pub fn on_cheaper_side(mesh: &NavMesh, [a, b]: [TriangleId; 2], at: Vec2) -> Location {
    let triangle = if mesh.cost_at(a) <= mesh.cost_at(b) { a } else { b };
    Location { point: snap_into(mesh.leaf(triangle.leaf).patch.corners(triangle.index), at), triangle }
}
