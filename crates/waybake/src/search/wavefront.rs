//! The costs from some sources to all the ground within a budget, more finely than the tables have them.
//!
//! Each edge is divided into parts that are short beside the budget, and the costs of their ends are carried from
//! triangle to triangle. While the wave is a circle round a source or a corner, they are exact. Otherwise they are taken
//! to change evenly along a part, as in fast marching.

use super::{
    queue::Queue,
    slots::{Slots, UNSEEN},
};
use crate::{
    geometry::{Point, Vec2},
    navmesh::{Location, MapEdge, NavMesh, TriangleId, leaf::Edge},
};
use std::ops::Range;

/// Walking along this many parts of an edge costs the budget.
const PARTS_PER_BUDGET: f64 = 20.0;
const LEAST_PARTS: f64 = 2.0;
const MOST_PARTS: f64 = 2048.0;
/// An edge is divided as finely as its dearer side needs, but at most this many times as finely as its cheaper side
/// does, unless a source is on such ground.
const MOST_REFINING: f64 = 4.0;
/// A cost must fall by this share to be carried on again.
const WORTH_CARRYING: f64 = 2e-4;

/// All is in lattice units.
#[derive(Clone, Debug, Default)]
pub struct Wavefront {
    budget: f64,
    /// The cost of the dearest ground under a source.
    source_rate: f64,
    /// Per triangle: its index in `cells`.
    slots: Slots,
    cells: Vec<Cell>,
    marks: Vec<Mark>,
    sources: Vec<Source>,
    queue: Queue,
}

/// A triangle that the wave has come to.
#[derive(Clone, Debug)]
struct Cell {
    triangle: TriangleId,
    rate: f64,
    sides: [Side; 3],
    last_source: u32,
}

/// An edge of a cell, with the costs at which the wave comes in there.
#[derive(Clone, Debug, Default)]
struct Side {
    start: Vec2,
    /// One part, and its length.
    step: Vec2,
    length: f64,
    /// Its marks, which are one more than its parts. A wall has none.
    marks: Range<usize>,
    /// Which of those, counted from its first, have been reached.
    reached: Range<usize>,
    is_due: bool,
}

#[derive(Clone, Copy, Debug)]
struct Mark {
    cost: f64,
    /// The point from which the way comes in a straight line over one ground, if that is known, and its cost.
    root: Option<(Vec2, f64)>,
}

#[derive(Clone, Copy, Debug)]
struct Source {
    at: Vec2,
    cost: f64,
    /// The one before it in its cell.
    previous: u32,
}

const UNREACHED: Mark = Mark { cost: f64::INFINITY, root: None };

impl Wavefront {
    /// Spreads from some locations, each of which has been reached for a cost.
    pub fn spread(&mut self, mesh: &NavMesh, sources: &[(Location, f32)], budget: f64) {
        self.slots.clear(mesh);
        self.cells.clear();
        self.marks.clear();
        self.sources.clear();
        self.queue.clear();
        self.budget = budget;
        self.source_rate = sources.iter().map(|source| mesh.cost_at(source.0.triangle)).fold(0.0, f32::max).into();
        for &(location, cost) in sources {
            let (cell, at, cost) = (self.enter(mesh, location.triangle), location.point.to_units(), f64::from(cost));
            let previous = std::mem::replace(&mut self.cells[cell].last_source, self.sources.len() as u32);
            self.sources.push(Source { at, cost, previous });
            let rate = self.cells[cell].rate;
            let from_source =
                |_: &[Mark], to: Vec2| Mark { cost: cost + rate * at.distance(to), root: Some((at, cost)) };
            (0..3).for_each(|side| self.carry_out(mesh, [cell, side], ([at; 2], cost), &from_source));
        }
        while let Some((_, cell)) = self.queue.pop_below(f32::INFINITY) {
            (0..3).for_each(|side| self.carry_across(mesh, cell, side));
        }
    }

    /// The triangles that the wave has come to. Their order numbers them.
    pub fn triangles(&self) -> impl Iterator<Item = TriangleId> {
        self.cells.iter().map(|cell| cell.triangle)
    }

