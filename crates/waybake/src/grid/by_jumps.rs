//! Jump point search (Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps", 2011).
//!
//! Over ground of even cost, many ways are equally cheap. The search follows only those that take their diagonal steps
//! as early as they can or, with no diagonals, their vertical ones. It *glides* along those, and from each cell it *runs*
//! straight to either side. Only where a run may have to turn does it queue a node. A cell with a link, or beside another
//! cost, is a node that goes on in every direction, so the search is exact on any grid.

use super::{
    Directions, Grid,
    direction::Direction,
    frontier::{Frontier, Leg, Node, NodeId, successors},
    window::Window,
};
use crate::navmesh::Links;

/// After this many steps a glide goes back into the queue, so that a short route does not sweep a whole plain.
const LONGEST_GLIDE: i32 = 16;
/// Costs that differ by less than this share are equal but for rounding.
const TIE: f64 = 1e-12;

/// The column and row of the first goal that it comes to.
pub fn run(frontier: &mut Frontier, grid: &Grid, links: Links<'_>, start: Node) -> Option<[i32; 2]> {
    let heuristic = frontier.heuristic;
    let mut search = Search { frontier, grid, goals: heuristic.goal_window() };
    search.offer(start);
    while let Some(id) = search.frontier.pop() {
        let Some(node) = search.frontier.take(id) else { continue };
        if heuristic.is_goal(node.square) {
            return Some(node.square);
        }
        let cell = grid.frame.cell_of(node.square);
        let origin = Origin { id, cell, cost: node.cost };
        for direction in (node.waiting & grid.steps(cell) & heuristic.directions).iter() {
            match search.fork(direction) {
                Some(fork) => search.glide(origin, node.square, direction, fork),
                None => search.run_straight(origin, node.square, 0.0, direction),
            }
        }
        successors(grid, links, id, &node, Directions::NONE, |by_link| search.offer(by_link));
    }
    None
}

struct Search<'a> {
    frontier: &'a mut Frontier,
    grid: &'a Grid,
    /// Each of these cells is a node.
    goals: Window,
}

/// The node that is being expanded.
#[derive(Clone, Copy)]
struct Origin {
    id: NodeId,
    cell: usize,
    cost: f64,
}

impl Search<'_> {
    /// For a direction to glide in: the eighths of a turn between it and its runs.
    #[inline]
    fn fork(&self, direction: Direction) -> Option<i8> {
        let [x, y] = direction.offset();
        match self.frontier.heuristic.directions == Directions::ALL {
            true => (x != 0 && y != 0).then_some(1),
            false => (x == 0).then_some(2),
        }
    }

    /// The first step is open.
    fn glide(&mut self, origin: Origin, mut square: [i32; 2], direction: Direction, fork: i8) {
        let sides = [direction.turned(-fork), direction.turned(fork)];
        let mut cell = origin.cell;
        let mut length = 0.0;
        for count in 1.. {
            square = direction.advance(square, 1);
            cell = self.grid.next(cell, direction);
            length += self.grid.lengths[direction.index()];
            if count == LONGEST_GLIDE || !self.grid.is_regular(cell) || self.goals.holds(square) {
                return self.arrive(origin, square, length, direction.alone() | sides[0].alone() | sides[1].alone());
            }
            let steps = self.grid.steps(cell);
            for side in sides {
                if steps.has(side) {
                    self.run_straight(origin, square, length, side);
                }
            }
            if !steps.has(direction) {
                return;
            }
        }
    }

    /// Runs from a cell that is `length` pixels from the origin. The first step is open.
    #[inline]
    fn run_straight(&mut self, origin: Origin, square: [i32; 2], length: f64, direction: Direction) {
        let (to_stop, is_jump_point) = self.grid.stops.scan(square, direction);
        let to_goals = self.steps_to_goals(square, direction).filter(|&steps| steps <= to_stop);
        let Some(steps) = to_goals.or(is_jump_point.then_some(to_stop)) else { return };
        let end = direction.advance(square, steps);
        let onward = direction.alone() | self.grid.turns(self.grid.frame.cell_of(end), direction);
        self.arrive(origin, end, length + f64::from(steps) * self.grid.lengths[direction.index()], onward);
    }

    /// The steps straight on to the next cell of the goals' window, if that is ahead.
    #[inline]
    fn steps_to_goals(&self, square: [i32; 2], direction: Direction) -> Option<i32> {
        let Window { start, end } = self.goals;
        let [x, y] = direction.offset();
        let axis = usize::from(x == 0);
        let to_near_side = if x + y > 0 { start[axis] - square[axis] } else { square[axis] - (end[axis] - 1) };
        Some(to_near_side.max(1)).filter(|&steps| self.goals.holds(direction.advance(square, steps)))
    }

    /// The cells between two nodes are regular. So the ends differ in cost only if they are neighbours.
    #[inline]
    fn arrive(&mut self, origin: Origin, square: [i32; 2], length: f64, onward: Directions) {
        let cell = self.grid.frame.cell_of(square);
        let cost = origin.cost + length * self.grid.rate(origin.cell, cell);
        let waiting = if self.grid.is_regular(cell) { onward } else { Directions::ALL };
        self.offer(Node { waiting, ..Node::new(square, cost, origin.id, Leg::Steps) });
    }

    /// Of equal ways to a cell the first is kept, but it goes on in the directions of them all.
    fn offer(&mut self, node: Node) {
        let known = self.frontier.node_at(node.square);
        if let Some(id) = known
            && let rival = &mut self.frontier.nodes[id as usize]
            && rival.cost <= node.cost * (1.0 + TIE)
        {
            let more = (node.waiting & !rival.taken).when(node.cost <= rival.cost * (1.0 + TIE));
            let is_queued = !rival.waiting.is_empty();
            rival.waiting |= more;
            if !is_queued && !more.is_empty() {
                self.frontier.enqueue(id);
            }
            return;
        }
        let id = self.frontier.store(known, node);
        self.frontier.enqueue(id);
    }
}