    /// The cost of a position in one of those. Beyond the budget it may be too high.
    pub fn cost_at(&self, triangle: usize, at: Vec2) -> f64 {
        let Cell { rate, sides, last_source, .. } = &self.cells[triangle];
        let source = |index: u32| self.sources.get(index as usize);
        let sources = std::iter::successors(source(*last_source), |last| source(last.previous));
        let by_sides = sides.iter().map(|side| side.lead_to(&self.marks, at, *rate).cost);
        sources.map(|source| source.cost + rate * source.at.distance(at)).chain(by_sides).fold(f64::INFINITY, f64::min)
    }

    /// Carries what has come in by one side of a cell to the others.
    fn carry_across(&mut self, mesh: &NavMesh, cell: usize, from: usize) {
        if !std::mem::take(&mut self.cells[cell].sides[from].is_due) {
            return;
        }
        let rate = self.cells[cell].rate;
        let is_cheaper = self.twin(mesh, [cell, from]).is_some_and(|twin| rate < mesh.cost_at(twin.triangle()).into());
        if is_cheaper {
            self.run_along(cell, from);
        }
        let side = self.cells[cell].sides[from].clone();
        let costs = self.marks[side.marks.clone()][side.reached.clone()].iter().map(|mark| mark.cost);
        let span = (
            [side.reached.start, side.reached.end - 1].map(|index| side.point(index)),
            costs.fold(f64::INFINITY, f64::min),
        );
        for to in (0..3).filter(|&to| to != from || is_cheaper) {
            self.carry_out(mesh, [cell, to], span, &|marks, at| side.lead_to(marks, at, rate));
        }
    }

    /// Lets the wave run along a side, on ground that is cheaper than where it has come from.
    fn run_along(&mut self, cell: usize, side: usize) {
        let Cell { rate, sides, .. } = &mut self.cells[cell];
        let (side, limit) = (&mut sides[side], self.budget);
        let (marks, step) = (&mut self.marks[side.marks.clone()], *rate * side.length);
        let forwards = (side.reached.start + 1..marks.len()).map(|to| [to - 1, to]);
        for [from, to] in forwards.chain((1..side.reached.end).rev().map(|from| [from, from - 1])) {
            if marks[from].cost <= limit + step && marks[from].cost + step < marks[to].cost {
                marks[to] = Mark { cost: marks[from].cost + step, root: None };
                side.reached = side.reached.start.min(to)..side.reached.end.max(to + 1);
            }
        }
    }

    /// Offers the triangle across a side of a cell the costs that `lead` gives. They come from between two points, for
    /// at least some cost.
    fn carry_out(
        &mut self,
        mesh: &NavMesh,
        [cell, side]: [usize; 2],
        (span, least): ([Vec2; 2], f64),
        lead: &dyn Fn(&[Mark], Vec2) -> Mark,
    ) {
        let Some(twin) = self.twin(mesh, [cell, side]) else { return };
        let toll = f64::from(mesh.toll_between([self.cells[cell].triangle.leaf, twin.leaf]));
        let least = least + toll;
        if least > self.budget {
            return;
        }
        let (rate, next) = (self.cells[cell].rate, self.enter(mesh, twin.triangle()));
        let Cell { rate: next_rate, sides, .. } = &mut self.cells[next];
        let side = &mut sides[twin.edge.corner()];
        // The marks just beyond the budget are needed for what lies between them and those within it.
        let limit = self.budget + 2.0 * rate * side.length;
        let [a, b] = span.map(|end| (end - side.start).dot(side.step) / (side.length * side.length));
        let reach = (limit - least) / (rate * side.length);
        let mut lowest = f64::INFINITY;
        for index in (a.min(b) - reach) as usize..((a.max(b) + reach + 1.0) as usize).min(side.marks.len()) {
            let known = self.marks[side.marks.start + index].cost * (1.0 - WORTH_CARRYING);
            if known <= least {
                continue;
            }
            let Mark { cost, root } = lead(&self.marks, side.point(index));
            let offer = Mark { cost: cost + toll, root: root.map(|(at, cost)| (at, cost + toll)) };
            if offer.cost < known && offer.cost <= limit {
                self.marks[side.marks.start + index] =
                    Mark { root: offer.root.filter(|_| rate == *next_rate), ..offer };
                let Range { start, end } = if side.reached.is_empty() { index..index } else { side.reached.clone() };
                side.reached = start.min(index)..end.max(index + 1);
                lowest = lowest.min(offer.cost);
            }
        }
        if lowest.is_finite() {
            side.is_due = true;
            self.queue.push(lowest as f32, next);
        }
    }

    fn twin(&self, mesh: &NavMesh, [cell, side]: [usize; 2]) -> Option<MapEdge> {
        let TriangleId { leaf, index } = self.cells[cell].triangle;
        mesh.twin(MapEdge { leaf, edge: Edge::new(index, side) })
    }

    /// The index of a triangle's cell.
    fn enter(&mut self, mesh: &NavMesh, triangle: TriangleId) -> usize {
        let (patch, slot) = (&mesh.leaf(triangle.leaf).patch, self.slots.of(mesh, triangle));
        let index = (*slot).min(self.cells.len() as u32);
        if std::mem::replace(slot, index) == UNSEEN {
            let rate = f64::from(patch.cost(triangle.index));
            let sides = Edge::of(triangle.index).map(|edge| match mesh.twin(MapEdge { leaf: triangle.leaf, edge }) {
                Some(twin) => self.add_side(patch.ends(edge), [rate, mesh.cost_at(twin.triangle()).into()]),
                None => Side::default(),
            });
            self.cells.push(Cell { triangle, rate, sides, last_source: UNSEEN });
        }
        index as usize
    }

    /// `rates` are the costs on its two sides.
    fn add_side(&mut self, ends: [Point; 2], rates: [f64; 2]) -> Side {
        let [start, end] = ends.map(Point::to_units);
        let rate = rates[0].max(rates[1]).min((MOST_REFINING * rates[0].min(rates[1])).max(self.source_rate));
        let length = start.distance(end);
        let parts = (PARTS_PER_BUDGET * rate * length / self.budget + 1.0).clamp(LEAST_PARTS, MOST_PARTS) as usize;
        let marks = self.marks.len()..self.marks.len() + parts + 1;
        self.marks.resize(marks.end, UNREACHED);
        let share = 1.0 / parts as f64;
        Side { start, step: (end - start) * share, length: length * share, marks, ..Side::default() }
    }
}

impl Side {
    #[cfg_attr(feature = "full", inline(always))]
    fn point(&self, index: usize) -> Vec2 {
        self.start + self.step * index as f64
    }

    /// The cheapest way from this side to a position in its cell, whose ground costs `rate`.
    fn lead_to(&self, marks: &[Mark], to: Vec2, rate: f64) -> Mark {
        let marks = &marks[self.marks.clone()];
        let (mut nearest, mut least) = (0, f64::INFINITY);
        for index in self.reached.clone() {
            let cost = marks[index].cost + rate * self.point(index).distance(to);
            (nearest, least) = if cost < least { (index, cost) } else { (nearest, least) };
        }
        if !least.is_finite() {
            return UNREACHED;
        }
        let mut best = Mark { cost: least, root: Some((self.point(nearest), marks[nearest].cost)) };
        for first in nearest.saturating_sub(1)..(nearest + 1).min(marks.len() - 1) {
            let through = self.through_part(first, [marks[first], marks[first + 1]], to, rate);
            // A way past a mark costs the same from its root, which the next side then shares with its neighbours.
            best = through.filter(|through| through.cost <= best.cost * (1.0 + f64::EPSILON * 8.0)).unwrap_or(best);
        }
        best
    }

    /// The cheapest way to a position that passes between two marks.
    #[cfg_attr(feature = "full", inline(always))]
    fn through_part(&self, first: usize, [a, b]: [Mark; 2], to: Vec2, rate: f64) -> Option<Mark> {
        let start = self.point(first);
        if let Some((root, cost)) = a.root.filter(|_| a.root == b.root) {
            let [left, right] = [start, self.point(first + 1)].map(|end| (to - root).cross(end - root));
            return (left * right <= 0.0).then(|| Mark { cost: cost + rate * root.distance(to), ..a });
        }
        // Snell's law, for a wave whose cost grows by `slope` along the part.
        let slope = Some((b.cost - a.cost) / self.length).filter(|slope| slope.abs() < rate)?;
        let [along, beside] =
            [self.step.dot(to - start), self.step.cross(to - start).abs()].map(|sum| sum / self.length);
        let across = (rate * rate - slope * slope).sqrt();
        let is_between = (0.0..=self.length).contains(&(along - beside * slope / across));
        is_between.then_some(Mark { cost: a.cost + slope * along + across * beside, root: None })
    }
}
